//! What kind of file a learner has handed in, and refusing by its name one that can't be an answer.

use std::path::Path;

use crate::document::Document;
use crate::error::{Error, Result};

/// They are in order of how likely a file is to be the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FileKind {
    /// Such as a picture or a gradebook. It is passed over, unless it is all that a learner has.
    Other,
    /// What a word processor or an archiver saves, by what people call it.
    Formatted(&'static str),
    Zip,
    Text,
}

/// Each one's name, its extensions, and what its files start with.
const FORMATS: [(&str, &[&str], &[u8]); 5] = [
    ("an archive that is not a zip", &["rar", "7z", "tar", "gz", "tgz"], b"Rar!"),
    ("an RTF file", &["rtf", "rtfd"], b"{\\rtf"),
    ("a PDF", &["pdf"], b"%PDF-"),
    ("a Word file", &["doc"], b"\xd0\xcf\x11\xe0"),
    ("a Word file, or another word processor's", &["docx", "odt", "pages"], b"PK\x03\x04"),
];

impl FileKind {
    pub fn of_a_name(path: &str) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match FORMATS.iter().find(|(_, extensions, _)| extensions.contains(&extension)) {
            Some((format, ..)) => Self::Formatted(format),
            None if extension == "zip" => Self::Zip,
            // A site or a browser may have put something after the extension, as in `mine.toml-1`.
            None if ["txt", "text", ""].contains(&extension) || extension.starts_with("toml") => Self::Text,
            None => Self::Other,
        }
    }

    pub fn refusal(self, path: &str) -> Error {
        let cause = match self {
            Self::Formatted(format) => format!("this is {format}, and not plain text"),
            _ => "this is not a .toml file, a .txt file or a zip".to_owned(),
        };
        Error::input(cause, "hand in the .toml file that antnest gave, or save its text as plain text").at(path)
    }
}

/// A word processor's file may have been given the name of a plain one.
pub(super) fn as_a_document(path: &str, bytes: &[u8]) -> Result<Document> {
    match FORMATS.iter().find(|(.., start)| bytes.starts_with(start)) {
        Some((format, ..)) => Err(FileKind::Formatted(format).refusal(path)),
        None if bytes.starts_with(crate::save::MAGIC.as_bytes()) => {
            Err(Error::input("this is a save of a running world", "hand in the level, which is a .toml file").at(path))
        }
        None => Document::of_file(Path::new(path), bytes),
    }
}

/// Whether a file or a folder of this name was put there by a system or an editor.
pub(super) fn is_litter(name: &str) -> bool {
    let is_hidden = ["._", ".DS_Store", ".git", ".antnest-"].iter().any(|start| name.starts_with(start));
    is_hidden || name == "__MACOSX" || name.starts_with("~$") || name.ends_with('~')
}
