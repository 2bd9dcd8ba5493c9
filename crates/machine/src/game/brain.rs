//! One creature's own part of a machine.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::message::Message;
use super::mind::Mind;
use super::outline::{KeptName, Values, Variable, Version, value_in};
use super::saved::SavedBrain;
use super::tape::record::Tap;
use crate::chart::{NamedRecords, StateMachine};
use crate::language::{Datum, Text};

/// One creature's state, memory, clock, dice and waiting messages. [`Machine::start`](crate::Machine::start) makes one.
///
/// It is plain data, and can be an ECS component. A clone has the same future as its original. It is serialised by
/// the names of its states and memories, so a saved brain goes on in a machine that has since been edited.
///
/// Two brains are equal, and hash alike, if they would be saved alike. That holds from one process to another, so a
/// hash can check that two peers agree. Either takes about as long as saving does.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "SavedBrain", try_from = "SavedBrain")]
pub struct Brain {
    pub(super) place: ChartPlace,
    pub(super) mind: Mind,
    /// Few brains have any.
    pub(super) settings: Option<Box<Overrides>>,
    /// It has one while a [`Recorder`](crate::Recorder) follows it.
    pub(super) tap: Option<Box<Tap>>,
}

/// What the game has set for one brain.
#[derive(Clone, Default)]
pub(super) struct Overrides {
    /// The constants that it does not take from its machine.
    pub constants: Values,
    /// Memories that a reload has added, and that were written before the brain took that reload up.
    pub new_memories: Values,
}

#[derive(Clone)]
pub(super) enum ChartPlace {
    In(Arc<Version>, StateMachine<f64>),
    /// It has been read from a save, and has yet to meet its machine.
    Saved(Box<NamedPlace>),
}

/// A brain's place, in a form that outlasts its machine. Some formats write no names, so the fields' order is fixed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct NamedPlace {
    pub state: KeptName,
    pub parents: Vec<KeptName>,
    pub entered: f64,
    pub records: NamedRecords<f64>,
    pub slots: Vec<Variable>,
    /// Its machine's label, if that is known.
    #[serde(skip)]
    pub machine: Option<Text>,
    /// Whether its state ends the whole machine.
    #[serde(skip)]
    pub has_ended: bool,
}

impl NamedPlace {
    /// Its active states, from the outside in.
    pub fn path(&self) -> impl Iterator<Item = Text> {
        self.parents.iter().chain([&self.state]).map(|name| name.0)
    }
}

impl ChartPlace {
    pub fn by_name(&self) -> NamedPlace {
        let (outline, machine) = match self {
            Self::In(version, machine) => (&version.outline, machine),
            Self::Saved(named) => return NamedPlace::clone(named),
        };
        let chart = &outline.chart;
        let parents = &chart.path_to(machine.current())[..chart.depth(machine.current())];
        NamedPlace {
            state: KeptName(chart.state(machine.current()).name),
            parents: parents.iter().map(|&parent| KeptName(chart.state(parent).name)).collect(),
            entered: machine.entered(),
            records: machine.records(chart).unwrap_or_default(),
            slots: outline.memory.clone(),
            machine: Some(outline.label),
            has_ended: outline.is_an_end(machine.current()),
        }
    }

    /// What the brain's memories are, in their order.
    pub fn slots(&self) -> &[Variable] {
        match self {
            Self::In(version, _) => &version.outline.memory,
            Self::Saved(named) => &named.slots,
        }
    }
}

impl Brain {
    /// The name of its state. In a nested machine, that is the innermost one.
    pub fn state(&self) -> &'static str {
        match &self.place {
            ChartPlace::In(version, machine) => version.outline.chart.state(machine.current()).name,
            ChartPlace::Saved(named) => named.state.0,
        }
    }

    /// Whether it is in this state, or in one within it. A name that is no state's gives `false`.
    pub fn is_in(&self, state: &str) -> bool {
        match &self.place {
            ChartPlace::In(version, machine) => {
                let chart = &version.outline.chart;
                chart.path_to(machine.current()).iter().any(|&level| chart.state(level).name == state)
            }
            ChartPlace::Saved(named) => named.path().any(|level| level == state),
        }
    }

    /// The seconds since it entered its innermost state.
    pub fn time_in_state(&self) -> f32 {
        let entered = match &self.place {
            ChartPlace::In(_, machine) => machine.entered(),
            ChartPlace::Saved(named) => named.entered,
        };
        (self.mind.now - entered) as f32
    }

    /// Gives it a message, such as `"alarm"`. It hears one a tick, the oldest.
    ///
    /// A message that it takes is never dropped for want of room. It refuses one, with `false` and a [slip](Self::slip)
    /// that says why, if 32 of that name are waiting already, or if a [part](crate::MessagePart) did not fit. Delayed
    /// messages are counted apart from the others.
    pub fn send(&mut self, message: impl Into<Message>) -> bool {
        let message = message.into();
        if let Some(tap) = &mut self.tap {
            tap.note_a_message(&message);
        }
        self.mind.post(message)
    }

    /// A mistake that it has carried on after since its last tick began, such as "divided by zero". Of several,
    /// it is the last.
    pub fn slip(&self) -> Option<&'static str> {
        *self.mind.slip.lock()
    }

    #[inline]
    pub(super) fn is_of(&self, version: &Arc<Version>) -> bool {
        matches!(&self.place, ChartPlace::In(own, _) if Arc::ptr_eq(own, version))
    }

    /// Its place and its mind. It must have met its machine.
    #[inline]
    pub(super) fn parts(&mut self) -> (&mut StateMachine<f64>, &mut Mind) {
        let ChartPlace::In(_, machine) = &mut self.place else { unreachable!("its machine has taken it over") };
        (machine, &mut self.mind)
    }

    /// The memory that has this name and type, in whichever version it is.
    pub(super) fn memory_in(&self, slot: Variable) -> Option<&Datum> {
        match self.place.slots().iter().position(|&other| other == slot) {
            Some(place) => self.mind.memory.get(place),
            None => value_in(&self.settings.as_ref()?.new_memories, slot),
        }
    }
}

impl fmt::Debug for Brain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Brain").field("state", &self.state()).field("memory", &self.mind.memory).finish_non_exhaustive()
    }
}
