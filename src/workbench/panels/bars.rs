//! The top bar, with the scenario and the tools, and the bottom bar, with the clock and the timeline.

use egui::{Align, Button, ComboBox, Layout, RichText, Ui};

use super::menu::{self, FileMenu};
use super::widgets::name_widget;
use crate::species::Catalogue;
use crate::workbench::command::{Change, Command, Errand, Open, Play, Show, Tool, View};
use crate::workbench::keys::with_command_key;
use crate::workbench::level_tools::Placing;
use crate::workbench::numbers::clock_face;
use crate::workbench::session::Session;
use crate::workbench::style::Style;
use crate::workbench::theme::{ACCENT, BAD, FAINT};
use crate::workbench::tools::Hand;

/// The states of those buttons in the top bar that neither the session nor the style keeps.
#[derive(Clone, Copy)]
pub(in crate::workbench) struct Switches {
    pub recording: bool,
    pub help: bool,
    pub view: Option<View>,
}

pub(super) fn top(
    ui: &mut Ui,
    session: &Session,
    file_menu: &mut FileMenu,
    hand: &mut Hand,
    style: &mut Style,
    switches: Switches,
) {
    ui.horizontal_wrapped(|ui| {
        scenarios(ui, session);
        file_menu.show(ui, session);
        let arrows = [("⮪", "Undo", "Z", Change::Undo), ("⮫", "Redo", "Y", Change::Redo)];
        for ((sign, verb, key, command), step) in arrows.into_iter().zip(session.undo.names()) {
            let hint = format!("{verb} {} ({})", step.unwrap_or_default(), with_command_key(ui, key));
            let button = ui.add_enabled(step.is_some(), Button::new(sign)).on_hover_text(hint);
            name_widget(ui, button.id, verb);
            if button.clicked() {
                session.send(command);
            }
        }
        ui.separator();

        let can_play = session.world().players().next().is_some();
        for tool in Tool::ALL.into_iter().filter(|&tool| tool != Tool::Play || can_play) {
            let (name, hint) = tool.name_and_hint();
            ui.selectable_value(&mut hand.tool, tool, name).on_hover_text(format!("{hint} ({})", tool.key().name()));
        }
        tool_options(ui, hand, session.world().catalogue());
        ui.separator();

        ui.toggle_value(&mut style.by_state, "Show states").on_hover_text("Tint and label creatures by state (T)");
        views(ui, session, switches);
    });
}

fn scenarios(ui: &mut Ui, session: &Session) {
    let name = RichText::new(session.scenario().plan.name.chars().take(24).collect::<String>()).color(ACCENT);
    let list = ComboBox::from_id_salt("scenario").width(130.0).height(420.0).selected_text(name).show_ui(ui, |ui| {
        for &(name, _) in &session.world().catalogue().scenarios {
            if ui.selectable_label(false, name).clicked() {
                session.send(Open::BuiltIn(name));
            }
        }
    });
    name_widget(ui, list.response.id, "Scenarios");
}

fn views(ui: &mut Ui, session: &Session, switches: Switches) {
    let button = |response: egui::Response, hint: &str, command: Command| {
        if response.on_hover_text(hint).clicked() {
            session.send(command);
        }
    };
    let view = |ui: &mut Ui, view: View, hint: &str| {
        button(ui.selectable_label(switches.view == Some(view), format!("{view:?}")), hint, Show::View(view).into());
    };
    view(ui, View::Machine, "See and edit a state machine (M)");
    view(ui, View::Text, "Edit the level as text (X)");
    view(ui, View::Tests, "Run the level's tests (U)");
    view(ui, View::Check, "Look for bugs on many seeds (L)");
    button(ui.button("Fit"), "Show the whole world (F)", Show::Fit.into());
    ui.menu_button("Lessons", |ui| menu::lessons(ui, session));
    button(ui.selectable_label(switches.help, "Help"), "The keys (H)", Show::Help.into());
    if session.scenario().plan.contest().is_some() {
        view(ui, View::Arena, "Choose a rival, climb the ladder, or play a match");
    }
    if session.scenario().nearest_lesson().is_some() {
        view(ui, View::Class, "For a teacher: mark many files by this lesson");
    }
    if switches.recording {
        button(ui.button(RichText::new("⏺ Recording").color(BAD)), "Stop the GIF (G)", Errand::ToggleRecording.into());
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

pub(super) fn bottom(ui: &mut Ui, session: &Session) {
    ui.horizontal(|ui| {
        let button = |ui: &mut Ui, sign: &str, hint: &str, command: Command| {
            let response = ui.add_sized([30.0, 22.0], Button::new(sign)).on_hover_text(hint);
            name_widget(ui, response.id, hint);
            if response.clicked() {
                session.send(command);
            }
        };
        let clock = &session.playback.clock;
        button(ui, "⟲", "Restart (R)", Change::Restart.into());
        button(ui, "⏮", "One tick back (,)", Play::Skip(-1).into());
        button(ui, if clock.paused { "▶" } else { "⏸" }, "Pause or play (Space)", Play::TogglePause.into());
        button(ui, "⏭", "One tick on (.)", Play::Skip(1).into());
        ui.separator();
        button(ui, "−", "Slower (-)", Play::Speed(-1).into());
        ui.add_sized([44.0, 22.0], egui::Label::new(format!("{}×", clock.speed())));
        button(ui, "+", "Faster (+)", Play::Speed(1).into());
        ui.separator();

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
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
