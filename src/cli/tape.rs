//! `antnest check`, `explain` and `extract`, for a tape of another game.

use std::cell::Cell;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::arguments::{EntityArguments, WorldArguments};
use super::{outputs, print, print_json, shell, tell};
use crate::error::{Error, Result};
use crate::files::{Disk, Files};
use crate::job::finish;
use crate::tapes::{self, Story, Tape, TapedTick, TickTime, Trouble};
use crate::text::{counted, visible};

/// How many of the transitions on each side of a moment `explain` lists.
const NEARBY: usize = 3;

pub(super) fn open(path: &Path) -> Result<Tape> {
    finish(tapes::read(&path.display().to_string(), tapes::bytes_of(path, &Disk)?, &Cell::default()))
}

/// The tape that some arguments name, if they name one. Nothing about its game can be changed.
pub(super) fn named_by(WorldArguments { choice, seed, .. }: &WorldArguments) -> Result<Option<&Path>> {
    let Some(path) = choice.scenario.as_deref().filter(|path| tapes::is_a_tape(path)) else { return Ok(None) };
    if seed.is_some() || !choice.set.is_empty() || choice.entry.is_some() || choice.against.is_some() || choice.second {
        let fix = "leave out `--seed`, `--set`, `--entry`, `--against` and `--second`";
        return Err(Error::input("a tape is of a game that has been played", fix).at(path.display()));
    }
    Ok(Some(path))
}

fn headline(path: &Path, tape: &Tape) -> String {
    let [start, end] = tape.span();
    let brains = counted(tape.stories.len() as u64, "brain");
    let ending = if tape.is_cut_short() { ", where it is cut short" } else { "" };
    format!("{}: {brains}, from {start:.1} s to {end:.1} s{ending}\n", visible(path.display()))
}

/// Lists the brains, for when there is no window to show them in.
pub(super) fn list(path: &Path) -> Result<()> {
    let tape = open(path)?;
    let mut text = headline(path, &tape);
    for story @ Story { span: [start, end], troubles, .. } in &tape.stories {
        let findings = counted(troubles.len() as u64, "finding");
        let _ = writeln!(text, "  {}: from {start:.1} s to {end:.1} s, with {findings}", story.name());
    }
    print(text)
}

/// The flag and the value that name one of a brain's ticks. That is its time, unless a later tick has the same.
fn words_for(tape: &Tape, brain: usize, tick: u32) -> [String; 2] {
    let TickTime { seconds, .. } = tape.time_of(brain, tick);
    match tape.tick_at(brain, seconds) == tick {
        true => ["--seconds".to_owned(), seconds.to_string()],
        false => ["--tick".to_owned(), tick.to_string()],
    }
}

/// The command that explains one tick.
fn command_for(path: &Path, tape: &Tape, brain: usize, tick: u32) -> String {
    let story = &tape.stories[brain];
    let mut words = vec!["explain".to_owned(), shell::path(path), "--id".to_owned(), story.id.to_string()];
    if tapes::brain_of(tape, story.id, None).is_err() {
        words.push(format!("--label={}", story.label));
    }
    shell::command(words.into_iter().chain(words_for(tape, brain, tick)))
}

