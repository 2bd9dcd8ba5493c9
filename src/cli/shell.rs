//! Commands to suggest, written so that the user's shell runs them as they stand.

use std::path::Path;

use super::arguments::Choice;
use crate::time::Tick;

/// One argument. zsh takes bare brackets for a pattern, and PowerShell a bare comma for a list.
pub(super) fn quoted(word: &str) -> String {
    let is_safe =
        |letter: char| letter.is_alphanumeric() || "_-./:=".contains(letter) || (cfg!(windows) && letter == '\\');
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_safe) {
        word.to_owned()
    } else if cfg!(windows) {
        // The one kind of quote that both `cmd` and PowerShell know. TOML takes the other kind within it.
        format!("\"{}\"", word.replace('"', "'"))
    } else {
        // It fails only on a zero byte, which no argument can hold.
        shlex::try_quote(word).unwrap_or_default().into_owned()
    }
}

/// This program, as it was called, and then these arguments.
pub(super) fn command(arguments: impl IntoIterator<Item = String>) -> String {
    let program = std::env::args_os().next().map_or("antnest".into(), |name| name.to_string_lossy().into_owned());
    [program].into_iter().chain(arguments).map(|word| quoted(&word)).collect::<Vec<_>>().join(" ")
}

/// A file's name, in a form that can't be taken for a flag.
pub(super) fn path(path: &Path) -> String {
    let name = path.to_string_lossy();
    if name.starts_with('-') { format!("./{name}") } else { name.into_owned() }
}

/// The arguments that make a world. A save has its own seed.
pub(super) fn world(choice: &Choice, seed: Option<u64>) -> Vec<String> {
    let mut words = Vec::from_iter(choice.scenario.as_deref().map(path));
    words.extend(choice.set.iter().flat_map(|setting| ["--set".to_owned(), setting.clone()]));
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
