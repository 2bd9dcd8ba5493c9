//! Machines in scenario files: what they do, how they merge, and changing them in a running world.

use antnest::testing::Lab;
use antnest::{Action, Catalogue, Scenario, Summary, World};

use crate::support::{Folder, world_of};

pub const SNAIL: &str = r#"
[species.snail]
start = "crawling"
memory = { frights = "number", threat = "entity" }
constants.shyness = { value = 40, range = [0, 500], unit = "pixels", about = "It hides when an ant is this near." }

[species.snail.states.crawling]
think = ["step(bearing(1) * 12)"]
check_conditions = [
    { to = "hiding", reason = "an ant is near", when = "look_for('ant', shyness).any()", then = ["say('Eek!')"] },
]

[species.snail.states.hiding]
entry = ["frights = frights + 1", "threat = look_for('ant', shyness).nearest()"]
check_conditions = [
    { to = "crawling", reason = "I feel safe", when = "after(3) and not is_near(threat, shyness)" },
    { to = "crawling", reason = "I am used to it", when = "frights > 3" },
]
"#;

fn scenario_of(toml: &str) -> Scenario {
    Scenario::from_toml(toml, &Catalogue::builtin()).unwrap()
}

fn remodel(toml: &str) -> Action {
    let file: toml::Table = toml.parse().unwrap();
    toml::toml! { do = "remodel" }.into_iter().chain(file).collect::<toml::Table>().try_into().unwrap()
}

#[test]
fn each_shipped_file_gives_the_same_run_as_its_rust_table() {
    let folder = Folder::new();
    let settings: [(&str, &[&str]); 5] = [
        ("classic", &[]),
        ("garden", &[]),
        ("guard", &[]),
        (
            "garden",
            &["ant.picks=nearest", "ant.sight=170", "ant.drop_spread=150", "nest.radius=60", "spider.per_second=1"],
        ),
        (
            "garden",
            &["spider.margin=1", "spider.remains=1", "soldier.leash=5", "soldier.calm_down=0", "spider.per_second=2"],
        ),
    ];
    for species in ["ant", "spider", "soldier"] {
        let file = folder.ok(&format!("machine {species}"));
        folder.write("mine.toml", &file);
        folder.ok("test mine.toml");
        let machine = &file[file.find("\n[species.").unwrap()..];
        for (seed, (base, settings)) in (1..).zip(settings) {
            let run = |machine: &str| {
                let attack = "actions = [{ seconds = 0, do = 'steer', walk = [1, 0], aim = [590, 300], fire = true }]";
                let mut scenario = scenario_of(&format!("base = '{base}'\nplayer.health = 300\n{attack}\n{machine}"));
                for (key, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
                    scenario.set(key, value).unwrap();
                }
                let mut world = scenario.build(seed).unwrap();
                world.run_for(90.0);
                let Summary { counts, transitions, state_share, notices, .. } = world.summary();
                (counts, transitions, state_share, notices, Vec::from_iter(world.entities().map(|it| it.location())))
            };
            assert_eq!(run(machine), run(""), "{species} in {base} with {settings:?}");
        }
        let constants =
            |file: &str| folder.ok(&format!("constants {file}")).split("\n[species").next().unwrap().to_owned();
        assert_eq!(constants("mine.toml"), constants(if species == "soldier" { "garden" } else { "classic" }));
    }
}

#[test]
fn a_species_that_exists_only_in_rust_says_what_can_be_changed() {
    Folder::new().run("machine forager").fails_with(2, &["with no file", "constants", "ant, spider, soldier"]);
}

#[test]
fn the_ant_from_a_file_brings_in_more_by_following_scent() {
    let harvest = |marking: u32| {
        crate::support::run("trail", &[&format!("sniffer.marking={marking}")], 1, 120.0).counts["food.delivered"]
    };
    assert!(harvest(1) > 2 * harvest(0), "{} against {}", harvest(1), harvest(0));
    assert!(Folder::new().ok("machine sniffer").contains("[species.sniffer]"));
}

