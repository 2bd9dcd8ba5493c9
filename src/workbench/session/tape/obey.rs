//! Opening a tape, and carrying out commands while it is open.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use antnest_machine::file::{Edit, Renaming};

use super::{GameEdits, OpenTape, Reading, TapeFile, Tryout, Viewing};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::tapes::{self, GameFiles, Tape};
use crate::text::{as_a_file_name, visible};
use crate::time::TICKS_PER_SECOND;
use crate::workbench::command::{Alter, Command, HostRequest, Keep, OnTape, Play};
use crate::workbench::session::drafts::Drafts;
use crate::workbench::session::notices::Notices;
use crate::workbench::session::typing::TakesTyping;
use crate::workbench::session::undo::Direction;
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
            open.viewing.explain(&open.tape, &open.edits.files);
        }
        open.typed_in(&mut self.notices).try_the_drafts(host.now());
        open.tryout.advance(has_time);
        open.edits.store(&self.library)
    }

    fn open_a_tape(&mut self, tape: Rc<Tape>, TapeFile { name, id, seconds, .. }: TapeFile) -> Result<()> {
        let chosen = id.map(|id| {
            tape.stories.iter().position(|story| story.id == id).map_or_else(|| tapes::brain_of(&tape, id, None), Ok)
        });
        let brain = chosen.transpose()?.unwrap_or(0);
        let viewing = Viewing::new(&tape, brain, seconds.unwrap_or(0.0));
        let first_file = tape.texts().into_keys().next().unwrap_or_default();
        let edits = GameEdits::new(&tape, viewing.explained.as_ref().map_or(&first_file, |it| it.file), &self.library)?;
        self.notices.clear_the_message();
        if edits.has_steps()[0] || edits.has_drafts() {
            self.notices.say("Your edits to this game's machines are still here. Undo takes them back.");
        }
        let tryout = Tryout::start(&tape, &edits.files);
        self.tapes.open = Some(OpenTape { name, tape, viewing, edits, tryout });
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
            | Command::HostRequest(_)
            | Command::Keep(Keep::HandOver(..)) => {
                return Ok(Some(command));
            }
            command => command,
        };
        let Some(open) = &mut self.tapes.open else { return Ok(None) };
        match command {
            Command::OnTape(command) => open.obey(command, &mut self.notices)?,
            Command::Play(command) => open.play(command),
            Command::Typing(command) => open.typed_in(&mut self.notices).take_typing(command, &*self.host),
            Command::Alter(Alter::Undo) => open.step(Direction::Back, &mut self.notices)?,
            Command::Alter(Alter::Redo) => open.step(Direction::Forward, &mut self.notices)?,
            Command::Keep(Keep::Save) => self.save_the_game_s_file(None)?,
            Command::Keep(Keep::SaveAs(path)) => self.save_the_game_s_file(Some(path))?,
            // The rest are about the world, which is not on show.
            _ => {}
        }
        self.tapes.open.as_mut().map_or(Ok(()), |open| open.edits.store(&self.library)).map(|()| None)
    }

    pub(in crate::workbench::session) fn close_the_tape(&mut self) {
        self.tapes.reading = None;
        if self.tapes.open.take().is_some_and(|open| open.edits.list().iter().any(|&(_, is_unsaved)| is_unsaved)) {
            self.notices.say("Your edits are kept, and will be there when you open that tape again.");
        }
    }

    /// With no path, it goes where it went last. A page downloads it.
    fn save_the_game_s_file(&mut self, path: Option<PathBuf>) -> Result<()> {
        let Some(open) = &mut self.tapes.open else { return Ok(()) };
        open.accept_the_drafts(&mut self.notices)?;
        let Some(disk) = self.host.disk() else {
            let (name, text) = (open.name_to_save_as(), open.edits.text().to_owned());
            self.hand_over(name.as_ref(), text.as_bytes())?;
            self.tapes.open.iter_mut().for_each(|open| open.edits.note_the_copy(None));
            return Ok(());
        };
        match path.or_else(|| open.edits.file().home.clone()) {
            Some(path) => {
                let is_new = !disk.is_taken(&path);
                open.edits.save_to(&path, &*disk)?;
                self.notices.dismiss();
                let remark = if is_new { " as a new file. The file that the game reads is as it was" } else { "" };
                self.notices.say(format!("Saved {}{remark}", visible(path.display())));
                if is_new {
                    // The next save asks again.
                    open.edits.forget_the_home();
                }
            }
            None => self.send(HostRequest::ChooseWhereToSave),
        }
        Ok(())
    }
}

