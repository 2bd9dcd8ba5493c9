//! The commands, their output and their refusals.

use antnest::Catalogue;

use crate::support::Folder;

#[test]
fn a_bad_setting_exits_with_2_and_names_the_key_the_cause_and_the_fix() {
    for (setting, words) in [
        ("ant.sigth=5", &["ant.sigth", "did you mean `ant.sight`?"][..]),
        ("Ant.Sight=5", &["lower case", "`ant.sight`"]),
        ("sight=5", &["ant.sight"]),
        ("ant.count=-1", &["ant.count", "negative", "use a whole number"]),
        ("ant.count=2.5", &["ant.count", "not a whole number"]),
        ("ant.sight=nan", &["ant.sight", "not a finite number"]),
        ("ant.sight=inf", &["ant.sight", "not a finite number"]),
        ("ant.sight=1,5", &["ant.sight", "decimal point"]),
        ("ant.hunt_speed=[9,1]", &["ant.hunt_speed", "reversed", "[low, high]"]),
        ("ant.picks=tallest", &["ant.picks", "oldest, nearest"]),
        ("ant.picks=“nearest”", &["ant.picks", "curly quotes"]),
        ("world.tiles=[0,1]", &["world.tiles", "below the limit of 1"]),
        ("ant.sight", &["ant.sight", "no value", "ant.sight=100"]),
        ("ant.hunt_speed", &[if cfg!(windows) { "\"ant.hunt_speed=[90,150]\"" } else { "'ant.hunt_speed=[90,150]'" }]),
        ("ant.sight=", &["ant.sight", "no value"]),
    ] {
        let ran = Folder::new().run(&format!("run --set {setting}"));
        ran.fails_with(2, words);
        assert!(ran.out.is_empty() && ran.err.contains("fix: "));
    }
}

#[test]
fn bad_arguments_exit_with_2() {
    for (arguments, word) in [
        ("run clasic", "did you mean `classic`?"),
        ("run nowhere.toml", "nowhere.toml"),
        ("run --seconds -1", "--seconds"),
        ("run --seconds nan", "--seconds"),
        ("run --threads 0", "--threads"),
        ("diagram aunt", "did you mean `ant`?"),
        ("run --csv a.csv --trace ./a.csv", "named twice"),
    ] {
        Folder::new().run(arguments).fails_with(2, &[word]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_world_past_a_limit_is_refused_before_it_takes_memory() {
    for (settings, words) in [
        ("ant.count=4000000000", &["ant.count", "3000000"][..]),
        ("world.tiles=[100000,100000]", &["world.tiles", "10000"]),
        ("world.tiles=[200,200] --set ant.count=100000", &["world.tiles, ant.count", "limit is 3000000"]),
        ("world.tiles=[400,400]", &["world.tiles", "limit is 100000"]),
        ("world.tiles=[200,200] --set forager.count=1", &["scent.cell", "limit is 100000000"]),
    ] {
        Folder::new().shell(&format!("set -f; ulimit -v 2097152; \"$0\" run --set {settings}")).fails_with(2, words);
    }
}

#[cfg(any(target_os = "linux", not(feature = "window")))]
#[test]
fn with_no_display_it_says_so_and_runs_but_can_t_draw() {
    let folder = Folder::new();
    let why = if cfg!(feature = "window") { "found no display" } else { "no window" };
    let ran = folder.run("--seed 1");
    assert!(ran.code == Some(0) && ran.err.contains(why), "{ran:?}");
    assert_eq!(ran.out, folder.ok("run --seed 1"));
    folder.run("--screenshot a.png").fails_with(1, &[why]);
    assert!(!folder.path("a.png").exists());
}

#[test]
fn the_json_holds_its_promised_keys_with_zero_for_what_has_not_happened() {
    let json = Folder::new().json("run --seconds 0 --seed 1");
    assert_eq!(json["population"], serde_json::json!({"ant": 20, "leaf": 0, "spider": 0}));
    for count in [
        "leaf.spawned",
        "leaf.delivered",
        "leaf.withered",
        "spider.spawned",
        "spider.bitten",
        "spider.killed",
        "spider.delivered",
        "spider.escaped",
    ] {
        assert_eq!(json["counts"][count], 0, "{count}");
    }
    assert_eq!(json["transitions"]["ant"].as_object().unwrap().len(), 7);
    assert_eq!(
        (&json["ticks"], &json["state_share"]["ant"]["hunting"], &json["mean_population"]["ant"]),
        (&0.into(), &0.0.into(), &0.0.into())
    );
}

#[test]
fn scenarios_and_diagrams_are_listed() {
    let folder = Folder::new();
    let listed = folder.ok("scenarios");
    let catalogue = Catalogue::builtin();
    assert!(listed.lines().map(|line| line.split(' ').next().unwrap()).eq(catalogue.scenario_names()));
    assert!(
        folder
            .ok("diagram ant")
            .starts_with("stateDiagram-v2\n    [*] --> exploring\n    exploring --> seeking: I see a leaf\n")
    );
}

#[test]
fn the_csv_has_a_row_for_each_second_and_ends_on_the_summary() {
    let folder = Folder::new();
    let json = folder.json("run --seed 1 --seconds 10.5 --csv f.csv");
    let rows = folder.table("f.csv");
    let column = rows[0].iter().position(|name| name == "counts.leaf.delivered").unwrap();
    assert_eq!((rows.len(), &*rows[1][0], &*rows[12][0]), (13, "0", "10.5"));
    assert_eq!(rows[12][column], json["counts"]["leaf.delivered"].to_string());
}

#[test]
fn an_unwritable_output_is_reported_before_a_long_run() {
    for output in [
        "run --save no/a",
        "run --csv no/a",
        "run --trace no/a",
        "run --save .",
        "sweep --out no/a",
        "sweep --plot no/a",
        "--screenshot no/a",
    ] {
        Folder::new().run(&format!("{output} --seconds 9000000")).fails_with(1, &["cannot be written"]);
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_it_quietly() {
    for command in [
        "run --seconds 9000000 --csv /dev/stdout",
        "run --seconds 9000000 --trace /dev/stdout",
        "constants",
        "run --json",
    ] {
        let ran = Folder::new().shell(&format!("set -o pipefail; \"$0\" {command} | head -c 1"));
        assert_eq!((ran.code, &*ran.err), (Some(0), ""), "{command}");
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_never_a_pass() {
    let folder = Folder::new();
    folder.write(
        "fails.toml",
        "[[tests]]\nname = 'a'\nentities = [{ species = 'ant', at = [1, 1] }]\nexpect.to = 'seeking'",
    );
    for command in ["test fails.toml fails.toml", "check twitchy-guard --seeds 1 --seconds 20"] {
        // The reader has gone before the program starts.
        let ran = folder.shell(&format!("exec 3> >(true); wait $!; \"$0\" {command} >&3"));
        assert_eq!((ran.code, &*ran.err), (Some(1), ""), "{command}");
    }
}
