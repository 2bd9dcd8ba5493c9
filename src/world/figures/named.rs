//! Figures by name, and running those that a game writes in Rust.

use std::cell::Cell;
use std::collections::BTreeMap;

use crate::catalogue::{Catalogue, OwnFigure};
use crate::error::{Error, Result};
use crate::panics;
use crate::space::{Colony, SpeciesIndex};
use crate::world::{Outcome, Plan, World};

/// The words that the world itself counts.
const WORDS: [&str; 12] = [
    "spawned",
    "delivered",
    "lost",
    "dropped",
    "used",
    "bitten",
    "struck",
    "killed",
    "emptied",
    "removed",
    "stolen",
    "rotted",
];

#[derive(Clone, Copy)]
pub(in crate::world) enum Figure<'a> {
    Seconds,
    Won,
    Population(SpeciesIndex),
    Gate(usize),
    Count(SpeciesIndex, &'a str),
    Store(Colony),
    PopulationOf(Colony, SpeciesIndex),
    CountOf(Colony, SpeciesIndex, &'a str),
    Own(OwnFigure),
}

impl<'a> Figure<'a> {
    /// A word that no species lists is refused, as a misspelt one would stay at 0 for ever.
    pub fn named(key: &'a str, plan: &Plan, catalogue: &Catalogue) -> Result<Self> {
        let figure = Self::find(key, plan, catalogue)?;
        if let Self::Count(species, word) | Self::CountOf(_, species, word) = figure {
            let words = || catalogue.species(species).counts.iter().copied().chain(WORDS);
            if !words().any(|known| known == word) {
                return Err(Error::unknown(&format!("count of `{}`", catalogue.species(species).name), word, words()));
            }
        }
        Ok(figure)
    }

    fn find(key: &'a str, plan: &Plan, catalogue: &Catalogue) -> Result<Self> {
        let own = || catalogue.own_figures();
        if let Some((_, figure)) = own().find(|&(name, _)| name == key.trim_start_matches("figures.")) {
            return Ok(Self::Own(figure));
        }
        match key.trim_start_matches("counts.").split_once('.') {
            None if key == "seconds" => Ok(Self::Seconds),
            None if key == "won" => Ok(Self::Won),
            None => Err(Error::unknown("figure", key, own().map(|it| it.0).chain(["seconds", "won", "SPECIES.WORD"]))),
            Some(("population", species)) => catalogue.find_species(species).map(Self::Population),
            Some(("colonies", rest)) => Self::of_a_colony(rest, plan, catalogue),
            Some(("gate", name)) => {
                let gates = || plan.gates.iter().map(|gate| gate.name.as_str());
                let found = gates().position(|gate| gate == name);
                found.map(Self::Gate).ok_or_else(|| Error::unknown("gate", name, gates()))
            }
            Some((species, word)) => Ok(Self::Count(catalogue.find_species(species)?, word)),
        }
    }

    /// `key` is a nest's name, a dot and a figure.
    fn of_a_colony(key: &'a str, plan: &Plan, catalogue: &Catalogue) -> Result<Self> {
        // A name may have a dot in it.
        let figure_after = |name: &String| key.strip_prefix(name)?.strip_prefix('.');
        let figure = plan.colony_names().iter().filter_map(figure_after).min_by_key(|figure| figure.len());
        let name = figure.map_or(key.split('.').next().unwrap_or(key), |figure| &key[..key.len() - figure.len() - 1]);
        let colony = plan.find_colony(name).map_err(|error| error.with_path(Vec::new()))?;
        match figure.map(|figure| (figure, Self::find(figure, plan, catalogue))) {
            Some(("store", _)) => Ok(Self::Store(colony)),
            Some((_, Ok(Self::Population(species)))) => Ok(Self::PopulationOf(colony, species)),
            Some((_, Ok(Self::Count(species, word)))) => Ok(Self::CountOf(colony, species, word)),
            Some((figure, Err(error))) if figure.contains('.') => Err(error),
            _ => Err(Error::input(
                format!("`colonies.{key}` is no figure of a colony"),
                "after the nest's name, write `store`, `population.SPECIES` or `SPECIES.WORD`",
            )),
        }
    }
}

thread_local! {
    /// How many of a game's own figures are being worked out, one inside another. One may ask for the summary, which
    /// must not then ask for that figure.
    static DEPTH: Cell<u8> = const { Cell::new(0) };
}

impl World {
    /// One figure, much more quickly than [`summary`](Self::summary) gives them all: a count such as `leaf.delivered`
    /// or `gate.short`, `population.SPECIES`, `seconds`, `won`, or one that the catalogue adds. With `colonies.NEST.` in
    /// front, a count, a population or `store` is one colony's.
    pub fn figure(&self, name: &str) -> Result<f64> {
        Ok(match Figure::find(name, &self.plan, &self.catalogue)? {
            Figure::Seconds => self.tick().seconds(),
            Figure::Won => f64::from(self.outcome() == Some(Outcome::Won)),
            Figure::Population(species) => self.census.population(species) as f64,
            Figure::Gate(gate) => self.census.gates[gate] as f64,
            Figure::Count(species, word) => self.census.total(species, word) as f64,
            Figure::Store(colony) => {
                self.view.nests.iter().filter(|it| it.colony == colony).map(|it| f64::from(it.store)).sum()
            }
            Figure::PopulationOf(colony, species) => self.census.of(species).population[colony.index()] as f64,
            Figure::CountOf(colony, species, word) => {
                self.census.of(species).counts[colony.index()].get(word).map_or(0.0, |&count| count as f64)
            }
            Figure::Own(figure) => {
                DEPTH.set(DEPTH.get() + 1);
                let circle = || Err(Error::failure(format!("the figure `{name}` depends on itself"), "mend its code"));
                let value = if DEPTH.get() > 4 { circle() } else { own_code("figure", name, || figure(self)) };
                DEPTH.set(DEPTH.get() - 1);
                let endless = || Error::failure(format!("the figure `{name}` is NaN or endless"), "mend its code");
                Some(value?).filter(|value| value.is_finite()).ok_or_else(endless)?
            }
        })
    }

    /// The names of all the figures that a summary of this world can have, even those that fail at present.
    pub(crate) fn figure_names(&self) -> Vec<String> {
        let mut summary = self.figures();
        summary.figures = self.catalogue.own_figures().map(|(name, _)| (name.to_owned(), 0.0)).collect();
        summary.score = self.plan.goal.as_ref().filter(|goal| !goal.score.is_empty()).map(|_| 0.0);
        summary.flat().into_iter().map(|(name, _)| name).collect()
    }

    /// The catalogue's own figures, and why any is missing.
    pub(crate) fn own_figures(&self) -> (BTreeMap<String, f64>, Vec<String>) {
        let mut figures = BTreeMap::new();
        let mut problems = Vec::new();
        for (name, _) in self.catalogue.own_figures().filter(|_| DEPTH.get() == 0) {
            match self.figure(name) {
                Ok(value) => _ = figures.insert(name.to_owned(), value),
                Err(error) => problems.push(error.in_a_line()),
            }
        }
        (figures, problems)
    }

    pub(in crate::world) fn ask_goal(&self, name: &str) -> Result<Option<Outcome>> {
        let goal = self.catalogue.goal(name)?;
        own_code("goal", name, || goal(self))
    }
}

fn own_code<T>(what: &str, name: &str, code: impl FnOnce() -> T) -> Result<T> {
    panics::catch(code).map_err(|panic| {
        let place = panic.location.map(|line| format!(" at {line}")).unwrap_or_default();
        Error::failure(format!("the {what} `{name}` panicked{place}: {}", panic.message), "mend the code at that line")
    })
}
