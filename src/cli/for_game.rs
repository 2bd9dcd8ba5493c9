//! `antnest machine --for-game`: a species' machine, for the crate in another game.

use std::path::PathBuf;

use super::arguments::Choice;
use super::{print, start};
use crate::catalogue::Catalogue;
use crate::error::Result;
use crate::scenario::Scenario;

pub(super) fn machine(species: &str, from: Option<PathBuf>, catalogue: &Catalogue) -> Result<()> {
    let scenario = match from {
        Some(_) => start::scenario(&Choice { scenario: from, ..Choice::default() }, catalogue)?,
        None => Scenario::from_toml(catalogue.machine_file(species)?, catalogue)?,
    };
    print(scenario.catalogue.file_for_a_game(species, scenario.machine_with_its_values(species)?)?)
}
