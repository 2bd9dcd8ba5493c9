//! A class's files as a teacher gets them, and the flags, the gradebook and the feedback that come of them.

use std::io::{Cursor, Write};

use serde_json::{Value as Json, json};

use crate::support::Folder;

const HIDES: &str = "answers = 2\n[species.walker.states.walking]\n\
    check_conditions = [{ to = 'hiding', reason = 'eek', when = \"look_for('spider', 60).any()\" }]\n";

const WATCH: &str = r#"about = "The night watch"
base = "empty"
# The answer is an edge to `chasing`.
[lesson]
task = "Chase intruders, and test each edge."
change_only = "watchman"
tested = ["watchman"]
[species.watchman]
start = "calm"
side = "nest"
states.calm = {}
[[tests]]
name = "it chases"
points = 0.1
entities = [{ species = "watchman", at = [99, 99] }, { species = "spider", at = [130, 99], hold = true }]
expect = { to = "chasing" }
[[tests]]
name = "it calms down"
hidden = true
points = 0.2
otherwise = "A secret hint."
entities = [{ species = "watchman", at = [99, 99], state = "chasing" }]
expect = { to = "calm" }
"#;

const CHASES: &str = r#"[species.watchman]
states.calm.check_conditions = [{ to = "chasing", reason = "seen", when = "look_for('intruder', 80).any()" }]
states.chasing.check_conditions = [{ to = "calm", reason = "gone", when = "not look_for('intruder', 80).any()" }]
"#;

