//! The classic ant: it fetches leaves, and hunts spiders that enter the nest.

use serde::{Deserialize, Serialize};

use crate::{
    Ability, Check, Condition, Creature, Id, Look, Me, Pick, Region, Search, Seen, Senses, Side, Span, Species, State,
    Vec2,
};

crate::constants! {
    pub struct AntConstants {
        /// How far an ant sees leaves and intruders.
        sight: f32 = 100.0, 0.0..=5000.0, Pixels;
        /// Which leaf or intruder an ant goes for.
        picks: Pick = "oldest";
        /// Its speed while exploring, drawn on entry.
        explore_speed: Span = [90.0, 150.0], 0.0..=5000.0, PixelsPerSecond;
        /// Its speed on the way to a leaf, drawn on entry.
        seek_speed: Span = [140.0, 180.0], 0.0..=5000.0, PixelsPerSecond;
        /// Its speed while hunting, drawn on entry.
        hunt_speed: Span = [90.0, 150.0], 0.0..=5000.0, PixelsPerSecond;
        /// Its speed with a load.
        carry_speed: f32 = 60.0, 0.0..=5000.0, PixelsPerSecond;
        /// How often an explorer heads for a new point.
        wander_rate: f32 = 1.5, 0.0..=30.0, PerSecond;
        /// How near it must be to pick a leaf up.
        reach: f32 = 5.0, 0.0..=1000.0, Pixels;
        /// How far from the nest's centre a carrier aims, on each axis.
        drop_spread: f32 = 20.0, 0.0..=1000.0, Pixels;
        /// How often a carrier inside the nest drops its load.
        drop_rate: f32 = 3.0, 0.0..=30.0, PerSecond;
        /// How near it must be to bite.
        bite_reach: f32 = 15.0, 0.0..=1000.0, Pixels;
        /// How often it bites when near enough.
        bite_rate: f32 = 6.0, 0.0..=30.0, PerSecond;
        /// What one bite takes.
        bite: u32 = 1, 0..=1000, Health;
        /// How many nest radii from the nest's centre a spider must get to be let go.
        chase_radii: f32 = 3.0, 0.0..=100.0, Plain;
        /// The health it is born with.
        health: u32 = 5, 1..=10_000, Health, at_birth;
    }
}

/// One ant's memory. A state reaches it as `ant.memory`, where `ant` is the whole creature in its turn: a `Me<Ant>`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ant {
    /// The leaf or spider that it is after.
    target: Option<Id>,
}

static EXPLORING: State<Ant> = State::<Ant>::new("exploring")
    .about("It wanders its field, and looks for leaves and intruders.")
    .entry(|ant| {
        ant.memory.target = None;
        ant.walk_at(ant.draw(ant.constants.explore_speed));
        wander(ant);
    })
    .can(&[Ability::new("head for a new point", |ant| ant.chance(ant.constants.wander_rate), wander)])
    .check_conditions(&[
        Condition::new(&SEEKING, "I see a leaf", |ant| leaves(ant).any()),
        Condition::new(&HUNTING, "I see an intruder", sees_the_intruder),
    ]);

static SEEKING: State<Ant> = State::<Ant>::new("seeking")
    .about("It runs to a leaf, to pick it up.")
    .entry(|ant| {
        ant.memory.target = leaves(ant).pick(ant.constants.picks).map(|leaf| leaf.id);
        ant.walk_at(ant.draw(ant.constants.seek_speed));
    })
    .think(|ant| ant.follow(ant.memory.target))
    .can(&[Ability::new(
        "pick it up",
        |ant| ant.is_near(ant.memory.target, ant.constants.reach),
        |ant| ant.pick_up(ant.memory.target),
    )])
    .check_conditions(&[
        Condition::new(&DELIVERING, "I have the leaf", |ant| ant.is_carrying()),
        Condition::new(&EXPLORING, "the leaf is gone", |ant| ant.is_gone(ant.memory.target)),
        Condition::new(&EXPLORING, "I can't get to the leaf", |ant| ant.is_cut_off_from(ant.memory.target)),
    ]);

