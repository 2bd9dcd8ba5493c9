//! Handing in, where the work is kept, and what else there is to open.

use serde::Serialize;

use super::request::{Button, Request};
use crate::scenario::{LESSONS, lesson_title};
use crate::teaching::LevelRole;
use crate::workbench::numbers::ago;
use crate::workbench::session::Session;
use crate::workbench::works::{CopyStatus, Field, Listing, Provenance, Tag};

#[derive(Serialize)]
pub(super) struct KeepingPart {
    heading: &'static str,
    /// The name that goes on it, which may be empty. A level that is not for handing in has none.
    author: Option<String>,
    /// What to know before downloading.
    warning: Option<&'static str>,
    buttons: Vec<Button>,
    /// Whether the user has a copy, and where the work is meanwhile.
    notes: [String; 2],
    lessons: Vec<Opener>,
    scenarios: Vec<Opener>,
    works: Vec<Opener>,
}

/// Something to open, and what to know about it.
#[derive(Clone, Serialize)]
struct Opener {
    button: Button,
    note: String,
    is_open: bool,
}

/// What is too slow to read each time, with how the open work stood when it was read.
pub(super) struct Cached {
    read_for: (Tag, bool),
    author: Option<String>,
    lessons: Vec<Opener>,
    works: Vec<Opener>,
}

impl KeepingPart {
    pub fn of(session: &Session, kept: &mut Option<Cached>) -> Self {
        let standing = (session.tag, session.jobs.has_passed(session.scenario()));
        kept.take_if(|shelf| shelf.read_for != standing);
        let shelf = kept.get_or_insert_with(|| Cached {
            read_for: standing,
            author: session.author(),
            lessons: lessons(session),
            works: session.library.list().iter().filter(|it| !it.is_deleted).map(|it| work(session, it)).collect(),
        });
        let role = LevelRole::of(session.scenario());
        let download = (!role.is_handed_in()).then(|| Button::new("Download the level", Request::Download));
        let link = if role == LevelRole::Task { "Hand the task out as a link" } else { "Copy a link to it" };
        let safety = match session.tag.safety {
            CopyStatus::Unchanged => "You have not changed it yet.",
            CopyStatus::Copied => "Your last download has all your changes.",
            CopyStatus::OnlyHere => "You have changes that are not downloaded yet.",
        };
        let storage = session.host.storage();
        let scenario = |&(name, _): &(&str, _)| Opener {
            button: Button::new(name, Request::Scenario(name.to_owned())),
            note: String::new(),
            is_open: false,
        };
        Self {
            heading: if role.is_handed_in() { "Hand in" } else { "Keep it" },
            author: role.is_handed_in().then(|| shelf.author.clone().unwrap_or_default()),
            warning: warning(session),
            buttons: download.into_iter().chain([Button::new(link, Request::CopyALink)]).collect(),
            notes: [safety.to_owned(), format!("{} {}", storage.in_short(), storage.caveat())],
            lessons: shelf.lessons.clone(),
            scenarios: session.world().catalogue().scenarios.iter().map(scenario).collect(),
            works: shelf.works.clone(),
        }
    }
}

fn warning(session: &Session) -> Option<&'static str> {
    let level = session.scenario();
    if session.work.drafts.of(&Field::Text).is_some_and(|held| held.mistake.is_some()) {
        return Some(
            "Your text has a mistake, so mend that first. A download now would have your last good text, and what you \
             have typed since only as a comment, which earns nothing.",
        );
    }
    let is_failing = session.jobs.verdict_on(level).is_some_and(|verdict| !verdict.is_a_pass());
    (level.is_an_answer && is_failing && !session.is_untried()).then_some("Not all the checks pass yet.")
}

fn lessons(session: &Session) -> Vec<Opener> {
    let row = |(place, &(name, text)): (usize, &(&str, &str))| Opener {
        button: Button::new(format!("{}. {}", place + 1, lesson_title(text)), Request::Lesson(name.to_owned())),
        note: if session.library.is_finished(name) { "done" } else { "" }.to_owned(),
        is_open: session.built_in_lesson() == Some(place),
    };
    LESSONS.iter().enumerate().map(row).collect()
}

fn work(session: &Session, Listing { work, label, safety, .. }: &Listing) -> Opener {
    let changed = work.changed.filter(|when| when.is_known());
    let changed = changed.map(|when| format!("changed {}, ", ago(session.host.date().since(when)))).unwrap_or_default();
    let place = LESSONS.iter().position(|&(name, _)| work.origin == Provenance::Lesson(name.to_owned()));
    let lesson = place.map(|place| format!("lesson {}, ", place + 1)).unwrap_or_default();
    Opener {
        button: Button::new(label, Request::Work(work.id)),
        note: lesson + &changed + safety.in_words(session.is_in_a_page()),
        is_open: work.id == session.work.id(),
    }
}
