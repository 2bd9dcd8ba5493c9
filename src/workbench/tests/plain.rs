//! The plain view, through the same JSON that a page gets and sends. Nothing here draws.

use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::hosts::{TestHost, opening};
use super::*;
use crate::workbench::{StorePlace, Workbench, plain};

struct Reader {
    bench: Workbench,
    host: Rc<TestHost>,
}

impl Reader {
    fn at(address: PageAddress, host: Rc<TestHost>) -> Self {
        let mut bench = Workbench::new(opening(Path::new("empty")), host.clone()).unwrap();
        bench.obey(Open::FirstAddress(address));
        Self { bench, host }
    }

    fn on_lesson(number: usize) -> Self {
        Self::at(lesson(number), Browser::new().new_tab())
    }

    /// The sheet, once what was typed has been read and marked.
    fn sheet(&mut self) -> Json {
        for _ in 0..6 {
            self.host.pass(Duration::from_millis(100));
            self.bench.advance();
            self.bench.sheet();
        }
        json!(self.bench.sheet())
    }

    #[track_caller]
    fn says(&mut self, pointer: &str) -> String {
        let found = self.sheet().pointer(pointer).unwrap_or_else(|| panic!("no {pointer}")).clone();
        found.as_str().map_or_else(|| found.to_string(), str::to_owned)
    }

    #[track_caller]
    fn assert_says(&mut self, pointer: &str, words: &str) {
        let said = self.says(pointer);
        assert!(said.contains(words), "`{words}` is not in {said}");
    }

    fn ask(&mut self, request: Json) {
        self.bench.request(serde_json::from_value(request).unwrap());
    }

    /// Presses the button with this label, wherever in the sheet it is.
    #[track_caller]
    fn press(&mut self, label: &str) {
        fn request_of(part: &Json, label: &str) -> Option<Json> {
            match part {
                Json::Object(_) if part["label"] == label => Some(part["request"].clone()),
                Json::Object(parts) => parts.values().find_map(|part| request_of(part, label)),
                Json::Array(parts) => parts.iter().find_map(|part| request_of(part, label)),
                _ => None,
            }
        }
        let request = request_of(&self.sheet(), label).expect(label);
        self.ask(request);
    }

    #[track_caller]
    fn replace(&mut self, old: &str, new: &str) {
        let text = self.says("/answer/text");
        assert!(text.contains(old), "`{old}` is not in {text}");
        self.ask(json!({ "type": text.replacen(old, new, 1) }));
    }
}

fn lesson(number: usize) -> PageAddress {
    PageAddress { lesson: Some(number.to_string()), seed: Some("1".to_owned()), ..PageAddress::default() }
}

#[test]
fn every_lesson_opens_with_no_check_ticked_and_no_failure_and_tells_of_no_click_or_drag() {
    for number in 1..=crate::scenario::LESSONS.len() {
        let mut reader = Reader::on_lesson(number);
        for sheet in [json!(reader.bench.sheet()), reader.sheet()] {
            let rows = sheet["checks"]["rows"].as_array().unwrap();
            assert!(!rows.is_empty() && rows.iter().all(|row| row["standing"] == "untried" && row["why"].is_null()));
            assert!(sheet["briefing"]["steps"].as_array().unwrap().len() >= 2, "{number}");
        }
        while reader.says("/briefing/hints_left") != "0" {
            reader.ask(json!("hint"));
        }
        let briefing = reader.says("/briefing").to_lowercase();
        assert!(["click", "drag", "top bar"].iter().all(|word| !briefing.contains(word)), "{briefing}");
    }
}

#[test]
fn a_failure_comes_on_request_or_after_a_try_and_starts_in_a_beginner_s_words() {
    let mut asking = Reader::on_lesson(2);
    asking.press("Check now");
    let mut trying = Reader::on_lesson(2);
    trying.replace("* 30", "* 31");
    for mut reader in [asking, trying] {
        assert!(reader.says("/checks/rows/0/why/advice").starts_with("A spider was 50 pixels away"));
        reader.assert_says("/checks/rows/0/why/facts/0", "walker 1 at (100, 100); spider 2 at (150, 100), held still");
        reader.assert_says("/checks/rows/0/why/facts/1", "walker 1 stayed in `walking`");
        reader.ask(json!({ "watch": 0 }));
        reader.assert_says("/world/warnings", "You are watching the check “it hides from a spider that is near”");
        reader.assert_says("/creature/summary", "Walker 1 has been in `walking`");
    }
    let mut with_no_teacher_s_words = Reader::on_lesson(6);
    with_no_teacher_s_words.press("Check now");
    with_no_teacher_s_words.assert_says("/answer/status/words", "Some edges have no test that passes yet. These have");
}

