//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

use crate::experiment::Shard;
use crate::limits;
use crate::time::Tick;

/// An ant nest for learning, testing and playing with state-machine game AI.
///
/// With no command, it opens the window. Press H there for the keys.
#[derive(Parser)]
#[command(name = "antnest", version, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub window: WindowArguments,
}

#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// Run a scenario with no window, and print its figures
    Run(RunArguments),
    /// Run every combination of some values on several seeds, and compare them
    Sweep(SweepArguments),
    /// Print a species' state machine as a Mermaid diagram, or draw it
    Diagram {
        /// A species, such as ant or soldier
        species: String,
        /// A scenario, a .toml file or a save that adds or changes the species
        scenario: Option<PathBuf>,
        /// Draw it as the window does
        #[arg(long, value_name = "FILE.svg")]
        out: Option<PathBuf>,
    },
    /// Print a scenario file that holds a species' machine, ready to edit and run
    Machine {
        /// A species, such as ant, spider or soldier, or entrant for the arena
        species: String,
        /// With --for-game: a scenario, a .toml file or a save that adds or changes the species
        #[arg(requires = "for_game")]
        scenario: Option<PathBuf>,
        /// Print it for the crate antnest-machine, with the words that your own game must supply
        #[arg(long)]
        for_game: bool,
    },
    /// Print every word that a machine in a file can use
    Words,
    /// Run the [[tests]] of some scenario files
    Test {
        /// A .toml file, or several
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Mark the brains in some learners' files by a lesson's own checks
    Mark(MarkArguments),
    /// Play every pair of entries in the arena. One alone climbs the ladder
    Match(MatchArguments),
    /// Run many seeds, and report creatures that are stuck, loops, panics and notices; or do so for a tape
    Check(CheckArguments),
    /// Print what the inspector would show of one entity in a save, or of one tick on a tape
    Explain(EntityArguments),
    /// Write an entity's next transition in a save as a test, or one tick on a tape
    Extract {
        #[command(flatten)]
        entity: EntityArguments,
        /// Write a Rust function for `Lab`, and not a file for `antnest test`
        #[arg(long)]
        rust: bool,
        /// Write it to this file, with a save beside it if it needs one
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// List the lessons
    Lessons,
    /// Make your copy of a lesson in the working folder, unless it is there already, and open it
    Lesson {
        /// Its number, from 1, its name, or a teacher's file
        lesson: PathBuf,
    },
    /// Print a task as learners are to have it: in one file, with no hidden check and no comment
    HandOut {
        /// The teacher's file
        task: PathBuf,
    },
    /// List the built-in scenarios
    Scenarios,
    /// Print every constant as commented TOML, ready to edit and run
    Constants(Choice),
}

#[derive(Args, Clone, Default)]
pub(super) struct Choice {
    /// A built-in scenario, a .toml file or a save. The window and `check` also take a .tape
    pub scenario: Option<PathBuf>,
    /// Change a constant. The value is written as in TOML, and a bare word is a string
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// In a contest: play this entry's brain, from the ladder or a file
    #[arg(long, value_name = "ENTRY")]
    pub entry: Option<PathBuf>,
    /// In a contest: play against this entry, from the ladder or a file
    #[arg(long, value_name = "ENTRY")]
    pub against: Option<PathBuf>,
    /// In a contest: play from the second end
    #[arg(long)]
    pub second: bool,
}

#[derive(Args, Default)]
pub(super) struct WorldArguments {
    #[command(flatten)]
    pub choice: Choice,
    /// The seed. Without one, a new one is picked and shown; a sweep starts from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Args, Default)]
pub(super) struct WindowArguments {
    #[command(flatten)]
    pub world: WorldArguments,
    /// Run this long, draw one frame to a PNG file, and exit
    #[arg(long, value_name = "FILE.png", conflicts_with = "record")]
    pub screenshot: Option<PathBuf>,
    /// Record the window as a GIF
    #[arg(long, value_name = "FILE.gif")]
    pub record: Option<PathBuf>,
    /// Close after this many simulated seconds; for --screenshot, how long to run first; for a tape, where to open it
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    pub seconds: Option<Tick>,
    /// Run to this tick at once, and open paused there
    #[arg(long, value_name = "TICK", conflicts_with = "seconds", value_parser = value_parser!(u32).range(..=300_000_000))]
    pub pause_at: Option<u32>,
    /// Open with this entity selected, or this brain of a tape
    #[arg(long, value_name = "ID", value_parser = id)]
    pub select: Option<u64>,
}

#[derive(Args)]
pub(super) struct CheckArguments {
    #[command(flatten)]
    pub world: WorldArguments,
    /// How many seeds to run, counted up from --seed or 1
    #[arg(long, value_name = "N", default_value = "20", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=limits::SWEEP_RUNS.most))]
    pub seeds: u64,
    /// How many simulated seconds each run lasts
    #[arg(long, value_name = "S", default_value = "120", allow_negative_numbers = true, value_parser = seconds)]
    pub seconds: Tick,
    /// Print the findings as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct EntityArguments {
    /// A save, from `run --save` or from F5 in the window; or a tape of another game
    #[arg(value_name = "SAVE_OR_TAPE")]
    pub save: PathBuf,
    /// The entity's id, or the brain's
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = id)]
    pub id: u64,
    /// On a tape: the brain's label, if several have that id
    #[arg(long, value_name = "TEXT")]
    pub label: Option<String>,
    /// On a tape: the time of the tick
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// On a tape: the tick by its number, from 0, for a brain that ticks several times in one frame
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    pub tick: Option<u32>,
}

