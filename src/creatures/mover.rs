//! The beetle, the dragonfly and the frog. They share one brain, which swaps behaviours without knowing what they do.

use serde::{Deserialize, Serialize};

use super::remains;
use crate::{
    BehaviourName, Chase, Check, Condition, Creature, Flee, Id, Look, Me, Pose, Senses, Side, Species, SpeciesName,
    State, Vec2,
};

crate::constants! {
    pub struct MoverConstants {
        /// The behaviour of its round.
        behaviour: BehaviourName = "patrol";
        /// The species that it chases.
        prey: SpeciesName = "none";
        /// How far it sees prey.
        sight: f32 = 120.0, 0.0..=5000.0, Pixels;
        /// It gives up on prey that is further than this.
        give_up: f32 = 180.0, 0.0..=5000.0, Pixels;
        /// How long it flees after being hurt.
        fright: f32 = 2.0, 0.0..=600.0, Seconds;
        /// How fast it goes back to its round.
        return_speed: f32 = 60.0, 0.0..=5000.0, PixelsPerSecond;
        /// How long it tries to get back before it starts its round where it is.
        return_time: f32 = 20.0, 0.0..=600.0, Seconds;
        /// The health it is born with.
        health: u32 = 25, 1..=10_000, Health, at_birth;
        /// How long it lies dead.
        remains: f32 = 4.0, 0.0..=3600.0, Seconds;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mover {
    /// Where its round starts.
    home: Vec2,
    /// The behaviour that its constants named when its round began.
    round: String,
    prey: Option<Id>,
}

static ROAMING: State<Mover> = State::<Mover>::new("roaming")
    .about("It goes about its round.")
    .colour([120, 220, 130])
    .entry(start_round)
    .think(|mover| {
        if mover.memory.round != *mover.constants.behaviour {
            start_round(mover);
        }
        mover.behave();
    })
    .check_conditions(&[
        Condition::new(&FLEEING, "I am hurt", is_frightened),
        Condition::new(&CHASING, "I see prey", sees_prey),
    ]);

static FLEEING: State<Mover> = State::<Mover>::new("fleeing")
    .about("It moves away from what hurt it.")
    .colour([255, 165, 70])
    .entry(|mover| mover.swap_behaviour_to(Flee::default()))
    .think(|mover| mover.behave())
    .check_conditions(&[Condition::new(&RETURNING, "I feel safe", |mover| {
        mover.at_least("time since hurt", mover.time_since_hurt(), mover.constants.fright)
    })]);

static CHASING: State<Mover> = State::<Mover>::new("chasing")
    .about("It goes after its prey.")
    .colour([255, 95, 80])
    .entry(|mover| {
        mover.memory.prey = mover.look_for(&*mover.constants.prey, mover.constants.sight).nearest().map(|prey| prey.id);
        mover.swap_behaviour_to(Chase::of(mover.memory.prey));
    })
    .think(|mover| mover.behave())
    .check_conditions(&[
        Condition::new(&FLEEING, "I am hurt", is_frightened),
        Condition::new(&RETURNING, "the prey got away", |mover| {
            let in_view = mover.find(mover.memory.prey).is_some_and(|prey| mover.can_see(prey.location));
            let is_close = mover.is_near(mover.memory.prey, mover.constants.give_up);
            !(is_close.and(mover.fact("in view", in_view)))
        }),
    ])
    .exit(|mover| mover.memory.prey = None);

static RETURNING: State<Mover> = State::<Mover>::new("returning")
    .about("It goes back to where its round starts.")
    .colour([110, 190, 255])
    .entry(|mover| {
        mover.drop_behaviour();
        mover.walk_at(mover.constants.return_speed);
        mover.head_for(mover.memory.home);
    })
    .check_conditions(&[
        Condition::new(&FLEEING, "I am hurt", is_frightened),
        Condition::new(&CHASING, "I see prey", sees_prey),
        Condition::new(&ROAMING, "I am back", |mover| {
            mover.is_within(0.5, mover.memory.home).or(mover.after(mover.constants.return_time))
        }),
    ]);

static DEAD: State<Mover> = State::<Mover>::new("dead")
    .about("It lies dead for a while, and then is gone.")
    .final_state()
    .colour(remains::GREY)
    .entry(remains::lie_down)
    .think(|mover| remains::rot(mover, mover.constants.remains));

fn start_round(mover: &mut Me<Mover>) {
    mover.memory.round = mover.constants.behaviour.to_string();
    mover.swap_behaviour(&mover.constants.behaviour);
}

fn is_frightened(mover: &Me<Mover>) -> Check {
    mover.below("time since hurt", mover.time_since_hurt(), mover.constants.fright)
}

fn sees_prey(mover: &Me<Mover>) -> Check {
    mover.look_for(&*mover.constants.prey, mover.constants.sight).any()
}

impl Creature for Mover {
    type Constants = MoverConstants;
    const START: &'static State<Self> = &ROAMING;
    const FROM_ANY_STATE: &'static [Condition<Self>] =
        &[Condition::new(&DEAD, "no health left", |mover| mover.is_dead())];

    fn health(constants: &MoverConstants) -> u32 {
        constants.health
    }

    fn born(mover: &mut Me<Self>) {
        mover.memory.home = mover.location();
    }

    fn senses(mover: &Me<Self>) -> Senses {
        let senses = Senses::new().target(mover.memory.prey);
        if &*mover.constants.prey == "none" { senses } else { senses.sight(mover.constants.sight) }
    }
}

fn mover(name: &'static str, look: Look) -> Species {
    Species::new::<Mover>(name).side(Side::Wild).radius(11).leaves_remains().look(look.pose(Pose::Dead, 4..5))
}

pub fn beetle() -> Species {
    mover(
        "beetle",
        Look::sprite(include_bytes!("../../resources/beetle.svg"), 38.0).pose(Pose::Walk, 0..4).dot([30, 120, 130]),
    )
}

pub fn dragonfly() -> Species {
    let look = Look::sprite(include_bytes!("../../resources/dragonfly.svg"), 50.0)
        .pose(Pose::Walk, 0..4)
        .pose(Pose::Fly, 0..4);
    mover("dragonfly", look.dot([70, 150, 255])).with_default("behaviour", "up-down")
}

pub fn frog() -> Species {
    let look =
        Look::sprite(include_bytes!("../../resources/frog.svg"), 50.0).pose(Pose::Walk, 0..4).dot([110, 200, 60]);
    let look = look.pose(Pose::Idle, 0..1).pose(Pose::Jump, 2..3).pose(Pose::Fall, 3..4);
    mover("frog", look).with_default("behaviour", "jump").with_default("prey", "player")
}
