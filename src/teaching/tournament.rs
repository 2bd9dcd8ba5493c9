//! A match: pairs of entries, each on the same seeds and from both ends.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::class::{folder_and_stem, told_apart};
use super::{HandIn, Learner, Pile, Report};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::experiment::csv::as_text;
use crate::experiment::{Estimate, Ran, RowEnding, Runs};
use crate::job::finish;
use crate::limits;
use crate::scenario::{Entry, LADDER, Scenario};
use crate::testing::Played;
use crate::text::{counted, shortened};
use crate::world::World;

/// The checksum of a game that was stopped at a limit. Where its last tick broke off may differ between computers.
const STOPPED: &str = "ffffffffffffffff";

/// Runs are numbered by seed, then by pair, then by end, so a match that is half done is already a fair one.
pub(crate) struct Match {
    pub arena: Scenario,
    pub entries: Vec<Arc<Entry>>,
    /// Whose each of `entries` is.
    pub entrants: Vec<Entrant>,
    /// Each learner who has no file that can play, and why.
    pub refused: Vec<(Entrant, Error)>,
    /// Whether its first entry is climbing the ladder, and so plays in every game.
    pub is_a_climb: bool,
    pairs: Vec<[usize; 2]>,
    seeds: RangeInclusive<u64>,
    figures: [String; 2],
    pub stamp: RowEnding,
}

pub(crate) struct Entrant {
    /// Its file's stem, unless another has that too.
    pub name: String,
    pub learner: String,
    pub file: String,
    /// If the learner has more than one file: which plays, and why.
    pub choice: Option<String>,
}

#[derive(Clone)]
pub(crate) struct PlayedGame {
    pub run: usize,
    /// The entry at the first end, and the one at the second. `scores` is in the same order.
    pub entries: [usize; 2],
    pub seed: u64,
    pub scores: [u32; 2],
    pub checksum: String,
}

/// A share of the points, where a win is 1 and a draw a half, with its 95% interval.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

pub(crate) struct Rank {
    pub entry: usize,
    pub share: Share,
    /// Whether its interval overlaps that of the place above.
    pub is_level: bool,
}

impl Entrant {
    /// Of a learner's files that can play, the one whose name comes last does.
    fn of(learner: &Learner, arena: &Scenario) -> (Self, Result<Entry>) {
        let entry = |file: &HandIn| file.document.clone().and_then(|document| arena.entry(document));
        let mut tries = Vec::from_iter(learner.files_to_try().map(|file| (file.path.clone(), entry(file))));
        let untried = learner.count_of_texts().saturating_sub(tries.len());
        tries.sort_by_key(|(_, entry)| entry.is_ok());
        let (file, entry) = tries.remove(tries.len() - 1);
        let others = tries
            .iter()
            .map(|(path, it)| format!("`{path}` {}", if it.is_ok() { "is left out" } else { "can't play" }));
        let choice = learner.account_of_the_choice(
            &file,
            "plays, as its name comes last of those that can",
            others.collect(),
            untried,
        );
        let name = folder_and_stem(&file).1.to_owned();
        (Self { name, learner: learner.name.clone(), file, choice: choice.filter(|_| entry.is_ok()) }, entry)
    }
}

impl PlayedGame {
    /// Whether a side used up all that a game allows, and so forfeited it.
    pub fn was_stopped(&self) -> bool {
        self.checksum == STOPPED
    }

    /// An entry's own score and its rival's, if it played.
    pub fn scores_of(&self, entry: usize) -> Option<[u32; 2]> {
        let end = self.entries.iter().position(|&other| other == entry)?;
        Some([self.scores[end], self.scores[1 - end]])
    }
}

impl Share {
    fn of(samples: &[f64]) -> Option<Self> {
        let mean = Estimate::of(samples)?.mean;
        // A few samples may agree by luck, so one loss and one win are added in working out how much they vary.
        let margin = Estimate::of(&[samples, &[0.0, 1.0]].concat())?.margin?;
        Some(Self { mean, low: (mean - margin).max(0.0), high: (mean + margin).min(1.0) })
    }

    /// What a share against one rival shows, in words.
    pub fn verdict(self) -> &'static str {
        match (self.low > 0.5, self.high < 0.5) {
            (true, _) => "beaten",
            (_, true) => "it beats you",
            _ => "it takes more seeds to say",
        }
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:3.0}% ({:.0} to {:.0})", 100.0 * self.mean, 100.0 * self.low, 100.0 * self.high)
    }
}

