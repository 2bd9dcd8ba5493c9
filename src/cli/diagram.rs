//! `antnest diagram`: a machine as Mermaid, or as an SVG file.

use std::path::PathBuf;

use super::arguments::Choice;
use super::{outputs, print, start};
use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::files::{Disk, Files};
use crate::scenario::Scenario;
use antnest_machine::diagram::Layout;

const SLIDE: glam::Vec2 = glam::vec2(1280.0, 720.0);

pub(super) fn diagram(species: &str, from: Option<PathBuf>, out: Option<PathBuf>, catalogue: &Catalogue) -> Result<()> {
    let scenario = start::scenario(&Choice { scenario: from.clone(), ..Choice::default() }, catalogue)?;
    let elsewhere = |error: Error| {
        let has_it =
            |name: &&str| Scenario::open(name, catalogue).is_ok_and(|it| it.catalogue.find_species(species).is_ok());
        match catalogue.scenario_names().find(has_it) {
            Some(name) => error.with_fix(format!("name its scenario too: `antnest diagram {species} {name}`")),
            None => error,
        }
    };
    let chart = &scenario.catalogue.species(scenario.catalogue.find_species(species).map_err(elsewhere)?).chart;
    outputs::check_picture(out.as_deref(), "svg")?;
    outputs::check(&[&out], &[scenario.files(), Vec::from_iter(from)].concat())?;
    let Some(out) = out else { return print(chart.mermaid()) };
    let svg = Layout::fitting(chart, SLIDE)?.svg(chart);
    Disk.write(&out, svg.as_bytes())
}
