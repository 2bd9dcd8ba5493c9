//! Setting a task, trying it, handing it out and in, and marking a class by it.

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::hosts::{TestHost, opening};
use super::*;
use crate::teaching::{LevelRole, Pile};
use crate::workbench::command::{HostRequest, SharedLevel};
use crate::workbench::{HostState, Workbench, theme};

const TASK: &str = r#"about = "Get going"
base = "empty"
snail.count = 1
# The answer is `true`.
[lesson]
task = "Make it go."
[species.snail]
start = "still"
states.still.check_conditions = [{ to = "going", reason = "go", when = "false" }]
states.going = {}
[[tests]]
name = "it goes"
entities = [{ species = "snail" }]
expect = { to = "going", within = 1 }
[[tests]]
name = "it waits first"
hidden = true
entities = [{ species = "snail" }]
expect = { stays = true }
"#;

fn answer(by: &str, when: &str) -> (String, Vec<u8>) {
    let edge = format!("[{{ to = 'going', reason = 'go', when = '{when}' }}]");
    (format!("{by}.toml"), format!("by = '{by}'\nspecies.snail.states.still.check_conditions = {edge}").into_bytes())
}

impl Screen {
    fn on_the_task() -> Self {
        let mut screen = Self::built_in("empty");
        screen.obey(Open::Uploads(vec![upload("homework.toml", TASK)]));
        screen
    }

    fn solve(&mut self, when: &str) {
        let edge = Place::Item(Some("still".into()), WhichList::Edges, "go".into());
        self.obey(Alter::Machine {
            species: "snail",
            places: Vec::new(),
            edit: Edit::Set(edge, NewValue::When(when.into())),
        });
    }

    fn shared(&mut self) -> SharedLevel {
        self.obey(Keep::CopyALink);
        let Some(HostRequest::CopyALink(level)) = self.harness.state_mut().take_errands().pop() else {
            panic!("no link")
        };
        level
    }

    fn mark(&mut self, files: Vec<(String, Vec<u8>)>) {
        self.obey(JobCommand::Judge(Purpose::Answers, Pile::from_bytes(files)));
    }

    fn gradebook(&mut self) -> Option<String> {
        let before = self.host.downloads.borrow().len();
        self.click("Gradebook");
        (self.host.downloads.borrow().len() > before).then(|| self.host.last_download())
    }
}

#[test]
fn solving_one_s_own_task_leaves_it_as_it_was_and_an_empty_file_earns_nothing() {
    let mut screen = Screen::on_the_task();
    screen.assert_lacks("You are editing the task");
    screen.solve("after(0.5)");
    screen.assert_shows("Done!");
    screen.mark(vec![("empty.toml".to_owned(), Vec::new())]);
    assert!(screen.gradebook().unwrap().contains("empty.toml,0,2,0,0,,empty,no-brain"));

    screen.click("Edit the task");
    screen.assert_shows("You are editing the task");
    assert_eq!(screen.level(), TASK);
    screen.obey(Typing::Type(Field::Text, TASK.replace("within = 1", "within = 0.1")));
    screen.click("Try it");
    assert!(screen.level().contains("after(0.5)") && screen.title().contains("1 of 2 checks"), "{}", screen.title());
    assert!(screen.crash().title().contains("1 of 2 checks"));
}

#[test]
fn an_answer_follows_its_task_as_another_tab_edits_that() {
    let browser = Browser::new();
    let [mut trying, mut editing] = [(); 2].map(|()| browser.open(link("other", "")));
    for tab in [&mut trying, &mut editing] {
        tab.obey(Open::Uploads(vec![upload("homework.toml", TASK)]));
    }
    editing.obey(Open::TheTask);
    editing.obey(Typing::Type(Field::Text, TASK.replace("Make it go", "Make it move")));
    editing.wait(0.5);
    trying.wait(0.3);
    assert_eq!(trying.scenario().nearest_lesson().unwrap().task, "Make it move.");
}

#[test]
fn on_the_desktop_a_task_is_tried_in_a_file_of_its_own() {
    let mut screen = Screen::desktop(TASK);
    let task = screen.session().scenario().base().own_file().unwrap().to_owned();
    assert_eq!(screen.session().work.file(), Some(Path::new("my-level.toml")));
    std::fs::write(&task, TASK.replace("Make it go", "Make it move")).unwrap();
    screen.wait(1.0);
    screen.assert_shows("Make it move");
    screen.click("Edit the task");
    assert_eq!(screen.session().work.file(), Some(&*task));
    screen.click("Hand out");
    screen.click("As a file");
    assert!(screen.host.last_download().contains("it goes") && !screen.host.last_download().contains("it waits"));
}

