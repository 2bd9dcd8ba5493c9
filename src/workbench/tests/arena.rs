//! Climbing the ladder, and the report on a game.

use super::*;

/// A short contest, in which the entrant stands still and the rival does not.
const IDLER: &str = "base = 'arena'\nagainst = 'plodder'\nspecies.entrant.states.searching.think = 'stop()'\n\
                     goal = { contest = { ants = 5 }, within = 12 }";

fn after_a_climb() -> Screen {
    let mut screen = Screen::page(link("level", "base = 'arena'\ngoal = { contest = { ants = 2 }, within = 1 }"));
    screen.click("Climb the ladder");
    screen.assert_shows("Mean score");
    screen
}

#[test]
fn a_click_on_a_score_opens_the_game_s_report_and_r_plays_that_game_again() {
    let mut screen = after_a_climb();
    screen.click("0–0");
    screen.assert_shows("against wanderer, on seed 1");
    screen.assert_shows("A draw, at 0 each");
    let end = screen.world().checksum();
    screen.press(Key::R);
    assert!(screen.world().outcome().is_none());
    screen.click("Skip to the end");
    assert_eq!(screen.world().checksum(), end);
    screen.click("Back to your own level");
    screen.assert_lacks("You are watching");
}

#[test]
fn a_climb_goes_stale_with_a_change_to_the_brain_and_not_with_a_new_rival() {
    let mut screen = after_a_climb();
    screen.click("7. guard");
    screen.click("Change ends");
    screen.assert_lacks("before your last change");
    let level = screen.level().to_owned() + "\nspecies.entrant.states.searching.think = 'stop()'\n";
    screen.obey(Typing::Type(Field::Text, level));
    screen.wait(1.0);
    screen.assert_shows("before your last change");
}

#[test]
fn a_click_goes_to_where_the_lead_was_lost_and_the_report_stays_whole() {
    for mut screen in Screen::in_both_hosts(IDLER) {
        screen.click("Report");
        screen.click("Skip to the end");
        screen.click("Rivals");
        screen.click("See why");
        screen.assert_shows("searching 100%");
        screen.click("never led, and was behind");
        assert_eq!(screen.world().scores(), [0, 0]);
        screen.assert_shows("plodder won, by");
        screen.run_for(1);
        assert!(screen.world().scores()[1] > 0);
    }
}
