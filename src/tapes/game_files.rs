//! A game's machine files, as they stand after some edits.

use std::path::Path;
use std::rc::Rc;

use antnest_machine::file::Edit;
use antnest_machine::tape::{Edited, Extracted, Tape, Texts};
use toml::{Table, Value};

use crate::document::{Document, Origin, merge};
use crate::error::Result;

/// The texts, and the machines that have been loaded from them. So none has a mistake.
#[derive(Clone)]
pub(crate) struct GameFiles {
    tape: Rc<Tape>,
    texts: Rc<Texts>,
    pub edited: Rc<Edited>,
}

impl GameFiles {
    /// The files as the game last had them.
    pub fn of(tape: Rc<Tape>) -> Result<Self> {
        Ok(Self { edited: Rc::new(tape.edited(tape.texts())?), texts: Rc::new(tape.texts()), tape })
    }

    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    pub fn text_of(&self, file: &str) -> &str {
        self.texts.get(file).map_or("", |text| text)
    }

    fn document(&self, file: &str) -> Document {
        Document::new(Origin::Text(file.to_owned()), self.text_of(file))
    }

    /// A game may know one file by two labels, such as `machines/guard.toml` and the `guard` that another extends.
    pub fn are_one_file(&self, one: &str, other: &str) -> bool {
        Path::new(one).file_stem() == Path::new(other).file_stem() && self.text_of(one) == self.text_of(other)
    }

    /// These files, with new texts for some.
    pub fn with_texts<'a>(&self, changes: impl IntoIterator<Item = (&'a str, String)>) -> Result<Self> {
        let mut texts = Texts::clone(&self.texts);
        for (file, new) in changes {
            let labels = texts.iter_mut().filter(|(label, _)| self.are_one_file(label, file));
            labels.for_each(|(_, text)| text.clone_from(&new));
        }
        let edited = self.tape.edited(texts.clone())?.going_on_from(&self.edited);
        Ok(Self { edited: Rc::new(edited), texts: Rc::new(texts), tape: self.tape.clone() })
    }

    /// The same for a text that was typed over `original`. Any edits that the file has had since are made to it too.
    pub fn with_typing(&self, file: &str, original: &str, typed: &str) -> Result<Self> {
        let present = self.document(file);
        let mut typed = present.with_text(typed);
        if present.text() != original {
            let [original, ours, theirs] = [&present.with_text(original), &present, &typed].map(Document::values);
            typed = typed.saying_as_a_machine(merge(&original?, &ours?, &theirs?))?;
        }
        self.with_texts([(file, typed.text().to_owned())])
    }

    /// These files, with one edited. A renaming may change others too.
    pub fn with_edit(&self, file: &str, edit: &Edit) -> Result<Self> {
        let tables = self.tape.tables_after(&self.texts, file, edit)?;
        let text = |file: &str, table: &Table| {
            self.document(file).saying_as_a_machine(table.clone()).map(|it| it.text().to_owned())
        };
        self.with_texts(
            tables.iter().map(|(file, table)| Ok((&**file, text(file, table)?))).collect::<Result<Vec<_>>>()?,
        )
    }

    pub fn with_test(&self, test: &Extracted) -> Result<Self> {
        let old = self.document(test.file);
        let appended = old.with_text(&format!("{}\n\n{}", old.text().trim_end(), test.text));
        // A file that lists its tests in square brackets can't have a heading for one more.
        let new = appended.values().map(|_| appended).or_else(|_| {
            let mut values = old.values()?;
            if let Some(Value::Array(tests)) = values.get_mut("tests") {
                tests.push(test.table.clone().into());
            }
            old.saying_as_a_machine(values)
        })?;
        self.with_texts([(test.file, new.text().to_owned())])
    }
}
