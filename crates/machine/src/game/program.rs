//! Loading a game's machine: from its files to its code.

use std::sync::{Arc, OnceLock};

use super::constants::DeclaredConstant;
use super::dialect::GameDialect;
use super::host::Game;
use super::notices;
use super::outline::{Outline, Variable};
use super::sheets::{FileCache, ReadFile, located, whole};
use super::tape::record::{LoadingNotes, Taping};
use crate::chart::{Chart, EdgeIndex};
use crate::error::{Error, KeyPath, Result};
use crate::file::{MachineFile, Mention, NameKind};
use crate::language::{
    Actions, Call, Checker, Code, Datum, EdgeCode, Listening, Looking, StateCode, Test, Text, Type, Weight, Word, Words,
};
use crate::names;

/// The code of a machine, in its chart's order.
pub(super) struct Program<G: Game> {
    pub outline: Arc<Outline>,
    pub states: Vec<StateCode<Test<G>, Actions<G>>>,
    pub edges: Vec<EdgeCode<Test<G>, Actions<G>>>,
    weights: Vec<Option<Weight<G>>>,
    pub born: Option<Actions<G>>,
    pub listens_for: Listening,
    pub memory: Vec<(Text, Type<G>)>,
    pub shared: Vec<(Text, Type<G>)>,
    pub constants: Vec<DeclaredConstant<G>>,
    pub notices: Vec<String>,
    /// Every call in the file, and the messages that it names, so that a test's can be checked.
    pub calls: Vec<Call>,
    heard: Vec<Text>,
    /// Its own file, and then every other that was read for it.
    pub sheets: Vec<ReadFile>,
    /// The most that one tick can be, where one addition is 1.
    pub work: u64,
    /// What a recorder runs in its place. That is made when it is first wanted.
    pub taping: OnceLock<Result<Box<Taping<G>>>>,
}

pub(super) fn slot_of<G: Game>(&(name, kind): &(Text, Type<G>)) -> Variable {
    Variable { name, kind: kind.name() }
}

/// What a memory holds at first.
pub(super) fn blank_of<G: Game>((_, kind): &(Text, Type<G>)) -> Datum {
    kind.blank().unwrap_or(Datum::None)
}

impl<G: Game> Program<G> {
    /// `other` reads the file of a name.
    pub fn load(own: ReadFile, words: &Words<G>, other: &mut dyn FnMut(&str) -> Result<ReadFile>) -> Result<Self> {
        Self::load_with(own, words, other, None)
    }

    /// Loads it again from the same files, with code that notes each answer of the game's.
    pub fn for_a_tape(&self, words: &Words<G>, loading_notes: &LoadingNotes<G>) -> Result<Self> {
        Self::load_with(self.sheets[0].clone(), words, &mut |name| self.sheet_named(name), Some(loading_notes))
    }

    /// One of the files that were read for it.
    pub fn sheet_named(&self, name: &str) -> Result<ReadFile> {
        let unread = || Error::input(format!("`{name}` has not been read"), "use `Machine::reload_with`");
        self.sheets.iter().find(|sheet| sheet.label == name).cloned().ok_or_else(unread)
    }

    /// Its file, with all that that takes from others written out.
    pub fn whole(&self) -> Result<MachineFile> {
        let mut shelf = FileCache { sheets: self.sheets.clone(), other: &mut |name| self.sheet_named(name) };
        whole(&shelf.line_of(self.outline.label)?)
    }

    fn load_with(
        own: ReadFile,
        words: &Words<G>,
        other: &mut dyn FnMut(&str) -> Result<ReadFile>,
        loading_notes: Option<&LoadingNotes<G>>,
    ) -> Result<Self> {
        let label = names::keep(&own.label)?;
        let mut shelf = FileCache { sheets: vec![own], other };
        let line = shelf.line_of(label)?;
        let file = whole(&line)?;
        let checked = Self::check(label, &file, words, &mut shelf, GameDialect { loading_notes });
        let mut program = checked.map_err(|error| located(error, &line))?;
        program.notices.extend(notices::of_cancels(&program));
        if line.len() > 1 {
            program.notices.extend(notices::of_changes(&line[0].file, &whole(&line[1..])?, &file));
        }
        Ok(Self { sheets: shelf.sheets, ..program })
    }

