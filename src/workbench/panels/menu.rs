//! The File and Lessons menus, and the list of what is unfinished.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Button, Label, Layout, PopupCloseBehavior, RichText, ScrollArea, Ui};

use super::widgets::{name_widget, note, prose, section};
use crate::scenario::{LESSONS, lesson_title};
use crate::teaching::LevelRole;
use crate::text::shortened;
use crate::workbench::command::{Command, HostRequest, Keep, Open, Show, Typing};
use crate::workbench::host::StorePlace;
use crate::workbench::keys::with_command_key;
use crate::workbench::numbers::{ago, bytes};
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BAD, FAINT, GOOD, TEXT};
use crate::workbench::works::{CopyStatus, Listing, Provenance, WorkId};

const WIDTH: f32 = 420.0;
/// In seconds.
const SLOW_DOUBLE_CLICK: f64 = 0.7;

#[derive(Default)]
pub(super) struct FileMenu {
    /// The stored works, while the menu is open. Reading them is too slow for every frame.
    works: Option<Vec<Listing>>,
    /// The name that is on what the user hands in, if any is, while the menu is open. Finding it means reading the level.
    author: Option<Option<String>>,
    /// The work whose Erase has been pressed once.
    asked_to_erase: Option<WorkId>,
    /// When a row's button was last pressed, by egui's clock.
    last_click: Option<f64>,
}

impl FileMenu {
    pub fn forget_the_list(&mut self) {
        self.works = None;
        self.author = None;
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let is_unsaved = match session.is_in_a_page() {
            true => session.tag.safety == CopyStatus::OnlyHere,
            false => session.work.is_unsaved(session.scenario()),
        };
        let title = if is_unsaved { RichText::new("File •").color(ACCENT) } else { "File".into() };
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let (button, menu) = MenuButton::new(title).config(config).ui(ui, |ui| {
            ui.set_width(WIDTH);
            let tallest = ui.ctx().content_rect().height() - 70.0;
            let list = ScrollArea::vertical().min_scrolled_height(tallest).max_height(tallest);
            list.show(ui, |ui| {
                actions(ui, session, self.author.get_or_insert_with(|| session.author()).as_deref());
                self.works(ui, session);
            });
        });
        name_widget(ui, button.id, "File");
        if is_unsaved {
            button.on_hover_text(format!("Your changes are {}", CopyStatus::OnlyHere.in_words(session.is_in_a_page())));
        }
        if menu.is_none() {
            self.asked_to_erase = None;
            self.forget_the_list();
        }
    }

    fn works(&mut self, ui: &mut Ui, session: &Session) {
        let works = self.works.get_or_insert_with(|| session.library.list());
        let storage = session.host.storage();
        let [kept, deleted] = match storage {
            StorePlace::OnThisComputer => ["Recent", "Deleted, and kept for 30 days"],
            StorePlace::Refused => ["Here until the page closes", "Deleted"],
            _ => ["Kept in this browser", "Deleted, and kept for 30 days"],
        };
        let (now, has_clicked) = ui.input(|input| (input.time, input.pointer.any_click()));
        // The rows move after a click, so the second half of a double click would land on another button.
        let takes_clicks = self.last_click.is_none_or(|then| now - then > SLOW_DOUBLE_CLICK);
        let mut asked = None;
        for (title, is_deleted) in [(kept, false), (deleted, true)] {
            for (number, listing) in works.iter().filter(|it| it.is_deleted == is_deleted).enumerate() {
                if number == 0 {
                    ui.separator();
                    section(ui, title);
                }
                asked = row(ui, session, listing, &mut self.asked_to_erase, takes_clicks).or(asked);
            }
        }
        if session.is_in_a_page() {
            ui.separator();
            note(ui, format!("{} {}", storage.in_short(), storage.caveat()));
        }
        if has_clicked && (asked.is_some() || self.asked_to_erase.is_some()) {
            self.last_click = Some(now);
        }
        if let Some(command) = asked {
            session.send(command);
            self.forget_the_list();
        }
    }
}

