//! One brain's mind: its machine, every way out of its state with live values, its memory and its past.
//!
//! It shows an [`Inspection`], and knows no world.

use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, FontId, Label, RichText, Sense, Stroke, TextFormat, Ui};

use super::diagram;
use super::widgets::{name_widget, note, prose, ring, section};
use crate::space::Id;
use crate::time::Tick;
use crate::workbench::numbers::clock_face;
use crate::workbench::theme::{self, ACCENT, BAD, FAINT, GOOD, TEXT};
use antnest_machine::chart::{Chart, EdgeIndex, StateIndex};
use antnest_machine::diagram::Emphasis;

pub(super) struct Inspection {
    pub title: String,
    pub is_followed: bool,
    pub chart: Arc<Chart>,
    pub emphasis: Emphasis,
    /// Its active states from the outermost in, each with the seconds that it has been there. Or else why it has none.
    pub states: Result<Vec<(StateIndex, f32)>, String>,
    pub facts: Vec<String>,
    /// Each finding's kind and text.
    pub findings: Vec<(String, String)>,
    pub next_tick: Option<NextTick>,
    /// Its last transitions in words, the latest first.
    pub transitions: Vec<(Tick, String)>,
    /// Such things as its messages and its memory: a title, and rows of a name and a value.
    pub lists: Vec<(&'static str, Vec<(Wording, Wording)>)>,
}

pub(super) struct NextTick {
    /// What each action does, or why it does nothing.
    pub deeds: Vec<Wording>,
    pub ways_out: Vec<ShownEdge>,
    /// Each ability's name, and how its condition stands.
    pub abilities: Vec<(Wording, Wording)>,
}

pub(super) struct ShownEdge {
    pub edge: EdgeIndex,
    /// The innermost state that it would lead to.
    pub to: &'static str,
    pub check: Wording,
    pub is_next: bool,
    pub has_a_breakpoint: bool,
}

pub(super) struct Wording {
    pub text: String,
    pub colour: Color32,
    /// The bytes of the text that name another brain, which a click there selects.
    pub link: Option<(Range<usize>, Id)>,
}

impl Wording {
    pub fn new(text: impl ToString, colour: Color32) -> Self {
        Self { text: text.to_string(), colour, link: None }
    }
}

pub(super) enum Click {
    Close,
    Follow(bool),
    State(StateIndex),
    Edge(EdgeIndex),
    Select(Id),
    /// Write a test of what it does next.
    TestNow,
    /// Write a test of the transition that has this place in the list.
    TestTheTransition(usize),
}

/// What the user can do with the brain.
pub(super) enum InspectorMode<'a> {
    /// It is alive, so they can follow it and set breakpoints. This is whether a new one is for all of its kind.
    Live(&'a mut bool),
    /// Its future is known, so they can jump to the next time that it takes an edge.
    OfATape,
}

impl Inspection {
    /// `draws_the_machine` is false when a larger diagram is already on show.
    pub fn show(&self, ui: &mut Ui, reins: InspectorMode, draws_the_machine: bool) -> Vec<Click> {
        let mut clicks = Vec::new();
        let is_live = matches!(reins, InspectorMode::Live(_));
        ui.spacing_mut().item_spacing.y = 2.0;
        self.heading(ui, is_live, &mut clicks);
        self.status(ui);
        self.findings(ui, is_live, &mut clicks);
        ui.add_space(4.0);
        if draws_the_machine {
            clicks.extend(diagram::show(ui, &self.chart, &self.emphasis).map(Click::State));
        }
        if let InspectorMode::Live(on_any) = reins {
            ui.horizontal_wrapped(|ui| {
                let what = if draws_the_machine { "a state or a ring" } else { "a ring" };
                ui.label(RichText::new(format!("Click {what} to pause there, for")).small().color(FAINT));
                ui.selectable_value(on_any, false, RichText::new("this one").small());
                ui.selectable_value(on_any, true, RichText::new("any").small());
            });
        }
        if let Some(NextTick { deeds, ways_out, abilities }) = &self.next_tick {
            section(ui, "What it does in this tick");
            for Wording { text, colour, .. } in deeds {
                prose(ui, text, 12.5, *colour);
            }
            self.ways_out(ui, ways_out, is_live, &mut clicks);
            list(ui, "What it can do here", abilities, &mut clicks);
        }
        self.transitions(ui, &mut clicks);
        for (title, rows) in &self.lists {
            list(ui, title, rows, &mut clicks);
        }
        clicks
    }

