//! The Text view: a level's document or a game's file, in colours, with its mistake shown in place.

use std::ops::Range;

use egui::text::{CCursor, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{Align, Align2, Color32, FontId, Frame, Margin, Panel, ScrollArea, Stroke, TextEdit, TextFormat, Ui};
use toml_parser::lexer::TokenKind;

use super::widgets::{boxed, name_widget, note, prose, text_field, title};
use crate::error::Error;
use crate::workbench::command::{Command, Notice, Typing};
use crate::workbench::session::{Drafts, Session};
use crate::workbench::theme::{ACCENT, BACKDROP, BAD, FAINT, LINE, TEXT};
use crate::workbench::works::{Field, WorkId};

/// A longer text would be too slow to lay out on every frame.
const MOST_BYTES: usize = 200_000;
const FONT: FontId = FontId::monospace(12.5);
/// The width of the margin for line numbers, in points.
const GUTTER: i8 = 42;
const QUOTED: Color32 = Color32::from_rgb(170, 215, 150);
const PLAIN_VALUE: Color32 = Color32::from_rgb(140, 195, 250);

/// What the view says of its text, and of what goes on while that has a mistake.
pub(super) struct Captions {
    name: &'static str,
    about: &'static str,
    meanwhile: &'static str,
}

const OF_A_LEVEL: Captions = Captions {
    name: "the level's text",
    about: "The whole level. The world follows as soon as what you have typed makes sense.",
    meanwhile: "The world runs on with the last text that had no mistake.",
};

pub(super) const OF_A_GAME: Captions = Captions {
    name: "the file's text",
    about: "The game's file. It is tried on the tape as soon as what you have typed makes sense.",
    meanwhile: "What is tried is the last text that had no mistake.",
};

/// A text that can be edited.
pub(super) struct Page<'a> {
    /// What its errors call it.
    pub label: &'a str,
    pub text: &'a str,
    /// The work that it is part of, and what has been typed in that.
    pub work: WorkId,
    pub drafts: &'a Drafts,
}

pub(super) fn show(ui: &mut Ui, session: &Session) {
    let (document, work) = (&session.scenario().document, &session.work);
    let page = Page { label: &document.label(), text: document.text(), work: work.id(), drafts: &work.drafts };
    page.show(ui, OF_A_LEVEL).into_iter().for_each(|command| session.send(command));
}

impl Page<'_> {
    /// Returns what the user has done.
    pub fn show(&self, ui: &mut Ui, captions: Captions) -> Vec<Command> {
        let mut commands = Vec::new();
        ui.horizontal(|ui| {
            title(ui, "Text");
            if self.drafts.has_a_discarded_text() && ui.button("Bring back what was discarded").clicked() {
                commands.push(Typing::BringBack.into());
            }
            note(ui, captions.about);
        });
        let held = self.drafts.of(&Field::Text);
        let shown = held.map_or(self.text, |held| &held.draft.text);
        if shown.len() > MOST_BYTES {
            ui.label(format!("This text is over {} KB, which is too long to edit here.", MOST_BYTES / 1000));
            return commands;
        }
        let error = held.and_then(|held| held.mistake.as_ref());
        let fault = error.and_then(Error::spot).filter(|it| it.document == self.label).map(|it| it.offset);
        let before_it = fault.and_then(|at| shown.get(..at));
        let wants_to_see = error.is_some_and(|error| mistake(ui, error, before_it, captions.meanwhile, &mut commands));

        let mut text = shown.to_owned();
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let mut job = coloured(text.as_str(), fault);
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let rows = (ui.available_height() / ui.fonts_mut(|fonts| fonts.row_height(&FONT))) as usize;
        let frame = Frame::new().fill(BACKDROP).inner_margin(Margin { left: GUTTER, ..Margin::same(6) });
        let height = ui.available_height();
        let last_height =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or("text's height".into(), height), height));
        ScrollArea::vertical().id_salt("text").auto_shrink(false).show(ui, |ui| {
            let id = egui::Id::new("level's text");
            let output = text_field(ui, id, self.work, &Field::Text, &mut text, |ui, text| {
                let editor = TextEdit::multiline(text).id(id).font(FONT).frame(frame).lock_focus(true);
                editor
                    .desired_rows(rows.saturating_sub(1))
                    .desired_width(f32::INFINITY)
                    .layouter(&mut layouter)
                    .show(ui)
            });
            name_widget(ui, id, captions.name);
            let before = fault.and_then(|offset| text.get(..offset));
            number_the_lines(ui, &output, before.map(|text| text.matches('\n').count()));
            let place_of = |cursor| output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2());
            if let Some(before) = before.filter(|_| wants_to_see) {
                ui.scroll_to_rect(place_of(CCursor::new(before.chars().count())), Some(Align::Center));
            } else if let Some(typing) = output.cursor_range.filter(|_| height < last_height) {
                // A mistake or a mark that appears must not push the line that is being typed out of sight.
                ui.scroll_to_rect(place_of(typing.primary).expand(8.0), None);
            }
        });
        if text.len() > MOST_BYTES {
            commands
                .push(Notice::Say(format!("That would make the text longer than {} KB.", MOST_BYTES / 1000)).into());
        } else if text != shown {
            commands.push(Typing::Type(Field::Text, text).into());
        }
        commands
    }
}

