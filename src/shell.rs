//! Commands to suggest, written so that the user's shell runs them as they stand.

use std::path::Path;

/// One argument. zsh takes bare brackets for a pattern, and PowerShell a bare comma for a list.
pub(crate) fn quoted(word: &str) -> String {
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
pub(crate) fn command(arguments: impl IntoIterator<Item = String>) -> String {
    let program = std::env::args_os().next().map_or("antnest".into(), |name| name.to_string_lossy().into_owned());
    [program].into_iter().chain(arguments).map(|word| quoted(&word)).collect::<Vec<_>>().join(" ")
}

/// A file's name, in a form that can't be taken for a flag.
pub(crate) fn path(path: &Path) -> String {
    let name = path.to_string_lossy();
    if name.starts_with('-') { format!("./{name}") } else { name.into_owned() }
}
