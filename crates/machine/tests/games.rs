//! The crate as a game uses it.

use antnest_machine::{Brain, FindingKind, Game, Machine, Message, Watch, Words, value};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Weapon {
    #[default]
    Knife,
    Rifle,
}

#[derive(Default)]
struct Guard {
    ammo: u32,
    weapon: Weapon,
    entries: u32,
}

impl Game for Guard {
    type Me<'a> = Guard;
}

value!(Guard, Weapon, "weapon", "Something to fight with.");

fn words() -> Words<Guard> {
    Words::<Guard>::standard()
        .sense("ammo()", "Rounds left.", |me: &Guard| me.ammo)
        .sense("weapon()", "What it holds.", |me: &Guard| me.weapon)
        .action("wield(weapon)", "Changes weapon.", |me: &mut Guard, weapon: Weapon| me.weapon = weapon)
        .action("note()", "Counts an entry.", |me: &mut Guard| me.entries += 1)
}

const GUARD: &str = r#"start = "idle"
memory = { anger = "number", spare = "weapon" }
[states.idle]
entry = "note()"
check_conditions = [{ to = "cross", reason = "poked", when = "hears('poke')", then = "anger += message().number" }]
[states.cross]
entry = ["note()", "spare = weapon()", "wield('rifle')"]
check_conditions = [{ to = "idle", reason = "calm", when = "after(2) and 'rifle' == weapon()" }]
"#;

fn parse(text: &str) -> Machine<Guard> {
    Machine::parse("guard.toml", text, &words()).unwrap()
}

/// A guard that has been cross for a second.
fn poked() -> (Machine<Guard>, Brain, Guard) {
    let machine = parse(GUARD);
    let mut guard = Guard::default();
    let mut brain = machine.start(&mut guard, 1);
    assert!(brain.send(Message::new("poke").with_number(3.0)));
    assert_eq!(machine.tick(&mut brain, &mut guard, 0.1).unwrap().to_string(), "idle → cross: poked");
    assert_eq!(machine.tick(&mut brain, &mut guard, 1.0), None);
    (machine, brain, guard)
}

#[test]
fn the_host_reads_and_writes_memory_and_a_misfit_is_refused() {
    let (machine, mut brain, guard) = poked();
    assert_eq!(guard.weapon, Weapon::Rifle);
    assert_eq!(machine.recall::<u32>(&brain, "anger").unwrap(), 3);
    assert_eq!(machine.recall::<Weapon>(&brain, "spare").unwrap(), Weapon::Knife);
    machine.remember(&mut brain, "spare", None::<Weapon>).unwrap();
    assert_eq!(machine.recall::<Option<Weapon>>(&brain, "spare").unwrap(), None);
    assert!(machine.remember(&mut brain, "anger", "much").unwrap_err().to_string().contains("give it a number"));
    assert!(machine.recall::<f32>(&brain, "angr").unwrap_err().to_string().contains("did you mean `anger`?"));
}

#[test]
fn a_reload_keeps_state_timers_and_memory_by_name_and_a_broken_file_changes_nothing() {
    let (mut machine, mut brain, mut guard) = poked();
    assert!(machine.reload("start = ").is_err());
    assert_eq!(machine.tick(&mut brain, &mut guard, 0.25), None);
    let shuffled =
        GUARD.replace("{ anger", "{ new = 'flag', anger").replace("[states.cross]", "[states.x]\n[states.cross]");
    machine.reload(&shuffled).unwrap();
    assert_eq!(machine.tick(&mut brain, &mut guard, 0.25), None);
    assert_eq!((brain.state(), brain.time_in_state(), guard.entries), ("cross", 1.5, 2));
    assert_eq!(machine.recall::<f32>(&brain, "anger").unwrap(), 3.0);
    assert_eq!(machine.tick(&mut brain, &mut guard, 0.5).unwrap().to, "idle");
}

#[test]
fn a_brain_whose_state_is_gone_starts_again_once_with_its_memory() {
    let (mut machine, mut brain, mut guard) = poked();
    machine.reload(&GUARD.replace("cross", "furious").replace("calm", "spent")).unwrap();
    machine.remember(&mut brain, "spare", Weapon::Rifle).unwrap();
    let step = machine.tick(&mut brain, &mut guard, 0.1).unwrap();
    assert_eq!((step.from, step.to, guard.entries), ("cross", "idle", 3));
    assert_eq!(machine.tick(&mut brain, &mut guard, 0.1), None);
    assert_eq!(machine.recall::<f32>(&brain, "anger").unwrap(), 3.0);
}

