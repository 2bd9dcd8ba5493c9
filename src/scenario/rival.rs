//! A contest's two sides: the built-in ladder, and seating an entry as the entrant or as the rival.

use std::path::Path;
use std::sync::Arc;

use antnest_machine::file::MachineFile;
use toml::{Table, Value};

use super::Scenario;
use super::read::Reader;
use crate::catalogue::Catalogue;
use crate::document::{Document, Origin};
use crate::error::{Error, Result};
use crate::files::{Files, with_forward_slashes};
use crate::language::{BODY_KEYS, Seat};
use crate::world::Contest;

const ENTRANT: &str = Contest::SIDES[0];
const RIVAL: &str = Contest::SIDES[1];

/// Each built-in entry's name and text, from the bottom rung up.
pub(crate) const LADDER: [(&str, &str); 11] = [
    ("wanderer", include_str!("../../resources/entries/wanderer.toml")),
    ("tracker", include_str!("../../resources/entries/tracker.toml")),
    ("plodder", include_str!("../../resources/entries/plodder.toml")),
    ("crier", include_str!("../../resources/entries/crier.toml")),
    ("harvester", include_str!("../../resources/entries/harvester.toml")),
    ("surveyor", include_str!("../../resources/entries/surveyor.toml")),
    ("guard", include_str!("../../resources/entries/guard.toml")),
    ("hunter", include_str!("../../resources/entries/hunter.toml")),
    ("warden", include_str!("../../resources/entries/warden.toml")),
    ("raider", include_str!("../../resources/entries/raider.toml")),
    ("marshal", include_str!("../../resources/entries/marshal.toml")),
];

/// A brain that is fit to play.
pub(crate) struct Entry {
    pub name: String,
    pub document: Document,
    /// The whole machine, with each constant's value written into it.
    pub machine: MachineFile,
    /// The keys of its file that a contest does not use.
    pub left_out: Vec<String>,
}

impl Document {
    pub(crate) fn of_a_rung(name: &str) -> Option<Self> {
        let (name, text) = LADDER.iter().find(|(known, _)| *known == name)?;
        Some(Self::new(Origin::Text((*name).to_owned()), text))
    }

    /// The built-in entry of this name, or else the file at this path from `folder`.
    pub(crate) fn of_an_entry(name: &Path, folder: &Path, files: &dyn Files) -> Result<Self> {
        match name.to_str().and_then(Self::of_a_rung) {
            Some(rung) => Ok(rung),
            None if name.extension().is_none() && !files.is_taken(&folder.join(name)) => {
                Err(Error::unknown("entry", &name.to_string_lossy(), LADDER.map(|(name, _)| name)))
            }
            None => Self::handed_in(&folder.join(name), files),
        }
    }
}

/// Whether a document's values give the entrant a brain. One that changes only the body is another arena.
pub(super) fn has_an_entrant_s_brain(values: &Table) -> bool {
    let machine = values.get("species").and_then(|all| all.get(ENTRANT)?.as_table());
    machine.is_some_and(|machine| machine.keys().any(|key| !BODY_KEYS.contains(&key.as_str())))
}

impl Scenario {
    /// The scenario whose rules a contest is played by: this one, unless it is itself an entry.
    pub(crate) fn arena(&self) -> &Self {
        if self.is_an_entry { self.base() } else { self }
    }

    /// Takes a document's brain, and checks it against this contest's rules.
    pub(crate) fn entry(&self, document: Document) -> Result<Entry> {
        if document.values()?.get("species").and_then(|all| all.get(ENTRANT)).is_none() {
            let fix = "put it under `[species.entrant]`";
            return Err(Error::input("the file has no machine called `entrant`", fix).at(document.label()));
        }
        let (played, mut left_out) = self.with_brains_of(&document, &[ENTRANT.to_owned()], false)?;
        left_out.retain(|key| key != "tests");
        Ok(Entry { name: document.name(), machine: played.machine_with_its_values(ENTRANT)?, left_out, document })
    }

