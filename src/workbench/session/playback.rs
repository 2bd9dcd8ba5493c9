//! Playing a run: its clock, the selected entity, and what makes it pause.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use glam::Vec2;

use super::breakpoints::Breakpoints;
use super::notices::{Event, Notices};
use super::run::Run;
use crate::brain::Panic;
use crate::error::{Error, Result};
use crate::space::{Id, SpeciesIndex};
use crate::time::Tick;
use crate::workbench::clock::Clock;
use crate::workbench::command::Play;
use crate::workbench::host::Platform;
use crate::world::{Finding, FindingKind, Goal, World};

/// The most time that one frame gives to ticks, so that the window answers even when the simulation can't keep up.
const TICK_BUDGET: Duration = Duration::from_millis(40);

pub(crate) struct Playback {
    host: Rc<dyn Platform>,
    pub clock: Clock,
    pub selection: Option<Selection>,
    pub breakpoints: Breakpoints,
    /// A game is paused at its start, until its player presses a key.
    pub awaits_the_player: bool,
    /// A tick that the world is being run to as fast as it can, and whom to select there.
    hurrying_to: Option<(Tick, Option<Id>)>,
    /// The tick at which the session is finished, from `--seconds`.
    stop_at: Option<Tick>,
    last_frame: Option<Duration>,
}

/// The selected entity. A selection outlives its entity, so that a death can be shown and rewound.
#[derive(Clone, Copy)]
pub(crate) struct Selection {
    pub id: Id,
    pub species: SpeciesIndex,
    pub last_seen: (Tick, Vec2),
    pub follow: bool,
}

impl Playback {
    pub(super) fn new(host: Rc<dyn Platform>, stop_at: Option<Tick>) -> Self {
        Self {
            host,
            clock: Clock::new(),
            selection: None,
            breakpoints: Breakpoints::default(),
            awaits_the_player: false,
            hurrying_to: None,
            stop_at,
            last_frame: None,
        }
    }

    pub(super) fn obey(&mut self, command: Play, run: &mut Run, notices: &mut Notices) {
        match command {
            Play::TogglePause => self.set_paused(!self.clock.paused),
            Play::Resume => self.set_paused(false),
            Play::Skip(ticks) => self.skip(ticks, run, notices),
            Play::Seek(tick) => self.seek(tick, run),
            Play::Speed(steps) => self.clock.change_speed(steps),
            Play::BeforeTheEnd => self.go_before_the_end(run, notices),
            Play::ToTheDeadline => {
                self.seek(run.world().plan().deadline().unwrap_or(run.world().tick()), run);
                self.hurry_to(run.world().plan().deadline().map(|end| (end, None)));
            }
            Play::Select(None) => self.selection = None,
            Play::Select(Some(id)) => self.select(id, run.world(), notices),
            Play::PauseOn(id) => {
                self.set_paused(true);
                self.select(id, run.world(), notices);
            }
            Play::Follow(follow) => self.selection = self.selection.map(|it| Selection { follow, ..it }),
            Play::ToggleBreakpoint(breakpoint) => self.breakpoints.toggle(breakpoint),
            Play::GoTo(finding) => {
                self.seek(finding.tick, run);
                if let Some(id) = finding.id {
                    self.select(id, run.world(), notices);
                }
            }
        }
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        self.clock.paused = paused;
        self.awaits_the_player = false;
    }

    /// Plays a run from its start. A game waits for its player, unless it is to end by itself.
    pub(super) fn start(&mut self, world: &World) {
        let is_a_game = world.players().next().is_some() && world.plan().goal.as_ref().is_some_and(Goal::can_be_won);
        self.awaits_the_player = is_a_game && world.outcome().is_none() && self.stop_at.is_none();
        self.clock.paused = self.awaits_the_player || self.host.prefers_stillness();
    }

    /// Drops whatever names an entity or a moment of a world that has been replaced.
    pub(super) fn forget_the_world(&mut self) {
        self.hurrying_to = None;
        self.forget_ids_from(Id::FIRST);
    }

    /// After a change in the past, the ids of the future that was dropped will go to other entities.
    pub(super) fn forget_ids_from(&mut self, first: Id) {
        self.selection.take_if(|selection| selection.id >= first);
        self.breakpoints.forget_ids_from(first);
    }

    /// Pauses on a world that an undo has brought back. The selection stays if that has the same creature.
    pub(super) fn return_to(&mut self, world: &World) {
        self.set_paused(true);
        self.hurrying_to = None;
        self.selection.take_if(|it| world.get(it.id).is_none_or(|entity| entity.species != it.species));
    }

    pub(super) fn select(&mut self, id: Id, world: &World, notices: &mut Notices) {
        let seen = world.get(id).map(|it| (it.species, (world.tick(), it.location())));
        self.selection = seen.map(|(species, last_seen)| Selection { id, species, last_seen, follow: true });
        notices.tell(Event::Selected);
    }

    /// The findings that were seen within the last second, each with the entity concerned. Of several that share a
    /// finding, that is the selected one.
    pub fn findings_now(&self, world: &World) -> Vec<(Finding, Id)> {
        let going_on = |finding: &Finding| {
            let (latest, _) = finding.latest.0.filter(|&(_, tick)| world.tick().ticks_since(tick) <= Tick::SECOND)?;
            let is_still_at_it = |&id: &Id| {
                world.get(id).is_some_and(|entity| finding.states.iter().any(|state| state == entity.brain.state()))
            };
            let first = finding.id.filter(|&id| self.selection.is_some_and(|it| it.id == id)).filter(is_still_at_it);
            Some((finding.clone(), first.unwrap_or(latest)))
        };
        world.findings().iter().filter(|it| it.kind != FindingKind::Notice).filter_map(going_on).collect()
    }

