//! The engine's figures in `docs/performance.md`: `cargo bench --bench speed`, with `-- NAME` for some.
//!
//! Each is a ratio. Its two sides are measured in turns, because a shared machine's speed drifts by more than the
//! differences that matter here.

mod yardstick;

use std::hint::black_box;
use std::time::Instant;

use antnest::{Catalogue, Scenario, World};
use cpu_time::ProcessTime;

const ROUNDS: usize = 5;
const LARGE: &[&str] = &["world.tiles=[100,50]", "leaf.lifespan=30"];

fn build(name: &str, settings: &[&str], threads: usize) -> World {
    let mut scenario = Scenario::open(name, &Catalogue::builtin()).expect("a scenario");
    for (key, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        scenario.set(key, value).expect("a valid setting");
    }
    let mut world = scenario.build(1).expect("a world within the limits");
    world.set_threads(threads);
    world
}

/// Nanoseconds of CPU time for each ant-tick of a whole run on one thread: building it, running it and its summary.
fn ant_tick(name: &str, settings: &[&str], seconds: f64) -> f64 {
    let started = ProcessTime::now();
    let mut world = build(name, settings, 1);
    world.run_for(seconds);
    let summary = world.summary();
    let ants: f64 = ["ant", "forager"].iter().filter_map(|&species| summary.mean_population.get(species)).sum();
    started.elapsed().as_nanos() as f64 / (ants * summary.ticks as f64)
}

fn classic(setting: &str, seconds: f64) -> f64 {
    ant_tick("classic", &["leaf.lifespan=30", setting], seconds)
}

/// The mean of ten runs, for a side that is a tenth of the other's work. Both sides then last as long, and
/// meet as much of the machine's drift.
fn classic_ten_times(setting: &str, seconds: f64) -> f64 {
    (0..10).map(|_| classic(setting, seconds)).sum::<f64>() / 10.0
}

fn wall_seconds(settings: &[&str], threads: usize, seconds: f64) -> f64 {
    let started = Instant::now();
    let mut world = build("classic", settings, threads);
    world.run_for(seconds);
    black_box(world.summary());
    started.elapsed().as_secs_f64()
}

/// Two worlds that share nothing, each on a thread of its own. They show how much of a second core the host gives.
fn wall_seconds_side_by_side(settings: &[&str], seconds: f64) -> f64 {
    std::thread::scope(|scope| {
        let other = scope.spawn(|| wall_seconds(settings, 1, seconds));
        wall_seconds(settings, 1, seconds).max(other.join().expect("no panic"))
    })
}

fn sorted(mut values: [f64; ROUNDS]) -> [f64; ROUNDS] {
    values.sort_by(f64::total_cmp);
    values
}

/// Prints the median ratio with its range, and then each side's median.
fn compare(name: &str, what: &str, mut one: impl FnMut() -> f64, mut other: impl FnMut() -> f64) {
    if !is_wanted(name) {
        return;
    }
    let rounds = [(); ROUNDS].map(|()| (one(), other()));
    let [least, _, ratio, _, most] = sorted(rounds.map(|(one, other)| one / other));
    let one = sorted(rounds.map(|(one, _)| one))[ROUNDS / 2];
    let other = sorted(rounds.map(|(_, other)| other))[ROUNDS / 2];
    println!("{name:<8} {ratio:>5.2} ({least:.2} to {most:.2}) {one:>7.2} / {other:<7.2} {what}");
}

fn is_wanted(name: &str) -> bool {
    let names: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    names.is_empty() || names.iter().any(|wanted| wanted == name)
}

#[cfg(feature = "window")]
fn frames() {
    let mut world = build("swarm", &[], 1);
    world.run_for(20.0);
    let mut frames = antnest::__private::FrameBench::new(&world).expect("the built-in sprites");
    let milliseconds = |work: &mut dyn FnMut()| {
        let started = ProcessTime::now();
        for _ in 0..10 {
            work();
        }
        started.elapsed().as_secs_f64() * 100.0
    };
    for zoom in [0.04, 0.11, 0.23, 0.35, 0.5, 1.0, 4.0] {
        let mut ticking = world.clone();
        let nest = antnest::vec2(5040.0, 2880.0);
        let frame = || milliseconds(&mut || _ = black_box(frames.prepare(&world, nest, zoom)));
        compare("frame", &format!("ms: a frame of swarm at zoom {zoom} / a tick"), frame, || {
            milliseconds(&mut || ticking.process())
        });
    }
}

fn main() {
    let yardstick = || yardstick::ant_tick(100, 50, 20);
    compare("large", "ns: 100,000 classic ants / yardstick", || ant_tick("classic", LARGE, 20.0), yardstick);
    let file = || ant_tick(concat!(env!("CARGO_MANIFEST_DIR"), "/resources/machines/ant.toml"), LARGE, 20.0);
    compare("file", "ns: 100,000 ants from a file / in Rust", file, || ant_tick("classic", LARGE, 20.0));
    compare("scent", "ns: swarm / yardstick", || ant_tick("swarm", &[], 20.0), yardstick);
    compare(
        "threads",
        "s: the large world on one thread / two",
        || wall_seconds(LARGE, 1, 20.0),
        || wall_seconds(LARGE, 2, 20.0),
    );
    compare(
        "threads",
        "s: two large worlds side by side / one alone, which is 1 on a quiet host",
        || wall_seconds_side_by_side(LARGE, 20.0),
        || wall_seconds(LARGE, 1, 20.0),
    );
    compare(
        "threads",
        "s: the usual world on one thread / two",
        || wall_seconds(&[], 1, 3000.0),
        || wall_seconds(&[], 2, 3000.0),
    );
    compare(
        "tiles",
        "ns: 100 × 50 tiles / 25 × 20",
        || classic("world.tiles=[100,50]", 10.0),
        || classic_ten_times("world.tiles=[25,20]", 10.0),
    );
    compare(
        "crowd",
        "ns: one nest of 100,000 / 10,000",
        || classic("ant.count=100000", 5.0),
        || classic_ten_times("ant.count=10000", 5.0),
    );
    compare(
        "long",
        "ns: 3,600 s / 360 s",
        || classic("world.tiles=[5,4]", 3600.0),
        || classic_ten_times("world.tiles=[5,4]", 360.0),
    );
    #[cfg(feature = "window")]
    if is_wanted("frame") {
        frames();
    }
}
