//! Carrying out commands, with a file for each group of them.

mod addresses;
mod changes;
mod copies;
mod keeping;
mod labours;
mod machines;
mod opening;
mod outside;
mod saving;
mod tasks;
mod typing;
mod undoing;
mod uploads;

pub(crate) use self::addresses::seed_in;
pub(super) use self::opening::{first_work, starter_if_a_task, tidy_up};
use super::Session;
use crate::workbench::command::{Command, Notice};
use crate::workbench::session::typing::TakesTyping;

impl Session {
    /// Carries out a command, and stores whatever it has changed. A command for the views or the host is handed back.
    pub(in crate::workbench) fn obey(&mut self, command: Command) -> Option<Command> {
        let command = match self.tapes.is_in_use() {
            true => self.obey_on_the_tape(command).unwrap_or_else(|error| Some(Notice::Complain(error).into()))?,
            false => command,
        };
        let mut done = Ok(());
        match command {
            Command::Play(command) => self.playback.obey(command, &mut self.run, &mut self.notices),
            Command::Alter(command) => done = self.change(command),
            Command::Typing(command) => self.take_typing(command, &*self.host.clone()),
            Command::Learn(command) => self.learn(command),
            Command::Open(command) => done = self.open(command),
            Command::Keep(command) => {
                done = self.keep(command);
                self.refresh_the_tag();
            }
            Command::JobCommand(command) => done = self.labour(command),
            Command::Notice(Notice::Say(message)) => self.notices.say(message),
            Command::Notice(Notice::Complain(error)) => done = Err(error),
            Command::Notice(Notice::Dismiss) => self.notices.dismiss(),
            Command::OnTape(_) => {}
            Command::Show(_) | Command::HostRequest(_) => return Some(command),
        }
        if let Err(error) = done {
            self.notices.complain(error);
        }
        // A drag changes the level in every frame, so it is stored a few times a second, and when it ends.
        if !self.undo.is_open() {
            self.store_or_complain();
        }
        None
    }
}
