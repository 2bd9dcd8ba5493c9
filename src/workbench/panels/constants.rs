//! A slider or a field for every constant, made from its declaration.

use egui::{CollapsingHeader, ComboBox, Id, Key, Panel, RichText, ScrollArea, Slider, TextEdit, Ui, UiBuilder};

use super::widgets::{main_species, name_widget, note, prose, text_field};
use crate::constants::{Applies, Constant, ConstantValue, Kind};
use crate::workbench::command::{Alter, Keep, Typing};
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BAD, FAINT, TEXT};
use crate::workbench::works::Field;

pub(super) fn show(ui: &mut Ui, session: &Session, search: &mut String) {
    ui.horizontal(|ui| {
        let field = ui.add(TextEdit::singleline(search).hint_text("Search").desired_width(220.0));
        name_widget(ui, field.id, "Search the constants");
        if ui.button("Export changes").on_hover_text("Write the level, with these constants, to a new file").clicked() {
            session.send(Keep::Export);
        }
    });
    // This goes below the list, so that it moves no slider from under the mouse when it appears.
    if session.run.needs_a_restart() {
        Panel::bottom("restart").frame(egui::Frame::new().inner_margin(6)).resizable(false).show(ui, |ui| {
            if ui.button(RichText::new("Restart to apply your changes (R)").color(ACCENT)).clicked() {
                session.send(Alter::BackToTheLevel);
            }
        });
    }

    let catalogue = session.world().catalogue();
    let is_absent =
        |section: &str| catalogue.find_species(section).is_ok_and(|it| !session.world().census().of(it).takes_part);
    let selected = session.playback.selection.map(|it| it.species).or_else(|| main_species(session.world()));
    let selected = selected.map(|species| catalogue.species(species).name);
    let wanted = search.trim().to_lowercase();
    let is_found = |it: &&Constant| it.key.contains(&wanted) || it.meaning.to_lowercase().contains(&wanted);
    let found: Vec<&Constant> = catalogue.constants.iter().filter(is_found).collect();
    let mut sections: Vec<_> =
        found.chunk_by(|one, other| one.section_and_name().0 == other.section_and_name().0).collect();
    // The selected species' section comes first, and those of species that take no part come last.
    sections.sort_by_key(|it| {
        it.first().map(|it| it.section_and_name().0).map(|name| (Some(name) != selected, is_absent(name)))
    });

    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if sections.is_empty() {
            note(ui, "No constant matches.");
        }
        for constants in sections {
            let name = constants[0].section_and_name().0;
            let (title, colour) =
                if is_absent(name) { (format!("{name} (none here)"), FAINT) } else { (name.into(), TEXT) };
            let header = CollapsingHeader::new(RichText::new(title).color(colour))
                .id_salt((name, wanted.is_empty(), selected == Some(name)))
                .default_open(!wanted.is_empty() || selected == Some(name));
            header.show(ui, |ui| {
                for constant in constants {
                    // With an id of its own, a slider goes on being dragged whatever comes and goes above it.
                    ui.scope_builder(UiBuilder::new().id(Id::new(&constant.key)), |ui| one(ui, session, constant));
                }
            });
        }
    });
}

fn one(ui: &mut Ui, session: &Session, constant: &Constant) {
    let old = session.run.constant(constant);
    let first = session.work.first_value(constant, session.scenario());
    let field = Field::Constant(constant.key.clone());
    let mut value = old.clone();
    ui.horizontal(|ui| {
        let name = RichText::new(constant.section_and_name().1).color(if old == first { TEXT } else { ACCENT });
        ui.label(name).on_hover_text(&constant.key);
        let when = match constant.applies {
            Applies::AtRestart => "needs a restart",
            Applies::AtBirth => "for newcomers",
            Applies::Now => "",
        };
        ui.label(RichText::new(when).small().color(ACCENT));
        if old != first && ui.small_button("reset").on_hover_text(format!("Back to {first}")).clicked() {
            value = first.clone();
        }
    });
    note(ui, &constant.meaning);
    ui.horizontal(|ui| {
        choose(ui, &mut value, &first, constant, session);
        if !matches!(constant.kind, Kind::Flag | Kind::Choice(_) | Kind::Species | Kind::Behaviour) {
            type_in(ui, session, &field, &old, constant.kind);
        }
        ui.add(egui::Label::new(RichText::new(constant.unit.words()).small().color(FAINT)).truncate());
    });
    if let Some(mistake) = session.work.drafts.of(&field).and_then(|held| held.mistake.as_ref()) {
        prose(ui, &mistake.in_a_line(), 12.0, BAD);
    }
    ui.add_space(6.0);
    if value != old {
        session.send(Typing::Discard(field));
        session.send(Alter::Constant(constant.key.clone(), value));
    }
}

