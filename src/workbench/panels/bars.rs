//! The top bar, in groups for the work, the world and the brain; and the bottom bar, which is for watching.

use egui::{Align, Button, ComboBox, Layout, RichText, Ui};

use super::menu::{self, FileMenu};
use super::transport::{sign, speed, step_and_pause};
use super::widgets::name_widget;
use crate::catalogue::Catalogue;
use crate::workbench::command::{Alter, Command, HostRequest, Open, Show, Tool, WideView};
use crate::workbench::keys::with_command_key;
use crate::workbench::level_tools::Placing;
use crate::workbench::numbers::clock_face;
use crate::workbench::session::Session;
use crate::workbench::style::Appearance;
use crate::workbench::theme::{ACCENT, BAD, FAINT};
use crate::workbench::tools::Hand;

/// With less width than this, in points, the bottom bar leaves the timeline the room of the buttons for the picture.
const ROOM_FOR_ALL: f32 = 860.0;

/// The states of those buttons in the top bar that the session does not keep.
#[derive(Clone, Copy)]
pub(in crate::workbench) struct Switches {
    pub recording: bool,
    pub help: bool,
    pub view: Option<WideView>,
}

#[derive(Default)]
pub(super) struct TopBar {
    pub file_menu: FileMenu,
    /// Whether a learner has asked for the tools and the views that their lesson does not need.
    shows_more: bool,
}

impl TopBar {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, hand: &mut Hand, switches: Switches) {
        let is_a_learner = session.scenario().is_an_answer;
        let shows_all = self.shows_more || !is_a_learner;
        ui.horizontal_wrapped(|ui| {
            self.work(ui, session);
            // A key may have chosen a tool, and the user must be able to see which.
            if shows_all || !matches!(hand.tool, Tool::Inspect | Tool::Play) {
                group(ui, "World");
                tools(ui, session, hand);
            }
            group(ui, "Brain");
            views(ui, session, switches.view, shows_all);
            ui.separator();
            if is_a_learner {
                let hint = "The tools for the world, more ways to test, and Class for a teacher";
                ui.toggle_value(&mut self.shows_more, "More").on_hover_text(hint);
            }
            aids(ui, session, switches);
        });
    }

    fn work(&mut self, ui: &mut Ui, session: &Session) {
        scenarios(ui, session);
        self.file_menu.show(ui, session);
        ui.menu_button("Lessons", |ui| menu::lessons(ui, session));
        let arrows = [("⮪", "Undo", "Z", Alter::Undo), ("⮫", "Redo", "Y", Alter::Redo)];
        for ((sign, verb, key, command), step) in arrows.into_iter().zip(session.undo.names()) {
            let hint = format!("{verb} {} ({})", step.unwrap_or_default(), with_command_key(ui, key));
            let button = ui.add_enabled(step.is_some(), Button::new(sign)).on_hover_text(hint);
            name_widget(ui, button.id, verb);
            if button.clicked() {
                session.send(command);
            }
        }
    }
}

/// Starts a group of buttons.
fn group(ui: &mut Ui, name: &str) {
    ui.separator();
    ui.label(RichText::new(name.to_uppercase()).size(10.0).color(FAINT).extra_letter_spacing(0.8));
}

fn send_on_a_click(response: egui::Response, hint: &str, session: &Session, command: impl Into<Command>) {
    if response.on_hover_text(hint).clicked() {
        session.send(command);
    }
}

fn scenarios(ui: &mut Ui, session: &Session) {
    let name = session.tag.label(&String::from_iter(session.scenario().plan.name.chars().take(24)));
    let list = ComboBox::from_id_salt("scenario").width(130.0).height(420.0);
    let list = list.selected_text(RichText::new(name).color(ACCENT)).show_ui(ui, |ui| {
        for &(name, _) in &session.world().catalogue().scenarios {
            if ui.selectable_label(false, name).clicked() {
                session.send(Open::BuiltIn(name));
            }
        }
    });
    name_widget(ui, list.response.id, "Scenarios");
}

fn tools(ui: &mut Ui, session: &Session, hand: &mut Hand) {
    let can_play = session.world().players().next().is_some();
    for tool in Tool::ALL.into_iter().filter(|&tool| tool != Tool::Play || can_play) {
        let (name, hint) = tool.name_and_hint();
        ui.selectable_value(&mut hand.tool, tool, name).on_hover_text(format!("{hint} ({})", tool.key().name()));
    }
    tool_options(ui, hand, session.world().catalogue());
}

