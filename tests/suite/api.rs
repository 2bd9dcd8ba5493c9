//! The whole public surface, used as an outside program would. A change that needs an edit here breaks users:
//! add to this file, and change nothing in it.

use std::process::ExitCode;

use antnest::testing::{Lab, assert_every_edge_is_tested};
use antnest::{
    Ability, Action, Behaviour, BehaviourName, Catalogue, Check, ColonySummary, Condition, Constants, Controls,
    Creature, Edge, Entity, Error, Explanation, Flapping, Id, Look, Me, Memory, Moving, Nest, Outcome, Pick, Placement,
    Pose, Possibility, Region, Scenario, Scent, Search, Seen, Senses, Side, Span, Species, SpeciesName, State,
    StateMachine, Summary, TICKS_PER_SECOND, Tick, Transition, Unit, Vec2, WayOut, Who, World, vec2,
};
use serde::{Deserialize, Serialize};

use crate::support::Folder;

antnest::constants! {
    /// One of each type.
    pub struct ProbeConstants {
        /// A number.
        reach: f32 = 50.0, 0.0..=500.0, Pixels;
        /// A count.
        health: u32 = 9, 1..=99, Health, at_birth;
        /// A span.
        speed: Span = [10.0, 20.0], 0.0..=100.0, PixelsPerSecond;
        /// A flag.
        bold: bool = true;
        /// A choice.
        picks: Pick = "nearest";
        /// A species.
        prey: SpeciesName = "leaf";
        /// A behaviour.
        round: BehaviourName = "spin";
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Probe {
    target: Option<Id>,
    since: Tick,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Spin;

impl Behaviour for Spin {
    const NAME: &'static str = "spin";
    type Constants = ();

    fn enter(&mut self, me: &mut Moving<Self>) {
        me.stop();
    }

    fn update(&mut self, me: &mut Moving<Self>) {
        me.face(me.bearing(5.0));
    }
}

const LEAF: &[u8] = include_bytes!("../../resources/leaf.svg");
const MUSK: Scent = Scent::new("musk", [1, 2, 3]).half_life(5.0);

static SENSING: State<Probe> = State::<Probe>::new("sensing")
    .colour([1, 2, 3])
    .entry(|me| me.swap_behaviour(&me.constants.round))
    .think(|me| me.behave())
    .can(&[Ability::new("everything", |me| me.constants.bold.into(), do_everything)])
    .check_conditions(&[Condition::after(&DONE, "time is up", |constants| constants.reach / 50.0)])
    .exit(|me| me.drop_behaviour());

static DONE: State<Probe> = State::<Probe>::new("done")
    .final_state()
    .entry(|me| if me.constants.bold { me.leave("done") } else { me.vanish() });

fn sense_everything(me: &Me<Probe>) -> Check {
    let (here, nest): (Vec2, &Nest) = (me.location(), me.nest());
    let Controls { walk, aim, fire, .. } = me.controls();
    let _: (Id, Vec2, Side, u32, Option<&str>, Option<Vec2>) =
        (me.id(), me.facing() + walk, me.side(), me.health(), me.load(), me.hurt_from().or(aim));
    let _: [f32; 7] = [
        me.seconds_since(me.memory.since),
        me.age(),
        me.time_in_state(),
        me.time_since_meal(),
        me.time_since_hurt(),
        me.random(),
        me.angle_to(here),
    ];
    let _: (f32, u32, bool, bool) =
        (nest.radius, nest.store, nest.contains(nest.centre), me.can_see(here) && me.can_walk_to(here));
    let search =
        |who: Who<'static>| -> Search { me.look_for(who, me.constants.reach).around(here).to_edge().in_cone(90.0) };
    let _: [Option<Seen>; 5] = [
        search(Who::Species("ant")).oldest(),
        search(Who::Side(Side::Wild)).nearest(),
        search(Who::Rivals).pick(Pick::Oldest),
        me.find(me.memory.target),
        me.first_enemy_on_way_to(here),
    ];
    let is_big =
        |seen: &Seen| seen.radius() > 1.0 && seen.health > 0 && seen.side != Side::Neutral && seen.location != here;
    let checks = [
        search(Who::Enemies).that(is_big).any(),
        me.look_for(Side::Intruder, 1.0).any(),
        me.fact("firing", fire),
        me.below("a", me.smell(MUSK, here), me.smell_each(MUSK, [here, nest.centre])[0]),
        me.at_most("b", 1.0, 0.0),
        me.above("c", 0.0, 1.0),
        me.at_least("d", 0.0, 1.0),
        me.is_within(0.0, here),
        me.is_near(me.memory.target, 0.0),
        me.is_in_nest(),
        !me.is_gone(None),
        me.is_carrying().and(false),
        me.after(99.0),
        me.chance(0.0),
    ];
    checks.into_iter().fold(me.is_dead(), Check::or)
}

fn do_everything(me: &mut Me<Probe>) {
    let target = me.look_for(&*me.constants.prey, me.constants.reach).pick(me.constants.picks).map(|seen| seen.id);
    *me.memory = Probe { target, since: me.now() };
    me.swap_behaviour_to(Spin);
    me.walk_at(me.draw(me.constants.speed) + Span { low: 0.0, high: 2.0 }.at(0.5));
    me.head_for(me.point_in(Region::around(me.location(), 5.0)));
    me.turn_towards(Vec2::ZERO, 90.0);
    me.step(Vec2::X);
    me.follow(target);
    me.show(Pose::Fly, 2.0);
    me.deliver();
    me.pick_up(target);
    me.take_from(target);
    me.bite(target, 1);
    me.bite_to_carry(target, 1);
    me.strike(target, 1);
    me.eat(1);
    me.spawn("shot");
    me.hatch("ant", 99);
    me.lay(MUSK, 1.0);
    me.puff(MUSK, 1.0, 9.0);
    me.count("turns");
}

impl Creature for Probe {
    type Constants = ProbeConstants;
    const START: &'static State<Self> = &SENSING;
    const FROM_ANY_STATE: &'static [Condition<Self>] = &[Condition::new(&DONE, "something is up", sense_everything)];

    fn health(constants: &ProbeConstants) -> u32 {
        constants.health
    }

    fn arrival(me: &Me<Self>) -> Vec2 {
        let Region { min, max } = me.nest().field;
        assert!(Region::between(max, min).contains(min));
        Region::between(min, max).centre() / 4.0
    }

    fn born(me: &mut Me<Self>) {
        me.memory.since = me.now();
    }

    fn senses(me: &Me<Self>) -> Senses {
        Senses::new().sight(9.0).cone(90.0, 5, Who::Enemies).target(me.memory.target).feelers([me.location()])
    }
}

fn probe() -> Species {
    let poses = [Pose::Walk, Pose::Idle, Pose::Fly, Pose::Jump, Pose::Fall, Pose::Dead];
    let look = poses.into_iter().fold(Look::sprite(LEAF, 9.0), |look, pose| look.pose(pose, 0..1));
    let species = Species::new::<Probe>("probe")
        .look(Look::disc([1, 2, 3], 9.0))
        .look(look.dot([1, 2, 3]).tinted().pile().nest(LEAF));
    let species = species.side(Side::Nest).radius(4).counts(&["turns", "done"]).brings(&["shot"]).scents(&[MUSK]);
    species.leaves_remains().played().with_default("count", 1)
}

fn catalogue() -> Catalogue {
    Catalogue::builtin()
        .with_species(probe())
        .with_behaviour::<Spin>()
        .with_scenario("probing", "ant.count = 0")
        .opening("probing")
}

#[test]
fn a_program_builds_runs_changes_saves_and_reads_a_world() -> Result<(), Error> {
    fn is_shareable<T: Clone + Send + Sync + 'static>() {}
    fn is_a_memory<M: Memory, K: Constants>() {}
    let _ =
        (is_shareable::<(World, Scenario, Catalogue, Action, Summary, Error)>, is_a_memory::<Probe, ProbeConstants>);
    let _: fn(Catalogue) -> ExitCode = antnest::main;
    let _ = [
        Unit::Plain,
        Unit::Pixels,
        Unit::PixelsPerSecond,
        Unit::PixelsPerSecondSquared,
        Unit::Seconds,
        Unit::PerSecond,
    ];
    let _ = ([Unit::Degrees, Unit::DegreesPerSecond, Unit::Health, Unit::Loads, Unit::Scent], Outcome::Won);

    let (catalogue, folder, at) = (catalogue(), Folder::new(), vec2(500.0, 400.0));
    assert!(
        catalogue.species_names().any(|name| name == "probe")
            && catalogue.scenario_names().any(|name| name == "probing")
    );
    assert!(catalogue.diagram("probe")?.contains("time is up"));
    assert!(Scenario::builtin("probing").is_err_and(|error| error.is_bad_input()));
    Scenario::from_toml("probe.bold = false", &catalogue)?;

    let mut world: World = Scenario::open("probing", &catalogue)?.set("scent.musk_trail", true)?.build(1)?;
    world.set_threads(1);
    let placement = Placement::of("leaf")
        .at(at)
        .facing(9.0)
        .nest("home")
        .side(Side::Neutral)
        .invulnerable()
        .set("leaf.lifespan", 9);
    let leaf = world.add_entity(&placement)?;
    for action in [
        Action::set("probe.reach", 50),
        Action::add(placement),
        Action::move_to(leaf, at),
        Action::remove(leaf),
        Action::add_wall(at, at + 9.0, 2.0),
        Action::remove_wall("door"),
        Action::erase(at, 1.0),
        Action::paint("musk", at, 9.0, 1.0),
        Action::steer(Vec2::ZERO, Some(at), false),
    ] {
        world.apply(&serde_json::from_value(serde_json::to_value(action).unwrap()).unwrap())?;
    }
    world.process();
    world.save(folder.path("a.save"))?;
    let mut world = World::load(folder.path("a.save"), &catalogue)?;
    assert!(world.remove_entity(leaf).is_none() && world.get(leaf).is_none());

    let entity: &Entity = world.get_close_entity("probe", vec2(80.0, 60.0), 9.0).unwrap();
    let brain: &StateMachine = entity.brain();
    assert_eq!(
        (world.species_of(entity), world.load_of(entity), entity.health(), entity.side()),
        ("probe", None, 9, Side::Nest)
    );
    assert_eq!(
        (brain.state(), brain.behaviour(), brain.entered()),
        ("sensing", Some("spin"), brain.memory::<Probe>().unwrap().since)
    );
    assert!(entity.speed() > 0.0 && entity.facing().is_normalized() && entity.location() == entity.destination());
    let explanation: Explanation = world.explain(entity.id()).unwrap();
    let (WayOut { to, reason, check, .. }, Possibility { name, check: can, .. }) =
        (&explanation.ways_out[1], &explanation.abilities[0]);
    assert_eq!(
        (*to, *reason, check.to_string().is_empty(), *name, can.holds()),
        ("done", "time is up", false, "everything", true)
    );
    assert!(explanation.next().is_none() && world.entities().count() > 1);

    world.run_for(1.0);
    let Transition { tick, id, species, from, to, reason, .. } = world.transitions().next().unwrap();
    assert_eq!(
        (tick, id.to_string(), species, from, to, reason),
        (world.tick(), "1".into(), "probe", "sensing", "done", "time is up")
    );
    assert_eq!((tick.count(), tick.seconds()), (31, 31.0 / f64::from(TICKS_PER_SECOND)));

    let Summary {
        seed, ticks, checksum, population, mean_population, counts, state_share, transitions, colonies, ..
    } = world.summary();
    let Summary { flapping, never_fired, outcome, notices, .. } = world.summary();
    let (ColonySummary { store, population: members, counts: deeds, .. }, Edge { species, from, to, reason, .. }) =
        (&colonies["home"], never_fired[0]);
    assert_eq!(
        (seed, ticks, checksum, outcome, world.outcome()),
        (world.seed(), 31, world.checksum(), Some(Outcome::Lost), outcome)
    );
    assert_eq!(
        (population["probe"], members["probe"], counts["probe.turns"], deeds["probe.done"], *store),
        (0, 0, 30, 1, 0)
    );
    assert!(
        mean_population["probe"] == 1.0
            && state_share["probe"]["done"] > 0.0
            && transitions["probe"]["sensing->done"] == 1
    );
    assert!(flapping.is_empty() && notices.is_empty() && ![species, from, to, reason].contains(&""));
    for Flapping { species, states, reasons, id, first_tick, last_tick, .. } in flapping {
        let _: (String, [[String; 2]; 2], Id, [Tick; 2]) = (species, [states, reasons], id, [first_tick, last_tick]);
    }
    Ok(())
}

#[test]
fn a_program_tests_its_creature() {
    let _: [Lab; 2] = [Lab::new(), Lab::default()];
    let _: fn(Species) -> Lab = Lab::with;
    let mut lab = Lab::of(&catalogue());
    lab.set("probe.bold", false);
    lab.force_chance(false);
    let (first, second, third) =
        (lab.place("probe", [9.0, 9.0]), lab.put("probe", "sensing", vec2(9.0, 99.0)), lab.add(Placement::of("probe")));
    lab.memory::<Probe>(first).target = Some(second);
    lab.give(first, "leaf");
    lab.hurt(first, 1);
    lab.enter(third, "done");
    lab.apply(Action::erase(Vec2::ZERO, 1.0));
    lab.step();
    lab.wait(0.1);
    lab.expect_stay(first);
    lab.move_to(second, [320.0, 240.0]);
    lab.expect(second, "done", "something is up");
    lab.expect_within(1.0, first, "done", "time is up");
    let leaf = lab.place("leaf", Vec2::ZERO);
    lab.remove(lab.entity(leaf).id());
    assert_eq!(lab.world().entities().count(), 0);
    assert_every_edge_is_tested("probe", &[lab]);
}

#[test]
fn a_script_finds_every_flag_and_json_key() {
    let folder = Folder::new();
    for (command, flags) in [
        ("", "run sweep diagram scenarios constants --set --seed --threads --seconds --screenshot --record --version"),
        ("run", "--set --seed --threads --seconds --json --save --csv --trace"),
        ("sweep", "--set --seed --threads --seconds --vary --seeds --out --plot --show --shard"),
        ("constants", "--set"),
    ] {
        let help = folder.ok(&format!("{command} --help"));
        flags.split(' ').for_each(|flag| assert!(help.split_whitespace().any(|word| word == flag), "{command} {flag}"));
    }
    let json = folder.json("run twitchy-guard --seconds 5");
    let keys = "seed ticks checksum population mean_population counts state_share transitions colonies outcome notices \
        flapping/0/species flapping/0/states flapping/0/reasons flapping/0/id flapping/0/first_tick flapping/0/last_tick \
        never_fired/0/species never_fired/0/from never_fired/0/to never_fired/0/reason counts/soldier.struck";
    keys.split_whitespace().for_each(|key| assert!(json.pointer(&format!("/{key}")).is_some(), "{key}"));
}

/// The file is `antnest constants` as version 0.1 printed it, without the comments.
#[test]
fn every_released_constant_is_still_accepted() {
    let scenario =
        Scenario::from_toml(include_str!("../saves/version-1/constants.toml"), &Catalogue::builtin()).unwrap();
    assert_eq!(scenario.build(1).unwrap().summary().population["ant"], 20);
}

use std::time::Duration;

use antnest::{Chase, Finding, FindingKind, Flee, Jump, Message, Patrol, UpDown, Wall};

antnest::constants! {
    /// A list of points.
    pub struct HeraldConstants {
        /// Where it walks.
        route: Vec<Vec2> = &[[40.0, 40.0], [200.0, 60.0]];
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Herald {
    friend: Option<Id>,
    since: Option<Tick>,
}

static ON_DUTY: State<Herald> =
    State::<Herald>::new("on duty").about("It waits for news.").first(&WAITING).remembers().check_conditions(&[
        Condition::<Herald>::new(&CALLING, "I hear news", |me| me.hears("news")).then(spread_news),
    ]);

static WAITING: State<Herald> = State::<Herald>::new("waiting")
    .within(&ON_DUTY)
    .patient()
    .check_conditions(&[Condition::new(&WALKING, "I feel like it", |me| me.chance(1.0))]);

static WALKING: State<Herald> = State::<Herald>::new("walking").within(&ON_DUTY).at_most(9.0).can(&[Ability::new(
    "retire",
    is_old_or_alone,
    |me| me.head_for(me.constants.route[0]),
)]);

static CALLING: State<Herald> =
    State::<Herald>::new("calling")
        .defers(&["news"])
        .check_conditions(&[Condition::<Herald>::back("I have called", |me| me.after(1.0))]);

fn is_old_or_alone(me: &Me<Herald>) -> Check {
    let (friend, end): (Option<Id>, Vec2) = (me.memory.friend, me.end_of_walk_to(me.destination()));
    let _: [Option<&'static str>; 2] = [me.species_of(friend), me.state_of(me.id())];
    let _: (Option<Vec2>, Option<Id>, bool) = (me.facing_of(friend), me.spawner_of(friend), me.can_reach(end));
    let _: Search = me.look_for("ant", 9.0).inside(me.nest()).reachable().through_walls();
    me.above("age", me.age(), 60.0).or(me.is_cut_off_from(friend))
}

fn spread_news(me: &mut Me<Herald>) {
    let (news, friend): (Option<Message>, Option<Id>) = (me.message(), me.memory.friend);
    let alarm = Message::new("alarm").at(news.and_then(|news| news.point)).about(friend).with_number(3.0);
    me.shout("ant", 99.0, alarm);
    me.shout(Who::Rivals, 99.0, "hush");
    me.send(friend, "hush");
    me.send(me.id(), Message::from("hush").delayed(0.5));
    me.say("Hear ye!");
    me.say(3);
    me.spawn_and_tell("herald", "hush");
    me.step_within(Vec2::X, me.nest().field);
    me.run_from(Vec2::ZERO);
    me.heal(friend, 1_u32);
    me.put_down();
    me.use_up();
    me.count_by("calls", 2_u32);
}

impl Creature for Herald {
    type Constants = HeraldConstants;
    const START: &'static State<Self> = &ON_DUTY;

    fn health(_: &HeraldConstants) -> u32 {
        9
    }
}

fn herald() -> Species {
    Species::new::<Herald>("herald").counts(&["calls"]).scents(&[MUSK]).sends(&["alarm", "hush"]).hears(&["news"])
}

#[test]
fn a_program_tests_nested_states_and_messages() -> Result<(), Error> {
    let mut lab = Lab::on(&Scenario::open("empty", &Catalogue::builtin().with_species(herald()))?);
    let (herald, ant, at) = (lab.place("herald", [100.0, 100.0]), lab.place("ant", [150.0, 100.0]), vec2(9.0, 8.0));
    lab.hold(ant);
    lab.remember(herald, "friend", ant);
    lab.remember(herald, "since", "{ ago = 1.5 }");
    let (since, path): (Tick, Vec<&'static str>) = (lab.ago(1.5), lab.entity(herald).brain().path());
    assert_eq!(lab.memory::<Herald>(herald).since, Some(since));
    assert_eq!(path, ["on duty", "waiting"]);

    lab.expect_stay_for(0.5, herald);
    lab.force_chance_of(herald, "I feel like it");
    lab.expect(herald, "walking", "I feel like it");
    lab.send(herald, Message::new("news").at(at).about(ant));
    lab.expect(herald, "calling", "I hear news");
    let Message { name, sender, point, entity, number, .. } = lab.expect_message(herald, "alarm");
    assert_eq!((name, sender, point, entity, number), ("alarm", Some(herald), Some(at), Some(ant), Some(3.0_f32)));
    lab.expect_within(2.0, herald, "walking", "I have called");
    lab.resume(herald, "calling", 5.0);
    lab.expect(herald, "walking", "I have called");
    assert_eq!(lab.world().figure("herald.calls")?, 2.0);

    lab.age(herald, 99.0);
    lab.walk(herald, at, 7.0);
    lab.wound(herald, 2, [0.0, 0.0], 1.0);
    let (entity, explanation) = (lab.entity(herald), lab.world().explain(herald).unwrap());
    assert_eq!((entity.destination(), entity.speed(), entity.health()), (at, 7.0, 2));
    let (way, ability) = (&explanation.ways_out[0], &explanation.abilities[0]);
    assert_eq!((way.owner, ability.owner, ability.check.holds()), (Some("on duty"), "walking", true));
    Ok(())
}

#[test]
fn a_program_runs_its_own_game_in_its_own_loop() -> Result<(), Error> {
    let catalogue = Catalogue::empty()
        .with_species(herald())
        .with_ground("felt", LEAF, 64.0)
        .with_figure("doors", |world| world.walls().len() as f64)
        .with_goal("at once", |_| Some(Outcome::Won));
    let level = "ground = 'felt'
        nests = [{ name = 'home', at = [320, 240] }]
        entities = [{ species = 'herald', at = [100, 100] }]
        walls = [{ name = 'door', from = [300, 0], to = [300, 90], thickness = 4 }]
        goal = { rule = 'at once', score = { doors = 5 } }";
    let (mut world, folder, at) = (Scenario::from_toml(level, &catalogue)?.build(1)?, Folder::new(), vec2(99.0, 99.0));
    let id = world.entities().next().unwrap().id();
    let (ticks, blend): (u32, f32) = (world.advance(Duration::from_millis(110)), world.blend());
    assert!(ticks == 3 && (blend - 0.3).abs() < 0.01);
    assert!(world.get(id).unwrap().location_at(blend).distance(vec2(100.0, 100.0)) < 0.01);

    for action in [Action::hurt(id, 2, at), Action::send(id, "news"), Action::paint("musk", at, 30.0, 9.0)] {
        world.apply(&serde_json::from_value(serde_json::to_value(action).unwrap()).unwrap())?;
    }
    let scents: [f32; 2] = [world.scent_at("musk", None, at)?, world.scent_at("musk", Some("home"), at)?];
    assert!(scents[0] > 0.0 && scents[0] == scents[1] && world.get(id).unwrap().health() == 7);
    let (walls, nests): (&[Wall], &[Nest]) = (world.walls(), world.nests());
    let Wall { name, from, to, thickness, .. } = walls[0].clone();
    assert_eq!((name, from, to, thickness), (Some("door".to_owned()), vec2(300.0, 0.0), vec2(300.0, 90.0), 4.0_f32));
    assert_eq!(nests[0].centre, vec2(320.0, 240.0));

    let Summary { seconds_to_outcome, score, figures, .. } = world.summary();
    assert_eq!((score, world.score(), figures["doors"]), (Some(5.0_f64), Some(5.0_f64), 1.0_f64));
    assert!(seconds_to_outcome.is_some_and(|seconds: f64| seconds < 0.1));
    for (name, value) in [("won", 1.0_f64), ("population.herald", 1.0), ("herald.bitten", 1.0), ("doors", 1.0)] {
        assert_eq!(world.figure(name)?, value, "{name}");
    }
    assert_eq!(world.figure("seconds")?, world.tick().seconds());
    assert_eq!(serde_json::to_value(world.summary()).unwrap()["figures"]["doors"], 1.0);

    world.save(folder.path("a.save"))?;
    Lab::open(folder.path("a.save"), &catalogue).expect(id, "calling", "I hear news");
    Ok(())
}

#[test]
fn a_program_reads_what_a_world_has_found() -> Result<(), Error> {
    fn is_plain_data<T: Clone + std::fmt::Debug + PartialEq + Serialize + serde::de::DeserializeOwned + Send + Sync>() {
    }
    fn is_copied<T: Copy>() {}
    let _ = (is_plain_data::<(Finding, FindingKind, Message, Wall)>, is_copied::<(FindingKind, Message)>);

    let mut world = Scenario::builtin("twitchy-guard")?.build(1)?;
    world.run_for(5.0);
    let (found, Summary { findings, never_fired, .. }): (&[Finding], _) = (world.findings(), world.summary());
    assert_eq!(findings, found);
    let surveyed: Vec<Finding> = antnest::testing::findings(&Scenario::builtin("twitchy-guard")?, 1_u64, 5.0_f64)?;
    assert_eq!(surveyed, found);
    let Finding { kind, species, states, id, seed, tick, text, .. } = found[0].clone();
    assert_eq!((kind, species, seed), (FindingKind::Flapping, Some("soldier".to_owned()), 1_u64));
    assert!(states.contains(&"attack".to_owned()) && text.contains("flapping") && tick <= world.tick());
    let _: (Option<Id>, Option<&'static str>) = (id, never_fired[0].outranked_by);

    for (kind, name) in [
        (FindingKind::Stuck, "stuck"),
        (FindingKind::Flapping, "flapping"),
        (FindingKind::Loop, "loop"),
        (FindingKind::Panic, "panic"),
        (FindingKind::Notice, "notice"),
    ] {
        assert_eq!(kind.to_string(), name);
        assert_eq!(serde_json::to_value(kind).unwrap(), name);
    }
    Ok(())
}

#[test]
fn a_program_names_the_built_in_behaviours() {
    let _: fn(Option<Id>) -> Chase = Chase::of;
    assert_eq!(
        [Chase::NAME, Flee::NAME, Jump::NAME, Patrol::NAME, UpDown::NAME],
        ["chase", "flee", "jump", "patrol", "up-down"]
    );
}

#[test]
fn a_script_finds_every_command_for_machines_tests_and_lessons() {
    let folder = Folder::new();
    for (command, flags) in [
        ("", "machine words test check explain extract lessons lesson --pause-at --select"),
        ("run", "--log"),
        ("sweep", "--best --any-build"),
        ("diagram", "--out"),
        ("check", "--set --seed --threads --seeds --seconds --json"),
        ("explain", "--id"),
        ("extract", "--id --rust --out"),
    ] {
        let help = folder.ok(&format!("{command} --help"));
        flags.split(' ').for_each(|flag| assert!(help.split_whitespace().any(|word| word == flag), "{command} {flag}"));
    }
    let lessons = folder.ok("lessons");
    let names = "first-steps add-an-edge order-of-edges stuck-ant calm-the-guard write-a-test nest-and-shout \
        beat-the-harvest";
    names.split_whitespace().for_each(|name| assert!(lessons.contains(name), "{name}"));
    assert!(folder.ok("diagram sniffer trail").contains("stateDiagram-v2"));
}

#[test]
fn a_script_finds_the_keys_and_columns_of_findings_goals_and_talk() {
    let folder = Folder::new();
    let has = |json: &serde_json::Value, within: &str, keys: &str| {
        keys.split(' ').for_each(|key| assert!(json.pointer(&format!("{within}/{key}")).is_some(), "{within}/{key}"));
    };
    let checked = folder.run("check twitchy-guard --seeds 1 --seconds 5 --json");
    assert_eq!(checked.code, Some(1));
    let check: serde_json::Value = serde_json::from_str(&checked.out).unwrap();
    let run = folder.json("run twitchy-guard --seed 1 --seconds 5");
    for json in [&check, &run] {
        has(json, "/findings/0", "kind species states id seed tick text");
        has(json, "/never_fired/0", "species from to reason outranked_by");
    }
    assert_eq!(check["never_fired"], run["never_fired"]);
    has(&check, "", "seeds seconds findings/0/seeds findings/0/command");
    let vault = folder.json("run vault --seconds 1 --log log.csv");
    has(&vault, "", "seconds_to_outcome score counts/sentry.alarms");
    has(&vault, "/state_share/sentry", "standing patrolling investigating chase attack reload fleeing healing dead");
    assert_eq!(folder.table("log.csv")[0][..5], ["tick", "id", "species", "what", "text"]);

    folder.ok("sweep vault --vary player.speed=20..60:20 --seeds 2 --seconds 1 --best -score --out rows.csv");
    let rows = folder.table("rows.csv");
    assert_eq!(rows.len(), 1 + 3 * 2);
    for column in ["won", "seconds_to_outcome", "score", "build", "seal"] {
        assert!(rows[0].iter().any(|name| name == column), "{column}");
    }
}

/// Every key of a machine and of a test, and every form of expression.
const SNAIL: &str = r#"
[species.snail]
start = "out"
side = "wild"
radius = 6
health = "health"
leaves_remains = true
played = false
arrival = "home"
born = ["began = now()", "round = [home, vec2(1, 2)]"]
counts = ["frights"]
brings = ["leaf"]
sends = ["alarm"]
hears = ["alarm"]
scents.slime = { colour = [1, 2, 3], half_life = 5 }
look = { like = "beetle", sprite = "leaf.svg", size = 9, colour = [1, 2, 3], poses = { dead = [0, 0] }, tinted = true, pile = true }
senses = { sight = "shyness", cone = "90", rays = "5", cut_by = "enemies", target = "threat", feelers = "route" }
let.ants = "look_for('ant', shyness)"
from_any_state = [{ to = "dead", reason = "no health left", when = "is_dead()" }]

[species.snail.memory]
frights = "number"
is_brave = "flag"
word = "text"
spot = "point"
threat = "entity"
began = "moment"
pace = "span"
patch = "region"
round = "points"

[species.snail.constants]
shyness = { value = 40, range = [0, 500], unit = "pixels", about = "How near an ant may come." }
health = { value = 3, whole = true, at_birth = true, unit = "health" }
home = { value = [90, 90], point = true }
mood = { value = "calm", choices = ["calm", "cross"] }
speed = { value = [4, 9], unit = "pixels a second" }
pull = { value = 1, unit = "pixels a second²" }
rest = { value = 1, unit = "seconds" }
rate = { value = 1, unit = "a second" }
cone = { value = 1, unit = "degrees" }
turn = { value = 1, unit = "degrees per second" }
meal = { value = 1, unit = "loads" }
trail = { value = 1, unit = "scent" }
route = [[40, 40], [200, 60]]
is_shy = true
prey = "leaf"
gait = "patrol"

[species.snail.states.out]
about = "It is out of its shell."
colour = [1, 2, 3]
first = "crawling"
remembers = true
check_conditions = [
    { to = "hiding", reason = "an ant is near", when = "ants.any() or hears('alarm')", then = ["shout('snail', 99, 'alarm')"] },
    { to = "hiding", reason = "never", when = "true", off = true },
]

[species.snail.states.crawling]
within = "out"
at_most = 99
think = ["frights += 1", "frights -= 1", "frights *= 1", "frights /= 1", "stop() if is_brave", "word = \"a\" if is_shy else 'b'"]
can = [
    { name = "slime", when = "0 < 1 and 1 <= 1 and 1 > 0 and 1 >= 1 and 1 != 0", do = ["lay('slime', 1)", "count('crawls')"] },
    { name = "never", when = "true", do = ["vanish()"], off = true },
]
check_conditions = [{ to = "resting", reason = "I feel like it", when = "chance(rate)" }]

[species.snail.states.resting]
within = "out"
patient = true

[species.snail.states.hiding]
defers = ["alarm"]
entry = ["frights = frights + 1", "threat = ants.nearest()"]
exit = ["threat = none"]
check_conditions = [{ back = true, reason = "I feel safe", when = "after(rest) and threat == none and threat is None and not False" }]

[species.snail.states.dead]
final = true

[species.snail.states.unfinished]
off = true

[[tests]]
name = "a snail hides from an ant, and warns the others"
set = { "snail.shyness" = 60 }
nests = [{ name = "home" }]
walls = [{ from = [300, 0], to = [300, 90] }]
entities = [{ species = "snail", at = [100, 100] }, { species = "ant", at = [150, 100], hold = true }]
expect = [
    { id = 1, to = "hiding", reason = "an ant is near" },
    { sends = "alarm" },
    { stays = true, within = 2 },
    { is_in = "hiding", within = 0.1 },
    { no_findings = true, within = 0.1 },
]

[[tests]]
name = "a snail goes back to what it was doing"
expect = { to = "resting", reason = "I feel safe" }

[[tests.entities]]
species = "snail"
state = "hiding"
came_from = "resting"
time_in_state = 5
memory = { threat = "none", began = { ago = 1.5 } }
load = "leaf"
age = 9
walk = { to = [9, 9], speed = 5 }
wound = { health = 1, from = [0, 0], ago = 2 }

[[tests]]
name = "every chance can be made to succeed"
chance = true
entities = [{ species = "snail" }]
expect = { to = "resting" }

[[tests]]
name = "so can one"
entities = [{ species = "snail", lucky = "I feel like it" }]
expect = { to = "resting" }

[[tests]]
name = "a snail hears an alarm, and dies of a hurt"
entities = [{ species = "snail" }]
walls = [{ from = [300, 0], to = [300, 90] }]
actions = [
    { seconds = 0, do = "replace-wall", old = { from = [300, 0], to = [300, 90] }, new = [{ from = [300, 0], to = [300, 9] }] },
    { seconds = 0, do = "send", id = 1, message = "alarm", point = [9, 9], entity = 1, number = 3, delay = 0.2 },
    { seconds = 0.5, do = "hurt", id = 1, damage = 3, from = [9, 9] },
]
expect = [
    { at_least = { "snail.crawls" = 2 }, within = 1 },
    { to = "hiding", within = 1 },
    { to = "dead", within = 1 },
    { no_findings = true, within = 0.1 },
]

[[tests]]
name = "a test goes on from a save"
save = "a.save"
expect = { stays = true }
"#;

#[test]
fn every_key_of_a_machine_and_of_a_test_is_still_accepted() {
    let folder = Folder::new();
    folder.write("leaf.svg", LEAF);
    folder.write("snail.toml", format!("base = 'empty'\nground = [1, 2, 3]\nsnail.count = 1\n{SNAIL}"));
    folder.ok("run snail.toml --seed 1 --seconds 0 --save a.save");
    assert!(folder.ok("test snail.toml").contains("6 passed; 0 failed"));

    // This is how `antnest constants` writes a sprite.
    let drawn = format!("[species.dot]\nstart = 'a'\nstates.a = {{}}\nlook.picture = '{}'", hex::encode(LEAF));
    folder.write("dot.toml", drawn);
    folder.ok("run dot.toml --seconds 0");
}

#[test]
fn every_key_of_a_lesson_and_of_its_goal_is_still_accepted() {
    let folder = Folder::new();
    let lesson = "ground = 'flagstones'
        [lesson]
        task = 'Wait for the ants.'
        hints = ['Do nothing.']
        tested = ['food']
        change_only = 'ant'
        [goal]
        at_least = { 'ant.spawned' = 1, 'ant.dropped' = 0, 'ant.used' = 0, 'population.ant' = 1, seconds = 0.1 }
        within = 1
        score = { won = 10, seconds = -1 }
        fair_play = { speed = 180, loaded_speed = 60, reach = 15 }";
    folder.write("lesson.toml", lesson);
    assert!(folder.ok("test lesson.toml").contains("2 passed; 0 failed"));
}

#[test]
fn the_constants_of_the_vault_are_still_accepted() {
    let keys = "sight cone speed hurry run pause search patience voice range fire_interval magazine reload nerve \
        heal_rate health remains";
    let settings = Vec::from_iter(keys.split_whitespace().map(|key| format!("sentry.{key} = 1")));
    let others = "base = 'vault'\nsentry.route = [[9, 9]]\nplayer.noise = 1\nsoldier.wary = 1\nforager.rally = 1";
    let scenario = Scenario::from_toml(&format!("{others}\n{}", settings.join("\n")), &Catalogue::builtin()).unwrap();
    assert!(scenario.build(1).unwrap().summary().population["sentry"] > 0);
}

/// A file that changes a built-in machine refers to its parts by name.
#[test]
fn the_machines_that_come_as_files_keep_their_names() {
    let folder = Folder::new();
    for (species, names) in [
        (
            "ant",
            [
                "exploring seeking delivering hunting",
                "target",
                "anywhere leaves intruder oldest_intruder nearest_intruder away drop_spot other_spot is_bad_spot",
            ],
        ),
        ("spider", ["crawling escaped fleeing dead", "", "past_the_edge is_across"]),
        (
            "soldier",
            [
                "idle attack back dead",
                "post post_facing intruder last_seen last_spit",
                "is_wary how_far watch quarry distance from_post firing_spot is_aimed",
            ],
        ),
    ] {
        let file: toml::Table = folder.ok(&format!("machine {species}")).parse().unwrap();
        for (part, names) in ["states", "memory", "let"].into_iter().zip(names) {
            for name in names.split_whitespace() {
                assert!(file["species"][species][part].get(name).is_some(), "{species} {part} {name}");
            }
        }
    }
}

/// Each is a word, what it takes and what it gives. One that starts with a dot follows its first argument.
const WORDS: &str = "
    after() number -> flag; chance() number -> flag; is_within() number, point -> flag;
    is_near() entity, number -> flag; is_gone() entity -> flag; is_cut_off_from() entity -> flag;
    is_in_nest() -> flag; is_carrying() -> flag; is_dead() -> flag; can_see() point -> flag;
    can_walk_to() point -> flag; can_reach() point -> flag; and flag, flag -> flag; or flag, flag -> flag;
    not flag -> flag;

    look_for() who, number -> search; .any() search -> flag; .nearest() search -> entity; .oldest() search -> entity;
    .pick() search, text -> entity; .around() search, point -> search; .in_cone() search, number -> search;
    .inside() search, nest -> search; .reachable() search -> search; .through_walls() search -> search;
    .to_edge() search -> search;

    find() entity -> entity; .location entity -> point; .health entity -> number; .radius() entity -> number;
    species_of() entity -> text; state_of() entity -> text; facing_of() entity -> point;
    spawner_of() entity -> entity; first_enemy_on_way_to() point -> entity;

    walk_at() number -> action; head_for() point -> action; follow() entity -> action; run_from() point -> action;
    stop() -> action; step() point -> action; step_within() point, region -> action; face() point -> action;
    turn_towards() point, number -> action; show() pose, number -> action; swap_behaviour() text -> action;
    behave() -> action; drop_behaviour() -> action;

    pick_up() entity -> action; take_from() entity -> action; deliver() -> action; put_down() -> action;
    use_up() -> action; bite() entity, number -> action; bite_to_carry() entity, number -> action;
    strike() entity, number -> action; heal() entity, number -> action; eat() number -> action;
    spawn() text -> action; hatch() text, number -> action; spawn_and_tell() text, message -> action;
    count() text -> action; count_by() text, number -> action; leave() text -> action; vanish() -> action;

    smell() scent, point -> number; lay() scent, number -> action; puff() scent, number, number -> action;

    new_message() text -> message;
    hears() text -> flag; send() entity, message -> action; shout() who, number, message -> action;
    say() text -> action; say() text, number -> action; message() -> message; .at() message, point -> message;
    .about() message, entity -> message; .with_number() message, number -> message;
    .delayed() message, number -> message; .name message -> text; .sender message -> entity; .point message -> point;
    .entity message -> entity; .number message -> number;

    id() -> entity; location() -> point; destination() -> point; facing() -> point; bearing() number -> point;
    angle_to() point -> number; end_of_walk_to() point -> point; health() -> number; load() -> text;
    hurt_from() -> point; nest() -> nest; .centre nest -> point; .radius nest -> number; .field nest -> region;
    .store nest -> number; .contains() nest, point -> flag; controls() -> controls; .walk controls -> point;
    .aim controls -> point; .fire controls -> flag;

    now() -> moment; seconds_since() moment -> number; age() -> number; time_in_state() -> number;
    time_since_meal() -> number; time_since_hurt() -> number; random() -> number; draw() span -> number;
    point_in() region -> point;

    + number, number -> number; - number, number -> number; - number -> number; * number, number -> number;
    / number, number -> number; // number, number -> number; % number, number -> number; ** number, number -> number;
    abs() number -> number; min() number, number -> number; max() number, number -> number; round() number -> number;
    span() number, number -> span; .low span -> number; .high span -> number;

    vec2() number, number -> point; direction() number -> point; .x point -> number; .y point -> number;
    + point, point -> point; - point, point -> point; - point -> point; * point, number -> point;
    * number, point -> point; / point, number -> point; .distance() point, point -> number; .length() point -> number;
    .normalize_or_zero() point -> point; .move_towards() point, point, number -> point; len() points -> number;
    [] points, number -> point; region_between() point, point -> region; region_around() point, number -> region;
    .min region -> point; .max region -> point; .centre() region -> point; .contains() region, point -> flag";

/// A row of `antnest words` in the form of `WORDS`. It drops the parameters' names, which no file can use.
fn signature(row: &str) -> Option<String> {
    let mut cells = row.strip_prefix("| `")?.split(" | ");
    let (usage, takes, gives) = (cells.next()?.trim_end_matches('`'), cells.next()?, cells.next()?);
    let word = match (usage.find('.'), usage.find('(')) {
        (dot, Some(bracket)) => format!("{}()", &usage[dot.unwrap_or(0)..bracket]),
        (Some(dot), None) => usage[dot..].to_owned(),
        (None, None) => match usage.split(' ').find(|part| ["and", "or", "not"].contains(part)) {
            Some(word) => word.to_owned(),
            None => usage.replace(|letter: char| letter.is_alphabetic() || letter == ' ', ""),
        },
    };
    Some(format!("{word} {takes} -> {gives}").replace("  ", " "))
}

#[test]
fn every_released_word_keeps_its_types() {
    let words = Vec::from_iter(Folder::new().ok("words").lines().filter_map(signature));
    for word in WORDS.split(';').map(str::trim) {
        assert!(words.iter().any(|known| known == word), "`{word}` has gone or changed");
    }
}

#[test]
fn a_game_s_loop_gets_each_transition_once_at_any_frame_rate() {
    let build = || antnest::Scenario::builtin("classic").unwrap().build(1).unwrap();
    let (mut world, mut every) = (build(), Vec::new());
    for _ in 0..600 {
        world.process();
        every.extend(world.transitions());
    }
    assert!(every.len() > 100);
    for rate in [20, 60] {
        let (mut world, mut taken) = (build(), Vec::new());
        while world.tick().count() < 600 {
            world.advance(std::time::Duration::from_secs(1) / rate);
            taken.extend(world.take_transitions());
        }
        taken.retain(|transition| transition.tick.count() <= 600);
        assert_eq!(taken, every);
    }
}

#[test]
fn a_game_s_loop_replaces_a_machine_and_reads_its_memory_and_what_it_says() {
    let text = "ant.count = 0\nentities = [{ species = 'clock' }]\n[species.clock]\nstart = 'going'
        memory = { beats = 'number' }\nstates.going.think = ['beats += 1', \"say('tick')\"]";
    let mut world = antnest::Scenario::from_toml(text, &antnest::Catalogue::builtin()).unwrap().build(1).unwrap();
    let clock = world.entities().find(|it| world.species_of(it) == "clock").unwrap().id();
    let two_ticks = std::time::Duration::from_secs_f64(2.01 / 30.0);
    world.advance(two_ticks);
    let mistake = world.replace_machines(&text.replace("beats += 1", "baets += 1")).unwrap_err().to_string();
    assert!(mistake.contains("machines:6:") && mistake.contains("did you mean `beats`?"), "{mistake}");
    world.replace_machines(&text.replace("+= 1", "+= 10").replace("tick", "tock")).unwrap();
    world.advance(two_ticks);
    assert_eq!(world.recall::<u32>(clock, "beats").unwrap(), 22);
    assert_eq!(Vec::from_iter(world.take_sayings().into_iter().map(|it| it.text)), ["tick", "tick", "tock", "tock"]);
    assert_eq!(world.take_sayings(), []);
}
