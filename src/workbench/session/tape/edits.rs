//! The game's files as the user edits them: their undo, their drafts, and where each is saved.
//!
//! An edit is kept in the store under the text that it is an edit of, so it is there again with any tape of that text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use antnest_machine::chart::Chart;
use antnest_machine::file::{MachineFile, Renaming};
use antnest_machine::tape::Texts;

use crate::document::Document;
use crate::error::{Error, Result};
use crate::files::Files;
use crate::limits;
use crate::tapes::{GameFiles, Tape};
use crate::text::visible;
use crate::workbench::session::drafts::Drafts;
use crate::workbench::session::undo::{Direction, MOST_STEPS};
use crate::workbench::works::{Digest, Draft, Field, GameEdit, Library, Timestamp, WorkId};

pub(crate) struct GameEdits {
    tape: Rc<Tape>,
    pub files: GameFiles,
    /// The label of the file on show, and its machine. A file that others only build on may have none.
    pub shown: String,
    pub machine: Result<(MachineFile, Arc<Chart>)>,
    each: BTreeMap<String, GameFile>,
    /// The texts before each step that can be undone, and after each that can be redone.
    past: Vec<Texts>,
    future: Vec<Texts>,
}

pub(crate) struct GameFile {
    /// What its edit and its drafts are stored under.
    pub id: WorkId,
    pub drafts: Drafts,
    /// Its text on the tape.
    taped: String,
    /// The text that the user has a file of, and where that is if it is on the disk.
    saved: String,
    pub home: Option<PathBuf>,
    /// See [`GameEdit::written`].
    written: BTreeSet<Digest>,
    /// What the store has of it.
    stored: Option<GameEdit>,
}

impl GameEdits {
    /// The files of a tape, with any edits that the store has of them.
    pub(super) fn new(tape: &Rc<Tape>, shown: &str, library: &Library) -> Result<Self> {
        let unedited = GameFiles::of(tape.clone())?;
        let file = |(label, text): (&String, &String)| {
            let id = WorkId::of_a_game_file(label, text);
            let (drafts, stored) = (Drafts::stored(library, id), library.edit_of_a_game_file(id));
            let written = stored.as_ref().map(|edit| edit.written.clone()).unwrap_or_default();
            let (taped, saved) = (text.clone(), text.clone());
            (label.clone(), GameFile { id, drafts, taped, saved, home: None, written, stored })
        };
        let mut each = BTreeMap::from_iter(unedited.texts().iter().map(file));
        let edits = each.iter().filter_map(|(label, file)| Some((&**label, file.stored.clone()?.text)));
        let files = unedited.with_texts(edits).unwrap_or_else(|_| {
            // The game's words or its other files have changed since. As drafts, the edits show what no longer fits.
            for file in each.values_mut() {
                if let Some(GameEdit { text, .. }) = file.stored.clone().filter(|edit| edit.text != file.taped) {
                    let draft =
                        Draft { field: Field::Text, text, original: file.taped.clone(), typed: Timestamp::unknown(0) };
                    file.drafts.add(draft, Duration::ZERO);
                }
            }
            unedited.clone()
        });
        let past = Vec::from_iter((files.texts() != unedited.texts()).then(|| unedited.texts().clone()));
        let machine = tape.machine_in(files.texts(), shown);
        Ok(Self { tape: tape.clone(), files, shown: shown.to_owned(), machine, each, past, future: Vec::new() })
    }

    pub fn file(&self) -> &GameFile {
        &self.each[&self.shown]
    }

    pub fn text(&self) -> &str {
        self.files.text_of(&self.shown)
    }

