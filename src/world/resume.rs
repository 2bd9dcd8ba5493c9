//! Taking up a world from where a save left it.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    ActionRecords, Census, Decision, Finding, Flapping, Followed, Heap, Mail, NamedShared, Schedule, Still, World,
};
use crate::brain::{Config, StateMachine};
use crate::constants::Settings;
use crate::entity::{Entity, Recent};
use crate::error::Result;
use crate::space::{Body, Colony, Controls, Id, SpeciesIndex, Trails, Wall, Walls};
use crate::time::Tick;

/// All that has come about since the world was built, beside its entities and its constants.
pub(crate) struct SavedProgress {
    pub tick: Tick,
    pub next_id: Id,
    pub walls: Vec<Wall>,
    /// By nest: its store and its heap.
    pub nests: Vec<(u32, Heap)>,
    pub trails: Trails,
    pub controls: Controls,
    pub game: Decision,
    pub due_back: Schedule<Colony>,
    pub due_to_rot: Schedule<Id>,
    pub census: Census,
    pub flapping: Vec<Flapping>,
    /// A save from before findings were kept has `None`.
    pub findings: Option<Vec<Finding>>,
    pub suspects: BTreeMap<Id, Still>,
    pub actions: ActionRecords,
    pub notices: BTreeSet<String>,
    pub shared: Vec<NamedShared>,
}

/// All of a saved entity except its brain.
pub(crate) struct ResumedEntity {
    pub id: Id,
    pub species: SpeciesIndex,
    pub born: Tick,
    pub own_constants: Settings,
    pub body: Body,
    pub recent: Recent,
}

impl World {
    /// Restores a save's progress. The world must have no entities yet.
    pub(crate) fn resume(&mut self, progress: SavedProgress) {
        self.view.set_tick(progress.tick);
        self.next_id = progress.next_id;
        self.change_walls(|walls| *walls = Walls::new(progress.walls, walls.bounds()));
        for (number, (store, heap)) in progress.nests.into_iter().enumerate() {
            self.view.nests[number].store = store;
            self.heaps.restore(number, heap);
        }
        self.view.trails = progress.trails;
        self.view.controls = progress.controls;
        self.game = progress.game;
        self.due_back = progress.due_back;
        self.due_to_rot = progress.due_to_rot;
        self.census = progress.census;
        self.view.edges_yet_to_hold = self.census.edges_yet_to_hold();
        self.declare_shared(&progress.shared);
        self.watch.flapping = progress.flapping;
        self.watch.stuck = progress.suspects.into();
        self.resume_watching_actions(&progress.actions);
        match progress.findings {
            Some(findings) => {
                self.watch.found = findings;
                self.troubles.restore_notices(progress.notices);
            }
            None => {
                for notice in progress.notices {
                    self.notice(notice);
                }
            }
        }
    }

    /// Restores what must wait until the entities are back: which message each hears next depends on its state.
    pub(crate) fn finish_resuming(&mut self, mail: Mail, followed: BTreeMap<Id, Followed>) {
        for (id, followed) in followed {
            if let Some(entity) = self.entities.get(&id) {
                self.watch.busy.resume(entity, followed);
            }
        }
        self.mail = mail;
        self.deliver_mail();
    }

    /// Puts back an entity as it was. It is not counted as spawned, and no `entry` runs.
    pub(crate) fn resume_entity(
        &mut self,
        ResumedEntity { id, species, born, own_constants, body, recent }: ResumedEntity,
        brain: impl FnOnce(&Config) -> Result<StateMachine>,
    ) -> Result<()> {
        let config = self.config_with(self.configs.plain(species, self.colony_at(body.nest)), &own_constants)?;
        let brain = brain(self.configs.get(config))?;
        self.insert(Entity { recent, ..Entity::new(id, species, config, born, body, brain) });
        Ok(())
    }
}
