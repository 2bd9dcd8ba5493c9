//! Laying one scenario file over its base.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::file::{File, Node};
use super::lists::LISTS;
use super::source::{Origin, Source};
use super::{Lesson, Scenario};
use crate::constants::Value;
use crate::error::{Error, Result};
use crate::limits;
use crate::species::Catalogue;
use crate::testing::FileTest;
use crate::world::{GroundLook, Validate};

const HEADER: [&str; 3] = ["base", "about", "without"];

/// `chain` holds the sources that led here, to catch a base that leads back to itself.
pub(super) fn read(source: Source, catalogue: &Arc<Catalogue>, chain: &mut Vec<Origin>) -> Result<Scenario> {
    let file = File { source: Arc::new(source) };
    let table = DeTable::parse(&file.source.text).map_err(|error| file.syntax_error(&error))?.into_inner();
    let mut scenario = file.base(table.get("base"), catalogue, chain)?;
    // Only one step back is ever looked at.
    scenario.base = Some(Arc::new(Scenario { base: None, ..scenario.clone() }));
    match &file.source.origin {
        Origin::Builtin(name) => (scenario.root, scenario.plan.name) = (name, (*name).to_owned()),
        Origin::File(path) => {
            scenario.files.insert(0, path.clone());
            scenario.plan.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        Origin::Text => scenario.plan.name = file.source.label(),
    }
    scenario.plan.about = table.get("about").map(|about| file.parse("about", about)).transpose()?.unwrap_or_default();
    if let Some(without) = table.get("without") {
        file.clear_lists(without, &mut scenario.plan)?;
    }
    // A table of this name holds the constants of a species that is called `ground`.
    let ground = table.get("ground").filter(|node| !node.get_ref().is_table());
    if let Some(node) = ground {
        let mut floor: GroundLook = file.parse("ground", node)?;
        floor.validate(&scenario.plan, catalogue).map_err(|error| file.blame_within(node, error.about("ground")))?;
        scenario.plan.ground = Some(floor);
    }
    // The same goes for these.
    let tests = table.get("tests").filter(|node| node.get_ref().is_array());
    scenario.tests = tests.map(|node| file.tests(node)).transpose()?.unwrap_or_default();
    let unless_a_species =
        |key: &str| table.get(key).filter(|_| catalogue.constants.iter().all(|it| it.section_and_name().0 != key));
    let (species, lesson) = (unless_a_species("species"), unless_a_species("lesson"));
    species.iter().try_for_each(|node| file.machines(node, &mut scenario))?;

    let optional = [("ground", ground), ("tests", tests), ("species", species), ("lesson", lesson)];
    let is_read = |key: &str| {
        LISTS.contains(&key)
            || HEADER.contains(&key)
            || optional.iter().any(|(name, node)| *name == key && node.is_some())
    };
    let mut seen = Vec::new();
    for (key, node) in table.iter().filter(|(key, _)| !is_read(key.get_ref())) {
        file.constants(key.get_ref(), key.span(), node, &mut scenario, &mut seen)?;
    }
    for (list, node) in LISTS.into_iter().filter_map(|list| Some((list, table.get(list)?))) {
        file.list(list, node, &mut scenario.plan, &scenario.catalogue)?;
        scenario.spots.insert(list.to_owned(), file.spot(node.span()));
    }
    let read_lesson =
        |node| file.parse::<Lesson>("lesson", node)?.checked(&scenario).map_err(|error| file.blame_within(node, error));
    scenario.lesson = lesson.map(read_lesson).transpose()?.map(Arc::new);
    Ok(scenario)
}

impl File {
    fn base(&self, node: Option<&Node>, catalogue: &Arc<Catalogue>, chain: &mut Vec<Origin>) -> Result<Scenario> {
        let (origin, folder) = match &self.source.origin {
            Origin::Builtin("empty") if node.is_none() => return Ok(Scenario::blank(catalogue.clone())),
            Origin::File(path) => (Origin::File(path.canonicalize().unwrap_or(path.clone())), path.parent()),
            other => (other.clone(), None),
        };
        let usual = catalogue.scenario_names().find(|&name| name == "classic").unwrap_or("empty");
        let name = node.map(|node| self.parse::<String>("base", node)).transpose()?.unwrap_or(usual.to_owned());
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

    fn tests(&self, list: &Node) -> Result<Vec<FileTest>> {
        let read = |node: &Node| {
            let mut test: FileTest = self.parse("tests", node)?;
            test.check().map_err(|error| self.blame_within(node, error))?;
            test.place = self.spot(node.span()).place();
            if let (Some(save), Origin::File(path)) = (&mut test.save, &self.source.origin) {
                *save = path.with_file_name(&save);
            }
            Ok(test)
        };
        list.get_ref().as_array().into_iter().flatten().map(read).collect()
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
        let meant = LISTS
            .into_iter()
            .chain(HEADER)
            .chain(["species", "tests", "lesson"])
            .find(|known| strsim::damerau_levenshtein(&key.to_lowercase(), known) <= 1);
        match (node.get_ref(), meant) {
            (DeValue::Table(table), _) if is_section || (meant.is_none() && !table.is_empty()) => {
                table.iter().try_for_each(|(name, node)| {
                    self.constants(&format!("{key}.{}", name.get_ref()), name.span(), node, scenario, seen)
                })
            }
            _ if key == "tests" => {
                Err(blame(Error::input("it is a list", "start each with `[[tests]]`, in double brackets")))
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
}
