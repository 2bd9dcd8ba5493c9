//! The panels round the world, and how they share the window.

mod arena;
mod bars;
mod cards;
mod check;
mod class;
mod colony;
mod constants;
mod diagram;
mod inspector;
mod lesson;
mod machine;
mod marks;
mod menu;
mod plot;
mod scoreboard;
mod tallies;
mod text;
mod timeline;
mod trends;
mod widgets;

use egui::{Frame, Margin, Panel, Ui};

pub(super) use self::bars::Switches;
pub(super) use self::cards::{float_over, hint};
use self::widgets::scrolling;
use super::keys::{Request, View};
use super::session::Session;
use super::style::Style;
use super::theme::{LEAST_ROOM, PANEL};
use super::tools::Hand;
use crate::space::SpeciesIndex;
use crate::world::Goal;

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
    /// The open view, which takes the place of the tabs.
    view: Option<View>,
    machine: machine::MachineView,
    check: check::CheckView,
    arena: arena::ArenaView,
    class: class::ClassView,
}

impl Panels {
    pub fn toggle(&mut self, tab: Tab) {
        self.tab = if self.tab == tab && self.view.is_none() { Tab::Tallies } else { tab };
        self.view = None;
    }

    /// Resets the panels for a level, unless its lesson is already on show. A lesson opens the Machine view, and a
    /// contest opens the Arena if no other view is open.
    pub fn start_afresh(&mut self, session: &Session) {
        let scenario = session.scenario();
        if !self.lesson.is_of(session) {
            self.lesson = lesson::LessonPanel::of(session);
            self.machine = Default::default();
            self.view.take_if(|view| matches!(view, View::Arena | View::Class) && session.visit().is_none());
            if scenario.lesson.is_some() {
                self.view = Some(View::Machine);
            }
            self.view = self.view.or(scenario.plan.contest().map(|_| View::Arena));
        }
    }

    pub fn toggle_view(&mut self, view: View) {
        self.view = Some(view).filter(|_| self.view != Some(view));
        self.machine = Default::default();
    }

    pub fn view(&self) -> Option<View> {
        self.view
    }

    /// Deletes what is chosen in the Machine view. Returns whether there was anything to delete.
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
        let request = Panel::top("top").frame(frame).show(ui, |ui| bars::top(ui, session, hand, style, switches)).inner;
        Panel::bottom("bottom").frame(frame).show(ui, |ui| bars::bottom(ui, session));

        if session.scenario().lesson.is_some() {
            self.start_afresh(session);
        }
        // The machine's view is wide, so unless the window is too, it shows the inspector in the place of its form.
        let holds_the_inspector = self.view == Some(View::Machine) && room.x <= 1600.0;
        if session.selection.is_some() && !holds_the_inspector {
            let panel = Panel::right("inspector").frame(frame).resizable(false).exact_size(360.0);
            panel.show(ui, |ui| {
                scrolling(ui, "inspector", |ui| inspector::show(ui, session, &mut self.break_on_any, true))
            });
        }
        let has_a_lesson = session.scenario().lesson.is_some();
        let width = if self.tab == Tab::Tallies && !has_a_lesson { 250.0 } else { 380.0 };
        if let Some(view) = self.view {
            let for_the_world = if view == View::Text { room.x / 3.0 } else { 160.0 };
            let widest = (ui.available_width() - for_the_world).max(440.0);
            let panel = match view {
                // The world keeps a third of the window.
                View::Machine if has_a_lesson => Panel::left("lesson").default_size((0.59 * room.x).min(900.0)),
                View::Machine => Panel::left("machine").default_size(820.0),
                View::Text => Panel::left("text").default_size((0.56 * room.x).min(720.0)),
                View::Tests | View::Check | View::Arena | View::Class => Panel::left("report").default_size(440.0),
            };
            let panel = panel.frame(frame).resizable(true).size_range(440.0..=widest);
            panel.show(ui, |ui| self.show_view(ui, session, view, holds_the_inspector));
        } else if ui.available_width() >= width + 200.0 {
            Panel::left("left")
                .frame(frame)
                .resizable(false)
                .exact_size(width)
                .show(ui, |ui| self.show_tabs(ui, session, style));
        }
        let plan = session.world().plan();
        if let Some(contest) = plan.contest()
            && plan.goal.as_ref().is_some_and(Goal::can_be_won)
        {
            Panel::top("score").frame(frame).resizable(false).show(ui, |ui| scoreboard::show(ui, session, contest));
        }
        request
    }

    fn show_view(&mut self, ui: &mut Ui, session: &mut Session, view: View, holds_the_inspector: bool) {
        if view == View::Machine {
            self.machine.show_the_side(ui, session, holds_the_inspector.then_some(&mut self.break_on_any));
        }
        if view != View::Class {
            self.lesson.show_at_the_top(ui, session);
        }
        match view {
            View::Machine => self.machine.show_the_picture(ui, session),
            View::Text => text::show(ui, session),
            View::Tests => scrolling(ui, "tests", |ui| marks::show(ui, session)),
            View::Check => scrolling(ui, "check", |ui| self.check.show(ui, session)),
            View::Arena => scrolling(ui, "arena", |ui| self.arena.show(ui, session)),
            View::Class => scrolling(ui, "class", |ui| self.class.show(ui, session)),
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui, session: &mut Session, style: &mut Style) {
        self.lesson.show_at_the_top(ui, session);
        ui.horizontal(|ui| {
            for (tab, name) in [(Tab::Tallies, "Tallies"), (Tab::Colony, "Colony"), (Tab::Constants, "Constants")] {
                ui.selectable_value(&mut self.tab, tab, name);
            }
        });
        ui.separator();
        match self.tab {
            Tab::Tallies => scrolling(ui, "tallies", |ui| tallies::show(ui, session, style)),
            Tab::Colony => scrolling(ui, "colony", |ui| colony::show(ui, session, style, &mut self.species)),
            Tab::Constants => constants::show(ui, session, &mut self.search),
        }
    }
}
