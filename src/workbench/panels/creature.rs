//! The selected creature, as plain data for the inspector and the timeline, and their clicks as commands.

use egui::{Color32, Ui};

use super::inspector::{Click, Inspection, InspectorMode, NextTick, ShownEdge, Wording};
use super::timeline::{Timeline, TimelineStay, Wanted};
use crate::brain::{ActionResult, Effect};
use crate::entity::Entity;
use crate::history::BUDGET;
use crate::space::{Address, Id, Message};
use crate::species::Species;
use crate::workbench::command::{Breakpoint, JobCommand, Play, Trigger};
use crate::workbench::numbers::clock_face;
use crate::workbench::session::{Selection, Session};
use crate::workbench::theme::{self, ACCENT, BAD, FAINT, GOOD, LINE, TEXT};
use crate::world::{Finding, FindingKind, Talk, World};
use antnest_machine::diagram::Emphasis;

/// Shows the inspector, if a creature is selected.
pub(super) fn inspect(ui: &mut Ui, session: &Session, on_any: &mut bool, draws_the_machine: bool) {
    let Some(selection @ Selection { id, .. }) = session.playback.selection else { return };
    let Species { name, chart, .. } = session.world().catalogue().species(selection.species);
    let only = (!*on_any).then_some(id);
    let breakpoint = |on| Breakpoint { species: name, only, on };
    let inspection = inspection(session, selection, &|on| session.playback.breakpoints.contains(breakpoint(on)));
    for click in inspection.show(ui, InspectorMode::Live(on_any), draws_the_machine) {
        let toggle = |on| session.send(Play::ToggleBreakpoint(breakpoint(on)));
        match click {
            Click::Close => session.send(Play::Select(None)),
            Click::Follow(follow) => session.send(Play::Follow(follow)),
            Click::State(state) => toggle(Trigger::State(chart.state(state).name)),
            Click::Edge(edge) => toggle(Trigger::Edge(chart.names_of_edge(edge))),
            Click::Select(other) => session.send(Play::Select(Some(other))),
            Click::TestNow => session.send(JobCommand::WriteATest(id, session.world().tick())),
            Click::TestTheTransition(number) => {
                session.send(JobCommand::WriteATest(id, inspection.transitions[number].0.minus(1)))
            }
        }
    }
}

pub(super) fn inspection(session: &Session, selection: Selection, pauses_at: &dyn Fn(Trigger) -> bool) -> Inspection {
    let (world, id) = (session.world(), selection.id);
    let Species { name, chart, .. } = world.catalogue().species(selection.species);
    let entity = world.get(id);
    let past = Vec::from_iter(session.run.history.transitions_of(id).take(5));
    let findings = session.playback.findings_now(world).into_iter().filter(|&(_, who)| who == id);
    let active_states = |entity: &Entity| {
        let path = chart.path_to(entity.brain.current()).iter();
        path.map(|&state| (state, world.tick().seconds_since(entity.brain.since(state)))).collect()
    };
    let facts = |entity: &Entity| {
        vec![chart.state(entity.brain.current()).about.to_owned(), world.facts_of(entity).join("  ·  ")]
    };
    let mut lists = vec![("Messages", messages(session, id))];
    lists.extend(entity.map(|entity| ("What it smells, from left to right", smells(world, entity))));
    for (title, fields) in entity.map(|entity| world.memories_in_words(entity)).unwrap_or_default() {
        let row = |(name, value)| (Wording::new(name, FAINT), linked(world, value, TEXT));
        lists.push((title, fields.into_iter().map(row).collect()));
    }
    Inspection {
        title: format!("{name} {id}"),
        is_followed: selection.follow,
        chart: chart.clone(),
        emphasis: Emphasis {
            active: entity.map(|entity| entity.brain.current()),
            edge: past.first().and_then(|it| chart.edge_taken([it.from, it.to, it.reason])),
            stops: chart.all_states().filter(|&state| pauses_at(Trigger::State(chart.state(state).name))).collect(),
            ..Emphasis::default()
        },
        states: entity.map(active_states).ok_or_else(|| absence(world, selection)),
        facts: entity.map(facts).unwrap_or_default(),
        findings: findings.map(|(finding, _)| (finding.kind.to_string(), finding.text)).collect(),
        next_tick: next_tick(world, id, &|edge| pauses_at(Trigger::Edge(chart.names_of_edge(edge)))),
        transitions: past.iter().map(|it| (it.tick, format!("{} → {}: {}", it.from, it.to, it.reason))).collect(),
        lists,
    }
}

fn absence(world: &World, selection: Selection) -> String {
    if selection.id >= world.next_id() {
        return "It has not been born yet.".to_owned();
    }
    let when = clock_face(selection.last_seen.0);
    format!("It is gone: it died, left or was picked up. It was last seen at {when}. Rewind to watch.")
}

fn next_tick(world: &World, id: Id, pauses_at: &dyn Fn(antnest_machine::chart::EdgeIndex) -> bool) -> Option<NextTick> {
    let explanation = world.explain(id)?;
    let next = explanation.next().map(|way| way.edge);
    let deed = |ActionResult { action, outcome, effect }: &ActionResult| {
        let colour = match effect {
            Effect::Done => GOOD,
            Effect::Unwanted | Effect::Kept => FAINT,
            Effect::HeldTo(_) | Effect::InVain(_) => ACCENT,
        };
        Wording::new(format!("`{action}` {outcome}"), colour)
    };
    let ways_out = explanation.ways_out.iter().map(|way| ShownEdge {
        edge: way.edge,
        to: way.to,
        check: linked(world, way.in_words(), if way.check.holds() { GOOD } else { FAINT }),
        is_next: next == Some(way.edge),
        has_a_breakpoint: pauses_at(way.edge),
    });
    let abilities = explanation.abilities.iter().map(|ability| {
        let name = Wording::new(ability.name, if ability.check.holds() { GOOD } else { LINE });
        (name, linked(world, ability.check.to_string(), FAINT))
    });
    Some(NextTick {
        deeds: [Wording::new(&explanation.walk, TEXT)].into_iter().chain(explanation.deeds.iter().map(deed)).collect(),
        ways_out: ways_out.collect(),
        abilities: abilities.collect(),
    })
}

