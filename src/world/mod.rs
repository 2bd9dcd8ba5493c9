//! The world: a map of entities by id, the tick that runs them, and its referee.
//!
//! Start with `tick.rs`.

mod action;
mod arrivals;
mod birth;
mod contest;
mod fast;
mod figures;
mod findings;
mod goal;
mod homes;
mod host;
mod inspect;
mod journal;
mod mail;
mod meddle;
mod memories;
mod plan;
mod referee;
mod remodel;
mod resume;
mod schedule;
mod setup;
mod shared;
mod talk;
mod tick;
mod troubles;

use std::sync::Arc;

use glam::Vec2;

pub use action::Action;
pub(crate) use action::ActionKind;
pub(crate) use figures::{Census, Hotspot, Ledger, LoadSource};
pub use figures::{ColonySummary, Edge, Summary};
pub(crate) use findings::{ActionRecords, Followed, Still};
pub use findings::{Finding, FindingKind, Flapping};
pub(crate) use goal::Decision;
pub use goal::Outcome;
pub(crate) use homes::Heap;
pub use inspect::Transition;
pub use journal::Saying;
pub(crate) use mail::Mail;
pub use plan::Placement;
pub(crate) use plan::{Contest, Gate, Goal, GroundLook, NestPlan, Plan, Timed, Validate, Windfalls, check_points};
pub(crate) use resume::{ResumedEntity, SavedProgress};
pub(crate) use schedule::Schedule;
pub(crate) use shared::NamedShared;
pub(crate) use talk::{LogLine, Talk};

use crate::brain::{Mistakes, Slip};
use crate::catalogue::{Catalogue, Configs};
use crate::constants::Settings;
use crate::entity::{Entity, Fired, Output};
use crate::error::Error;
use crate::meter::{self, price};
use crate::space::{Colony, Id, IdMap, SpeciesIndex, View};
use crate::species::Species;
use crate::time::Tick;

/// A running simulation. Build one with [`Scenario::build`](crate::Scenario::build), and advance it with
/// [`process`](Self::process). A clone has the same future as its original.
#[derive(Clone)]
pub struct World {
    entities: IdMap<Entity>,
    next_id: Id,
    /// The ids of the plan's entities on the first tile, and then of those that it adds at 0 seconds. It is not saved.
    placed_ids: Arc<Vec<Id>>,
    /// What entities know of each other, with the nests, walls and scent.
    view: View,
    catalogue: Arc<Catalogue>,
    /// What the world was built from.
    plan: Arc<Plan>,
    /// The plan's constants, with any changes made since.
    settings: Arc<Settings>,
    configs: Arc<Configs>,
    heaps: homes::Heaps,
    residents: homes::Residents,
    game: Decision,
    /// In a contest: when each of the dead comes back, and to which colony.
    due_back: Schedule<Colony>,
    /// In a contest: when each windfall rots, if it is still there by then.
    due_to_rot: Schedule<Id>,
    mail: Mail,
    /// What has been said, sent and heard since the last tick began.
    lines: Vec<LogLine>,
    journal: journal::Journal,
    census: Census,
    watch: findings::BugWatch,
    /// The last tick's transitions, in id order.
    fired: Vec<Fired>,
    troubles: troubles::Troubles,
    output: fast::Spare<Output>,
    fast_path: fast::FastPath,
}

impl World {
    pub(crate) fn placed_ids(&self) -> &[Id] {
        &self.placed_ids
    }

    /// The entity with this id, if it is in the world.
    pub fn get(&self, id: Id) -> Option<&Entity> {
        self.entities.get(&id)
    }

    /// Every entity, oldest first.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        let mut all: Vec<(Id, &Entity)> = self.entities.iter().map(|(&id, entity)| (id, entity)).collect();
        all.sort_unstable_by_key(|&(id, _)| id);
        all.into_iter().map(|(_, entity)| entity)
    }

    /// The oldest living entity of a species that is strictly within `range` of a point. Walls do not matter.
    pub fn get_close_entity(&self, species: &str, point: Vec2, range: f32) -> Option<&Entity> {
        let mut oldest: Option<Id> = None;
        for group in self.view.groups.iter().filter(|group| group.kind.species == species) {
            group.visit(point, range.max(0.0), &self.view.ground, |seen, _| {
                oldest = Some(oldest.map_or(seen.id, |other| other.min(seen.id)))
            });
        }
        self.get(oldest?)
    }

    /// Takes an entity out of the world, counts it as `SPECIES.removed`, and returns it.
    pub fn remove_entity(&mut self, id: Id) -> Option<Entity> {
        self.take_out(id, Some("removed"))
    }

    /// The ticks run so far.
    pub fn tick(&self) -> Tick {
        self.view.tick
    }

    /// The seed that, with the scenario, fixes the run.
    pub fn seed(&self) -> u64 {
        self.view.seed
    }

    /// Runs as many ticks as there are in `seconds`, to the nearest one. For a frame's time, use
    /// [`advance`](Self::advance).
    pub fn run_for(&mut self, seconds: f64) {
        for _ in 0..Tick::nearest(seconds).count() {
            self.process();
        }
    }

    /// The species that take part in this world, in the catalogue's order.
    pub(crate) fn species_taking_part(&self) -> impl Iterator<Item = (SpeciesIndex, &Species)> {
        self.catalogue.all_species().filter(|&(index, _)| self.census.of(index).takes_part)
    }

    /// Has an entity's colony pay for the work that follows, if a meter is running.
    fn bill_for(&self, id: Id) {
        if meter::is_running() {
            meter::bill(self.get(id).map(|entity| self.colony_at(entity.body.nest).index()));
        }
    }

    /// Keeps the first panic for `check_for_panic`, and turns each different slip into a notice.
    fn note_mistakes(&mut self, mistakes: Mistakes) {
        if mistakes.is_empty() {
            return;
        }
        self.troubles.note_panic(mistakes.panic);
        let mut slips = Vec::from_iter(mistakes.slips);
        slips.dedup_by(|later, first| (later.0, &later.1) == (first.0, &first.1));
        for (species, slip, id) in slips {
            let what = match slip {
                Slip::UnknownSpecies(name) => {
                    self.bill_for(id);
                    let letters: usize = self.catalogue.species_names().map(str::len).sum();
                    meter::charge(price::PAIR_OF_LETTERS_FOR_ADVICE, letters * name.len().min(48));
                    let error = Error::unknown("species", &name, self.catalogue.species_names());
                    format!("looks in vain: {}", error.in_a_line())
                }
                Slip::Other(what) => what,
            };
            self.complain(id, species, &what);
        }
    }

    /// Roughly the memory that a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        let slots = self.entities.capacity() * 8 / 7 * (size_of::<(Id, Entity)>() + 1);
        let walls = self.view.walls.all().len() * 160 / Arc::strong_count(&self.view.walls);
        16_384
            + slots
            + self.entities.values().map(Entity::owned_bytes).sum::<usize>()
            + self.mail.bytes()
            + self.census.ledger.bytes()
            + self.lines.len() * size_of::<LogLine>()
            + self.view.bytes()
            + self.heaps.bytes()
            + self.residents.bytes()
            + walls
            + self.watch.bytes()
    }
}

#[test]
fn entities_live_in_a_hash_map_by_id_and_take_128_bytes_each() {
    fn bytes_each<S>(_: impl Fn(&World) -> &std::collections::HashMap<Id, Entity, S>) -> usize {
        size_of::<(Id, Entity)>()
    }
    assert!(bytes_each(|world| &world.entities) <= 128);
}
