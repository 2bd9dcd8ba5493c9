//! Walls block, and walkers find their way round them.

use antnest::testing::Lab;
use antnest::{Action, Placement, Vec2, vec2};
use proptest::prelude::*;

use crate::support::{scenario, seeded};

fn chain(points: &[[f32; 2]], thickness: f32) -> Vec<Action> {
    points.windows(2).map(|pair| Action::add_wall(pair[0].into(), pair[1].into(), thickness)).collect()
}

#[test]
fn a_carrier_finds_its_way_out_of_a_spiral_with_no_new_state() {
    let mut lab = Lab::new();
    let spiral =
        [[80.0, 200.0], [140.0, 200.0], [140.0, 280.0], [40.0, 280.0], [40.0, 160.0], [190.0, 160.0], [190.0, 400.0]];
    for wall in chain(&spiral, 6.0) {
        lab.apply(wall);
    }
    let ant = lab.put("ant", "delivering", [110.0, 240.0]);
    lab.force_chance(true);
    lab.expect_within(12.0, ant, "exploring", "I drop it in the nest");
}

#[test]
fn a_walker_that_is_shut_in_waits_and_goes_on_when_the_wall_does() {
    let mut lab = Lab::new();
    for wall in chain(&[[40.0, 200.0], [140.0, 200.0], [140.0, 280.0], [40.0, 280.0], [40.0, 200.0]], 6.0) {
        lab.apply(wall);
    }
    let ant = lab.put("ant", "delivering", [90.0, 240.0]);
    lab.force_chance(true);
    lab.wait(3.0);
    let waiting = lab.entity(ant).location();
    lab.wait(3.0);
    assert_eq!(lab.entity(ant).location(), waiting);
    lab.apply(Action::erase(vec2(140.0, 240.0), 5.0));
    lab.expect_within(4.0, ant, "exploring", "I drop it in the nest");
}

#[test]
fn what_is_placed_in_a_wall_or_walled_over_is_moved_out() {
    let mut lab = Lab::new();
    let before = lab.place("leaf", [100.0, 100.0]);
    lab.apply(Action::add_wall(vec2(0.0, 100.0), vec2(640.0, 100.0), 20.0));
    let after = lab.place("leaf", [200.0, 100.0]);
    assert!([before, after].iter().all(|&leaf| (lab.entity(leaf).location().y - 100.0).abs() >= 15.0));
}

#[test]
fn nothing_tunnels_out_of_a_pen_at_any_speed() {
    let check = |(seed, speed, thickness, turn): (u64, f32, f32, f32)| {
        let centre = vec2(320.0, 240.0);
        let corners: Vec<Vec2> = (0..=5)
            .map(|n| centre + Vec2::from_angle(turn + (n % 5) as f32 * std::f32::consts::TAU / 5.0) * 90.0)
            .collect();
        let mut pen = scenario("empty", &[]);
        for key in [
            "ant.explore_speed",
            "spider.crawl_speed",
            "forager.speed",
            "player.speed",
            "patrol.speed",
            "jump.forwards",
            "flee.speed",
        ] {
            pen.set(key, speed).unwrap();
        }
        let mut world = pen.set("patrol.range", "[-900, 900]").unwrap().build(seed).unwrap();
        for side in corners.windows(2) {
            world.apply(&Action::add_wall(side[0], side[1], thickness)).unwrap();
        }
        for species in ["ant", "ant", "spider", "forager", "forager", "player", "beetle", "frog"] {
            world.add_entity(&Placement::of(species).at(centre)).unwrap();
        }
        for tick in 0..240 {
            world.apply(&Action::steer(Vec2::from_angle(turn * (tick / 20) as f32), None, true)).unwrap();
            world.process();
            for entity in world.entities() {
                let is_inside =
                    corners.windows(2).all(|side| (side[1] - side[0]).perp_dot(entity.location() - side[0]) > 0.0);
                prop_assert!(is_inside, "{} at {} in tick {tick}", world.species_of(entity), entity.location());
            }
        }
        Ok(())
    };
    seeded(40)
        .run(
            &(
                any::<u64>(),
                prop_oneof![Just(5000.0_f32), 10.0..5000.0_f32],
                prop_oneof![Just(0.5_f32), 0.5..20.0_f32],
                0.0..7.0_f32,
            ),
            check,
        )
        .unwrap();
}

#[test]
fn a_spider_crosses_any_scatter_of_walls() {
    let wall = (80.0..560.0_f32, 0.0..480.0_f32, 0.0..7.0_f32, 20.0..200.0_f32);
    let check = |walls: Vec<(f32, f32, f32, f32)>| {
        let mut world = scenario("empty", &["spider.crawl_speed=300", "spider.margin=250"]).build(1).unwrap();
        for (x, y, turn, length) in walls {
            world.apply(&Action::add_wall(vec2(x, y), vec2(x, y) + Vec2::from_angle(turn) * length, 8.0)).unwrap();
        }
        world.add_entity(&Placement::of("spider")).unwrap();
        world.run_for(15.0);
        prop_assert_eq!(world.summary().counts["spider.escaped"], 1);
        Ok(())
    };
    seeded(60).run(&prop::collection::vec(wall, 1..30), check).unwrap();
}
