//! Finding the bugs of any species' machine as the world runs. Watching changes no result.

mod futile;
mod restless;
mod stuck;

use serde::{Deserialize, Serialize};

pub(crate) use self::futile::ActionRecords;
pub use self::restless::Flapping;
pub(crate) use self::restless::Followed;
pub(crate) use self::stuck::Still;
use super::World;
use crate::brain::Panic;
use crate::meter::{self, price};
use crate::space::{Actor, Id, SpeciesIndex};
use crate::time::Tick;

/// No more than this many different findings are kept.
const MOST_FINDINGS: usize = 100;

/// Something that is probably a bug. Each is reported once, for the first creature that showed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of fault it is.
    pub kind: FindingKind,
    /// The creature's species. A notice about the whole world has none.
    pub species: Option<String>,
    /// The innermost states that are involved.
    pub states: Vec<String>,
    /// The creature.
    pub id: Option<Id>,
    /// The run's seed.
    pub seed: u64,
    /// When it was found.
    pub tick: Tick,
    /// What was seen. The first line stands by itself.
    pub text: String,
    /// Who was last seen doing it, and when.
    #[serde(skip)]
    pub(crate) latest: Latest,
}

/// The entity that last showed a finding, and when. Only the window uses it, so comparing findings ignores it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Latest(pub Option<(Id, Tick)>);

impl PartialEq for Latest {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The sorts of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// A creature waits for ever, or has outstayed a state's `at_most`.
    Stuck,
    /// It flips between two states, on and on.
    Flapping,
    /// It goes round some other number of states, on and on.
    Loop,
    /// An action in its file is tried, and never has any effect.
    Futile,
    /// Its own code panicked.
    Panic,
    /// The world could not do something, or met a name that it does not know.
    Notice,
}

impl std::fmt::Display for FindingKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, seed: u64, tick: Tick, text: String) -> Self {
        Self { kind, species: None, states: Vec::new(), id: None, seed, tick, text, latest: Latest(None) }
    }

    /// Whether two are the same fault, in whichever creature, run or moment.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let words = |it: &Self| it.text.replace(|letter: char| letter.is_ascii_digit(), "");
        let is_in_other = |state: &String| other.states.contains(state);
        (self.kind, &self.species) == (other.kind, &other.species)
            && match self.kind {
                FindingKind::Notice | FindingKind::Panic => words(self) == words(other),
                // The reason comes last, and may vary.
                FindingKind::Futile => self.text.split("no effect").next() == other.text.split("no effect").next(),
                // A creature that dithers among many states takes a different few of them each time.
                FindingKind::Loop => self.states.iter().any(is_in_other),
                _ => self.states.len() == other.states.len() && self.states.iter().all(is_in_other),
            }
    }
}

#[derive(Clone, Default)]
pub(super) struct BugWatch {
    pub found: Vec<Finding>,
    pub flapping: Vec<Flapping>,
    pub stuck: stuck::Suspects,
    pub busy: restless::Busy,
    first_tries: futile::FirstTries,
}

impl BugWatch {
    /// Forgets all but the notices. Once the machines have changed, the old findings may no longer be true.
    pub fn start_afresh(&mut self) {
        self.found.retain(|finding| finding.kind == FindingKind::Notice);
        *self = Self { found: std::mem::take(&mut self.found), ..Self::default() };
    }

    /// Notes that a creature has acted on the world. Talking and sharing do not count.
    pub fn has_acted(&mut self, actor: Actor, now: Tick) {
        self.stuck.has_acted(actor.id, now);
        self.busy.has_acted(actor.species, actor.id, now);
    }

    pub fn bytes(&self) -> usize {
        self.stuck.bytes() + self.busy.bytes() + 400 * self.found.len()
    }
}

impl World {
    /// All that has been found so far, oldest first.
    pub fn findings(&self) -> &[Finding] {
        &self.watch.found
    }

    /// Runs at the end of each tick.
    pub(super) fn watch_for_bugs(&mut self) {
        self.watch_for_the_restless();
        self.watch_for_the_stuck();
    }

    fn report(&mut self, kind: FindingKind, who: Option<(SpeciesIndex, Id)>, states: Vec<String>, text: String) {
        if let Some((_, id)) = who {
            self.bill_for(id);
        }
        meter::charge(price::REPORT, 1);
        meter::charge(price::FINDING_COMPARED, self.watch.found.len());
        let finding = Finding {
            species: who.map(|(species, _)| self.catalogue.species(species).name.to_owned()),
            id: who.map(|(_, id)| id),
            states,
            latest: Latest(who.map(|(_, id)| (id, self.tick()))),
            ..Finding::new(kind, self.seed(), self.tick(), text)
        };
        match self.watch.found.iter().position(|known| known.is_like(&finding)) {
            Some(known) => self.watch.found[known].latest = finding.latest,
            None if self.watch.found.len() < MOST_FINDINGS => self.watch.found.push(finding),
            None => {}
        }
    }

    fn report_of_state(&mut self, kind: FindingKind, who: Option<(SpeciesIndex, Id)>, text: String) {
        let state = who.and_then(|(_, id)| self.get(id)).map(|entity| entity.brain.state().to_owned());
        self.report(kind, who, Vec::from_iter(state), text);
    }

    pub(super) fn report_panic(&mut self, panic: &Panic) {
        self.report_of_state(FindingKind::Panic, Some((panic.species, panic.id)), panic.to_string());
    }

    /// Tells the user of something that the world could not do, and carries on.
    pub(crate) fn notice(&mut self, text: String) {
        self.notice_of(None, text);
    }

    pub(super) fn complain(&mut self, id: Id, species: SpeciesIndex, what: &str) {
        self.bill_for(id);
        meter::charge(price::NOTICE, 1);
        self.notice_of(Some((species, id)), format!("a `{}` {what}", self.catalogue.species(species).name));
    }

    fn notice_of(&mut self, who: Option<(SpeciesIndex, Id)>, text: String) {
        if self.troubles.add_notice(&text) {
            self.report_of_state(FindingKind::Notice, who, text);
        }
    }

    pub(super) fn withdraw_notice(&mut self, text: &str) {
        self.troubles.withdraw_notice(text);
        self.watch.found.retain(|finding| finding.text != text);
    }
}
