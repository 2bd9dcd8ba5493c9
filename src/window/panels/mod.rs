//! The panels round the world. All that they show comes from the machines' own tables.

mod bars;
mod cards;
mod colony;
mod constants;
mod diagram;
mod inspector;
mod plot;
mod seating;
mod tallies;

use egui::{Color32, Frame, Margin, Panel, Response, RichText, ScrollArea, Sense, Stroke, Ui};

pub(super) use self::cards::{flapping_now, float_over};
use super::session::{Breakpoint, Session};
use super::theme::{BAD, FAINT, LINE, PANEL};
use super::workbench::Workbench;
use crate::brain::Species;
use crate::space::{Side, SpeciesIndex};
use crate::world::World;

/// A window smaller than this, in points, is all world.
pub(super) const LEAST_ROOM: egui::Vec2 = egui::vec2(640.0, 300.0);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Tallies,
    Colony,
    Constants,
}

#[derive(Default)]
pub(super) struct Panels {
    pub help: bool,
    pub was_typing: bool,
    tab: Tab,
    /// The species in the colony's view, once one has been chosen.
    species: Option<SpeciesIndex>,
    /// Whether the inspector's breakpoints are for any creature, and not just the selected one.
    break_on_any: bool,
    search: String,
}

impl Panels {
    pub fn toggle(&mut self, tab: Tab) {
        self.tab = if self.tab == tab { Tab::Tallies } else { tab };
    }
}

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let room = ui.available_size();
    if room.x < LEAST_ROOM.x || room.y < LEAST_ROOM.y {
        return;
    }
    let frame = Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8));
    Panel::top("top").frame(frame).show(ui, |ui| bars::top(ui, bench));
    Panel::bottom("bottom").frame(frame).show(ui, |ui| bars::bottom(ui, bench));

    let scrolling = |name: &str| ScrollArea::vertical().id_salt(name).auto_shrink(false);
    let is_inspecting = bench.session.selection.is_some();
    if is_inspecting {
        let panel = Panel::right("inspector").frame(frame).resizable(false).exact_size(360.0);
        panel.show(ui, |ui| scrolling("inspector").show(ui, |ui| inspector::show(ui, bench)));
    }
    let width = if bench.panels.tab == Tab::Tallies { 250.0 } else { 380.0 };
    if ui.available_width() >= width + 200.0 {
        Panel::left("left").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (tab, name) in [(Tab::Tallies, "Tallies"), (Tab::Colony, "Colony"), (Tab::Constants, "Constants")] {
                    ui.selectable_value(&mut bench.panels.tab, tab, name);
                }
            });
            ui.separator();
            match bench.panels.tab {
                Tab::Tallies => drop(scrolling("tallies").show(ui, |ui| tallies::show(ui, bench))),
                Tab::Colony => drop(scrolling("colony").show(ui, |ui| colony::show(ui, bench))),
                Tab::Constants => constants::show(ui, bench),
            }
        });
    }
}

/// A nest's own species first, and things last.
fn ranked_cast(world: &World) -> Vec<(SpeciesIndex, &Species)> {
    let mut cast = Vec::from_iter(world.cast());
    cast.sort_by_key(|(_, species)| (species.side != Side::Nest, species.is_thing()));
    cast
}

/// The species to show until the user chooses one.
fn main_species(world: &World) -> Option<SpeciesIndex> {
    ranked_cast(world).first().map(|&(index, _)| index)
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(FAINT).extra_letter_spacing(1.0));
}

fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(egui::Label::new(RichText::new(text).small().color(FAINT)).wrap())
}

/// A name on the left and a value on the right.
fn row(ui: &mut Ui, name: impl Into<RichText>, value: impl Into<RichText>) {
    egui::Sides::new().height(15.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(name.into()),
        |ui| ui.label(value.into()),
    );
}

/// `12,345`.
pub(super) fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A ring that is filled red while the breakpoint is set, as in a debugger's margin.
fn breakpoint_dot(ui: &mut Ui, session: &mut Session, breakpoint: Breakpoint) {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(14.0, 16.0), Sense::CLICK);
    let is_set = session.breakpoints.contains(&breakpoint);
    let edge = Stroke::new(1.3, if is_set || response.hovered() { BAD } else { LINE });
    ui.painter().circle(rect.center(), 5.0, if is_set { BAD } else { Color32::TRANSPARENT }, edge);
    if response.on_hover_text("Breakpoint: pause when this happens").clicked() {
        session.toggle(breakpoint);
    }
}
