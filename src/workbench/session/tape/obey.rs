//! Opening a tape, and carrying out commands while it is open.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use antnest_machine::file::Edit;

use super::{Mending, OpenTape, Reading, TapeFile, Tryout, Viewing};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::tapes::{self, GameFiles, Tape};
use crate::text::{as_a_file_name, visible};
use crate::time::TICKS_PER_SECOND;
use crate::workbench::command::{Alter, Command, Errand, Keep, OnTape, Play, Typing};
use crate::workbench::host::Platform;
use crate::workbench::session::notices::Notices;
use crate::workbench::session::{Event, Session};
use crate::workbench::works::{Draft, Field};

/// How much of a frame reading a tape, or trying an edit on one, may take.
const SLICE: Duration = Duration::from_millis(25);

impl Session {
    pub(in crate::workbench::session) fn read_a_tape(&mut self, file: TapeFile) {
        self.notices.dismiss();
        self.tapes.reading = Some(Reading::of(file));
    }

    /// Gives a tape its share of a frame, or else as long as it needs.
    pub(in crate::workbench::session) fn advance_the_tape(&mut self, is_in_a_hurry: bool) -> Result<()> {
        let host = self.host.clone();
        let deadline = host.now() + SLICE;
        let has_time = || is_in_a_hurry || host.now() < deadline;
        if let Some(read) = self.tapes.reading.as_mut().and_then(|reading| Job::advance(&mut reading.job, has_time))
            && let Some(Reading { file, .. }) = self.tapes.reading.take()
        {
            self.open_a_tape(Rc::new(read?), file)?;
        }
        let Some(open) = &mut self.tapes.open else { return Ok(()) };
        if open.viewing.play(&open.tape, host.now()) {
            open.viewing.explain(&open.tape, &open.mending.files);
        }
        open.try_the_drafts(host.now(), &mut self.notices);
        open.tryout.advance(has_time);
        open.mending.store(&self.library)
    }

    fn open_a_tape(&mut self, tape: Rc<Tape>, TapeFile { name, id, seconds, .. }: TapeFile) -> Result<()> {
        let chosen = id.map(|id| {
            tape.stories.iter().position(|story| story.id == id).map_or_else(|| tapes::brain_of(&tape, id, None), Ok)
        });
        let brain = chosen.transpose()?.unwrap_or(0);
        let viewing = Viewing::new(&tape, brain, seconds.unwrap_or(0.0));
        let first_file = tape.texts().into_keys().next().unwrap_or_default();
        let mending = Mending::new(&tape, viewing.explained.as_ref().map_or(&first_file, |it| it.file), &self.library)?;
        self.notices.hush();
        if mending.has_steps()[0] || mending.has_drafts() {
            self.notices.say("Your edits to this game's machines are still here. Undo takes them back.");
        }
        let tryout = Tryout::start(&tape, &mending.files);
        self.tapes.open = Some(OpenTape { name, tape, viewing, mending, tryout });
        self.notices.tell(Event::TapeOpened);
        Ok(())
    }

    /// Carries out a command that is for the tape, as those of the keys are while it has the screen. Any other is
    /// handed back.
    pub(in crate::workbench::session) fn obey_on_the_tape(&mut self, command: Command) -> Result<Option<Command>> {
        let command = match command {
            Command::OnTape(OnTape::Close) if self.tapes.reading.take().is_some() => return Ok(None),
            Command::OnTape(OnTape::Close) => {
                self.notices.dismiss();
                self.close_the_tape();
                return Ok(None);
            }
            Command::Open(_)
            | Command::Notice(_)
            | Command::Show(_)
            | Command::Errand(_)
            | Command::Keep(Keep::HandOver(..)) => {
                return Ok(Some(command));
            }
            command => command,
        };
        let Some(open) = &mut self.tapes.open else { return Ok(None) };
        match command {
            Command::OnTape(command) => open.obey(command, &mut self.notices)?,
            Command::Play(command) => open.play(command),
            Command::Typing(command) => open.take_typing(command, &*self.host, &mut self.notices),
            Command::Alter(Alter::Undo) => open.step(true, &mut self.notices)?,
            Command::Alter(Alter::Redo) => open.step(false, &mut self.notices)?,
            Command::Keep(Keep::Save) => self.save_the_game_s_file(None)?,
            Command::Keep(Keep::SaveAs(path)) => self.save_the_game_s_file(Some(path))?,
            // The rest are about the world, which is not on show.
            _ => {}
        }
        self.tapes.open.as_mut().map_or(Ok(()), |open| open.mending.store(&self.library)).map(|()| None)
    }

    pub(in crate::workbench::session) fn close_the_tape(&mut self) {
        self.tapes.reading = None;
        if self.tapes.open.take().is_some_and(|open| open.mending.list().iter().any(|&(_, is_unsaved)| is_unsaved)) {
            self.notices.say("Your edits are kept, and will be there when you open that tape again.");
        }
    }

