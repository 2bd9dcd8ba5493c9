//! Running one stretch of one brain again, a tick at a time.

use std::sync::Arc;

use super::index::{Index, Stretch, TapedVersion};
use super::playhead::{Answers, MadeCall, Playhead, ReplayedTurn};
use crate::game::brain::Brain;
use crate::game::machine::Step;
use crate::game::outline::put_in;
use crate::game::runner::Access;
use crate::game::shared::Shared;
use crate::game::tape::format::{Bytes, Damage, Forecast, Head, Intervention, Lanes, TapeTime};
use crate::language::{Datum, Text};
use crate::limits;

/// A real brain has at most 32 of each name.
const MOST_MESSAGES: usize = 4_096;

pub(super) struct Replayer<'t> {
    pub version: &'t TapedVersion,
    pub brain: Brain,
    playhead: Playhead,
    ticks: Ticks<'t>,
}

/// A tick that is about to be run. Its writes have been made.
pub(super) struct CuedTick {
    pub head: Head,
    pub writes: Vec<Intervention>,
    /// What went wrong before the tick, such as a message that was refused.
    pub slips: Vec<Text>,
}

/// What came of a tick.
pub(super) struct Replayed {
    pub step: Option<Step>,
    /// Whether any of the game's actions was called.
    pub has_acted: bool,
    /// The calls to the game's words, if they were wanted. If a word panicked, they stop before that one.
    pub asked: Vec<MadeCall>,
    pub panicked_in: Option<MadeCall>,
}

impl<'t> Replayer<'t> {
    pub fn new(index: &'t Index, stretch: &'t Stretch) -> Result<Self, Damage> {
        let version = index.version(stretch.version);
        let copy = &index.bytes[stretch.copy.clone()];
        let mut brain: Brain = serde_json::from_slice(copy).map_err(|_| Damage("its copy can't be read"))?;
        let is_too_long = |value: &Datum| matches!(value, Datum::List(items) if items.len() as u64 > limits::LIST.most);
        if brain.mind.memory.len() as u64 > limits::OWN_NAMES.most || brain.mind.memory.iter().any(is_too_long) {
            return Err(Damage("its copy has too much in its memory"));
        }
        if version.machine.take_over(&mut brain, Access::Nothing).step.is_some() {
            return Err(Damage("its copy is in a state that its machine lacks"));
        }
        Ok(Self { version, brain, playhead: Playhead::default(), ticks: Ticks::of(index, stretch) })
    }

    /// The time of each of a stretch's ticks, as far as they can be read. None is run.
    pub fn stamps_of(index: &'t Index, stretch: &'t Stretch) -> impl Iterator<Item = TapeTime> {
        let mut ticks = Ticks::of(index, stretch);
        let mut lanes = Vec::new();
        std::iter::from_fn(move || Some(ticks.next(&mut lanes).ok()??.0.stamp))
    }

    /// Gets ready for the next tick, if there is one.
    pub fn cue(&mut self) -> Result<Option<CuedTick>, Damage> {
        let turn = self.playhead.turn.get_mut();
        let Answers::InOrder { mut lanes, .. } = std::mem::take(&mut turn.answers) else {
            unreachable!("it has no other")
        };
        let Some((head, start)) = self.ticks.next(&mut lanes)? else { return Ok(None) };
        let unread = start..start + head.answers;
        let mut cue = CuedTick { head, writes: Vec::new(), slips: Vec::new() };
        let mut rest = Lanes(&lanes[unread.end..]);
        while let Some(write) = Intervention::take(&mut rest)? {
            cue.slips.extend(self.make(&write)?);
            cue.writes.push(write);
        }
        *self.playhead.turn.get_mut() =
            ReplayedTurn { answers: Answers::InOrder { lanes, unread }, ..ReplayedTurn::default() };
        Ok(Some(cue))
    }

