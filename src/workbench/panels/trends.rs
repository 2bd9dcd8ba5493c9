//! One species' figures over time, and how they compare with the last run's.

use std::collections::BTreeSet;

use egui::{Label, RichText, Ui};

use super::plot::plot;
use super::widgets::{note, row, section};
use crate::experiment::{Curve, Curves};
use crate::history::Sample;
use crate::scenario::Scenario;
use crate::space::{Colony, Colour, Side, SpeciesIndex};
use crate::time::Tick;
use crate::workbench::command::Notice;
use crate::workbench::numbers::{clock_face, thousands};
use crate::workbench::session::{LastRun, Session};
use crate::workbench::theme::{self, ACCENT, FAINT};
use crate::world::Census;
use antnest_machine::chart::{StateIndex, usual_colour};

/// One curve of a plot: its name, its colour, and how to read its value from a census.
struct Measure {
    name: String,
    colour: Colour,
    read: Box<dyn Fn(&Census) -> u64>,
}

impl Measure {
    fn new(name: impl ToString, colour: Colour, read: impl Fn(&Census) -> u64 + 'static) -> Self {
        Self { name: name.to_string(), colour, read: Box::new(read) }
    }
}

/// Plots what a species achieves, and compares that with the last run.
pub(super) fn achievements(ui: &mut Ui, session: &Session, species: SpeciesIndex) {
    let measures = deeds(session, species);
    plot(ui, session, curves(session, "What it achieves", &measures));
    if let Some(last_run) = &session.run.last_run {
        comparison(ui, session, last_run, &measures);
    }
}

pub(super) fn populations(ui: &mut Ui, session: &Session, species: SpeciesIndex) {
    let world = session.world();
    let kind = world.catalogue().species(species);
    let states = kind.chart.states.iter().filter(|node| !node.is_parent()).map(|node| (node.name, node.colour));
    let state = |(name, colour)| {
        let names = session.run.names_of(kind.name, name);
        Measure::new(name, colour, move |it| names.iter().map(|name| it.of(species).count_named(name)).sum())
    };
    let states = Vec::from_iter(states.map(state));
    let colony = |(number, name): (u8, String)| {
        let read = move |it: &Census| it.of(species).population.get(usize::from(number)).copied().unwrap_or(0);
        Measure::new(name, theme::of_colony(world, Colony(number)), read)
    };
    let has_colonies = world.plan().colonies() > 1 && kind.side == Side::Nest;
    let colonies =
        if has_colonies { Vec::from_iter((0..).zip(world.plan().colony_names()).map(colony)) } else { Vec::new() };
    plot(ui, session, curves(session, "In each state", &states));
    plot(ui, session, curves(session, "Population of each colony", &colonies));
}

/// A measure for each thing that a species has done to others, and for each of its own counts, in this run or the last.
/// Each has its figure's name with a space for the dot, such as `leaf delivered`.
fn deeds(session: &Session, species: SpeciesIndex) -> Vec<Measure> {
    let world = session.world();
    let old = session.run.last_run.as_ref().and_then(|run| run.samples.last());
    let both = || [world.census()].into_iter().chain(old.map(|(_, census)| &**census)).map(|census| census.of(species));
    let name = |of| world.catalogue().species(of).name;
    let colour = |number: usize| usual_colour(StateIndex::new(number + 2));
    let mut measures: Vec<Measure> = Vec::new();
    for (other, word) in both().flat_map(|it| it.achieved.keys().copied()).collect::<BTreeSet<_>>() {
        let read = move |it: &Census| it.of(species).achieved.get(&(other, word)).copied().unwrap_or(0);
        measures.push(Measure::new(format!("{} {word}", name(other)), colour(measures.len()), read));
    }
    let counted =
        both().flat_map(|it| it.counts.iter().flatten()).filter(|(_, count)| **count > 0).map(|(word, _)| word.clone());
    let at_first = session.run.history.samples().next().map(|(_, census)| census.total(species, "spawned"));
    let is_flat = |word: &String| word == "spawned" && at_first == Some(world.census().total(species, word));
    for word in counted.filter(|word| !is_flat(word)).collect::<BTreeSet<_>>() {
        measures.push(Measure::new(format!("{} {word}", name(species)), colour(measures.len()), move |it| {
            it.total(species, &word)
        }));
    }
    measures
}