fn actions(ui: &mut Ui, session: &Session, author: Option<&str>) {
    let key = |key: &str| with_command_key(ui, key);
    // A teacher who is trying a task must not take their answer for the task.
    let [link, page] = match LevelRole::of(session.scenario()) {
        LevelRole::Task => ["Hand the task out as a link", "Hand the task out as a page"],
        LevelRole::Answer => ["Copy a link to your answer", "Save your answer as a page"],
        LevelRole::Level | LevelRole::Entry => ["Copy a link", "Save as a page"],
    };
    let items: [(&str, String, Command); 6] = match session.is_in_a_page() {
        false => [
            ("Open…", key("O"), HostRequest::ChooseALevel.into()),
            ("Save the level", key("S"), Keep::Save.into()),
            ("Save the level as…", key("Shift+S"), HostRequest::ChooseWhereToSave.into()),
            ("Save the running world", "F5".to_owned(), Keep::SaveTheWorld.into()),
            ("Screenshot", "P".to_owned(), HostRequest::Screenshot.into()),
            ("Record a GIF", "G".to_owned(), HostRequest::ToggleRecording.into()),
        ],
        true => [
            ("Open…", key("O"), HostRequest::ChooseALevel.into()),
            ("Download the level", key("S"), Keep::Save.into()),
            (link, String::new(), Keep::CopyALink.into()),
            (page, String::new(), Keep::SaveAsAPage.into()),
            ("Download the running world", "V".to_owned(), Keep::SaveTheWorld.into()),
            ("Screenshot", "P".to_owned(), HostRequest::Screenshot.into()),
        ],
    };
    for (name, key, command) in items {
        if ui.add(Button::new(name).shortcut_text(key)).clicked() {
            session.send(command);
            ui.close();
        }
    }
    let about = "Rewind and question the brains of another game. Open or drop a .tape of your own, too";
    if ui.button("Open a sample tape").on_hover_text(about).clicked() {
        session.send(Open::TheSampleTape);
        ui.close();
    }
    if let Some(name) = author.filter(|_| LevelRole::of(session.scenario()).is_handed_in())
        && ui.button(format!("Change your name, from {}…", shortened(name))).clicked()
    {
        session.send(Show::Name);
        ui.close();
    }
}

/// Shows one work. Returns what the user asks to have done with it.
fn row(
    ui: &mut Ui,
    session: &Session,
    listing: &Listing,
    asked_to_erase: &mut Option<WorkId>,
    takes_clicks: bool,
) -> Option<Command> {
    let Listing { work, label, is_deleted, .. } = listing;
    let mut asked = None;
    let button = |ui: &mut Ui, verb: &str, hint: &str| {
        let response = ui.add(Button::new(RichText::new(verb).small().color(FAINT)).frame_when_inactive(true));
        name_widget(ui, response.id, format_args!("{verb} {label}"));
        response.on_hover_text(hint).clicked() && takes_clicks
    };
    let is_open = work.id == session.work.id();
    let name = RichText::new(label).color(if *is_deleted {
        FAINT
    } else if is_open {
        ACCENT
    } else {
        TEXT
    });
    ui.add_space(3.0);
    let heading = ui.horizontal(|ui| {
        let from_the_right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (verb, hint, command) = match (is_deleted, &work.home) {
                (true, _) if *asked_to_erase == Some(work.id) => {
                    asked_to_erase.take_if(|_| button(ui, "Keep", "Leave it here"));
                    ("Erase for good", "This can't be undone", Keep::Erase(work.id))
                }
                (true, _) => {
                    *asked_to_erase =
                        button(ui, "Erase…", "Remove it for good, to make room").then_some(work.id).or(*asked_to_erase);
                    ("Restore", "Put it back in the list", Keep::Restore(work.id))
                }
                (false, Some(_)) => {
                    ("Forget", "Take it off this list. Your file is left as it is", Keep::Delete(work.id))
                }
                (false, None) => ("Delete", "This can be undone", Keep::Delete(work.id)),
            };
            asked = button(ui, verb, hint).then(|| command.into());
            let opener =
                Button::new(name).right_text(RichText::new(if is_open { "open" } else { "" }).small()).truncate();
            let opener = ui.add_enabled(!is_deleted, opener.min_size(egui::vec2(ui.available_width(), 0.0)));
            name_widget(ui, opener.id, format_args!("Open {label}"));
            opener.clicked()
        });
        from_the_right.inner
    });
    details(ui, session, listing);
    if heading.inner {
        ui.close();
        return (!is_open).then(|| Open::Stored(work.id).into());
    }
    asked
}

