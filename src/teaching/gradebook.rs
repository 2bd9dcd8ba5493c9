//! A class's marks, and a match's standings, as CSV.

use super::{Match, PlayedGame, Rank, Row, Share};
use crate::experiment::csv::{as_text, line, marked_unless_ascii};
use crate::testing::Mark;

/// It has a row for each learner, and a column of points for each check.
pub(crate) fn gradebook(checks: &[Mark], class: &[Row]) -> Vec<u8> {
    let names = checks.iter().map(|check| check.name.as_str());
    let header = ["file", "points", "out_of"].into_iter().chain(names).chain(["left_out", "learner", "flags", "notes"]);
    let row = |row @ Row { verdict, .. }: &Row| {
        let earned = verdict.marks.marks.iter().map(|mark| verdict.earned_by(mark));
        let points = verdict.points().into_iter().chain(earned).map(|points| points.to_string());
        let flags = Vec::from_iter(row.flags().into_iter().map(|flag| flag.name())).join(", ");
        let rest = [verdict.left_out.join(", "), row.learner.clone(), flags, row.notes().join(" ").replace('`', "")];
        [row.file.clone()].into_iter().chain(points).chain(rest).collect()
    };
    table(header, class.iter().map(row))
}

/// An entry that was refused has a row too, with the cause and no place.
pub(crate) fn standings_as_csv(contest: &Match, games: &[PlayedGame]) -> Vec<u8> {
    let header = ["place", "learner", "name", "file", "share", "low", "high", "level", "left_out", "notes"];
    let placed = (1_u32..).zip(contest.standings(games)).map(|(place, Rank { entry, share, is_level })| {
        let (entrant, Share { mean, low, high }) = (&contest.entrants[entry], share);
        let names = [place.to_string(), entrant.learner.clone(), entrant.name.clone(), entrant.file.clone()];
        let shares = [mean, low, high].map(|share| format!("{share:.4}"));
        let notes = entrant.choice.clone().unwrap_or_default().replace('`', "");
        [&names[..], &shares, &[is_level.to_string(), contest.entries[entry].left_out.join(", "), notes]].concat()
    });
    let refused = contest.refused.iter().map(|(entrant, error)| {
        let names = [String::new(), entrant.learner.clone(), entrant.name.clone(), entrant.file.clone()];
        [&names[..], &[const { String::new() }; 5], &[format!("refused: {}", error.in_a_line())]].concat()
    });
    table(header, placed.chain(refused))
}

fn table<'a>(header: impl IntoIterator<Item = &'a str>, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let all = [header.into_iter().map(str::to_owned).collect()].into_iter().chain(rows);
    marked_unless_ascii(all.flat_map(|row| line(&Vec::from_iter(row.iter().map(|cell| as_text(cell))))).collect())
}
