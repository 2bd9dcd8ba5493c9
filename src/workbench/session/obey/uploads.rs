//! In a page: taking in the files that the user chooses or drops.

use std::path::Path;

use super::opening::{Opened, new_work};
use super::tasks::apart_from_its_task;
use crate::document::Origin;
use crate::error::Result;
use crate::files::{Bundle, Files};
use crate::limits;
use crate::save::Save;
use crate::scenario::{Level, Scenario};
use crate::species::Picture;
use crate::tapes;
use crate::workbench::session::open_work::OpenWork;
use crate::workbench::session::{Session, TapeFile};
use crate::workbench::works::{Provenance, Upload, is_a_picture, levels_among};

impl Session {
    /// Each level among the files becomes a work, and the first is opened. Pictures alone join the open work. A
    /// tape has all that it needs, so any files beside it are its game's.
    pub(super) fn take_uploads(&mut self, mut uploads: Vec<Upload>) -> Result<()> {
        if let Some(place) = uploads.iter().position(|upload| tapes::is_a_tape(upload.name.as_ref())) {
            let Upload { name, bytes } = uploads.swap_remove(place);
            self.read_a_tape(TapeFile::new(name, bytes));
            return Ok(());
        }
        let pile = Bundle::default();
        for Upload { name, bytes } in &uploads {
            pile.write(name.as_ref(), bytes)?;
        }
        let levels = levels_among(&pile, &self.scenario().catalogue);
        if levels.is_empty() {
            return self.take_pictures(&uploads);
        }
        let mut refusal = Ok(());
        let mut first = None;
        for (path, found) in levels {
            match found.and_then(|found| self.upload(&path, found, &pile)) {
                Ok(opened) => _ = first.get_or_insert(opened),
                Err(error) => refusal = refusal.and(Err(error)),
            }
        }
        first.map_or(Ok(()), |first| self.switch_to(first, "the change of level", None)).and(refusal)
    }

    /// Stores an uploaded level with the files that it needs. The same files, if they are still unchanged, are one work.
    fn upload(&self, path: &Path, found: (Scenario, Option<Save>), pile: &Bundle) -> Result<Opened> {
        let is_a_save = found.1.is_some();
        let (Level { scenario, placed }, world) = self.level_of(found, pile, None)?;
        let document = scenario.document.with_origin(Origin::Text(scenario.document.name()));
        let (document, pile) = &apart_from_its_task(document, pile)?;
        let scenario = Scenario::read(pile, document.clone(), &scenario.catalogue)?;
        let origin = Provenance::File(path.display().to_string());
        let (mut work, scenario) = new_work(scenario, origin, &self.library, &*self.host)?;
        work.gather_from(pile, &scenario);
        let pictures = pile
            .held()
            .into_iter()
            .filter(|(name, bytes)| is_a_picture(name.as_ref()) && check_a_picture(name, bytes).is_ok());
        for (name, bytes) in pictures {
            work.add_a_file(name.as_ref(), &bytes)?;
        }
        match self.library.latest(|other| work.is_a_copy_of(other)) {
            Some(same) => work = OpenWork::new(same, &self.library, None),
            None => work.store(&scenario, &self.library, self.host.date())?,
        }
        let opened = Opened { work, level: Level { scenario, placed }, world };
        if is_a_save { Ok(opened) } else { self.to_try(opened) }
    }

    fn take_pictures(&mut self, pictures: &[Upload]) -> Result<()> {
        pictures.iter().try_for_each(|Upload { name, bytes }| check_a_picture(name, bytes))?;
        let mut lines = Vec::new();
        for Upload { name, bytes } in pictures {
            let name = self.work.add_a_file(name.as_ref(), bytes)?.display().to_string();
            lines.push(format!("look.sprite = {}", toml::Value::from(name)));
        }
        self.work.drafts.try_again();
        self.notices.dismiss();
        self.notices.say(format!("A species of this level can now have {}", lines.join(", or ")));
        Ok(())
    }
}

fn check_a_picture(name: &str, bytes: &[u8]) -> Result<()> {
    let fits = limits::SPRITE_BYTES.check(bytes.len() as u64, "size");
    fits.and_then(|()| Picture::of(bytes)).map(|_| ()).map_err(|error| error.at(name))
}
