//! Contests, and `antnest match`.

use antnest::{Catalogue, World};
use serde_json::Value as Json;

use crate::support::{Folder, files_under, world_of};

const SHORT: &str = "base = 'arena'\n[goal]\nwithin = 20\nfair_play = { speed = 180, loaded_speed = 120, blows = 2 }\ncontest = { ants = 10 }";

fn short_arena() -> Folder {
    let folder = Folder::new();
    folder.write("short.toml", SHORT);
    folder
}

#[test]
fn the_dead_drop_their_loads_and_come_back_even_across_a_save() {
    let folder = Folder::new();
    let mut world = world_of("base = 'arena'\nagainst = 'marshal'\ngoal = { within = 180, contest = {} }");
    let loads = |world: &World| {
        let loose = world
            .entities()
            .map(|it| if world.species_of(it) == "food" { it.health() } else { world.load_of(it).is_some().into() });
        loose.chain(world.nests().iter().map(|nest| nest.store)).sum::<u32>()
    };
    let at_first = loads(&world);
    world.run_for(25.0);
    let killed = world.figure("entrant.killed").unwrap();
    assert!(killed > 0.0 && world.figure("food.dropped").unwrap() > 0.0);
    world.save(folder.path("a.save")).unwrap();
    let mut copy = World::load(folder.path("a.save"), &Catalogue::builtin()).unwrap();
    for world in [&mut world, &mut copy] {
        world.run_for(15.1);
    }
    assert!(world.figure("entrant.spawned").unwrap() >= 40.0 + killed);
    assert_eq!((copy.checksum(), loads(&world)), (world.checksum(), at_first));
}

#[test]
fn every_built_in_entry_passes_its_own_tests_and_the_starter_plays() {
    let folder = short_arena();
    for (path, text) in files_under("resources/entries", "toml") {
        folder.write("entry.toml", text);
        let ran = folder.run("test entry.toml");
        assert_eq!(ran.code, Some(0), "{}: {}{}", path.display(), ran.out, ran.err);
    }
    folder.write("mine.toml", folder.ok("machine entrant"));
    let climb = folder.json("match mine.toml --arena short.toml --seeds 1");
    assert_eq!((climb["games"].as_array().unwrap().len(), climb["standings"].as_array().unwrap().len()), (22, 12));
    assert!(climb["standings"].as_array().unwrap().iter().all(|place| place["left_out"] == serde_json::json!([])));
}

#[test]
fn a_game_is_the_same_whichever_entry_is_named_first_and_on_any_number_of_threads() {
    let folder = short_arena();
    let play = |entries: &str| folder.ok(&format!("match {entries} --arena short.toml --seeds 2 --json"));
    let results = |json: &str| {
        let games = serde_json::from_str::<Json>(json).unwrap()["games"].as_array().unwrap().clone();
        std::collections::BTreeSet::from_iter(
            games.iter().map(|it| format!("{} {} {}", it["entries"], it["seed"], it["scores"])),
        )
    };
    let first = play("raider tracker marshal --threads 1");
    assert_eq!(first, play("raider tracker marshal --threads 3"));
    assert_eq!(results(&first), results(&play("marshal tracker raider")));
    let mirror: Json = serde_json::from_str(&play("guard guard")).unwrap();
    assert_eq!((&mirror["standings"][0]["share"], &mirror["standings"][1]["level"]), (&0.5.into(), &true.into()));
}

#[test]
fn the_command_for_the_closest_loss_plays_that_game() {
    let folder = short_arena();
    let json = folder.json("match harvester guard --arena short.toml --seeds 2");
    let (_, arguments) = json["closest_loss"].as_str().unwrap().split_once(" short.toml").unwrap();
    let run = folder.json(&format!("run short.toml {arguments} --seconds 20"));
    let [lost, won] = ["amber", "azure"].map(|nest| run["colonies"][nest]["store"].clone());
    let is_it = |game: &Json| {
        game["seed"] == run["seed"]
            && [[&lost, &won], [&won, &lost]].contains(&[&game["scores"][0], &game["scores"][1]])
    };
    assert!(run["outcome"] == "lost" && json["games"].as_array().unwrap().iter().any(is_it), "{json}");
}

