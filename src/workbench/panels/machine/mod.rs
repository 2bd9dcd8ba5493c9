//! The Machine view: a large diagram of any species' machine, which is an editor if the species has a file.

mod canvas;
mod field;
mod form;
mod glossary;
mod hover;
mod nursery;

use std::sync::Arc;

use egui::{ComboBox, Frame, Margin, Panel, RichText, Ui};
use toml::Table;

use self::canvas::{Canvas, Gesture};
use self::field::Drafts;
use self::form::Form;
use self::glossary::Glossary;
use self::nursery::Nursery;
use super::inspector;
use super::widgets::{main_species, note, prose, ranked_species, scrolling};
use crate::language::{Edit, List, Place};
use crate::species::Catalogue;
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BAD};
use antnest_machine::chart::{Chart, EdgeIndex};

#[derive(Default)]
pub(super) struct MachineView {
    species: &'static str,
    /// The value of `Session::selections` when this view last looked, to notice a new selection.
    followed: Option<u32>,
    chosen: Place,
    canvas: Canvas,
    drafts: Drafts,
    /// Whether the selected creature's inspector has taken the place of the form.
    is_inspecting: bool,
    glossary: Glossary,
    /// The form for a new species, which replaces the usual form while it is open.
    nursery: Option<Nursery>,
    /// Why the last edit was refused.
    refusal: Option<String>,
    /// The species' machine, if it has a file, and the catalogue that this was worked out for.
    machine: Option<(Arc<Catalogue>, Option<Arc<Table>>)>,
}

