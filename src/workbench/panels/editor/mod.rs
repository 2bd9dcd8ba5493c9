//! The editor of a machine: a large diagram, and a form for whatever is chosen in it.
//!
//! It is given a [`Subject`], gives back [`EditRequest`]s, and knows no world.

mod canvas;
mod field;
mod form;
mod glossary;

use std::sync::Arc;

use egui::Ui;

pub(super) use self::canvas::DiagramPiece;
use self::canvas::{Canvas, Gesture};
use self::field::TextFields;
use self::form::PartForm;
use self::glossary::Glossary;
use super::widgets::{prose, scrolling};
use crate::catalogue::{ListedWord, Reference, Suggestion};
use crate::workbench::command::Typing;
use crate::workbench::session::{Drafts, Event};
use crate::workbench::theme::BAD;
use crate::workbench::works::{Field, Line, WorkId};
use antnest_machine::chart::{Chart, EdgeIndex};
use antnest_machine::diagram::Emphasis;
use antnest_machine::file::{Edit, MachineFile, NewValue, Place, WhichList};

/// A machine that can be edited.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub name: &'a str,
    /// What its file says.
    pub machine: &'a MachineFile,
    pub words: &'a dyn WordList,
    /// The work that it is part of, and what has been typed in that.
    pub work: WorkId,
    pub drafts: &'a Drafts,
}

impl<'a> Subject<'a> {
    /// The lines of one part that have drafts.
    fn drafts_at(self, place: &Place) -> impl Iterator<Item = &'a Line> {
        self.drafts.all().iter().filter_map(move |held| match &held.draft.field {
            Field::Line(of, line) if of == self.name && line.place == *place => Some(line),
            _ => None,
        })
    }
}

/// The words that a machine can use.
pub(super) trait WordList {
    /// Those that have this text in their names or their meanings.
    fn about(&self, text: &str) -> Vec<ListedWord>;

    /// What could finish the name that a line ends in.
    fn to_finish(&self, line: &str, may_act: bool) -> Vec<Suggestion>;

    /// The word whose brackets are open at the end of a line.
    fn being_called(&self, line: &str) -> Option<ListedWord>;
}

impl<H: antnest_machine::language::Host> WordList for Reference<'_, H> {
    fn about(&self, text: &str) -> Vec<ListedWord> {
        Reference::about(self, text)
    }

    fn to_finish(&self, line: &str, may_act: bool) -> Vec<Suggestion> {
        Reference::to_finish(self, line, may_act)
    }

    fn being_called(&self, line: &str) -> Option<ListedWord> {
        Reference::being_called(self, line)
    }
}

pub(super) enum EditRequest {
    Typing(Typing),
    /// `places` are edits that keep the states where they are drawn.
    Edit {
        places: Vec<Edit>,
        edit: Edit,
    },
}

#[derive(Default)]
pub(super) struct Editor {
    chosen: Place,
    /// What to choose once the edit that has been asked for is made.
    next: Option<Place>,
    /// Whether the last thing that the user did here was to click on the chosen part. Only then does a key delete it.
    is_pointed_at: bool,
    /// Why the last edit was refused.
    refusal: Option<String>,
    canvas: Canvas,
    fields: TextFields,
    glossary: Glossary,
}

impl Editor {
    pub fn chosen(&self) -> &Place {
        &self.chosen
    }

    pub fn choose(&mut self, place: Place) {
        self.chosen = place;
        self.refusal = None;
        self.is_pointed_at = false;
    }

    /// Starts afresh with another machine. The list of words stays as it is.
    pub fn begin_another_machine(&mut self) {
        *self = Self { glossary: std::mem::take(&mut self.glossary), ..Self::default() };
    }

    /// `name` is that of the machine on show.
    pub fn follow(&mut self, event: &Event, name: &str) {
        match event {
            Event::MachineEdited(edit) => {
                let next = self.next.take().unwrap_or_else(|| self.chosen.clone());
                self.choose(next);
                if edit.adds_something() {
                    self.fields.ask_for_a_name();
                }
            }
            Event::Refused(error) => {
                self.next = None;
                self.refusal = Some(error.in_a_line());
            }
            Event::Renamed(renaming) => self.chosen = renaming.place(name, &self.chosen),
            _ => {}
        }
    }

    pub fn show_the_words_button(&mut self, ui: &mut Ui) {
        ui.toggle_value(&mut self.glossary.is_open, "Words").on_hover_text("Every word, with an example");
    }

