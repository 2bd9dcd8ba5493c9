//! Several brains: their shared memory, and their asking about each other's states.

use super::*;

const SCOUT: &str = r#"start = "a"
shared = { alarm = "number", last = "place", met = "entities" }
memory.read = "number"
states.a.think = ["alarm += 1", "read = alarm", "last = here()", "met.append(foe())"]"#;

/// A squad of three after two frames, in each of which its brains tick in this order.
fn squad_after(order: [usize; 3]) -> (Shared, [Brain; 3]) {
    let machine = parse(SCOUT);
    let mut me = Enemy { squad: Some(Shared::default()), ..Enemy::default() };
    let mut brains = [0, 1, 2].map(|seed| machine.start(&mut me, seed));
    for _ in 0..2 {
        for number in order {
            me.at = Vec3::splat(number as f32);
            me.foe = Some(Entity(number as u64));
            machine.tick(&mut brains[number], &mut me, 0.1);
        }
        let saved = serde_json::to_string(&me.squad).unwrap();
        me.squad = serde_json::from_str(&saved).unwrap();
        assert_eq!(me.squad.as_mut().unwrap().settle(), None);
    }
    (me.squad.unwrap(), brains)
}

#[test]
fn a_squad_reads_the_last_frame_s_values_and_its_writes_land_in_the_order_of_its_seeds() {
    let (squad, brains) = squad_after([2, 0, 1]);
    let machine = parse(SCOUT);
    assert_eq!(brains.each_ref().map(|brain| machine.recall::<u32>(brain, "read").unwrap()), [3; 3]);
    assert_eq!(machine.recall_shared::<u32>(&squad, "alarm").unwrap(), 6);
    assert_eq!(machine.recall_shared::<Vec3>(&squad, "last").unwrap(), Vec3::splat(2.0));
    assert_eq!(machine.recall_shared::<Vec<u64>>(&squad, "met").unwrap(), [0, 1, 2, 0, 1, 2]);
    assert_eq!((squad, brains), squad_after([0, 1, 2]));
}

#[test]
fn another_machine_shares_a_memory_by_its_name_and_an_explanation_writes_none() {
    let squad = squad_after([0, 1, 2]).0;
    let text = "start = 'a'\nshared.last = 'place'\nstates.a.think = ['go_to(last)', 'last = none']";
    let mut played = Played::by(Enemy { squad: Some(squad.clone()), ..Enemy::default() }, text);
    let why = played.machine.explain(&played.brain, &played.me).to_string();
    assert!(why.contains("sets the squad's last to none") && why.contains("the squad's last = [2.0,2.0,2.0]"), "{why}");
    assert_eq!(played.me.squad, Some(squad));
    played.tick();
    assert_eq!(played.me.at, Vec3::splat(2.0));
}

#[test]
fn a_creature_with_no_squad_is_told_so() {
    let mut played = Played::new(SCOUT);
    played.tick();
    assert!(played.slip().contains("`Game::shared`"));
}

#[test]
fn two_machines_name_each_other_s_states_and_a_slip_in_one_is_refused_at_its_line() {
    let words = words()
        .sense("partner_is(state)", "", |_: &Enemy, _: &'static str| false)
        .naming_states_of(&["gun", "legs"])
        .sense("gun_state()", "", |_: &Enemy| "aiming")
        .naming_states_of(&["gun"]);
    let file = |state: &str, asks: &str| format!("start = '{state}'\nstates.{state}.think = \"pass if {asks}\"");
    let read = |name: &str| match name {
        "gun" => Ok("extends = 'weapon'".to_owned()),
        "weapon" => Ok(file("aiming", "partner_is('walking')")),
        "legs" => Ok(file("walking", "partner_is('aiming')")),
        _ => Err("no such file"),
    };
    Machine::parse_with("gun", &read("gun").unwrap(), &words, read).unwrap();
    let mut legs = Machine::parse_with("legs", &read("legs").unwrap(), &words, read).unwrap();
    for asks in ["partner_is('aimng')", "partner_is('aiming' if true else 'aimng')", "gun_state() == 'aimng'"] {
        let error = legs.reload(&file("walking", asks)).unwrap_err().to_string();
        assert!(error.starts_with("legs:2:") && error.contains("did you mean `aiming`?"), "{error}");
    }
    let misplaced = super::words().naming_states_of(&["gun"]);
    assert!(Machine::parse("legs", &file("a", "true"), &misplaced).unwrap_err().to_string().contains("straight after"));
    let renamed = |name: &str| read(name).map(|text| text.replace("aiming", "sighting"));
    assert!(legs.reload_with(&read("legs").unwrap(), renamed).unwrap_err().to_string().contains("aiming"));
    assert!(Machine::parse("legs", &read("legs").unwrap(), &words).unwrap_err().to_string().contains("parse_with"));
}

#[test]
fn a_sum_that_a_shared_memory_can_t_hold_is_a_slip_of_the_squad_s() {
    let text = "start = 'a'\nshared.p = 'point'\nborn = 'p = vec2(6e7, 0)'\nstates.a.think = 'p += vec2(6e7, 0)'";
    let mut played = Played::by(Enemy { squad: Some(Shared::default()), ..Enemy::default() }, text);
    played.tick();
    let mut squad = played.me.squad.unwrap();
    assert!(squad.settle().unwrap().contains("100 million"));
    assert_eq!(played.machine.recall_shared::<[f32; 2]>(&squad, "p").unwrap(), [6e7, 0.0]);
}

#[test]
fn adding_to_a_shared_value_of_the_game_s_type_is_refused_with_a_way_that_works() {
    let text =
        |think| format!("start = 'a'\nshared.goal = 'place'\nborn = 'goal = here()'\nstates.a.think = '{think}'");
    let error = refusal(&text("goal += here()"));
    assert!(error.starts_with("enemy.toml:4:") && error.contains("write `goal = goal + …`"), "{error}");

    let me = Enemy { at: Vec3::X, squad: Some(Shared::default()), ..Enemy::default() };
    let mut played = Played::by(me, &text("goal = goal + here()"));
    played.me.squad.as_mut().unwrap().settle();
    played.tick();
    let mut squad = played.me.squad.unwrap();
    squad.settle();
    assert_eq!(played.machine.recall_shared::<Vec3>(&squad, "goal").unwrap(), Vec3::X * 2.0);
}
