//! A tick of 10,000 brains, beside the same rules as a hand-written `match`, and what a memory or a message adds.
//!
//! It prints the median of nine turns. With a case's name, it runs just that one once, for counting instructions.

use std::time::Instant;

use antnest_machine::{Brain, Game, Machine, Message, MessagePart, Words, value};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const BRAINS: u32 = 10_000;
const TICKS: u32 = 320;
/// A frame's length in seconds. It is a power of two, so sums of it are exact and both sides take the same transitions.
const FRAME: f32 = 1.0 / 64.0;

const FILE: &str = r#"
    start = "patrol"
    [states.patrol]
    think = "walk(-2)"
    check_conditions = [{ to = "attack", reason = "near", when = "distance() < 5 and ammo() > 0" }]
    [states.attack]
    think = "fire()"
    check_conditions = [{ to = "reload", reason = "empty", when = "ammo() == 0" }]
    [states.reload]
    think = "walk(3)"
    exit = "load()"
    check_conditions = [{ to = "patrol", reason = "loaded", when = "after(1)" }]
"#;

/// In each tick it reads a memory, compares it, and writes it.
const WITH_A_MEMORY: &str = r#"
    start = "hunting"
    memory.kept = "KIND"
    [states.hunting]
    think = ["aim_at(kept)", "kept = near_KIND()"]
    check_conditions = [{ to = "hunting", reason = "it has changed", when = "kept != near_KIND() and ammo() == 0" }]
"#;

/// In each tick it is told who has hit it, and from where.
const WITH_A_MESSAGE: &str = r#"
    start = "hurt"
    memory = { foe = "entity", threat = "place" }
    [states.hurt]
    can = [{ name = "turn", when = "hears('hit')", do = ["foe = message().attacker", "threat = message().origin"] }]
"#;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Entity(u64);

value!(Guard, Entity, "entity", "The player or a guard.");
value!(Guard, Vec3, "place", "A place in the level.");
const ATTACKER: MessagePart<Entity> = MessagePart::new("attacker");
const ORIGIN: MessagePart<Vec3> = MessagePart::new("origin");

#[derive(Clone, Debug, PartialEq)]
struct Guard {
    distance: f32,
    ammo: u32,
}

impl Guard {
    fn foe(&self) -> Entity {
        Entity(1 << 32 | u64::from(self.ammo))
    }
}

impl Game for Guard {
    type Me<'a> = Guard;
}

#[derive(Clone, Copy)]
enum State {
    Patrol,
    Attack,
    Reload { seconds: f32 },
}

fn tick_by_hand(state: &mut State, me: &mut Guard) {
    *state = match *state {
        State::Patrol if me.distance < 5.0 && me.ammo > 0 => State::Attack,
        State::Attack if me.ammo == 0 => State::Reload { seconds: 0.0 },
        State::Reload { seconds } if seconds + FRAME >= 1.0 => {
            me.ammo = 30;
            State::Patrol
        }
        State::Reload { seconds } => State::Reload { seconds: seconds + FRAME },
        same => same,
    };
    match state {
        State::Patrol => me.distance -= 2.0 * FRAME,
        State::Attack => me.ammo -= 1,
        State::Reload { .. } => me.distance += 3.0 * FRAME,
    }
}

/// The microseconds that a tick of all the brains takes, and how the guards end up.
fn time<B>(start: impl Fn(&mut Guard) -> B, tick: impl Fn(&mut B, &mut Guard)) -> (f64, Vec<Guard>) {
    let mut guards =
        Vec::from_iter((0..BRAINS).map(|it| Guard { distance: (it * 7919 % 1000) as f32 / 100.0, ammo: 30 }));
    let mut brains = Vec::from_iter(guards.iter_mut().map(start));
    let began = Instant::now();
    for _ in 0..TICKS {
        for (brain, guard) in brains.iter_mut().zip(&mut guards) {
            tick(brain, guard);
        }
    }
    (began.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS), guards)
}

fn words() -> Words<Guard> {
    Words::<Guard>::standard()
        .sense("distance()", "How far the player is.", |me: &Guard| me.distance)
        .sense("ammo()", "Rounds left.", |me: &Guard| me.ammo)
        .action("walk(speed)", "Walks away.", |me: &mut Guard, speed: f32| me.distance += speed * FRAME)
        .action("fire()", "Fires a round.", |me: &mut Guard| me.ammo -= 1)
        .action("load()", "Fills its gun.", |me: &mut Guard| me.ammo = 30)
        .sense("near_number()", "A number.", |me: &Guard| me.distance)
        .sense("near_entity()", "An entity.", |me: &Guard| me.foe())
        .sense("near_place()", "A place.", |me: &Guard| Vec3::splat(me.distance))
        .action("aim_at(number)", "Uses a number.", |me: &mut Guard, number: f32| me.distance = number)
        .action("aim_at(entity)", "Uses an entity.", |me: &mut Guard, entity: Entity| me.ammo = entity.0 as u32)
        .action("aim_at(place)", "Uses a place.", |me: &mut Guard, place: Vec3| me.distance = place.y)
        .message_part(ATTACKER, "Who made the hit.")
        .message_part(ORIGIN, "Where it came from.")
}

fn run(case: &str) -> (f64, Vec<Guard>) {
    let text = match case {
        "hand" => return time(|_| State::Patrol, tick_by_hand),
        "file" => FILE.to_owned(),
        "message" => WITH_A_MESSAGE.to_owned(),
        kind => WITH_A_MEMORY.replace("KIND", kind),
    };
    let machine = Machine::parse("guard", &text, &words()).expect("the case is one of CASES");
    let tick = |brain: &mut Brain, me: &mut Guard| _ = machine.tick(brain, me, FRAME);
    if case != "message" {
        return time(|me| machine.start(me, 1), tick);
    }
    let hit_and_tick = |brain: &mut Brain, me: &mut Guard| {
        assert!(brain.send(Message::new("hit").with(ATTACKER, me.foe()).with(ORIGIN, Vec3::splat(me.distance))));
        tick(brain, me);
    };
    time(|me| machine.start(me, 1), hit_and_tick)
}

/// Each case, and the one that it is measured against.
const CASES: [(&str, &str); 4] = [("file", "hand"), ("entity", "number"), ("place", "number"), ("message", "number")];

fn main() {
    if let Some(case) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        return println!("{case}: {:.0} µs", run(&case).0);
    }
    assert!(run("file").1 == run("hand").1, "the two sides must do the same");
    println!("A tick of {BRAINS} brains");
    for (case, base) in CASES {
        let mut turns = [(); 9].map(|()| {
            let [time, base_time] = [case, base].map(|case| run(case).0);
            (time / base_time, time, base_time)
        });
        turns.sort_by(|one, other| one.0.total_cmp(&other.0));
        let [(least, ..), .., (most, ..)] = turns;
        let (ratio, time, base_time) = turns[turns.len() / 2];
        println!(
            "{case}: {time:.0} µs, and {base}: {base_time:.0} µs. That is {ratio:.2} times ({least:.2} to {most:.2})"
        );
    }
}