/// Some words in which the first entity that is named, such as `leaf 44`, is a link.
fn linked(world: &World, text: String, colour: Color32) -> Wording {
    let numbers = text.split([' ', ',', ':', ')', ']']).filter_map(|word| Id::new(word.parse().ok()?));
    let mut links = numbers.filter_map(|id| {
        let name = world.name_of(id);
        text.find(&name).map(|start| (start..start + name.len(), id))
    });
    Wording { link: links.next(), ..Wording::new(&text, colour) }
}

fn messages(session: &Session, id: Id) -> Vec<(Wording, Wording)> {
    let world = session.world();
    let from = |message: &Message| message.sender.map(|id| format!(" from {}", world.name_of(id))).unwrap_or_default();
    let next = world.view().heard.get(&id);
    let waiting = world.mail().inbox_of(id).take(5).map(|message| {
        let when = if next == Some(message) { "next" } else { "waiting" };
        (Wording::new(when, ACCENT), Wording::new(format!("{}{}", message.name, from(message)), ACCENT))
    });
    let own = session.run.history.lines().filter(|line| line.who.is_some_and(|(who, _)| who == id));
    let past = own.take(6).map(|line| {
        let (text, colour) = match &line.what {
            Talk::Say(text) => (format!("said “{text}”"), FAINT),
            Talk::Send(message, Address::One(to)) => (format!("sent {} to {}", message.name, world.name_of(*to)), TEXT),
            Talk::Send(message, Address::InRange(it)) => {
                (format!("shouted {} within {:.0}", message.name, it.range), TEXT)
            }
            Talk::Hear { message, is_ignored: false } => (format!("heard {}{}", message.name, from(message)), GOOD),
            Talk::Hear { message, .. } => (format!("ignored {}{}", message.name, from(message)), BAD),
        };
        (Wording::new(clock_face(line.tick), FAINT), Wording::new(text, colour))
    });
    waiting.chain(past).collect()
}

fn smells(world: &World, entity: &Entity) -> Vec<(Wording, Wording)> {
    let feelers = world.senses_of(entity).feelers;
    let trails = &world.view().trails;
    let scents = world.catalogue().species(entity.species).scents.iter().filter(|_| !feelers.is_empty());
    let row = |&scent| {
        let layer = trails.layer_of(scent, world.colony_at(entity.body.nest));
        let smell =
            |&point| layer.map_or(0.0, |it| trails.smell(it, entity.location(), [point], &world.view().walls)[0]);
        let strengths = Vec::from_iter(feelers.iter().map(|point| format!("{:.2}", smell(point)))).join("   ");
        (Wording::new(scent.name, theme::colour(scent.colour)), Wording::new(strengths, TEXT))
    };
    scents.map(row).collect()
}

pub(super) fn show_the_timeline(ui: &mut Ui, session: &Session) {
    let history = &session.run.history;
    let is_marked = |finding: &&Finding| {
        finding.tick >= history.span().0 && !(finding.kind == FindingKind::Notice && session.is_untried())
    };
    let findings = Vec::from_iter(history.findings().iter().filter(is_marked));
    let timeline = Timeline {
        span: history.span(),
        now: history.world().tick(),
        stays: session.playback.selection.map(|selection| stays(session, selection)).unwrap_or_default(),
        edits: history.edits().collect(),
        findings: findings.iter().map(|finding| (finding.tick, &*finding.text)).collect(),
        legend: format!(
            "Gold marks are your changes, and red ones are findings.\nIt holds {} of at most {} MiB.",
            history.bytes() >> 20,
            BUDGET >> 20
        ),
    };
    match timeline.show(ui) {
        Some(Wanted::Tick(tick)) => session.send(Play::Seek(tick)),
        Some(Wanted::Finding(number)) => session.send(Play::GoTo(findings[number].clone())),
        None => {}
    }
}

fn stays(session: &Session, selection: Selection) -> Vec<TimelineStay<'static>> {
    let history = &session.run.history;
    let Species { name, chart, .. } = session.world().catalogue().species(selection.species);
    let colours = Vec::from_iter(chart.states.iter().map(|it| (session.run.names_of(name, it.name), it.colour)));
    let stay = |ticks, state: &'static str| {
        let known = colours.iter().find(|(names, _)| names.iter().any(|name| name == state));
        TimelineStay { ticks, state, colour: known.map_or(LINE, |&(_, colour)| theme::colour(colour)) }
    };
    let (start, end) = history.span();
    let mut since = session.selected().map_or(start, |entity| entity.born);
    let mut stays = Vec::new();
    let mut state = session.selected().map(|entity| entity.brain.state());
    for transition in history.life_of(selection.id) {
        stays.push(stay([since, transition.tick], transition.from));
        since = transition.tick;
        state = Some(transition.to);
    }
    let until = if session.selected().is_some() { end } else { selection.last_seen.0.max(since) };
    stays.extend(state.map(|state| stay([since, until], state)));
    stays
}
