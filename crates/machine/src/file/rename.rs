//! Giving a part of a machine another name: there, in its heirs, and in every expression that mentions it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{ByName, Edit, Family, MachineFile, Mention, NameKind, NameQuestion, Outside, Place, WhichList, Whose};
use crate::error::{Error, Result};
use crate::names;

/// One change of name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Renaming {
    /// The machine that has the part.
    pub species: String,
    /// The machines that extend it, and so have the part too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heirs: Vec<String>,
    /// What kind of part it is.
    #[serde(default)]
    pub what: Renamed,
    /// Its old name.
    pub from: String,
    /// Its new name.
    pub to: String,
}

/// The kinds of part that have names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Renamed {
    /// A state.
    #[default]
    State,
    /// An edge of this state, or else one from any state.
    Edge(Option<String>),
    /// An ability of this state.
    Ability(Option<String>),
    /// A constant, a memory or a `let`.
    Declared,
}

impl Renaming {
    /// What an edit to one of a family's machines renames, if anything.
    pub fn by(edit: &Edit, species: &str, family: &Family) -> Option<Self> {
        let (place, to) = match edit {
            Edit::Rename(place, to) => (place.clone(), to.clone()),
            Edit::Several(edits) => return edits.iter().find_map(|edit| Self::by(edit, species, family)),
            _ => return None,
        };
        let (what, from) = match place {
            Place::Machine => return None,
            Place::State(name) => (Renamed::State, name),
            Place::Item(owner, WhichList::Edges, reason) => (Renamed::Edge(owner), reason),
            Place::Item(owner, WhichList::Abilities, name) => (Renamed::Ability(owner), name),
            Place::Declared(name) => (Renamed::Declared, name),
        };
        Some(Self { species: species.to_owned(), heirs: family.heirs(species).cloned().collect(), what, from, to })
    }

    /// Whether a machine has the part that is renamed.
    pub fn is_of(&self, species: &str) -> bool {
        species == self.species || self.heirs.iter().any(|heir| heir == species)
    }

    /// What a part of any machine is called afterwards.
    pub fn of<'a>(&'a self, species: &str, what: &Renamed, name: &'a str) -> &'a str {
        if self.is_of(species) && self.what == *what && name == self.from { &self.to } else { name }
    }

    /// Where a part of any machine is afterwards.
    pub fn place(&self, species: &str, place: &Place) -> Place {
        let what = match place {
            Place::Machine | Place::State(_) => Renamed::State,
            Place::Item(owner, WhichList::Edges, _) => Renamed::Edge(owner.clone()),
            Place::Item(owner, WhichList::Abilities, _) => Renamed::Ability(owner.clone()),
            Place::Declared(_) => Renamed::Declared,
        };
        let mut place = place.called(self.of(species, &what, place.name()));
        if let Place::Item(Some(owner), ..) = &mut place {
            *owner = self.of(species, &Renamed::State, owner).to_owned();
        }
        place
    }

    /// What one expression in a machine's terms says afterwards. `mentions` is the checker's record for it, and
    /// `namesakes` are the other species that have a state of the old name.
    pub fn rewritten(&self, species: &str, text: &str, mentions: &[Mention], namesakes: &[&str]) -> String {
        let mentions = Vec::from_iter(mentions.iter().filter(|mention| mention.name == self.from));
        Rewriter { renaming: self, species, namesakes, text, mentions: &mentions }.rewritten()
    }

    /// Whether a machine has a part of the renamed kind that goes by this name.
    fn is_taken(&self, name: &str, machine: &MachineFile) -> bool {
        match &self.what {
            Renamed::State => machine.states.contains_key(name),
            Renamed::Edge(owner) => WhichList::Edges.names(machine, owner.as_deref()).contains(&name),
            Renamed::Ability(owner) => WhichList::Abilities.names(machine, owner.as_deref()).contains(&name),
            Renamed::Declared => machine.own_names().any(|other| other == name),
        }
    }

    /// Renames the part itself, and the keys that refer to it, in a machine or in some changes to one.
    fn rename_keys(&self, machine: &mut MachineFile) {
        let follow = |name: &mut String| {
            if *name == self.from {
                name.clone_from(&self.to);
            }
        };
        match &self.what {
            Renamed::State => {
                self.rename_entry(&mut machine.states);
                let parents = machine.states.values_mut().flat_map(|state| [&mut state.within, &mut state.first]);
                parents.chain([&mut machine.start]).flatten().for_each(follow);
                machine.edge_lists_mut().flat_map(|list| list.iter_mut()).flat_map(|it| &mut it.to).for_each(follow);
            }
            Renamed::Edge(owner) => {
                let edges = machine.edges_mut(owner.as_deref()).into_iter().flat_map(|list| list.iter_mut());
                edges.map(|edge| &mut edge.reason).for_each(follow);
            }
            Renamed::Ability(owner) => {
                let state = owner.as_ref().and_then(|owner| machine.states.get_mut(owner));
                state.into_iter().flat_map(|state| state.can.iter_mut()).map(|it| &mut it.name).for_each(follow);
            }
            Renamed::Declared => {
                self.rename_entry(&mut machine.constants);
                self.rename_entry(&mut machine.memory);
                self.rename_entry(&mut machine.shared);
                self.rename_entry(&mut machine.lets);
            }
        }
    }

