//! The colony's view: one species' machine with its traffic, and plots over time.

use egui::{RichText, Ui};

use super::widgets::{breakpoint_dot, main_species, note, section};
use super::{diagram, trends};
use crate::space::SpeciesIndex;
use crate::species::Species;
use crate::workbench::command::{Breakpoint, Trigger};
use crate::workbench::numbers::thousands;
use crate::workbench::session::Session;
use crate::workbench::style::Appearance;
use crate::workbench::theme::{ACCENT, FAINT};
use antnest_machine::diagram::Emphasis;

/// Rates are means over about this many seconds.
const RATE_SECONDS: usize = 10;

pub(super) fn show(ui: &mut Ui, session: &Session, style: &mut Appearance, choice: &mut Option<SpeciesIndex>) {
    let world = session.world();
    let catalogue = world.catalogue();
    let chosen = choice.filter(|&index| world.census().takes_part(index));
    let Some(species) = chosen.or_else(|| main_species(world)) else {
        note(ui, "Nobody lives here yet. Use the Drop tool.");
        return;
    };
    ui.horizontal_wrapped(|ui| {
        for (index, kind) in world.species_taking_part() {
            if ui.selectable_label(index == species, kind.name).clicked() {
                *choice = Some(index);
            }
        }
    });

    trends::achievements(ui, session, species);
    ui.add_space(8.0);
    let chart = &catalogue.species(species).chart;
    let count = |state| thousands(world.census().of(species).count_in(state));
    let emphasis = Emphasis {
        active: style.highlight.filter(|&(of, _)| of == species).and_then(|(_, state)| chart.state_named(state)),
        counts: chart.all_states().map(count).collect(),
        rates: rates(session, species),
        ..Emphasis::default()
    };
    if let Some(state) = diagram::show(ui, chart, &emphasis) {
        style.toggle_highlight(species, chart.state(state).name);
    }
    note(ui, "Arrows show transitions a second. Click a state to highlight it.");
    trends::populations(ui, session, species);
    edges(ui, session, species);
}

/// How many times a second each edge has fired lately, indexed by edge.
pub(super) fn rates(session: &Session, species: SpeciesIndex) -> Vec<f32> {
    let (world, history) = (session.world(), &session.run.history);
    let now = world.tick();
    let Species { name, chart, .. } = world.catalogue().species(species);
    let fired = world.census().of(species).by_edge();
    let Some((then, census)) = history.samples().rev().take(RATE_SECONDS + 1).last() else {
        return vec![0.0; fired.len()];
    };
    let rate = |(now_fired, then_fired): (&u64, &u64)| {
        now_fired.saturating_sub(*then_fired) as f32 / now.seconds_since(*then).max(1.0)
    };
    let figures_then =
        census.of(species).fitted_to(chart, |what, part| session.run.name_since(*then, name, what, part));
    fired.iter().zip(&figures_then.by_edge()).map(rate).collect()
}

fn edges(ui: &mut Ui, session: &Session, species: SpeciesIndex) {
    let Species { name, chart, .. } = session.world().catalogue().species(species);
    let fired = session.world().census().of(species).by_edge();
    for (title, has_fired) in [("Edges that have fired", true), ("Edges that never fired", false)] {
        let mut listed = chart.all_edges().filter(|edge| (fired[edge.index()] > 0) == has_fired).peekable();
        if listed.peek().is_some() {
            section(ui, title);
        }
        for edge in listed {
            let [from, to, reason] = chart.names_of_edge(edge);
            ui.horizontal_wrapped(|ui| {
                let breakpoint = Breakpoint { species: name, only: None, on: Trigger::Edge([from, to, reason]) };
                breakpoint_dot(ui, session, breakpoint);
                ui.label(RichText::new(format!("{from} → {to}")).size(12.5));
                ui.label(RichText::new(reason).small().color(FAINT));
                if has_fired {
                    ui.label(RichText::new(thousands(fired[edge.index()])).small().color(ACCENT));
                } else {
                    let (edge, _) = session.world().census().of(species).edges("")[edge.index()];
                    ui.label(RichText::new(edge.why_it_never_fired()).small().italics());
                }
            });
        }
    }
}
