use super::*;

/// When each shot of a grunt that never runs out is fired, at a frame rate.
fn shots(frames_per_second: u16) -> Vec<f32> {
    let machines = load().unwrap();
    let mut world = World::new();
    let player = world.spawn((Place(vec2(30.0, 3.0)), Health(1000)));
    let grunt = add_grunt(&mut world, &machines, vec2(30.0, 2.0));
    world.get::<&mut Ammo>(grunt).unwrap().0 = 1000;
    // A frame of next to no length lets it start to aim at the same instant at every rate.
    think(&world, &machines, 1e-9);
    let frame = 1.0 / f32::from(frames_per_second);
    let mut shots = Vec::new();
    for number in 1..=60 * frames_per_second {
        think(&world, &machines, frame);
        shots.resize(1000 - world.get::<&Health>(player).unwrap().0 as usize, f32::from(number) * frame);
    }
    shots
}

#[test]
fn a_minute_of_timers_agrees_to_a_frame_at_20_60_and_144_frames_a_second() {
    for rate in [20, 60, 144] {
        let shots = shots(rate);
        assert_eq!(shots.len(), 162);
        for (number, time) in (1..).zip(shots) {
            let late = time - 0.37 * number as f32;
            assert!((-1e-4..1.0 / f32::from(rate) + 1e-4).contains(&late), "shot {number} at {rate}: {late}");
        }
    }
}

#[test]
fn a_grunt_s_legs_run_when_its_gun_is_empty_and_the_gun_says_why_it_waits() {
    let machines = load().unwrap();
    let mut world = World::new();
    world.spawn((Place(vec2(30.0, 3.0)), Health(8)));
    let grunt = add_grunt(&mut world, &machines, vec2(30.0, 2.0));
    for _ in 0..40 {
        think(&world, &machines, 0.05);
    }
    let brains = world.get::<&Brains>(grunt).unwrap();
    assert_eq!(brains.0.each_ref().map(Brain::state), ["fleeing", "loading"]);
    let why = machines[1].explain(&brains.0[1], &Grunt::new(&world, grunt, 0.0));
    assert_eq!(why.ways_out[0].to_string(), "to ready (it is loaded): time in state 0.75 ≥ 1.5: no");
}

#[test]
fn the_tests_in_the_legs_file_pass_and_cover_every_edge() {
    let [legs, _] = load().unwrap();
    let mut trial = legs.trial();
    assert_eq!(trial.run_file_tests().unwrap(), 2);
    assert_eq!(trial.untested_edges(), [""; 0]);
}

#[test]
fn its_tape_has_four_brains_for_thirty_seconds_and_every_edge_is_taken() {
    let recorder = Recorder::of_the_last(60.0);
    record(recorder.clone()).unwrap();
    let mut bytes = Vec::new();
    recorder.save(&mut bytes).unwrap();
    let reading = std::pin::pin!(antnest_machine::tape::Tape::read(bytes, async |_| {}));
    let std::task::Poll::Ready(tape) = reading.poll(&mut std::task::Context::from_waker(std::task::Waker::noop()))
    else {
        panic!("nothing pauses")
    };
    let tape = tape.unwrap();
    assert_eq!(Vec::from_iter(tape.stories.iter().map(|story| story.name())), ["legs 1", "gun 2", "legs 3", "gun 4"]);
    assert_eq!((tape.span()[1], tape.edges_never_taken()), (30.0, Vec::new()));
}
