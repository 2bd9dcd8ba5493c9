//! The window's title, which reports the session's state for a task bar or a screen reader.

use super::session::{OpenTape, Session};
use super::works::Field;
use crate::teaching::LevelRole;
use crate::text::counted;

pub(super) fn of(session: &Session) -> String {
    if let Some(open) = &session.tapes.open {
        return of_a_tape(open, session);
    }
    let Session { playback, jobs, .. } = session;
    let world = session.world();
    let mut parts = vec![format!("antnest: {}", session.scenario().plan.name.replace(char::is_control, " "))];
    parts.extend(playback.clock.paused.then(|| format!("paused at tick {}", world.tick().count())));
    parts.extend(playback.selection.map(|it| {
        let state = world.get(it.id).map_or("gone", |entity| entity.brain().state());
        format!("{} {} {state}", world.catalogue().species(it.species).name, it.id)
    }));
    parts.extend(playback.findings_now(world).first().map(|(finding, _)| finding.kind.to_string()));
    parts.extend(world.outcome().map(|outcome| outcome.in_a_word().to_owned()));
    parts.extend(
        jobs.verdict_on(session.scenario())
            .map(|it| format!("{} of {} checks", it.marks.passed(), it.marks.marks.len())),
    );
    parts.extend((LevelRole::of(session.scenario()) == LevelRole::Task).then(|| "editing the task".to_owned()));
    parts.extend(session.notices.problem().map(|_| "error".to_owned()));
    let mistake = session.work.drafts.of(&Field::Text).and_then(|held| held.mistake.as_ref());
    parts.extend(mistake.map(|_| "a mistake in the text".to_owned()));
    parts.extend(jobs.bug_hunt.as_ref().and_then(|hunt| hunt.progress()).map(|_| "checking".to_owned()));
    if let Some(class) = &jobs.judging.class {
        parts.push(format!("{} of {} marked", class.rows.so_far().len(), counted(class.rows.total as u64, "learner")));
    }
    if let Some(tournament) = &jobs.judging.tournament {
        parts.push(format!("{} played", counted(tournament.games.so_far().len() as u64, "game")));
    }
    parts.extend(world.plan().contest().map(|contest| format!("against {}", contest.name_of_the_rival())));
    parts.extend(session.run.visit.as_ref().map(|_| "watching".to_owned()));
    let survey = jobs.bug_hunt.as_ref().and_then(|hunt| hunt.survey.as_ref()?.as_ref().ok());
    parts.extend(survey.map(|survey| counted(survey.findings.len() as u64, "finding")));
    parts.join(", ")
}

fn of_a_tape(OpenTape { name, tape, viewing, tryout, .. }: &OpenTape, session: &Session) -> String {
    let mut parts = vec![format!("antnest: {}", name.replace(char::is_control, " "))];
    parts.extend(viewing.clock.paused.then(|| format!("paused at tick {}", viewing.tick)));
    let state = viewing.explained.as_ref().map_or("unknown", |now| now.explanation.state);
    parts.push(format!("{} {state}", tape.stories[viewing.brain].name()));
    parts.extend((tryout.progress().is_none() && tryout.count() > 0).then(|| "the edit differs".to_owned()));
    parts.extend(session.notices.problem().map(|_| "error".to_owned()));
    parts.join(", ")
}
