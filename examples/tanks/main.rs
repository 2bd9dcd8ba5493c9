//! The nest as another game: tanks fetch energy to their base, and drive off giant robots.
//!
//! `cargo run --release --example tanks` opens the window. Every other command works too, such as
//! `cargo run --release --example tanks -- sweep --vary tank.count=4,12`.

mod robot;
mod tank;

use antnest::{Catalogue, Creature, Look, Species, State};

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Energy;

static CHARGED: State<Energy> = State::new("charged");

impl Creature for Energy {
    type Constants = ();
    const START: &'static State<Self> = &CHARGED;
}

fn catalogue() -> Catalogue {
    let energy =
        Species::new::<Energy>("energy").counts(&["delivered"]).look(Look::sprite(include_bytes!("energy.svg"), 22.0));
    Catalogue::builtin()
        .with_species(tank::species())
        .with_species(robot::species())
        .with_species(energy)
        .with_scenario("tanks", include_str!("tanks.toml"))
        .opening("tanks")
}

fn main() -> std::process::ExitCode {
    antnest::main(catalogue())
}

#[test]
fn tanks_fetch_energy_and_drive_robots_off() {
    let mut world = antnest::Scenario::open("tanks", &catalogue()).unwrap().build(1).unwrap();
    world.run_for(180.0);
    let summary = world.summary();
    assert!(summary.counts["energy.delivered"] > 50 && summary.counts["robot.routed"] > 3, "{:?}", summary.counts);
    assert!(summary.flapping.is_empty() && summary.notices.is_empty());
}
