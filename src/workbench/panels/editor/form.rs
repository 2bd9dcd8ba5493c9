//! The form beside the picture, for whatever is chosen: the whole machine, a state, an edge or an ability.

use antnest_machine::file::{Edit, Flag, MachineFile, NameTable, NewValue, Part, Place, WhichList};
use egui::{Button, CollapsingHeader, ComboBox, RichText, Ui};

use super::super::widgets::{name_widget, note, section};
use super::Subject;
use super::field::TextFields;
use crate::workbench::command::Typing;
use crate::workbench::theme::{FAINT, TEXT};
use crate::workbench::works::{Line, WhichLine};

pub(super) struct PartForm<'a> {
    pub subject: Subject<'a>,
    pub place: &'a Place,
    pub fields: &'a mut TextFields,
    /// What the user has done in its fields in this frame.
    pub typing: Vec<Typing>,
    /// The edit that they have asked for with a button.
    pub edit: Option<Edit>,
    /// The part that the form should show next.
    pub next: Option<Place>,
}

impl<'a> PartForm<'a> {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            if ui.button("Add a state").on_hover_text("Or double-click the background").clicked() {
                self.ask(new_state(self.subject.machine, None));
            }
            if *self.place == Place::Machine {
                return;
            }
            if ui.button("Delete").on_hover_text("Delete what is chosen").clicked() {
                self.edit = Some(Edit::Delete(self.place.clone()));
            }
            self.checkbox(ui, Flag::Off, "Off", "Keep it in the file, but leave it out of the machine");
            if ui.button("Memory").on_hover_text("Show the machine's memory and constants").clicked() {
                self.next = Some(Place::Machine);
            }
        });
        match self.place {
            gone if !self.subject.machine.has(gone) => self.what_is_left(ui),
            Place::Machine | Place::Declared(_) => self.whole(ui),
            Place::State(name) => self.state(ui, name),
            Place::Item(owner, WhichList::Edges, _) => self.edge(ui, owner.as_deref()),
            Place::Item(owner, WhichList::Abilities, _) => self.ability(ui, owner.as_deref()),
        }
    }

    fn what_is_left(&mut self, ui: &mut Ui) {
        note(ui, format!("The machine no longer has {}. This is what you were typing there.", self.place));
        let mut slots = Vec::from_iter(self.subject.drafts_at(self.place).map(|line| line.slot.clone()));
        slots.dedup();
        for slot in slots {
            self.field(ui, slot, "");
        }
    }

    fn whole(&mut self, ui: &mut Ui) {
        let machine = self.subject.machine;
        section(ui, "Starts in");
        if let Some(Some(state)) = choice(ui, "start", machine.start.as_deref(), self.states(), None) {
            self.set(NewValue::Start(state));
        }
        self.list(ui, None, WhichList::Edges, "Edges from any state");
        for (name, _) in machine.states.iter().filter(|(_, state)| state.off == Some(true)) {
            if ui.button(format!("The state {name} is off")).clicked() {
                self.next = Some(Place::State(name.clone()));
            }
        }
        ui.add_space(8.0);
        for (names, title, hint) in [
            (NameTable::Memory, "Memory", "such as: frights = \"number\""),
            (NameTable::Shared, "Shared memory", "such as: alarm = \"number\""),
            (NameTable::Constants, "Constants", "such as: shyness = 40"),
            (NameTable::Lets, "Named expressions", "such as: danger = \"look_for('spider', 50)\""),
        ] {
            let is_in_it = |line: &Line| matches!(line.slot, WhichLine::Declaration(its, _) if its == names);
            let has_a_draft = self.subject.drafts_at(&Place::Machine).any(is_in_it);
            CollapsingHeader::new(title)
                .open(has_a_draft.then_some(true))
                .show(ui, |ui| self.declarations(ui, names, hint));
        }
    }

    fn state(&mut self, ui: &mut Ui, name: &str) {
        let states = &self.subject.machine.states;
        let Some(state) = states.get(name) else { return };
        section(ui, "State");
        self.field(ui, WhichLine::Name, "its name");
        self.field(ui, WhichLine::About, "what it does here, in a line");
        self.actions(ui, Part::Entry, "Entry: once, on the way in");
        self.actions(ui, Part::Think, "Think: on every tick");
        self.list(ui, Some(name), WhichList::Edges, "Ways out, in order");
        self.list(ui, Some(name), WhichList::Abilities, "What it can do here");
        self.actions(ui, Part::Exit, "Exit: once, on any way out");

        section(ui, "Within");
        let others = self.states().filter(|&other| other != name);
        if let Some(parent) = choice(ui, "within", state.within.as_deref(), others, Some("(nothing)")) {
            self.edit = Some(Edit::Nest(name.to_owned(), parent));
        }
        let children = self.states().filter(|&child| states[child].within.as_deref() == Some(name));
        if children.clone().next().is_some() {
            section(ui, "Its first child");
            if let Some(Some(child)) = choice(ui, "first", state.first.as_deref(), children, None) {
                self.set(NewValue::First(child));
            }
            self.checkbox(ui, Flag::Remembers, "Remembers", "Entering it goes to the child that was last active");
        }
        ui.horizontal(|ui| {
            let about_final = "Within a parent: that is done. At the top: edges from any state do not apply";
            self.checkbox(ui, Flag::Final, "Final", about_final);
            self.checkbox(ui, Flag::Patient, "Patient", "Standing still here is not being stuck");
        });
    }

    fn edge(&mut self, ui: &mut Ui, owner: Option<&str>) {
        self.name_and_condition(ui, &format!("Edge from {}: its reason", owner.unwrap_or("any state")));
        section(ui, "Go to");
        let edge = self.subject.machine.edge(self.place).filter(|edge| edge.back != Some(true));
        let to = edge.and_then(|edge| edge.to.as_deref());
        if let Some(to) = choice(ui, "to", to, self.states(), Some("(back where it came from)")) {
            self.set(NewValue::Target(to));
        }
        self.actions(ui, Part::Then, "Then, on the way");
        self.list(ui, owner, WhichList::Edges, "The order in which they are checked");
        section(ui, "Weight");
        self.field(ui, WhichLine::Weight, "none");
        note(ui, "Edges next to each other that have weights are one choice. Of those that hold, one is drawn.");
    }

    fn ability(&mut self, ui: &mut Ui, owner: Option<&str>) {
        self.name_and_condition(ui, &format!("Ability of {}", owner.unwrap_or_default()));
        self.actions(ui, Part::Do, "Do");
        self.list(ui, owner, WhichList::Abilities, "The order in which they are checked");
    }

    fn name_and_condition(&mut self, ui: &mut Ui, title: &str) {
        section(ui, title);
        self.field(ui, WhichLine::Name, "in plain words");
        section(ui, "When");
        self.field(ui, WhichLine::When, "such as after(2)");
    }

    /// Lists some edges or abilities, with buttons to choose, reorder and add them.
    fn list(&mut self, ui: &mut Ui, owner: Option<&str>, list: WhichList, title: &str) {
        section(ui, title);
        let machine = self.subject.machine;
        let names = list.names(machine, owner);
        for (number, &name) in names.iter().enumerate() {
            let item = Place::Item(owner.map(str::to_owned), list, name.to_owned());
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (arrow, by, can, hint) in
                    [("⏶", -1, number > 0, "Sooner"), ("⏷", 1, number + 1 < names.len(), "Later")]
                {
                    let button = ui.add_enabled(can, Button::new(arrow).small()).on_hover_text(hint);
                    name_widget(ui, button.id, format_args!("{hint}: {name}"));
                    if button.clicked() {
                        self.edit = Some(Edit::MoveItem(item.clone(), by));
                    }
                }
                let weight = machine.edge(&item).and_then(|edge| edge.weight.as_ref());
                let weight = weight.map(|weight| format!(" (weight {})", weight.text)).unwrap_or_default();
                let text = RichText::new(format!("{}. {name}{weight}", number + 1));
                let text =
                    if machine.flag(&item, Flag::Off) { text.strikethrough().color(FAINT) } else { text.color(TEXT) };
                if ui.add(Button::selectable(false, text).truncate()).clicked() {
                    self.next = Some(item);
                }
            });
        }
        if ui.small_button(if list == WhichList::Edges { "Add an edge" } else { "Add an ability" }).clicked() {
            self.ask(new_item(machine, owner, list, machine.start.clone()));
        }
    }

    /// Shows a field for each action, and an empty one to add another.
    fn actions(&mut self, ui: &mut Ui, part: Part, title: &str) {
        section(ui, title);
        for number in 0..=self.subject.machine.actions(self.place, part).len() {
            self.field(ui, WhichLine::Action(part, number), "add an action");
        }
    }

    /// Shows a machine's memory, constants or named expressions, each as `NAME = VALUE`.
    fn declarations(&mut self, ui: &mut Ui, names: NameTable, hint: &str) {
        for declared in names.lines(self.subject.machine) {
            self.field(ui, WhichLine::Declaration(names, Some(declared.name)), hint);
            if names == NameTable::Constants && !declared.about.is_empty() {
                note(ui, declared.about);
            }
        }
        self.field(ui, WhichLine::Declaration(names, None), hint);
        note(ui, "Empty a line to remove it.");
    }

    fn field(&mut self, ui: &mut Ui, slot: WhichLine, hint: &str) {
        self.typing.extend(self.fields.show(ui, self.subject, Line { place: self.place.clone(), slot }, hint));
    }

    fn checkbox(&mut self, ui: &mut Ui, flag: Flag, label: &str, hint: &str) {
        let mut is_ticked = self.subject.machine.flag(self.place, flag);
        if ui.checkbox(&mut is_ticked, label).on_hover_text(hint).changed() {
            self.set(NewValue::Flag(flag, is_ticked));
        }
    }

    fn set(&mut self, setting: NewValue) {
        self.edit = Some(Edit::Set(self.place.clone(), setting));
    }

    fn ask(&mut self, (edit, next): (Option<Edit>, Place)) {
        self.edit = edit;
        self.next = Some(next);
    }

    fn states(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.subject.machine.states.keys().map(String::as_str)
    }
}

