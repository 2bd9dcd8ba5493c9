//! What shows under the pointer: what a state does, and an edge's live values.

use egui::{RichText, Ui};

use super::super::editor::place_of;
use super::super::widgets::note;
use crate::entity::Entity;
use crate::space::SpeciesIndex;
use crate::workbench::numbers::thousands;
use crate::workbench::session::Session;
use crate::workbench::theme::{self, FAINT, GOOD};
use antnest_machine::chart::{EdgeIndex, StateIndex};
use antnest_machine::file::{Part, Place};

pub(super) fn state(ui: &mut Ui, session: &Session, species: SpeciesIndex, state: StateIndex) {
    let world = session.world();
    let kind = world.catalogue().species(species);
    let node = kind.chart.state(state);
    ui.label(RichText::new(node.name).color(theme::colour(node.colour)));
    if !node.about.is_empty() {
        ui.label(node.about);
    }
    code(ui, session, kind.name, &Place::State(node.name.to_owned()), &[Part::Entry, Part::Think, Part::Exit]);
    note(ui, format!("{} here now", thousands(world.census().of(species).count_in(state))));
}

pub(super) fn edge(ui: &mut Ui, session: &Session, species: SpeciesIndex, edge: EdgeIndex) {
    let world = session.world();
    let kind = world.catalogue().species(species);
    let [from, to, reason] = kind.chart.names_of_edge(edge);
    ui.label(format!("{from} → {to}: {reason}"));
    code(ui, session, kind.name, &place_of(&kind.chart, edge), &[Part::Then]);

    let asks_it = |it: &&Entity| {
        it.species == species && kind.chart.ways_out(it.brain.current()).iter().any(|way| way.edge == edge)
    };
    let asker = session
        .selected()
        .filter(asks_it)
        .or_else(|| world.entities_in_any_order().filter(asks_it).min_by_key(|it| it.id()));
    let ways_out = asker.and_then(|it| world.explain(it.id())).map(|it| it.ways_out).unwrap_or_default();
    match asker.zip(ways_out.iter().find(|way| way.edge == edge)) {
        Some((entity, way)) => {
            let text = format!("For {} now: {}", world.name_of(entity.id()), way.in_words());
            ui.label(RichText::new(text).color(if way.check.holds() { GOOD } else { FAINT }));
        }
        None => {
            note(ui, "Nobody is in a state that checks it now.");
        }
    }
    note(ui, format!("Times fired: {}", thousands(world.census().of(species).by_edge()[edge.index()])));
}

/// Shows a part's condition, and some of its lists of actions.
fn code(ui: &mut Ui, session: &Session, species: &str, place: &Place, parts: &[Part]) {
    let Some(machine) = session.world().catalogue().machine_of(species) else { return };
    let when = machine.when(place).map(|when| ("when", std::slice::from_ref(when)));
    let actions = parts.iter().map(|&part| (part.key(), machine.actions(place, part)));
    for (key, lines) in when.into_iter().chain(actions).filter(|(_, lines)| !lines.is_empty()) {
        let lines = Vec::from_iter(lines.iter().map(|line| line.text.trim())).join("; ");
        ui.label(RichText::new(format!("{key}: {lines}")).monospace().size(11.5));
    }
}
