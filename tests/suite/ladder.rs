//! What each rung's idea is worth, and the report on a game that was lost.

use serde_json::Value as Json;

use crate::support::{Folder, repository};

/// Each rung that shows an idea, with the change that takes the idea out. `docs/arena.md` has the same table.
const WITHOUT_ITS_IDEA: [(&str, &str, &str); 5] = [
    ("tracker", "lay('trail', 1)", "lay('trail', 0)"),
    ("plodder", r#"to = "going", reason = "I am home""#, r#"to = "scouting", reason = "I am home""#),
    ("crier", "shout('friends', 30,", "shout('friends', 0,"),
    ("harvester", " }\n# The whole colony reads and writes this one list.\nshared = {", ","),
    ("guard", "value = 4,", "value = 0,"),
];

/// All that each of two entries stored, over a match.
fn totals(played: &Json, names: [&str; 2]) -> [u64; 2] {
    let games = played["games"].as_array().unwrap();
    let score_of = |name: &str, game: &Json| game["scores"][usize::from(game["entries"][0] != name)].as_u64().unwrap();
    assert!(!games.is_empty(), "{played}");
    names.map(|name| games.iter().map(|game| score_of(name, game)).sum())
}

#[test]
fn a_rung_stores_more_than_a_copy_of_itself_without_its_idea() {
    let folder = Folder::new();
    for (rung, with, without) in WITHOUT_ITS_IDEA {
        let text = std::fs::read_to_string(repository().join(format!("resources/entries/{rung}.toml"))).unwrap();
        assert!(text.contains(with), "{rung}");
        folder.write("copy.toml", text.replace(with, without));
        let [own, copy] = totals(&folder.json(&format!("match {rung} copy.toml --seeds 1")), [rung, "copy"]);
        assert!(own > copy, "{rung} had {own}, and its copy {copy}");
    }
}

#[test]
fn a_report_accounts_for_every_load_all_the_time_and_every_death() {
    let folder = Folder::new();
    let played = folder.json("match harvester raider --seeds 1");
    let report = &played["report"];
    let (_, arguments) = report["command"].as_str().unwrap().split_once(" arena").unwrap();
    let run = folder.json(&format!("run arena {arguments}"));
    let sum = |list: &Json, key: &str| list.as_array().unwrap().iter().map(|it| it[key].as_f64().unwrap()).sum::<f64>();
    let side = |name: &str| report["sides"].as_array().unwrap().iter().find(|side| side["name"] == name).unwrap();
    assert_eq!(report["loser"], "harvester");
    for (side, species, nest) in [(side("harvester"), "entrant", "amber"), (side("raider"), "rival", "azure")] {
        let store = run["colonies"][nest]["store"].as_f64().unwrap();
        assert_eq!(side["stores"][180], store as u64);
        assert_eq!(sum(&side["loads"], "count") - side["robbed_of"].as_f64().unwrap(), store);
        assert_eq!(sum(&side["deaths"], "count"), run["counts"][format!("{species}.killed")].as_f64().unwrap());
        assert!((sum(&side["time_by_state"], "share") + side["share_dead"].as_f64().unwrap() - 1.0).abs() < 1e-9);
    }
    assert!(side("raider")["loads"].as_array().unwrap().iter().any(|spot| spot["from"] == "stolen"));
    assert!(side("harvester")["deaths"].as_array().unwrap().iter().any(|spot| spot["state"] == "carrying"));

    let lost_at = report["lead_lost_at_tick"].as_u64().unwrap() as usize / 30;
    let is_behind =
        |second: usize| side("harvester")["stores"][second].as_u64() < side("raider")["stores"][second].as_u64();
    assert!(!is_behind(lost_at) && (lost_at + 1..=180).all(is_behind));
}

#[test]
fn a_match_of_two_explains_the_learner_s_loss_and_a_match_of_three_explains_none() {
    let folder = Folder::new();
    folder.write("short.toml", "base = 'arena'\ngoal = { within = 20, contest = { ants = 10 } }");
    folder.write("idler.toml", "species.entrant.states.searching.think = ['stop()', 'walk_at(1 / nest().store)']");
    let two = folder.ok("match idler.toml plodder --arena short.toml --seeds 1");
    for words in [
        "idler never led",
        "Store at",
        "from piles on its own half",
        "searching 100%",
        "--pause-at",
        "Findings in idler",
    ] {
        assert!(two.contains(words), "{words}: {two}");
    }
    assert!(folder.json("match idler.toml plodder crier --arena short.toml --seeds 1")["report"].is_null());
}

#[test]
fn a_climb_on_the_usual_seeds_gives_verdicts_and_scores() {
    let folder = Folder::new();
    folder.write(
        "short.toml",
        "base = 'arena'\ngoal = { within = 8, contest = { ants = 4, walls = 0, safe_piles = 9 } }",
    );
    folder.write("idler.toml", "species.entrant = { start = 's', states.s = {} }");
    let climb = folder.ok("match idler.toml --arena short.toml");
    let line = climb.lines().find(|line| line.contains("plodder")).unwrap();
    assert!(line.contains("  0 to ") && line.ends_with("it beats you"), "{climb}");
    assert!(climb.contains("A typical loss was idler's to wanderer"), "{climb}");
}