pub(super) fn check(path: &Path, is_json: bool) -> Result<()> {
    let tape = open(path)?;
    let found = different_troubles(&tape);
    let never_taken = tape.edges_never_taken();
    if is_json {
        let findings = found.iter().map(|&(brain, Trouble { at, kind, text }, brains)| {
            let story = &tape.stories[brain];
            let command = command_for(path, &tape, brain, at.tick);
            json!({ "kind": kind.to_string(), "text": text, "id": story.id, "label": story.label, "seconds": at.seconds, "brains": brains, "command": command })
        });
        let edges = never_taken
            .iter()
            .map(|(file, [from, to, reason])| json!({ "file": file, "from": from, "to": to, "reason": reason }));
        print_json(json!({
            "brains": tape.stories.len(),
            "span": tape.span(),
            "is_cut_short": tape.is_cut_short(),
            "findings": Vec::from_iter(findings),
            "never_fired": Vec::from_iter(edges),
        }))?;
    } else {
        let mut text = headline(path, &tape);
        if !never_taken.is_empty() {
            text += "\nThese edges never fired, which may be no fault:\n";
        }
        for (file, [from, to, reason]) in never_taken {
            let _ = writeln!(text, "  {}: {from}->{to} ({reason})", visible(file));
        }
        for &(brain, Trouble { at, kind, text: what }, brains) in &found {
            let _ = writeln!(
                text,
                "\n{kind}, in {}. At {:.1} s in {},",
                counted(brains, "brain"),
                at.seconds,
                tape.stories[brain].name()
            );
            let _ = writeln!(text, "{what}\n  To see it: {}", command_for(path, &tape, brain, at.tick));
        }
        if tape.stories.iter().all(|story| story.places().is_empty()) {
            text +=
                "\nThe game gave no places, so a brain that is stuck or in a loop can't be told from one at work.\n";
        }
        print(if found.is_empty() { text + "\nNo findings.\n" } else { text })?;
    }
    super::check::verdict(found.len())
}

/// Each different trouble where it first comes, with how many brains have it.
fn different_troubles(tape: &Tape) -> Vec<(usize, &Trouble, u64)> {
    let mut by_lines = std::collections::BTreeMap::<_, (usize, &Trouble, u64, usize)>::new();
    for (brain, story) in tape.stories.iter().enumerate() {
        for trouble in &story.troubles {
            // A cycle's edges are listed from wherever a brain came into it.
            let lines = std::collections::BTreeSet::from_iter(trouble.text.lines());
            let (first_brain, first, brains, last) =
                by_lines.entry((&story.label, lines)).or_insert((brain, trouble, 1, brain));
            *brains += u64::from(std::mem::replace(last, brain) != brain);
            if trouble.at.seconds < first.at.seconds {
                (*first_brain, *first) = (brain, trouble);
            }
        }
    }
    let mut all = Vec::from_iter(by_lines.into_values().map(|(brain, trouble, brains, _)| (brain, trouble, brains)));
    all.sort_by(|one, other| one.1.at.seconds.total_cmp(&other.1.at.seconds));
    all
}

/// The tape, the brain and the tick that some arguments name.
fn find(EntityArguments { save: path, id, label, seconds, tick }: &EntityArguments) -> Result<(Tape, usize, u32)> {
    let tape = open(path)?;
    let brain = tapes::brain_of(&tape, *id, label.as_deref()).map_err(|error| error.at("--id"))?;
    let story = &tape.stories[brain];
    let [start, end] = story.span;
    let fix = format!("{} is on the tape from {start} s to {end} s", story.name());
    // A round time, such as 0 or the game's length, may lie just outside the ticks.
    let tick = match (*tick, *seconds) {
        (Some(tick), _) if tick < story.ticks => tick,
        (Some(tick), _) => {
            let fix = format!("its last is {}", story.ticks - 1);
            return Err(Error::input(format!("it has no tick {tick}"), fix).at("--tick"));
        }
        (_, Some(seconds)) if (start - 0.5..=end + 0.5).contains(&seconds) => tape.tick_at(brain, seconds),
        (_, Some(seconds)) => return Err(Error::input(format!("it has no tick at {seconds} s"), fix).at("--seconds")),
        (None, None) => return Err(Error::input("a tape needs `--seconds`", fix).at(path.display())),
    };
    Ok((tape, brain, tick))
}

