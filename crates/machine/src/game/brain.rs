//! One creature's own part of a machine, and how it moves to a machine that has changed.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::message::{Mail, Message};
use crate::chart::{Chart, NamedRecords, StateMachine};
use crate::language::{Datum, Text};
use crate::names;

/// One creature's state, memory, clock, dice and waiting messages. [`Machine::start`](crate::Machine::start) makes one.
///
/// It is plain data, and can be an ECS component. A clone has the same future as its original. It is serialised by
/// the names of its states and memories, so a saved brain goes on in a machine that has since been edited.
#[derive(Clone, Serialize, Deserialize)]
pub struct Brain {
    pub(super) place: Place,
    pub(super) memory: Box<[Datum]>,
    pub(super) mail: Mail,
    /// The seconds since it started.
    pub(super) now: f64,
    /// How long its last tick was, in seconds.
    pub(super) frame: f32,
    pub(super) dice: u64,
    /// The state that it was in, if a reload has removed that or made it a parent. It starts again in its next tick.
    pub(super) lost: Option<KeptName>,
    #[serde(skip)]
    pub(super) slip: Option<Text>,
}

/// A name that outlasts the text that it was read from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptName(#[serde(deserialize_with = "names::read")] pub Text);

/// One loading of a machine's file, which the indices in a brain refer to. Each reload makes a new one.
pub(super) struct Version {
    pub chart: Chart,
    pub slots: Vec<Slot>,
    pub blank_memory: Box<[Datum]>,
}

/// A memory's name and its type's.
pub(super) type Slot = (KeptName, KeptName);

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "ByName", from = "ByName")]
pub(super) enum Place {
    In(Arc<Version>, StateMachine<f64>),
    /// It has been read from a save, and has yet to meet its machine.
    Saved(Box<ByName>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ByName {
    state: KeptName,
    parents: Vec<KeptName>,
    entered: f64,
    records: NamedRecords<f64>,
    slots: Vec<Slot>,
}

impl From<Place> for ByName {
    fn from(place: Place) -> Self {
        let (version, machine) = match place {
            Place::In(version, machine) => (version, machine),
            Place::Saved(named) => return *named,
        };
        let chart = &version.chart;
        let parents = &chart.path_to(machine.current())[..chart.depth(machine.current())];
        Self {
            state: KeptName(chart.state(machine.current()).name),
            parents: parents.iter().map(|&parent| KeptName(chart.state(parent).name)).collect(),
            entered: machine.entered(),
            records: machine.records(chart).unwrap_or_default(),
            slots: version.slots.clone(),
        }
    }
}

impl From<ByName> for Place {
    fn from(named: ByName) -> Self {
        Self::Saved(Box::new(named))
    }
}

impl Brain {
    /// The name of its state. In a nested machine, that is the innermost one.
    pub fn state(&self) -> &'static str {
        match &self.place {
            Place::In(version, machine) => version.chart.state(machine.current()).name,
            Place::Saved(named) => named.state.0,
        }
    }

    /// Whether it is in this state, or in one within it.
    pub fn is_in(&self, state: &str) -> bool {
        match &self.place {
            Place::In(version, machine) => {
                version.chart.path_to(machine.current()).iter().any(|&level| version.chart.state(level).name == state)
            }
            Place::Saved(named) => named.parents.iter().chain([&named.state]).any(|level| level.0 == state),
        }
    }

    /// The seconds since it entered its innermost state.
    pub fn time_in_state(&self) -> f32 {
        let entered = match &self.place {
            Place::In(_, machine) => machine.entered(),
            Place::Saved(named) => named.entered,
        };
        (self.now - entered) as f32
    }

    /// Gives it a message, such as `"alarm"`. It hears one a tick, the oldest. This returns `false` if 32 are on
    /// their way already. If 32 have come and are waiting to be heard, newer ones are dropped with a [slip](Self::slip).
    pub fn send(&mut self, message: impl Into<Message>) -> bool {
        self.mail.post(message.into(), self.now)
    }

    /// A mistake that it carried on after in its last tick, such as "divided by zero".
    pub fn slip(&self) -> Option<&'static str> {
        self.slip
    }

    /// Its place in `version`, to which it moves first if it is in another.
    #[inline]
    pub(super) fn machine_in(&mut self, version: &Arc<Version>) -> &mut StateMachine<f64> {
        let is_in_it = matches!(&self.place, Place::In(own, _) if Arc::ptr_eq(own, version));
        if !is_in_it || self.memory.len() != version.slots.len() {
            self.move_to(version);
        }
        let Place::In(_, machine) = &mut self.place else { unreachable!("it has just been moved") };
        machine
    }

    /// It keeps its state by name, and each memory whose name and type are the same.
    #[cold]
    fn move_to(&mut self, version: &Arc<Version>) {
        let old = ByName::from(self.place.clone());
        let chart = &version.chart;
        let kept = |slot: &Slot| self.memory.get(old.slots.iter().position(|other| other == slot)?);
        let memory = version.slots.iter().zip(&version.blank_memory).map(|(slot, blank)| kept(slot).unwrap_or(blank));
        self.memory = memory.cloned().collect();

        let state = chart.state_named(old.state.0);
        if state.is_none_or(|state| chart.state(state).is_parent()) {
            self.lost.get_or_insert(old.state);
        }
        let machine = StateMachine::resume(chart, state.unwrap_or(Chart::START), old.entered, &old.records);
        self.place = Place::In(version.clone(), machine);
    }
}

impl fmt::Debug for Brain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Brain").field("state", &self.state()).field("memory", &self.memory).finish_non_exhaustive()
    }
}
