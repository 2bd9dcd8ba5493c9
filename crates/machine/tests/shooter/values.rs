//! The game's own types, and numbers that do not fit.

use std::collections::BTreeMap;

use super::*;

#[test]
fn a_type_of_the_game_s_has_constants_lists_and_operators() {
    let mut played = Played::by(
        Enemy { foe: Some(PLAYER), ..Enemy::default() },
        r#"start = "a"
        constants.up = { type = "place", value = [0, 1, 0] }
        constants.route = { type = "places", value = [[1, 2, 3], [4, 5, 6]] }
        memory = { goal = "place", met = "entities", height = "number" }
        states.a.entry = "goal = route[1]"
        states.a.think = ["goal += up", "height = goal.y", "met.append(foe()) if foe() not in met"]"#,
    );
    played.tick();
    played.save_and_load();
    played.tick();
    assert_eq!(played.recall::<Vec3>("goal"), Vec3::new(4.0, 7.0, 6.0));
    assert_eq!(played.recall::<f32>("height"), 7.0);
    assert_eq!(played.recall::<Vec<Entity>>("met"), [PLAYER]);
}

#[test]
fn a_constant_that_is_not_of_its_type_is_refused_at_its_line() {
    let error = refusal("start = 'a'\nconstants.up = { type = 'place', value = [0, 1] }\nstates.a = {}");
    assert!(error.contains("enemy.toml:2:") && error.contains("[0, 1] is not a place"), "{error}");
    assert!(refusal("start = 'a'\nconstants.up = { type = 'plaec', value = 1 }\nstates.a = {}").contains("place"));
    assert!(refusal("start = 'a'\nconstants.up = [0, 1, 0]\nstates.a = {}").contains("type = "));
}

