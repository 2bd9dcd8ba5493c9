//! Replacing a machine's file, and moving a brain to the machine as it is now.

use std::fmt::Display;
use std::sync::Arc;

use super::brain::{Brain, ChartPlace, NamedPlace};
use super::changes::{Changes, Renames};
use super::host::Game;
use super::machine::{Machine, Step};
use super::mind::{Mind, Running};
use super::outline::Version;
use super::program::{Program, blank_of, slot_of};
use super::runner::{Access, MachineRunner};
use super::sheets::ReadFile;
use crate::chart::{Chart, Parts, StateMachine};
use crate::error::{Error, Result};
use crate::language::{Datum, Text};

/// The reason of a step that no edge has made.
pub(super) const HAS_CHANGED: &str = "the machine has changed";

impl<G: Game> Machine<G> {
    /// Replaces the machine with the one in `text`. If that has a mistake, the old one goes on running.
    ///
    /// Each brain moves over in its next tick, as [`adopt`](Self::adopt) describes, and [`changes`](Self::changes) says
    /// what that means. The other files that it needs stay as they were read.
    pub fn reload(&mut self, text: &str) -> Result<()> {
        let old = self.program.clone();
        self.reload_from(text, &mut |name| old.sheet_named(name))
    }

    /// The same, but the other files are read again, as by [`parse_with`](Self::parse_with).
    ///
    /// ```
    /// # use antnest_machine::{Game, Machine, Words};
    /// # struct Guard;
    /// # impl Game for Guard { type Me<'a> = Guard; }
    /// let guard = |sight| move |_: &str| Ok::<_, String>(format!("start = 'a'\nconstants.sight = {sight}\nstates.a = {{}}"));
    /// let mut machine = Machine::parse_with("dozer", "extends = 'guard'", &Words::<Guard>::standard(), guard(5))?;
    /// machine.reload_with("extends = 'guard'", guard(9))?;
    /// assert_eq!(machine.constant::<u32>("sight")?, 9);
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn reload_with<E: Display>(
        &mut self,
        text: &str,
        mut read: impl FnMut(&str) -> Result<String, E>,
    ) -> Result<()> {
        self.reload_from(text, &mut |name| ReadFile::from_reader(name, read(name)))
    }

    fn reload_from(&mut self, text: &str, other: &mut dyn FnMut(&str) -> Result<ReadFile>) -> Result<()> {
        let own = ReadFile::read(self.program.outline.label.to_owned(), text)?;
        let mut new = Self::of(Program::load(own, &self.words, other)?, &self.words, self.version.lineage.clone());
        let mut changes = Changes::between(&self.program.outline, &new.program.outline);
        new.keep_constants_from(self, &mut changes);
        *self = Self { changes, ..new };
        Ok(())
    }

    /// What its last reload means for its brains. Show this to whoever edits the file.
    ///
    /// ```
    /// # use antnest_machine::{Game, Machine, Words};
    /// # struct Guard;
    /// # impl Game for Guard { type Me<'a> = Guard; }
    /// let text = "start = 'idle'\nmemory.anger = 'number'\nstates.idle = {}";
    /// let mut machine = Machine::parse("guard.toml", text, &Words::<Guard>::standard())?;
    /// machine.reload("start = 'resting'\nstates.resting = {}")?;
    /// assert_eq!(machine.changes().done, ["the state `idle` is now `resting`"]);
    /// assert_eq!(machine.changes().lost, ["the memory `anger` is gone"]);
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// Moves a brain to this machine now, and says what that did. A tick does so by itself after a reload or a save,
    /// and leaves a [slip](Brain::slip) if anything is lost. But only this takes a brain of another machine.
    ///
    /// - It keeps its states and timers by name. A state that differs in nothing but its name is followed, and a brain
    ///   in an outermost final state stays in one.
    /// - It leaves a state that is gone, by that state's old `exit`, and enters the `first` of the nearest parent that
    ///   is left, or else the start. A brain from a save no longer has the old `exit` to run.
    /// - It keeps each memory and constant of its own that has the same name and type. A new memory gets what `born`
    ///   would give it now, though none of your actions is run for that.
    ///
    /// ```
    /// # use antnest_machine::{Game, Machine, Words};
    /// # struct Guard;
    /// # impl Game for Guard { type Me<'a> = Guard; }
    /// let words = Words::<Guard>::standard();
    /// let grunt = Machine::parse("grunt.toml", "start = 'idle'\nstates.idle = {}", &words)?;
    /// let text = "start = 'idle'\nmemory.rank = 'number'\nborn = 'rank = 3'\nstates.idle = {}";
    /// let captain = Machine::parse("captain.toml", text, &words)?;
    ///
    /// let mut brain = grunt.start(&mut Guard, 1);
    /// assert!(captain.recall::<u32>(&brain, "rank").is_err());
    /// let changes = captain.adopt(&mut brain, &mut Guard);
    /// assert_eq!(changes.to_string(), "the memory `rank` is new, and gets its first value");
    /// assert_eq!(captain.recall::<u32>(&brain, "rank")?, 3);
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn adopt(&self, brain: &mut Brain, me: &mut G::Me<'_>) -> Changes {
        brain.mind.begin_a_turn();
        self.take_over(brain, Access::Whole(me))
    }

