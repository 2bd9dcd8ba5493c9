//! Why a game of a contest went as it did, as plain data. The command line prints it, and the workbench draws it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::Vec2;

use crate::error::Result;
use crate::space::{Colour, Nest};
use crate::text::counted;
use crate::time::Tick;
use crate::world::{Census, Contest, Hotspot, LoadSource, World};

/// The worst spell of a game is looked for among those of this many seconds.
const SPELL: u32 = 20;
/// Where fair play sets no haven, a side's home reaches so many times its nest's radius.
const HOME_IN_RADII: f32 = 3.0;

/// Each pair has the entrant's first, and then the rival's.
pub(crate) struct Report {
    /// The two stores at each second, oldest first. There is at least one.
    pub stores: Vec<Score>,
    pub is_over: bool,
    pub sides: [SideReport; 2],
    /// How the side that is behind came to be so. Equal stores have none.
    pub defeat: Option<Defeat>,
    /// How many piles there have been, and how many of those rotted before their last load was taken.
    pub piles: u64,
    pub piles_rotted: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Score {
    pub tick: Tick,
    pub stores: [u32; 2],
}

pub(crate) struct SideReport {
    pub name: String,
    /// Where the loads that it delivered were taken.
    pub loads: Vec<Hotspot<LoadSource>>,
    /// The loads that were stolen from its store.
    pub robbed_of: u64,
    /// The greatest share first. What they leave of the whole was spent dead.
    pub states: Vec<TimeInState>,
    /// Where its ants died, by the state that they were in.
    pub deaths: Vec<Hotspot<String>>,
    /// The first line of each thing that the world has found amiss in its ants.
    pub findings: Vec<String>,
    /// Its own nest, and the other side's.
    nests: [Nest; 2],
    home_radius: f32,
}

pub(crate) struct TimeInState {
    pub state: &'static str,
    pub colour: Colour,
    /// Of all the time that the side's ants had, from 0 to 1.
    pub share: f64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Defeat {
    pub loser: usize,
    /// The last second at which the loser was not behind.
    pub turning_point: Score,
    /// Whether it was ever ahead.
    pub had_led: bool,
    /// The start and the end of the spell in which it lost most ground.
    pub worst_spell: [Score; 2],
}

/// A part of the field, as one side sees it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Zone {
    Home,
    OwnHalf,
    OtherHalf,
    OtherHome,
}

/// The ants of one side that died in one state.
pub(crate) struct Deaths<'a> {
    pub state: &'a str,
    pub count: u32,
    /// The most first.
    pub zones: Vec<(Zone, u32)>,
}

impl Report {
    /// `samples` are a world's figures at each second, oldest first. Any from after the game's end are left out.
    pub fn of<'a>(
        world: &World,
        names: [String; 2],
        samples: impl Iterator<Item = (Tick, &'a Census)>,
    ) -> Option<Self> {
        let ants = world.plan().contest()?.ants;
        let end = world.game().ending.map(|(tick, _)| tick).or(world.plan().deadline());
        let mut stores = Vec::new();
        let mut latest = None;
        for (tick, census) in samples {
            stores.push(Score { tick, stores: census.scores.unwrap_or_default() });
            latest = Some((tick, census));
            if end.is_some_and(|end| tick >= end) {
                break;
            }
        }
        let (tick, census) = latest?;
        let side = |side: usize| SideReport::of(world, census, side, &names[side], tick.count() * u64::from(ants));
        Some(Self {
            is_over: end.is_some_and(|end| tick >= end),
            sides: [side(0)?, side(1)?],
            defeat: Defeat::in_a_game_of(&stores),
            piles: census.total(world.catalogue().find_species(Contest::FOOD).ok()?, "spawned"),
            piles_rotted: (0..2).map(|colony| count_of(census, colony, "rotted")).sum(),
            stores,
        })
    }

    /// Plays a contest to its end, which it must have.
    pub fn of_playing(mut world: World, names: [String; 2]) -> Result<Option<Self>> {
        let mut samples = vec![(world.tick(), world.census().clone())];
        while world.outcome().is_none() {
            world.try_process()?;
            if world.tick().0.is_multiple_of(Tick::SECOND) || world.outcome().is_some() {
                samples.push((world.tick(), world.census().clone()));
            }
        }
        Ok(Self::of(&world, names, samples.iter().map(|(tick, census)| (*tick, census))))
    }

