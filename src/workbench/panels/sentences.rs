//! All that the inspector shows of the selected creature, in sentences that need no colour and no picture.

use serde::Serialize;

use super::creature::inspection;
use super::inspector::{Inspection, NextTick, ShownEdge, Wording};
use crate::text::as_a_sentence;
use crate::workbench::numbers::clock_face;
use crate::workbench::session::Session;

/// In each of its texts, backticks mark code.
#[derive(Serialize)]
pub(in crate::workbench) struct Account {
    /// Who it is, and which state it is in.
    pub summary: String,
    pub passages: Vec<Passage>,
}

#[derive(Serialize)]
pub(in crate::workbench) struct Passage {
    pub title: &'static str,
    pub lines: Vec<String>,
}

impl Account {
    pub fn of_the_selected(session: &Session) -> Option<Self> {
        let inspection = inspection(session, session.playback.selection?, &|_| false);
        let Inspection { facts, findings, next_tick, transitions, lists, .. } = &inspection;
        let facts = facts.iter().filter(|fact| !fact.is_empty()).map(|fact| fact.replace("  ·  ", ", "));
        let mut passages = vec![
            (
                "What is wrong",
                findings.iter().flat_map(|(_, text)| text.lines()).map(|it| it.trim().to_owned()).collect(),
            ),
            ("How it is", facts.collect()),
        ];
        if let Some(NextTick { deeds, ways_out, abilities }) = next_tick {
            let mut ways_out = Vec::from_iter(ways_out.iter().map(|way| way_out(&inspection, way)));
            ways_out.extend(ways_out.is_empty().then(|| "None. It will stay in this state.".to_owned()));
            passages.extend([
                ("What it does in this tick", deeds.iter().map(|deed| deed.text.clone()).collect()),
                ("Ways out, in order", ways_out),
                ("What it can do here", rows(abilities)),
            ]);
        }
        let past = transitions.iter().map(|(tick, words)| format!("At {}, {words}", clock_face(*tick)));
        passages.push(("Recent transitions", past.collect()));
        passages.extend(lists.iter().map(|(title, list)| (*title, rows(list))));
        let passages = passages.into_iter().map(|(title, lines)| Passage { title, lines });
        Some(Self { summary: summary(&inspection), passages: passages.filter(|it| !it.lines.is_empty()).collect() })
    }
}

fn summary(Inspection { title, chart, states, .. }: &Inspection) -> String {
    let stay = |&(state, seconds)| format!("in `{}` for {seconds:.1} seconds", chart.state(state).name);
    match states {
        Ok(states) => {
            as_a_sentence(&format!("{title} has been {}", Vec::from_iter(states.iter().map(stay)).join(", and ")))
        }
        Err(absence) => format!("{} {absence}", as_a_sentence(title)),
    }
}

fn way_out(inspection: &Inspection, way: &ShownEdge) -> String {
    let next = if way.is_next { " It takes this one next." } else { "" };
    format!("To `{}`, for “{}”: {}.{next}", way.to, inspection.chart.edge(way.edge).reason, way.check.text)
}

fn rows(list: &[(Wording, Wording)]) -> Vec<String> {
    list.iter().map(|(name, value)| format!("{}: {}", name.text, value.text)).collect()
}