#[test]
fn a_saved_brain_has_the_same_future_in_a_text_format_and_in_a_binary_one() {
    fn is_a_component<T: Send + Sync + 'static>(_: &T) {}
    let machine = parse(&GUARD.replace("after(2)", "chance(1)").replace("hears('poke')", "chance(2) or hears('poke')"));
    let mut brain = machine.start(&mut Guard::default(), 7);
    brain.send(Message::new("poke").with_number(1.0).delayed(4.0));
    let story = |brain: &mut Brain| {
        Vec::from_iter(
            (0..100).map(|_| machine.tick(brain, &mut Guard { weapon: Weapon::Rifle, ..Guard::default() }, 0.03)),
        )
    };
    story(&mut brain);
    is_a_component(&brain);
    let mut json = serde_json::from_str(&serde_json::to_string(&brain).unwrap()).unwrap();
    let mut binary = rmp_serde::from_slice(&rmp_serde::to_vec(&brain).unwrap()).unwrap();
    machine.explain(&brain, &Guard::default());
    let expected = story(&mut brain);
    assert!(expected.iter().flatten().count() > 1);
    assert_eq!(story(&mut json), expected);
    assert_eq!(story(&mut binary), expected);
}

#[test]
fn chance_comes_as_often_at_any_frame_rate() {
    let machine = parse("start = 'a'\nstates.a.can = [{ name = 'n', when = 'chance(2)', do = 'note()' }]");
    for rate in [20, 144] {
        let mut guard = Guard::default();
        let mut brain = machine.start(&mut guard, 1);
        for _ in 0..1000 * rate {
            machine.tick(&mut brain, &mut guard, 1.0 / rate as f32);
        }
        assert!((1850..2150).contains(&guard.entries), "{} at {rate}", guard.entries);
    }
}

#[test]
fn a_mistake_names_its_place_its_cause_and_its_fix() {
    for (old, new, words) in [
        ("after(2)", "amo() > 1", ["guard.toml:8:61", "did you mean `ammo`?"]),
        ("wield('rifle')", "wield('spoon')", ["no weapon called `spoon`", "`knife` or `rifle`"]),
        ("after(2)", "ammo()", ["is a number, where a flag", "compare it"]),
        ("\"weapon\" }", "\"gun\" }", ["guard.toml:2:", "weapon"]),
        ("\"idle\"\n", "“idle”\n", ["guard.toml:1:", "curly quotes"]),
    ] {
        let text = format!("\u{feff}{}", GUARD.replacen(old, new, 1).replace('\n', "\r\n"));
        let error = Machine::parse("guard.toml", &text, &self::words()).unwrap_err().to_string();
        assert!(words.iter().all(|words| error.contains(words)), "{error}");
    }
    let misfit = words().sense("near()", "It lacks its parameter.", |_: &Guard, range: f32| range > 1.0);
    assert!(Machine::parse("", GUARD, &misfit).unwrap_err().to_string().contains("`near()` does not fit its closure"));
}

#[test]
fn a_watch_finds_flapping_a_loop_and_an_overstay_once_each_and_lets_timers_and_patience_be() {
    let edge = |from, to, when| {
        format!("states.{from}.check_conditions = [{{ to = '{to}', reason = 'r', when = '{when}' }}]\n")
    };
    for (states, expected) in [
        (edge("a", "b", "true") + &edge("b", "a", "true"), vec![FindingKind::Flapping]),
        (edge("a", "b", "true") + &edge("b", "c", "true") + &edge("c", "a", "true"), vec![FindingKind::Loop]),
        (edge("a", "b", "after(0.06)") + &edge("b", "a", "after(0.06)"), vec![]),
        ("states.a = { patient = true, at_most = 1 }".to_owned(), vec![FindingKind::Stuck]),
        ("states.a.patient = true".to_owned(), vec![]),
    ] {
        for rate in [20, 144] {
            let machine = parse(&format!("start = 'a'\n{states}"));
            let mut guard = Guard::default();
            let mut brain = machine.start(&mut guard, 1);
            let mut watch = Watch::new(2.0);
            let mut steps = 0.0;
            let found = (0..10 * rate).filter_map(|_| {
                let step = machine.tick(&mut brain, &mut guard, 1.0 / rate as f32);
                steps += f32::from(step.is_some());
                watch.update(&brain, step, steps).map(|finding| finding.kind)
            });
            assert_eq!(Vec::from_iter(found), expected, "{states} at {rate}");
        }
    }
}

