//! The whole screen while a tape is open: its brains, and the ant world's own editor, inspector and timeline.

mod bars;
mod brains;
mod map;
mod tick;
mod verdict;

use antnest_machine::diagram::Emphasis;
use antnest_machine::file::{Place, WhichList};
use egui::{CentralPanel, Frame, Key, Margin, Panel, Ui};

use self::brains::BrainList;
use self::map::TapeMap;
use super::editor::{DiagramPiece, EditRequest, Editor, Subject, place_of};
use super::text::{self, Page};
use super::widgets::{note, progress, prose, report, scrolling};
use crate::catalogue::Reference;
use crate::workbench::command::{Notice, OnTape, Show, Trigger, WideView};
use crate::workbench::session::{Event, OpenTape, Session};
use crate::workbench::theme::{BAD, PANEL, TEXT};

#[derive(Default)]
pub(in crate::workbench) struct TapeView {
    list: BrainList,
    map: TapeMap,
    editor: Editor,
    /// The label of the file that the editor was last given.
    edited_file: String,
    /// Whether the file's text has the diagram's place, and whether the editor's form has the inspector's.
    shows_the_text: bool,
    shows_the_form: bool,
}

impl TapeView {
    pub fn follow(&mut self, event: &Event) {
        match event {
            Event::TapeOpened => *self = Self::default(),
            _ => self.editor.follow(event, &self.edited_file),
        }
    }

    pub fn is_editing(&self) -> bool {
        self.shows_the_form
    }

    /// Obeys those keys that mean something here.
    pub fn change_the_view(&mut self, command: &Show, session: &Session) {
        match command {
            Show::View(WideView::Text) => self.shows_the_text ^= true,
            Show::View(WideView::Machine) => (self.shows_the_text, self.shows_the_form) = (false, !self.shows_the_form),
            Show::Close => self.shows_the_form = false,
            Show::Remove if self.shows_the_form => match self.editor.delete_by_key() {
                Some(request) => send(request, session),
                None => session.send(Notice::Say("To delete a state or an edge, click it first.".to_owned())),
            },
            _ => {}
        }
    }

