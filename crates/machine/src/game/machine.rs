//! A machine that has been loaded from a file, and one tick of one of its brains.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::brain::{Brain, ChartPlace};
use super::changes::Changes;
use super::host::Game;
use super::mind::{Mind, Rig, Running};
use super::outline::Version;
use super::program::Program;
use super::runner::{Access, MachineRunner};
use super::sheets::ReadFile;
use crate::chart::{Chart, StateIndex, StateMachine, Transition, TransitionIndex};
use crate::diagram::{self, Build, Detail};
use crate::error::{Error, Result};
use crate::language::{Text, Words};

/// The rules that any number of [`Brain`]s go by: one file, checked against your [`Words`].
///
/// A clone is cheap, and runs the same brains. To reload several machines or else none, reload clones of them.
pub struct Machine<G: Game> {
    pub(super) words: Words<G>,
    pub(super) program: Arc<Program<G>>,
    pub(super) version: Arc<Version>,
    pub(super) changes: Changes,
}

/// The slip of a brain that is handed to a machine which is not its own.
pub(super) const IS_A_STRANGER: &str = "was handed to another machine than its own, which left it alone";

/// A brain's going from one state to another. It prints as `patrol → chase: I see you`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The innermost state that it left.
    pub from: &'static str,
    /// The innermost state that it entered.
    pub to: &'static str,
    /// The edge's reason.
    pub reason: &'static str,
    /// A step has no transition if a reload has made the brain take it.
    pub(super) transition: Option<TransitionIndex>,
    /// Whether an `after` has just run out in the edge's condition.
    pub(super) is_timed: bool,
}

impl Step {
    #[cold]
    pub(super) fn along(chart: &Chart, transition: Transition, is_timed: bool) -> Self {
        let [from, to, reason] = chart.names_of(transition);
        Self { from, to, reason, transition: Some(chart.index_of(transition)), is_timed }
    }

    pub(super) fn by_no_edge(from: Text, to: Text, reason: Text) -> Self {
        Self { from, to, reason, transition: None, is_timed: false }
    }
}

impl<G: Game> Machine<G> {
    /// Reads and checks a machine. An error has the line and the column, and calls the text by `label`.
    ///
    /// A brain knows its machine by that label, so give each machine its own, and the same one each time.
    pub fn parse(label: impl fmt::Display, text: &str, words: &Words<G>) -> Result<Self> {
        let mut no_other = |name: &str| {
            Err(Error::input(format!("it needs `{name}`, but only one file was given"), "use `Machine::parse_with`"))
        };
        let program = Program::load(ReadFile::read(label.to_string(), text)?, words, &mut no_other)?;
        Ok(Self::of(program, words, Arc::default()))
    }

    /// The same for a file that `extends` another, or [names another's states](Words::naming_states_of). `read` gives
    /// the text of the file that a name stands for.
    ///
    /// ```
    /// # use antnest_machine::{Game, Machine, Words};
    /// # struct Guard;
    /// # impl Game for Guard { type Me<'a> = Guard; }
    /// let guard = "start = 'watching'\nstates = { watching = {}, asleep = {} }";
    /// let read = |name: &str| if name == "guard" { Ok(guard.to_owned()) } else { Err("no such file") };
    /// let words = Words::<Guard>::standard();
    /// let machine = Machine::parse_with("dozer", "extends = 'guard'\nstart = 'asleep'", &words, read)?;
    /// assert_eq!(machine.start(&mut Guard, 1).state(), "asleep");
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn parse_with<E: fmt::Display>(
        label: impl fmt::Display,
        text: &str,
        words: &Words<G>,
        mut read: impl FnMut(&str) -> Result<String, E>,
    ) -> Result<Self> {
        let own = ReadFile::read(label.to_string(), text)?;
        let program = Program::load(own, words, &mut |name| ReadFile::from_reader(name, read(name)))?;
        Ok(Self::of(program, words, Arc::default()))
    }

    pub(super) fn of(program: Program<G>, words: &Words<G>, lineage: Arc<()>) -> Self {
        let program = Arc::new(program);
        let constants = program.constants.iter().map(|declared| declared.value.clone()).collect();
        let version = Version { outline: program.outline.clone(), constants, program: program.clone(), lineage };
        Self { words: words.clone(), program, version: Arc::new(version), changes: Changes::default() }
    }

    /// What is allowed in its file, but is probably not meant. Show these to whoever writes the file.
    ///
    /// ```
    /// # use antnest_machine::{Game, Machine, Words};
    /// # struct Guard;
    /// # impl Game for Guard { type Me<'a> = Guard; }
    /// let text = r#"
    ///     start = "idle"
    ///     let.roll = "random()"
    ///     states.idle.check_conditions = [
    ///         { to = "idle", reason = "it yawns", when = "roll < 0.6" },
    ///         { to = "idle", reason = "it sighs", when = "roll < 0.9" },
    ///     ]
    /// "#;
    /// assert!(Machine::parse("guard", text, &Words::<Guard>::standard())?.notices()[0].contains("`weight`"));
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn notices(&self) -> &[String] {
        &self.program.notices
    }

