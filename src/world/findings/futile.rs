//! Finding an action in a file that is tried, and never has any effect.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::FindingKind;
use crate::brain::{Attempt, Effect};
use crate::space::SpeciesIndex;
use crate::time::Tick;
use crate::world::World;

/// How long after its first try an action has to do something.
const PATIENCE: u32 = 3 * Tick::SECOND;

/// By species and action: when it was first tried in vain.
pub(super) type FirstTries = BTreeMap<(SpeciesIndex, usize), Tick>;

/// What is known of one action, as a save keeps it.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Record {
    Untried,
    InVainSince(Tick),
    Works,
}

/// By species: the record of each action in its file.
pub(crate) type ActionRecords = BTreeMap<String, Vec<Record>>;

impl World {
    pub(crate) fn records_of_actions(&self) -> ActionRecords {
        let record = |species: SpeciesIndex, action: usize| match self.watch.first_tries.get(&(species, action)) {
            _ if !self.view.actions_yet_to_work[species.index()][action] => Record::Works,
            Some(&tick) => Record::InVainSince(tick),
            None => Record::Untried,
        };
        let with_actions = self.catalogue.all_species().filter(|(_, kind)| !kind.written.actions.is_empty());
        let records = with_actions.map(|(species, kind)| {
            (kind.name.to_owned(), (0..kind.written.actions.len()).map(|it| record(species, it)).collect())
        });
        records.collect()
    }

    /// Takes up a save's records. Those that do not fit their species' file are left out.
    pub(in crate::world) fn resume_watching_actions(&mut self, records: &ActionRecords) {
        for (species, kind) in self.catalogue.all_species() {
            let fitting = records.get(kind.name).filter(|records| records.len() == kind.written.actions.len());
            for (action, record) in fitting.into_iter().flatten().enumerate() {
                match *record {
                    Record::Untried => {}
                    Record::InVainSince(tick) => _ = self.watch.first_tries.insert((species, action), tick),
                    Record::Works => self.view.actions_yet_to_work[species.index()][action] = false,
                }
            }
        }
    }

    /// Each action in a file is then watched until it first has an effect.
    pub(in crate::world) fn watch_every_action(&mut self) {
        self.view.actions_yet_to_work =
            self.catalogue.species.iter().map(|it| vec![true; it.written.actions.len()]).collect();
    }

    /// Leaves `attempts` empty. An action that has an effect after all is no longer a finding.
    pub(in crate::world) fn watch_the_actions(&mut self, attempts: &mut Vec<Attempt>) {
        // One attempt at each action is kept: a success if there was one, or else the oldest creature's failure.
        attempts.sort_by_key(|it| (it.species, it.action, matches!(it.effect, Effect::InVain(_)), it.id));
        attempts.dedup_by_key(|it| (it.species, it.action));
        let catalogue = self.catalogue.clone();
        for Attempt { species, action, id, effect } in attempts.drain(..) {
            let kind = catalogue.species(species);
            let opening = || format!("`{}` has had no effect for any `{}`", kind.written.actions[action], kind.name);
            if let Effect::InVain(why) = effect {
                let first = *self.watch.first_tries.entry((species, action)).or_insert(self.view.tick);
                if self.tick().ticks_since(first) >= PATIENCE {
                    self.report_of_state(FindingKind::Futile, Some((species, id)), format!("{}: {why}", opening()));
                }
            } else {
                self.view.actions_yet_to_work[species.index()][action] = false;
                self.watch.first_tries.remove(&(species, action));
                self.watch.found.retain(|it| it.kind != FindingKind::Futile || !it.text.starts_with(&opening()));
            }
        }
    }
}
