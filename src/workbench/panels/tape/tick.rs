//! The chosen brain and tick, as plain data for the inspector and the timeline, and their clicks as commands.

use antnest_machine::diagram::Emphasis;
use antnest_machine::{Deed, Memory};
use egui::Ui;

use super::super::inspector::{Click, Inspection, InspectorMode, NextTick, ShownEdge, Wording};
use super::super::timeline::{Timeline, TimelineStay, Wanted};
use super::super::widgets::prose;
use crate::tapes::{self, TapedTick, TickTime};
use crate::time::Tick;
use crate::workbench::command::{OnTape, Play, Trigger};
use crate::workbench::numbers::precise_clock_face;
use crate::workbench::session::{OpenTape, Session};
use crate::workbench::theme::{self, ACCENT, BAD, FAINT, GOOD, LINE, TEXT};

/// The timeline is drawn in at most about so many pieces, as no screen could show more.
const MOST_PIECES: f64 = 2_000.0;

pub(super) fn inspect(ui: &mut Ui, session: &Session, open: &OpenTape) {
    let viewing = &open.viewing;
    let (brain, tick) = (viewing.brain, viewing.tick);
    if open.edits.files.edited.changes_a_machine() {
        ui.horizontal(|ui| {
            for (words, shows_the_edit) in [("As on the tape", false), ("With your edit", true)] {
                if ui.selectable_label(viewing.shows_the_edit == shows_the_edit, words).clicked() {
                    session.send(OnTape::GoTo { brain, tick, shows_the_edit });
                }
            }
        });
    }
    let now = match &viewing.explained {
        Ok(now) => now,
        Err(error) => {
            prose(ui, &error.in_a_line(), 13.0, BAD);
            return;
        }
    };
    let past = Vec::from_iter(tapes::transitions_of(&open.tape, brain).rev().filter(|(at, _)| at.tick < tick).take(5));
    for click in inspection(open, now, &past).show(ui, InspectorMode::OfATape, false) {
        match click {
            Click::Edge(edge) => {
                session.send(OnTape::Jump { to: Some(Trigger::Edge(now.chart.names_of_edge(edge))), is_forward: true })
            }
            Click::TestNow => session.send(OnTape::WriteATest { brain, tick }),
            Click::TestTheTransition(number) => session.send(OnTape::WriteATest { brain, tick: past[number].0.tick }),
            Click::Close | Click::Follow(_) | Click::State(_) | Click::Select(_) => {}
        }
    }
}

fn inspection(open: &OpenTape, now: &TapedTick, past: &[(TickTime, [&str; 3])]) -> Inspection {
    let story = &open.tape.stories[open.viewing.brain];
    let rows = |rows: &[(String, String)]| {
        rows.iter().map(|(name, value)| (Wording::new(name, FAINT), Wording::new(value, TEXT))).collect()
    };
    let memories = |is_shared: bool| {
        let own = now.explanation.memories.iter().filter(|memory| memory.is_shared == is_shared);
        own.map(|Memory { name, value, .. }| (Wording::new(name, FAINT), Wording::new(value, TEXT))).collect()
    };
    let about = now.states.last().map(|&(state, _)| now.chart.state(state).about.to_owned());
    let place = now.place.map(|place| format!("At ({:.1}, {:.1})", place.x, place.y));
    let is_elsewhen = (now.at.seconds - open.viewing.seconds).abs() > 0.5;
    let when =
        is_elsewhen.then(|| format!("It has no tick now. This is the one at {}.", precise_clock_face(now.at.seconds)));
    Inspection {
        title: story.name(),
        is_followed: false,
        chart: now.chart.clone(),
        emphasis: Emphasis::default(),
        states: Ok(now.states.clone()),
        facts: when.into_iter().chain(about).chain(place).chain(now.remarks.iter().cloned()).collect(),
        findings: tapes::troubles_near(story, now.at).map(|it| (it.kind.to_string(), it.text.clone())).collect(),
        next_tick: Some(next_tick(now)),
        transitions: past
            .iter()
            .map(|(at, [from, to, reason])| (Tick::nearest(at.seconds), format!("{from} → {to}: {reason}")))
            .collect(),
        lists: vec![
            ("What the game answered", rows(&now.answers)),
            ("Messages", rows(&now.messages)),
            ("Memory", memories(false)),
            ("Its squad's memory", memories(true)),
            (
                "Constants",
                now.constants
                    .iter()
                    .map(|(name, value)| (Wording::new(name, FAINT), Wording::new(value, TEXT)))
                    .collect(),
            ),
        ],
    }
}

