//! Random machines in a random game.

use std::fmt::Write;
use std::ops::ControlFlow;

use glam::Vec3;

use super::game::{ACTIONS, Arena, CALLS, Calls, Entity, ORIGIN, words};
use super::*;
use crate::game::mind::Mind;
use crate::game::runner::Access;
use crate::game::tape::replay::TroubleKind;
use crate::{Explanation, Message};

const DECLARATIONS: &str = r#"
start = "s0"
born = "count = level(1) // 1"
shared = { alarm = "number", rally = "place" }
memory = { count = "number", target = "entity", spot = "place", seen = "moment", known = "entities", is_cross = "flag", told = "orders", word = "text" }
constants = { limit = 2, home = { type = "place", value = [1, 0, 0.1] }, kit = "rifle" }
let.is_high = "level(0) > limit"
"#;

const CONDITIONS: &str = "level(0) < 1; is_high; 1 < level(1) < level(2); is_wet(); not is_wet(); foe() != none; \
    foe() == target; is_near(target); is_near(foe()); target.place != none; (spot + home).x > 2; spot == home; \
    weapon() == 'rifle'; weapon() in ['knife']; target in foes(); len(known) > 2; mood() == 'calm'; word == mood(); \
    orders() == told; scan().count > 2; ratio() > 1; clamped(-1) == 0; 1 / level(2) > 0.4; after(0.1); after(0.3); \
    chance(8); random() < 0.1; hears('hit'); hears('ping'); message().origin != none; message().number > 1; \
    seconds_since(seen) > 0.2; alarm > 3; rally == spot; is_cross; count % 3 == 1; is_done(); frame_time() > 0.02; \
    (is_wet() if is_cross else is_high)";

const DEEDS: &str = "bump(0.3); bump(level(1)); bump(1 / count); bump(ratio()); aim(spot); aim(home + vec3(0, 3, 0)); \
    aim(foe().place); aim(vec3(count, 1, 2)); mark(target); mark(known[count]); wield('knife'); wield(kit); \
    tell(new_message('go').with_number(count)); count += 1; count = level(0) // 1; target = foe(); target = none; \
    spot = target.place; spot = message().origin; spot = home; seen = now(); known.append(foe()); known = foes(); \
    known.clear(); is_cross = is_wet() and is_high; told = orders(); word = mood(); alarm += 1; alarm = 0; rally = spot; \
    remind(new_message('ping').delayed(0.1)); cancel('ping'); pass";

struct Dice(Mind);

impl Dice {
    fn below(&self, count: usize) -> usize {
        (self.0.roll() * count as f32) as usize
    }

