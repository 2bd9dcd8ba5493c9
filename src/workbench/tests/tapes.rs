//! A tape in the workbench: looking, editing, keeping a test, and saving.

use super::*;
use crate::workbench::session::OpenTape;

const DUEL: &[u8] = include_bytes!("../../../tests/saves/duel-1.tape");
const WHEN: &str = "`when` of the edge “I have caught my breath”";

fn open(screen: &Screen) -> &OpenTape {
    screen.session().tapes.open.as_ref().unwrap()
}

fn on_a_page() -> Screen {
    let mut screen = Screen::built_in("classic");
    screen.obey(Open::Uploads(vec![upload("duel.tape", DUEL)]));
    screen
}

/// A desktop with the tape open, and the path of the game's file beside it.
fn on_a_desktop() -> (Screen, PathBuf) {
    let mut screen = Screen::desktop("base = 'empty'");
    let folder = screen.session().work.file().unwrap().parent().unwrap().to_owned();
    std::fs::write(folder.join("duel.tape"), DUEL).unwrap();
    screen.obey(Open::File(folder.join("duel.tape")));
    std::fs::write(folder.join("legs.toml"), open(&screen).edits.text().replace('\n', "\r\n")).unwrap();
    (screen, folder.join("legs.toml"))
}

fn flee_for(screen: &mut Screen, seconds: &str) {
    screen.click("Edge I have caught my breath");
    screen.click("Edit");
    screen.type_over(WHEN, &format!("after({seconds})"));
    screen.press(Key::Enter);
}

#[test]
fn a_brain_of_a_tape_is_explained_at_any_tick() {
    let mut screen = on_a_page();
    screen.assert_shows("4 brains, and no findings");
    screen.click("gun 2");
    screen.assert_shows("nearest_foe(reach) != none: no");
    screen.click("Edge it is empty");
    screen.assert_shows("gun 2 takes “it is empty”");
    screen.click("Next time");
    screen.assert_shows("loading: it is empty  ← next");
    screen.assert_shows("ammo() 0 = 0: yes");
    let tick = open(&screen).viewing.tick;

    screen.press(Key::Period);
    assert!(screen.title().ends_with(&format!("paused at tick {}, gun 2 loading", tick + 1)));
    screen.click("legs 1");
    screen.assert_shows("hears empty: yes");
    screen.press(Key::ArrowRight);
    screen.assert_shows("patrolling: I have caught my breath  ← next");
    screen.press(Key::Space);
    screen.wait(1.0);
    assert!(open(&screen).viewing.tick > tick + 170);
}

#[test]
fn the_world_waits_behind_a_tape_and_takes_none_of_its_keys() {
    let mut screen = Screen::built_in("classic");
    screen.run_for(1);
    screen.obey(Play::Select(crate::Id::new(1)));
    screen.obey(Play::Resume);
    screen.obey(Open::TheSampleTape);
    screen.assert_shows("gun 2");
    let world = screen.world().checksum();
    screen.wait(1.0);
    for key in [Key::R, Key::N, Key::Delete] {
        screen.press(key);
        assert_eq!(screen.world().checksum(), world, "{key:?}");
    }
    screen.click("Close the tape");
    screen.assert_lacks("gun 2");
}

#[test]
fn the_search_finds_brains_by_name_and_by_state() {
    let mut screen = on_a_page();
    screen.type_over("Search the brains", "gun 4");
    screen.assert_lacks("gun 2");
    screen.type_over("Search the brains", "ready");
    screen.assert_shows("gun 2");
    screen.assert_lacks("legs 3");
}

#[test]
fn an_edit_is_tried_on_the_tape_and_its_first_difference_becomes_a_test() {
    let mut screen = on_a_page();
    flee_for(&mut screen, "1");
    screen.assert_shows("Your edit first makes a difference at 0:07.450, to legs 1.");
    screen.assert_shows("On the tape it stays in fleeing.");
    screen.assert_shows("The tape can tell no more after that");
    screen.click("Go there");
    screen.click("Inspect");
    screen.assert_shows("time in state 1 ≥ 1: yes");
    screen.click("As on the tape");
    screen.assert_shows("time in state 1 ≥ 2: no");

    for _ in 0..2 {
        screen.click("Keep it as a test");
    }
    screen.click("Download the file");
    let file = screen.host.last_download();
    assert!(file.starts_with("# Where a grunt goes.") && file.contains("when = \"after(1)\""), "{file}");
    assert_eq!(file.matches("name = \"fleeing goes to patrolling: I have caught my breath\"").count(), 1);

    for _ in 0..2 {
        screen.click("Undo");
    }
    screen.assert_lacks("Your edit");
    assert_eq!(open(&screen).edits.text(), open(&screen).tape.texts()["legs.toml"]);
}

