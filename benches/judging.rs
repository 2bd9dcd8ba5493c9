//! What marking and matches cost: `cargo bench --bench judging`. `docs/performance.md` has the figures.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 3;
const ANSWER: &str = include_str!("../resources/lessons/beat-the-harvest.answer.toml");

/// Prints the seconds that a command takes on one thread, for each of so many things.
fn measure(what: &str, things: u32, folder: &Path, arguments: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_antnest"));
    command.current_dir(folder).args(arguments.split_whitespace()).args(["--threads", "1"]);
    let mut seconds = [(); ROUNDS].map(|()| {
        let started = Instant::now();
        let output = command.output().expect("the program runs");
        assert!(output.status.success() && !String::from_utf8_lossy(&output.stdout).contains("refused"));
        started.elapsed().as_secs_f64() / f64::from(things)
    });
    seconds.sort_by(f64::total_cmp);
    println!("{:>6.2} s ({:.2} to {:.2})  {what}", seconds[ROUNDS / 2], seconds[0], seconds[ROUNDS - 1]);
}

/// A zip as Moodle gives it.
fn write_a_class(path: &Path, learners: u32) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(path).expect("a file"));
    for id in 1..=learners {
        let name = format!("Learner {id}_{id}_assignsubmission_file/mine.toml");
        zip.start_file(name, zip::write::SimpleFileOptions::default()).expect("an entry");
        zip.write_all(ANSWER.as_bytes()).expect("its bytes");
    }
    zip.finish().expect("a zip");
}

fn main() {
    let folder = tempfile::tempdir().expect("a folder");
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).expect("a file");
    write("answer.toml", ANSWER);
    // All its ants stand in one crowd among the walls, and count each other as often as they may.
    let counts = ["n = look_for('friends', 100).count()"; 12];
    let brain = "start = 'a'\nmemory.n = 'number'\nborn = ['walk_at(90)', 'head_for(nest().field.centre())']";
    write("heavy.toml", &format!("[species.entrant]\n{brain}\nstates.a.think = {counts:?}"));

    write_a_class(&folder.path().join("class.zip"), 200);
    measure("an honest file for lesson 8", 1, folder.path(), "mark 8 answer.toml");
    measure("each of 200 such files in a zip, with feedback", 200, folder.path(), "mark 8 class.zip --feedback back");
    measure(
        "a game, over the whole ladder",
        30,
        folder.path(),
        "match wanderer tracker harvester guard raider marshal --seeds 1",
    );
    measure("a game with an entry at the limit of work", 2, folder.path(), "match heavy.toml harvester --seeds 1");
}
