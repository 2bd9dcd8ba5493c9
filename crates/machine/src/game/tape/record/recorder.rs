//! The recorder, which gathers its brains' tracks into a tape.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::describe::Described;
use super::tap::Tap;
use super::track::{Deck, Track};
use crate::error::{Error, Result};
use crate::game::brain::Brain;
use crate::game::cells::{Bits, Locked};
use crate::game::tape::format::{HEADING, MachineKey, TapePart, TapeTime};
use crate::limits;

/// The seconds in a reel, which is the most that a crash can lose.
const REEL: f64 = 1.0;
/// The most seconds from one copy of a brain to the next.
const COPIES_EVERY: f64 = 10.0;
/// A brain is copied after the tick that finds a copy due. If that tick is so many seconds late, it is copied before too.
const LATE: f64 = 0.25;

/// Records brains on a *tape*, which `antnest` opens to rewind them and to ask why an edge did not fire.
///
/// ```
/// # use antnest_machine::{Game, Machine, Recorder, Words};
/// # struct Guard;
/// # impl Game for Guard { type Me<'a> = Guard; }
/// # let machine = Machine::parse("guard.toml", "start = 'a'\nstates.a = {}", &Words::<Guard>::standard())?;
/// # let file = std::io::sink();
/// # let mut brain = machine.start(&mut Guard, 1);
/// let recorder = Recorder::new(file); // Such as `File::create("game.tape")?`.
/// recorder.follow(&mut brain, 1, "guard"); // Once for each brain.
/// for _frame in 0..600 {
///     recorder.advance(1.0 / 60.0); // Once in each frame.
///     machine.tick(&mut brain, &mut Guard, 1.0 / 60.0);
/// }
/// recorder.finish()?;
/// # Ok::<(), antnest_machine::Error>(())
/// ```
///
/// Brains may tick on any threads, and do just what they would with no recorder. A clone of a recorder is the same
/// recorder, and the tape is finished when the last is dropped. Give [`Game::place`](crate::Game::place) for a map.
///
/// A tape has the text of your machines, your words' names and meanings, and all that those words gave.
#[derive(Clone)]
pub struct Recorder {
    deck: Arc<Deck>,
    reels: Arc<Locked<Reels>>,
}

struct Reels {
    deck: Arc<Deck>,
    tracks: BTreeMap<(u64, String), Arc<Track>>,
    /// By the game's clock: now, and when the tracks were last gathered.
    seconds: f64,
    gathered: f64,
    /// Whether the game has been told why recording stopped.
    has_told: bool,
    output: Sink,
}

enum Sink {
    Writer {
        writer: Box<dyn Write + Send>,
        machines: HashSet<MachineKey>,
        tally: RoomUsed,
    },
    /// It keeps only so many seconds.
    Ring {
        seconds: f64,
        reels: VecDeque<Reel>,
        tally: RoomUsed,
    },
    Finished,
}

struct Reel {
    /// When it ends, by the game's clock.
    end: f64,
    machines: Vec<Arc<Described>>,
    part: Vec<u8>,
    ticks: u64,
}

/// How much of its limits a tape has used.
#[derive(Default)]
struct RoomUsed {
    bytes: u64,
    ticks: u64,
}

impl RoomUsed {
    /// Room is left for the machines.
    fn check(&self) -> Result<()> {
        limits::TAPE_BYTES.check(self.bytes + limits::TAPE_MACHINE_BYTES.most, "")?;
        limits::TAPE_TICKS.check(self.ticks, "")
    }
}

impl Recorder {
    /// Writes a tape as the game goes, a second at a time. One that a crash cuts short opens up to its last whole second.
    ///
    /// If the writer fails, or the tape reaches a limit, recording stops and the game goes on. [`finish`](Self::finish)
    /// says why. If that is never called, the recorder prints it to standard error when it is dropped.
    pub fn new(mut writer: impl Write + Send + 'static) -> Self {
        let begun = writer.write_all(HEADING);
        let output = Sink::Writer { writer: Box::new(writer), machines: HashSet::new(), tally: RoomUsed::default() };
        let recorder = Self::to(output, COPIES_EVERY);
        if let Err(why) = begun {
            recorder.deck.fail(unwritten(why));
        }
        recorder
    }

