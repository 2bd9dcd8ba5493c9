//! A text field for one line of a machine, which offers completions and shows a mistake as you type.
//!
//! What is typed is a draft of the work's. All that is kept here is about the focus and the cursor.

use egui::text::{CCursor, CCursorRange};
use egui::{FontId, FontSelection, Id, Key, Modifiers, RichText, TextEdit, Ui};

use super::super::widgets::{note, prose, text_field};
use super::Subject;
use crate::catalogue::Suggestion;
use crate::workbench::command::Typing;
use crate::workbench::theme::{ACCENT, BAD, TEXT};
use crate::workbench::works::{Field, Line, WhichLine};

const MOST_SUGGESTIONS: usize = 6;
/// The condition of a new edge.
const PLACEHOLDER: &str = "false";

/// What kind of text a field holds.
#[derive(Clone, Copy, PartialEq)]
enum TextKind {
    /// What a new state or edge is called, which is the first thing to type.
    Name,
    Words,
    Condition,
    Number,
    Action,
}

impl TextKind {
    fn of(slot: &WhichLine) -> Self {
        match slot {
            WhichLine::Name => Self::Name,
            WhichLine::About | WhichLine::Declaration(..) => Self::Words,
            WhichLine::When => Self::Condition,
            WhichLine::Weight => Self::Number,
            WhichLine::Action(..) => Self::Action,
        }
    }

    fn is_code(self) -> bool {
        matches!(self, Self::Condition | Self::Number | Self::Action)
    }
}

#[derive(Default)]
pub(super) struct TextFields {
    /// The field that is being typed in.
    focus: Option<Focus>,
    /// The kind of field that is to take the focus: a new part's name, and after that its condition.
    wanted: Option<TextKind>,
    /// The condition or action field that last had the focus, and an example from the glossary to put into it.
    latest: Option<(Field, Option<String>)>,
}

struct Focus {
    id: Id,
    /// The text before the cursor.
    before: String,
    offers: Vec<Suggestion>,
    /// Whether Enter was pressed despite a mistake, with nothing typed since.
    is_refused: bool,
}

impl TextFields {
    pub fn ask_for_a_name(&mut self) {
        self.wanted = Some(TextKind::Name);
    }

    pub fn can_insert(&self) -> bool {
        self.latest.is_some()
    }

    pub fn insert(&mut self, example: String) {
        if let Some((_, waiting)) = &mut self.latest {
            *waiting = Some(example);
        }
    }

    /// Shows a line's field, and returns what was done in it.
    pub fn show(&mut self, ui: &mut Ui, subject: Subject, line: Line, hint: &str) -> Vec<Typing> {
        // The id leaves out the part, or else renaming that would take the focus from its next field.
        let id = Id::new(("machine field", &line.slot));
        let holds = TextKind::of(&line.slot);
        let said = line.read(subject.machine).unwrap_or_default();
        let field = Field::Line(subject.name.to_owned(), line);
        let held = subject.drafts.of(&field);
        let shown = held.map_or(&said, |held| &held.draft.text);
        let mistake = held.and_then(|held| held.mistake.as_ref());
        let focus = self.focus.take_if(|focus| focus.id == id);
        let offers = focus.as_ref().map_or(&[][..], |focus| &focus.offers);

        // In an empty field, Tab goes on to the next.
        let completes = !offers.is_empty() && !is_blank(shown);
        let is_entered = takes_key(ui, id, Key::Enter);
        let is_tabbed = completes && takes_key(ui, id, Key::Tab);
        let mut text = shown.clone();
        let output = text_field(ui, id, subject.work, &field, &mut text, |ui, text| {
            let font = if holds.is_code() { FontId::monospace(12.0).into() } else { FontSelection::Default };
            let colour = if mistake.is_some() && focus.is_none() { BAD } else { TEXT };
            let editor = TextEdit::multiline(text).id(id).desired_rows(1).desired_width(f32::INFINITY).font(font);
            editor.hint_text(hint.to_owned()).text_color(colour).lock_focus(completes).return_key(None).show(ui)
        });
        let typed_up_to = output.cursor_range.map(|range| text.chars().take(range.primary.index.into()).collect());
        let mut before: String = typed_up_to.or(focus.as_ref().map(|focus| focus.before.clone())).unwrap_or_default();

        let is_wanted = self.wanted.take_if(|wanted| *wanted == holds).is_some();
        let is_reached = is_wanted || output.response.gained_focus() || output.response.clicked();
        if (is_reached && text == PLACEHOLDER) || (is_wanted && holds == TextKind::Name) {
            select(ui, id, 0, text.chars().count());
        }
        let taken = offer(ui, offers, completes).or(offers.first().filter(|_| is_tabbed));
        let example =
            self.latest.as_mut().filter(|(latest, _)| *latest == field).and_then(|(_, example)| example.take());
        if let Some(Suggestion { replaces, text: word, .. }) = taken {
            put(ui, id, &mut text, &mut before, *replaces, word);
        } else if let Some(example) = example {
            let is_whole = holds == TextKind::Condition && !is_blank(&text) && mistake.is_none();
            before.clone_from(&text);
            put(ui, id, &mut text, &mut before, 0, &if is_whole { format!(" and {example}") } else { example });
        }

        let is_changed = text != *shown;
        let mut typing = Vec::from_iter(is_changed.then(|| Typing::Type(field.clone(), text.clone())));
        if is_entered {
            typing.push(Typing::Accept(field.clone()));
        }
        if is_entered && mistake.is_none() {
            ui.memory_mut(|memory| memory.surrender_focus(id));
            self.wanted =
                matches!(&field, Field::Line(_, line) if line.is_the_name_of_an_item()).then_some(TextKind::Condition);
        } else if ui.memory(|memory| memory.has_focus(id)) {
            let before = if text == PLACEHOLDER { String::new() } else { before };
            let (offers, is_refused) = match focus {
                Some(focus) if !is_changed => (focus.offers, focus.is_refused || is_entered),
                _ if is_changed || is_blank(&text) => (offers_for(subject, holds, &before, &text), false),
                _ => (Vec::new(), false),
            };
            self.latest = holds.is_code().then(|| (field.clone(), None)).or(self.latest.take());
            self.focus = Some(Focus { id, before, offers, is_refused });
        } else if focus.is_some() {
            typing.push(Typing::Leave(field.clone()));
        }
        self.advise(ui, subject, &field, &said, id, holds);
        typing
    }

