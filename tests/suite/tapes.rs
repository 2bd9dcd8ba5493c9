//! `check`, `explain` and `extract`, on tapes.

use antnest_machine::{Game, Machine, Recorder, Words};

use crate::support::{Folder, repository};

struct Lamp(f32);

impl Game for Lamp {
    type Me<'a> = Self;
}

/// It flickers while the light is between 4 and 5.
const LAMP: &str = r#"start = "off"
states.off.check_conditions = [{ to = "on", reason = "it is dark", when = "light() < 5" }]
states.on.check_conditions = [
    { to = "off", reason = "it is light", when = "light() > 4" },
    { to = "off", reason = "it is worn out", when = "after(99)" },
]"#;

fn lamp(text: &str) -> Machine<Lamp> {
    let words = Words::<Lamp>::standard().sense("light()", "How light it is.", |me: &Lamp| me.0);
    Machine::parse("lamp.toml", text, &words).unwrap()
}

/// Eight seconds of dusk, for lamps of these ids and labels.
fn folder_with(lamps: &[(u64, &str)]) -> Folder {
    let folder = Folder::new();
    let recorder = Recorder::new(std::fs::File::create(folder.path("dusk.tape")).unwrap());
    let machine = lamp(LAMP);
    let mut brains = Vec::from_iter(lamps.iter().map(|_| machine.start(&mut Lamp(8.0), 1)));
    for tick in 1..=400 {
        recorder.advance(0.02);
        for (brain, &(id, label)) in brains.iter_mut().zip(lamps) {
            recorder.follow(brain, id, label);
            machine.tick(brain, &mut Lamp(8.0 - tick as f32 / 50.0), 0.02);
        }
    }
    recorder.finish().unwrap();
    folder
}

#[test]
fn check_gives_each_finding_once_with_a_command_that_shows_it() {
    let folder = folder_with(&[(0, "lamp"), (u64::MAX, "lamp")]);
    let ran = folder.run("check dusk.tape");
    assert_eq!(ran.code, Some(1));
    assert!(ran.out.contains("flapping, in 2 brains. At 3.4 s in lamp 0,"), "{}", ran.out);
    assert!(ran.out.contains("lamp.toml: on->off (it is worn out)"));

    let json: serde_json::Value = serde_json::from_str(&folder.run("check dusk.tape --json").out).unwrap();
    assert_eq!(json["findings"].as_array().unwrap().len(), 1);
    let shown = folder.shell(json["findings"][0]["command"].as_str().unwrap()).out;
    assert!(shown.contains("on -> off (it is light): light() 4.6 > 4: yes  <- taken"), "{shown}");
    assert!(folder.ok(&format!("explain dusk.tape --id {} --seconds 0", u64::MAX)).contains("light() 7.98 < 5: no"));
}

#[test]
fn an_extracted_test_passes_in_the_game_and_fails_if_the_machine_changes() {
    let folder = folder_with(&[(1, "lamp")]);
    let test = folder.run("extract dusk.tape --id 1 --seconds 3.02").out;
    assert!(test.contains("reason = \"it is dark\""), "{test}");
    assert_eq!(lamp(&format!("{LAMP}{test}")).trial().run_file_tests().unwrap(), 1);
    assert!(lamp(&(LAMP.replace("< 5", "< 4") + &test)).trial().run_file_tests().is_err());

    folder.write("lamp.toml", LAMP);
    folder.run("extract dusk.tape --id 1 --seconds 1 --out lamp.toml").fails_with(2, &["is there already", ">> FILE"]);
    assert_eq!(folder.read("lamp.toml"), LAMP);
    assert!(folder.run("extract dusk.tape --id 1 --seconds 1").err.contains("next transition is at --seconds 3.02"));
}

#[test]
fn a_wrong_brain_time_or_command_is_told_what_the_tape_has() {
    let folder = folder_with(&[(1, "left"), (1, "ri\u{1b}[2Jght")]);
    folder.run("explain dusk.tape --id 2 --seconds 1").fails_with(2, &["no brain 2", "left 1"]);
    folder.run("explain dusk.tape --id 1 --seconds 1").fails_with(2, &["several brains", "--label"]);
    folder.run("explain dusk.tape --id 1 --label left").fails_with(2, &["needs `--seconds`", "from 0.02 s to 8 s"]);
    folder.run("explain dusk.tape --id 1 --label left --seconds 60").fails_with(2, &["no tick at 60 s"]);
    folder.run("check dusk.tape --seed 3").fails_with(2, &["has been played"]);
    folder.run("run dusk.tape").fails_with(2, &["this is a tape"]);
    folder.write("level.tape", "base = 'classic'");
    folder.run("check level.tape").fails_with(2, &["level.tape: this is not a tape"]);

    let listed = folder.ok("dusk.tape");
    assert!(
        listed.contains("2 brains") && listed.contains("ri\\u001b[2Jght 1") && !listed.contains('\u{1b}'),
        "{listed}"
    );
}

#[test]
fn a_tape_of_format_1_opens_whole() {
    let folder = Folder::new();
    folder.write("duel.tape", std::fs::read(repository().join("tests/saves/duel-1.tape")).unwrap());
    assert_eq!(folder.ok("check duel.tape"), "duel.tape: 4 brains, from 0.0 s to 30.0 s\n\nNo findings.\n");
    let shown = folder.ok("explain duel.tape --id 1 --seconds 6");
    assert!(shown.contains("foe.place: [27.61178, 7.236593]") && shown.contains("foe = 4294967296"), "{shown}");
}

#[test]
fn a_test_is_of_the_machine_that_ran_its_tick_even_if_that_shares_a_frame_with_another() {
    let folder = Folder::new();
    let recorder = Recorder::new(std::fs::File::create(folder.path("a.tape")).unwrap());
    let mut machine = lamp(LAMP);
    let mut brain = machine.start(&mut Lamp(8.0), 1);
    recorder.follow(&mut brain, 1, "lamp");
    for lights in [[8.0, 8.0], [3.0, 3.0], [3.0, 3.0]] {
        recorder.advance(0.5);
        lights.into_iter().for_each(|light| _ = machine.tick(&mut brain, &mut Lamp(light), 0.25));
    }
    machine.reload(&LAMP.replace("< 5", "< 2")).unwrap();
    recorder.advance(0.5);
    machine.tick(&mut brain, &mut Lamp(3.0), 0.5);
    recorder.finish().unwrap();

    assert!(folder.run("extract a.tape --id 1 --seconds 0.5").err.contains("next transition is at --tick 2"));
    let ran = folder.run("extract a.tape --id 1 --tick 2");
    assert!(ran.out.contains("off goes to on") && ran.err.contains("does otherwise"), "{}{}", ran.out, ran.err);
    assert!(folder.run("check a.tape").out.contains("The game gave no places"));
}

#[test]
fn a_brain_that_this_release_saved_goes_on_with_its_timer() {
    let machine = lamp(LAMP);
    let mut brain = serde_json::from_str(include_str!("../saves/works/brain.json")).unwrap();
    assert_eq!(machine.tick(&mut brain, &mut Lamp(0.0), 48.0), None);
    assert_eq!(machine.tick(&mut brain, &mut Lamp(0.0), 2.0).unwrap().reason, "it is worn out");
}
