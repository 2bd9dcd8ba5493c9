//! What the world counts as it runs, and how that is reported.

mod census;
mod checksum;
mod summary;

pub(crate) use census::{Census, why_never};
pub use summary::{ColonySummary, Edge, Summary};

use super::{Output, World};

impl World {
    /// Adds a tick's transitions and crossings of gates to the figures.
    pub(super) fn record(&mut self, output: &mut Output) {
        self.note(std::mem::take(&mut output.mistakes));
        self.check_speeds();
        self.fired.clear();
        std::mem::swap(&mut self.fired, &mut output.fired);
        self.fired.sort_unstable_by_key(|fired| fired.id);
        self.log_hearing(&mut output.listened);
        let has_news = self.census.record_tick(&self.fired, &self.catalogue) || !output.outranked.is_empty();
        self.census.record_outranked(&mut output.outranked);
        if has_news {
            self.view.doubted = self.census.doubted_edges();
        }
        if self.panic.is_some() {
            // It may have come half way through a transition.
            self.census.recount(self.entities.values());
        }
        if !self.plan.gates.is_empty() {
            self.census.record_crossings(&self.plan.gates, self.entities.values(), &self.view.ground);
        }
    }
}
