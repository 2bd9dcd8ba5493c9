//! What is on screen, what undo says, what is marked and what Save writes are one document.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::testing::Marks;

pub(super) const SNAIL: &str = r#"# At the top.
about = "A snail"
base = "empty"
snail.count = 2  # Two of them.

[lesson]
task = "Watch."

[species.snail]
start = "out"  # It begins here.
memory = { naps = "number" }

# The first state.
[species.snail.states.out]
think = [
    # Above stepping.
    "step(facing() * 9)",  # Beside stepping.
    "say('hello')"  # Beside saying.
]
check_conditions = [  # Beside the bracket.
    # Above tired.
    { to = "in", reason = "tired", when = 'naps == 0', then = ["naps += 1"] },  # Beside tired.
    { to = "in", reason = "late", when = "after(900)" },  # Beside late.
]

# The second state.
[species.snail.states.in]  # Beside its heading.
check_conditions = [{ to = "out", reason = "rested", when = "after(800) and state_of(id()) == 'in'" }]

# The test.
[[tests]]
name = "it goes in"
entities = [{ species = "snail", at = [99, 99], state = "out" }]
expect = [{ to = "in", reason = "tired" }, { is_in = "in" }]

# At the end.
"#;

const DOT: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle r='1'/></svg>";

/// A session on `level/a.toml`, in a folder of its own.
pub(super) struct Desk {
    pub session: Driver,
    pub folder: TempDir,
    pub path: PathBuf,
}

impl Desk {
    pub fn with(bytes: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level/a.toml");
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(path.with_file_name("dot.svg"), DOT).unwrap();
        fs::write(path.with_file_name("base.toml"), "walls = [{ from = [5, 5], to = [5, 50] }]\nant.sight = 9")
            .unwrap();
        fs::write(&path, bytes).unwrap();
        Self { session: session_with(&path, Some(folder.path().join("shelf"))), folder, path }
    }

    pub fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn edit(&mut self, edit: Edit) -> String {
        self.session.edit("snail", edit).unwrap();
        assert_eq!(self.session.notices.problem(), None);
        self.text()
    }

    fn act(&mut self, action: Action) {
        self.session.act(action);
        assert_eq!(self.session.notices.problem(), None);
    }

    fn draw_a_wall(&mut self) {
        self.act(Action::add_wall(vec2(300.0, 9.0), vec2(300.0, 99.0), 10.0));
    }

    fn drop_an_ant(&mut self, x: f32) {
        self.act(Action::add(Placement::of("ant").at(vec2(x, 30.0))));
    }
}

fn edge(reason: &str) -> Place {
    Place::Item(Some("out".into()), WhichList::Edges, reason.into())
}

fn think(actions: &[&str]) -> Edit {
    Edit::Set(Place::State("out".into()), NewValue::Actions(Part::Think, actions.iter().map(|&it| it.into()).collect()))
}

fn patience() -> Edit {
    Edit::Set(Place::State("in".into()), NewValue::Flag(antnest_machine::file::Flag::Patient, true))
}

fn passes(path: &Path) -> bool {
    let marks = crate::job::finish(Marks::of(&Scenario::open(path, &Catalogue::builtin()).unwrap(), &Disk));
    marks.passed() > 0 && marks.passed() == marks.marks.len()
}

#[test]
fn an_edit_changes_only_its_own_text_in_any_encoding() {
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for form in forms {
        let mut desk = Desk::with(form(SNAIL));
        desk.session.edit("snail", Edit::Set(edge("late"), NewValue::When("hears('x')".into()))).unwrap();
        assert_eq!(fs::read(&desk.path).unwrap(), form(&SNAIL.replace("after(900)", "hears('x')")));
    }
}

