//! What the world counts as it runs, and how that is reported.

mod census;
mod checksum;
mod ledger;
mod named;
mod summary;

pub(crate) use census::Census;
pub(crate) use ledger::{Hotspot, Ledger, LoadSource};
pub(super) use named::Figure;
pub use summary::{ColonySummary, Edge, Summary};

use super::{Entity, Output, World};
use crate::meter::{self, price};

impl World {
    /// Adds a tick's transitions and crossings of gates to the figures.
    pub(super) fn record(&mut self, output: &mut Output) {
        // Whoever had the last turn must not pay for the rest of the tick.
        meter::bill(None);
        self.note_mistakes(std::mem::take(&mut output.mistakes));
        if !output.attempts.is_empty() {
            self.watch_the_actions(&mut output.attempts);
        }
        self.fired.clear();
        std::mem::swap(&mut self.fired, &mut output.fired);
        self.fired.sort_by_key(|fired| fired.id);
        self.log_hearing(&mut output.listened);
        let has_news = self.census.record_tick(&self.fired, &self.catalogue) || !output.outranked.is_empty();
        self.census.record_outranked(&mut output.outranked);
        if has_news {
            let ways = self.catalogue.species.iter().map(|it| it.chart.edges.len() + it.chart.transitions.len() / 16);
            meter::charge_all(price::EDGE_RECOUNTED, ways.sum());
            self.view.edges_yet_to_hold = self.census.edges_yet_to_hold();
        }
        if self.troubles.has_a_panic() {
            // It may have come half way through a transition.
            self.census.recount(self.entities.values());
        }
        if !self.plan.gates.is_empty() {
            self.count_crossings();
        }
    }

    fn count_crossings(&mut self) {
        let gates = &self.plan.gates;
        let ground = &self.view.ground;
        let crossed = self.fold_entities(|crossed: &mut Vec<usize>, Entity { body, .. }| {
            if body.came_from != body.location {
                crossed.extend((0..gates.len()).filter(|&gate| gates[gate].is_crossed_by(body, ground)));
            }
        });
        for gate in crossed.concat() {
            self.census.gates[gate] += 1;
        }
    }
}
