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

mod extract;
mod file_test;
mod marks;
mod staging;
mod survey;

use std::fmt::{Display, Write};

use glam::Vec2;

pub(crate) use self::extract::{Extract, Moment};
pub(crate) use self::file_test::FileTest;
use self::file_test::untested_edges;
pub(crate) use self::marks::Marks;
pub(crate) use self::survey::Survey;
pub use self::survey::findings;
use crate::error::{Error, Result};
use crate::machine::{EdgeIndex, StateIndex};
use crate::time::Tick;
use crate::world::{Fired, Talk};
use crate::{Action, Catalogue, Creature, Entity, Id, Message, Placement, Scenario, Species, Transition, World};

/// An empty field of 640 × 480, with a nest of radius 100 at (320, 240). Nothing arrives by itself, and no chance
/// succeeds until [`force_chance`](Self::force_chance) says so.
pub struct Lab {
    world: World,
    /// The edges that tests have expected, each with its species.
    expected: Vec<(&'static str, EdgeIndex)>,
    /// It does not print notices as they come.
    is_quiet: bool,
}

#[track_caller]
fn must<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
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
        let mut scenario = scenario.clone();
        let plan = &mut scenario.plan;
        (plan.entities, plan.spawners, plan.actions, plan.goal) = Default::default();
        for key in
            scenario.catalogue.species_names().flat_map(|name| ["count", "per_second"].map(|it| format!("{name}.{it}")))
        {
            plan.nests.iter_mut().for_each(|nest| drop(nest.set.0.remove(&key)));
            plan.settings.0.insert(key, crate::constants::Value::Number(0.0));
        }
        let mut world = must(scenario.build(0));
        world.force_chance(false);
        Self { world, expected: Vec::new(), is_quiet: false }
    }

    /// A lab that goes on from a save, exactly as its run would have: arrivals come, and chance is left to the seed.
    #[track_caller]
    pub fn open(save: impl AsRef<std::path::Path>, catalogue: &Catalogue) -> Self {
        Self { world: must(World::load(save, catalogue)), expected: Vec::new(), is_quiet: false }
    }

    /// Changes a constant. The value is written as in TOML.
    #[track_caller]
    pub fn set(&mut self, key: &str, value: impl Display) {
        self.apply(Action::set(key, value));
    }

    /// Makes every [`chance`](crate::Me::chance) succeed, or every one fail. A chance of 0 never succeeds.
    pub fn force_chance(&mut self, succeeds: bool) {
        self.world.force_chance(succeeds);
    }

    /// Places an entity in its first state, facing right.
    #[track_caller]
    pub fn place(&mut self, species: &str, at: impl Into<Vec2>) -> Id {
        self.add(Placement::of(species).at(at.into()))
    }

    /// Places an entity with a facing, a side or constants of its own.
    #[track_caller]
    pub fn add(&mut self, placement: Placement) -> Id {
        must(self.world.add_entity(&placement))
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
        must(self.world.force_state(id, self.state_named(id, state)));
    }

    #[track_caller]
    fn state_named(&self, id: Id, name: &str) -> StateIndex {
        let chart = self.entity(id).brain.chart();
        let unknown = || Error::unknown("state", name, chart.states.iter().map(|state| state.name));
        must(chart.state_named(name).ok_or_else(unknown))
    }

    /// Gives an entity a load.
    #[track_caller]
    pub fn give(&mut self, id: Id, load: &str) {
        let load = must(self.world.catalogue().find_species(load));
        must(self.world.force_load(id, load));
    }

    /// Takes health from an entity, as a bite from its left would.
    #[track_caller]
    pub fn hurt(&mut self, id: Id, damage: u32) {
        self.apply(Action::hurt(id, damage, self.entity(id).location() - Vec2::X * 10.0));
    }

    /// Makes an entity a prop: it stands where it is and takes no turns, but can still be seen, hurt and moved.
    #[track_caller]
    pub fn hold(&mut self, id: Id) {
        must(self.world.hold(id));
    }

    /// The moment so many seconds ago, to put in a memory. It may be before the lab's start.
    pub fn ago(&self, seconds: f64) -> Tick {
        self.world.tick().minus(Tick::nearest(seconds.min(1e7)).0)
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
        let mut messages = self.messages_from(from);
        if messages.iter().all(|message| message.name != name) {
            self.step();
            messages.extend(self.messages_from(from));
        }
        match messages.iter().find(|message| message.name == name) {
            Some(&message) => message,
            None => panic!(
                "expected entity {from} to send `{name}`, but it sent {:?}",
                Vec::from_iter(messages.iter().map(|it| it.name))
            ),
        }
    }

    /// Those of the last tick.
    fn messages_from(&self, from: Id) -> Vec<Message> {
        let sends =
            self.world.lines().iter().filter_map(|it| if let Talk::Send(it, _) = it.what { Some(it) } else { None });
        sends.filter(|message| message.sender == Some(from)).collect()
    }

    /// An entity's memory, to change.
    #[track_caller]
    pub fn memory<C: Creature>(&mut self, id: Id) -> &mut C {
        match (must(self.world.memories_mut(id)).creature_mut() as &mut dyn std::any::Any).downcast_mut() {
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
        must(self.world.apply(&action));
    }

    /// Runs one tick. A new notice, such as one of a misspelt name, is printed.
    pub fn step(&mut self) {
        let known = self.world.notices().clone();
        self.world.process();
        self.world
            .notices()
            .difference(&known)
            .filter(|_| !self.is_quiet)
            .for_each(|notice| eprintln!("antnest: {notice}"));
    }

    /// Runs for so many seconds.
    pub fn wait(&mut self, seconds: f64) {
        (0..Tick::nearest(seconds).count()).for_each(|_| self.step());
    }

    /// Runs one tick, and asserts that the entity goes to this innermost state for this reason.
    #[track_caller]
    pub fn expect(&mut self, id: Id, to: &str, reason: &str) {
        self.expect_within(0.0, id, to, reason);
    }

    /// Runs until the entity's next transition, and asserts that it comes in time, to this state, for this reason.
    #[track_caller]
    pub fn expect_within(&mut self, seconds: f64, id: Id, to: &str, reason: &str) {
        self.expect_transition(seconds, id, to, Some(reason));
    }

    #[track_caller]
    fn expect_transition(&mut self, seconds: f64, id: Id, to: &str, reason: Option<&str>) {
        match self.next_transition(id, Tick::nearest(seconds).count()) {
            (Some(taken), _) if taken.to == to && reason.is_none_or(|reason| reason == taken.reason) => {
                let fired = self.world.fired().iter().filter(|fired| fired.id == id);
                let chart = |fired: &Fired| &self.world.catalogue().species(fired.species).chart;
                self.expected
                    .extend(fired.map(|fired| (taken.species, chart(fired).transition(fired.transition).edge)));
            }
            (_, report) => {
                let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
                panic!("expected a transition to `{to}`{reason}, but {report}")
            }
        }
    }

    /// Runs one tick, and asserts that the entity stays in its state.
    #[track_caller]
    pub fn expect_stay(&mut self, id: Id) {
        self.expect_stay_for(0.0, id);
    }

    /// Runs for so many seconds, and asserts that the entity stays in its state all that time.
    #[track_caller]
    pub fn expect_stay_for(&mut self, seconds: f64, id: Id) {
        let (taken, report) = self.next_transition(id, Tick::nearest(seconds).count());
        assert!(taken.is_none(), "expected no transition, but {report}");
    }

    /// An entity, to look at.
    #[track_caller]
    pub fn entity(&self, id: Id) -> &Entity {
        must(self.world.find(id))
    }

    /// The whole world, to look at.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Runs at least one tick. Returns the entity's first transition, and an account of its last tick's checks.
    #[track_caller]
    fn next_transition(&mut self, id: Id, most_ticks: u64) -> (Option<Transition>, String) {
        for tick in 1.. {
            let who = format!("{} {id}", self.world.species_of(self.entity(id)));
            let (state, explanation) = (self.entity(id).brain.state(), self.world.explain(id));
            self.step();
            let taken = self.world.transitions().find(|transition| transition.id == id);
            if taken.is_some() || tick >= most_ticks {
                let mut report = match taken {
                    Some(Transition { to, reason, .. }) => format!("{who} went from `{state}` to `{to}` ({reason})"),
                    None => format!("{who} stayed in `{state}`"),
                };
                let ways = explanation.map(|explanation| explanation.ways_out).unwrap_or_default();
                report += if ways.is_empty() { ", which has no way out." } else { ". Its conditions, in order:" };
                for way in ways {
                    let _ = write!(report, "\n  to `{}` ({}): {}", way.to, way.reason, way.check);
                }
                self.world.notices().iter().for_each(|notice| report += &format!("\nNotice: {notice}"));
                return (taken, report);
            }
        }
        unreachable!("the loop ends by `most_ticks`")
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
    let missing = untested_edges(
        must(first.world.catalogue().find_species(species).map(|it| first.world.catalogue().species(it))),
        labs,
    );
    assert!(missing.is_empty(), "these edges of `{species}` have no test:\n  {}", missing.join("\n  "));
}