fn views(ui: &mut Ui, session: &Session, open: Option<WideView>, shows_all: bool) {
    let level = session.scenario();
    let lesson = level.nearest_lesson();
    let has_tests = !level.tests.is_empty() || lesson.is_some_and(|lesson| !lesson.tested.is_empty());
    let views = [
        (WideView::Machine, "Machine", true, "See and edit a state machine (M)"),
        (WideView::Text, "Text", true, "Edit the level as text (X)"),
        (WideView::Tests, "Tests", shows_all || has_tests, "Run the level's tests (U)"),
        (WideView::BugHunt, "Check", shows_all, "Look for bugs on many seeds (L)"),
        (WideView::Arena, "Arena", level.plan.contest().is_some(), "Choose a rival, climb the ladder, or play a match"),
        (WideView::Class, "Class", shows_all && lesson.is_some(), "For a teacher: mark many files by this lesson"),
    ];
    for (view, name, is_offered, hint) in views {
        if is_offered || open == Some(view) {
            send_on_a_click(ui.selectable_label(open == Some(view), name), hint, session, Show::View(view));
        }
    }
}

fn aids(ui: &mut Ui, session: &Session, switches: Switches) {
    send_on_a_click(ui.selectable_label(switches.help, "Help"), "The keys (H)", session, Show::Help);
    if session.is_in_a_page() {
        let hint = "The same work as an ordinary page, for a keyboard, a screen reader or a phone";
        send_on_a_click(ui.selectable_label(false, "Plain view"), hint, session, HostRequest::ShowThePlainView);
    }
    if switches.recording {
        let button = ui.button(RichText::new("⏺ Recording").color(BAD));
        send_on_a_click(button, "Stop the GIF (G)", session, HostRequest::ToggleRecording);
    }
}

/// Shows the list of species, scents or fixtures that the chosen tool works with.
fn tool_options(ui: &mut Ui, hand: &mut Hand, catalogue: &Catalogue) {
    if hand.tool == Tool::Drop && hand.species.index() < catalogue.species.len() {
        ComboBox::from_id_salt("species").height(420.0).selected_text(catalogue.species(hand.species).name).show_ui(
            ui,
            |ui| {
                for (index, species) in catalogue.all_species() {
                    ui.selectable_value(&mut hand.species, index, species.name);
                }
            },
        );
    } else if let scents @ [_, ..] = &catalogue.scents()[..]
        && hand.tool == Tool::Scent
    {
        // The chosen scent may have been removed from its file.
        hand.scent = hand.scent.min(scents.len() - 1);
        ComboBox::from_id_salt("scent").show_index(ui, &mut hand.scent, scents.len(), |number| scents[number].name);
    } else if hand.tool == Tool::Place {
        ComboBox::from_id_salt("fixture").width(70.0).selected_text(hand.placing.name_and_hint().0).show_ui(ui, |ui| {
            for placing in Placing::ALL {
                ui.selectable_value(&mut hand.placing, placing, placing.name_and_hint().0);
            }
        });
    }
}

pub(super) fn bottom(ui: &mut Ui, session: &Session, style: &mut Appearance) {
    let is_wide = ui.available_width() >= ROOM_FOR_ALL;
    ui.horizontal(|ui| {
        sign(ui, session, ("⟲", "Restart (R)"), Some(Alter::Restart));
        step_and_pause(ui, session, &session.playback.clock);
        speed(ui, session, &session.playback.clock);

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_wide {
                send_on_a_click(ui.button("Fit"), "Show the whole world (F)", session, Show::Fit);
                ui.checkbox(&mut style.by_state, "Show states").on_hover_text("Tint and label creatures by state (T)");
                ui.separator();
            }
            let world = session.world();
            ui.label(RichText::new(format!("seed {}", world.seed())).color(FAINT))
                .on_hover_text("The number that fixes this run's luck. The same seed gives the same run.");
            ui.label(
                RichText::new(format!("{}  tick {:<6}", clock_face(world.tick()), world.tick().count())).monospace(),
            );
            menu::unfinished(ui, session);
            super::creature::show_the_timeline(ui, session);
        });
    });
}