#[test]
fn the_last_hint_of_lesson_one_finishes_it_and_leads_on() {
    let mut reader = Reader::on_lesson(1);
    reader.press("Show a hint");
    reader.press("Show another hint");
    let hint = reader.says("/briefing/hints/1");
    reader.replace("think = []", hint.split('`').nth(1).unwrap());
    reader.assert_says("/answer/status/words", "Done!");
    reader.press("Next lesson");
    reader.assert_says("/title", "2. Add an edge");
    assert_eq!([reader.says("/briefing/hints"), reader.says("/keeping/lessons/0/note")], ["[]", "done"]);
}

#[test]
fn a_mistake_is_placed_as_a_browser_counts_and_can_be_gone_back_from() {
    let mut reader = Reader::on_lesson(1);
    let starter = reader.says("/answer/text");
    reader.replace("think = []", "# 🐜 蚁\nthink = [\"stp(1)\"]");
    reader.assert_says("/answer/status/words", "Line 11 has a mistake");
    let text = Vec::from_iter(reader.says("/answer/text").encode_utf16());
    let place: usize = reader.says("/answer/mistake_at/units").parse().unwrap();
    assert!(String::from_utf16_lossy(&text[place..]).starts_with("stp(1)"));
    reader.press("Go back to the last good text");
    assert_eq!(reader.says("/answer/text"), starter);
}

#[test]
fn the_slips_of_someone_who_knows_python_are_told_in_plain_words() {
    let mut reader = Reader::on_lesson(2);
    let starter = reader.says("/answer/text");
    let slips = [
        ("[EDGE EDGE]", "A comma is missing"),
        ("[EDGE", "A list above this line has no end"),
        ("[{ to = 'hiding' ]", "has no `}`"),
        ("[{ 'to': 'hiding' }]", "and not by `:`"),
        ("[{ to = hiding }]", "has no quotes"),
        ("[{ when = look_for('spider', 60).any() }]", "has no quotes"),
        ("[forward()]", "has no quotes"),
        ("[{ to = 'hiding', reason = 'eek', when = 'if after(1):' }]", "leave both out"),
        ("[{ to = 'hiding', reason = 'eek', when = 'a spider is within 60 pixels' }]", "This is English"),
        ("[]\nexit = [\"'stop()'\"]", "leave out the quotes"),
        ("[]\nexit = ['print(1)']", "try `say("),
        ("[]\nEDGE", "outside any list"),
        ("[EDGE, then = ['stop()']]", "move it inside the braces"),
    ];
    for (typed, advice) in slips {
        let typed = typed.replace("EDGE", "{ to = 'hiding', reason = 'eek', when = 'true' }");
        reader.ask(json!({ "type": starter.replace("[]", &typed) }));
        reader.assert_says("/answer/status/words", advice);
    }
}

#[test]
fn starting_over_gives_the_starter_from_then_on_and_keeps_the_old_answer_with_its_draft() {
    for address in [lesson(2), link("homework", crate::scenario::LESSONS[1].1)] {
        let browser = Browser::new();
        let mut reader = Reader::at(address.clone(), browser.new_tab());
        let starter = reader.says("/answer/text");
        reader.replace("* 30", "* 31");
        reader.replace("* 31", "* 31 +");
        reader.press("Start over");
        assert_eq!(reader.says("/answer/text"), starter);

        let mut later = Reader::at(address, browser.new_tab());
        assert_eq!(later.says("/answer/text"), starter);
        let old = later.sheet()["keeping"]["works"][1]["button"]["request"].clone();
        later.ask(old);
        later.assert_says("/answer/text", "* 31 +");
    }
}

#[test]
fn an_answer_that_is_emptied_or_names_another_lesson_is_a_mistake_and_keeps_its_task() {
    let mut reader = Reader::on_lesson(5);
    for text in ["", "ant.count = 1", "answers = 1"] {
        reader.ask(json!({ "type": text }));
        reader.assert_says("/answer/status/words", "start it with the line `answers = \"calm-the-guard\"`");
        reader.assert_says("/title", "5. Cure");
        reader.assert_says("/keeping/warning", "mend that first");
    }
}

