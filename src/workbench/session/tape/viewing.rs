//! Where on a tape the user is: which brain, and which of its ticks.

use std::time::Duration;

use crate::error::Result;
use crate::tapes::{GameFiles, Tape, TapedTick, TickTime};
use crate::workbench::clock::Clock;
use crate::workbench::command::Trigger;

/// A longer frame was a stall, and its time is not made up.
const STALL: Duration = Duration::from_millis(250);

pub(crate) struct Viewing {
    pub brain: usize,
    /// The time on show. It may lie between two of the brain's ticks, or outside them all.
    pub seconds: f64,
    pub tick: u32,
    /// Whether the tick is explained as the edited machine would have taken it.
    pub shows_the_edit: bool,
    pub explained: Result<TapedTick>,
    /// Only its speed and its pause are used.
    pub clock: Clock,
    /// When the last frame was played, by the host's clock.
    played: Option<Duration>,
}

impl Viewing {
    pub(super) fn new(tape: &Tape, brain: usize, seconds: f64) -> Self {
        let tick = tape.tick_at(brain, seconds);
        let mut clock = Clock::new();
        clock.paused = true;
        let (seconds, explained) = (tape.time_of(brain, tick).seconds, tape.moment(brain, tick, None));
        Self { brain, seconds, tick, shows_the_edit: false, explained, clock, played: None }
    }

    /// Explains the tick again, as that or the edit has changed.
    pub(super) fn explain(&mut self, tape: &Tape, files: &GameFiles) {
        self.shows_the_edit &= files.edited.changes_a_machine();
        self.explained = tape.moment(self.brain, self.tick, self.shows_the_edit.then_some(&files.edited));
    }

    /// Pauses at a tick, or at the last if there is no such.
    pub(super) fn go_to(&mut self, tape: &Tape, brain: usize, tick: u32) {
        self.brain = brain;
        self.tick = tick.min(tape.stories[brain].ticks - 1);
        self.seconds = tape.time_of(brain, self.tick).seconds;
        self.clock.paused = true;
    }

    pub(super) fn seek(&mut self, tape: &Tape, seconds: f64) {
        let [start, end] = tape.span();
        self.seconds = seconds.max(start).min(end);
        self.tick = tape.tick_at(self.brain, self.seconds);
    }

    /// Plays on, and pauses at the end. Returns whether the tick has changed.
    pub(super) fn play(&mut self, tape: &Tape, now: Duration) -> bool {
        let last = std::mem::replace(&mut self.played, (!self.clock.paused).then_some(now));
        let Some(last) = last.filter(|_| !self.clock.paused) else { return false };
        let tick = self.tick;
        self.seek(tape, self.seconds + (now - last).min(STALL).as_secs_f64() * f64::from(self.clock.speed()));
        self.clock.paused = self.seconds >= tape.span()[1];
        self.tick != tick
    }

    /// The brain's next tick that sets off a trigger, or its last before this one.
    pub fn next(&self, tape: &Tape, trigger: Option<Trigger>, is_forward: bool) -> Option<TickTime> {
        let mut times = times_of(tape, self.brain, trigger);
        if is_forward { times.find(|at| at.tick > self.tick) } else { times.rfind(|at| at.tick < self.tick) }
    }
}

/// Each time that a brain took an edge or entered a state. With no trigger, it is each of its transitions.
pub(crate) fn times_of(
    tape: &Tape,
    brain: usize,
    trigger: Option<Trigger>,
) -> impl DoubleEndedIterator<Item = TickTime> {
    tape.stories[brain].stays.iter().filter_map(move |stay| {
        let (chart, (from, edge)) = (tape.chart(stay.version), stay.came_by?);
        let is_it = match trigger {
            None => true,
            Some(Trigger::Edge(names)) => chart.names_of_edge(edge) == names,
            Some(Trigger::State(name)) => {
                let transition = antnest_machine::chart::Transition { from, edge, to: stay.state };
                chart.entered_by(transition).iter().any(|&state| chart.state(state).name == name)
            }
        };
        is_it.then_some(stay.since)
    })
}
