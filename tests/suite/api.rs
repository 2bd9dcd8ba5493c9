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
