//! Refusing, before a run, an output that can't be written or that would destroy another file.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::{Disk, Files, disk};

const PICTURE_FORMATS: [&str; 14] =
    ["avif", "bmp", "eps", "gif", "heic", "ico", "jpeg", "jpg", "pdf", "png", "svg", "tif", "tiff", "webp"];

/// Files of these kinds are the user's own work, which no command writes again.
const KINDS_OF_WORK: [&str; 4] = ["rs", "tape", "toml", "zip"];

/// `inputs` are the files that the command reads.
pub(super) fn check(outputs: &[&Option<PathBuf>], inputs: &[PathBuf]) -> Result<()> {
    let outputs: Vec<&PathBuf> = outputs.iter().copied().flatten().collect();
    for (number, output) in outputs.iter().enumerate() {
        let refusal = |cause: String| Err(Error::input(cause, "choose another name").at(output.display()));
        if let Some(input) = inputs.iter().find(|input| disk::are_the_same(output, input)) {
            return refusal(format!(
                "writing it would destroy `{}`, which this command reads",
                crate::text::visible(input.display())
            ));
        }
        let is_work =
            KINDS_OF_WORK.iter().any(|kind| output.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind)));
        if is_work && Disk.stamp(output).is_some() && !disk::is_stream(output) {
            return refusal("that file is there already, and would lose all that it has".to_owned());
        }
        if outputs[..number].iter().any(|other| disk::are_the_same(output, other)) {
            return refusal("the file is named twice, so one would overwrite the other".to_owned());
        }
        disk::check_writable(output)?;
    }
    Ok(())
}

/// Refuses a name that promises another kind of picture than `format`.
pub(super) fn check_picture(path: Option<&Path>, format: &str) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension == format || !PICTURE_FORMATS.contains(&&*extension) {
        return Ok(());
    }
    let cause = format!("this picture is written as {}, not as {}", format.to_uppercase(), extension.to_uppercase());
    Err(Error::input(cause, format!("name it `{}`", path.with_extension(format).display())).at(path.display()))
}
