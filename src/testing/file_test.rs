//! A test that is written in a scenario file, and running it in a `Lab`.

use std::path::PathBuf;

use glam::Vec2;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::trial::{Trial, Tried, fail};
use crate::constants::{Settings, Value::Number};
use crate::document::NoMoreKeys;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::save::Save;
use crate::space::Wall;
use crate::world::{Action, ActionKind, NestPlan, Plan, Timed, check_points};
use crate::{Id, Placement, Scenario};

/// The most seconds that an expectation's `within` may be.
const LONGEST: f64 = 600.0;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FileTest {
    pub name: String,
    /// Its file and line.
    #[serde(skip)]
    pub place: String,
    /// As a lesson's check: what it is worth, and what it says first when it fails.
    pub points: Option<f64>,
    pub otherwise: Option<String>,
    /// A save to go on from. A test that has one builds no scene.
    pub save: Option<PathBuf>,
    pub set: Settings,
    pub nests: Vec<NestPlan>,
    pub walls: Vec<Wall>,
    pub entities: Vec<Prop>,
    pub actions: Vec<Timed>,
    /// Whether every chance succeeds.
    pub chance: bool,
    #[serde(deserialize_with = "one_or_more")]
    pub expect: Vec<Expectation>,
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

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Expectation {
    /// The entity that it is about. The default is the first.
    pub id: Option<Id>,
    pub to: Option<String>,
    pub reason: Option<String>,
    pub stays: bool,
    /// A state, which may be a parent, that it must then be in.
    pub is_in: Option<String>,
    pub sends: Option<String>,
    /// Figures that must be reached.
    pub at_least: Settings,
    pub no_findings: bool,
    /// The seconds allowed. The default is one tick, or no time at all for `is_in`.
    pub within: Option<f64>,
}

fn one_or_more<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Expectation>, D::Error> {
    struct OneOrMore;

    impl<'de> Visitor<'de> for OneOrMore {
        type Value = Vec<Expectation>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a table such as { to = \"STATE\" }, or a list of them")
        }

        fn visit_map<A: MapAccess<'de>>(self, one: A) -> Result<Self::Value, A::Error> {
            Ok(vec![Expectation::deserialize(MapAccessDeserializer::new(one))?])
        }

        fn visit_seq<A: SeqAccess<'de>>(self, all: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(all))
        }
    }
    deserializer.deserialize_any(OneOrMore)
}

impl FileTest {
    /// Checks the test's form. Names are not checked until it runs, so that a test may be written before its state is.
    pub fn check(&self) -> Result<()> {
        let refuse = |key: &str, cause: &str, fix: &str| Err(Error::input(cause, fix).about(key));
        let kinds = |it: &Expectation| {
            [it.to.is_some(), it.stays, it.is_in.is_some(), it.sends.is_some(), !it.at_least.is_empty(), it.no_findings]
        };
        let is_whole = |it: &Expectation| {
            kinds(it).into_iter().filter(|&kind| kind).count() == 1 && (it.reason.is_none() || it.to.is_some())
        };
        let Self { name, points, otherwise, save, expect, .. } = self.clone();
        let bare = Self { name, points, otherwise, save, expect, ..Self::default() };
        check_points("points", self.points)?;
        if self.name.is_empty() {
            refuse("name", "the test has no name", "add `name = \"what it shows\"`")
        } else if self.expect.is_empty() || !self.expect.iter().all(is_whole) {
            refuse(
                "expect",
                "each expectation needs one of `to`, `stays`, `is_in`, `sends`, `at_least` and `no_findings`",
                "write `expect = { id = 1, to = \"STATE\" }`",
            )
        } else if self.expect.iter().any(|it| it.within.is_some_and(|seconds| !(0.0..=LONGEST).contains(&seconds))) {
            refuse("expect", "`within` is out of range", "use from 0 to 600 seconds")
        } else if self.expect.iter().flat_map(|it| it.at_least.0.values()).any(|it| !matches!(it, Number(_))) {
            refuse("expect", "`at_least` is given something that is not a number", "write the number with no quotes")
        } else if self.save.is_some() && *self != bare {
            refuse("save", "a test that opens a save has no scene of its own", "keep only `name`, `save` and `expect`")
        } else {
            Ok(())
        }
    }