fn zip<Bytes: AsRef<[u8]>>(files: &[(&str, Bytes)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn folder_with<Bytes: AsRef<[u8]>>(files: &[(&str, Bytes)]) -> Folder {
    let folder = Folder::new();
    for (name, bytes) in files {
        std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, bytes);
    }
    folder
}

/// Each learner's name, points and flags.
fn roll(marks: &Json) -> Json {
    marks["marks"].as_array().unwrap().iter().map(|it| json!([it["learner"], it["points"], it["flags"]])).collect()
}

fn with_range(range: u32) -> String {
    HIDES.replace("60", &range.to_string())
}

#[test]
fn a_file_that_is_no_try_at_the_task_gets_no_points_and_a_flag() {
    let folder = folder_with(&[("empty.toml", ""), ("spider.toml", "spider.count = 3"), ("good.toml", HIDES)]);
    folder.ok("lesson 2");
    folder.ok("lesson 3");
    let starter = folder.read("add-an-edge.toml");
    folder.write(
        "tidied.toml",
        starter.replace("('spider', 90)", "( 'spider',90 )").replace("It keeps still.", "Shh") + "# Mine",
    );
    assert_eq!(
        roll(&folder.json("mark 2 .")),
        json!([
            ["add-an-edge", 0, ["unchanged"]],
            ["empty", 0, ["no-brain"]],
            ["good", 2, []],
            ["order-of-edges", 0, ["other-task"]],
            ["spider", 0, ["no-brain"]],
            ["tidied", 0, ["unchanged"]],
        ])
    );
    assert!(folder.ok("mark 2 order-of-edges.toml").contains("-     -     0 of 2  order-of-edges  [other-task]"));
    folder.ok("lesson 8");
    assert_eq!(roll(&folder.json("mark 8 beat-the-harvest.toml")), json!([["beat-the-harvest", 0, ["unchanged"]]]));
}

#[test]
fn brains_that_differ_only_in_comments_and_layout_are_marked_and_flagged() {
    let relaid = "# My own work.\n[[species.walker.states.walking.check_conditions]]\n\
                  when = 'look_for( \"spider\", 60 ).any()'\nreason = 'eek'\nto = 'hiding'";
    let folder = folder_with(&[("a.toml", HIDES), ("b.toml", relaid), ("c.toml", &with_range(61))]);
    let marks = folder.json("mark 2 a.toml b.toml c.toml");
    assert_eq!(roll(&marks), json!([["a", 2, ["identical"]], ["b", 2, ["identical"]], ["c", 2, []]]));
    assert_eq!(marks["marks"][0]["notes"], json!(["The same brain as: b."]));
}

#[test]
fn hidden_tests_earn_no_coverage_and_tenths_add_up() {
    let more = "base = 'watch.toml'\n[[tests]]\nname = 'it rests'\npoints = 0\n\
                entities = [{ species = 'watchman', state = 'chasing' }]\nexpect = { to = 'calm' }";
    let folder = folder_with(&[("watch.toml", WATCH), ("more.toml", more), ("a.toml", CHASES)]);
    let report = folder.ok("mark more.toml a.toml --csv book.csv");
    assert!(report.contains("ok    ok    ok    FAIL  0.3 of 1.3  a"), "{report}");
    assert_eq!(folder.table("book.csv")[1][..3], ["a.toml", "0.3", "1.3"]);
    let own = folder.run("test more.toml").out;
    assert!(["it chases", "it calms down", "it rests", "every edge"].iter().all(|it| own.contains(it)), "{own}");
}

#[test]
fn what_is_handed_out_has_no_secret_and_its_answers_are_known_after_a_renaming_and_a_mend() {
    let other = WATCH.replace("night", "day").replace("Chase", "Follow").replace("it chases", "it follows");
    let mended = WATCH.replace("Chase intruders", "Chase each intruder");
    let folder = folder_with(&[("watch.toml", WATCH), ("mended.toml", &mended), ("next/sheet.toml", &other)]);
    let sheet = folder.ok("hand-out watch.toml");
    assert!(
        sheet.contains("it chases") && ["calms", "secret", "The answer"].iter().all(|it| !sheet.contains(it)),
        "{sheet}"
    );
    folder.write("sheet.toml", sheet);
    folder.ok("lesson sheet.toml");
    folder.ok("lesson next/sheet.toml");
    let edge = "[species.watchman.states.calm]\n";
    let answer = folder.read("my-sheet.toml");
    assert!(answer.contains(edge), "{answer}");
    let to_chasing =
        "check_conditions = [{ to = 'chasing', reason = 'go', when = 'true' }]\n[species.watchman.states.chasing]\n";
    folder.write("my-sheet.toml", answer.replace(edge, &format!("{edge}{to_chasing}")));
    let marks = folder.json("mark mended.toml my-sheet.toml my-sheet-2.toml");
    assert_eq!(roll(&marks), json!([["my-sheet", 1.1, []], ["my-sheet-2", 0, ["other-task"]]]));
}

#[test]
fn moodle_s_and_canvas_s_zips_give_a_row_for_each_learner_by_the_site_s_name() {
    let signed = format!("by = 'Somebody Else'\n{}", with_range(61));
    let inner = zip(&[("work/mine.toml", with_range(62)), ("work/notes.txt", "I liked it.".to_owned())]);
    let moodle = zip(&[
        ("Ann Lee_11_assignsubmission_file/mine.toml", signed.into_bytes()),
        ("Ann Lee_12_assignsubmission_file_/mine.toml.txt", with_range(300).into_bytes()),
        ("Bo Ek_13_assignsubmission_file_work.zip", inner),
        ("Cy Fa_14_assignsubmission_file/mine.rtf", b"{\\rtf1".to_vec()),
        ("Di Go_15_assignsubmission_onlinetext/onlinetext.html", b"<p>".to_vec()),
        ("__MACOSX/Bo Ek_13_assignsubmission_file/._mine.toml", vec![0; 9]),
        ("grades.csv", Vec::new()),
    ]);
    let canvas = zip(&[
        ("holtem_LATE_7_90_mine.toml", with_range(63)),
        ("holtem_LATE_7_91_mine-1.toml", with_range(9)),
        ("ito_8_92_mine.toml", with_range(64)),
    ]);
    let folder = folder_with(&[("moodle.zip", moodle), ("canvas.zip", canvas)]);
    let marks = folder.json("mark 2 moodle.zip canvas.zip");
    assert_eq!(
        roll(&marks),
        json!([
            ["Ann Lee (11)", 2, []],
            ["Ann Lee (12)", 1, []],
            ["Bo Ek", 2, []],
            ["Cy Fa", 0, ["unreadable"]],
            ["Di Go", 0, ["unreadable"]],
            ["holtem", 2, []],
            ["ito", 2, []],
        ])
    );
    assert!(marks["marks"][3]["checks"][0]["text"].as_str().unwrap().contains("this is an RTF file"));
    let choice = "`holtem_LATE_7_90_mine.toml` was marked, as it does best: `holtem_LATE_7_91_mine-1.toml` earns 1.";
    assert_eq!(marks["marks"][5]["notes"], json!([choice]));
}

#[test]
fn in_a_folder_a_learner_is_known_by_their_by_and_then_by_their_path() {
    let by = |name: &str, range| format!("by = '{name}'\n{}", with_range(range));
    let folder = folder_with(&[
        ("in/homework.toml", by("Ann", 9)),
        ("in/homework (1).toml", by("Ann", 61)),
        ("in/homework (2).toml", "by = 'Bo'\n[oops".to_owned()),
        ("in/one/mine.toml", with_range(62)),
        ("in/two/mine.toml", with_range(63)),
        ("in/.DS_Store", String::new()),
    ]);
    let wanted = json!([
        ["Ann (in/homework (1))", 2, []],
        ["Bo", 0, ["unreadable"]],
        ["Ann (in/homework)", 1, []],
        ["one/mine", 2, []],
        ["two/mine", 2, []]
    ]);
    assert_eq!(roll(&folder.json("mark 2 in --feedback in/back --csv in/book.csv")), wanted);
    let again = folder.json("mark 2 in ./in/homework.toml ./in --feedback in/back --csv in/back/book.csv");
    assert_eq!(roll(&again), wanted, "what was written there is nobody's answer, and no file counts twice");
    assert_eq!(again["marks"][0]["notes"], json!(["This may be the same learner as: Ann (in/homework)."]));
    assert!(!folder.read("in/back/Ann-in-homework-feedback.html").contains("(1)"));
    assert!(folder.run("mark 2 in/one --feedback in/back").err.contains("in/back/Bo-feedback.html"));
}

#[test]
fn a_wrong_path_or_nothing_to_mark_is_refused_and_nothing_is_written() {
    let folder = folder_with(&[("a.toml", HIDES), ("book.csv", "old"), ("none/photo.png", ""), ("cut.zip", "PK")]);
    for (paths, cause) in
        [("a.toml class/*.toml", "no such file"), ("none", "nothing to mark"), ("cut.zip", "can't be read")]
    {
        folder.run(&format!("mark 2 {paths} --csv book.csv --feedback back")).fails_with(2, &[cause]);
        folder.run(&format!("match {paths} --csv book.csv")).fails_with(2, &[cause]);
    }
    assert!(folder.read("book.csv") == "old" && !folder.path("back").exists());
}

#[test]
fn a_zip_that_swells_or_nests_or_climbs_out_fails_alone_and_names_stay_text() {
    let megabyte = vec![b'#'; 1 << 20];
    let names = Vec::from_iter((0..9).map(|number| format!("{number}.toml")));
    let swollen = zip(&Vec::from_iter(names.iter().map(|name| (&**name, &megabyte))));
    let nested = (0..4).fold(HIDES.into(), |inner: Vec<u8>, _| zip(&[("in.zip", inner)]));
    let class = zip(&[
        ("../../up.toml", with_range(61).into_bytes()),
        (
            "<b>_1_assignsubmission_file/<i>.toml",
            format!("\"\\u001b[2J\" = 1\n{}", with_range(9).replace("eek", "<u>")).into_bytes(),
        ),
        ("=1+1_2_assignsubmission_file/a.toml", vec![b' '; 3 << 20]),
        ("Nest_3_assignsubmission_file/a.zip", nested),
        ("Swell_4_assignsubmission_file/a.zip", swollen),
    ]);
    let folder = folder_with(&[("deep/down/class.zip", class)]);
    let marks = folder.json("mark 2 deep/down/class.zip --csv book.csv --feedback deep/down/back");
    assert_eq!(marks["marks"][0]["points"], 2);
    for (row, cause) in [(2, "the limit is 1048576"), (3, "one within another"), (4, "the limit is 8388608")] {
        assert!(marks["marks"][row]["checks"][0]["text"].as_str().unwrap().contains(cause), "{}", marks["marks"][row]);
    }
    let book = folder.table("book.csv");
    assert_eq!((&*book[2][5], &*book[3][6]), ("\\u001b[2J", "'=1+1"));
    let page = folder.read("deep/down/back/b-feedback.html");
    assert!(["<b>", "<i>", "<u>"].iter().all(|tag| !page.contains(tag)) && page.contains("&lt;u&gt;"), "{page}");
    assert_eq!(std::fs::read_dir(folder.path("deep")).unwrap().count(), 1);
}

#[test]
fn feedback_has_the_learner_s_own_reasons_and_machine_and_no_more_of_a_hidden_check_than_its_name() {
    let idle = |by: &str| format!("by = '{by}'\n{}", CHASES.replace("80", "0").replace("not ", ""));
    let folder = folder_with(&[("watch.toml", WATCH), ("a.toml", &idle("Ann Lee")), ("b.toml", &idle("ann/lee"))]);
    folder.ok("mark watch.toml . --feedback back");
    let page = folder.read("back/Ann-Lee-feedback.html");
    for shown in
        ["0 of 1.3 points", "expected a transition to <code>chasing</code>", "it calms down", "<svg", ">chasing<"]
    {
        assert!(page.contains(shown), "{shown} is not in {page}");
    }
    assert!(["secret", "to <code>calm", "ann/lee", "identical"].iter().all(|it| !page.contains(it)), "{page}");
    assert!(folder.read("back/ann-lee-2-feedback.html").contains("ann/lee"));
}

#[test]
fn an_answer_as_people_save_it_gets_the_clean_file_s_mark_or_its_cause() {
    let utf_16 = Vec::from_iter(format!("\u{feff}{}", with_range(61)).encode_utf16().flat_map(u16::to_le_bytes));
    let folder = folder_with(&[
        ("a.TXT", format!("\u{feff}{}", HIDES.replace('\n', "\r\n")).into_bytes()),
        ("b.toml", utf_16),
        ("c.toml", b"{\\rtf1\\ansi answers = 2}".to_vec()),
        ("d.docx", zip(&[("word/document.xml", "")])),
        ("e.txt", b"%PDF-1.7 \xe2\xe3".to_vec()),
    ]);
    let report = folder.ok("mark 2 .");
    for words in
        ["2 of 2  a", "2 of 2  b", "c.toml: this is an RTF file", "d.docx: this is a Word file", "e.txt: this is a PDF"]
    {
        assert!(report.contains(words), "{words} is not in {report}");
    }
}

#[test]
fn a_match_over_a_site_s_zip_ranks_learners_and_its_command_plays_the_closest_loss() {
    let entry = |speed: u32| {
        format!(
            "base = 'arena'\nagainst = 'gone.toml'\nspecies.entrant.states.searching.entry = ['walk_at({speed})', 'head_for(nest().field.centre())']"
        )
    };
    let short =
        "base = 'arena'\n[goal]\nwithin = 20\nfair_play = { speed = 180, loaded_speed = 120 }\ncontest = { ants = 10 }";
    let class = zip(&[
        ("Ann_1_assignsubmission_file/mine.toml", entry(180)),
        ("Bo_2_assignsubmission_file/mine.toml", entry(60)),
    ]);
    let folder = folder_with(&[("class.zip", class), ("short.toml", short.into()), ("own.toml", entry(20).into())]);
    for (entries, names) in [("class.zip", ["Ann", "Bo"]), ("own.toml wanderer", ["wanderer", "own"])] {
        let played = folder.json(&format!("match {entries} --arena short.toml --seeds 1 --csv places.csv"));
        let places = folder.table("places.csv");
        assert_eq!([&places[1][1], &places[2][1]], names, "{played}");
        assert_eq!([&played["standings"][0]["name"], &played["standings"][1]["learner"]], names);
        let (_, arguments) = played["closest_loss"].as_str().unwrap().split_once(" short.toml").unwrap();
        let run = folder.json(&format!("run short.toml {arguments} --seconds 20"));
        let [lost, won] = ["amber", "azure"].map(|nest| &run["colonies"][nest]["store"]);
        let stores = if arguments.contains("--second") { json!([won, lost]) } else { json!([lost, won]) };
        assert!(played["games"].as_array().unwrap().iter().any(|game| game["scores"] == stores), "{stores} {played}");
    }
    folder.ok("run own.toml --against raider --seconds 1");
}

#[test]
fn a_starter_is_unchanged_however_its_task_is_mended_and_even_if_every_check_is_hidden() {
    let secret = WATCH.replace("points = 0.1", "hidden = true");
    let mends = [
        ("points = 0.1", "points = 3"),
        ("[130, 99]", "[120, 99]"),
        ("calm = {}", "calm.patient = true"),
        ("The night", "A"),
    ];
    for task in [WATCH, &secret] {
        let folder = folder_with(&[("watch.toml", task)]);
        folder.ok("lesson watch.toml");
        for (old, new) in mends {
            folder.write("mended.toml", task.replace(old, new).replace("Chase intruders", "Give chase"));
            assert_eq!(
                roll(&folder.json("mark mended.toml my-watch.toml")),
                json!([["my-watch", 0, ["unchanged"]]]),
                "{new}"
            );
        }
        folder.write(
            "next.toml",
            WATCH.replace("night", "day").replace("Chase", "Follow").replace("[130, 99]", "[120, 99]"),
        );
        assert_eq!(folder.json("mark next.toml my-watch.toml")["marks"][0]["flags"], json!(["other-task"]));
    }
}

#[test]
fn a_hidden_goal_keeps_the_fair_play_that_learners_were_told_of() {
    let task = "lesson.task = ''\ngoal = { at_least = { seconds = 1 }, within = 2, fair_play = {} }";
    let folder = folder_with(&[
        ("task.toml", task),
        ("more.toml", "base = 'task.toml'\ngoal = { at_least = { seconds = 2 }, within = 3 }"),
        ("a.toml", "species.ant.states.seeking.entry = 'jump_to(vec2(9, 9))'"),
    ]);
    assert!(folder.ok("mark more.toml a.toml").contains("`jump_to` is not fair play"));
}

#[test]
fn notes_and_old_versions_do_not_hide_a_learner_s_answer_and_no_file_goes_unmentioned() {
    let path = |name: String| format!("in/Ann_1_assignsubmission_file/{name}");
    let versions =
        (1..=10).map(|number| (path(format!("v{number}.toml")), with_range(if number == 1 { 60 } else { number })));
    let notes = (1..=9).map(|number| (path(format!("z{number}.txt")), "Notes.".to_owned()));
    let others = ["in/bo.rar", "in/cy.md"].map(|name| (name.to_owned(), String::new()));
    let files = Vec::from_iter(versions.chain(notes).chain(others));
    let marks = folder_with(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, text)))).json("mark 2 in");
    assert_eq!(roll(&marks), json!([["Ann", 2, []], ["bo", 0, ["unreadable"]]]));
    assert_eq!(marks["passed_over"], json!(["in/cy.md"]));
}

