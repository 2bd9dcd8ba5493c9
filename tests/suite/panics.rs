//! A panic in a user's state is named, and can be repeated.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::support::{Folder, Ran};

static CLUMSY: LazyLock<PathBuf> = LazyLock::new(|| crate::programs::built("clumsy"));

fn clumsy(folder: &Folder, arguments: &str) -> Ran {
    Ran::of(folder.command(CLUMSY.to_str().unwrap()).env_remove("RUST_BACKTRACE").args(arguments.split(' ')))
}

#[test]
fn a_run_names_the_species_id_state_part_tick_seed_message_and_line_once() {
    for (part, place) in [
        (1, "the condition `I am late` of state `walking`, at tick 31"),
        (2, "`exit` of state `walking`, at tick 31"),
        (3, "`entry` of state `running`, at tick 31"),
        (4, "`think` of state `running`, at tick 31"),
        (5, "the ability `hop` of state `running`, at tick 31"),
        (6, "`born`, ahead of state `walking`, at tick 0"),
    ] {
        let ran = clumsy(&Folder::new(), &format!("run --seed 7 --set clumsy.trips={part}"));
        ran.fails_with(1, &[&format!("clumsy 1 panicked in {place} of seed 7"), "clumsy.rs:", "it tripped"]);
        assert_eq!(ran.err.matches("panicked").count(), 1, "{}", ran.err);
    }
}

#[test]
fn the_oldest_creature_is_named_on_any_number_of_threads() {
    let ran = clumsy(&Folder::new(), "run --seed 7 --set clumsy.count=5000 --threads 2");
    ran.fails_with(1, &["clumsy 1 panicked"]);
}

#[cfg(unix)]
#[test]
fn the_printed_command_saves_the_tick_before_from_a_scenario_or_a_save() {
    let folder = Folder::new();
    folder.write("it's [mine].toml", "base = 'stairs'");
    assert_eq!(clumsy(&folder, "run --seed 7 --seconds 0.4 --save early.save").code, Some(0));
    for start in [&["it's [mine].toml", "--seed=7", "--set=world.size=[200,100]"][..], &["early.save"]] {
        let ran = Ran::of(folder.command(CLUMSY.to_str().unwrap()).arg("run").args(start));
        // With `failglob`, bash refuses a bare bracket as zsh does.
        let again = folder.shell(&format!("shopt -s failglob\n{}", ran.err.lines().last().unwrap()));
        assert!(again.out.contains("seed 7, 1.0 s, tick 30,"), "{again:?}");
        clumsy(&folder, "run seed-7-tick-30.save --seconds 0.04").fails_with(1, &["at tick 31 of seed 7"]);
    }
}

#[test]
fn a_sweep_names_each_run_that_panics_and_finishes_the_others() {
    let folder = Folder::new();
    let ran = clumsy(&folder, "sweep --vary clumsy.trips=4,0,6 --seeds 2 --seconds 2 --out s.csv");
    ran.fails_with(1, &["clumsy.trips=4: clumsy 1", "run --set clumsy.trips=6 --seed 2 --seconds 2", "4 of 6 runs"]);
    assert!(ran.out.contains("2 of 6 runs") && ran.out.contains("clumsy.trips=0"), "{}", ran.out);
    assert_eq!(folder.table("s.csv").len(), 3);
}

#[test]
fn a_figure_with_no_value_is_never_taken_for_zero() {
    let folder = Folder::new();
    let ran = clumsy(&folder, "sweep --set clumsy.trips=0 --seeds 1 --seconds 1 --out s.csv");
    let rows = folder.table("s.csv");
    let column = rows[0].iter().position(|name| name == "figures.each").unwrap_or_else(|| panic!("{ran:?}"));
    assert_eq!(rows[1][column], "2");

    clumsy(&folder, "sweep --set clumsy.count=0 --seeds 1 --seconds 1").fails_with(1, &["`each` is NaN or endless"]);
    clumsy(&folder, "run --set clumsy.count=0 --seconds 1 --csv r.csv").fails_with(0, &["`each` is NaN or endless"]);
    let rows = folder.table("r.csv");
    assert_eq!(rows[1][rows[0].iter().position(|name| name == "figures.each").unwrap()], "");
}
