//! One creature's mind: its machine, every way out of its state with live values, its memory and its past.

use egui::{Label, RichText, Ui};
use serde_json::Value as Json;

use super::diagram;
use super::widgets::{breakpoint_dot, note, row, section};
use crate::diagram::Emphasis;
use crate::machine::{Chart, EdgeIndex, StateIndex};
use crate::space::{Address, Id, Message};
use crate::window::session::{Breakpoint, Selection, Session, Trigger};
use crate::window::theme::{self, ACCENT, BAD, FAINT, GOOD, TEXT};
use crate::window::words::clock_face;
use crate::world::{Entity, Talk, World};

pub(super) fn show(ui: &mut Ui, session: &mut Session, on_any: &mut bool) {
    let Some(selection @ Selection { id, species, .. }) = session.selection else { return };
    let catalogue = session.world().catalogue().clone();
    let (name, chart) = (catalogue.species(species).name, &catalogue.species(species).chart);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{name} {id}")).heading().color(ACCENT));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let (mut follow, close) = (selection.follow, ui.button("Close").on_hover_text("Esc").clicked());
            ui.checkbox(&mut follow, "Follow");
            session.selection = (!close).then_some(Selection { follow, ..selection });
        });
    });

    let past: Vec<_> = session.history.transitions_of(id).take(5).collect();
    let state = session.world().get(id).map(|entity| entity.brain.current());
    status(ui, session.world(), selection, chart);
    let breakpoint = |on: Trigger, any: bool| Breakpoint { species, only: (!any).then_some(id), on };
    let has_stop = |&state: &StateIndex| session.breakpoints.contains(&breakpoint(Trigger::State(state), *on_any));
    let emphasis = Emphasis {
        active: state,
        edge: past.first().map(|(_, fired)| chart.transition(fired.transition).edge),
        stops: chart.all_states().filter(has_stop).collect(),
        ..Emphasis::default()
    };
    ui.add_space(4.0);
    if let Some(state) = diagram::show(ui, chart, &emphasis) {
        session.toggle(breakpoint(Trigger::State(state), *on_any));
    }
    ui.horizontal(|ui| {
        ui.label(RichText::new("Click a state or a ring to pause there, for").small().color(FAINT));
        ui.selectable_value(on_any, false, RichText::new("this one").small());
        ui.selectable_value(on_any, true, RichText::new("any").small());
    });

    possibilities(ui, session, id, |edge| breakpoint(Trigger::Edge(edge), *on_any));
    for flap in session.flapping_now().filter(|flap| flap.id == id) {
        section(ui, "Two conditions fight");
        for (way, reason) in flap.reasons.iter().enumerate() {
            ui.label(RichText::new(format!("{} → {}: {reason}", flap.states[way], flap.states[1 - way])).color(ACCENT));
        }
    }
    section(ui, "Recent transitions");
    if past.is_empty() {
        note(ui, "None lately.");
    }
    for (tick, fired) in past {
        let it = session.world().describe(fired, tick);
        let line = format!("{}  {} → {}: {}", clock_face(it.tick), it.from, it.to, it.reason);
        ui.add(Label::new(RichText::new(line).size(12.0)).wrap());
    }
    messages(ui, session, id);
    if let Some(entity) = session.world().get(id) {
        smells(ui, session.world(), entity);
        memory(ui, session.world(), entity);
    }
}

fn status(ui: &mut Ui, world: &World, selection: Selection, chart: &Chart) {
    let Some(entity) = world.get(selection.id) else {
        let text = match selection.id < world.next_id() {
            true => format!(
                "It is gone: it died, left or was picked up. It was last seen at {}. Rewind to watch.",
                clock_face(selection.last_seen.0)
            ),
            false => "It has not been born yet.".to_owned(),
        };
        return drop(ui.label(RichText::new(text).color(BAD)));
    };
    for &state in chart.path_to(entity.brain.current()) {
        let (node, seconds) = (chart.state(state), world.tick().seconds_since(entity.brain.since(chart, state)));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().interact_size.y = 16.0;
            ui.add_space(12.0 * chart.depth(state) as f32);
            ui.label(RichText::new(node.name).color(theme::colour(node.colour)));
            ui.label(format!(" for {seconds:.1} s"));
        });
    }
    let (about, full) = (chart.state(entity.brain.current()).about, world.config_of(entity).health);
    let facts = [
        (full > 0).then(|| format!("health {} of {full}", entity.health())),
        entity.body.particulars().invulnerable.then(|| "can't be hurt".to_owned()),
        world.load_of(entity).map(|load| format!("carries {load}")),
        entity.brain.behaviour().map(|name| format!("behaviour {name}")),
    ];
    for line in [about, &facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")] {
        if !line.is_empty() {
            note(ui, line);
        }
    }
}