    /// Returns the room that is left in the middle, for what floats there.
    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> egui::Rect {
        let frame = Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8));
        let open = match (&session.tapes.reading, &session.tapes.open) {
            (None, Some(open)) => open,
            (reading, _) => {
                let waiting = |ui: &mut Ui| {
                    prose(ui, &format!("Reading {}…", reading.as_ref().map_or("", |it| &it.file.name)), 15.0, TEXT);
                    if progress(ui, reading.as_ref().map_or(1.0, |it| it.done())) {
                        session.send(OnTape::Close);
                    }
                };
                return CentralPanel::default().frame(frame.inner_margin(60)).show(ui, waiting).response.rect;
            }
        };
        if self.edited_file != open.edits.shown {
            self.edited_file.clone_from(&open.edits.shown);
            self.editor.begin_another_machine();
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        read_the_arrows(ui, session);

        let width = ui.available_width();
        Panel::top("tape's top").frame(frame).show(ui, |ui| bars::top(ui, session, open, &mut self.shows_the_text));
        Panel::bottom("tape's bottom").frame(frame).show(ui, |ui| bars::bottom(ui, session, open));
        Panel::left("brains").frame(frame).resizable(false).exact_size((0.2 * width).clamp(150.0, 280.0)).show(
            ui,
            |ui| {
                self.map.show_at_the_bottom(ui, session, open);
                self.list.show(ui, session, open);
            },
        );
        let side =
            Panel::right("tape's side").frame(frame).resizable(false).exact_size((0.29 * width).clamp(220.0, 420.0));
        side.show(ui, |ui| self.show_the_side(ui, session, open));
        let middle = CentralPanel::default().frame(frame).show(ui, |ui| {
            verdict::show(ui, session, open);
            self.show_the_machine(ui, session, open);
            self.editor.show_the_words(ui, ui.max_rect().left_top(), &words_of(open));
        });
        middle.response.rect
    }

    fn show_the_side(&mut self, ui: &mut Ui, session: &Session, open: &OpenTape) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_the_form, false, "Inspect");
            ui.selectable_value(&mut self.shows_the_form, true, "Edit").on_hover_text("Edit the game's machine (M)");
            self.editor.show_the_words_button(ui);
        });
        ui.separator();
        let edits = &open.edits;
        match &edits.machine {
            Ok((machine, _)) if self.shows_the_form => {
                let (file, words) = (edits.file(), &words_of(open));
                let subject = Subject { name: &edits.shown, machine, words, work: file.id, drafts: &file.drafts };
                self.editor.show_the_form(ui, subject).into_iter().for_each(|request| send(request, session));
            }
            _ => scrolling(ui, "tape's inspector", |ui| tick::inspect(ui, session, open)),
        }
    }

    fn show_the_machine(&mut self, ui: &mut Ui, session: &Session, open: &OpenTape) {
        let edits = &open.edits;
        let (machine, chart) = match &edits.machine {
            Ok(both) if !self.shows_the_text => both,
            loaded => {
                if let Err(error) = loaded {
                    note(ui, "This file is no whole machine, so it has no diagram:");
                    report(ui, &error.in_a_line(), BAD);
                }
                let file = edits.file();
                let page = Page { label: &edits.shown, text: edits.text(), work: file.id, drafts: &file.drafts };
                return page.show(ui, text::OF_A_GAME).into_iter().for_each(|command| session.send(command));
            }
        };
        let chosen = match self.editor.chosen() {
            Place::State(name) => chart.state_named(name).map(|state| Trigger::State(chart.state(state).name)),
            place @ Place::Item(_, WhichList::Edges, _) => chart
                .all_edges()
                .find(|&edge| place_of(chart, edge) == *place)
                .map(|it| Trigger::Edge(chart.names_of_edge(it))),
            _ => None,
        };
        bars::for_the_chosen_part(ui, session, open, chosen);

        let tooltip = |ui: &mut Ui, piece| {
            let (title, lines) = match piece {
                DiagramPiece::State(state) => (chart.state(state).name, chart.state(state).about.to_owned()),
                DiagramPiece::Edge(edge) => {
                    let when = machine.when(&place_of(chart, edge)).map(|when| format!("When `{}`", when.text));
                    (chart.edge(edge).reason, when.unwrap_or_default())
                }
            };
            prose(ui, format!("{title}\n{lines}").trim_end(), 12.5, TEXT);
        };
        let (_, request) = self.editor.show_the_picture(ui, chart, Some(machine), emphasis(open, chart), &tooltip);
        if let Some(request) = request {
            self.shows_the_form = true;
            send(request, session);
        }
    }
}

fn send(request: EditRequest, session: &Session) {
    match request {
        EditRequest::Typing(typing) => session.send(typing),
        EditRequest::Edit { places, edit } => session.send(OnTape::Edit { places, edit: Box::new(edit) }),
    }
}

fn words_of(open: &OpenTape) -> Reference<'_, antnest_machine::tape::Taped> {
    Reference::of_a_game(open.tape.words_of(&open.edits.shown), open.edits.machine.as_ref().ok().map(|it| &it.0))
}

/// The chosen brain's state and the edge that it takes now, or else took last, if the diagram is of its machine.
fn emphasis(open: &OpenTape, chart: &antnest_machine::chart::Chart) -> Emphasis {
    let Some(now) = open.viewing.explained.as_ref().ok().filter(|it| it.file == open.edits.shown) else {
        return Emphasis::default();
    };
    let last = || crate::tapes::transitions_of(&open.tape, open.viewing.brain).rfind(|(at, _)| at.tick < now.at.tick);
    let names = now.step.map(|step| [step.from, step.to, step.reason]).or_else(|| last().map(|(_, names)| names));
    let edge = names.and_then(|names| chart.edge_taken(names));
    Emphasis { active: chart.state_named(now.explanation.state), edge, ..Emphasis::default() }
}

/// Left and right go from one transition to the next.
fn read_the_arrows(ui: &Ui, session: &Session) {
    for (key, is_forward) in [(Key::ArrowLeft, false), (Key::ArrowRight, true)] {
        if ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(key)) {
            session.send(OnTape::Jump { to: None, is_forward });
        }
    }
}
