//! One brain's whole life on a tape: its states, its places and its troubles.

use std::collections::BTreeSet;
use std::fmt;

use glam::Vec2;

use super::index::{Index, Stretch, TapedBrain};
use super::player::{CuedTick, Replayed, Replayer};
use super::{Join, Tape, VersionIndex};
use crate::chart::{EdgeIndex, StateIndex};
use crate::game::brain::Brain;
use crate::game::tape::format::Damage;
use crate::game::watch::{FindingKind, Watch};
use crate::text::shortened;

/// The seconds in one place after which a brain is stuck.
const PATIENCE: f32 = 10.0;
/// A brain is watched afresh if a break moves its own clock by more than so many seconds.
const LONGEST_ROLLBACK: f64 = 1.0;
/// The most troubles that are kept of one brain.
pub(super) const MOST_TROUBLES: usize = 50;
/// The seconds between two places that are kept for the map.
const PLACES_EVERY: f64 = 0.1;
/// A longer tape keeps its places further apart, so as to have no more than about this many.
const MOST_PLACES: u64 = 4_000_000;

/// All that is kept of one brain while a tape is open.
pub struct Story {
    /// The game's own number for it.
    pub id: u64,
    /// What the game calls it.
    pub label: String,
    /// How many ticks it has.
    pub ticks: u32,
    /// The seconds of the first and of the last.
    pub span: [f64; 2],
    /// Each innermost state that it was in, in order. There are none if no tick of it can be read.
    pub stays: Vec<Stay>,
    /// Each time that it did not go straight on from its last tick.
    pub breaks: Vec<(TickTime, Join)>,
    /// Probable bugs, in order.
    pub troubles: Vec<Trouble>,
    places: Vec<(f64, Vec2)>,
}

/// One tick of one brain.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TickTime {
    /// How many of that brain's ticks on the tape come before it.
    pub tick: u32,
    /// When it was, by the recorder's clock.
    pub seconds: f64,
}

/// A time in one state, which lasts until the next.
#[derive(Clone, Copy, Debug)]
pub struct Stay {
    /// The tick that brought the brain there, or else the first that found it there.
    pub since: TickTime,
    /// The machine that the indices are of.
    pub version: VersionIndex,
    /// The innermost state.
    pub state: StateIndex,
    /// The state that it left and the edge that it took, if it came by one.
    pub came_by: Option<(StateIndex, EdgeIndex)>,
}

/// A probable bug.
#[derive(Clone, Debug)]
pub struct Trouble {
    /// When it began.
    pub at: TickTime,
    /// What kind it is.
    pub kind: TroubleKind,
    /// What is wrong, with the states and the edges that are to blame.
    pub text: String,
}

/// What a tape can show to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TroubleKind {
    /// What a [`Watch`] finds. A brain makes progress by moving, or by acting as it changes state, as a turret does.
    /// It always does if the game gives it no place.
    Found(FindingKind),
    /// It carried on after a mistake.
    Slip,
    /// One of the game's words panicked.
    Panic,
    /// Some of its ticks can't be run again as they were.
    Gap,
}

impl fmt::Display for TroubleKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Found(FindingKind::Flapping) => "flapping",
            Self::Found(FindingKind::Loop) => "loop",
            Self::Found(FindingKind::Stuck) => "stuck",
            Self::Slip => "slip",
            Self::Panic => "panic",
            Self::Gap => "gap",
        })
    }
}

impl Story {
    /// Its label and its id, such as `grunt 7`.
    pub fn name(&self) -> String {
        format!("{} {}", self.label, self.id).trim_start().to_owned()
    }

    /// The stay that a tick at some time finds it in, unless that is before its first tick or well after its last.
    pub fn stay_at(&self, seconds: f64) -> Option<&Stay> {
        let has_begun =
            |stay: &Stay| stay.since.seconds < seconds || stay.since.seconds == seconds && stay.came_by.is_none();
        let begun = self.stays.partition_point(has_begun);
        self.stays[..begun].last().filter(|_| seconds <= self.span[1] + PLACES_EVERY)
    }

