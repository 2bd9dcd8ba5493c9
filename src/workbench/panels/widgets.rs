//! The small parts that several panels are made of.

use egui::{Color32, FontId, Response, RichText, Sense, Stroke, TextFormat, Ui};

use crate::space::{Id, Side, SpeciesIndex};
use crate::species::Species;
use crate::workbench::session::{Breakpoint, Session};
use crate::workbench::theme::{ACCENT, BACKDROP, BAD, CARD, CODE, FAINT, LINE};
use crate::world::World;

/// The species that take part. Those that the scenario's file defines come first, then a nest's own, and things last.
pub(super) fn ranked_species(world: &World) -> Vec<(SpeciesIndex, &Species)> {
    let mut all = Vec::from_iter(world.species_taking_part());
    let is_written = |species: &Species| world.plan().machines.contains_key(species.name);
    all.sort_by_key(|(_, species)| (!is_written(species), species.side != Side::Nest, species.is_thing()));
    all
}

/// The species to show until the user chooses one.
pub(super) fn main_species(world: &World) -> Option<SpeciesIndex> {
    ranked_species(world).first().map(|&(index, _)| index)
}

/// The name of a view, at its top.
pub(super) fn title(ui: &mut Ui, name: &str) {
    ui.label(RichText::new(name).size(15.0).color(ACCENT));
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
        job.append(part, 0.0, if number % 2 == 1 { &code } else { &plain }.clone());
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

/// A ring that is filled red while the breakpoint is set, as in a debugger's margin.
pub(super) fn breakpoint_dot(ui: &mut Ui, session: &mut Session, breakpoint: Breakpoint) {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(14.0, 16.0), Sense::CLICK);
    let is_set = session.breakpoints.contains(&breakpoint);
    let edge = Stroke::new(1.3, if is_set || response.hovered() { BAD } else { LINE });
    ui.painter().circle(rect.center(), 5.0, if is_set { BAD } else { Color32::TRANSPARENT }, edge);
    if response.on_hover_text("Breakpoint: pause when this happens").clicked() {
        session.toggle(breakpoint);
    }
}

/// Small text, in which the first entity that is named, such as `leaf 44`, can be clicked to select it.
pub(super) fn with_links(ui: &mut Ui, session: &mut Session, text: &str, colour: Color32) {
    let words: Vec<&str> = text.split(' ').collect();
    let mut links = words.windows(2).filter_map(|pair| {
        let id = Id::new(pair[1].trim_end_matches([',', ':', ')', ']']).parse().ok()?)?;
        Some((id, session.world().name_of(id)))
            .filter(|(_, name)| pair.join(" ").trim_start_matches(['(', '[']).starts_with(name))
    });
    let Some((id, name)) = links.next() else { return drop(ui.label(RichText::new(text).size(12.0).color(colour))) };
    let (before, after) = text.split_once(&name).unwrap_or_default();
    let plain = egui::TextFormat::simple(egui::FontId::proportional(12.0), colour);
    let mut job = egui::text::LayoutJob::single_section(before.to_owned(), plain.clone());
    job.append(&name, 0.0, egui::TextFormat { color: ACCENT, underline: Stroke::new(1.0, ACCENT), ..plain.clone() });
    job.append(after, 0.0, plain);
    if ui.add(egui::Label::new(job).sense(Sense::CLICK)).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        session.select(id);
    }
}
