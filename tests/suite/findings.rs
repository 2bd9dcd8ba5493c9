//! `check` finds planted bugs of every kind, and `explain` and `extract` follow them up.

use antnest::testing;
use antnest::{Catalogue, Condition, Creature, Finding, FindingKind, Id, Scenario, Species, State, vec2};

use crate::programs;
use crate::support::{Folder, Ran, every_scenario, scenario};

antnest::constants! {
    struct Plant {
        /// Which bug it has.
        bug: u32 = 0, 0..=9, Plain;
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Buggy(Option<Id>);

type Edge = Condition<Buggy>;

static CHOOSING: State<Buggy> = State::new("choosing").check_conditions(&[
    Edge::new(&FETCHING, "0", |me| (me.constants.bug == 0).into()),
    Edge::new(&WALKING, "1", |me| (me.constants.bug == 1).into()),
    Edge::new(&CIRCLING, "2", |me| (me.constants.bug == 2).into()),
    Edge::new(&ONE, "3", |me| (me.constants.bug == 3).into()),
    Edge::new(&TICK, "4", |me| (me.constants.bug == 4).into()),
]);
static FETCHING: State<Buggy> = State::<Buggy>::new("fetching")
    .entry(|me| me.memory.0 = me.look_for("leaf", 999.0).nearest().map(|leaf| leaf.id))
    .check_conditions(&[Edge::new(&CHOOSING, "I am at it", |me| me.is_near(me.memory.0, 5.0))]);
static WALKING: State<Buggy> = State::<Buggy>::new("walking")
    .entry(|me| {
        me.walk_at(90.0);
        me.head_for(vec2(300.0, 100.0));
    })
    .check_conditions(&[Edge::new(&CHOOSING, "I am there", |me| me.is_within(5.0, vec2(312.0, 100.0)))]);
static CIRCLING: State<Buggy> =
    State::<Buggy>::new("circling").at_most(9.0).think(|me| me.step(me.bearing(2.0) * 50.0));
static ONE: State<Buggy> = State::new("one").check_conditions(&[Edge::after(&TWO, "on", |_| 0.0)]);
static TWO: State<Buggy> = State::new("two").check_conditions(&[Edge::after(&THREE, "on", |_| 0.0)]);
static THREE: State<Buggy> = State::new("three").check_conditions(&[Edge::after(&ONE, "on", |_| 0.0)]);
static TICK: State<Buggy> = State::new("tick").check_conditions(&[Edge::after(&TOCK, "on", |_| 0.09)]);
static TOCK: State<Buggy> = State::new("tock").check_conditions(&[Edge::after(&TICK, "on", |_| 0.05)]);

impl Creature for Buggy {
    type Constants = Plant;
    const START: &'static State<Self> = &CHOOSING;
}

const SCENE: &str = "base = 'empty'
leaf.lifespan = 2
entities = [{ species = 'buggy', at = [100, 100] }, { species = 'leaf', at = [200, 200] }]
";

const IN_A_FILE: &str = r#"
[species.buggy]
start = "choosing"
constants.bug = 0
memory.leaf = "entity"
[species.buggy.states]
choosing.check_conditions = [
    { to = "fetching", reason = "0", when = "bug == 0" },
    { to = "walking", reason = "1", when = "bug == 1" },
    { to = "circling", reason = "2", when = "bug == 2" },
    { to = "one", reason = "3", when = "bug == 3" },
    { to = "tick", reason = "4", when = "bug == 4" },
]
fetching.entry = "leaf = look_for('leaf', 999).nearest()"
fetching.check_conditions = [{ to = "choosing", reason = "I am at it", when = "is_near(leaf, 5)" }]
walking.entry = ["walk_at(90)", "head_for(vec2(300, 100))"]
walking.check_conditions = [{ to = "choosing", reason = "I am there", when = "is_within(5, vec2(312, 100))" }]
circling = { at_most = 9, think = "step(bearing(2) * 50)" }
one.check_conditions = [{ to = "two", reason = "on", when = "true" }]
two.check_conditions = [{ to = "three", reason = "on", when = "true" }]
three.check_conditions = [{ to = "one", reason = "on", when = "true" }]
tick.check_conditions = [{ to = "tock", reason = "on", when = "after(0.09)" }]
tock.check_conditions = [{ to = "tick", reason = "on", when = "after(0.05)" }]
"#;

fn findings_in(toml: &str) -> Vec<Finding> {
    let catalogue = Catalogue::builtin().with_species(Species::new::<Buggy>("buggy"));
    testing::findings(&Scenario::from_toml(toml, &catalogue).unwrap(), 2, 70.0).unwrap()
}

#[test]
fn each_planted_bug_is_found_once_in_rust_and_in_a_file() {
    let bugs = [
        (FindingKind::Stuck, &["fetching"][..], "its target is still there: no"),
        (FindingKind::Stuck, &["walking"], "at its nearest: distance 12 < 5: no"),
        (FindingKind::Stuck, &["circling"], "`at_most` of 9 s"),
        (FindingKind::Loop, &["one", "three", "two"], "three → one: on"),
        (FindingKind::Flapping, &["tick", "tock"], "in 10 s"),
    ];
    for (bug, (kind, states, words)) in bugs.into_iter().enumerate() {
        for machine in ["", IN_A_FILE] {
            let findings = findings_in(&format!("buggy.bug = {bug}\n{SCENE}{machine}"));
            let [finding] = &findings[..] else { panic!("bug {bug}: {findings:#?}") };
            let mut found = finding.states.clone();
            found.sort();
            assert!(finding.kind == kind && found == states && finding.text.contains(words), "{finding:#?}");
            assert_eq!((finding.id.unwrap().to_string(), finding.seed), ("1".to_owned(), 1));
        }
    }
}

#[test]
fn one_that_waits_for_a_reason_is_not_stuck() {
    let waits =
        "fetching.check_conditions = [{ to = \"choosing\", reason = \"I am at it\", when = \"is_near(leaf, 5)\" }]";
    for excuse in [
        "fetching.patient = true",
        "fetching.final = true",
        "fetching.think = \"count('tries') if chance(1) else none\"",
        "fetching.check_conditions = [{ to = 'choosing', reason = 'I give up', when = 'after(100)' }]",
    ] {
        assert_eq!(findings_in(&format!("{SCENE}{}", IN_A_FILE.replace(waits, excuse))), [], "{excuse}");
    }
}

#[test]
fn no_built_in_scenario_but_the_twitchy_guard_has_a_finding() {
    for (name, scenario) in every_scenario() {
        let first = testing::findings(&scenario, 2, 70.0).unwrap().first().map(|finding| finding.kind);
        assert_eq!(first, (name == "twitchy-guard").then_some(FindingKind::Flapping), "{name}");
    }
    assert_eq!(testing::findings(&scenario("twitchy-guard", &["soldier.calm_down=0.05"]), 1, 30.0).unwrap().len(), 1);
}

#[test]
fn check_counts_the_seeds_and_prints_the_command_that_shows_it() {
    let folder = Folder::new();
    folder.write("my bug.toml", format!("{SCENE}{IN_A_FILE}"));
    let ran = Ran::of(folder.command(crate::support::PROGRAM).args(["check", "my bug.toml", "--seeds", "3", "--json"]));
    let finding = &serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["findings"][0];
    assert!(ran.code == Some(1) && finding["kind"] == "stuck" && finding["seeds"] == 3, "{ran:?}");
    let tail = format!("--seed 1 --pause-at {} --select 1", finding["tick"]);
    assert!(finding["command"].as_str().unwrap().ends_with(&tail));
    assert!(folder.ok("check classic --seeds 2 --seconds 9").ends_with("No findings.\n"));
}

#[test]
fn check_finds_a_panic() {
    let ran =
        Ran::of(Folder::new().command(programs::built("clumsy").to_str().unwrap()).args(["check", "--seeds", "2"]));
    assert!(
        ran.code == Some(1)
            && ran.out.contains("panic, in 2 of 2 seeds")
            && ran.out.contains("--pause-at 31 --select 1"),
        "{ran:?}"
    );
}

#[test]
fn an_edge_that_an_earlier_one_always_beats_is_told_from_one_that_never_holds() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "[[species.ant.states.exploring.check_conditions]]\nto = 'seeking'\nreason = 'greed'\nwhen = 'leaves.any()'",
    );
    for command in ["run a.toml --seed 1", "check a.toml --seeds 2 --seconds 20"] {
        let text = folder.ok(command);
        assert!(text.contains("(I see a leaf): it held, but `greed` came first"), "{text}");
        assert!(text.contains("(I can't get to the leaf): it never held"), "{text}");
    }
}

