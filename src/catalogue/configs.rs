//! Each entity's resolved constants. All that have the same share one `Config`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Catalogue, Layers};
use crate::brain::{BehaviourKind, Config, ConfigIndex};
use crate::constants::{Kind, Settings};
use crate::error::Result;
use crate::limits;
use crate::meter::{self, price};
use crate::space::{Colony, FairPlay, SpeciesIndex, name_key};

#[derive(Clone, Default)]
pub(crate) struct Configs {
    /// The plain config of each species and colony comes first, then those with values of their own.
    configs: Vec<Config>,
    first_states: Vec<u32>,
    with_own: BTreeMap<(ConfigIndex, String), ConfigIndex>,
    colonies: Vec<Settings>,
    /// By species.
    limits: Vec<Option<Arc<FairPlay>>>,
}

impl Configs {
    pub fn new(
        catalogue: &Catalogue,
        world: &Settings,
        colonies: Vec<Settings>,
        limits: Vec<Option<Arc<FairPlay>>>,
    ) -> Self {
        let mut configs = Self { colonies, limits, ..Self::default() };
        for (species, _) in catalogue.all_species() {
            for colony in 0..configs.colonies.len() {
                configs.push(configs.make(catalogue, world, species, Colony(colony as u8), Settings::default()));
            }
        }
        configs
    }

    #[inline]
    pub fn get(&self, config: ConfigIndex) -> &Config {
        &self.configs[config.index()]
    }

    /// By config: where its states start, when those of all the configs are numbered from 0.
    pub fn first_states(&self) -> &[u32] {
        &self.first_states
    }

    /// For each state, numbered as in [`Self::first_states`]: for how many ticks after entry nothing can happen.
    pub fn idle_ticks(&self) -> impl Iterator<Item = u32> {
        self.configs.iter().flat_map(|config| config.idle_ticks.iter().copied())
    }

    fn push(&mut self, config: Config) {
        let last = self.first_states.last().zip(self.configs.last());
        self.first_states.push(last.map_or(0, |(first, config)| first + config.idle_ticks.len() as u32));
        self.configs.push(config);
    }

    /// The config of a species in a colony, for entities that have no values of their own.
    pub fn plain(&self, species: SpeciesIndex, colony: Colony) -> ConfigIndex {
        ConfigIndex((species.index() * self.colonies.len() + colony.index()) as u16)
    }

    /// The config that is `plain` with these values of its own, if there is one yet.
    pub fn find(&self, plain: ConfigIndex, own: &Settings) -> Option<ConfigIndex> {
        if own.is_empty() { Some(plain) } else { self.with_own.get(&(plain, format!("{own:?}"))).copied() }
    }

    pub fn add(
        &mut self,
        catalogue: &Catalogue,
        world: &Settings,
        plain: ConfigIndex,
        own: &Settings,
    ) -> Result<ConfigIndex> {
        limits::OWN_CONSTANTS.check(self.with_own.len() as u64 + 1, "set")?;
        let Config { species, colony, .. } = self.get(plain);
        let index = ConfigIndex(self.configs.len() as u16);
        self.push(self.make(catalogue, world, *species, *colony, own.clone()));
        self.with_own.insert((plain, format!("{own:?}")), index);
        Ok(index)
    }

    /// A copy of a config whose entities do nothing.
    pub fn hold(&mut self, config: ConfigIndex) -> ConfigIndex {
        self.push(held(self.get(config).clone()));
        ConfigIndex(self.configs.len() as u16 - 1)
    }

    /// Reads every config's constants again, after the world's have changed.
    pub fn retune(&mut self, catalogue: &Catalogue, world: &Settings) {
        self.first_states.clear();
        for Config { species, colony, own, is_held, .. } in std::mem::take(&mut self.configs) {
            let config = self.make(catalogue, world, species, colony, own);
            self.push(if is_held { held(config) } else { config });
        }
    }

    fn make(
        &self,
        catalogue: &Catalogue,
        world: &Settings,
        species: SpeciesIndex,
        colony: Colony,
        own: Settings,
    ) -> Config {
        let layers = Layers { catalogue, layers: &[world, &self.colonies[colony.index()], &own] };
        let read = |kind: &BehaviourKind| (kind.read)(&|name| layers.value(&format!("{}.{name}", kind.name)));
        let kind = catalogue.species(species);
        let parts = kind.constants.len() + catalogue.behaviours.len() + kind.chart.transitions.len() / 64;
        meter::charge_all(price::CONSTANT, 3 * parts);
        let routes = kind.constants.iter().filter(|constant| constant.kind == Kind::Points);
        let rules = kind.rules(&|key| layers.value(key));
        let limits = self.limits[species.index()].clone();
        Config {
            species,
            sight: limits.as_ref().map_or(f32::INFINITY, |limits| limits.sight),
            limits,
            actions_written: kind.written.actions.clone(),
            key: name_key(kind.name),
            colony,
            chart: kind.chart.clone(),
            behaviours: catalogue.behaviours.iter().map(read).collect(),
            numbers: layers.read(kind.name),
            idle_ticks: kind.chart.all_states().map(|state| rules.idle_ticks(state)).collect(),
            routes: routes.map(|it| layers.value(&format!("{}.{}", kind.name, it.key)).points()).collect(),
            is_held: false,
            health: rules.health(),
            radius: kind.radius.into(),
            rules,
            own,
        }
    }
}

fn held(config: Config) -> Config {
    Config { is_held: true, idle_ticks: vec![u32::MAX; config.idle_ticks.len()], ..config }
}
