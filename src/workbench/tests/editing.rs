//! Editing machines and constants, and turning findings into tests.

use antnest_machine::diagram::{Build, Detail, Layout};
use egui_kittest::kittest::Queryable;

use super::*;
use crate::workbench::works::{Line, WhichLine};

pub(super) const WAITERS: &str = r#"base = "empty"
waiter.count = 3

[species.waiter]
start = "walking"
states.walking.check_conditions = [{ to = "waiting", reason = "I am tired", when = "after(1)" }]
states.waiting.check_conditions = [{ to = "walking", reason = "I see a leaf", when = "look_for('leaf', 50).any()" }]
"#;

fn at_the_finding(screen: &mut Screen) {
    screen.press(Key::L);
    screen.obey(JobCommand::HuntBugs { seeds: 1, length: Tick(40 * Tick::SECOND) });
    screen.click("Click to go to");
}

fn rename(tab: &mut Driver, species: &str, place: Place, name: &str) {
    let field = Field::Line(species.to_owned(), Line { place, slot: WhichLine::Name });
    tab.obey(Typing::Type(field.clone(), name.to_owned()));
    tab.obey(Typing::Accept(field));
    assert!(tab.work.drafts.all().is_empty());
}

fn chart_of(tab: &Driver, species: &str) -> std::sync::Arc<antnest_machine::chart::Chart> {
    let catalogue = tab.world().catalogue();
    catalogue.species(catalogue.find_species(species).unwrap()).chart.clone()
}

#[test]
fn a_species_that_is_only_extended_can_be_chosen_and_edited() {
    let mut screen = Screen::built_in("ghosts");
    screen.press(Key::M);
    screen.click("Species");
    screen.click("ghost");
    screen.click("Edge time to chase");
    screen.type_over("`when` of the edge", "hears('hunt')");
    screen.press(Key::Enter);
    assert!(screen.level().contains("hears('hunt')"));
}

#[test]
fn a_parent_s_edges_to_its_own_children_have_room_once_its_states_have_places() {
    let mut screen = Screen::built_in("ghosts");
    screen.press(Key::M);
    screen.click("Species");
    screen.click("ghost");
    screen.click("Edge time to chase");
    screen.type_over("the name of the edge", "time to hunt");
    screen.press(Key::Enter);
    screen.click("Add a state");
    assert!(screen.level().contains("at = ["));
    let catalogue = screen.world().catalogue();
    let chart = &catalogue.species(catalogue.find_species("ghost").unwrap()).chart;
    for build in Build::ALL {
        let layout = Layout::new(chart, Detail::Full(build), 22.0).unwrap();
        let labelled = Vec::from_iter(layout.arrows.iter().filter(|arrow| !arrow.label.is_empty()));
        let all = Vec::from_iter(labelled.iter().map(|arrow| arrow.label_box).chain(layout.places.values().copied()));
        for (number, one) in all.iter().enumerate() {
            assert!(all[..number].iter().all(|other| !one.grown(-0.1).overlaps(*other)), "{build:?}");
        }
        assert!(labelled.iter().all(|arrow| arrow.points[0].distance(arrow.points[arrow.points.len() - 1]) > 30.0));
    }
}

#[test]
fn a_finding_that_three_creatures_have_is_shown_of_the_one_that_is_selected() {
    for mut screen in Screen::in_both_hosts(WAITERS) {
        at_the_finding(&mut screen);
        screen.assert_shows("Write a test");
        screen.assert_lacks("Click here to inspect it");
    }
}

#[test]
fn a_written_test_joins_the_open_level_and_runs_against_its_machine_as_that_is_mended() {
    for mut screen in Screen::in_both_hosts(WAITERS) {
        at_the_finding(&mut screen);
        screen.click("Write a test");
        screen.assert_shows("1 of 1 pass");
        let mut screen = screen.crash();
        assert!(screen.level().starts_with(WAITERS) && screen.level().contains("[[tests]]"), "{}", screen.level());
        let mended = screen.level().replace("look_for('leaf', 50).any()", "after(2)");
        screen.obey(Typing::Type(Field::Text, mended));
        screen.wait(1.0);
        screen.press(Key::U);
        screen.assert_shows("0 of 1 pass");
    }
}