#[test]
fn comments_stay_on_their_own_items_when_a_list_changes() {
    let lines = Vec::from_iter(SNAIL.split_inclusive('\n'));
    let swapped = [&lines[..20], &lines[22..23], &lines[20..22], &lines[23..]].concat().concat();
    assert_eq!(Desk::with(SNAIL).edit(Edit::MoveItem(edge("late"), -1)), swapped);

    let actions = ["step(facing() * 9)", "say('hello')", "stop()"];
    let longer = Desk::with(SNAIL).edit(think(&actions));
    assert_eq!(longer, SNAIL.replace("\"  # Beside saying.", "\",  # Beside saying.\n    \"stop()\","));

    let added = Desk::with(SNAIL).edit(Edit::AddItem(edge("new"), Some("in".into())));
    assert!(
        added.contains("# Beside the bracket.\n    { to = \"in\", reason = \"new\", when = \"false\" },\n    # Above")
    );
}

#[test]
fn nesting_and_deleting_leave_a_machine_that_is_whole() {
    let mut desk = Desk::with(SNAIL);
    let nested = desk.edit(Edit::Several(vec![Edit::AddState("p".into()), Edit::Nest("in".into(), Some("p".into()))]));
    assert!(nested.contains("within = \"p\"\n\n[species.snail.states.p]\nfirst = \"in\"\n"), "{nested}");
    let deleted = desk.edit(Edit::Delete(Place::State("in".into())));
    assert!(!deleted.contains("states.in") && deleted.contains("# Above tired.") && deleted.contains("# At the end."));
}

#[test]
fn a_file_of_changes_becomes_the_whole_machine_and_keeps_its_comments() {
    let changes = "# Hasty.\n[[species.ant.states.seeking.check_conditions]]\nto = 'exploring'  # Give up.\nreason = 'bored'\nwhen = 'after(1)'\n";
    for (text, words) in [(changes, changes), (changes, "the leaf is gone"), ("", "# Another ant may get there first.")]
    {
        let mut desk = Desk::with(text);
        desk.session.edit("ant", Edit::AddState("resting".into())).unwrap();
        assert!(desk.text().contains(words) && desk.text().contains("start = \"exploring\""), "{}", desk.text());
    }
}

#[test]
fn saving_in_another_folder_changes_only_the_paths() {
    let text = SNAIL.replace("\"empty\"", "\"base.toml\"").replace("memory =", "look.sprite = \"dot.svg\"\nmemory =");
    let mut desk = Desk::with(&text);
    desk.path = desk.folder.path().join("up.toml");
    desk.session.save_as(&desk.path);
    assert_eq!(desk.text(), text.replace("base.toml", "level/base.toml").replace("dot.svg", "level/dot.svg"));
    assert!(passes(&desk.path));
}

#[test]
fn undo_takes_back_a_change_to_a_machine_that_was_saved_with_a_later_wall() {
    let mut desk = Desk::with(SNAIL);
    desk.edit(patience());
    desk.draw_a_wall();
    desk.session.save_as(&desk.path);
    desk.session.undo();
    desk.session.undo();
    assert_eq!((desk.session.scenario().document.text(), &*desk.text()), (SNAIL, SNAIL));
    assert!(!desk.session.world().plan().machines.to_table().to_string().contains("patient"));
}

#[test]
fn undo_takes_back_the_user_s_own_edit_and_leaves_in_one_from_outside() {
    let mut desk = Desk::with(SNAIL);
    let outside = desk.edit(patience()) + "# From outside.\n";
    fs::write(&desk.path, &outside).unwrap();
    desk.session.reload().unwrap();
    desk.session.undo();
    assert_eq!(desk.text(), format!("{SNAIL}# From outside.\n"));
    desk.session.redo();
    assert_eq!(desk.text(), outside);
}

#[test]
fn an_edit_from_outside_that_has_not_been_noticed_yet_is_not_written_over() {
    let mut desk = Desk::with(SNAIL);
    fs::write(&desk.path, SNAIL.replace("hello", "bye")).unwrap();
    let actions = ["stop()", "say('hello')"];
    let text = desk.edit(think(&actions));
    assert_eq!(text, SNAIL.replace("hello", "bye").replace("step(facing() * 9)", "stop()"));
}

