//! A text field for one line of a machine, which offers completions and shows a mistake as you type.

use std::collections::HashMap;

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Modifiers, RichText, TextEdit, Ui};

use super::super::widgets::{note, prose};
use crate::error::Result;
use crate::language::{Edit, Place, Suggestion, suggestions};
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BAD, TEXT};

const MOST_SUGGESTIONS: usize = 6;
/// The condition of a new edge.
const PLACEHOLDER: &str = "false";

/// What kind of text a field holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// What a new state or edge is called, which is the first thing to type.
    Name,
    Words,
    Condition,
    Action,
}

/// What has been typed and not yet accepted. Text with a mistake stays here, so that it is not lost.
#[derive(Default)]
pub(super) struct Drafts {
    drafts: HashMap<Id, Typing>,
    set_aside: HashMap<Place, HashMap<Id, Typing>>,
    /// Whether the name field should take the focus, because a state or an edge has just been added.
    pub wants_a_name: bool,
    /// Whether a name has just been entered, so that a new edge's condition takes the focus next.
    has_just_named: bool,
    /// The condition or action field that last had the focus.
    latest: Option<Id>,
    /// An example from the glossary that is waiting to go into the `latest` field.
    example: Option<String>,
}

#[derive(Default)]
struct Typing {
    text: String,
    /// The machine's own text for this line, as of the last frame.
    original: String,
    /// The machine's line has changed from outside since the typing began, so only Enter may write over that.
    is_contested: bool,
    /// The cursor's position, in characters.
    cursor: usize,
    mistake: Option<String>,
    /// Whether the user pressed Enter or left the field despite the mistake, and has not typed since.
    is_refused: bool,
    offers: Vec<Suggestion>,
}

impl Typing {
    /// Puts `text` in place of the `replaces` characters before the cursor. A placeholder is cleared first.
    fn put(&mut self, replaces: usize, text: &str) {
        if self.text == PLACEHOLDER {
            self.text.clear();
        }
        let end = self.cursor.min(self.text.chars().count());
        let start = end.saturating_sub(replaces);
        self.text.replace_range(byte_at(&self.text, start)..byte_at(&self.text, end), text);
        self.cursor = start + text.chars().count();
    }

    /// Follows the machine's own line, unless something else has been typed.
    fn follow(&mut self, line: &str) {
        if self.text.trim() == self.original && self.original != line {
            line.clone_into(&mut self.text);
        }
        self.is_contested = (self.is_contested || self.original != line) && self.text.trim() != line;
        line.clone_into(&mut self.original);
    }
}

pub(super) struct Field<'a> {
    pub id: Id,
    pub text: &'a str,
    pub hint: &'a str,
    pub holds: Holds,
    pub species: &'a str,
    pub session: &'a Session,
}

impl Drafts {
    /// For when the form turns to another part of the machine. A line with a mistake waits for it to turn back.
    pub fn turn(&mut self, from: Place, to: &Place) {
        self.drafts.retain(|_, draft| draft.mistake.is_some());
        let waiting = self.set_aside.remove(to).unwrap_or_default();
        self.set_aside.insert(from, std::mem::replace(&mut self.drafts, waiting));
        self.latest = None;
    }

    pub fn can_insert(&self) -> bool {
        self.latest.is_some()
    }

    pub fn insert(&mut self, example: String) {
        self.example = Some(example);
    }

