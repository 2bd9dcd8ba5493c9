//! Games, touch, small windows, and being left alone.

use egui::{Event, Pos2, TouchDeviceId, TouchId, TouchPhase};

use super::*;

fn touch(screen: &mut Screen, finger: u64, phase: TouchPhase, pos: Pos2) {
    screen.harness.event(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None });
    screen.harness.step();
}

/// A browser reports the first finger as the mouse too.
#[test]
fn a_pinch_zooms_and_adds_nothing_whatever_the_tool() {
    for tool in ["Drop", "Wall"] {
        let mut screen = Screen::built_in("empty");
        let before = (screen.level().to_owned(), screen.world().checksum(), screen.on_screen(0.0, 0.0));
        screen.click(tool);
        let middle = screen.place_of("The world").center();
        let at = |gap: f32| middle + egui::vec2(gap, 0.0);
        touch(&mut screen, 0, TouchPhase::Start, at(-20.0));
        screen.press_at(at(-20.0));
        screen.move_to(at(-40.0));
        touch(&mut screen, 1, TouchPhase::Start, at(40.0));
        for gap in [80.0, 120.0, 160.0] {
            touch(&mut screen, 0, TouchPhase::Move, at(-gap));
            touch(&mut screen, 1, TouchPhase::Move, at(gap));
            screen.move_to(at(-gap));
        }
        touch(&mut screen, 1, TouchPhase::End, at(160.0));
        screen.move_to(at(-200.0));
        touch(&mut screen, 0, TouchPhase::End, at(-200.0));
        screen.release_at(at(-200.0));
        assert_eq!((screen.level(), screen.world().checksum()), (&*before.0, before.1), "{tool}");
        assert!(screen.on_screen(0.0, 0.0).x < before.2.x - 100.0 && screen.session().undo.names() == [None; 2]);
    }
}

#[test]
fn in_a_small_window_with_the_machine_open_help_errors_and_a_lost_game_are_all_drawn() {
    for mut screen in Screen::in_both_hosts("base = 'vault'\ngoal = { reach = [[0, 0], [1, 1]], within = 1 }") {
        screen.harness.set_size(egui::vec2(960.0, 540.0));
        screen.press(Key::M);
        screen.run_for(2);
        screen.obey(Notice::Complain(crate::Error::input("it broke", "mend it")));
        screen.press(Key::H);
        for words in ["Time is up", "it broke", "by touch: zoom and pan"] {
            assert!(screen.harness.ctx.content_rect().intersects(screen.place_of(words)), "{words}");
        }
        screen.click("Close");
        screen.assert_lacks("by touch");
    }
}

#[test]
fn a_game_shows_its_goal_and_its_own_controls_and_waits_for_a_first_key() {
    let mut screen = Screen::built_in("ghosts");
    screen.wait(1.0);
    assert_eq!(screen.world().tick(), Tick(0));
    screen.assert_shows("To win, be rid of every spark");
    screen.assert_shows("W, A, S and D walk. Space pauses.");
    screen.harness.key_down(Key::A);
    screen.wait(1.0);
    assert!(screen.world().players().next().unwrap().location.x < 350.0);
    screen.assert_lacks("To win, ");
    Screen::built_in("vault").assert_shows("A click shoots. E makes a noise.");
}

#[test]
fn a_game_that_is_paused_rewound_or_slow_still_names_its_controls_and_space() {
    let mut screen = Screen::built_in("vault");
    screen.run_for(1);
    screen.press(Key::Comma);
    screen.assert_shows("This is the past");
    screen.assert_shows("E makes a noise. Space plays on");
    screen.press(Key::Space);
    screen.host.haste.set(std::time::Duration::from_millis(50));
    screen.wait(1.0);
    screen.assert_shows("can't keep up");
    screen.assert_shows("W, A, S and D walk.");
}

#[test]
fn after_a_win_b_goes_back_to_just_before_it() {
    let level = "base = 'empty'\nplayer.count = 1\nleaf.count = 1\nleaf.lifespan = 5\ngoal.rid_of = 'leaf'";
    let mut screen = Screen::page(link("level", level));
    screen.run_for(6);
    screen.assert_shows("You won");
    screen.press(Key::B);
    assert_eq!(screen.world().tick().seconds().round(), 2.0);
}

#[test]
fn the_inspector_s_diagram_of_a_sentry_is_large_enough_to_read_and_to_click() {
    let mut screen = Screen::built_in("vault");
    let sentry = screen.world().entities().find(|it| screen.world().species_of(it) == "sentry").unwrap();
    let (id, state) = (sentry.id(), format!("State {}", sentry.brain().state()));
    screen.obey(Play::Select(Some(id)));
    assert!(screen.place_of(&state).height() >= 16.0, "{}", screen.place_of(&state));
    screen.click(&state);
    screen.assert_shows("BREAKPOINTS");
}

#[test]
fn an_old_error_goes_when_a_link_is_opened() {
    let mut tab = Browser::new().open(link("bad", "ant.sigth = 1"));
    assert!(tab.notices.problem().is_some());
    tab.reload_the_tab();
    assert!(tab.notices.problem().is_some());
    tab.go_to(link("good", ""));
    assert_eq!(tab.notices.problem(), None);
}

#[test]
fn a_paused_workbench_that_nobody_touches_asks_for_no_frame_in_any_view() {
    let wants_a_frame = |screen: &Screen| {
        screen.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay < std::time::Duration::MAX
    };
    for mut screen in Screen::in_both_hosts("") {
        screen.obey(Play::Select(Some(Id::FIRST)));
        for key in [Key::C, Key::K, Key::M, Key::U, Key::L, Key::X] {
            screen.press(key);
            assert!(wants_a_frame(&screen));
            screen.wait(1.5);
            assert!(!wants_a_frame(&screen), "{key:?}: {:?}", screen.harness.ctx.repaint_causes());
        }
        screen.type_after("the level's text", "oops");
        screen.wait(2.0);
        assert!(!wants_a_frame(&screen));
        screen.obey(Play::Resume);
        screen.wait(2.0);
        assert!(wants_a_frame(&screen));
    }
}
