//! No file can hold up the marking of a class or a match, or use up what another file needs.

use serde_json::Value as Json;

use crate::support::Folder;

const STOPPED: &str = "used up all the work";

/// A task with no fair play, whose goal any brain meets by waiting.
const WAITING: &str = r#"base = "empty"
world.size = [4000, 4000]
walker.count = 10
walls = [{ from = [2000, 100], to = [2000, 3900] }]
goal = { at_least = { seconds = 59 }, within = 60 }
[species.walker]
start = "walking"
memory = { all = "numbers", copy = "numbers", long = "text" }
shared = { common = "numbers" }
states.walking = {}
"#;

fn only_check(folder: &Folder, arguments: &str) -> Json {
    let marks = folder.json(&format!("mark {arguments}"));
    marks["marks"][0]["checks"].as_array().unwrap().last().unwrap().clone()
}

fn waiting_while(think: &[&str]) -> Json {
    let folder = Folder::new();
    folder.write("task.toml", WAITING);
    folder.write("mine.toml", format!("species.walker.states.walking.think = {think:?}"));
    only_check(&folder, "task.toml mine.toml --seeds 1")
}

#[test]
fn a_word_is_paid_for_by_the_size_of_what_it_is_given() {
    let fill = |most: u32| format!("all.append(1) if len(all) < {most}");
    let text = |letters: usize| format!("long = '{}'", "a".repeat(letters));
    // The same action, as often, is cheap after the first start and dear after the second.
    let cases = [
        ("pass if all == all", 20, [fill(3), fill(1000)]),
        ("pass if 2 in all", 4, [fill(3), fill(1000)]),
        ("common = all; common.append(1)", 2, [fill(3), fill(999)]),
        ("copy = all; copy.append(1)", 2, [fill(3), fill(999)]),
        ("pass if long == long", 20, [text(9), text(900)]),
        ("puff('food', 1, all[0])", 2, ["all = [9]".to_owned(), "all = [2000]".to_owned()]),
        (
            "pass if can_see(vec2(location().x, all[0]))",
            1,
            ["all = [location().y]".to_owned(), "all = [9e7]".to_owned()],
        ),
    ];
    for (action, times, starts) in cases {
        let actions = Vec::from_iter(action.split("; ")).repeat(times);
        let [cheap, dear] = starts.map(|start| waiting_while(&[&[&*start][..], &actions].concat()));
        assert_eq!(cheap["passed"], true, "{action}: {cheap}");
        assert!(dear["text"].as_str().unwrap().contains(STOPPED), "{action}: {dear}");
    }
}

#[test]
fn a_run_is_stopped_at_the_same_moment_every_time() {
    let [one, other] = [(); 2].map(|()| waiting_while(&["puff('food', 1, 300)"]));
    assert!(one["text"].as_str().unwrap().contains("it was stopped at") && one == other, "{one} {other}");
}

#[test]
fn a_learner_s_own_tests_pay_for_their_timed_actions() {
    let folder = Folder::new();
    let answer = include_str!("../../resources/lessons/write-a-test.answer.toml");
    let (machine, tests) = answer.split_at(answer.find("[[tests]]").unwrap());
    let painting = |radius: u32| {
        let paint = format!(
            "{{ seconds = 0, do = 'paint', scent = 'food', at = [2500, 2500], radius = {radius}, amount = 1 }},"
        );
        let test = format!(
            "[[tests]]\nname = 'paint'\nset = {{ 'world.size' = [5000, 5000] }}\nactions = [{}]\n\
             expect = {{ holds = 'true', within = 1 }}\nentities = [{{ species = 'walker' }}]\n",
            paint.repeat(90)
        );
        folder.write("mine.toml", format!("{machine}{}{tests}", test.repeat(20)));
        only_check(&folder, "6 mine.toml")
    };
    assert_eq!(painting(20)["passed"], true);
    assert!(painting(2000)["text"].as_str().unwrap().contains(STOPPED));
}

#[test]
fn a_check_does_not_pass_because_its_creature_could_not_pay_for_its_edges() {
    let folder = Folder::new();
    let test = "[[tests]]\nname = 't'\nset = { 'world.size' = [4000, 4000] }\n\
        entities = [{ species = 'walker', at = [2000, 2000] }]\nexpect = { stays = true, within = 30 }";
    folder.write("task.toml", format!("{}{test}", WAITING.replace("goal =", "# goal =")));
    folder.write("mine.toml", "species.walker.states.walking.think = \"puff('food', 1, 2000)\"");
    assert!(only_check(&folder, "task.toml mine.toml")["text"].as_str().unwrap().contains(STOPPED));
}

#[test]
fn an_entry_that_uses_up_its_work_forfeits_from_either_end_and_its_rival_is_not_blamed() {
    let folder = Folder::new();
    let think = ["pass if can_see(vec2(9e7, -9e7)) or can_see(vec2(-9e7, 9e7))"; 50];
    folder.write("hog.toml", format!("species.entrant.states.searching.think = {think:?}"));
    folder.write("idle.toml", "species.entrant.states.searching.entry = []\nspecies.entrant.states.searching.can = []");
    for entries in ["hog.toml idle.toml", "idle.toml hog.toml"] {
        let ran = folder.run(&format!("match {entries} --seeds 1 --json"));
        let played: Json = serde_json::from_str(&ran.out).unwrap();
        let first = &played["standings"][0];
        assert!(first["name"] == "idle" && first["share"] == 1.0 && played["closest_loss"].is_null(), "{played}");
        assert_eq!(ran.err.matches("hog scores 0 against idle on seed 1").count(), 2, "{}", ran.err);
    }
}

#[test]
fn long_names_of_messages_are_not_compared_letter_by_letter() {
    let [sent, heard] = ["a", "b"].map(|letter| letter.repeat(900));
    let check = waiting_while(&[&format!("send(id(), '{sent}')"), &format!("pass if hears('{heard}')")]);
    assert_eq!(check["passed"], true, "{check}");
}

#[test]
fn the_names_in_one_file_take_none_of_another_s_room() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).unwrap();
    for learner in 10..80 {
        let about = format!("{learner}{}", "a".repeat(1_040_000));
        let state =
            format!("[species.walker.states.walking]\nthink = 'step(facing() * {learner}0)'\nabout = '{about}'");
        folder.write(&format!("class/{learner}.toml"), state);
    }
    let marks = folder.json("mark 1 class --seeds 1");
    let points = Vec::from_iter(marks["marks"].as_array().unwrap().iter().map(|row| row["points"].as_f64().unwrap()));
    assert_eq!(points, [1.0; 70]);
}
