//! Running one check, and the marks of a level's own tests.

use std::ops::RangeInclusive;

use super::budget::Budget;
use super::file_test::Prop;
use super::{FileTest, Played, Points, untested_edges};
use crate::error::{Error, Result};
use crate::files::Files;
use crate::job::pause;
use crate::text::{as_a_sentence, counted, in_one_line};
use crate::world::{FindingKind, Goal};
use crate::{Id, Scenario, Species, Tick, World};
use antnest_machine::chart::EdgeIndex;

/// A lesson's goal must be met on each of these, unless a teacher chooses others.
pub(crate) const USUAL_SEEDS: RangeInclusive<u64> = 1..=5;

#[derive(Clone)]
pub(crate) struct Mark {
    pub name: String,
    /// What it is worth.
    pub points: Points,
    /// Whether a learner may be told no more than its name, and whether it passed.
    pub is_hidden: bool,
    /// The file and the line, for a test.
    pub place: Option<String>,
    pub failure: Option<String>,
    /// What a failure means, in a beginner's words. If they are a teacher's, `failure` starts with them too.
    pub advice: String,
    /// Where a failure can be watched.
    pub scene: Option<Replay>,
}

#[derive(Clone)]
pub(crate) struct Replay {
    scenario: Scenario,
    of: Examinee,
}

#[derive(Clone)]
enum Examinee {
    Test(Box<FileTest>),
    /// The goal, as played on this seed.
    Goal(u64),
}

impl Replay {
    /// The entity that a test is about.
    pub fn subject(&self) -> Option<Id> {
        let Examinee::Test(test) = &self.of else { return None };
        Some(test.expect.last().and_then(|last| last.id).unwrap_or(Id::FIRST))
    }

    /// For how long a test may run. One that would be too short to see is given a moment more.
    pub fn length(&self) -> Option<Tick> {
        let Examinee::Test(test) = &self.of else { return None };
        Some(Tick::nearest(test.seconds().max(0.5)))
    }

    /// Whether it is a goal that can be missed by more or by less.
    fn has_a_score(&self) -> bool {
        let goal = self.scenario.plan.goal.as_ref().filter(|_| matches!(self.of, Examinee::Goal(_)));
        goal.is_some_and(|goal| goal.contest.is_some() || goal.at_least.0.iter().any(|(_, least)| least.number() > 1.0))
    }

    /// Who is in a test's scene, and where, in words.
    pub fn cast(&self) -> Option<String> {
        let Examinee::Test(test) = &self.of else { return None };
        let props = test.props(&self.scenario.catalogue).ok().filter(|props| !props.is_empty())?;
        let member = |(id, prop): (u64, &Prop)| {
            let place = prop.placement.at.map(|at| format!(" at ({:.0}, {:.0})", at.x, at.y));
            let state = test.state.as_ref().filter(|_| id == 1).or(prop.state.as_ref());
            let details =
                [place, state.map(|state| format!(", in `{state}`")), prop.hold.then(|| ", held still".into())];
            format!("{} {id}{}", prop.placement.species, String::from_iter(details.into_iter().flatten()))
        };
        Some(format!("The scene starts with {}.", Vec::from_iter((1..).zip(&props).map(member)).join("; ")))
    }

