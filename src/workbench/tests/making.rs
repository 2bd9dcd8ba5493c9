//! Making things with only the mouse and the keys: machines, levels and the answers to lessons.

use super::editing::WAITERS;
use super::*;

const THREE: &str = "base = 'empty'\nentities = [\
    { species = 'leaf', at = [320, 240] }, { species = 'soldier', at = [360, 270] }, { species = 'queen', at = [280, 200] }]";

impl Screen {
    fn draw_an_edge(&mut self, [from, to]: [&str; 2], reason: &str, condition: &str) {
        let [from, to] = [from, to].map(|state| self.place_of(&format!("State {state}")).center());
        self.drag(from, to);
        self.enter(reason);
        self.enter(condition);
    }

    fn drag_with(&mut self, tool: &str, [x, y]: [f32; 2], [to_x, to_y]: [f32; 2]) {
        self.click(tool);
        self.drag(self.on_screen(x, y), self.on_screen(to_x, to_y));
    }

    fn open_lesson(&mut self, title: &str) {
        self.click("Lessons");
        self.click(title);
    }
}

#[test]
fn the_classic_ants_are_taught_to_flee() {
    let mut screen = Screen::desktop("");
    screen.press(Key::M);
    screen.click("Add a state");
    screen.enter("fleeing");
    screen.type_after("`think` of", "run_from(look_for('spider', 200).nearest().location)");
    screen.press(Key::Enter);
    screen.draw_an_edge(["exploring", "fleeing"], "I see a spider", "look_for('spider', 60).any()");
    screen.draw_an_edge(["fleeing", "exploring"], "I am safe", "after(1)");

    let mut world =
        Scenario::open(screen.session().work.file().unwrap(), &Catalogue::builtin()).unwrap().build(1).unwrap();
    world.run_for(60.0);
    assert!(world.summary().transitions["ant"]["fleeing->exploring"] > 0);
}

#[test]
fn a_word_is_completed_by_tab_or_a_click_and_an_example_is_put_in_from_the_list() {
    let mut screen = Screen::desktop(WAITERS);
    screen.press(Key::M);
    screen.click("State walking");
    screen.type_after("`think` of", "walk_a");
    screen.press(Key::Tab);
    screen.enter("50)");
    screen.type_after("`exit` of", "sto");
    screen.click("stop()");
    assert!(screen.text_in("`exit` of").starts_with("stop("));
    screen.click("Edge I am tired");
    screen.type_after("`when` of", "");
    screen.click("Words");
    screen.type_text("is_dead");
    let example = egui_kittest::kittest::Queryable::get_by_role_and_label(
        &screen.harness,
        egui::accesskit::Role::Button,
        "is_dead()",
    );
    screen.click_at(example.rect().center());
    screen.press(Key::Enter);
    assert!(
        ["walk_at(50)", "after(1) and is_dead()"].iter().all(|it| screen.level().contains(it)),
        "{}",
        screen.level()
    );
}

#[test]
fn the_first_three_lessons_can_be_finished_and_are_then_ticked() {
    let mut screen = Screen::built_in("empty");
    screen.open_lesson("1. One state");
    assert!(screen.title().contains("0 of 1 checks"));
    screen.click("State walking");
    screen.type_after("`think` of", "step(facing() * 40)");
    screen.press(Key::Enter);
    screen.click("Next lesson");
    assert!(screen.title().contains("1 of 2 checks"));
    screen.draw_an_edge(["walking", "hiding"], "I see a spider", "look_for('spider', 60).any()");
    screen.click("Next lesson");
    assert!(screen.title().contains("1 of 2 checks"));
    screen.click("State walking");
    screen.click("Sooner: I see a spider");
    assert!(screen.title().contains("2 of 2 checks"));

    screen.open_lesson("1. One state");
    assert!(screen.title().contains("1 of 1 checks"));
    assert!(["first-steps", "add-an-edge", "order-of-edges"].iter().all(|it| screen.session().library.is_finished(it)));
}