    fn rename_entry<T>(&self, entries: &mut ByName<T>) {
        if let Some((place, _, value)) = entries.shift_remove_full(&self.from) {
            entries.shift_insert(place, self.to.clone(), value);
        }
    }
}

impl Family {
    /// Carries out a renaming. `mentions` is the checker's record for a whole machine, and `namesakes` are the other
    /// species that have a state of the old name.
    pub fn rename(
        &mut self,
        renaming: &Renaming,
        outside: Outside,
        mentions: &dyn Fn(&MachineFile) -> Vec<Mention>,
        namesakes: &[&str],
    ) -> Result<()> {
        self.check_renaming(renaming, outside)?;
        let before = self.written_out(outside)?;
        for (species, machine) in self.iter_mut() {
            let mut mentions = mentions(&before[species]);
            mentions.retain(|mention| mention.name == renaming.from);
            for (path, text) in machine.expressions_mut() {
                let here = Vec::from_iter(mentions.iter().filter(|mention| mention.path == path));
                *text = Rewriter { renaming, species, namesakes, text, mentions: &here }.rewritten();
            }
            if renaming.is_of(species) {
                renaming.rename_keys(machine);
            }
        }
        Ok(())
    }

    fn check_renaming(&self, renaming: &Renaming, outside: Outside) -> Result<()> {
        let Renaming { species, heirs, from, to, .. } = renaming;
        if renaming.what == Renamed::Declared { names::check_declared(to) } else { names::check(to) }?;
        if !renaming.is_taken(from, &self.whole(species, outside)?) {
            return Err(Edit::of_a_part_that_is_gone());
        }
        if self.base_of(species, outside)?.is_some_and(|base| renaming.is_taken(from, &base)) {
            return Err(self.inherited_by(species));
        }
        for name in [species].into_iter().chain(heirs).filter(|_| from != to) {
            if renaming.is_taken(to, &self.whole(name, outside)?) {
                return Err(Error::input(format!("`{name}` already has one called `{to}`"), "choose another name"));
            }
        }
        Ok(())
    }
}

/// Rewrites one expression of one machine.
struct Rewriter<'a> {
    renaming: &'a Renaming,
    species: &'a str,
    namesakes: &'a [&'a str],
    text: &'a str,
    /// Its mentions of the old name.
    mentions: &'a [&'a Mention],
}

/// Some bytes of an expression, and what takes their place.
type Replacement = (Range<usize>, String);

impl Rewriter<'_> {
    fn rewritten(&self) -> String {
        let mut replacements = Vec::from_iter(self.mentions.iter().filter_map(|mention| self.replacement(mention)));
        replacements.sort_by_key(|(span, _)| span.start);
        let mut text = String::new();
        let mut done = 0;
        for (span, new) in replacements {
            // The checker may go through one part twice, as it does the name in `n += 1`.
            if span.start >= done {
                text += &self.text[done..span.start];
                text += &new;
                done = span.end;
            }
        }
        text + &self.text[done..]
    }

    fn replacement(&self, mention: &Mention) -> Option<Replacement> {
        let Renaming { what, to, .. } = self.renaming;
        match (what, mention.kind) {
            (Renamed::Declared, NameKind::DECLARED) if self.renaming.is_of(self.species) => {
                Some((mention.span.clone(), to.clone()))
            }
            (Renamed::State, NameKind::STATE | NameKind::INNERMOST_STATE) => {
                self.replacement_of_a_state(mention, mention.question.as_ref()?)
            }
            _ => None,
        }
    }

    fn replacement_of_a_state(&self, mention: &Mention, question: &NameQuestion) -> Option<Replacement> {
        let subjects = || {
            question.subjects.iter().map(|subject| match *subject {
                Whose::Itself => self.species,
                Whose::Named(name) => name,
            })
        };
        let is_ours = subjects().any(|species| self.renaming.is_of(species));
        let is_theirs = subjects().any(|species| self.namesakes.contains(&species));
        let is_only_ours = !is_theirs && (is_ours || self.namesakes.is_empty());
        let name = self.quoted_like(mention);
        let NameQuestion { span, joint: Some(joint), .. } = question else {
            return is_only_ours.then(|| (mention.span.clone(), name));
        };
        let renamed =
            [&self.text[span.start..mention.span.start], &name, &self.text[mention.span.end..span.end]].concat();
        let [open, close] = if *joint == ", " { ["", ""] } else { ["(", ")"] };
        let both = |one: &str, other: &str| format!("{open}{one}{joint}{other}{close}");

        // An earlier renaming may have made it ask about both names, and these are now one again.
        let pair = both(&renamed, &self.text[span.clone()]);
        let end = span.end + close.len();
        if self.text.get(..end).is_some_and(|before| before.ends_with(&pair)) && !is_theirs {
            return Some((end - pair.len()..end, renamed));
        }
        match (is_ours, is_theirs) {
            (false, true) => None,
            _ if is_only_ours => Some((mention.span.clone(), name)),
            // It may be asked of either species, so both names count.
            _ => Some((span.clone(), both(&self.text[span.clone()], &renamed))),
        }
    }

    /// The new name, in the same kind of quotes as a mention has.
    fn quoted_like(&self, mention: &Mention) -> String {
        let quote = &self.text[mention.span.start..=mention.span.start];
        let name = self.renaming.to.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
        format!("{quote}{name}{quote}")
    }
}
