//! Entries for a contest as levels: the one to start from, and the one that plays a file's brain.

use toml::{Table, Value};

use crate::document::{Document, Origin};
use crate::error::Result;
use crate::files::{Files, with_forward_slashes};
use crate::scenario::{Entry, Scenario};
use crate::world::Contest;

const ENTRANT: &str = Contest::SIDES[0];

/// A file for a learner to start from: a built-in contest's entrant, with that contest for its base.
pub(crate) fn starter_entry(contest: &Document) -> Document {
    let name = contest.name();
    let rival = contest.values().unwrap_or_default().remove("against");
    let text = format!(
        "# An entry for the arena. `antnest THIS_FILE` plays it, and `antnest match THIS_FILE` climbs the ladder.\n\
         base = {}\n{}{}",
        Value::from(&*name),
        rival.map(|rival| format!("against = {rival}\n")).unwrap_or_default(),
        contest.text_of_machines(true).unwrap_or_default()
    );
    Document::new(Origin::Text(name), &text)
}

/// A level's own entrant, as a document that could be handed in.
pub(crate) fn own_entry(level: &Scenario) -> Result<Document> {
    let document = level.with_overrides_written()?.document;
    let mut values = document.values()?;
    if let Some(all) = values.entry("species").or_insert(Table::new().into()).as_table_mut() {
        all.entry(ENTRANT).or_insert(Table::new().into());
    }
    document.saying(values)
}

/// A level in which an entry plays a contest. The contest is its base, so that a rival is given nothing of the entry's.
pub(crate) fn played_by(contest: &Scenario, entry: &Entry, files: &dyn Files) -> Result<Scenario> {
    let machines = Table::from_iter([(ENTRANT.to_owned(), entry.machine.to_table().into())]);
    // With `./` in front, a file that has the name of a built-in scenario is still taken for a file.
    let path = contest.own_file().map(|path| std::path::Path::new(".").join(path));
    let base = path.map_or(contest.document.name(), |path| with_forward_slashes(&path));
    let values = Table::from_iter([("base".to_owned(), base.into()), ("species".to_owned(), machines.into())]);
    Scenario::read(files, Document::new(Origin::Text(entry.name.clone()), "").saying(values)?, &contest.catalogue)
}
