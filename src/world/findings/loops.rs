//! Noticing an entity that goes round and round one cycle of states.

use std::collections::{BTreeMap, VecDeque};

use super::FindingKind;
use crate::space::{Id, SpeciesIndex};
use crate::time::Tick;
use crate::world::World;
use antnest_machine::chart::{Chart, TransitionIndex};

/// This many transitions round one cycle within `SECONDS` is a loop. A healthy forager can reach 95.
const TRANSITIONS: usize = 120;
const SECONDS: u32 = 10;
/// An entity is followed from when it has had this many transitions in a second, which no loop can stay below.
const BUSY: u8 = 10;
/// The most of one species that are followed at once. A fault that many share shows in these.
const MOST_FOLLOWED: usize = 64;

/// By entity: its latest transitions, oldest first.
#[derive(Clone, Default)]
pub(super) struct Busy(BTreeMap<SpeciesIndex, BTreeMap<Id, Followed>>);

#[derive(Clone, Default)]
struct Followed {
    past: VecDeque<(Tick, TransitionIndex)>,
    last_busy: Tick,
}

impl Busy {
    pub fn bytes(&self) -> usize {
        self.0.values().flat_map(BTreeMap::values).map(|it| 64 + 8 * it.past.len()).sum()
    }
}

impl Followed {
    /// The cycle that its latest transition has closed, if it has been going round that for too long.
    fn worn_cycle(&self, chart: &Chart) -> Option<Vec<TransitionIndex>> {
        if self.past.len() < TRANSITIONS {
            return None;
        }
        chart.worn_cycle(&Vec::from_iter(self.past.iter().map(|&(_, it)| it)), TRANSITIONS)
    }
}

impl World {
    pub(super) fn watch_for_loops(&mut self) {
        let (now, busy, mut worn) = (self.tick(), &mut self.watch.loops.0, Vec::new());
        let is_recent = |tick: Tick| now.ticks_since(tick) < SECONDS * Tick::SECOND;
        if now.0.is_multiple_of(Tick::SECOND) {
            busy.values_mut()
                .for_each(|followed| followed.retain(|_, it| now.ticks_since(it.last_busy) < 4 * Tick::SECOND));
            busy.retain(|_, followed| !followed.is_empty());
        }
        for fired in &self.fired {
            if fired.lately >= BUSY {
                let followed = busy.entry(fired.species).or_default();
                if followed.len() < MOST_FOLLOWED || followed.contains_key(&fired.id) {
                    followed.entry(fired.id).or_default().last_busy = now;
                }
            }
            if let Some(followed) = busy.get_mut(&fired.species).and_then(|followed| followed.get_mut(&fired.id)) {
                followed.past.push_back((now, fired.transition));
                followed.past.drain(..followed.past.partition_point(|&(tick, _)| !is_recent(tick)));
                let cycle = followed.worn_cycle(&self.catalogue.species(fired.species).chart);
                worn.extend(cycle.map(|cycle| (fired.species, fired.id, cycle)));
            }
        }
        for (species, id, cycle) in worn {
            self.report_cycle(species, id, &cycle, &format!("{TRANSITIONS} or more transitions in {SECONDS} s"));
        }
    }

    pub(super) fn report_cycle(&mut self, species: SpeciesIndex, id: Id, cycle: &[TransitionIndex], how_often: &str) {
        let kind = self.catalogue.species(species);
        let steps = Vec::from_iter(cycle.iter().map(|&it| kind.chart.names_of(kind.chart.transition(it))));
        let (finding, verb) =
            if steps.len() == 2 { (FindingKind::Flapping, "is flapping") } else { (FindingKind::Loop, "is in a loop") };
        let lines: String = steps.iter().map(|[from, to, reason]| format!("\n  {from} → {to}: {reason}")).collect();
        let text = format!("{} {id} {verb}, with {how_often}{lines}", kind.name);
        self.report(finding, Some((species, id)), steps.iter().map(|step| step[0].to_owned()).collect(), text);
    }
}