#[test]
fn a_bad_entry_is_refused_alone_and_a_body_of_its_own_is_left_out() {
    let folder = short_arena();
    let changed = |more: &str| format!("base = 'arena'\n[species.entrant]\n{more}");
    folder.write("plain.toml", changed(""));
    folder.write("giant.toml", changed("health = 999\nside = 'wild'"));
    folder.write("dropper.toml", changed("states.carrying.think = 'put_down()'"));
    folder.write("none.toml", "base = 'arena'");
    let json = folder.json("match plain.toml dropper.toml giant.toml none.toml --arena short.toml --seeds 1");
    assert_eq!(json["standings"][0]["share"], 0.5);
    assert!(json["refused"][0]["text"].as_str().unwrap().starts_with("dropper.toml:3:"));
    assert_eq!(json["refused"][1]["name"], "none");
}

#[test]
fn shards_of_a_match_join_into_the_whole() {
    let folder = short_arena();
    let command = "match wanderer guard --arena short.toml --seeds 2";
    let whole = folder.json(command);
    for part in 1..=2 {
        folder.ok(&format!("{command} --shard {part}/2 --out {part}.csv"));
    }
    folder.write("all.csv", folder.read("1.csv") + &folder.read("2.csv"));
    let joined = folder.run(&format!("{command} --out all.csv --json"));
    assert!(joined.err.contains("4 runs are in the file already, and 0 runs are left"));
    assert_eq!(serde_json::from_str::<Json>(&joined.out).unwrap(), whole);
    folder.run("match wanderer raider --arena short.toml --seeds 2 --out all.csv").fails_with(2, &["different sweep"]);
}

#[test]
fn an_entry_calls_itself_entrant_from_either_end_and_can_t_spoil_a_rival_s_scent() {
    let folder = short_arena();
    folder.write("spoiler.toml", "species.entrant.scents.trail.half_life = 0.1");
    folder.write("plain.toml", "species.entrant = {}");
    folder.write("loner.toml", "species.entrant.states.searching.think = \"stop() if look_for('entrant', 9).any()\"");
    let scores = |entries: &str, game: usize| {
        folder.json(&format!("match {entries} --arena short.toml --seeds 1"))["games"][game]["scores"].clone()
    };
    assert_eq!(scores("tracker spoiler.toml", 0), scores("tracker plain.toml", 0));
    assert_eq!(scores("loner.toml guard", 0), scores("guard loner.toml", 1));
    assert_eq!(world_of(SHORT).figure("population.rival").unwrap(), 10.0);
}

#[test]
fn swapping_two_entries_changes_no_game_whatever_they_call_their_parts() {
    let folder = short_arena();
    let names = ["rival", "entrant", "rivals", "nest", "food", "own"];
    let name = || proptest::sample::select(names.to_vec());
    let side = || proptest::sample::select(vec!["entrant", "rival"]);
    let entry = || (name(), name(), name(), side(), side());
    let text = |(state, message, scent, prey, kin): (&str, &str, &str, &str, &str)| {
        format!(
            "[species.entrant]\nscents.{scent} = {{}}\nconstants.prey = '{prey}'\nlet.other = 'look_for(prey, 100).nearest()'\n\
             from_any_state = [{{ to = '{state}', reason = 'a', when = \"chance(0.5) and species_of(other) == '{kin}'\" }}]\n\
             [species.entrant.states.{state}]\nentry = \"send(id(), new_message('{message}').delayed(1))\"\n\
             think = [\"lay('{scent}', 1)\", \"stop() if look_for('{kin}', 30).any()\"]\n\
             check_conditions = [{{ to = 'searching', reason = 'b', when = \"hears('{message}') and is_in(id(), '{state}')\" }}]"
        )
    };
    let games = |entries: &str| {
        let played = folder.json(&format!("match {entries} --arena short.toml --seeds 1"));
        assert_eq!(played["refused"].to_string(), "[]");
        let games = played["games"].as_array().unwrap().iter().map(|it| format!("{} {}", it["entries"], it["scores"]));
        std::collections::BTreeSet::from_iter(games)
    };
    let check = |(one, other)| {
        folder.write("one.toml", text(one));
        folder.write("other.toml", text(other));
        let first = games("one.toml other.toml");
        assert!(first.len() == 2 && first.iter().all(|game| !game.ends_with("[0,0]")), "{first:?}");
        assert_eq!(first, games("other.toml one.toml"));
        Ok(())
    };
    crate::support::seeded(6).run(&(entry(), entry()), check).unwrap();
}