#[test]
fn a_state_of_a_new_species_is_moved_and_is_in_its_place_at_the_next_start() {
    for mut screen in Screen::in_both_hosts("base = 'empty'") {
        let offset =
            |screen: &Screen| screen.place_of("State resting").center() - screen.place_of("State waiting").center();
        screen.press(Key::M);
        screen.click("New species");
        screen.enter("ant");
        screen.assert_shows("the name ant is taken");
        screen.click("Cancel");
        screen.click("New species");
        screen.enter("snail");
        screen.click("Add a state");
        screen.enter("resting");
        let waiting = screen.place_of("State waiting").center();
        screen.drag(screen.place_of("State resting").center(), waiting + egui::vec2(170.0, 0.0));
        let mut screen = screen.crash();
        screen.press(Key::M);
        assert!(offset(&screen).x > 100.0 && offset(&screen).y.abs() < 5.0, "{}", offset(&screen));
    }
}

#[test]
fn the_tools_change_the_world_but_never_through_a_panel() {
    let mut screen = Screen::desktop(THREE);
    screen.drag_with("Inspect", [360.0, 270.0], [500.0, 100.0]);
    assert_eq!(screen.world().get(Id::new(2).unwrap()).unwrap().location(), vec2(500.0, 100.0));
    screen.click("Drop");
    screen.click("seed 1");
    screen.click_at(screen.on_screen(100.0, 400.0));
    assert_eq!(screen.world().summary().population["leaf"], 2);

    let bare = screen.world().checksum();
    screen.drag_with("Wall", [400.0, 400.0], [600.0, 400.0]);
    screen.drag_with("Erase", [500.0, 400.0], [500.0, 400.0]);
    assert_eq!(screen.world().walls().len(), 2, "the eraser cuts a door");
    screen.harness.input_mut().modifiers.shift = true;
    screen.drag(screen.on_screen(420.0, 400.0), screen.on_screen(580.0, 400.0));
    assert_eq!(screen.world().checksum(), bare);
}

