//! A test that is written in a scenario file, and running it in a `Lab`.

use std::path::PathBuf;

use antnest_machine::file::{Node, Setup, TestFile, TestKeys};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::budget::{self, Budget};
use super::expectation::WorldExpectation;
use super::trial::{Failure, Tried, WorldTrial, fail};
use crate::constants::Settings;
use crate::document::{NoMoreKeys, decode};
use crate::error::{Error, KeyPath, PathStep, Result};
use crate::files::Files;
use crate::save::Save;
use crate::space::Wall;
use crate::world::{Action, ActionKind, NestPlan, Plan, Timed, check_points};
use crate::{Catalogue, Id, Placement, Scenario};

/// The keys that the ant world adds to the language's own.
const KEYS: TestKeys = TestKeys {
    test: &["entities", "set", "nests", "walls", "actions", "save", "points", "otherwise", "hidden"],
    outcomes: &["sends", "holds", "enters", "at_least", "at_most", "no_findings"],
    expectation: &["id"],
    longest: 600.0,
};

/// Where a creature stands if its test gives only its state.
const USUAL_PLACE: Vec2 = Vec2::new(100.0, 100.0);

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct FileTest {
    // These four are the language's. `state` and `setup` are for the first entity.
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub state: Option<String>,
    #[serde(skip)]
    pub setup: Setup,
    #[serde(skip)]
    pub expect: Vec<WorldExpectation>,
    /// Its file and line.
    #[serde(skip)]
    pub place: String,
    /// As a lesson's check: what it is worth, and what it says first when it fails.
    pub points: Option<f64>,
    pub otherwise: Option<String>,
    /// Whether learners are not given it.
    pub hidden: bool,
    /// A save to go on from. A test that has one builds no scene.
    pub save: Option<PathBuf>,
    pub set: Settings,
    pub nests: Vec<NestPlan>,
    pub walls: Vec<Wall>,
    pub entities: Vec<Prop>,
    pub actions: Vec<Timed>,
}

/// An entity in a test's scene, with the state, memory and body that it starts with.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Prop {
    #[serde(flatten)]
    pub placement: Placement,
    /// The state that a back edge leads to.
    pub came_from: Option<String>,
    pub state: Option<String>,
    /// With this, the state's `entry` does not run.
    pub time_in_state: Option<f64>,
    /// Its own fields, or shared ones.
    pub memory: toml::Table,
    pub load: Option<String>,
    pub walk: Option<Walk>,
    pub wound: Option<Hurt>,
    pub age: Option<f64>,
    pub hold: bool,
    /// The reason of the edge whose chances succeed.
    pub lucky: Option<String>,
    #[serde(flatten, deserialize_with = "no_other_key_of_a_prop")]
    rest: NoMoreKeys,
}

