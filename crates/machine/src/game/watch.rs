//! Noticing a brain that flaps, goes round in a loop, or is stuck.

use std::fmt;
use std::sync::{Arc, Weak};

use super::brain::{Brain, ChartPlace};
use super::machine::Step;
use super::mind::Mind;
use super::outline::Outline;
use crate::chart::{Chart, Pace, StateMachine};

/// Watches one brain for the usual bugs. Keep one beside each brain that you want watched.
///
/// ```
/// # use antnest_machine::{Game, Machine, Watch, Words};
/// # struct Guard { walked: f32 }
/// # impl Game for Guard { type Me<'a> = Guard; }
/// # let machine = Machine::parse("", "start = 'chasing'\nstates.chasing = {}", &Words::<Guard>::standard())?;
/// # let mut guard = Guard { walked: 0.0 };
/// let mut brain = machine.start(&mut guard, 1);
/// let mut watch = Watch::new(3.0);
/// let mut findings = Vec::new();
/// for _ in 0..600 {
///     let step = machine.tick(&mut brain, &mut guard, 1.0 / 60.0);
///     findings.extend(watch.update(&brain, step, guard.walked));
/// }
/// assert_eq!(findings[0].to_string(), "stuck in `chasing`, with no progress for 3 s");
/// assert_eq!(findings.len(), 1);
/// # Ok::<(), antnest_machine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Watch {
    patience: f32,
    /// The loading of the machine that `pace` refers to.
    outline: Weak<Outline>,
    pace: Pace,
    /// Whether the brain has made progress since its last transition.
    has_progressed: bool,
    /// The latest measure of progress, and since when it has been that.
    progress: Option<(f32, f64)>,
    /// A fault is told of once, and again only after it has cleared.
    is_churning: bool,
    is_stuck: bool,
}

/// A probable bug. Print it for the states and the edges that are to blame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: FindingKind,
    /// The states that it is about.
    pub states: Vec<&'static str>,
    text: String,
}

/// What a [`Watch`] can find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// Too many transitions between two states: 20 in a second, 120 in 10 s, or 30 in 10 s with no progress. One that an
    /// `after` has timed counts only if there was no progress since the one before.
    Flapping,
    /// The same, among any other number of states.
    Loop,
    /// No progress for too long, in a state that is not `patient` or `final`, while no edge waits for an `after`; or a
    /// stay longer than a state's `at_most`.
    Stuck,
}

impl Watch {
    /// A brain is stuck after so many seconds with no progress.
    pub fn new(patience: f32) -> Self {
        Self {
            patience,
            outline: Weak::new(),
            pace: Pace::default(),
            has_progressed: false,
            progress: None,
            is_churning: false,
            is_stuck: false,
        }
    }

    /// Call this after each tick, with what the tick returned. A fault is returned once, when it begins.
    ///
    /// `progress` is any number of yours that changes while the creature is getting somewhere, such as the metres that
    /// it has walked plus the shots that it has fired. Round it if it jitters.
    pub fn update(&mut self, brain: &Brain, step: Option<Step>, progress: f32) -> Option<Finding> {
        let ChartPlace::In(version, machine) = &brain.place else { return None };
        let outline = &version.outline;
        if self.outline.as_ptr() != Arc::as_ptr(outline) {
            *self = Self { outline: Arc::downgrade(outline), ..Self::new(self.patience) };
        }
        let churn = self.churn(&outline.chart, step, progress, brain.mind.now);
        churn.or_else(|| self.stall(&outline.chart, machine, progress, &brain.mind))
    }

    fn churn(&mut self, chart: &Chart, step: Option<Step>, progress: f32, now: f64) -> Option<Finding> {
        if self.progress.is_none_or(|(old, _)| old.to_bits() != progress.to_bits()) {
            self.pace.note_progress(now);
            self.has_progressed = true;
        }
        let Step { transition: Some(transition), is_timed, .. } = step? else { return None };
        // A quick cycle of timers that does some good, as a machine gun's does, is no fault.
        if std::mem::take(&mut self.has_progressed) && is_timed {
            return None;
        }
        self.pace.note_transition(transition, now);
        let churn = self.pace.churn(chart, now);
        let was_churning = std::mem::replace(&mut self.is_churning, churn.is_some());
        if was_churning {
            return None;
        }
        let churn = churn?;
        let kind = if churn.is_flapping() { FindingKind::Flapping } else { FindingKind::Loop };
        let states = churn.states.iter().map(|&state| chart.state(state).name).collect();
        Some(Finding { kind, states, text: format!("it {}", churn.text) })
    }

    fn stall(&mut self, chart: &Chart, machine: &StateMachine<f64>, progress: f32, mind: &Mind) -> Option<Finding> {
        let now = mind.now;
        let active =
            || chart.path_to(machine.current()).iter().map(|&state| (chart.state(state), machine.since(chart, state)));
        let may_rest = mind.is_counting.is_raised() || active().any(|(state, _)| state.is_patient || state.is_final);
        let unchanged = self.progress.filter(|&(old, _)| old.to_bits() == progress.to_bits() && !may_rest);
        let still_since = unchanged.map_or(now, |(_, since)| since);
        self.progress = Some((progress, still_since));

        let overstayed = active().find_map(|(state, since)| {
            state.at_most.filter(|&most| now - since > f64::from(most)).map(|most| (state.name, most))
        });
        let is_stuck = overstayed.is_some() || now - still_since > f64::from(self.patience);
        let was_stuck = std::mem::replace(&mut self.is_stuck, is_stuck);
        if was_stuck || !is_stuck {
            return None;
        }
        let (state, why) = match overstayed {
            Some((state, most)) => (state, format!("for longer than its `at_most` of {most} s")),
            None => (chart.state(machine.current()).name, format!("with no progress for {} s", self.patience)),
        };
        Some(Finding { kind: FindingKind::Stuck, states: vec![state], text: format!("stuck in `{state}`, {why}") })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