    /// Keeps just the last so many seconds, and a few more, until you [`save`](Self::save) them. It suits a bug
    /// report or a crash.
    ///
    /// ```
    /// # use antnest_machine::Recorder;
    /// let recorder = Recorder::of_the_last(30.0);
    /// let mut report = Vec::new();
    /// recorder.save(&mut report)?;
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn of_the_last(seconds: f32) -> Self {
        let seconds = f64::from(seconds.max(0.0));
        let copies_every = (seconds / 5.0).clamp(REEL / 2.0, COPIES_EVERY);
        // A brain can be read only from a copy on, so the first seconds that are wanted need an earlier one.
        Self::to(
            Sink::Ring { seconds: seconds + copies_every + LATE, reels: VecDeque::new(), tally: RoomUsed::default() },
            copies_every,
        )
    }

    fn to(output: Sink, copies_every: f64) -> Self {
        let [copies_every, longest_wait] = [copies_every, copies_every + LATE].map(TapeTime::nearest);
        let deck = Arc::new(Deck { copies_every, longest_wait, ..Deck::default() });
        let reels =
            Reels { deck: deck.clone(), tracks: BTreeMap::new(), seconds: 0.0, gathered: 0.0, has_told: false, output };
        Self { deck, reels: Arc::new(Locked::new(reels)) }
    }

    /// Records a brain from its next tick on, under an id and a label of your choosing. No two living brains may have
    /// both the same.
    ///
    /// A clone that is made from now on is followed too, so a rollback needs nothing more. An earlier one is not, nor is
    /// one that has been loaded from a save. Following a brain again costs next to nothing, so you may do it before each tick.
    pub fn follow(&self, brain: &mut Brain, id: u64, label: &str) {
        let is_it = |track: &Track| Arc::ptr_eq(&track.deck, &self.deck) && track.id == id && track.label == label;
        if self.deck.has_stopped.is_raised() || brain.tap.as_ref().is_some_and(|tap| is_it(&tap.track)) {
            return;
        }
        let new = || {
            let (label, deck) = (label.to_owned(), self.deck.clone());
            Arc::new(Track { id, label, deck, ticks: Bits::default(), waiting: Locked::default() })
        };
        let track = self.reels.lock().tracks.entry((id, label.to_owned())).or_insert_with(new).clone();
        brain.tap = Some(Box::new(Tap::new(track, brain)));
    }

    /// Stops recording a brain. Do this to a clone that you tick only to look ahead, or it is taken for a rollback.
    pub fn leave(&self, brain: &mut Brain) {
        brain.tap.take_if(|tap| Arc::ptr_eq(&tap.track.deck, &self.deck));
    }

    /// Moves the tape's clock on. Call it once in each frame, before the brains tick, and not for frames that a rollback
    /// runs again. It is here that the tape is written.
    pub fn advance(&self, seconds: f32) {
        let reels = &mut *self.reels.lock();
        if reels.seconds - reels.gathered >= REEL {
            reels.gather();
        }
        if seconds > 0.0 && seconds.is_finite() {
            reels.seconds += f64::from(seconds);
            self.deck.now.set(TapeTime::nearest(reels.seconds).0);
        }
    }

    /// Writes what a recorder [of the last seconds](Self::of_the_last) has, as a whole tape. Recording goes on.
    ///
    /// It may be called from a panic hook. After `catch_unwind`, the tape has the tick that panicked too.
    pub fn save(&self, mut writer: impl Write) -> Result<()> {
        let reels = &mut *self.reels.lock();
        reels.gather();
        reels.check()?;
        let Sink::Ring { reels, .. } = &reels.output else {
            return Err(Error::failure("this recorder keeps nothing to save", "make it with `Recorder::of_the_last`"));
        };
        let mut machines = HashSet::new();
        writer.write_all(HEADING).map_err(unwritten)?;
        reels.iter().try_for_each(|reel| reel.write(&mut writer, &mut machines))?;
        end(&mut writer)
    }

