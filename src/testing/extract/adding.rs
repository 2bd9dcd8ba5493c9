//! Adding an extracted test to a level's own text, where it runs against that level's machines.

use std::path::Path;

use toml::{Table, Value};

use super::{ABOUT_A_STAY, Extract};
use crate::Scenario;
use crate::error::Result;
use crate::files::Files;

pub(crate) struct NewTest {
    pub name: String,
    keys: Table,
    is_of_a_stay: bool,
}

impl Extract<'_> {
    /// If no scene repeats the moment, the test opens `save`, which must be made at the moment itself.
    pub fn for_a_level(&self, save: &Path) -> NewTest {
        NewTest {
            name: self.moment.name(),
            keys: self.keys(save, true),
            is_of_a_stay: self.moment.transition.is_none(),
        }
    }
}

impl NewTest {
    /// The scenario, with this test after its own.
    pub fn added_to(&self, scenario: &Scenario, files: &dyn Files) -> Result<Scenario> {
        let mut values = scenario.document.values()?;
        if let Some(tests) = values.entry("tests").or_insert(Value::Array(Vec::new())).as_array_mut() {
            tests.push(self.keys.clone().into());
        }
        let comment = if self.is_of_a_stay { ABOUT_A_STAY } else { "" };
        let headed = format!("{}\n\n{comment}[[tests]]\n", scenario.document.text().trim_end());
        // A file that lists its tests in square brackets can't have a heading for one more.
        let document = scenario.document.with_text(&headed).saying(values.clone());
        scenario.with_text(document.or_else(|_| scenario.document.saying(values))?.text(), files)
    }
}
