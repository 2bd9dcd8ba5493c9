//! The form beside the picture, for whatever is chosen: the species, a state, an edge or an ability.

use egui::{Button, CollapsingHeader, ComboBox, RichText, Ui};
use toml::{Table, Value};

use super::super::widgets::{note, section};
use super::field::{Drafts, Field, Holds};
use crate::error::{Error, Result};
use crate::language::{Edit, List, Place};
use crate::workbench::session::Session;
use crate::workbench::theme::{FAINT, TEXT};

const BACK: &str = "(back where it came from)";
const NOTHING: &str = "(nothing)";

pub(super) struct Form<'a> {
    pub machine: &'a Table,
    pub species: &'a str,
    pub session: &'a Session,
    pub drafts: &'a mut Drafts,
    /// The edit that the user has asked for in this frame.
    pub edit: Option<Edit>,
    /// The part of the machine that the form should show next.
    pub next: Option<Place>,
}

impl Form<'_> {
    pub fn show(&mut self, ui: &mut Ui, place: &Place) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            if ui.button("Add a state").on_hover_text("Or double-click the background").clicked() {
                self.ask(new_state(self.machine, None));
            }
            if *place == Place::Species {
                return;
            }
            if ui.button("Delete").on_hover_text("Delete what is chosen").clicked() {
                self.edit = Some(Edit::Delete(place.clone()));
            }
            self.checkbox(ui, place, "off", "Off", "Keep it in the file, but leave it out of the machine");
            if ui.button("Memory").on_hover_text("Show the machine's memory and constants").clicked() {
                self.next = Some(Place::Species);
            }
        });
        match place {
            Place::State(name) => self.state(ui, place, name),
            Place::Item(owner, list, name) => self.item(ui, place, owner, *list, name),
            _ => self.whole(ui),
        }
    }

    fn whole(&mut self, ui: &mut Ui) {
        section(ui, "Starts in");
        if let Some(start) = choice(ui, "start", &self.text(&Place::Species, "start"), Place::states(self.machine)) {
            self.edit = Some(Edit::Set(Place::Species, "start".into(), Some(start.into())));
        }
        self.list(ui, None, List::Edges, "Edges from any state");
        let is_off = |name: &String| self.is_ticked(&Place::State(name.clone()), "off");
        for name in Vec::from_iter(Place::states(self.machine).into_iter().filter(is_off)) {
            if ui.button(format!("The state {name} is off")).clicked() {
                self.next = Some(Place::State(name));
            }
        }
        ui.add_space(8.0);
        for (kind, title, hint) in [
            ("memory", "Memory", "such as: frights = \"number\""),
            ("shared", "Memory that its colony shares", "such as: alarm = \"number\""),
            ("constants", "Constants", "such as: shyness = 40"),
            ("let", "Named expressions", "such as: danger = \"look_for('spider', 50)\""),
        ] {
            CollapsingHeader::new(title).show(ui, |ui| self.declarations(ui, kind, hint));
        }
    }

    fn state(&mut self, ui: &mut Ui, place: &Place, name: &str) {
        section(ui, "State");
        let rename = |new: &str| Ok(Edit::RenameState(name.to_owned(), new.to_owned()));
        if let Some(new) = self.field(ui, "name", name, ("its name", Holds::Name), rename) {
            self.next = Some(Place::State(new));
        }
        self.line(ui, place, "about", ("what it does here, in a line", Holds::Words));
        self.actions(ui, place, "entry", "Entry: once, on the way in");
        self.actions(ui, place, "think", "Think: on every tick");
        self.list(ui, Some(name), List::Edges, "Ways out, in order");
        self.list(ui, Some(name), List::Abilities, "What it can do here");
        self.actions(ui, place, "exit", "Exit: once, on any way out");

        section(ui, "Within");
        let others = Place::states(self.machine).into_iter().filter(|other| other != name);
        let within = Some(self.text(place, "within")).filter(|it| !it.is_empty()).unwrap_or(NOTHING.into());
        if let Some(parent) = choice(ui, "within", &within, [NOTHING.to_owned()].into_iter().chain(others)) {
            self.edit = Some(Edit::Nest(name.to_owned(), Some(parent).filter(|it| it != NOTHING)));
        }
        let mut children = Place::states(self.machine);
        children.retain(|child| self.text(&Place::State(child.clone()), "within") == name);
        if !children.is_empty() {
            section(ui, "Its first child");
            if let Some(first) = choice(ui, "first", &self.text(place, "first"), children) {
                self.edit = Some(Edit::Set(place.clone(), "first".into(), Some(first.into())));
            }
            self.checkbox(ui, place, "remembers", "Remembers", "Entering it goes to the child that was last active");
        }
        ui.horizontal(|ui| {
            self.checkbox(
                ui,
                place,
                "final",
                "Final",
                "Within a parent: that is done. At the top: edges from any state do not apply",
            );
            self.checkbox(ui, place, "patient", "Patient", "Standing still here is not being stuck");
        });
    }

    fn item(&mut self, ui: &mut Ui, place: &Place, owner: &Option<String>, list: List, name: &str) {
        let from = owner.as_deref().unwrap_or("any state");
        section(
            ui,
            &if list == List::Edges { format!("Edge from {from}: its reason") } else { format!("Ability of {from}") },
        );
        let rename = |new: &str| Ok(Edit::Set(place.clone(), list.naming().into(), Some(new.into())));
        if let Some(new) = self.field(ui, "name", name, ("in plain words", Holds::Name), rename) {
            self.next = Some(Place::Item(owner.clone(), list, new));
        }
        section(ui, "When");
        self.line(ui, place, "when", ("such as after(2)", Holds::Condition));
        if list == List::Edges {
            section(ui, "Go to");
            let to = if self.is_ticked(place, "back") { BACK.to_owned() } else { self.text(place, "to") };
            if let Some(to) = choice(ui, "to", &to, Place::states(self.machine).into_iter().chain([BACK.to_owned()])) {
                self.edit = Some(retarget(place, Some(to).filter(|to| to != BACK)));
            }
        }
        let (key, title) = if list == List::Edges { ("then", "Then, on the way") } else { ("do", "Do") };
        self.actions(ui, place, key, title);
        self.list(ui, owner.as_deref(), list, "The order in which they are checked");
    }

    /// Lists a state's edges or abilities, with buttons to choose, reorder and add them.
    fn list(&mut self, ui: &mut Ui, owner: Option<&str>, list: List, title: &str) {
        section(ui, title);
        let names = list.names(self.machine, owner);
        for (number, name) in names.iter().enumerate() {
            let place = Place::Item(owner.map(str::to_owned), list, name.clone());
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (arrow, by, can, hint) in
                    [("⏶", -1, number > 0, "Sooner"), ("⏷", 1, number + 1 < names.len(), "Later")]
                {
                    if ui.add_enabled(can, Button::new(arrow).small()).on_hover_text(hint).clicked() {
                        self.edit = Some(Edit::MoveItem(place.clone(), by));
                    }
                }
                let text = RichText::new(format!("{}. {name}", number + 1));
                let text =
                    if self.is_ticked(&place, "off") { text.strikethrough().color(FAINT) } else { text.color(TEXT) };
                if ui.add(Button::selectable(false, text).truncate()).clicked() {
                    self.next = Some(place);
                }
            });
        }
        if ui.small_button(if list == List::Edges { "Add an edge" } else { "Add an ability" }).clicked() {
            let to = (list == List::Edges).then(|| self.text(&Place::Species, "start"));
            self.ask(new_item(self.machine, owner.map(str::to_owned), list, to));
        }
    }

    /// Shows a field for each action, and an empty one to add another. Emptying a field removes its action.
    fn actions(&mut self, ui: &mut Ui, place: &Place, key: &str, title: &str) {
        section(ui, title);
        let old = lines(place.find(self.machine), key);
        for (number, text) in old.iter().map(String::as_str).chain([""]).enumerate() {
            self.field(ui, (key, number), text, ("add an action", Holds::Action), |text| {
                let mut new = old.clone();
                new.splice(number..old.len().min(number + 1), (!text.is_empty()).then(|| text.to_owned()));
                let is_needed = !new.is_empty() || key == "do";
                Ok(Edit::Set(place.clone(), key.into(), is_needed.then(|| new.into())))
            });
        }
    }

    /// Shows a species' memory, constants or named expressions, each as a line of TOML.
    fn declarations(&mut self, ui: &mut Ui, kind: &'static str, hint: &str) {
        let old = Place::Names(kind).find(self.machine).into_iter().flatten();
        for declared in old.map(Some).chain([None]) {
            let name = declared.map(|(name, _)| name);
            // A constant that has a range, a unit and so on shows only its value, and an edit keeps the rest.
            let details = declared.and_then(|(_, value)| value.as_table()).filter(|it| it.contains_key("value"));
            let line = |(name, value): (&String, &Value)| {
                format!("{} = {}", toml_edit::Key::new(name), details.map_or(value, |details| &details["value"]))
            };
            let with_details = |value: Value| match details.filter(|_| !value.is_table()) {
                Some(details) => Table::from_iter(details.clone().into_iter().chain([("value".into(), value)])).into(),
                None => value,
            };
            let text = declared.map(line).unwrap_or_default();
            self.field(ui, (kind, name), &text, (hint, Holds::Words), |text| {
                let new: Table = text
                    .parse()
                    .map_err(|_| Error::input("that is not `NAME = VALUE`", format!("write it like {hint}")))?;
                let removal = name
                    .filter(|name| !new.contains_key(*name))
                    .map(|name| Edit::Set(Place::Names(kind), name.clone(), None));
                let set = |(name, value)| Edit::Set(Place::Names(kind), name, Some(with_details(value)));
                Ok(Edit::Several(removal.into_iter().chain(new.into_iter().map(set)).collect()))
            });
            if let Some(about) = details.and_then(|details| details.get("about")?.as_str()) {
                note(ui, about);
            }
        }
        note(ui, "Empty a line to remove it.");
    }

    fn line(&mut self, ui: &mut Ui, place: &Place, key: &str, (hint, holds): (&str, Holds)) {
        self.field(ui, key, &self.text(place, key), (hint, holds), |text| {
            let is_needed = !text.is_empty() || holds == Holds::Condition;
            Ok(Edit::Set(place.clone(), key.into(), is_needed.then(|| text.into())))
        });
    }

    /// Returns the new text, once it has been accepted. `name` makes the field's id. It must not include the name of
    /// the state or edge, or a rename would take the focus from the next field.
    fn field(
        &mut self,
        ui: &mut Ui,
        name: impl std::hash::Hash + std::fmt::Debug,
        text: &str,
        (hint, holds): (&str, Holds),
        edit: impl Fn(&str) -> Result<Edit>,
    ) -> Option<String> {
        let field = Field {
            id: egui::Id::new(("machine field", name)),
            text,
            hint,
            holds,
            species: self.species,
            session: self.session,
        };
        let (text, edit) = self.drafts.show(ui, field, edit)?;
        self.edit = Some(edit);
        Some(text)
    }

    fn checkbox(&mut self, ui: &mut Ui, place: &Place, key: &str, label: &str, hint: &str) {
        let mut is_ticked = self.is_ticked(place, key);
        if ui.checkbox(&mut is_ticked, label).on_hover_text(hint).changed() {
            self.edit = Some(Edit::Set(place.clone(), key.into(), is_ticked.then_some(true.into())));
        }
    }

    fn ask(&mut self, (edit, next): (Option<Edit>, Place)) {
        self.edit = edit;
        self.next = Some(next);
    }

    fn text(&self, place: &Place, key: &str) -> String {
        lines(place.find(self.machine), key).concat()
    }

    fn is_ticked(&self, place: &Place, key: &str) -> bool {
        self.text(place, key) == "true"
    }
}

