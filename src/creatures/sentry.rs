//! The sentry: a stealth game's guard, with nested states, back edges and messages.

use serde::{Deserialize, Serialize};

use super::remains;
use crate::{
    Ability, Check, Condition, Creature, Id, Look, Me, Message, Pose, Search, Senses, Side, Species, State, Tick, Vec2,
};

crate::constants! {
    pub struct SentryConstants {
        /// The points of its round, measured from its field's corner. With none, it keeps the post where it starts.
        route: Vec<Vec2> = &[];
        /// How far it sees.
        sight: f32 = 170.0, 0.0..=5000.0, Pixels;
        /// How wide it sees, until it is fighting.
        cone: f32 = 100.0, 0.0..=360.0, Degrees;
        /// How fast it walks its round.
        speed: f32 = 45.0, 0.0..=5000.0, PixelsPerSecond;
        /// How fast it goes to see what made a noise.
        hurry: f32 = 70.0, 0.0..=5000.0, PixelsPerSecond;
        /// How fast it chases and flees.
        run: f32 = 105.0, 0.0..=5000.0, PixelsPerSecond;
        /// How long it stands at each point of its round.
        pause: f32 = 1.5, 0.0..=600.0, Seconds;
        /// How long it looks round where a noise was.
        search: f32 = 4.0, 0.0..=600.0, Seconds;
        /// How long it hunts an intruder that it can't see.
        patience: f32 = 3.0, 0.0..=600.0, Seconds;
        /// How far its shout for help is heard.
        voice: f32 = 300.0, 0.0..=5000.0, Pixels;
        /// How near it gets before it shoots.
        range: f32 = 150.0, 0.0..=5000.0, Pixels;
        /// The time between two shots.
        fire_interval: f32 = 0.35, 0.0..=60.0, Seconds;
        /// The shots between two reloads.
        magazine: u32 = 4, 1..=1000, Plain;
        /// How long a reload takes.
        reload: f32 = 1.5, 0.0..=600.0, Seconds;
        /// It flees when it has no more health than this.
        nerve: u32 = 15, 0..=10_000, Health;
        /// How often it gets a point of health back while it heals.
        heal_rate: f32 = 6.0, 0.0..=30.0, PerSecond;
        /// The health it is born with.
        health: u32 = 40, 1..=10_000, Health, at_birth;
        /// How long it lies dead.
        remains: f32 = 20.0, 0.0..=3600.0, Seconds;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sentry {
    post: Vec2,
    post_facing: Vec2,
    /// How many points of its route it has passed.
    leg: usize,
    /// Where it last heard or saw something.
    spot: Vec2,
    /// When it came to that spot.
    arrived: Option<Tick>,
    intruder: Option<Id>,
    last_seen: Option<Tick>,
    last_shot: Option<Tick>,
    /// The shots that it has fired since it last reloaded.
    spent: u32,
}

type SentryEdge = Condition<Sentry>;

static WATCHFUL: State<Sentry> = State::<Sentry>::new("watchful")
    .about("It keeps its eyes and ears open.")
    .colour([140, 200, 170])
    .first(&PATROLLING)
    .check_conditions(&[
        SentryEdge::new(&COMBAT, "I see an intruder", |sentry| intruders(sentry).in_cone(sentry.constants.cone).any())
            .then(call_for_help),
        SentryEdge::new(&INVESTIGATING, "something is up", is_disturbed).then(note_the_spot),
    ]);

static PATROLLING: State<Sentry> = State::<Sentry>::new("patrolling")
    .about("It walks to the next point of its round.")
    .within(&WATCHFUL)
    .colour([120, 220, 130])
    .think(|sentry| walk_to(sentry, waypoint(sentry), sentry.constants.speed))
    .check_conditions(&[SentryEdge::new(&STANDING, "I am there", |sentry| has_come_to(sentry, waypoint(sentry)))]);

static STANDING: State<Sentry> = State::<Sentry>::new("standing")
    .about("It stands at a point of its round, or at its post.")
    .within(&WATCHFUL)
    .colour([90, 220, 210])
    .patient()
    .think(stand)
    .check_conditions(&[SentryEdge::new(&PATROLLING, "time to move on", |sentry| {
        let has_a_route = sentry.fact("a route", sentry.constants.route.len() > 1);
        has_a_route.and(sentry.after(sentry.constants.pause)).and(has_come_to(sentry, waypoint(sentry)))
    })
    .then(|sentry| sentry.memory.leg += 1)]);

static INVESTIGATING: State<Sentry> = State::<Sentry>::new("investigating")
    .about("It goes to the spot, and looks round.")
    .within(&WATCHFUL)
    .colour([250, 215, 80])
    .entry(|sentry| {
        sentry.memory.arrived = None;
        sentry.say("?");
    })
    .think(|sentry| walk_to(sentry, sentry.memory.spot, sentry.constants.hurry))
    .can(&[
        Ability::new("look round", |sentry| has_come_to(sentry, sentry.memory.spot), look_round),
        Ability::new("turn to a newer noise", is_disturbed, note_the_spot),
    ])
    .check_conditions(&[SentryEdge::back("it was nothing", |sentry| {
        let looked = sentry.memory.arrived.map_or(0.0, |arrived| sentry.seconds_since(arrived));
        sentry.above("time looking round", looked, sentry.constants.search)
    })]);

static COMBAT: State<Sentry> = State::<Sentry>::new("combat")
    .about("It fights, and keeps track of the intruder all round.")
    .colour([255, 130, 110])
    .first(&CHASE)
    .think(track)
    .check_conditions(&[
        SentryEdge::new(&RECOVERING, "I am badly hurt", |sentry| {
            let is_hurt = sentry.fact("hurt", sentry.health() < sentry.constants.health);
            is_hurt.and(sentry.at_most("health", sentry.health() as f32, sentry.constants.nerve as f32))
        }),
        SentryEdge::back("I have lost the intruder", |sentry| {
            sentry.above("time unseen", sentry.seconds_since(sentry.memory.last_seen), sentry.constants.patience)
        }),
    ]);

static CHASE: State<Sentry> = State::<Sentry>::new("chase")
    .about("It runs to where it last saw the intruder.")
    .within(&COMBAT)
    .colour([255, 165, 70])
    .think(|sentry| walk_to(sentry, sentry.memory.spot, sentry.constants.run))
    .check_conditions(&[SentryEdge::new(&ATTACK, "it is in range", |sentry| {
        has_a_shot(sentry, sentry.constants.range)
    })]);

static ATTACK: State<Sentry> = State::<Sentry>::new("attack")
    .about("It stands and shoots.")
    .within(&COMBAT)
    .colour([255, 80, 70])
    .entry(|sentry| sentry.stop())
    .think(|sentry| sentry.face(sentry.memory.spot - sentry.location()))
    .can(&[Ability::new("shoot", can_shoot, shoot)])
    .check_conditions(&[
        SentryEdge::new(&RELOAD, "I am out of shots", |sentry| {
            sentry.at_least("shots spent", sentry.memory.spent as f32, sentry.constants.magazine as f32)
        }),
        // The wider range keeps it from flapping at the edge.
        SentryEdge::new(&CHASE, "it is out of range", |sentry| {
            (!has_a_shot(sentry, 1.1 * sentry.constants.range)).and(sentry.after(0.3))
        }),
    ]);

static RELOAD: State<Sentry> = State::<Sentry>::new("reload")
    .about("It stands and reloads.")
    .within(&COMBAT)
    .colour([200, 150, 255])
    .check_conditions(&[
        SentryEdge::after(&CHASE, "I have reloaded", |sentry| sentry.reload).then(|sentry| sentry.memory.spent = 0)
    ]);

static RECOVERING: State<Sentry> = State::<Sentry>::new("recovering")
    .about("It keeps out of the fight. A call for help must wait.")
    .colour([150, 180, 255])
    .first(&FLEEING)
    .defers(&["help"])
    .check_conditions(&[SentryEdge::back("I am well again", |sentry| {
        sentry.at_least("health", sentry.health() as f32, sentry.constants.health as f32)
    })]);

static FLEEING: State<Sentry> = State::<Sentry>::new("fleeing")
    .about("It runs from what hurt it.")
    .within(&RECOVERING)
    .colour([255, 150, 200])
    .entry(|sentry| sentry.walk_at(sentry.constants.run))
    .think(|sentry| sentry.run_from(sentry.hurt_from().unwrap_or(sentry.memory.spot)))
    .check_conditions(&[SentryEdge::new(&HEALING, "I have got away", |sentry| {
        sentry.after(1.0).and(sentry.above("time since hurt", sentry.time_since_hurt(), 2.0))
    })]);

static HEALING: State<Sentry> = State::<Sentry>::new("healing")
    .about("It keeps still, and gets its health back.")
    .within(&RECOVERING)
    .colour([110, 190, 255])
    .can(&[Ability::new(
        "heal",
        |sentry| sentry.chance(sentry.constants.heal_rate),
        |sentry| sentry.heal(sentry.id(), 1),
    )])
    .check_conditions(&[SentryEdge::new(&FLEEING, "I am hit again", is_hit)]);

static DEAD: State<Sentry> = State::<Sentry>::new("dead")
    .about("It lies dead for a while, and then is gone.")
    .final_state()
    .colour(remains::GREY)
    .entry(remains::lie_down)
    .think(|sentry| remains::rot(sentry, sentry.constants.remains));

fn intruders<'a>(sentry: &Me<'a, Sentry>) -> Search<'a> {
    sentry.look_for(Side::Intruder, sentry.constants.sight)
}

