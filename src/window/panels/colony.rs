//! The colony's view: one species' machine with its traffic, and plots over time.

use egui::ecolor::Hsva;
use egui::{Color32, RichText, Ui};

use super::diagram::{self, Marks};
use super::plot::{Curve, plot};
use super::{breakpoint_dot, main_species, note, section, thousands};
use crate::brain::EdgeIndex;
use crate::history::History;
use crate::space::{Colony, Side, SpeciesIndex, Tick};
use crate::window::session::{Breakpoint, Session, Trigger};
use crate::window::theme::{self, ACCENT, FAINT};
use crate::window::workbench::Workbench;
use crate::world::Census;

/// Rates are means over about this many seconds.
const RATE_SECONDS: usize = 10;

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let (world, catalogue) = (bench.session.world(), bench.session.world().catalogue.clone());
    let chosen = bench.panels.species.filter(|&index| world.census.of(index).in_cast);
    let Some(species) = chosen.or_else(|| main_species(world)) else {
        return drop(note(ui, "Nobody lives here yet. Use the Drop tool."));
    };
    ui.horizontal_wrapped(|ui| {
        for (index, kind) in world.cast() {
            if ui.selectable_label(index == species, kind.name).clicked() {
                bench.panels.species = Some(index);
            }
        }
    });

    let rates = rates(&bench.session.history, species);
    let lit = bench.style.highlight.filter(|&(of, _)| of == species).map(|(_, state)| state);
    let marks =
        Marks { lit, counts: Some(&world.census.of(species).in_state), rates: Some(&rates), ..Marks::default() };
    if let Some(state) = diagram::show(ui, &catalogue.species(species).chart, &marks) {
        bench.style.toggle_highlight(species, state);
    }
    note(ui, "Arrows show transitions a second. Click a state to highlight it.");
    plots(ui, &bench.session.history, species);
    edges(ui, &mut bench.session, species);
}

fn rates(history: &History, species: SpeciesIndex) -> Vec<f32> {
    let (now, fired) = (history.world().tick(), &history.world().census.of(species).fired);
    let Some((then, census)) = history.samples().rev().take(RATE_SECONDS + 1).last() else {
        return vec![0.0; fired.len()];
    };
    let rate = |(now_fired, then_fired): (&u64, &u64)| {
        now_fired.saturating_sub(*then_fired) as f32 / now.seconds_since(*then).max(1.0)
    };
    fired.iter().zip(&census.of(species).fired).map(rate).collect()
}

fn plots(ui: &mut Ui, history: &History, species: SpeciesIndex) {
    let world = history.world();
    let (kind, figures) = (world.catalogue.species(species), world.census.of(species));
    let line = |name: &str, colour: Color32, value: &dyn Fn(&Census) -> u64| {
        let point = |(tick, census): &(Tick, Census)| [tick.seconds(), value(census) as f64];
        Curve { name: name.to_owned(), colour, points: history.samples().map(point).collect() }
    };
    let states = kind.chart.states.iter().enumerate();
    let lines =
        states.map(|(state, node)| line(node.name, theme::colour(node.colour), &|it| it.of(species).in_state[state]));
    plot(ui, "In each state, by second", lines.collect());

    let colonies = world.plan.colonies();
    let named = |colony: usize| {
        (world.plan.colony_name(Colony(colony as u8)), theme::colour(theme::of_colony(world, Colony(colony as u8))))
    };
    if colonies > 1 && kind.side == Side::Nest {
        let lines = (0..colonies)
            .map(|colony| line(&named(colony).0, named(colony).1, &|it| it.of(species).population[colony]));
        plot(ui, "Population of each colony", lines.collect());
    }
    let mut tallies = Vec::new();
    for (colony, counts) in figures.counts.iter().enumerate() {
        for word in counts.iter().filter(|(_, count)| **count > 0).map(|(word, _)| word) {
            let name = if colonies > 1 { format!("{} {word}", named(colony).0) } else { word.clone() };
            let colour = Hsva::new((0.1 + 0.382 * tallies.len() as f32).fract(), 0.75, 0.9, 1.0).into();
            tallies.push(line(&name, colour, &|it| it.of(species).counts[colony].get(word).copied().unwrap_or(0)));
        }
    }
    plot(ui, "Tallies, by second", tallies);
}

fn edges(ui: &mut Ui, session: &mut Session, species: SpeciesIndex) {
    let (catalogue, fired) = (session.world().catalogue.clone(), session.world().census.of(species).fired.clone());
    let chart = &catalogue.species(species).chart;
    for (title, has_fired) in [("Edges that have fired", true), ("Edges that never fired", false)] {
        let mut numbers = (0..chart.edges.len()).filter(|&number| (fired[number] > 0) == has_fired).peekable();
        if numbers.peek().is_some() {
            section(ui, title);
        }
        for number in numbers {
            let (edge, (from, to)) = (&chart.edges[number], chart.ends(&chart.edges[number]));
            ui.horizontal_wrapped(|ui| {
                breakpoint_dot(
                    ui,
                    session,
                    Breakpoint { species, only: None, on: Trigger::Edge(EdgeIndex(number as u16)) },
                );
                ui.label(RichText::new(format!("{from} → {to}")).size(12.5));
                ui.label(RichText::new(edge.reason).small().color(FAINT));
                if has_fired {
                    ui.label(RichText::new(thousands(fired[number])).small().color(ACCENT));
                }
            });
        }
    }
}
