//! `antnest test`: the tests in scenario files, reported as `cargo test` reports its own.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::{print, tell};
use crate::error::{Error, Result};
use crate::scenario::Scenario;
use crate::species::Catalogue;
use crate::testing::untested_edges;

pub(super) fn test(files: &[PathBuf], catalogue: &Catalogue) -> Result<()> {
    let mut table = String::from("\n");
    let mut failed = 0;
    for file in files {
        if files.len() > 1 {
            print(format!("\n== {}\n", file.display()))?;
        }
        let verdict = match mark(file, catalogue) {
            Ok([passed, all]) if passed == all => format!("ok      {passed} of {all}"),
            Ok([passed, all]) => format!("FAILED  {passed} of {all}"),
            Err(error) if files.len() == 1 || error.is_closed_pipe() => return Err(error),
            Err(error) => {
                tell(format!("error: {error}"));
                "FAILED  not read".to_owned()
            }
        };
        failed += usize::from(!verdict.starts_with("ok"));
        let _ = writeln!(table, "{verdict:<18} {}", file.display());
    }
    if files.len() > 1 {
        print(table)?;
    }
    match (failed, files.len()) {
        (0, _) => Ok(()),
        (_, 1) => Err(Error::failure("a test failed", "its conditions are listed above")),
        (_, all) => Err(Error::failure(format!("{failed} of {all} files failed"), "each is reported above")),
    }
}

/// Returns how many tests passed, and how many there are.
fn mark(file: &Path, catalogue: &Catalogue) -> Result<[usize; 2]> {
    let scenario = Scenario::open(file, catalogue)?;
    let all = scenario.tests.len();
    print(format!("running {all} test{}\n", if all == 1 { "" } else { "s" }))?;
    let (mut labs, mut failures) = (Vec::new(), String::new());
    for test in &scenario.tests {
        let result = test.run(&scenario);
        print(format!("test {} ... {}\n", test.name, if result.is_ok() { "ok" } else { "FAILED" }))?;
        match result {
            Ok(lab) => labs.push(lab),
            Err(why) => _ = write!(failures, "\n---- {} ({}) ----\n{why}\n", test.name, test.place),
        }
    }
    if !failures.is_empty() {
        print(format!("\nfailures:\n{failures}"))?;
    }
    for species in scenario.catalogue.species.iter().filter(|it| scenario.plan.machines.contains_key(it.name)) {
        let untested = untested_edges(species, &labs);
        if !untested.is_empty() {
            print(format!("\nedges of `{}` with no passing test:\n  {}\n", species.name, untested.join("\n  ")))?;
        }
    }
    let verdict = if labs.len() == all { "ok" } else { "FAILED" };
    print(format!("\ntest result: {verdict}. {} passed; {} failed\n", labs.len(), all - labs.len()))?;
    Ok([labs.len(), all])
}
