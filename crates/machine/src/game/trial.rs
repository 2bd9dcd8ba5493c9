//! Testing transitions with no game.

use std::collections::BTreeSet;

use serde::Serialize;

use super::brain::Brain;
use super::host::Game;
use super::machine::{Machine, Step};
use super::memories::json_for;
use super::message::Message;
use super::mind::Rig;
use super::runner::Access;
use super::shared::Shared;
use crate::chart::{EdgeIndex, StateIndex};
use crate::error::{Error, Result};
use crate::language::syntax::{self, Form};
use crate::language::{Datum, Type, Word};

/// The length of a test's tick, in seconds.
pub(super) const FRAME: f32 = 1.0 / 60.0;
/// The longest that a test may wait, in seconds.
pub(super) const LONGEST: f32 = 3600.0;
/// The fix that a failed expectation suggests.
pub(super) const MEND: &str = "mend the machine, or the test";

/// Tests a machine's transitions with no game: enter a state, give your words their values, and expect an edge.
///
/// None of your senses or actions runs. A sense gives what it has been [given](Self::given), or else `false` or `none`.
/// No `chance` succeeds, and a tick lasts 1/60 s. A failure shows every condition with its values.
///
/// As in a game, a word whose argument is `none` is not called, whatever it has been given. But a sense that gives no
/// `Option` is never `none` in a game, so it needs no value just to be an argument.
///
/// ```
/// # use antnest_machine::{Game, Machine, Words};
/// # struct Guard { ammo: u32 }
/// # impl Game for Guard { type Me<'a> = Guard; }
/// let words = Words::<Guard>::standard().sense("ammo()", "Rounds left.", |me: &Guard| me.ammo);
/// let text = r#"
///     start = "shooting"
///     states.shooting.check_conditions = [{ to = "loading", reason = "it is empty", when = "ammo() == 0" }]
///     states.loading.check_conditions = [{ to = "shooting", reason = "it is loaded", when = "after(2)" }]
/// "#;
/// let machine = Machine::parse("gun.toml", text, &words)?;
///
/// let mut trial = machine.trial();
/// trial.enter("shooting")?.given("ammo", 3)?.expect_to_stay(5.0)?;
/// trial.given("ammo", 0)?.expect("loading", "it is empty")?;
/// assert_eq!(trial.untested_edges(), ["loading → shooting: it is loaded"]);
/// trial.expect_within(2.0, "shooting", "it is loaded")?;
/// # Ok::<(), antnest_machine::Error>(())
/// ```
pub struct Trial<'m, G: Game> {
    pub(super) machine: &'m Machine<G>,
    pub(super) brain: Brain,
    /// The length of each tick, in seconds.
    pub(super) frame: f32,
    tested: BTreeSet<EdgeIndex>,
}

impl<G: Game> Machine<G> {
    /// A brain at the start, to be tested with no game.
    pub fn trial(&self) -> Trial<'_, G> {
        let brain = self.start_with(Access::Nothing, 1, Some(Box::default()));
        let mut trial = Trial { machine: self, brain, frame: FRAME, tested: BTreeSet::new() };
        trial.rig().shared.settle();
        trial
    }
}