fn details(ui: &mut Ui, session: &Session, Listing { work, bytes: size, safety, .. }: &Listing) {
    let verb = if work.changed.is_some() { "changed" } else { "opened" };
    let when = work
        .last_touched()
        .is_known()
        .then(|| format!("{verb} {}", ago(session.host.date().since(work.last_touched()))));
    let origin = match (&work.home, &work.origin) {
        (Some((path, _)), Provenance::File(_) | Provenance::Earlier) => path.display().to_string(),
        (Some((path, _)), origin) => format!("{}, {origin}", path.display()),
        (None, origin) => origin.to_string(),
    };
    let colour = match safety {
        CopyStatus::Unchanged => FAINT,
        CopyStatus::Copied => GOOD,
        CopyStatus::OnlyHere => ACCENT,
    };
    let safety = safety.in_words(session.is_in_a_page());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.add_space(ui.spacing().button_padding.x);
        let facts = Vec::from_iter([origin, bytes(*size)].into_iter().chain(when)).join(" · ");
        ui.add(Label::new(RichText::new(facts + " ·").small().color(FAINT)).wrap());
        ui.add(Label::new(RichText::new(safety).small().color(colour)).extend());
    });
}

pub(super) fn lessons(ui: &mut Ui, session: &Session) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for (number, (name, text)) in (1..).zip(LESSONS) {
        let tick = RichText::new(if session.library.is_finished(name) { "✔" } else { "" }).color(GOOD);
        if ui.add(Button::new(format!("{number}. {}", lesson_title(text))).right_text(tick)).clicked() {
            session.send(Open::Lesson(name));
        }
    }
    note(ui, "You get a copy of each to work in, which is never replaced.");
}

/// Lists all that has been typed and is not part of the level, even if its state or edge has gone.
pub(super) fn unfinished(ui: &mut Ui, session: &Session) {
    let drafts = session.work.drafts.all();
    if drafts.is_empty() {
        return;
    }
    ui.menu_button(RichText::new(format!("{} unfinished", drafts.len())).color(ACCENT), |ui| {
        ui.set_width(WIDTH);
        ScrollArea::vertical().min_scrolled_height(360.0).max_height(360.0).show(ui, |ui| {
            for (number, held) in drafts.iter().enumerate().rev() {
                let (field, typed) = (&held.draft.field, held.draft.new_lines());
                prose(ui, &format!("In {field}:"), 13.0, TEXT);
                let excerpt = Vec::from_iter(typed.iter().copied().take(6)).join("\n");
                ui.add(Label::new(RichText::new(excerpt).monospace().size(11.5)).wrap());
                if let Some(mistake) = &held.mistake {
                    prose(ui, &mistake.in_a_line(), 12.0, BAD);
                }
                let is_in_its_field = drafts[number + 1..].iter().all(|later| later.draft.field != *field);
                ui.horizontal(|ui| {
                    if is_in_its_field && ui.button("Go there").clicked() {
                        session.send(Show::Field(field.clone()));
                    }
                    if ui.button("Copy").clicked() {
                        ui.ctx().copy_text(typed.join("\n"));
                    }
                    if is_in_its_field && ui.button("Discard").clicked() {
                        session.send(Typing::Discard(field.clone()));
                    }
                });
                ui.separator();
            }
        });
    });
}
