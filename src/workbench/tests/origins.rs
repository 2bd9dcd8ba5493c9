//! "Changed", *reset* and a slider's range are measured from a work's origin, and not from what was saved last.

use super::*;

const SIGHT: &str = "the constant ant.sight";

#[test]
fn a_slider_that_is_held_at_its_middle_stays_at_one_value_through_saves_and_a_reload() {
    for mut screen in Screen::in_both_hosts("") {
        for _ in 0..2 {
            screen.find_the_constant("ant.sight");
            let middle = screen.place_of("ant.sight").center();
            screen.press_at(middle);
            screen.wait(3.0);
            screen.release_at(middle);
            screen.press_with_ctrl(Key::S);
            screen.click_at(middle);
            assert_eq!(screen.constant("ant.sight"), 200.0);
            if !screen.session().is_in_a_page() {
                break;
            }
            screen = screen.crash();
        }
    }
}

#[test]
fn a_typed_constant_can_be_reset_even_once_it_is_saved_and_its_first_value_never_can() {
    for mut screen in Screen::in_both_hosts("") {
        screen.run_for(1);
        screen.find_the_constant("ant.sight");
        screen.type_over(SIGHT, "50");
        screen.press(Key::Enter);
        screen.press_with_ctrl(Key::S);
        screen.assert_shows("reset");
        screen.press(Key::Home);
        assert_eq!(screen.text_in(SIGHT), "100");
        screen.assert_lacks("reset");
        screen.press(Key::End);
        screen.click("reset");
        assert_eq!(screen.constant("ant.sight"), 100.0);
    }
}

#[test]
fn a_change_made_just_after_a_restart_is_named_in_the_comparison() {
    for ticks_before_the_pause in [0, 4] {
        let mut screen = Screen::built_in("classic");
        screen.run_for(4);
        screen.harness.state_mut().obey(Alter::Restart);
        screen.obey(Play::Skip(0));
        (0..ticks_before_the_pause).for_each(|_| screen.press(Key::Period));
        screen.obey(Alter::Constant("ant.sight".to_owned(), ConstantValue::Number(40.0)));
        screen.run_for(3);
        screen.press(Key::C);
        screen.assert_shows("ant.sight: 100 → 40");
        screen.assert_lacks("Nothing changed");
    }
}

#[test]
fn a_run_that_is_longer_than_rewind_reaches_is_still_compared_with_the_next() {
    let mut screen = Screen::page(link("level", "ant.count = 1\nleaf.per_second = 0\nspider.per_second = 0"));
    screen.run_for(17 * 60);
    screen.obey(Alter::Constant("ant.sight".to_owned(), ConstantValue::Number(40.0)));
    screen.press(Key::R);
    screen.run_for(2);
    screen.press(Key::C);
    screen.assert_shows("AGAINST THE LAST RUN, AT 0:02.0");
    screen.assert_shows("ant.sight: 100 → 40");
}

#[test]
fn a_constant_has_one_value_under_constants_and_under_machine() {
    for (mut screen, typed) in Screen::in_both_hosts("").into_iter().zip([10.0, 100.0]) {
        screen.obey(Alter::Constant("ant.sight".to_owned(), ConstantValue::Number(305.0)));
        screen.press(Key::M);
        screen.click("Constants");
        screen.assert_shows("sight = 305");
        let line = egui_kittest::kittest::Queryable::get_all_by_value(&screen.harness, "sight = 305").next().unwrap();
        screen.click_at(line.rect().center());
        screen.press_with_ctrl(Key::A);
        screen.enter(&format!("sight = {typed}"));
        screen.assert_shows(&format!("sight = {typed}"));
        assert_eq!(screen.world().constant("ant.sight").number(), typed);
    }
}