static DELIVERING: State<Ant> = State::<Ant>::new("delivering")
    .about("It carries its load to the nest.")
    .entry(|ant| {
        ant.memory.target = None;
        ant.walk_at(ant.constants.carry_speed);
        ant.head_for(drop_spot(ant, ant.constants.drop_spread));
    })
    .can(&[Ability::new("try another spot", has_a_bad_spot, |ant| ant.head_for(drop_spot(ant, ant.nest().radius)))])
    .check_conditions(&[Condition::new(&EXPLORING, "I drop it in the nest", drops_it).then(|ant| ant.deliver())]);

static HUNTING: State<Ant> = State::<Ant>::new("hunting")
    .about("It chases a spider that has been in the nest, and bites.")
    .entry(|ant| {
        ant.memory.target = intruder(ant).map(|spider| spider.id);
        ant.walk_at(ant.draw(ant.constants.hunt_speed));
    })
    .think(|ant| ant.follow(ant.memory.target))
    .can(&[Ability::new(
        "bite",
        |ant| ant.is_near(ant.memory.target, ant.constants.bite_reach).and(ant.chance(ant.constants.bite_rate)),
        |ant| ant.bite_to_carry(ant.memory.target, ant.constants.bite),
    )])
    .check_conditions(&[
        Condition::new(&DELIVERING, "I have the kill", |ant| ant.is_carrying()),
        Condition::new(&EXPLORING, "the spider is gone", |ant| ant.is_gone(ant.memory.target)),
        Condition::new(&EXPLORING, "the spider is far from the nest", |ant| {
            let away = ant.find(ant.memory.target).map_or(0.0, |spider| spider.location.distance(ant.nest().centre));
            ant.above("its distance from the nest", away, ant.constants.chase_radii * ant.nest().radius)
        }),
        Condition::new(&EXPLORING, "I can't get to the spider", |ant| ant.is_cut_off_from(ant.memory.target)),
    ]);

fn wander(ant: &mut Me<Ant>) {
    ant.head_for(ant.point_in(ant.nest().field));
}

fn leaves<'a>(ant: &Me<'a, Ant>) -> Search<'a> {
    ant.look_for("leaf", ant.constants.sight).reachable()
}

fn drops_it(ant: &Me<Ant>) -> Check {
    ant.is_in_nest().and(ant.chance(ant.constants.drop_rate))
}

/// A point in the nest, at most `spread` from its centre on each axis.
fn drop_spot(ant: &Me<Ant>, spread: f32) -> Vec2 {
    let nest = ant.nest();
    nest.centre.move_towards(ant.point_in(Region::around(nest.centre, spread)), 0.9 * nest.radius)
}

/// Whether its walk would end outside the nest. The nest may shrink, or a wall cover the spot, while the ant is on its
/// way. Checking roughly once a second is enough.
fn has_a_bad_spot(ant: &Me<Ant>) -> Check {
    let looks = ant.chance(1.0);
    if !looks.holds() {
        return looks;
    }
    ant.fact("its walk ends outside the nest", !ant.nest().contains(ant.end_of_walk_to(ant.destination())))
}

/// The spider inside the nest that this ant would go for, in sight or not.
#[inline]
fn intruder(ant: &Me<Ant>) -> Option<Seen> {
    let nest = ant.nest();
    match ant.constants.picks {
        Pick::Oldest => ant.look_for("spider", nest.radius).around(nest.centre).reachable().oldest(),
        _ => ant.look_for("spider", ant.constants.sight).inside(nest).reachable().nearest(),
    }
}

#[inline]
fn sees_the_intruder(ant: &Me<Ant>) -> Check {
    match intruder(ant) {
        Some(spider) => ant.is_within(ant.constants.sight, spider.location),
        None => ant.fact("a spider in the nest", false),
    }
}

impl Creature for Ant {
    type Constants = AntConstants;
    const START: &'static State<Self> = &EXPLORING;

    fn health(constants: &AntConstants) -> u32 {
        constants.health
    }

    fn senses(ant: &Me<Self>) -> Senses {
        Senses::new().sight(ant.constants.sight).target(ant.memory.target)
    }
}

pub fn species() -> Species {
    let look = Look::sprite(include_bytes!("../../resources/ant.svg"), 28.0).dot([45, 22, 14]);
    Species::new::<Ant>("ant").side(Side::Nest).radius(4).look(look)
}