#[test]
fn a_second_test_joins_the_first_however_the_level_lists_its_tests() {
    for tests in ["", "tests = [{ name = 'a', expect.no_findings = true }]\n"] {
        let mut tab = Browser::new().open(link("level", &[tests, WAITERS].concat()));
        for tick in [0, 31] {
            (0..tick).for_each(|_| tab.step());
            tab.obey(JobCommand::WriteATest(Id::FIRST, Tick(tick)));
            tab.wait(0.1);
        }
        tab.obey(JobCommand::Mark);
        tab.wait(0.1);
        assert_eq!(score_in(&tab), Some([2 + tests.len().min(1); 2]), "{}", tab.text());
    }
}

#[test]
fn a_slider_that_needs_a_restart_stays_under_the_mouse_for_its_whole_drag() {
    for mut screen in Screen::in_both_hosts("") {
        screen.find_the_constant("ant.count");
        let track = screen.place_of("ant.count");
        screen.press_at(track.center());
        screen.settle();
        screen.assert_shows("Restart to apply");
        assert_eq!(screen.place_of("ant.count"), track);
        screen.release_at(track.right_center());
        assert_eq!(screen.constant("ant.count"), 80.0);
    }
}

#[test]
fn a_constant_that_can_t_be_taken_says_why_and_what_can() {
    let cases = [
        ("-5", "is negative: use a number from 0"),
        ("99999", "above the limit"),
        ("abc", "is not a number"),
        ("1,5", "1.5"),
    ];
    for mut screen in Screen::in_both_hosts("") {
        screen.find_the_constant("ant.sight");
        for (typed, words) in cases {
            screen.type_over("the constant ant.sight", typed);
            screen.press(Key::Enter);
            screen.assert_shows(words);
            assert_eq!((screen.constant("ant.sight"), &*screen.text_in("the constant ant.sight")), (100.0, typed));
        }
    }
}

#[test]
fn no_tooltip_covers_the_form_after_an_edge_is_drawn() {
    let mut screen = Screen::desktop(WAITERS);
    screen.press(Key::M);
    let [from, to] = ["State waiting", "State walking"].map(|state| screen.place_of(state).center());
    screen.move_to(to);
    screen.wait(1.0);
    screen.assert_shows("here now");
    screen.drag(from, to);
    screen.wait(1.0);
    screen.assert_lacks("here now");
    assert!(screen.widget("the name of the edge").is_focused());
}

#[test]
fn a_renamed_state_keeps_its_breakpoints_and_its_past_figures() {
    let mut tab = Browser::new().open(link("level", WAITERS));
    tab.step();
    for on in [Trigger::State("waiting"), Trigger::Edge(["walking", "waiting", "I am tired"])] {
        tab.obey(Play::ToggleBreakpoint(Breakpoint { species: "waiter", only: None, on }));
    }
    rename(&mut tab, "waiter", Place::State("waiting".to_owned()), "idle");
    rename(
        &mut tab,
        "waiter",
        Place::Item(Some("walking".to_owned()), WhichList::Edges, "I am tired".to_owned()),
        "yawn",
    );
    let triggers = Vec::from_iter(tab.playback.breakpoints.that_can_be_hit(tab.world()).map(|it| it.on));
    assert!(triggers == [Trigger::State("idle"), Trigger::Edge(["walking", "idle", "yawn"])]);
    assert_eq!(tab.run.names_of("waiter", "idle"), ["idle", "waiting"]);
    tab.obey(Play::Resume);
    tab.wait(2.0);
    assert!(tab.playback.clock.paused && tab.notices.message().unwrap().0.contains("walking → idle"));
}

