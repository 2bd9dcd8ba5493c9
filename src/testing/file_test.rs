//! A test that is written in a scenario file, and running it in a `Lab`.

use std::path::PathBuf;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Lab, must};
use crate::constants::{Settings, Value::Number};
use crate::error::{Error, Result};
use crate::space::Wall;
use crate::world::{NestPlan, Plan, Timed};
use crate::{Id, Placement, Scenario, Species, panics};

const LONGEST: f64 = 600.0;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FileTest {
    pub name: String,
    /// Its file and line.
    #[serde(skip)]
    pub place: String,
    /// It goes on from this, and builds no scene.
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

/// An entity, in the middle of things.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Prop {
    #[serde(flatten)]
    pub placement: Placement,
    /// The state that a back edge leads to.
    pub came_from: Option<String>,
    pub state: Option<String>,
    /// With this, the state's `entry` does not run.
    pub time_in_state: Option<f64>,
    pub memory: toml::Table,
    pub load: Option<String>,
    pub walk: Option<Walk>,
    pub wound: Option<Hurt>,
    pub age: Option<f64>,
    pub hold: bool,
    /// The reason of the edge whose chances succeed.
    pub lucky: Option<String>,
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
    /// With none, the first entity.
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
    /// With none, one tick, or no time at all for `is_in`.
    pub within: Option<f64>,
}

fn one_or_more<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Expectation>, D::Error> {
    let all = match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(all) => all,
        one => vec![one],
    };
    all.into_iter()
        .map(|one| one.try_into().map_err(|error: toml::de::Error| serde::de::Error::custom(error.message())))
        .collect()
}

impl FileTest {
    /// Names are left until it runs, so that a test may be written before its state is.
    pub fn check(&self) -> Result<()> {
        let refuse = |key: &str, cause: &str, fix: &str| Err(Error::input(cause, fix).about(key));
        let kinds = |it: &Expectation| {
            [it.to.is_some(), it.stays, it.is_in.is_some(), it.sends.is_some(), !it.at_least.is_empty(), it.no_findings]
        };
        let is_whole = |it: &Expectation| {
            kinds(it).into_iter().filter(|&kind| kind).count() == 1 && (it.reason.is_none() || it.to.is_some())
        };
        let bare =
            Self { name: self.name.clone(), save: self.save.clone(), expect: self.expect.clone(), ..Self::default() };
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

    /// Returns its lab, or why it failed. It has its file's machines and constants, on a lab's own ground.
    pub fn run(&self, file: &Scenario) -> Result<Lab, String> {
        panics::set_hook();
        let run = || {
            let mut lab =
                self.save.as_ref().map_or_else(|| self.stage(file), |save| Lab::open(save, file.catalogue.program()));
            if self.save.is_some() && lab.world.plan().machines != file.plan.machines && !file.plan.machines.is_empty()
            {
                lab.apply(crate::Action(crate::world::ActionKind::Remodel { species: file.plan.machines.clone() }));
            }
            self.expect_of(&mut lab);
            lab
        };
        panics::catch(run).map_err(|panic| panic.message)
    }

    pub(super) fn expect_of(&self, lab: &mut Lab) {
        lab.is_quiet = true;
        self.expect.iter().for_each(|expectation| expectation.check(lab));
    }

    pub(super) fn stage(&self, file: &Scenario) -> Lab {
        let mut scenario = file.clone();
        let nests = if self.nests.is_empty() { vec![NestPlan::default()] } else { self.nests.clone() };
        let Plan { mut settings, machines, .. } = scenario.plan;
        settings.0.retain(|key, _| !key.starts_with("world.") && !key.starts_with("nest."));
        scenario.plan = Plan { settings, machines, nests, walls: self.walls.clone(), ..Plan::default() };
        self.set.0.iter().for_each(|(key, value)| must(scenario.set_value(key, value)));

        let mut lab = Lab::on(&scenario);
        lab.force_chance(self.chance);
        let ids: Vec<Id> = self.entities.iter().map(|prop| lab.add(prop.placement.clone())).collect();
        self.entities.iter().zip(ids).for_each(|(prop, id)| prop.stage(&mut lab, id));
        must(lab.world.schedule(self.actions.clone()));
        lab
    }
}

impl Prop {
    fn stage(&self, lab: &mut Lab, id: Id) {
        self.came_from.iter().for_each(|state| lab.resume(id, state, 0.0));
        match (self.state.as_deref(), self.time_in_state) {
            (state, Some(seconds)) => lab.resume(id, state.unwrap_or(lab.entity(id).brain.state()), seconds),
            (Some(state), None) if !lab.entity(id).brain.path().contains(&state) => lab.enter(id, state),
            _ => {}
        }
        self.memory.iter().for_each(|(field, value)| lab.remember(id, field, value));
        self.load.iter().for_each(|load| lab.give(id, load));
        self.walk.iter().for_each(|walk| lab.walk(id, walk.to, walk.speed));
        self.wound.iter().for_each(|hurt| lab.wound(id, hurt.health, hurt.from, hurt.ago));
        self.age.iter().for_each(|&seconds| lab.age(id, seconds));
        self.lucky.iter().for_each(|reason| lab.force_chance_of(id, reason));
        if self.hold {
            lab.hold(id);
        }
    }
}

impl Expectation {
    fn check(&self, lab: &mut Lab) {
        let (id, seconds) = (self.id.unwrap_or(Id::FIRST), self.within.unwrap_or(0.0));
        let ticks = crate::time::Tick::nearest(seconds).count().max(1);
        if let Some(to) = &self.to {
            let landing = lab.entity(id).brain.chart().first_within(lab.state_named(id, to));
            lab.expect_transition(
                seconds,
                id,
                lab.entity(id).brain.chart().state(landing).name,
                self.reason.as_deref(),
            );
        } else if self.stays {
            lab.expect_stay_for(seconds, id);
        } else if let Some(state) = &self.is_in {
            lab.state_named(id, state);
            lab.wait(seconds);
            let path = lab.entity(id).brain.path();
            assert!(
                path.contains(&state.as_str()),
                "expected it to be in `{state}`, but it is in `{}`",
                path.join("`, `")
            );
        } else if let Some(name) = &self.sends {
            for _ in 1..ticks {
                if lab.messages_from(id).iter().all(|message| message.name != name) {
                    lab.step();
                }
            }
            lab.expect_message(id, name);
        } else if self.no_findings {
            (0..ticks).for_each(|_| lab.step());
            if let Some(finding) = lab.world.findings().first() {
                panic!("expected no findings in {seconds} s, but {}", finding.text);
            }
        } else {
            let short =
                |lab: &Lab| self.at_least.0.iter().find(|(name, least)| must(lab.world.figure(name)) < least.number());
            for _ in 0..ticks {
                if short(lab).is_some() {
                    lab.step();
                }
            }
            if let Some((name, least)) = short(lab) {
                panic!(
                    "expected `{name}` to reach {least} within {seconds} s, but it reached {}",
                    must(lab.world.figure(name))
                );
            }
        }
    }
}

/// The edges of a species that none of these labs has expected, in words.
pub(crate) fn untested_edges(Species { name, chart, .. }: &Species, labs: &[Lab]) -> Vec<String> {
    let untested =
        chart.edges_that_can_fire().filter(|&edge| !labs.iter().any(|lab| lab.expected.contains(&(name, edge))));
    untested
        .map(|edge| chart.names_of_edge(edge))
        .map(|[from, to, reason]| format!("{from} -> {to} ({reason})"))
        .collect()
}