    /// Their window opens with its top left corner at `place`.
    pub fn show_the_words(&mut self, ui: &Ui, place: egui::Pos2, words: &dyn WordList) {
        if let Some(example) = self.glossary.show(ui, place, words, self.fields.can_insert()) {
            self.fields.insert(example);
        }
    }

    pub fn show_the_form(&mut self, ui: &mut Ui, subject: Subject) -> Vec<EditRequest> {
        // A part that goes while it is being typed in keeps its field, or else the next letters would be taken for keys.
        if !subject.machine.has(&self.chosen) && subject.drafts_at(&self.chosen).next().is_none() {
            self.choose(Place::Machine);
        }
        if let Some(why) = &self.refusal {
            prose(ui, why, 12.5, BAD);
        }
        let mut form = PartForm {
            subject,
            place: &self.chosen,
            fields: &mut self.fields,
            typing: Vec::new(),
            edit: None,
            next: None,
        };
        scrolling(ui, &self.chosen, |ui| form.show(ui));
        let PartForm { typing, edit, next, .. } = form;
        self.is_pointed_at &= !ui.ctx().text_edit_focused();
        typing.into_iter().map(EditRequest::Typing).chain(self.ask_for(edit, next)).collect()
    }

    /// Shows the diagram, with `tooltip` for what the pointer is over. It can be edited if its `machine` is given.
    /// Returns whether it was clicked or dragged, and the edit that this asks for.
    pub fn show_the_picture(
        &mut self,
        ui: &mut Ui,
        chart: &Arc<Chart>,
        machine: Option<&MachineFile>,
        mut emphasis: Emphasis,
        tooltip: &dyn Fn(&mut Ui, DiagramPiece),
    ) -> (bool, Option<EditRequest>) {
        emphasis.edge = chart.all_edges().find(|&edge| place_of(chart, edge) == self.chosen).or(emphasis.edge);
        emphasis.chosen = if let Place::State(name) = &self.chosen { chart.state_named(name) } else { None };
        let gesture = self.canvas.show(ui, chart, emphasis, machine.is_some(), tooltip);
        let Some((gesture, machine)) = gesture.zip(machine) else { return (false, None) };
        let (edit, next) = meaning_of(gesture, chart, machine);
        let request = self.ask_for(edit, Some(next));
        self.is_pointed_at = request.is_none();
        (true, request)
    }

    /// The request to delete the chosen part with a key, if it has just been clicked on.
    pub fn delete_by_key(&mut self) -> Option<EditRequest> {
        self.ask_for(self.is_pointed_at.then(|| Edit::Delete(self.chosen.clone())), None)
    }

    /// Asks for an edit, if there is one, and turns to the `next` part once that is made.
    fn ask_for(&mut self, edit: Option<Edit>, next: Option<Place>) -> Option<EditRequest> {
        let Some(edit) = edit else {
            if let Some(next) = next {
                self.choose(next);
            }
            return None;
        };
        self.next = next;
        let places = if edit.changes_the_shape() { self.canvas.places() } else { Vec::new() };
        Some(EditRequest::Edit { places, edit })
    }
}

pub(super) fn place_of(chart: &Chart, edge: EdgeIndex) -> Place {
    let edge = chart.edge(edge);
    Place::Item(edge.owner.map(|owner| chart.state(owner).name.to_owned()), WhichList::Edges, edge.reason.to_owned())
}

/// The edit that a gesture makes, and what is chosen after it.
fn meaning_of(gesture: Gesture, chart: &Chart, machine: &MachineFile) -> (Option<Edit>, Place) {
    let name = |state| chart.state(state).name.to_owned();
    match gesture {
        Gesture::ChooseNothing => (None, Place::Machine),
        Gesture::ChooseState(state) => (None, Place::State(name(state))),
        Gesture::ChooseEdge(edge) => (None, place_of(chart, edge)),
        Gesture::AddState(at) => form::new_state(machine, Some(at)),
        Gesture::Join(from, to) => form::new_item(machine, Some(&name(from)), WhichList::Edges, Some(name(to))),
        Gesture::Retarget(edge, to) => {
            (Some(Edit::Set(place_of(chart, edge), NewValue::Target(Some(name(to))))), place_of(chart, edge))
        }
        Gesture::Move { state, parent, places } => {
            let moves = places.into_iter().map(|(inner, at)| Edit::placing(chart.state(inner).name, at));
            let nesting = (parent != chart.state(state).parent).then(|| Edit::Nest(name(state), parent.map(name)));
            (Some(Edit::Several(moves.chain(nesting).collect())), Place::State(name(state)))
        }
    }
}
