//! The page's state. It outlasts the canvas, which is replaced when its WebGL context is lost, and needs none.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use eframe::WebRunner;
use egui::ViewportCommand;

use super::browser::{Browser, page};
use crate::catalogue::Catalogue;
use crate::error::Result;
use crate::files::Bundle;
use crate::scenario::{Level, Scenario, new_seed};
use crate::teaching::Pile;
use crate::workbench::command::{Command, HostRequest, JobCommand, Purpose};
use crate::workbench::{Opening, Upload, Workbench};

pub(super) struct PageProgram {
    pub catalogue: Catalogue,
    pub bench: RefCell<Workbench>,
    pub runner: WebRunner,
    /// That of the present canvas.
    pub context: RefCell<egui::Context>,
    /// The files that are being handed over, one at a time.
    pub uploads: RefCell<Vec<Upload>>,
    /// What files to judge were last asked for.
    pub purpose: Cell<Option<Purpose>>,
    /// Whether the plain view is on show, so that the canvas has only the world.
    pub is_plain: Cell<bool>,
    told: RefCell<Told>,
}

/// What the page was last told, so that it is told only of changes.
#[derive(Default)]
struct Told {
    title: String,
    text: String,
}

impl PageProgram {
    pub fn new(catalogue: Catalogue) -> Result<Self> {
        let scenario = Scenario::open_in(&Bundle::default(), catalogue.opens.as_ref(), &catalogue)?;
        let world = scenario.build(new_seed()?)?;
        let bench = Workbench::new(Opening::on(Level::new(scenario, &world), world), Rc::new(Browser))?;
        Ok(Self {
            catalogue,
            bench: RefCell::new(bench),
            runner: WebRunner::new(),
            context: RefCell::default(),
            uploads: RefCell::default(),
            purpose: Cell::default(),
            is_plain: Cell::default(),
            told: RefCell::default(),
        })
    }

    pub fn obey(&self, command: impl Into<Command>) {
        self.bench.borrow_mut().obey(command);
        self.wake();
    }

    /// Files that are judged are not stored.
    pub fn judge(&self, purpose: Purpose) {
        let files = self.uploads.take().into_iter().map(|Upload { name, bytes }| (name, bytes));
        self.obey(JobCommand::Judge(purpose, Pile::from_bytes(files.collect())));
    }

    /// Gives time to the world, to long work and to the store.
    pub fn advance(&self) {
        let bench = &mut *self.bench.borrow_mut();
        // The page gets the level's text first, so that it can still offer that to the user if this tick panics.
        self.told.borrow_mut().keep_up_with(bench);
        bench.advance();
        if bench.is_moving() {
            self.context.borrow().request_repaint();
        }
    }

    /// Does whatever the workbench has asked of the browser.
    pub fn run_errands(&self, bench: &mut Workbench) {
        for errand in bench.take_errands() {
            match errand {
                HostRequest::ChooseALevel => page::choose_files(),
                HostRequest::ChooseFiles(purpose) | HostRequest::ChooseAFolder(purpose) => {
                    self.purpose.set(Some(purpose));
                    page::choose_files_to_judge(errand == HostRequest::ChooseAFolder(purpose));
                }
                HostRequest::CopyALink(level) => page::copy_link(&level.name, &level.text, &level.seed.to_string()),
                HostRequest::SaveAsAPage(level) => {
                    page::save_as_page(&level.name, &level.text, &level.seed.to_string())
                }
                HostRequest::ShowThePlainView => page::ask_for_the_plain_view(),
                HostRequest::Screenshot => {
                    self.context.borrow().send_viewport_cmd(ViewportCommand::Screenshot(Default::default()));
                }
                // Only the desktop has keys for these.
                HostRequest::ChooseWhereToSave
                | HostRequest::ToggleRecording
                | HostRequest::ToggleFullScreen
                | HostRequest::Quit => {}
            }
        }
    }

    pub fn wake(&self) {
        self.bench.borrow_mut().wake();
        self.context.borrow().request_repaint();
    }
}

impl Told {
    fn keep_up_with(&mut self, bench: &Workbench) {
        let session = bench.session();
        let work = session.with_the_drafts(&session.scenario().document);
        if self.text != work.text() {
            work.text().clone_into(&mut self.text);
            page::note_work(&session.plain_name(), &self.text);
        }
        let title = bench.title();
        if self.title != title {
            page::announce(&title);
            self.title = title;
        }
    }
}
