//! The small parts that several panels are made of.

use egui::text_edit::TextEditOutput;
use egui::{Color32, DragValue, FontId, Id, Response, RichText, Sense, Stroke, TextEdit, TextFormat, Ui};

use crate::space::{Side, SpeciesIndex};
use crate::species::Species;
use crate::workbench::command::{Breakpoint, HostRequest, Play, Purpose, Trigger};
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BACKDROP, BAD, CARD, CODE, FAINT, LINE};
use crate::workbench::works::{Field, WorkId};
use crate::world::World;

/// The species that take part. Those that the scenario's file defines come first, then a nest's own, and things last.
pub(in crate::workbench) fn ranked_species(world: &World) -> Vec<(SpeciesIndex, &Species)> {
    let mut all = Vec::from_iter(world.species_taking_part());
    let is_written = |species: &Species| world.plan().machines.contains_key(species.name);
    all.sort_by_key(|(_, species)| (!is_written(species), species.side != Side::Nest, species.is_thing()));
    all
}

/// The species that take part, and then any others that the level has a machine for, such as one that others extend.
pub(in crate::workbench) fn listed_species(world: &World) -> Vec<&'static str> {
    let mut names = Vec::from_iter(ranked_species(world).into_iter().map(|(_, species)| species.name));
    let others = world.catalogue().species.iter().map(|species| species.name);
    names.extend(Vec::from_iter(
        others.filter(|name| world.plan().machines.contains_key(*name) && !names.contains(name)),
    ));
    names
}

/// The species to show until the user chooses one.
pub(super) fn main_species(world: &World) -> Option<SpeciesIndex> {
    ranked_species(world).first().map(|&(index, _)| index)
}

/// The name of a view, at its top.
pub(super) fn title(ui: &mut Ui, name: &str) {
    ui.label(RichText::new(name).size(15.0).color(ACCENT));
}

/// The one button that the user most likely wants next.
pub(super) fn main_button(words: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(words).color(BACKDROP)).fill(ACCENT)
}

/// A scrolling area that fills what is left of a panel.
pub(super) fn scrolling(ui: &mut Ui, name: impl std::hash::Hash + std::fmt::Debug, content: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, content);
}

/// A box that is as wide as its panel.
pub(super) fn boxed(ui: &mut Ui, edge: Color32, content: impl FnOnce(&mut Ui)) -> Response {
    let frame = egui::Frame::new().fill(CARD).stroke(Stroke::new(1.0, edge)).corner_radius(6).inner_margin(8);
    let filling = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        content(ui);
    };
    frame.show(ui, filling).response
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(FAINT).extra_letter_spacing(1.0));
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    prose(ui, &text.into(), egui::TextStyle::Small.resolve(ui.style()).size, FAINT)
}

/// Text that wraps, in which what stands between backticks is shown as code.
pub(super) fn prose(ui: &mut Ui, text: &str, size: f32, colour: Color32) -> Response {
    let plain = TextFormat { valign: egui::Align::Center, ..TextFormat::simple(FontId::proportional(size), colour) };
    let code =
        TextFormat { font_id: FontId::monospace(size - 1.0), color: CODE, background: BACKDROP, ..plain.clone() };
    let mut job = egui::text::LayoutJob::default();
    for (number, part) in text.split('`').enumerate() {
        // The ground of a piece of code is wider than its letters, and would touch the words beside it.
        let gap = if job.text.is_empty() { 0.0 } else { 2.0 };
        job.append(part, gap, if number % 2 == 1 { &code } else { &plain }.clone());
    }
    ui.add(egui::Label::new(job).wrap())
}

/// A bar for long work, with a button that stops it. Returns whether that was pressed.
pub(super) fn progress(ui: &mut Ui, done: f32) -> bool {
    let bar = |ui: &mut Ui| {
        let is_stopped = ui.button("Stop").clicked();
        ui.add(egui::ProgressBar::new(done).show_percentage());
        is_stopped
    };
    ui.horizontal(bar).inner
}

/// A name on the left and a value on the right.
pub(super) fn row(ui: &mut Ui, name: impl Into<RichText>, value: impl Into<RichText>) {
    egui::Sides::new().height(15.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(name.into()),
        |ui| ui.label(value.into()),
    );
}

