//! The rules that a first-time author would expect: of messages, final states, ways back and the world's edge.

use antnest::testing::{self, Lab};
use antnest::{Catalogue, FindingKind, Id, Scenario, World, vec2};
use proptest::prelude::*;

use crate::support::{Folder, scenario, seeded, world_of};

/// One creature of the species `m`, with these states, the first of which is `a`.
fn file(states: &str) -> String {
    format!(
        "base = 'empty'\nentities = [{{ species = 'm', at = [100, 100] }}]\n[species.m]\nstart = 'a'\n[species.m.states]\n{states}"
    )
}

fn lab(states: &str) -> (Lab, Id) {
    let mut lab = Lab::on(&Scenario::from_toml(&file(states), &Catalogue::builtin()).unwrap());
    let id = lab.place("m", [100.0, 100.0]);
    (lab, id)
}

fn count(world: &World, word: &str) -> f64 {
    world.figure(&format!("m.{word}")).unwrap()
}

#[test]
fn a_message_outlives_a_transition_that_took_no_notice_of_it() {
    let answers = r#"b.check_conditions = [{ to = "c", reason = "heard", when = "hears('hi')" }]
        c = {}"#;
    let (mut lab, id) = lab(&format!("a.check_conditions = [{{ to = 'b', reason = 'on', when = 'true' }}]\n{answers}"));
    lab.send(id, "hi");
    lab.send(id, "later");
    lab.expect(id, "b", "on");
    lab.expect(id, "c", "heard");

    for notice in [
        r#"when = "hears('hi')" }]"#,
        r#"when = "message().name != ''" }]"#,
        r#"when = "true", then = "say('!') if hears('hi')" }]"#,
        "when = 'true' }]\na.exit = 'say(message().name)'",
        "when = 'true' }]\nb.can = [{ name = 'nod', when = \"hears('hi')\", do = 'pass' }]",
    ] {
        let (mut lab, id) =
            self::lab(&format!("a.check_conditions = [{{ to = 'b', reason = 'on', {notice}\n{answers}"));
        lab.send(id, "hi");
        lab.expect(id, "b", "on");
        lab.expect_stay_for(1.0, id);
    }
}

#[test]
fn a_message_that_every_state_answers_is_never_lost() {
    // A state's ticks, where its timer leads, where its answer leads, and whether it answers by an ability instead.
    type Plan = (u32, usize, usize, bool);
    let state = (1..12u32, 0..4usize, 0..4usize, any::<bool>());
    let cases = (prop::collection::vec(state, 4), prop::collection::vec(0..90u32, 1..20));
    let property = |(states, ticks): (Vec<Plan>, Vec<u32>)| {
        let mut text = String::new();
        for (name, (timer, timed, answered, by_an_ability)) in "abcd".chars().zip(states) {
            let [timed, answered] = [timed, answered].map(|to| &"abcd"[to..=to]);
            let timer =
                format!("{{ to = '{timed}', reason = 'time', when = 'after({})' }}", (timer as f32 + 0.5) / 30.0);
            let heard = r#"when = "hears('hi')""#;
            let counted = r#""count('answers')""#;
            text += &match by_an_ability {
                true => format!(
                    "{name} = {{ check_conditions = [{timer}], can = [{{ name = 'x', {heard}, do = {counted} }}] }}\n"
                ),
                false => format!(
                    "{name}.check_conditions = [{timer}, {{ to = '{answered}', reason = 'hi', {heard}, then = {counted} }}]\n"
                ),
            };
        }
        let (mut lab, id) = lab(&text);
        for tick in 0..150 {
            for _ in ticks.iter().filter(|&&due| due == tick) {
                lab.send(id, "hi");
            }
            lab.step();
        }
        // An edge's answer may be followed, in the same tick, by that of the next state's ability.
        let answers = count(lab.world(), "answers") as usize;
        prop_assert!((ticks.len()..=2 * ticks.len()).contains(&answers), "{answers} answers:\n{text}");
        prop_assert!(text.contains("can =") || answers == ticks.len());
        Ok(())
    };
    seeded(120).run(&cases, property).unwrap();
}

