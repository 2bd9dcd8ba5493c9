//! Weighted choice. Edges next to each other that have a weight are one choice: of those that hold, one is drawn.

use std::fmt;

use super::{Chart, EdgeIndex};

/// A greater weight counts as this one, so that their sum is still a number.
const HEAVIEST: f32 = 1e30;

/// What makes an edge part of a choice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighted {
    /// Its weight, as it is written.
    label: &'static str,
    /// The first edge of the choice.
    choice: EdgeIndex,
}

impl Chart {
    /// Gives each edge its weight as that is written, or `None` if it is in no choice.
    pub(crate) fn with_weights(mut self, labels: Vec<Option<&'static str>>) -> Self {
        for (edge, label) in self.all_edges().zip(labels) {
            let before = self.weighted.last().copied().flatten();
            let before = before.filter(|it| self.edge(it.choice).owner == self.edge(edge).owner);
            self.weighted.push(label.map(|label| Weighted { label, choice: before.map_or(edge, |it| it.choice) }));
        }
        self
    }

    /// An edge's weight as it is written, if it has one.
    pub fn weight_of(&self, edge: EdgeIndex) -> Option<&'static str> {
        self.weighted.get(edge.index())?.map(|it| it.label)
    }

    /// What a diagram writes on an edge: its reason, and its weight if it has one.
    pub fn label_of(&self, edge: EdgeIndex) -> String {
        let reason = self.edge(edge).reason;
        self.weight_of(edge)
            .map_or(reason.to_owned(), |weight| format!("{reason} (weight {})", crate::text::shortened(weight)))
    }

    /// The choice that an edge is part of, which goes by its first edge.
    pub(super) fn choice_of(&self, edge: EdgeIndex) -> Option<EdgeIndex> {
        self.weighted.get(edge.index())?.map(|it| it.choice)
    }
}

/// One draw among the edges of a choice, which are met one at a time. Each takes the lead with the chance of its
/// share of the weight so far. That leaves each with its share of the whole, and needs no list.
#[doc(hidden)]
#[derive(Clone, Copy, Default)]
pub struct Lot {
    /// The weight of the edge that has just been met.
    weight: f32,
    /// The weight of those before it.
    before: f32,
}

impl Lot {
    /// The lot of the next edge that holds. One with no weight has none.
    pub(super) fn next(self, weight: f32) -> Option<Self> {
        (weight > 0.0).then(|| Self { weight: weight.min(HEAVIEST), before: self.total() })
    }

    fn total(self) -> f32 {
        self.before + self.weight
    }

    /// Whether its edge takes the lead. `roll` gives a number from 0 up to 1.
    pub fn wins(self, roll: impl FnOnce() -> f32) -> bool {
        self.is_first() || roll() * self.total() < self.weight
    }

    /// The same in a test, where the first edge wins unless a later one is lucky.
    pub fn wins_in_a_test(self, is_lucky: bool) -> bool {
        self.is_first() || is_lucky
    }

    fn is_first(self) -> bool {
        self.before == 0.0
    }
}

/// An edge's standing in its choice. It prints as `weight 3, so 60%`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// Its weight now. It is 0 if its condition does not hold.
    pub weight: f32,
    /// Its chance of being drawn, from 0 to 1.
    pub chance: f32,
    /// Whether it is the one that the dice give, as they stand.
    pub is_drawn: bool,
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "weight {}, so {}%", self.weight, (self.chance * 1000.0).round() / 10.0)
    }
}

/// Follows the draws of one explanation.
#[doc(hidden)]
#[derive(Default)]
pub struct Tally(Vec<Counted>);

struct Counted {
    edge: EdgeIndex,
    choice: EdgeIndex,
    lot: Lot,
    took_the_lead: bool,
}

impl Tally {
    /// Notes an edge of a choice that holds. `wins` is as [`Parts::wins`](super::Parts::wins).
    pub fn add(&mut self, chart: &Chart, edge: EdgeIndex, weight: f32, wins: impl FnOnce(Lot) -> bool) {
        let Some(choice) = chart.choice_of(edge) else { return };
        let so_far = self.0.last().filter(|last| last.choice == choice).map_or(Lot::default(), |last| last.lot);
        self.0.extend(so_far.next(weight).map(|lot| Counted { edge, choice, lot, took_the_lead: wins(lot) }));
    }

    /// An edge's odds, if it is part of a choice.
    pub fn odds_of(&self, chart: &Chart, edge: EdgeIndex) -> Option<Odds> {
        let choice = chart.choice_of(edge)?;
        let rivals = || self.0.iter().filter(|it| it.choice == choice);
        let weight = rivals().find(|it| it.edge == edge).map_or(0.0, |it| it.lot.weight);
        Some(Odds {
            weight,
            chance: rivals().next_back().map_or(0.0, |last| weight / last.lot.total()),
            is_drawn: rivals().rfind(|it| it.took_the_lead).is_some_and(|it| it.edge == edge),
        })
    }
}
