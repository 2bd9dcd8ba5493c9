//! Typed text belongs to its work and its field.

use super::*;

const TEXT: &str = "the level's text";
const SNAILS: &str = r#"base = "empty"
snail.count = 1
slug.count = 1

[species.snail]
start = "out"
states.out.check_conditions = [{ to = "in", reason = "tired", when = "after(5)" }]
states.in.check_conditions = [{ to = "out", reason = "rested", when = "after(7)" }]

[species.slug]
start = "out"
states.out = {}
"#;
const TIRED: &str = "`when` of the edge “tired”";

fn editing_the_tired_edge() -> [Screen; 2] {
    Screen::in_both_hosts(SNAILS).map(|mut screen| {
        screen.press(Key::M);
        screen.click("Edge tired");
        screen
    })
}

#[test]
fn undo_in_one_level_s_text_never_brings_another_level_s() {
    for mut screen in Screen::in_both_hosts("# The first.") {
        screen.press(Key::X);
        screen.type_after(TEXT, " More.");
        screen.wait(2.0);
        screen.click("Scenarios");
        screen.click("garden");
        let garden = screen.level().to_owned();
        screen.type_after(TEXT, "");
        screen.press_with_ctrl(Key::Z);
        screen.wait(1.0);
        assert_eq!([screen.level(), &screen.text_in(TEXT)], [&garden; 2]);
    }
}

#[test]
fn undo_in_the_text_takes_back_typing_and_leaves_a_species_that_was_added_since() {
    for mut screen in Screen::in_both_hosts("# Mine.\n") {
        screen.press(Key::X);
        screen.type_after(TEXT, "# More.");
        screen.wait(2.0);
        screen.click("Machine");
        screen.click("New species");
        screen.enter("snail");
        screen.click("Text");
        screen.type_after(TEXT, "");
        screen.press_with_ctrl(Key::Z);
        screen.type_text("# Oops.");
        screen.wait(2.0);
        screen.press_with_ctrl(Key::Z);
        screen.wait(1.0);
        assert!(screen.level().contains("species.snail") && !screen.level().contains("Oops"), "{}", screen.level());
    }
}

#[test]
fn undo_in_one_edge_s_condition_never_brings_another_edge_s() {
    for mut screen in editing_the_tired_edge() {
        screen.type_over(TIRED, "after(1)");
        screen.wait(2.0);
        screen.click("Edge rested");
        screen.type_after("`when` of the edge “rested”", "");
        screen.press_with_ctrl(Key::Z);
        screen.press(Key::Enter);
        assert_eq!(screen.level(), SNAILS.replace("after(5)", "after(1)"));
    }
}

#[test]
fn a_half_typed_condition_outlasts_another_view_another_species_and_a_crash() {
    for mut screen in editing_the_tired_edge() {
        screen.type_over(TIRED, "after(1) and");
        screen.click("Text");
        screen.click("Machine");
        assert_eq!(screen.text_in(TIRED), "after(1) and");
        screen.click("Species");
        screen.click("slug");
        screen.click("1 unfinished");
        screen.click("Go there");
        assert_eq!(screen.text_in(TIRED), "after(1) and");

        let mut screen = screen.crash();
        screen.assert_shows("it ends too soon");
        screen.type_after(TIRED, " true");
        let mut screen = screen.crash();
        assert_eq!((&*screen.text_in(TIRED), screen.level()), ("after(1) and true", SNAILS));
        screen.type_after(TIRED, "");
        screen.press(Key::Enter);
        assert_eq!(screen.level(), SNAILS.replace("after(5)", "after(1) and true"));
        screen.assert_lacks("unfinished");
    }
}

#[test]
fn a_draft_follows_a_renamed_state_and_is_still_listed_once_that_is_deleted() {
    for mut screen in editing_the_tired_edge() {
        screen.type_over(TIRED, "aftre(");
        screen.click("State out");
        screen.type_over("the name of the state", "abroad");
        screen.press(Key::Enter);
        screen.click("Edge tired");
        assert_eq!(screen.text_in(TIRED), "aftre(");
        screen.click("Delete");
        screen.click("1 unfinished");
        screen.assert_shows("aftre(");
    }
}

#[test]
fn a_download_has_all_that_was_typed_and_still_opens() {
    let [mut screen, _] = editing_the_tired_edge();
    screen.type_over(TIRED, "aftre(");
    screen.click("Text");
    screen.type_after(TEXT, "slug.per_second = oops");
    screen.wait(1.0);
    screen.click("Machine");
    screen.click("Edge rested");
    screen.type_over("`when` of the edge “rested”", "after(9)");
    screen.press_with_ctrl(Key::S);
    screen.assert_shows("What is unfinished is at its end");
    let download = screen.host.last_download();
    assert!(["#   aftre(", "#   slug.per_second = oops", "when = \"after(9)\""].iter().all(|it| download.contains(it)));
    Scenario::from_toml(&download, &Catalogue::builtin()).unwrap();
}

#[test]
fn a_save_says_that_it_lacks_what_is_unfinished() {
    let mut screen = Screen::desktop("");
    screen.press(Key::X);
    screen.type_after(TEXT, "oops");
    screen.press_with_ctrl(Key::S);
    screen.assert_shows("without what is unfinished");
    assert_eq!(screen.crash().text_in(TEXT), "oops");
}

#[test]
fn typing_in_a_lesson_s_task_leaves_the_view_where_it_is() {
    for mut screen in Screen::in_both_hosts("[lesson]\ntask = 'Walk'") {
        screen.obey(Open::TheTask);
        screen.press(Key::X);
        screen.type_after(TEXT, "");
        screen.press(Key::ArrowLeft);
        for letters in [" fa", "r"] {
            screen.type_text(letters);
            screen.wait(1.0);
        }
        assert!(screen.level().ends_with("task = 'Walk far'"), "{}", screen.level());
    }
}

#[test]
fn backspace_deletes_a_state_only_straight_after_a_click_on_it_and_says_so() {
    for mut screen in editing_the_tired_edge() {
        screen.click("State in");
        screen.type_over("the name of the state", "home");
        screen.press(Key::Enter);
        screen.press(Key::Backspace);
        screen.click("State home");
        screen.press(Key::Backspace);
        screen.assert_lacks("State home");
        screen.assert_shows("Deleted “home”. Undo brings it back.");
    }
}

#[test]
fn only_enter_writes_over_a_line_that_has_changed_from_outside() {
    let [_, mut screen] = editing_the_tired_edge();
    let path = screen.session().work.file().unwrap().to_owned();
    let change_outside = |screen: &mut Screen, when: &str| {
        std::fs::write(&path, SNAILS.replace("after(5)", when)).unwrap();
        screen.wait(1.0);
        screen.click("The world");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), SNAILS.replace("after(5)", when));
    };
    screen.type_after(TIRED, "");
    change_outside(&mut screen, "after(60)");
    screen.type_over(TIRED, "after(2)");
    change_outside(&mut screen, "after(700)");
    screen.assert_shows("The file now says after(700) here");
    screen.type_after(TIRED, "");
    screen.press(Key::Enter);
    assert_eq!(screen.level(), SNAILS.replace("after(5)", "after(2)"));
}
