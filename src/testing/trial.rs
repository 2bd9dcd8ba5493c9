//! A world under test, whose failures are results. [`Lab`](super::Lab) turns those into panics.

use std::fmt::{self, Display, Write};

use super::budget;
use crate::error::Error;
use crate::job::pause;
use crate::meter::{self, price};
use crate::text::shortened;
use crate::time::Tick;
use crate::world::{Goal, Talk};
use crate::{Id, Message, Scenario, Species, Transition, World};
use antnest_machine::chart::{EdgeIndex, StateIndex};

/// Why a test failed, or could not be set up.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    text: String,
    /// The state that it names, if the failure is that there is no such state.
    missing_state: Option<String>,
}

impl Failure {
    pub(super) fn for_want_of(state: &str, error: Error) -> Self {
        Self { missing_state: Some(state.to_owned()), ..error.into() }
    }

    /// Its text, for a learner who did not write the test. A name in it is then no slip of theirs.
    pub(super) fn into_advice(self) -> String {
        let missing = |state: String| format!("the state `{}` is missing: add it to the machine", shortened(&state));
        self.missing_state.map_or(self.text, missing)
    }
}

pub(super) type Tried<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { text: error.to_string(), missing_state: None }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub(super) fn fail<T>(why: impl Display) -> Tried<T> {
    Err(Failure { text: why.to_string(), missing_state: None })
}

pub(crate) struct WorldTrial {
    pub(super) world: World,
    /// The edges that have been expected, each with its species.
    pub(super) expected: Vec<(&'static str, EdgeIndex)>,
    /// Whether notices are printed as they come.
    pub(super) prints_notices: bool,
}

impl WorldTrial {
    pub(super) fn in_world(mut world: World) -> Self {
        // A meter counts the work of only its own thread.
        if meter::is_running() {
            world.set_threads(1);
        }
        Self { world, expected: Vec::new(), prints_notices: false }
    }

    /// A trial with a scenario's machines, constants, nests, walls and fair play, but none of its entities or arrivals.
    pub(super) fn on(scenario: &Scenario) -> Tried<Self> {
        let mut scenario = scenario.clone();
        let plan = &mut scenario.plan;
        plan.entities.clear();
        plan.spawners.clear();
        plan.actions.clear();
        plan.goal = plan.goal.as_ref().and_then(Goal::rules);
        for species in scenario.catalogue.species_names() {
            for key in [format!("{species}.count"), format!("{species}.per_second")] {
                for nest in &mut plan.nests {
                    nest.set.0.remove(&key);
                }
                plan.settings.0.insert(key, crate::constants::ConstantValue::Number(0.0));
            }
        }
        let mut world = scenario.build(0)?;
        world.force_chance(false);
        Ok(Self::in_world(world))
    }

    pub(super) fn state_named(&self, id: Id, name: &str) -> Tried<StateIndex> {
        let chart = self.world.find(id)?.brain.chart();
        let unknown = || Error::unknown("state", name, chart.states.iter().map(|state| state.name));
        chart.state_named(name).ok_or_else(|| Failure::for_want_of(name, unknown()))
    }

    pub(super) async fn step(&mut self) -> Tried {
        budget::pay_for_a_tick(&self.world);
        let known = self.prints_notices.then(|| self.world.notices().clone());
        self.world.try_process().map_err(Error::from)?;
        for notice in known.iter().flat_map(|known| self.world.notices().difference(known)) {
            eprintln!("antnest: {}", crate::text::visible(notice));
        }
        pause().await;
        budget::check(&self.world).or_else(fail)
    }

    pub(super) async fn wait(&mut self, ticks: u64) -> Tried {
        for _ in 0..ticks {
            self.step().await?;
        }
        Ok(())
    }

    /// Finds a message that was sent in the last tick, or that is sent within `ticks` more.
    pub(super) async fn expect_message(&mut self, from: Id, name: &str, ticks: u64) -> Tried<Message> {
        let mut others = Vec::new();
        for tick in 0..=ticks {
            self.wait(tick.min(1)).await?;
            for line in self.world.lines() {
                match line.what {
                    Talk::Send(message, _) if message.sender != Some(from) => {}
                    Talk::Send(message, _) if message.name == name => return Ok(message),
                    Talk::Send(message, _) if !others.contains(&message.name) => others.push(message.name),
                    _ => {}
                }
            }
        }
        let sent = if others.is_empty() { "nothing".to_owned() } else { format!("only `{}`", others.join("`, `")) };
        fail(format!("expected entity {from} to send `{name}`, but it sent {sent}"))
    }

