//! Running antnest in a process of its own, which tells what it has cost.

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use cpu_time::ProcessTime;
use tempfile::TempDir;

/// With this in its environment, the benchmark is antnest.
const AS_ANTNEST: &str = "JUDGING_AS_ANTNEST";

/// Runs antnest's own `main` if this process was started to, and ends its error output with its time and its memory.
pub fn stand_in_for_antnest() -> Option<ExitCode> {
    std::env::var_os(AS_ANTNEST)?;
    let code = antnest::main(antnest::Catalogue::builtin());
    // Only Linux has this file.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
    eprintln!("\n{} {peak}", ProcessTime::now().as_duration().as_secs_f64());
    Some(code)
}

pub struct Program {
    folder: TempDir,
}

pub struct Ran {
    pub printed: String,
    /// Of the processor's time, from the start of the process.
    pub seconds: f64,
    pub peak_megabytes: Option<f64>,
}

impl Program {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().expect("a folder") }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let mut command = Command::new(std::env::current_exe().expect("the benchmark's path"));
        command.env(AS_ANTNEST, "1").current_dir(self.folder.path()).args(arguments.split_whitespace());
        let output = command.output().expect("the program runs");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "antnest {arguments}\n{errors}");
        let mut costs = errors.lines().last().unwrap_or_default().split_whitespace().map(str::parse::<f64>);
        Ran {
            printed: String::from_utf8_lossy(&output.stdout).into_owned(),
            seconds: costs.next().and_then(Result::ok).expect("its time"),
            peak_megabytes: costs.next().and_then(Result::ok).map(|kibibytes| kibibytes * 1024.0 / 1e6),
        }
    }

    pub fn mark(&self, lesson: u32, answer: &str, options: &str) -> Ran {
        std::fs::write(self.path("mine.toml"), answer).expect("a file");
        self.run(&format!("mark {lesson} mine.toml --threads 1 {options}"))
    }
}
