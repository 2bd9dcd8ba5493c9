use std::time::Instant;

use antnest_machine::Machine;
use antnest_machine::tape::Tape;
use bevy_asset::AssetLoadFailedEvent;

use super::*;
use crate::brains::{MachineAsset, Mind};

const GUARD: &str = include_str!("../assets/guard.toml");

fn guards_in(state: &str, app: &mut App) -> usize {
    app.world_mut().query::<&Mind>().iter(app.world()).filter(|mind| mind.0.is_in(state)).count()
}

/// Files are read and watched on other threads, so frames are run until something has come of that.
#[track_caller]
fn run_until(app: &mut App, is_done: impl Fn(&mut App) -> bool) {
    let began = Instant::now();
    while !is_done(app) {
        assert!(began.elapsed() < Duration::from_secs(60), "it never came about");
        std::thread::sleep(Duration::from_millis(5));
        app.update();
    }
}

#[test]
fn guards_chase_a_thief_and_take_up_each_save_of_their_file_but_a_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| std::fs::write(folder.path().join("guard.toml"), text).unwrap();
    save(GUARD);
    let mut app = app_with_guards(folder.path().canonicalize().unwrap().to_str().unwrap());
    let recorder = Recorder::of_the_last(600.0);
    app.insert_resource(Recording(recorder.clone()));
    let thief = app.world_mut().spawn((Thief, Place(on_a_circle(0.0, 25.0)))).id();
    run_until(&mut app, |app| guards_in("chasing", app) == 1 && guards_in("watching", app) == 7);

    save(&GUARD.replace("chasing", "hunting"));
    run_until(&mut app, |app| guards_in("hunting", app) == 1);

    save(&GUARD.replace("here()", "hree()"));
    run_until(&mut app, |app| {
        let mut failures = app.world_mut().resource_mut::<Messages<AssetLoadFailedEvent<MachineAsset>>>();
        failures.drain().any(|failure| failure.error.to_string().contains("did you mean `here`?"))
    });
    app.world_mut().despawn(thief);
    run_until(&mut app, |app| guards_in("watching", app) == 8);

    app.world_mut().spawn((Thief, Place(Vec3::ZERO)));
    save(&GUARD.replace("sight = 8", "sight = 30"));
    run_until(&mut app, |app| guards_in("chasing", app) == 8);

    let mut bytes = Vec::new();
    recorder.save(&mut bytes).unwrap();
    let tape = bevy_tasks::block_on(Tape::read(bytes, async |_| {})).unwrap();
    assert_eq!(tape.stories.len(), 8);
    for (brain, story) in tape.stories.iter().enumerate() {
        assert_eq!(story.breaks.len(), 2, "it has two reloads");
        let last = tape.moment(brain, story.ticks - 1, None).unwrap();
        assert_eq!(last.step.map_or(last.explanation.state, |step| step.to), "chasing");
    }
}

#[test]
fn the_file_s_own_tests_pass() {
    let machine = Machine::parse("guard.toml", GUARD, &words::words()).unwrap();
    assert_eq!(machine.trial().run_file_tests().unwrap(), 1);
}