    /// Says what there is to say under a field: help on the word that is being typed, a mistake, or that it waits.
    fn advise(&self, ui: &mut Ui, subject: Subject, field: &Field, said: &str, id: Id, holds: TextKind) {
        let held = subject.drafts.of(field);
        let focus = self.focus.as_ref().filter(|focus| focus.id == id);
        let typing = focus.filter(|focus| !focus.is_refused);
        let word = typing.filter(|_| holds.is_code()).and_then(|focus| subject.words.being_called(&focus.before));
        let has_offers = typing.is_some_and(|focus| !focus.offers.is_empty());
        if let Some(word) = word {
            note(ui, format!("`{}` {}\nSuch as `{}`", word.usage, word.about, word.example));
        } else if let Some(mistake) = held.and_then(|held| held.mistake.as_ref()).filter(|_| !has_offers) {
            prose(ui, &mistake.in_a_line(), 12.5, BAD);
        }
        match held {
            Some(held) if held.draft.original != said && held.mistake.is_none() => {
                let said = if said.is_empty() { "nothing".to_owned() } else { format!("`{said}`") };
                note(ui, format!("The file now says {said} here. Press Enter to put yours in its place."));
            }
            Some(held) if held.mistake.is_none() && focus.is_none() => {
                note(ui, "This is not in the machine yet. Click it, and press Enter.");
            }
            _ => {}
        }
    }
}

fn is_blank(text: &str) -> bool {
    text.is_empty() || text == PLACEHOLDER
}

fn takes_key(ui: &Ui, id: Id, key: Key) -> bool {
    ui.memory(|memory| memory.has_focus(id)) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// A blank field is offered the commonest words, and any other what could finish the name `before` the cursor.
fn offers_for(subject: Subject, holds: TextKind, before: &str, text: &str) -> Vec<Suggestion> {
    if !holds.is_code() || (before.is_empty() && (!is_blank(text) || holds == TextKind::Number)) {
        return Vec::new();
    }
    subject.words.to_finish(before, holds == TextKind::Action).into_iter().take(MOST_SUGGESTIONS).collect()
}

/// Puts a word in place of the last `replaces` characters `before` the cursor, or in place of a placeholder.
fn put(ui: &Ui, id: Id, text: &mut String, before: &mut String, replaces: usize, word: &str) {
    if text == PLACEHOLDER {
        text.clear();
        before.clear();
    }
    let cursor = before.chars().count();
    *before = before.chars().take(cursor.saturating_sub(replaces)).chain(word.chars()).collect();
    *text = before.chars().chain(text.chars().skip(cursor)).collect();
    select(ui, id, before.chars().count(), before.chars().count());
}

/// Gives a field the focus, with these characters selected.
fn select(ui: &Ui, id: Id, from: usize, to: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(from), CCursor::new(to))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// Lists the suggestions, and returns the one that is pressed. Waiting for a whole click would be too late, as the
/// press takes the focus from the field.
fn offer<'a>(ui: &mut Ui, offers: &'a [Suggestion], takes_tab: bool) -> Option<&'a Suggestion> {
    let mut pressed = None;
    for (number, offer) in offers.iter().enumerate() {
        let text = RichText::new(&offer.shown).monospace().size(12.0).color(ACCENT);
        let response =
            ui.add(egui::Button::selectable(number == 0 && takes_tab, text).wrap()).on_hover_text(&offer.about);
        if response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
            pressed = Some(offer);
        }
    }
    if let Some(first) = offers.first() {
        let by_tab = format!("Tab takes the first. {}", first.about);
        note(ui, if takes_tab { &by_tab } else { "Type, or click one of these and change it. Enter accepts it." });
    }
    pressed
}
