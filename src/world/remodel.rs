//! Changing the machines of a running world. Creatures keep their state and memory by name.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{ActionKind, World};
use crate::brain::{Config, StateMachine, Turn};
use crate::catalogue::Configs;
use crate::entity::Entity;
use crate::error::{Error, Result};
use crate::language::{Machines, Renamed, Renaming};
use crate::panics;
use crate::space::Outbox;

impl World {
    pub(super) fn remodel(&mut self, machines: Machines, renaming: Option<&Renaming>) -> Result<()> {
        let catalogue = self.catalogue.with_machines(&machines)?;
        if !catalogue.has_the_names_of(&self.catalogue) {
            return Err(Error::input("a running world can't gain or lose a species or a scent", "restart it"));
        }
        let mut plan = (*self.plan).clone();
        let mut forgotten = BTreeSet::new();
        plan.machines = machines;
        plan.forget_unknown(&catalogue, &mut forgotten);
        plan.check_fair_play(&catalogue)?;
        let plan = Arc::new(plan.validated(&catalogue)?);

        for warning in self.warnings().iter() {
            self.withdraw_notice(warning);
        }
        Arc::make_mut(&mut self.settings).forget_unknown(&catalogue, &mut forgotten);
        let configs =
            Configs::new(&catalogue, &self.settings, plan.constants_of_colonies(), plan.limits_by_species(&catalogue));
        let old_configs = std::mem::replace(&mut self.configs, Arc::new(configs));
        let shared = Vec::from_iter(self.named_shared().into_iter().map(|shared| shared.renamed(renaming)));
        self.catalogue = catalogue;
        self.plan = plan;
        self.declare_shared(&shared);
        for (figures, species) in self.census.species.iter_mut().zip(&self.catalogue.species) {
            *figures = figures
                .fitted_to(&species.chart, |what, name| renaming.map_or(name, |it| it.of(species.name, what, name)));
            figures.in_state.fill(0);
            figures.population.fill(0);
        }
        self.residents.clear();
        self.fired.clear();
        self.watch.start_afresh();
        self.watch_every_action();
        self.view.edges_yet_to_hold = self.census.edges_yet_to_hold();
        self.retune();

        let mut entities = Vec::from_iter(self.entities.drain().map(|(_, entity)| entity));
        entities.sort_unstable_by_key(|entity| entity.id);
        let mut outbox = Outbox::default();
        for mut entity in entities {
            let mut own = old_configs.get(entity.config).own.clone();
            own.forget_unknown(&self.catalogue, &mut forgotten);
            let plain = self.configs.plain(entity.species, self.colony_at(entity.body.nest));
            entity.config = self.config_with(plain, &own).unwrap_or(plain);
            entity.brain = self.new_brain_for(&mut entity, renaming, &mut outbox);
            self.view.remove(entity.id);
            self.insert(entity);
        }
        let spawned = self.resolve_between_ticks(&mut outbox);
        self.bring_spawned(spawned);
        for warning in self.warnings() {
            self.notice(warning);
        }
        Ok(())
    }

    /// An entity's brain in its new machine. If its state is gone, it starts again, but keeps its memory.
    fn new_brain_for(
        &mut self,
        Entity { id, species, born, config, brain, body, .. }: &mut Entity,
        renaming: Option<&Renaming>,
        outbox: &mut Outbox,
    ) -> StateMachine {
        let Config { rules, chart, .. } = self.configs.get(*config);
        let species = self.catalogue.species(*species).name;
        let mut memories = rules.new_memories();
        if let Ok(mut old) = brain.memory.creature().to_exact_json() {
            rename_field(&mut old, species, renaming);
            // What no longer fits keeps its default.
            let _ = memories.creature_mut().read_json(old);
        }
        memories.behaviour_mut().clone_from(brain.memory.behaviour());
        let renamed = |state: &str| renaming.map_or(state, |it| it.of(species, &Renamed::State, state)).to_owned();
        let kept = chart.state_named(&renamed(brain.state()));
        let records = brain.records().unwrap_or_default().renamed(renamed);
        let mut new = StateMachine::resume(memories, kept.unwrap_or_default(), brain.entered(), &records);
        if kept.is_none_or(|state| chart.state(state).is_parent()) {
            let context = self.catalogue.context(&self.view);
            let turn = Turn::new(*id, *born, self.configs.get(*config), &context);
            if let Err(panic) = panics::catch(|| rules.jump(kept.unwrap_or_default(), &mut new, &turn, body, outbox)) {
                turn.note_panic(*panic);
            }
            self.note_mistakes(context.mistakes.take());
        }
        new
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.catalogue.warnings(self.plan.actions.iter().filter_map(|timed| match &timed.kind {
            ActionKind::Send { message, .. } => Some(message.as_str()),
            _ => None,
        }))
    }
}

/// Follows a memory's new name into the fields of one species' memory.
pub(super) fn rename_field(fields: &mut serde_json::Value, species: &str, renaming: Option<&Renaming>) {
    if let Some(renaming) = renaming.filter(|it| it.what == Renamed::Declared && it.is_of(species))
        && let Some(fields) = fields.as_object_mut()
        && let Some(value) = fields.remove(&renaming.from)
    {
        fields.insert(renaming.to.clone(), value);
    }
}