    /// This contest, played between two entries. Only the plan changes, so the result must not be edited or saved.
    pub(crate) fn game(&self, entrant: &Entry, rival: &Arc<Entry>, plays_second: bool) -> Result<Self> {
        let mut game = self.clone();
        game.plan.machines.insert(ENTRANT.to_owned(), entrant.machine.clone());
        game.plan.settings.0.retain(|key, _| key.split_once('.').is_none_or(|(of, _)| !Contest::SIDES.contains(&of)));
        game.plan.name.clone_from(&entrant.name);
        game.catalogue = game.catalogue.with_machines(&game.plan.machines)?;
        game.rival = Some(rival.clone());
        game.seat_the_rival(Some(plays_second))?;
        Ok(game)
    }

    /// Adds the rival's species: its entry's brain on the entrant's body. With no entry, a file must define it.
    pub(super) fn seat_the_rival(&mut self, plays_second: Option<bool>) -> Result<()> {
        let Some(contest) = self.plan.goal.as_mut().and_then(|goal| goal.contest.as_mut()) else { return Ok(()) };
        contest.plays_second = plays_second.unwrap_or(contest.plays_second);
        let Some(entry) = self.rival.clone() else {
            let lonely = Error::input("the contest has no rival", "add `against = \"wanderer\"`").about("goal");
            // An entry is checked before the first rival is seated.
            return if self.plan.is_judged || self.catalogue.find_species(RIVAL).is_ok() {
                Ok(())
            } else {
                Err(lonely)
            };
        };
        contest.rival.clone_from(&entry.name);
        let body = self.body_of(ENTRANT)?;
        let mut machine = entry.machine.clone();
        body.strip(&mut machine);
        body.complete(&mut machine);
        Seat::Rival.give_to(&mut machine);
        if self.plan.machines.get(RIVAL) != Some(&machine) {
            self.plan.machines.insert(RIVAL.to_owned(), machine);
            self.catalogue = self.catalogue.with_machines(&self.plan.machines)?;
            self.plan.forget_unknown(&self.catalogue, &mut Default::default());
        }
        Ok(())
    }

    /// This scenario with its document changed to name a rival, or an end to play from.
    pub(crate) fn against(&self, rival: Option<&Path>, plays_second: bool, files: &dyn Files) -> Result<Self> {
        self.need_a_contest()?;
        let mut values = self.document.values()?;
        if let Some(rival) = rival {
            let is_built_in = rival.to_str().and_then(Document::of_a_rung).is_some();
            let folder = files.resolve(&self.document.folder().join("."));
            let path = pathdiff::diff_paths(files.resolve(rival), folder).filter(|_| !is_built_in);
            let name = with_forward_slashes(path.as_deref().unwrap_or(rival));
            values.insert("against".to_owned(), name.into());
            if let Some(all) = values.get_mut("species").and_then(Value::as_table_mut) {
                all.retain(|name, _| name != RIVAL);
            }
        }
        if plays_second || values.contains_key("plays_second") {
            values.insert("plays_second".to_owned(), plays_second.into());
        }
        Ok(Self::read(files, self.document.saying(values)?, &self.catalogue)?.with_overrides_of(self))
    }

    /// Reads a contest's file as if it named a rival that is always there, for when another is to take that one's place.
    pub(crate) fn open_with_any_rival(files: &dyn Files, path: &Path, catalogue: &Catalogue) -> Result<Self> {
        let document = Reader::new(files, catalogue)?.find(path, Path::new(""))?;
        let mut values = document.values()?;
        if let Some(rival) = values.get_mut("against").filter(|rival| rival.is_str()) {
            *rival = LADDER[0].0.into();
        }
        Self::read(files, document.saying(values)?, catalogue)
    }

    pub(crate) fn need_a_contest(&self) -> Result<&Contest> {
        let error = || Error::input("this scenario is no contest", "use `arena`, or a file with that for its base");
        self.plan.contest().ok_or_else(|| error().at(self.document.label()))
    }
}
