//! Unit tests for state transitions, with no window and no luck.
//!
//! ```
//! use antnest::testing::Lab;
//!
//! let mut lab = Lab::new();
//! let leaf = lab.place("leaf", [150.0, 100.0]);
//! let ant = lab.put("ant", "seeking", [100.0, 100.0]);
//! lab.remove(leaf);
//! lab.expect(ant, "exploring", "the leaf is gone");
//! ```
//!
//! Everything here panics when it is misused or an expectation fails, as a test should. A failed expectation prints
//! every condition that was checked, with its value and limit.

mod budget;
mod expectation;
mod extract;
mod file_test;
mod marks;
mod played;
mod points;
mod renamed;
mod staging;
mod survey;
mod trial;

use std::fmt::Display;

use glam::Vec2;

pub(crate) use self::budget::Budget;
pub(crate) use self::extract::{Extract, NewTest, Prospect};
pub(crate) use self::file_test::FileTest;
pub(crate) use self::marks::{Covered, Mark, Marks, Replay, USUAL_SEEDS};
pub(crate) use self::played::Played;
pub(crate) use self::points::Points;
pub(crate) use self::renamed::NameInATest;
pub(crate) use self::survey::Survey;
pub use self::survey::findings;
use self::trial::{WorldTrial, untested_edges};
use crate::job::finish;
use crate::time::Tick;
use crate::{Action, Catalogue, Creature, Entity, Id, Message, Placement, Scenario, Species, World};

/// An empty field of 640 × 480, with a nest of radius 100 at (320, 240). Nothing arrives by itself, and no chance
/// succeeds until [`force_chance`](Self::force_chance) says so.
pub struct Lab(WorldTrial);

#[track_caller]
fn must<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(failure) => panic!("{failure}"),
    }
}

impl Default for Lab {
    fn default() -> Self {
        Self::new()
    }
}

impl Lab {
    /// A lab with the built-in species.
    #[track_caller]
    pub fn new() -> Self {
        Self::of(&Catalogue::builtin())
    }

    /// A lab with the built-in species and one of your own.
    #[track_caller]
    pub fn with(species: Species) -> Self {
        Self::of(&Catalogue::builtin().with_species(species))
    }

    /// A lab with the species and behaviours of a catalogue.
    #[track_caller]
    pub fn of(catalogue: &Catalogue) -> Self {
        Self::on(&must(Scenario::from_toml("base = 'empty'\n[[nests]]", catalogue)))
    }

    /// A lab with a scenario's machines, constants, nests and walls. It has none of its entities, and nothing arrives.
    #[track_caller]
    pub fn on(scenario: &Scenario) -> Self {
        Self::running(must(WorldTrial::on(scenario)))
    }

    /// A lab that goes on from a save, exactly as its run would have: arrivals come, and chance is left to the seed.
    #[track_caller]
    pub fn open(save: impl AsRef<std::path::Path>, catalogue: &Catalogue) -> Self {
        Self::running(WorldTrial::in_world(must(World::load(save, catalogue))))
    }

    fn running(trial: WorldTrial) -> Self {
        Self(WorldTrial { prints_notices: true, ..trial })
    }

    /// Changes a constant. The value is written as in TOML.
    #[track_caller]
    pub fn set(&mut self, key: &str, value: impl Display) {
        self.apply(Action::set(key, value));
    }

    /// Makes every [`chance`](crate::Me::chance) succeed, or every one fail. A chance of 0 never succeeds.
    pub fn force_chance(&mut self, succeeds: bool) {
        self.0.world.force_chance(succeeds);
    }

    /// Places an entity in its first state, facing right.
    #[track_caller]
    pub fn place(&mut self, species: &str, at: impl Into<Vec2>) -> Id {
        self.add(Placement::of(species).at(at.into()))
    }

    /// Places an entity with a facing, a side or constants of its own.
    #[track_caller]
    pub fn add(&mut self, placement: Placement) -> Id {
        must(self.0.world.add_entity(&placement))
    }

