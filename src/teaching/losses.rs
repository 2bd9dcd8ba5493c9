//! Choosing which of a match's games are worth a look.

use super::{Match, PlayedGame};
use crate::scenario::{Entry, LADDER};

/// A game that one side has lost by the rules, and not by a forfeit.
#[derive(Clone, Copy)]
pub(crate) struct Loss<'a> {
    pub game: &'a PlayedGame,
    /// The end that the loser played from.
    pub end: usize,
}

impl Loss<'_> {
    /// The loser's entry, and the winner's.
    pub fn entries(self) -> [usize; 2] {
        [self.end, 1 - self.end].map(|end| self.game.entries[end])
    }

    /// The loser's score, and the winner's.
    pub fn scores(self) -> [u32; 2] {
        [self.end, 1 - self.end].map(|end| self.game.scores[end])
    }

    fn margin(self) -> u32 {
        let [lost, won] = self.scores();
        won - lost
    }
}

impl Match {
    /// The game that was lost by least.
    pub fn closest_loss<'a>(&self, games: &'a [PlayedGame]) -> Option<Loss<'a>> {
        self.losses(games).into_iter().min_by_key(|loss| loss.margin())
    }

    /// The median loss, by margin, of the first pair in which the loser has under half the points. In a climb, that is
    /// against the next rung to beat. With no such pair, it is the median of all losses.
    pub fn typical_loss<'a>(&self, games: &'a [PlayedGame]) -> Option<Loss<'a>> {
        let mut losses = self.losses(games);
        let pairs = std::collections::BTreeSet::from_iter(losses.iter().map(|loss| loss.entries()));
        let is_beaten =
            |&[loser, winner]: &[usize; 2]| self.share(loser, Some(winner), games).is_some_and(|it| it.mean < 0.5);
        if let Some(pair) = pairs.into_iter().find(is_beaten) {
            losses.retain(|loss| loss.entries() == pair);
        }
        losses.sort_by_key(|loss| loss.margin());
        losses.get(losses.len() / 2).copied()
    }

    /// Where one entry plays only rungs, these are that entry's alone.
    fn losses<'a>(&self, games: &'a [PlayedGame]) -> Vec<Loss<'a>> {
        let challenger = self.challenger();
        let sides =
            games.iter().filter(|game| !game.was_stopped()).flat_map(|game| [0, 1].map(|end| Loss { game, end }));
        let losses = sides.filter(|side| side.scores()[0] < side.scores()[1]);
        losses.filter(|loss| challenger.is_none_or(|entry| loss.entries()[0] == entry)).collect()
    }

    /// The climber, or else the only entry that is not a rung.
    fn challenger(&self) -> Option<usize> {
        let is_a_rung = |entry: &Entry| LADDER.iter().any(|(_, text)| entry.document.text() == *text);
        let mut others = (0..self.entries.len()).filter(|&entry| !is_a_rung(&self.entries[entry]));
        if self.is_a_climb { Some(0) } else { others.next().filter(|_| others.next().is_none()) }
    }
}