    pub fn is_finished(&self, world: &World) -> bool {
        self.stop_at.is_some_and(|end| world.tick() >= end)
    }

    pub fn is_hurrying(&self) -> bool {
        self.hurrying_to.is_some()
    }

    /// Sets a tick to run to as fast as the world can, or with `None` gives that up.
    pub(super) fn hurry_to(&mut self, goal: Option<(Tick, Option<Id>)>) {
        self.hurrying_to = goal;
    }

    /// Runs the ticks that are due in this frame.
    pub(super) fn advance(&mut self, run: &mut Run, notices: &mut Notices) {
        let host = self.host.clone();
        let now = host.now();
        let has_time = || host.now() < now + TICK_BUDGET;
        self.clock.pass(now - self.last_frame.replace(now).unwrap_or(now));
        self.hurry(run, notices, has_time);
        while !self.is_finished(run.world()) && has_time() && self.clock.take_tick() {
            let _ = self.step(run, notices);
        }
    }

    pub(super) fn hurry(&mut self, run: &mut Run, notices: &mut Notices, has_time: impl Fn() -> bool) {
        let Some((tick, id)) = self.hurrying_to else { return };
        while run.world().tick() < tick {
            if !has_time() {
                return notices.say(format!("Running to {:.1} s. Esc stops here.", tick.seconds()));
            }
            notices.clear_the_message();
            if self.step(run, notices).is_break() {
                self.hurrying_to = None;
                return;
            }
        }
        self.hurrying_to = None;
        match id.filter(|_| self.selection.is_none()) {
            Some(id) if run.world().get(id).is_some() => self.select(id, run.world(), notices),
            Some(id) => notices.say(format!("There is no entity {id} at this tick.")),
            None => {}
        }
    }

    /// Runs `--seconds` at once, and holds still there.
    pub(super) fn run_to_the_end(&mut self, run: &mut Run, notices: &mut Notices) -> Result<()> {
        let end = *self.stop_at.get_or_insert(run.world().tick());
        let ran = (run.world().tick().0..end.0).try_for_each(|_| run.history.step());
        Ok(ran.inspect_err(|panic| self.stop_at_panic(panic, run.world(), notices))?)
    }

    /// Runs one tick, and pauses if it hits a breakpoint, a panic or the end. It breaks for the first two.
    fn step(&mut self, run: &mut Run, notices: &mut Notices) -> ControlFlow<()> {
        if let Err(panic) = run.history.step() {
            self.stop_at_panic(&panic, run.world(), notices);
            self.host.log(&Error::from(panic));
            return ControlFlow::Break(());
        }
        let world = run.world();
        if let Some(selection) = &mut self.selection
            && let Some(entity) = world.get(selection.id)
        {
            selection.last_seen = (world.tick(), entity.location());
        }
        if let Some(fired) = self.breakpoints.hit(world) {
            let it = world.describe(fired, world.tick());
            self.pause_on(fired.id, fired.species, world);
            notices.say(format!("Breakpoint: {} {} went {} → {} ({})", it.species, it.id, it.from, it.to, it.reason));
            return ControlFlow::Break(());
        }
        self.clock.paused |= run.ends_now();
        ControlFlow::Continue(())
    }

    fn stop_at_panic(&mut self, panic: &Panic, world: &World, notices: &mut Notices) {
        let when = if world.tick() < panic.tick { "before" } else { "after" };
        self.pause_on(panic.id, panic.species, world);
        notices.complain(format!("{panic}\nThe world is paused just {when} that tick."));
    }

    /// Pauses with an entity selected. If the entity has gone, it is marked in the middle of the world.
    fn pause_on(&mut self, id: Id, species: SpeciesIndex, world: &World) {
        let at = world.get(id).map_or(world.view().ground.bounds().centre(), |it| it.location());
        self.selection = Some(Selection { id, species, last_seen: (world.tick(), at), follow: true });
        self.set_paused(true);
    }

    fn seek(&mut self, tick: Tick, run: &mut Run) {
        self.set_paused(true);
        run.history.seek(tick);
    }

    /// Only a skip of exactly 1 can go past the latest tick.
    fn skip(&mut self, ticks: i32, run: &mut Run, notices: &mut Notices) {
        if ticks == 1 {
            self.set_paused(true);
            let _ = self.step(run, notices);
        } else {
            self.seek(Tick(run.world().tick().0.saturating_add_signed(ticks).min(run.history.span().1.0)), run);
        }
    }

    /// Goes to three seconds before the game ended, or else before the selected entity went.
    fn go_before_the_end(&mut self, run: &mut Run, notices: &mut Notices) {
        let world = run.world();
        let gone = self.selection.filter(|it| world.get(it.id).is_none()).map(|it| it.last_seen.0);
        match world.game().ending.map(|(tick, _)| tick).or(gone) {
            Some(end) => self.seek(Tick(end.0.saturating_sub(3 * Tick::SECOND)), run),
            None => notices
                .say("B goes back to just before a game ended, or the selected creature died. Neither has happened."),
        }
    }
}
