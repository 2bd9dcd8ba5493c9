//! Laying one scenario file over its base.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::Scenario;
use super::source::{Origin, Source, Spot};
use crate::brain::Catalogue;
use crate::constants::Value;
use crate::error::{Error, Result};
use crate::limits;
use crate::world::{Goal, Plan, Validate};

type Node<'a> = Spanned<DeValue<'a>>;

/// In the order in which they are read: a later one may name something from an earlier one.
const LISTS: [&str; 7] = ["nests", "walls", "gates", "entities", "spawners", "actions", "goal"];
const HEADER: [&str; 3] = ["base", "about", "without"];

/// `chain` holds the sources that led here, to catch a base that leads back to itself.
pub(super) fn read(source: Source, catalogue: &Arc<Catalogue>, chain: &mut Vec<Origin>) -> Result<Scenario> {
    let file = File { source: Arc::new(source) };
    let table = DeTable::parse(&file.source.text).map_err(|error| file.syntax_error(&error))?.into_inner();
    let mut scenario = file.base(table.get("base"), catalogue, chain)?;
    match &file.source.origin {
        Origin::Builtin(name) => (scenario.root, scenario.plan.name) = (name, (*name).to_owned()),
        Origin::File(path) => {
            scenario.files.insert(0, path.clone());
            scenario.plan.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        Origin::Text => scenario.plan.name = file.source.label(),
    }
    if let Some(about) = table.get("about") {
        scenario.plan.about = file.parse("about", about)?;
    }
    if let Some(without) = table.get("without") {
        file.clear_lists(without, &mut scenario.plan)?;
    }
    let mut seen = Vec::new();
    for (key, node) in table.iter().filter(|(key, _)| !LISTS.iter().chain(&HEADER).any(|known| key.get_ref() == known))
    {
        file.constants(key.get_ref(), key.span(), node, &mut scenario, &mut seen)?;
    }
    for (list, node) in LISTS.into_iter().filter_map(|list| Some((list, table.get(list)?))) {
        file.list(list, node, &mut scenario.plan, catalogue)?;
        scenario.spots.insert(list.to_owned(), file.spot(node.span()));
    }
    Ok(scenario)
}

struct File {
    source: Arc<Source>,
}

impl File {
    fn spot(&self, span: Range<usize>) -> Spot {
        Spot { source: self.source.clone(), offset: span.start }
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        self.spot(error.span().unwrap_or_default()).syntax_error(error.message())
    }

    fn base(&self, node: Option<&Node>, catalogue: &Arc<Catalogue>, chain: &mut Vec<Origin>) -> Result<Scenario> {
        let (origin, folder) = match &self.source.origin {
            Origin::Builtin("empty") if node.is_none() => return Ok(Scenario::blank(catalogue.clone())),
            Origin::File(path) => (Origin::File(path.canonicalize().unwrap_or(path.clone())), path.parent()),
            other => (other.clone(), None),
        };
        let name = node.map(|node| self.parse::<String>("base", node)).transpose()?.unwrap_or("classic".to_owned());
        let blame = |error: Error| self.spot(node.map(Node::span).unwrap_or_default()).blame(error.about("base"));
        if chain.contains(&origin) {
            return Err(blame(Error::input(
                "the chain of bases leads back to this file",
                "end it at a built-in scenario",
            )));
        }
        chain.push(origin);
        let files = chain.iter().filter(|origin| matches!(origin, Origin::File(_))).count();
        limits::BASES.check(files as u64, "base").map_err(blame)?;
        read(
            Source::find(Path::new(&name), folder.unwrap_or(Path::new("")), catalogue).map_err(blame)?,
            catalogue,
            chain,
        )
    }

    /// Reads whatever is under a key as constants, whether it is written with tables or with dots.
    fn constants(
        &self,
        key: &str,
        span: Range<usize>,
        node: &Node,
        scenario: &mut Scenario,
        seen: &mut Vec<String>,
    ) -> Result<()> {
        let blame = |error: Error| self.spot(span.clone()).blame(error.about(key));
        let is_section = scenario.catalogue.constants.iter().any(|constant| constant.section_and_name().0 == key);
        let meant =
            LISTS.into_iter().chain(HEADER).find(|known| strsim::damerau_levenshtein(&key.to_lowercase(), known) <= 1);
        match (node.get_ref(), meant) {
            (DeValue::Table(table), _) if is_section || (meant.is_none() && !table.is_empty()) => {
                table.iter().try_for_each(|(name, node)| {
                    self.constants(&format!("{key}.{}", name.get_ref()), name.span(), node, scenario, seen)
                })
            }
            (_, Some(meant)) => Err(blame(Error::unknown("key", key, [meant]))),
            _ if key == "entity" => Err(blame(Error::input("there is no such key", "did you mean `entities`?"))),
            _ if key == "seed" => Err(blame(Error::input("a scenario has no seed", "give it with `--seed`"))),
            _ if seen.iter().any(|other| other == key) => Err(blame(Error::input("it is set twice", "keep one"))),
            _ => {
                scenario.catalogue.constant(key).map_err(blame)?;
                scenario.set_value(key, &self.parse::<Value>(key, node)?).map_err(blame)?;
                scenario.spots.insert(key.to_owned(), self.spot(span));
                seen.push(key.to_owned());
                Ok(())
            }
        }
    }

    fn clear_lists(&self, node: &Node, plan: &mut Plan) -> Result<()> {
        for list in self.parse::<Vec<String>>("without", node)? {
            match list.as_str() {
                "nests" => plan.nests.clear(),
                "walls" => plan.walls.clear(),
                "gates" => plan.gates.clear(),
                "entities" => plan.entities.clear(),
                "spawners" => plan.spawners.clear(),
                "actions" => plan.actions.clear(),
                "goal" => plan.goal = None,
                other => {
                    return Err(self.spot(node.span()).blame(Error::unknown("list", other, LISTS).about("without")));
                }
            }
        }
        Ok(())
    }

    fn list(&self, list: &str, node: &Node, plan: &mut Plan, catalogue: &Catalogue) -> Result<()> {
        match list {
            "nests" => self.extend(list, node, plan, catalogue, |plan| &mut plan.nests, |nest| nest.name.clone()),
            "walls" => self.extend(list, node, plan, catalogue, |plan| &mut plan.walls, |wall| wall.name.clone()),
            "gates" => self.extend(list, node, plan, catalogue, |plan| &mut plan.gates, |gate| Some(gate.name.clone())),
            "entities" => self.extend(list, node, plan, catalogue, |plan| &mut plan.entities, |_| None),
            "spawners" => self.extend(list, node, plan, catalogue, |plan| &mut plan.spawners, |_| None),
            "actions" => self.extend(list, node, plan, catalogue, |plan| &mut plan.actions, |_| None),
            _ => {
                let mut goal: Goal = self.parse(list, node)?;
                goal.validate(plan, catalogue).map_err(|error| self.blame_within(node, error))?;
                plan.goal = Some(goal);
                Ok(())
            }
        }
    }

    /// Adds this file's items to its base's. One with the name of one of the base's takes its place.
    fn extend<T: DeserializeOwned + Validate + Clone>(
        &self,
        list: &str,
        node: &Node,
        plan: &mut Plan,
        catalogue: &Catalogue,
        items: fn(&mut Plan) -> &mut Vec<T>,
        name: fn(&T) -> Option<String>,
    ) -> Result<()> {
        let blame = |error: Error| self.spot(node.span()).blame(error.about(list));
        let nodes = match node.get_ref() {
            DeValue::Array(nodes) if nodes.is_empty() && !items(plan).is_empty() => {
                return Err(blame(Error::input(
                    "a list adds to its base's",
                    format!("write `without = [\"{list}\"]` to empty it"),
                )));
            }
            DeValue::Array(nodes) => nodes,
            _ => {
                return Err(blame(Error::input(
                    "it is a list",
                    format!("start each item with `[[{list}]]`, in double brackets"),
                )));
            }
        };
        let inherited = items(plan).len();
        let mut named: std::collections::HashMap<_, _> =
            items(plan).iter().enumerate().filter_map(|(place, item)| Some((name(item)?, (place, false)))).collect();
        let mut places = Vec::new();
        for node in nodes.iter() {
            let (item, end): (T, _) = (self.parse(list, node)?, items(plan).len());
            let place = name(&item).map_or((end, false), |name| {
                let known = named.entry(name).or_insert((end, false));
                (known.0, std::mem::replace(&mut known.1, true))
            });
            match place {
                (_, true) => {
                    return Err(
                        self.blame_within(node, Error::input("the name is used twice", "rename one").about("name"))
                    );
                }
                (place, _) if place < inherited => items(plan)[place] = item,
                _ => items(plan).push(item),
            }
            places.push(place.0);
        }
        plan.check_lengths().map_err(blame)?;
        for (place, node) in places.into_iter().zip(nodes.iter()) {
            let mut item = items(plan)[place].clone();
            item.validate(plan, catalogue).map_err(|error| self.blame_within(node, error))?;
            items(plan)[place] = item;
        }
        Ok(())
    }

    fn parse<T: DeserializeOwned>(&self, key: &str, node: &Node) -> Result<T> {
        let mut value = toml::Value::deserialize(ValueDeserializer::from(node.clone()))
            .map_err(|error| self.syntax_error(&error))?;
        make_whole(&mut value);
        value.try_into().map_err(|error: toml::de::Error| self.blame_within(node, in_plain_words(&error).about(key)))
    }

    /// Points at the line of the key that the error is about, or else at the whole item.
    fn blame_within(&self, node: &Node, error: Error) -> Error {
        fn find(node: &Node, path: &str) -> Option<Range<usize>> {
            let DeValue::Table(table) = node.get_ref() else { return None };
            let (first, rest) = path.split_once('.').unwrap_or((path, ""));
            let found = table.get(first).map(|inner| find(inner, rest).unwrap_or(inner.span()));
            found.or_else(|| find(table.get("set")?, path))
        }
        self.spot(error.key().and_then(|key| find(node, key)).unwrap_or(node.span())).blame(error)
    }
}

/// Turns `33.0` into `33`, which suits a count and a distance alike.
fn make_whole(value: &mut toml::Value) {
    match value {
        toml::Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            *value = toml::Value::Integer(*number as i64)
        }
        toml::Value::Array(items) => items.iter_mut().for_each(make_whole),
        toml::Value::Table(table) => table.iter_mut().for_each(|(_, item)| make_whole(item)),
        _ => {}
    }
}