#[test]
fn a_failing_test_in_a_file_shows_its_line_and_every_condition() {
    let test =
        "[[tests]]\nname = 'calms'\nstate = 'cross'\ngiven.weapon = 'knife'\nexpect = { to = 'idle', within = 3 }";
    let error = parse(&format!("{GUARD}{test}")).trial().run_file_tests().unwrap_err().to_string();
    for words in ["guard.toml:13:", "it should go to `idle`, but it stayed", "≥ 2: yes, and weapon() == 'rifle': no"]
    {
        assert!(error.contains(words), "{error}");
    }
    let mended = parse(&format!("{GUARD}{}", test.replace("knife", "rifle")));
    let mut trial = mended.trial();
    assert_eq!(trial.run_file_tests().unwrap(), 1);
    assert_eq!(trial.untested_edges(), ["idle → cross: poked"]);
    assert!(trial.given("amo", 1).is_err_and(|error| error.to_string().contains("`ammo`")));
    assert!(trial.expect_done("wield").is_err_and(|error| error.to_string().contains("wield")));
}

#[test]
fn a_machine_is_drawn_and_its_words_are_listed() {
    let machine = parse(&GUARD.replace("poked", "<b>"));
    assert!(machine.mermaid().contains("idle --> cross: #60;b#62;"));
    assert!(machine.svg().unwrap().contains("&lt;b&gt;"));
    assert!(words().page().contains("| weapon | yes | Something to fight with. |"));
}

#[test]
fn a_message_outlives_a_timer_and_a_reminder_can_be_cancelled() {
    let machine = parse(
        r#"start = "job"
        [states]
        job = { first = "work", check_conditions = [{ to = "idle", reason = "done", when = "is_done()" }] }
        work.within = "job"
        work.entry = "remind(new_message('ring').delayed(1))"
        work.exit = "cancel('ring')"
        work.check_conditions = [{ to = "end", reason = "on", when = "true" }]
        end = { within = "job", final = true }
        idle.check_conditions = [
            { to = "idle", reason = "poked", when = "hears('poke')" },
            { to = "job", reason = "rung", when = "hears('ring')" },
        ]"#,
    );
    let mut trial = machine.trial();
    trial.send("poke").unwrap().expect("end", "on").unwrap().expect("idle", "done").unwrap();
    trial.expect("idle", "poked").unwrap().expect_to_stay(3.0).unwrap();
}

#[test]
fn a_newcomer_s_slips_are_refused_with_what_was_meant() {
    for (old, new, fix) in [
        ("entry = \"note()\"", "defers = ['pokw']", "did you mean `poke`?"),
        ("'rifle')\"]", "rifle)\"]", "write 'rifle'"),
        ("[states.cross]", "[states.idle.dozing]\n[states.cross]", "within = \"idle\""),
        ("entry = \"note()\"", "transitions = []", "under `check_conditions`"),
    ] {
        let error = Machine::parse("guard.toml", &GUARD.replace(old, new), &words()).unwrap_err().to_string();
        assert!(error.contains(fix), "{error}");
    }
    let test = "[[tests]]\nname = 'a'\nhears = { name = 'poke', number = 2 }\nexpect = { to = 'cross' }";
    let machine = parse(&format!("{GUARD}{test}"));
    let mut trial = machine.trial();
    assert_eq!(trial.run_file_tests().unwrap(), 1);
    assert_eq!(machine.recall::<u32>(trial.brain(), "anger").unwrap(), 2);
    assert!(trial.send("pokw").is_err_and(|error| error.to_string().contains("`poke`")));
    assert!(trial.expect_done("wield('knife')").is_err_and(|error| error.to_string().contains("knife")));
}
