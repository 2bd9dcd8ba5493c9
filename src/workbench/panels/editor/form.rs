//! The form beside the picture, for whatever is chosen: the whole machine, a state, an edge or an ability.

use egui::{Button, CollapsingHeader, ComboBox, RichText, Ui};
use toml::{Table, Value};

use super::super::widgets::{note, section};
use super::Subject;
use super::field::Fields;
use crate::language::{Edit, Place};
use crate::workbench::command::Typing;
use crate::workbench::theme::{FAINT, TEXT};
use crate::workbench::works::{Field, Line, Part, Slot, lines};

const BACK: &str = "(back where it came from)";
const NOTHING: &str = "(nothing)";

pub(super) struct Form<'a> {
    pub subject: Subject<'a>,
    pub part: &'a Part,
    pub fields: &'a mut Fields,
    /// What the user has done in its fields in this frame.
    pub typing: Vec<Typing>,
    /// The edit that they have asked for with a button.
    pub edit: Option<Edit>,
    /// The part that the form should show next.
    pub next: Option<Part>,
}

impl Form<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            if ui.button("Add a state").on_hover_text("Or double-click the background").clicked() {
                self.ask(new_state(self.subject.machine, None));
            }
            if *self.part == Part::Machine {
                return;
            }
            if ui.button("Delete").on_hover_text("Delete what is chosen").clicked() {
                self.edit = Some(Edit::Delete(self.part.place()));
            }
            self.checkbox(ui, "off", "Off", "Keep it in the file, but leave it out of the machine");
            if ui.button("Memory").on_hover_text("Show the machine's memory and constants").clicked() {
                self.next = Some(Part::Machine);
            }
        });
        match self.part {
            Part::Machine => self.whole(ui),
            Part::State(name) => self.state(ui, name),
            Part::Edge(from, _) => self.edge(ui, from.as_deref().unwrap_or("any state")),
            Part::Ability(state, _) => self.ability(ui, state),
        }
    }

    fn whole(&mut self, ui: &mut Ui) {
        section(ui, "Starts in");
        self.choice_of(ui, "start", self.states());
        self.list(ui, &Part::Edge(None, String::new()), "Edges from any state");
        for name in self.states() {
            let state = Part::State(name.clone());
            if self.is_ticked(&state, "off") && ui.button(format!("The state {name} is off")).clicked() {
                self.next = Some(state);
            }
        }
        ui.add_space(8.0);
        for (kind, title, hint) in [
            ("memory", "Memory", "such as: frights = \"number\""),
            ("shared", "Memory that its colony shares", "such as: alarm = \"number\""),
            ("constants", "Constants", "such as: shyness = 40"),
            ("let", "Named expressions", "such as: danger = \"look_for('spider', 50)\""),
        ] {
            let is_in_it = |field: &Field| matches!(field, Field::Line(of, Line { slot: Slot::Declaration(its, _), .. }) if of == self.subject.name && its == kind);
            let has_a_draft = self.subject.drafts.all().iter().any(|held| is_in_it(&held.draft.field));
            CollapsingHeader::new(title)
                .open(has_a_draft.then_some(true))
                .show(ui, |ui| self.declarations(ui, kind, hint));
        }
    }

    fn state(&mut self, ui: &mut Ui, name: &str) {
        section(ui, "State");
        self.field(ui, Slot::Name, "its name");
        self.field(ui, Slot::Key("about".into()), "what it does here, in a line");
        self.actions(ui, "entry", "Entry: once, on the way in");
        self.actions(ui, "think", "Think: on every tick");
        self.list(ui, &Part::Edge(Some(name.to_owned()), String::new()), "Ways out, in order");
        self.list(ui, &Part::Ability(name.to_owned(), String::new()), "What it can do here");
        self.actions(ui, "exit", "Exit: once, on any way out");

        section(ui, "Within");
        let others = self.states().into_iter().filter(|other| other != name);
        let within = Some(self.text(self.part, "within")).filter(|it| !it.is_empty()).unwrap_or(NOTHING.into());
        if let Some(parent) = choice(ui, "within", &within, [NOTHING.to_owned()].into_iter().chain(others)) {
            self.edit = Some(Edit::Nest(name.to_owned(), Some(parent).filter(|it| it != NOTHING)));
        }
        let mut children = self.states();
        children.retain(|child| self.text(&Part::State(child.clone()), "within") == name);
        if !children.is_empty() {
            section(ui, "Its first child");
            self.choice_of(ui, "first", children);
            self.checkbox(ui, "remembers", "Remembers", "Entering it goes to the child that was last active");
        }
        ui.horizontal(|ui| {
            let about_final = "Within a parent: that is done. At the top: edges from any state do not apply";
            self.checkbox(ui, "final", "Final", about_final);
            self.checkbox(ui, "patient", "Patient", "Standing still here is not being stuck");
        });
    }

    fn edge(&mut self, ui: &mut Ui, from: &str) {
        self.name_and_condition(ui, &format!("Edge from {from}: its reason"));
        section(ui, "Go to");
        let to = if self.is_ticked(self.part, "back") { BACK.to_owned() } else { self.text(self.part, "to") };
        if let Some(to) = choice(ui, "to", &to, self.states().into_iter().chain([BACK.to_owned()])) {
            self.edit = Some(retarget(self.part, Some(to).filter(|to| to != BACK)));
        }
        self.actions(ui, "then", "Then, on the way");
        self.list(ui, self.part, "The order in which they are checked");
    }

    fn ability(&mut self, ui: &mut Ui, state: &str) {
        self.name_and_condition(ui, &format!("Ability of {state}"));
        self.actions(ui, "do", "Do");
        self.list(ui, self.part, "The order in which they are checked");
    }

    fn name_and_condition(&mut self, ui: &mut Ui, title: &str) {
        section(ui, title);
        self.field(ui, Slot::Name, "in plain words");
        section(ui, "When");
        self.field(ui, Slot::Key("when".into()), "such as after(2)");
    }

    /// Lists the edges or abilities that are in one list with `item`, with buttons to choose, reorder and add them.
    fn list(&mut self, ui: &mut Ui, item: &Part, title: &str) {
        section(ui, title);
        let names = item.names_in_its_list(self.subject.machine);
        for (number, name) in names.iter().enumerate() {
            let item = item.called(name);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (arrow, by, can, hint) in
                    [("⏶", -1, number > 0, "Sooner"), ("⏷", 1, number + 1 < names.len(), "Later")]
                {
                    let button = ui.add_enabled(can, Button::new(arrow).small()).on_hover_text(hint);
                    super::super::name_widget(ui, button.id, format_args!("{hint}: {name}"));
                    if button.clicked() {
                        self.edit = Some(Edit::MoveItem(item.place(), by));
                    }
                }
                let text = RichText::new(format!("{}. {name}", number + 1));
                let text =
                    if self.is_ticked(&item, "off") { text.strikethrough().color(FAINT) } else { text.color(TEXT) };
                if ui.add(Button::selectable(false, text).truncate()).clicked() {
                    self.next = Some(item);
                }
            });
        }
        let is_an_edge = matches!(item, Part::Edge(..));
        if ui.small_button(if is_an_edge { "Add an edge" } else { "Add an ability" }).clicked() {
            let to = is_an_edge.then(|| self.text(&Part::Machine, "start"));
            self.ask(new_item(self.subject.machine, item, to));
        }
    }

    /// Shows a field for each action, and an empty one to add another.
    fn actions(&mut self, ui: &mut Ui, key: &str, title: &str) {
        section(ui, title);
        for number in 0..=lines(self.part.place().find(self.subject.machine), key).len() {
            self.field(ui, Slot::Action(key.to_owned(), number), "add an action");
        }
    }

    /// Shows a machine's memory, constants or named expressions, each as a line of TOML.
    fn declarations(&mut self, ui: &mut Ui, kind: &'static str, hint: &str) {
        for (name, declared) in Place::Names(kind).find(self.subject.machine).into_iter().flatten() {
            self.field(ui, Slot::Declaration(kind.to_owned(), Some(name.clone())), hint);
            if let Some(about) = declared.get("about").and_then(Value::as_str) {
                note(ui, about);
            }
        }
        self.field(ui, Slot::Declaration(kind.to_owned(), None), hint);
        note(ui, "Empty a line to remove it.");
    }

    fn field(&mut self, ui: &mut Ui, slot: Slot, hint: &str) {
        self.typing.extend(self.fields.show(ui, self.subject, Line { part: self.part.clone(), slot }, hint));
    }

    fn checkbox(&mut self, ui: &mut Ui, key: &str, label: &str, hint: &str) {
        let mut is_ticked = self.is_ticked(self.part, key);
        if ui.checkbox(&mut is_ticked, label).on_hover_text(hint).changed() {
            self.edit = Some(Edit::Set(self.part.place(), key.into(), is_ticked.then_some(true.into())));
        }
    }

    /// Shows a list to choose a key's state from.
    fn choice_of(&mut self, ui: &mut Ui, key: &str, states: Vec<String>) {
        if let Some(state) = choice(ui, key, &self.text(self.part, key), states) {
            self.edit = Some(Edit::Set(self.part.place(), key.into(), Some(state.into())));
        }
    }

    fn ask(&mut self, (edit, next): (Option<Edit>, Part)) {
        self.edit = edit;
        self.next = Some(next);
    }

    fn states(&self) -> Vec<String> {
        Place::states(self.subject.machine)
    }

    fn text(&self, part: &Part, key: &str) -> String {
        lines(part.place().find(self.subject.machine), key).concat()
    }

    fn is_ticked(&self, part: &Part, key: &str) -> bool {
        self.text(part, key) == "true"
    }
}

