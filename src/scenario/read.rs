//! Laying one document over its base.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::{Table, Value};

use super::lists::LISTS;
use super::rival::has_an_entrant_s_brain;
use super::{COPY_OF_THE_TASK, Lesson, Scenario};
use crate::catalogue::Catalogue;
use crate::document::{Document, Origin, decode, locate};
use crate::error::{Aim, Error, PathStep, Result};
use crate::files::Files;
use crate::species::Picture;
use crate::testing::FileTest;
use crate::text::shortened;
use crate::world::{Contest, Validate};
use crate::{limits, names, save};

const OTHER_KEYS: [&str; 11] = [
    "task_stamp",
    "base",
    "about",
    "without",
    "goal",
    "species",
    "tests",
    "lesson",
    "answers",
    "against",
    "plays_second",
];

/// How to fetch the sprites and the rival that a document names.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    /// Gives a sprite's bytes, in hex.
    pub sprite: &'a dyn Fn(&str) -> Result<String>,
    pub rival: &'a dyn Fn(&str) -> Result<Document>,
}

impl Sources<'_> {
    pub const NONE: Self = Self { sprite: &|name| Err(unread(name)), rival: &|name| Err(unread(name)) };
}

pub(super) fn unread(name: &str) -> Error {
    Error::input(format!("`{}` has not been read", shortened(name)), "open the file again")
}

/// Finds the files that a document names.
pub(super) struct Reader<'a> {
    files: &'a dyn Files,
    catalogue: Arc<Catalogue>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn Files, catalogue: &Catalogue) -> Result<Self> {
        catalogue.validate()?;
        Ok(Self { files, catalogue: Arc::new(catalogue.clone()).program().clone() })
    }

    /// A built-in scenario of this name, or else the file at this path from `folder`.
    pub fn find(&self, name: &Path, folder: &Path) -> Result<Document> {
        if let Some(&(name, text)) = self.catalogue.scenarios.iter().find(|(known, _)| name.as_os_str() == *known) {
            return Ok(Document::new(Origin::Builtin(name), text));
        }
        let path = folder.join(name);
        if !self.files.is_taken(&path) && name.extension().is_none() && name.components().count() <= 1 {
            return Err(Error::unknown("scenario or file", &name.to_string_lossy(), self.catalogue.scenario_names()));
        }
        let bytes = self.files.read(&path, limits::SCENARIO_BYTES)?;
        if bytes.starts_with(save::MAGIC.as_bytes()) {
            let cause = "this is a save, and a scenario is needed here";
            return Err(Error::input(cause, "give a scenario's name or a .toml file").at(path.display()));
        }
        Document::of_file(&path, &bytes)
    }

    pub fn find_lesson(&self, name: &Path, folder: &Path) -> Result<Document> {
        let is_a_file = name.extension().is_some() || self.files.is_taken(&folder.join(name));
        match Document::of_a_lesson(&name.to_string_lossy()) {
            Err(_) if is_a_file => self.find(name, folder),
            built_in => built_in,
        }
    }

    /// `chain` holds the documents that led here, to catch a base that leads back to itself.
    pub fn read(&self, document: Document, chain: &mut Vec<Origin>) -> Result<Scenario> {
        let values = document.values()?;
        let base = match document.origin {
            Origin::Builtin("empty") if !values.contains_key("base") => Scenario::blank(self.catalogue.clone()),
            _ => self.base(&document, &values, chain)?,
        };
        let sprite = |name: &str| self.sprite(&document.folder().join(name));
        let rival = |name: &str| self.rival(Path::new(name), document.folder());
        Scenario::over(Arc::new(base), document.clone(), values, Sources { sprite: &sprite, rival: &rival })
    }

    /// Reads a document's base. For a learner's work, that is the lesson that it answers.
    fn base(&self, document: &Document, values: &Table, chain: &mut Vec<Origin>) -> Result<Scenario> {
        let key = if values.get("answers").is_some_and(|it| !it.is_table()) { "answers" } else { "base" };
        let blame = |error: Error| locate(error.about(key), [document]).at(document.label());
        if key == "answers" && values.contains_key("base") {
            return Err(blame(Error::input("an answer has its lesson for its base", "leave out `base`")));
        }
        let usual = self.catalogue.scenario_names().find(|&name| name == "classic").unwrap_or("empty");
        let name: PathBuf = match values.get(key) {
            Some(Value::Integer(number)) if key == "answers" => number.to_string().into(),
            name => name.map_or(Ok(usual.into()), decode).map_err(blame)?,
        };
        let origin = document.file().map_or(document.origin.clone(), |path| Origin::File(self.files.resolve(path)));
        // Text that is in no file may share its name with any other, and nothing can name it as a base.
        if !matches!(origin, Origin::Text(_)) && chain.contains(&origin) {
            return Err(blame(Error::input(
                "the chain of bases leads back to this file",
                "end it at a built-in scenario",
            )));
        }
        chain.push(origin);
        let length = chain.iter().filter(|origin| !matches!(origin, Origin::Builtin(_))).count();
        limits::BASES.check(length as u64, "base").map_err(blame)?;

        let find = if key == "answers" { Self::find_lesson } else { Self::find };
        let copy =
            values.get(COPY_OF_THE_TASK).and_then(|copy| copy.get("text")?.as_str()).filter(|_| key == "answers");
        let base = match copy {
            Some(text) => {
                Document::new(Origin::Text(name.file_stem().unwrap_or_default().to_string_lossy().into()), text)
            }
            None => find(self, &name, document.folder()).map_err(blame)?,
        };
        let may_be_quoted = self.may_be_quoted(&base);
        let cause = format!("`{}` is not a good scenario file", shortened(&base.label()));
        let silent =
            || blame(Error::input(cause, "if it is meant as one, end its name with .toml to see what is wrong"));
        self.read(base, chain).map_err(|error| if may_be_quoted { error } else { silent() })
    }

    /// Whether an error may show a line of this document. Someone else's scenario could name any file on the disk as
    /// its base, so only `.toml` files are quoted.
    fn may_be_quoted(&self, document: &Document) -> bool {
        let is_toml =
            |path: &Path| self.files.resolve(path).extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        document.file().is_none_or(is_toml)
    }

    fn rival(&self, name: &Path, folder: &Path) -> Result<Document> {
        let not_toml = || Error::input("a rival's file must end in .toml", "rename it");
        Some(Document::of_an_entry(name, folder, self.files)?).filter(|it| self.may_be_quoted(it)).ok_or_else(not_toml)
    }

    fn sprite(&self, path: &Path) -> Result<String> {
        if self.files.stamp(path).is_none() {
            let cause = format!("there is no file `{}`", shortened(&path.to_string_lossy()));
            return Err(Error::input(cause, "put an SVG or a PNG there"));
        }
        let bytes = self.files.read(path, limits::SPRITE_BYTES)?;
        Picture::of(&bytes)?;
        Ok(hex::encode(bytes))
    }
}