    pub fn last(&self) -> Score {
        self.stores[self.stores.len() - 1]
    }

    /// A sentence on the piles that rotted, if any did.
    pub fn waste(&self) -> Option<String> {
        let piles = counted(self.piles, "pile");
        (self.piles_rotted > 0).then(|| format!("Of {piles}, {} rotted with loads left.", self.piles_rotted))
    }

    /// A sentence for each moment that is worth watching, with the tick to watch from.
    pub fn moments(&self) -> Vec<(Tick, String)> {
        let Some(Defeat { loser, turning_point, had_led, worst_spell: [from, to] }) = self.defeat else {
            return Vec::new();
        };
        let [name, winner] = [loser, 1 - loser].map(|side| &self.sides[side].name);
        let [own, other] = [loser, 1 - loser].map(|side| turning_point.stores[side]);
        let seconds = turning_point.tick.seconds();
        let turn = match had_led {
            true => format!("{name} lost the lead just after {seconds:.0} s, when it still had {own} to {other}."),
            false => format!("{name} never led, and was behind from just after {seconds:.0} s."),
        };
        let ground = from.lead_of(loser) - to.lead_of(loser);
        let [start, end] = [from, to].map(|score| score.tick.seconds());
        let spell =
            format!("Its worst spell was from {start:.0} s to {end:.0} s, when {winner} gained {ground} on it.");
        vec![(turning_point.tick, turn), (from.tick, spell)]
    }
}

impl Score {
    fn lead_of(self, side: usize) -> i64 {
        i64::from(self.stores[side]) - i64::from(self.stores[1 - side])
    }
}

impl Defeat {
    fn in_a_game_of(stores: &[Score]) -> Option<Self> {
        let last = stores.last()?;
        let loser = (0..2).find(|&side| last.lead_of(side) < 0)?;
        let turning_point = *stores.iter().rfind(|score| score.lead_of(loser) >= 0).unwrap_or(&stores[0]);
        let spells =
            stores.windows(stores.len().min(SPELL as usize + 1)).map(|spell| [spell[0], spell[spell.len() - 1]]);
        let worst_spell = spells.min_by_key(|[from, to]| to.lead_of(loser) - from.lead_of(loser))?;
        Some(Self { loser, turning_point, had_led: stores.iter().any(|score| score.lead_of(loser) > 0), worst_spell })
    }
}

impl SideReport {
    /// `ticks_had` is the ticks that its ants would have lived, all together, if none had died.
    fn of(world: &World, census: &Census, side: usize, name: &str, ticks_had: u64) -> Option<Self> {
        let species = world.catalogue().find_species(Contest::SIDES[side]).ok()?;
        let figures = census.species.get(species.index())?;
        let whole = ticks_had.max(figures.ticks_lived()).max(1) as f64;
        let in_states = figures.chart.states.iter().zip(&figures.ticks_in_state).filter(|(_, ticks)| **ticks > 0);
        let mut states = Vec::from_iter(in_states.map(|(it, &ticks)| TimeInState {
            state: it.name,
            colour: it.colour,
            share: ticks as f64 / whole,
        }));
        if figures.ticks_in_gone_states > 0 {
            let share = figures.ticks_in_gone_states as f64 / whole;
            states.push(TimeInState { state: "states since removed", colour: [150; 3], share });
        }
        states.sort_by(|one, other| other.share.total_cmp(&one.share));
        let nests = [side, 1 - side].map(|colony| world.nests()[colony]);
        let findings = world.findings().iter().filter(|it| it.species.as_deref() == Some(Contest::SIDES[side]));
        let haven = world.plan().fair_play().and_then(|limits| limits.haven);
        Some(Self {
            name: name.to_owned(),
            loads: census.ledger.loads[side].clone(),
            robbed_of: count_of(census, side, "stolen"),
            states,
            deaths: census.ledger.deaths[side].clone(),
            findings: findings.filter_map(|finding| finding.text.lines().next()).map(str::to_owned).collect(),
            nests,
            home_radius: haven.unwrap_or(HOME_IN_RADII * nests[0].radius),
        })
    }

    pub fn loads_from(&self, source: LoadSource) -> u32 {
        self.loads.iter().filter(|spot| spot.kind == source).map(|spot| spot.count).sum()
    }