/// The ways out of each level, and what it can do.
fn possibilities(ui: &mut Ui, session: &mut Session, id: Id, breakpoint: impl Fn(EdgeIndex) -> Breakpoint) {
    let Some(explanation) = session.world().explain(id) else { return };
    section(ui, "Ways out, in order");
    if explanation.ways_out.is_empty() {
        note(ui, "None. This state is the end.");
    }
    let next = explanation.next().map(|way| way.edge);
    let levels = explanation.ways_out.chunk_by(|one, other| one.owner == other.owner);
    for level in levels.clone() {
        if levels.clone().count() > 1 {
            note(ui, format!("from {}", level[0].owner.unwrap_or("any state")));
        }
        for way in level {
            ui.horizontal_top(|ui| {
                breakpoint_dot(ui, session, breakpoint(way.edge));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    let (colour, tail) = if next == Some(way.edge) { (GOOD, "  ← next") } else { (TEXT, "") };
                    ui.label(RichText::new(format!("{}: {}{tail}", way.to, way.reason)).color(colour));
                    let colour = if way.check.holds() { GOOD } else { FAINT };
                    ui.label(RichText::new(way.check.to_string()).size(12.0).color(colour));
                });
            });
        }
    }
    if !explanation.abilities.is_empty() {
        section(ui, "What it can do here");
    }
    for ability in explanation.abilities {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 15.0;
            ui.label(RichText::new(ability.name).color(if ability.check.holds() { GOOD } else { theme::LINE }));
            ui.label(RichText::new(ability.check.to_string()).size(12.0).color(FAINT));
        });
    }
}

fn messages(ui: &mut Ui, session: &Session, id: Id) {
    let world = session.world();
    let name = |id: Id| world.get(id).map_or(format!("entity {id}"), |it| format!("{} {id}", world.species_of(it)));
    let from = |message: &Message| message.sender.map(|id| format!(" from {}", name(id))).unwrap_or_default();
    let next = world.view().heard.get(&id);
    let waiting = world.mail().inbox_of(id).take(5).map(|message| {
        let why = if next == Some(message) { "next" } else { "waiting" };
        (format!("{why}: {}{}", message.name, from(message)), ACCENT)
    });
    let own = session.history.lines().filter(|line| line.who.is_some_and(|(who, _)| who == id));
    let past = own.take(6).map(|line| {
        let (text, colour) = match &line.what {
            Talk::Say(text) => (format!("said “{text}”"), FAINT),
            Talk::Send(message, Address::One(to)) => (format!("sent {} to {}", message.name, name(*to)), TEXT),
            Talk::Send(message, Address::InRange(it)) => {
                (format!("shouted {} within {:.0}", message.name, it.range), TEXT)
            }
            Talk::Hear { message, is_ignored: false } => (format!("heard {}{}", message.name, from(message)), GOOD),
            Talk::Hear { message, .. } => (format!("ignored {}{}", message.name, from(message)), BAD),
        };
        (format!("{}  {text}", clock_face(line.tick)), colour)
    });
    for (number, (text, colour)) in waiting.chain(past).enumerate() {
        if number == 0 {
            section(ui, "Messages");
        }
        ui.add(Label::new(RichText::new(text).size(12.0).color(colour)).wrap());
    }
}

fn smells(ui: &mut Ui, world: &World, entity: &Entity) {
    let (feelers, trails) = (world.senses_of(entity).feelers, &world.view().trails);
    if feelers.is_empty() {
        return;
    }
    section(ui, "What it smells, from left to right");
    for &scent in world.catalogue().species(entity.species).scents {
        let layer = trails.layer_of(scent, world.colony_at(entity.body.nest));
        let smell = |&point: &_| {
            layer.map_or(0.0, |layer| trails.smell(layer, entity.location(), [point], &world.view().walls)[0])
        };
        let strengths: String = feelers.iter().map(|point| format!("{:9.2}", smell(point))).collect();
        row(ui, RichText::new(scent.name).color(theme::colour(scent.colour)), RichText::new(strengths).monospace());
    }
}

fn memory(ui: &mut Ui, world: &World, entity: &Entity) {
    let list = |ui: &mut Ui, title: &str, json: Json| match json {
        Json::Null => {}
        Json::Object(fields) if fields.is_empty() => {}
        other => {
            section(ui, title);
            let fields = if let Json::Object(fields) = other {
                fields.into_iter().collect()
            } else {
                vec![("value".to_owned(), other)]
            };
            fields.into_iter().for_each(|(name, value)| {
                row(ui, RichText::new(name).color(FAINT), brief(&value).chars().take(40).collect::<String>())
            });
        }
    };
    list(ui, "Memory", entity.brain.memory.creature().to_json().unwrap_or_default());
    list(
        ui,
        "Its behaviour's memory",
        entity.brain.memory.behaviour().as_ref().and_then(|it| it.to_json().ok()).unwrap_or_default(),
    );
    let own = &world.config_of(entity).own;
    list(ui, "Constants of its own, which sliders leave alone", serde_json::to_value(own).unwrap_or_default());
}

fn brief(value: &Json) -> String {
    match value {
        Json::Null => "none".to_owned(),
        Json::String(text) => text.clone(),
        Json::Number(number) if number.is_f64() => {
            format!("{}", (number.as_f64().unwrap_or_default() * 100.0).round() / 100.0)
        }
        Json::Array(items) => format!("[{}]", items.iter().take(12).map(brief).collect::<Vec<_>>().join(", ")),
        Json::Object(fields) => {
            fields.iter().map(|(name, value)| format!("{name} {}", brief(value))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
