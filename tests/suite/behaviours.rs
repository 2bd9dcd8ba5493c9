//! Behaviours, on any mover.

use antnest::testing::Lab;
use antnest::{Action, Behaviour, Catalogue, Moving, Placement, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::support::Folder;

const START: Vec2 = vec2(300.0, 300.0);

/// Where a mover has been in each tick, measured from its start.
fn path(lab: &mut Lab, placement: Placement, seconds: u32) -> Vec<Vec2> {
    let id = lab.add(placement.at(START));
    (0..seconds * 30).map(|_| (lab.step(), lab.entity(id).location() - START).1).collect()
}

fn extent(path: &[Vec2]) -> [Vec2; 2] {
    [path.iter().copied().reduce(Vec2::min).unwrap().round(), path.iter().copied().reduce(Vec2::max).unwrap().round()]
}

#[test]
fn any_behaviour_keeps_any_mover_within_its_range() {
    let ranges = [
        ("patrol", vec2(-80.0, 0.0), Vec2::ZERO),
        ("up-down", vec2(0.0, -80.0), Vec2::ZERO),
        ("jump", vec2(-100.0, 0.0), vec2(-10.0, 0.0)),
    ];
    for species in ["beetle", "dragonfly", "frog"] {
        for (behaviour, low, high) in ranges {
            let path =
                path(&mut Lab::new(), Placement::of(species).set(&format!("{species}.behaviour"), behaviour), 30);
            assert_eq!(extent(&path[150..]), [low, high], "a {species} on {behaviour}");
        }
    }
}

#[test]
fn a_mover_placed_mid_range_moves_from_the_first_tick() {
    for (placement, step) in [
        (Placement::of("beetle").set("patrol.range", "[-40, 40]"), vec2(-1.5, 0.0)),
        (Placement::of("beetle").set("patrol.range", "[-40, 40]").set("patrol.leftwards", false), vec2(1.5, 0.0)),
        (Placement::of("dragonfly").set("up-down.range", "[-40, 40]"), vec2(0.0, -50.0 / 30.0)),
    ] {
        assert!(path(&mut Lab::new(), placement, 1)[0].abs_diff_eq(step, 1e-3));
    }
}

#[test]
fn a_frog_waits_two_seconds_and_leaps_for_as_long_as_gravity_allows() {
    let path = path(&mut Lab::new(), Placement::of("frog"), 3);
    assert_eq!(path[59], Vec2::ZERO);
    assert!(path[60].x < 0.0 && (path[89].x + 110.0 * 2.0 * 260.0 / 980.0).abs() < 4.0, "{}", path[89]);
}

#[test]
fn a_patrol_turns_at_a_wall() {
    let mut lab = Lab::new();
    lab.apply(Action::add_wall(vec2(250.0, 0.0), vec2(250.0, 480.0), 2.0));
    let [low, high] = extent(&path(&mut lab, Placement::of("beetle"), 10)[60..]);
    assert!((-38.0..=-36.0).contains(&low.x) && high == Vec2::ZERO, "{low} {high}");
}

#[test]
fn a_reversed_range_is_refused_when_the_scenario_loads() {
    let folder = Folder::new();
    folder.write("a.toml", "[[entities]]\nspecies = 'beetle'\nset.patrol.range = [10, -10]\n");
    folder.run("run a.toml").fails_with(2, &["a.toml:3", "patrol.range", "reversed"]);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Tally;

impl Behaviour for Tally {
    const NAME: &'static str = "tally";
    type Constants = ();

    fn enter(&mut self, me: &mut Moving<Self>) {
        me.count("entered");
    }

    fn update(&mut self, me: &mut Moving<Self>) {
        me.count("updated");
    }
}

#[test]
fn a_user_s_behaviour_is_entered_once_for_each_swap() {
    let mut lab = Lab::of(&Catalogue::builtin().with_behaviour::<Tally>());
    let count = |lab: &Lab, word: &str| lab.world().summary().counts[&format!("beetle.{word}")];
    let beetle = lab.place("beetle", START);
    lab.set("beetle.behaviour", "tally");
    lab.wait(1.0);
    assert_eq!((count(&lab, "entered"), count(&lab, "updated")), (1, 30));
    lab.hurt(beetle, 1);
    lab.wait(10.0);
    assert_eq!((count(&lab, "entered"), lab.entity(beetle).brain().behaviour()), (2, Some("tally")));
}

#[test]
fn a_step_leaves_the_walking_speed_as_it_was() {
    let mut lab = Lab::new();
    let beetle = lab.put("beetle", "returning", START);
    lab.enter(beetle, "roaming");
    lab.wait(1.0);
    assert_eq!((lab.entity(beetle).speed(), lab.entity(beetle).location().round()), (60.0, START - vec2(45.0, 0.0)));
}
