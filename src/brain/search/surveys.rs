//! The questions that take in everyone whom a search finds.

use glam::Vec2;

use super::Search;
use crate::meter::{self, price};
use crate::space::Seen;

impl<F: Fn(&Seen) -> bool> Search<'_, F> {
    /// How many there are.
    pub fn count(self) -> usize {
        self.everyone().len()
    }

    /// The one with the least health. A tie goes to the nearest, and then to the oldest.
    pub fn weakest(self) -> Option<Seen> {
        self.everyone().into_iter().min_by_key(|seen| (seen.health, self.nearness(seen)))
    }

    /// The mean of their locations. The creature itself is never among them.
    pub fn centre(self) -> Option<Vec2> {
        let found = self.everyone();
        let sum: Vec2 = found.iter().map(|seen| seen.location).sum();
        (!found.is_empty()).then(|| sum / found.len() as f32)
    }

    /// Oldest first, so that a sum over them is the same on any computer.
    fn everyone(&self) -> Vec<Seen> {
        self.check_the_name();
        let mut found = Vec::new();
        for group in self.groups() {
            self.visit(group, self.terms.centre, self.range_to(group), |seen, _| {
                if self.is_wanted(&seen) && self.is_in_view(&seen) {
                    found.push(seen);
                }
            });
        }
        // `visit` may report the same entity twice.
        meter::charge(price::SORTED_ITEM, found.len());
        found.sort_unstable_by_key(|seen| seen.id);
        found.dedup_by_key(|seen| seen.id);
        found
    }
}
