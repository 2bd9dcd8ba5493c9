//! The forager: an ant that knows no map. Trails come from laying one scent while following the other.

mod constants;
mod nose;

use serde::{Deserialize, Serialize};

use self::constants::ForagerConstants;
use self::nose::{ALARM, FOOD, HOME, feelers, go_home, roam, turn_round};
use crate::{
    Ability, Check, Condition, Creature, Id, Look, Me, Region, Search, Seen, Senses, Side, Species, State, Tick, Vec2,
    Who,
};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Forager {
    /// The pile or the enemy that it is after.
    target: Option<Id>,
    /// When it last left the nest.
    set_out: Tick,
    /// Where its own life falls within `lifespan`, from 0 to 1, so that ants born together don't die together.
    vigour: f32,
    /// When it last followed an alarm to no enemy.
    false_alarm: Option<Tick>,
    /// Whether it has been lost since it last left the nest.
    has_strayed: bool,
    /// The degrees that it has turned to the right, less those to the left, since it last turned round.
    winding: f32,
}

static SEARCHING: State<Forager> = State::<Forager>::new("searching")
    .about("It follows food scent, and lays home scent.")
    .colour([110, 190, 255])
    .think(|ant| {
        ant.lay(HOME, ant.constants.deposit);
        roam(ant, Some(FOOD), 0.0);
    })
    .check_conditions(&[
        Condition::new(&FIGHTING, "I must fight", must_fight),
        Condition::new(&RALLYING, "I smell alarm", smells_alarm),
        Condition::new(&FETCHING, "I see food", |ant| food(ant).any()),
        Condition::new(&RETURNING, "I am tired", |ant| {
            ant.above("time out", ant.seconds_since(ant.memory.set_out), ant.constants.stamina)
        }),
    ]);

static FETCHING: State<Forager> = State::<Forager>::new("fetching")
    .about("It walks up to a pile, and takes a load.")
    .colour([250, 215, 80])
    .entry(|ant| ant.memory.target = food(ant).nearest().map(|pile| pile.id))
    .think(|ant| {
        ant.lay(HOME, ant.constants.deposit);
        approach(ant);
    })
    .can(&[Ability::new("take a load", in_reach, |ant| ant.take_from(ant.memory.target))])
    .check_conditions(&[
        Condition::new(&CARRYING, "I have food", |ant| ant.is_carrying()),
        Condition::new(&SEARCHING, "I lost the food", lost_target),
    ])
    .exit(|ant| ant.memory.target = None);

static HOMING: State<Forager> = State::<Forager>::new("homing")
    .about("It turns round, and follows home scent and its bearing to the nest.")
    .colour([190, 205, 225])
    .first(&RETURNING)
    .entry(turn_round)
    .think(go_home)
    .check_conditions(&[
        Condition::<Forager>::new(&RESTING, "I am home", |ant| ant.is_in_nest()).then(|ant| ant.deliver()),
        Condition::new(&LOST, "this trail leads nowhere", gets_nowhere),
    ]);

static CARRYING: State<Forager> = State::<Forager>::new("carrying")
    .about("It has a load, and lays food scent for others to follow.")
    .within(&HOMING)
    .colour([120, 220, 130])
    .think(|ant| {
        // A trail that wanders or doubles back would only mislead others.
        if !ant.memory.has_strayed && ant.memory.winding.abs() < 270.0 {
            ant.lay(FOOD, ant.constants.deposit);
        }
    })
    .can(&[Ability::new("raise the alarm", just_bitten, raise_alarm)]);

static RETURNING: State<Forager> = State::<Forager>::new("returning")
    .about("It goes home empty.")
    .within(&HOMING)
    .colour([200, 150, 255])
    .check_conditions(&[Condition::new(&FIGHTING, "I must fight", must_fight)]);

/// Heeding no scent for a while is what frees an ant from a ring or a dead end.
static LOST: State<Forager> = State::<Forager>::new("lost")
    .about("It heeds no scent for a while.")
    .colour([255, 150, 200])
    .entry(|ant| ant.memory.has_strayed = true)
    .think(|ant| roam(ant, None, 0.0))
    .check_conditions(&[
        Condition::new(&CARRYING, "I try again with my load", |ant| {
            ant.after(ant.constants.stray).and(ant.is_carrying())
        }),
        Condition::after(&RETURNING, "I try again", |ant| ant.stray),
    ]);

static RESTING: State<Forager> = State::<Forager>::new("resting")
    .about("It rests in the nest, and eats if it is hungry.")
    .colour([90, 220, 210])
    .entry(|ant| ant.stop())
    .can(&[Ability::new("eat", is_hungry, |ant| ant.eat(ant.constants.meal))])
    .check_conditions(&[Condition::after(&SEARCHING, "I am rested", |ant| ant.rest)])
    .exit(|ant| {
        ant.memory.set_out = ant.now();
        ant.memory.has_strayed = false;
        turn_round(ant);
    });

static RALLYING: State<Forager> = State::<Forager>::new("rallying")
    .about("It climbs the cloud of alarm scent.")
    .colour([255, 165, 70])
    .think(nose::climb_alarm)
    .check_conditions(&[
        Condition::new(&FIGHTING, "I see the enemy", |ant| enemies(ant).any()),
        Condition::new(&SEARCHING, "the alarm has faded", |ant| {
            ant.at_most("alarm", ant.smell(ALARM, ant.location()), ant.constants.heed / 2.0).and(ant.after(0.5))
        }),
        Condition::<Forager>::after(&SEARCHING, "it is a false alarm", |ant| ant.rally)
            .then(|ant| ant.memory.false_alarm = Some(ant.now())),
    ]);