/// Shows the text's mistake, which comes after the text `before`. Returns whether the user asked to be shown where.
fn mistake(ui: &mut Ui, error: &Error, before: Option<&str>, meanwhile: &str, commands: &mut Vec<Command>) -> bool {
    let line = before.map(|before| before.matches('\n').count() + 1);
    let message = line.map_or(error.to_string(), |line| format!("Line {line}: {}", error.in_a_line()));
    let mut wants_to_see = false;
    let frame = Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO });
    Panel::bottom("mistake").frame(frame).resizable(false).show_separator_line(false).show(ui, |ui| {
        boxed(ui, BAD, |ui| {
            prose(ui, &message, 13.0, BAD);
            ui.horizontal(|ui| {
                wants_to_see = line.is_some() && ui.button("Show me").clicked();
                if ui.button("Discard").on_hover_text("Go back to the last text that had no mistake").clicked() {
                    commands.push(Typing::Discard(Field::Text).into());
                }
                note(ui, meanwhile);
            });
        });
    });
    wants_to_see
}

/// Draws the line numbers, and shades the line `at_fault`, which counts from 0.
fn number_the_lines(ui: &Ui, output: &TextEditOutput, at_fault: Option<usize>) {
    let painter = ui.painter();
    for (line, rows) in output.galley.rows.split_inclusive(|row| row.ends_with_newline).enumerate() {
        let place = rows[0].rect().union(rows[rows.len() - 1].rect()).translate(output.galley_pos.to_vec2());
        let band = egui::Rect::from_x_y_ranges(output.response.rect.x_range(), place.y_range());
        if at_fault == Some(line) {
            painter.rect_filled(band, 0.0, BAD.gamma_multiply(0.13));
        }
        if ui.is_rect_visible(band) {
            let colour = if at_fault == Some(line) { BAD } else { LINE };
            painter.text(place.left_top() - egui::vec2(10.0, 0.0), Align2::RIGHT_TOP, line + 1, FONT, colour);
        }
    }
}

/// Colours the text, and underlines the word that starts at the byte offset `fault`.
fn coloured(text: &str, fault: Option<usize>) -> LayoutJob {
    let fault = fault.map_or(0..0, |offset| word_at(text, offset));
    let mut job = LayoutJob::default();
    for (span, colour) in colours(text) {
        let [start, end] = [fault.start, fault.end].map(|offset| offset.clamp(span.start, span.end));
        let plain = TextFormat::simple(FONT, colour);
        let marked = TextFormat { underline: Stroke::new(1.5, BAD), ..TextFormat::simple(FONT, BAD) };
        for (part, format) in [(span.start..start, &plain), (start..end, &marked), (end..span.end, &plain)] {
            if !part.is_empty() || text.is_empty() {
                job.append(&text[part], 0.0, format.clone());
            }
        }
    }
    job
}

/// The bytes of the word that starts at `offset`: at least one character, unless the text ends there.
fn word_at(text: &str, offset: usize) -> Range<usize> {
    let start = text.floor_char_boundary(offset);
    let mut rest = text[start..].char_indices().skip(1);
    start..rest.find(|&(_, letter)| !letter.is_alphanumeric() && letter != '_').map_or(text.len(), |it| start + it.0)
}

/// Splits TOML into coloured spans, which cover the whole text in order.
fn colours(text: &str) -> Vec<(Range<usize>, Color32)> {
    let mut spans: Vec<(Range<usize>, Color32)> = Vec::new();
    let mut is_line_start = true;
    let mut is_heading = false;
    for token in toml_parser::Source::new(text).lex() {
        let span = spans.last().map_or(0, |(last, _)| last.end)..token.span().end();
        let word = &text[span.clone()];
        match token.kind() {
            TokenKind::Newline => {
                is_line_start = true;
                is_heading = false;
            }
            // A heading has its bracket in the first column. An indented bracket is an item of a list.
            kind => is_heading |= std::mem::take(&mut is_line_start) && kind == TokenKind::LeftSquareBracket,
        }
        let colour = match token.kind() {
            TokenKind::Comment => FAINT,
            _ if is_heading => ACCENT,
            TokenKind::Atom if word.parse::<f64>().is_ok() || word.parse::<bool>().is_ok() => PLAIN_VALUE,
            _ if word.starts_with(['"', '\'']) => QUOTED,
            _ => TEXT,
        };
        spans.push((span, colour));
    }
    spans
}

#[test]
fn colouring_keeps_every_letter_of_any_text_wherever_its_mistake_is() {
    for text in ["", "\u{feff}a = 1", "[é]\r\n# ü\nb = \"ñ\n'''", "\"\"\"\\", "\"\\é", "x = [1.5, true] # 🐜"] {
        for fault in 0..text.len() + 2 {
            assert_eq!(coloured(text, Some(fault)).text, text);
        }
    }
    let text = "[a]\nb = 'c'  # d";
    let colour_of = |letter: char| colours(text).into_iter().find(|(span, _)| text[span.clone()].contains(letter));
    assert_eq!(['a', 'b', 'c', 'd'].map(|letter| colour_of(letter).unwrap().1), [ACCENT, TEXT, QUOTED, FAINT]);
}