    /// Returns the text and its edit once Enter is pressed or the field is left, if there is no mistake.
    pub fn show(&mut self, ui: &mut Ui, field: Field, edit: impl Fn(&str) -> Result<Edit>) -> Option<(String, Edit)> {
        let Field { id, holds, species, session, .. } = field;
        let mut draft = self.drafts.remove(&id).unwrap_or_default();
        draft.follow(field.text);
        let before = draft.text.clone();
        let had_focus = ui.memory(|memory| memory.has_focus(id));
        // In an empty field, Tab goes on to the next.
        let completes = !draft.offers.is_empty() && !["", PLACEHOLDER].contains(&draft.text.as_str());
        let takes = |key: Key| had_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let is_entered = takes(Key::Enter);
        let mut taken = (completes && takes(Key::Tab)).then_some(0);

        let editor = TextEdit::multiline(&mut draft.text).id(id).desired_rows(1).desired_width(f32::INFINITY);
        let editor = editor.hint_text(field.hint.to_owned()).lock_focus(completes).return_key(None);
        let editor = editor.text_color(if draft.mistake.is_some() && !had_focus { BAD } else { TEXT });
        let is_code = matches!(holds, Holds::Condition | Holds::Action);
        let output = if is_code { editor.font(egui::FontId::monospace(12.0)) } else { editor }.show(ui);
        draft.cursor = output.cursor_range.map_or(draft.cursor, |range| range.primary.index.into());

        let is_next = holds == Holds::Condition && std::mem::take(&mut self.has_just_named);
        let is_reached = is_next || output.response.gained_focus() || output.response.clicked();
        if (is_reached && draft.text == PLACEHOLDER) || (holds == Holds::Name && std::mem::take(&mut self.wants_a_name))
        {
            select(ui, id, 0, draft.text.chars().count());
        }
        taken = taken.or(offer(ui, &draft.offers, completes));
        let mut addition = taken.map(|number| (draft.offers[number].replaces, draft.offers[number].text.clone()));
        if is_code && (had_focus || is_next) {
            self.latest = Some(id);
        }
        if let Some(example) = self.example.take_if(|_| self.latest == Some(id)) {
            draft.cursor = draft.text.chars().count();
            let is_whole = holds == Holds::Condition && !draft.text.is_empty() && draft.mistake.is_none();
            addition =
                Some((0, if is_whole && draft.text != PLACEHOLDER { format!(" and {example}") } else { example }));
        }
        let has_grown = addition.is_some();
        if let Some((replaces, text)) = addition {
            draft.put(replaces, &text);
            select(ui, id, draft.cursor, draft.cursor);
        }
        let attempt =
            || edit(draft.text.trim()).and_then(|edit| session.scenario().with_edit(species, &edit).map(|_| edit));
        let is_changed = draft.text.trim() != field.text;
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let catalogue = &session.scenario().catalogue;
        let typed = if draft.text == PLACEHOLDER { "" } else { &draft.text[..byte_at(&draft.text, draft.cursor)] };
        if draft.text != before || is_entered || output.response.gained_focus() {
            draft.mistake = is_changed.then(attempt).and_then(Result::err).map(|error| error.in_a_line());
            draft.is_refused = false;
        }
        let is_blank = ["", PLACEHOLDER].contains(&draft.text.as_str());
        if is_code && has_focus && (draft.text != before || is_blank) {
            draft.offers = suggestions(typed, holds == Holds::Action, species, catalogue);
            draft.offers.truncate(if typed.is_empty() && !is_blank { 0 } else { MOST_SUGGESTIONS });
        }
        draft.is_refused |= draft.mistake.is_some() && (is_entered || !has_focus);
        // A call that is still being typed gets help on its word, and is not yet shown as a mistake.
        match (catalogue.word_being_called(typed).filter(|_| is_code && !draft.is_refused), &draft.mistake) {
            (Some(word), _) if has_focus => {
                drop(note(ui, format!("`{}` {}\nSuch as `{}`", word.usage, word.about, word.example)))
            }
            (_, Some(why)) if draft.is_refused || draft.offers.is_empty() => drop(prose(ui, why, 12.5, BAD)),
            _ => {}
        }

        if draft.is_contested {
            note(ui, format!("The file now says `{}` here. Press Enter to put yours in its place.", field.text));
        }

        let is_done = is_entered || (!has_grown && !has_focus);
        if is_done && draft.mistake.is_none() && (is_entered || !draft.is_contested) {
            ui.memory_mut(|memory| memory.surrender_focus(id));
            if holds == Holds::Name {
                self.has_just_named = is_entered;
            }
            return is_changed.then(attempt)?.ok().map(|edit| (draft.text.trim().to_owned(), edit));
        }
        if is_done {
            draft.offers.clear();
        }
        self.drafts.insert(id, draft);
        None
    }
}

fn byte_at(text: &str, characters: usize) -> usize {
    text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at)
}

fn select(ui: &Ui, id: Id, from: usize, to: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(from), CCursor::new(to))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// Lists the suggestions, and returns the index of the one that is pressed. Waiting for a whole click would be too
/// late, as the press takes the focus from the field.
fn offer(ui: &mut Ui, offers: &[Suggestion], takes_tab: bool) -> Option<usize> {
    let mut pressed = None;
    for (number, Suggestion { shown, about, .. }) in offers.iter().enumerate() {
        let text = RichText::new(shown).monospace().size(12.0).color(ACCENT);
        let response = ui.add(egui::Button::selectable(number == 0 && takes_tab, text).wrap()).on_hover_text(about);
        if response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
            pressed = Some(number);
        }
    }
    match offers.first() {
        Some(first) if takes_tab => drop(note(ui, format!("Tab takes the first. {}", first.about))),
        Some(_) => drop(note(ui, "Type, or click one of these and change it. Enter accepts it.")),
        None => {}
    }
    pressed
}
