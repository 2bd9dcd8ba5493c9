//! Scenario files, as people really save them.

use antnest::{Catalogue, Placement, vec2};

use crate::support::{Folder, world_of};

const CLEAN: &str =
    "[ant]\ncount = 33\nsight = 80.0\n\n[[spawners]]\nspecies = \"beetle\"\nper_second = 1.0\nmost = 2\n";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

#[test]
fn every_usual_way_of_saving_gives_the_clean_file_s_run() {
    let folder = Folder::new();
    folder.write("clean.toml", CLEAN);
    let clean = folder.ok("run clean.toml --json --seed 1 --seconds 3");
    assert!(clean.contains("\"ant\": 33"));
    for (name, bytes) in [
        ("bom", format!("\u{feff}{CLEAN}").into_bytes()),
        ("crlf", CLEAN.replace('\n', "\r\n").into_bytes()),
        ("cr", CLEAN.replace('\n', "\r").into_bytes()),
        ("utf16le", utf16(&CLEAN.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("utf16be", utf16(CLEAN, u16::to_be_bytes)),
        (
            "numbers",
            CLEAN.replace("33", "33.0").replace("80.0", "80").replace("1.0", "1").replace("= 2", "= 2.0").into_bytes(),
        ),
        ("dotted", CLEAN.replace("[ant]\ncount", "ant.count").replace("sight", "\"ant.sight\"").into_bytes()),
        ("tabs", CLEAN.replace(' ', "\t").into_bytes()),
        ("蟻の巣-نمل", format!("# муравьи 🐜 “quoted”\n{CLEAN}").into_bytes()),
    ] {
        folder.write(&format!("{name}.toml"), bytes);
        assert_eq!(folder.ok(&format!("run {name}.toml --json --seed 1 --seconds 3")), clean, "{name}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_its_cause_and_its_fix() {
    for (bytes, words) in [
        (&b"\n# caf\xe9\n"[..], &["a.toml:2", "legacy encoding", "save it as UTF-8"][..]),
        (b"a\0n\0t\0", &["UTF-16", "save it as UTF-8"]),
        (b"[ant]\nsight = 80,5", &["a.toml:2", "decimal comma", "sight = 80,5"]),
        ("[ant]\npicks = “nearest”".as_bytes(), &["a.toml:2", "curly quotes"]),
        (b"[Ant]\nSight = 80", &["a.toml:2", "lower case", "`ant.sight`"]),
        (b"\n\nant.sigth = 80", &["a.toml:3", "did you mean `ant.sight`?", "ant.sigth = 80"]),
        (b"ant.sight = 1\n\"ant.sight\" = 2", &["a.toml:2", "set twice"]),
        (b"ant.sight = nan", &["a.toml:1", "not a finite number"]),
        (b"[ant]\nbase = 'empty'", &["a.toml:2", "ant.base"]),
        (b"[bee]", &["a.toml:1", "bee"]),
        ("base\u{a0}= \"empty\"".as_bytes(), &["a.toml:1", "U+00A0"]),
        (b"seed = 4", &["each run is given one"]),
        (b"base = 'a.toml'", &["leads back"]),
        (b"base = 'gardn'", &["a.toml:1", "did you mean `garden`?"]),
        (b"[[wall]]\nfrom = [0, 0]", &["did you mean `walls`?"]),
        (b"[walls]\nfrom = [0, 0]", &["[[walls]]"]),
        (b"nests = []", &["without"]),
        (b"[[walls]]\nfrom = [0, 0]", &["a.toml:1", "to", "missing"]),
        (b"[[walls]]\nfrom = [0, 0]\nto = [1, 2, 3]", &["a.toml:3", "to"]),
        (b"[[walls]]\nfrom = [0, 0]\nto = [9, 9]\nthicknes = 2", &["a.toml:4", "did you mean `thickness`?"]),
        (b"[[walls]]\nfrom = [0, nan]\nto = [9, 9]", &["a.toml:2", "from", "out of range"]),
        (b"[[entities]]\nspecies = 'aunt'", &["a.toml:2", "did you mean `ant`?"]),
        (b"[[entities]]\nspecies = 'ant'\nset.leaf.lifespan = 3", &["a.toml:3", "can't have its own"]),
        (b"[[spawners]]\nspecies = 'ant'\nper_second = 1\nregoin = 3", &["a.toml:4", "regoin"]),
        (b"[[actions]]\nseconds = 1\ndo = 'remove-wall'\nname = 'door'", &["a.toml:4", "no wall called `door`"]),
        (b"[[actions]]\nseconds = 1\ndo = 'erase'\nat = [1, 1]\nradius = 2\nspeed = 3", &["a.toml:6", "speed"]),
        (b"[[actions]]\nseconds = 1\ndo = 'set'\nkey = 'ant.count'\nvalue = 3", &["ant.count", "can't change while"]),
        (b"[[nests]]\nname = 'x'\n[[nests]]\nname = 'x'", &["a.toml:4", "used twice"]),
        (b"world.tiles = [200, 200]\nant.count = 100000", &["a.toml:2", "limit is 3000000"]),
    ] {
        let folder = Folder::new();
        folder.write("a.toml", bytes);
        folder.run("run a.toml").fails_with(2, words);
    }
}

#[test]
fn a_huge_file_and_a_long_chain_of_bases_are_refused() {
    let folder = Folder::new();
    folder.write("huge.toml", "#".repeat(5 << 20));
    folder.run("run huge.toml").fails_with(2, &["huge.toml", "limit is 4194304"]);
    for link in 0..17 {
        folder.write(
            &format!("{link}.toml"),
            if link == 16 { String::new() } else { format!("base = '{}.toml'", link + 1) },
        );
    }
    folder.ok("run 1.toml --seconds 0");
    folder.run("run 0.toml").fails_with(2, &["limit is 16"]);
}

#[test]
fn the_printed_constants_run_as_their_scenario_does() {
    let folder = Folder::new();
    folder.write(
        "own.toml",
        format!("base = 'late-bridge'\n{CLEAN}\n[[nests]]\nname = 'x'\nset.ant.sight = 0.1\n[goal]\nrid_of = 'ant'\n"),
    );
    for name in Catalogue::builtin().scenario_names().filter(|&name| name != "swarm").chain(["own.toml"]) {
        folder.write("mine.toml", folder.ok(&format!("constants {name}")));
        assert_eq!(
            folder.json("run mine.toml --seed 1 --seconds 2"),
            folder.json(&format!("run {name} --seed 1 --seconds 2")),
            "{name}"
        );
    }
}

#[test]
fn later_wins_from_the_scenario_to_a_live_change_to_the_colony_to_the_entity() {
    let mut world = world_of(
        "base = 'empty'\nant.health = 11\nnests = [{ name = 'plain' }, { name = 'tough', set.ant.health = 33 }]",
    );
    let health = |world: &mut antnest::World, placement: Placement| {
        let id = world.add_entity(&placement.at(vec2(9.0, 9.0))).unwrap();
        world.get(id).unwrap().health()
    };
    assert_eq!(health(&mut world, Placement::of("ant")), 11);
    world.apply(&antnest::Action::set("ant.health", 22)).unwrap();
    assert_eq!(health(&mut world, Placement::of("ant")), 22);
    assert_eq!(health(&mut world, Placement::of("ant").nest("tough")), 33);
    assert_eq!(health(&mut world, Placement::of("ant").nest("tough").set("ant.health", 44)), 44);
}

#[test]
fn a_base_is_found_beside_its_file_and_lists_add_to_it_by_name() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("in")).unwrap();
    folder.write("in/base.toml", "ant.count = 2");
    folder.write(
        "in/top.toml",
        "base = 'base.toml'\nnests = [{ name = 'home', set.ant.count = 5 }, { name = 'away', at = [9, 9] }]",
    );
    let json = folder.json("run in/top.toml --seconds 0");
    assert_eq!((&json["colonies"]["home"]["population"]["ant"], &json["population"]["ant"]), (&5.into(), &7.into()));
}

#[test]
fn timed_actions_happen_at_their_time_and_one_that_can_t_is_told() {
    let mut world = world_of(
        "base = 'empty'\nactions = [{ seconds = 2, do = 'remove', id = 9 }, { seconds = 1, do = 'add', species = 'leaf' }]",
    );
    world.run_for(29.0 / 30.0);
    assert_eq!(world.summary().population["leaf"], 0);
    world.process();
    assert_eq!(world.summary().population["leaf"], 1);
    world.run_for(1.0);
    assert!(world.summary().notices[0].contains("no entity 9"));
}