fn waypoint(sentry: &Me<Sentry>) -> Vec2 {
    match &sentry.constants.route[..] {
        [] => sentry.memory.post,
        route => sentry.nest().field.min + route[sentry.memory.leg % route.len()],
    }
}

fn walk_to(sentry: &mut Me<Sentry>, point: Vec2, speed: f32) {
    sentry.walk_at(speed);
    sentry.head_for(point);
}

/// Whether it is at a point, or as near to it as the walls allow.
fn has_come_to(sentry: &Me<Sentry>, point: Vec2) -> Check {
    sentry.is_within(2.0, if sentry.can_walk_to(point) { point } else { sentry.end_of_walk_to(point) })
}

/// Keeps to its waypoint, which an interruption may have drawn it away from. At a post, it faces the way it began.
fn stand(sentry: &mut Me<Sentry>) {
    walk_to(sentry, waypoint(sentry), sentry.constants.speed);
    if sentry.constants.route.len() < 2 && has_come_to(sentry, waypoint(sentry)).holds() {
        sentry.turn_towards(sentry.location() + sentry.memory.post_facing * 100.0, 180.0);
    }
}

fn is_hit(sentry: &Me<Sentry>) -> Check {
    sentry.below("time since hurt", sentry.time_since_hurt(), 0.05)
}

