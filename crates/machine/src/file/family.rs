//! Machines by name, some of which extend others.

use std::ops::{Deref, DerefMut};

use super::{ByName, Edit, MachineFile};
use crate::error::{Error, KeyPath, Result};
use crate::limits;

/// Machines by name, each as it is written. One that `extends` another holds only what it changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Family(ByName<MachineFile>);

/// Gives the whole machine of a name that is not in a family, such as one that comes with the host.
pub type Outside<'a> = &'a dyn Fn(&str) -> Result<MachineFile>;

/// What an edge counts for in a machine's size, beside the letters of its expressions.
const BYTES_OF_AN_EDGE: usize = 16;

impl Family {
    /// Whether it has no machine.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The machine that one extends, the one that that extends, and so on. It ends even if they go round in a circle.
    pub fn ancestors<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let parent = |name: &str| self.get(name)?.extends.as_deref();
        std::iter::successors(parent(name), move |name| parent(name)).take(self.len())
    }

    /// The machines that extend one, directly or not.
    pub fn heirs<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a String> {
        self.keys().filter(move |other| self.ancestors(other).any(|ancestor| ancestor == name))
    }

    /// One machine, with all that it takes from another written out.
    pub fn whole(&self, name: &str, outside: Outside) -> Result<MachineFile> {
        let Some(own) = self.get(name) else { return outside(name) };
        let Some(base) = self.base_of(name, outside)? else { return Ok(own.clone()) };
        Ok(MachineFile { extends: None, ..base.with_changes(own) })
    }

    /// The whole of the machine that one extends, if it does.
    pub fn base_of(&self, name: &str, outside: Outside) -> Result<Option<MachineFile>> {
        let Some(parent) = self.get(name).and_then(|own| own.extends.as_ref()) else { return Ok(None) };
        let path = KeyPath::default().key("extends");
        if self.ancestors(name).any(|other| other == name) {
            let fix = "to change a machine, leave `extends` out; a new one needs a name of its own";
            return path.refuse(format!("`{name}` extends itself"), fix);
        }
        self.whole(parent, outside).map(Some).map_err(|error| path.blame(error))
    }

    /// Every machine, written out. An error's path starts with the name of the machine at fault.
    pub fn written_out(&self, outside: Outside) -> Result<Self> {
        let mut all = Self::default();
        let mut bytes = 0;
        for name in self.keys() {
            let whole = self.whole(name, outside).map_err(|error| error.under(&**name))?;
            bytes += whole.size() as u64;
            let fix = "extend a smaller machine, or have fewer that extend it";
            limits::FAMILY_BYTES.check(bytes, name).map_err(|error| error.with_fix(fix))?;
            all.insert(name.clone(), whole);
        }
        Ok(all)
    }

    /// Makes an edit to one machine. If that extends another, it still holds only what it changes.
    pub fn edit(&mut self, name: &str, edit: &Edit, outside: Outside) -> Result<()> {
        let mut whole = self.whole(name, outside)?;
        edit.apply(&mut whole)?;
        let edited = match self.base_of(name, outside)? {
            Some(base) => whole.changes_from(&base, &self[name]).ok_or_else(|| self.inherited_by(name))?,
            None => whole,
        };
        self.insert(name.to_owned(), edited);
        Ok(())
    }

    /// The refusal of an edit to a part that a machine has from the one that it extends.
    pub(super) fn inherited_by(&self, name: &str) -> Error {
        let parent = self.ancestors(name).next().unwrap_or_default();
        let cause = format!("`{name}` has that part from `{parent}`, which it extends");
        Error::input(cause, format!("change it in `{parent}`, or switch it off here"))
    }
}

impl MachineFile {
    /// Roughly the bytes that the checker must go through. That is fewer than its file has.
    fn size(&self) -> usize {
        let edges = self.from_any_state.len() + self.states.values().map(|it| it.check_conditions.len()).sum::<usize>();
        let notes = self.states.values().filter_map(|state| state.about.as_ref()).map(|about| about.0.len());
        let letters = self.expressions().iter().map(|(_, text)| text.len() + 1).chain(notes).sum::<usize>();
        letters + BYTES_OF_AN_EDGE * edges
    }
}

impl FromIterator<(String, MachineFile)> for Family {
    fn from_iter<I: IntoIterator<Item = (String, MachineFile)>>(machines: I) -> Self {
        Self(machines.into_iter().collect())
    }
}

impl Deref for Family {
    type Target = ByName<MachineFile>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Family {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
