//! Watching one real tick, and telling all that it asks and does.
//!
//! `explain.rs` asks what would happen to a brain as it stands. This tells what does happen as time passes, in the order
//! in which it happens, so an ability is asked about after the actions that come before it.

use super::brain::Brain;
use super::explain::{Explanation, Possibility, WayOut, memories_of};
use super::host::Game;
use super::machine::{Machine, Step};
use super::message::Message;
use super::mind::Running;
use super::runner::{Access, MachineRunner};
use crate::chart::{EdgeIndex, Lot, Parts, StateIndex, StateMachine, Tally};
use crate::check::Check;
use crate::language::{Host, Test};

pub(super) struct Narration {
    /// The brain as the tick found it, and all that came of the tick. It stops short at an `unanswered` call.
    pub explanation: Explanation,
    pub heard: Option<Message>,
    pub step: Option<Step>,
    /// The first call that a tape had no answer to.
    pub unanswered: Option<String>,
    /// Whether the conditions were over by then, so that the `step` is sure.
    pub is_decided: bool,
}

impl<G: Game> Machine<G> {
    /// Takes a turn whose tick has begun.
    pub(super) fn narrate(&self, brain: &mut Brain, access: Access<G>) -> Narration {
        let chart = self.chart();
        let (state, time_in_state) = (brain.state(), brain.time_in_state());
        let (place, mind) = brain.parts();
        mind.journal = Some(Box::default());
        mind.wake(place.current(), &self.program.listens_for);
        let heard = mind.heard().copied();

        let runner = MachineRunner::new(&self.program, mind, access);
        let memories = runner.acting.mind.leaving_no_trace(|| memories_of(runner.acting.look()));
        let mut narrator = Narrator {
            runner,
            found: place.clone(),
            ways_out: Vec::new(),
            lots: Vec::new(),
            abilities: Vec::new(),
            is_decided: None,
        };
        let transition = place.tick(chart, &mut narrator);
        let Narrator { runner, found, mut ways_out, lots, abilities, is_decided } = narrator;
        let step = runner.finish(transition);

        let mut tally = Tally::default();
        for &(edge, weight, wins) in &lots {
            tally.add(chart, edge, weight, |_| wins);
        }
        for ((way, was_asked), outlet) in ways_out.iter_mut().zip(chart.ways_out(found.current())) {
            way.odds = tally.odds_of(chart, outlet.edge).filter(|_| *was_asked);
        }
        let journal = brain.mind.journal.take().unwrap_or_default();
        let unanswered = journal.unanswered();
        let ways_out = ways_out.into_iter().map(|(way, _)| way).collect();
        let slip = brain.slip().filter(|_| unanswered.is_none());
        Narration {
            explanation: Explanation {
                state,
                time_in_state,
                ways_out,
                abilities,
                deeds: journal.deeds,
                memories,
                slip,
            },
            heard,
            step,
            unanswered,
            is_decided: is_decided == Some(true),
        }
    }
}

/// Parts that do all that a [`MachineRunner`]'s do, and note each answer.
struct Narrator<'x, 'a, G: Game> {
    runner: MachineRunner<'x, 'a, G>,
    /// Where the tick found the brain.
    found: StateMachine<f64>,
    /// Each with whether the tick itself asked about it.
    ways_out: Vec<(WayOut, bool)>,
    /// The edges of choices that held, each with its weight and whether it took the lead.
    lots: Vec<(EdgeIndex, f32, bool)>,
    abilities: Vec<Possibility>,
    /// Once the conditions are over: whether all had their answers.
    is_decided: Option<bool>,
}

impl<G: Game> Narrator<'_, '_, G> {
    fn has_every_answer(&self) -> bool {
        self.runner.acting.mind.journal.as_ref().is_none_or(|journal| journal.unanswered().is_none())
    }

    fn ask(&mut self, test: &Test<G>) -> Check {
        self.runner.acting.mind.is_explaining = true;
        let check = test.ask(self.runner.acting.look());
        self.runner.acting.mind.is_explaining = false;
        check
    }

    fn note(&mut self, edge: EdgeIndex, check: Check, was_asked: bool) {
        let chart = self.runner.program.chart();
        let (to, check) = self.found.explained(chart, edge, check);
        if self.has_every_answer() {
            self.ways_out.push((WayOut { to, reason: chart.edge(edge).reason, check, odds: None }, was_asked));
        }
    }

    fn end_the_conditions(&mut self) {
        self.is_decided = self.is_decided.or(Some(self.has_every_answer()));
    }
}

impl<G: Game> Parts<f64> for Narrator<'_, '_, G> {
    fn now(&self) -> f64 {
        self.runner.now()
    }

    fn holds(&mut self, edge: EdgeIndex, _: usize, since: f64) -> bool {
        self.runner.acting.mind.begin_a_condition(edge, since);
        let check = self.ask(&self.runner.program.edges[edge.index()].when);
        let holds = check.holds();
        self.note(edge, check, true);
        holds
    }

    fn passed_over(&mut self, edge: EdgeIndex, _: usize, since: f64, _: EdgeIndex) {
        let mind = &mut *self.runner.acting.mind;
        mind.begin_a_condition(edge, since);
        mind.is_explaining = true;
        let look = self.runner.acting.look();
        let check = G::aside(look, || self.runner.program.edges[edge.index()].when.ask(look));
        self.runner.acting.mind.is_explaining = false;
        let unasked = || Check::saying(false, "not asked, as an earlier edge was taken".to_owned());
        self.note(edge, check.unwrap_or_else(unasked), false);
    }

    fn weight(&mut self, edge: EdgeIndex) -> f32 {
        let weight = self.runner.weight(edge);
        self.lots.push((edge, weight, true));
        weight
    }

    fn wins(&mut self, edge: EdgeIndex, lot: Lot) -> bool {
        let wins = self.runner.wins(edge, lot);
        if let Some(last) = self.lots.last_mut() {
            last.2 = wins;
        }
        wins
    }

    fn leads(&mut self) {
        self.runner.leads();
    }

    fn begin_to_change(&mut self) {
        self.end_the_conditions();
        self.runner.begin_to_change();
    }

    fn exit(&mut self, state: StateIndex, since: f64) {
        self.runner.exit(state, since);
    }

    fn then(&mut self, edge: EdgeIndex, since: f64) {
        self.runner.then(edge, since);
    }

    fn entry(&mut self, state: StateIndex) {
        self.runner.entry(state);
    }

    fn think(&mut self, state: StateIndex, _: usize, since: f64) {
        self.end_the_conditions();
        let code = &self.runner.program.states[state.index()];
        self.runner.run(&code.think, Running::State(state), since);
        for ability in &code.abilities {
            self.runner.acting.mind.begin(Running::State(state), since);
            let check = self.ask(&ability.test);
            let holds = check.holds();
            if self.has_every_answer() {
                self.abilities.push(Possibility { name: ability.name, check });
            }
            if holds {
                ability.action.run(&mut self.runner.acting);
            }
        }
    }
}
