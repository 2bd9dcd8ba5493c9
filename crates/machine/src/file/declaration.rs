//! A machine's own names as an editor shows them and takes them back: one line each, as `NAME = VALUE`.

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::write::WriteTable;
use super::{ConstantFile, Edit, Expression, MachineFile, Node, Place, read};
use crate::error::{Error, KeyPath, Result};

/// The four tables in which a machine declares names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum NameTable {
    Memory,
    Shared,
    Constants,
    Lets,
}

/// What a name is declared to be.
#[derive(Clone, Debug, PartialEq)]
pub enum Declaration {
    /// A creature's own memory, of this type.
    Memory(String),
    /// A shared memory, of this type.
    Shared(String),
    /// A constant. If it is only a value, it keeps the range, the unit and so on that it had.
    Constant(ConstantFile),
    /// A named expression.
    Let(Expression),
}

/// One declaration, as an editor shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct DeclarationLine {
    /// The name.
    pub name: String,
    /// `NAME = VALUE`. A constant has only its value here.
    pub line: String,
    /// What a constant means, a memory's type, or a `let`'s expression.
    pub about: String,
}

impl NameTable {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Memory, Self::Shared, Self::Constants, Self::Lets];

    /// Its key in a file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Memory => "memory",
            Self::Shared => "shared",
            Self::Constants => "constants",
            Self::Lets => "let",
        }
    }

    /// The lines of this table of a machine.
    pub fn lines(self, machine: &MachineFile) -> Vec<DeclarationLine> {
        let line = |name: &String, value: &dyn WriteTable, about: &str| {
            let line = Table::from_iter(value.write().map(|value| (name.clone(), value))).to_string();
            DeclarationLine { name: name.clone(), line: line.trim_end().to_owned(), about: about.to_owned() }
        };
        match self {
            Self::Memory => machine.memory.iter().map(|(name, kind)| line(name, kind, kind)).collect(),
            Self::Shared => machine.shared.iter().map(|(name, kind)| line(name, kind, kind)).collect(),
            Self::Lets => machine.lets.iter().map(|(name, it)| line(name, it, &it.text)).collect(),
            Self::Constants => (machine.constants.iter())
                .map(|(name, it)| line(name, &it.value, it.about.as_ref().map_or("", |about| &about.0)))
                .collect(),
        }
    }

    /// The edit that typing `line` asks for, in the place of the line for `old`. An empty line deletes that, and one
    /// with another name renames it.
    pub fn edit(self, old: Option<&str>, line: &str) -> Result<Edit> {
        let not_a_line =
            |_| Error::input("that is not `NAME = VALUE`", "write a name, `=` and a value, with any text in quotes");
        let table = Value::Table(line.parse().map_err(not_a_line)?);
        let entries = Node::new(KeyPath::default(), &table).entries()?;
        let mut edits = Vec::new();
        if let Some(old) = old.filter(|old| entries.iter().all(|(name, _)| name != old)) {
            let place = Place::Declared(old.to_owned());
            edits.push(match entries.first() {
                Some((new, _)) => Edit::Rename(place, (*new).to_owned()),
                None => Edit::Delete(place),
            });
        }
        for (name, node) in entries {
            let declaration = match self {
                Self::Memory => Declaration::Memory(read::type_name(&node)?),
                Self::Shared => Declaration::Shared(read::type_name(&node)?),
                Self::Constants => Declaration::Constant(ConstantFile::read(&node)?),
                Self::Lets => Declaration::Let(node.expression()?),
            };
            edits.push(Edit::Declare(name.to_owned(), declaration));
        }
        Ok(Edit::Several(edits))
    }
}

impl MachineFile {
    pub(super) fn declare(&mut self, name: String, declaration: Declaration) {
        match declaration {
            Declaration::Memory(kind) => _ = self.memory.insert(name, kind),
            Declaration::Shared(kind) => _ = self.shared.insert(name, kind),
            Declaration::Let(expression) => _ = self.lets.insert(name, expression),
            Declaration::Constant(new) => match self.constants.get_mut(&name) {
                Some(old) if new.is_bare => old.value = new.value,
                _ => _ = self.constants.insert(name, new),
            },
        }
    }

    pub(super) fn undeclare(&mut self, name: &str) {
        self.constants.shift_remove(name);
        self.memory.shift_remove(name);
        self.shared.shift_remove(name);
        self.lets.shift_remove(name);
    }
}