    pub(super) async fn expect_transition(&mut self, seconds: f64, id: Id, to: &str, reason: Option<&str>) -> Tried {
        let (taken, report) = self.next_transition(id, seconds).await?;
        let has_time_for_more = taken.is_some() && Tick::nearest(seconds).0 > 1;
        let is_there =
            |it: &Transition| it.to == to || self.world.get(id).is_some_and(|it| it.brain.path().contains(&to));
        let Some(taken) = taken.filter(|it| is_there(it) && reason.is_none_or(|reason| reason == it.reason)) else {
            let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
            let rule = if has_time_for_more { "\nOnly its next transition counts." } else { "" };
            return fail(format!("expected a transition to `{to}`{reason}, but {report}{rule}"));
        };
        for fired in self.world.fired().iter().filter(|fired| fired.id == id) {
            let chart = &self.world.catalogue().species(fired.species).chart;
            self.expected.push((taken.species, chart.transition(fired.transition).edge));
        }
        Ok(())
    }

    pub(super) async fn expect_stay(&mut self, seconds: f64, id: Id) -> Tried {
        match self.next_transition(id, seconds).await? {
            (None, _) => Ok(()),
            (Some(_), report) => fail(format!("expected no transition, but {report}")),
        }
    }

    /// The entity must be in a state, which may be a parent, now or after one of the ticks to come.
    pub(super) async fn expect_to_enter(&mut self, seconds: f64, id: Id, state: &str) -> Tried {
        self.state_named(id, state)?;
        let mut visited = Vec::new();
        for tick in 0..=Tick::nearest(seconds).count().max(1) {
            self.wait(tick.min(1)).await?;
            let brain = &self.world.find(id)?.brain;
            if brain.path().contains(&state) {
                return Ok(());
            }
            if !visited.contains(&brain.state()) {
                visited.push(brain.state());
            }
        }
        let (who, visited) = (self.world.name_of(id), visited.join("`, `"));
        fail(format!("expected {who} to enter `{state}` within {seconds} s, but it was only in `{visited}`"))
    }

    /// A condition must hold for the entity when the time is up.
    pub(super) async fn expect_to_hold(&mut self, seconds: f64, id: Id, condition: &str) -> Tried {
        self.wait(Tick::nearest(seconds).count()).await?;
        let entity = self.world.find(id)?;
        let shown = shortened(condition);
        let check = self.world.ask(entity, condition).or_else(|error| fail(format!("in `{shown}`: {error}")))?;
        if check.holds() {
            return Ok(());
        }
        let (who, state, now) = (self.world.name_of(id), entity.brain.state(), self.world.tick().seconds());
        fail(format!("expected `{shown}` to hold at {now:.1} s, but for {who}, in `{state}`, it does not:\n  {check}"))
    }

    /// No figure may be above its limit, now or after any of the ticks to come.
    pub(super) async fn expect_at_most(&mut self, seconds: f64, limits: &[(&str, f64)]) -> Tried {
        for tick in 0..=Tick::nearest(seconds).count().max(1) {
            self.wait(tick.min(1)).await?;
            for &(name, most) in limits {
                let reached = self.figure(name)?;
                if reached > most {
                    let now = self.world.tick().seconds();
                    return fail(format!("expected `{name}` to be at most {most}, but it was {reached} at {now:.1} s"));
                }
            }
        }
        Ok(())
    }

    pub(super) fn figure(&self, name: &str) -> Tried<f64> {
        meter::charge(price::CONSTANT, 1);
        Ok(self.world.figure(name)?)
    }

    /// Runs at least one tick. Returns the entity's first transition, and an account of its last tick's checks.
    async fn next_transition(&mut self, id: Id, seconds: f64) -> Tried<(Option<Transition>, String)> {
        let end = self.world.tick().plus(Tick::nearest(seconds).0);
        loop {
            let entity = self.world.find(id)?;
            let who = format!("{} {id}", self.world.species_of(entity));
            let state = entity.brain.state();
            let ways = self.world.explain(id).map(|explanation| explanation.ways_out).unwrap_or_default();
            self.step().await?;
            let taken = self.world.transitions().find(|transition| transition.id == id);
            let mut report = match taken {
                Some(Transition { to, reason, .. }) => format!("{who} went from `{state}` to `{to}` ({reason})"),
                None if self.world.tick() >= end => format!("{who} stayed in `{state}`"),
                None => continue,
            };
            report += if ways.is_empty() { ", which has no way out." } else { ". Its conditions, in order:" };
            for way in ways {
                let _ = write!(report, "\n  to `{}` ({}): {}", way.to, way.reason, way.in_words());
            }
            for notice in self.world.notices().iter() {
                report += &format!("\nNotice: {notice}");
            }
            return Ok((taken, report));
        }
    }
}

/// The edges of a species that are not among those that have been expected, in words.
pub(super) fn untested_edges(Species { name, chart, .. }: &Species, expected: &[(&str, EdgeIndex)]) -> Vec<String> {
    let untested = chart.edges_that_can_fire().filter(|&edge| !expected.contains(&(name, edge)));
    untested.map(|edge| chart.names_of_edge(edge)).map(|[from, to, why]| format!("{from} -> {to} ({why})")).collect()
}
