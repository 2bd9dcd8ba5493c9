//! Constants that the game sets.

use super::*;

const GUARD: &str = r#"start = "a"
[constants]
rounds = { value = 3, range = [0, 10], whole = true }
rank = { value = 1, at_birth = true }
aim = { value = 0.05, range = [0, 0.1] }
gun = "knife"
home = { type = "place", value = [0, 0, 0] }
[states.a]
think = ["count(rounds)", "count(rank)", "wield(gun)", "go_to(home)"]
"#;

fn log_of_a_tick(played: &mut Played) -> String {
    played.tick();
    std::mem::take(&mut played.me.log).join(" ")
}

#[test]
fn a_constant_is_set_for_all_or_for_one_and_at_birth_only_for_the_newborn() {
    let mut played = Played::new(GUARD);
    played.machine.set_constant("rounds", 5).unwrap();
    played.machine.set_constant("rank", 2).unwrap();
    played.machine.set_constant("gun", Weapon::Rifle).unwrap();
    played.machine.set_constant("home", Vec3::Y).unwrap();
    assert_eq!(log_of_a_tick(&mut played), "5 1 Rifle");
    assert_eq!(played.me.at, Vec3::Y);

    played.machine.set_constant_of(&mut played.brain, "rounds", 9).unwrap();
    assert_eq!(log_of_a_tick(&mut played), "9 1 Rifle");
    played.machine.set_constant_of(&mut played.brain, "home", Vec3::X).unwrap();
    played.machine.set_constant("rounds", 6).unwrap();
    played.save_and_load();
    assert_eq!(log_of_a_tick(&mut played), "9 1 Rifle");
    assert_eq!(played.me.at, Vec3::X);

    played.brain = played.machine.start(&mut played.me, 2);
    assert_eq!(log_of_a_tick(&mut played), "6 2 Rifle");
}

#[test]
fn a_value_must_fit_the_declaration() {
    let mut played = Played::new(GUARD);
    let machine = &mut played.machine;
    for (error, words) in [
        (machine.set_constant("rounds", 11), "above the limit of 10"),
        (machine.set_constant("rounds", 1.5), "not a whole number"),
        (machine.set_constant("rounds", None::<f32>), "give it a number"),
        (machine.set_constant("home", 1), "give it a place"),
        (machine.set_constant("ronuds", 1), "did you mean `rounds`?"),
    ] {
        assert!(error.clone().unwrap_err().to_string().contains(words), "{error:?}");
    }
    machine.set_constant("aim", 0.1_f32).unwrap();
    machine.set_constant("gun", "spoon").unwrap();
    assert_eq!(log_of_a_tick(&mut played), "3 1");
    assert!(played.slip().contains("name of nothing"));
    assert!(refusal(&GUARD.replace("knife", "spoon")).contains("no weapon called `spoon`"));
}

#[test]
fn what_is_set_lasts_through_a_reload_until_the_file_changes_that_constant() {
    let mut played = Played::new(GUARD);
    played.machine.set_constant("rounds", 5).unwrap();
    played.machine.reload(&format!("{GUARD}\n[states.b]")).unwrap();
    assert_eq!(log_of_a_tick(&mut played), "5 1 Knife");
    played.machine.reload(&GUARD.replace("value = 3", "value = 4")).unwrap();
    assert!(played.machine.changes().to_string().contains("`rounds` had been set to 5"));
    assert_eq!(log_of_a_tick(&mut played), "4 1 Knife");

    played.machine.set_constant_of(&mut played.brain, "rounds", 9).unwrap();
    played.machine.reload(&GUARD.replace("[0, 10]", "[0, 8]")).unwrap();
    assert_eq!(log_of_a_tick(&mut played), "3 1 Knife");
    assert!(played.slip().contains("lost"));
}

#[test]
fn a_name_that_is_asked_for_in_the_wrong_way_is_told_the_right_one() {
    let Played { mut machine, mut brain, .. } =
        Played::new("start = 'a'\nconstants.sight = 1\nmemory.leg = 'number'\nshared.alarm = 'flag'\nstates.a = {}");
    for (error, fix) in [
        (machine.remember(&mut brain, "alarm", true), "use `Machine::recall_shared` or `remember_shared`"),
        (machine.remember(&mut brain, "sight", 2), "use `Machine::constant` or `set_constant`"),
        (machine.set_constant("leg", 2), "use `Machine::recall` or `remember`"),
    ] {
        assert!(error.clone().unwrap_err().to_string().contains(fix), "{error:?}");
    }
    let error = refusal("start = 'a'\nmemory.gun = 'text'\nstates.a.think = 'wield(gun)'");
    assert!(error.contains("write its name in quotes"), "{error}");
}
