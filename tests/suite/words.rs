//! Shared memory, lists, `extends` and the other words, with saves, threads, tests and `extract`.

use antnest::testing::Lab;
use antnest::{Action, Catalogue, FileMe, Id, Outcome, Scenario, Vec2, World, vec2};

use crate::support::{Folder, scenario, world_of};

fn read(text: &str) -> Result<Scenario, antnest::Error> {
    Scenario::from_toml(&format!("base = 'empty'\n{text}"), &Catalogue::builtin())
}

fn ids(world: &World) -> Vec<Id> {
    world.entities().map(|entity| entity.id()).collect()
}

const HIVE: &str = r#"
base = "empty"
bee.count = 3
nests = [{ name = "a", at = [100, 100] }, { name = "b", at = [500, 100], set.bee.count = 2 }]
[species.bee]
start = "buzzing"
side = "nest"
memory = { seen = "number", mates = "number" }
shared = { total = "number", last = "entity", all = "entities", drift = "point" }
[species.bee.states.buzzing]
think = ["total += 2", "total -= 1", "seen = total", "last = id()", "drift += vec2(random(), 1)",
    "all.append(id()) if id() not in all and len(all) < 9 and age() < 0.01 and chance(1e5 / (1 + 1e6 * total))"]
can = [{ name = "count", when = "age() < 0.01 and look_for('friends', 5).count() < 99", do = "mates = look_for('friends', RANGE).count()" }]
check_conditions = [{ to = "swarming", reason = "enough", when = "total > 1e5 and last in all" }]
[species.bee.states.swarming]
"#;

#[test]
fn shared_memory_is_read_as_the_tick_began_and_written_in_id_order_within_one_colony() {
    let mut world = world_of(&HIVE.replace("RANGE", "999"));
    world.process();
    world.process();
    let bees = ids(&world);
    let numbers = |name: &str| Vec::from_iter(bees.iter().map(|&id| world.recall::<u32>(id, name).unwrap()));
    assert_eq!(numbers("total"), [6, 6, 6, 4, 4]);
    assert_eq!(numbers("seen"), [3, 3, 3, 2, 2]);
    assert_eq!(numbers("mates"), [2, 2, 2, 1, 1]);
    assert_eq!(world.recall::<Id>(bees[0], "last").unwrap(), bees[2]);
    assert_eq!(world.recall::<Vec<Id>>(bees[4], "all").unwrap(), bees[3..]);

    world.replace_machines(&HIVE.replace("RANGE", "1").replace("shared = {", "shared = { new = 'flag',")).unwrap();
    assert_eq!(world.recall::<u32>(bees[0], "total").unwrap(), 6);
}

#[test]
fn shared_memory_gives_one_checksum_on_any_number_of_threads_and_across_a_save() {
    let folder = Folder::new();
    let quiet = HIVE.replace("RANGE", "1").replace("\"all.append", "\"pass\", #").replace("\ncan =", "\n]\ncan =");
    folder.write("a.toml", quiet.replace("bee.count = 3", "bee.count = 15000"));
    let checksum = |command: &str| folder.json(command)["checksum"].clone();
    let whole = checksum("run a.toml --seed 1 --seconds 0.2 --threads 1");
    folder.ok("run a.toml --seed 1 --seconds 0.1 --threads 2 --save a.save");
    assert_eq!(checksum("run a.save --seconds 0.1 --threads 7"), whole);
    assert_eq!(checksum("run a.toml --seed 1 --seconds 0.2 --threads 7"), whole);
}

#[test]
fn shared_memory_and_lists_are_inspected_extracted_and_set_in_tests() {
    let folder = Folder::new();
    folder.write("a.toml", HIVE.replace("RANGE", "1").replace("total > 1e5", "total > 90"));
    folder.ok("run a.toml --seed 1 --seconds 0.5 --save a.save");
    let text = folder.ok("explain a.save --id 1");
    assert!(text.contains("Shared with its colony") && text.contains("[bee 1, bee 2, bee 3]"), "{text}");
    let test = folder.ok("extract a.save --id 3");
    assert!(test.contains("total = ") && test.contains("all = [1]") && !test.contains("a.save"), "{test}");
    folder.write("t.toml", test);
    folder.ok("test t.toml");
}

#[test]
fn a_shout_to_friends_reaches_no_rival_and_no_leaf() {
    for side in ["nest", "neutral"] {
        let mut world = world_of(&format!(
            r#"base = "empty"
            scout.count = 2
            leaf.count = 2
            nests = [{{ name = "a" }}, {{ name = "b", at = [50, 50] }}]
            [species.scout]
            start = "a"
            side = "{side}"
            states.a.think = ["shout('friends', 999, 'hi') if age() == 0", "count('heard') if hears('hi')",
                "count_by('seen', look_for('friends', 999).count()) if age() == 0"]"#
        ));
        world.run_for(1.0);
        assert_eq!([world.figure("scout.heard").unwrap(), world.figure("scout.seen").unwrap()], [4.0, 4.0]);
    }
}

