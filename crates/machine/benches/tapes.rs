//! What a tape costs: 200 brains at 60 Hz, for five minutes and for fifty. It fails if a figure is past its aim.
//!
//! With `plain` or `recorded`, and perhaps a count of pillars, it plays just 20 seconds in that way, for counting instructions.

use std::pin::pin;
use std::process::ExitCode;
use std::task::{Context, Poll, Waker};
use std::time::Instant;

use antnest_machine::tape::Tape;
use antnest_machine::{Game, Machine, Message, MessagePart, Recorder, Shared, Words, value};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const BRAINS: u64 = 200;
const PLAYERS: usize = 8;
const PILLARS: u64 = 100;

/// A shooter's enemy, with nested states, a squad, messages, a choice, and the game's own ids and places.
const FILE: &str = r#"
    start = "alive"
    constants = { sight = 20, patience = 3 }
    memory = { target = "entity", goal = "place", last_seen = "moment" }
    shared.last_known = "place"
    from_any_state = [{ to = "dead", reason = "no health left", when = "health() <= 0" }]

    [states.alive]
    first = "patrolling"
    can = [{ name = "turn", when = "hears('hit')", do = ["target = message().attacker", "last_seen = now()"] }]

    [states.patrolling]
    within = "alive"
    entry = "goal = somewhere(random(), random())"
    think = "walk_to(goal, 3)"
    check_conditions = [
        { to = "fighting", reason = "I see a player", when = "player_in_sight(sight) != none", then = ["target = player_in_sight(sight)", "last_seen = now()"] },
        { to = "patrolling", reason = "I am there", when = "range_to(goal) < 1" },
    ]

    [states.fighting]
    within = "alive"
    first = "choosing"
    can = [{ name = "track", when = "sees(target, sight)", do = ["last_seen = now()", "last_known = target.place"] }]
    check_conditions = [{ to = "patrolling", reason = "I have lost it", when = "seconds_since(last_seen) > patience" }]

    [states.choosing]
    within = "fighting"
    check_conditions = [
        { to = "firing", reason = "I pick a burst", when = "sees(target, sight)", weight = 2 },
        { to = "closing", reason = "I close in", when = "true", weight = 1 },
    ]

    [states.firing]
    within = "fighting"
    entry = "attack(target)"
    check_conditions = [{ to = "choosing", reason = "it is over", when = "after(0.5)" }]

    [states.closing]
    within = "fighting"
    think = "walk_to(last_known, 4)"
    check_conditions = [{ to = "choosing", reason = "I am nearer", when = "after(1)" }]

    [states.dead]
    final = true
"#;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Entity(u64);

struct Shooter;

struct Enemy<'a> {
    at: &'a mut Vec3,
    players: &'a [Vec3; PLAYERS],
    /// The centres of some round pillars, which are in the way of sight.
    pillars: &'a [Vec3],
    squad: &'a Shared,
    seconds: f32,
}

impl Game for Shooter {
    type Me<'a> = Enemy<'a>;

    fn shared<'x>(me: &'x Enemy<'_>) -> Option<&'x Shared> {
        Some(me.squad)
    }

    fn place(me: &Enemy<'_>) -> Option<[f32; 2]> {
        Some([me.at.x, me.at.z])
    }
}

value!(Shooter, Entity, "entity", "A player.");
value!(Shooter, Vec3, "place", "A place in the level.");
const ATTACKER: MessagePart<Entity> = MessagePart::new("attacker");

fn sees(me: &Enemy, Entity(id): Entity, range: f32) -> bool {
    let way = me.players[id as usize] - *me.at;
    let is_in_the_way = |&pillar: &Vec3| {
        let along = ((pillar - *me.at).dot(way) / way.length_squared()).clamp(0.0, 1.0);
        (*me.at + way * along).distance_squared(pillar) < 4.0
    };
    way.length() < range && !me.pillars.iter().any(is_in_the_way)
}

fn words() -> Words<Shooter> {
    Words::<Shooter>::standard()
        .sense("health()", "Its health.", |_: &Enemy| 100)
        .sense("range_to(place)", "How far that is.", |me: &Enemy, place: Vec3| me.at.distance(place))
        .sense("sees(entity, range)", "Holds if it does.", sees)
        .sense("entity.place", "Where that is.", |me: &Enemy, Entity(id): Entity| me.players[id as usize])
        .sense("player_in_sight(range)", "A player.", |me: &Enemy, range: f32| {
            (0..PLAYERS as u64).map(Entity).find(|&player| sees(me, player, range))
        })
        .function("somewhere(x, z)", "A place.", |x: f32, z: f32| Vec3::new(x, 0.0, z) * 200.0)
        .message_part(ATTACKER, "Who made the hit.")
        .action("attack(entity)", "Attacks.", |_: &mut Enemy, _: Entity| {})
        .action("walk_to(place, speed)", "Takes a step.", |me: &mut Enemy, place: Vec3, speed: f32| {
            *me.at = me.at.move_towards(place, speed * me.seconds);
        })
}