fn curves(session: &Session, title: &'static str, measures: &[Measure]) -> Curves {
    let curve = |measure: &Measure, is_old: bool, samples: &mut dyn Iterator<Item = &Sample>| {
        let points = samples.map(|(tick, census)| [tick.seconds(), (measure.read)(census) as f64]).collect();
        Curve { name: measure.name.clone(), colour: measure.colour, is_old, points }
    };
    let old =
        session.run.last_run.iter().flat_map(|run| measures.iter().map(|it| curve(it, true, &mut run.samples.iter())));
    Curves {
        title,
        curves: old.chain(measures.iter().map(|it| curve(it, false, &mut session.run.history.samples()))).collect(),
    }
}

fn comparison(ui: &mut Ui, session: &Session, last_run: &LastRun, measures: &[Measure]) {
    let then =
        |tick: Tick| last_run.samples.binary_search_by_key(&tick, |it| it.0).ok().map(|at| &last_run.samples[at]);
    let mut so_far = session.run.history.all_samples().rev().filter(|(tick, _)| *tick <= session.world().tick());
    let Some(((tick, new), (_, old))) = so_far.find_map(|it| Some((it, then(it.0)?))) else { return };
    section(ui, &format!("Against the last run, at {}", clock_face(*tick)));
    let changes = last_run.changes(&session.run, *tick);
    let first_edit = session.run.history.edits().find(|&edit| edit > Tick(0));
    let edits = [("the last run", last_run.first_edit), ("this run", first_edit)];
    let edits =
        Vec::from_iter(edits.into_iter().filter_map(|(run, edit)| Some((run, edit.filter(|edit| edit < tick)?))));
    let has_nothing =
        changes.is_empty() && edits.is_empty() && measures.iter().all(|it| (it.read)(old) == (it.read)(new));
    for change in changes.iter().map(String::as_str).chain(has_nothing.then_some("Nothing changed.")) {
        ui.add(Label::new(RichText::new(change).color(ACCENT)).wrap());
    }
    for Measure { name, read, .. } in measures {
        let old = read(old);
        let new = read(new);
        let change = format!("{} → {}  ({:+})", thousands(old), thousands(new), new as i64 - old as i64);
        row(ui, RichText::new(name).color(FAINT), change);
    }
    for (run, edit) in edits {
        note(ui, format!("You changed {run} at {}, while it ran.", clock_face(edit)));
    }

    // A page has no terminal to run a command in.
    if !session.is_in_a_page() {
        let figure = measures.first().map_or("counts".to_owned(), |it| it.name.replacen(' ', ".", 1));
        sweep_command(ui, session, last_run, &figure, &changes);
    }
}

/// Offers the command that shows whether the change in a figure was luck.
fn sweep_command(ui: &mut Ui, session: &Session, last_run: &LastRun, figure: &str, changes: &[String]) {
    // Making the command reads the scenario's file, which is too slow for every frame.
    let scenario = session.scenario();
    let name = session.work.file().unwrap_or(scenario.plan.name.as_ref());
    let inputs = egui::Id::new((name, scenario.document.text(), session.work.is_unsaved(scenario), figure, changes));
    let command = ui.data_mut(|data| {
        let work_it_out = || {
            let file = Scenario::open_in(&*session.work.files, name, &scenario.catalogue).ok();
            last_run.sweep(&session.run, file.as_ref(), figure)
        };
        data.get_temp_mut_or_insert_with(inputs.with(last_run.samples.len()), work_it_out).clone()
    });
    match command {
        Ok(command) => {
            ui.horizontal(|ui| {
                note(ui, "Was that luck? This runs both on ten seeds:");
                if ui.small_button("Copy").clicked() {
                    ui.ctx().copy_text(command.clone());
                    session.send(Notice::Say("Copied the command. Paste it into a terminal.".to_owned()));
                }
            });
            ui.add(Label::new(RichText::new(command).monospace().size(11.0)).wrap());
        }
        Err(why) => {
            note(ui, why);
        }
    }
}
