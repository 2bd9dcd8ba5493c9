//! The loader: from TOML to a [`MachineFile`]. It checks each key and the form of its value, but not what a name means.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::items::WrittenAs;
use super::{
    AbilityFile, About, ByName, ConstantFile, EdgeFile, Extras, HostKeys, Items, MachineFile, NamedItem, Node,
    StateFile,
};
use crate::error::{Error, Result};
use crate::{limits, names};

const MACHINE_KEYS: [&str; 10] =
    ["extends", "about", "start", "constants", "memory", "shared", "let", "born", "from_any_state", "states"];

const STATE_KEYS: [&str; 16] = [
    "about",
    "within",
    "first",
    "remembers",
    "final",
    "patient",
    "at_most",
    "defers",
    "entry",
    "think",
    "can",
    "check_conditions",
    "exit",
    "colour",
    "at",
    "off",
];

/// The longest that `at_most` may be, in seconds.
const LONGEST_STAY: f64 = 1e7;

impl MachineFile {
    /// Reads a machine's table, which may also have a host's keys.
    pub fn read(node: &Node, host: &'static HostKeys) -> Result<Self> {
        node.only(&[&MACHINE_KEYS, host.machine].concat())?;
        limits::STATES.check(node.entries_of("states")?.len() as u64, "").map_err(|error| node.blame(error))?;
        Ok(Self {
            extends: node.under("extends", Node::name)?,
            about: node.under("about", about)?,
            start: node.under("start", Node::name)?,
            constants: by_name(node, "constants", |_, node| ConstantFile::read(node))?,
            memory: by_name(node, "memory", |_, node| type_name(node))?,
            shared: by_name(node, "shared", |_, node| type_name(node))?,
            lets: by_name(node, "let", |_, node| node.expression())?,
            born: items(node, "born", Node::expression)?,
            from_any_state: listed(node, "from_any_state", edge)?,
            states: by_name(node, "states", |name, node| state(name, node, host))?,
            extras: Extras { keys: Some(host), ..extras(node, host.machine) },
        })
    }
}

fn state(name: &str, node: &Node, host: &HostKeys) -> Result<StateFile> {
    check_keys(name, node, &[&STATE_KEYS, host.state].concat())?;
    Ok(StateFile {
        about: node.under("about", about)?,
        within: node.under("within", Node::name)?,
        first: node.under("first", Node::name)?,
        remembers: node.under("remembers", Node::flag)?,
        is_final: node.under("final", Node::flag)?,
        patient: node.under("patient", Node::flag)?,
        at_most: node.under("at_most", |node| node.number_in(0.0, LONGEST_STAY))?,
        defers: items(node, "defers", Node::name)?,
        entry: items(node, "entry", Node::expression)?,
        think: items(node, "think", Node::expression)?,
        can: listed(node, "can", ability)?,
        check_conditions: listed(node, "check_conditions", edge)?,
        exit: items(node, "exit", Node::expression)?,
        colour: node.under("colour", Node::colour)?,
        at: node.under("at", place)?,
        off: node.under("off", Node::flag)?,
        extras: extras(node, host.state),
    })
}

/// Refuses an unknown key of a state, with advice for those who know other statechart formats.
fn check_keys(name: &str, state: &Node, keys: &[&str]) -> Result<()> {
    state.only(keys).map_err(|error| {
        let entries = state.entries().unwrap_or_default();
        match entries.iter().find(|(key, _)| !keys.contains(key)) {
            Some(("transitions" | "edges" | "on", _)) => error.with_fix("its edges go under `check_conditions`"),
            Some((key, child)) if child.value.is_table() && Error::suggestion(key, keys.iter().copied()).is_none() => {
                error.with_fix(format!("to nest a state, put it beside the others, with `within = \"{name}\"`"))
            }
            _ => error,
        }
    })
}

fn edge(node: &Node) -> Result<EdgeFile> {
    node.only(&["to", "back", "reason", "when", "weight", "then", "off"])?;
    Ok(EdgeFile {
        to: node.under("to", Node::name)?,
        back: node.under("back", Node::flag)?,
        reason: node.need("reason", "\"some words\"")?.name()?,
        when: node.under("when", Node::expression)?,
        weight: node.under("weight", Node::expression)?,
        then: items(node, "then", Node::expression)?,
        off: node.under("off", Node::flag)?,
    })
}

fn ability(node: &Node) -> Result<AbilityFile> {
    node.only(&["name", "when", "do", "off"])?;
    Ok(AbilityFile {
        name: node.need("name", "\"some words\"")?.name()?,
        when: node.under("when", Node::expression)?,
        actions: items(node, "do", Node::expression)?,
        off: node.under("off", Node::flag)?,
    })
}

pub(super) fn about(node: &Node) -> Result<About> {
    node.read("a sentence in quotes").map(About)
}

/// The checker knows which types there are, and lists them if this is none of them.
pub(super) fn type_name(node: &Node) -> Result<String> {
    node.read("its type in quotes, such as \"number\", \"flag\" or \"point\"")
}

fn place(node: &Node) -> Result<[f64; 2]> {
    let wanted = "[x, y], each from -10000 to 10000";
    let at: [f64; 2] = node.read(wanted)?;
    if at.iter().all(|number| number.abs() <= 1e4) { Ok(at) } else { node.not(wanted) }
}

pub(super) fn extras(node: &Node, keys: &[&str]) -> Extras {
    let own = node.value.as_table().into_iter().flatten().filter(|(key, _)| keys.contains(&key.as_str()));
    Extras { values: Arc::new(own.map(|(key, value)| (key.clone(), value.clone())).collect()), keys: None }
}

fn by_name<T>(owner: &Node, key: &str, read: impl Fn(&str, &Node) -> Result<T>) -> Result<ByName<T>> {
    let entry = |(name, node): (&str, Node)| {
        names::check(name).map_err(|error| node.blame(error))?;
        Ok((name.to_owned(), read(name, &node)?))
    };
    owner.entries_of(key)?.into_iter().map(entry).collect()
}

pub(super) fn items<'a, T>(owner: &Node<'a>, key: &str, read: impl Fn(&Node<'a>) -> Result<T>) -> Result<Items<T>> {
    let Some(list) = owner.get(key) else { return Ok(Items::default()) };
    let written = if list.value.is_array() { WrittenAs::InBrackets } else { WrittenAs::WithNoBrackets };
    Ok(Items { all: list.items().iter().map(read).collect::<Result<_>>()?, written })
}

/// A list of edges or abilities, no two of which may have one name.
fn listed<T: NamedItem>(owner: &Node, key: &str, read: fn(&Node) -> Result<T>) -> Result<Items<T>> {
    let list = items(owner, key, read)?;
    let mut seen = BTreeSet::new();
    if let Some(place) = list.iter().position(|item| !seen.insert(item.name())) {
        let cause = format!("another in this list has the {} `{}`", T::NAMING, list[place].name());
        return owner.path.key(key).item(place).refuse(cause, "reword one of them");
    }
    Ok(list)
}
