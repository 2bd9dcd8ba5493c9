//! Everything that a program knows by name: species, behaviours, scents, constants and scenarios.

mod configs;
mod constants;
mod for_game;
mod looks;
mod machines;
mod own_rules;
mod own_words;
mod question;
mod reference;
mod shipped;
mod warnings;

use std::sync::Arc;

use antnest_machine::Words;

pub(crate) use self::configs::Configs;
pub(crate) use self::constants::Layers;
pub(crate) use self::own_rules::OwnFigure;
use self::own_rules::OwnRule;
pub use self::own_words::WordFn;
pub(crate) use self::reference::{ListedWord, Reference, Suggestion};
use crate::brain::{Behaviour, BehaviourKind, Context};
use crate::constants::{Constant, ConstantValue, Names};
use crate::error::{Error, Result};
use crate::language::FromFile;
use crate::space::{Scent, SpeciesIndex, View};
use crate::species::{Look, Species, put};
use antnest_machine::chart::Chart;
use antnest_machine::file::{Family, MachineFile};

/// The species, behaviours and scenarios that a program offers. Start from [`Catalogue::builtin`] or
/// [`Catalogue::empty`], and add your own.
/// Adding a species, behaviour or scenario replaces one of its kind that has the same name.
#[derive(Clone)]
#[must_use]
pub struct Catalogue {
    pub(crate) species: Vec<Species>,
    /// The species' names and charts, in the same order.
    names: Vec<&'static str>,
    charts: Vec<Arc<Chart>>,
    pub(crate) behaviours: Vec<BehaviourKind>,
    /// Each scenario's name and text.
    pub(crate) scenarios: Vec<(&'static str, &'static str)>,
    pub(crate) grounds: Vec<GroundPicture>,
    /// Figures and goals that are written in Rust.
    rules: Vec<(&'static str, OwnRule)>,
    /// Looks that belong to no species, for a file's `like`.
    pub(crate) looks: Vec<(&'static str, Look)>,
    /// The words of its files, if the program has added any.
    words: Option<Arc<Words<FromFile>>>,
    pub(crate) opens: &'static str,
    /// Every constant under its full key, in the order in which they are listed for users.
    pub(crate) constants: Vec<Constant>,
    /// If files have added to it: the program's own catalogue, and their whole machines by species.
    from_files: Option<(Arc<Self>, Family)>,
}

#[derive(Clone)]
pub(crate) struct GroundPicture {
    pub name: &'static str,
    pub picture: &'static [u8],
    pub side: f32,
}

impl Catalogue {
    /// A catalogue with no species and no behaviour, for a game of your own. Its one scenario is `empty`.
    pub fn empty() -> Self {
        let catalogue = Self {
            species: Vec::new(),
            names: Vec::new(),
            charts: Vec::new(),
            behaviours: Vec::new(),
            scenarios: Vec::new(),
            opens: "empty",
            constants: Vec::new(),
            grounds: Vec::new(),
            rules: Vec::new(),
            looks: Vec::new(),
            words: None,
            from_files: None,
        };
        catalogue.with_scenario("empty", include_str!("../../resources/scenarios/empty.toml")).relist()
    }

    /// Adds a species.
    pub fn with_species(mut self, species: Species) -> Self {
        put(&mut self.species, species, |species| species.name);
        self.relist()
    }

    /// Adds a behaviour.
    pub fn with_behaviour<B: Behaviour>(mut self) -> Self {
        // Species and behaviours both keep their constants under `NAME.`, so this replaces a species of its name too.
        self.species.retain(|species| species.name != B::NAME);
        put(&mut self.behaviours, BehaviourKind::of::<B>(), |kind| kind.name);
        self.relist()
    }

    /// Adds a built-in scenario, given as the text of a scenario file.
    pub fn with_scenario(mut self, name: &'static str, toml: &'static str) -> Self {
        put(&mut self.scenarios, (name, toml), |scenario| scenario.0);
        self
    }

    /// Adds a ground, which a scenario chooses with `ground = "NAME"`. It is a square SVG or PNG that repeats every
    /// `side` pixels.
    pub fn with_ground(mut self, name: &'static str, picture: &'static [u8], side: f32) -> Self {
        put(&mut self.grounds, GroundPicture { name, picture, side: side.max(1.0) }, |ground| ground.name);
        self
    }

    /// Adds a look, which a species in a file takes with `look = { like = "NAME" }`.
    pub fn with_look(mut self, name: &'static str, look: Look) -> Self {
        put(&mut self.looks, (name, look), |look| look.0);
        self
    }

    /// Chooses the scenario that runs when the command line names none.
    pub fn opening(self, scenario: &'static str) -> Self {
        Self { opens: scenario, ..self }
    }

    /// The names of the species.
    pub fn species_names(&self) -> impl Iterator<Item = &str> {
        self.species.iter().map(|species| species.name)
    }

    /// The names of the built-in scenarios.
    pub fn scenario_names(&self) -> impl Iterator<Item = &str> {
        self.scenarios.iter().map(|scenario| scenario.0)
    }

    #[inline]
    pub(crate) fn species(&self, species: SpeciesIndex) -> &Species {
        &self.species[species.index()]
    }

    /// The catalogue as it was before any file added to it.
    pub(crate) fn program(self: &Arc<Self>) -> &Arc<Self> {
        self.from_files.as_ref().map_or(self, |(program, _)| program)
    }

    pub(crate) fn machine_of(&self, species: &str) -> Option<&MachineFile> {
        self.from_files.as_ref()?.1.get(species)
    }

    /// Whether a running world could go from one to the other: they have the same species and scents.
    pub(crate) fn has_the_names_of(&self, other: &Self) -> bool {
        let scents = |catalogue: &Self| Vec::from_iter(catalogue.scents().iter().map(|scent| scent.name));
        self.names == other.names && scents(self) == scents(other)
    }

    pub(crate) fn context<'a>(&'a self, view: &'a View) -> Context<'a> {
        Context::new(view, &self.names, &self.charts, &self.behaviours)
    }

    pub(crate) fn all_species(&self) -> impl Iterator<Item = (SpeciesIndex, &Species)> {
        self.species.iter().enumerate().map(|(index, species)| (SpeciesIndex(index as u8), species))
    }

    pub(crate) fn find_species(&self, name: &str) -> Result<SpeciesIndex> {
        let found = self.all_species().find(|(_, species)| species.name == name);
        found.map(|(index, _)| index).ok_or_else(|| Error::unknown("species", name, self.species_names()))
    }

    /// Every look that a file may be `like`, by name: the species', and then those that belong to none.
    pub(crate) fn all_looks(&self) -> impl Iterator<Item = (&'static str, &Look)> {
        let of_species = self.species.iter().map(|species| (species.name, &species.look));
        of_species.chain(self.looks.iter().map(|(name, look)| (*name, look)))
    }

    pub(crate) fn scents(&self) -> Vec<Scent> {
        let mut scents = Vec::new();
        for &scent in self.species.iter().flat_map(|species| &species.scents) {
            put(&mut scents, scent, |scent| scent.name);
        }
        scents
    }

    pub(crate) fn names(&self) -> Names {
        Names { species: self.names.clone(), behaviours: self.behaviours.iter().map(|kind| kind.name).collect() }
    }

    pub(crate) fn constant(&self, key: &str) -> Result<&Constant> {
        self.constants.iter().find(|constant| constant.key == key).ok_or_else(|| {
            let keys = || self.constants.iter().map(|constant| constant.key.as_str());
            let (section, name) = key.split_once('.').unwrap_or(("", key));
            let is_close = |other: &&str| strsim::damerau_levenshtein(&key.to_lowercase(), other) <= 3;
            let in_section = |other: &&str| other.split('.').next() == Some(section);
            let same_name = |other: &&str| other.rsplit('.').next() == Some(name);
            let groups: [Vec<&str>; 3] = [
                keys().filter(|_| key.len() < 100).filter(is_close).collect(),
                keys().filter(in_section).collect(),
                keys().filter(same_name).collect(),
            ];
            match groups.into_iter().find(|keys| !keys.is_empty()) {
                Some(keys) => Error::unknown("constant", key, keys),
                None => Error::input(
                    "there is no such constant",
                    "the Constants tab lists them all, as does `antnest constants`",
                ),
            }
            .about(key)
        })
    }

    /// Whether any constant's key starts with this and a dot.
    pub(crate) fn has_section(&self, name: &str) -> bool {
        self.constants.iter().any(|constant| constant.section_and_name().0 == name)
    }

    /// The value in its standard form, or why it is refused.
    pub(crate) fn check(&self, key: &str, value: &ConstantValue) -> Result<ConstantValue> {
        self.constant(key)?.check(value, &self.names())
    }

    /// Finds the mistakes that a program can make in building a catalogue.
    pub(crate) fn validate(&self) -> Result<()> {
        let fault = |name: &str, cause: &str, fix: &str| Err(Error::failure(cause, fix).about(name));
        let names = self.names();
        let mut taken = vec!["world", "nest", "scent", "gate", "none", "base", "about", "without", "goal"];
        taken.extend(["nests", "walls", "entities", "spawners", "gates", "actions"]);
        for name in names.species.iter().chain(&names.behaviours) {
            if name.is_empty()
                || !name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c))
            {
                return fault(name, "the name can't be part of a key", "use lower-case letters, digits, `-` and `_`");
            }
            if taken.contains(name) {
                return fault(name, "the name is taken", "choose another");
            }
            taken.push(name);
        }
        for (number, species) in self.species.iter().enumerate() {
            if number > usize::from(u8::MAX) {
                return fault(species.name, "a catalogue holds at most 256 species", "leave some out");
            }
            let at = |error: Error| error.under(species.name);
            species.table.clone().map_err(|error| at(error.into_failure()))?;
            let states = || species.chart.states.iter().map(|state| state.name);
            if let Some((state, _)) = species.state_looks.iter().find(|(name, _)| states().all(|it| it != *name)) {
                return Err(at(Error::unknown("state", state, states()).into_failure()));
            }
            for name in &species.brings {
                self.find_species(name).map_err(at)?;
            }
            for (name, _) in &species.defaults {
                self.constant(&format!("{}.{name}", species.name))?;
            }
        }
        for (number, constant) in self.constants.iter().enumerate() {
            if self.constants[..number].iter().any(|other| other.key == constant.key) {
                return fault(
                    &constant.key,
                    "the constant is declared twice",
                    "every species has it already; rename yours",
                );
            }
            constant.check(&constant.default, &names).map_err(|error| error.at("its default"))?;
        }
        Ok(())
    }

    /// Works out again the lists that follow from the species and the behaviours.
    fn relist(mut self) -> Self {
        self.names = self.species.iter().map(|species| species.name).collect();
        self.charts = self.species.iter().map(|species| species.chart.clone()).collect();
        self.constants = self.list_constants();
        self
    }
}
