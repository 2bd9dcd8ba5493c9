//! Keeping the memory that each species has in common within each colony.

use antnest_machine::language::Change;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::World;
use super::remodel::rename_field;
use crate::language::Renaming;
use crate::meter;
use crate::space::{Actor, Colony};

/// One colony's shared memory of one species, by name.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct NamedShared {
    species: String,
    colony: Colony,
    fields: Json,
}

impl NamedShared {
    pub(super) fn renamed(mut self, renaming: Option<&Renaming>) -> Self {
        rename_field(&mut self.fields, &self.species, renaming);
        self
    }
}

impl World {
    /// Gives each species the shared memory that it declares. A field takes its value from `kept` if that still fits.
    pub(super) fn declare_shared(&mut self, kept: &[NamedShared]) {
        self.view.shared.clear();
        for (index, species) in self.catalogue.all_species().filter(|(_, species)| !species.shared.values.is_empty()) {
            for colony in (0..self.plan.colonies() as u8).map(Colony) {
                let mut shared = species.shared.clone();
                if let Some(old) = kept.iter().find(|old| old.species == species.name && old.colony == colony) {
                    // What no longer fits stays blank.
                    let _ = shared.read_fields(&old.fields);
                }
                self.view.shared.insert((index, colony), shared);
            }
        }
    }

    pub(crate) fn named_shared(&self) -> Vec<NamedShared> {
        let named = self.view.shared.iter().map(|(&(species, colony), shared)| NamedShared {
            species: self.catalogue.species(species).name.to_owned(),
            colony,
            fields: shared.fields().into(),
        });
        named.collect()
    }

    pub(super) fn change_shared(&mut self, actor: Actor, place: usize, change: Change) {
        self.bill_for(actor.id);
        let Some(shared) = self.view.shared.get_mut(&(actor.species, self.plan.colony_at(actor.nest))) else { return };
        let kept = &mut shared.values[place];
        if meter::affords(change.work_on(kept), 1)
            && let Err(slip) = change.apply(kept)
        {
            self.complain(actor.id, actor.species, slip);
        }
    }
}
