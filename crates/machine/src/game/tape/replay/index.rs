//! Checking a tape's file, loading its machines, and finding each brain's stretches. No tick is run for that.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use super::playhead::Taped;
use super::story::MOST_TROUBLES;
use super::vocabulary::Vocabulary;
use super::{TickTime, VersionIndex};
use crate::chart::Chart;
use crate::error::{Error, Result};
use crate::game::constants::DeclaredConstant;
use crate::game::machine::Machine;
use crate::game::tape::format::{
    Bytes, Damage, Description, Join, LONGEST_STRETCH, MachineKey, PartReader, Piece, PieceKind, TapePart, TapeTime,
};
use crate::language::Datum;
use crate::limits;
use crate::text::shortened;

/// What a tick and a copy cost to read, where one addition is 1.
const WORK_OF_A_TICK: u64 = 30;
const WORK_OF_A_COPY: u64 = 5_000;

pub(super) struct Index {
    pub bytes: Vec<u8>,
    /// In the order in which they came into use.
    pub versions: Vec<TapedVersion>,
    pub tracks: Vec<TapedBrain>,
    pub ticks: u64,
    pub is_cut_short: bool,
}

/// One version of one of the game's machines.
pub(super) struct TapedVersion {
    pub machine: Machine<Taped>,
    pub chart: Arc<Chart>,
    pub vocabulary: Vocabulary,
    /// The values that its file gives its constants, as the game has them.
    pub constants: Vec<Datum>,
    /// When a brain last moved to it.
    pub taken_up: TapeTime,
}

pub(super) struct TapedBrain {
    pub id: u64,
    pub label: String,
    /// There is at least one, and each has a tick.
    pub stretches: Vec<Stretch>,
    /// What went wrong in ticks that went no further, each beside the last tick before it that did.
    pub mishaps: Vec<(TickTime, String)>,
}

/// A copy of a brain, and the ticks that follow it. The ranges are of the tape's bytes.
pub(super) struct Stretch {
    pub join: Join,
    pub version: VersionIndex,
    pub stamp: TapeTime,
    pub copy: Range<usize>,
    /// Each with how many ticks it has.
    pub pieces: Vec<(u32, Range<usize>)>,
    /// How many of the brain's ticks come before it, and how many it has.
    pub first_tick: u32,
    pub ticks: u32,
}

impl TapedBrain {
    pub fn stretch_with(&self, tick: u32) -> &Stretch {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.first_tick <= tick) - 1]
    }
}

impl Index {
    pub fn of(bytes: Vec<u8>) -> Result<Self> {
        limits::TAPE_BYTES.check(bytes.len() as u64, "").map_err(too_much)?;
        let mut reader = Indexer { tape: &bytes, ..Indexer::default() };
        let mut parts = PartReader::of(&bytes)?;
        let is_cut_short = loop {
            let offset = parts.offset;
            let damaged = move |Damage(why)| {
                Error::input(format!("it is damaged, in the part at byte {offset}: {why}"), "get another copy of it")
            };
            match parts.next().map_err(damaged)? {
                Some(TapePart::Machine(key, json)) => reader.add_a_machine(key, json)?,
                Some(TapePart::Reel(pieces)) => reader.add_a_reel(Bytes(pieces)).map_err(damaged)?,
                Some(TapePart::End) if parts.offset < bytes.len() => {
                    return Err(damaged(Damage("it goes on after its end")));
                }
                Some(TapePart::End) => break false,
                None => break true,
            }
            reader.check_the_limits().map_err(too_much)?;
        };

        let Indexer { versions, brains, mut mishaps, ticks, .. } = reader;
        let track = |((id, label), mut stretches): (_, Vec<Stretch>)| {
            stretches.retain(|stretch| stretch.ticks > 0);
            let mishaps = mishaps.remove(&(id, label)).unwrap_or_default();
            (!stretches.is_empty()).then(|| TapedBrain { id, label: shortened(label), stretches, mishaps })
        };
        let tracks = Vec::from_iter(brains.into_iter().filter_map(track));
        match tracks.is_empty() {
            true if is_cut_short => Err(Error::input("it stops before its first whole second", "record it again")),
            true => Err(Error::input("no brain ticked while it was recorded", "give each to `Recorder::follow`")),
            false => Ok(Self { bytes, versions, tracks, ticks, is_cut_short }),
        }
    }

    pub fn version(&self, index: VersionIndex) -> &TapedVersion {
        &self.versions[index.0 as usize]
    }
}

pub(super) fn too_much(error: Error) -> Error {
    error.with_fix("record fewer brains, or for less time")
}

