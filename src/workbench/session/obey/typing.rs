//! Making typed text part of the open level.

use crate::constants::ConstantValue;
use crate::error::{Error, Result};
use crate::scenario::Scenario;
use crate::workbench::session::drafts::Drafts;
use crate::workbench::session::typing::TakesTyping;
use crate::workbench::session::{Event, Session};
use crate::workbench::works::{Draft, Field, Line, WhichLine};
use antnest_machine::file::{Edit, NameTable, Renaming};

impl TakesTyping for Session {
    fn drafts(&mut self) -> &mut Drafts {
        &mut self.work.drafts
    }

    fn text_in(&self, field: &Field) -> Option<String> {
        self.said_in(field)
    }

    fn mistake_in(&self, draft: &Draft) -> Option<Error> {
        match &draft.field {
            Field::Text => None,
            Field::Constant(key) => self.value_in(key, &draft.text).err(),
            Field::Line(species, line) => self.with_a_line(species, line, &draft.text).err(),
        }
    }

    fn take_a_draft(&mut self, draft: &Draft) -> Result<Option<Renaming>> {
        match &draft.field {
            Field::Text => self.take_the_text(draft).map(|()| None),
            Field::Constant(key) => self.take_a_value(key, &draft.text).map(|()| None),
            Field::Line(species, line) => self.take_a_line(species, line, &draft.text),
        }
    }

    fn follow_the_draft(&mut self, field: &Field, renaming: Option<Renaming>) {
        self.follow_the_edit(renaming);
        if self.work.drafts.of(field).is_some() {
            self.notices.say("What you typed is kept. This is what was left unfinished here in another tab or window.");
        }
        // The whole text is taken after a pause, when no command is there to have it stored.
        if *field == Field::Text {
            self.store_or_complain();
        }
    }
}

impl Session {
    /// What the level itself says in a field, if it has that field.
    pub fn said_in(&self, field: &Field) -> Option<String> {
        match field {
            Field::Text => Some(self.scenario().document.text().to_owned()),
            Field::Constant(key) => Some(self.run.constant(self.world().catalogue().constant(key).ok()?).bare()),
            Field::Line(species, line) => line.read(&self.scenario().machine_with_its_values(species).ok()?),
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
            self.fork_the_work()?;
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