    /// Whether it names no file, and can't be made to take long or much memory in setting up.
    pub(super) fn is_a_small_scene(&self) -> bool {
        let parts = self.entities.len() + self.walls.len() + self.actions.len();
        let mut keys = self.set.0.keys().chain(self.nests.iter().flat_map(|nest| nest.set.0.keys()));
        let sizes_the_world = keys.any(|key| key == "world.tiles" || key == "scent.cell" || key.ends_with("_trail"));
        let is_vast = self.set.0.get("world.size").is_some_and(|size| size.numbers().iter().any(|&side| side > 5000.0));
        let is_a_rate =
            |timed: &Timed| matches!(&timed.kind, ActionKind::Set { key, .. } if key.ends_with(".per_second"));
        let sets_a_rate = self.actions.iter().any(is_a_rate);
        self.save.is_none() && parts <= 100 && !sizes_the_world && !is_vast && !sets_a_rate
    }

    /// Sets the test up and checks its expectations. If there is a budget, each tick is paid for from it.
    pub(super) async fn run(&self, file: &Scenario, files: &dyn Files, budget: Option<&mut Budget>) -> Tried<Trial> {
        let mut trial = self.set_up(file, files)?;
        trial.budget = budget.as_deref().copied();
        let tried = self.expect_of(&mut trial).await;
        if let Some((budget, left)) = budget.zip(trial.budget) {
            *budget = left;
        }
        tried.map(|()| trial)
    }

    /// The test's world as it starts. It has its file's machines, constants and fair play, on a lab's own ground.
    pub(super) fn set_up(&self, file: &Scenario, files: &dyn Files) -> Tried<Trial> {
        let mut trial = match &self.save {
            Some(save) => Trial::in_world(Save::open(files, save, &file.catalogue)?.world),
            None => self.stage(file)?,
        };
        if trial.world.plan().machines != file.plan.machines && !file.plan.machines.is_empty() {
            trial.world.apply(&Action(ActionKind::Remodel { species: file.plan.machines.clone(), renaming: None }))?;
        }
        Ok(trial)
    }

    pub(super) async fn expect_of(&self, trial: &mut Trial) -> Tried {
        for expectation in &self.expect {
            expectation.check(trial).await?;
        }
        Ok(())
    }

    pub(super) fn stage(&self, file: &Scenario) -> Tried<Trial> {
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

        let mut trial = Trial::on(&scenario)?;
        trial.world.force_chance(self.chance);
        let ids =
            self.entities.iter().map(|prop| trial.world.add_entity(&prop.placement)).collect::<Result<Vec<Id>>>()?;
        for (prop, id) in self.entities.iter().zip(ids) {
            prop.stage(&mut trial, id)?;
        }
        trial.world.schedule(self.actions.clone())?;
        Ok(trial)
    }
}

impl Prop {
    fn stage(&self, trial: &mut Trial, id: Id) -> Tried {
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

impl Expectation {
    async fn check(&self, trial: &mut Trial) -> Tried {
        let id = self.id.unwrap_or(Id::FIRST);
        let seconds = self.within.unwrap_or(0.0);
        let ticks = crate::time::Tick::nearest(seconds).count();
        if let Some(to) = &self.to {
            let chart = trial.world.find(id)?.brain.chart();
            let landing = chart.state(chart.first_within(trial.state_named(id, to)?)).name;
            trial.expect_transition(seconds, id, landing, self.reason.as_deref()).await
        } else if self.stays {
            trial.expect_stay(seconds, id).await
        } else if let Some(state) = &self.is_in {
            trial.state_named(id, state)?;
            trial.wait(ticks).await?;
            let path = trial.world.find(id)?.brain.path();
            if path.contains(&state.as_str()) {
                return Ok(());
            }
            fail(format!("expected it to be in `{state}`, but it is in `{}`", path.join("`, `")))
        } else if let Some(name) = &self.sends {
            trial.expect_message(id, name, ticks.max(1)).await.map(drop)
        } else if self.no_findings {
            trial.wait(ticks.max(1)).await?;
            let first = trial.world.findings().first();
            first.map_or(Ok(()), |finding| fail(format!("expected no findings in {seconds} s, but {}", finding.text)))
        } else {
            for _ in 0..ticks.max(1) {
                if self.shortfall(trial)?.is_some() {
                    trial.step().await?;
                }
            }
            self.shortfall(trial)?.map_or(Ok(()), |(name, least, reached)| {
                fail(format!("expected `{name}` to reach {least} within {seconds} s, but it reached {reached}"))
            })
        }
    }

    /// The first figure that has not been reached: its name, its target and its value.
    fn shortfall(&self, trial: &Trial) -> Tried<Option<(&str, f64, f64)>> {
        for (name, least) in &self.at_least.0 {
            let reached = trial.world.figure(name)?;
            if reached < least.number() {
                return Ok(Some((name, least.number(), reached)));
            }
        }
        Ok(None)
    }
}