fn is_disturbed(sentry: &Me<Sentry>) -> Check {
    sentry.hears("noise").or(sentry.hears("help")).or(is_hit(sentry))
}

/// Chooses where to investigate: the point in the message, or else its shooting range away towards what hit it.
fn note_the_spot(sentry: &mut Me<Sentry>) {
    let towards_the_hit = sentry.hurt_from().map(|from| sentry.location().move_towards(from, 1.0));
    let beyond_the_hit = towards_the_hit.map(|near| sentry.location().lerp(near, sentry.constants.range));
    sentry.memory.spot = sentry.message().and_then(|it| it.point).or(beyond_the_hit).unwrap_or(sentry.location());
    sentry.memory.arrived = None;
}

fn look_round(sentry: &mut Me<Sentry>) {
    sentry.memory.arrived = sentry.memory.arrived.or(Some(sentry.now()));
    sentry.face(sentry.bearing(3.0));
}

fn track(sentry: &mut Me<Sentry>) {
    if let Some(intruder) = intruders(sentry).nearest() {
        sentry.memory.intruder = Some(intruder.id);
        sentry.memory.spot = intruder.location;
        sentry.memory.last_seen = Some(sentry.now());
    }
}

fn call_for_help(sentry: &mut Me<Sentry>) {
    track(sentry);
    sentry.say("Intruder!");
    sentry.count("alarms");
    let help = Message::new("help").at(sentry.memory.spot).about(sentry.memory.intruder);
    sentry.shout("sentry", sentry.constants.voice, help);
}

fn has_a_shot(sentry: &Me<Sentry>, range: f32) -> Check {
    sentry.look_for(Side::Intruder, range.min(sentry.constants.sight)).any()
}

fn can_shoot(sentry: &Me<Sentry>) -> Check {
    let waited = sentry.seconds_since(sentry.memory.last_shot);
    sentry.after(0.2).and(sentry.at_least("time since the last", waited, sentry.constants.fire_interval))
}

fn shoot(sentry: &mut Me<Sentry>) {
    sentry.memory.last_shot = Some(sentry.now());
    sentry.memory.spent += 1;
    sentry.spawn("shot");
}

impl Creature for Sentry {
    type Constants = SentryConstants;
    const START: &'static State<Self> = &WATCHFUL;
    const FROM_ANY_STATE: &'static [SentryEdge] =
        &[SentryEdge::new(&DEAD, "no health left", |sentry| sentry.is_dead())];

    fn health(constants: &SentryConstants) -> u32 {
        constants.health
    }

    fn born(sentry: &mut Me<Self>) {
        sentry.memory.post = sentry.location();
        sentry.memory.post_facing = sentry.facing();
    }

    fn senses(sentry: &Me<Self>) -> Senses {
        let SentryConstants { sight, cone, .. } = *sentry.constants;
        Senses::new().sight(sight).cone(cone, 41, Side::Intruder).target(sentry.memory.intruder)
    }
}

pub fn species() -> Species {
    let look =
        Look::sprite(include_bytes!("../../resources/sentry.svg"), 42.0).pose(Pose::Walk, 0..4).pose(Pose::Dead, 4..5);
    Species::new::<Sentry>("sentry")
        .side(Side::Nest)
        .radius(10)
        .leaves_remains()
        .brings(&["shot"])
        .counts(&["alarms"])
        .sends(&["help"])
        .hears(&["noise", "help"])
        .look(look.dot([60, 80, 170]))
}
