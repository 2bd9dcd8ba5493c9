//! `antnest match`: every pair of entries, or one entry against the ladder.

use std::fmt::Write;
use std::path::Path;

use serde_json::json;

use super::arguments::MatchArguments;
use super::runs::{self, News};
use super::{game_report, outputs, print, print_json, shell};
use crate::catalogue::Catalogue;
use crate::document::Document;
use crate::error::Result;
use crate::experiment::{Runs, seeds_from};
use crate::files::{Disk, Files};
use crate::scenario::{Entry, Scenario};
use crate::teaching::{Entrant, Loss, Match, Pile, PlayedGame, Rank, Share, standings_as_csv};
use crate::text::{counted, some_of, visible};

pub(super) fn play(arguments: &MatchArguments, catalogue: &Catalogue) -> Result<()> {
    let arena = Scenario::open(&arguments.arena, catalogue)?;
    let mut pile = Pile::default();
    for path in &arguments.files {
        // A bare word that is no file was meant for a rung.
        match path.to_str().and_then(Document::of_a_rung).is_some() || (path.extension().is_none() && !path.exists()) {
            true => pile.add_a_document(Document::of_an_entry(path, Path::new(""), &Disk)?),
            false => pile.add_from_the_disk(path, &arena.files())?,
        }
    }
    pile.check_that_it_is_not_empty()?;
    let mut contest = Match::new(&arena, pile.learners(), seeds_from(arguments.seed, arguments.seeds)?)?;
    let mut inputs = [arena.files(), arguments.files.clone(), pile.files_on_the_disk()].concat();
    inputs.extend(runs::sign(&mut contest.stamp, &arguments.rows)?);
    outputs::check(&[&arguments.rows.out, &arguments.csv], &inputs)?;

    let rows = runs::run_missing(&contest, &arguments.rows, arguments.threads, |run, news| match news {
        News::Notice(notice) => format!("antnest: {notice}"),
        News::Panic(error) => format!("error: {}", error.at(contest.name_of(run).join(", "))),
    })?;
    let games = Vec::from_iter(rows.iter().map(|(&run, row)| contest.game_in(run, row)));
    if let Some(path) = &arguments.csv {
        Disk.write(path, &standings_as_csv(&contest, &games))?;
    }
    let command = |loss: Loss| command_for(&contest, loss, arguments);
    let closest = contest.closest_loss(&games);
    let typical = (contest.is_a_climb || contest.entries.len() == 2).then(|| contest.typical_loss(&games)).flatten();
    let report = typical.map(|loss| contest.report_on(loss.game)).transpose()?.flatten();
    let explained = typical.zip(report);
    if arguments.json {
        let report = explained.map(|(loss, report)| game_report::as_json(&report, &command(loss)));
        return print_json(as_json(&contest, &games, closest.map(command), report));
    }

    let played = if games.len() < contest.count() { format!("{} of ", games.len()) } else { String::new() };
    let mut text = format!(
        "{}: {played}{}, on {} from both ends\n",
        visible(&arena.plan.name),
        counted(contest.count() as u64, "game"),
        counted(arguments.seeds, "seed")
    );
    if !games.is_empty() {
        text += &if contest.is_a_climb { ladder(&contest, &games) } else { standings(&contest, &games) };
    }
    for (entry, entrant) in contest.entries.iter().zip(&contest.entrants) {
        let learner = visible(&entrant.learner);
        if !entry.left_out.is_empty() {
            let _ = writeln!(text, "\nLeft out of {learner}, as only the brain plays: {}", some_of(&entry.left_out));
        }
        text.extend(entrant.choice.iter().map(|choice| format!("\nFor {learner}, {}\n", visible(choice))));
    }
    for (entrant, error) in &contest.refused {
        let _ = writeln!(text, "\n{} was refused: {error}", visible(&entrant.learner));
    }
    if let Some((loss, report)) = explained {
        text += &loss_in_words("A typical loss", &contest, loss, &command(loss));
        text += &game_report::as_text(&report);
    } else if let Some(loss) = closest {
        text += &loss_in_words("The closest loss", &contest, loss, &command(loss));
    }
    print(text)
}

