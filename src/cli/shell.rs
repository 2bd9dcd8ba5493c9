//! The arguments that repeat a run, for commands to suggest.

use super::arguments::Choice;
pub(super) use crate::shell::{command, path, quoted};
use crate::time::Tick;

/// The arguments that make a world. A save has its own seed.
pub(super) fn world(choice: &Choice, seed: Option<u64>) -> Vec<String> {
    let mut words = Vec::from_iter(choice.scenario.as_deref().map(path));
    words.extend(choice.set.iter().flat_map(|setting| ["--set".to_owned(), setting.clone()]));
    for (flag, entry) in [("--entry", &choice.entry), ("--against", &choice.against)] {
        words.extend(entry.iter().flat_map(|entry| [flag.to_owned(), path(entry)]));
    }
    words.extend(choice.second.then(|| "--second".to_owned()));
    words.extend(seed.into_iter().flat_map(|seed| ["--seed".to_owned(), seed.to_string()]));
    words
}

/// The arguments that repeat a run.
pub(super) fn run(choice: &Choice, seed: Option<u64>, length: Tick) -> Vec<String> {
    let mut words = [vec!["run".to_owned()], world(choice, seed)].concat();
    // Three decimals tell any tick from the next.
    words.extend(["--seconds".to_owned(), ((length.seconds() * 1000.0).round() / 1000.0).to_string()]);
    words
}