#[test]
fn a_rival_s_text_is_kept_as_it_was_written_even_in_a_save() {
    let folder = short_arena();
    let think = "say('entrant') if species_of(id()) == 'entrant' and look_for('entrant', 100).any()";
    folder.write("talker.toml", format!("species.entrant.states.searching.think = \"{think}\""));
    folder.ok("run short.toml --against talker.toml --seed 1 --seconds 0.1 --save a.save");
    assert!(folder.read("a.save").contains(think));
    folder.ok("run a.save --seconds 0.1 --log said.csv");
    let said = folder.table("said.csv");
    assert!(
        said.len() > 10
            && said[1..].iter().all(|row| ["rival", "entrant"].iter().all(|it| row.contains(&it.to_string()))),
        "{said:?}"
    );
}

#[test]
fn equal_stores_are_a_draw_which_a_save_keeps_and_no_goal_is_met_by() {
    let folder = Folder::new();
    let goal = "[goal]\nwithin = 2\ncontest = { ants = 1, safe_piles = 0 }";
    folder.write("bare.toml", format!("base = 'arena'\nlesson = {{ task = 'Win.', change_only = 'entrant' }}\n{goal}"));
    assert!(
        folder.ok("run bare.toml --seed 1 --save a.save").contains("The game is drawn, 0 to 0. It ended at 2.0 s.")
    );
    assert_eq!(folder.json("run a.save --seconds 1")["outcome"], "drawn");
    folder.write("mine.toml", "species.entrant.states.searching.think = 'stop()'");
    let mark = &folder.json("mark bare.toml mine.toml")["marks"][0];
    assert!(mark["points"] == 0.0 && mark["checks"][0]["text"].as_str().unwrap().contains("a draw"), "{mark}");
}

#[test]
fn a_contest_is_run_to_its_end_unless_a_length_is_given() {
    let folder = Folder::new();
    folder.write("mine.toml", folder.ok("machine entrant"));
    let whole = folder.json("run mine.toml --seed 1");
    assert!(whole["ticks"] == 180 * 30 && whole["outcome"].is_string());
    let part = folder.ok("run mine.toml --seed 1 --seconds 170 --save a.save");
    assert!(part.contains("The game is not over: it has run for 170.0 s of 180"), "{part}");
    assert_eq!(folder.json("run a.save")["checksum"], whole["checksum"]);
    assert!(folder.ok("sweep mine.toml --seeds 1").contains("1 seed of 180 s"));
    assert_eq!(folder.json("run empty")["ticks"], 60 * 30);
}

#[test]
fn an_entry_called_true_resumes_its_match() {
    let folder = short_arena();
    folder.write("TRUE.toml", "species.entrant = {}");
    let command = "match TRUE.toml wanderer --arena short.toml --seeds 1 --out games.csv";
    folder.ok(command);
    let again = folder.run(command);
    assert!(again.code == Some(0) && again.err.contains("2 runs are in the file already"), "{}", again.err);
}

#[test]
fn a_match_may_have_101_entries_and_one_with_too_many_games_says_how_many_seeds_would_do() {
    let folder = short_arena();
    std::fs::create_dir(folder.path("class")).unwrap();
    for number in 0..101 {
        folder.write(&format!("class/{number}.toml"), "species.entrant = {}");
    }
    let shard = folder.ok("match class --arena short.toml --shard 1/100000 --out games.csv");
    assert!(shard.contains("of 101000 games"), "{shard}");
    folder.run("match class --arena short.toml --seeds 100").fails_with(2, &["games in a match", "99 seeds at most"]);
}

#[test]
fn stolen_food_has_a_column_before_any_is_stolen() {
    let folder = Folder::new();
    folder.ok("run arena --seed 1 --seconds 1 --csv figures.csv");
    assert!(folder.table("figures.csv")[0].contains(&"counts.food.stolen".to_owned()));
}