/// Shows the sliders, buttons or list that set a value with the mouse.
fn choose(ui: &mut Ui, value: &mut ConstantValue, first: &ConstantValue, constant: &Constant, session: &Session) {
    match constant.kind {
        Kind::Number | Kind::Count => {
            if let Some(number) = slider(ui, value.number(), first.number(), constant, 160.0) {
                *value = ConstantValue::Number(number);
            }
        }
        Kind::Span | Kind::Size | Kind::Counts => {
            let [low, high] = first.numbers();
            for end in 0..2 {
                let mut pair = value.numbers();
                if let Some(number) = slider(ui, pair[end], low.abs().max(high.abs()), constant, 76.0) {
                    pair[end] = number;
                    let is_reversed = constant.kind == Kind::Span && pair[0] > pair[1];
                    *value = ConstantValue::pair(if is_reversed { [number; 2] } else { pair });
                }
            }
        }
        Kind::Points => {}
        Kind::Flag => {
            for (flag, name) in [(true, "yes"), (false, "no")] {
                ui.selectable_value(value, ConstantValue::Flag(flag), name);
            }
        }
        Kind::Choice(_) | Kind::Species | Kind::Behaviour => {
            ComboBox::from_id_salt(&constant.key).selected_text(value.bare()).show_ui(ui, |ui| {
                for choice in constant.choices(&session.world().catalogue().names()) {
                    ui.selectable_value(value, ConstantValue::Text(choice.to_owned()), choice);
                }
            });
        }
    }
}

/// A slider over the useful values, up to four times the `first`. Returns a number only if it is moved, so that merely
/// showing one never rounds it.
fn slider(ui: &mut Ui, mut number: f64, first: f64, constant: &Constant, width: f32) -> Option<f64> {
    let Constant { low, high, kind, .. } = *constant;
    let is_whole = matches!(kind, Kind::Count | Kind::Counts);
    let top = (4.0 * first.abs()).max(if first == 0.0 || is_whole { 10.0 } else { 0.0 });
    ui.spacing_mut().slider_width = width;
    let slider = Slider::new(&mut number, low.max(-top)..=high.min(top).max(low));
    let response = ui.add(slider.clamping(egui::SliderClamping::Never).show_value(false));
    name_widget(ui, response.id, &constant.key);
    response.changed().then(|| if is_whole { number.round() } else { (number * 1e4).round() / 1e4 }.clamp(low, high))
}

/// Shows the field in which any value can be typed, as it would be in a file.
fn type_in(ui: &mut Ui, session: &Session, field: &Field, value: &ConstantValue, kind: Kind) {
    let id = Id::new(field);
    let shown = session.work.drafts.of(field).map_or_else(|| value.bare(), |held| held.draft.text.clone());
    let width = match kind {
        Kind::Points => 250.0,
        Kind::Number | Kind::Count => 60.0,
        _ => 76.0,
    };
    let mut text = shown.clone();
    let mut output = text_field(ui, id, session.work.id(), field, &mut text, |ui, text| {
        TextEdit::singleline(text).id(id).desired_width(width).show(ui)
    });
    if output.response.gained_focus() && kind != Kind::Points {
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), id);
    }
    if text != shown {
        session.send(Typing::Type(field.clone(), text));
    }
    if output.response.lost_focus() {
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        session.send(if is_entered { Typing::Accept(field.clone()) } else { Typing::Leave(field.clone()) });
    }
}
