//! A machine that has been loaded from a file, and one tick of one of its brains.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::brain::{Brain, KeptName, Place, Version};
use super::heard::Heard;
use super::mind::{Game, Mind, Rig};
use super::runner::{Program, Runner};
use crate::chart::{Chart, StateIndex, StateMachine, TransitionIndex};
use crate::diagram::{self, Build, Detail};
use crate::error::{Error, Result, Source};
use crate::language::{Checker, Code, Node, Text, Type, Words};
use crate::limits;

const KEYS: [&str; 9] = ["about", "start", "states", "from_any_state", "memory", "constants", "let", "born", "tests"];

/// The rules that any number of [`Brain`]s go by: one file, checked against your [`Words`].
pub struct Machine<G: Game> {
    label: String,
    text: String,
    pub(super) file: toml::Value,
    pub(super) words: Words<G>,
    pub(super) version: Arc<Version>,
    pub(super) program: Program<G>,
    memory: Vec<(Text, Type<G>)>,
    /// Every call in the file, and the messages that it listens for, so that a test's can be checked.
    pub(super) calls: Vec<String>,
    pub(super) heard: Heard,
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
        let label = label.to_string();
        limits::MACHINE_BYTES.check(text.len() as u64, "").map_err(|error| error.at(&label))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let source = || Source { label: label.clone(), text: &text };
        let file = toml::Value::Table(text.parse().map_err(|error| source().syntax_error(&error))?);
        let root = Node::new(&[], &file);
        let (Code { chart, states, edges, born }, checker) =
            Self::check(&root, words).map_err(|error| Source::locate(error, [source()]).at(&label))?;
        let memory = checker.own.memory;
        let calls = checker.calls;
        let heard = checker.dialect;
        let version = Version {
            chart,
            slots: memory.iter().map(|&(name, kind)| (KeptName(name), KeptName(kind.name()))).collect(),
            blank_memory: memory.iter().filter_map(|(_, kind)| kind.blank()).collect(),
        };
        let program = Program { states, edges, born };
        Ok(Self { label, text, file, words: words.clone(), version: Arc::new(version), program, memory, calls, heard })
    }

    fn check<'a>(file: &Node<'a>, words: &'a Words<G>) -> Result<(Code<G>, Checker<'a, G, Heard>)> {
        file.only(&KEYS)?;
        let mut checker = Checker::new(file, words, Heard::default())?;
        let code = checker.code(file)?;
        for (_, state) in file.entries_of("states")? {
            for deferred in state.items_of("defers") {
                checker.dialect.check(deferred.name()?).map_err(|error| deferred.blame(error))?;
            }
        }
        Ok((code, checker))
    }

    /// Replaces the machine with the one in `text`. If that has a mistake, the old one goes on running.
    ///
    /// Each brain keeps its state, its timers and its memory by name, with no `entry`. One whose state is gone starts
    /// again in its next tick, with its memory, and that tick returns the step.
    pub fn reload(&mut self, text: &str) -> Result<()> {
        *self = Self::parse(&self.label, text, &self.words)?;
        Ok(())
    }

    /// A new brain, which has run `born` and entered the start. Its dice come from `seed`, so give each its own.
    pub fn start(&self, me: &mut G::Me<'_>, seed: u64) -> Brain {
        self.start_with(Some(me), seed, &mut None)
    }

    pub(super) fn start_with(&self, me: Option<&mut G::Me<'_>>, seed: u64, rig: &mut Option<Box<Rig>>) -> Brain {
        let memory = self.version.blank_memory.clone();
        let mut mind = Mind { memory, dice: seed.into(), rig: rig.take(), ..Mind::default() };
        let mut runner = Runner::new(self.chart(), &self.program, &mut mind, me);
        runner.run(&self.program.born, None, 0.0);
        let place = Place::In(self.version.clone(), StateMachine::start(self.chart(), &mut runner));
        let Mind { memory, mail, dice, slip, rig: used, .. } = mind;
        *rig = used;
        Brain { place, memory, mail, now: 0.0, frame: 0.0, dice: dice.get(), lost: None, slip: slip.get() }
    }

    /// One turn of one brain, for a frame that lasts so many `seconds`.
    ///
    /// The first edge that holds is taken, and is returned. Then the brain's state thinks, and uses its abilities. No
    /// tick takes more than one edge, so you get each transition exactly once.
    #[inline]
    pub fn tick(&self, brain: &mut Brain, me: &mut G::Me<'_>, seconds: f32) -> Option<Step> {
        self.tick_with(brain, Some(me), seconds, &mut None)
    }

    pub(super) fn tick_with(
        &self,
        brain: &mut Brain,
        me: Option<&mut G::Me<'_>>,
        seconds: f32,
        rig: &mut Option<Box<Rig>>,
    ) -> Option<Step> {
        let chart = self.chart();
        brain.frame = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        brain.now += f64::from(brain.frame);
        brain.machine_in(&self.version);
        if let Some(KeptName(from)) = brain.lost.take() {
            self.jump(brain, chart.state_named(from).unwrap_or(Chart::START), me, rig);
            let reason = "the machine has changed";
            return Some(Step { from, to: brain.state(), reason, transition: None, is_timed: false });
        }
        self.in_turn(brain, rig, |machine, mind| {
            mind.listen(chart);
            let mut runner = Runner::new(self.chart(), &self.program, mind, me);
            let transition = machine.tick(chart, &mut runner);
            let is_timed = runner.timer_ended.is_some();
            let edge_has_noticed = runner.edge_has_noticed;
            if let Some(heard) = mind.heard {
                let took_notice = edge_has_noticed || mind.has_noticed.get();
                mind.mail.inbox.finish_tick(heard.name, transition.is_some(), took_notice);
            }
            let transition = transition?;
            let [from, to, reason] = chart.names_of(transition);
            Some(Step { from, to, reason, transition: Some(chart.index_of(transition)), is_timed })
        })
    }

    /// Goes straight to a state, with its entries but no exits.
    pub(super) fn jump(
        &self,
        brain: &mut Brain,
        to: StateIndex,
        me: Option<&mut G::Me<'_>>,
        rig: &mut Option<Box<Rig>>,
    ) {
        self.in_turn(brain, rig, |machine, mind| {
            machine.jump(self.chart(), to, &mut Runner::new(self.chart(), &self.program, mind, me))
        });
    }

    /// Moves a brain's memory, mail and dice into a [`Mind`] for `turn` to work on, and then moves them back.
    #[inline]
    pub(super) fn in_turn<T>(
        &self,
        brain: &mut Brain,
        rig: &mut Option<Box<Rig>>,
        turn: impl FnOnce(&mut StateMachine<f64>, &mut Mind) -> T,
    ) -> T {
        brain.machine_in(&self.version);
        let Brain { place: Place::In(_, machine), memory, mail, now, frame, dice, slip, .. } = brain else {
            unreachable!("it has just been moved to this machine")
        };
        let mut mind = Mind {
            memory: std::mem::take(memory),
            mail: std::mem::take(mail),
            state: machine.current(),
            now: *now,
            frame: *frame,
            dice: (*dice).into(),
            rig: rig.take(),
            ..Mind::default()
        };
        let result = turn(machine, &mut mind);
        *memory = mind.memory;
        *mail = mind.mail;
        *rig = mind.rig;
        *dice = mind.dice.get();
        *slip = mind.slip.get();
        result
    }

    /// Reads one of a brain's memories, as any Rust type that fits it. Ask for an `Option` if it may be `none`.
    pub fn recall<T: DeserializeOwned>(&self, brain: &Brain, name: &str) -> Result<T> {
        let (place, kind) = self.memory_named(name)?;
        let mut brain = brain.clone();
        brain.machine_in(&self.version);
        serde_json::from_value(brain.memory[place].to_json()).map_err(|why| {
            Error::input(format!("`{name}` is {}: {why}", kind.in_words()), "ask for a type that fits, or an `Option`")
        })
    }

    /// Writes one of a brain's memories. The value must fit the type that the file declares.
    pub fn remember(&self, brain: &mut Brain, name: &str, value: impl Serialize) -> Result<()> {
        let (place, kind) = self.memory_named(name)?;
        let datum = serde_json::to_value(value).ok().and_then(|json| kind.read(json));
        let datum = datum.ok_or_else(|| {
            Error::input(format!("the value does not fit `{name}`"), format!("give it {}", kind.in_words()))
        })?;
        brain.machine_in(&self.version);
        brain.memory[place] = datum;
        Ok(())
    }

    fn memory_named(&self, name: &str) -> Result<(usize, Type<G>)> {
        let place = self.memory.iter().position(|&(other, _)| other == name);
        let place = place.ok_or_else(|| Error::unknown("memory", name, self.memory.iter().map(|it| it.0)))?;
        Ok((place, self.memory[place].1))
    }

    /// Its states and edges, as data.
    #[inline]
    pub fn chart(&self) -> &Chart {
        &self.version.chart
    }

    /// Its diagram, as a Mermaid `stateDiagram-v2`.
    pub fn mermaid(&self) -> String {
        self.chart().mermaid()
    }

    /// Its diagram, as an SVG file. One with over 200 arrows is refused.
    pub fn svg(&self) -> Result<String> {
        Ok(diagram::Layout::new(self.chart(), Detail::Full(Build::Usual), 0.0)?.svg(self.chart()))
    }

    /// Gives an error the line that its path leads to.
    pub(super) fn located(&self, error: Error) -> Error {
        Source::locate(error, [Source { label: self.label.clone(), text: &self.text }])
    }
}

impl<G: Game> fmt::Debug for Machine<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Machine").field(&self.label).finish()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} → {}: {}", self.from, self.to, self.reason)
    }
}
