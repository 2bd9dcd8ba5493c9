//! The panels round the world, and how they share the window.

mod arena;
mod bars;
mod bug_hunt;
mod cards;
mod class;
mod colony;
mod constants;
mod creature;
mod diagram;
mod editor;
mod game_report;
mod handing;
mod inspector;
mod lesson;
mod machine;
mod marks;
mod menu;
mod plot;
mod scoreboard;
mod sentences;
mod tallies;
mod tape;
mod text;
mod timeline;
mod transport;
mod trends;
mod widgets;

use egui::{Frame, Margin, Panel, Ui};

pub(super) use self::bars::Switches;
pub(super) use self::cards::{float_over, float_over_a_tape, result_in_words};
pub(super) use self::sentences::Account;
pub(super) use self::tallies::way_to_win;
pub(super) use self::tape::TapeView;
use self::widgets::scrolling;
pub(super) use self::widgets::{listed_species, name_widget, ranked_species};
use super::command::{Purpose, Tab, WideView};
use super::session::{Event, Session};
use super::style::Appearance;
use super::theme::{ACCENT, LEAST_ROOM, PANEL};
use super::tools::Hand;
use super::works::Field;
use crate::scenario::EditingBy;
use crate::space::SpeciesIndex;
use crate::teaching::LevelRole;
use crate::world::Goal;

#[derive(Default)]
pub(super) struct Panels {
    tab: Tab,
    /// The species in the colony's view, once one has been chosen.
    species: Option<SpeciesIndex>,
    /// Whether the inspector's breakpoints are for any creature, and not just the selected one.
    break_on_any: bool,
    search: String,
    top_bar: bars::TopBar,
    lesson: lesson::LessonPanel,
    /// The open view, which takes the place of the tabs.
    view: Option<WideView>,
    machine: machine::MachineView,
    bug_hunt: bug_hunt::BugHuntView,
    arena: arena::ArenaView,
    class: class::ClassView,
    name_card: Option<handing::NameCard>,
    /// Whether another work has just been opened, so that the keys should no longer go to a field of the last one's.
    is_fresh: bool,
}

impl Panels {
    pub fn toggle(&mut self, tab: Tab) {
        self.tab = if self.tab == tab && self.view.is_none() { Tab::Tallies } else { tab };
        self.view = None;
    }

    pub fn toggle_view(&mut self, view: WideView, session: &Session) {
        self.view = Some(view).filter(|_| self.view != Some(view));
        if self.view == Some(WideView::Machine) {
            self.machine.follow(&Event::Selected, session);
        }
    }

    pub fn show_the_report(&mut self) {
        self.view = Some(WideView::Arena);
        self.arena.shows_the_report = true;
    }

    pub fn view(&self) -> Option<WideView> {
        self.view
    }

    pub fn follow(&mut self, event: &Event, session: &Session) {
        match event {
            Event::Opened => self.start_afresh(session),
            Event::TestAdded => self.view = Some(WideView::Tests),
            Event::Judging(purpose) => {
                self.arena.shows_the_report = false;
                self.view = Some(if *purpose == Purpose::Answers { WideView::Class } else { WideView::Arena })
            }
            Event::NameWanted => self.name_card = Some(handing::NameCard::new(session, true)),
            _ => {}
        }
        self.top_bar.file_menu.forget_the_list();
        self.machine.follow(event, session);
    }

    /// Resets the panels for another work. A lesson opens the Machine view, and a contest opens the Arena if no other
    /// view is open. Text that was left unfinished is shown first of all.
    fn start_afresh(&mut self, session: &Session) {
        let scenario = session.scenario();
        self.is_fresh = true;
        self.lesson = Default::default();
        self.machine = Default::default();
        self.view.take_if(|view| matches!(view, WideView::Arena | WideView::Class));
        if scenario.nearest_lesson().is_some() {
            self.view = Some(WideView::Machine);
        }
        self.view = self.view.or(scenario.plan.contest().map(|_| WideView::Arena));
        if let Some(held) = session.work.drafts.all().last() {
            self.go_to(&held.draft.field, session);
        }
    }

    /// Shows the place where a field is typed in.
    pub fn go_to(&mut self, field: &Field, session: &Session) {
        match field {
            Field::Text => self.view = Some(WideView::Text),
            Field::Constant(key) => {
                (self.view, self.tab) = (None, Tab::Constants);
                self.search.clone_from(key);
            }
            Field::Line(species, line) => {
                self.view = Some(WideView::Machine);
                self.machine.go_to(species, &line.place, session);
            }
        }
    }