    fn heading(&self, ui: &mut Ui, is_live: bool, clicks: &mut Vec<Click>) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(&self.title).heading().color(ACCENT));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if !is_live {
                    return test_button(ui, clicks);
                }
                let mut follow = self.is_followed;
                clicks.extend(ui.button("Close").on_hover_text("Esc").clicked().then_some(Click::Close));
                clicks.extend(ui.checkbox(&mut follow, "Follow").changed().then_some(Click::Follow(follow)));
            });
        });
    }

    fn status(&self, ui: &mut Ui) {
        if let Err(absence) = &self.states {
            ui.label(RichText::new(absence).color(BAD));
        }
        for (depth, &(state, seconds)) in self.states.iter().flatten().enumerate() {
            let node = self.chart.state(state);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.spacing_mut().interact_size.y = 16.0;
                ui.add_space(12.0 * depth as f32);
                ui.label(RichText::new(node.name).color(theme::colour(node.colour)));
                ui.label(format!(" for {seconds:.1} s"));
            });
        }
        for fact in self.facts.iter().filter(|fact| !fact.is_empty()) {
            note(ui, fact);
        }
    }

    fn findings(&self, ui: &mut Ui, is_live: bool, clicks: &mut Vec<Click>) {
        for (kind, text) in &self.findings {
            egui::Frame::new().stroke((1.0, ACCENT)).corner_radius(6).inner_margin(6).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(format!("⚠ {kind}")).color(ACCENT));
                    if is_live {
                        test_button(ui, clicks);
                    }
                });
                prose(ui, text, 12.0, TEXT);
            });
        }
    }

    fn ways_out(&self, ui: &mut Ui, ways_out: &[ShownEdge], is_live: bool, clicks: &mut Vec<Click>) {
        section(ui, "Ways out, in order");
        let innermost = self.states.iter().flatten().next_back();
        if innermost.is_some_and(|&(state, _)| self.chart.ways_out(state).is_empty()) {
            note(ui, "None. This state is the end.");
        }
        let owner = |way: &ShownEdge| self.chart.edge(way.edge).owner;
        let levels = ways_out.chunk_by(|one, other| owner(one) == owner(other));
        for level in levels.clone() {
            if levels.clone().count() > 1 {
                note(ui, format!("from {}", owner(&level[0]).map_or("any state", |it| self.chart.state(it).name)));
            }
            for way in level {
                let reason = self.chart.edge(way.edge).reason;
                ui.horizontal_top(|ui| {
                    let is_clicked = if is_live { ring(ui, way.has_a_breakpoint, reason) } else { arrow(ui, reason) };
                    clicks.extend(is_clicked.then_some(Click::Edge(way.edge)));
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        let (colour, tail) = if way.is_next { (GOOD, "  ← next") } else { (TEXT, "") };
                        ui.label(RichText::new(format!("{}: {reason}{tail}", way.to)).color(colour));
                        clicks.extend(small(ui, &way.check));
                    });
                });
            }
        }
    }

    fn transitions(&self, ui: &mut Ui, clicks: &mut Vec<Click>) {
        section(ui, "Recent transitions");
        if self.transitions.is_empty() {
            note(ui, "None lately.");
        }
        for (number, (tick, words)) in self.transitions.iter().enumerate() {
            ui.horizontal_top(|ui| {
                let button = ui.small_button("Test").on_hover_text(ADDS_A_TEST);
                clicks.extend(button.clicked().then_some(Click::TestTheTransition(number)));
                ui.add(Label::new(RichText::new(format!("{}  {words}", clock_face(*tick))).size(12.0)).wrap());
            });
        }
    }
}

const ADDS_A_TEST: &str = "Add this moment to the file's tests";

fn test_button(ui: &mut Ui, clicks: &mut Vec<Click>) {
    clicks.extend(ui.button("Write a test").on_hover_text(ADDS_A_TEST).clicked().then_some(Click::TestNow));
}

/// Returns whether it was clicked.
fn arrow(ui: &mut Ui, reason: &str) -> bool {
    let button = ui.add(egui::Button::new(RichText::new("⏩").size(10.0)).small());
    name_widget(ui, button.id, format_args!("Go on to {reason}"));
    button.on_hover_text("Go to the next time that it takes this edge").clicked()
}

fn list(ui: &mut Ui, title: &str, rows: &[(Wording, Wording)], clicks: &mut Vec<Click>) {
    if !rows.is_empty() {
        section(ui, title);
    }
    for (name, value) in rows {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 15.0;
            ui.label(RichText::new(&name.text).color(name.colour));
            clicks.extend(small(ui, value));
        });
    }
}

/// Shows some words, with their link underlined.
fn small(ui: &mut Ui, Wording { text, colour, link }: &Wording) -> Option<Click> {
    let Some((name, id)) = link else {
        ui.label(RichText::new(text).size(12.0).color(*colour));
        return None;
    };
    let plain = TextFormat::simple(FontId::proportional(12.0), *colour);
    let mut job = LayoutJob::single_section(text[..name.start].to_owned(), plain.clone());
    job.append(
        &text[name.clone()],
        0.0,
        TextFormat { color: ACCENT, underline: Stroke::new(1.0, ACCENT), ..plain.clone() },
    );
    job.append(&text[name.end..], 0.0, plain);
    let label = ui.add(Label::new(job).sense(Sense::CLICK)).on_hover_cursor(egui::CursorIcon::PointingHand);
    label.clicked().then_some(Click::Select(*id))
}