#[test]
fn conditions_explain_themselves_in_the_file_s_own_words() {
    let mut lab = Lab::on(&scenario_of(SNAIL));
    let snail = lab.place("snail", [100.0, 100.0]);
    let ant = lab.place("ant", [130.0, 100.0]);
    lab.hold(ant);
    let checks =
        |lab: &Lab| Vec::from_iter(lab.world().explain(snail).unwrap().ways_out.iter().map(|it| it.check.to_string()));
    assert_eq!(checks(&lab), ["nearest ant, distance 30 < shyness 40: yes"]);
    lab.expect(snail, "hiding", "an ant is near");
    let safe = "time in state 0.03 ≥ 3: no, and not (ant 2, distance 30 < shyness 40: yes): no (not needed)";
    assert_eq!(checks(&lab), [safe, "frights 1 > 3: no"]);
}

#[test]
fn what_never_happened_is_said_in_plain_words() {
    let mut lab = Lab::new();
    let sentry = lab.place("sentry", [0.0, 0.0]);
    let why = lab.world().explain(sentry).unwrap().ways_out[2].check.to_string();
    assert!(why.ends_with("never hurt, so no"), "{why}");
}

/// What a creature says of an expression.
fn value_of(expression: &str) -> String {
    let folder = Folder::new();
    let own = "memory = { n = 'number', who = 'entity' }\nconstants.route = [[1, 2], [3, 4]]";
    let state = format!("states.a.entry = [\"n = 7\", \"n = {expression}\", \"say('', n)\"]");
    folder.write("a.toml", format!("base = 'empty'\nx.count = 1\n[species.x]\nstart = 'a'\n{own}\n{state}"));
    folder.ok("run a.toml --seconds 0 --log log.csv");
    folder.table("log.csv")[1][4].trim().to_owned()
}

#[test]
fn expressions_mean_what_they_would_in_python() {
    for (expression, value) in [
        ("1 + 2 * 3 - 4 / 2", "5"),
        ("-2 ** 2 + 2 ** -1", "-3.5"),
        ("2 ** 3 ** 2", "512"),
        ("-7 % 3 + 7 // 2", "5"),
        ("1 if not 1 > 2 and True else 2", "1"),
        ("1 if false else 2 if who is None else 3", "2"),
        ("route[-1].x + route[2].y + len(route)", "7"),
        ("(vec2(3, 4) * 2).length() + .5", "10.5"),
    ] {
        assert_eq!(value_of(expression), value, "{expression}");
    }
}

#[test]
fn what_is_missing_compares_false_and_changes_nothing() {
    for expression in ["1 / 0", "(-1) ** 0.5", "who.location.x", "1 if who.health < 5 or who.health >= 5 else 7"] {
        assert_eq!(value_of(expression), "7", "{expression}");
    }
    let mut world = world_of("x.count = 1\n[species.x]\nstart = 'a'\nstates.a.think = ['step(facing() * (1 / 0))']");
    world.process();
    assert_eq!(world.summary().notices, ["a `x` divided by zero in `think` of state `a`"]);
}

#[test]
fn changes_merge_by_name_and_new_edges_go_first() {
    let changes = r#"
        [species.ant.states.seeking]
        check_conditions = [
            { reason = "I can't get to the leaf", off = true },
            { to = "resting", reason = "the leaf is gone", when = "is_gone(target)" },
            { to = "resting", reason = "I am lazy", when = "after(9)" },
            { to = "hunting", reason = "this leads to a state that is off", when = "true" },
        ]
        [species.ant.states.resting]
        [species.ant.states.hunting]
        off = true
    "#;
    let mut lab = Lab::on(&scenario_of(changes));
    let ant = lab.put("ant", "seeking", [0.0, 0.0]);
    let ways = Vec::from_iter(lab.world().explain(ant).unwrap().ways_out.iter().map(|way| (way.to, way.reason)));
    assert_eq!(ways, [("resting", "I am lazy"), ("delivering", "I have the leaf"), ("resting", "the leaf is gone")]);
}

