//! Looking into a world without changing it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec2;

use super::{Census, Flapping, Followed, Heap, Mail, Plan, Schedule, Still, World};
use crate::brain::{Check, Config, Explanation, Senses, Turn};
use crate::catalogue::Catalogue;
use crate::constants::Settings;
use crate::entity::{Entity, Fired};
use crate::error::Result;
use crate::space::{Colony, Id, Variables, View};
use crate::time::Tick;

/// One entity taking one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// The tick that it happened in. The first is 1.
    pub tick: Tick,
    /// Who took it.
    pub id: Id,
    /// Its species.
    pub species: &'static str,
    /// The innermost state that it left.
    pub from: &'static str,
    /// The innermost state that it entered.
    pub to: &'static str,
    /// The label of the condition that held.
    pub reason: &'static str,
}

impl World {
    /// Every way out of an entity's state, with its live value and limit, and so what it will do next.
    pub fn explain(&self, id: Id) -> Option<Explanation> {
        let entity = self.get(id)?;
        Some(self.imagine(entity, true, |turn| turn.config.rules.explain(&entity.brain, turn, &entity.body)))
    }

    /// The transitions of the last tick, in id order. With [`advance`](Self::advance), which may run no tick or
    /// several, use [`take_transitions`](Self::take_transitions).
    pub fn transitions(&self) -> impl Iterator<Item = Transition> {
        self.fired.iter().map(|&fired| self.describe(fired, self.tick()))
    }

    /// The name of an entity's species.
    pub fn species_of(&self, entity: &Entity) -> &str {
        self.catalogue.species(entity.species).name
    }

    /// The species of what an entity carries.
    pub fn load_of(&self, entity: &Entity) -> Option<&str> {
        entity.body.load.map(|load| self.catalogue.species(load).name)
    }

    /// Works out any condition for an entity, with its reasons, as if it were on one of the entity's edges.
    pub(crate) fn ask(&self, entity: &Entity, condition: &str) -> Result<Check> {
        let question = self.catalogue.question(self.species_of(entity), condition)?;
        Ok(self.imagine(entity, true, |turn| question.ask(&entity.brain, turn, &entity.body)))
    }

    pub(crate) fn senses_of(&self, entity: &Entity) -> Senses {
        let mut senses =
            self.imagine(entity, false, |turn| turn.config.rules.senses(&entity.brain, turn, &entity.body));
        senses.sight = senses.sight.map(|sight| sight.min(self.config_of(entity).sight));
        senses
    }

    /// Where each ray of an entity's cone of sight ends.
    pub(crate) fn fan_of(&self, entity: &Entity) -> Vec<Vec2> {
        self.imagine(entity, false, |turn| self.senses_of(entity).fan(turn, &entity.body))
    }

    /// Hands `look` the turn that an entity would have now, without running it.
    fn imagine<T>(&self, entity: &Entity, explaining: bool, look: impl FnOnce(&Turn) -> T) -> T {
        let context = self.catalogue.context(&self.view);
        let context = if explaining { context.explaining() } else { context };
        let turn = Turn::new(entity.id, entity.born, self.configs.get(entity.config), &context);
        turn.state.set(entity.brain.current());
        look(&turn)
    }

    pub(crate) fn describe(&self, fired: Fired, tick: Tick) -> Transition {
        let species = self.catalogue.species(fired.species);
        let [from, to, reason] = species.chart.names_of(species.chart.transition(fired.transition));
        Transition { tick, id: fired.id, species: species.name, from, to, reason }
    }
}

/// What the window, saves and figures read.
impl World {
    pub(crate) fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn due_to_rot(&self) -> &Schedule<Id> {
        &self.due_to_rot
    }

    pub(crate) fn census(&self) -> &Census {
        &self.census
    }

    pub(crate) fn heaps(&self) -> &[Heap] {
        self.heaps.all()
    }

    pub(crate) fn fired(&self) -> &[Fired] {
        &self.fired
    }

    pub(crate) fn flapping(&self) -> &[Flapping] {
        &self.watch.flapping
    }

    /// The creatures that may turn out to be stuck.
    pub(crate) fn suspects(&self) -> BTreeMap<Id, Still> {
        self.watch.stuck.list()
    }

    /// The creatures that may turn out to be flapping or in a loop.
    pub(crate) fn followed(&self) -> BTreeMap<Id, Followed> {
        self.watch.busy.list()
    }

    /// What an entity has in common with the others of its species and colony.
    pub(crate) fn shared_with(&self, entity: &Entity) -> Option<&Variables> {
        self.view.shared.get(&(entity.species, self.colony_at(entity.body.nest)))
    }

    pub(crate) fn due_back(&self) -> &Schedule<Colony> {
        &self.due_back
    }

    pub(crate) fn mail(&self) -> &Mail {
        &self.mail
    }

    pub(crate) fn notices(&self) -> &BTreeSet<String> {
        self.troubles.notices()
    }

    /// The id that the next entity to be born will get.
    pub(crate) fn next_id(&self) -> Id {
        self.next_id
    }

    pub(crate) fn config_of(&self, entity: &Entity) -> &Config {
        self.configs.get(entity.config)
    }

    /// Quicker than [`Self::entities`], which sorts them.
    pub(crate) fn entities_in_any_order(&self) -> impl ExactSizeIterator<Item = &Entity> {
        self.entities.values()
    }
}