impl Match {
    /// Ten seeds are enough for the 95% interval of an entry that wins on nine of them to lie above a half.
    pub const USUAL_SEEDS: u64 = 10;

    /// Every pair of these learners plays. One alone climbs the ladder.
    pub fn new(arena: &Scenario, learners: Vec<Learner>, seeds: RangeInclusive<u64>) -> Result<Self> {
        arena.need_a_contest()?;
        if arena.plan.goal.as_ref().is_some_and(|goal| goal.within.is_none()) {
            return Err(Error::input("the contest has no end", "give its goal a `within`").at(arena.document.label()));
        }
        arena.check_that_its_goal_ends().map_err(|error| error.at(arena.document.label()))?;
        let is_a_climb = learners.len() == 1;
        let mut tried = Vec::from_iter(learners.iter().map(|learner| Entrant::of(learner, arena)));
        if is_a_climb && tried[0].1.is_ok() {
            let mut ladder = Pile::default();
            LADDER
                .iter()
                .filter_map(|(name, _)| Document::of_a_rung(name))
                .for_each(|rung| ladder.add_a_document(rung));
            tried.extend(ladder.learners().iter().map(|rung| Entrant::of(rung, arena)));
        }
        let names = told_apart(tried.iter().map(|(it, _)| [it.name.clone(), it.learner.clone()]).collect());
        let (mut entries, mut entrants, mut refused) = (Vec::new(), Vec::new(), Vec::new());
        for (name, (entrant, entry)) in names.into_iter().zip(tried) {
            match entry {
                Ok(entry) => {
                    entries.push(Arc::new(Entry { name: name.clone(), ..entry }));
                    entrants.push(Entrant { name, ..entrant });
                }
                Err(error) => refused.push((Entrant { name, ..entrant }, error)),
            }
        }

        if let [(Entrant { learner, .. }, error), ..] = &refused[..]
            && entries.len() < 2
        {
            let more = format!(", so {} can't play, and too few are left for a match", shortened(learner));
            return Err(if is_a_climb { error.clone() } else { error.clone().adding_to_cause(more) });
        }

        let firsts = 0..if is_a_climb { 1 } else { entries.len() };
        let pairs = Vec::from_iter(firsts.flat_map(|one| (one + 1..entries.len()).map(move |other| [one, other])));
        let games = (seeds.end() - seeds.start() + 1).saturating_mul(2 * pairs.len() as u64);
        limits::MATCH_GAMES.check(games, "--seeds").map_err(|error| error.with_fix(way_to_play_less(pairs.len())))?;
        let brains = Vec::from_iter(entries.iter().map(|entry| (&entry.name, &entry.machine)));
        let stamp = RowEnding::new("match", (arena.plan.layout(), &arena.plan.settings, brains, &seeds));
        let figures = ["first_score", "second_score"].map(str::to_owned);
        Ok(Self { arena: arena.clone(), entries, entrants, refused, is_a_climb, pairs, seeds, figures, stamp })
    }

    /// A run's pair of entries, whether the first of them plays from the second end, and its seed.
    fn pairing(&self, run: usize) -> ([usize; 2], bool, u64) {
        (self.pairs[run / 2 % self.pairs.len()], run % 2 == 1, self.seeds.start() + (run / 2 / self.pairs.len()) as u64)
    }

    fn game(&self, run: usize, scores: [u32; 2], checksum: String) -> PlayedGame {
        let ([one, other], plays_second, seed) = self.pairing(run);
        PlayedGame { run, entries: if plays_second { [other, one] } else { [one, other] }, seed, scores, checksum }
    }

    /// A game as it starts.
    pub fn world(&self, run: usize) -> Result<World> {
        let ([one, other], plays_second, seed) = self.pairing(run);
        self.arena.game(&self.entries[one], &self.entries[other], plays_second)?.build(seed)
    }

    /// Plays a game again, to explain it.
    pub fn report_on(&self, game: &PlayedGame) -> Result<Option<Report>> {
        let (entries, ..) = self.pairing(game.run);
        Report::of_playing(self.world(game.run)?, entries.map(|entry| self.entrants[entry].learner.clone()))
    }