#[test]
fn no_output_is_written_over_a_learner_s_file_that_the_shell_has_put_in_its_place() {
    let folder = folder_with(&[("a.toml", HIDES), ("b.toml", HIDES)]);
    folder.run("mark 2 --csv a.toml b.toml").fails_with(2, &["a.toml", "is there already"]);
    folder.run("match --csv a.toml guard raider").fails_with(2, &["a.toml", "is there already"]);
    assert_eq!(folder.read("a.toml"), HIDES);
}

#[test]
fn no_learner_is_lost_to_a_leading_dot_a_number_for_a_name_or_two_entries_of_one_name() {
    let by = |name: &str, range| format!("by = {name}\n{}", with_range(range));
    let folder = folder_with(&[
        ("in/.ivy.toml", with_range(61)),
        ("in/a.toml", by("2026", 62)),
        ("in/b.toml", by("['Ann', 'Bo']", 63)),
    ]);
    assert_eq!(roll(&folder.json("mark 2 in")), json!([[".ivy", 2, []], ["2026", 2, []], ["Ann and Bo", 2, []]]));

    let mut twice = zip(&[("one.toml", HIDES), ("two.toml", HIDES)]);
    while let Some(place) = twice.windows(8).position(|it| it == b"two.toml") {
        twice[place..][..3].copy_from_slice(b"one");
    }
    folder.write("twice.zip", twice);
    folder.run("mark 2 twice.zip").fails_with(2, &["several files in the zip have one name"]);
}

