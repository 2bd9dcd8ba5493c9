//! What a creature can do and sense, beyond what the ants need.

use antnest::testing::Lab;
use antnest::{Ability, Action, Creature, Id, Me, Message, Species, State, Vec2, vec2};

/// Does what a message tells it to.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Puppet {
    report: String,
    brief: Option<f32>,
}

static OBEYING: State<Puppet> = State::<Puppet>::new("obeying").can(&[
    Ability::new("heal", |me| me.hears("heal"), |me| me.heal(me.id(), 4)),
    Ability::new("put down", |me| me.hears("put down"), |me| me.put_down()),
    Ability::new("use up", |me| me.hears("use up"), |me| me.use_up()),
    Ability::new("score", |me| me.hears("score"), |me| me.count_by("points", 70)),
    Ability::new("run", |me| me.hears("run"), |me| me.run_from(Vec2::ZERO)),
    Ability::new(
        "spawn",
        |me| me.hears("spawn"),
        |me| me.spawn_and_tell("puppet", Message::new("hi").with_number(7.0)),
    ),
    Ability::new("be told", |me| me.hears("hi"), |me| me.memory.brief = me.message().and_then(|it| it.number)),
    Ability::new("look", |me| me.hears("look"), look),
]);

fn look(me: &mut Me<Puppet>) {
    let seen = me.look_for("puppet", 500.0).any().holds();
    let other = me.look_for("puppet", 500.0).through_walls();
    let id = other.nearest().map(|it| it.id);
    let is_mine = me.spawner_of(id) == Some(me.id());
    me.memory.report = format!("{seen} {:?} {:?} {:?} {is_mine}", me.species_of(id), me.state_of(id), me.facing_of(id));
}

impl Creature for Puppet {
    type Constants = ();
    const START: &'static State<Self> = &OBEYING;

    fn health(_: &()) -> u32 {
        10
    }

    fn born(me: &mut Me<Self>) {
        me.walk_at(150.0);
    }
}

fn puppet() -> (Lab, Id) {
    let mut lab = Lab::with(Species::new::<Puppet>("puppet"));
    let id = lab.place("puppet", [30.0, 40.0]);
    (lab, id)
}

fn tell(lab: &mut Lab, id: Id, order: &'static str) {
    lab.send(id, order);
    lab.step();
}

#[test]
fn healing_stops_at_the_health_that_it_was_born_with() {
    let (mut lab, id) = puppet();
    lab.hurt(id, 6);
    for health in [8, 10] {
        tell(&mut lab, id, "heal");
        assert_eq!(lab.entity(id).health(), health);
    }
}

#[test]
fn a_load_that_is_put_down_or_used_up_never_reaches_the_store() {
    let (mut lab, id) = puppet();
    for order in ["put down", "use up"] {
        lab.give(id, "leaf");
        tell(&mut lab, id, order);
        assert_eq!(lab.world().load_of(lab.entity(id)), None);
    }
    let figures = ["leaf.dropped", "leaf.used", "population.leaf"].map(|name| lab.world().figure(name).unwrap());
    assert_eq!((figures, lab.world().nests()[0].store), ([1.0; 3], 0));
}

#[test]
fn it_counts_by_an_amount_and_runs_straight_from_a_point() {
    let (mut lab, id) = puppet();
    tell(&mut lab, id, "score");
    tell(&mut lab, id, "run");
    assert_eq!(lab.world().summary().counts["puppet.points"], 70);
    assert!(lab.entity(id).location().distance(vec2(33.0, 44.0)) < 0.01);
}

#[test]
fn what_is_spawned_can_be_told_something_and_known_through_a_wall() {
    let (mut lab, id) = puppet();
    tell(&mut lab, id, "spawn");
    let child = lab.world().entities().last().unwrap().id();
    lab.move_to(child, [200.0, 40.0]);
    lab.apply(Action::add_wall(vec2(100.0, 0.0), vec2(100.0, 200.0), 4.0));
    tell(&mut lab, id, "look");
    assert_eq!(lab.memory::<Puppet>(child).brief, Some(7.0));
    assert_eq!(lab.memory::<Puppet>(id).report, r#"false Some("puppet") Some("obeying") Some(Vec2(1.0, 0.0)) true"#);
}

#[test]
fn a_prop_that_is_held_stays_put_and_a_moment_may_be_before_the_start() {
    let mut lab = Lab::new();
    let spider = lab.place("spider", [100.0, 100.0]);
    lab.hold(spider);
    assert_eq!(lab.ago(3.0).seconds(), -3.0);
    lab.hurt(spider, 1);
    lab.wait(1.0);
    assert_eq!((lab.entity(spider).location(), lab.entity(spider).brain().state()), (vec2(100.0, 100.0), "crawling"));
}