static FIGHTING: State<Forager> = State::<Forager>::new("fighting")
    .about("It bites the enemy, and keeps up the alarm.")
    .colour([255, 95, 80])
    .entry(|ant| {
        ant.memory.target = enemies(ant).nearest().map(|enemy| enemy.id);
        raise_alarm(ant);
    })
    .think(approach)
    .can(&[
        Ability::new(
            "bite",
            |ant| in_reach(ant).and(ant.chance(ant.constants.bite_rate)),
            |ant| ant.bite(ant.memory.target, ant.constants.bite),
        ),
        Ability::new("raise the alarm", |ant| ant.chance(ant.constants.alarm_rate), raise_alarm),
    ])
    .check_conditions(&[Condition::new(&SEARCHING, "the enemy is gone", |ant| lost_target(ant).and(ant.after(0.2)))])
    .exit(|ant| ant.memory.target = None);

static DEAD: State<Forager> = State::<Forager>::new("dead")
    .about("It has starved or grown old, and leaves the world.")
    .final_state()
    .colour(super::remains::GREY)
    .entry(|ant| {
        ant.leave(if ant.time_since_meal() > ant.constants.starve { "starved" } else { "aged" });
    });

fn food<'a>(ant: &Me<'a, Forager>) -> Search<'a> {
    ant.look_for("food", ant.constants.sight).to_edge().reachable()
}

fn enemies<'a>(ant: &Me<'a, Forager>) -> Search<'a, impl Fn(&Seen) -> bool + use<'a>> {
    ant.look_for(Who::Enemies, ant.constants.sight).to_edge().reachable().that(|enemy| enemy.side != Side::Wild)
}

/// It fights when it is bitten, when it meets an enemy at its nest, and now and then when it meets a rival.
fn must_fight(ant: &Me<Forager>) -> Check {
    let sees = enemies(ant).any();
    if !sees.holds() {
        return sees.or(just_bitten(ant));
    }
    let at_nest = ant.is_within(ant.nest().radius + ant.constants.guard, ant.nest().centre);
    let quarrel = ant.look_for(Who::Rivals, ant.constants.sight).any().and(ant.chance(ant.constants.quarrel_rate));
    sees.and(at_nest.or(quarrel)).or(just_bitten(ant))
}

fn smells_alarm(ant: &Me<Forager>) -> Check {
    let smells = ant.above("alarm", ant.smell(ALARM, ant.location()), ant.constants.heed);
    match ant.memory.false_alarm {
        Some(when) => {
            smells.and(ant.above("time since a false alarm", ant.seconds_since(when), ant.constants.patience))
        }
        None => smells,
    }
}

fn just_bitten(ant: &Me<Forager>) -> Check {
    ant.below("time since hurt", ant.time_since_hurt(), 0.05)
}

fn raise_alarm(ant: &mut Me<Forager>) {
    ant.puff(ALARM, ant.constants.alarm, ant.constants.alarm_radius);
}

fn approach(ant: &mut Me<Forager>) {
    ant.walk_at(ant.constants.speed);
    ant.follow(ant.memory.target);
}

/// The distance to the edge of its target.
fn gap(ant: &Me<Forager>) -> f32 {
    ant.find(ant.memory.target).map_or(f32::INFINITY, |it| it.location.distance(ant.location()) - it.radius())
}

fn in_reach(ant: &Me<Forager>) -> Check {
    ant.below("distance", gap(ant), ant.constants.reach)
}

fn lost_target(ant: &Me<Forager>) -> Check {
    ant.above("distance", gap(ant), 2.0 * ant.constants.sight).or(ant.after(ant.constants.patience))
}

/// Whether it has run out of patience, or has turned a full circle. The second means that it is in a mill: a ring of
/// ants that follow each other's scent.
fn gets_nowhere(ant: &Me<Forager>) -> Check {
    ant.after(ant.constants.patience).or(ant.above("degrees turned", ant.memory.winding.abs(), 360.0))
}

fn is_hungry(ant: &Me<Forager>) -> Check {
    with_economy(ant, || ant.above("time since a meal", ant.time_since_meal(), ant.constants.appetite))
}

fn is_dying(ant: &Me<Forager>) -> Check {
    with_economy(ant, || {
        let starved = ant.above("time since a meal", ant.time_since_meal(), ant.constants.starve);
        starved.or(ant.above("age", ant.age(), ant.constants.lifespan.at(ant.memory.vigour)))
    })
}

fn with_economy(ant: &Me<Forager>, check: impl FnOnce() -> Check) -> Check {
    if ant.constants.economy { check() } else { ant.fact("economy on", false) }
}

impl Creature for Forager {
    type Constants = ForagerConstants;
    const START: &'static State<Self> = &SEARCHING;
    const FROM_ANY_STATE: &'static [Condition<Self>] = &[Condition::new(&DEAD, "I starve or grow old", is_dying)];

    fn health(constants: &ForagerConstants) -> u32 {
        constants.health
    }

    fn arrival(ant: &Me<Self>) -> Vec2 {
        ant.point_in(Region::around(ant.nest().centre, ant.nest().radius / 2.0))
    }

    fn born(ant: &mut Me<Self>) {
        ant.memory.set_out = ant.now();
        ant.memory.vigour = ant.random();
        ant.face(ant.bearing(360.0 * ant.random()));
    }

    fn senses(ant: &Me<Self>) -> Senses {
        Senses::new().sight(ant.constants.sight).target(ant.memory.target).feelers(feelers(ant))
    }
}

pub fn species() -> Species {
    let look = Look::sprite(include_bytes!("../../../resources/forager.svg"), 19.0).tinted();
    Species::new::<Forager>("forager")
        .side(Side::Nest)
        .radius(3)
        .scents(&[HOME, FOOD, ALARM])
        .counts(&["starved", "aged"])
        .look(look)
}