    fn one_in(&self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick(&self, list: &'static str) -> &'static str {
        list.split("; ").nth(self.below(list.split("; ").count())).unwrap()
    }

    fn condition(&self) -> String {
        let [one, other] = [(); 2].map(|()| self.pick(CONDITIONS));
        [one.to_owned(), format!("{one} and {other}"), format!("{one} and {other}"), format!("not ({one} or {other})")]
            [self.below(4)]
        .clone()
    }

    fn actions(&self) -> String {
        let action = |_| match self.one_in(4) {
            true => format!("{} if {}", self.pick(DEEDS), self.condition()),
            false => self.pick(DEEDS).to_owned(),
        };
        format!("{:?}", Vec::from_iter((0..self.below(3)).map(action)))
    }

    fn machine(&self) -> String {
        let count = 3 + self.below(3);
        let mut text = DECLARATIONS.to_owned();
        for state in 0..count {
            let edge = |number| {
                let to =
                    if self.one_in(6) { "back = true".to_owned() } else { format!("to = 's{}'", self.below(count)) };
                let weight = ["", "", ", weight = 2", ", weight = 'level(1)'"][self.below(4)];
                let (when, then) = (self.condition(), self.actions());
                format!("{{ {to}, reason = 'r{state}{number}', when = \"{when}\", then = {then}{weight} }}")
            };
            let edges = Vec::from_iter((0..1 + self.below(3)).map(edge)).join(", ");
            let [entry, think, exit, ability] = [(); 4].map(|()| self.actions());
            let _ = writeln!(text, "[states.s{state}]\nentry = {entry}\nthink = {think}\nexit = {exit}");
            let _ = writeln!(text, "can = [{{ name = 'a', when = \"{}\", do = {ability} }}]", self.condition());
            let _ = writeln!(text, "check_conditions = [{edges}]");
            text += match state {
                1 if count > 3 => ["first = 's2'\n", "first = 's2'\nremembers = true\n"][self.below(2)],
                2 | 3 if count > 3 => ["within = 's1'\n", "within = 's1'\ndefers = ['hit']\n"][self.below(2)],
                _ => "",
            };
        }
        text
    }

    /// A machine that loads, and its text.
    fn good_machine(&self) -> (Machine<Arena>, String) {
        loop {
            let text = self.machine();
            if let Ok(machine) = Machine::parse("random.toml", &text, &words()) {
                return (machine, text);
            }
        }
    }
}

/// A game that has been played, with each brain's ticks as they were explained live.
struct Played {
    bytes: Vec<u8>,
    tape: Tape,
    live: [Vec<String>; 2],
    /// The machine's last text.
    text: String,
}

fn play(seed: u64, frames: u32) -> Played {
    let dice = Dice(Mind::new(seed));
    let (mut machine, mut text) = dice.good_machine();
    let recorder = Recorder::of_the_last(f32::INFINITY);
    let mut arena = Arena::default();
    let mut brains = [1, 2].map(|number| machine.start(&mut arena, seed + number));
    let mut snapshots = brains.clone();
    let mut live = [Vec::new(), Vec::new()];
    for _ in 0..frames {
        let seconds = [FRAME, FRAME, 0.031, 0.2][dice.below(4)];
        recorder.advance(seconds);
        arena.levels[dice.below(3)] = dice.below(50) as f32 / 10.0;
        match dice.below(100) {
            0 => {
                text = dice.good_machine().1;
                machine.reload(&text).unwrap();
            }
            1..3 => machine.set_constant("limit", dice.below(4)).unwrap(),
            3..15 => arena.foe = dice.one_in(2).then(|| Entity(dice.below(5) as u64)),
            _ => {}
        }
        for (number, brain) in brains.iter_mut().enumerate() {
            match dice.below(80) {
                0..6 => _ = brain.send(Message::new("hit").with(ORIGIN, Vec3::splat(arena.levels[1])).with_number(2.0)),
                6..8 => _ = brain.send(Message::new("ping").delayed(0.05)),
                8..11 => machine.remember(brain, "spot", Vec3::X * arena.levels[2]).unwrap(),
                11 => machine.set_constant_of(brain, "kit", "knife").unwrap(),
                12..15 => snapshots[number] = brain.clone(),
                15 => *brain = snapshots[number].clone(),
                16 => *brain = serde_json::from_str(&serde_json::to_string(brain).unwrap()).unwrap(),
                _ => {}
            }
            recorder.follow(brain, number as u64 + 1, "random");
            let (explained, unrecorded) = explain_live(&machine, brain, &arena, seconds);
            machine.tick(brain, &mut arena, seconds);
            assert!(*brain == unrecorded, "recording changed what a brain did, on seed {seed}");
            live[number].extend(explained);
        }
        arena.squad.settle();
    }
    let bytes = bytes_of(&recorder);
    Played { tape: read(bytes.clone()).unwrap(), bytes, live, text }
}

/// Explains the coming tick with the game itself, and also gives the brain that it leaves with no recorder.
///
/// An explanation looks at parts that the tick does not need. The game refuses any question that the tick did not put.
fn explain_live(machine: &Machine<Arena>, brain: &Brain, arena: &Arena, seconds: f32) -> (Option<String>, Brain) {
    let (mut brain, mut arena) = (Brain { tap: None, ..brain.clone() }, arena.clone());
    if let ControlFlow::Break(_) = machine.begin_a_tick(&mut brain, Access::Whole(&mut arena), seconds) {
        return (None, brain);
    }
    let mut after = brain.clone();
    CALLS.take();
    machine.program.take_a_turn(&mut after, Access::Whole(&mut arena.clone()));
    let Calls { actions, questions, .. } = CALLS.take();

    brain.mind.begin_a_turn();
    CALLS.set(Calls { allowed: Some(questions), ..Calls::default() });
    let mut narration = machine.narrate(&mut brain, Access::Whole(&mut arena));
    CALLS.take();
    assert!(brain == after, "watching a tick changed it");
    // Only the game itself sees what its own actions are handed.
    let deeds = narration.explanation.deeds.iter_mut();
    let called = deeds.filter(|deed| deed.is_done && ACTIONS.iter().any(|it| deed.action.starts_with(it)));
    for (deed, arguments) in called.zip(actions) {
        deed.outcome = deed.outcome.replacen("is done", &format!("is called with {arguments}"), 1);
    }
    (Some(in_full(&narration.explanation, narration.step)), after)
}

fn in_full(explanation: &Explanation, step: Option<crate::Step>) -> String {
    format!("{explanation}\n  {} s, and then {step:?}", explanation.time_in_state)
}

#[test]
fn every_tick_of_a_random_machine_is_explained_alike_live_and_from_the_tape() {
    let (mut ticks, mut transitions) = (0, 0);
    for seed in 0..40 {
        let Played { tape, live, text, .. } = play(seed, 200);
        for (brain, (story, live)) in tape.stories.iter().zip(live).enumerate() {
            assert!(story.troubles.iter().all(|it| it.kind != TroubleKind::Gap), "{:?}", story.troubles);
            assert_eq!(story.ticks as usize, live.len());
            for (tick, live) in (0..).zip(live) {
                let moment = tape.moment(brain, tick, None).unwrap();
                let taped = in_full(&moment.explanation, moment.step);
                assert!(taped == live, "seed {seed}, tick {tick}\n{text}\ntaped: {taped}\nlive: {live}");
                ticks += 1;
                transitions += u32::from(moment.step.is_some());
            }
        }
    }
    assert!(ticks > 15_000 && (ticks / 10..ticks * 9 / 10).contains(&transitions), "{transitions} of {ticks}");
}

#[test]
fn a_test_of_any_moment_passes_in_the_game_s_own_trial() {
    let (mut written, mut refused) = (0, 0);
    for seed in 100..130 {
        let Played { tape, text, .. } = play(seed, 60);
        let unedited = tape.edited(tape.texts()).unwrap();
        for tick in (0..tape.stories[0].ticks).step_by(5) {
            let Ok(test) = tape.extract(0, tick, Some(&unedited)) else {
                refused += 1;
                continue;
            };
            let machine = Machine::parse("random.toml", &format!("{text}\n{}", test.text), &words()).unwrap();
            let passed = machine.trial().run_file_tests();
            assert!(matches!(passed, Ok(1)), "seed {seed}: {passed:?}\n{text}\n{}", test.text);
            written += 1;
        }
    }
    assert!(refused * 10 < written, "{refused} were refused, and {written} written");
}

#[test]
fn an_edit_that_changes_nothing_that_a_game_could_see_goes_the_same_to_the_end() {
    for seed in 200..215 {
        let Played { tape, text, .. } = play(seed, 150);
        let text = text.replace("limit = 2", "spare = 0, limit = 2");
        let edited = tape.edited([("random.toml".to_owned(), text)].into()).unwrap();
        assert!(tape.is_reached_by(&edited, 1));
        let difference = at_once(tape.try_out(&edited, 1, async || {}));
        assert!(difference.is_none(), "seed {seed}: {difference:?}");
    }
}

pub(super) fn some_tape(seed: u64) -> Vec<u8> {
    play(seed, 120).bytes
}
