//! Changing a scenario, which is always done by changing its document and reading that again.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use antnest_machine::file::MachineFile;
use toml::{Table, Value};

use super::Scenario;
use super::lists::{LISTS, changed_alike, leave_out};
use super::read::{Sources, unread};
use super::{renumber, sprites};
use crate::constants::Applies;
use crate::document::{Document, Origin, clash, decode, merge, to_toml};
use crate::error::Result;
use crate::files::{Files, with_forward_slashes};
use crate::world::{Contest, Plan};

impl Scenario {
    /// This scenario with another document. It keeps its base and its sprites, so no file is read.
    pub(super) fn with_document(&self, document: Document) -> Result<Self> {
        let sprite = |name: &str| self.sprites.get(name).cloned().ok_or_else(|| unread(name));
        let rival = |name: &str| self.rival.as_ref().map(|rival| rival.document.clone()).ok_or_else(|| unread(name));
        let base = self.base.clone().unwrap_or_else(|| Arc::new(Self::blank(self.catalogue.program().clone())));
        let values = document.values()?;
        Ok(Self::over(base, document, values, Sources { sprite: &sprite, rival: &rival })?.with_overrides_of(self))
    }

    pub(super) fn saying(&self, values: Table) -> Result<Self> {
        self.with_document(self.document.saying(values)?)
    }

    /// This scenario with a new text for its document. Its base and its sprites are read again.
    pub(crate) fn with_text(&self, text: &str, files: &dyn Files) -> Result<Self> {
        Ok(Self::read(files, self.document.with_text(text), &self.catalogue)?.with_overrides_of(self))
    }

    /// This scenario with its document rewritten so that it gives `plan`. If that starts with other numbers of creatures,
    /// its timed actions follow their entities.
    pub(crate) fn with_plan(&self, plan: &Plan) -> Result<Self> {
        self.saying(self.values_for(&renumber::after_recounting(&self.plan, plan, &self.catalogue), self.base())?)
    }

    /// This scenario with a constant changed in its document. Any override of that constant is dropped.
    pub(crate) fn with_constant(&self, key: &str, value: &crate::constants::ConstantValue) -> Result<Self> {
        let mut scenario = self.clone();
        scenario.overrides.0.remove(key);
        let mut plan = self.plan.clone();
        plan.set(key, value, &self.catalogue)?;
        scenario.with_plan(&plan)
    }

    /// This scenario with its overrides written into its document.
    pub(crate) fn with_overrides_written(&self) -> Result<Self> {
        Self { overrides: Default::default(), ..self.clone() }.with_plan(&self.plan)
    }

    /// This scenario with another's overrides. An override that its machines no longer accept is dropped.
    pub(crate) fn with_overrides_of(mut self, other: &Self) -> Self {
        for (key, value) in &other.overrides.0 {
            let _ = self.set_value(key, value);
        }
        self
    }

    /// A three-way merge: this scenario, with the changes that lead from `original` to `ours` made to it too.
    pub(crate) fn with_changes(&self, original: &Document, ours: &Self, files: &dyn Files) -> Result<Self> {
        let [original, our_values, their_values] = self.to_merge([original, &ours.document, &self.document])?;
        let mut values = merge(&original, &our_values, &their_values);
        values.retain(|key, it| !(self.catalogue.has_section(key) && it.as_table().is_some_and(Table::is_empty)));
        Ok(Self::read(files, self.document.saying(values)?, &self.catalogue)?.with_overrides_of(ours))
    }

    /// Whether [`with_changes`](Self::with_changes) would lose a change, as both have changed one value.
    pub(crate) fn clashes_with(&self, original: &Document, ours: &Self) -> Result<bool> {
        let [original, ours, theirs] = self.to_merge([original, &ours.document, &self.document])?;
        Ok(clash(&original, &ours, &theirs))
    }

    /// The values of an original and of two changed copies. A section that a copy lacks has only lost its constants.
    fn to_merge(&self, [original, ours, theirs]: [&Document; 3]) -> Result<[Table; 3]> {
        let [original, mut ours, mut theirs] = [original.values()?, ours.values()?, theirs.values()?];
        for (section, _) in original.iter().filter(|(key, it)| it.is_table() && self.catalogue.has_section(key)) {
            for copy in [&mut ours, &mut theirs] {
                copy.entry(section).or_insert(Table::new().into());
            }
        }
        Ok([original, ours, theirs])
    }

