//! A slider or a field for every constant, made from its declaration.

use egui::{CollapsingHeader, ComboBox, DragValue, RichText, ScrollArea, Slider, TextEdit, Ui};

use super::widgets::{main_species, note};
use crate::constants::{Applies, Constant, Kind, Value};
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, FAINT, TEXT};

pub(super) fn show(ui: &mut Ui, session: &mut Session, search: &mut String) {
    ui.horizontal(|ui| {
        ui.add(TextEdit::singleline(search).hint_text("Search").desired_width(220.0));
        if ui.button("Export changes").on_hover_text("Write the level, with these constants, to a new file").clicked() {
            session.export();
        }
    });
    if session.needs_a_restart()
        && ui.button(RichText::new("Restart to apply your changes (R)").color(ACCENT)).clicked()
    {
        session.restart_on_the_same_seed();
    }

    let catalogue = session.world().catalogue().clone();
    let is_absent =
        |section: &str| catalogue.find_species(section).is_ok_and(|it| !session.world().census().of(it).takes_part);
    let selected = session.selection.map(|it| it.species).or_else(|| main_species(session.world()));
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
    let absent: Vec<bool> = sections.iter().map(|it| is_absent(it[0].section_and_name().0)).collect();

    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if sections.is_empty() {
            note(ui, "No constant matches.");
        }
        for (constants, is_absent) in sections.into_iter().zip(absent) {
            let name = constants[0].section_and_name().0;
            let title = RichText::new(if is_absent { format!("{name} (none here)") } else { name.to_owned() });
            let header = CollapsingHeader::new(title.color(if is_absent { FAINT } else { TEXT }));
            let header = header
                .id_salt((name, wanted.is_empty(), selected == Some(name)))
                .default_open(!wanted.is_empty() || selected == Some(name));
            header.show(ui, |ui| {
                for constant in constants {
                    edit(ui, session, constant);
                }
            });
        }
    });
}

fn edit(ui: &mut Ui, session: &mut Session, constant: &Constant) {
    let old = session.constant(constant);
    let usual = session.saved().value(&constant.key);
    let mut value = old.clone();
    ui.horizontal(|ui| {
        ui.label(RichText::new(constant.section_and_name().1).color(if old == usual { TEXT } else { ACCENT }))
            .on_hover_text(&constant.key);
        match constant.applies {
            Applies::AtRestart => drop(ui.label(RichText::new("needs a restart").small().color(ACCENT))),
            Applies::AtBirth => drop(ui.label(RichText::new("for newcomers").small().color(ACCENT))),
            Applies::Now => {}
        }
        if old != usual && ui.small_button("reset").on_hover_text(format!("Back to {usual}")).clicked() {
            value = usual.clone();
        }
    });
    note(ui, &constant.meaning);
    ui.horizontal(|ui| {
        widget(ui, &mut value, &usual, constant, session);
        ui.label(RichText::new(constant.unit.words()).small().color(FAINT));
    });
    ui.add_space(6.0);
    if value != old {
        session.set(constant, value);
    }
}

fn widget(ui: &mut Ui, value: &mut Value, usual: &Value, constant: &Constant, session: &Session) {
    let Constant { low, high, kind, .. } = *constant;
    let is_whole = matches!(kind, Kind::Count | Kind::Counts);
    // Widgets work on a copy and report a change, so that merely showing a value never rounds it.
    let tidy = |number: f64| if is_whole { number.round() } else { (number * 1e4).round() / 1e4 }.clamp(low, high);
    match kind {
        Kind::Number | Kind::Count => {
            // The slider covers the useful part of the range. Any allowed value can be typed.
            let mut number = value.number();
            let top = (4.0 * usual.number().abs()).max(if usual.number() == 0.0 || is_whole { 10.0 } else { 0.0 });
            ui.spacing_mut().slider_width = 160.0;
            let slider = Slider::new(&mut number, low.max(-top)..=high.min(top).max(low))
                .clamping(egui::SliderClamping::Never)
                .update_while_editing(false);
            if ui.add(slider.max_decimals(if is_whole { 0 } else { 4 })).changed() && number.is_finite() {
                *value = Value::Number(tidy(number));
            }
        }
        Kind::Span | Kind::Size | Kind::Counts => {
            for end in 0..2 {
                let mut pair = value.numbers();
                let field =
                    DragValue::new(&mut pair[end]).speed(if is_whole { 0.05 } else { 1.0 }).update_while_editing(false);
                if ui.add(field).changed() && pair[end].is_finite() {
                    pair[end] = tidy(pair[end]);
                    *value = Value::pair(if kind == Kind::Span && pair[0] > pair[1] { [pair[end]; 2] } else { pair });
                }
                if end == 0 {
                    ui.label(if kind == Kind::Span { "to" } else { "×" });
                }
            }
        }
        Kind::Points => {
            let id = ui.id().with(&constant.key);
            let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| value.to_string());
            let field = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(300.0));
            if field.lost_focus() {
                *value = Value::parse(&text);
            }
            if field.has_focus() {
                ui.data_mut(|data| data.insert_temp(id, text));
            } else {
                ui.data_mut(|data| data.remove::<String>(id));
            }
        }
        Kind::Flag => {
            for (flag, name) in [(true, "yes"), (false, "no")] {
                ui.selectable_value(value, Value::Flag(flag), name);
            }
        }
        Kind::Choice(_) | Kind::Species | Kind::Behaviour => {
            ComboBox::from_id_salt(&constant.key).selected_text(value.bare()).show_ui(ui, |ui| {
                for choice in constant.choices(&session.world().catalogue().names()) {
                    ui.selectable_value(value, Value::Text(choice.to_owned()), choice);
                }
            });
        }
    }
}
