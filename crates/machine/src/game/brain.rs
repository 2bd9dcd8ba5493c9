//! One creature's own part of a machine, and how it moves to a machine that has changed.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::message::{Mail, Message};
use super::mind::Mind;
use crate::chart::{Chart, NamedRecords, StateMachine};
use crate::language::{Datum, Text};
use crate::names;

/// One creature's state, memory, clock, dice and waiting messages. [`Machine::start`](crate::Machine::start) makes one.
///
/// It is plain data, and can be an ECS component. A clone has the same future as its original. It is serialised by
/// the names of its states and memories, so a saved brain goes on in a machine that has since been edited.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "SavedBrain", from = "SavedBrain")]
pub struct Brain {
    pub(super) place: Place,
    pub(super) mind: Mind,
    /// The state that it was in, if a reload has removed that or made it a parent. It starts again in its next tick.
    pub(super) lost: Option<KeptName>,
}

/// What lasts from one tick to the next. Some formats write no names, so the order of the fields is fixed.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Brain")]
struct SavedBrain {
    place: Place,
    memory: Box<[Datum]>,
    mail: Mail,
    now: f64,
    frame: f32,
    dice: u64,
    lost: Option<KeptName>,
}

impl From<Brain> for SavedBrain {
    fn from(Brain { place, mind, lost }: Brain) -> Self {
        let Mind { memory, mail, now, frame, dice, .. } = mind;
        Self { place, memory, mail, now, frame, dice: dice.get(), lost }
    }
}

impl From<SavedBrain> for Brain {
    fn from(SavedBrain { place, memory, mail, now, frame, dice, lost }: SavedBrain) -> Self {
        Self { place, mind: Mind::new(memory, mail, now, frame, dice), lost }
    }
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
        (self.mind.now - entered) as f32
    }

    /// Gives it a message, such as `"alarm"`. It hears one a tick, the oldest. This returns `false` if 32 are on
    /// their way already. If 32 have come and are waiting to be heard, newer ones are dropped with a [slip](Self::slip).
    pub fn send(&mut self, message: impl Into<Message>) -> bool {
        self.mind.mail.post(message.into(), self.mind.now)
    }

    /// A mistake that it carried on after in its last tick, such as "divided by zero".
    pub fn slip(&self) -> Option<&'static str> {
        *self.mind.slip.lock()
    }

    /// Its place in `version`, to which it moves first if it is in another, and its mind.
    #[inline]
    pub(super) fn in_version(
        &mut self,
        version: &Arc<Version>,
    ) -> (&mut StateMachine<f64>, &mut Mind, &mut Option<KeptName>) {
        if !matches!(&self.place, Place::In(own, _) if Arc::ptr_eq(own, version)) {
            self.move_to(version);
        }
        let Place::In(_, machine) = &mut self.place else { unreachable!("it has just been moved") };
        (machine, &mut self.mind, &mut self.lost)
    }

    /// The memory that has this name and type, in whichever version it is.
    pub(super) fn memory_in(&self, slot: &Slot) -> Option<&Datum> {
        let slots = match &self.place {
            Place::In(version, _) => &version.slots,
            Place::Saved(named) => &named.slots,
        };
        self.mind.memory.get(slots.iter().position(|other| other == slot)?)
    }

    /// It keeps its state by name, and each memory whose name and type are the same.
    #[cold]
    fn move_to(&mut self, version: &Arc<Version>) {
        let old = ByName::from(self.place.clone());
        let chart = &version.chart;
        let memory =
            version.slots.iter().zip(&version.blank_memory).map(|(slot, blank)| self.memory_in(slot).unwrap_or(blank));
        self.mind.memory = memory.cloned().collect();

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
        f.debug_struct("Brain").field("state", &self.state()).field("memory", &self.mind.memory).finish_non_exhaustive()
    }
}