    /// About where it was at a time, if the game gave it a place.
    pub fn place_at(&self, seconds: f64) -> Option<Vec2> {
        let (earlier, later) = self.places.split_at(self.places.partition_point(|&(time, _)| time <= seconds));
        let &(start, from) = earlier.last()?;
        Some(later.first().map_or(from, |&(end, to)| from.lerp(to, ((seconds - start) / (end - start)) as f32)))
    }

    /// Places that it went through, each with its time.
    pub fn places(&self) -> &[(f64, Vec2)] {
        &self.places
    }
}

impl Tape {
    /// The edges of the machines' last versions that no brain took, each as its file and its `[from, to, reason]`.
    pub fn edges_never_taken(&self) -> Vec<(&'static str, [&'static str; 3])> {
        let named = |version, edge| (self.file_of(version), self.chart(version).names_of_edge(edge));
        let stays = self.stories.iter().flat_map(|story| &story.stays);
        let taken = BTreeSet::from_iter(stays.filter_map(|stay| Some((stay.version, stay.came_by?.1))));
        let taken = BTreeSet::from_iter(taken.into_iter().map(|(version, edge)| named(version, edge)));
        let all = self
            .last_versions()
            .into_iter()
            .flat_map(|it| self.chart(it).edges_that_can_fire().map(move |edge| named(it, edge)));
        all.filter(|edge| !taken.contains(edge)).collect()
    }
}

/// Plays one brain's stretches in turn, and notes its story.
pub(super) struct StoryBuilder<'t> {
    index: &'t Index,
    story: Story,
    /// The tick that is being played.
    now: TickTime,
    watch: Watch,
    /// How far the watch has got, by the brain's own clock. It is not shown the ticks that a rollback runs again.
    watched: f64,
    /// The brain as the last stretch left it, if that was played to its end.
    left: Option<Brain>,
    place: Option<Vec2>,
    /// A number that changes whenever it makes progress.
    progress: f32,
    /// The first tick whose place may be kept.
    next_place: u32,
    slips: BTreeSet<&'static str>,
}

impl<'t> StoryBuilder<'t> {
    pub fn new(index: &'t Index, track: &TapedBrain) -> Self {
        let seconds = track.stretches[0].stamp.seconds();
        let mishap = |(at, text): &(TickTime, String)| Trouble { at: *at, kind: TroubleKind::Slip, text: text.clone() };
        let story = Story {
            id: track.id,
            label: track.label.clone(),
            ticks: track.stretches.iter().map(|stretch| stretch.ticks).sum(),
            span: [seconds; 2],
            stays: Vec::new(),
            breaks: Vec::new(),
            troubles: track.mishaps.iter().map(mishap).collect(),
            places: Vec::new(),
        };
        let (now, watch) = (TickTime { tick: 0, seconds }, Watch::new(PATIENCE));
        Self {
            index,
            story,
            now,
            watch,
            watched: 0.0,
            left: None,
            place: None,
            progress: 0.0,
            next_place: 0,
            slips: BTreeSet::new(),
        }
    }

    pub fn story(mut self) -> Story {
        self.story.span[1] = self.now.seconds;
        self.story.places.extend(self.place.map(|place| (self.now.seconds, place)));
        self.story.troubles.sort_by(|one, other| one.at.seconds.total_cmp(&other.at.seconds));
        self.story.places.shrink_to_fit();
        self.story.stays.shrink_to_fit();
        self.story
    }

    /// Returns how many stays the stretch adds.
    pub fn go_through(&mut self, stretch: &Stretch) -> u64 {
        let before = self.story.stays.len();
        self.now = TickTime { tick: stretch.first_tick, seconds: self.now.seconds.max(stretch.stamp.seconds()) };
        if let Err(Damage(why)) = self.play(stretch) {
            self.note(TroubleKind::Gap, format!("its ticks can't be run again from here to its next copy, as {why}"));
        }
        (self.story.stays.len() - before) as u64
    }