    pub fn ask_for_another_name(&mut self, session: &Session) {
        self.name_card = Some(handing::NameCard::new(session, false));
    }

    /// What dropped files are for, unless they are to be opened. `is_a_pile` is whether they came in a zip or a folder.
    pub fn purpose_of_a_drop(&self, files: usize, is_a_pile: bool, session: &Session) -> Option<Purpose> {
        let (level, entries) = (session.scenario(), Purpose::Entries(self.arena.seeds));
        match self.view {
            Some(WideView::Class) => Some(Purpose::Answers),
            Some(WideView::Arena) if is_a_pile || files > 1 => Some(entries),
            _ if is_a_pile => {
                level.nearest_lesson().map(|_| Purpose::Answers).or(level.plan.contest().map(|_| entries))
            }
            _ => None,
        }
    }

    /// Whether the Machine view's form is on a state, an edge or an ability.
    pub fn is_editing_a_part(&self) -> bool {
        self.view == Some(WideView::Machine) && self.machine.is_editing_a_part()
    }

    pub fn delete_the_part(&mut self, session: &Session) {
        self.machine.delete_the_part(session);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        hand: &mut Hand,
        style: &mut Appearance,
        switches: Switches,
    ) {
        if std::mem::take(&mut self.is_fresh) {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        self.name_card.take_if(|card| card.show(ui, session));
        let room = ui.available_size();
        if room.x < LEAST_ROOM.x || room.y < LEAST_ROOM.y {
            return;
        }
        let frame = Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8));
        Panel::top("top").frame(frame).show(ui, |ui| self.top_bar.show(ui, session, hand, switches));
        if LevelRole::of(session.scenario()) == LevelRole::Task {
            let tinted = frame.fill(PANEL.lerp_to_gamma(ACCENT, 0.16)).inner_margin(Margin::symmetric(12, 5));
            Panel::top("task").frame(tinted).resizable(false).show(ui, |ui| handing::editing_a_task(ui, session));
        }
        Panel::bottom("bottom").frame(frame).show(ui, |ui| bars::bottom(ui, session, style));

        // The machine's view is wide, so unless the window is too, it shows the inspector in the place of its form.
        let holds_the_inspector = self.view == Some(WideView::Machine) && room.x <= 1600.0;
        if session.playback.selection.is_some() && !holds_the_inspector {
            let panel = Panel::right("inspector").frame(frame).resizable(false).exact_size(360.0);
            panel.show(ui, |ui| {
                scrolling(ui, "inspector", |ui| creature::inspect(ui, session, &mut self.break_on_any, true))
            });
        }
        let has_a_lesson = session.scenario().nearest_lesson().is_some();
        let width = if self.tab == Tab::Tallies && !has_a_lesson { 250.0 } else { 380.0 };
        if let Some(view) = self.view {
            let for_the_world = if view == WideView::Text { room.x / 3.0 } else { 160.0 };
            let widest = (ui.available_width() - for_the_world).max(440.0);
            let panel = match view {
                // The world keeps a third of the window.
                WideView::Machine if has_a_lesson => Panel::left("lesson").default_size((0.59 * room.x).min(900.0)),
                WideView::Machine => Panel::left("machine").default_size(820.0),
                WideView::Text => Panel::left("text").default_size((0.56 * room.x).min(720.0)),
                WideView::Tests | WideView::BugHunt | WideView::Arena | WideView::Class => {
                    Panel::left("report").default_size(440.0)
                }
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
    }

    fn show_view(&mut self, ui: &mut Ui, session: &Session, view: WideView, holds_the_inspector: bool) {
        if view == WideView::Machine {
            self.machine.show_the_side(ui, session, holds_the_inspector.then_some(&mut self.break_on_any));
        }
        if view != WideView::Class {
            let editing_by = if view == WideView::Text { EditingBy::Text } else { EditingBy::Diagram };
            self.lesson.show_at_the_top(ui, session, editing_by);
        }
        match view {
            WideView::Machine => self.machine.show_the_picture(ui, session),
            WideView::Text => text::show(ui, session),
            WideView::Tests => scrolling(ui, "tests", |ui| marks::show(ui, session)),
            WideView::BugHunt => scrolling(ui, "check", |ui| self.bug_hunt.show(ui, session)),
            WideView::Arena => scrolling(ui, "arena", |ui| self.arena.show(ui, session)),
            WideView::Class => scrolling(ui, "class", |ui| self.class.show(ui, session)),
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui, session: &Session, style: &mut Appearance) {
        self.lesson.show_at_the_top(ui, session, EditingBy::Diagram);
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
