//! A tank fetches energy, and breaks off to shoot at any robot that it sees.

use antnest::{Ability, Check, Condition, Creature, Id, Look, Me, Senses, Side, Species, State, Tick};

antnest::constants! {
    pub struct TankConstants {
        /// How far it sees energy and robots.
        sight: f32 = 150.0, 0.0..=2000.0, Pixels;
        /// How fast it drives.
        speed: f32 = 70.0, 0.0..=1000.0, PixelsPerSecond;
        /// The least time between two shots.
        reload: f32 = 1.0, 0.0..=60.0, Seconds;
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Tank {
    target: Option<Id>,
    fired: Option<Tick>,
}

static SCOUTING: State<Tank> = State::<Tank>::new("scouting")
    .entry(|tank| {
        tank.walk_at(tank.constants.speed);
        scout(tank);
    })
    .can(&[Ability::new("try elsewhere", |tank| tank.chance(0.4), scout)])
    .check_conditions(&[
        Condition::new(&FIRING, "I see a robot", sees_a_robot),
        Condition::new(&FETCHING, "I see energy", |tank| tank.look_for("energy", tank.constants.sight).any()),
    ]);

static FETCHING: State<Tank> = State::<Tank>::new("fetching")
    .entry(|tank| aim_at(tank, "energy"))
    .think(|tank| tank.follow(tank.memory.target))
    .can(&[Ability::new(
        "load",
        |tank| tank.is_near(tank.memory.target, 14.0),
        |tank| tank.pick_up(tank.memory.target),
    )])
    .check_conditions(&[
        Condition::new(&HAULING, "I am loaded", |tank| tank.is_carrying()),
        Condition::new(&FIRING, "I see a robot", sees_a_robot),
        Condition::new(&SCOUTING, "the energy is gone", |tank| tank.is_gone(tank.memory.target)),
    ]);

static HAULING: State<Tank> = State::<Tank>::new("hauling")
    .entry(|tank| tank.head_for(tank.nest().centre))
    .check_conditions(&[Condition::new(&SCOUTING, "I am at base", |tank| tank.is_in_nest())])
    .exit(|tank| tank.deliver());

static FIRING: State<Tank> = State::<Tank>::new("firing")
    .colour([255, 95, 80])
    .entry(|tank| tank.stop())
    .think(|tank| {
        aim_at(tank, "robot");
        if let Some(robot) = tank.find(tank.memory.target) {
            tank.face(robot.location - tank.location());
        }
    })
    .can(&[Ability::new("fire", is_ready, |tank| {
        tank.memory.fired = Some(tank.now());
        tank.spawn("shot");
    })])
    .check_conditions(&[Condition::new(&SCOUTING, "no robot in sight", |tank| {
        (!sees_a_robot(tank)).and(tank.after(0.5))
    })]);

fn scout(tank: &mut Me<Tank>) {
    tank.head_for(tank.point_in(tank.nest().field));
}

fn aim_at(tank: &mut Me<Tank>, species: &str) {
    tank.memory.target = tank.look_for(species, tank.constants.sight).nearest().map(|seen| seen.id);
}

fn sees_a_robot(tank: &Me<Tank>) -> Check {
    tank.look_for("robot", tank.constants.sight).any()
}

fn is_ready(tank: &Me<Tank>) -> Check {
    let waited = tank.seconds_since(tank.memory.fired);
    sees_a_robot(tank).and(tank.at_least("time since the last", waited, tank.constants.reload))
}

impl Creature for Tank {
    type Constants = TankConstants;
    const START: &'static State<Self> = &SCOUTING;

    fn senses(tank: &Me<Self>) -> Senses {
        Senses::new().sight(tank.constants.sight).target(tank.memory.target)
    }
}

pub fn species() -> Species {
    Species::new::<Tank>("tank")
        .side(Side::Nest)
        .radius(12)
        .brings(&["shot"])
        .look(Look::sprite(include_bytes!("tank.svg"), 38.0).nest(include_bytes!("base.svg")))
}