    /// Each file's label once, and whether it has edits or typing that the user has no file of.
    pub fn list(&self) -> Vec<(&str, bool)> {
        let is_listed = |label: &str| {
            let namesake = self.each.keys().find(|other| self.files.are_one_file(other, label));
            if self.files.are_one_file(&self.shown, label) {
                label == self.shown
            } else {
                namesake.is_some_and(|first| first == label)
            }
        };
        let listed = self.each.iter().filter(|(label, _)| is_listed(label));
        listed
            .map(|(label, file)| (&**label, self.files.text_of(label) != file.saved || !file.drafts.all().is_empty()))
            .collect()
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn has_steps(&self) -> [bool; 2] {
        [&self.past, &self.future].map(|steps| !steps.is_empty())
    }

    pub fn has_drafts(&self) -> bool {
        self.each.values().any(|file| !file.drafts.all().is_empty())
    }

    pub(super) fn has_untried_drafts(&self) -> bool {
        self.file().drafts.untried().next().is_some()
    }

    pub(super) fn drafts(&mut self) -> &mut Drafts {
        &mut self.each.get_mut(&self.shown).expect("the file on show is one of them").drafts
    }

    pub(super) fn show(&mut self, file: &str) {
        if self.shown != file && self.each.contains_key(file) {
            file.clone_into(&mut self.shown);
            self.machine = self.tape.machine_in(self.files.texts(), file);
        }
    }

    /// Takes these files in the place of the present ones, as a step that can be undone.
    pub(super) fn take(&mut self, files: GameFiles) {
        if files.texts() != self.files.texts() {
            self.past.push(self.files.texts().clone());
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.future.clear();
            self.put(files);
        }
    }

    fn put(&mut self, files: GameFiles) {
        self.machine = self.tape.machine_in(files.texts(), &self.shown);
        self.files = files;
        self.each.values_mut().for_each(|file| file.drafts.try_again());
    }

    /// Undoes a step, or redoes one, and shows a file that it changes.
    pub(super) fn step(&mut self, way: Direction) -> Result<()> {
        if self.file().drafts.of(&Field::Text).is_some() {
            return Err(Error::input("the text has a mistake", "mend it under Text, or discard it"));
        }
        let (from, to) = match way {
            Direction::Back => (&mut self.past, &mut self.future),
            Direction::Forward => (&mut self.future, &mut self.past),
        };
        let Some(texts) = from.pop() else { return Ok(()) };
        to.push(self.files.texts().clone());
        let changed = Vec::from_iter(texts.iter().filter(|(label, text)| self.files.text_of(label) != *text));
        if let Some((first, _)) = changed.first().filter(|_| changed.iter().all(|(label, _)| **label != self.shown)) {
            self.shown.clone_from(first);
        }
        self.put(self.files.with_texts(changed.into_iter().map(|(label, text)| (&**label, text.clone())))?);
        Ok(())
    }

    /// What the file on show says in a field, if it has that field.
    pub(super) fn said_in(&self, field: &Field) -> Option<String> {
        match field {
            Field::Line(_, line) => line.read(&self.machine.as_ref().ok()?.0),
            _ => Some(self.text().to_owned()),
        }
    }

    /// The files with a draft made part of them, and what that renames.
    pub(super) fn with_a_draft(
        &self,
        Draft { field, text, original, .. }: &Draft,
    ) -> Result<(GameFiles, Option<Renaming>)> {
        let Field::Line(_, line) = field else {
            return Ok((self.files.with_typing(&self.shown, original, text)?, None));
        };
        let (machine, _) = self.machine.as_ref().map_err(Error::clone)?;
        if line.read(machine).as_deref() == Some(text.trim()) {
            return Ok((self.files.clone(), None));
        }
        let edit = line.edit(machine, text.trim())?;
        Ok((self.files.with_edit(&self.shown, &edit)?, Renaming::by(&edit, &self.shown, &Default::default())))
    }

    /// Keeps the other drafts with their own parts of the machine.
    pub(super) fn follow_the_edit(&mut self, renaming: Option<&Renaming>) {
        let Ok((machine, _)) = self.machine.clone() else { return };
        self.drafts().move_each(|draft| {
            let Field::Line(file, line) = &draft.field else { return None };
            Some(Field::Line(file.clone(), line.after_an_edit(file, renaming, &machine, &draft.original)))
        });
    }

    /// Writes the file on show to a path that the user has chosen. A file that is there must be the one that it came from,
    /// or one that was saved here.
    pub(super) fn save_to(&mut self, path: &Path, disk: &dyn Files) -> Result<()> {
        let file = self.file();
        let bytes = match disk.is_taken(path) {
            false => self.text().as_bytes().to_vec(),
            true => {
                let old = Document::of_file(path, &disk.read(path, limits::MACHINE_BYTES)?)?;
                let is_our_own = file.written.contains(&Digest::of(old.text()));
                if !is_our_own && ![&file.taped, self.text()].contains(&old.text()) {
                    let cause = format!(
                        "this is not `{}` as the tape has it, so saving would lose what it says",
                        visible(&self.shown)
                    );
                    let fix = "choose the right file. If it has changed since, save under a new name and compare the two, or record a new tape";
                    return Err(Error::input(cause, fix).at(path.display()));
                }
                old.with_text(self.text()).bytes()
            }
        };
        disk.write(path, &bytes)?;
        self.note_the_copy(Some(path));
        Ok(())
    }

    /// Notes that the user has the file on show as it stands: on the disk, or else as a download.
    pub(super) fn note_the_copy(&mut self, home: Option<&Path>) {
        for (label, file) in self.each.iter_mut().filter(|(label, _)| self.files.are_one_file(label, &self.shown)) {
            self.files.text_of(label).clone_into(&mut file.saved);
            file.home = home.map(Path::to_owned);
            file.written.extend(home.map(|_| Digest::of(&file.saved)));
        }
    }

    pub(super) fn forget_the_home(&mut self) {
        let labels = self.each.iter_mut().filter(|(label, _)| self.files.are_one_file(label, &self.shown));
        labels.for_each(|(_, file)| file.home = None);
    }

    /// Stores each edit and draft.
    pub(super) fn store(&mut self, library: &Library) -> Result<()> {
        for (label, file) in &mut self.each {
            file.drafts.store_the_new(library, file.id)?;
            let text = self.files.text_of(label);
            let is_edited = text != file.taped || !file.written.is_empty();
            let wanted = is_edited.then(|| GameEdit { text: text.to_owned(), written: file.written.clone() });
            if wanted != file.stored {
                library.put_the_edit_of_a_game_file(file.id, wanted.as_ref())?;
                file.stored = wanted;
            }
            file.drafts.remove_the_outdated(library, file.id);
        }
        Ok(())
    }
}