    pub async fn play(&self, run: usize) -> Result<PlayedGame> {
        let ([one, other], plays_second, seed) = self.pairing(run);
        let played =
            Played::of(&self.arena.game(&self.entries[one], &self.entries[other], plays_second)?, seed).await?;
        let [own, rival] = played.scores();
        let checksum = if played.stop.is_some() { STOPPED.to_owned() } else { played.world.checksum() };
        Ok(self.game(run, if plays_second { [rival, own] } else { [own, rival] }, checksum))
    }

    pub fn game_in(&self, run: usize, row: &[String]) -> PlayedGame {
        let first = self.figure_columns().start;
        self.game(run, [first, first + 1].map(|column| row[column].parse().unwrap_or(0)), row[first - 1].clone())
    }

    /// An entry's share against one rival, or else against all. A seed's two games between a pair are one sample.
    pub fn share(&self, entry: usize, rival: Option<usize>, games: &[PlayedGame]) -> Option<Share> {
        let mut by_meeting = BTreeMap::<usize, Vec<f64>>::new();
        for game in games.iter().filter(|game| rival.is_none_or(|rival| game.entries.contains(&rival))) {
            if let Some([own, other]) = game.scores_of(entry) {
                by_meeting.entry(game.run / 2).or_default().push((f64::from(own.cmp(&other) as i8) + 1.0) / 2.0);
            }
        }
        let samples = by_meeting.values().map(|points| points.iter().sum::<f64>() / points.len() as f64);
        Share::of(&Vec::from_iter(samples))
    }

    /// An entry's mean score against a rival, and that rival's against it, to the nearest load.
    pub fn mean_scores(entry: usize, rival: usize, games: &[PlayedGame]) -> [u32; 2] {
        let met = games.iter().filter(|game| game.entries.contains(&rival));
        let scores = Vec::from_iter(met.filter_map(|game| game.scores_of(entry)));
        let total = |side: usize| scores.iter().map(|pair| f64::from(pair[side])).sum::<f64>();
        [0, 1].map(|side| (total(side) / scores.len().max(1) as f64).round() as u32)
    }

    /// Each entry's place, with the best first.
    pub fn standings(&self, games: &[PlayedGame]) -> Vec<Rank> {
        let place = |entry| Some(Rank { entry, share: self.share(entry, None, games)?, is_level: false });
        let mut places = Vec::from_iter((0..self.entries.len()).filter_map(place));
        places.sort_by(|one, other| other.share.mean.total_cmp(&one.share.mean));
        for below in 1..places.len() {
            places[below].is_level = places[below].share.high >= places[below - 1].share.low;
        }
        places
    }
}

/// What to do about a match of too many games.
fn way_to_play_less(pairs: usize) -> String {
    match limits::MATCH_GAMES.most / (2 * pairs as u64) {
        0 => "split the entries into groups, and then match the best of each".to_owned(),
        seeds => format!("play on {} at most, or split the entries into groups", counted(seeds, "seed")),
    }
}

impl Runs for Match {
    fn count(&self) -> usize {
        2 * self.pairs.len() * (self.seeds.end() - self.seeds.start() + 1) as usize
    }

    fn naming(&self) -> Vec<&str> {
        vec!["first", "second", "seed"]
    }

    fn name_of(&self, run: usize) -> Vec<String> {
        let PlayedGame { entries, seed, .. } = self.game(run, [0; 2], String::new());
        entries.iter().map(|&entry| as_text(&self.entrants[entry].learner)).chain([seed.to_string()]).collect()
    }

    fn figures(&self) -> &[String] {
        &self.figures
    }

    fn stamp(&self) -> &RowEnding {
        &self.stamp
    }

    fn measure(&self, run: usize) -> Result<Ran> {
        let PlayedGame { entries, seed, scores, checksum, .. } = finish(self.play(run))?;
        let forfeit = |end: usize| {
            let [own, other] = [end, 1 - end].map(|end| &self.entries[entries[end]].name);
            format!("{own} scores 0 against {other} on seed {seed}, as it used up all that a game allows")
        };
        let notices = (0..2).filter(|&end| checksum == STOPPED && scores[end] == 0).map(forfeit).collect();
        Ok(Ran { checksum, figures: scores.map(f64::from).into(), notices })
    }
}
