//! Reading a tape, with none of the game's code. This is public only so that `antnest` can share it.
//!
//! The tape stands in for the game: [`Taped`] is a [`Game`](crate::Game) whose words give what was recorded. So the
//! same machine takes the same ticks, and all else here is a way of watching those.
//!
//! | File | Job |
//! |---|---|
//! | `index.rs` | Checks the file, and finds each brain's stretches |
//! | `vocabulary.rs`, `playhead.rs` | The game's words and types, and the answers that they give |
//! | `player.rs` | Runs one stretch again |
//! | `story.rs` | A brain's whole life: its states, its places and its troubles |
//! | `moment.rs` | One tick, explained |
//! | `files.rs`, `edited.rs`, `difference.rs` | Editing the game's machines, and trying that on the tape |
//! | `extract.rs`, `test_draft.rs` | One tick as a test |

mod difference;
mod edited;
mod extract;
mod files;
mod index;
mod moment;
mod player;
mod playhead;
mod story;
mod test_draft;
mod vocabulary;

use std::sync::Arc;

pub use self::difference::Difference;
pub use self::edited::{Edited, Texts};
pub use self::extract::Extracted;
use self::index::Index;
pub use self::moment::Moment;
use self::player::Replayer;
pub use self::playhead::Taped;
pub use self::story::{Stay, Story, TickTime, Trouble, TroubleKind};
pub use super::format::Join;
use super::format::TapeTime;
use crate::chart::Chart;
use crate::error::Result;

/// A tape that has been read.
pub struct Tape {
    index: Index,
    /// Every brain on it, by id and then by label. A brain is known by its place here.
    pub stories: Vec<Story>,
}

/// One version of one machine, by its place among a tape's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VersionIndex(u32);

impl Tape {
    /// Reads a tape, and plays it through once. `pause` is awaited after each small step, with the share that is done.
    pub async fn read(bytes: Vec<u8>, pause: impl AsyncFn(f32)) -> Result<Self> {
        let index = Index::of(bytes)?;
        let mut stories = Vec::new();
        let (mut ticks, mut transitions) = (0, 0);
        for track in &index.tracks {
            let mut builder = story::StoryBuilder::new(&index, track);
            for stretch in &track.stretches {
                transitions += builder.go_through(stretch);
                crate::limits::TAPE_TRANSITIONS.check(transitions, "").map_err(index::too_much)?;
                ticks += u64::from(stretch.ticks);
                pause(ticks as f32 / index.ticks as f32).await;
            }
            stories.push(builder.story());
        }
        Ok(Self { index, stories })
    }

    /// Whether it stops with no end, as after a crash or while its game still runs.
    pub fn is_cut_short(&self) -> bool {
        self.index.is_cut_short
    }

    /// The seconds of its first tick and of its last, by the recorder's clock.
    pub fn span(&self) -> [f64; 2] {
        let spans = self.stories.iter().map(|story| story.span);
        spans.reduce(|[start, end], [first, last]| [start.min(first), end.max(last)]).unwrap_or_default()
    }

    /// The states and edges of one version of a machine.
    pub fn chart(&self, version: VersionIndex) -> &Arc<Chart> {
        &self.index.version(version).chart
    }

    /// The label of that machine's own file.
    pub fn file_of(&self, version: VersionIndex) -> &'static str {
        self.index.version(version).machine.program.outline.label
    }

    /// A brain's last tick at or before a time, or else its first.
    pub fn tick_at(&self, brain: usize, seconds: f64) -> u32 {
        let wanted = TapeTime::nearest(seconds);
        let stretches = &self.index.tracks[brain].stretches;
        let stretch = &stretches[stretches.partition_point(|stretch| stretch.stamp <= wanted).saturating_sub(1)];
        let earlier = Replayer::stamps_of(&self.index, stretch).take_while(|&stamp| stamp <= wanted).count() as u32;
        (stretch.first_tick + earlier).saturating_sub(1)
    }

    /// When one of a brain's ticks was.
    pub fn time_of(&self, brain: usize, tick: u32) -> TickTime {
        let stretch = self.index.tracks[brain].stretch_with(tick);
        let stamps = Replayer::stamps_of(&self.index, stretch).take((tick - stretch.first_tick) as usize + 1);
        TickTime { tick, seconds: stamps.last().unwrap_or(stretch.stamp).seconds() }
    }
}