    fn play(&mut self, stretch: &Stretch) -> Result<(), Damage> {
        let left = self.left.take();
        let mut player = Replayer::new(self.index, stretch)?;
        if stretch.join == Join::Seamless && left.is_some_and(|left| !are_alike(&left, &player.brain)) {
            self.note(
                TroubleKind::Gap,
                "it is not as its last ticks should have left it, so those may be shown wrongly".to_owned(),
            );
        }
        for tick in stretch.first_tick.. {
            let Some(cue) = player.cue()? else { break };
            self.now = TickTime { tick, seconds: self.now.seconds.max(cue.head.stamp.seconds()) };
            if tick == stretch.first_tick {
                self.begin(stretch, player.brain.parts().0.current(), player.brain.mind.now);
            }
            let played = player.play(&cue, false)?;
            self.note_any_progress(cue.head.place, &played);
            self.note_the_place(cue.head.place);
            self.note_the_tick(stretch.version, &cue, played, &player.brain);
        }
        self.left = Some(player.brain);
        Ok(())
    }

    fn begin(&mut self, &Stretch { join, version, .. }: &Stretch, state: StateIndex, age: f64) {
        if self.now.tick == 0 {
            self.story.span[0] = self.now.seconds;
        } else if join != Join::Seamless {
            self.story.breaks.push((self.now, join));
        }
        if (age - self.watched).abs() > LONGEST_ROLLBACK {
            self.watch = Watch::new(PATIENCE);
            self.watched = age;
        }
        if self.story.stays.last().is_none_or(|last| (last.version, last.state) != (version, state)) {
            self.story.stays.push(Stay { since: self.now, version, state, came_by: None });
        }
    }

    fn note_any_progress(&mut self, place: Option<Vec2>, played: &Replayed) {
        let is_at_work = played.has_acted && played.step.is_some_and(|step| step.transition.is_some());
        if place.is_none() || place != self.place || is_at_work {
            self.progress = (self.progress + 1.0) % 1e6;
        }
    }

    fn note_the_place(&mut self, place: Option<Vec2>) {
        self.place = place;
        let Some(place) = place.filter(|_| self.now.tick >= self.next_place) else { return };
        match &mut self.story.places[..] {
            [.., (time, _)] if self.now.seconds < *time + PLACES_EVERY => {}
            [.., (_, before), (time, last)] if *before == place && *last == place => *time = self.now.seconds,
            _ => {
                self.story.places.push((self.now.seconds, place));
                self.next_place = self.now.tick + (self.index.ticks / MOST_PLACES) as u32;
            }
        }
    }

    fn note_the_tick(&mut self, version: VersionIndex, cue: &CuedTick, played: Replayed, brain: &Brain) {
        if cue.head.has_panicked {
            let call = played.panicked_in.map(|asked| format!(" in {}", asked.in_words())).unwrap_or_default();
            return self.note(TroubleKind::Panic, format!("the game panicked{call}"));
        }
        if let Some(transition) = played.step.and_then(|step| step.transition) {
            let transition = self.index.version(version).chart.transition(transition);
            let came_by = Some((transition.from, transition.edge));
            self.story.stays.push(Stay { since: self.now, version, state: transition.to, came_by });
        }
        let own = if brain.mind.has_slipped.is_raised() { brain.slip() } else { None };
        brain.mind.has_slipped.lower_while_looking();
        for slip in cue.slips.iter().copied().chain(own) {
            if self.slips.len() < MOST_TROUBLES && self.slips.insert(slip) {
                self.note(TroubleKind::Slip, format!("it {}", shortened(slip)));
            }
        }
        if brain.mind.now <= self.watched {
            return;
        }
        self.watched = brain.mind.now;
        if let Some(finding) = self.watch.update(brain, played.step, self.progress) {
            self.note(TroubleKind::Found(finding.kind), finding.to_string());
        }
    }

    fn note(&mut self, kind: TroubleKind, text: String) {
        // A panic is most likely the last thing that happens, and the one that is looked for.
        let room = if kind == TroubleKind::Panic { 2 * MOST_TROUBLES } else { MOST_TROUBLES };
        if self.story.troubles.len() < room {
            self.story.troubles.push(Trouble { at: self.now, kind, text });
        }
    }
}

/// Whether a brain that has been played has come to what the game's own did.
fn are_alike(played: &Brain, copy: &Brain) -> bool {
    let facts = |brain: &Brain| (brain.state(), brain.mind.now, brain.mind.dice.get());
    facts(played) == facts(copy) && played.mind.memory == copy.mind.memory
}