impl OpenTape {
    /// A name to offer for the file on show. Only the user chooses where that goes.
    pub fn name_to_save_as(&self) -> String {
        let stem = Path::new(self.edits.shown.rsplit('\\').next().unwrap_or_default()).file_stem().unwrap_or_default();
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
            OnTape::ShowAFile(file) => self.edits.show(&file),
            OnTape::Edit { places, edit } => self.edit(places, *edit, notices),
            OnTape::WriteATest { brain, tick } => self.write_a_test(brain, tick, notices)?,
            OnTape::Close => {}
        }
        self.viewing.explain(&self.tape, &self.edits.files);
        if let Some(now) = self.viewing.explained.as_ref().ok().filter(|_| is_a_choice || self.viewing.brain != brain) {
            self.edits.show(now.file);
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
            // A skip of 1 is one of this brain's recorded ticks. A longer one, as from `[`, counts thirtieths of a second.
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
        self.viewing.explain(&self.tape, &self.edits.files);
    }

    /// Changes the files, and tries what comes of that on the tape.
    fn change(&mut self, change: impl FnOnce(&mut GameEdits) -> Result<()>) -> Result<()> {
        let before = self.edits.files.edited.clone();
        change(&mut self.edits)?;
        if !before.has_the_findings_of(&self.edits.files.edited) {
            self.tryout = Tryout::start(&self.tape, &self.edits.files);
            self.viewing.explain(&self.tape, &self.edits.files);
        }
        Ok(())
    }

    fn step(&mut self, way: Direction, notices: &mut Notices) -> Result<()> {
        let shown = self.edits.shown.clone();
        self.change(|edits| edits.step(way))?;
        if self.edits.shown != shown {
            notices.say(format!("That step was in {}.", visible(&self.edits.shown)));
        }
        Ok(())
    }

    fn take(&mut self, files: Result<GameFiles>) -> Result<()> {
        self.change(|edits| files.map(|files| edits.take(files)))
    }

    /// `places` are edits that keep the machine's states where they are drawn.
    fn edit(&mut self, places: Vec<Edit>, edit: Edit, notices: &mut Notices) {
        let GameEdits { files, shown, .. } = &self.edits;
        let new = files.with_edit(shown, &Edit::Several(places)).and_then(|placed| placed.with_edit(shown, &edit));
        notices.tell(self.take(new).map_or_else(Event::Refused, |()| Event::MachineEdited(edit)));
    }

    fn write_a_test(&mut self, brain: usize, tick: u32, notices: &mut Notices) -> Result<()> {
        let test = self.tape.extract(brain, tick, Some(&self.edits.files.edited))?;
        if self.edits.files.text_of(test.file).contains(&test.text) {
            notices.say(format!("{} has that test already.", visible(test.file)));
            return Ok(());
        }
        self.take(self.edits.files.with_test(&test))?;
        self.edits.show(test.file);
        let lacks = test.lacks.map(|call| format!(" The game was never asked {call}, so give that a value in Text."));
        let is_blind = test.passes_unedited && self.tape.is_reached_by(&self.edits.files.edited, brain);
        let blind = is_blind.then(|| " It passes without your edit too, so it does not guard that.".to_owned());
        let remark = lacks.or(blind).unwrap_or_default();
        notices.say(format!("Added the test “{}” to {}.{remark}", test.name, visible(test.file)));
        Ok(())
    }

    fn typed_in<'a>(&'a mut self, notices: &'a mut Notices) -> FileOnShow<'a> {
        FileOnShow { open: self, notices }
    }

    /// Makes all that is typed part of the file on show, or says what can't be.
    fn accept_the_drafts(&mut self, notices: &mut Notices) -> Result<()> {
        self.typed_in(notices).accept_the_drafts();
        match self.edits.file().drafts.all().last().map(|held| &held.draft.field) {
            Some(Field::Line(_, line)) => Err(Error::input(
                format!("{line} is not finished"),
                "mend it and press Enter, or put back what it said",
            )),
            Some(_) => Err(Error::input("the text has a mistake", "mend it under Text, or discard it")),
            None => Ok(()),
        }
    }
}

/// The file of the game's that typing goes into.
struct FileOnShow<'a> {
    open: &'a mut OpenTape,
    notices: &'a mut Notices,
}

impl TakesTyping for FileOnShow<'_> {
    fn drafts(&mut self) -> &mut Drafts {
        self.open.edits.drafts()
    }

    fn text_in(&self, field: &Field) -> Option<String> {
        self.open.edits.said_in(field)
    }

    fn mistake_in(&self, draft: &Draft) -> Option<Error> {
        self.open.edits.with_a_draft(draft).err()
    }

    fn take_a_draft(&mut self, draft: &Draft) -> Result<Option<Renaming>> {
        let (files, renaming) = self.open.edits.with_a_draft(draft)?;
        self.open.take(Ok(files)).map(|()| renaming)
    }

    fn follow_the_draft(&mut self, _: &Field, renaming: Option<Renaming>) {
        self.open.edits.follow_the_edit(renaming.as_ref());
        if let Some(renaming) = renaming {
            self.notices.tell(Event::Renamed(renaming));
        }
    }
}
