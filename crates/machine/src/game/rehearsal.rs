//! Watching what each action comes to, in a turn that must not change the game.

use std::fmt;

use super::cells::{Locked, Signal};
use super::host::Game;
use super::outline::Variable;
use crate::check::Check;
use crate::language::{Acting, Change, Datum, Skipped};

/// One action of a tick, and what comes of it. It prints as `shoot(target): is not done, as its entity is none`.
///
/// [`Explanation`](crate::Explanation) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Deed {
    /// The action, as the file writes it.
    pub action: String,
    /// Whether it is carried out.
    pub is_done: bool,
    /// What it stores, what it hands to the game, or why it is not done.
    pub outcome: String,
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.action, self.outcome)
    }
}

/// A mind that has a journal is rehearsing.
#[derive(Clone, Default)]
pub(super) struct Rehearsal {
    pub deeds: Vec<Deed>,
    /// What the running action has come to, or why it has come to nothing.
    outcome: Locked<Option<Result<String, String>>>,
    /// Whether the running code is a part that a tick would not work out.
    is_aside: Signal,
    /// The first call that a tape has had no answer to. Nothing that comes after it can be told.
    unanswered: Locked<Option<String>>,
}

impl Rehearsal {
    /// Explains a part that a tick would not work out, unless that needs an answer which a tape lacks.
    pub fn aside(&self, explain: impl FnOnce() -> Option<Check>) -> Option<Check> {
        let was_aside = self.is_aside.swap(true);
        let earlier = self.unanswered.lock().take();
        let check = explain();
        self.is_aside.swap(was_aside);
        let unanswered = std::mem::replace(&mut *self.unanswered.lock(), earlier);
        check.filter(|_| unanswered.is_none())
    }

    pub fn is_aside(&self) -> bool {
        self.is_aside.is_raised()
    }

    pub fn note_unanswered(&self, call: &str) {
        self.unanswered.lock().get_or_insert_with(|| call.to_owned());
    }

    pub fn unanswered(&self) -> Option<String> {
        self.unanswered.lock().clone()
    }

    pub fn note_call(&self, arguments: &[Option<Datum>]) {
        let shown = Vec::from_iter(arguments.iter().map(|it| it.as_ref().map_or("…".to_owned(), Datum::to_string)));
        let with = if shown.is_empty() { "" } else { " with " };
        *self.outcome.lock() = Some(Ok(format!("is called{with}{}", shown.join(", "))));
    }

    pub fn note_shared(&self, Variable { name, .. }: Variable, change: &Change) {
        *self.outcome.lock() = Some(Ok(match change {
            Change::Set(value) => format!("sets the squad's {name} to {value}"),
            _ => format!("changes the squad's {name}"),
        }));
    }

    pub fn note_skipped(&self, why: Skipped) {
        *self.outcome.lock() = Some(Err(match why {
            Skipped::Unwanted => "its `if` does not hold".to_owned(),
            Skipped::Missing(kind) => format!("its {kind} is none"),
            Skipped::NoValue => "its value is none".to_owned(),
        }));
    }
}

/// Does one action, and writes down what came of it.
#[cold]
#[inline(never)]
pub(super) fn watch<G: Game>(acting: &mut Acting<G>, number: usize, action: impl FnOnce(&mut Acting<G>)) {
    let before = acting.mind.memory.clone();
    let earlier_slip = acting.mind.slip.get_mut().take();
    if let Some(journal) = &mut acting.mind.journal {
        *journal.outcome.get_mut() = None;
    }
    action(acting);

    let mind = &mut *acting.mind;
    let Some(journal) = mind.journal.as_mut().filter(|journal| journal.unanswered().is_none()) else { return };
    let changed = (0..before.len()).find(|&place| before[place] != mind.memory[place]);
    let stored = changed.map(|place| Ok(format!("sets {} to {}", mind.outline.memory[place].name, mind.memory[place])));
    let outcome = stored.or(journal.outcome.get_mut().take()).unwrap_or(Ok("is done".to_owned()));
    let is_done = outcome.is_ok();
    let mut outcome = outcome.unwrap_or_else(|why| format!("is not done, as {why}"));
    match mind.slip.get_mut() {
        Some(slip) => outcome += &format!(" (it {slip})"),
        none => *none = earlier_slip,
    }
    journal.deeds.push(Deed { action: mind.outline.actions[number].clone(), is_done, outcome });
}
