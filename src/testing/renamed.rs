//! Finding where a test uses the name of a machine's part, so that a renaming can reach it.

use antnest_machine::chart::{Chart, Transition};
use antnest_machine::file::{Expected, Renamed, Renaming, Setup, TestFile};

use super::FileTest;
use crate::catalogue::Catalogue;
use crate::error::KeyPath;
use crate::space::Id;

/// Where a test has the old name.
pub(crate) enum NameInATest {
    Value(KeyPath),
    /// It is a key of this table.
    KeyOf(KeyPath),
    /// It may be in this condition, which is asked of a creature of this species.
    Condition {
        path: KeyPath,
        species: String,
    },
}

/// What a test has told of one of its creatures, up to some expectation.
struct ToldSoFar<'a> {
    /// A test that opens a save does not say whom it is about, so it is taken to be about the renamed species.
    species: &'a str,
    /// The state that it is in, if that is known.
    state: Option<&'a str>,
}

struct Finder<'a> {
    renaming: &'a Renaming,
    catalogue: &'a Catalogue,
    found: Vec<NameInATest>,
}

impl FileTest {
    /// Where it has the name that is being changed. `path` is the way to the test itself.
    pub(crate) fn uses_of(&self, renaming: &Renaming, catalogue: &Catalogue, path: &KeyPath) -> Vec<NameInATest> {
        let mut finder = Finder { renaming, catalogue, found: Vec::new() };
        let mut creatures = Vec::new();
        let props = self.props(catalogue).unwrap_or_default();
        for (place, prop) in props.iter().enumerate() {
            let path = path.key("entities").item(place);
            let creature = ToldSoFar { species: &prop.placement.species, state: prop.state.as_deref() };
            finder.state(&creature, prop.state.as_deref(), path.key("state"));
            finder.state(&creature, prop.came_from.as_deref(), path.key("came_from"));
            finder.reason(&creature, prop.lucky.as_deref(), None, path.key("lucky"));
            finder.memory(&creature, prop.memory.contains_key(&renaming.from), &path);
            creatures.push(creature);
        }

        let mut stranger = ToldSoFar { species: &renaming.species, state: None };
        let first = creatures.first_mut().unwrap_or(&mut stranger);
        first.state = self.state.as_deref().or(first.state);
        finder.state(first, self.state.as_deref(), path.key("state"));
        finder.setup(first, &self.setup, path);
        for (place, expectation) in self.expect.iter().enumerate() {
            let path = TestFile::path_of_expectation(path, place);
            let id = expectation.id.unwrap_or(Id::FIRST).number();
            let creature = creatures.get_mut(id as usize - 1).unwrap_or(&mut stranger);
            finder.setup(creature, &expectation.setup, &path);
            if expectation.holds.is_some() {
                let species = creature.species.to_owned();
                finder.found.push(NameInATest::Condition { path: path.key("holds"), species });
            }
            if let Some(state) = &expectation.enters {
                finder.state(creature, Some(state), path.key("enters"));
                creature.state = Some(state);
            }
            match &expectation.outcome {
                Some(Expected::To(state, reason)) => {
                    finder.state(creature, Some(state), path.key("to"));
                    finder.reason(creature, reason.as_deref(), Some(state), path.key("reason"));
                    creature.state = Some(state);
                }
                Some(Expected::IsIn(state)) => {
                    finder.state(creature, Some(state), path.key("is_in"));
                    creature.state = Some(state);
                }
                _ => {}
            }
        }
        finder.found
    }
}

impl Finder<'_> {
    fn is_renamed(&self, creature: &ToldSoFar, name: Option<&str>) -> bool {
        self.renaming.is_of(creature.species) && name == Some(&self.renaming.from)
    }

    fn state(&mut self, creature: &ToldSoFar, state: Option<&str>, path: KeyPath) {
        if self.renaming.what == Renamed::State && self.is_renamed(creature, state) {
            self.found.push(NameInATest::Value(path));
        }
    }

    fn memory(&mut self, creature: &ToldSoFar, has_it: bool, owner: &KeyPath) {
        if self.renaming.what == Renamed::Declared && self.renaming.is_of(creature.species) && has_it {
            self.found.push(NameInATest::KeyOf(owner.key("memory")));
        }
    }

    fn setup(&mut self, creature: &ToldSoFar, setup: &Setup, owner: &KeyPath) {
        self.memory(creature, setup.memory.contains_key(&self.renaming.from), owner);
        self.reason(creature, setup.lucky.as_deref(), None, owner.key("lucky"));
    }

    /// Edges of several states may have one reason, so the state that it leaves and the one that it enters decide.
    fn reason(&mut self, creature: &ToldSoFar, reason: Option<&str>, to: Option<&str>, path: KeyPath) {
        let Renamed::Edge(owner) = &self.renaming.what else { return };
        let Ok(species) = self.catalogue.find_species(creature.species) else { return };
        if !self.is_renamed(creature, reason) {
            return;
        }
        let chart = &self.catalogue.species(species).chart;
        let from = creature.state.unwrap_or(chart.state(Chart::START).name);
        let is_within = |state, name: &str| chart.state_named(name).is_some_and(|outer| chart.is_within(state, outer));
        let mut candidates =
            Vec::from_iter(chart.transitions.iter().filter(|it| Some(chart.edge(it.edge).reason) == reason));
        let clues: [&dyn Fn(&Transition) -> bool; 2] =
            [&|it| to.is_some_and(|to| is_within(it.to, to)), &|it| is_within(it.from, from)];
        for fits in clues {
            if candidates.iter().any(|it| fits(it)) {
                candidates.retain(|it| fits(it));
            }
        }
        let owner_of = |it: &&Transition| chart.edge(it.edge).owner.map(|state| chart.state(state).name);
        if candidates.first().is_none_or(|first| owner_of(first) == owner.as_deref()) {
            self.found.push(NameInATest::Value(path));
        }
    }
}