    /// The scene's world as it starts.
    pub fn world(&self, files: &dyn Files) -> Result<World> {
        match &self.of {
            Examinee::Test(test) => {
                let unfit = |why| Error::input(why, "mend that, and the scene can be shown");
                Ok(test.set_up(&self.scenario, files).map_err(unfit)?.world)
            }
            Examinee::Goal(seed) => self.scenario.build(*seed),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Marks {
    pub marks: Vec<Mark>,
    /// By species from a file: the edges that no passing test covers.
    pub untested: Vec<(&'static str, Vec<String>)>,
}

/// The edges that passing tests have expected, each with its species.
pub(crate) type Covered = Vec<(&'static str, EdgeIndex)>;

impl Marks {
    /// Runs a level's own tests.
    pub async fn of(scenario: &Scenario, files: &dyn Files) -> Self {
        let (mut marks, mut covered) = (Vec::new(), Covered::new());
        for test in scenario.tests.iter() {
            marks.push(Mark::of_test(test, scenario, None, &mut covered, files).await);
        }
        Self::new(marks, scenario, &covered)
    }

    /// Some marks, with the edges of the level's own machines that their tests have not `covered`.
    pub fn new(marks: Vec<Mark>, scenario: &Scenario, covered: &Covered) -> Self {
        let own = scenario.document.values().unwrap_or_default().remove("species");
        let is_a_rival =
            |name: &str| scenario.plan.contest().is_some() && own.as_ref().is_none_or(|own| own.get(name).is_none());
        let written = scenario.catalogue.species.iter().filter(|it| scenario.plan.machines.contains_key(it.name));
        let untested = written.filter(|it| !is_a_rival(it.name)).map(|it| (it.name, untested_edges(it, covered)));
        Self { marks, untested: untested.filter(|(_, edges)| !edges.is_empty()).collect() }
    }

    pub fn passed(&self) -> usize {
        self.marks.iter().filter(|mark| mark.failure.is_none()).count()
    }
}

impl Mark {
    fn new(name: String, points: Option<f64>, advice: &str) -> Self {
        Self {
            name,
            points: points.map_or(Points::ONE, Points::nearest),
            is_hidden: false,
            place: None,
            failure: None,
            advice: in_one_line(advice),
            scene: None,
        }
    }

    pub fn failing(self, failure: Option<String>) -> Self {
        Self { failure, ..self }
    }

    /// Why it failed, if it did: first for a beginner, and then the facts.
    pub fn advice_and_facts(&self) -> Option<(String, &str)> {
        let failure = self.failure.as_deref()?;
        let after_a_teacher_s = failure.strip_prefix(&self.advice).map(str::trim_start);
        if let Some(facts) = after_a_teacher_s.filter(|_| !self.scene.as_ref().is_some_and(Replay::has_a_score)) {
            return Some((self.advice.clone(), facts));
        }
        // General words say too little alone, and so do any that can't say how near it came. So the first fact joins them,
        // with the indented lines that belong to that.
        let facts = after_a_teacher_s.unwrap_or(failure);
        let end = facts.match_indices('\n').map(|(place, _)| place).find(|&place| !facts[place + 1..].starts_with(' '));
        let (first, rest) = facts.split_at(end.unwrap_or(facts.len()));
        let first = in_one_line(&first.replace(":\n", ": ").replace('\n', "; "));
        Some((format!("{} {}", self.advice, as_a_sentence(&first)), rest.trim_start()))
    }

    pub fn for_test(test: &FileTest) -> Self {
        let advice = test.otherwise.as_deref().unwrap_or("The scene did not go as this test says.");
        let mark = Self::new(test.name.clone(), test.points, advice);
        Self { place: Some(test.place.clone()), is_hidden: test.hidden, ..mark }
    }

    pub fn for_coverage(species: &str, points: Option<f64>) -> Self {
        Self::new(format!("every edge of {species} has a test"), points, "Some edges have no test that passes yet.")
    }

    pub fn for_goal(goal: &Goal, seeds: &RangeInclusive<u64>) -> Self {
        let usual = || match (seeds.start(), seeds.end()) {
            (only, last) if only == last => format!("the goal is met on seed {only}"),
            (first, last) => format!("the goal is met on seeds {first} to {last}"),
        };
        let advice = goal.otherwise.as_deref().unwrap_or("The goal was not reached.");
        Self::new(goal.name.clone().unwrap_or_else(usual), goal.points, advice)
    }

    /// A test that has a budget is being marked, and one that has none is being run by its author.
    pub async fn of_test(
        test: &FileTest,
        scenario: &Scenario,
        budget: Option<&mut Budget>,
        covered: &mut Covered,
        files: &dyn Files,
    ) -> Self {
        let is_marked = budget.is_some();
        let ran = test.run(scenario, files, budget).await;
        let ran = ran.map_err(|why| if is_marked { why.into_advice() } else { why.to_string() });
        pause().await;
        match ran {
            Ok(trial) => {
                covered.extend(trial.expected);
                Self::for_test(test)
            }
            Err(why) => Self {
                failure: Some(with_advice_first(test.otherwise.as_deref(), why)),
                scene: Some(Replay { scenario: scenario.clone(), of: Examinee::Test(Box::new(test.clone())) }),
                ..Self::for_test(test)
            },
        }
    }

    pub fn of_coverage(species: &Species, covered: &Covered, points: Option<f64>) -> Self {
        let edges = untested_edges(species, covered);
        let failure = (!edges.is_empty()).then(|| format!("these have none: {}", edges.join("; ")));
        Self::for_coverage(species.name, points).failing(failure)
    }

    pub async fn of_goal(goal: &Goal, scenario: &Scenario, seeds: RangeInclusive<u64>) -> Self {
        let mut scenario = scenario.clone();
        scenario.plan.is_judged = true;
        let mark = Self::for_goal(goal, &seeds);
        for (met, seed) in seeds.enumerate() {
            if let Err(why) = play(goal, &scenario, seed).await {
                let so_far =
                    if met > 0 { format!("it passed on {}, but ", counted(met as u64, "seed")) } else { String::new() };
                let failure = with_advice_first(goal.otherwise.as_deref(), format!("{so_far}on seed {seed}, {why}"));
                return Self {
                    failure: Some(failure),
                    scene: Some(Replay { scenario, of: Examinee::Goal(seed) }),
                    ..mark
                };
            }
        }
        mark
    }
}

/// A failure's text: the teacher's words, if any, on a line of their own, and then the facts.
fn with_advice_first(words: Option<&str>, facts: String) -> String {
    words.map(|words| in_one_line(words) + "\n").unwrap_or_default() + &facts
}

async fn play(goal: &Goal, scenario: &Scenario, seed: u64) -> Result<(), String> {
    let played = Played::of(scenario, seed).await.map_err(|error| error.in_a_line())?;
    if played.is_won() { Ok(()) } else { Err(played.stop.unwrap_or_else(|| account_of_a_loss(goal, &played.world))) }
}

/// How far it got, and then whatever was found that may say why.
fn account_of_a_loss(goal: &Goal, world: &World) -> String {
    let seconds = (world.tick().seconds() * 10.0).round() / 10.0;
    let reached = |(name, least): (&String, _)| format!("{name} was {} of {least}", world.figure(name).unwrap_or(0.0));
    let mut facts = Vec::from_iter(goal.at_least.0.iter().map(reached));
    if let Some(contest) = &goal.contest {
        let [own, rival] = world.scores();
        let draw = if own == rival { " which is a draw," } else { "" };
        facts.push(format!("it had {own} in store, and {} had {rival},{draw}", contest.name_of_the_rival()));
    }
    let facts = if facts.is_empty() { "it was lost".to_owned() } else { facts.join(", and ") };
    let clues = world.findings().iter().filter(|it| matches!(it.kind, FindingKind::Notice | FindingKind::Futile));
    clues
        .take(3)
        .fold(format!("{facts} after {seconds} s"), |text, clue| format!("{text}\nAlso noticed: {}", clue.text))
}