#[test]
fn zero_equals_minus_zero_in_a_vector() {
    let mut played = Played::new(
        "start = 'a'\nmemory.seen = 'places'\nstates.a.entry = 'seen.append(here())'
        states.a.think = [\"say('equal') if here() == -here()\", \"say('listed') if -here() in seen\"]",
    );
    played.tick();
    assert_eq!(played.me.log, ["equal", "listed"]);
}

#[test]
fn infinity_and_nan_are_kept_in_a_memory_and_in_a_save() {
    let at = Vec3::new(f32::NAN, f32::NEG_INFINITY, -0.0);
    let text = "start = 'a'\nmemory.post = 'place'\nborn = 'post = here()'\nstates.a.think = 'go_to(post)'";
    let mut played = Played::by(Enemy { at, ..Enemy::default() }, text);
    played.save_and_load();
    played.me.at = Vec3::ZERO;
    played.tick();
    for kept in [played.me.at, played.recall("post")] {
        assert!(kept.x.is_nan() && kept.y == f32::NEG_INFINITY && kept.z.is_sign_negative(), "{kept}");
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Order {
    #[serde(skip)]
    #[expect(dead_code, reason = "it only shifts the numbers of the variants that follow")]
    Never,
    Hold,
    Rest,
    Go(Vec3),
    Guard {
        who: Entity,
        is_urgent: bool,
    },
    Far(glam::DVec3),
    Named(String),
    Perhaps(Option<i8>, char),
    Loose(Loose),
    Counts(BTreeMap<String, u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Loose {
    Flag(bool),
    Number(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Small {
    Hold,
    Go(Vec3),
    Guard { who: Entity, is_urgent: bool },
    Perhaps(Option<i8>, char),
}

value!(Enemy, Order, "order", "An enum of every shape.");
value!(Enemy, Small, "order", "An enum that is always kept in place.");

/// Has a sense give a value, a memory keep it through a save, and an action take it.
fn assert_comes_back<T>(value: T, other: T)
where
    T: antnest_machine::Value<Enemy> + std::fmt::Debug,
{
    let wanted = format!("{value:?}");
    let words = words()
        .sense("order()", "", move |_: &Enemy| value.clone())
        .sense("other()", "", move |_: &Enemy| other.clone())
        .action("obey(order)", "", |me: &mut Enemy, order: T| me.log.push(format!("{order:?}")));
    let text = "start = 'a'\nmemory.kept = 'order'\nborn = 'kept = order()'
        states.a.think = 'obey(kept) if kept == order() and kept != other()'";
    let machine = Machine::parse("enemy.toml", text, &words).unwrap();
    let mut me = Enemy::default();
    let mut played = Played { brain: machine.start(&mut me, 1), machine, me };
    played.tick();
    played.save_and_load();
    played.tick();
    assert_eq!(played.me.log, [&*wanted; 2]);
}

#[test]
fn a_value_of_any_shape_comes_back_as_it_was() {
    for order in [
        Order::Hold,
        Order::Go(Vec3::X),
        Order::Guard { who: PLAYER, is_urgent: true },
        Order::Far(glam::DVec3::splat(0.1)),
        Order::Named("null".to_owned()),
        Order::Perhaps(None, 'é'),
        Order::Loose(Loose::Number(1)),
        Order::Counts([("a".to_owned(), 1)].into()),
    ] {
        assert_comes_back(order, Order::Rest);
    }
    for small in [Small::Go(Vec3::NEG_X), Small::Guard { who: PLAYER, is_urgent: true }, Small::Perhaps(Some(-3), 'é')]
    {
        assert_comes_back(small, Small::Hold);
    }
}

#[test]
fn an_integer_arrives_exactly_or_else_not_at_all_and_with_a_slip() {
    let mut played = Played::new("start = 'a'\nstates.a.think = 'count(serial())'");
    for (serial, arrives) in [(16_777_216, true), (16_777_217, false), (1 << 40, true), (u64::MAX, true)] {
        played.me = Enemy { serial, ..Enemy::default() };
        played.tick();
        assert_eq!(played.me.log, Vec::from_iter(arrives.then(|| serial.to_string())));
        assert_eq!(played.slip().contains("too many digits"), !arrives);
    }
    let mut played = Played::new("start = 'a'\nstates.a.think = 'count(-3)'");
    played.tick();
    assert!(played.me.log == ["0"] && played.slip().contains("range"));
}

#[test]
fn the_game_can_t_write_a_number_that_does_not_fit() {
    let Played { machine, mut brain, .. } = Played::new("start = 'a'\nmemory.n = 'number'\nstates.a = {}");
    machine.remember(&mut brain, "n", 5).unwrap();
    assert!(machine.remember(&mut brain, "n", 16_777_217).is_err());
    assert!(machine.remember(&mut brain, "n", f32::NAN).is_err());
    assert!(machine.remember(&mut brain, "n", 1e300).is_err());
    assert!(machine.trial().given("serial", 16_777_217).is_err());
    assert_eq!(machine.recall::<u32>(&brain, "n").unwrap(), 5);
}

#[test]
fn a_number_compares_alike_with_a_limit_that_is_written_and_with_one_that_is_worked_out() {
    for (sign, holds) in [("<", "0"), ("<=", "01"), (">", "2"), (">=", "12"), ("==", "1"), ("!=", "02-")] {
        for limit in ["1", "one"] {
            let says = |(name, value)| format!("\"say('{name}') if {value} {sign} {limit}\"");
            let think = [("0", "0"), ("1", "1"), ("2", "2"), ("-", "message().number")].map(says).join(", ");
            let mut played = Played::new(&format!("start = 'a'\nconstants.one = 1\nstates.a.think = [{think}]"));
            played.tick();
            assert_eq!(played.me.log.concat(), holds, "{sign} {limit}");
        }
    }
}

/// An enemy with faulty senses, after one tick of an action.
fn after_faulty(action: &str) -> Played {
    let words = words()
        .sense("nan()", "", |_: &Enemy| f64::NAN)
        .sense("nowhere()", "", |_: &Enemy| [f32::NAN, 0.0])
        .sense("far()", "", |_: &Enemy| [0.0, -1e8])
        .sense("ranges()", "", |_: &Enemy| vec![1.0, f32::NAN, 2.0])
        .sense("path()", "", |_: &Enemy| vec![[f32::NAN, 0.0], [3.0, 4.0], [1e30, 0.0]]);
    let text = format!(
        "start = 'a'\nmemory = {{ n = 'number', p = 'point', s = 'span', ns = 'numbers', ps = 'points' }}
        born = ['n = 7', 'p = vec2(1, 2)']\nstates.a.think = '{action}'"
    );
    let machine = Machine::parse("enemy.toml", &text, &words).unwrap();
    let mut me = Enemy::default();
    let mut played = Played { brain: machine.start(&mut me, 1), machine, me };
    played.tick();
    played
}

#[test]
fn a_nan_or_a_huge_point_is_not_stored_and_leaves_a_slip() {
    for (action, slip) in [
        ("n = nan()", "got a NaN for a number"),
        ("pass if nan() < 3", "got a NaN for a number"),
        ("n = seconds_since(none) * 0", "got a NaN for a number"),
        ("p = nowhere()", "got a point with a NaN"),
        ("p = far()", "100 million"),
        ("p = vec2(1e9, 0)", "100 million"),
        ("p.x = 1e9", "100 million"),
        ("s = span(0, 1e9)", "got a span"),
    ] {
        let played = after_faulty(action);
        assert!(played.slip().contains(slip), "{action}: {}", played.slip());
        assert_eq!((played.recall("n"), played.recall("p")), (7, [1.0, 2.0]), "{action}");
    }
    for action in ["n = message().number", "p = message().point", "n = seconds_since(none)", "p = vec2(9e7, 0)"] {
        assert_eq!(after_faulty(action).slip(), "", "{action}");
    }
}

#[test]
fn a_list_from_a_sense_leaves_out_a_nan_with_a_slip_and_can_be_saved() {
    let played = after_faulty("ns = ranges()");
    assert!(played.slip().contains("NaN"));
    assert_eq!(played.recall::<Vec<f32>>("ns"), [1.0, 2.0]);

    let mut played = after_faulty("ps = path()");
    assert!(played.slip().contains("NaN"));
    played.save_and_load();
    assert_eq!(played.recall::<Vec<[f32; 2]>>("ps"), [[3.0, 4.0]]);
}