    /// Places an entity and puts it in a state. That state's `entry` runs once, so first place what it should see.
    #[track_caller]
    pub fn put(&mut self, species: &str, state: &str, at: impl Into<Vec2>) -> Id {
        let id = self.place(species, at);
        if !self.entity(id).brain.path().contains(&state) {
            self.enter(id, state);
        }
        id
    }

    /// Puts an entity in a state, even its present one. That state's `entry` runs, after those of any parents that
    /// were not active, but no `exit` does.
    #[track_caller]
    pub fn enter(&mut self, id: Id, state: &str) {
        must(self.0.enter(id, state));
    }

    /// Puts an entity in a state as if it had been there for so many seconds. No `entry` or `exit` runs. A back edge
    /// then leads to the state that it was in before.
    #[track_caller]
    pub fn resume(&mut self, id: Id, state: &str, seconds: f64) {
        must(self.0.resume(id, state, seconds));
    }

    /// Sets one field of an entity's own or shared memory by name, whatever its species is written in. The value is
    /// written as in TOML.
    ///
    /// An entity is its id, a moment is `{ ago = 1.5 }`, and `none` is nothing.
    #[track_caller]
    pub fn remember(&mut self, id: Id, field: &str, value: impl Display) {
        must(self.0.remember(id, field, &value.to_string()));
    }

    /// Makes every [`chance`](crate::Me::chance) succeed in one entity's conditions of this reason, and nowhere else.
    #[track_caller]
    pub fn force_chance_of(&mut self, id: Id, reason: &str) {
        must(self.0.force_chance_of(id, reason));
    }

    /// Sets an entity walking to a point, at a speed.
    #[track_caller]
    pub fn walk(&mut self, id: Id, to: impl Into<Vec2>, speed: f32) {
        must(self.0.walk(id, to.into(), speed));
    }

    /// Leaves an entity with this health, from a hurt that came from a point so many seconds ago.
    #[track_caller]
    pub fn wound(&mut self, id: Id, health: u32, from: impl Into<Vec2>, seconds_ago: f64) {
        must(self.0.wound(id, health, from.into(), seconds_ago));
    }

    /// Makes an entity so many seconds old. It has not eaten since it was born.
    #[track_caller]
    pub fn age(&mut self, id: Id, seconds: f64) {
        must(self.0.age(id, seconds));
    }

    /// Gives an entity a load.
    #[track_caller]
    pub fn give(&mut self, id: Id, load: &str) {
        must(self.0.give(id, load));
    }

    /// Takes health from an entity, as a bite from its left would.
    #[track_caller]
    pub fn hurt(&mut self, id: Id, damage: u32) {
        self.apply(Action::hurt(id, damage, self.entity(id).location() - Vec2::X * 10.0));
    }

    /// Makes an entity a prop: it stands where it is and takes no turns, but can still be seen, hurt and moved.
    #[track_caller]
    pub fn hold(&mut self, id: Id) {
        must(self.0.world.hold(id));
    }

    /// The moment so many seconds ago, to put in a memory. It may be before the lab's start.
    pub fn ago(&self, seconds: f64) -> Tick {
        self.0.ago(seconds)
    }

    /// Sends an entity a message, which it hears in the next tick unless others are waiting.
    #[track_caller]
    pub fn send(&mut self, id: Id, message: impl Into<Message>) {
        self.apply(Action::send(id, message));
    }

    /// Asserts that an entity has sent or shouted a message of this name in the last tick, or else does so in the next.
    /// Returns it.
    #[track_caller]
    pub fn expect_message(&mut self, from: Id, name: &str) -> Message {
        must(finish(self.0.expect_message(from, name, 1)))
    }

    /// An entity's memory, to change.
    #[track_caller]
    pub fn memory<C: Creature>(&mut self, id: Id) -> &mut C {
        match (must(self.0.world.memories_mut(id)).creature_mut() as &mut dyn std::any::Any).downcast_mut() {
            Some(memory) => memory,
            None => panic!("entity {id} is not a `{}`", std::any::type_name::<C>()),
        }
    }