impl<G: Game> Trial<'_, G> {
    /// Begins again, with a new brain and no word given. The edges that have been tested still count.
    pub fn restart(&mut self) -> &mut Self {
        *self = Self { tested: std::mem::take(&mut self.tested), ..self.machine.trial() };
        self
    }

    /// Puts the brain in a state, and runs that state's `entry`. A back edge will lead to the state that it was in.
    pub fn enter(&mut self, state: &str) -> Result<&mut Self> {
        let state = self.state_named(state)?;
        self.rig().used.get_mut().clear();
        self.machine.jump(&mut self.brain, state);
        self.rig().shared.settle();
        Ok(self)
    }

    /// Gives a sense its value from now on. `"sees"` is every use of that word, and `"sees(target, 10)"` is just that
    /// call, as the file writes it. `random`, `draw` and `point_in` can be given too.
    pub fn given(&mut self, word: &str, value: impl Serialize) -> Result<&mut Self> {
        let json = json_for(word, value)?;
        let senses = self.words_for(word, false)?;
        let Some(datum) = senses.iter().find_map(|sense| sense.gives.read(json.clone())) else {
            let fix = format!("give it {}", senses[0].gives.in_words());
            return Err(Error::input(format!("{json} is not a value that `{word}` can be given"), fix));
        };
        // `null` is `none`, and not a blank such as 0.
        let datum = if json.is_null() { Datum::None } else { datum };
        self.rig().given.insert(Rig::key(word), datum);
        Ok(self)
    }

    /// Writes one of the brain's memories, or one of its squad's.
    pub fn remember(&mut self, name: &str, value: impl Serialize) -> Result<&mut Self> {
        let machine = self.machine;
        match machine.program.shared.iter().any(|(shared, _)| *shared == name) {
            true => machine.remember_shared(&mut self.rig().shared, name, value)?,
            false => machine.remember(&mut self.brain, name, value)?,
        }
        Ok(self)
    }

    /// Sends the brain a message. A misspelling of one that the machine listens for is refused.
    pub fn send(&mut self, message: impl Into<Message>) -> Result<&mut Self> {
        let message = message.into();
        self.machine.program.check_message(message.name)?;
        if !self.brain.send(message) {
            return Err(Error::input(format!("the brain {}", self.brain.slip().unwrap_or_default()), "send less"));
        }
        Ok(self)
    }

    /// Makes every `chance` succeed, or none.
    pub fn lucky(&mut self, is_lucky: bool) -> &mut Self {
        self.rig().is_lucky = is_lucky;
        self
    }

    /// Gives all the luck to the edges that have this reason: their chances succeed, and they win their weighted
    /// choices. Otherwise the first edge of a choice that holds wins.
    pub fn favour(&mut self, reason: &str) -> Result<&mut Self> {
        let chart = self.machine.chart();
        let edges = Vec::from_iter(chart.all_edges().filter(|&edge| chart.edge(edge).reason == reason));
        if edges.is_empty() {
            return Err(Error::unknown("reason", reason, chart.edges.iter().map(|edge| edge.reason)));
        }
        self.rig().favoured = edges;
        Ok(self)
    }

    /// The next tick must take the edge that has this reason, and land in this state or within it.
    pub fn expect(&mut self, to: &str, reason: &str) -> Result<&mut Self> {
        self.expect_within(0.0, to, reason)
    }

    /// The same, but the edge may take so many seconds to fire. No other may come before it.
    pub fn expect_within(&mut self, seconds: f32, to: &str, reason: &str) -> Result<&mut Self> {
        self.expect_step(seconds, to, Some(reason))
    }

    pub(super) fn expect_step(&mut self, seconds: f32, to: &str, reason: Option<&str>) -> Result<&mut Self> {
        let (step, before) = self.run(seconds)?;
        match step.filter(|step| self.brain.is_in(to) && reason.is_none_or(|reason| reason == step.reason)) {
            Some(step) => self.tested.extend(step.transition.map(|it| self.machine.chart().transition(it).edge)),
            None => {
                let wanted = format!("go to `{to}`{}", reason.map(|it| format!(" because {it}")).unwrap_or_default());
                return Err(self.failure(&wanted, step, &before));
            }
        }
        Ok(self)
    }

    /// No edge may fire for so many seconds.
    pub fn expect_to_stay(&mut self, seconds: f32) -> Result<&mut Self> {
        match self.run(seconds)? {
            (None, _) => Ok(self),
            (step, before) => Err(self.failure("stay", step, &before)),
        }
    }

    /// It must be in a state after so many seconds, whatever it does meanwhile.
    pub(super) fn expect_to_be_in(&mut self, seconds: f32, state: &str) -> Result<&mut Self> {
        self.state_named(state)?;
        self.wait(seconds);
        if self.brain.is_in(state) {
            return Ok(self);
        }
        let why = self.machine.explain_with(&self.brain, None).to_string().replace('\n', "\n  ");
        Err(Error::input(format!("it should be in `{state}`, but it is in {why}"), MEND))
    }

    /// One of your actions must have been called during the last `enter` or expectation. It is named as for
    /// [`given`](Self::given).
    pub fn expect_done(&mut self, action: &str) -> Result<&mut Self> {
        self.words_for(action, true)?;
        if self.rig().used.get_mut().contains(&Rig::key(action)) {
            return Ok(self);
        }
        let why = self.machine.explain_with(&self.brain, None).to_string().replace('\n', "\n  ");
        Err(Error::input(format!("it should call `{action}`, but it did not"), MEND).showing(format!("  {why}")))
    }

    /// The brain, for asking about its state, or for [`Machine::recall`].
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// The memory of the brain's squad, in which it is alone. That is settled after each tick.
    ///
    /// ```
    /// # use antnest_machine::{Game, Machine, Words};
    /// # struct Wolf;
    /// # impl Game for Wolf { type Me<'a> = Wolf; }
    /// let text = "start = 'howling'\nshared.howls = 'number'\nstates.howling.think = 'howls += 1'";
    /// let machine = Machine::parse("wolf.toml", text, &Words::<Wolf>::standard())?;
    /// let mut trial = machine.trial();
    /// trial.remember("howls", 5)?.expect_to_stay(0.0)?;
    /// assert_eq!(machine.recall_shared::<u32>(trial.shared(), "howls")?, 6);
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn shared(&self) -> &Shared {
        &self.brain.mind.rig.as_ref().expect("a trial's brain has a rig").shared
    }

    /// The edges that no expectation has seen fire, each as `from → to: reason`.
    pub fn untested_edges(&self) -> Vec<String> {
        let chart = self.machine.chart();
        let untested = chart.edges_that_can_fire().filter(|edge| !self.tested.contains(edge));
        untested.map(|edge| chart.names_of_edge(edge)).map(|[from, to, why]| format!("{from} → {to}: {why}")).collect()
    }

    fn tick(&mut self) -> Option<Step> {
        let step = self.machine.tick_with(&mut self.brain, Access::Nothing, self.frame);
        self.rig().shared.settle();
        step
    }

    pub(super) fn wait(&mut self, seconds: f32) {
        self.rig().used.get_mut().clear();
        for _ in 0..(seconds / self.frame).round() as u32 {
            self.tick();
        }
    }

    /// Ticks until an edge fires, for at least one tick. It also returns the brain as the last tick found it.
    fn run(&mut self, seconds: f32) -> Result<(Option<Step>, Brain)> {
        if !(0.0..=LONGEST).contains(&seconds) {
            return Err(Error::input(format!("a test can't wait {seconds} s"), format!("wait from 0 to {LONGEST} s")));
        }
        self.rig().used.get_mut().clear();
        let mut ticks_left = (seconds / self.frame).ceil().max(1.0) as u32;
        loop {
            let mut before = self.brain.clone();
            let step = self.tick();
            ticks_left -= 1;
            if step.is_some() || ticks_left == 0 {
                before.mind.now = self.brain.mind.now;
                return Ok((step, before));
            }
        }
    }

    pub(super) fn state_named(&self, name: &str) -> Result<StateIndex> {
        let chart = self.machine.chart();
        chart
            .state_named(name)
            .ok_or_else(|| Error::unknown("state", name, chart.states.iter().map(|state| state.name)))
    }

    fn failure(&self, wanted: &str, step: Option<Step>, before: &Brain) -> Error {
        let happened = step.map_or("it stayed".to_owned(), |step| format!("it took {step}"));
        let why = self.machine.explain_with(before, None).to_string().replace('\n', "\n  ");
        Error::input(format!("it should {wanted}, but {happened}\n  {why}"), MEND)
    }

    /// The senses or the actions that a name or a call could mean. There is at least one.
    fn words_for(&self, call: &str, are_actions: bool) -> Result<Vec<&Word<G>>> {
        let name = match syntax::parse(call).map(|syntax| syntax.form) {
            Ok(Form::Word(_, name, _) | Form::Name(name)) => name.text,
            _ => call.to_owned(),
        };
        let is_meant = |word: &&Word<G>| match are_actions {
            true => word.needs_the_game && word.gives == Type::Action,
            false => word.can_be_given(),
        };
        let all = self.machine.words.iter().filter(is_meant);
        let named = Vec::from_iter(all.clone().filter(|word| word.usage.name == name));
        if named.is_empty() {
            let what = if are_actions { "action of the game's" } else { "sense of the game's" };
            return Err(Error::unknown(what, &name, all.map(|word| &*word.usage.name)));
        }
        let calls = self.machine.program.calls.iter().filter(|call| call.word == name).map(|call| &*call.text);
        if Rig::key(call) != name && !calls.clone().any(|written| Rig::key(written) == Rig::key(call)) {
            return Err(Error::unknown("call in the file", call, calls.chain([&*name])));
        }
        Ok(named)
    }

    pub(super) fn rig(&mut self) -> &mut Rig {
        self.brain.mind.rig.get_or_insert_default()
    }
}