    /// Whether a brain is this machine's, though perhaps of an earlier loading.
    #[cold]
    pub(super) fn owns(&self, brain: &Brain) -> bool {
        let outline = &self.program.outline;
        match &brain.place {
            ChartPlace::In(version, _) if Arc::ptr_eq(&version.lineage, &self.version.lineage) => true,
            ChartPlace::In(version, _) => {
                let has_a_state_of_it = version.outline.chart.states.iter().any(|it| outline.has_the_state(it.name));
                version.outline.label == outline.label && has_a_state_of_it
            }
            ChartPlace::Saved(named) => {
                let has_its_state = outline.has_the_state(named.state.0);
                let kept = named.slots.iter().filter(|slot| outline.memory.contains(slot)).count();
                let has_its_memories = kept == named.slots.len();
                match named.machine {
                    // A label may be a path, and a game may be moved.
                    Some(label) => label == outline.label || (has_its_state && has_its_memories),
                    None => has_its_state || has_its_memories || kept > 0,
                }
            }
        }
    }

    pub(super) fn check_owns(&self, brain: &Brain) -> Result<()> {
        if self.owns(brain) {
            return Ok(());
        }
        let owner = brain.place.by_name().machine.map(|label| format!(", `{label}`")).unwrap_or_default();
        let fix = "use the brain's own machine, or move it to this one with `Machine::adopt`";
        Err(Error::failure(format!("the brain is of another machine{owner}"), fix).at(self.program.outline.label))
    }

    #[cold]
    pub(super) fn take_over(&self, brain: &mut Brain, mut access: Access<G>) -> Changes {
        let outline = &self.program.outline;
        let mut changes = Changes::default();
        if let ChartPlace::In(version, _) = &mut brain.place
            && Arc::ptr_eq(&version.outline, outline)
        {
            *version = self.version.clone();
            self.tune(&mut brain.mind, &mut brain.settings);
            return changes;
        }

        // The brain lets go of its old code first, so that an `exit` which panics does so only once.
        let old = brain.place.by_name();
        let left = std::mem::replace(&mut brain.place, ChartPlace::Saved(Box::new(old.clone())));
        let renames = self.renames_since(&left, &old);
        let was_in = Vec::from_iter(old.path().map(|name| renames.of(name)));
        let (machine, has_stayed) = self.place_for(&old, &was_in, &renames, brain.mind.now);
        let chart = self.chart();
        let path = chart.path_to(machine.current());
        if let ChartPlace::In(version, old_machine) = &left {
            let goes_on = |name: Text| path.iter().any(|&state| chart.state(state).name == renames.of(name));
            leave(version, old_machine, goes_on, &mut brain.mind, access.lend());
        }

        old.path().for_each(|name| changes.note_state(name, &renames, chart));
        let kept = self.memories_kept_by(brain, &mut changes);
        self.keep_constants_of(brain, &mut changes);
        brain.mind.outline = outline.clone();
        brain.mind.state = machine.current();
        brain.mind.memory = self.blank_memory();
        restore(&kept, &mut brain.mind);
        brain.place = ChartPlace::In(self.version.clone(), machine);
        self.tune(&mut brain.mind, &mut brain.settings);
        self.give_first_values(&kept, &mut brain.mind, access.seen());

        let mut runner = MachineRunner::new(&self.program, &mut brain.mind, access);
        path.iter().filter(|&&state| !was_in.contains(&chart.state(state).name)).for_each(|&it| runner.entry(it));
        changes.step = (!has_stayed).then(|| Step::by_no_edge(old.state.0, brain.state(), HAS_CHANGED));
        changes
    }

