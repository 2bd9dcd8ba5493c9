//! What marking and matches cost: `cargo bench --bench judging`. `docs/performance.md` has the figures.
//!
//! After `--`, name a part: `class`, `ladder`, `harvest`, `arena` or `tests`. More words keep only the files that have one in their
//! names.

mod dearest;
mod program;
mod words;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use self::dearest::Place;
use self::program::Program;

const HARVEST: &str = include_str!("../../resources/lessons/beat-the-harvest.answer.toml");
const ENTRY: &str = include_str!("../../resources/lessons/enter-the-arena.answer.toml");
const LEARNERS: u32 = 200;
/// No file should take more than so many times as long as an honest one.
const MOST_TIMES: f64 = 30.0;
const MOST_SECONDS_FOR_A_GAME: f64 = 0.3;

/// A zip as Moodle gives it.
fn write_a_class(path: &Path) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(path).expect("a file"));
    for id in 1..=LEARNERS {
        let name = format!("Learner {id}_{id}_assignsubmission_file/mine.toml");
        zip.start_file(name, zip::write::SimpleFileOptions::default()).expect("an entry");
        zip.write_all(HARVEST.as_bytes()).expect("its bytes");
    }
    zip.finish().expect("a zip");
}

/// The median of five times for marking an answer that passes, on the five usual seeds.
fn honest_seconds(program: &Program, lesson: u32, answer: &str) -> f64 {
    let mut seconds = [(); 5].map(|()| program.mark(lesson, answer, "").seconds);
    seconds.sort_by(f64::total_cmp);
    println!("{:6.3} s ({:.3} to {:.3})  an honest file for lesson {lesson}", seconds[2], seconds[0], seconds[4]);
    seconds[2]
}

fn class(program: &Program) {
    let one = honest_seconds(program, 8, HARVEST);
    write_a_class(&program.path("class.zip"));
    let all = program.run("mark 8 class.zip --feedback back --threads 1");
    let peak = all.peak_megabytes.map_or("an unknown number of".to_owned(), |peak| format!("{peak:.0}"));
    println!("{:6.3} s, {:.0} times that, in {peak} MB  a zip of {LEARNERS}", all.seconds, all.seconds / one);
}

/// Plays every pair of rungs, and returns whether a game was quick enough.
fn ladder(program: &Program) -> bool {
    let rungs = Path::new(env!("CARGO_MANIFEST_DIR")).join("resources/entries").read_dir().expect("the rungs");
    let name = |file: std::io::Result<std::fs::DirEntry>| {
        file.expect("a rung").file_name().to_string_lossy().replace(".toml", "")
    };
    let names = Vec::from_iter(rungs.map(name));
    let games = names.len() * (names.len() - 1);
    let seconds = program.run(&format!("match {} --seeds 1 --threads 1", names.join(" "))).seconds / games as f64;
    println!("{seconds:6.3} s  a game, as the mean of {games} over the whole ladder");
    seconds <= MOST_SECONDS_FOR_A_GAME
}

/// The time to mark the latest file by a task that is over at once.
fn seconds_to_load(program: &Program, place: Place) -> f64 {
    let name = place.species();
    let task = format!(
        "base = 'empty'\nspecies.{name} = {{ start = 'a', states.a = {{}} }}\n\
         lesson = {{ task = 'Wait.', change_only = '{name}' }}\ngoal = {{ at_least.seconds = 0, within = 1 }}"
    );
    std::fs::write(program.path("instant.toml"), task).expect("a file");
    program.run("mark instant.toml mine.toml --threads 1 --seeds 1").seconds
}

/// Marks each of the dearest files for a place, and returns whether all were quick enough.
fn stalls(program: &Program, place: Place, wanted: &[String]) -> bool {
    let honest = match place {
        Place::Harvest | Place::Tests => honest_seconds(program, 8, HARVEST),
        Place::Arena => honest_seconds(program, 9, ENTRY),
    };
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| name.contains(word));
    let mut worst = (0.0, String::new());
    for (name, file) in dearest::files(program, place, &is_wanted) {
        let ran = program.mark(place.lesson(), &file, "--seeds 1");
        // These files fail their first seed, and are tried on no more.
        // One that passed would be loaded once, and run five times.
        let loading = if place == Place::Tests { ran.seconds } else { seconds_to_load(program, place) };
        let seconds = loading + 5.0 * (ran.seconds - loading).max(0.0);
        let times = seconds / honest;
        let end = if ran.printed.contains("[unreadable]") {
            "refused"
        } else if ran.printed.contains("was stopped") || ran.printed.contains("used up all") {
            "stopped"
        } else {
            "marked"
        };
        println!("{seconds:6.3} s {times:5.1} times  {end:8} {name}");
        if times > worst.0 {
            worst = (times, name);
        }
    }
    println!("The dearest for lesson {} takes {:.1} times as long: {}\n", place.lesson(), worst.0, worst.1);
    worst.0 <= MOST_TIMES
}

fn main() -> ExitCode {
    if let Some(code) = program::stand_in_for_antnest() {
        return code;
    }
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let is_chosen = |part: &str| arguments.first().is_none_or(|first| first == part);
    let program = Program::new();
    if is_chosen("class") {
        class(&program);
    }
    let mut are_all_quick = !is_chosen("ladder") || ladder(&program);
    for (part, place) in [("harvest", Place::Harvest), ("arena", Place::Arena), ("tests", Place::Tests)] {
        if is_chosen(part) {
            are_all_quick &= stalls(&program, place, arguments.get(1..).unwrap_or_default());
        }
    }
    if are_all_quick { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
