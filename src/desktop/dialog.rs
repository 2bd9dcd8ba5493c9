//! Choosing files to open, to judge or to save. The dialog is drawn in the window, so it needs no system library.

use std::path::{Path, PathBuf};

use egui::{Align2, Context};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};

use crate::files::{Disk, Files};
use crate::teaching::Pile;
use crate::workbench::command::{JobCommand, Keep, Open, Purpose};
use crate::workbench::{Session, Workbench};

#[derive(Default)]
pub(crate) struct Dialog {
    /// The file dialog, while one is open. It is made only when needed, as making it looks up the system's disks.
    open: Option<FileDialog>,
    /// What several files are being chosen for.
    purpose: Option<Purpose>,
}

impl Dialog {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn ask_to_open(&mut self, session: &Session) {
        let kinds = "Scenarios, saves and tapes";
        let dialog = new(session).title("Open").add_file_filter_extensions(kinds, vec!["toml", "save", "tape"]);
        self.open.insert(dialog.default_file_filter(kinds)).pick_file();
    }

    pub fn ask_to_save(&mut self, session: &Session) {
        let own = if session.work.file().is_some() { "" } else { "my-" };
        let (title, name) = match &session.tapes.open {
            Some(tape) => ("Choose the game's file", tape.name_to_save_as()),
            None => ("Save the level as", format!("{own}{}.toml", session.plain_name())),
        };
        self.open.insert(new(session).title(title).default_file_name(&name)).save_file();
    }

    pub fn ask_for_files(&mut self, session: &Session, purpose: Purpose) {
        self.open.insert(new(session).title("Choose files, folders or zips")).pick_multiple();
        self.purpose = Some(purpose);
    }

    /// Shows the dialog, if one is open, and sends its answer to the workbench. So it does a file that is dropped.
    pub fn show(&mut self, context: &Context, bench: &mut Workbench) {
        let dropped =
            context.input(|input| Vec::from_iter(input.raw.dropped_files.iter().filter_map(|it| it.path.clone())));
        if let Some(first) = dropped.first() {
            let paths = Vec::from_iter(dropped.iter().map(PathBuf::as_path));
            match bench.purpose_of_a_drop(&paths, paths.iter().copied().any(Path::is_dir)) {
                Some(purpose) => judge(purpose, dropped, bench),
                None => bench.obey(Open::File(first.clone())),
            }
        }
        let Some(dialog) = &mut self.open else { return };
        dialog.update(context);
        if let Some((paths, purpose)) = dialog.take_picked_multiple().zip(self.purpose) {
            judge(purpose, paths, bench);
        }
        match (dialog.take_picked(), dialog.mode()) {
            // The dialog has not asked about replacing `NAME.toml`, so a name that is free is taken.
            (Some(path), DialogMode::SaveFile) if path.extension().is_none() => {
                bench.obey(Keep::SaveAs(Disk.free_name(&path.to_string_lossy(), "toml")));
            }
            (Some(path), DialogMode::SaveFile) => bench.obey(Keep::SaveAs(path)),
            (Some(path), _) => bench.obey(Open::File(path)),
            (None, _) => {}
        }
        self.open.take_if(|dialog| *dialog.state() != DialogState::Open);
    }
}

fn judge(purpose: Purpose, mut paths: Vec<PathBuf>, bench: &mut Workbench) {
    let own = bench.session().scenario().files();
    paths.sort();
    bench.obey(JobCommand::Judge(purpose, Pile::from_the_disk(&paths, &own)));
}

fn new(session: &Session) -> FileDialog {
    // An answer may have no file yet, and then its task's serves.
    let file = session.scenario().chain().filter_map(|level| level.own_file()).find(|file| file.exists());
    let file = if session.tapes.open.is_some() { None } else { file };
    let file = std::path::absolute(file.unwrap_or("here".as_ref())).unwrap_or_default();
    FileDialog::new()
        .initial_directory(file.parent().unwrap_or(&file).to_owned())
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
}