#[test]
fn a_stuck_creature_is_found_at_the_same_tick_across_a_save_and_can_be_explained_and_kept_as_a_test() {
    let folder = Folder::new();
    folder.write("a.toml", format!("buggy.bug = 1\n{SCENE}{IN_A_FILE}"));
    folder.ok("run a.toml --seed 1 --seconds 20 --save a.save");
    let findings = folder.json("run a.save --seconds 20 --save a.save")["findings"].clone();
    assert!(findings[0]["kind"] == "stuck" && findings == folder.json("run a.toml --seed 1 --seconds 40")["findings"]);

    let text = folder.ok("explain a.save --id 1");
    assert!(
        text.contains("walking -> choosing (I am there): distance 12 < 5: no") && text.contains("is stuck"),
        "{text}"
    );
    folder.run("explain a.save --id 77").fails_with(2, &["no entity 77", "buggy 1"]);

    let test = folder.ok("extract a.save --id 1");
    assert!(
        test.contains("stays = true") && test.contains("state = \"walking\"") && !test.contains("a.save"),
        "{test}"
    );
    folder.write("t.toml", test);
    folder.ok("test t.toml");
}

#[test]
fn a_moment_that_no_scene_repeats_falls_back_on_a_save() {
    let folder = Folder::new();
    let edge = "{ to = 'b', reason = 'my lucky day', when = 'random() < 0.001 and age() > 1' }";
    folder.write("a.toml", format!("base = 'empty'\nx.count = 99\n[species.x]\nstart = 'a'\nstates = {{ a.check_conditions = [{edge}], b = {{}} }}"));
    folder.ok("run a.toml --seed 1 --seconds 3 --trace trace.csv");
    folder.ok("run a.toml --seed 1 --seconds 0 --save a.save");
    let id = &folder.table("trace.csv")[1][1];
    for extract in [format!("extract a.save --id {id} --out t.toml"), format!("extract a.save --id {id}")] {
        let ran = folder.run(&extract);
        ran.fails_with(0, &["no small scene"]);
        if !ran.out.is_empty() {
            folder.write("t.toml", ran.out);
        }
        folder.ok("test t.toml");
    }
}
