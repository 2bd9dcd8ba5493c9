//! The grammar of `[[tests]]`, which every host reads. A host adds the keys for its own world.

use glam::Vec2;
use serde_json::Value as Json;

use super::{ByName, Extras, Node, read};
use crate::error::{KeyPath, Result};

/// One test.
#[derive(Clone, Debug, PartialEq)]
pub struct TestFile {
    /// What it shows.
    pub name: String,
    /// The state that its creature is put in.
    pub state: Option<String>,
    /// What is then done to that creature.
    pub setup: Setup,
    /// What must follow, in order.
    pub expect: Vec<Expectation>,
    /// The keys that only its host knows.
    pub extras: Extras,
}

/// What a test does to its creature: at its start, or before an expectation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// Values for its memories.
    pub memory: ByName<Json>,
    /// Messages that it is sent.
    pub hears: Vec<MessageFile>,
    /// Whether every chance succeeds from now on.
    pub chance: Option<bool>,
    /// The reason of the edge that has all the luck from now on: its chances succeed, and it wins its choice.
    pub lucky: Option<String>,
}

/// A message in a test.
#[derive(Clone, Debug, PartialEq)]
pub struct MessageFile {
    /// Its name.
    pub name: String,
    /// The point that it carries.
    pub point: Option<Vec2>,
    /// The number that it carries.
    pub number: Option<f32>,
}

/// One thing that must happen.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// What is done first.
    pub setup: Setup,
    /// What must happen, unless one of the host's keys says that.
    pub outcome: Option<Expected>,
    /// The seconds allowed. The default is one tick, or no time at all for `is_in`.
    pub within: Option<f64>,
    /// The keys that only its host knows.
    pub extras: Extras,
}

/// What any host can expect of a creature.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// Its next transition leads into this state, and perhaps has this reason.
    To(String, Option<String>),
    /// It takes no transition.
    Stays,
    /// It is in this state, which may be a parent, when the time is up.
    IsIn(String),
}

/// The keys that a host adds to a test.
pub struct TestKeys {
    /// Those of a test.
    pub test: &'static [&'static str],
    /// Those of an expectation that say what must happen, in the place of `to`, `stays` or `is_in`.
    pub outcomes: &'static [&'static str],
    /// The other keys of an expectation.
    pub expectation: &'static [&'static str],
    /// The most seconds that `within` may be.
    pub longest: f64,
}

const SETUP_KEYS: [&str; 4] = ["memory", "hears", "chance", "lucky"];
const OUTCOME_KEYS: [&str; 3] = ["to", "stays", "is_in"];

impl TestFile {
    /// Reads one test. Its names are not checked until it runs, so that a test may be written before its state is.
    pub fn read(node: &Node, host: &TestKeys) -> Result<Self> {
        Self::read_with_parts(node, host, &[])
    }

    /// The same for a host whose messages have more parts. It reads those itself.
    pub(crate) fn read_with_parts(node: &Node, host: &TestKeys, parts: &[&str]) -> Result<Self> {
        node.only(&[&["name", "state", "expect"][..], &SETUP_KEYS, host.test].concat())?;
        let name: String = node.maybe("name", "what it shows, in quotes")?.unwrap_or_default();
        if name.is_empty() {
            return node.path.key("name").refuse("the test has no name", "add `name = \"what it shows\"`");
        }
        let expect =
            node.items_of("expect").iter().map(|it| Expectation::read(it, host, parts)).collect::<Result<Vec<_>>>()?;
        if expect.is_empty() {
            return node.path.key("expect").refuse("the test expects nothing", "add `expect = { to = \"STATE\" }`");
        }
        let state = node.under("state", Node::name)?;
        Ok(Self { name, state, setup: Setup::read(node, parts)?, expect, extras: read::extras(node, host.test) })
    }

    /// The way to one of its expectations, given the way to itself.
    pub fn path_of_expectation(own: &KeyPath, place: usize) -> KeyPath {
        own.key("expect").item(place)
    }
}

impl Expectation {
    fn read(node: &Node, host: &TestKeys, parts: &[&str]) -> Result<Self> {
        let outcomes = [&OUTCOME_KEYS, host.outcomes].concat();
        node.only(&[&outcomes[..], &["reason", "within"], &SETUP_KEYS, host.expectation].concat())?;
        let says_nothing =
            |value: &toml::Value| value.as_bool() == Some(false) || value.as_table().is_some_and(|it| it.is_empty());
        let given = outcomes.iter().filter(|&&key| node.value.get(key).is_some_and(|value| !says_nothing(value)));
        let to = node.under("to", Node::name)?;
        let reason = node.under("reason", Node::name)?;
        if given.count() != 1 || (reason.is_some() && to.is_none()) {
            let cause = format!("each expectation needs one of `{}`", outcomes.join("`, `"));
            return node.path.refuse(cause, "write just one, as in `{ to = \"STATE\" }`");
        }
        let stays = node.under("stays", Node::flag)?.filter(|&stays| stays).map(|_| Expected::Stays);
        let is_in = node.under("is_in", Node::name)?.map(Expected::IsIn);
        Ok(Self {
            setup: Setup::read(node, parts)?,
            outcome: to.map(|to| Expected::To(to, reason)).or(stays).or(is_in),
            within: node.under("within", |node| node.number_in(0.0, host.longest))?,
            extras: read::extras(node, &[host.outcomes, host.expectation].concat()),
        })
    }
}

impl Setup {
    fn read(node: &Node, parts: &[&str]) -> Result<Self> {
        Ok(Self {
            memory: node.entries_of("memory")?.iter().map(|(name, it)| ((*name).to_owned(), it.plain())).collect(),
            hears: node.items_of("hears").iter().map(|it| MessageFile::read(it, parts)).collect::<Result<_>>()?,
            chance: node.under("chance", Node::flag)?,
            lucky: node.under("lucky", Node::name)?,
        })
    }
}

impl MessageFile {
    fn read(node: &Node, parts: &[&str]) -> Result<Self> {
        if !node.value.is_table() {
            return Ok(Self { name: node.name()?, point: None, number: None });
        }
        node.only(&[&["name", "point", "number"], parts].concat())?;
        let name = node.need("name", "\"alarm\"")?.name()?;
        Ok(Self { name, point: node.maybe("point", "[x, y]")?, number: node.maybe("number", "a number")? })
    }
}
