//! The buttons that play a run or a tape.

use egui::{Button, Label, Ui};

use super::widgets::name_widget;
use crate::workbench::clock::Clock;
use crate::workbench::command::{Command, Play};
use crate::workbench::session::Session;

/// A button that has only a sign, so its hint is its name. With no command, it is disabled.
pub(super) fn sign(ui: &mut Ui, session: &Session, (sign, hint): (&str, &str), command: Option<impl Into<Command>>) {
    let button = ui.add_enabled(command.is_some(), Button::new(sign).min_size([30.0, 22.0].into())).on_hover_text(hint);
    name_widget(ui, button.id, hint);
    if let Some(command) = command.filter(|_| button.clicked()) {
        session.send(command);
    }
}

pub(super) fn step_and_pause(ui: &mut Ui, session: &Session, clock: &Clock) {
    let pause = if clock.paused { "▶" } else { "⏸" };
    sign(ui, session, ("⏮", "One tick back (,)"), Some(Play::Skip(-1)));
    sign(ui, session, (pause, "Pause or play (Space)"), Some(Play::TogglePause));
    sign(ui, session, ("⏭", "One tick on (.)"), Some(Play::Skip(1)));
}

pub(super) fn speed(ui: &mut Ui, session: &Session, clock: &Clock) {
    ui.separator();
    sign(ui, session, ("−", "Slower (-)"), Some(Play::Speed(-1)));
    ui.add_sized([44.0, 22.0], Label::new(format!("{}×", clock.speed())));
    sign(ui, session, ("+", "Faster (+)"), Some(Play::Speed(1)));
    ui.separator();
}