/// Plays for so many seconds, and returns how long that took. The frames vary a little, as a real game's do.
fn play(seconds: u32, pillars: u64, recorder: Option<&Recorder>) -> f64 {
    let machine = Machine::parse("enemy.toml", FILE, &words()).expect("the file is right");
    let pillars =
        &Vec::from_iter((0..pillars).map(|it| Vec3::new((it * 53 % 200) as f32, 0.0, (it * 127 % 200) as f32)));
    let mut squads = vec![Shared::default(); BRAINS as usize / 5];
    let mut enemies = Vec::from_iter((1..=BRAINS).map(|id| {
        let mut at = Vec3::new((id * 37 % 200) as f32, 0.0, (id * 91 % 200) as f32);
        let mut me = Enemy { at: &mut at, players: &[Vec3::ZERO; PLAYERS], pillars, squad: &squads[0], seconds: 0.0 };
        let mut brain = machine.start(&mut me, id);
        recorder.inspect(|recorder| recorder.follow(&mut brain, id, "enemy"));
        (brain, at)
    }));
    let began = Instant::now();
    for frame in 0..60 * seconds as usize {
        let seconds = (1.0 + (frame * 7919 % 101) as f32 / 5000.0 - 0.01) / 60.0;
        let players = std::array::from_fn(|number| {
            let radius = 15.0 + 11.0 * number as f32;
            Vec3::new(100.0, 0.0, 100.0) + radius * Vec3::X.rotate_y(number as f32 + frame as f32 * 0.1 / radius)
        });
        recorder.inspect(|recorder| recorder.advance(seconds));
        enemies[frame % BRAINS as usize].0.send(Message::new("hit").with(ATTACKER, Entity((frame % PLAYERS) as u64)));
        for (some, squad) in enemies.chunks_mut(5).zip(&mut squads) {
            for (brain, at) in some {
                machine.tick(brain, &mut Enemy { at, players: &players, pillars, squad, seconds }, seconds);
            }
            squad.settle();
        }
    }
    began.elapsed().as_secs_f64()
}

fn open(bytes: Vec<u8>) -> Tape {
    match pin!(Tape::read(bytes, async |_| {})).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(tape) => tape.expect("the tape is whole"),
        Poll::Pending => unreachable!("nothing pauses"),
    }
}

/// A tape's size, the time and the memory that it takes to open, and the longest that a moment takes to show.
fn figures(seconds: u32) -> [f64; 4] {
    let recorder = Recorder::of_the_last(f32::INFINITY);
    play(seconds, PILLARS, Some(&recorder));
    let mut bytes = Vec::new();
    recorder.save(&mut bytes).expect("memory has room");
    drop(recorder);
    let size = bytes.len() as f64;

    let began = Instant::now();
    let mut tape = None;
    let memory = allocation_counter::measure(|| tape = Some(open(bytes))).bytes_max as f64;
    let (opening, tape) = (began.elapsed().as_secs_f64(), tape.expect("it has been opened"));
    let shown = (0..200).map(|brain| {
        let began = Instant::now();
        let seconds = f64::from(seconds) * (brain * 67 % 200) as f64 / 200.0;
        tape.moment(brain, tape.tick_at(brain, seconds), None).expect("it has no gap");
        assert!(tape.stories.iter().filter_map(|story| story.place_at(seconds)).count() == 200 || seconds == 0.0);
        began.elapsed().as_secs_f64()
    });
    [size / 1e6, opening, (size + memory) / 1e6, shown.fold(0.0, f64::max) * 1e3]
}

fn main() -> ExitCode {
    let recorder = || Recorder::new(std::io::sink());
    if let Some(way @ ("plain" | "recorded")) = std::env::args().nth(1).as_deref() {
        let pillars = std::env::args().nth(2).and_then(|count| count.parse().ok()).unwrap_or(PILLARS);
        println!("{way}: {:.3} s", play(20, pillars, (way == "recorded").then(recorder).as_ref()));
        return ExitCode::SUCCESS;
    }
    let mut is_met = true;
    let mut report = |what: &str, figure: f64, aim: f64| {
        println!("{what}: {figure:.2}, and the aim is at most {aim}");
        is_met &= figure <= aim;
    };
    let ratio = |pillars| {
        let mut ratios = [(); 9].map(|()| play(30, pillars, Some(&recorder())) / play(30, pillars, None));
        ratios.sort_by(f64::total_cmp);
        ratios[4]
    };
    report("A recorded tick, in plain ones", ratio(PILLARS), 2.0);
    println!("  and with no pillars, so that the game's words cost next to nothing: {:.2}", ratio(0));

    let [short, long] = [300, 3000].map(figures);
    let aims =
        [("The tape, in MB", 64.0), ("Opening, in s", 3.0), ("Opening, in MB", 300.0), ("A moment, in ms", 100.0)];
    for (((what, aim), short), long) in aims.into_iter().zip(short).zip(long) {
        report(what, short, aim);
        report("  and for ten times as long, in those", long / short, 12.0);
    }
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