pub(super) fn explain(arguments: &EntityArguments) -> Result<()> {
    let (tape, brain, tick) = find(arguments)?;
    let story = &tape.stories[brain];
    let now: TapedTick = tape.moment(brain, tick, None)?;
    let place = now.place.map(|place| format!(" at [{:.1}, {:.1}]", place.x, place.y)).unwrap_or_default();
    let mut text = format!("{}{place}, at {} s, by {}\n", story.name(), now.at.seconds, visible(now.file));
    for (depth, &(state, seconds)) in now.states.iter().enumerate() {
        text += &super::entity::line_for_a_state(now.chart.state(state), depth, seconds);
    }
    for remark in &now.remarks {
        let _ = writeln!(text, "  {remark}");
    }

    let mut section = |title: &str, lines: Vec<String>| text += &super::entity::section(title, &lines);
    let rows = |rows: &[(String, String)]| rows.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    let why = &now.explanation;
    let outlets = now.states.last().map_or(&[][..], |&(state, _)| now.chart.ways_out(state));
    let ways_out = why.ways_out.iter().zip(outlets).map(|(way, outlet)| {
        let owner = now.chart.edge(outlet.edge).owner.map_or("any state", |state| now.chart.state(state).name);
        let is_taken = now.step.is_some() && why.next().is_some_and(|next| std::ptr::eq(next, way));
        format!("{owner} {}{}", way.to_string().replacen("to", "->", 1), if is_taken { "  <- taken" } else { "" })
    });
    section("Ways out, in order", ways_out.collect());
    section("What it can do here", why.abilities.iter().map(|it| format!("{}: {}", it.name, it.check)).collect());
    let slip = why.slip.map(|slip| format!("It {slip}."));
    section(
        "What it does in this tick",
        why.deeds.iter().map(ToString::to_string).chain(slip).chain(now.stops_short.clone()).collect(),
    );
    section("What the game answered", rows(&now.answers));
    section("Messages", rows(&now.messages));
    section("Memory", why.memories.iter().map(ToString::to_string).collect());
    section("Constants", now.constants.iter().map(|(name, value)| format!("{name} = {value}")).collect());
    let earlier = tapes::transitions_of(&tape, brain).filter(|(at, _)| at.tick < tick).count();
    let nearby = tapes::transitions_of(&tape, brain).take(earlier + NEARBY).skip(earlier.saturating_sub(NEARBY));
    section(
        "Transitions nearby",
        nearby.map(|(at, [from, to, reason])| format!("at {} s: {from} -> {to} ({reason})", at.seconds)).collect(),
    );
    section(
        "Findings",
        tapes::troubles_near(story, now.at).map(|it| format!("at {} s: {}", it.at.seconds, it.text)).collect(),
    );
    print(text)
}

pub(super) fn extract(arguments: &EntityArguments, is_rust: bool, out: Option<PathBuf>) -> Result<()> {
    if is_rust {
        return Err(Error::input("a test from a tape goes in the machine's own file", "leave this out").at("--rust"));
    }
    let (tape, brain, tick) = find(arguments)?;
    if let Some(path) = out.as_ref().filter(|path| Disk.stamp(path).is_some()) {
        let cause = "that file is there already, and would lose all that it has";
        return Err(Error::input(cause, "to add the test to a machine's file, write `>> FILE` in place of this")
            .at(path.display()));
    }
    outputs::check(&[&out], &[])?;
    let test = tape.extract(brain, tick, None)?;
    // The blank line lets it follow a file that does not end in a line break.
    let text = format!("\n{}", test.text);
    if out.is_none()
        && tape.texts().get(test.file).is_some_and(|old| (old.clone() + &text).parse::<toml::Table>().is_err())
    {
        let cause = "its `tests` are in square brackets, so one more can't be added at its end";
        return Err(Error::input(cause, "open the tape, and use Write a test").at(test.file));
    }
    if tape.extract(brain, tick, Some(&tape.edited(tape.texts())?)).map_or(true, |now| now.table != test.table) {
        tell("antnest: the game changed that file later, and its last version does otherwise in this tick".to_owned());
    }
    tell(format!("antnest: add this to the end of {}, where `Trial::run_file_tests` runs it", visible(test.file)));
    if let Some((next, _)) =
        tapes::transitions_of(&tape, brain).find(|(at, _)| at.tick > tick).filter(|_| !test.has_a_step)
    {
        tell(format!(
            "antnest: it takes no edge in that tick. Its next transition is at {}",
            words_for(&tape, brain, next.tick).join(" ")
        ));
    }
    out.map_or_else(|| print(&text), |out| Disk.write(&out, text.as_bytes()))
}
