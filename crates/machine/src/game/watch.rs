//! Noticing a brain that flaps, goes round in a loop, or is stuck.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Weak};

use super::brain::{Brain, Layout, Place};
use super::machine::Step;
use crate::chart::{Chart, StateMachine, TransitionIndex};

/// So many transitions round one cycle of states within `WINDOW` seconds are a fault.
const TRANSITIONS: usize = 20;
const WINDOW: f64 = 2.0;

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
    /// The version of the machine that `recent` refers to.
    layout: Weak<Layout>,
    recent: VecDeque<(f64, TransitionIndex)>,
    /// The latest measure of progress, and since when it has been that.
    progress: Option<(f32, f64)>,
    /// A fault is told of once, and again only after it has cleared.
    is_cycling: bool,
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
    /// 20 transitions between two states within 2 s. One that an `after` has timed does not count.
    Flapping,
    /// The same, round any other cycle of states.
    Loop,
    /// No progress for too long, in a state that is not `patient` or `final`; or a stay longer than a state's `at_most`.
    Stuck,
}

impl Watch {
    /// A brain is stuck after so many seconds with no progress.
    pub fn new(patience: f32) -> Self {
        Self {
            patience,
            layout: Weak::new(),
            recent: VecDeque::new(),
            progress: None,
            is_cycling: false,
            is_stuck: false,
        }
    }

    /// Call this after each tick, with what the tick returned. A fault is returned once, when it begins.
    ///
    /// `progress` is any number of yours that changes while the creature is getting somewhere, such as the metres that
    /// it has walked plus the shots that it has fired. Round it if it jitters.
    pub fn update(&mut self, brain: &Brain, step: Option<Step>, progress: f32) -> Option<Finding> {
        let Place::In(layout, machine) = &brain.place else { return None };
        if self.layout.as_ptr() != Arc::as_ptr(layout) {
            *self = Self { layout: Arc::downgrade(layout), ..Self::new(self.patience) };
        }
        self.cycle(&layout.chart, step, brain.now).or_else(|| self.stall(&layout.chart, machine, progress, brain.now))
    }

    fn cycle(&mut self, chart: &Chart, step: Option<Step>, now: f64) -> Option<Finding> {
        self.recent.retain(|&(when, _)| now - when < WINDOW);
        self.is_cycling &= !self.recent.is_empty();
        let transition = step.filter(|step| !step.is_timed)?.transition?;
        chart.transitions.get(transition.index())?;
        self.recent.push_back((now, transition));
        if self.is_cycling {
            self.recent.drain(..self.recent.len() - 1);
            return None;
        }
        let cycle = chart.worn_cycle(&Vec::from_iter(self.recent.iter().map(|&(_, it)| it)), TRANSITIONS)?;
        self.is_cycling = true;

        let steps = Vec::from_iter(cycle.iter().map(|&it| chart.names_of(chart.transition(it))));
        let (kind, what) =
            if steps.len() == 2 { (FindingKind::Flapping, "flapping") } else { (FindingKind::Loop, "in a loop") };
        let lines: String = steps.iter().map(|[from, to, reason]| format!("\n  {from} → {to}: {reason}")).collect();
        let text = format!("{what}, with {TRANSITIONS} or more transitions in {WINDOW} s{lines}");
        Some(Finding { kind, states: steps.iter().map(|step| step[0]).collect(), text })
    }

    fn stall(&mut self, chart: &Chart, machine: &StateMachine<f64>, progress: f32, now: f64) -> Option<Finding> {
        let active =
            || chart.path_to(machine.current()).iter().map(|&state| (chart.state(state), machine.since(chart, state)));
        let may_rest = active().any(|(state, _)| state.is_patient || state.is_final);
        let unchanged = self.progress.filter(|&(old, _)| old.to_bits() == progress.to_bits() && !may_rest);
        let still_since = unchanged.map_or(now, |(_, since)| since);
        self.progress = Some((progress, still_since));

        let overstayed = active().find_map(|(state, since)| {
            state.at_most.filter(|&most| now - since > f64::from(most)).map(|most| (state.name, most))
        });
        let is_stuck = overstayed.is_some() || now - still_since > f64::from(self.patience);
        if std::mem::replace(&mut self.is_stuck, is_stuck) || !is_stuck {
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
