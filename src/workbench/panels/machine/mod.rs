//! The Machine view: choosing a species, and giving the editor that species' machine and live figures.

mod hover;
mod nursery;

use std::sync::Arc;

use egui::{ComboBox, Frame, Margin, Panel, RichText, Ui};

use self::nursery::NewSpeciesForm;
use super::colony::rates;
use super::creature;
use super::editor::{DiagramPiece, EditRequest, Editor, Subject};
use super::widgets::{listed_species, name_widget, note, scrolling};
use crate::document::Document;
use crate::space::SpeciesIndex;
use crate::workbench::command::{Alter, Notice};
use crate::workbench::numbers::thousands;
use crate::workbench::session::{Event, Session};
use crate::workbench::theme::ACCENT;
use crate::world::World;
use antnest_machine::diagram::Emphasis;
use antnest_machine::file::{MachineFile, Place};

#[derive(Default)]
pub(super) struct MachineView {
    species: &'static str,
    editor: Editor,
    /// Whether the selected creature's inspector has taken the place of the form.
    is_inspecting: bool,
    /// The form for a new species, which replaces the usual form while it is open.
    nursery: Option<NewSpeciesForm>,
    /// The species' machine, if it has a file, and the level that this was worked out from.
    machine: Option<(Arc<Document>, Option<Arc<MachineFile>>)>,
}

impl MachineView {
    pub fn follow(&mut self, event: &Event, session: &Session) {
        let world = session.world();
        match (event, session.playback.selection) {
            (Event::Selected, Some(selection)) => {
                self.is_inspecting = true;
                // In a lesson, a click on a leaf or a spider should not take the learner's machine away.
                if session.scenario().nearest_lesson().is_none() {
                    self.turn_to(world.catalogue().species(selection.species).name, world);
                }
            }
            (Event::SpeciesAdded(name), _) => self.turn_to(name, world),
            (Event::Refused(error), _) if let Some(nursery) = &mut self.nursery => nursery.refuse(error),
            _ => self.editor.follow(event, self.species),
        }
    }

    pub fn go_to(&mut self, species: &str, place: &Place, session: &Session) {
        self.turn_to(species, session.world());
        self.editor.choose(place.clone());
        self.is_inspecting = false;
        self.nursery = None;
    }

    fn turn_to(&mut self, species: &str, world: &World) {
        let known = world.catalogue().species.iter().map(|it| it.name).find(|&name| name == species);
        if let Some(species) = known.filter(|&species| species != self.species) {
            (self.species, self.machine, self.nursery) = (species, None, None);
            self.editor.begin_another_machine();
        }
    }

    pub fn is_editing_a_part(&self) -> bool {
        *self.editor.chosen() != Place::Machine && !self.is_inspecting
    }

    pub fn delete_the_part(&mut self, session: &Session) {
        match self.editor.delete_by_key() {
            Some(request) => self.send(request, session),
            None => session.send(Notice::Say(format!("To delete {}, click it first.", self.editor.chosen()))),
        }
    }

    fn send(&self, request: EditRequest, session: &Session) {
        match request {
            EditRequest::Typing(typing) => session.send(typing),
            EditRequest::Edit { places, edit } => session.send(Alter::Machine { species: self.species, places, edit }),
        }
    }

