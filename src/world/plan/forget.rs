//! Dropping the values of constants that are no longer declared, or no longer take such a value.

use std::collections::BTreeSet;

use super::{ActionKind, Plan};
use crate::catalogue::Catalogue;
use crate::constants::Settings;

impl Settings {
    /// Drops each value that the catalogue refuses, and adds its key to `gone`.
    pub(crate) fn forget_unknown(&mut self, catalogue: &Catalogue, gone: &mut BTreeSet<String>) {
        gone.extend(self.0.extract_if(.., |key, value| catalogue.check(key, value).is_err()).map(|(key, _)| key));
    }
}

impl Plan {
    pub(crate) fn forget_unknown(&mut self, catalogue: &Catalogue, gone: &mut BTreeSet<String>) {
        self.settings.forget_unknown(catalogue, gone);
        for nest in &mut self.nests {
            nest.set.forget_unknown(catalogue, gone);
        }
        let placements = self.entities.iter_mut().chain(self.spawners.iter_mut().map(|spawner| &mut spawner.entity));
        for placement in placements {
            placement.set.forget_unknown(catalogue, gone);
        }
        self.actions.retain_mut(|timed| match &mut timed.kind {
            ActionKind::Add(placement) => {
                placement.set.forget_unknown(catalogue, gone);
                true
            }
            ActionKind::Set { key, value } if catalogue.check(key, value).is_err() => {
                gone.insert(key.clone());
                false
            }
            _ => true,
        });
    }
}