#[test]
fn a_new_name_reaches_the_tests_the_expressions_and_the_living() {
    let mut desk = Desk::with(SNAIL);
    desk.session.step();
    let renamed = desk.edit(Edit::Rename(Place::State("in".into()), "home".into()));
    assert_eq!(renamed, SNAIL.replace("\"in\"", "\"home\"").replace("'in'", "'home'").replace(".in]", ".home]"));
    assert!(desk.session.world().entities().all(|snail| snail.brain().state() == "home"));
    desk.edit(Edit::Rename(Place::State("out".into()), "abroad".into()));
    desk.edit(Edit::Rename(Place::Item(Some("abroad".into()), WhichList::Edges, "tired".into()), "sleepy".into()));
    assert!(passes(&desk.path), "{}", desk.text());
}

#[test]
fn a_name_that_two_species_share_is_renamed_only_where_it_may_be_ours() {
    let watcher = |tests: [&str; 3]| {
        let lets = "let.who = \"state_of(look_for('wild', 9).nearest())\"";
        format!(
            "{SNAIL}[species.owl]\nstart = 'in'\n{lets}\nstates.in.think = [\n{}]\n",
            tests.map(|it| format!("\"stop() if {it}\",\n")).concat()
        )
    };
    let snail = "state_of(look_for('snail', 9).nearest())";
    let mut desk = Desk::with(watcher([&format!("{snail} == 'in'"), "'in' == state_of(id())", "who != 'in'"]));
    let renamed = desk.edit(Edit::Rename(Place::State("in".into()), "home".into()));
    let wanted = watcher([&format!("{snail} == 'home'"), "'in' == state_of(id())", "(who != 'in' and who != 'home')"]);
    assert_eq!(renamed.split_once("[species.owl]").unwrap().1, wanted.split_once("[species.owl]").unwrap().1);
}

#[test]
fn a_save_holds_the_level_with_its_dropped_creatures_and_needs_no_other_file() {
    let mut desk = Desk::with(
        SNAIL.replace("\"empty\"", "\"base.toml\"").replace("memory =", "look.sprite = 'dot.svg'\nmemory ="),
    );
    desk.session.step();
    for x in [20.0, 40.0] {
        desk.drop_an_ant(x);
    }
    let save = desk.folder.path().join("a.save");
    fs::write(&save, desk.session.world_as_a_save().unwrap()).unwrap();
    desk.session.restart();
    fs::remove_dir_all(desk.path.parent().unwrap()).unwrap();

    let mut resumed = session_on(&save);
    assert!(resumed.scenario().document.text().contains("# Beside tired.") && resumed.scenario().tests.len() == 1);
    resumed.restart();
    assert_eq!(resumed.world().summary().population["ant"], 22);
    assert_eq!(resumed.world().checksum(), desk.session.world().checksum());
}

#[test]
fn an_answer_with_its_lesson_s_name_can_be_saved_and_shared() {
    let folder = tempfile::tempdir().unwrap();
    for (name, _) in crate::scenario::LESSONS {
        let [file, save] = ["toml", "save"].map(|extension| folder.path().join(name).with_extension(extension));
        fs::write(&file, format!("answers = '{name}'")).unwrap();
        let mut session = session_on(&file);
        assert!(
            Scenario::from_toml(session.as_one_file(None).unwrap().text(), &Catalogue::builtin())
                .unwrap()
                .nearest_lesson()
                .is_some(),
            "{name}"
        );
        fs::write(&save, session.world_as_a_save().unwrap()).unwrap();
        let resumed = session_on(&save);
        assert!(resumed.scenario().is_an_answer && resumed.scenario().nearest_lesson().is_some(), "{name}");
        assert_eq!(resumed.world().checksum(), session.world().checksum(), "{name}");
    }
}