#[derive(Args, Default)]
pub(super) struct RunArguments {
    #[command(flatten)]
    pub world: WorldArguments,
    /// How many simulated seconds to run; for a save, how many more [default: 60, or a contest to its end]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    pub seconds: Option<Tick>,
    /// Print the figures as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Save the world at the end
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Write the figures at each simulated second
    #[arg(long, value_name = "FILE.csv")]
    pub csv: Option<PathBuf>,
    /// Write every transition
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,
    /// Write all that is said, sent and heard
    #[arg(long, value_name = "FILE.csv")]
    pub log: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct SweepArguments {
    #[command(flatten)]
    pub world: WorldArguments,
    /// A constant and the values to try, such as ant.count=5,20, ant.sight=20..200:20 or 'ant.hunt_speed=[90,150],[160,210]'
    #[arg(long, value_name = "KEY=V1,V2,…")]
    pub vary: Vec<String>,
    /// How many seeds each setting runs on
    #[arg(long, value_name = "N", default_value = "10", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..))]
    pub seeds: u64,
    /// How many simulated seconds each run lasts [default: 60, or a contest to its end]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    pub seconds: Option<Tick>,
    #[command(flatten)]
    pub rows: RowArguments,
    /// Draw the means and their intervals
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Show only the figures whose names hold this text [default: counts, mean populations and the goal's]
    #[arg(long, value_name = "TEXT")]
    pub show: Vec<String>,
    /// Rank the settings by a figure, highest first. Put a minus in front for lowest first
    #[arg(long, value_name = "FIGURE", allow_hyphen_values = true)]
    pub best: Option<String>,
}

#[derive(Args)]
pub(super) struct MarkArguments {
    /// A lesson's number, or the teacher's file
    pub lesson: PathBuf,
    /// The files that have been handed in, or folders or zips of them
    #[arg(required = true, value_name = "PATH")]
    pub files: Vec<PathBuf>,
    /// The first seed that a goal must be met on
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    pub seed: u64,
    /// How many seeds a goal must be met on
    #[arg(long, value_name = "N", default_value_t = *crate::testing::USUAL_SEEDS.end(), allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=1000))]
    pub seeds: u64,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Write a gradebook
    #[arg(long, value_name = "FILE.csv")]
    pub csv: Option<PathBuf>,
    /// Write a page of feedback for each learner into this folder
    #[arg(long, value_name = "FOLDER")]
    pub feedback: Option<PathBuf>,
    /// Print the marks as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct MatchArguments {
    /// Entries: files, folders or zips of them, or names from the ladder
    #[arg(required = true, value_name = "PATH")]
    pub files: Vec<PathBuf>,
    /// A file that is built on `arena`, to play in
    #[arg(long, value_name = "FILE", default_value = "arena")]
    pub arena: PathBuf,
    /// The first seed
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    pub seed: u64,
    /// How many seeds each pair plays on, from both ends
    #[arg(long, value_name = "N", default_value_t = crate::teaching::Match::USUAL_SEEDS, allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=limits::SWEEP_RUNS.most))]
    pub seeds: u64,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Write the standings
    #[arg(long, value_name = "FILE.csv")]
    pub csv: Option<PathBuf>,
    /// Print the standings and the games as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rows: RowArguments,
}

#[derive(Args)]
pub(super) struct RowArguments {
    /// Write a row for each run. The same command resumes an unfinished file
    #[arg(long, value_name = "FILE.csv")]
    pub out: Option<PathBuf>,
    /// Run only part I of N, counted from 1
    #[arg(long, value_name = "I/N", requires = "out")]
    pub shard: Option<Shard>,
    /// Accept rows that another build of the program wrote, as shards that were built apart need
    #[arg(long, requires = "out")]
    pub any_build: bool,
}

fn id(text: &str) -> Result<u64, &'static str> {
    text.parse().or(Err("an id is a whole number, from 1"))
}

fn seconds(text: &str) -> Result<Tick, String> {
    let most = limits::SECONDS.most as f64;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=most).contains(seconds));
    seconds.map(Tick::nearest).ok_or(format!("use a number from 0 to {most}, with a decimal point if any"))
}
