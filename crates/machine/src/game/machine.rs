//! A machine that has been loaded from a file, and one tick of one of its brains.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::brain::{Brain, KeptName, Place};
use super::message::Mail;
use super::mind::{Game, Mind, Rig};
use super::program::{Program, Sheet};
use super::runner::Runner;
use crate::chart::{Chart, StateIndex, StateMachine, TransitionIndex};
use crate::diagram::{self, Build, Detail};
use crate::error::{Error, Result};
use crate::language::{Type, Words, from_json, to_json};

/// The rules that any number of [`Brain`]s go by: one file, checked against your [`Words`].
pub struct Machine<G: Game> {
    /// Its file, and then those that it extends.
    pub(super) sheets: Vec<Sheet>,
    pub(super) words: Words<G>,
    pub(super) program: Program<G>,
}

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
    /// A step has no transition if a reload has made the brain start again.
    pub(super) transition: Option<TransitionIndex>,
    /// Whether an `after` has just run out in the edge's condition.
    pub(super) is_timed: bool,
}

impl<G: Game> Machine<G> {
    /// Reads and checks a machine. An error has the line and the column, and calls the text by `label`.
    pub fn parse(label: impl fmt::Display, text: &str, words: &Words<G>) -> Result<Self> {
        let no_other = |_: &str| Err(Error::input("only one file was given", "load it with `Machine::parse_with`"));
        Self::load(Sheet::read(label.to_string(), text)?, words, no_other)
    }

    /// The same for a file that `extends` another. `read` gives the text of the file that a name stands for.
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
        Self::load(Sheet::read(label.to_string(), text)?, words, |name| {
            let unread = |why| Error::input(format!("`{name}` can't be read: {why}"), "name a file that the game has");
            Sheet::read(name.to_owned(), &read(name).map_err(unread)?)
        })
    }

    fn load(sheet: Sheet, words: &Words<G>, mut other: impl FnMut(&str) -> Result<Sheet>) -> Result<Self> {
        let sheets = sheet.with_ancestors(&mut other)?;
        Ok(Self { program: Program::of(&sheets, words)?, sheets, words: words.clone() })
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

    /// Replaces the machine with the one in `text`. If that has a mistake, the old one goes on running.
    ///
    /// Each brain keeps its state, its timers and its memory by name, with no `entry`. One whose state is gone starts
    /// again in its next tick, with its memory, and that tick returns the step. The files that it extends stay as they
    /// were read: to take up a change to one of those, parse it afresh, and go on with the same brains.
    pub fn reload(&mut self, text: &str) -> Result<()> {
        let (own, ancestors) = self.sheets.split_first().expect("a machine has a file");
        let kept = |name: &str| {
            let unread = || Error::input(format!("`{name}` has not been read"), "load it with `Machine::parse_with`");
            ancestors.iter().find(|sheet| sheet.label == name).cloned().ok_or_else(unread)
        };
        *self = Self::load(Sheet::read(own.label.clone(), text)?, &self.words, kept)?;
        Ok(())
    }

    /// A new brain, which has run `born` and entered the start. Its dice come from `seed`, so give each its own.
    pub fn start(&self, me: &mut G::Me<'_>, seed: u64) -> Brain {
        self.start_with(Some(me), seed, None)
    }

    pub(super) fn start_with(&self, me: Option<&mut G::Me<'_>>, seed: u64, rig: Option<Box<Rig>>) -> Brain {
        let version = &self.program.version;
        let mut mind = Mind::new(version.blank_memory.clone(), Mail::default(), 0.0, 0.0, seed);
        mind.rig = rig;
        let mut runner = Runner::new(&self.program, &mut mind, me);
        runner.run(&self.program.born, None, 0.0);
        let place = Place::In(version.clone(), StateMachine::start(self.chart(), &mut runner));
        Brain { place, mind, lost: None }
    }

    /// One turn of one brain, for a frame that lasts so many `seconds`.
    ///
    /// The first edge that holds is taken, and is returned. Then the brain's state thinks, and uses its abilities. No
    /// tick takes more than one edge, so you get each transition exactly once.
    #[inline]
    pub fn tick(&self, brain: &mut Brain, me: &mut G::Me<'_>, seconds: f32) -> Option<Step> {
        self.tick_with(brain, Some(me), seconds)
    }

    pub(super) fn tick_with(&self, brain: &mut Brain, me: Option<&mut G::Me<'_>>, seconds: f32) -> Option<Step> {
        let chart = self.chart();
        let (machine, mind, lost) = brain.in_version(&self.program.version);
        mind.frame = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        mind.now += f64::from(mind.frame);
        if let Some(KeptName(from)) = lost.take() {
            self.jump(brain, chart.state_named(from).unwrap_or(Chart::START), me);
            let reason = "the machine has changed";
            return Some(Step { from, to: brain.state(), reason, transition: None, is_timed: false });
        }

        mind.wake(chart, machine.current(), &self.program.listens_for);
        let mut runner = Runner::new(&self.program, mind, me);
        let transition = machine.tick(chart, &mut runner);
        let cause = runner.taken;
        if let Some(heard) = mind.heard {
            let took_notice = cause.has_noticed || mind.has_noticed.is_raised();
            mind.mail.inbox.finish_tick(heard.name, transition.is_some(), took_notice);
        }
        let transition = transition?;
        let [from, to, reason] = chart.names_of(transition);
        let is_timed = cause.timer_ended.is_some();
        Some(Step { from, to, reason, transition: Some(chart.index_of(transition)), is_timed })
    }

    /// Goes straight to a state, with its entries but no exits.
    pub(super) fn jump(&self, brain: &mut Brain, to: StateIndex, me: Option<&mut G::Me<'_>>) {
        let (machine, mind, _) = brain.in_version(&self.program.version);
        mind.begin_a_turn(machine.current());
        machine.jump(self.chart(), to, &mut Runner::new(&self.program, mind, me));
    }

    /// Reads one of a brain's memories, as any Rust type that fits it. Ask for an `Option` if it may be `none`.
    pub fn recall<T: DeserializeOwned>(&self, brain: &Brain, name: &str) -> Result<T> {
        let (place, kind) = self.memory_named(name)?;
        let version = &self.program.version;
        let datum = brain.memory_in(&version.slots[place]).unwrap_or(&version.blank_memory[place]);
        from_json(&datum.to_json()).map_err(|why| {
            Error::input(format!("`{name}` is {}: {why}", kind.in_words()), "ask for a type that fits, or an `Option`")
        })
    }

    /// Writes one of a brain's memories. The value must fit the type that the file declares.
    pub fn remember(&self, brain: &mut Brain, name: &str, value: impl Serialize) -> Result<()> {
        let (place, kind) = self.memory_named(name)?;
        let datum = to_json(value).ok().and_then(|json| kind.read(json));
        let datum = datum.ok_or_else(|| {
            Error::input(format!("the value does not fit `{name}`"), format!("give it {}", kind.in_words()))
        })?;
        let (_, mind, _) = brain.in_version(&self.program.version);
        mind.memory[place] = datum;
        Ok(())
    }

    fn memory_named(&self, name: &str) -> Result<(usize, Type<G>)> {
        let memory = &self.program.memory;
        let place = memory.iter().position(|&(other, _)| other == name);
        let place = place.ok_or_else(|| Error::unknown("memory", name, memory.iter().map(|it| it.0)))?;
        Ok((place, memory[place].1))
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

impl<G: Game> fmt::Debug for Machine<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Machine").field(&self.sheets[0].label).finish()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} → {}: {}", self.from, self.to, self.reason)
    }
}
