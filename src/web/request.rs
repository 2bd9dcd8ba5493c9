//! What the page asks the workbench to open: from its address, from a saved page, or from a file that was chosen.

use std::path::PathBuf;

use serde::Deserialize;

use super::browser::Browser;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::scenario::{Scenario, new_seed};
use crate::text::shortened;
use crate::workbench::Session;

#[derive(Deserialize)]
pub(super) struct Request {
    /// A built-in scenario, or a file that the browser keeps.
    scenario: Option<PathBuf>,
    lesson: Option<String>,
    /// A whole document, and what to call it.
    text: Option<String>,
    name: Option<String>,
    seed: Option<String>,
}

impl Request {
    pub fn carry_out(self, session: &mut Session) -> Result<()> {
        let seed = seed(self.seed.as_deref())?;
        if let Some(text) = self.text {
            let document = Document::new(Origin::Text(shortened(self.name.as_deref().unwrap_or("level"))), &text);
            session.change_scenario(Scenario::read(&Browser, document, &session.scenario().catalogue)?, seed)?;
        } else if let Some(lesson) = self.lesson {
            session.open_lesson(lesson.as_ref(), seed);
        } else if self.scenario.is_some() || self.seed.is_some() {
            session.open_on_seed(&self.scenario.unwrap_or(session.scenario().catalogue.opens.into()), seed);
        }
        Ok(())
    }
}

/// Parses a seed, or picks one if none is given. It comes as text, because JavaScript's numbers can't hold every seed.
pub(super) fn seed(text: Option<&str>) -> Result<u64> {
    let refusal = |text| Error::input(format!("`{}` is not a seed", shortened(text)), "use a whole number").at("seed");
    text.map_or_else(new_seed, |text| text.parse().map_err(|_| refusal(text)))
}
