//! The page's state. It outlasts the canvas, which is replaced when its WebGL context is lost.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use eframe::WebRunner;

use super::browser::Browser;
use crate::error::Result;
use crate::files::Bundle;
use crate::scenario::{Level, Scenario, new_seed};
use crate::species::Catalogue;
use crate::teaching::Pile;
use crate::workbench::command::{Command, Labour, Purpose};
use crate::workbench::{Opening, Upload, Workbench};

pub(super) struct Program {
    pub catalogue: Catalogue,
    pub bench: RefCell<Workbench>,
    pub runner: WebRunner,
    /// That of the present canvas.
    pub context: RefCell<egui::Context>,
    /// The files that are being handed over, one at a time.
    pub uploads: RefCell<Vec<Upload>>,
    /// What files to judge were last asked for.
    pub purpose: Cell<Option<Purpose>>,
}

impl Program {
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
        })
    }

    pub fn obey(&self, command: impl Into<Command>) {
        self.bench.borrow_mut().obey(command);
        self.wake();
    }

    /// Files that are judged are not stored.
    pub fn judge(&self, purpose: Purpose) {
        let files = self.uploads.take().into_iter().map(|Upload { name, bytes }| (name, bytes));
        self.obey(Labour::Judge(purpose, Pile::from_bytes(files.collect())));
    }

    pub fn wake(&self) {
        self.bench.borrow_mut().wake();
        self.context.borrow().request_repaint();
    }
}