fn loss_in_words(which: &str, contest: &Match, loss: Loss, command: &str) -> String {
    let [loser, winner] = loss.entries().map(|entry| visible(&contest.entrants[entry].learner));
    let [lost, won] = loss.scores();
    format!("\n{which} was {loser}'s to {winner}, by {lost} to {won}. To watch it:\n  {command}\n")
}

fn standings(contest: &Match, games: &[PlayedGame]) -> String {
    let places = contest.standings(games);
    let mut text = format!("\nplace  {:<20}entry\n", "share of points");
    for (number, Rank { entry, share, is_level }) in (1..).zip(&places) {
        let place = format!("{number}{}", if *is_level { " =" } else { "" });
        let _ = writeln!(text, "{place:<7}{:<20}{}", share.to_string(), visible(&contest.entrants[*entry].learner));
    }
    text += "\nIn brackets is the 95% interval.";
    if places.iter().any(|place| place.is_level) {
        text += " A place with = can't be told from the one above: more --seeds may settle it.";
    }
    if let [first, second] = &places[..] {
        let [own, other] = Match::mean_scores(first.entry, second.entry, games);
        let _ = write!(text, "\nThe mean score was {own} to {other}.");
    }
    text + "\n"
}

fn ladder(contest: &Match, games: &[PlayedGame]) -> String {
    let mut text = format!("\nrung  {:<12}{:<20}mean score\n", "rival", "your share");
    for (rung, rival) in contest.entries.iter().enumerate().skip(1) {
        if let Some(share) = contest.share(0, Some(rung), games) {
            let [own, other] = Match::mean_scores(0, rung, games);
            let scores = format!("{own:>3} to {other}");
            let _ =
                writeln!(text, "{rung:<6}{:<12}{:<20}{scores:<13}{}", rival.name, share.to_string(), share.verdict());
        }
    }
    text + "\nIn brackets is the 95% interval.\n"
}

/// The command that shows a game. It opens the loser's own file, ready to edit, if that plays just as it is written.
fn command_for(contest: &Match, loss: Loss, arguments: &MatchArguments) -> String {
    let [loser, winner] = loss.entries();
    let source = |entry: usize| shell::path(contest.entrants[entry].file.as_ref());
    let arena = shell::path(&arguments.arena);
    let Entry { document, left_out, .. } = &*contest.entries[loser];
    let has_this_base = document.values().is_ok_and(|it| it.get("base").and_then(|it| it.as_str()) == Some("arena"));
    let is_as_written =
        document.file().is_some_and(Path::is_file) && has_this_base && arena == "arena" && left_out.is_empty();
    let mut words = if is_as_written { vec![source(loser)] } else { vec![arena, "--entry".to_owned(), source(loser)] };
    words.extend(["--against".to_owned(), source(winner), "--seed".to_owned(), loss.game.seed.to_string()]);
    words.extend((loss.end == 1).then(|| "--second".to_owned()));
    shell::command(words)
}

fn as_json(
    contest: &Match,
    games: &[PlayedGame],
    closest_loss: Option<String>,
    report: Option<serde_json::Value>,
) -> serde_json::Value {
    let name = |entry: usize| &contest.entries[entry].name;
    let standings = contest.standings(games).into_iter().map(|Rank { entry, share: Share { mean, low, high }, is_level }| {
        let left_out = &contest.entries[entry].left_out;
        let Entrant { file, learner, .. } = &contest.entrants[entry];
        json!({ "name": name(entry), "file": file, "learner": learner, "share": mean, "low": low, "high": high, "level": is_level, "left_out": left_out })
    });
    let games = games.iter().map(|PlayedGame { entries, seed, scores, checksum, .. }| {
        json!({ "entries": entries.map(name), "seed": seed, "scores": scores, "checksum": checksum })
    });
    let refused = contest.refused.iter().map(|(Entrant { name, file, learner, .. }, error)| json!({ "name": name, "file": file, "learner": learner, "text": error.to_string() }));
    json!({
        "standings": Vec::from_iter(standings),
        "games": Vec::from_iter(games),
        "refused": Vec::from_iter(refused),
        "closest_loss": closest_loss,
        "report": report,
    })
}
