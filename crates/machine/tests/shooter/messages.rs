//! Messages that say who and where, and an inbox that loses none.

use antnest_machine::Message;

use super::*;

const COUNTER: &str = r#"start = "a"
memory = { hits = "number", by = "entity", from = "place" }
states.a.can = [
    { name = "count", when = "hears('hit')", do = ["hits += 1", "by = message().attacker", "from = message().origin"] },
    { name = "echo", when = "hears('echo')", do = "remind(new_message('hit').with_origin(here()).with_attacker(none))" },
]"#;

#[test]
fn a_message_says_who_and_where_even_after_a_save() {
    let mut played = Played::by(Enemy { at: Vec3::Z, ..Enemy::default() }, COUNTER);
    assert!(played.brain.send(Message::new("hit").with(ATTACKER, PLAYER).with(ORIGIN, Vec3::Y).with(ORIGIN, Vec3::X)));
    played.save_and_load();
    played.tick();
    assert_eq!((played.recall("by"), played.recall("from")), (PLAYER, Vec3::X));

    played.brain.send("echo");
    played.tick();
    played.tick();
    assert_eq!((played.recall("by"), played.recall("from")), (None::<Entity>, Vec3::Z));
}

#[test]
fn a_message_whose_parts_do_not_fit_is_refused() {
    let mut played = Played::new(COUNTER);
    let with_text = Message::new("hit").with(MessagePart::new("words"), "ouch".to_owned());
    let with_five = ["a", "b", "c", "d", "e"]
        .map(MessagePart::new)
        .into_iter()
        .fold("hit".into(), |it: Message, part| it.with(part, 1));
    for message in [with_text, with_five] {
        assert!(!played.brain.send(message));
        assert!(played.slip().contains("parts"));
    }
}

#[test]
fn every_message_that_is_taken_is_heard() {
    let mut played = Played::new(COUNTER);
    let mut taken = 0;
    for _ in 0..60 {
        taken += u32::from(played.brain.send("hit")) + u32::from(played.brain.send("hit"));
        played.tick();
    }
    for _ in 0..40 {
        played.tick();
    }
    assert_eq!((taken, played.recall::<u32>("hits")), (91, 91));
}

#[test]
fn a_flood_of_one_message_keeps_out_no_other_and_deferred_ones_all_come_in_the_end() {
    let mut played = Played::new(
        r#"start = "busy"
        memory.hits = "number"
        states.busy.defers = ["hit"]
        states.busy.check_conditions = [{ to = "free", reason = "it is told", when = "hears('stop')" }]
        states.free.can = [{ name = "count", when = "hears('hit')", do = "hits += 1" }]"#,
    );
    for _ in 0..32 {
        assert!(played.brain.send("hit") && played.brain.send(Message::new("hit").delayed(0.1)));
        played.tick();
    }
    assert!(!played.brain.send("hit") && played.slip().contains("32 of that name"));
    assert!(played.brain.send("stop"));
    for _ in 0..70 {
        played.tick();
    }
    assert_eq!(played.recall::<u32>("hits"), 64);
}

#[test]
fn a_file_s_test_gives_a_message_its_parts() {
    let test = "\n[[tests]]\nname = 'a hit'\nhears = { name = 'hit', attacker = 4294967303, origin = [1, 2, 3] }\nexpect.stays = true";
    let machine = parse(&(COUNTER.to_owned() + test));
    let mut trial = machine.trial();
    trial.run_file_tests().unwrap();
    assert_eq!(machine.recall::<Entity>(trial.brain(), "by").unwrap(), PLAYER);
    assert_eq!(machine.recall::<Vec3>(trial.brain(), "from").unwrap(), Vec3::new(1.0, 2.0, 3.0));

    for (old, new, words) in [("attacker =", "atacker =", "did you mean `attacker`?"), ("2, 3", "2", "write a place")] {
        let error = parse(&(COUNTER.to_owned() + &test.replace(old, new))).trial().run_file_tests().unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_misspelt_cancel_gets_a_notice() {
    let cancelling = |name| parse(&format!("{COUNTER}\nstates.a.exit = \"cancel('{name}')\""));
    assert_eq!(cancelling("ehco").notices(), ["it cancels `ehco`, which it never hears: did you mean `echo`?"]);
    assert!(cancelling("echo").notices().is_empty());
}
