//! The soldier: a guard with a post, a cone of sight and a leash.

use serde::{Deserialize, Serialize};

use super::remains;
use crate::{
    Ability, Check, Condition, Creature, Id, Look, Me, Pose, Search, Senses, Side, Species, State, Tick, Vec2,
};

crate::constants! {
    pub struct SoldierConstants {
        /// How far it sees.
        sight: f32 = 160.0, 0.0..=5000.0, Pixels;
        /// How wide it sees.
        cone: f32 = 90.0, 0.0..=360.0, Degrees;
        /// How many rays the drawn cone has. Seeing does not depend on them.
        rays: u32 = 41, 2..=361, Plain;
        /// How fast it turns.
        turn_rate: f32 = 180.0, 0.0..=10_000.0, DegreesPerSecond;
        /// How fast it advances and backs away.
        speed: f32 = 20.0, 0.0..=5000.0, PixelsPerSecond;
        /// It advances while the intruder is further than this.
        keep_off: f32 = 110.0, 0.0..=5000.0, Pixels;
        /// It spits when aimed within this.
        aim: f32 = 1.0, 0.0..=180.0, Degrees;
        /// The least time between two shots.
        fire_interval: f32 = 0.3, 0.0..=60.0, Seconds;
        /// It gives up on an intruder that is further than this.
        give_up: f32 = 220.0, 0.0..=5000.0, Pixels;
        /// It gives up on an intruder that has been behind a wall for this long.
        patience: f32 = 2.0, 0.0..=600.0, Seconds;
        /// How long it watches the way that it was hurt from.
        wary: f32 = 3.0, 0.0..=600.0, Seconds;
        /// How far from its post it may go.
        leash: f32 = 40.0, 0.0..=5000.0, Pixels;
        /// How long it backs away before it may attack again. 0 gives the classic guard bug.
        calm_down: f32 = 2.0, 0.0..=10.0, Seconds;
        /// How near its post counts as being there.
        at_post: f32 = 1.0, 0.0..=100.0, Pixels;
        /// The health it is born with.
        health: u32 = 25, 1..=10_000, Health, at_birth;
        /// How long it lies dead.
        remains: f32 = 20.0, 0.0..=3600.0, Seconds;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Soldier {
    post: Vec2,
    post_facing: Vec2,
    intruder: Option<Id>,
    last_seen: Option<Tick>,
    last_spit: Option<Tick>,
}

static IDLE: State<Soldier> = State::<Soldier>::new("idle")
    .about("It stands at its post, and watches.")
    .colour([120, 220, 130])
    .entry(|soldier| soldier.stop())
    .think(|soldier| {
        let ahead = soldier.location() + soldier.memory.post_facing * soldier.constants.sight;
        soldier.turn_towards(danger(soldier).unwrap_or(ahead), soldier.constants.turn_rate);
    })
    .check_conditions(&[Condition::new(&ATTACK, "I see an intruder", |soldier| intruders(soldier).any())]);

static ATTACK: State<Soldier> = State::<Soldier>::new("attack")
    .about("It turns to the intruder, closes in, and spits.")
    .colour([255, 95, 80])
    .entry(|soldier| {
        soldier.memory.intruder = intruders(soldier).nearest().map(|intruder| intruder.id);
        soldier.memory.last_seen = Some(soldier.now());
    })
    .think(|soldier| {
        soldier.stop();
        if soldier.can_see(quarry(soldier)) {
            soldier.memory.last_seen = Some(soldier.now());
        }
    })
    .can(&[
        Ability::new("turn", |soldier| soldier.fact("a target", soldier.find(soldier.memory.intruder).is_some()), turn),
        Ability::new(
            "advance",
            |soldier| soldier.above("distance", distance_to_quarry(soldier), soldier.constants.keep_off),
            advance,
        ),
        Ability::new("spit", can_spit, spit),
    ])
    .check_conditions(&[
        Condition::new(&BACK, "the intruder is gone", |soldier| soldier.is_gone(soldier.memory.intruder)),
        Condition::new(&BACK, "the intruder is far away", |soldier| {
            soldier.above("distance", distance_to_quarry(soldier), soldier.constants.give_up)
        }),
        Condition::new(&BACK, "the intruder hides", |soldier| {
            let unseen = soldier.seconds_since(soldier.memory.last_seen);
            let hidden = soldier.fact("behind a wall", !soldier.can_see(quarry(soldier)));
            hidden.and(soldier.at_least("time unseen", unseen, soldier.constants.patience))
        }),
        Condition::new(&BACK, "too far from my post", |soldier| {
            soldier.above("distance", soldier.location().distance(soldier.memory.post), soldier.constants.leash)
        }),
    ])
    .exit(|soldier| soldier.memory.intruder = None);

static BACK: State<Soldier> = State::<Soldier>::new("back")
    .about("It backs away to its post.")
    .colour([250, 205, 70])
    .think(|soldier| {
        soldier.turn_towards(danger(soldier).unwrap_or(soldier.location()), soldier.constants.turn_rate);
        // If a wall has come to cover its post, or to shut it off, the post moves.
        soldier.memory.post = soldier.end_of_walk_to(soldier.memory.post);
        soldier.walk_at(soldier.constants.speed);
        soldier.head_for(soldier.memory.post);
    })
    .check_conditions(&[
        Condition::new(&ATTACK, "I see an intruder, and am calm", |soldier| {
            intruders(soldier).any().and(soldier.after(soldier.constants.calm_down))
        }),
        Condition::new(&IDLE, "I am at my post", |soldier| {
            soldier.at_most("distance", soldier.location().distance(soldier.memory.post), soldier.constants.at_post)
        }),
    ]);

static DEAD: State<Soldier> = State::<Soldier>::new("dead")
    .about("It lies dead for a while, and then is gone.")
    .final_state()
    .colour(remains::GREY)
    .entry(remains::lie_down)
    .think(|soldier| remains::rot(soldier, soldier.constants.remains));

fn intruders<'a>(soldier: &Me<'a, Soldier>) -> Search<'a> {
    soldier.look_for(Side::Intruder, sight(soldier)).in_cone(soldier.constants.cone)
}

