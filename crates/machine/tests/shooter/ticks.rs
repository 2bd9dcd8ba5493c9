//! One tick: pauses, panics, rollback, explanations and allocations.

use std::hash::{BuildHasher, RandomState};

use antnest_machine::Message;

use super::*;

const HUNTER: &str = r#"start = "hunting"
constants.gun = "rifle"
memory = { target = "entity", last = "place", held = "weapon", luck = "number", seen = "moment" }
shared.sightings = "number"
[states.hunting]
think = ["target = foe()", "go_to(last + here())", "luck = random()", "sightings += 1 if alive(target)", "held = gun"]
can = [{ name = "turn", when = "hears('hit')", do = ["last = message().origin", "seen = now()"] }]
check_conditions = [{ to = "resting", reason = "it is tired", when = "after(100) or target == foe() and last.y > 5" }]
[states.resting]
"#;

fn hunter() -> Played {
    Played::by(Enemy { squad: Some(Shared::default()), ..Enemy::default() }, HUNTER)
}

#[test]
fn a_frame_of_no_length_is_a_pause() {
    let mut played = hunter();
    played.brain.send("hit");
    let before = played.brain.clone();
    for seconds in [0.0, -1.0, f32::NAN, f32::INFINITY, 0.0] {
        assert_eq!(played.machine.tick(&mut played.brain, &mut played.me, seconds), None);
        assert_eq!(played.brain, before);
        assert_eq!(played.brain.slip().is_some(), seconds != 0.0);
    }
}

#[test]
fn a_brain_keeps_its_memory_through_a_word_that_panics() {
    let mut played = Played::new("start = 'a'\nmemory.n = 'number'\nstates.a.think = ['n += 1', 'crash() if n == 2']");
    played.tick();
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| played.tick())).is_err());
    played.tick();
    assert_eq!(played.recall::<u32>("n"), 3);
}

#[test]
fn brains_are_equal_and_hash_alike_just_if_they_have_the_same_future() {
    let hasher = RandomState::new();
    let mut played = hunter();
    played.me.foe = Some(PLAYER);
    played.tick();
    let past = played.brain.clone();
    played.save_and_load();
    assert_eq!(hasher.hash_one(&played.brain), hasher.hash_one(&past));

    let changes: [fn(&mut Played); 4] = [
        |it| _ = it.tick(),
        |it| _ = it.brain.send(Message::new("hit").with(ORIGIN, Vec3::X)),
        |it| it.machine.remember(&mut it.brain, "target", Entity(1)).unwrap(),
        |it| it.machine.set_constant_of(&mut it.brain, "gun", "knife").unwrap(),
    ];
    for change in changes {
        let futures = [(); 2].map(|()| {
            played.brain = past.clone();
            change(&mut played);
            played.brain.clone()
        });
        assert_eq!(futures[0], futures[1]);
        assert_ne!(futures[0], past);
        assert_ne!(hasher.hash_one(&futures[0]), hasher.hash_one(&past));
    }
}

#[test]
fn an_explanation_has_the_memories_and_what_each_action_does_or_why_not() {
    let mut played = hunter();
    played.brain.send(Message::new("hit").with(ORIGIN, Vec3::X));
    played.tick();
    played.tick();
    played.machine.remember(&mut played.brain, "last", None::<Vec3>).unwrap();
    let before = played.brain.clone();
    let why = played.machine.explain(&played.brain, &played.me).to_string();
    for line in [
        "target = foe(): is done",
        "go_to(last + here()): is not done, as its place is none",
        "luck = random(): sets luck to 0.",
        "sightings += 1 if alive(target): is not done, as its `if` does not hold",
        "held = \"rifle\"",
        "seen = 0.2 s ago",
        "the squad's sightings = 0",
    ] {
        assert!(why.contains(line), "{line} is not in {why}");
    }
    assert_eq!(played.brain, before);
}

#[test]
fn a_tick_that_takes_no_edge_allocates_nothing() {
    let mut played = hunter();
    let mut frame = |number: u32| {
        played.me.foe = number.is_multiple_of(2).then_some(PLAYER);
        played.brain.send(Message::new("hit").with(ORIGIN, Vec3::X));
        let allocations = allocation_counter::measure(|| assert_eq!(played.tick(), None)).count_total;
        played.me.squad.as_mut().unwrap().settle();
        allocations
    };
    // The squad's list of writes gets its room in the first frame.
    frame(0);
    assert_eq!((1..50).map(frame).sum::<u64>(), 0);
}
