//! When to draw, when to run on unseen, and when to finish, whatever order a platform sends its events in.
//!
//! | Platform | Its trap | So |
//! |---|---|---|
//! | macOS | A frame begun before `Occluded(false)` spins for ever. Cmd+Q never returns from the event loop | It starts hidden, and files are finished on `Exiting` |
//! | Wayland | Presenting to a hidden window blocks. There is no `Occluded`; `RedrawRequested` just stops | It draws only when asked, and runs on when it has not been |
//! | Windows | There is no `AboutToWait` during a drag or a resize | Each frame asks for the next |

use std::time::{Duration, Instant};

/// After this long with no frame, the window is taken to be out of sight or at rest.
const UNSEEN: Duration = Duration::from_millis(50);

/// The events of winit's that matter here.
#[derive(Clone, Copy, Debug)]
pub(super) enum LifeEvent {
    Occluded(bool),
    RedrawRequested,
    AboutToWait,
    CloseRequested,
    Exiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NextStep {
    /// Run the ticks that are due, draw, and ask for another frame if that could differ.
    Draw,
    /// Run the ticks that are due, look for changed files, and ask for a frame if that could differ.
    RunUnseen,
    /// Ask the event loop to end.
    Exit,
    /// Finish the files. It comes once, and nothing follows.
    Finish,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Hidden,
    Visible,
    Closing,
    Finished,
}

pub(super) struct LifeCycle {
    phase: Phase,
    last_step: Instant,
}

impl LifeCycle {
    pub fn new(starts_hidden: bool, now: Instant) -> Self {
        Self { phase: if starts_hidden { Phase::Hidden } else { Phase::Visible }, last_step: now }
    }

    pub fn on(&mut self, event: LifeEvent, now: Instant) -> Option<NextStep> {
        let (phase, step) = match (self.phase, event) {
            (Phase::Finished, _) => return None,
            (_, LifeEvent::Exiting) => (Phase::Finished, Some(NextStep::Finish)),
            (Phase::Closing, _) => return None,
            (_, LifeEvent::CloseRequested) => (Phase::Closing, Some(NextStep::Exit)),
            (_, LifeEvent::Occluded(true)) => (Phase::Hidden, None),
            (_, LifeEvent::Occluded(false)) => (Phase::Visible, None),
            (Phase::Visible, LifeEvent::RedrawRequested) => (Phase::Visible, Some(NextStep::Draw)),
            (Phase::Hidden, LifeEvent::RedrawRequested) => return None,
            (phase, LifeEvent::AboutToWait) => (phase, (now >= self.deadline()).then_some(NextStep::RunUnseen)),
        };
        self.phase = phase;
        if step.is_some() {
            self.last_step = now;
        }
        step
    }

    /// Notes that a step has ended, so that a slow frame is not taken for a hidden window.
    pub fn step_ended(&mut self, now: Instant) {
        self.last_step = now;
    }

    /// When the event loop must wake, even with no event.
    pub fn deadline(&self) -> Instant {
        self.last_step + UNSEEN
    }
}

/// Each order of events is from winit 0.30's source for that platform.
#[cfg(test)]
mod tests {
    use super::LifeEvent::*;
    use super::NextStep::*;
    use super::*;

    /// The steps that events bring, each given with its time in milliseconds.
    fn steps(starts_hidden: bool, events: &[(u64, LifeEvent)]) -> Vec<(u64, NextStep)> {
        let start = Instant::now();
        let mut life = LifeCycle::new(starts_hidden, start);
        let step = |&(time, event)| Some((time, life.on(event, start + Duration::from_millis(time))?));
        events.iter().filter_map(step).collect()
    }

    #[test]
    fn macos_begins_no_frame_until_it_is_visible_nor_once_it_is_covered() {
        let launch = [(0, RedrawRequested), (1, AboutToWait), (20, Occluded(false)), (50, AboutToWait)];
        let covered = [(51, RedrawRequested), (60, Occluded(true)), (61, RedrawRequested), (101, AboutToWait)];
        assert_eq!(steps(true, &[launch, covered].concat()), [(50, RunUnseen), (51, Draw), (101, RunUnseen)]);
    }

    #[test]
    fn cmd_q_finishes_the_files_with_no_request_to_close() {
        let events = [(0, Occluded(false)), (1, RedrawRequested), (2, Exiting), (3, RedrawRequested), (4, Exiting)];
        assert_eq!(steps(true, &events), [(1, Draw), (2, Finish)]);
    }

    #[test]
    fn wayland_runs_on_without_drawing_while_frames_are_withheld() {
        let events =
            [(0, RedrawRequested), (1, AboutToWait), (50, AboutToWait), (100, AboutToWait), (120, RedrawRequested)];
        assert_eq!(steps(false, &events), [(0, Draw), (50, RunUnseen), (100, RunUnseen), (120, Draw)]);
    }

    #[test]
    fn windows_draws_through_a_drag_in_which_it_never_waits() {
        let events = [(0, RedrawRequested), (16, RedrawRequested), (400, RedrawRequested), (401, AboutToWait)];
        assert_eq!(steps(false, &events), [(0, Draw), (16, Draw), (400, Draw)]);
    }

    #[test]
    fn x11_draws_nothing_between_the_request_to_close_and_the_end() {
        let events =
            [(0, RedrawRequested), (5, CloseRequested), (6, RedrawRequested), (90, AboutToWait), (91, Exiting)];
        assert_eq!(steps(false, &events), [(0, Draw), (5, Exit), (91, Finish)]);
    }
}
