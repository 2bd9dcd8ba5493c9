//! A machine's own names: its constants, its memory and its `let`s.

use super::datum::Text;
use super::dialect::{Constant, Dialect};
use super::host::Host;
use super::node::Node;
use super::term::{Store, Type};
use super::words::Words;
use crate::error::Result;
use crate::limits;

const RESERVED: [&str; 12] = ["and", "or", "not", "if", "else", "is", "true", "false", "none", "True", "False", "None"];

/// A machine's own names, each list in the order in which they are written.
pub struct Declarations<'a, H: Host> {
    /// What the file has under `constants`.
    pub constants: Vec<(Text, Constant<H>)>,
    /// The memories that each creature has to itself.
    pub memory: Vec<(Text, Type<H>)>,
    /// The memories that creatures have in common.
    pub shared: Vec<(Text, Type<H>)>,
    pub(super) lets: Vec<(Text, Node<'a>)>,
}

impl<'a, H: Host> Declarations<'a, H> {
    pub(super) fn read(machine: &Node<'a>, words: &Words<H>, dialect: &mut impl Dialect<H>) -> Result<Self> {
        let mut own = Self { constants: Vec::new(), memory: Vec::new(), shared: Vec::new(), lets: Vec::new() };
        for (name, node) in machine.entries_of("constants")? {
            let name = own.new_name(name, &node)?;
            own.constants.push((name, dialect.constant(name, &node)?));
        }
        for (name, node) in machine.entries_of("memory")? {
            own.memory.push((own.new_name(name, &node)?, kept_type(&node, words)?));
        }
        for (name, node) in machine.entries_of("shared")? {
            own.shared.push((own.new_name(name, &node)?, kept_type(&node, words)?));
        }
        for (name, node) in machine.entries_of("let")? {
            own.lets.push((own.new_name(name, &node)?, node));
        }
        Ok(own)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let constants = self.constants.iter().map(|it| it.0);
        constants.chain(self.memory_names()).chain(self.lets.iter().map(|it| it.0))
    }

    pub(super) fn memory_names(&self) -> impl Iterator<Item = &str> {
        self.memory.iter().chain(&self.shared).map(|it| it.0)
    }

    /// A memory, whether it is the creature's own or shared.
    pub(super) fn memory_named(&self, name: &str) -> Option<(Store, usize, Type<H>)> {
        [(Store::Memory, &self.memory), (Store::Shared, &self.shared)].into_iter().find_map(|(store, list)| {
            let place = list.iter().position(|&(other, _)| other == name)?;
            Some((store, place, list[place].1))
        })
    }

    fn new_name(&self, name: &str, node: &Node) -> Result<Text> {
        limits::OWN_NAMES.check(self.names().count() as u64 + 1, "").map_err(|error| node.blame(error))?;
        let is_a_name = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if !is_a_name || name.starts_with(|letter: char| letter.is_ascii_digit()) || RESERVED.contains(&name) {
            return node.refuse(format!("`{name}` can't be used in an expression"), "use a name like `flee_speed`");
        }
        if self.names().any(|other| other == name) {
            return node.refuse(format!("`{name}` is already a constant or a memory"), "rename one of them");
        }
        node.keep(name)
    }
}

fn kept_type<H: Host>(node: &Node, words: &Words<H>) -> Result<Type<H>> {
    let kept = Vec::from_iter(words.types().into_iter().filter(|kind| kind.blank().is_some()));
    if let Some(&kind) = kept.iter().find(|kind| node.value.as_str() == Some(kind.name())) {
        return Ok(kind);
    }
    let names = Vec::from_iter(kept.iter().map(|kind| kind.name()));
    node.not(&format!("its type in quotes: {}", names.join(", ")))
}
