//! One creature's mind: its machine, every way out of its state with live values, its memory and its past.

use egui::{Label, RichText, Ui};

use super::diagram;
use super::widgets::{breakpoint_dot, note, prose, row, section, with_links};
use crate::brain::{Deed, Effect};
use crate::space::{Address, Id, Message};
use crate::workbench::numbers::clock_face;
use crate::workbench::session::{Breakpoint, Selection, Session, Trigger};
use crate::workbench::theme::{self, ACCENT, BAD, FAINT, GOOD, TEXT};
use crate::world::{Entity, Talk, World};
use antnest_machine::chart::{Chart, EdgeIndex, StateIndex};
use antnest_machine::diagram::Emphasis;

/// Shows the selected creature. `on_any` is whether a new breakpoint is for its whole species. `draws_the_machine` is
/// false when the Machine view already shows a larger diagram.
pub(super) fn show(ui: &mut Ui, session: &mut Session, on_any: &mut bool, draws_the_machine: bool) {
    let Some(selection @ Selection { id, species, .. }) = session.selection else { return };
    let catalogue = session.world().catalogue().clone();
    let name = catalogue.species(species).name;
    let chart = &catalogue.species(species).chart;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{name} {id}")).heading().color(ACCENT));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let mut follow = selection.follow;
            let close = ui.button("Close").on_hover_text("Esc").clicked();
            ui.checkbox(&mut follow, "Follow");
            session.selection = (!close).then_some(Selection { follow, ..selection });
        });
    });

    let past: Vec<_> = session.history.transitions_of(id).take(5).collect();
    let state = session.world().get(id).map(|entity| entity.brain.current());
    status(ui, session.world(), selection, chart);
    findings(ui, session, id);
    let breakpoint = |on: Trigger, any: bool| Breakpoint { species: name, only: (!any).then_some(id), on };
    let has_stop = |&state: &StateIndex| {
        session.breakpoints.contains(&breakpoint(Trigger::State(chart.state(state).name), *on_any))
    };
    let emphasis = Emphasis {
        active: state,
        edge: past.first().and_then(|it| chart.edge_taken([it.from, it.to, it.reason])),
        stops: chart.all_states().filter(has_stop).collect(),
        ..Emphasis::default()
    };
    ui.add_space(4.0);
    if draws_the_machine && let Some(state) = diagram::show(ui, chart, &emphasis) {
        session.toggle(breakpoint(Trigger::State(chart.state(state).name), *on_any));
    }
    ui.horizontal_wrapped(|ui| {
        let what = if draws_the_machine { "a state or a ring" } else { "a ring" };
        ui.label(RichText::new(format!("Click {what} to pause there, for")).small().color(FAINT));
        ui.selectable_value(on_any, false, RichText::new("this one").small());
        ui.selectable_value(on_any, true, RichText::new("any").small());
    });

    possibilities(ui, session, id, |edge| breakpoint(Trigger::Edge(chart.names_of_edge(edge)), *on_any));
    section(ui, "Recent transitions");
    if past.is_empty() {
        note(ui, "None lately.");
    }
    for it in past {
        let line = format!("{}  {} → {}: {}", clock_face(it.tick), it.from, it.to, it.reason);
        ui.horizontal_top(|ui| {
            if ui.small_button("Test").on_hover_text("Write this moment as a test, in a new file").clicked() {
                session.write_test(id, it.tick.minus(1));
            }
            ui.add(Label::new(RichText::new(line).size(12.0)).wrap());
        });
    }
    messages(ui, session, id);
    if let Some(entity) = session.world().get(id) {
        smells(ui, session.world(), entity);
    }
    let memories = session.world().get(id).map(|entity| session.world().memories_in_words(entity));
    for (title, fields) in memories.unwrap_or_default() {
        section(ui, title);
        for (name, value) in fields {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().interact_size.y = 15.0;
                ui.label(RichText::new(name).color(FAINT));
                with_links(ui, session, &value, TEXT);
            });
        }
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
        let node = chart.state(state);
        let seconds = world.tick().seconds_since(entity.brain.since(state));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().interact_size.y = 16.0;
            ui.add_space(12.0 * chart.depth(state) as f32);
            ui.label(RichText::new(node.name).color(theme::colour(node.colour)));
            ui.label(format!(" for {seconds:.1} s"));
        });
    }
    for line in [chart.state(entity.brain.current()).about, &world.facts_of(entity).join("  ·  ")] {
        if !line.is_empty() {
            note(ui, line);
        }
    }
}

fn findings(ui: &mut Ui, session: &mut Session, id: Id) {
    for (finding, _) in session.findings_now().into_iter().filter(|&(_, who)| who == id) {
        egui::Frame::new().stroke((1.0, ACCENT)).corner_radius(6).inner_margin(6).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(format!("⚠ {}", finding.kind)).color(ACCENT));
                if ui.button("Write a test").on_hover_text("Keep this moment as a test, in a new file").clicked() {
                    session.write_test(id, session.world().tick());
                }
            });
            prose(ui, &finding.text, 12.0, TEXT);
        });
    }
}

/// Explains the creature's next tick: what its actions do, the ways out of each active state, and its abilities.
fn possibilities(ui: &mut Ui, session: &mut Session, id: Id, breakpoint: impl Fn(EdgeIndex) -> Breakpoint) {
    let Some(explanation) = session.world().explain(id) else { return };
    section(ui, "What it does in this tick");
    prose(ui, &explanation.walk, 12.5, TEXT);
    for Deed { action, outcome, effect } in &explanation.deeds {
        let colour = match effect {
            Effect::Done => GOOD,
            Effect::Unwanted => FAINT,
            Effect::HeldTo(_) | Effect::InVain(_) => ACCENT,
        };
        prose(ui, &format!("`{action}` {outcome}"), 12.5, colour);
    }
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
                    with_links(ui, session, &way.check.to_string(), colour);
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
            with_links(ui, session, &ability.check.to_string(), FAINT);
        });
    }
}

fn messages(ui: &mut Ui, session: &Session, id: Id) {
    let world = session.world();
    let name = |id: Id| world.name_of(id);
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
    let feelers = world.senses_of(entity).feelers;
    let trails = &world.view().trails;
    if feelers.is_empty() {
        return;
    }
    section(ui, "What it smells, from left to right");
    for &scent in &world.catalogue().species(entity.species).scents {
        let layer = trails.layer_of(scent, world.colony_at(entity.body.nest));
        let smell = |&point: &_| {
            layer.map_or(0.0, |layer| trails.smell(layer, entity.location(), [point], &world.view().walls)[0])
        };
        let strengths: String = feelers.iter().map(|point| format!("{:9.2}", smell(point))).collect();
        row(ui, RichText::new(scent.name).color(theme::colour(scent.colour)), RichText::new(strengths).monospace());
    }
}