#[test]
fn an_answer_that_is_too_large_for_one_file_is_signed_and_goes_without_the_hidden_checks() {
    let padding = "x".repeat(1_000_000);
    let picture = format!("<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><!--{padding}--></svg>");
    let species = |number| format!("[species.s{number}]\nstart = 'a'\nstates.a = {{}}\nlook.sprite = '{number}.svg'\n");
    let task = upload("homework.toml", TASK.to_owned() + &String::from_iter((0..5).map(species)));
    let pictures = (0..5).map(|number| upload(&format!("{number}.svg"), &picture));
    let mut teacher = Screen::built_in("empty");
    teacher.obey(Open::Uploads(pictures.chain([task]).collect()));
    teacher.solve("true");
    teacher.click("Hand in");
    teacher.enter("Tester");
    let downloads = teacher.host.downloads.borrow();
    let names = Vec::from_iter(downloads.iter().map(|it| it.0.to_str().unwrap()));
    assert_eq!(names, ["homework-Tester.toml", "0.svg", "1.svg", "2.svg", "3.svg", "4.svg"]);
    assert!(String::from_utf8_lossy(&downloads[0].1).contains("by = \"Tester\""));
}

#[test]
fn no_link_has_a_hidden_check_a_teacher_s_answer_or_a_learner_s_name() {
    let mut teacher = Screen::on_the_task();
    teacher.solve("after(0.5)");
    assert!(!teacher.shared().text.contains("it waits"));
    teacher.click("Edit the task");
    let SharedLevel { name, text, .. } = teacher.shared();
    assert!(["it waits", "after(", "The answer"].iter().all(|secret| !text.contains(secret)), "{text}");

    let mut learner = Screen::page(link(&name, &text));
    learner.solve("true");
    learner.click("Hand in");
    learner.enter(" Ann  Lee");
    learner.press_with_ctrl(Key::S);
    let downloads = learner.host.downloads.borrow().clone();
    assert_eq!(Vec::from_iter(downloads.iter().map(|it| it.0.to_str().unwrap())), ["homework-Ann-Lee.toml"; 2]);

    let mut at_home = Screen::built_in("empty");
    at_home.obey(Open::Uploads(vec![upload("homework-Ann-Lee.toml", &downloads[0].1)]));
    assert!(
        at_home.level().contains("by = \"Ann Lee\"") && !at_home.level().contains("it goes"),
        "{}",
        at_home.level()
    );
    at_home.assert_shows("Done!");
    let SharedLevel { name, text, .. } = at_home.shared();
    assert!(!(name.clone() + &text).contains("Ann"), "{name} {text}");
    Screen::page(link(&name, &text)).assert_shows("Done!");

    teacher.mark(vec![("x.toml".to_owned(), downloads[0].1.clone())]);
    assert!(teacher.gradebook().unwrap().contains("x.toml,1,2,1,0,,Ann Lee,,"));
}

#[test]
fn lowering_the_goal_is_no_way_to_finish_and_a_lesson_typed_into_classic_can_be_finished() {
    let mut teacher = Screen::built_in("classic");
    let lesson = "\n[lesson]\ntask = 'Bring one in.'\nchange_only = 'ant'\n\
                  [goal]\nat_least = { 'leaf.delivered' = 900 }\nwithin = 9\n";
    teacher.obey(Typing::Type(Field::Text, teacher.level().to_owned() + lesson));
    let SharedLevel { name, text, .. } = teacher.shared();
    teacher.assert_shows("You are editing the task");

    let mut learner = Screen::page(link(&name, &text));
    let lowered = "ant.sight = 150\ngoal = { at_least = { 'leaf.delivered' = 1 }, within = 9 }\n";
    learner.obey(Typing::Type(Field::Text, learner.level().to_owned() + lowered));
    learner.wait(1.0);
    learner.assert_shows("they leave out goal");
    learner.assert_lacks("Done!");

    let mut learner = Screen::page(link(&name, &text.replace("900", "1")));
    learner.assert_shows("This is still the starter");
    learner.obey(Alter::Constant("ant.sight".to_owned(), ConstantValue::Number(150.0)));
    learner.assert_shows("Done!");
}