    fn check(
        label: Text,
        file: &MachineFile,
        words: &Words<G>,
        shelf: &mut FileCache,
        dialect: GameDialect<G>,
    ) -> Result<Self> {
        let mut checker = Checker::new(file, words, dialect)?;
        let code = checker.code()?;
        let work = code.work();
        let Code { chart, states, edges, weights, born, listens_for, notices } = code;
        for (kind, files) in checker.words_used.iter().copied().filter_map(Word::other_states) {
            let mentions = Vec::from_iter(checker.mentions.extract_if(.., |mention| mention.kind == kind));
            check_other_states(&mentions, files, shelf)?;
        }
        let heard = checker.names_of(NameKind::HEARD).collect();
        let own = checker.own;
        let outline = Outline {
            label,
            code_of_states: chart.states.iter().map(|state| code_of(file, state.name)).collect(),
            chart,
            actions: checker.actions_written,
            memory: own.memory.iter().map(slot_of).collect(),
            shared: own.shared.iter().map(|memory| (slot_of(memory), blank_of(memory))).collect(),
        };
        let program = Self {
            outline: Arc::new(outline),
            states,
            edges,
            weights,
            born,
            listens_for,
            memory: own.memory,
            shared: own.shared,
            constants: own.constants.into_iter().map(|(name, it)| DeclaredConstant::new(name, it, file)).collect(),
            notices: notices.iter().map(|what| format!("it {what}")).collect(),
            calls: checker.calls,
            heard,
            sheets: Vec::new(),
            work,
            taping: OnceLock::new(),
        };
        for (name, state) in &file.states {
            for (place, deferred) in state.defers.iter().enumerate() {
                let path = KeyPath::default().key("states").key(name).key("defers").item(place);
                program.check_message(deferred).map_err(|error| path.blame(error))?;
            }
        }
        Ok(program)
    }

    /// A file may read any message, so only a name that is much like one which it listens for is refused.
    pub fn check_message(&self, name: &str) -> Result<()> {
        match self.message_meant_by(name) {
            Some(fix) => Err(Error::input(format!("nothing in the machine hears `{name}`"), fix)),
            None => Ok(()),
        }
    }

    /// "Did you mean", if it does not listen for a name but does for one much like it.
    pub fn message_meant_by(&self, name: &str) -> Option<String> {
        Error::suggestion(name, self.heard.iter().copied()).filter(|_| !self.heard.contains(&name))
    }

    #[inline]
    pub fn chart(&self) -> &Chart {
        &self.outline.chart
    }

    pub fn weight(&self, edge: EdgeIndex, look: Looking<G>) -> f32 {
        self.weights[edge.index()].as_ref().map_or(0.0, |weight| weight.get(look))
    }
}

/// Refuses a name that is no state of the machine in any of some files.
fn check_other_states(mentions: &[Mention], files: &[Text], shelf: &mut FileCache) -> Result<()> {
    let Some(first) = mentions.first() else { return Ok(()) };
    let blame = |mention: &Mention, error: Error| match error.spot() {
        Some(_) => error,
        None => mention.path.blame_at(mention.span.start, error),
    };
    let mut known = Vec::new();
    for file in files {
        let machine = shelf.line_of(file).and_then(|line| whole(&line)).map_err(|error| blame(first, error))?;
        known.extend(machine.states.into_iter().filter(|(_, state)| state.off != Some(true)).map(|(name, _)| name));
    }
    known.sort();
    known.dedup();
    match mentions.iter().find(|mention| known.iter().all(|state| state != mention.name)) {
        Some(it) => Err(blame(it, Error::unknown(it.kind.0, it.name, known.iter().map(String::as_str)))),
        None => Ok(()),
    }
}

fn code_of(file: &MachineFile, state: &str) -> String {
    let state = &file.states[state];
    let texts = [&state.entry, &state.think, &state.exit].map(|list| Vec::from_iter(list.iter().map(|it| &it.text)));
    format!("{texts:?}")
}
