//! A program with a creature that panics, in whichever part its constant chooses.

use antnest::{Ability, Catalogue, Condition, Creature, Me, Species, State};

antnest::constants! {
    struct ClumsyConstants {
        /// Where it panics: 1 is a condition, 2 `exit`, 3 `entry`, 4 `think`, 5 an ability and 6 `born`. 0 is nowhere.
        trips: u32 = 4, 0..=6, Plain;
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Clumsy;

static WALKING: State<Clumsy> = State::<Clumsy>::new("walking")
    .check_conditions(&[Condition::new(&RUNNING, "I am late", |me| {
        me.after(1.0).and(me.age() < 1.0 || survives(me, 1))
    })])
    .exit(|me| _ = survives(me, 2));

static RUNNING: State<Clumsy> = State::<Clumsy>::new("running")
    .entry(|me| _ = survives(me, 3))
    .think(|me| _ = survives(me, 4))
    .can(&[Ability::new("hop", |me| survives(me, 5).into(), |_| {})]);

fn survives(me: &Me<Clumsy>, part: u32) -> bool {
    assert!(me.constants.trips != part, "it tripped");
    true
}

impl Creature for Clumsy {
    type Constants = ClumsyConstants;
    const START: &'static State<Self> = &WALKING;

    fn born(me: &mut Me<Self>) {
        survives(me, 6);
    }
}

fn main() -> std::process::ExitCode {
    let catalogue = Catalogue::builtin().with_species(Species::new::<Clumsy>("clumsy"));
    // It has no value in a world with no one in it.
    let catalogue = catalogue.with_figure("each", |world| 6.0 / world.entities().count() as f64);
    antnest::main(catalogue.with_scenario("stairs", "base = 'empty'\nclumsy.count = 3").opening("stairs"))
}
