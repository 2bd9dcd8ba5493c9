//! What one brain has done since the recorder last gathered it up.

use std::sync::Arc;

use super::describe::Described;
use crate::error::Error;
use crate::game::cells::{Bits, Locked, Signal};
use crate::game::tape::format::{Forecast, ForecastGroup, Join, LONGEST_STRETCH, Piece, PieceKind, TapeTime};

/// So many bytes on one track can only mean that nobody gathers them.
const MOST_BYTES: usize = 16 << 20;

/// What all a recorder's tracks have in common.
#[derive(Default)]
pub(super) struct Deck {
    /// The bits of a [`TapeTime`].
    pub now: Bits,
    /// The longest time from one copy of a brain to the next.
    pub copies_every: TapeTime,
    /// A tick that would come later than this after its brain's copy begins with a new one.
    pub longest_wait: TapeTime,
    pub has_stopped: Signal,
    /// Why it has stopped, unless it was told to.
    pub failure: Locked<Option<Error>>,
}

impl Deck {
    pub fn fail(&self, error: Error) {
        self.failure.lock().get_or_insert(error);
        self.has_stopped.raise();
    }
}

pub(super) struct Track {
    pub id: u64,
    pub label: String,
    pub deck: Arc<Deck>,
    /// How many ticks it has had. A clone of the brain that has seen fewer is one that the game has rolled back to.
    pub ticks: Bits,
    pub waiting: Locked<Waiting>,
}

#[derive(Default)]
pub(super) struct Waiting {
    /// Whole pieces, and the machines that those need.
    pieces: Vec<u8>,
    machines: Vec<Arc<Described>>,
    /// The ticks that are in no piece yet, and how many they are.
    ticks: Vec<u8>,
    count: u32,
    /// How many ticks the recorder has had.
    gathered: u64,
    forecast: Forecast,
    ticks_since_the_copy: u32,
    next_copy: TapeTime,
}

impl Track {
    pub fn add_a_copy(&self, waiting: &mut Waiting, join: Join, machine: &Arc<Described>, now: TapeTime, brain: &[u8]) {
        self.close_the_piece(waiting);
        let kind = PieceKind::Copy(join, machine.key, now);
        Piece { id: self.id, label: &self.label, kind, bytes: brain }.put(&mut waiting.pieces);
        waiting.machines.push(machine.clone());
        waiting.forecast.forget();
        waiting.ticks_since_the_copy = 0;
        // Brains that were born together must not all be copied in one frame.
        let sixteenths = if join == Join::Seamless { 16 } else { 8 + self.id % 9 };
        waiting.next_copy = TapeTime(now.0 + self.deck.copies_every.0 * sixteenths / 16);
        if waiting.pieces.len() > MOST_BYTES {
            self.deck
                .fail(Error::failure("the recorder's clock has stood still", "call `Recorder::advance` in each frame"));
        }
    }

    pub fn add_a_mishap(&self, text: &str) {
        let waiting = &mut *self.waiting.lock();
        self.close_the_piece(waiting);
        let kind = PieceKind::Mishap(TapeTime(self.deck.now.get()));
        Piece { id: self.id, label: &self.label, kind, bytes: text.as_bytes() }.put(&mut waiting.pieces);
    }

    /// Returns whether it is time for a copy.
    #[inline]
    pub fn add_a_tick(&self, waiting: &mut Waiting, lanes: &[ForecastGroup], now: TapeTime) -> bool {
        waiting.forecast.put(lanes, &mut waiting.ticks);
        waiting.count += 1;
        waiting.ticks_since_the_copy += 1;
        self.ticks.set(self.ticks.get() + 1);
        waiting.ticks_since_the_copy >= LONGEST_STRETCH || now >= waiting.next_copy
    }

    fn close_the_piece(&self, waiting: &mut Waiting) {
        if waiting.count > 0 {
            let kind = PieceKind::Ticks(std::mem::take(&mut waiting.count));
            Piece { id: self.id, label: &self.label, kind, bytes: &waiting.ticks }.put(&mut waiting.pieces);
            waiting.ticks.clear();
        }
    }

    /// Moves all that is waiting to a reel, and returns how many ticks that has.
    pub fn empty_into(&self, pieces: &mut Vec<u8>, machines: &mut Vec<Arc<Described>>) -> u64 {
        let waiting = &mut *self.waiting.lock();
        self.close_the_piece(waiting);
        pieces.append(&mut waiting.pieces);
        machines.append(&mut waiting.machines);
        self.ticks.get() - std::mem::replace(&mut waiting.gathered, self.ticks.get())
    }
}