    /// A new brain, which has run `born` and entered the start. Its dice come from `seed`, so give each its own.
    pub fn start(&self, me: &mut G::Me<'_>, seed: u64) -> Brain {
        self.start_with(Access::Whole(me), seed, None)
    }

    pub(super) fn start_with(&self, access: Access<G>, seed: u64, rig: Option<Box<Rig>>) -> Brain {
        let mut mind = Mind::new(seed);
        mind.outline = self.program.outline.clone();
        mind.memory = self.blank_memory();
        mind.rig = rig;
        let mut settings = None;
        self.tune(&mut mind, &mut settings);
        let mut runner = MachineRunner::new(&self.program, &mut mind, access);
        runner.run(&self.program.born, Running::Machine, 0.0);
        let place = ChartPlace::In(self.version.clone(), StateMachine::start(self.chart(), &mut runner));
        Brain { place, mind, settings, tap: None }
    }

    /// One turn of one brain, for a frame that lasts so many `seconds`.
    ///
    /// The first edge that holds is taken, and is returned. Then the brain's state thinks, and uses its abilities. No
    /// tick takes more than one edge, so you get each transition exactly once.
    ///
    /// A frame of 0 seconds is a pause, in which nothing happens. Nor does anything if `seconds` is no length of time,
    /// or if the brain is another machine's, but each of those leaves a [slip](Brain::slip). If one of your words
    /// panics, the brain keeps all that it had by then, and can go on.
    #[inline]
    pub fn tick(&self, brain: &mut Brain, me: &mut G::Me<'_>, seconds: f32) -> Option<Step> {
        if brain.tap.is_some() {
            return self.tick_on_tape(brain, me, seconds);
        }
        self.tick_with(brain, Access::Whole(me), seconds)
    }

    #[inline(always)]
    pub(super) fn tick_with(&self, brain: &mut Brain, mut access: Access<G>, seconds: f32) -> Option<Step> {
        match self.begin_a_tick(brain, access.lend(), seconds) {
            ControlFlow::Continue(()) => self.program.take_a_turn(brain, access),
            ControlFlow::Break(step) => step,
        }
    }

    /// Moves a brain's clock on, and brings it up to date with the machine. It breaks if the tick is to go no further.
    #[inline(always)]
    pub(super) fn begin_a_tick(&self, brain: &mut Brain, access: Access<G>, seconds: f32) -> ControlFlow<Option<Step>> {
        brain.mind.begin_a_turn();
        let is_current = brain.is_of(&self.version);
        if !is_current && !self.owns(brain) {
            brain.mind.note_slip(IS_A_STRANGER);
            return ControlFlow::Break(None);
        }
        if !(seconds > 0.0 && seconds.is_finite()) {
            if seconds != 0.0 {
                brain.mind.note_slip("was given a frame whose length is negative, infinite or NaN, and so paused");
            }
            return ControlFlow::Break(None);
        }
        brain.mind.frame = seconds;
        brain.mind.now += f64::from(seconds);
        if !is_current && let Some(step) = self.catch_up(brain, access) {
            return ControlFlow::Break(Some(step));
        }
        ControlFlow::Continue(())
    }

    /// Takes over a brain of its own after a reload or a save, and returns any step that that makes.
    #[cold]
    pub(super) fn catch_up(&self, brain: &mut Brain, access: Access<G>) -> Option<Step> {
        let changes = self.take_over(brain, access);
        if !changes.lost.is_empty() {
            brain.mind.note_slip("lost a state, a memory or a constant, as its machine has changed");
        }
        changes.step
    }

    /// Has a trial's brain go straight to a state, with its entries but no exits.
    pub(super) fn jump(&self, brain: &mut Brain, to: StateIndex) {
        let (machine, mind) = brain.parts();
        mind.begin_a_turn();
        machine.jump(self.chart(), to, &mut MachineRunner::new(&self.program, mind, Access::Nothing));
    }

    /// Its states and edges, as data.
    #[inline]
    pub fn chart(&self) -> &Chart {
        self.program.chart()
    }

    /// Its diagram, as a Mermaid `stateDiagram-v2`.
    pub fn mermaid(&self) -> String {
        self.chart().mermaid()
    }

    /// Its diagram, as an SVG file. One with over 200 arrows is refused.
    pub fn svg(&self) -> Result<String> {
        Ok(diagram::Layout::new(self.chart(), Detail::Full(Build::Usual), 0.0)?.svg(self.chart()))
    }
}

impl<G: Game> Program<G> {
    #[inline(always)]
    pub fn take_a_turn(&self, brain: &mut Brain, access: Access<G>) -> Option<Step> {
        let (machine, mind) = brain.parts();
        mind.wake(machine.current(), &self.listens_for);
        let mut runner = MachineRunner::new(self, mind, access);
        let transition = machine.tick(self.chart(), &mut runner);
        runner.finish(transition)
    }
}

impl<G: Game> Clone for Machine<G> {
    fn clone(&self) -> Self {
        let Self { words, program, version, changes } = self;
        Self { words: words.clone(), program: program.clone(), version: version.clone(), changes: changes.clone() }
    }
}

impl<G: Game> fmt::Debug for Machine<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Machine").field(&self.program.outline.label).finish()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} → {}: {}", self.from, self.to, self.reason)
    }
}
