//! Noticing a creature that changes state too often, whatever the shape of the cycle that it goes round.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Chart, StateIndex, Transition, TransitionIndex};

/// So many transitions within so many seconds are a fault.
struct TooOften {
    transitions: usize,
    seconds: f64,
    /// Whether only the transitions since the creature's last progress count.
    in_vain: bool,
}

/// The limits lie above healthy rates: a classic ant can take 13 transitions in a second, and a forager 95 in ten.
const TOO_OFTEN: [TooOften; 3] = [
    TooOften { transitions: 20, seconds: 1.0, in_vain: false },
    TooOften { transitions: 120, seconds: LONGEST, in_vain: false },
    TooOften { transitions: 30, seconds: LONGEST, in_vain: true },
];
const LONGEST: f64 = 10.0;
/// Times are sums of fractions of a second, so two that should be equal may differ by this.
const ROUNDING: f64 = 1e-6;

/// One creature's latest transitions. Times are in seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    past: VecDeque<(f64, TransitionIndex)>,
    last_progress: f64,
}

/// A cycle of transitions that a creature takes too often.
pub struct Churn {
    /// The cycle's transitions, once each, in the order first taken.
    pub transitions: Vec<Transition>,
    /// The states that they leave.
    pub states: Vec<StateIndex>,
    /// Such as "is flapping, with 20 or more transitions in a second", with a line for each transition.
    pub text: String,
}

impl Churn {
    /// Flapping is between two states, and anything else is a loop.
    pub fn is_flapping(&self) -> bool {
        self.states.len() == 2
    }
}

impl Pace {
    /// Notes that the creature has got somewhere. The host says what that means.
    pub fn note_progress(&mut self, now: f64) {
        self.last_progress = now;
    }

    /// Notes a transition, and forgets those that are too old for any limit to count.
    pub fn note_transition(&mut self, transition: TransitionIndex, now: f64) {
        self.past.push_back((now, transition));
        self.past.drain(..self.past.len().saturating_sub(TOO_OFTEN[1].transitions));
    }

    /// What it has been going round, if that has been too often as of `now`.
    pub fn churn(&self, chart: &Chart, now: f64) -> Option<Churn> {
        let (limit, first) = TOO_OFTEN.iter().find_map(|limit| {
            let first = self.past.len().checked_sub(limit.transitions)?;
            let (began, _) = self.past[first];
            let counts = now - began < limit.seconds - ROUNDING && (!limit.in_vain || began >= self.last_progress);
            counts.then_some((limit, first))
        })?;
        // A save may have been made with another chart.
        let taken = self.past.range(first..).filter_map(|&(_, index)| chart.transitions.get(index.index()).copied());
        let taken = Vec::from_iter(taken);
        // The transitions that only led into the cycle are left out.
        let lead_in = (0..taken.len()).find(|&place| taken[place + 1..].contains(&taken[place])).unwrap_or(0);
        let transitions = without_repeats(taken[lead_in..].iter().copied());
        let states = without_repeats(transitions.iter().map(|transition| transition.from));

        let is_patient = |&state: &StateIndex| chart.path_to(state).iter().any(|&level| chart.state(level).is_patient);
        if limit.in_vain && states.iter().all(is_patient) {
            return None;
        }
        let mut churn = Churn { transitions, states, text: String::new() };
        let what = if churn.is_flapping() { "flapping" } else { "in a loop" };
        let time = if limit.seconds == 1.0 { "a second".to_owned() } else { format!("{} s", limit.seconds) };
        let in_vain = if limit.in_vain { ", and it gets nowhere" } else { "" };
        churn.text = format!("is {what}, with {} or more transitions in {time}{in_vain}", limit.transitions);
        for [from, to, reason] in churn.transitions.iter().map(|&transition| chart.names_of(transition)) {
            churn.text += &format!("\n  {from} → {to}: {reason}");
        }
        Some(churn)
    }
}

fn without_repeats<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
