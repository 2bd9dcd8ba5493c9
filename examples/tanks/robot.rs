//! A giant robot marches on the base and drains it, until it has been hit often enough to turn back.

use antnest::{Ability, Condition, Creature, Look, Me, Side, Species, State, Vec2, vec2};

antnest::constants! {
    pub struct RobotConstants {
        /// How fast it marches. It retreats twice as fast.
        speed: f32 = 30.0, 0.0..=1000.0, PixelsPerSecond;
        /// The health it is built with.
        health: u32 = 200, 1..=10_000, Health, at_birth;
        /// It turns back below this.
        courage: f32 = 120.0, 0.0..=10_000.0, Health;
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Robot {
    came_from: Vec2,
}

static RAIDING: State<Robot> = State::<Robot>::new("raiding")
    .entry(|robot| {
        robot.memory.came_from = robot.location();
        robot.walk_at(robot.constants.speed);
        robot.head_for(robot.nest().centre);
    })
    .can(&[Ability::new("drain the base", |robot| robot.is_in_nest().and(robot.chance(2.0)), |robot| robot.eat(1))])
    .check_conditions(&[Condition::new(&RETREATING, "I am battered", |robot| {
        robot.below("health", robot.health() as f32, robot.constants.courage)
    })]);

static RETREATING: State<Robot> = State::<Robot>::new("retreating")
    .entry(|robot| {
        robot.count("routed");
        robot.walk_at(2.0 * robot.constants.speed);
        robot.head_for(robot.memory.came_from);
    })
    .check_conditions(&[Condition::new(&AWAY, "I am out of reach", |robot| {
        robot.is_within(1.0, robot.memory.came_from)
    })]);

static AWAY: State<Robot> = State::<Robot>::new("away").entry(|robot| robot.leave("escaped"));

impl Creature for Robot {
    type Constants = RobotConstants;
    const START: &'static State<Self> = &RAIDING;

    fn health(constants: &RobotConstants) -> u32 {
        constants.health
    }

    fn arrival(robot: &Me<Self>) -> Vec2 {
        let field = robot.nest().field;
        vec2(field.max.x + 40.0, robot.point_in(field).y)
    }
}

pub fn species() -> Species {
    let look = Look::sprite(include_bytes!("robot.svg"), 76.0);
    Species::new::<Robot>("robot").side(Side::Intruder).radius(26).counts(&["routed", "escaped"]).look(look)
}