#[test]
fn a_lonely_state_and_a_message_that_nothing_sends_or_hears_are_pointed_out() {
    let world = world_of("[species.ant.states.napping]\nthink = [\"send(id(), 'wkae') if hears('wake') else none\"]");
    let expected = [
        "nothing hears the message `wkae`: did you mean `wake`?",
        "nothing leads to the state `napping` of `ant`: add an edge to it, or put states within it",
        "nothing sends the message `wake`: did you mean `wkae`?",
    ];
    assert_eq!(world.summary().notices, expected);
}

#[test]
fn a_running_world_takes_a_new_machine_and_keeps_states_and_memory_by_name() {
    let mut lab = Lab::on(&scenario_of(SNAIL));
    let hider = lab.put("snail", "hiding", [0.0, 0.0]);
    let crawler = lab.place("snail", [99.0, 0.0]);
    lab.remember(hider, "frights", 2);
    lab.wait(1.0);
    let changed = SNAIL
        .replace("crawling", "sliding")
        .replace("frights > 3", "frights > 1")
        .replace("{ frights", "{ mood = 'flag', frights");
    lab.apply(remodel(&changed));
    let kept = lab.entity(hider).brain();
    let fresh = lab.entity(crawler).brain();
    assert_eq!(
        (kept.state(), kept.entered().count(), fresh.state(), fresh.entered().count()),
        ("hiding", 0, "sliding", 30)
    );
    lab.expect(hider, "sliding", "I am used to it");
}

#[test]
fn swapping_the_rust_ant_for_its_file_in_mid_run_changes_nothing() {
    let file = Folder::new().ok("machine ant");
    let machine = file[file.find("\n[species.").unwrap()..].split("[[tests]]").next().unwrap();
    let [plain, swapped] = [false, true].map(|swaps| {
        let mut world = world_of("");
        for action in [remodel(machine), remodel("species = {}")] {
            world.run_for(20.0);
            assert!(!swaps || world.apply(&action).is_ok());
        }
        world.run_for(20.0);
        world.checksum()
    });
    assert_eq!(plain, swapped);
}

#[test]
fn a_save_carries_its_machines_and_sprites_and_opens_without_their_files() {
    let folder = Folder::new();
    folder.write("snail.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='9'/></svg>");
    folder.write(
        "a.toml",
        format!("snail.count = 9\n{}", SNAIL.replace("start =", "look = { sprite = 'snail.svg' }\nstart =")),
    );
    let straight = folder.json("run a.toml --seed 1 --set snail.shyness=70 --seconds 20");
    folder.ok("run a.toml --seed 1 --set snail.shyness=70 --seconds 10 --save a.save");
    for name in ["a.toml", "snail.svg"] {
        std::fs::remove_file(folder.path(name)).unwrap();
    }
    assert_eq!(folder.json("run a.save --seconds 10"), straight);
    folder.write("b.toml", folder.ok("constants a.save"));
    assert_eq!(folder.json("run b.toml --seed 1 --seconds 20")["transitions"], straight["transitions"]);
    assert!(World::load(folder.path("a.save"), &Catalogue::builtin()).unwrap().summary().population["snail"] == 9);
}

#[test]
fn a_file_s_constants_can_be_swept_and_its_machine_drawn() {
    let folder = Folder::new();
    folder.write("a.toml", format!("snail.count = 9\n{SNAIL}"));
    assert!(
        folder.ok("sweep a.toml --vary snail.shyness=5,90 --seeds 3 --seconds 9 --show snail.hiding").contains("more")
    );
    assert!(folder.ok("diagram snail a.toml").contains("crawling --> hiding: an ant is near"));
}

