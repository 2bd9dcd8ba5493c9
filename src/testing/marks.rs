//! Marking a scenario file: its tests, and all that its lesson asks for.

use super::untested_edges;
use crate::files::Files;
use crate::job::pause;
use crate::time::Tick;
use crate::{Outcome, Scenario};

/// A lesson's goal must be met on each of these.
const SEEDS: std::ops::RangeInclusive<u64> = 1..=5;

#[derive(Clone)]
pub(crate) struct Mark {
    pub name: String,
    /// The file and the line, for one of the file's own tests.
    pub place: Option<String>,
    pub failure: Option<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Marks {
    pub marks: Vec<Mark>,
    /// By species from a file: the edges that no passing test covers.
    pub untested: Vec<(&'static str, Vec<String>)>,
}

impl Marks {
    pub async fn of(scenario: &Scenario, files: &dyn Files) -> Self {
        let mut marks = Vec::new();
        let mut expected = Vec::new();
        for test in scenario.tests.iter() {
            let failure =
                test.run(scenario, files).await.map(|trial| expected.extend(trial.expected)).err().map(|it| it.0);
            pause().await;
            marks.push(Mark { name: test.name.clone(), place: Some(test.place.clone()), failure });
        }
        let untested = |wanted: &dyn Fn(&str) -> bool| {
            let species = scenario.catalogue.species.iter().filter(|species| wanted(species.name));
            Vec::from_iter(species.map(|species| (species.name, untested_edges(species, &expected))))
        };
        if let Some(lesson) = &scenario.lesson {
            let mut mark = |name: String, failure: Option<String>| marks.push(Mark { name, place: None, failure });
            for (species, edges) in untested(&|name| lesson.tested.iter().any(|it| it == name)) {
                let failure = (!edges.is_empty()).then(|| format!("these have none: {}", edges.join("; ")));
                mark(format!("every edge of {species} has a test"), failure);
            }
            if let Some(species) = &lesson.change_only {
                let failure = scenario.change_beyond(species).map(|what| format!("`{what}` has changed too"));
                mark(format!("only the machine of {species} has changed"), failure);
            }
            if scenario.plan.goal.is_some() {
                let name = format!("the goal is met on seeds {} to {}", SEEDS.start(), SEEDS.end());
                mark(name, first_loss(scenario).await);
            }
        }
        let mut untested = untested(&|name| scenario.plan.machines.contains_key(name));
        untested.retain(|(_, edges)| !edges.is_empty());
        Self { marks, untested }
    }

    pub fn passed(&self) -> usize {
        self.marks.iter().filter(|mark| mark.failure.is_none()).count()
    }
}

async fn first_loss(scenario: &Scenario) -> Option<String> {
    for seed in SEEDS {
        if let Err(why) = play(scenario, seed).await {
            return Some(format!("on seed {seed}, {why}"));
        }
    }
    None
}

async fn play(scenario: &Scenario, seed: u64) -> Result<(), String> {
    let mut world = scenario.build(seed).map_err(|error| error.in_a_line())?;
    let goal = scenario.plan.goal.clone().unwrap_or_default();
    world.set_threads(1);
    while world.outcome().is_none() && world.tick() <= Tick::nearest(goal.within.unwrap_or_default().into()) {
        world.try_process().map_err(|panic| panic.to_string())?;
        pause().await;
    }
    if world.outcome() == Some(Outcome::Won) {
        return Ok(());
    }
    let reached = goal
        .at_least
        .0
        .iter()
        .map(|(name, least)| format!("{name} was {} of {least}", world.figure(name).unwrap_or(0.0)));
    let facts = Vec::from_iter(reached.chain(world.notices().iter().cloned()));
    Err(format!(
        "it was lost at {:.1} s{}{}",
        world.tick().seconds(),
        if facts.is_empty() { "" } else { ": " },
        facts.join("; ")
    ))
}
