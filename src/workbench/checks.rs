//! How the open level's checks stand, as plain data for any view. They are marked again whenever the level changes.

use serde::Serialize;

use super::command::JobCommand;
use super::session::Session;
use crate::teaching::{FileFlag, Marker, Task, Verdict};
use crate::testing::{Mark, USUAL_SEEDS};

/// In each of its texts, backticks mark code.
#[derive(Serialize)]
pub(super) struct Checks {
    pub rows: Vec<CheckRow>,
    /// What the checks have left out, and why they would earn nothing though they pass.
    pub caveats: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct CheckRow {
    pub name: String,
    pub standing: CheckState,
    pub is_hidden: bool,
    /// While it is being marked again, this is still why it last failed.
    pub why: Option<WhyFailed>,
    pub can_be_watched: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum CheckState {
    Untried,
    Marking,
    Passes,
    Fails,
}

#[derive(Serialize)]
pub(super) struct WhyFailed {
    /// In a beginner's words.
    pub advice: String,
    /// Who was there, and then what happened, a line at a time.
    pub facts: Vec<String>,
}

impl Checks {
    /// As a lesson shows them, which tells of no failure until the learner has had a try or asks.
    pub fn of(session: &Session) -> Self {
        if !session.is_untried() {
            return Self::in_full(session);
        }
        let (verdict, is_fresh) = verdict_of(session);
        let (marks, standing) = match &verdict.marks.marks[..] {
            [] => (Marker::new(Task::of(session.scenario()), USUAL_SEEDS).checks(), CheckState::Untried),
            marks => (marks.to_vec(), if is_fresh { CheckState::Untried } else { CheckState::Marking }),
        };
        let row =
            |Mark { name, is_hidden, .. }| CheckRow { name, standing, is_hidden, why: None, can_be_watched: false };
        Self { rows: marks.into_iter().map(row).collect(), caveats: caveats(verdict) }
    }

    pub fn in_full(session: &Session) -> Self {
        let (verdict, is_fresh) = verdict_of(session);
        Self { rows: verdict.marks.marks.iter().map(|mark| row(mark, is_fresh)).collect(), caveats: caveats(verdict) }
    }

    pub fn count(&self, standing: CheckState) -> usize {
        self.rows.iter().filter(|row| row.standing == standing).count()
    }
}

/// The latest verdict, and whether it is on the level as it is now. If it is not, a new one is asked for.
pub(super) fn verdict_of(session: &Session) -> (&Verdict, bool) {
    if !session.jobs.has_begun_to_mark(session.scenario()) {
        session.send(JobCommand::Mark);
    }
    (&session.jobs.verdict, session.jobs.verdict_on(session.scenario()).is_some())
}

fn row(mark: &Mark, is_fresh: bool) -> CheckRow {
    let why = mark.advice_and_facts().map(|(advice, facts)| {
        let cast = mark.scene.as_ref().and_then(|scene| scene.cast());
        WhyFailed {
            advice: advice.replace(" -> ", " → "),
            facts: cast.into_iter().chain(facts.lines().map(str::to_owned)).collect(),
        }
    });
    let standing = match (is_fresh, &why) {
        (false, _) => CheckState::Marking,
        (true, None) => CheckState::Passes,
        (true, Some(_)) => CheckState::Fails,
    };
    CheckRow { name: mark.name.clone(), standing, is_hidden: mark.is_hidden, why, can_be_watched: mark.scene.is_some() }
}

fn caveats(Verdict { marks, left_out, forfeit, .. }: &Verdict) -> Vec<String> {
    let mut caveats = Vec::new();
    if !left_out.is_empty() {
        let keys = crate::text::some_of(&Vec::from_iter(left_out.iter().map(|key| format!("`{key}`"))));
        caveats.push(format!("The checks use only the brain, so they leave out {keys}."));
    }
    if matches!(forfeit, Some((FileFlag::Unchanged, _))) && marks.passed() == marks.marks.len() {
        caveats.push("This is still the starter, which earns no points. Make it your own.".to_owned());
    }
    caveats
}