impl Scenario {
    /// Lays a document, whose parsed `values` are given, over its base.
    pub(super) fn over(base: Arc<Self>, document: Document, mut values: Table, sources: Sources) -> Result<Self> {
        if base.plan.is_judged {
            // It has been handed in, and must not fail for what the rest of its class has written.
            names::make_room_for(document.text().len());
        }
        let mut scenario = Self::blank(base.catalogue.clone());
        scenario.plan = base.plan.clone();
        scenario.plan.name = document.name();
        scenario.document = Arc::new(document);
        scenario.rival = base.rival.clone();
        scenario.base = Some(base);
        let has_a_brain = has_an_entrant_s_brain(&values);

        // A species may have the name of a key, and then a table under that key holds its constants.
        let is_a_section = |key: &str| scenario.catalogue.program().has_section(key);
        let [species, lesson] =
            ["species", "lesson"].map(|key| (!is_a_section(key)).then(|| values.remove(key)).flatten());
        let [answers, against, plays_second] =
            ["answers", "against", "plays_second"].map(|key| take_unless_a_table(&mut values, key));
        scenario.is_an_answer = answers.is_some();
        scenario.is_an_entry = scenario.base().plan.contest().is_some() && (scenario.is_an_answer || has_a_brain);
        values.retain(|key, _| key != COPY_OF_THE_TASK || answers.is_none());
        let has_own_rival = species.as_ref().is_some_and(|all| all.get(Contest::SIDES[1]).is_some());

        // A machine is merged from several documents, and its mistake may be in any of them.
        let documents = Vec::from_iter(scenario.chain().map(|it| it.document.clone()));
        let in_any = |error: Error| locate(error, documents.iter().map(|it| &**it));
        let in_its_own = |error: Error| locate(error, [&*documents[0]]);
        if let Some(species) = species {
            scenario.lay_machines(&species, sources.sprite).map_err(in_any)?;
        }
        scenario.lay(values, lesson).map_err(in_its_own)?;
        scenario.keep_the_lesson_s_fair_play();
        if scenario.is_an_answer {
            scenario.take_up_the_lesson();
        }
        scenario.rival.take_if(|_| has_own_rival);
        scenario.choose_a_rival(against.filter(|_| !has_own_rival), plays_second, sources).map_err(in_its_own)?;
        scenario.plan.check_fair_play(&scenario.catalogue).map_err(in_any)?;
        Ok(scenario)
    }