#[test]
fn the_editor_knows_the_game_s_words_and_none_of_the_ants() {
    let mut screen = on_a_page();
    screen.click("Edge I have caught my breath");
    screen.click("Edit");
    screen.type_over(WHEN, "nea");
    screen.assert_shows("nearest_foe(range)");
    screen.type_over(WHEN, "look_for('leaf', 5).any()");
    screen.press(Key::Enter);
    screen.assert_shows("there is no word called look_for");
    screen.type_over(WHEN, "ammo() > 0");
    screen.press(Key::Enter);
    screen.assert_shows("it asks ammo(), which the game was never asked");
}

#[test]
fn edits_and_half_typed_text_come_back_with_the_tape_after_a_crash() {
    let mut screen = on_a_page();
    flee_for(&mut screen, "1");
    screen.click("Text");
    screen.type_after("the file's text", "\noops");
    screen.wait(1.0);
    screen.click("Download the file");
    screen.assert_shows("the text has a mistake");
    assert!(screen.host.downloads.borrow().is_empty());
    screen.click("Undo");

    let mut screen = screen.crash();
    screen.obey(Open::Uploads(vec![upload("another name.tape", DUEL)]));
    screen.assert_shows("Your edit first makes a difference");
    screen.click("Text");
    assert!(screen.text_in("the file's text").ends_with("oops"));
}

#[test]
fn the_game_s_file_is_written_only_where_the_user_says_and_never_over_a_newer_one() {
    let (mut screen, path) = on_a_desktop();
    let original = std::fs::read_to_string(&path).unwrap();
    flee_for(&mut screen, "1");
    screen.click("Save to the game's file…");
    assert_eq!(screen.harness.state_mut().take_errands(), [HostRequest::ChooseWhereToSave]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), original);

    let level = screen.session().work.file().unwrap().to_owned();
    screen.obey(Keep::SaveAs(level.clone()));
    screen.assert_shows("this is not `legs.toml` as the tape has it");
    assert_eq!(std::fs::read_to_string(level).unwrap(), "base = 'empty'");

    screen.obey(Keep::SaveAs(path.clone()));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), original.replace("after(2)", "after(1)"));
    flee_for(&mut screen, "1.5");
    screen.press_with_ctrl(Key::S);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), original.replace("after(2)", "after(1.5)"));

    std::fs::write(&path, "# newer").unwrap();
    flee_for(&mut screen, "3");
    screen.click("Save");
    screen.assert_shows("as the tape has it");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "# newer");
}

#[test]
fn a_saved_edit_comes_back_with_the_tape_and_can_be_saved_again() {
    let (mut screen, path) = on_a_desktop();
    flee_for(&mut screen, "1");
    screen.obey(Keep::SaveAs(path.clone()));
    flee_for(&mut screen, "1.5");
    screen.click("Close the tape");
    screen.obey(Open::File(path.with_file_name("duel.tape")));
    screen.obey(Keep::SaveAs(path.clone()));
    assert!(std::fs::read_to_string(&path).unwrap().contains("after(1.5)"));

    screen.obey(Keep::SaveAs(path.with_file_name("stray.toml")));
    screen.assert_shows("as a new file");
    screen.assert_shows("Save to the game's file…");
}

#[test]
fn a_damaged_tape_leaves_what_was_open_and_a_level_takes_a_tape_s_place() {
    let mut screen = on_a_page();
    let mut damaged = DUEL.to_vec();
    damaged[20_000] ^= 1;
    screen.obey(Open::Uploads(vec![upload("bad.tape", damaged)]));
    screen.assert_shows("bad.tape: it is damaged");
    assert_eq!(open(&screen).name, "duel.tape");
    screen.obey(Open::BuiltIn("garden"));
    assert!(screen.title().starts_with("antnest: garden"));
    screen.click("File");
    screen.click("Open a sample tape");
    screen.assert_shows("legs 1");
}