/// Shows a drop-down list. Returns what was picked, if that differs from `current`.
fn choice(ui: &mut Ui, id: &str, current: &str, choices: impl IntoIterator<Item = String>) -> Option<String> {
    let list = |ui: &mut Ui| choices.into_iter().filter(|it| ui.selectable_label(it == current, it).clicked()).last();
    let picked = ComboBox::from_id_salt(id).selected_text(current).truncate().show_ui(ui, list).inner.flatten();
    picked.filter(|it| it != current)
}

fn unused(stem: &str, taken: &[String]) -> String {
    let mut names = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem} {number}") });
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

pub(super) fn new_state(machine: &Table, at: Option<glam::Vec2>) -> (Option<Edit>, Part) {
    let name = unused("new state", &Place::states(machine));
    let edits = [Edit::AddState(name.clone())].into_iter().chain(at.map(|at| Edit::placing(&name, at)));
    (Some(Edit::Several(edits.collect())), Part::State(name))
}

/// A new edge or ability, in one list with `like`.
pub(super) fn new_item(machine: &Table, like: &Part, to: Option<String>) -> (Option<Edit>, Part) {
    let stem = if matches!(like, Part::Edge(..)) { "new edge" } else { "new ability" };
    let item = like.called(&unused(stem, &like.names_in_its_list(machine)));
    (Some(Edit::AddItem(item.place(), to)), item)
}

/// The edit that points an edge at another state. With no target, the edge goes back to the previous state.
pub(super) fn retarget(edge: &Part, to: Option<String>) -> Edit {
    let back = Edit::Set(edge.place(), "back".into(), to.is_none().then_some(true.into()));
    Edit::Several(vec![Edit::Set(edge.place(), "to".into(), to.map(Value::from)), back])
}