#[test]
fn marks_that_are_stopped_or_out_of_date_say_so_and_give_no_gradebook() {
    let mut screen = Screen::on_the_task();
    let long_name = "Wilhelmina Bartholomew-Featherstonehaugh";
    let files = vec![answer(long_name, "true"), answer("Bo", "after(0.5)")];
    screen.harness.state_mut().obey(JobCommand::Judge(Purpose::Answers, Pile::from_bytes(files)));
    screen.obey(JobCommand::StopJudging);
    screen.assert_shows("Stopped, with only 0 of 2 learners marked");
    assert_eq!(screen.gradebook(), None);
    screen.click("Mark the rest");
    screen.assert_shows("It marks by “Get going”, as homework has it: 2 checks, 1 of them hidden.");
    screen.click(&format!("{long_name} fails check 2"));
    screen.assert_shows("expected no transition");
    screen.click("Back to your own level");
    assert_eq!(screen.world().seed(), 1);

    screen.mark(vec![answer("Cy", "after( 0.5 )"), answer("Bo", "after(0.5)")]);
    let book = screen.gradebook().unwrap();
    assert_eq!((book.lines().count(), book.matches("identical").count()), (4, 2), "{book}");

    screen.click("Edit the task");
    screen.obey(Typing::Type(Field::Text, TASK.replace("within = 1", "within = 0.1")));
    screen.wait(1.0);
    screen.click("Class");
    screen.assert_shows("These marks are out of date");
    assert_eq!(screen.gradebook(), None);
    screen.click("Mark again");
    assert!(screen.gradebook().unwrap().contains("Bo.toml,1,2"));
    screen.click("Feedback");
    let (name, bytes) = screen.host.downloads.borrow().last().unwrap().clone();
    let pages = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    assert_eq!(
        (name.to_str().unwrap(), pages.len(), pages.name_for_index(0)),
        ("homework-feedback.zip", 3, Some("Bo-feedback.html"))
    );
}

#[test]
fn files_that_are_dropped_on_class_are_marked_and_one_entry_is_opened() {
    let purpose = |screen: &Screen, name: &str| screen.harness.state().purpose_of_a_drop(&[Path::new(name)], false);
    let mut screen = Screen::on_the_task();
    assert_eq!([purpose(&screen, "a.toml"), purpose(&screen, "a.ZIP")], [None, Some(Purpose::Answers)]);
    screen.click("More");
    screen.click("Class");
    assert_eq!(purpose(&screen, "a.toml"), Some(Purpose::Answers));
    let arena = Screen::built_in("arena");
    assert_eq!([purpose(&arena, "a.toml"), purpose(&arena, "a.zip")], [None, Some(Purpose::Entries(10))]);
}

#[test]
fn the_ladder_is_climbed_by_the_arena_s_own_rules_whatever_the_level_says() {
    let mut tab = Browser::new().open(PageAddress { scenario: Some("arena".to_owned()), ..PageAddress::default() });
    assert_eq!(LevelRole::of(tab.scenario()), LevelRole::Entry);
    tab.obey(Typing::Type(Field::Text, tab.text().replace("health = 5", "health = 50")));
    tab.wait(1.0);
    tab.draw_a_wall(300.0);
    tab.obey(JobCommand::ClimbTheLadder { seeds: 1 });
    let contest = &tab.jobs.judging.tournament.as_ref().unwrap().contest;
    assert_eq!(contest.entries[0].left_out, ["walls", "species.entrant.health"]);
    let game = contest.world(0).unwrap();
    assert!(
        game.walls().len() == 10
            && game.entities().filter(|it| game.species_of(it) == "entrant").all(|it| it.health() == 5)
    );
}

#[test]
fn the_desktop_s_dialogs_give_class_a_folder_and_the_arena_its_entries() {
    let short = "base = 'arena'\n[goal]\nwithin = 1\ncontest = { ants = 2 }";
    let cases = [
        (TASK, ["More", "Class"], "Choose files to mark", "2 of 2 learners marked"),
        (short, ["", ""], "Match many files", "20 games played"),
    ];
    for (level, [more, view], button, result) in cases {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("handed-in")).unwrap();
        std::fs::write(folder.path().join("level.toml"), level).unwrap();
        for (name, text) in [answer("Ann", "true"), answer("Bo", "after(0.5)")] {
            std::fs::write(folder.path().join("handed-in").join(name), [&text[..], b"\nspecies.entrant = {}"].concat())
                .unwrap();
        }
        let bench =
            Workbench::new(opening(&folder.path().join("level.toml")), std::rc::Rc::new(TestHost::desktop(None)));
        let mut dialog = crate::desktop::Dialog::default();
        let frame = move |ui: &mut egui::Ui, bench: &mut Workbench| {
            bench.advance();
            bench.show(ui, HostState::default());
            for errand in bench.take_errands() {
                let HostRequest::ChooseFiles(purpose) = errand else { panic!("{errand:?}") };
                dialog.ask_for_files(bench.session(), purpose);
            }
            dialog.show(ui.ctx(), bench);
        };
        let mut harness = Harness::builder().with_size(theme::USUAL_SIZE).build_ui_state(frame, bench.unwrap());
        for label in [more, view, button, "handed-in", "  Open"].into_iter().filter(|label| !label.is_empty()) {
            // The dialog reads its folder on another thread.
            let is_there = (0..10_000).any(|_| {
                harness.step();
                harness.query_all_by_label_contains(label).next().is_some()
            });
            assert!(is_there, "{label}");
            harness.run_steps(3);
            harness.get_all_by_label_contains(label).last().unwrap().click();
            harness.run_steps(3);
        }
        assert!(harness.state().title().contains(result), "{}", harness.state().title());
    }
}
