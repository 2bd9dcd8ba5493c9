//! What stands behind the Text, Tests and Check views.

use super::document::{Desk, SNAIL};
use super::*;

fn type_and_wait(session: &mut Driver, text: &str) {
    session.obey(Typing::Type(Field::Text, text.to_owned()));
    session.wait(0.5);
}

#[test]
fn typed_text_becomes_the_level_and_its_file_and_can_be_undone() {
    let mut desk = Desk::with(SNAIL);
    let typed = SNAIL.replace("count = 2", "count = 5");
    type_and_wait(&mut desk.session, &typed);
    assert_eq!((desk.session.world().summary().population["snail"], desk.text()), (5, typed));
    desk.session.undo();
    assert_eq!((desk.session.text(), &*desk.text()), (SNAIL, SNAIL));
}

#[test]
fn text_with_a_mistake_is_pointed_at_and_outlasts_other_edits_and_a_new_start() {
    let mut desk = Desk::with(SNAIL);
    let typed = SNAIL.replace("after(900)", "aftre(7)");
    type_and_wait(&mut desk.session, &typed);
    assert_eq!(
        desk.session.work.drafts.of(&Field::Text).unwrap().mistake.as_ref().unwrap().spot().unwrap().offset,
        typed.find("aftre").unwrap()
    );
    assert_eq!(desk.text(), SNAIL);
    desk.session.act(Action::add_wall(vec2(9.0, 9.0), vec2(99.0, 9.0), 10.0));
    desk.session.save_as(&desk.path);

    desk.session = session_with(&desk.path, Some(desk.folder.path().join("shelf")));
    assert_eq!(desk.session.text(), typed);
    type_and_wait(&mut desk.session, &typed.replace("aftre", "after"));
    assert!(desk.text().contains("after(7)") && desk.session.world().walls().len() == 1);
    assert_eq!(session_with(&desk.path, Some(desk.folder.path().join("shelf"))).text(), desk.text());
}

#[test]
fn marking_goes_a_tick_at_a_time_and_a_newer_edit_takes_its_place() {
    let slow = format!("{SNAIL}[[tests]]\nname = 'slow'\nexpect = {{ no_findings = true, within = 600 }}\n");
    let mut desk = Desk::with(&slow);
    desk.session.obey(JobCommand::Mark);
    for _ in 0..100 {
        desk.session.advance_in_a_hurry();
    }
    assert_eq!(score_in(&desk.session), None);

    type_and_wait(&mut desk.session, &SNAIL.replace("naps == 0", "false"));
    desk.session.obey(JobCommand::Mark);
    for _ in 0..100 {
        desk.session.advance_in_a_hurry();
    }
    assert_eq!(score_in(&desk.session), Some([0, 1]));
}

#[test]
fn a_check_finds_what_the_command_does_and_leads_to_its_moment() {
    let mut session = session_on(Path::new("twitchy-guard"));
    session.obey(JobCommand::HuntBugs { seeds: 2, length: Tick(300) });
    for _ in 0..300 {
        session.advance_in_a_hurry();
    }
    assert_eq!(session.jobs.bug_hunt.as_ref().unwrap().progress(), Some(0.5));
    session.wait(0.1);
    let found =
        session.jobs.bug_hunt.as_ref().unwrap().survey.as_ref().unwrap().as_ref().unwrap().findings[0].0.clone();
    assert_eq!(found, crate::testing::findings(session.scenario(), 2, 10.0).unwrap()[0]);

    session.obey(Alter::Replay(found.clone()));
    session.wait(0.1);
    assert_eq!((session.world().tick(), session.playback.selection.map(|it| it.id)), (found.tick, found.id));
    assert!(session.playback.clock.paused && session.world().findings().contains(&found));
}