#[test]
fn undo_takes_back_an_edit_and_stops_at_the_start_of_its_lesson() {
    let mut reader = Reader::on_lesson(1);
    reader.replace("think = []", "think = ['step(facing() * 40)']");
    reader.press("Next lesson");
    reader.replace("* 30", "* 31");
    reader.press("Undo the change to the text");
    reader.assert_says("/answer/text", "* 30");
    assert_eq!(reader.sheet()["answer"]["buttons"][0], json!({ "label": "Undo", "request": null }));
}

#[test]
fn a_learner_s_own_failing_test_is_told_of_before_the_edge_that_it_leaves_untested() {
    let mut reader = Reader::on_lesson(6);
    let test = "[[tests]]\nname = 'it wakes'\nstate = 'asleep'\nexpect = { to = 'walking', within = 2 }";
    let text = reader.says("/answer/text");
    reader.ask(json!({ "type": text + test }));
    reader.assert_says("/answer/status/words", "(I am rested): time in state");
}

#[test]
fn a_built_in_machine_is_copied_into_the_text_and_that_is_not_yet_a_try() {
    let mut reader = Reader::on_lesson(8);
    reader.press("Copy in the ant's machine");
    let sheet = reader.sheet();
    assert!(sheet["answer"]["text"].as_str().unwrap().contains("[species.ant.states.seeking]"));
    assert_eq!([&sheet["answer"]["offer"], &sheet["checks"]["rows"][0]["standing"]], [&Json::Null, &json!("untried")]);
}

#[test]
fn the_machine_is_listed_with_its_parents_actions_and_edges_in_order() {
    let mut reader = Reader::on_lesson(7);
    reader.ask(json!({ "type": include_str!("../../../resources/lessons/nest-and-shout.answer.toml") }));
    let machine = reader.sheet()["machine"].clone();
    let states = machine["states"].as_array().unwrap();
    let state = |name: &str| states.iter().find(|state| state["name"] == name).unwrap().clone();
    assert_eq!(state("calm")["edges"], json!(["To `hiding`, for “I hear a warning”, when `hears('danger')`"]));
    assert!(state("walking")["edges"][0].as_str().unwrap().ends_with("On the way: `shout('walker', 300, 'danger')`"));
    assert!(state("resting")["about"].as_str().unwrap().contains("within `calm`"));
    assert_eq!(state("hiding")["actions"], json!(["On the way in: `say('Eek!')`"]));
    assert!(machine["picture"].as_str().unwrap().contains(">calm</text>"));
}

#[test]
fn every_built_in_scenario_has_a_sheet_for_each_of_its_machines_and_for_a_creature() {
    let mut reader = Reader::on_lesson(1);
    for (name, _) in Catalogue::builtin().scenarios.into_iter().filter(|&(name, _)| name != "swarm") {
        reader.ask(json!({ "scenario": name }));
        let sheet = json!(reader.bench.sheet());
        assert_eq!(sheet["title"], name);
        for species in sheet["machine"]["all_species"].as_array().into_iter().flatten() {
            reader.ask(json!({ "show_the_machine_of": species }));
            assert_eq!(json!(reader.bench.sheet())["machine"]["species"], *species);
        }
        if let Some(choice) = sheet["world"]["choices"].get(1) {
            reader.ask(choice["request"].clone());
            reader.assert_says("/creature/passages", "Ways out, in order");
        }
    }
}

#[test]
fn a_text_that_is_discarded_can_be_brought_back_until_more_is_typed() {
    let mut reader = Reader::on_lesson(2);
    for is_brought_back in [true, false] {
        reader.replace("think = [", "think = [[");
        let discard = reader.sheet()["answer"]["status_buttons"][0]["request"].clone();
        reader.ask(discard.clone());
        assert!(!reader.says("/answer/text").contains("= [["));
        if is_brought_back {
            reader.ask(json!("bring_back"));
            reader.assert_says("/answer/text", "think = [[");
            reader.ask(discard);
        }
    }
    reader.assert_says("/answer/buttons", "Bring back");
    reader.replace("* 30", "* 31");
    assert!(!reader.says("/answer/buttons").contains("Bring back"));
}