    /// With no path, it goes where it went last. A page downloads it.
    fn save_the_game_s_file(&mut self, path: Option<PathBuf>) -> Result<()> {
        let Some(open) = &mut self.tapes.open else { return Ok(()) };
        open.accept_the_drafts(&mut self.notices)?;
        let Some(disk) = self.host.disk() else {
            let (name, text) = (open.name_to_save_as(), open.mending.text().to_owned());
            self.hand_over(name.as_ref(), text.as_bytes())?;
            self.tapes.open.iter_mut().for_each(|open| open.mending.note_the_copy(None));
            return Ok(());
        };
        match path.or_else(|| open.mending.file().home.clone()) {
            Some(path) => {
                let is_new = !disk.is_taken(&path);
                open.mending.save_to(&path, &*disk)?;
                self.notices.dismiss();
                let remark = if is_new { " as a new file. The file that the game reads is as it was" } else { "" };
                self.notices.say(format!("Saved {}{remark}", visible(path.display())));
                if is_new {
                    // The next save asks again.
                    open.mending.forget_the_home();
                }
            }
            None => self.send(Errand::ChooseWhereToSave),
        }
        Ok(())
    }
}

impl OpenTape {
    /// A name to offer for the file on show. Only the user chooses where that goes.
    pub fn name_to_save_as(&self) -> String {
        let stem =
            Path::new(self.mending.shown.rsplit('\\').next().unwrap_or_default()).file_stem().unwrap_or_default();
        let stem = stem.to_string_lossy();
        let is_plain =
            stem.len() <= 100 && stem.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
        format!("{}.toml", if is_plain && !stem.is_empty() { stem.into_owned() } else { as_a_file_name(&stem) })
    }

    fn obey(&mut self, command: OnTape, notices: &mut Notices) -> Result<()> {
        let Self { tape, viewing, .. } = self;
        let brain = viewing.brain;
        let is_a_choice = matches!(command, OnTape::Choose(_));
        match command {
            OnTape::Choose(brain) => {
                let [start, end] = tape.stories[brain].span;
                viewing.brain = brain;
                viewing.seek(tape, viewing.seconds.max(start).min(end));
            }
            OnTape::GoTo { brain, tick, shows_the_edit } => {
                viewing.go_to(tape, brain, tick);
                viewing.shows_the_edit = shows_the_edit;
            }
            OnTape::Jump { to, is_forward } => match viewing.next(tape, to, is_forward) {
                Some(at) => viewing.go_to(tape, brain, at.tick),
                None => {
                    let way = if is_forward { "after" } else { "before" };
                    notices.say(format!("That does not happen to {} {way} this tick.", tape.stories[brain].name()));
                }
            },
            OnTape::ShowAFile(file) => self.mending.show(&file),
            OnTape::Edit { places, edit } => self.edit(places, *edit, notices),
            OnTape::WriteATest { brain, tick } => self.write_a_test(brain, tick, notices)?,
            OnTape::Close => {}
        }
        self.viewing.explain(&self.tape, &self.mending.files);
        if let Some(now) = self.viewing.explained.as_ref().ok().filter(|_| is_a_choice || self.viewing.brain != brain) {
            self.mending.show(now.file);
        }
        Ok(())
    }

    fn play(&mut self, command: Play) {
        let Self { tape, viewing, .. } = self;
        match command {
            Play::TogglePause if viewing.clock.paused && viewing.seconds >= tape.span()[1] => {
                viewing.seek(tape, 0.0);
                viewing.clock.paused = false;
            }
            Play::TogglePause => viewing.clock.paused ^= true,
            Play::Speed(steps) => viewing.clock.change_speed(steps),
            // One tick is the brain's own, however long that was. More are the ant world's, and so are a length of time.
            Play::Skip(ticks @ -1..=1) => viewing.go_to(tape, viewing.brain, viewing.tick.saturating_add_signed(ticks)),
            Play::Skip(ticks) => {
                viewing.seek(tape, viewing.seconds + f64::from(ticks) / f64::from(TICKS_PER_SECOND));
                viewing.clock.paused = true;
            }
            Play::Seek(tick) => {
                viewing.seek(tape, tick.seconds());
                viewing.clock.paused = true;
            }
            _ => return,
        }
        self.viewing.explain(&self.tape, &self.mending.files);
    }

    /// Changes the files, and tries what comes of that on the tape.
    fn change(&mut self, change: impl FnOnce(&mut Mending) -> Result<()>) -> Result<()> {
        let before = self.mending.files.edited.clone();
        change(&mut self.mending)?;
        if !before.has_the_findings_of(&self.mending.files.edited) {
            self.tryout = Tryout::start(&self.tape, &self.mending.files);
            self.viewing.explain(&self.tape, &self.mending.files);
        }
        Ok(())
    }