#[test]
fn a_drag_moves_its_own_placement_when_an_earlier_one_spawns_at_birth() {
    let mut desk = Desk::with(
        "base = 'empty'
        entities = [{ species = 'hen', at = [50, 50] }, { species = 'leaf', at = [90, 90] }]
        actions = [{ seconds = 0, do = 'add', species = 'leaf', at = [200, 90] }]
        species.hen = { start = 'laying', states.laying.entry = [\"spawn('leaf')\"] }",
    );
    for id in 2..=4 {
        desk.act(Action::move_to(Id::new(id).unwrap(), vec2(id as f32 * 100.0, 400.0)));
    }
    desk.session.restart();
    let places = Vec::from_iter(desk.session.world().entities().map(Entity::location));
    assert_eq!(places[1..], [vec2(50.0, 50.0), vec2(300.0, 400.0), vec2(400.0, 400.0)]);
}

#[test]
fn taking_away_a_goal_s_region_keeps_its_fair_play() {
    let mut desk = Desk::with("base = 'empty'\ngoal = { fair_play = { speed = 70 }, reach = [[10, 10], [50, 50]] }");
    desk.session.place(Fixture::Clear(vec2(30.0, 30.0)));
    let goal = desk.session.scenario().plan.goal.as_ref().unwrap();
    assert_eq!((goal.reach, goal.fair_play.as_ref().unwrap().speed), (None, 70.0));
}

#[test]
fn on_several_tiles_a_restart_builds_what_was_on_screen() {
    let lists = "walls = [{ from = [5, 5], to = [5, 50] }]\nentities = [{ species = 'leaf', at = [90, 90] }]";
    let mut desk = Desk::with(format!("base = 'empty'\nworld.tiles = [2, 2]\n{lists}"));
    let id = |number| Id::new(number).unwrap();
    desk.drop_an_ant(700.0);
    desk.act(Action::move_to(id(5), vec2(800.0, 600.0)));
    desk.act(Action::move_to(id(2), vec2(60.0, 200.0)));
    desk.act(Action::remove(id(3)));
    desk.act(Action::erase(vec2(645.0, 20.0), 9.0));
    desk.draw_a_wall();
    let on_screen = |world: &World| (world.walls().to_vec(), Vec::from_iter(world.entities().map(Entity::location)));
    let before = on_screen(desk.session.world());
    desk.session.restart();
    assert_eq!((before.0.len(), before.1.len()), (4, 4));
    assert_eq!(on_screen(desk.session.world()), before);
}

#[test]
fn unsaved_work_is_kept_within_seconds_even_when_its_file_is_broken() {
    let mut desk = Desk::with(SNAIL);
    desk.draw_a_wall();
    fs::write(&desk.path, "about = ").unwrap();
    desk.session.wait(1.0);
    assert!(desk.session.notices.problem().is_some());
    let mut kept = session_with(Path::new("colony"), Some(desk.folder.path().join("shelf")));
    kept.obey(Open::Stored(desk.session.work.id()));
    assert!(kept.world().walls().len() == 1 && kept.scenario().document.text().contains("# Beside tired."));

    desk.session.save_as(&desk.path);
    assert_eq!(desk.text(), "about = ");
    fs::write(&desk.path, SNAIL.replace("A snail", "Mended")).unwrap();
    desk.session.save_as(&desk.path);
    assert!(
        desk.text().contains("Mended") && desk.text().contains("walls = [") && desk.session.library.list().len() == 1
    );
}

#[test]
fn a_branch_drops_what_was_placed_later_and_keeps_the_machine() {
    let mut desk = Desk::with(SNAIL);
    for _ in 0..9 {
        desk.session.step();
    }
    desk.draw_a_wall();
    desk.edit(patience());
    desk.session.skip(-5);
    desk.drop_an_ant(20.0);
    let world = desk.session.world();
    let plan = &desk.session.scenario().plan;
    assert!(world.walls().is_empty() && plan.walls.is_empty() && plan.entities.len() == 1);
    assert!(world.plan().machines == plan.machines && plan.machines.to_table().to_string().contains("patient"));
}

#[test]
fn every_released_save_gives_a_level_that_starts_with_its_lists_and_machines() {
    let saves = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
    let paths = ["version-1", "machines"].into_iter().flat_map(|folder| fs::read_dir(saves.join(folder)).unwrap());
    let paths = Vec::from_iter(paths.map(|entry| entry.unwrap().path()).filter(|it| it.extension().unwrap() == "save"));
    assert!(paths.len() > 10);
    for path in paths {
        let session = session_on(&path);
        session.scenario().build(1).unwrap();
        let began = Scenario::of(session.world());
        assert!(session.scenario().lists_unlike(&began).next().is_none(), "{path:?}");
        assert_eq!(session.scenario().plan.machines, began.plan.machines);
        assert_eq!(session.scenario().plan.about, began.plan.about);
    }
}