fn no_other_key_of_a_prop<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<NoMoreKeys, D::Error> {
    let keys = &[
        "species",
        "at",
        "facing",
        "nest",
        "side",
        "invulnerable",
        "colour",
        "set",
        "state",
        "time_in_state",
        "came_from",
        "memory",
        "load",
        "walk",
        "wound",
        "age",
        "hold",
        "lucky",
    ];
    NoMoreKeys::offering(keys, deserializer)
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Walk {
    pub to: Vec2,
    pub speed: f32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hurt {
    pub health: u32,
    #[serde(default)]
    pub from: Vec2,
    #[serde(default)]
    pub ago: f64,
}

impl FileTest {
    /// Reads one table of `[[tests]]`. Names are not checked until it runs, so that a test may be written before its
    /// state is.
    pub fn read(table: &toml::Value) -> Result<Self> {
        let TestFile { name, state, setup, expect, extras } =
            TestFile::read(&Node::new(KeyPath::default(), table), &KEYS)?;
        let expectation =
            |(place, it)| WorldExpectation::of(it).map_err(|it| it.under(PathStep::Item(place)).under("expect"));
        let expect = expect.into_iter().enumerate().map(expectation).collect::<Result<_>>()?;
        let test = Self { name, state, setup, expect, ..decode(&extras.to_value())? };
        check_points("points", test.points)?;

        let Self { name, points, otherwise, hidden, save, expect, .. } = test.clone();
        if save.is_some() && test != (Self { name, points, otherwise, hidden, save, expect, ..Self::default() }) {
            let cause = "a test that opens a save has no scene of its own";
            return Err(Error::input(cause, "keep only `name`, `save` and `expect`").about("save"));
        }
        Ok(test)
    }

    /// Its entities. If it gives only a `state`, that is one creature of the species whose file has such a state.
    pub(super) fn props(&self, catalogue: &Catalogue) -> Tried<Vec<Prop>> {
        let Some(state) = self.state.as_ref().filter(|_| self.entities.is_empty()) else {
            return Ok(self.entities.clone());
        };
        let has_it = |name: &&str| catalogue.machine_of(name).is_some_and(|machine| machine.states.contains_key(state));
        match Vec::from_iter(catalogue.species_names().filter(has_it))[..] {
            [species] => Ok(vec![Prop { placement: Placement::of(species).at(USUAL_PLACE), ..Prop::default() }]),
            ref others => {
                let count = others.len();
                let error = Error::input(
                    format!("{count} species in files have a state called `{state}`, and the test needs just one"),
                    "say whom it is about, with `entities = [{ species = \"NAME\", at = [100, 100] }]`",
                );
                Err(if count == 0 { Failure::for_want_of(state, error) } else { error.into() })
            }
        }
    }

    /// Whether it names no file, and can't be made to take long or much memory in setting up.
    pub(crate) fn is_a_small_scene(&self) -> bool {
        let parts = self.entities.len() + self.walls.len() + self.actions.len();
        let mut keys = self.set.0.keys().chain(self.nests.iter().flat_map(|nest| nest.set.0.keys()));
        let sizes_the_world = keys.any(|key| key == "world.tiles" || key == "scent.cell" || key.ends_with("_trail"));
        let is_vast = self.set.0.get("world.size").is_some_and(|size| size.numbers().iter().any(|&side| side > 5000.0));
        let is_a_rate =
            |timed: &Timed| matches!(&timed.kind, ActionKind::Set { key, .. } if key.ends_with(".per_second"));
        let sets_a_rate = self.actions.iter().any(is_a_rate);
        self.save.is_none() && parts <= 100 && !sizes_the_world && !is_vast && !sets_a_rate
    }

    /// Sets the test up and checks its expectations. If there is a budget, all of that is paid for from it.
    pub(super) async fn run(
        &self,
        file: &Scenario,
        files: &dyn Files,
        budget: Option<&mut Budget>,
    ) -> Tried<WorldTrial> {
        let run = async {
            let mut trial = self.set_up(file, files)?;
            budget::provide_for(&trial.world, self.seconds());
            self.expect_of(&mut trial).await.map(|()| trial)
        };
        let Some(budget) = budget else { return run.await };
        let tried = if budget.is_used_up() { None } else { Some(budget.pay_for(run).await) };
        // Code that can't be paid for is left out, so whatever else the test then finds means nothing.
        tried.filter(|_| !budget.is_used_up()).unwrap_or_else(|| fail(Budget::why_it_stopped()))
    }

    /// The time that its expectations allow, in all.
    pub(super) fn seconds(&self) -> f64 {
        self.expect.iter().filter_map(|it| it.within).sum()
    }

    /// The test's world as it starts. It has its file's machines, constants and fair play, on a lab's own ground.
    pub(super) fn set_up(&self, file: &Scenario, files: &dyn Files) -> Tried<WorldTrial> {
        let mut trial = match &self.save {
            Some(save) => WorldTrial::in_world(Save::open(files, save, &file.catalogue)?.world),
            None => self.stage(file)?,
        };
        if trial.world.plan().machines != file.plan.machines && !file.plan.machines.is_empty() {
            trial.world.apply(&Action(ActionKind::Remodel { species: file.plan.machines.clone(), renaming: None }))?;
        }
        Ok(trial)
    }

    pub(super) async fn expect_of(&self, trial: &mut WorldTrial) -> Tried {
        for expectation in &self.expect {
            expectation.check(trial).await?;
            budget::check(&trial.world).or_else(fail)?;
        }
        Ok(())
    }

    pub(super) fn stage(&self, file: &Scenario) -> Tried<WorldTrial> {
        let mut scenario = file.clone();
        let Plan { mut settings, mut nests, machines, goal, is_judged, .. } = scenario.plan;
        // A contest keeps its field and its two nests.
        if file.plan.contest().is_none() {
            settings.0.retain(|key, _| !key.starts_with("world.") && !key.starts_with("nest."));
            nests = vec![NestPlan::default()];
        }
        if !self.nests.is_empty() {
            nests.clone_from(&self.nests);
        }
        let walls = self.walls.clone();
        scenario.plan = Plan { settings, machines, nests, walls, goal, is_judged, ..Plan::default() };
        for (key, value) in &self.set.0 {
            scenario.set_value(key, value)?;
        }

        let mut trial = WorldTrial::on(&scenario)?;
        trial.world.force_chance(self.setup.chance == Some(true));
        let mut props = self.props(&file.catalogue)?;
        if let Some(first) = props.first_mut().filter(|_| self.state.is_some()) {
            first.state.clone_from(&self.state);
        }
        let ids = props.iter().map(|prop| trial.world.add_entity(&prop.placement)).collect::<Result<Vec<Id>>>()?;
        for (prop, id) in props.iter().zip(ids) {
            prop.stage(&mut trial, id)?;
        }
        trial.set_up(Id::FIRST, &self.setup)?;
        trial.world.schedule(self.actions.clone())?;
        Ok(trial)
    }
}

impl Prop {
    fn stage(&self, trial: &mut WorldTrial, id: Id) -> Tried {
        if let Some(state) = &self.came_from {
            trial.resume(id, state, 0.0)?;
        }
        let brain = &trial.world.find(id)?.brain;
        match (self.state.as_deref(), self.time_in_state) {
            (state, Some(seconds)) => trial.resume(id, state.unwrap_or(brain.state()), seconds)?,
            (Some(state), None) if !brain.path().contains(&state) => trial.enter(id, state)?,
            _ => {}
        }
        for (field, value) in &self.memory {
            trial.remember(id, field, &value.to_string())?;
        }
        if let Some(load) = &self.load {
            trial.give(id, load)?;
        }
        if let Some(walk) = self.walk {
            trial.walk(id, walk.to, walk.speed)?;
        }
        if let Some(hurt) = self.wound {
            trial.wound(id, hurt.health, hurt.from, hurt.ago)?;
        }
        if let Some(seconds) = self.age {
            trial.age(id, seconds)?;
        }
        if let Some(reason) = &self.lucky {
            trial.force_chance_of(id, reason)?;
        }
        if self.hold {
            trial.world.hold(id)?;
        }
        Ok(())
    }
}