#[test]
fn what_is_left_out_of_a_starter_earns_it_nothing_and_is_named() {
    let folder = Folder::new();
    folder.ok("lesson 2");
    let test = "\n[[tests]]\nname = 'junk'\nentities = [{ species = 'walker' }]\nexpect = { stays = true }";
    folder.write("mine.toml", folder.read("add-an-edge.toml") + test);
    let marks = folder.json("mark 2 mine.toml");
    assert_eq!(roll(&marks), json!([["mine", 0, ["unchanged"]]]));
    assert_eq!(marks["marks"][0]["checks"][0]["text"], "its brain is the starter's, and all else is left out: tests");
}

#[test]
fn a_mistake_in_a_learner_s_own_test_costs_only_the_points_for_testing_and_is_named() {
    let test = "[[tests]]\nname = 'mine'\nentities = [{ species = 'watchman', state = 'chasing' }]\nexpect = ";
    let folder = folder_with(&[
        ("watch.toml", WATCH.to_owned()),
        ("a.toml", format!("{CHASES}{test}{{ to = 'calm', withn = 1 }}")),
        ("b.toml", format!("{CHASES}{test}{{ to = 'clam' }}")),
    ]);
    let marks = &folder.json("mark watch.toml a.toml b.toml")["marks"];
    for (row, words) in [(0, "`withn`"), (1, "Its test “mine” fails")] {
        assert_eq!(marks[row]["points"], 0.3);
        assert!(marks[row]["checks"][2]["text"].as_str().unwrap().contains(words), "{}", marks[row]);
    }
}

#[test]
fn two_tasks_are_told_apart_even_if_all_their_checks_are_hidden_and_their_species_have_one_name() {
    let secret = WATCH.replace("points = 0.1", "hidden = true");
    let next = secret.replace("night", "day").replace("Chase", "Follow").replace("calm = {}", "calm.patient = true");
    let folder = folder_with(&[("watch.toml", secret), ("next.toml", next)]);
    folder.ok("lesson watch.toml");
    assert_eq!(folder.json("mark next.toml my-watch.toml")["marks"][0]["flags"], json!(["other-task"]));
}

#[test]
fn a_match_that_is_left_with_fewer_than_two_entries_is_refused_with_the_cause() {
    let folder = folder_with(&[("bad.toml", "base = 'arena'\nspecies.entrant.states.searching.think = 'oops()'")]);
    folder.run("match bad.toml").fails_with(2, &["bad.toml:2", "`oops`"]);
    folder.run("match guard bad.toml").fails_with(2, &["`oops`", "too few are left"]);
}
