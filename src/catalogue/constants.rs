//! A catalogue's list of constants, and reading one through layers of settings.

use super::Catalogue;
use crate::constants::{Constant, ConstantValue, Constants, Settings, Unit};
use crate::space::{NestConstants, Scent, WorldConstants};
use crate::species::Species;

impl Catalogue {
    /// Every constant, under its whole key.
    pub(super) fn list_constants(&self) -> Vec<Constant> {
        let mut scent = vec![
            Constant::new::<f32>("cell", "The side of one cell of scent.", 8.0)
                .within(2..=64, Unit::Pixels)
                .at_restart(),
        ];
        for Scent { name, half_life, .. } in self.scents() {
            let laid = format!("Whether creatures lay {name} scent.");
            let fades = format!("How long {name} scent takes to halve.");
            scent.push(Constant::new::<bool>(&format!("{name}_trail"), &laid, true));
            let half_life = ConstantValue::parse(&half_life.to_string()).number();
            scent.push(
                Constant::new::<f32>(&format!("{name}_half_life"), &fades, half_life)
                    .within(0.1..=3600.0, Unit::Seconds),
            );
        }
        let mut sections =
            vec![("world", WorldConstants::declare()), ("nest", NestConstants::declare()), ("scent", scent)];
        for species in &self.species {
            let mut constants = species.constants.clone();
            for (name, default) in &species.defaults {
                for constant in constants.iter_mut().filter(|constant| constant.key == *name) {
                    constant.default = default.clone();
                }
            }
            sections.push((species.name, constants));
        }
        sections.extend(self.behaviours.iter().map(|kind| (kind.name, kind.constants.clone())));
        let keyed = |(section, constants): (&'static str, Vec<Constant>)| {
            constants
                .into_iter()
                .map(move |constant| Constant { key: format!("{section}.{}", constant.key), ..constant })
        };
        sections.into_iter().flat_map(keyed).collect()
    }
}

/// Settings laid over the defaults. Later layers win.
#[derive(Clone, Copy)]
pub(crate) struct Layers<'a> {
    pub catalogue: &'a Catalogue,
    pub layers: &'a [&'a Settings],
}

impl Layers<'_> {
    pub fn value(self, key: &str) -> ConstantValue {
        let default = || self.catalogue.constants.iter().find(|constant| constant.key == key).map(|it| &it.default);
        let value = self.layers.iter().rev().find_map(|layer| layer.0.get(key)).or_else(default);
        value.cloned().unwrap_or(ConstantValue::Flag(false))
    }

    /// The health that one of a species is born with.
    pub fn health_of(self, species: &Species) -> u32 {
        species.rules(&|key| self.value(key)).health()
    }

    pub fn read<K: Constants>(self, section: &str) -> K {
        K::read(&|name| self.value(&format!("{section}.{name}")))
    }
}
