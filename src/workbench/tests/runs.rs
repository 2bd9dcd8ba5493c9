//! Restarting, rewinding and undoing a run.

use super::*;

#[test]
fn choosing_a_scenario_resets_the_speed_and_keeps_only_the_breakpoints_that_can_be_hit() {
    let mut session = session_on(Path::new("garden"));
    let [ant, soldier] =
        ["ant", "soldier"].map(|species| Breakpoint { species, only: None, on: Trigger::State("idle") });
    let exploring = Breakpoint { on: Trigger::State("exploring"), ..ant };
    for breakpoint in [exploring, soldier] {
        session.obey(Play::ToggleBreakpoint(breakpoint));
    }
    session.obey(Play::Speed(3));
    session.obey(Open::BuiltIn("classic"));
    let breakpoints = &session.playback.breakpoints;
    assert!(session.playback.clock.speed() == 1.0 && breakpoints.contains(exploring) && !breakpoints.contains(soldier));
}

fn edit_at_random(session: &mut Driver, dice: &mut impl rand::Rng) {
    let [at, to]: [Vec2; 2] =
        [(); 2].map(|()| vec2(dice.random_range(0..640) as f32, dice.random_range(0..480) as f32));
    let ids = Vec::from_iter(session.world().entities().map(Entity::id));
    let id = ids[dice.random_range(0..ids.len().min(25))];
    match (dice.random_range(0..16), session.world().walls().last().cloned()) {
        (0 | 1, _) => session.act(Action::add_wall(at, to, 10.0)),
        (2, _) => session.act(Action::add(Placement::of(["sentry", "leaf"][dice.random_range(0..2)]).at(at))),
        (3, _) => session.act(Action::move_to(id, to)),
        (4, _) => session.act(Action::remove(id)),
        (5, _) => session.act(Action::erase(at, 60.0)),
        (6, Some(old)) => {
            session.act(Action(ActionKind::ReplaceWall { new: old.cut_by(old.from.midpoint(old.to), 18.0), old }))
        }
        (7, _) => session.set("ant.sight", ConstantValue::Number(at.x.into())),
        (8, _) => session.set("ant.count", ConstantValue::Number(dice.random_range(9..30).into())),
        (9, _) => session.restart(),
        (10, _) => session.place(Fixture::Nest { from: at, to }),
        (11, _) => session
            .place([Fixture::Gate { from: at, to }, Fixture::Goal(Region::between(at, to))][dice.random_range(0..2)]),
        (12, _) => session.place([Fixture::Waypoint(id, Some(at)), Fixture::Clear(at)][dice.random_range(0..2)]),
        (13, _) if session.work.file().is_some() => {
            let edit = Edit::Set(
                Place::State("seeking".into()),
                NewValue::Actions(Part::Exit, vec![format!("walk_at({})", at.x)]),
            );
            session.edit("ant", edit).unwrap();
        }
        (14, _) if dice.random_bool(0.3) => session.obey(Open::BuiltIn("garden")),
        _ => session.skip(-dice.random_range(1..40)),
    }
}

#[test]
fn undoing_random_edits_restores_every_checksum_and_the_saved_level_builds_what_a_restart_does() {
    for seed in 0..25 {
        let folder = tempfile::tempdir().unwrap();
        let dice = &mut rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed);
        let path = folder.path().join("mine.toml");
        let text = "# Mine.\nbase = 'garden'\n\n[ant]\nreach = 6  # Long arms.\n";
        std::fs::write(&path, text).unwrap();
        let mut session = session_on(&path);
        let mut checksums = Vec::new();
        for _ in 0..20 {
            for _ in 0..dice.random_range(0..25) {
                session.step();
            }
            let before = (session.world().checksum(), session.run.history.span());
            let steps = session.undo.len();
            edit_at_random(&mut session, dice);
            checksums.extend((session.undo.len() > steps).then_some(before));
        }

        let end = session.world().checksum();
        let edited = std::fs::read(&path).unwrap();
        for before in checksums.iter().rev() {
            session.undo();
            assert_eq!(&(session.world().checksum(), session.run.history.span()), before, "seed {seed}");
        }
        assert_eq!(session.scenario().document.text(), text);
        assert!(!std::fs::read_to_string(&path).unwrap().contains("species.ant"));
        for _ in &checksums {
            session.redo();
        }
        assert_eq!((session.world().checksum(), std::fs::read(&path).unwrap()), (end, edited));

        let had_a_file = session.work.file().is_some();
        session.save_as(&path);
        assert!(
            session.notices.problem().is_none() && !session.has_unsaved_work(),
            "seed {seed}: {:?}",
            session.notices.problem()
        );
        assert_eq!(std::fs::read_to_string(&path).unwrap().contains("reach = 6  # Long arms."), had_a_file);
        session.restart();
        assert_eq!(session.world().checksum(), session_on(&path).world().checksum(), "seed {seed}");
    }
}

#[test]
fn walls_outlast_a_rewind_a_restart_of_a_save_and_a_change_to_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    let save = folder.path().join("a.save");
    std::fs::write(&path, "").unwrap();
    let mut session = session_on(&path);
    session.step();
    session.act(Action::add_wall(vec2(9.0, 9.0), vec2(99.0, 9.0), 10.0));
    session.world().save(&save).unwrap();
    session.skip(-1);
    session.restart();
    std::fs::write(&path, "walls = [{ from = [0, 50], to = [9, 50] }]").unwrap();
    session.reload().unwrap();
    assert_eq!(session.world().walls().len(), 2);

    let mut session = session_on(&save);
    session.restart();
    assert_eq!((session.world().tick(), session.world().walls().len()), (Tick(0), 1));
}

#[test]
fn after_a_restart_it_says_what_changed_and_how_to_tell_that_from_luck() {
    let mut session = session_on(Path::new("classic"));
    for _ in 0..60 {
        session.step();
    }
    session.act(Action::set("ant.sight", 40));
    session.restart();
    let last_run = session.run.last_run.clone().unwrap();
    assert_eq!(last_run.changes(&session.run, Tick(0)), ["ant.sight: 100 → 40"]);
    let command = last_run
        .sweep(&session.run, Scenario::builtin("classic").ok().as_ref(), "leaf.delivered")
        .unwrap()
        .replace(['\'', '"'], "");
    assert!(command.ends_with("sweep classic --vary ant.sight=100,40 --seconds 2 --show leaf.delivered"), "{command}");
    session.obey(Alter::RestartOnANewSeed);
    assert!(session.run.last_run.is_none());
}

#[test]
fn the_longest_skips_go_to_the_ends_of_the_timeline_from_anywhere() {
    let mut session = session_on(Path::new("classic"));
    for _ in 0..40 {
        session.skip(1);
    }
    for (ticks, end) in [(-25, 15), (i32::MAX, 40), (i32::MIN, 0)] {
        session.skip(ticks);
        assert_eq!(session.world().tick().count(), end);
    }
}
