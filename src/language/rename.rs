//! Following a state's new name into the expressions that ask about it.

use std::ops::Range;

use antnest_machine::language::syntax::{self, Form, Syntax};
use serde::{Deserialize, Serialize};
use toml::Value;

use super::Machines;
use super::edit::{Edit, rename_state};
use super::family::ancestors;

/// One state's change of name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Renaming {
    pub species: String,
    /// The species that extend it, and so have the state too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heirs: Vec<String>,
    pub from: String,
    pub to: String,
}

impl Renaming {
    /// What an edit to a species' machine renames, if anything.
    pub fn by(edit: &Edit, species: &str, machines: &Machines) -> Option<Self> {
        let Edit::RenameState(from, to) = edit else { return None };
        let heirs = machines.keys().filter(|name| ancestors(machines, name).any(|it| it == species)).cloned().collect();
        Some(Self { species: species.to_owned(), heirs, from: from.clone(), to: to.clone() })
    }

    pub fn is_of(&self, species: &str) -> bool {
        species == self.species || self.heirs.iter().any(|heir| heir == species)
    }

    /// What a state of any species is called afterwards.
    pub fn of<'a>(&'a self, species: &str, state: &'a str) -> &'a str {
        if self.is_of(species) && state == self.from { &self.to } else { state }
    }

    /// Rewrites every machine's expressions to use the new name. `namesakes` are the other species that have a state of
    /// the old name.
    pub fn follow_into(&self, machines: &mut Machines, namesakes: &[&str]) {
        for (species, machine) in machines.iter_mut() {
            if let Some(changes) = machine.as_table_mut().filter(|_| self.heirs.contains(species)) {
                rename_state(changes, &self.from, &self.to);
            }
            let scope = Scope { renaming: self, species, namesakes, definitions: definitions_in(machine) };
            each_expression(machine, &mut |text| scope.rewrite(text));
        }
    }
}

/// One machine, whose expressions are being rewritten.
struct Scope<'a> {
    renaming: &'a Renaming,
    species: &'a str,
    namesakes: &'a [&'a str],
    /// Each `let` and each memory that is set, with the text that gives it a value.
    definitions: Vec<(String, String)>,
}

impl Scope<'_> {
    fn rewrite(&self, text: &mut String) {
        let Ok(syntax) = syntax::parse(text) else { return };
        let mut changes = Vec::new();
        self.find_changes(text, &syntax, &mut changes);
        for (span, new) in changes.into_iter().rev() {
            text.replace_range(span, &new);
        }
    }

    fn find_changes(&self, text: &str, syntax: &Syntax, changes: &mut Vec<(Range<usize>, String)>) {
        if let Some(change) = self.change_to(text, syntax) {
            return changes.push(change);
        }
        for part in syntax.parts() {
            self.find_changes(text, part, changes);
        }
    }

    fn change_to(&self, text: &str, syntax: &Syntax) -> Option<(Range<usize>, String)> {
        let Renaming { from, to, .. } = self.renaming;
        let is_the_name = |side: &&Syntax| matches!(&side.form, Form::Text(name) if name == from);
        let written = |part: &Syntax| &text[part.span.clone()];
        // What gives the state, the name in quotes, and how to ask about two names at once.
        let (state, name, joint) = match &syntax.form {
            Form::Compare(left, sign, right) => {
                let (state, name) =
                    [(left, &**right), (right, &**left)].into_iter().find(|(_, name)| is_the_name(name))?;
                (written(state).to_owned(), name, if sign.text == "==" { "or" } else { "and" })
            }
            Form::Word(_, word, parts) => match (&*word.text, &parts[..]) {
                ("is_in", [entity, name]) if is_the_name(&name) => {
                    (format!("state_of({})", written(entity)), name, "or")
                }
                ("in", [state, list]) => (written(state).to_owned(), list.parts().into_iter().find(is_the_name)?, ","),
                _ => return None,
            },
            _ => return None,
        };
        let source = Some(self.with_definitions(&state)).filter(|source| source.contains("state_of"))?;
        let subjects = match source.contains("state_of(id())") {
            true => vec![self.species],
            false => source.split(['\'', '"']).skip(1).step_by(2).collect(),
        };
        let is_ours = subjects.iter().any(|species| self.renaming.is_of(species));
        let is_theirs = subjects.iter().any(|species| self.namesakes.contains(species));
        let new = format!("'{}'", to.replace('\\', "\\\\").replace('\'', "\\'"));
        match (is_ours, is_theirs) {
            (false, true) => None,
            (_, false) if is_ours || self.namesakes.is_empty() => Some((name.span.clone(), new)),
            // It may be asked of either species, so both names count.
            _ if joint == "," => Some((name.span.clone(), format!("{}, {new}", written(name)))),
            _ => {
                let renamed = [&text[syntax.span.start..name.span.start], &new, &text[name.span.end..syntax.span.end]];
                Some((syntax.span.clone(), format!("({} {joint} {})", written(syntax), renamed.concat())))
            }
        }
    }

    /// A text, followed by all that gives its names their values.
    fn with_definitions(&self, text: &str) -> String {
        let mut source = text.to_owned();
        let mut unused = self.definitions.clone();
        let is_used =
            |source: &str, name: &str| source.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == name);
        while let Some(place) = unused.iter().position(|(name, _)| is_used(&source, name)) {
            source += &format!(" {}", unused.swap_remove(place).1);
        }
        source
    }
}

fn definitions_in(machine: &mut Value) -> Vec<(String, String)> {
    let lets = machine.get("let").and_then(Value::as_table).into_iter().flatten();
    let mut definitions = Vec::from_iter(lets.filter_map(|(name, it)| Some((name.clone(), it.as_str()?.to_owned()))));
    each_expression(machine, &mut |text| {
        if let Ok(Syntax { form: Form::Assign(name, _), .. }) = syntax::parse(text) {
            definitions.push((name.text, text.clone()));
        }
    });
    definitions
}

/// Visits every text of a machine, but for those that are prose.
fn each_expression(value: &mut Value, visit: &mut dyn FnMut(&mut String)) {
    match value {
        Value::String(text) => visit(text),
        Value::Array(items) => {
            for item in items {
                each_expression(item, visit);
            }
        }
        Value::Table(table) => {
            let is_prose =
                |key: &str, value: &Value| value.is_str() && ["about", "reason", "name", "picture"].contains(&key);
            for (key, value) in table.iter_mut() {
                if !is_prose(key, value) {
                    each_expression(value, visit);
                }
            }
        }
        _ => {}
    }
}
