//! The small parts that several panels are made of.

use egui::{Color32, Response, RichText, Sense, Stroke, Ui};

use crate::space::{Id, Side, SpeciesIndex};
use crate::species::Species;
use crate::workbench::session::{Breakpoint, Session};
use crate::workbench::theme::{ACCENT, BAD, CARD, FAINT, LINE};
use crate::world::World;

/// Those that the scenario's own file writes come first, then a nest's own species, and things last.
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
    ui.add(egui::Label::new(RichText::new(text).small().color(FAINT)).wrap())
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

/// Small text, in which each entity that is named, such as `leaf 44`, can be clicked to select it.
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