#[test]
fn no_edit_changes_the_colour_of_another_state() {
    let mut tab = Browser::new().open(link("level", WAITERS));
    tab.edit("waiter", Edit::AddState("resting".to_owned())).unwrap();
    let colour = |tab: &Driver, name| chart_of(tab, "waiter").states.iter().find(|it| it.name == name).unwrap().colour;
    let before = ["waiting", "resting"].map(|state| colour(&tab, state));
    let start = Edit::Set(Place::Machine, NewValue::Start("resting".into()));
    for edit in [start, Edit::Delete(Place::State("walking".to_owned()))] {
        tab.edit("waiter", edit).unwrap();
        assert_eq!(["waiting", "resting"].map(|state| colour(&tab, state)), before);
    }
}

#[test]
fn check_shows_code_as_code_and_counts_one_seed_in_the_singular() {
    let futile = "base = 'empty'\nsnail.count = 1\n[species.snail]\nstart = 'a'\nstates.a.think = 'deliver()'";
    let mut screen = Screen::desktop(futile);
    screen.press(Key::L);
    screen.harness.get_all_by_role(egui::accesskit::Role::SpinButton).next().unwrap().focus();
    screen.settle();
    screen.enter("1");
    screen.click("Look for bugs");
    screen.assert_shows("deliver()");
    screen.assert_shows("1 seed");
    screen.assert_lacks("1 seeds");
    screen.assert_lacks("`");
}

#[test]
fn an_error_s_pointer_is_under_its_letter_in_class_and_in_the_arena() {
    let broken = |species: &str| {
        let text = format!("[species.{species}]\nstart = 'iiiiiiii' oops");
        ("theirs.toml".to_owned(), text.into_bytes())
    };
    let good = |name: &str| (format!("{name}.toml"), b"[species.entrant]".to_vec());
    let pile = crate::teaching::Pile::from_bytes;
    let mut class = Screen::page(PageAddress { lesson: Some("1".to_owned()), ..PageAddress::default() });
    class.click("More");
    class.click("Class");
    class.obey(JobCommand::Judge(Purpose::Answers, pile(vec![broken("walker")])));
    let mut arena = Screen::built_in("arena");
    arena
        .harness
        .state_mut()
        .obey(JobCommand::Judge(Purpose::Entries(1), pile(vec![broken("entrant"), good("a"), good("b")])));
    arena.obey(JobCommand::StopJudging);
    for screen in [class, arena] {
        let texts = screen.harness.output().shapes.iter().filter_map(|it| match &it.shape {
            egui::Shape::Text(text) => Some(&text.galley),
            _ => None,
        });
        let galley = texts.into_iter().find(|galley| galley.text().contains('^')).unwrap();
        assert!(galley.job.sections.iter().all(|it| it.format.font_id.family == egui::FontFamily::Monospace));
        let lines = Vec::from_iter(galley.text().lines());
        let pair = lines.windows(2).find(|pair| pair[1].ends_with('^')).unwrap();
        assert_eq!(pair[0].find("oops"), pair[1].find('^'), "{pair:?}");
    }
}

#[test]
fn a_weight_is_typed_in_the_form_and_shown_in_the_diagram_and_the_inspector() {
    let mut screen = Screen::page(link("level", WAITERS));
    screen.press(Key::M);
    screen.click("Edge I am tired");
    screen.type_over("`weight` of the edge", "3");
    screen.press(Key::Enter);
    assert!(screen.level().contains("weight = 3"), "{}", screen.level());
    screen.assert_shows("I am tired (weight 3)");
    screen.type_over("`when` of the edge", "true");
    screen.press(Key::Enter);
    screen.obey(Play::Select(Some(crate::Id::FIRST)));
    screen.assert_shows("weight 3, so 100%");
}

#[test]
fn typing_goes_on_in_its_field_when_its_state_goes_from_under_it() {
    let mut screen = Screen::page(link("level", WAITERS));
    screen.press(Key::M);
    screen.click("State waiting");
    screen.type_after("`think` of", "step(fac");
    screen.obey(Alter::Machine {
        species: "waiter",
        places: Vec::new(),
        edit: Edit::Delete(Place::State("waiting".into())),
    });
    screen.type_text("ing()");
    assert_eq!(screen.text_in("`think` of"), "step(facing()");
}