#[test]
fn deferred_messages_never_keep_out_one_that_would_be_heard() {
    let (mut lab, id) =
        lab(r#"a = { defers = ["order"], check_conditions = [{ to = "b", reason = "open", when = "hears('open')" }] }
        b.think = "count('served') if hears('order')""#);
    for _ in 0..100 {
        lab.send(id, "order");
    }
    lab.send(id, "open");
    lab.expect(id, "b", "open");
    lab.wait(3.0);
    assert_eq!(count(lab.world(), "served"), 32.0);
}

#[test]
fn cancel_withdraws_what_was_sent_before_it_and_nothing_else() {
    let ring = |seconds: f32| format!("\"send(id(), new_message('ring').delayed({seconds}))\"");
    let rings = |entry: &str, later: &str| {
        let (mut lab, id) = lab(&format!(
            "a = {{ entry = [{entry}], check_conditions = [{{ to = 'b', reason = 'on', when = 'after(0.5)' }}] }}
             b = {{ entry = [{later}], think = \"count('rings') if (hears('ring') if after(0.01) else false)\" }}"
        ));
        lab.send(id, antnest::Message::new("ring").delayed(2.0));
        lab.wait(3.0);
        count(lab.world(), "rings") - 1.0
    };
    let cancel = "\"cancel('ring')\"";
    assert_eq!(rings(&ring(1.0), ""), 1.0);
    assert_eq!(rings(&ring(1.0), cancel), 0.0);
    assert_eq!(rings(&ring(0.534), ""), 1.0);
    assert_eq!(rings(&ring(0.534), cancel), 0.0, "it came in the very tick of the transition");
    assert_eq!(rings(&format!("{}, {cancel}", ring(1.0)), ""), 0.0);
    assert_eq!(rings(&ring(1.0), &format!("{cancel}, {}", ring(1.0))), 1.0);
}

#[test]
fn a_final_child_means_that_its_parent_is_done() {
    let states = r#"a = { first = "work", check_conditions = [{ to = "over", reason = "done", when = "is_done()" }] }
        work = { within = "a", check_conditions = [{ to = "end", reason = "on", when = "after(1) or is_done()" }] }
        end = { within = "a", final = true }
        over.final = true"#;
    let (mut lab, id) = lab(states);
    lab.expect_stay_for(0.9, id);
    lab.expect_within(0.2, id, "end", "on");
    assert_eq!(lab.world().explain(id).unwrap().next().unwrap().reason, "done");
    lab.expect(id, "over", "done");

    let any = "from_any_state = [{ to = 'work', reason = 'again', when = 'age() > 1.01' }]\n[species.m.states]";
    let mut world = world_of(&file(states).replace("[species.m.states]", any).replace("\"is_done()\"", "'false'"));
    world.run_for(1.1);
    assert_eq!(world.summary().transitions["m"]["end->work"], 1);
    assert!(!world.summary().transitions["m"].contains_key("over->work"));
}

#[test]
fn a_remembered_child_keeps_its_way_back() {
    let (mut lab, id) = lab(
        r#"a = { first = "patrol", remembers = true, check_conditions = [{ to = "fight", reason = "foe", when = "hears('foe')" }] }
        patrol = { within = "a", check_conditions = [{ to = "look", reason = "noise", when = "age() < 0.1" }] }
        look = { within = "a", check_conditions = [{ back = true, reason = "nothing", when = "after(1)" }] }
        fight.check_conditions = [{ to = "a", reason = "won", when = "true" }]"#,
    );
    lab.expect(id, "look", "noise");
    lab.send(id, "foe");
    lab.expect(id, "fight", "foe");
    lab.expect(id, "look", "won");
    lab.expect_within(2.0, id, "patrol", "nothing");
}

#[test]
fn a_way_back_lasts_as_long_as_the_state_that_it_leads_to() {
    let states = "a.check_conditions = [{ to = 'stunned', reason = 'hit', when = 'age() < 0.1' }]
        stunned.check_conditions = [{ back = true, reason = 'over', when = 'after(2)' }]
        apart = {}";
    let mut world = world_of(&file(states));
    world.run_for(1.0);
    for edit in [("'over',", "'over', off = true,"), ("'hit',", "'hit', off = true,")] {
        world.replace_machines(&file(&states.replace(edit.0, edit.1))).unwrap();
    }
    let folder = Folder::new();
    world.save(folder.path("a.save")).unwrap();
    let mut world = World::load(folder.path("a.save"), &Catalogue::builtin()).unwrap();
    world.run_for(2.0);
    assert_eq!(world.summary().transitions["m"]["stunned->a"], 1);

    let (mut lab, id) = lab(states);
    lab.resume(id, "apart", 0.0);
    lab.resume(id, "stunned", 2.0);
    lab.expect(id, "apart", "over");
}

#[test]
fn a_route_between_two_points_of_the_world_stays_inside_it() {
    let walk = |wall: &str, to: &str, size: &str| {
        let states = format!(
            r#"a.entry = ["walk_at(200)", "head_for({to})", "count('ways') if can_reach({to})"]
            a.think = ["count('outside') if not nest().field.contains(location())", "count('there') if is_within(1, {to})"]"#
        );
        let mut world = world_of(&format!("world.size = {size}\nwalls = [{wall}]\n{}", file(&states)));
        world.run_for(9.0);
        ["ways", "there", "outside"].map(|word| count(&world, word) > 0.0)
    };
    for size in ["[640, 480]", "[512, 256]", "[600.3, 470.7]"] {
        assert_eq!(walk("{ from = [300, 0], to = [300, 480] }", "vec2(400, 100)", size), [false; 3]);
        assert_eq!(walk("{ from = [0, 150], to = [640, 150] }", "vec2(100, 250)", size), [false; 3]);
        assert_eq!(walk("{ from = [300, 0], to = [300, 230] }", "vec2(400, 0)", size), [true, true, false]);
        assert_eq!(walk("{ from = [300, 0], to = [300, 480] }", "vec2(700, 100)", size), [true; 3]);
    }
}

#[test]
fn a_wall_near_the_edge_pushes_no_newborn_off_its_field() {
    let world = world_of(
        "base = 'empty'\nworld.tiles = [1, 2]\nwalls = [{ from = [10, 470], to = [630, 470] }]\nleaf.count = 400",
    );
    let on_the_first = world.entities().take(400).all(|leaf| world.nests()[0].field.contains(leaf.location()));
    assert!(on_the_first && world.entities().all(|leaf| leaf.location().cmple(vec2(640.0, 960.0)).all()));
}

const JITTER: &str =
    "a = { think = 'step(vec2(30, 0))', check_conditions = [{ to = 'b', reason = 'x', when = 'after(0.1)' }] }
    b = { think = 'step(vec2(-30, 0))', check_conditions = [{ to = 'a', reason = 'y', when = 'after(0.1)' }] }";

fn kinds_found(states: &str) -> Vec<FindingKind> {
    let mut world = world_of(&file(states));
    world.run_for(45.0);
    let flapping = world.findings().iter().filter(|finding| finding.kind == FindingKind::Flapping);
    assert_eq!(flapping.count(), world.summary().flapping.len());
    world.findings().iter().map(|finding| finding.kind).collect()
}

#[test]
fn one_watch_finds_a_dither_a_jitter_and_a_chatter_but_not_a_walk() {
    let back = |name: &str| format!("{name}.check_conditions = [{{ to = 'a', reason = 'no', when = 'true' }}]\n");
    let dither = "a.check_conditions = [{ to = 'b', reason = 'b', when = 'random() < 0.3' },
        { to = 'c', reason = 'c', when = 'random() < 0.5' }, { to = 'd', reason = 'd', when = 'true' }]\n";
    assert_eq!(kinds_found(&[dither.to_owned(), back("b"), back("c"), back("d")].concat()), [FindingKind::Loop]);
    assert_eq!(kinds_found(JITTER), [FindingKind::Flapping]);
    assert_eq!(kinds_found(&JITTER.replace("-30", "30")), []);
    assert_eq!(kinds_found(&JITTER.replace("step(vec2(-30, 0))'", "count(\"strokes\")'").replace("30", "0")), []);
    assert_eq!(kinds_found(&JITTER.replace("{ think", "{ patient = true, think")), []);
    let chatter = r#"a.check_conditions = [{ to = "b", reason = "x", when = "true" }]
        b = { think = "shout('m', 100, 'ping')", check_conditions = [{ to = "a", reason = "y", when = "hears('ping')" }] }"#;
    assert_eq!(kinds_found(chatter), [FindingKind::Stuck]);
}

#[test]
fn the_watch_s_counts_go_on_across_a_save() {
    let folder = Folder::new();
    folder.write("a.toml", file(JITTER));
    for (scenario, first) in [("a.toml", 2.0), ("a.toml", 0.2), ("twitchy-guard", 1.0)] {
        folder.ok(&format!("run {scenario} --seed 1 --seconds {first} --save a.save"));
        let parts = folder.json(&format!("run a.save --seconds {}", 9.0 - first));
        let whole = folder.json(&format!("run {scenario} --seed 1 --seconds 9"));
        assert!(whole["flapping"][0].is_object());
        assert_eq!((&parts["findings"], &parts["flapping"]), (&whole["findings"], &whole["flapping"]));
    }
}

#[test]
fn an_edge_that_was_never_asked_is_not_said_to_have_never_held() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        file(
            "a.check_conditions = [{ to = 'b', reason = 'no', when = 'false' }]
        b.check_conditions = [{ to = 'a', reason = 'yes', when = 'true' }]",
        ),
    );
    for command in ["run a.toml --seed 1", "check a.toml --seeds 1 --seconds 9"] {
        let text = folder.ok(command);
        assert!(text.contains("(no): it never held") && text.contains("(yes): it was never asked"), "{text}");
    }
}

#[test]
fn a_creature_that_is_meant_to_be_motionless_is_not_stuck() {
    let findings = testing::findings(&scenario("twitchy-guard", &[]), 1, 70.0).unwrap();
    assert_eq!(Vec::from_iter(findings.iter().map(|finding| finding.kind)), [FindingKind::Flapping]);
}
