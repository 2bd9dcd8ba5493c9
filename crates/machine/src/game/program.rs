//! Loading a game's machine: from its file, and those that it extends, to its code.

use std::sync::Arc;

use super::brain::{KeptName, Version};
use super::mind::Game;
use crate::chart::{Chart, EdgeIndex};
use crate::error::{Error, KeyPath, Result, Source};
use crate::file::{Family, HostKeys, MachineFile, NameKind, Node};
use crate::language::{
    Actions, Call, Checker, Code, EdgeCode, Listening, Looking, StateCode, Test, Text, Type, Weight, Words,
};
use crate::limits;

static KEYS: HostKeys = HostKeys { machine: &["tests"], state: &[], merged_by_name: &[], expressions: &[] };

/// One file, as it was read.
#[derive(Clone)]
pub(super) struct Sheet {
    pub label: String,
    text: String,
    pub file: MachineFile,
}

impl Sheet {
    pub fn read(label: String, text: &str) -> Result<Self> {
        limits::MACHINE_BYTES.check(text.len() as u64, "").map_err(|error| error.at(&label))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let source = || Source { label: label.clone(), text: &text };
        let table = toml::Value::Table(text.parse().map_err(|error| source().syntax_error(&error))?);
        let file = MachineFile::read(&Node::new(KeyPath::default(), &table), &KEYS);
        let file = file.map_err(|error| Source::locate(error, [source()]).at(&label))?;
        Ok(Self { label, text, file })
    }

    /// Itself, the file that it extends, and so on. `other` reads the file of a name.
    pub fn with_ancestors(self, other: &mut dyn FnMut(&str) -> Result<Self>) -> Result<Vec<Self>> {
        let mut sheets = vec![self];
        while let Some(name) = sheets.last().and_then(|last| last.file.extends.clone()) {
            // A circle is refused with the rest of the checks.
            if sheets.iter().any(|sheet| sheet.label == name) {
                break;
            }
            let has_room = limits::ANCESTORS.check(sheets.len() as u64 + 1, "extends");
            let parent = has_room.and_then(|()| other(&name));
            // An error that is in the other file's text has its line already.
            let blame = |error: Error| {
                if error.spot().is_some() {
                    error
                } else {
                    located(error.about("extends"), &sheets[sheets.len() - 1..])
                }
            };
            sheets.push(parent.map_err(blame)?);
        }
        Ok(sheets)
    }
}

/// Gives an error the line that its path leads to, in whichever file has most of that path.
pub(super) fn located(error: Error, sheets: &[Sheet]) -> Error {
    let sources = sheets.iter().map(|sheet| Source { label: sheet.label.clone(), text: &sheet.text });
    Source::locate(error, sources).at(&sheets[0].label)
}

/// The code of a machine, in its chart's order.
pub(super) struct Program<G: Game> {
    pub version: Arc<Version>,
    pub states: Vec<StateCode<Test<G>, Actions<G>>>,
    pub edges: Vec<EdgeCode<Test<G>, Actions<G>>>,
    weights: Vec<Option<Weight<G>>>,
    pub born: Option<Actions<G>>,
    pub listens_for: Listening,
    pub memory: Vec<(Text, Type<G>)>,
    pub notices: Vec<String>,
    /// Every call in the file, and the messages that it names, so that a test's can be checked.
    pub calls: Vec<Call>,
    heard: Vec<Text>,
}

impl<G: Game> Program<G> {
    /// `sheets` are a file and its ancestors, in order.
    pub fn of(sheets: &[Sheet], words: &Words<G>) -> Result<Self> {
        let family = Family::from_iter(sheets.iter().map(|sheet| (sheet.label.clone(), sheet.file.clone())));
        let outside = |name: &str| Err(Error::unknown("file", name, []));
        for (place, Sheet { label, file, .. }) in sheets.iter().enumerate().rev() {
            let base = family.base_of(label, &outside);
            let checked = base.and_then(|base| base.map_or(Ok(()), |base| base.check_switches(file)));
            checked.map_err(|error| located(error, &sheets[place..=place]))?;
        }
        let whole = family.whole(&sheets[0].label, &outside);
        whole.and_then(|whole| Self::check(&whole, words)).map_err(|error| located(error, sheets))
    }

    fn check(file: &MachineFile, words: &Words<G>) -> Result<Self> {
        let top = KeyPath::default();
        if !file.shared.is_empty() {
            let fix = "keep it in your game, and give the machine words to read and write it";
            return top.key("shared").refuse("a game's brains have no memory in common", fix);
        }
        let mut checker = Checker::new(file, words, ())?;
        let Code { chart, states, edges, weights, born, listens_for, notices } = checker.code()?;
        let heard = checker.names_of(NameKind::HEARD).collect();
        let memory = checker.own.memory;
        let version = Arc::new(Version {
            chart,
            slots: memory.iter().map(|&(name, kind)| (KeptName(name), KeptName(kind.name()))).collect(),
            blank_memory: memory.iter().filter_map(|(_, kind)| kind.blank()).collect(),
        });
        let notices = notices.iter().map(|what| format!("it {what}")).collect();
        let program =
            Self { version, states, edges, weights, born, listens_for, memory, notices, calls: checker.calls, heard };
        for (name, state) in &file.states {
            for (place, deferred) in state.defers.iter().enumerate() {
                let path = top.key("states").key(name).key("defers").item(place);
                program.check_message(deferred).map_err(|error| path.blame(error))?;
            }
        }
        Ok(program)
    }

    /// A file may read any message, so only a name that is much like one which it listens for is refused.
    pub fn check_message(&self, name: &str) -> Result<()> {
        match Error::suggestion(name, self.heard.iter().copied()).filter(|_| !self.heard.contains(&name)) {
            Some(fix) => Err(Error::input(format!("nothing in the machine hears `{name}`"), fix)),
            None => Ok(()),
        }
    }

    #[inline]
    pub fn chart(&self) -> &Chart {
        &self.version.chart
    }

    pub fn weight(&self, edge: EdgeIndex, look: Looking<G>) -> f32 {
        self.weights[edge.index()].as_ref().map_or(0.0, |weight| weight.get(look))
    }
}
