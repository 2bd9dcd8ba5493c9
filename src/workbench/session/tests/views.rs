//! What stands behind the Text, Tests and Check views.

use super::document::{Desk, SNAIL};
use super::*;

fn type_and_wait(session: &mut Session, text: &str) {
    session.type_text(text.to_owned());
    session.try_the_draft(Duration::from_secs(1));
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
    assert_eq!(desk.session.mistake().unwrap().spot().unwrap().offset, typed.find("aftre").unwrap());
    assert_eq!(desk.text(), SNAIL);
    desk.session.act(Action::add_wall(vec2(9.0, 9.0), vec2(99.0, 9.0), 10.0));
    desk.session.save_as(&desk.path);
    desk.session.keep_everything().unwrap();

    desk.session = session_with(&desk.path, desk.session.shelf.folder.clone());
    assert_eq!(desk.session.text(), typed);
    type_and_wait(&mut desk.session, &typed.replace("aftre", "after"));
    assert!(desk.text().contains("after(7)") && desk.session.world().walls().len() == 1);
    desk.session.keep_everything().unwrap();
    assert_eq!(session_with(&desk.path, desk.session.shelf.folder.clone()).text(), desk.text());
}

#[test]
fn marking_goes_a_tick_at_a_time_and_a_newer_edit_takes_its_place() {
    let slow = format!("{SNAIL}[[tests]]\nname = 'slow'\nexpect = {{ no_findings = true, within = 600 }}\n");
    let mut desk = Desk::with(&slow);
    desk.session.marks();
    for _ in 0..100 {
        desk.session.advance_jobs(|| false);
    }
    assert_eq!(desk.session.score(), None);

    type_and_wait(&mut desk.session, &SNAIL.replace("naps == 0", "false"));
    desk.session.marks();
    for _ in 0..100 {
        desk.session.advance_jobs(|| false);
    }
    assert_eq!(desk.session.score(), Some([0, 1]));
}

#[test]
fn a_check_finds_what_the_command_does_and_leads_to_its_moment() {
    let mut session = session_on(Path::new("twitchy-guard"));
    session.start_a_bug_hunt(2, Tick(300));
    for _ in 0..300 {
        session.advance_jobs(|| false);
    }
    assert_eq!(session.bug_hunt().unwrap().progress(), Some(0.5));
    session.advance_jobs(|| true);
    let found = session.bug_hunt().unwrap().survey.as_ref().unwrap().as_ref().unwrap().findings[0].0.clone();
    assert_eq!(found, crate::testing::findings(session.scenario(), 2, 10.0).unwrap()[0]);

    session.go_to_its_run(&found);
    session.advance();
    assert_eq!((session.world().tick(), session.selection.map(|it| it.id)), (found.tick, found.id));
    assert!(session.clock.paused && session.world().findings().contains(&found));
}