/// Some lines about a failure. One that quotes a file and points into it has letters of one width, so that it lines up.
pub(super) fn report(ui: &mut Ui, text: &str, colour: Color32) {
    let points_into_a_line = text.lines().any(|line| line.trim_start_matches([' ', '|']).starts_with('^'));
    if points_into_a_line {
        let quoted = egui::Label::new(RichText::new(text).monospace().size(11.5).color(colour)).extend();
        egui::ScrollArea::horizontal().id_salt(text).show(ui, |ui| ui.add(quoted));
    } else {
        prose(ui, text, egui::TextStyle::Small.resolve(ui.style()).size, colour);
    }
}

/// A button that asks for files to judge. In a page, another beside it asks for a folder.
pub(super) fn choose_files(ui: &mut Ui, session: &Session, words: RichText, purpose: Purpose) {
    if ui.button(words).on_hover_text("Or drop them here. A zip will do").clicked() {
        session.send(HostRequest::ChooseFiles(purpose));
    }
    if session.is_in_a_page() && ui.button("A folder…").clicked() {
        session.send(HostRequest::ChooseAFolder(purpose));
    }
}

/// A number of seeds, which can be dragged or typed.
pub(super) fn seeds(ui: &mut Ui, seeds: &mut u64, most: u64) {
    let noun = if *seeds == 1 { " seed" } else { " seeds" };
    ui.add(DragValue::new(seeds).range(1..=most).suffix(noun));
}

/// Gives a widget that shows no words of its own a name, for a screen reader or a test.
pub(in crate::workbench) fn name_widget(ui: &Ui, id: Id, name: impl ToString) {
    if ui.ctx().accesskit_node_builder(id, |node| node.set_label(name.to_string())).is_some()
        && let Some(response) = ui.ctx().read_response(id)
    {
        ui.ctx().accesskit_node_builder(id, |node| node.set_bounds(bounds_of(response.rect)));
    }
}

pub(super) fn bounds_of(egui::Rect { min, max }: egui::Rect) -> egui::accesskit::Rect {
    egui::accesskit::Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into())
}

/// Shows one of a work's fields with the text editor that `show` makes, whose id is `id`.
///
/// An editor has an undo of its own, which must bring back only what was typed in it. So that is forgotten whenever the
/// editor is given another work, another field, or text that it did not leave there itself.
pub(super) fn text_field(
    ui: &mut Ui,
    id: Id,
    work: WorkId,
    field: &Field,
    text: &mut String,
    show: impl FnOnce(&mut Ui, &mut String) -> TextEditOutput,
) -> TextEditOutput {
    let contents = |text: &str| Id::new((work, field, text));
    if ui.data(|data| data.get_temp(id)) != Some(contents(text))
        && let Some(mut state) = TextEdit::load_state(ui.ctx(), id)
    {
        state.clear_undoer();
        state.store(ui.ctx(), id);
    }
    let output = show(ui, text);
    ui.data_mut(|data| data.insert_temp(id, contents(text)));
    name_widget(ui, id, field);
    output
}

/// A ring that is filled red while a breakpoint is set, as in a debugger's margin. Returns whether it was clicked.
pub(super) fn ring(ui: &mut Ui, is_set: bool, pauses_at: &str) -> bool {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(14.0, 16.0), Sense::CLICK);
    let edge = Stroke::new(1.3, if is_set || response.hovered() { BAD } else { LINE });
    ui.painter().circle(rect.center(), 5.0, if is_set { BAD } else { Color32::TRANSPARENT }, edge);
    name_widget(ui, response.id, format_args!("Pause at {pauses_at}"));
    response.on_hover_text("Breakpoint: pause when this happens").clicked()
}

pub(super) fn breakpoint_dot(ui: &mut Ui, session: &Session, breakpoint: Breakpoint) {
    let (Trigger::Edge([.., name]) | Trigger::State(name)) = breakpoint.on;
    if ring(ui, session.playback.breakpoints.contains(breakpoint), name) {
        session.send(Play::ToggleBreakpoint(breakpoint));
    }
}