/// A value, or a list's items, as text.
pub(super) fn lines(table: Option<&Table>, key: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    match table.and_then(|table| table.get(key)) {
        Some(Value::Array(items)) => items.iter().map(text).collect(),
        one => one.into_iter().map(text).collect(),
    }
}

/// Shows a drop-down list. Returns what was picked, if that differs from `current`.
fn choice(ui: &mut Ui, id: &str, current: &str, choices: impl IntoIterator<Item = String>) -> Option<String> {
    let list = |ui: &mut Ui| choices.into_iter().filter(|it| ui.selectable_label(it == current, it).clicked()).last();
    ComboBox::from_id_salt(id)
        .selected_text(current)
        .truncate()
        .show_ui(ui, list)
        .inner
        .flatten()
        .filter(|it| it != current)
}

fn unused(stem: &str, taken: &[String]) -> String {
    let mut names = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem} {number}") });
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

pub(super) fn new_state(machine: &Table, at: Option<glam::Vec2>) -> (Option<Edit>, Place) {
    let name = unused("new state", &Place::states(machine));
    let edits = [Edit::AddState(name.clone())].into_iter().chain(at.map(|at| Edit::placing(&name, at)));
    (Some(Edit::Several(edits.collect())), Place::State(name))
}

pub(super) fn new_item(
    machine: &Table,
    owner: Option<String>,
    list: List,
    to: Option<String>,
) -> (Option<Edit>, Place) {
    let name =
        unused(if list == List::Edges { "new edge" } else { "new ability" }, &list.names(machine, owner.as_deref()));
    let place = Place::Item(owner, list, name);
    (Some(Edit::AddItem(place.clone(), to)), place)
}

/// The edit that points an edge at another state. With no target, the edge goes back to the previous state.
pub(super) fn retarget(edge: &Place, to: Option<String>) -> Edit {
    let back = Edit::Set(edge.clone(), "back".into(), to.is_none().then_some(true.into()));
    Edit::Several(vec![Edit::Set(edge.clone(), "to".into(), to.map(Value::from)), back])
}