/// Shows a drop-down list of states, and of `none` if that is given. Returns what was picked, if that is not `current`.
fn choice<'a>(
    ui: &mut Ui,
    id: &str,
    current: Option<&str>,
    states: impl Iterator<Item = &'a str>,
    none: Option<&str>,
) -> Option<Option<String>> {
    let choices = states.map(Some).chain(none.map(|_| None));
    let list = |ui: &mut Ui| {
        choices.filter(|&it| ui.selectable_label(it == current, it.or(none).unwrap_or_default()).clicked()).last()
    };
    let shown = ComboBox::from_id_salt(id).selected_text(current.or(none).unwrap_or_default()).truncate();
    shown.show_ui(ui, list).inner.flatten().filter(|&it| it != current).map(|it| it.map(str::to_owned))
}

/// A part like this one, with a number after its name if the machine has that already.
fn unused(machine: &MachineFile, like: Place) -> Place {
    let numbered = (2..).map(|number| like.called(&format!("{} {number}", like.name())));
    [like.clone()].into_iter().chain(numbered).find(|place| !machine.has(place)).unwrap_or_default()
}

pub(super) fn new_state(machine: &MachineFile, at: Option<glam::Vec2>) -> (Option<Edit>, Place) {
    let state = unused(machine, Place::State("new state".to_owned()));
    let edits =
        [Edit::AddState(state.name().to_owned())].into_iter().chain(at.map(|at| Edit::placing(state.name(), at)));
    (Some(Edit::Several(edits.collect())), state)
}

/// A new ability, or a new edge that leads `to` a state.
pub(super) fn new_item(
    machine: &MachineFile,
    owner: Option<&str>,
    list: WhichList,
    to: Option<String>,
) -> (Option<Edit>, Place) {
    let name = if list == WhichList::Edges { "new edge" } else { "new ability" };
    let item = unused(machine, Place::Item(owner.map(str::to_owned), list, name.to_owned()));
    (Some(Edit::AddItem(item.clone(), to)), item)
}