impl MachineView {
    /// Shows the form beside the diagram. If the inspector's `breaks_on_any` setting is given, the user may switch to
    /// the inspector here too.
    pub fn show_the_side(&mut self, ui: &mut Ui, session: &mut Session, breaks_on_any: Option<&mut bool>) {
        self.follow_the_selection(session);
        let frame = Frame::new().inner_margin(Margin { left: 10, ..Margin::ZERO });
        let side = Panel::right("form").frame(frame).resizable(false).show_separator_line(false);
        side.exact_size((0.38 * ui.available_width()).clamp(220.0, 340.0)).show(ui, |ui| {
            let selected =
                session.selection.map(|it| session.world().name_of(it.id)).filter(|_| breaks_on_any.is_some());
            self.is_inspecting &= selected.is_some();
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.is_inspecting, false, "Edit");
                match selected {
                    Some(name) => drop(ui.selectable_value(&mut self.is_inspecting, true, format!("Inspect {name}"))),
                    None => drop(
                        ui.add_enabled(false, egui::Button::new("Inspect")).on_disabled_hover_text("Click a creature"),
                    ),
                }
                ui.toggle_value(&mut self.glossary.is_open, "Words").on_hover_text("Every word, with an example");
            });
            ui.separator();
            match breaks_on_any.filter(|_| self.is_inspecting) {
                Some(on_any) => scrolling(ui, "inspector", |ui| inspector::show(ui, session, on_any, false)),
                None if self.nursery.is_some() => self.show_the_nursery(ui, session),
                None => self.show_the_form(ui, session),
            }
        });
        if let Some(example) = self.glossary.show(ui, &session.scenario().catalogue, self.drafts.can_insert()) {
            self.drafts.insert(example);
        }
    }

    fn show_the_form(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(machine) = self.editable(session) else {
            let why = match session.visit().is_some_and(|visit| !visit.has_own_machines) {
                true => "This machine is not the open level's, so it can't be edited here.".to_owned(),
                false if self.species.is_empty() => return,
                false => format!(
                    "`{}` has no file, so its states can't be edited. Its constants can: press K.",
                    self.species
                ),
            };
            return drop(note(ui, why));
        };
        if self.chosen.find(&machine).is_none() {
            self.choose(Place::Species);
        }
        if let Some(why) = &self.refusal {
            prose(ui, why, 12.5, BAD);
        }
        let mut form = Form {
            machine: &machine,
            species: self.species,
            session,
            drafts: &mut self.drafts,
            edit: None,
            next: None,
        };
        scrolling(ui, &self.chosen, |ui| form.show(ui, &self.chosen));
        let Form { edit, next, .. } = form;
        self.carry_out(session, edit, next);
    }

    fn show_the_nursery(&mut self, ui: &mut Ui, session: &mut Session) {
        let original = self.editable(session).map(|_| self.species);
        if let Some(outcome) = self.nursery.as_mut().and_then(|nursery| nursery.show(ui, session, original)) {
            self.nursery = None;
            self.turn_to(outcome.unwrap_or(self.species));
        }
    }

    pub fn show_the_picture(&mut self, ui: &mut Ui, session: &mut Session) {
        self.choose_species(ui, session);
        let Ok(species) = session.world().catalogue().find_species(self.species) else {
            return drop(note(ui, "Nobody lives here yet. Use the Drop tool, or make a new species."));
        };
        let machine = self.editable(session);
        if machine.is_some() {
            note(
                ui,
                "Click a state or an arrow to edit it. Drag a state onto another for an edge, or to free ground to move it.",
            );
        }
        let chart = session.world().catalogue().species(species).chart.clone();
        let gesture = self.canvas.show(ui, session, species, &self.chosen, machine.is_some());
        if let Some((gesture, machine)) = gesture.zip(machine) {
            let (edit, next) = meaning_of(gesture, &chart, &machine);
            self.is_inspecting = false;
            self.carry_out(session, edit, Some(next));
        }
    }

    /// The species' machine, unless it has no file or is someone else's.
    fn editable(&mut self, session: &Session) -> Option<Arc<Table>> {
        let scenario = session.scenario();
        if self.machine.as_ref().is_none_or(|(catalogue, _)| !Arc::ptr_eq(catalogue, &scenario.catalogue)) {
            self.machine = Some((scenario.catalogue.clone(), scenario.machine(self.species).ok().map(Arc::new)));
        }
        self.machine.as_ref()?.1.clone().filter(|_| session.visit().is_none_or(|visit| visit.has_own_machines))
    }

    /// Turns to the species of a newly selected creature, or to the main species if the one on show has gone.
    fn follow_the_selection(&mut self, session: &Session) {
        let world = session.world();
        let is_new = self.followed.replace(session.selections) != Some(session.selections);
        let selected = session.selection.filter(|_| is_new).map(|selection| selection.species);
        let is_here = world.species_taking_part().any(|(_, species)| species.name == self.species);
        // In a lesson, a click on a leaf or a spider should not take the learner's machine away.
        let stays = is_here && session.scenario().lesson.is_some();
        if let Some(species) = selected.filter(|_| !stays).or_else(|| main_species(world).filter(|_| !is_here)) {
            self.turn_to(world.catalogue().species(species).name);
        }
        self.is_inspecting |= selected.is_some();
    }

    fn turn_to(&mut self, species: &'static str) {
        if species != self.species {
            *self = Self {
                species,
                followed: self.followed,
                glossary: std::mem::take(&mut self.glossary),
                ..Self::default()
            };
        }
    }

    fn choose_species(&mut self, ui: &mut Ui, session: &Session) {
        let mut species = self.species;
        ui.horizontal(|ui| {
            let name = RichText::new(species).size(15.0).color(ACCENT);
            ComboBox::from_id_salt("machine").height(420.0).selected_text(name).show_ui(ui, |ui| {
                for (_, other) in ranked_species(session.world()) {
                    ui.selectable_value(&mut species, other.name, other.name);
                }
            });
            if session.scenario().lesson.is_none() && ui.button("New species").clicked() {
                self.nursery = Some(Nursery::new(ui.ctx(), &session.scenario().catalogue));
                self.is_inspecting = false;
            }
            let how = if session.is_in_a_page() { "kept in this browser, as" } else { "written to" };
            let file = session.file().map(|path| format!("Edits are {how} {}", path.display()));
            note(ui, file.unwrap_or("Your first edit makes a file of your own.".to_owned()));
        });
        self.turn_to(species);
    }

    fn choose(&mut self, place: Place) {
        if self.chosen != place {
            let left = std::mem::replace(&mut self.chosen, place);
            self.drafts.turn(left, &self.chosen);
        }
    }

    fn carry_out(&mut self, session: &mut Session, edit: Option<Edit>, next: Option<Place>) {
        if edit.is_some() || next.is_some() {
            let refusal = |edit: &Edit| {
                let places = if edit.changes_the_shape() { self.canvas.places() } else { Vec::new() };
                session.edit(self.species, places, edit).err()
            };
            self.refusal = edit.as_ref().and_then(refusal).map(|error| error.in_a_line());
        }
        if let Some(next) = next.filter(|_| self.refusal.is_none()) {
            self.choose(next);
            self.drafts.wants_a_name = edit.is_some_and(|edit| edit.adds_something());
        }
    }

    /// Deletes the chosen state, edge or ability. Returns whether there was one.
    pub fn delete(&mut self, session: &mut Session) -> bool {
        let has_chosen = self.chosen != Place::Species && !self.is_inspecting;
        self.carry_out(session, has_chosen.then(|| Edit::Delete(self.chosen.clone())), None);
        has_chosen
    }
}

fn place_of(chart: &Chart, edge: EdgeIndex) -> Place {
    let edge = chart.edge(edge);
    Place::Item(edge.owner.map(|owner| chart.state(owner).name.to_owned()), List::Edges, edge.reason.to_owned())
}

/// The edit that a gesture makes, and what is chosen after it.
fn meaning_of(gesture: Gesture, chart: &Chart, machine: &Table) -> (Option<Edit>, Place) {
    let name = |state| chart.state(state).name.to_owned();
    match gesture {
        Gesture::ChooseNothing => (None, Place::Species),
        Gesture::ChooseState(state) => (None, Place::State(name(state))),
        Gesture::ChooseEdge(edge) => (None, place_of(chart, edge)),
        Gesture::AddState(at) => form::new_state(machine, Some(at)),
        Gesture::Join(from, to) => form::new_item(machine, Some(name(from)), List::Edges, Some(name(to))),
        Gesture::Retarget(edge, to) => {
            (Some(form::retarget(&place_of(chart, edge), Some(name(to)))), place_of(chart, edge))
        }
        Gesture::Move { state, parent, places } => {
            let moves = places.into_iter().map(|(inner, at)| Edit::placing(chart.state(inner).name, at));
            let nesting = (parent != chart.state(state).parent).then(|| Edit::Nest(name(state), parent.map(name)));
            (Some(Edit::Several(moves.chain(nesting).collect())), Place::State(name(state)))
        }
    }
}
