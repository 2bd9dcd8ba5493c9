//! `antnest test`: the tests in scenario files, reported as `cargo test` reports its own.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::{print, tell};
use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::files::Disk;
use crate::job::finish;
use crate::scenario::Scenario;
use crate::teaching::{FileFlag, Verdict};
use crate::text::{counted, some_of, visible};

pub(super) fn test(files: &[PathBuf], catalogue: &Catalogue) -> Result<()> {
    let mut failed = 0;
    for file in files {
        if files.len() > 1 {
            print(format!("\n== {}\n", visible(file.display())))?;
        }
        match run_the_tests_of(file, catalogue) {
            Ok(have_passed) => failed += usize::from(!have_passed),
            Err(error) if files.len() == 1 || error.is_closed_pipe() => return Err(error),
            Err(error) => {
                tell(format!("error: {error}"));
                failed += 1;
            }
        }
    }
    match (failed, files.len()) {
        (0, _) => Ok(()),
        (_, 1) => Err(Error::failure("a test failed", "its conditions are listed above")),
        (_, all) => Err(Error::failure(format!("{failed} of {all} files failed"), "each is reported above")),
    }
}

/// Returns whether they all passed.
fn run_the_tests_of(file: &Path, catalogue: &Catalogue) -> Result<bool> {
    let Verdict { marks, left_out, forfeit, .. } = finish(Verdict::of(&Scenario::open(file, catalogue)?, &Disk));
    if marks.marks.is_empty() {
        return Err(
            Error::failure("it has no tests, so nothing was checked", "add one under `[[tests]]`").at(file.display())
        );
    }
    let passed = marks.passed();
    let all = marks.marks.len();
    let mut text = format!("running {}\n", counted(all as u64, "test"));
    let mut failures = String::new();
    for mark in &marks.marks {
        let _ =
            writeln!(text, "test {} ... {}", visible(&mark.name), if mark.failure.is_none() { "ok" } else { "FAILED" });
        if let Some(why) = &mark.failure {
            let place = mark.place.as_ref().map(|place| format!(" ({})", visible(place))).unwrap_or_default();
            let _ = write!(failures, "\n---- {}{place} ----\n  {}\n", visible(&mark.name), why.replace('\n', "\n  "));
        }
    }
    if !failures.is_empty() {
        let _ = write!(text, "\nfailures:\n{failures}");
    }
    for (species, edges) in &marks.untested {
        let _ = writeln!(text, "\nedges of `{species}` with no passing test:\n  {}", edges.join("\n  "));
    }
    if !left_out.is_empty() {
        let _ = writeln!(text, "\nthe lesson's checks use only the brain, and left out: {}", some_of(&left_out));
    }
    if let Some((FileFlag::Unchanged, cause)) = forfeit {
        let _ = writeln!(text, "\nif this were handed in it would earn no points, as {cause}");
    }
    let verdict = if passed == all { "ok" } else { "FAILED" };
    print(format!("{text}\ntest result: {verdict}. {passed} passed; {} failed\n", all - passed))?;
    Ok(passed == all)
}
