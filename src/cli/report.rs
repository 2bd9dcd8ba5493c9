//! Figures as text for a person.

use std::fmt::Write;

use crate::experiment::{Comparison, Estimate, Ranking, Standing};
use crate::world::{FindingKind, World};

/// One line that is enough to repeat a run and to check the repeat.
pub(super) fn headline(world: &World) -> String {
    let name = crate::text::visible(&world.plan().name);
    let tick = world.tick();
    format!(
        "{name}: seed {}, {:.1} s, tick {}, checksum {}\n",
        world.seed(),
        tick.seconds(),
        tick.count(),
        world.checksum()
    )
}

pub(super) fn summary(world: &World) -> String {
    let summary = world.figures();
    let mut text = headline(world);
    let joined = |parts: Vec<String>| parts.join(", ");
    let counts = |counts: &std::collections::BTreeMap<String, u64>, prefix: &str| {
        let own = counts
            .iter()
            .filter(|(_, count)| **count > 0)
            .filter_map(|(key, count)| Some((key.strip_prefix(prefix)?, count)));
        joined(own.map(|(word, count)| format!("{word} {count}")).collect())
    };
    for (index, species) in world.species_taking_part() {
        let name = species.name;
        let _ = writeln!(
            text,
            "\n{name}: {} now, {:.1} on average",
            summary.population[name], summary.mean_population[name]
        );
        let states = species.chart.states.iter();
        let shares = states.filter_map(|state| Some((state.name, *summary.state_share[name].get(state.name)?)));
        let shares =
            shares.filter(|&(_, share)| share >= 0.005).map(|(state, share)| format!("{state} {:.0}%", 100.0 * share));
        let fired = summary.transitions[name].iter().filter(|(_, count)| **count > 0);
        let unused = world.census().of(index).edges(name).into_iter().filter(|&(_, has_fired)| !has_fired);
        let unused =
            Vec::from_iter(unused.map(|(edge, _)| {
                format!("{}->{} ({}): {}", edge.from, edge.to, edge.reason, edge.why_it_never_fired())
            }));
        let lines = [
            ("counts", counts(&summary.counts, &format!("{name}."))),
            ("time", joined(shares.collect())),
            ("transitions", wrapped(fired.map(|(edge, count)| format!("{edge} {count}")))),
            ("never fired", unused.join(&format!("\n{:15}", ""))),
        ];
        for (label, line) in lines.iter().filter(|(_, line)| !line.is_empty()) {
            let _ = writeln!(text, "  {label:<12} {line}");
        }
    }
    if !world.plan().gates.is_empty() {
        let gates =
            summary.counts.iter().filter_map(|(key, count)| Some(format!("{} {count}", key.strip_prefix("gate.")?)));
        let _ = writeln!(text, "\ngates: {}", joined(gates.collect()));
    }
    for (name, colony) in summary.colonies.iter().filter(|_| summary.colonies.len() > 1) {
        let population = counts(&colony.population, "");
        let counts = counts(&colony.counts, "");
        let counts = wrapped(counts.split(", ").map(str::to_owned));
        let _ = writeln!(
            text,
            "\ncolony {name}: store {}\n  population   {population}\n  counts       {counts}",
            colony.store
        );
    }
    // Notices have been told as they came.
    for finding in summary.findings.iter().filter(|finding| finding.kind != FindingKind::Notice) {
        let _ = writeln!(text, "\n{}: {}\n  found at {:.1} s", finding.kind, finding.text, finding.tick.seconds());
    }
    if !summary.figures.is_empty() {
        let figures = summary.figures.iter().map(|(name, value)| format!("{name} {value}"));
        let _ = writeln!(text, "\nfigures: {}", joined(figures.collect()));
    }
    if let Some(score) = summary.score {
        let _ = writeln!(text, "\nscore: {score:.0}");
    }
    if let Some(outcome) = summary.outcome {
        let when = world.game().ending.map(|(tick, _)| format!(" It ended at {:.1} s.", tick.seconds()));
        let [own, rival] = world.scores();
        let scores = world.plan().contest().map(|_| format!(", {own} to {rival}")).unwrap_or_default();
        let _ = writeln!(text, "\nThe game is {}{scores}.{}", outcome.in_a_word(), when.unwrap_or_default());
    } else if let Some(within) = world.plan().goal.as_ref().and_then(|goal| goal.within) {
        let now = world.tick().seconds();
        let _ = writeln!(text, "\nThe game is not over: it has run for {now:.1} s of {within}. `--seconds` runs more.");
    }
    text
}

/// Joins items with commas, in lines that fit beside their label.
fn wrapped(items: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|line| line.len() + item.len() < 82) {
            Some(line) => *line += &format!(", {item}"),
            None => lines.push(item),
        }
    }
    lines.join(&format!(",\n{:15}", ""))
}

pub(super) fn comparisons(title: &str, comparisons: &[Comparison]) -> String {
    let mut text =
        format!("{title}\nMeans with 95% intervals, and differences from the first setting, paired by seed.\n");
    for Comparison { figure, settings } in comparisons {
        let _ = writeln!(text, "\n{figure}");
        let width = settings.iter().map(|measured| measured.label.chars().count()).max().unwrap_or(0);
        for measured in settings {
            let line = format!(
                "  {:<width$}  {:>18}  {}",
                measured.label,
                measured.estimate.text(),
                measured.difference.map_or_else(String::new, verdict)
            );
            let _ = writeln!(text, "{}", line.trim_end());
        }
    }
    text
}

pub(super) fn ranking(Ranking { figure, places }: &Ranking) -> String {
    let mut text = format!("\nRanked by {figure}\n");
    let width = places.iter().map(|(measured, _)| measured.label.chars().count()).max().unwrap_or(0);
    for (place, (measured, standing)) in (1..).zip(places) {
        let verdict = match standing {
            Standing::Best => "the best",
            Standing::Unpaired => "shares no seed with the best",
            Standing::Worse => "worse",
            Standing::Level => "can't be told from the best",
        };
        let _ = writeln!(text, "  {place:>2}. {:<width$}  {:>18}  {verdict}", measured.label, measured.estimate.text());
    }
    text
}

fn verdict(difference: Estimate) -> String {
    let word = match (difference.is_clear(), difference.mean > 0.0) {
        (true, true) => "more",
        (true, false) => "less",
        (false, _) if difference.mean == 0.0 && difference.margin == Some(0.0) => "the same",
        (false, _) => "could be luck",
    };
    format!("{:>18}  {word}", format!("{}{}", if difference.mean > 0.0 { "+" } else { "" }, difference.text()))
}