    /// How many piles it brought loads home from. Two that fell on one spot count as one.
    pub fn piles_used(&self) -> usize {
        self.loads.iter().filter(|spot| matches!(spot.kind, LoadSource::OwnHalf | LoadSource::OtherHalf)).count()
    }

    /// The share of its ants' time that they spent waiting to come back.
    pub fn share_dead(&self) -> f64 {
        let alive: f64 = self.states.iter().map(|it| it.share).sum();
        if self.deaths.is_empty() { 0.0 } else { (1.0 - alive).max(0.0) }
    }

    /// The state with the most deaths is first.
    pub fn deaths_by_state(&self) -> Vec<Deaths<'_>> {
        let mut counts = BTreeMap::<&str, BTreeMap<Zone, u32>>::new();
        for spot in &self.deaths {
            *counts.entry(&spot.kind).or_default().entry(self.zone_of(spot.at)).or_default() += spot.count;
        }
        let mut all = Vec::from_iter(counts.into_iter().map(|(state, zones)| {
            let mut zones = Vec::from_iter(zones);
            zones.sort_by_key(|&(_, count)| Reverse(count));
            Deaths { state, count: zones.iter().map(|(_, count)| count).sum(), zones }
        }));
        all.sort_by_key(|deaths| Reverse(deaths.count));
        all
    }

    fn zone_of(&self, point: Vec2) -> Zone {
        match self.nests.map(|nest| nest.centre.distance(point)) {
            [own, _] if own < self.home_radius => Zone::Home,
            [_, other] if other < self.home_radius => Zone::OtherHome,
            [own, other] if own <= other => Zone::OwnHalf,
            _ => Zone::OtherHalf,
        }
    }
}

/// The rows of a table of where the loads came from: a heading, and each side's figure.
pub(crate) fn table_of_loads(sides: [&SideReport; 2]) -> [(&'static str, [i64; 2]); 6] {
    let from = |source: LoadSource| sides.map(|side| i64::from(side.loads_from(source)));
    [
        ("from piles on its own half", from(LoadSource::OwnHalf)),
        ("from piles on the other half", from(LoadSource::OtherHalf)),
        ("picked up after a kill", from(LoadSource::Dropped)),
        ("stolen, and brought home", from(LoadSource::Stolen)),
        ("lost to thieves", sides.map(|side| -(side.robbed_of as i64))),
        ("piles they came from", sides.map(|side| side.piles_used() as i64)),
    ]
}

impl Zone {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Home => "near its own nest",
            Self::OwnHalf => "on its own half",
            Self::OtherHalf => "on the other half",
            Self::OtherHome => "near the other nest",
        }
    }
}

impl Deaths<'_> {
    /// Such as "9 on its own half, 3 near the other nest".
    pub fn places_in_words(&self) -> String {
        Vec::from_iter(self.zones.iter().map(|(zone, count)| format!("{count} {}", zone.in_words()))).join(", ")
    }
}

fn count_of(census: &Census, colony: usize, word: &str) -> u64 {
    census.species.iter().filter_map(|figures| figures.counts[colony].get(word)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(stores: &[[u32; 2]]) -> Vec<Score> {
        (0..).zip(stores).map(|(second, &stores)| Score { tick: Tick(second * Tick::SECOND), stores }).collect()
    }

    #[test]
    fn the_lead_is_lost_at_the_last_second_that_the_loser_is_not_behind() {
        let stores = game(&[[0, 0], [3, 1], [3, 4], [6, 5], [6, 6], [6, 9]]);
        let defeat = Defeat::in_a_game_of(&stores).unwrap();
        assert_eq!((defeat.loser, defeat.turning_point, defeat.had_led), (0, stores[4], true));
    }

    #[test]
    fn a_side_that_never_led_has_a_worst_spell_and_a_draw_has_no_loser() {
        let stores = game(&Vec::from_iter((0..100).map(|second| [second.clamp(50, 70) - 50, 0])));
        let defeat = Defeat::in_a_game_of(&stores).unwrap();
        assert_eq!((defeat.loser, defeat.had_led, defeat.worst_spell), (1, false, [stores[50], stores[70]]));
        assert_eq!(Defeat::in_a_game_of(&game(&[[0, 0], [2, 1], [2, 2]])), None);
    }
}