#[test]
fn a_download_that_may_have_been_lost_counts_only_once_the_user_has_seen_it() {
    let host = Browser::new().new_tab();
    host.storage.set(StorePlace::OfTheFrame);
    let mut reader = Reader::at(lesson(2), host);
    reader.replace("* 30", "* 31");
    reader.ask(json!({ "hand_in": " Ann  Lee" }));
    reader.assert_says("/message", "Asked the browser to download add-an-edge-Ann-Lee.toml");
    assert!(reader.host.last_download().contains("* 31"));
    reader.assert_says("/keeping/notes/0", "not downloaded");
    reader.ask(json!("confirm_the_download"));
    reader.assert_says("/keeping/notes/0", "has all your changes");

    reader.ask(json!({ "hand_in": "Ann Lee" }));
    reader.replace("* 31", "* 32");
    reader.sheet();
    reader.ask(json!("confirm_the_download"));
    reader.assert_says("/keeping/notes/0", "not downloaded");
}

#[test]
fn a_browser_that_keeps_nothing_is_never_said_to_keep_anything() {
    let mut screen = Screen::page(lesson(1));
    screen.assert_shows("kept in this browser");
    screen.host.storage.set(StorePlace::Refused);
    screen.obey(Typing::Type(Field::Text, "half typed".to_owned()));
    screen.click("File");
    assert!(!screen.words().to_lowercase().contains("kept"), "{}", screen.words());
    assert!(!json!(screen.harness.state_mut().sheet()).to_string().contains("kept"));
}

#[test]
fn the_book_s_names_and_the_search_that_lesson_one_asks_for_find_the_right_word_first() {
    let reader = Reader::on_lesson(1);
    let names = [
        ("do_actions", "think"),
        ("entry_actions", "entry"),
        ("exit_actions", "exit"),
        ("get_close_entity", "look_for"),
        ("move", "step("),
    ];
    for (theirs, ours) in names {
        let found = json!(plain::words_about(theirs, reader.bench.session()));
        assert!(found[0]["usage"].as_str().unwrap().starts_with(ours), "{theirs}: {found}");
    }
}

#[test]
fn on_the_canvas_too_a_lesson_opens_calmly_with_only_what_it_needs() {
    let mut screen = Screen::page(lesson(1));
    screen.run_for(21);
    screen.assert_shows("Click the state walking");
    for unwanted in ["✖", "did not reach", "Time is up", "Wall", "Class"] {
        screen.assert_lacks(unwanted);
    }
    screen.click("Check now");
    screen.assert_shows("The beetle did not reach the line");
    screen.click("More");
    screen.assert_shows("Wall");
    screen.click("Text");
    screen.assert_shows("find the line think = []");
}

#[test]
fn a_hint_that_is_asked_for_in_one_view_is_there_in_the_other() {
    let mut screen = Screen::page(lesson(4));
    screen.click("Show a hint");
    let hints = json!(screen.harness.state_mut().sheet())["briefing"]["hints"].to_string();
    assert!(hints.contains("Two ants may run for the same leaf"));
}

#[test]
fn two_works_of_one_name_have_in_the_top_bar_the_labels_that_the_file_menu_gives_them() {
    let mut tab = Browser::new().open(PageAddress::default());
    tab.draw_a_wall(100.0);
    let first = tab.work.id();
    tab.obey(Open::BuiltIn("classic"));
    assert_eq!(tab.tag.label("classic"), "classic (2)");
    tab.draw_a_wall(200.0);
    assert_eq!([tab.tag.label("classic"), tab.listed().remove(0)], ["classic (2)"; 2]);
    tab.obey(Open::Stored(first));
    assert_eq!(tab.tag.label("classic"), "classic");
}

#[test]
fn a_step_that_is_neither_a_text_nor_two_wordings_is_refused_with_its_place() {
    let task = "[lesson]\ntask = ''\nsteps = [{ txt = 'Go.' }]";
    let error = Scenario::from_toml(task, &Catalogue::builtin()).err().unwrap().to_string();
    assert!(error.contains(":3:") && error.contains("diagram = "), "{error}");
}

#[test]
fn a_tape_is_refused_with_the_way_to_see_it_and_the_answer_stays() {
    let mut reader = Reader::on_lesson(2);
    let title = reader.says("/title");
    reader.bench.obey(Open::TheSampleTape);
    assert!(reader.says("/problem").contains("can't show a tape"));
    assert!(!reader.bench.session().tapes.is_in_use());
    assert_eq!(reader.says("/title"), title);
}
