//! `antnest check`: many seeds, and each different finding once.

use std::fmt::Write;

use serde_json::json;

use super::arguments::CheckArguments;
use super::{print, print_json, progress_bar, shell, start, thread_pool};
use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::testing::Survey;
use crate::world::{Edge, Finding};

pub(super) fn check(arguments: &CheckArguments, catalogue: &Catalogue) -> Result<()> {
    let CheckArguments { world, seeds, seconds, .. } = arguments;
    let scenario = start::for_many_seeds(&world.choice, catalogue)?;
    let all_seeds = crate::experiment::seeds_from(world.seed.unwrap_or(1), *seeds)?;
    let bar = progress_bar(*seeds, "seeds");
    bar.tick();
    let survey = thread_pool(world.threads)?.install(|| Survey::of(&scenario, all_seeds, *seconds, || bar.inc(1)))?;
    drop(bar);

    let command = |finding: &Finding| {
        let mut words = shell::world(&world.choice, Some(finding.seed));
        words.extend(["--pause-at".to_owned(), finding.tick.count().to_string()]);
        words.extend(finding.id.into_iter().flat_map(|id| ["--select".to_owned(), id.to_string()]));
        shell::command(words)
    };
    if arguments.json {
        let findings = survey.findings.iter().map(|(finding, seeds)| {
            let mut json = json!(finding);
            json["seeds"] = json!(seeds);
            json["command"] = json!(command(finding));
            json
        });
        let findings = Vec::from_iter(findings);
        let never_fired = survey.transitions.never_fired();
        print_json(
            json!({ "seeds": seeds, "seconds": seconds.seconds(), "findings": findings, "never_fired": never_fired }),
        )?;
    } else {
        let seeds_in_words = crate::text::counted(*seeds, "seed");
        let mut text =
            format!("{}: {seeds_in_words} of {} s\n", crate::text::visible(&scenario.plan.name), seconds.seconds());
        let never_fired = survey.edges.never_fired();
        if !never_fired.is_empty() {
            text += "\nThese edges never fired, which may be no fault:\n";
        }
        for edge @ Edge { species, from, to, reason, .. } in never_fired {
            let _ = writeln!(text, "  {species}: {from}->{to} ({reason}): {}", edge.why_it_never_fired());
        }
        for (finding, count) in &survey.findings {
            let kind = finding.kind;
            let when = finding.tick.seconds();
            let command = command(finding);
            let _ =
                writeln!(text, "\n{kind}, in {count} of {seeds_in_words}. At {when:.1} s of seed {},", finding.seed);
            let _ = writeln!(text, "{}\n  To see it: {command}", finding.text);
        }
        print(if survey.findings.is_empty() { text + "\nNo findings.\n" } else { text })?;
    }
    verdict(survey.findings.len())
}

/// A check fails if it has any findings.
pub(super) fn verdict(findings: usize) -> Result<()> {
    match findings {
        0 => Ok(()),
        count => Err(Error::failure(
            crate::text::counted(count as u64, "finding"),
            "each comes with the command that shows it",
        )),
    }
}
