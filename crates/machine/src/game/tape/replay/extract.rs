//! One tick as a `[[tests]]` entry, whose `given` is what the game answered.
//!
//! A test should be easy to read and should outlast edits, so it is first written with round times and no dice. Each
//! draft is run as the game's own `run_file_tests` would run it, and the first that passes is kept.

use std::cell::RefCell;
use std::sync::Arc;

use toml::Table;

use super::Tape;
use super::edited::Edited;
use super::moment::{TickInput, TickResult};
use super::playhead::{MadeCall, Taped, WordRole};
use super::test_draft::{Effects, TestDraft};
use crate::error::{Error, KeyPath, Result};
use crate::file::Node;
use crate::game::machine::Machine;
use crate::game::tape::format::Folded;
use crate::text::visible;

/// A test of one moment.
pub struct Extracted {
    /// The label of the file that it is for.
    pub file: &'static str,
    /// What it shows.
    pub name: String,
    /// Its keys.
    pub table: Table,
    /// The same under a `[[tests]]` heading, with a comment that says where it is from.
    pub text: String,
    /// Whether it expects a transition.
    pub has_a_step: bool,
    /// A call that it has no value for, as the game was never asked.
    pub lacks: Option<String>,
    /// Whether the machine on the tape passes it too.
    pub passes_unedited: bool,
}

impl Tape {
    /// A test of what the machine does in one of a brain's ticks. Given `edited`, that is the machine as those files have
    /// it, so that the test passes beside them. Otherwise it is the one that ran the tick.
    pub fn extract(&self, brain: usize, tick: u32, edited: Option<&Edited>) -> Result<Extracted> {
        let scene = self.scene(brain, tick, edited)?;
        let take = scene.run();
        let [machine, unedited] = [&scene.machine, &scene.version.machine].map(|it| for_a_trial(it, &scene));
        let (machine, unedited) = (machine?, unedited?);
        let run = |machine: &Machine<Taped>, table: &Table| {
            machine.trial().run_test(&Node::new(KeyPath::default(), &table.clone().into()))
        };
        let mut failure = None;
        let unwritable = RefCell::default();
        for (is_exact, effects) in
            [(false, Effects::Words), (true, Effects::Words), (false, Effects::None), (true, Effects::None)]
        {
            let draft = TestDraft { scene: &scene, take: &take, is_exact, unwritable: &unwritable };
            let plain = draft.table(effects);
            if let Err(error) = run(&machine, &plain) {
                failure = Some(error.in_a_line());
                continue;
            }
            // An edit to an action's arguments shows only in the whole call.
            let stricter = draft.table(Effects::Calls);
            let shows_the_edit = |table: &&Table| run(&machine, table).is_ok() && run(&unedited, table).is_err();
            let telling = [&plain, &stricter].into_iter().find(shows_the_edit).cloned();
            let source = format!("{} at {} s", self.stories[brain].name(), scene.head.stamp.seconds());
            let passes_unedited = telling.is_none();
            let test = written(telling.unwrap_or(plain), &source, unwritable.take(), &scene, take);
            return Ok(Extracted { passes_unedited, ..test });
        }
        let why = unwritable.take().or(failure).unwrap_or_default();
        Err(Error::input(format!("no test repeats this moment ({why})"), "write it in Rust, with `Machine::trial`"))
    }
}

/// A game's functions run in its own trials. Here they give what they gave in the tick.
fn for_a_trial(machine: &Machine<Taped>, scene: &TickInput) -> Result<Machine<Taped>> {
    let functions = scene.asked.iter().filter(|asked| matches!(asked.site.role, WordRole::Function(_)));
    let known =
        |it: &MadeCall| Folded { word: it.site.word, arguments: it.arguments.clone(), value: it.answer.clone() };
    let words = scene.version.vocabulary.words(functions.map(known).collect())?;
    let program = &machine.program;
    let texts = program.sheets.iter().map(|sheet| (sheet.label.clone(), sheet.text.clone())).collect();
    super::edited::load(program.outline.label, &texts, &words)
}

fn written(
    table: Table,
    source: &str,
    unwritable: Option<String>,
    scene: &TickInput,
    TickResult { narration, .. }: TickResult,
) -> Extracted {
    let lacks = narration.unanswered.filter(|_| !narration.is_decided);
    let mut text = format!("# From a tape: {}.\n", visible(source));
    if !Arc::ptr_eq(&scene.machine.program, &scene.version.machine.program) {
        text += "# The machine has been changed since, and this expects what it does now.\n";
    }
    if let Some(call) = &lacks {
        let why = if scene.head.has_panicked { "panicked in" } else { "was never asked" };
        text += &format!("# The game {why} {}, so that gives nothing here.\n", visible(call));
    }
    text.extend(unwritable.map(|why| format!("# A value is left out, as {why}.\n")));
    text += "[[tests]]\n";
    for (key, value) in &table {
        text += &match value.as_array().filter(|items| key == "expect" && items.len() > 1) {
            Some(items) => {
                format!("{key} = [\n{}]\n", String::from_iter(items.iter().map(|item| format!("    {item},\n"))))
            }
            None => format!("{key} = {value}\n"),
        };
    }
    let name = table["name"].as_str().unwrap_or_default().to_owned();
    Extracted {
        file: scene.machine.program.outline.label,
        name,
        table,
        text,
        has_a_step: narration.step.is_some(),
        lacks,
        passes_unedited: true,
    }
}