    /// Shows the form beside the diagram. If the inspector's `breaks_on_any` setting is given, the user may switch to
    /// the inspector here too.
    pub fn show_the_side(&mut self, ui: &mut Ui, session: &Session, breaks_on_any: Option<&mut bool>) {
        let listed = listed_species(session.world());
        if !listed.contains(&self.species) {
            self.turn_to(listed.first().unwrap_or(&""), session.world());
        }
        let frame = Frame::new().inner_margin(Margin { left: 10, ..Margin::ZERO });
        let side = Panel::right("form").frame(frame).resizable(false).show_separator_line(false);
        side.exact_size((0.38 * ui.available_width()).clamp(220.0, 340.0)).show(ui, |ui| {
            let selection = session.playback.selection.filter(|_| breaks_on_any.is_some());
            self.is_inspecting &= selection.is_some();
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.is_inspecting, false, "Edit");
                if let Some(selection) = selection {
                    let name = session.world().name_of(selection.id);
                    ui.selectable_value(&mut self.is_inspecting, true, format!("Inspect {name}"));
                } else {
                    ui.add_enabled(false, egui::Button::new("Inspect")).on_disabled_hover_text("Click a creature");
                }
                self.editor.show_the_words_button(ui);
            });
            ui.separator();
            let original = self.editable(session).map(|_| self.species);
            match (breaks_on_any.filter(|_| self.is_inspecting), &mut self.nursery) {
                (Some(on_any), _) => scrolling(ui, "inspector", |ui| creature::inspect(ui, session, on_any, false)),
                (None, Some(nursery)) => {
                    if nursery.show(ui, session, original) {
                        self.nursery = None;
                    }
                }
                (None, None) => self.show_the_form(ui, session),
            }
        });
        let beside = ui.max_rect().right_top() + egui::vec2(20.0, 0.0);
        self.editor.show_the_words(ui, beside, &session.scenario().catalogue.reference(self.species));
    }

    fn show_the_form(&mut self, ui: &mut Ui, session: &Session) {
        let Some(machine) = self.editable(session) else {
            if !session.run.has_own_machines() {
                note(ui, "This machine is not the open level's, so it can't be edited here.");
            } else if !self.species.is_empty() {
                let species = self.species;
                note(
                    ui,
                    format!("`{species}` has no file, so its states can't be edited. Its constants can: press K."),
                );
            }
            return;
        };
        let words = &session.scenario().catalogue.reference(self.species);
        let work = &session.work;
        let subject = Subject { name: self.species, machine: &machine, words, work: work.id(), drafts: &work.drafts };
        for request in self.editor.show_the_form(ui, subject) {
            self.send(request, session);
        }
    }

    pub fn show_the_picture(&mut self, ui: &mut Ui, session: &Session) {
        self.choose_species(ui, session);
        let Ok(species) = session.world().catalogue().find_species(self.species) else {
            note(ui, "Nobody lives here yet. Use the Drop tool, or make a new species.");
            return;
        };
        let machine = self.editable(session);
        if machine.is_some() {
            note(
                ui,
                "Click a state or an arrow to edit it. Drag a state onto another for an edge, or to free ground to move it.",
            );
        }
        let chart = &session.world().catalogue().species(species).chart;
        let tooltip = |ui: &mut Ui, piece| match piece {
            DiagramPiece::State(state) => hover::state(ui, session, species, state),
            DiagramPiece::Edge(edge) => hover::edge(ui, session, species, edge),
        };
        let (is_used, request) =
            self.editor.show_the_picture(ui, chart, machine.as_deref(), live(session, species), &tooltip);
        self.is_inspecting &= !is_used;
        if let Some(request) = request {
            self.send(request, session);
        }
    }

    /// The species' machine, with the values that the level gives its constants, unless it has no file or is someone else's.
    fn editable(&mut self, session: &Session) -> Option<Arc<MachineFile>> {
        let scenario = session.scenario();
        if self.machine.as_ref().is_none_or(|(document, _)| !Arc::ptr_eq(document, &scenario.document)) {
            let machine = scenario.machine_with_its_values(self.species).ok().map(Arc::new);
            self.machine = Some((scenario.document.clone(), machine));
        }
        self.machine.as_ref()?.1.clone().filter(|_| session.run.has_own_machines())
    }

    fn choose_species(&mut self, ui: &mut Ui, session: &Session) {
        let mut species = self.species;
        ui.horizontal(|ui| {
            let name = RichText::new(species).size(15.0).color(ACCENT);
            let list = ComboBox::from_id_salt("machine").height(420.0).selected_text(name).show_ui(ui, |ui| {
                for other in listed_species(session.world()) {
                    ui.selectable_value(&mut species, other, other);
                }
            });
            name_widget(ui, list.response.id, "Species");
            if !session.scenario().is_an_answer && ui.button("New species").clicked() {
                self.nursery = Some(NewSpeciesForm::new(ui.ctx(), &session.scenario().catalogue));
                self.is_inspecting = false;
            }
            match session.work.file() {
                Some(path) => note(ui, format!("Edits are written to {}", path.display())),
                None if session.is_in_a_page() => note(ui, session.host.storage().in_short()),
                None => note(ui, "Your first edit makes a file of your own."),
            };
        });
        self.turn_to(species, session.world());
    }
}

/// What to highlight: the selected creature's state and last edge, or else the counts and rates of the whole species.
fn live(session: &Session, species: SpeciesIndex) -> Emphasis {
    let world = session.world();
    let chart = &world.catalogue().species(species).chart;
    match session.selected().filter(|entity| entity.species == species) {
        Some(entity) => {
            let latest = session.run.history.transitions_of(entity.id()).next();
            let edge = latest.and_then(|it| chart.edge_taken([it.from, it.to, it.reason]));
            Emphasis { active: Some(entity.brain.current()), edge, ..Emphasis::default() }
        }
        None => Emphasis {
            counts: chart.all_states().map(|state| thousands(world.census().of(species).count_in(state))).collect(),
            rates: rates(session, species),
            ..Emphasis::default()
        },
    }
}
