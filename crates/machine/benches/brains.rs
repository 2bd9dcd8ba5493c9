//! A tick of 10,000 brains, beside the same rules as a hand-written `match`. It prints the median of five turns.

use std::time::Instant;

use antnest_machine::{Game, Machine, Words};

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

#[derive(Clone, Debug, PartialEq)]
struct Guard {
    distance: f32,
    ammo: u32,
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

fn main() -> Result<(), antnest_machine::Error> {
    let words = Words::<Guard>::standard()
        .sense("distance()", "How far the player is.", |me: &Guard| me.distance)
        .sense("ammo()", "Rounds left.", |me: &Guard| me.ammo)
        .action("walk(speed)", "Walks away.", |me: &mut Guard, speed: f32| me.distance += speed * FRAME)
        .action("fire()", "Fires a round.", |me: &mut Guard| me.ammo -= 1)
        .action("load()", "Fills its gun.", |me: &mut Guard| me.ammo = 30);
    let machine = Machine::parse("guard", FILE, &words)?;
    let mut turns = [(); 5].map(|()| {
        let (file_time, file_guards) = time(|me| machine.start(me, 1), |brain, me| _ = machine.tick(brain, me, FRAME));
        let (hand_time, hand_guards) = time(|_| State::Patrol, tick_by_hand);
        assert!(file_guards == hand_guards, "the two sides must do the same");
        (file_time / hand_time, file_time, hand_time)
    });
    turns.sort_by(|one, other| one.0.total_cmp(&other.0));
    let [(least, ..), _, (ratio, from_file, by_hand), _, (most, ..)] = turns;
    println!("A tick of {BRAINS} brains: {from_file:.0} µs from a file, and {by_hand:.0} µs by hand");
    println!("That is {ratio:.0} times ({least:.0} to {most:.0})");
    Ok(())
}
