//! Typed text: keeping it as a draft, and making it part of the level once it has no mistake.

use std::time::Duration;

use crate::constants::ConstantValue;
use crate::error::Result;
use crate::scenario::Scenario;
use crate::workbench::command::Typing;
use crate::workbench::session::{Event, Session};
use crate::workbench::works::{Draft, Field, Line, WhichLine};
use antnest_machine::file::{Edit, NameTable, Renaming};

impl Session {
    /// What the level itself says in a field, if it has that field.
    pub fn said_in(&self, field: &Field) -> Option<String> {
        match field {
            Field::Text => Some(self.scenario().document.text().to_owned()),
            Field::Constant(key) => Some(self.run.constant(self.world().catalogue().constant(key).ok()?).bare()),
            Field::Line(species, line) => line.read(&self.scenario().machine_with_its_values(species).ok()?),
        }
    }

    pub(super) fn take_typing(&mut self, command: Typing) {
        match command {
            Typing::Type(field, text) => {
                let said = self.said_in(&field).unwrap_or_default();
                self.work.drafts.type_in(field, text, said, &*self.host);
            }
            Typing::Accept(field) => self.accept(&field),
            Typing::Leave(field) => self.accept_unless_overtaken(&field),
            Typing::Discard(field) => _ = self.work.drafts.take(&field),
        }
        self.try_the_drafts(self.host.now());
    }

    /// Tries each draft that is due. The level's text is accepted as soon as it can be, and a line waits for Enter.
    pub(in crate::workbench::session) fn try_the_drafts(&mut self, now: Duration) {
        for field in self.work.drafts.due_by(now) {
            let Some(draft) = self.work.drafts.of(&field).map(|held| &held.draft) else { continue };
            let mistake = match &field {
                Field::Text => {
                    self.accept(&field);
                    self.store_or_complain();
                    continue;
                }
                Field::Constant(key) => self.value_in(key, &draft.text).err(),
                Field::Line(species, line) => self.with_a_line(species, line, &draft.text).err(),
            };
            self.work.drafts.note_the_trial(&field, mistake);
        }
    }

    /// Accepts all that can be accepted, so that a copy of the level has it.
    pub(super) fn accept_the_drafts(&mut self) {
        self.try_the_drafts(Duration::MAX);
        for field in self.work.drafts.in_order_of_accepting() {
            self.accept_unless_overtaken(&field);
        }
    }

    /// Only Enter may write over a line that has changed since the typing began.
    fn accept_unless_overtaken(&mut self, field: &Field) {
        if self.work.drafts.of(field).is_some_and(|held| self.said_in(field).as_ref() == Some(&held.draft.original)) {
            self.accept(field);
        }
    }

    fn accept(&mut self, field: &Field) {
        let Some(draft) = self.work.drafts.of(field).map(|held| held.draft.clone()) else { return };
        let accepted = match field {
            _ if self.said_in(field).as_deref() == Some(draft.text.trim()) && *field != Field::Text => Ok(None),
            Field::Text => self.take_the_text(&draft).map(|()| None),
            Field::Constant(key) => self.take_a_value(key, &draft.text).map(|()| None),
            Field::Line(species, line) => self.take_a_line(species, line, &draft.text),
        };
        match accepted {
            Ok(renaming) => {
                self.work.drafts.take(field);
                self.follow_the_edit(renaming);
            }
            Err(mistake) => self.work.drafts.note_the_trial(field, Some(mistake)),
        }
    }

    /// Edits that were made elsewhere since the typing began are merged with what was typed.
    fn take_the_text(&mut self, draft: &Draft) -> Result<()> {
        let (level, files) = (self.scenario(), &*self.work.files);
        let original = level.document.with_text(&draft.original);
        let typed = level.with_text(&draft.text, files)?;
        self.check_that_it_is_still_an_answer(&typed)?;
        let new = typed.with_changes(&original, level, files)?;
        if new.document == level.document {
            return Ok(());
        }
        // What was typed wins, so another tab's change to the same value needs a work of its own.
        if self.work.is_open_elsewhere && typed.clashes_with(&original, level)? {
            self.part_ways()?;
        }
        self.change_and_save("the change to the text", new, None)
    }

    fn value_in(&self, key: &str, text: &str) -> Result<ConstantValue> {
        self.world().catalogue().check(key, &ConstantValue::parse(text))
    }

    fn take_a_value(&mut self, key: &str, text: &str) -> Result<()> {
        let value = self.value_in(key, text)?;
        self.undo.close();
        self.set_a_constant(key.to_owned(), value)?;
        self.undo.close();
        Ok(())
    }

    /// The level with a line typed into a machine, and the edit that does that.
    fn with_a_line(&self, species: &str, line: &Line, text: &str) -> Result<(Scenario, Edit)> {
        let machine = self.scenario().machine_with_its_values(species)?;
        let edit = line.edit(&machine, text.trim())?;
        let new = self.scenario().with_edit(species, &edit)?;
        // A constant has one value. If the level sets that apart from declaring it, both take what is typed.
        if let WhichLine::Declaration(NameTable::Constants, Some(name)) = &line.slot
            && let Ok(constant) = new.catalogue.constant(&format!("{species}.{name}"))
            && new.value(&constant.key) != constant.default
        {
            return Ok((new.with_constant(&constant.key, &constant.default)?, edit));
        }
        Ok((new, edit))
    }

    /// Returns what the line has renamed, if anything.
    fn take_a_line(&mut self, species: &str, line: &Line, text: &str) -> Result<Option<Renaming>> {
        let (new, edit) = self.with_a_line(species, line, text)?;
        let renaming = Renaming::by(&edit, species, &self.scenario().plan.machines);
        self.take_the_machine(species, new, renaming.clone()).map(|()| renaming)
    }

    /// Keeps the other drafts, and the breakpoints, with their own parts of a machine.
    fn follow_the_edit(&mut self, renaming: Option<Renaming>) {
        let scenario = self.run.scenario();
        self.work.drafts.move_each(|draft| {
            let Field::Line(species, line) = &draft.field else { return None };
            let line =
                line.after_an_edit(species, renaming.as_ref(), &scenario.machine(species).ok()?, &draft.original);
            Some(Field::Line(species.clone(), line))
        });
        if let Some(renaming) = renaming {
            self.playback.breakpoints.follow_renaming(&renaming, &scenario.catalogue);
            self.notices.tell(Event::Renamed(renaming));
        }
    }
}