    fn renames_since(&self, left: &ChartPlace, old: &NamedPlace) -> Renames {
        let outline = &self.program.outline;
        let mut renames = Renames::default();
        match left {
            ChartPlace::In(version, _) => renames = Renames::between(&version.outline, outline),
            ChartPlace::Saved(_) if old.has_ended && !outline.has_the_state(old.state.0) => {
                renames.add_an_end(old.state.0, outline, &[]);
            }
            ChartPlace::Saved(_) => {}
        }
        renames
    }

    /// Where a brain goes on, and whether that is the innermost state that it was in.
    fn place_for(&self, old: &NamedPlace, was_in: &[Text], renames: &Renames, now: f64) -> (StateMachine<f64>, bool) {
        let chart = self.chart();
        let nearest = was_in.iter().rev().find_map(|name| chart.state_named(name));
        let state = chart.first_within(nearest.unwrap_or(Chart::START));
        let has_stayed = was_in.last() == Some(&chart.state(state).name);
        let records = old.records.clone().renamed(|name| renames.of(name).to_owned());
        (StateMachine::resume(chart, state, if has_stayed { old.entered } else { now }, &records), has_stayed)
    }

    /// By memory of this machine: the value that a brain brings for it.
    fn memories_kept_by(&self, brain: &mut Brain, changes: &mut Changes) -> Vec<Option<Datum>> {
        changes.note_memories("memory", brain.place.slots(), &self.program.outline.memory);
        let mut kept = Vec::new();
        for memory @ (name, kind) in &self.program.memory {
            let old = brain.memory_in(slot_of(memory));
            let new = old.and_then(|old| kind.refit(old));
            if let (Some(old), None) = (old, &new) {
                changes.lost.push(format!("the memory `{name}` held {old}, which is not {}", kind.in_words()));
            }
            kept.push(new);
        }
        if let Some(settings) = &mut brain.settings {
            settings.new_memories.clear();
        }
        kept
    }

    /// Rehearses `born` on a copy, and takes from that just the memories which were not kept.
    fn give_first_values(&self, kept: &[Option<Datum>], mind: &mut Mind, me: Option<&G::Me<'_>>) {
        let Some(born) = self.program.born.as_ref().filter(|_| kept.contains(&None)) else { return };
        let mut copy = mind.clone();
        copy.journal = Some(Box::default());
        copy.begin(Running::Machine, mind.now);
        born.run_one_by_one(&mut Access::only_to_see(me).acting(&mut copy), |copy| restore(kept, copy));
        mind.memory = copy.memory;
        mind.dice = copy.dice;
    }

    pub(super) fn blank_memory(&self) -> Box<[Datum]> {
        self.program.memory.iter().map(blank_of).collect()
    }
}

fn restore(kept: &[Option<Datum>], mind: &mut Mind) {
    for (memory, kept) in mind.memory.iter_mut().zip(kept) {
        if let Some(kept) = kept {
            memory.clone_from(kept);
        }
    }
}

/// Runs the exits of an earlier version's active states, but for those that go on.
fn leave<G: Game>(
    version: &Version,
    machine: &StateMachine<f64>,
    goes_on: impl Fn(Text) -> bool,
    mind: &mut Mind,
    access: Access<G>,
) {
    let Some(program) = version.program.downcast_ref::<Program<G>>() else { return };
    let chart = program.chart();
    let mut runner = MachineRunner::new(program, mind, access);
    for &state in chart.path_to(machine.current()).iter().rev().filter(|&&state| !goes_on(chart.state(state).name)) {
        runner.exit(state, machine.since(chart, state));
    }
}
