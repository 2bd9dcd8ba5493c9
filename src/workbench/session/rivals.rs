//! Choosing whom the open entry plays against: a rung of the ladder, a file or a link.

use std::path::Path;

use super::Session;
use crate::document::Document;
use crate::error::Result;

impl Session {
    /// Restarts the contest against a rival. `None` keeps the present rival.
    pub fn play_against(&mut self, rival: Option<&Path>, plays_second: bool) {
        let seated = self.seat(rival, plays_second);
        self.show_any_error(seated);
    }

    fn seat(&mut self, rival: Option<&Path>, plays_second: bool) -> Result<()> {
        let scenario = self.scenario().against(rival, plays_second, &*self.files)?;
        self.end_undo_step();
        self.undoably("the choice of rival", |session| session.rebuild(scenario, session.world().seed()))?;
        self.clock.paused = false;
        Ok(())
    }

    /// Plays against a document. A level names its rival by a path, so a document that is in no file is written to one
    /// first.
    pub(super) fn play_against_a_document(&mut self, rival: &Document) -> Result<()> {
        self.scenario().arena().entry(rival.clone())?;
        let plays_second = self.scenario().plan.contest().is_some_and(|contest| contest.plays_second);
        if let Some(path) = rival.file().filter(|_| !self.is_in_a_page()) {
            return self.seat(Some(path), plays_second);
        }
        let folder = self.scenario().document.folder().join("rivals");
        self.files.make_folder(&folder)?;
        let path = self.files.free_name(&folder.join(rival.name()).to_string_lossy(), "toml");
        self.files.write(&path, &rival.bytes())?;
        self.seat(Some(&path), plays_second)
    }

    pub fn play_against_a_link(&mut self, link: &str) {
        let seated = Document::in_a_link(link).and_then(|rival| self.play_against_a_document(&rival));
        self.show_any_error(seated);
    }
}