/// How far it sees. Once it is hurt, it looks as far as it would fight.
fn sight(soldier: &Me<Soldier>) -> f32 {
    let SoldierConstants { sight, give_up, .. } = *soldier.constants;
    if danger(soldier).is_some() { sight.max(give_up) } else { sight }
}

/// Where it has lately been hurt from.
fn danger(soldier: &Me<Soldier>) -> Option<Vec2> {
    soldier.hurt_from().filter(|_| soldier.time_since_hurt() < soldier.constants.wary)
}

/// Where the intruder is. If it is gone, the soldier's own place, which calls for no move.
fn quarry(soldier: &Me<Soldier>) -> Vec2 {
    soldier.find(soldier.memory.intruder).map_or(soldier.location(), |intruder| intruder.location)
}

fn distance_to_quarry(soldier: &Me<Soldier>) -> f32 {
    soldier.location().distance(quarry(soldier))
}

fn turn(soldier: &mut Me<Soldier>) {
    soldier.turn_towards(quarry(soldier), soldier.constants.turn_rate);
}

fn advance(soldier: &mut Me<Soldier>) {
    soldier.walk_at(soldier.constants.speed);
    soldier.head_for(
        soldier.location().move_towards(quarry(soldier), distance_to_quarry(soldier) - soldier.constants.keep_off),
    );
}

fn can_spit(soldier: &Me<Soldier>) -> Check {
    let aimed = soldier.at_most("aim", soldier.angle_to(quarry(soldier)).abs(), soldier.constants.aim);
    let waited = soldier.seconds_since(soldier.memory.last_spit);
    aimed.and(soldier.at_least("time since the last", waited, soldier.constants.fire_interval))
}

fn spit(soldier: &mut Me<Soldier>) {
    soldier.memory.last_spit = Some(soldier.now());
    soldier.spawn("shot");
}

impl Creature for Soldier {
    type Constants = SoldierConstants;
    const START: &'static State<Self> = &IDLE;
    const FROM_ANY_STATE: &'static [Condition<Self>] =
        &[Condition::new(&DEAD, "no health left", |soldier| soldier.is_dead())];

    fn health(constants: &SoldierConstants) -> u32 {
        constants.health
    }

    fn born(soldier: &mut Me<Self>) {
        soldier.memory.post = soldier.location();
        soldier.memory.post_facing = soldier.facing();
    }

    fn senses(soldier: &Me<Self>) -> Senses {
        let SoldierConstants { cone, rays, .. } = *soldier.constants;
        Senses::new().sight(sight(soldier)).cone(cone, rays, Side::Intruder).target(soldier.memory.intruder)
    }
}

pub fn species() -> Species {
    let look =
        Look::sprite(include_bytes!("../../resources/soldier.svg"), 42.0).pose(Pose::Walk, 0..4).pose(Pose::Dead, 4..5);
    Species::new::<Soldier>("soldier")
        .side(Side::Nest)
        .radius(10)
        .leaves_remains()
        .brings(&["shot"])
        .look(look.dot([170, 50, 30]))
}