    /// Makes a write, and returns any slip that it leaves.
    fn make(&mut self, write: &Intervention) -> Result<Option<Text>, Damage> {
        let mind = &mut self.brain.mind;
        match write {
            Intervention::Message(_)
                if mind.mail.as_ref().is_some_and(|mail| mail.waiting().count() > MOST_MESSAGES) =>
            {
                return Err(Damage("it has too many messages"));
            }
            Intervention::Message(message) => return Ok(if mind.post(*message) { None } else { self.brain.slip() }),
            Intervention::Slip(slip) => return Ok(Some(slip)),
            Intervention::Memory(place, value) => {
                *mind.memory.get_mut(*place).ok_or(Damage("a memory that it lacks is written"))? = value.clone();
            }
            Intervention::Constants(values) => mind.constants = values.clone(),
            Intervention::Shared(values) => {
                self.playhead.squad = values.as_ref().map(|values| {
                    let mut squad = Shared::default();
                    for ((slot, _), value) in mind.outline.shared.iter().zip(values) {
                        put_in(Arc::make_mut(&mut squad.values), *slot, value.clone());
                    }
                    squad
                });
            }
        }
        Ok(None)
    }

    /// The squad's memory, with the writes of the last tick.
    pub fn squad(&self) -> Option<&Shared> {
        self.playhead.squad.as_ref()
    }

    /// Runs the tick that has been cued.
    pub fn play(&mut self, cue: &CuedTick, wants_the_calls: bool) -> Result<Replayed, Damage> {
        if let Some(squad) = &mut self.playhead.squad {
            squad.writes.get_mut().clear();
        }
        self.playhead.turn.get_mut().log = (wants_the_calls || cue.head.has_panicked).then(Vec::new);
        let step = self.version.machine.tick_with(&mut self.brain, Access::Whole(&mut self.playhead), cue.head.frame);

        let turn = self.playhead.turn.get_mut();
        let mut asked = turn.log.take().unwrap_or_default();
        let has_acted = turn.actions > 0;
        if cue.head.has_panicked {
            let panicked_in = turn.unanswered.take();
            let is_lacking = |it: &MadeCall| {
                it.is_an_action() && panicked_in.as_ref().is_some_and(|last| it.after_actions >= last.after_actions)
            };
            asked.retain(|it| !is_lacking(it));
            return Ok(Replayed { step: None, has_acted, asked, panicked_in });
        }
        match (turn.damage, &turn.answers) {
            (Some(damage), _) => Err(damage),
            (_, Answers::InOrder { unread, .. }) if !unread.is_empty() => {
                Err(Damage("the game was asked more than the machine asks"))
            }
            _ => Ok(Replayed { step, has_acted, asked, panicked_in: None }),
        }
    }
}

/// The lanes of a stretch's ticks.
struct Ticks<'t> {
    tape: &'t [u8],
    stretch: &'t Stretch,
    /// How many of its pieces have been begun, and what is left of the last of those.
    pieces: usize,
    left: (u32, Bytes<'t>),
    forecast: Forecast,
    stamp: TapeTime,
}

impl<'t> Ticks<'t> {
    fn of(index: &'t Index, stretch: &'t Stretch) -> Self {
        let forecast = Forecast::default();
        Self { tape: &index.bytes, stretch, pieces: 0, left: (0, Bytes(&[])), forecast, stamp: stretch.stamp }
    }

    /// Puts the next tick in `lanes`. It returns that tick's head, and where its answers start.
    fn next(&mut self, lanes: &mut Vec<u32>) -> Result<Option<(Head, usize)>, Damage> {
        if self.left.0 == 0 {
            let Some((count, range)) = self.stretch.pieces.get(self.pieces) else { return Ok(None) };
            self.left = (*count, Bytes(&self.tape[range.clone()]));
            self.pieces += 1;
        }
        self.left.0 -= 1;
        self.forecast.take(&mut self.left.1, lanes)?;
        let mut rest = Lanes(lanes);
        let head = Head::take(&mut rest, self.stamp)?;
        self.stamp = head.stamp;
        Ok(Some((head, lanes.len() - rest.0.len())))
    }
}