#[test]
fn the_test_command_reports_each_test_its_conditions_and_the_untested_edges() {
    let folder = Folder::new();
    let test = |name: &str, x: u32| {
        let entities =
            format!("entities = [{{ species = 'snail', at = [100, 100] }}, {{ species = 'ant', at = [{x}, 100] }}]");
        format!(
            "[[tests]]\nname = '{name}'\n{entities}\nexpect = {{ id = 1, to = 'hiding', reason = 'an ant is near' }}\n"
        )
    };
    folder.write("a.toml", format!("{SNAIL}{}{}", test("near", 130), test("far", 190)));
    let ran = folder.run("test a.toml");
    assert_eq!(ran.code, Some(1));
    for line in [
        "test near ... ok",
        "test far ... FAILED",
        "to `hiding` (an ant is near): nearest ant, distance 90 < shyness 40: no",
        "hiding -> crawling (I feel safe)",
        "test result: FAILED. 1 passed; 1 failed",
    ] {
        assert!(ran.out.contains(line), "`{line}` is not in:\n{}", ran.out);
    }
}

#[test]
fn a_chosen_text_may_name_a_side_and_anything_may_be_asked_whether_it_is_none() {
    let when = "look_for('nest' if frights == 0 else 'wild', 40).any() and message() == none and none == threat";
    let mut lab = Lab::on(&scenario_of(&SNAIL.replace("look_for('ant', shyness).any()", when)));
    let snail = lab.place("snail", [100.0, 100.0]);
    lab.place("ant", [110.0, 100.0]);
    lab.expect(snail, "hiding", "an ant is near");
}

#[test]
fn an_edge_written_with_no_brackets_is_kept_when_another_file_adds_one() {
    let folder = Folder::new();
    let edge = |reason| format!("{{ to = 'a', reason = '{reason}', when = 'false' }}");
    let states = "[species.snail.states.a]\ncheck_conditions";
    folder.write("base.toml", format!("species.snail.start = 'a'\n{states} = {}", edge("the first")));
    folder.write("more.toml", format!("base = 'base.toml'\n{states} = [{}]", edge("the second")));
    let diagram = folder.ok("diagram snail more.toml");
    assert!(diagram.contains("the first") && diagram.contains("the second"), "{diagram}");
}

#[test]
fn a_constant_with_an_accent_is_written_so_that_it_can_be_read() {
    let folder = Folder::new();
    folder.write("a.toml", SNAIL.replace("start = ", "constants.'größe' = 3\nstart = "));
    folder.write("b.toml", folder.ok("constants a.toml"));
    assert_eq!(folder.ok("constants b.toml").matches("größe").count(), folder.read("b.toml").matches("größe").count());
}

#[test]
fn renaming_a_state_in_a_running_world_keeps_the_mean_population() {
    let mut world = world_of(&format!("snail.count = 4\n{SNAIL}"));
    let folder = Folder::new();
    world.run_for(2.0);
    world.apply(&remodel(&SNAIL.replace("crawling", "creeping"))).unwrap();
    world.save(folder.path("a.save")).unwrap();
    assert_eq!(folder.json("run a.save --seconds 1")["mean_population"]["snail"], 4.0);
}

/// A chain of words on `look_for` is made in one step. One on a choice of two searches is made word by word.
#[test]
fn a_search_gives_the_same_answers_however_it_is_made() {
    let finds = |search: &str, narrowing: &str| {
        let think = format!("think = [\"count('finds') if {search}.{narrowing}.any()\", ");
        let wall = "walls = [{ from = [320, 0], to = [320, 480] }]";
        let mut world = world_of(&format!("snail.count = 9\n{wall}\n{}", SNAIL.replacen("think = [", &think, 1)));
        world.run_for(3.0);
        world.figure("snail.finds").unwrap()
    };
    let plain = "look_for('ant', 90)";
    let chosen = "(look_for('ant', 90) if age() >= 0 else look_for('leaf', 1))";
    let narrowings = ["around(vec2(320, 240))", "to_edge()", "in_cone(60)", "reachable()", "through_walls()"];
    let totals = narrowings.map(|narrowing| finds(plain, narrowing));
    assert_eq!(totals, narrowings.map(|narrowing| finds(chosen, narrowing)));
    assert!(totals.iter().all(|&total| total > 0.0) && totals[2] < totals[4], "{totals:?}");
}
