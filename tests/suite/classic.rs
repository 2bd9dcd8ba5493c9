//! The classic world, against the Pygame original's figures and under any constants.

use antnest::{Summary, World};
use proptest::prelude::*;

use crate::support::{run, scenario, seeded};

fn mean(runs: &[Summary], figure: impl Fn(&Summary) -> f64) -> f64 {
    runs.iter().map(figure).sum::<f64>() / runs.len() as f64
}

fn runs(settings: &[&str]) -> Vec<Summary> {
    (1..=10).map(|seed| run("classic", settings, seed, 300.0)).collect()
}

#[test]
fn the_figures_agree_with_those_measured_on_the_original() {
    let runs = runs(&[]);
    for (ours, original, within) in [
        (mean(&runs, |it| it.counts["leaf.delivered"] as f64), 786.5, 0.05),
        (mean(&runs, |it| it.counts["spider.bitten"] as f64), 1210.7, 0.12),
        (mean(&runs, |it| it.transitions["ant"]["exploring->seeking"] as f64), 1920.0, 0.05),
        (mean(&runs, |it| it.state_share["ant"]["exploring"]), 0.470, 0.05),
        (mean(&runs, |it| it.state_share["ant"]["delivering"]), 0.278, 0.05),
    ] {
        assert!((ours / original - 1.0).abs() < within, "{ours} against {original}");
    }
    assert!(runs.iter().all(|it| it.flapping.is_empty()));
}

#[test]
fn five_ants_deliver_as_the_original_s_five_do() {
    let delivered = mean(&runs(&["ant.count=5"]), |it| it.counts["leaf.delivered"] as f64);
    assert!((delivered / 502.5 - 1.0).abs() < 0.05, "{delivered}");
}

#[test]
fn odd_settings_run() {
    for (setting, delivers) in
        [("ant.count=0", false), ("leaf.per_second=0", false), ("ant.sight=0", false), ("nest.radius=2000", true)]
    {
        let summary = run("classic", &[setting], 1, 20.0);
        assert_eq!(summary.counts["leaf.delivered"] > 0, delivers, "{setting}");
        assert!(summary.population.contains_key("ant"));
    }
}

/// How many of a species are accounted for: in the world, carried, or gone in one of these ways.
fn accounted(world: &World, species: &str, ways: &[&str]) -> u64 {
    let summary = world.summary();
    let carried = world.entities().filter(|entity| world.load_of(entity) == Some(species)).count() as u64;
    summary.population[species]
        + carried
        + ways.iter().map(|way| summary.counts[&format!("{species}.{way}")]).sum::<u64>()
}

#[test]
fn random_constants_lose_nothing_and_make_no_nan() {
    let number = |key: &'static str, most: f32| {
        prop_oneof![1 => Just(0.0), 1 => Just(most), 8 => 0.0..most].prop_map(move |n| format!("{key}={n}")).boxed()
    };
    let span = |key: &'static str| {
        (0.0..2500.0_f32, 0.0..2500.0_f32).prop_map(move |(low, more)| format!("{key}=[{low},{}]", low + more)).boxed()
    };
    let settings = vec![
        (0..40).prop_map(|n| format!("ant.count={n}")).boxed(),
        (1..3, 1..3).prop_map(|(x, y)| format!("world.tiles=[{x},{y}]")).boxed(),
        (1..30).prop_map(|n| format!("spider.health={n}")).boxed(),
        prop_oneof![Just("ant.picks=oldest".to_owned()), Just("ant.picks=nearest".to_owned())].boxed(),
        number("nest.radius", 700.0),
        number("ant.sight", 900.0),
        number("ant.reach", 80.0),
        number("ant.bite_reach", 200.0),
        number("ant.bite_rate", 30.0),
        number("ant.drop_rate", 30.0),
        number("ant.carry_speed", 5000.0),
        number("leaf.per_second", 70.0),
        number("leaf.lifespan", 4.0),
        number("spider.per_second", 20.0),
        number("spider.margin", 100.0),
        number("spider.flee_speed", 5000.0),
        span("ant.explore_speed"),
        span("ant.hunt_speed"),
        span("spider.crawl_speed"),
    ];
    let check = |(settings, seed): (Vec<String>, u64)| {
        let mut world =
            scenario("classic", &settings.iter().map(String::as_str).collect::<Vec<_>>()).build(seed).unwrap();
        world.run_for(8.0);
        let summary = world.summary();
        prop_assert!(world.entities().all(|it| it.location().is_finite() && it.facing().is_normalized()));
        prop_assert!(
            summary.notices.is_empty() && !serde_json::to_string(&summary.state_share).unwrap().contains("null")
        );
        prop_assert_eq!(summary.counts["leaf.spawned"], accounted(&world, "leaf", &["delivered", "withered"]));
        prop_assert_eq!(summary.counts["spider.spawned"], accounted(&world, "spider", &["delivered", "escaped"]));
        prop_assert_eq!(
            summary.counts["spider.spawned"],
            summary.population["spider"] + summary.counts["spider.killed"] + summary.counts["spider.escaped"]
        );
        Ok(())
    };
    seeded(96).run(&(settings, any::<u64>()), check).unwrap();
}
