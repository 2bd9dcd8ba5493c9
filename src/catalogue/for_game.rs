//! Taking a machine home: its file as `antnest_machine` loads it in another game, under a list of what that must supply.

use antnest_machine::Words;
use antnest_machine::file::{Extras, MachineFile};
use antnest_machine::language::{Checker, Host, Type, Word};
use antnest_machine::tape::Taped;
use toml_edit::{DocumentMut, Item};

use super::Catalogue;
use crate::error::{Error, Result};
use crate::language::dialect::{AntDialect, Known};
use crate::language::host::FromFile;
use crate::language::seat::Seat;
use crate::text::visible;

impl Catalogue {
    /// The text of a game's file for a species' whole machine.
    pub(crate) fn file_for_a_game(&self, species: &str, mut machine: MachineFile) -> Result<String> {
        let mut left_out = keys_of(&std::mem::take(&mut machine.extras), "");
        for (name, state) in &mut machine.states {
            left_out.extend(keys_of(&std::mem::take(&mut state.extras), &format!("states.{name}.")));
        }

        let mut comment = vec![
            format!("The machine of `{species}`, for the crate antnest-machine. Load it with `Machine::parse`."),
            "The ant world ticks 30 times a second, and moves a creature after its turn. Distances are in pixels."
                .into(),
        ];
        comment.extend(self.needs_of(&machine)?);
        comment.push(String::new());
        if !left_out.is_empty() {
            comment.push(format!("Left out, as only the ant world has them: {}.", left_out.join(", ")));
        }
        comment.push("Left out with the rest of the scenario: its comments, its tests and its other species.".into());
        let comment = comment.iter().map(|line| format!("# {}", visible(line)).trim_end().to_owned() + "\n");
        Ok(String::from_iter(comment) + "\n" + &text_of(&machine)?)
    }

    /// Lines on the words and the types that a machine uses, beyond the standard ones.
    fn needs_of(&self, machine: &MachineFile) -> Result<Vec<String>> {
        let known = Known { names: self.names(), scents: self.scents() };
        let mut checker = Checker::new(machine, self.vocabulary(), AntDialect::new(&known, Seat::Entrant))?;
        checker.code()?;
        let standard = Taped::standard_words();
        let is_used = |word: &&Word<FromFile>| checker.words_used.iter().any(|used| std::ptr::eq(*used, *word));
        let words = self.vocabulary().iter().filter(is_used).filter(|word| !is_among(word, &standard));
        let words = Vec::from_iter(words);

        let in_words = words.iter().flat_map(|word| word.takes.iter().chain([&word.gives]));
        let in_memories = checker.own.memory.iter().chain(&checker.own.shared).map(|(_, kind)| kind);
        let mut used = Vec::from_iter(in_words.chain(in_memories).copied());
        used.extend(used.clone().into_iter().filter_map(Type::item));
        let standard_types = Vec::from_iter(standard.types().into_iter().map(Type::name));
        let mut types = self.vocabulary().types();
        types.retain(|kind| used.contains(kind) && !standard_types.contains(&kind.name()));

        let mut lines = vec![String::new(), "It needs nothing beyond `Words::standard`.".to_owned()];
        if !words.is_empty() {
            lines[1] = "Your game must add these words to `Words::standard`:".to_owned();
            lines.extend(
                words.into_iter().flat_map(|word| [format!("  {}", typed(word)), format!("      {}", word.about)]),
            );
        }
        if !types.is_empty() {
            lines.extend(["", "It must supply these types, each with `value!`:"].map(str::to_owned));
            lines.extend(types.into_iter().map(|kind| match kind.item() {
                Some(item) => format!("  {0}: a list, which `\"{1}\" / \"{0}\"` declares.", kind.name(), item.name()),
                None => format!("  {}: {}", kind.name(), kind.about()),
            }));
        }
        if !machine.shared.is_empty() {
            lines.extend(["", "For its `shared` memory, give each squad a `Shared`."].map(str::to_owned));
        }
        Ok(lines)
    }
}

fn keys_of(extras: &Extras, prefix: &str) -> Vec<String> {
    let values = extras.to_value();
    values.as_table().into_iter().flat_map(|table| table.keys()).map(|key| format!("`{prefix}{key}`")).collect()
}

/// Whether a game has a word already. Those for lists come with each type of list.
fn is_among(word: &Word<FromFile>, standard: &Words<Taped>) -> bool {
    fn takes<H: Host>(word: &Word<H>) -> Vec<&str> {
        word.takes.iter().map(|kind| kind.name()).collect()
    }
    let mut namesakes =
        standard.iter().filter(|it| (&it.usage.name, it.usage.style) == (&word.usage.name, word.usage.style));
    namesakes.any(|other| takes(other) == takes(word) || (other.section, word.section) == ("Lists", "Lists"))
}

/// Such as `is_within(range, point): number, point -> flag`.
fn typed(word: &Word<FromFile>) -> String {
    let takes = String::from_iter(word.takes.iter().map(|kind| format!(" {},", kind.name())));
    format!("{}:{} -> {}", word.usage, takes.trim_end_matches(','), word.gives.name())
}

/// A machine as it would be written by hand: a heading for each state, and a line for each edge.
fn text_of(machine: &MachineFile) -> Result<String> {
    let unwritten = |why: String| Error::failure(format!("the machine can't be written: {why}"), "report this");
    let text = toml::to_string(machine).map_err(|why| unwritten(why.to_string()))?;
    let mut document: DocumentMut = text.parse().map_err(|why: toml_edit::TomlError| unwritten(why.to_string()))?;
    for (mut key, item) in document.iter_mut() {
        match (key.get(), item.as_table_mut()) {
            ("states", Some(states)) => {
                states.iter_mut().filter_map(|(_, state)| state.as_table_mut()).for_each(put_on_lines);
            }
            (_, Some(table)) => put_on_lines(table),
            (_, None) => put_on_a_line(&mut key, item),
        }
    }
    Ok(document.to_string())
}

fn put_on_lines(table: &mut toml_edit::Table) {
    table.set_implicit(false);
    table.iter_mut().for_each(|(mut key, item)| put_on_a_line(&mut key, item));
}

/// A list of tables gets a line for each.
fn put_on_a_line(key: &mut toml_edit::KeyMut, item: &mut Item) {
    let is_tall = item.is_array_of_tables();
    key.leaf_decor_mut().clear();
    item.make_value();
    if let Some(list) = item.as_array_mut().filter(|_| is_tall) {
        list.iter_mut().for_each(|table| table.decor_mut().set_prefix("\n    "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
}