fn next_tick(now: &TapedTick) -> NextTick {
    let why = &now.explanation;
    let deed = |Deed { action, is_done, outcome, .. }: &Deed| {
        Wording::new(format!("`{action}` {outcome}"), if *is_done { GOOD } else { FAINT })
    };
    let mut deeds = Vec::from_iter(why.deeds.iter().map(deed));
    deeds.extend(why.slip.map(|slip| Wording::new(format!("It {slip}."), ACCENT)));
    deeds.extend(now.stops_short.as_ref().map(|why| Wording::new(why, ACCENT)));
    if deeds.is_empty() {
        deeds.push(Wording::new("Nothing.", FAINT));
    }
    let outlets = now.states.last().map_or(&[][..], |&(state, _)| now.chart.ways_out(state));
    let ways_out = why.ways_out.iter().zip(outlets).map(|(way, outlet)| {
        let odds = way.odds.filter(|_| way.check.holds()).map(|odds| format!("; {odds}")).unwrap_or_default();
        ShownEdge {
            edge: outlet.edge,
            to: way.to,
            check: Wording::new(format!("{}{odds}", way.check), if way.check.holds() { GOOD } else { FAINT }),
            is_next: now.step.is_some() && why.next().is_some_and(|next| std::ptr::eq(next, way)),
            has_a_breakpoint: false,
        }
    });
    let abilities = why
        .abilities
        .iter()
        .map(|it| (Wording::new(it.name, if it.check.holds() { GOOD } else { LINE }), Wording::new(&it.check, FAINT)));
    NextTick { deeds, ways_out: ways_out.collect(), abilities: abilities.collect() }
}

pub(super) fn show_the_timeline(ui: &mut Ui, session: &Session, open: &OpenTape) {
    let (tape, brain) = (&open.tape, open.viewing.brain);
    let story = &tape.stories[brain];
    let [start, end] = tape.span();
    let piece_of = |seconds: f64| ((seconds - start) / (end - start) * MOST_PIECES) as u32;

    let mut stays = Vec::<TimelineStay>::new();
    let ends = story.stays.iter().skip(1).map(|stay| stay.since.seconds).chain([story.span[1]]);
    for (stay, until) in
        story.stays.iter().zip(ends).filter(|(stay, until)| piece_of(stay.since.seconds) != piece_of(*until))
    {
        let state = tape.chart(stay.version).state(stay.state);
        let since = stays.last().map_or(Tick::nearest(story.span[0]), |last| last.ticks[1]);
        stays.push(TimelineStay {
            ticks: [since, Tick::nearest(until)],
            state: state.name,
            colour: theme::colour(state.colour),
        });
    }
    let breaks = story.breaks.iter().map(|(at, _)| *at).chain(open.tryout.of(brain).map(|difference| difference.at));
    let timeline = Timeline {
        span: (Tick::nearest(start), Tick::nearest(end)),
        now: Tick::nearest(open.viewing.seconds),
        stays,
        edits: breaks.map(|at| Tick::nearest(at.seconds)).collect(),
        findings: story.troubles.iter().map(|trouble| (Tick::nearest(trouble.at.seconds), &*trouble.text)).collect(),
        legend: "Gold marks are reloads, rollbacks and where your edit first shows. Red ones are findings.".to_owned(),
    };
    match timeline.show(ui) {
        Some(Wanted::Tick(tick)) => session.send(Play::Seek(tick)),
        Some(Wanted::Finding(number)) => {
            session.send(OnTape::GoTo { brain, tick: story.troubles[number].at.tick, shows_the_edit: false })
        }
        None => {}
    }
}
