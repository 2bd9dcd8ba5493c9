//! Commands to suggest, written so that the user's shell runs them as they stand.

use std::path::Path;

/// One argument, quoted if need be. zsh takes bare brackets for a pattern, and PowerShell a bare comma for a list.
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
        shlex::try_quote(&crate::text::visible(word)).unwrap_or_default().into_owned()
    }
}

/// This program, as it was called, and then these arguments.
pub(crate) fn command(arguments: impl IntoIterator<Item = String>) -> String {
    let program = std::env::args_os().next().map_or("antnest".into(), |name| name.to_string_lossy().into_owned());
    let program = if cfg!(windows) { program_for_windows(&program) } else { quoted(&program) };
    Vec::from_iter([program].into_iter().chain(arguments.into_iter().map(|word| quoted(&word)))).join(" ")
}

/// PowerShell takes a command that starts with a quote for text, and `cmd` refuses the `&` that would mend that. Both
/// run one whose quote opens after its first backslash.
fn program_for_windows(program: &str) -> String {
    let is_plain = program.chars().all(|letter| letter.is_alphanumeric() || "_-./:\\".contains(letter));
    match program.split_once('\\') {
        _ if is_plain => program.to_owned(),
        Some((start, rest)) if !start.contains(' ') => format!("{start}\\\"{rest}\""),
        _ => format!(".\\\"{program}\""),
    }
}

/// A file's name, in a form that can't be taken for a flag.
pub(crate) fn path(path: &Path) -> String {
    let name = path.to_string_lossy();
    if name.starts_with('-') { format!("./{name}") } else { name.into_owned() }
}

#[test]
fn a_suggested_command_never_starts_with_a_quote_on_windows() {
    assert_eq!(program_for_windows(r"C:\tools\antnest.exe"), r"C:\tools\antnest.exe");
    assert_eq!(program_for_windows(r"C:\Program Files\antnest.exe"), r#"C:\"Program Files\antnest.exe""#);
    assert_eq!(program_for_windows(r"my tools\antnest.exe"), r#".\"my tools\antnest.exe""#);
}