#[derive(Default)]
struct Indexer<'a> {
    tape: &'a [u8],
    versions: Vec<TapedVersion>,
    keys: HashMap<MachineKey, VersionIndex>,
    brains: BTreeMap<(u64, &'a str), Vec<Stretch>>,
    mishaps: BTreeMap<(u64, &'a str), Vec<(TickTime, String)>>,
    machine_bytes: u64,
    ticks: u64,
    work: u64,
}

impl<'a> Indexer<'a> {
    fn add_a_machine(&mut self, key: MachineKey, json: &[u8]) -> Result<()> {
        self.machine_bytes += json.len() as u64;
        limits::TAPE_MACHINE_BYTES.check(self.machine_bytes, "").map_err(too_much)?;
        let unreadable = |why: String| {
            let cause = format!("one of its machines can't be loaded: {why}");
            Error::input(cause, "get another copy of it, or use an antnest that is as new as the game's crate")
        };
        let description = serde_json::from_slice(json).map_err(|why| unreadable(shortened(&why.to_string())))?;
        let version = TapedVersion::of(description).map_err(|error| unreadable(error.in_a_line()))?;
        limits::TAPE_TICK_WORK
            .check(version.machine.program.work, "")
            .map_err(|it| it.with_fix("use a simpler machine"))?;
        self.keys.insert(key, VersionIndex(self.versions.len() as u32));
        self.versions.push(version);
        Ok(())
    }

    fn add_a_reel(&mut self, mut reel: Bytes<'a>) -> Result<(), Damage> {
        while !reel.0.is_empty() && self.check_the_limits().is_ok() {
            let Piece { id, label, kind, bytes } = Piece::take(&mut reel)?;
            let start = bytes.as_ptr().addr() - self.tape.as_ptr().addr();
            let range = start..start + bytes.len();
            let stretches = self.brains.entry((id, label)).or_default();
            match (kind, stretches.last_mut()) {
                (PieceKind::Copy(join, key, stamp), last) => {
                    let &version = self.keys.get(&key).ok_or(Damage("a brain is of a machine that it lacks"))?;
                    let (first_tick, earlier) =
                        last.map_or((0, stamp), |last| (last.first_tick + last.ticks, last.stamp));
                    let stamp = stamp.max(earlier);
                    stretches.push(Stretch {
                        join,
                        version,
                        stamp,
                        copy: range,
                        pieces: Vec::new(),
                        first_tick,
                        ticks: 0,
                    });
                    if join == Join::Reloaded || self.versions[version.0 as usize].taken_up == TapeTime(0) {
                        self.versions[version.0 as usize].taken_up = stamp;
                    }
                    self.work += WORK_OF_A_COPY;
                }
                (PieceKind::Ticks(count), Some(stretch)) => {
                    stretch.ticks = stretch.ticks.saturating_add(count);
                    if stretch.ticks > LONGEST_STRETCH || count == 0 {
                        return Err(Damage("a brain has too many ticks between two copies, or none"));
                    }
                    stretch.pieces.push((count, range));
                    self.ticks += u64::from(count);
                    let work = self.versions[stretch.version.0 as usize].machine.program.work;
                    self.work += u64::from(count) * (work + WORK_OF_A_TICK);
                }
                (PieceKind::Mishap(stamp), last) => {
                    let tick = last.map_or(0, |last| last.first_tick + last.ticks).saturating_sub(1);
                    let mishaps = self.mishaps.entry((id, label)).or_default();
                    if mishaps.len() < MOST_TROUBLES {
                        let text = format!("it {}", shortened(&String::from_utf8_lossy(bytes)));
                        mishaps.push((TickTime { tick, seconds: stamp.seconds() }, text));
                    }
                    self.work += WORK_OF_A_COPY;
                }
                // A tape of the last seconds starts with ticks whose copy has been dropped.
                (PieceKind::Ticks(_), None) => {}
            }
        }
        Ok(())
    }

    fn check_the_limits(&self) -> Result<()> {
        limits::TAPE_BRAINS.check(self.brains.len() as u64, "")?;
        limits::TAPE_TICKS.check(self.ticks, "")?;
        limits::TAPE_WORK.check(self.work, "")
    }
}

impl TapedVersion {
    fn of(Description { files, types, words, constants, folded }: Description) -> Result<Self> {
        let vocabulary = Vocabulary::of(types, words, folded)?;
        let read = |name: &str| {
            files.iter().find(|(label, _)| label == name).map(|(_, text)| text.clone()).ok_or("the tape lacks it")
        };
        let (label, text) = files.first().ok_or_else(|| Error::input("it has no file", "record it again"))?;
        let machine = Machine::parse_with(label, text, &vocabulary.words(Vec::new())?, read)?;
        Ok(Self { chart: Arc::new(machine.chart().clone()), machine, vocabulary, constants, taken_up: TapeTime(0) })
    }

    /// The value that a constant's declaration gives it. Unless that has been edited, it is as the game wrote it, with the
    /// game's own rounding.
    pub fn value_in_the_file<'a>(&'a self, declared: &'a DeclaredConstant<Taped>) -> &'a Datum {
        let mut all = self.machine.program.constants.iter().zip(&self.constants);
        let unedited = all.find(|(old, _)| old.slot == declared.slot && old.value == declared.value);
        unedited.map_or(&declared.value, |(_, value)| value)
    }
}