/// The world after one creature has run these actions, with a leaf on either side.
fn after(actions: &[&str]) -> Result<(World, Id), antnest::Error> {
    let world = read(&format!(
        "entities = [{{ species = 'leaf', at = [10, 100] }}, {{ species = 'leaf', at = [120, 100] }}, {{ species = 'm', at = [100, 100] }}]
        [species.m]
        start = 'a'
        memory = {{ ns = 'numbers', ps = 'points', es = 'entities', n = 'number', p = 'point', e = 'entity', f = 'flag' }}
        states.a.entry = {actions:?}"
    ))?
    .build(1)?;
    let id = ids(&world)[2];
    Ok((world, id))
}

#[test]
fn lists_have_literals_and_python_s_methods() {
    let (world, id) = after(&[
        "ns = [3, 1, 3]",
        "ns.append(ns[-1] + len(ns))",
        "ns.remove(3)",
        "ns.remove(99)",
        "ps = [vec2(0, 0), vec2(90, 90), vec2(300, 0)]",
        "p = ps.nearest()",
        "ps.clear()",
        "es = [look_for('leaf', 999).oldest(), look_for('ant', 9).nearest()]",
        "es.append(look_for('leaf', 999).nearest())",
        "e = es.nearest()",
        "f = 6 in ns and 2 not in ns and e in es and ps == [] and es != [] and species_of(e) in ('ant', 'leaf')",
    ])
    .unwrap();
    assert_eq!(world.recall::<Vec<f32>>(id, "ns").unwrap(), [1.0, 3.0, 6.0]);
    assert_eq!(world.recall::<Vec2>(id, "p").unwrap(), vec2(90.0, 90.0));
    assert_eq!(world.recall::<Vec<Id>>(id, "es").unwrap(), ids(&world)[..2]);
    assert_eq!(world.recall::<Id>(id, "e").unwrap(), ids(&world)[1]);
    assert!(world.recall::<bool>(id, "f").unwrap());

    let (world, id) = after(&["ns.append(1)"; 1001]).unwrap();
    assert_eq!(world.recall::<Vec<f32>>(id, "ns").unwrap().len(), 1000);
    assert!(world.summary().notices[0].contains("list that is full"));
    for (action, words) in
        [("[1].append(2)", "not a memory"), ("ns = ['a']", "a number is needed"), ("p = [1, 2]", "vec2(x, y)")]
    {
        let error = after(&[action]).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_point_can_be_none_but_keeps_its_value_when_one_is_not_found() {
    let point = |actions: &[&str]| {
        let (world, id) = after(actions).unwrap();
        let folder = Folder::new();
        world.save(folder.path("a.save")).unwrap();
        World::load(folder.path("a.save"), &Catalogue::builtin()).unwrap().recall::<Option<Vec2>>(id, "p").unwrap()
    };
    assert_eq!(point(&[]), None);
    assert_eq!(point(&["p = location()", "p = none"]), None);
    assert_eq!(point(&["p = location()", "p = none if n == 0 else location()"]), None);
    assert_eq!(point(&["p = None", "p = vec2(1, 2) if p is None", "p = e.location"]), Some(vec2(1.0, 2.0)));
}

#[test]
fn a_jump_is_seen_by_others_and_crosses_no_gate() {
    let mut world = read(
        r#"gates = [{ name = "g", from = [300, 0], to = [300, 480] }]
        entities = [{ species = "m", at = [100, 100] }]
        [species.m]
        start = "a"
        states.a.think = ["step(vec2(30, 0)) if age() == 0", "jump_to(vec2(500, 100)) if age() == 0"]"#,
    )
    .unwrap()
    .build(1)
    .unwrap();
    world.run_for(1.0);
    assert!(world.get_close_entity("m", vec2(500.0, 100.0), 0.1).is_some());
    assert_eq!(world.figure("gate.g").unwrap(), 0.0);
}

#[test]
fn a_species_holds_only_what_it_changes_of_the_one_that_it_extends() {
    let family = "[species.kid]\nextends = 'parent'\nlet.wait = '2'
        [species.parent]\nstart = 'a'\nlet.wait = '1'
        states = { a.check_conditions = [{ to = 'b', reason = 'on', when = 'after(wait)' }], b = {} }
        [species.worker]\nextends = 'ant'";
    let mut lab = Lab::on(&read(family).unwrap());
    let [parent, kid, worker] = ["parent", "kid", "worker"].map(|species| lab.place(species, [100.0, 100.0]));
    lab.place("leaf", [150.0, 100.0]);
    lab.expect(worker, "seeking", "I see a leaf");
    lab.expect_within(1.1, parent, "b", "on");
    lab.expect_stay_for(0.8, kid);
    lab.expect_within(0.3, kid, "b", "on");

    for (old, new, words) in [
        ("extends = 'parent'", "extends = 'parnet'", ["did you mean `parent`", ":3:"]),
        ("start = 'a'", "extends = 'kid'", ["extends itself", ":3:"]),
        ("after(wait)", "aftr(wait)", ["did you mean `after`", ":8:"]),
        ("'ant'", "'queen'", ["with no file", ":10:"]),
    ] {
        let error = read(&family.replace(old, new)).err().unwrap().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn a_name_that_no_state_or_message_has_gets_a_did_you_mean() {
    let notices = |when: &str| {
        let text = format!(
            "[species.m]\nstart = 'combat'\nlet.mood = 'state_of(id())'\nstates.combat.first = 'aim'
            states.aim = {{ within = 'combat', think = [\"send(id(), 'alarm') if hears('alarm') or {when}\"] }}"
        );
        read(&text).map_or_else(|error| error.to_string(), |it| it.build(1).unwrap().summary().notices.concat())
    };
    assert_eq!(notices("is_in(id(), 'combat') and mood == 'aim' and message().name == 'alarm'"), "");
    for (when, words) in [
        ("mood == 'aimm'", "`aim`?"),
        ("'aimm' != state_of(id())", "`aim`?"),
        ("mood in ['aim', 'aimm']", "`aim`?"),
        ("mood == 'combat'", "is_in(entity, 'combat')"),
        ("is_in(id(), 'combot')", "`combat`?"),
        ("message().name == 'alarn'", "`alarm`?"),
        ("'laef' == load()", "`leaf`?"),
        ("species_of(id()) in ['spidr']", "`spider`?"),
    ] {
        assert!(notices(when).contains(words), "{when}: {}", notices(when));
    }
}

#[test]
fn a_program_s_own_words_and_the_species_of_its_files_are_like_any_other() {
    let text = "base = 'empty'\n[species.top]\nstart = 'spinning'\nstates.still = {}
        states.spinning = { think = 'spin(90)', check_conditions = [{ to = 'still', reason = 'south', when = 'faces(vec2(0, 1))' }] }";
    let catalogue = Catalogue::builtin()
        .with_word("faces(way)", "Holds if it faces so.", |me: &FileMe, way: Vec2| me.facing().dot(way) > 0.99)
        .with_word("spin(degrees)", "Turns.", |me: &mut FileMe, degrees: f32| me.face(me.bearing(degrees)))
        .with_scenario("tops", text);
    let mut lab = Lab::on(&Scenario::open("tops", &catalogue).unwrap());
    let top = lab.place("top", [9.0, 9.0]);
    lab.expect_stay(top);
    assert_eq!(lab.world().explain(top).unwrap().ways_out[0].check.to_string(), "faces(vec2(0, 1)): yes");
    lab.expect(top, "still", "south");
    assert!(catalogue.diagram("top").unwrap().contains("spinning --> still"));
}

#[test]
fn searches_in_a_crowd_find_what_a_look_at_everyone_would() {
    let mut world = read(
        r#"m.count = 900
        world.size = [300, 300]
        [species.m]
        start = "a"
        memory = { oldest = "entity", ahead = "entity", way = "point" }
        states.a.entry = "face(direction(360 * random()))"
        states.a.think = ["oldest = look_for('m', 70).oldest()", "ahead = look_for('m', 70).in_cone(4).nearest()"]"#,
    )
    .unwrap()
    .build(1)
    .unwrap();
    for id in ids(&world).into_iter().step_by(7) {
        world.remove_entity(id);
    }
    for _ in 0..50 {
        world.add_entity(&antnest::Placement::of("m")).unwrap();
    }
    world.process();
    let all = Vec::from_iter(world.entities());
    for me in &all {
        let offset = |other: &antnest::Entity| other.location() - me.location();
        let near = all.iter().filter(|other| other.id() != me.id() && offset(other).length_squared() < 4900.0);
        assert_eq!(world.recall::<Option<Id>>(me.id(), "oldest").unwrap(), near.clone().next().map(|it| it.id()));
        let angle = |other: &antnest::Entity| me.facing().perp_dot(offset(other)).atan2(me.facing().dot(offset(other)));
        let ahead = near.filter(|other| angle(other).abs().to_degrees() <= 2.0);
        let ahead = ahead.min_by_key(|other| offset(other).length_squared().to_bits());
        assert_eq!(world.recall::<Option<Id>>(me.id(), "ahead").unwrap(), ahead.map(|it| it.id()));
    }
}

#[test]
fn the_ghosts_keep_one_timetable_and_the_tunnel_leads_to_the_far_side() {
    let mut world = scenario("ghosts", &[]).build(1).unwrap();
    let [firefly, _, ghosts @ ..] = <[Id; 6]>::try_from(&ids(&world)[..6]).unwrap();
    let all_are = |world: &World, state: &str| ghosts.iter().all(|&id| world.get(id).unwrap().brain().state() == state);
    world.apply(&Action::move_to(firefly, vec2(30.0, 220.0))).unwrap();
    world.apply(&Action::steer(vec2(-1.0, 0.0), None, false)).unwrap();
    world.run_for(0.5);
    assert!(world.get(firefly).unwrap().location().x > 700.0 && all_are(&world, "scattering"));

    world.apply(&Action::steer(Vec2::ZERO, None, false)).unwrap();
    world.apply(&Action::move_to(firefly, vec2(60.0, 380.0))).unwrap();
    world.run_for(0.2);
    assert!(all_are(&world, "frightened"));
    world.run_for(60.0);
    assert_eq!(world.outcome(), Some(Outcome::Lost));
    Folder::new().ok("test ghosts");
}
