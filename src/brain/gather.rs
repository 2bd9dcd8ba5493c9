//! Gathering a creature's `static` states into a table, by following them from its start.

use std::sync::Arc;

use super::{Ability, AbilityCode, CodeTypes, Condition, Creature, EdgeCode, State, StateCode, Table, When};
use crate::constants::Constants;
use crate::error::Result;
use antnest_machine::chart::{Chart, ChartEdge, ChartState, StateIndex, Target, usual_colour};

impl<C: Creature> Table<C> {
    pub fn of_creature() -> Result<Self> {
        let mut found = FoundStates(Vec::new());
        found.visit(C::START);
        for to in C::FROM_ANY_STATE.iter().filter_map(|condition| condition.to) {
            found.visit(to);
        }

        let mut conditions: Vec<_> = C::FROM_ANY_STATE.iter().map(|condition| (None, condition)).collect();
        for &state in &found.0 {
            conditions.extend(state.conditions.iter().map(|condition| (Some(found.index(state)), condition)));
        }
        let nodes = found.0.iter().map(|state| found.node(state)).collect();
        let edges = conditions.iter().map(|&(owner, condition)| found.edge(owner, condition)).collect();
        Ok(Self {
            chart: Arc::new(Chart::new(nodes, edges)?),
            states: found.0.iter().map(|state| state.code()).collect(),
            edges: conditions.iter().map(|(_, condition)| condition.code()).collect(),
            weights: Vec::new(),
            new_memory: Box::new(C::default),
            read_constants: Box::new(C::Constants::read),
            health: Box::new(C::health),
            arrival: Box::new(C::arrival),
            born: Some(C::born),
            senses: Box::new(C::senses),
        })
    }
}

/// The states, in the order in which a reader of the tables would meet them.
struct FoundStates<C: Creature>(Vec<&'static State<C>>);

impl<C: Creature> FoundStates<C> {
    fn visit(&mut self, state: &'static State<C>) {
        let is_new = self.index(state).index() == self.0.len();
        if is_new {
            self.0.push(state);
            let targets = state.conditions.iter().filter_map(|condition| condition.to);
            for next in state.first.into_iter().chain(targets).chain(state.parent) {
                self.visit(next);
            }
        }
    }

    /// One that has not been found yet gets the next index.
    fn index(&self, state: &State<C>) -> StateIndex {
        StateIndex::new(self.0.iter().take_while(|&&known| !std::ptr::eq(known, state)).count())
    }

    fn node(&self, state: &State<C>) -> ChartState {
        ChartState {
            name: state.name,
            about: state.about,
            colour: state.colour.unwrap_or(usual_colour(self.index(state))),
            parent: state.parent.map(|parent| self.index(parent)),
            first: state.first.map(|first| self.index(first)),
            remembers: state.remembers,
            is_final: state.is_final,
            defers: state.defers.to_vec(),
            is_patient: state.is_patient,
            at: None,
            at_most: state.at_most,
        }
    }

    fn edge(&self, owner: Option<StateIndex>, condition: &Condition<C>) -> ChartEdge {
        let to = condition.to.map_or(Target::Back, |to| Target::State(self.index(to)));
        ChartEdge { owner, to, reason: condition.reason }
    }
}

impl<C: Creature> State<C> {
    fn code(&self) -> StateCode<<C as CodeTypes>::Test, <C as CodeTypes>::Action> {
        let code = |&Ability { name, test, action }: &Ability<C>| AbilityCode { name, test, action };
        let abilities = self.abilities.iter().map(code).collect();
        StateCode { entry: self.entry, think: self.think, abilities, exit: self.exit }
    }
}

impl<C: Creature> Condition<C> {
    fn code(&self) -> EdgeCode<When<C>, <C as CodeTypes>::Action> {
        EdgeCode { when: self.when, then: self.then }
    }
}
