//! Choosing a file to open or to save. The dialog is drawn in the window, so it needs no system library.

use egui::{Align2, Context};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};

use crate::document::Document;
use crate::files::{Disk, Files};
use crate::workbench::{Session, Workbench};

/// The file dialog, while one is open. It is made only when needed, as making it looks up the system's disks.
#[derive(Default)]
pub(super) struct Dialog(Option<FileDialog>);

impl Dialog {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    fn ask_to_open(&mut self, session: &Session) {
        let kinds = "Scenarios and saves";
        let dialog = new(session)
            .title("Open")
            .add_file_filter_extensions(kinds, vec!["toml", "save"])
            .default_file_filter(kinds);
        self.0.insert(dialog).pick_file();
    }

    fn ask_to_save(&mut self, session: &Session) {
        let name = format!("{}{}.toml", if session.file().is_some() { "" } else { "my-" }, session.plain_name());
        self.0.insert(new(session).title("Save the level as").default_file_name(&name)).save_file();
    }

    /// Shows any dialog that the workbench has asked for, and acts on its answer. It also opens a file that is dropped
    /// on the window.
    pub fn show(&mut self, context: &Context, Workbench { session, wishes, .. }: &mut Workbench) {
        if let Some(path) = context.input(|input| input.raw.dropped_files.iter().find_map(|file| file.path.clone())) {
            session.open(&path);
        }
        if std::mem::take(&mut wishes.open) {
            self.ask_to_open(session);
        }
        if std::mem::take(&mut wishes.save_as) {
            self.ask_to_save(session);
        }
        if std::mem::take(&mut session.wants_files) {
            let dialog = new(session).title("Choose files").add_file_filter_extensions("TOML", vec!["toml"]);
            self.0.insert(dialog.default_file_filter("TOML")).pick_multiple();
        }
        let Some(dialog) = &mut self.0 else { return };
        dialog.update(context);
        for path in dialog.take_picked_multiple().unwrap_or_default() {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            session.receive(name, Document::handed_in(&path, &Disk));
        }
        match (dialog.take_picked(), dialog.mode()) {
            // The dialog has not asked about replacing `NAME.toml`, so a name that is free is taken.
            (Some(path), DialogMode::SaveFile) if path.extension().is_none() => {
                session.save_as(&Disk.free_name(&path.to_string_lossy(), "toml"));
            }
            (Some(path), DialogMode::SaveFile) => session.save_as(&path),
            (Some(path), _) => session.open(&path),
            (None, _) => {}
        }
        self.0.take_if(|dialog| *dialog.state() != DialogState::Open);
    }
}

fn new(session: &Session) -> FileDialog {
    let file = std::path::absolute(session.file().unwrap_or("here".as_ref())).unwrap_or_default();
    FileDialog::new()
        .initial_directory(file.parent().unwrap_or(&file).to_owned())
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
}