    fn choose_a_rival(&mut self, against: Option<Value>, plays_second: Option<Value>, sources: Sources) -> Result<()> {
        if let Some(name) = against {
            let find = || self.need_a_contest().and_then(|_| (sources.rival)(&decode::<String>(&name)?));
            let document = find().map_err(|error| error.about("against"))?;
            self.rival = Some(Arc::new(self.arena().entry(document)?));
        }
        let plays_second =
            plays_second.as_ref().map(decode).transpose().map_err(|error| error.under("plays_second"))?;
        self.seat_the_rival(plays_second)
    }

    fn lay(&mut self, mut values: Table, lesson: Option<Value>) -> Result<()> {
        let under = |key: &'static str| move |error: Error| error.under(key);
        values.remove("base");
        for key in ["by", "task_stamp"] {
            take_unless_a_table(&mut values, key).map_or(Ok(String::new()), |it| decode(&it)).map_err(under(key))?;
        }
        self.plan.about = values.remove("about").map_or(Ok(String::new()), |it| decode(&it)).map_err(under("about"))?;
        values.remove("without").map_or(Ok(()), |lists| self.leave_out(&lists)).map_err(under("without"))?;
        let [ground, tests] = ["ground", "tests"].map(|key| take_unless_a_table(&mut values, key));
        let lists = LISTS.each_ref().map(|list| values.remove(list.name));
        let goal = values.remove("goal");

        let mut seen = Vec::new();
        for (key, value) in values.iter() {
            self.lay_constants(key, value, &mut seen)?;
        }
        for (list, items) in LISTS.iter().zip(lists).filter_map(|(list, items)| Some((list, items?))) {
            (list.lay)(&items, self).map_err(under(list.name))?;
        }
        if let Some(goal) = goal {
            self.plan.goal = Some(self.checked(&goal).map_err(under("goal"))?);
        }
        if let Some(ground) = ground {
            self.plan.ground = Some(self.checked(&ground).map_err(under("ground"))?);
        }
        self.tests = tests.map_or(Ok(Vec::new()), |tests| self.read_tests(&tests)).map_err(under("tests"))?.into();
        let lesson = lesson.map(|lesson| decode::<Lesson>(&lesson)?.checked(self));
        self.lesson = lesson.transpose().map_err(under("lesson"))?.map(Arc::new);
        Ok(())
    }

    fn checked<T: serde::de::DeserializeOwned + Validate>(&self, value: &Value) -> Result<T> {
        let mut item: T = decode(value)?;
        item.validate(&self.plan, &self.catalogue).map(|()| item)
    }

    fn read_tests(&self, list: &Value) -> Result<Vec<FileTest>> {
        let written: Vec<Value> = decode(list)?;
        let read = |(number, test)| FileTest::read(test).map_err(|error| error.under(PathStep::Item(number)));
        let mut tests = written.iter().enumerate().map(read).collect::<Result<Vec<_>>>()?;
        for (test, place) in tests.iter_mut().zip(self.document.source().places_of("tests")) {
            test.place = place;
            test.save = test.save.take().map(|save| self.document.folder().join(save));
        }
        Ok(tests)
    }

    /// Reads whatever is under a key as constants, whether it is written with tables or with dots.
    fn lay_constants(&mut self, key: &str, value: &Value, seen: &mut Vec<String>) -> Result<()> {
        let of_the_key = |error: Error| error.about(key).aiming_at(Aim::Key);
        let mut known = LISTS.iter().map(|list| list.name).chain(OTHER_KEYS);
        let meant = known.find(|known| strsim::damerau_levenshtein(&key.to_lowercase(), known) <= 1);
        let refusal = match (value, meant) {
            (Value::Table(table), _) if self.catalogue.has_section(key) || (meant.is_none() && !table.is_empty()) => {
                return table.iter().try_for_each(|(name, it)| self.lay_constants(&format!("{key}.{name}"), it, seen));
            }
            _ if key == "tests" => Error::input("it is a list", "start each with `[[tests]]`, in double brackets"),
            (_, Some(meant)) => Error::unknown("key", key, [meant]),
            _ if key == "entity" => Error::input("there is no such key", "did you mean `entities`?"),
            _ if key == "seed" => Error::input("a scenario has no seed", "leave it out: each run is given one"),
            _ if seen.iter().any(|other| other == key) => Error::input("it is set twice", "keep one"),
            _ => {
                self.catalogue.constant(key).map_err(of_the_key)?;
                seen.push(key.to_owned());
                return decode(value)
                    .and_then(|it| self.plan.set(key, &it, &self.catalogue))
                    .map_err(|it| it.about(key));
            }
        };
        Err(of_the_key(refusal))
    }
}

/// Takes a key's value out, unless it is a table. A table there holds the constants of a species with the key's name.
fn take_unless_a_table(values: &mut Table, key: &str) -> Option<Value> {
    values.get(key).is_some_and(|it| !it.is_table()).then(|| values.remove(key)).flatten()
}
