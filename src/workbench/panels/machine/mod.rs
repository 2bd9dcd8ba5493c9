//! The machine's own view: a large picture of any species' machine, which is an editor if the species has a file.

mod canvas;
mod field;
mod form;
mod hover;

use std::sync::Arc;

use egui::{ComboBox, Frame, Margin, Panel, RichText, ScrollArea, Ui};
use toml::Table;

use self::canvas::{Canvas, Gesture};
use self::field::Drafts;
use self::form::Form;
use super::widgets::{main_species, note, ranked_species};
use crate::error::Result;
use crate::language::{Edit, List, Place};
use crate::space::Id;
use crate::species::Catalogue;
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BAD};
use antnest_machine::chart::{Chart, EdgeIndex};

#[derive(Default)]
pub(super) struct MachineView {
    species: &'static str,
    /// The creature that was selected when the species was last chosen.
    followed: Option<Id>,
    chosen: Place,
    canvas: Canvas,
    drafts: Drafts,
    /// Why the last edit was refused.
    refusal: Option<String>,
    /// The species' machine, or why it has no file, and the catalogue that this was worked out for.
    machine: Option<(Arc<Catalogue>, Result<Table>)>,
}

impl MachineView {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.choose_species(ui, session);
        if self.machine.as_ref().is_none_or(|(catalogue, _)| !Arc::ptr_eq(catalogue, &session.scenario().catalogue)) {
            self.machine = Some((session.scenario().catalogue.clone(), session.scenario().machine(self.species)));
        }
        let Some((_, machine)) = self.machine.clone() else { return };
        let Ok(species) = session.world().catalogue().find_species(self.species) else {
            return drop(note(ui, "Nobody lives here yet. Use the Drop tool."));
        };
        let (mut edit, mut next) = (None, None);
        match &machine {
            Ok(machine) => {
                if self.chosen.find(machine).is_none() {
                    self.choose(Place::Species);
                }
                let frame = Frame::new().inner_margin(Margin { left: 10, ..Margin::ZERO });
                let side = Panel::right("form").frame(frame).resizable(false).show_separator_line(false);
                side.exact_size((0.34 * ui.available_width()).clamp(220.0, 340.0)).show(ui, |ui| {
                    self.refusal.iter().for_each(|why| drop(ui.label(RichText::new(why).small().color(BAD))));
                    let (species, drafts) = (self.species, &mut self.drafts);
                    let mut form = Form { machine, species, session, drafts, edit: None, next: None };
                    ScrollArea::vertical()
                        .id_salt(&self.chosen)
                        .auto_shrink(false)
                        .show(ui, |ui| form.show(ui, &self.chosen));
                    (edit, next) = (form.edit, form.next);
                });
                note(
                    ui,
                    "Click a state or an arrow to edit it. Drag from one state to another to draw an edge, or drag an arrow to a new target.",
                );
            }
            Err(_) => {
                note(
                    ui,
                    format!(
                        "`{}` is written only in Rust, so it can't be edited here. Its constants can be: press K.",
                        self.species
                    ),
                );
            }
        }

        let chart = session.world().catalogue().species(species).chart.clone();
        let gesture = self.canvas.show(ui, session, species, &self.chosen, machine.is_ok());
        if let (Some(gesture), Ok(machine)) = (gesture, &machine) {
            let (more, place) = meaning_of(gesture, &chart, machine);
            (edit, next) = (edit.or(more), Some(place));
        }
        self.carry_out(session, edit, next);
    }

    /// It follows the selected creature's species, until another is chosen.
    fn choose_species(&mut self, ui: &mut Ui, session: &Session) {
        let (world, mut species) = (session.world(), self.species);
        let selection = session.selection.filter(|it| self.followed.replace(it.id) != Some(it.id)).map(|it| it.species);
        let is_here = world.species_taking_part().any(|(_, it)| it.name == species);
        if let Some(index) = selection.or_else(|| main_species(world).filter(|_| !is_here)) {
            species = world.catalogue().species(index).name;
        }
        ui.horizontal(|ui| {
            ComboBox::from_id_salt("machine")
                .height(420.0)
                .selected_text(RichText::new(species).size(15.0).color(ACCENT))
                .show_ui(ui, |ui| {
                    ranked_species(world)
                        .iter()
                        .for_each(|(_, it)| drop(ui.selectable_value(&mut species, it.name, it.name)));
                });
            let how = if session.is_in_a_page() { "kept in this browser, as" } else { "written to" };
            let file = session.file().map(|path| format!("Edits are {how} {}", path.display()));
            if self.machine.as_ref().is_some_and(|(_, machine)| machine.is_ok()) {
                note(ui, file.unwrap_or("Your first edit copies this scenario to a file of your own.".to_owned()));
            }
        });
        if species != self.species {
            *self = Self { species, followed: self.followed, ..Self::default() };
        }
    }

    fn choose(&mut self, place: Place) {
        if self.chosen != place {
            self.chosen = place;
            self.drafts.clear();
        }
    }

    fn carry_out(&mut self, session: &mut Session, edit: Option<Edit>, next: Option<Place>) {
        if edit.is_some() || next.is_some() {
            self.refusal =
                edit.as_ref().and_then(|edit| session.edit(self.species, edit).err()).map(|it| it.in_a_line());
        }
        if let Some(next) = next.filter(|_| self.refusal.is_none()) {
            self.choose(next);
            self.drafts.wants_a_name = matches!(edit, Some(Edit::AddState(_) | Edit::AddItem(..)));
        }
    }

    /// Returns whether a state or an edge was chosen.
    pub fn delete(&mut self, session: &mut Session) -> bool {
        let has_chosen = self.chosen != Place::Species;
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
        Gesture::AddState => form::new_state(machine),
        Gesture::Join(from, to) => form::new_item(machine, Some(name(from)), List::Edges, Some(name(to))),
        Gesture::Retarget(edge, to) => {
            (Some(form::retarget(&place_of(chart, edge), Some(name(to)))), place_of(chart, edge))
        }
    }
}
