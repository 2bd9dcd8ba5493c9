//! The panels round the world. All that they show comes from the machines' own tables.

mod bars;
mod cards;
mod check;
mod colony;
mod constants;
mod diagram;
mod inspector;
mod lesson;
mod machine;
mod marks;
mod menu;
mod plot;
mod tallies;
mod text;
mod timeline;
mod trends;
mod widgets;

use egui::{Frame, Margin, Panel, ScrollArea, Ui};

pub(super) use self::bars::Switches;
pub(super) use self::cards::{float_over, hint};
use super::keys::{Request, View};
use super::session::Session;
use super::style::Style;
use super::theme::{LEAST_ROOM, PANEL};
use super::tools::Hand;
use crate::space::SpeciesIndex;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Tallies,
    Colony,
    Constants,
}

#[derive(Default)]
pub(super) struct Panels {
    tab: Tab,
    /// The species in the colony's view, once one has been chosen.
    species: Option<SpeciesIndex>,
    /// Whether the inspector's breakpoints are for any creature, and not just the selected one.
    break_on_any: bool,
    search: String,
    lesson: lesson::LessonPanel,
    /// While it is open, it takes the place of the tabs.
    view: Option<View>,
    machine: machine::MachineView,
    check: check::CheckView,
}

impl Panels {
    pub fn toggle(&mut self, tab: Tab) {
        self.tab = if self.tab == tab && self.view.is_none() { Tab::Tallies } else { tab };
        self.view = None;
    }

    /// A lesson is done in the machine's view, so that opens with it.
    pub fn start_afresh(&mut self, session: &Session) {
        if !self.lesson.is_of(session) {
            self.lesson = lesson::LessonPanel::of(session);
            self.machine = Default::default();
            self.view = self.view.or(session.scenario().lesson.is_some().then_some(View::Machine));
        }
    }

    pub fn toggle_view(&mut self, view: View) {
        self.view = Some(view).filter(|_| self.view != Some(view));
        self.machine = Default::default();
    }

    pub fn view(&self) -> Option<View> {
        self.view
    }

    /// Returns whether a state or an edge was chosen there.
    pub fn delete_in_machine(&mut self, session: &mut Session) -> bool {
        self.view == Some(View::Machine) && self.machine.delete(session)
    }

    /// Returns what a button has asked for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        hand: &mut Hand,
        style: &mut Style,
        switches: Switches,
    ) -> Option<Request> {
        let room = ui.available_size();
        if room.x < LEAST_ROOM.x || room.y < LEAST_ROOM.y {
            return None;
        }
        let frame = Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8));
        let command = Panel::top("top").frame(frame).show(ui, |ui| bars::top(ui, session, hand, style, switches)).inner;
        Panel::bottom("bottom").frame(frame).show(ui, |ui| bars::bottom(ui, session));

        let scrolling = |name: &str| ScrollArea::vertical().id_salt(name).auto_shrink(false);
        let is_inspecting = session.selection.is_some();
        // These two views are wide, so the inspector makes way for them. The machine's explains the creature too.
        if is_inspecting && (!matches!(self.view, Some(View::Machine | View::Text)) || room.x > 1600.0) {
            let panel = Panel::right("inspector").frame(frame).resizable(false).exact_size(360.0);
            panel.show(ui, |ui| {
                scrolling("inspector").show(ui, |ui| inspector::show(ui, session, &mut self.break_on_any))
            });
        }
        let width = if self.tab == Tab::Tallies { 250.0 } else { 380.0 };
        if let Some(view) = self.view {
            let widest = (ui.available_width() - 160.0).max(440.0);
            let panel = match view {
                View::Machine => Panel::left("machine").default_size(820.0),
                View::Text => Panel::left("text").default_size(720.0),
                View::Tests | View::Check => Panel::left("report").default_size(440.0),
            };
            panel.frame(frame).resizable(true).size_range(440.0..=widest).show(ui, |ui| match view {
                View::Machine => self.machine.show(ui, session),
                View::Text => text::show(ui, session),
                View::Tests => drop(scrolling("tests").show(ui, |ui| marks::show(ui, session))),
                View::Check => drop(scrolling("check").show(ui, |ui| self.check.show(ui, session))),
            });
        } else if ui.available_width() >= width + 200.0 {
            Panel::left("left").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
                ui.horizontal(|ui| {
                    for (tab, name) in
                        [(Tab::Tallies, "Tallies"), (Tab::Colony, "Colony"), (Tab::Constants, "Constants")]
                    {
                        ui.selectable_value(&mut self.tab, tab, name);
                    }
                });
                ui.separator();
                match self.tab {
                    Tab::Tallies => drop(scrolling("tallies").show(ui, |ui| tallies::show(ui, session, style))),
                    Tab::Colony => {
                        scrolling("colony").show(ui, |ui| colony::show(ui, session, style, &mut self.species));
                    }
                    Tab::Constants => constants::show(ui, session, &mut self.search),
                }
            });
        }
        if let Some(lesson) = session.scenario().lesson.clone() {
            self.start_afresh(session);
            let tallest = 0.55 * ui.available_height();
            Panel::top("lesson").frame(frame).resizable(false).show(ui, |ui| {
                let area =
                    ScrollArea::vertical().min_scrolled_height(tallest).max_height(tallest).auto_shrink([false, true]);
                area.show(ui, |ui| self.lesson.show(ui, session, &lesson));
            });
        }
        command
    }
}