    /// Puts an entity somewhere else.
    #[track_caller]
    pub fn move_to(&mut self, id: Id, to: impl Into<Vec2>) {
        self.apply(Action::move_to(id, to.into()));
    }

    /// Removes an entity.
    #[track_caller]
    pub fn remove(&mut self, id: Id) {
        self.apply(Action::remove(id));
    }

    /// Does any action, such as adding a wall or painting scent.
    #[track_caller]
    pub fn apply(&mut self, action: Action) {
        must(self.0.world.apply(&action));
    }

    /// Runs one tick. A new notice, such as one of a misspelt name, is printed.
    pub fn step(&mut self) {
        must(finish(self.0.step()));
    }

    /// Runs for so many seconds.
    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..Tick::nearest(seconds).count() {
            self.step();
        }
    }

    /// Runs one tick, and asserts that the entity goes to this innermost state for this reason.
    #[track_caller]
    pub fn expect(&mut self, id: Id, to: &str, reason: &str) {
        self.expect_within(0.0, id, to, reason);
    }

    /// Runs until the entity's next transition, and asserts that it comes in time, to this state, for this reason.
    #[track_caller]
    pub fn expect_within(&mut self, seconds: f64, id: Id, to: &str, reason: &str) {
        must(finish(self.0.expect_transition(seconds, id, to, Some(reason))));
    }

    /// Runs one tick, and asserts that the entity stays in its state.
    #[track_caller]
    pub fn expect_stay(&mut self, id: Id) {
        self.expect_stay_for(0.0, id);
    }

    /// Runs for so many seconds, and asserts that the entity stays in its state all that time.
    #[track_caller]
    pub fn expect_stay_for(&mut self, seconds: f64, id: Id) {
        must(finish(self.0.expect_stay(seconds, id)));
    }

    /// Runs until the entity is in this state, which may be a parent, and asserts that it is so in time.
    #[track_caller]
    pub fn expect_to_enter(&mut self, seconds: f64, id: Id, state: &str) {
        must(finish(self.0.expect_to_enter(seconds, id, state)));
    }

    /// Runs for so many seconds, and asserts that a condition then holds for the entity. It is written as in a machine's
    /// file, and may use the memories, constants and `let`s of a species that is in one.
    ///
    /// ```
    /// let mut lab = antnest::testing::Lab::new();
    /// let ant = lab.place("ant", [100.0, 100.0]);
    /// lab.expect_to_hold(0.5, ant, "not is_within(5, vec2(100, 100))");
    /// ```
    #[track_caller]
    pub fn expect_to_hold(&mut self, seconds: f64, id: Id, condition: &str) {
        must(finish(self.0.expect_to_hold(seconds, id, condition)));
    }

    /// Runs for so many seconds, and asserts that a [figure](World::figure) is never above `most` in that time.
    #[track_caller]
    pub fn expect_at_most(&mut self, seconds: f64, figure: &str, most: f64) {
        must(finish(self.0.expect_at_most(seconds, &[(figure, most)])));
    }

    /// An entity, to look at.
    #[track_caller]
    pub fn entity(&self, id: Id) -> &Entity {
        must(self.0.world.find(id))
    }

    /// The whole world, to look at.
    pub fn world(&self) -> &World {
        &self.0.world
    }
}

/// Asserts that, between them, these labs have expected every edge of a species' machine. One test covers an edge of a
/// parent, or one from any state.
///
/// Write each transition test as a function that returns its lab, and call them all here. A new edge then fails
/// this test until it has one of its own.
#[track_caller]
pub fn assert_every_edge_is_tested(species: &str, labs: &[Lab]) {
    let Some(first) = labs.first() else { panic!("no tests were given for `{species}`") };
    let catalogue = first.world().catalogue();
    let expected = Vec::from_iter(labs.iter().flat_map(|lab| lab.0.expected.iter().copied()));
    let missing = untested_edges(catalogue.species(must(catalogue.find_species(species))), &expected);
    assert!(missing.is_empty(), "these edges of `{species}` have no test:\n  {}", missing.join("\n  "));
}
