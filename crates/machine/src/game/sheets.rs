//! The files that a game's machine is loaded from: its own, those that it extends, and those whose states it names.

use std::fmt::Display;

use crate::error::{Error, KeyPath, Result, Source};
use crate::file::{Family, HostKeys, MachineFile, Node};
use crate::limits;

pub(super) static KEYS: HostKeys = HostKeys { machine: &["tests"], state: &[], merged_by_name: &[], expressions: &[] };

/// One file, as it was read.
#[derive(Clone)]
pub(super) struct ReadFile {
    pub label: String,
    pub text: String,
    pub file: MachineFile,
}

impl ReadFile {
    pub fn read(label: String, text: &str) -> Result<Self> {
        limits::MACHINE_BYTES.check(text.len() as u64, "").map_err(|error| error.at(&label))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let source = || Source { label: label.clone(), text: &text };
        let table = toml::Value::Table(text.parse().map_err(|error| source().syntax_error(&error))?);
        let file = MachineFile::read(&Node::new(KeyPath::default(), &table), &KEYS);
        let file = file.map_err(|error| Source::locate(error, [source()]).at(&label))?;
        Ok(Self { label, text, file })
    }

    /// The file of a name, from a game's reader.
    pub fn from_reader<E: Display>(name: &str, text: Result<String, E>) -> Result<Self> {
        let unread = |why| Error::input(format!("`{name}` can't be read: {why}"), "name a file that the game has");
        Self::read(name.to_owned(), &text.map_err(unread)?)
    }
}

/// Reads files by name, each only once.
pub(super) struct FileCache<'a> {
    /// The machine's own comes first.
    pub sheets: Vec<ReadFile>,
    pub other: &'a mut dyn FnMut(&str) -> Result<ReadFile>,
}

impl FileCache<'_> {
    fn sheet(&mut self, name: &str) -> Result<ReadFile> {
        if let Some(sheet) = self.sheets.iter().find(|sheet| sheet.label == name) {
            return Ok(sheet.clone());
        }
        let sheet = (self.other)(name)?;
        self.sheets.push(sheet.clone());
        Ok(sheet)
    }

    /// A file, the one that it extends, and so on.
    pub fn line_of(&mut self, name: &str) -> Result<Vec<ReadFile>> {
        let mut line = vec![self.sheet(name)?];
        while let Some(name) = line.last().and_then(|last| last.file.extends.clone()) {
            // A circle is refused with the rest of the checks.
            if line.iter().any(|sheet| sheet.label == name) {
                break;
            }
            let has_room = limits::ANCESTORS.check(line.len() as u64 + 1, "extends");
            let parent = has_room.and_then(|()| self.sheet(&name));
            let blame = |error: Error| match error.spot() {
                Some(_) => error,
                None => located(error.about("extends"), &line[line.len() - 1..]),
            };
            line.push(parent.map_err(blame)?);
        }
        Ok(line)
    }
}

/// The machine of a line of files, with all that the first takes from the others written out.
pub(super) fn whole(line: &[ReadFile]) -> Result<MachineFile> {
    let family = Family::from_iter(line.iter().map(|sheet| (sheet.label.clone(), sheet.file.clone())));
    let outside = |name: &str| Err(Error::unknown("file", name, []));
    for (place, ReadFile { label, file, .. }) in line.iter().enumerate().rev() {
        let base = family.base_of(label, &outside);
        let checked = base.and_then(|base| base.map_or(Ok(()), |base| base.check_switches(file)));
        checked.map_err(|error| located(error, &line[place..=place]))?;
    }
    family.whole(&line[0].label, &outside).map_err(|error| located(error, line))
}

/// Gives an error the line that its path leads to, in whichever file has most of that path. One that is in another
/// file's text has its line already.
pub(super) fn located(error: Error, sheets: &[ReadFile]) -> Error {
    let sources = sheets.iter().map(|sheet| Source { label: sheet.label.clone(), text: &sheet.text });
    Source::locate(error, sources).at(&sheets[0].label)
}