/// Serde's messages speak of Rust's types. A user needs the key and what to write.
fn in_plain_words(error: &toml::de::Error) -> Error {
    let (message, whole) = (error.message(), error.to_string());
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let inner_key = whole.rsplit_once("\nin `").map(|(_, key)| key.trim_end().trim_end_matches('`'));
    let plain = match (message.split(" `").next().unwrap_or_default(), quoted.as_slice()) {
        ("unknown field", [key]) => {
            Error::input("there is no such key here", "remove it; own constants go under `set`").about(key)
        }
        ("unknown field", [key, known @ ..]) => Error::unknown("key", key, known.iter().copied()).about(key),
        ("unknown variant", [word, known @ ..]) => Error::unknown("choice", word, known.iter().copied()),
        ("missing field", [key]) => Error::input("the key is missing", format!("add `{key} = …`")).about(key),
        _ => {
            let words = [
                ("a sequence of 2 f32 values", "[x, y]"),
                ("f32", "a number"),
                ("f64", "a number"),
                ("u32", "a whole number"),
            ];
            let cause = words.iter().fold(message.to_owned(), |text, (rust, plain)| text.replace(rust, plain));
            Error::input(
                crate::error::shortened(&cause),
                "write the value in that form; a point is [x, y], with decimal points",
            )
        }
    };
    inner_key.into_iter().fold(plain, Error::about)
}
