//! One species' machine, as a picture and as a list of its states and edges.

use std::sync::Arc;

use antnest_machine::chart::{Chart, StateIndex, Target};
use antnest_machine::diagram::Layout;
use antnest_machine::file::{Expression, MachineFile, StateFile};
use glam::Vec2;
use serde::Serialize;

use crate::document::Document;
use crate::workbench::numbers::thousands;
use crate::workbench::panels::listed_species;
use crate::workbench::session::Session;

/// The room that the picture is laid out for, in pixels: about a phone's screen.
const ROOM: Vec2 = Vec2::new(400.0, 800.0);

#[derive(Serialize)]
pub(super) struct MachinePart {
    species: &'static str,
    all_species: Vec<&'static str>,
    /// An SVG file, unless the machine is too large to draw.
    picture: Option<String>,
    from_any_state: Vec<String>,
    /// Each parent comes just before its children.
    states: Vec<StateRow>,
}

#[derive(Serialize)]
struct StateRow {
    name: &'static str,
    /// Where it stands in the machine, and what it is for.
    about: String,
    /// Who is in it now.
    company: String,
    actions: Vec<String>,
    /// In the order in which they are checked.
    edges: Vec<String>,
}

/// What is too slow to work out each time, with what it was worked out from.
pub(super) struct Drawing {
    chart: Arc<Chart>,
    document: Arc<Document>,
    picture: Option<String>,
    /// A species that is written in Rust may have none.
    file: Option<MachineFile>,
}

impl Drawing {
    fn new(session: &Session, species: &str, chart: &Arc<Chart>) -> Self {
        Self {
            chart: chart.clone(),
            document: session.scenario().document.clone(),
            picture: Layout::fitting(chart, ROOM).ok().map(|layout| layout.svg(chart)),
            file: session.scenario().machine(species).ok().filter(|_| session.run.has_own_machines()),
        }
    }

    /// The edges of a state, or else those from any state.
    fn edges_of(&self, owner: Option<StateIndex>) -> Vec<String> {
        let chart = &self.chart;
        let written = self.file.as_ref().map_or(&[][..], |file| file.edges(owner.map(|it| chart.state(it).name)));
        let sentences = chart.edges.iter().filter(|edge| edge.owner == owner).map(|edge| {
            let mut words = match edge.to {
                Target::State(to) => format!("To `{}`, for “{}”", chart.state(to).name, edge.reason),
                Target::Back => format!("Back where it came from, for “{}”", edge.reason),
            };
            if let Some(written) = written.iter().find(|it| it.reason == edge.reason) {
                words.extend(written.when.as_ref().map(|when| format!(", when {}", as_code(when))));
                words.extend(written.weight.as_ref().map(|weight| format!(", with the weight {}", as_code(weight))));
                words.extend(listed(&written.then).map(|actions| format!(". On the way: {actions}")));
            }
            words
        });
        sentences.collect()
    }
}

impl MachinePart {
    pub fn of(session: &Session, species: &'static str, kept: &mut Option<Drawing>) -> Option<Self> {
        let world = session.world();
        let index = world.catalogue().find_species(species).ok()?;
        let chart = &world.catalogue().species(index).chart;
        kept.take_if(|it| !Arc::ptr_eq(&it.chart, chart) || !Arc::ptr_eq(&it.document, &session.scenario().document));
        let drawing = kept.get_or_insert_with(|| Drawing::new(session, species, chart));

        let selected = session.selected().filter(|entity| entity.species == index);
        let row = |state: StateIndex| {
            let name = chart.state(state).name;
            let here = selected.filter(|entity| chart.is_within(entity.brain.current(), state));
            let among_them = here.map(|entity| format!(", such as {}", world.name_of(entity.id()))).unwrap_or_default();
            StateRow {
                name,
                about: about(chart, state),
                company: format!("{} here now{among_them}", thousands(world.census().of(index).count_in(state))),
                actions: drawing.file.as_ref().and_then(|file| file.states.get(name)).map(actions).unwrap_or_default(),
                edges: drawing.edges_of(Some(state)),
            }
        };
        Some(Self {
            species,
            all_species: listed_species(world),
            picture: drawing.picture.clone(),
            from_any_state: drawing.edges_of(None),
            states: chart.outline().into_iter().map(row).collect(),
        })
    }
}

fn about(chart: &Chart, state: StateIndex) -> String {
    let node = chart.state(state);
    let sentences = [
        Some(node.about.to_owned()).filter(|about| !about.is_empty()),
        (state == Chart::START).then(|| "A creature starts here.".to_owned()),
        node.parent.map(|parent| format!("It is within `{}`, whose edges work here too.", chart.state(parent).name)),
        node.first.map(|first| format!("It is a parent, and its first child is `{}`.", chart.state(first).name)),
        node.is_final.then(|| "It is final.".to_owned()),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

fn actions(state: &StateFile) -> Vec<String> {
    let part = |title: &str, actions: &[Expression]| listed(actions).map(|actions| format!("{title}: {actions}"));
    let abilities = state.can.iter().filter(|ability| ability.off != Some(true)).filter_map(|ability| {
        let when = ability.when.as_ref().map(|when| format!(", when {}", as_code(when))).unwrap_or_default();
        part(&format!("It can “{}”{when}", ability.name), &ability.actions)
    });
    let first = [part("On the way in", &state.entry), part("On every tick", &state.think)];
    first.into_iter().flatten().chain(abilities).chain(part("On the way out", &state.exit)).collect()
}

fn listed(actions: &[Expression]) -> Option<String> {
    (!actions.is_empty()).then(|| Vec::from_iter(actions.iter().map(as_code)).join(", "))
}

fn as_code(expression: &Expression) -> String {
    format!("`{}`", expression.text.trim())
}
