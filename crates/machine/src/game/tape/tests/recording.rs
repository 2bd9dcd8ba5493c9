//! What a recorder keeps, as a game spawns, reloads, rolls back and crashes.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use super::game::CALLS;
use super::*;
use crate::FindingKind;
use crate::game::tape::replay::{Join, TroubleKind};

const PACER: &str = r#"
    start = "low"
    memory.count = "number"
    [states.low]
    think = ["bump(0.1)", "count += 1"]
    check_conditions = [{ to = "high", reason = "it is high", when = "level(0) > 4" }]
    [states.high]
    think = "bump(0.1)"
    check_conditions = [{ to = "low", reason = "it is low", when = "level(0) < 1" }]
"#;

/// A file that can be read while it is being written, and that has only so much room.
#[derive(Clone)]
struct Disk(Arc<Mutex<Vec<u8>>>, usize);

impl io::Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.0.lock().unwrap();
        let room = self.1 - file.len();
        if room == 0 { Err(io::ErrorKind::StorageFull.into()) } else { file.write(&bytes[..bytes.len().min(room)]) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Disk {
    fn tape(&self) -> Tape {
        read(self.0.lock().unwrap().clone()).unwrap()
    }
}

fn troubles(tape: &Tape) -> Vec<(TroubleKind, &str)> {
    tape.stories.iter().flat_map(|story| &story.troubles).map(|it| (it.kind, &*it.text)).collect()
}

#[test]
fn a_tape_opens_while_it_is_written_and_is_whole_once_its_recorder_is_dropped() {
    let disk = Disk(Arc::default(), usize::MAX);
    let mut solo = Solo::recorded_by(Recorder::new(disk.clone()), PACER);
    solo.run(150);
    let tape = disk.tape();
    assert!(tape.is_cut_short() && (120..=122).contains(&tape.stories[0].ticks));

    let Solo { machine, mut brain, mut arena, recorder } = solo;
    drop(recorder);
    machine.tick(&mut brain, &mut arena, FRAME);
    assert!(!disk.tape().is_cut_short() && disk.tape().stories[0].ticks == 150 && brain.tap.is_none());
}

#[test]
fn a_full_disk_stops_the_tape_and_not_the_game() {
    let disk = Disk(Arc::default(), 14_000);
    let mut solo = Solo::recorded_by(Recorder::new(disk.clone()), PACER);
    solo.run(6_000);
    assert!(solo.recorder.finish().unwrap_err().to_string().contains("the tape stops there"));
    assert!(solo.machine.recall::<u32>(&solo.brain, "count").unwrap() > 4_000);
    assert!((60..6_000).contains(&disk.tape().stories[0].ticks));
}

#[test]
fn a_recorder_of_the_last_seconds_has_those_and_few_more_however_long_it_runs() {
    let mut solo = Solo::recorded_by(Recorder::of_the_last(10.0), PACER);
    for end in [60.0, 120.0] {
        let tape = solo.run(3_600).tape();
        let [first, last] = tape.span();
        assert!((last - end).abs() < 0.001 && (end - 13.75..=end - 10.0).contains(&first), "{first} to {last}");
        assert_eq!(troubles(&tape), []);
    }
    CALLS.take();
    let growth = allocation_counter::measure(|| _ = (solo.run(36_000), CALLS.take())).bytes_current;
    assert!(growth < 20_000, "it grew by {growth} bytes");
}

#[test]
fn brains_that_tick_in_parallel_give_the_tape_that_they_give_in_turn() {
    let machine = Machine::parse("pacer.toml", PACER, &words()).unwrap();
    let record = |each: usize| {
        let recorder = Recorder::of_the_last(f32::INFINITY);
        let mut all = Vec::from_iter((0..8).map(|id| {
            let mut arena = Arena { levels: [id as f32 / 2.0; 3], ..Arena::default() };
            let mut brain = machine.start(&mut arena, id);
            recorder.follow(&mut brain, id, "pacer");
            (brain, arena)
        }));
        for _ in 0..100 {
            recorder.advance(0.2);
            std::thread::scope(|scope| {
                for some in all.chunks_mut(each) {
                    scope.spawn(|| some.iter_mut().for_each(|(brain, arena)| _ = machine.tick(brain, arena, 0.2)));
                }
            });
        }
        bytes_of(&recorder)
    };
    assert!(record(2) == record(8));
    assert_eq!(read(record(2)).unwrap().stories.len(), 8);
}

#[test]
fn spawns_deaths_reloads_and_rollbacks_are_on_the_tape_where_they_happened() {
    let mut solo = Solo::new(PACER);
    let snapshot = solo.run(10).brain.clone();
    solo.run(10).brain = snapshot;
    solo.run(10).machine.reload(&PACER.replace("> 4", "> 4.5")).unwrap();
    solo.run(10);
    for (id, label) in [(1, "solo"), (1, "gun"), (0, "early")] {
        solo.brain = solo.machine.start(&mut solo.arena, 2);
        solo.recorder.follow(&mut solo.brain, id, label);
        solo.run(100);
    }
    let unseen = &mut solo.brain.clone();
    solo.recorder.leave(unseen);
    solo.machine.tick(unseen, &mut solo.arena.clone(), FRAME);

    let tape = solo.run(1).tape();
    let lives = Vec::from_iter(tape.stories.iter().map(|it| (it.name(), it.ticks, (it.span[0] * 60.0).round())));
    assert_eq!(lives, [("early 0".into(), 101, 241.0), ("gun 1".into(), 100, 141.0), ("solo 1".to_owned(), 140, 1.0)]);
    let breaks = |brain: usize| Vec::from_iter(tape.stories[brain].breaks.iter().map(|(at, join)| (at.tick, *join)));
    assert_eq!(breaks(2), [(20, Join::RolledBack), (30, Join::Reloaded), (40, Join::Followed)]);
    assert_eq!(breaks(0), []);
    let memory = |tick| tape.moment(2, tick, None).unwrap().explanation.memories[0].value.clone();
    assert_eq!([19, 20].map(memory), ["19", "10"]);
    assert!(tape.stories[2].stay_at(3.0).is_none() && tape.stories[1].stay_at(3.0).is_some());
    assert!(tape.texts()["solo.toml"].contains("4.5"));
}

#[test]
fn the_tick_in_which_a_word_panics_is_on_the_tape_and_so_are_those_after_it() {
    let mut solo = Solo::new(PACER);
    solo.run(5).arena.is_fragile = true;
    assert!(catch_unwind(AssertUnwindSafe(|| _ = solo.run(1))).is_err());
    solo.arena.is_fragile = false;
    let tape = solo.run(5).tape();
    assert_eq!(troubles(&tape), [(TroubleKind::Panic, "the game panicked in `bump(0.1)` with 0.1")]);
    let moment = tape.moment(0, 5, None).unwrap();
    assert_eq!(moment.stops_short.unwrap(), "The game panicked in `bump(0.1)` with 0.1.");
    assert!(moment.explanation.deeds.is_empty() && moment.explanation.ways_out.len() == 1);
    assert_eq!(tape.moment(0, 10, None).unwrap().explanation.memories[0].value, "9");
}

#[test]
fn flapping_slips_refused_messages_and_standing_still_are_found() {
    let flapping = "start = 'a'\nstates.a.check_conditions = [{ to = 'b', reason = 'x', when = 'true' }]\n\
        states.b.check_conditions = [{ to = 'a', reason = 'y', when = 'true' }]";
    assert_eq!(troubles(&Solo::new(flapping).run(100).tape())[0].0, TroubleKind::Found(FindingKind::Flapping));

    let mut solo = Solo::new("start = 'a'\nstates.a.think = 'bump(1 / level(2))'");
    (0..40).for_each(|_| _ = solo.brain.send("noise"));
    solo.run(1);
    (0..40).for_each(|_| _ = solo.brain.send("noise"));
    let slips = ["it divided by zero", "it refused a message, as 32 of that name were waiting"];
    assert_eq!(troubles(&solo.run(700).tape()), slips.map(|text| (TroubleKind::Slip, text)));

    solo.arena.place = Some([3.0, 4.0]);
    let tape = solo.run(700).tape();
    assert_eq!(troubles(&tape)[2].1, "stuck in `a`, with no progress for 10 s");
    assert_eq!([5.0, 15.0].map(|seconds| tape.stories[0].place_at(seconds)), [None, Some([3.0, 4.0].into())]);
}

#[test]
fn a_recorder_of_the_last_seconds_has_the_first_tick_of_a_brain_that_wakes() {
    let mut solo = Solo::recorded_by(Recorder::of_the_last(5.0), PACER);
    solo.run(10);
    (0..60).for_each(|_| solo.recorder.advance(1.0));
    let tape = solo.run(3).tape();
    assert_eq!((tape.stories[0].ticks, troubles(&tape)), (3, vec![]));
}

#[test]
fn a_tick_that_goes_no_further_leaves_its_slip_on_the_tape_just_once() {
    let mut solo = Solo::new(PACER);
    (0..9).for_each(|_| _ = solo.run(1).machine.clone().tick(&mut solo.brain, &mut solo.arena, f32::NAN));
    solo.machine.reload("start = 'other'\nstates.other = {}").unwrap();
    let tape = solo.run(1).tape();
    let [(_, paused), (_, lost)] = troubles(&tape)[..] else { panic!("{:?}", troubles(&tape)) };
    assert!(paused.ends_with("and so paused") && lost.ends_with("went from `low` to `other`"), "{paused}, {lost}");
}

#[test]
fn rolling_back_in_every_frame_hides_neither_flapping_nor_standing_still() {
    let flapping = "start = 'a'\nstates.a.check_conditions = [{ to = 'b', reason = 'x', when = 'true' }]\n\
        states.b.check_conditions = [{ to = 'a', reason = 'y', when = 'true' }]";
    for (text, kind) in [(flapping, FindingKind::Flapping), ("start = 'a'\nstates.a = {}", FindingKind::Stuck)] {
        let mut solo = Solo::new(text);
        solo.arena.place = Some([3.0, 4.0]);
        for _ in 0..700 {
            let snapshot = solo.brain.clone();
            solo.run(1).brain = snapshot;
            solo.machine.tick(&mut solo.brain, &mut solo.arena, FRAME);
        }
        assert_eq!(troubles(&solo.tape())[0].0, TroubleKind::Found(kind));
    }
}

#[test]
fn going_round_on_the_spot_is_a_loop_only_if_nothing_is_done() {
    let kinds = |shot: &str| {
        let state = |name: &str, to: &str| {
            format!(
                "states.{name}.check_conditions = [{{ to = '{to}', reason = 'x', when = 'time_in_state() > 0.16' }}]\n"
            )
        };
        let turret = [state("aim", "fire"), state("fire", "cool"), state("cool", "aim")].concat();
        let mut solo = Solo::new(&format!("start = 'aim'\n{turret}states.fire.entry = [{shot}]"));
        solo.arena.place = Some([3.0, 4.0]);
        Vec::from_iter(troubles(&solo.run(1200).tape()).into_iter().map(|(kind, _)| kind))
    };
    assert_eq!(kinds("'bump(0.1)'"), []);
    assert!(kinds("").contains(&TroubleKind::Found(FindingKind::Loop)));
}

#[test]
fn a_time_leads_to_the_last_tick_at_or_before_it() {
    let tape = Solo::new(PACER).run(1_500).tape();
    assert_eq!([-1.0, 0.0, 1.0, 1.01, 12.5, 99.0].map(|seconds| tape.tick_at(0, seconds)), [0, 0, 59, 59, 749, 1_499]);
    for tick in 0..1_500 {
        assert_eq!(tape.tick_at(0, tape.time_of(0, tick).seconds), tick);
    }
}

#[test]
fn a_brain_that_is_written_to_through_a_long_pause_keeps_little_and_loses_nothing() {
    let mut solo = Solo::new(PACER);
    solo.run(2);
    let pause = || (0..100_000).for_each(|count| solo.machine.remember(&mut solo.brain, "count", count).unwrap());
    assert!(allocation_counter::measure(pause).bytes_current < 200_000);
    assert_eq!(solo.run(1).tape().moment(0, 2, None).unwrap().explanation.memories[0].value, "99999");
}
