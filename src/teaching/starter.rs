//! The answer that a learner starts from, and where it is kept on a disk.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::Task;
use super::likeness::Likeness;
use crate::catalogue::Catalogue;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::{Files, with_forward_slashes};
use crate::scenario::Scenario;
use crate::text::numbered_stems;

const OPENING: &str = "# Your answer to a lesson. Change the machine in the workbench, or here.\n";

impl Task {
    /// A built-in lesson by its number or its name, or else a teacher's file.
    pub fn open(name: &Path, files: &dyn Files, catalogue: &Catalogue) -> Result<Self> {
        let level = Scenario::open_lesson(files, name, catalogue)?;
        if level.nearest_lesson().is_none() || level.is_an_answer {
            let fix = "give one that has a `[lesson]` table";
            return Err(Error::input("this file sets no lesson", fix).at(name.display()));
        }
        Ok(Self::of(&level))
    }

    /// It has the machines to start from, and the tests too if writing those is the task. `path` is that of the task's
    /// file, which a built-in lesson does not need.
    pub fn starter(&self, path: Option<&Path>) -> Result<Document> {
        let keeps_tests = !self.tested.is_empty();
        let Some(path) = path else {
            // A built-in file ends with its machines and then its tests, and their comments are worth keeping.
            let machines = self.level.chain().find_map(|it| it.document.text_of_machines(keeps_tests));
            let text = format!("{OPENING}answers = {}\n{}", Value::from(self.name()), machines.unwrap_or_default());
            return Ok(Document::new(Origin::Text(self.name().to_owned()), &text));
        };
        let path = Value::from(with_forward_slashes(path));
        let text = format!("{OPENING}answers = {path}\n");
        let starter = Document::new(Origin::Text(self.name_of_an_answer()), &text);

        let mut machines = Table::new();
        for name in self.species.iter().filter(|&name| self.level.plan.machines.contains_key(name)) {
            machines.insert(name.clone(), self.level.brain_of(name)?.to_table().into());
        }
        let mut values = starter.values()?;
        values.extend((!machines.is_empty()).then(|| ("species".to_owned(), machines.into())));
        if keeps_tests && let Some(Value::Array(mut tests)) = self.public().document.values()?.remove("tests") {
            let mut are_given = self.public().tests.iter().map(|test| !test.hidden && test.save.is_none());
            tests.retain(|_| are_given.next() == Some(true));
            values.extend((!tests.is_empty()).then(|| ("tests".to_owned(), tests.into())));
        }
        let stamp = self.stamp().with_the_starter(Likeness::as_written(&values, &self.species, keeps_tests));
        values.insert("task_stamp".to_owned(), stamp.to_string().into());
        starter.going_on_to_say(values)
    }

    fn name_of_an_answer(&self) -> String {
        format!("my-{}", self.name())
    }

    /// The learner's own answer in the working folder, if they have begun one.
    pub fn answer_in(&self, files: &dyn Files) -> Option<PathBuf> {
        let Some(own) = self.level.own_file() else {
            return Some(PathBuf::from(format!("{}.toml", self.name()))).filter(|path| files.is_taken(path));
        };
        // A file of that name may answer another task of that name. One that can't be read is still the learner's work.
        let is_for_another = |path: &Path| {
            let values = Document::handed_in(path, files).and_then(|document| document.values());
            let task = |values: Table| Some(files.resolve(values.get("answers")?.as_str()?.as_ref()));
            values.is_ok_and(|values| task(values) != Some(files.resolve(own)))
        };
        let stem = self.name_of_an_answer();
        let taken =
            numbered_stems(&stem).map(|stem| PathBuf::from(stem + ".toml")).take_while(|path| files.is_taken(path));
        taken.filter(|path| !is_for_another(path)).last()
    }

    /// The starter, as a new file in the working folder. It is not written yet.
    pub fn starter_in(&self, files: &dyn Files) -> Result<Document> {
        let starter = self.starter(self.level.own_file())?;
        Ok(starter.with_origin(Origin::File(files.free_name(&starter.name(), "toml"))))
    }

    /// Writes the starter, unless the learner has an answer already. Returns its path, and whether it is new.
    pub fn begin_in(&self, files: &dyn Files) -> Result<(PathBuf, bool)> {
        if let Some(path) = self.answer_in(files) {
            return Ok((path, false));
        }
        let starter = self.starter_in(files)?;
        let path = PathBuf::from(starter.label());
        files.write(&path, &starter.bytes()).map(|()| (path, true))
    }
}
