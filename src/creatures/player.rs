//! The player: a spider that a person steers.

use serde::{Deserialize, Serialize};

use super::remains;
use crate::{Ability, Check, Condition, Creature, Look, Me, Message, Pose, Side, Species, State, Tick};

crate::constants! {
    pub struct PlayerConstants {
        /// How fast it walks, in any direction.
        speed: f32 = 120.0, 0.0..=5000.0, PixelsPerSecond;
        /// The least time between two shots.
        fire_interval: f32 = 0.3, 0.0..=60.0, Seconds;
        /// How far its call is heard.
        noise: f32 = 240.0, 0.0..=5000.0, Pixels;
        /// The health it is born with.
        health: u32 = 25, 1..=10_000, Health, at_birth;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Player {
    last_shot: Option<Tick>,
}

static PLAYING: State<Player> = State::<Player>::new("playing")
    .about("It does what the person playing asks.")
    .think(|player| {
        let controls = player.controls();
        player.step_within(controls.walk.normalize_or_zero() * player.constants.speed, player.nest().field);
        if let Some(aim) = controls.aim {
            player.face(aim - player.location());
        }
    })
    .can(&[
        Ability::new("shoot", can_shoot, |player| {
            player.memory.last_shot = Some(player.now());
            player.spawn("shot");
        }),
        Ability::new(
            "make a noise",
            |player| player.hears("call"),
            |player| {
                player.shout(Side::Nest, player.constants.noise, Message::new("noise").at(player.location()));
            },
        ),
    ]);

static DEAD: State<Player> =
    State::<Player>::new("dead").about("It lies dead.").final_state().colour(remains::GREY).entry(remains::lie_down);

fn can_shoot(player: &Me<Player>) -> Check {
    let waited = player.seconds_since(player.memory.last_shot);
    let is_firing = player.fact("trigger held", player.controls().fire);
    is_firing.and(player.at_least("time since the last", waited, player.constants.fire_interval))
}

impl Creature for Player {
    type Constants = PlayerConstants;
    const START: &'static State<Self> = &PLAYING;
    const FROM_ANY_STATE: &'static [Condition<Self>] =
        &[Condition::new(&DEAD, "no health left", |player| player.is_dead())];

    fn health(constants: &PlayerConstants) -> u32 {
        constants.health
    }
}

pub fn species() -> Species {
    let look =
        Look::sprite(include_bytes!("../../resources/player.svg"), 42.0).pose(Pose::Walk, 0..4).pose(Pose::Dead, 4..5);
    let player = Species::new::<Player>("player").side(Side::Intruder).radius(10).played().leaves_remains();
    player.hears(&["call"]).sends(&["noise"]).brings(&["shot"]).look(look.dot([60, 200, 230]))
}