    fn step(&mut self, is_back: bool, notices: &mut Notices) -> Result<()> {
        let shown = self.mending.shown.clone();
        self.change(|mending| mending.step(is_back))?;
        if self.mending.shown != shown {
            notices.say(format!("That step was in {}.", visible(&self.mending.shown)));
        }
        Ok(())
    }

    fn take(&mut self, files: Result<GameFiles>) -> Result<()> {
        self.change(|mending| files.map(|files| mending.take(files)))
    }

    /// `places` are edits that keep the machine's states where they are drawn.
    fn edit(&mut self, places: Vec<Edit>, edit: Edit, notices: &mut Notices) {
        let Mending { files, shown, .. } = &self.mending;
        let new = files.with_edit(shown, &Edit::Several(places)).and_then(|placed| placed.with_edit(shown, &edit));
        notices.tell(self.take(new).map_or_else(Event::Refused, |()| Event::MachineEdited(edit)));
    }

    fn write_a_test(&mut self, brain: usize, tick: u32, notices: &mut Notices) -> Result<()> {
        let test = self.tape.extract(brain, tick, &self.mending.files.edited)?;
        if self.mending.files.text_of(test.file).contains(&test.text) {
            notices.say(format!("{} has that test already.", visible(test.file)));
            return Ok(());
        }
        self.take(self.mending.files.with_test(&test))?;
        self.mending.show(test.file);
        let lacks = test.lacks.map(|call| format!(" The game was never asked {call}, so give that a value in Text."));
        let is_blind = test.passes_unedited && self.tape.is_reached_by(&self.mending.files.edited, brain);
        let blind = is_blind.then(|| " It passes without your edit too, so it does not guard that.".to_owned());
        let remark = lacks.or(blind).unwrap_or_default();
        notices.say(format!("Added the test “{}” to {}.{remark}", test.name, visible(test.file)));
        Ok(())
    }

    fn take_typing(&mut self, command: Typing, host: &dyn Platform, notices: &mut Notices) {
        match command {
            Typing::Type(field, text) => {
                let said = self.mending.said_in(&field).unwrap_or_default();
                self.mending.drafts().type_in(field, text, said, host);
            }
            Typing::Accept(field) => self.accept(&field, notices),
            Typing::Leave(field) if !self.is_overtaken(&field) => self.accept(&field, notices),
            Typing::Leave(_) => {}
            Typing::Discard(field) => _ = self.mending.drafts().take(&field),
        }
        self.try_the_drafts(host.now(), notices);
    }

    /// Whether a line has changed since the typing in it began. Only Enter may write over it then.
    fn is_overtaken(&self, field: &Field) -> bool {
        let held = self.mending.file().drafts.of(field);
        held.is_some_and(|held| self.mending.said_in(field).as_ref() != Some(&held.draft.original))
    }

    fn draft_of(&self, field: &Field) -> Option<Draft> {
        self.mending.file().drafts.of(field).map(|held| held.draft.clone())
    }

    /// Tries each draft that is due. The whole text is accepted as soon as it can be, and a line waits for Enter.
    fn try_the_drafts(&mut self, now: Duration, notices: &mut Notices) {
        for field in self.mending.file().drafts.due_by(now) {
            match self.draft_of(&field) {
                Some(_) if field == Field::Text => self.accept(&field, notices),
                Some(draft) => {
                    let mistake = self.mending.with_a_draft(&draft).err();
                    self.mending.drafts().note_the_trial(&field, mistake);
                }
                None => {}
            }
        }
    }

    fn accept(&mut self, field: &Field, notices: &mut Notices) {
        let Some(draft) = self.draft_of(field) else { return };
        match self.mending.with_a_draft(&draft) {
            Ok((files, renaming)) => {
                self.mending.drafts().take(field);
                let _ = self.take(Ok(files));
                self.mending.follow_the_edit(renaming.as_ref());
                renaming.into_iter().for_each(|renaming| notices.tell(Event::Renamed(renaming)));
            }
            Err(mistake) => self.mending.drafts().note_the_trial(field, Some(mistake)),
        }
    }

    /// Makes all that is typed part of the file on show, or says what can't be.
    fn accept_the_drafts(&mut self, notices: &mut Notices) -> Result<()> {
        for field in self.mending.file().drafts.in_order_of_accepting() {
            if field == Field::Text || !self.is_overtaken(&field) {
                self.accept(&field, notices);
            }
        }
        match self.mending.file().drafts.all().last().map(|held| &held.draft.field) {
            Some(Field::Line(_, line)) => Err(Error::input(
                format!("{line} is not finished"),
                "mend it and press Enter, or put back what it said",
            )),
            Some(_) => Err(Error::input("the text has a mistake", "mend it under Text, or discard it")),
            None => Ok(()),
        }
    }
}
