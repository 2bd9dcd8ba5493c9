//! The memory that a squad has in common.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cells::Locked;
use super::outline::{Values, Variable, put_in, value_in};
use super::saved::bytes_of;
use crate::language::{Change, Datum};

/// So many writes can only mean that nobody settles them.
const MOST_WRITES: usize = 1_000_000;

/// What the brains of one squad have in common: the memories that their files declare under `shared`.
///
/// Keep one for each squad, hand it out by [`Game::shared`](crate::Game::shared), and [settle](Self::settle) it once a
/// frame. Until then every brain reads the old values, so brains may tick in any order, or in parallel. Different
/// machines share a memory if they give it the same name and type. It is saved, compared and hashed as a brain is.
///
/// ```
/// use antnest_machine::{Game, Machine, Shared, Words};
///
/// struct Wolf<'a> { pack: &'a Shared }
/// struct Forest;
///
/// impl Game for Forest {
///     type Me<'a> = Wolf<'a>;
///
///     fn shared<'x>(me: &'x Wolf<'_>) -> Option<&'x Shared> {
///         Some(me.pack)
///     }
/// }
///
/// let text = "start = 'howling'\nshared.howls = 'number'\nstates.howling.think = 'howls += 1'";
/// let machine = Machine::parse("wolf.toml", text, &Words::<Forest>::standard())?;
/// let mut pack = Shared::default();
/// machine.remember_shared(&mut pack, "howls", 10)?;
///
/// let mut brains = [1, 2, 3].map(|seed| machine.start(&mut Wolf { pack: &pack }, seed));
/// for brain in &mut brains {
///     machine.tick(brain, &mut Wolf { pack: &pack }, 0.1);
/// }
/// pack.settle();
/// assert_eq!(machine.recall_shared::<u32>(&pack, "howls")?, 13);
/// # Ok::<(), antnest_machine::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "SavedShared", from = "SavedShared")]
pub struct Shared {
    /// A recorder holds on to these, so that it can tell by their address whether they have changed.
    pub(super) values: Arc<Values>,
    pub(super) writes: Locked<Vec<PendingWrite>>,
}

/// A change that has yet to land.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PendingWrite {
    /// The writer's.
    pub seed: u64,
    pub slot: Variable,
    /// What the memory holds if nobody has written it yet.
    pub blank: Datum,
    pub change: Change,
}

impl Shared {
    /// Lands the writes since it was last settled, in the order of their brains' seeds. So the greatest seed has the
    /// last word, but `+=`, `-=`, `append` and `remove` add up. It returns a slip if one of them could not be made,
    /// such as an `append` to a full list. [The type's own page](Self) has an example.
    pub fn settle(&mut self) -> Option<&'static str> {
        let writes = self.writes.get_mut();
        writes.sort_by_key(|write| write.seed);
        let mut slip = None;
        for PendingWrite { slot, blank, change, .. } in writes.drain(..) {
            let values = Arc::make_mut(&mut self.values);
            if value_in(values, slot).is_none() {
                put_in(values, slot, blank);
            }
            let kept = values.iter_mut().find(|(other, _)| *other == slot);
            slip = kept.and_then(|(_, kept)| change.apply(kept).err()).or(slip);
        }
        slip
    }

    /// The same values, with none of the writes that are waiting.
    pub(super) fn with_no_writes(&self) -> Self {
        Self { values: self.values.clone(), writes: Locked::default() }
    }

    pub(super) fn write(&self, write: PendingWrite) -> Result<(), &'static str> {
        let mut writes = self.writes.lock();
        if writes.len() >= MOST_WRITES {
            return Err("could not write a shared memory, as a million writes are waiting for `Shared::settle`");
        }
        writes.push(write);
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shared")]
struct SavedShared {
    values: Arc<Values>,
    writes: Vec<PendingWrite>,
}

impl From<Shared> for SavedShared {
    fn from(Shared { values, mut writes }: Shared) -> Self {
        let mut writes = std::mem::take(writes.get_mut());
        // The order in which threads came must not show.
        writes.sort_by_key(|write| write.seed);
        Self { values, writes }
    }
}

impl From<SavedShared> for Shared {
    fn from(SavedShared { values, writes }: SavedShared) -> Self {
        Self { values, writes: Locked::new(writes) }
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        bytes_of(self) == bytes_of(other)
    }
}

impl Eq for Shared {}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&bytes_of(self));
    }
}