    /// This scenario as a file at `path`. Its relative paths are rewritten to start from that file's folder.
    pub(crate) fn moved_to(&self, path: &Path, files: &dyn Files) -> Result<Self> {
        let moved = self.document.with_origin(Origin::File(path.to_owned()));
        let [from, to] = [self.document.folder(), moved.folder()].map(|folder| files.resolve(&folder.join(".")));
        let is_built_in = |name: &str| self.catalogue.scenario_names().any(|known| known == name);
        let follow = |value: &mut Value| {
            let Some(name) = value.as_str().filter(|name| from != to && Path::new(name).is_relative()) else { return };
            let target = files.resolve(&from.join(name));
            let name = with_forward_slashes(&pathdiff::diff_paths(&target, &to).unwrap_or(target));
            *value = if is_built_in(&name) { format!("./{name}") } else { name }.into();
        };

        let mut values = self.document.values()?;
        if let Some(rival) = values.get_mut("against").filter(|_| self.has_a_rival_in_a_file()) {
            follow(rival);
        }
        match values.get_mut(if self.is_an_answer { "answers" } else { "base" }) {
            Some(base) if self.base().own_file().is_some() => follow(base),
            None if self.document.origin == Origin::Builtin("empty") => {
                drop(values.insert("base".into(), "empty".into()))
            }
            _ => {}
        }
        for look in looks_with_files(&mut values) {
            follow(&mut look["sprite"]);
        }
        let tests = values.get_mut("tests").and_then(Value::as_array_mut).into_iter().flatten();
        for save in tests.filter_map(|test| test.get_mut("save")) {
            follow(save);
        }
        Ok(Self::read(files, moved.saying(values)?, &self.catalogue)?.with_overrides_of(self))
    }

    /// The same level in a document that needs no other file: its base is built in, and its sprites are within it.
    /// An answer carries a copy of its task.
    pub(crate) fn standing_alone(&self, files: &dyn Files) -> Result<Self> {
        let root = Self::open_in(files, Path::new(self.base().root()), &self.catalogue)?;
        let base = if self.is_an_answer { self.base() } else { &root };
        let mut values = Self { overrides: Default::default(), ..self.clone() }.values_for(&self.plan, base)?;
        match self.is_an_answer {
            true => self.carry_the_task(&mut values, files)?,
            false => _ = values.insert("base".to_owned(), self.base().root().into()),
        }
        if self.has_a_rival_in_a_file() {
            let rival = Contest::SIDES[1];
            values.remove("against");
            values.extend(to_toml(&self.plan.goal).map(|goal| ("goal".to_owned(), goal)));
            put_machine(&mut values, rival, &self.machine(rival)?);
        }
        if self.base.is_none() && !self.plan.about.is_empty() {
            values.insert("about".to_owned(), self.plan.about.as_str().into());
        }
        for look in looks_with_files(&mut values) {
            let picture = look["sprite"].as_str().and_then(|name| self.sprites.get(name));
            look.extend(picture.map(|picture| ("picture".to_owned(), picture.as_str().into())));
        }
        let document = self.document.saying(values)?.with_origin(Origin::Text(self.plan.name.clone()));
        Self::read(files, document, &self.catalogue)
    }

    fn has_a_rival_in_a_file(&self) -> bool {
        self.rival.as_ref().is_some_and(|rival| rival.document.file().is_some())
    }

    /// A document that stands alone, and lists every constant with its meaning.
    pub(crate) fn with_every_constant(&self, files: &dyn Files) -> Result<Document> {
        let mut text = String::from("# An antnest scenario. Edit any value, then run `antnest THIS_FILE`.\n");
        let _ = writeln!(
            text,
            "# A line that you delete takes its value from the base.\nbase = {}",
            Value::from(self.root())
        );
        let names = self.catalogue.names();
        for constants in
            self.catalogue.constants.chunk_by(|it, next| it.section_and_name().0 == next.section_and_name().0)
        {
            let _ = writeln!(text, "\n[{}]", constants[0].section_and_name().0);
            for constant in constants {
                let when = if constant.applies == Applies::AtRestart { "; needs a restart" } else { "" };
                let meaning = crate::text::visible(&constant.meaning);
                let name = toml_edit::Key::new(constant.section_and_name().1);
                let _ = writeln!(text, "# {meaning} ({}{when})", constant.accepts(&names));
                let _ = writeln!(text, "{name} = {}", self.value(&constant.key));
            }
        }
        let mut listing = Self::blank(self.catalogue.clone());
        listing.document = Arc::new(listing.document.with_text(&text));
        let root = Self::open_in(files, Path::new(self.root()), &self.catalogue)?;
        listing.document.saying(listing.values_for(&self.plan, &root)?)
    }