#[test]
fn each_kind_of_edit_is_one_step_to_undo_and_to_redo() {
    type Deed = (&'static str, fn(&mut Screen));
    let edits: [Deed; 10] = [
        ("moving a creature", |screen| screen.drag_with("Inspect", [360.0, 270.0], [500.0, 100.0])),
        ("dropping leaves", |screen| screen.drag_with("Drop", [200.0, 400.0], [300.0, 400.0])),
        ("drawing a wall", |screen| screen.drag_with("Wall", [100.0, 100.0], [100.0, 300.0])),
        ("moving its end", |screen| screen.drag_with("Inspect", [100.0, 300.0], [100.0, 400.0])),
        ("cutting a door", |screen| screen.drag_with("Erase", [100.0, 200.0], [100.0, 200.0])),
        ("painting scent", |screen| screen.drag_with("Scent", [400.0, 400.0], [500.0, 400.0])),
        ("changing a constant", |screen| {
            screen.find_the_constant("queen.cost");
            let track = screen.place_of("queen.cost");
            screen.drag(track.left_center(), track.center());
        }),
        ("a restart on a new seed", |screen| screen.press(Key::N)),
        ("placing a nest", |screen| screen.drag_with("Place", [550.0, 380.0], [550.0, 380.0])),
        ("opening a lesson", |screen| screen.open_lesson("1. One state")),
    ];
    let mut screen = Screen::page(link("level", THREE));
    let state = |screen: &mut Screen| {
        screen.press(Key::Home);
        (screen.world().checksum(), screen.world().seed(), screen.level().to_owned())
    };
    for (what, edit) in edits {
        let before = state(&mut screen);
        edit(&mut screen);
        let after = state(&mut screen);
        assert_ne!(after, before, "{what} changed nothing");
        screen.click("Undo");
        assert_eq!(state(&mut screen), before, "{what} was not undone");
        screen.press_with_ctrl(Key::Y);
        assert_eq!(state(&mut screen), after, "{what} was not redone");
    }
}

#[test]
fn a_text_field_takes_the_letters_that_would_be_shortcuts() {
    let mut screen = Screen::desktop("");
    screen.press(Key::K);
    screen.type_after("Search the constants", "n.");
    screen.press(Key::N);
    screen.press(Key::Period);
    assert_eq!(
        (&*screen.text_in("Search the constants"), screen.world().seed(), screen.world().tick()),
        ("n.", 1, Tick(0))
    );
}

#[test]
fn the_twitchy_guard_is_found_rewound_and_cured() {
    let mut screen = Screen::built_in("twitchy-guard");
    screen.run_for(4);
    screen.click("Click here to inspect it");
    assert!(screen.title().contains("soldier 1"));
    screen.click_at(screen.place_of("The timeline").left_center());
    assert!(!screen.title().contains("flapping"));
    screen.find_the_constant("soldier.calm_down");
    screen.click("soldier.calm_down");
    screen.run_for(10);
    let cured = screen.world().summary();
    assert!(cured.flapping.is_empty() && cured.transitions["soldier"]["attack->back"] > 0);
    screen.click("Export changes");
    assert!(screen.host.last_download().contains("calm_down = 5"), "{}", screen.host.last_download());
}

#[test]
fn a_breakpoint_pauses_on_a_death_and_the_dead_stay_selected() {
    let mut screen = Screen::desktop(&format!("leaf.lifespan = 1\n{THREE}"));
    screen.click_at(screen.on_screen(320.0, 240.0));
    screen.click("Pause at");
    screen.press(Key::Space);
    screen.wait(2.0);
    assert!(screen.title().contains("paused at tick 31, leaf 1 gone"), "{}", screen.title());
    screen.press(Key::Comma);
    assert!(screen.title().contains("paused at tick 30, leaf 1 lying"));
}

#[test]
fn a_branch_lets_go_of_a_selection_from_the_old_future() {
    let mut screen =
        Screen::desktop("base = 'empty'\nactions = [{ seconds = 1, do = 'add', species = 'leaf', at = [320, 240] }]");
    screen.run_for(1);
    screen.click_at(screen.on_screen(320.0, 240.0));
    screen.press(Key::Home);
    assert!(screen.title().contains("leaf 1"));
    screen.drag_with("Drop", [300.0, 300.0], [300.0, 300.0]);
    assert_eq!(screen.title(), "antnest: level, paused at tick 0");
}

#[test]
fn after_a_change_of_sight_and_a_restart_the_plot_has_both_curves() {
    let mut screen = Screen::built_in("classic");
    screen.run_for(30);
    screen.obey(Alter::Constant("ant.sight".to_owned(), ConstantValue::Number(20.0)));
    screen.press(Key::R);
    screen.run_for(21);
    screen.press(Key::C);
    screen.click("CSV");
    let download = screen.host.last_download();
    let mut plot = csv::Reader::from_reader(download.as_bytes());
    let names = plot.headers().unwrap().clone();
    let row = plot.records().nth(20).unwrap().unwrap();
    let leaves = |column: &str| -> f64 { row[names.iter().position(|name| name == column).unwrap()].parse().unwrap() };
    assert!(0.0 < leaves("leaf delivered") && leaves("leaf delivered") < leaves("leaf delivered (last run)"));
}

#[test]
fn a_check_can_be_cancelled() {
    let mut screen = Screen::built_in("classic");
    screen.press(Key::L);
    screen.host.haste.set(std::time::Duration::from_millis(5));
    screen.click("Look for bugs");
    assert!(screen.title().contains("checking"));
    screen.click("Cancel");
    assert!(!screen.title().contains("checking") && !screen.title().contains("finding"));
}

#[test]
fn a_rival_is_chosen_from_the_ladder_and_from_a_link_which_is_kept_with_the_level() {
    for mut screen in Screen::in_both_hosts("base = 'arena'") {
        screen.click("5. harvester");
        assert!(screen.title().contains("against harvester"));
        screen.obey(Alter::RivalInALink(include_str!("../../../tests/saves/contests/link.txt").to_owned()));
        screen.press_with_ctrl(Key::S);
        assert!(screen.crash().title().contains("against friend-s-ants"));
    }
}
