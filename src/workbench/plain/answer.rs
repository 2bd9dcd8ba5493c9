//! The level's text, its mistake, and how things stand after the last thing that was typed.

use serde::Serialize;

use super::request::{Button, Request};
use crate::error::Error;
use crate::text::{as_a_sentence, counted};
use crate::workbench::briefing::Briefing;
use crate::workbench::checks::{CheckState, Checks};
use crate::workbench::session::Session;
use crate::workbench::works::{CopyStatus, Field, WorkId};

#[derive(Serialize)]
pub(super) struct AnswerPart {
    /// Whose text it is. A field's own undo must not reach from one work into another.
    work: WorkId,
    heading: &'static str,
    text: String,
    status: Status,
    /// What the status leads on to.
    status_buttons: Vec<Button>,
    /// Where the text's mistake is.
    mistake_at: Option<Position>,
    /// What to know before typing, with the button that it is about.
    offer: Option<(String, Button)>,
    buttons: Vec<Button>,
    /// What was left half typed in the canvas's fields.
    unfinished: Vec<(String, Button)>,
}

#[derive(Serialize)]
struct Status {
    mood: Mood,
    words: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Mood {
    Calm,
    /// It will soon say something else, so this is not worth reading aloud.
    Waiting,
    Mistake,
    NotYet,
    Done,
}

#[derive(Serialize)]
struct Position {
    /// Counted from 1.
    line: usize,
    /// How far into the text, in the UTF-16 units that a browser counts.
    units: usize,
}

impl AnswerPart {
    pub fn of(session: &Session, species: Option<&str>, briefing: Option<&Briefing>, checks: &Checks) -> Self {
        let level = session.scenario();
        let held = session.work.drafts.of(&Field::Text);
        let text = held.map_or(level.document.text(), |held| &held.draft.text);
        let mistake = held.and_then(|held| held.mistake.as_ref());
        let mistake_at = mistake.and_then(|error| position_of(error, text, &level.document.label()));
        let (status, status_buttons) = match (held, mistake) {
            (_, Some(error)) => {
                let discard = Button::new("Go back to the last good text", Request::Discard(Field::Text));
                (of_a_mistake(error, mistake_at.as_ref()), vec![discard])
            }
            (Some(_), None) => (Status { mood: Mood::Waiting, words: "Reading…".to_owned() }, Vec::new()),
            (None, None) => (of_the_checks(checks, briefing), briefing.map(ways_on).unwrap_or_default()),
        };
        Self {
            work: session.work.id(),
            heading: if level.is_an_answer { "Your answer" } else { "The level's text" },
            text: text.to_owned(),
            status,
            status_buttons,
            mistake_at,
            offer: species.filter(|_| held.is_none()).and_then(|species| offer_of_a_machine(session, species)),
            buttons: buttons(session, held.is_some()),
            unfinished: unfinished(session),
        }
    }
}

fn position_of(error: &Error, text: &str, label: &str) -> Option<Position> {
    let before = text.get(..error.spot().filter(|spot| spot.document == label)?.offset)?;
    Some(Position { line: before.matches('\n').count() + 1, units: before.encode_utf16().count() })
}

fn of_a_mistake(error: &Error, position: Option<&Position>) -> Status {
    let place = position.map_or("There is a mistake".to_owned(), |it| format!("Line {} has a mistake", it.line));
    Status { mood: Mood::Mistake, words: format!("{place}. {}", as_a_sentence(&error.in_a_line())) }
}

fn of_the_checks(checks: &Checks, briefing: Option<&Briefing>) -> Status {
    let (all, passed) = (checks.rows.len(), checks.count(CheckState::Passes));
    let score = format!("{passed} of {} passed.", counted(all as u64, "check"));
    // A test that fails is the cause, if there is one, of an edge's having no test that passes.
    let failed = checks.rows.iter().filter(|row| row.why.is_some()).min_by_key(|row| !row.can_be_watched);
    let (mood, words) = if checks.count(CheckState::Marking) > 0 {
        (Mood::Waiting, "Checking…".to_owned())
    } else if all == 0 {
        (Mood::Calm, "The world follows as you type.".to_owned())
    } else if checks.count(CheckState::Untried) > 0 {
        (Mood::Calm, "It is checked as you type.".to_owned())
    } else if let Some(why) = failed.and_then(|row| row.why.as_ref()) {
        (Mood::NotYet, format!("{score} {}", why.advice))
    } else if let Some(briefing) = briefing.filter(|briefing| briefing.is_done) {
        let end = if briefing.is_the_last {
            " That was the last lesson. For harder rivals, open Arena in the full workbench."
        } else {
            ""
        };
        (Mood::Done, format!("Done! {score}{end}"))
    } else {
        (Mood::Calm, score)
    };
    Status { mood, words }
}

fn ways_on(briefing: &Briefing) -> Vec<Button> {
    let next = briefing.next.map(|name| Button::new("Next lesson", Request::Lesson(name.to_owned())));
    next.into_iter().chain(briefing.is_done.then(|| Button::new("Watch it", Request::Replay))).collect()
}

/// A built-in machine is in no level's text until it is edited, and here the text is the only way to edit.
fn offer_of_a_machine(session: &Session, species: &str) -> Option<(String, Button)> {
    let level = session.scenario();
    let is_wanted = !level.is_an_answer || level.nearest_lesson()?.change_only.as_ref().is_none_or(|it| it == species);
    let is_built_in = !level.plan.machines.contains_key(species) && level.catalogue.machine_file(species).is_ok();
    let words = format!("The machine of `{species}` is built in, so it is not in this text yet.");
    let button = Button::new(format!("Copy in the {species}'s machine"), Request::CopyTheMachine);
    (is_wanted && is_built_in).then_some((words, button))
}

fn buttons(session: &Session, has_a_draft: bool) -> Vec<Button> {
    let [undo, redo] = session.undo.names_within(session.work.id());
    // The last step may have been no edit, but a restart, so the button names it.
    let undo_label = undo.map_or("Undo".to_owned(), |step| format!("Undo {step}"));
    // These change the level, which a draft would go on hiding.
    let mut buttons = vec![
        Button::new(undo_label, Request::Undo).only_if(undo.is_some() && !has_a_draft),
        Button::new("Redo", Request::Redo).only_if(redo.is_some() && !has_a_draft),
    ];
    if session.work.drafts.has_a_discarded_text() {
        buttons.insert(0, Button::new("Bring back what was discarded", Request::BringBack));
    }
    if session.scenario().is_an_answer {
        buttons
            .push(Button::new("Start over", Request::StartOver).only_if(session.tag.safety != CopyStatus::Unchanged));
    }
    buttons
}

fn unfinished(session: &Session) -> Vec<(String, Button)> {
    let drafts = session.work.drafts.all().iter().map(|held| &held.draft).filter(|draft| draft.field != Field::Text);
    let rows = drafts.map(|draft| {
        let words = format!("In {}, you left this unfinished: `{}`", draft.field, draft.text);
        (words, Button::new("Discard", Request::Discard(draft.field.clone())))
    });
    rows.collect()
}
