//! What the tests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use antnest::{Catalogue, Scenario, Summary, World};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_antnest");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file under a folder of the repository that has this extension, with its text.
pub fn files_under(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    let mut waiting = vec![repository().join(folder)];
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == extension) {
            found.push((path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n")));
        }
    }
    assert!(!found.is_empty(), "no .{extension} file under {folder}");
    found
}

/// A built-in scenario with some `KEY=VALUE` settings.
pub fn scenario(name: &str, settings: &[&str]) -> Scenario {
    let mut scenario = Scenario::builtin(name).unwrap();
    for (key, value) in settings.iter().map(|setting| setting.split_once('=').unwrap()) {
        scenario.set(key, value).unwrap();
    }
    scenario
}

pub fn run(name: &str, settings: &[&str], seed: u64, seconds: f64) -> Summary {
    let mut world = scenario(name, settings).build(seed).unwrap();
    world.run_for(seconds);
    world.summary()
}

pub fn world_of(toml: &str) -> World {
    Scenario::from_toml(toml, &Catalogue::builtin()).unwrap().build(1).unwrap()
}

/// Every built-in scenario by name, with `swarm` scaled down.
pub fn every_scenario() -> Vec<(String, Scenario)> {
    let small = |name: &str| if name == "swarm" { &["world.tiles=[2,1]", "forager.count=60"][..] } else { &[] };
    Catalogue::builtin().scenario_names().map(|name| (name.to_owned(), scenario(name, small(name)))).collect()
}

/// A property runner that tries the same cases every time.
pub fn seeded(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 50, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

/// An empty folder in which to run the program, with no display.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
    }

    /// Runs `antnest` with arguments that are split at spaces.
    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(self.command(PROGRAM).args(arguments.split_whitespace()))
    }

    /// Runs a shell command in which `$0` is `antnest`.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command("bash").args(["-c", script, PROGRAM]))
    }

    /// Runs `antnest`, which must succeed, and returns what it printed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.code, Some(0), "antnest {arguments}\n{}", ran.err);
        ran.out
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    /// The header and the rows of a CSV file.
    pub fn table(&self, name: &str) -> Vec<Vec<String>> {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_path(self.path(name)).unwrap();
        reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn fails_with(&self, code: i32, words: &[&str]) {
        assert_eq!(self.code, Some(code), "{self:?}");
        for word in words {
            assert!(self.err.contains(word), "`{word}` is not in:\n{}", self.err);
        }
    }
}
