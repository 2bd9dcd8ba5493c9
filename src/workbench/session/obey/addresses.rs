//! In a page: which work an address leads to, and coming back to the open one after a reload.

use super::opening::Opened;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::Bundle;
use crate::scenario::{Scenario, new_seed};
use crate::teaching::LevelRole;
use crate::text::shortened;
use crate::workbench::command::PageAddress;
use crate::workbench::session::Session;
use crate::workbench::works::{Bookmark, Digest, Provenance, WorkId, work_left_at};

/// Parses a seed, or picks one if none is given.
pub(crate) fn seed_in(text: Option<&str>) -> Result<u64> {
    let refusal = |text| Error::input(format!("`{}` is not a seed", shortened(text)), "use a whole number").at("seed");
    text.map_or_else(new_seed, |text| text.parse().map_err(|_| refusal(text)))
}

impl Session {
    /// Makes this the page's address. If the tab `may_be_reloading`, it comes back to whatever it had open there.
    pub(super) fn go_to(&mut self, address: PageAddress, may_be_reloading: bool) -> Result<Opened> {
        let bookmark = self.bookmark_of_the_tab(&address).filter(|_| may_be_reloading);
        let opened = bookmark.and_then(|bookmark| self.resume(&bookmark)).map_or_else(|| self.at(&address), Ok);
        // An address that is refused must be refused again after a reload, so it gets no bookmark of what was open.
        let unchanged = opened.is_err().then(|| self.bookmark_for(&address));
        self.page = Some((address, unchanged));
        opened
    }

    /// What the page's address opens, with no regard to what its tab had open.
    pub(super) fn start_of_the_page(&self) -> Result<Opened> {
        self.at(self.page.as_ref().map_or(&PageAddress::default(), |(address, _)| address))
    }

    fn at(&self, address: &PageAddress) -> Result<Opened> {
        let catalogue = &self.scenario().catalogue;
        let seed = Some(seed_in(address.seed.as_deref())?);
        if let Some(lesson) = address.lesson.as_ref().filter(|_| address.text.is_none()) {
            return self.lesson(lesson, seed);
        }
        let left = work_left_at(&self.library, &address.whole).filter(|&id| self.library.lists(id));
        if asks_for_nothing(address) {
            let bookmark = self.library.bookmark(Digest::of(&address.whole));
            let resumed = bookmark.map_or_else(|| self.stored(left?, seed).ok(), |bookmark| self.resume(&bookmark));
            return resumed.map_or_else(|| self.built_in(catalogue.opens, seed), Ok);
        }
        self.at_a_link(address, left, seed)
    }

    /// The user's own work from a link, which an earlier release may have `left`, or else a new one.
    fn at_a_link(&self, address: &PageAddress, left: Option<WorkId>, seed: Option<u64>) -> Result<Opened> {
        let catalogue = &self.scenario().catalogue;
        let name = shortened(address.name.as_deref().unwrap_or("level"));
        let scenario = address.scenario.as_deref().unwrap_or(catalogue.opens);
        let contents = Digest::of_parts(&[&name, address.text.as_deref().unwrap_or(scenario)]);
        let origin = if address.is_of_a_saved_page { Provenance::Page(contents) } else { Provenance::Link(contents) };
        let left = left.map(|id| self.stored(id, seed)).transpose()?;
        // An earlier release kept an answer as a whole copy of its task.
        let (whole_copy, left) = match left {
            Some(copy) if LevelRole::of(&copy.level.scenario) == LevelRole::Task => (Some(copy), None),
            other => (None, other),
        };
        if let Some(own) = left.map(Ok).or_else(|| Some(self.stored(self.own_work_from(&origin)?.id, seed))) {
            return own;
        }
        let opened = match &address.text {
            Some(text) => {
                self.with_its_files(Document::new(Origin::Text(name), text), &Bundle::default(), origin.clone(), seed)
            }
            None => {
                self.fresh(Scenario::open_in(&Bundle::default(), scenario.as_ref(), catalogue)?, origin.clone(), seed)
            }
        }?;
        match LevelRole::of(&opened.level.scenario) {
            LevelRole::Task => self.answer_to_a_link(
                &opened.level.scenario,
                whole_copy.as_ref().map(|it| &it.level.scenario),
                origin,
                seed,
            ),
            _ => Ok(whole_copy.unwrap_or(opened)),
        }
    }

    fn resume(&self, Bookmark { work, origin, seed, drafts, .. }: &Bookmark) -> Option<Opened> {
        let seed = Some(*seed);
        match origin {
            _ if self.library.lists(*work) => {
                let mut opened = self.stored(*work, seed).ok()?;
                opened.work.drafts.show(drafts);
                Some(opened)
            }
            Provenance::BuiltIn(name) => self.built_in(name, seed).ok(),
            Provenance::Lesson(name) => self.lesson(name, seed).ok(),
            &Provenance::Answer(task) => self.stored(task, seed).and_then(|task| self.to_try(task)).ok(),
            _ => None,
        }
    }

    fn bookmark_of_the_tab(&self, address: &PageAddress) -> Option<Bookmark> {
        let bookmark: Bookmark = serde_json::from_str(&self.host.recall_for_the_tab()?).ok()?;
        (bookmark.address == Digest::of(&address.whole)).then_some(bookmark)
    }

    /// Notes what is open, for this tab's next reload. If the address asks for nothing, a new tab comes back to it too.
    pub(super) fn leave_a_bookmark(&mut self) -> Result<()> {
        let Some((address, last)) = &self.page else { return Ok(()) };
        let bookmark = self.bookmark_for(address);
        if last.as_ref() == Some(&bookmark) {
            return Ok(());
        }
        self.host.note_for_the_tab(&serde_json::to_string(&bookmark).unwrap_or_default());
        if asks_for_nothing(address) {
            self.library.put_bookmark(&bookmark)?;
        }
        self.page = Some((address.clone(), Some(bookmark)));
        Ok(())
    }

    fn bookmark_for(&self, address: &PageAddress) -> Bookmark {
        let (work, origin) = (self.work.id(), self.work.origin().clone());
        Bookmark {
            address: Digest::of(&address.whole),
            work,
            origin,
            seed: self.run.seed,
            drafts: self.work.drafts.shown(),
        }
    }
}

fn asks_for_nothing(PageAddress { scenario, lesson, text, seed, .. }: &PageAddress) -> bool {
    [scenario, lesson, text, seed].iter().all(|part| part.is_none())
}
