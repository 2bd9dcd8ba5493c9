//! A shot: it flies straight, and stops at a wall or in the first enemy on its path.

use serde::{Deserialize, Serialize};

use crate::{Condition, Creature, Look, Me, Species, State, TICKS_PER_SECOND, Vec2};

crate::constants! {
    pub struct ShotConstants {
        /// How fast it flies.
        speed: f32 = 600.0, 1.0..=30_000.0, PixelsPerSecond;
        /// What a hit takes.
        damage: u32 = 5, 0..=10_000, Health;
        /// How far it flies if it meets nothing.
        range: f32 = 900.0, 0.0..=10_000.0, Pixels;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Shot;

static FLYING: State<Shot> = State::<Shot>::new("flying")
    .about("It flies straight on.")
    .think(|shot| {
        shot.face(shot.facing());
        shot.step(shot.facing() * shot.constants.speed);
    })
    .check_conditions(&[
        Condition::new(&HITTING, "an enemy is in my way", |shot| {
            shot.fact("an enemy on this tick's path", shot.first_enemy_on_way_to(ahead(shot)).is_some())
        }),
        Condition::new(&SPENT, "a wall is in my way", |shot| {
            shot.fact("a wall on this tick's path", !shot.can_walk_to(ahead(shot)))
        }),
        Condition::new(&SPENT, "I have flown far enough", |shot| {
            shot.at_least("distance flown", shot.age() * shot.constants.speed, shot.constants.range)
        }),
    ]);

static HITTING: State<Shot> =
    State::<Shot>::new("hitting").final_state().about("It strikes the enemy, and is gone.").entry(|shot| {
        shot.strike(shot.first_enemy_on_way_to(ahead(shot)).map(|enemy| enemy.id), shot.constants.damage);
        shot.vanish();
    });

static SPENT: State<Shot> = State::<Shot>::new("spent").final_state().about("It is gone.").entry(|shot| shot.vanish());

/// The end of this tick's path. The whole path is tested, because a shot jumps further than a wall is thick.
fn ahead(shot: &Me<Shot>) -> Vec2 {
    shot.location() + shot.facing() * shot.constants.speed / TICKS_PER_SECOND
}

impl Creature for Shot {
    type Constants = ShotConstants;
    const START: &'static State<Self> = &FLYING;
}

pub fn species() -> Species {
    Species::new::<Shot>("shot").radius(0).look(Look::sprite(include_bytes!("../../resources/shot.svg"), 22.0).tinted())
}