    /// Ends the tape, and says whether all of it was written. Its brains go on with no recorder.
    pub fn finish(&self) -> Result<()> {
        self.reels.lock().finish()
    }
}

impl Reels {
    /// Makes a reel of all that the tracks have, and forgets those whose brains are gone.
    fn gather(&mut self) {
        self.gathered = self.seconds;
        let (mut pieces, mut machines, mut ticks) = (Vec::new(), Vec::new(), 0);
        self.tracks.retain(|_, track| {
            let has_a_brain = Arc::strong_count(track) > 1;
            ticks += track.empty_into(&mut pieces, &mut machines);
            has_a_brain
        });
        machines.dedup_by_key(|machine| machine.key);
        if !pieces.is_empty() && self.deck.failure.lock().is_none() {
            let reel = Reel { end: self.seconds, machines, part: TapePart::Reel(&pieces).bytes(), ticks };
            self.output.add(reel).unwrap_or_else(|error| self.deck.fail(error));
        }
    }

    fn check(&mut self) -> Result<()> {
        self.has_told = self.deck.failure.lock().is_some();
        let stopped = |error: Error| error.adding_to_cause(", so the tape stops there".to_owned());
        self.deck.failure.lock().clone().map_or(Ok(()), |error| Err(stopped(error)))
    }

    fn finish(&mut self) -> Result<()> {
        self.deck.has_stopped.raise();
        self.gather();
        self.check()?;
        if let Sink::Writer { writer, .. } = &mut self.output {
            let ended = end(writer);
            self.output = Sink::Finished;
            ended?;
        }
        Ok(())
    }
}

impl Drop for Reels {
    fn drop(&mut self) {
        if !self.has_told
            && let Err(error) = self.finish()
        {
            // A closed stream must not make this panic.
            let _ = writeln!(std::io::stderr(), "antnest-machine: {}", error.in_a_line());
        }
    }
}

impl Sink {
    fn add(&mut self, reel: Reel) -> Result<()> {
        match self {
            Self::Writer { writer, machines, tally } => {
                tally.bytes += reel.part.len() as u64;
                tally.ticks += reel.ticks;
                tally.check().map_err(|error| error.with_fix("follow fewer brains, or use `Recorder::of_the_last`"))?;
                reel.write(writer, machines)?;
                writer.flush().map_err(unwritten)?;
            }
            Self::Ring { seconds, reels, tally } => {
                let start = reel.end - *seconds;
                tally.bytes += reel.part.len() as u64;
                tally.ticks += reel.ticks;
                reels.push_back(reel);
                while let Some(old) = reels.pop_front_if(|old| old.end < start || tally.check().is_err()) {
                    tally.bytes -= old.part.len() as u64;
                    tally.ticks -= old.ticks;
                }
            }
            Self::Finished => {}
        }
        Ok(())
    }
}

impl Reel {
    /// `written` has the machines that the tape has already.
    fn write(&self, writer: &mut dyn Write, written: &mut HashSet<MachineKey>) -> Result<()> {
        let machines = self.machines.iter().filter(|machine| written.insert(machine.key));
        machines
            .map(|machine| &machine.part)
            .chain([&self.part])
            .try_for_each(|part| writer.write_all(part))
            .map_err(unwritten)
    }
}

fn end(writer: &mut dyn Write) -> Result<()> {
    writer.write_all(&TapePart::End.bytes()).and_then(|()| writer.flush()).map_err(unwritten)
}

fn unwritten(why: std::io::Error) -> Error {
    Error::writing(Path::new("the tape"), why)
}