    pub(crate) fn base(&self) -> &Self {
        self.base.as_deref().unwrap_or(self)
    }

    /// The nearest built-in scenario in its chain of bases.
    fn root(&self) -> &'static str {
        let name = |it: &Self| if let Origin::Builtin(name) = it.document.origin { Some(name) } else { None };
        self.chain().find_map(name).unwrap_or("empty")
    }

    /// Its document's values, changed no more than they must be to give the `wanted` plan over this base.
    pub(super) fn values_for(&self, wanted: &Plan, base: &Self) -> Result<Table> {
        let mut values = self.document.values()?;
        // What its document gives now is known only over the base that it was read with.
        let old = self.base.as_ref().filter(|own| own.document == base.document).map(|_| &self.plan);
        for list in LISTS.iter().filter(|list| old.is_none_or(|old| (list.differs)(old, wanted))) {
            list.put(&mut values, self, wanted, &base.plan);
        }
        if wanted.goal != old.unwrap_or(&base.plan).goal {
            self.put_goal(&mut values, wanted, &base.plan);
        }
        if wanted.ground != old.unwrap_or(&base.plan).ground {
            values.extend(to_toml(&wanted.ground).map(|ground| ("ground".to_owned(), ground)));
        }
        for (name, machine) in wanted.machines.iter() {
            let is_own = values.get("species").is_some_and(|all| all.get(name).is_some());
            if old.or((!is_own).then_some(&base.plan)).is_none_or(|old| old.machines.get(name) != Some(machine)) {
                put_machine(&mut values, name, machine);
            }
        }
        for constant in self.catalogue.constants.iter().filter(|it| !self.overrides.0.contains_key(&it.key)) {
            let in_plan = |plan: &Plan| plan.settings.0.get(&constant.key).unwrap_or(&constant.default).clone();
            let (section, name) = constant.section_and_name();
            let written = values.get(&constant.key).or_else(|| values.get(section)?.get(name));
            let written = written.and_then(|value| self.catalogue.check(&constant.key, &decode(value).ok()?).ok());
            if written.unwrap_or_else(|| in_plan(&base.plan)) != in_plan(wanted) {
                put_constant(&mut values, section, name, to_toml(in_plan(wanted)));
            }
        }
        Ok(values)
    }

    fn put_goal(&self, values: &mut Table, wanted: &Plan, base: &Plan) {
        let Some(new) = to_toml(&wanted.goal) else {
            values.remove("goal");
            if base.goal.is_some() {
                leave_out(values, "goal");
            }
            return;
        };
        let written = values.get("goal").zip(to_toml(&self.plan.goal));
        let goal = written.map_or(new.clone(), |(written, old)| changed_alike(written, &old, &new));
        values.insert("goal".to_owned(), goal);
    }
}

fn looks_with_files(values: &mut Table) -> impl Iterator<Item = &mut Table> {
    values.get_mut("species").and_then(Value::as_table_mut).into_iter().flat_map(sprites::looks_with_files)
}

fn put_machine(values: &mut Table, name: &str, machine: &MachineFile) {
    let in_files = Vec::from_iter(looks_with_files(values).map(|look| look["sprite"].clone()));
    let mut machine = Table::from_iter([(name.to_owned(), machine.to_table().into())]);
    // A picture that was read from a file stays in that file.
    for look in
        sprites::all_looks(&mut machine).filter(|look| look.get("sprite").is_some_and(|it| in_files.contains(it)))
    {
        look.remove("picture");
    }
    if let Some(all) = values.entry("species").or_insert(Table::new().into()).as_table_mut() {
        all.extend(machine);
    }
}

/// Writes a constant under its section, unless the document already has its whole key in quotes.
fn put_constant(values: &mut Table, section: &str, name: &str, value: Option<Value>) {
    let key = format!("{section}.{name}");
    let section = (!values.contains_key(&key)).then(|| values.entry(section).or_insert(Table::new().into()));
    match section.and_then(Value::as_table_mut) {
        Some(section) => section.extend(value.map(|value| (name.to_owned(), value))),
        None => values.extend(value.map(|value| (key, value))),
    }
}
