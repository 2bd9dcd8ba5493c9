//! The plain view: the open work as data for an ordinary web page, and that page's requests as commands.
//!
//! All that it says, and every button that it offers, is decided here. `src/web/page/plain*.js` only lays that out.
//! In every text, backticks mark code.
#![allow(dead_code, reason = "only a page has a plain view")]

mod answer;
mod keeping;
mod machine;
mod request;
mod world;

use serde::Serialize;

use self::answer::AnswerPart;
use self::keeping::{Cached, KeepingPart};
use self::machine::{Drawing, MachinePart};
use self::request::Button;
pub(crate) use self::request::Request;
use self::world::WorldPart;
use super::briefing::Briefing;
use super::checks::{CheckState, Checks};
use super::panels::{Account, listed_species};
use super::session::{Event, Session};
use crate::scenario::EditingBy;

/// What the view itself remembers. The work and the moment are the session's, and so are the same in every view.
#[derive(Default)]
pub(super) struct PlainView {
    /// The species whose machine has been chosen.
    species: Option<&'static str>,
    /// The session's last message. It stays until the next request, as a reader may need any time to reach it.
    message: Option<String>,
    drawing: Option<Drawing>,
    shelf: Option<Cached>,
}

/// All that the page shows at one moment.
#[derive(Serialize)]
pub(crate) struct Sheet {
    title: String,
    /// What a level that has no lesson is about.
    about: String,
    briefing: Option<Briefing>,
    task_buttons: Vec<Button>,
    answer: AnswerPart,
    checks: Checks,
    check_buttons: Vec<Button>,
    world: WorldPart,
    creature: Option<Account>,
    machine: Option<MachinePart>,
    keeping: KeepingPart,
    message: Option<String>,
    problem: Option<String>,
}

/// One word of the language.
#[derive(Serialize)]
pub(crate) struct WordRow {
    section: &'static str,
    usage: String,
    about: &'static str,
    example: String,
}

impl PlainView {
    pub fn follow(&mut self, event: &Event, session: &Session) {
        match event {
            Event::Opened => *self = Self::default(),
            Event::Told => self.message = session.notices.message().map(|(message, _)| message.to_owned()),
            _ => {}
        }
    }

    pub fn read(&mut self, session: &Session) -> Sheet {
        let level = session.scenario();
        let briefing = Briefing::of(session, EditingBy::Text);
        let checks = Checks::of(session);
        let species = self.species_on_show(session);
        Sheet {
            title: briefing.as_ref().map_or_else(|| session.tag.label(&level.plan.name), |it| it.title.clone()),
            about: level.plan.about.clone(),
            task_buttons: briefing.iter().filter_map(hint_button).collect(),
            answer: AnswerPart::of(session, species, briefing.as_ref(), &checks),
            check_buttons: check_buttons(&checks),
            world: WorldPart::of(session),
            creature: Account::of_the_selected(session),
            machine: species.and_then(|species| MachinePart::of(session, species, &mut self.drawing)),
            keeping: KeepingPart::of(session, &mut self.shelf),
            message: self.message.clone(),
            problem: session.notices.problem().map(str::to_owned),
            briefing,
            checks,
        }
    }

    fn species_on_show(&self, session: &Session) -> Option<&'static str> {
        let listed = listed_species(session.world());
        self.species.filter(|chosen| listed.contains(chosen)).or(listed.first().copied())
    }
}

/// The words that a search finds, the best first.
pub(crate) fn words_about(search: &str, session: &Session) -> Vec<WordRow> {
    let found = session.scenario().catalogue.reference("").about(search).into_iter();
    found.map(|it| WordRow { section: it.section, usage: it.usage, about: it.about, example: it.example }).collect()
}

fn hint_button(Briefing { hints, hints_left, .. }: &Briefing) -> Option<Button> {
    let label = match (hints.len(), hints_left) {
        (0, 0) => return None,
        (0, _) => "Show a hint",
        (_, 0) => "No more hints",
        _ => "Show another hint",
    };
    Some(Button::new(label, Request::Hint).only_if(*hints_left > 0))
}

fn check_buttons(checks: &Checks) -> Vec<Button> {
    Vec::from_iter((checks.count(CheckState::Untried) > 0).then(|| Button::new("Check now", Request::Check)))
}
