//! One frame of the page: the workbench, its scene, and whatever it has asked of the browser.

use std::rc::Rc;

use egui::{Context, Event, Key, RawInput, Shape, Ui, ViewportCommand};
use image::RgbaImage;

use super::browser::page;
use super::paint::ScenePainter;
use super::program::Program;
use crate::workbench::command::{Errand, Keep};
use crate::workbench::scene::png_of;
use crate::workbench::{HostState, Workbench, theme};

pub(super) struct App {
    program: Rc<Program>,
    painter: ScenePainter,
    told: Told,
}

/// What the page was last told, so that it is told only of changes.
#[derive(Default)]
struct Told {
    title: String,
    text: String,
}

impl App {
    pub fn new(context: &Context, program: Rc<Program>) -> Self {
        theme::apply(context);
        program.context.replace(context.clone());
        Self { program, painter: ScenePainter::default(), told: Told::default() }
    }

    fn run_errands(&self, context: &Context, bench: &mut Workbench) {
        for errand in bench.take_errands() {
            match errand {
                Errand::ChooseALevel => page::choose_files(),
                Errand::ChooseFiles(purpose) | Errand::ChooseAFolder(purpose) => {
                    self.program.purpose.set(Some(purpose));
                    page::choose_files_to_judge(errand == Errand::ChooseAFolder(purpose));
                }
                Errand::CopyALink(level) => page::copy_link(&level.name, &level.text, &level.seed.to_string()),
                Errand::SaveAsAPage(level) => page::save_as_page(&level.name, &level.text, &level.seed.to_string()),
                Errand::Screenshot => context.send_viewport_cmd(ViewportCommand::Screenshot(Default::default())),
                // Only the desktop has keys for these.
                Errand::ChooseWhereToSave | Errand::ToggleRecording | Errand::ToggleFullScreen | Errand::Quit => {}
            }
        }
        for event in context.input(|input| input.events.clone()) {
            if let Event::Screenshot { image, .. } = event
                && let Some(picture) = RgbaImage::from_raw(image.width() as u32, image.height() as u32, opaque(&image))
            {
                bench.obey(Keep::HandOver("png", png_of(&picture)));
            }
        }
    }
}

impl eframe::App for App {
    /// eframe calls this even while the tab is hidden.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let bench = &mut *self.program.bench.borrow_mut();
        // The page gets the level's text first, so that it can still offer that to the user if this tick panics.
        self.told.keep_up_with(bench);
        bench.advance();
        if bench.is_moving() {
            context.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let bench = &mut *self.program.bench.borrow_mut();
        // The scene is known only after the panels are laid out, and goes under them.
        let under = ui.painter().add(Shape::Noop);
        bench.show(ui, HostState::default());
        ui.painter().set(under, self.painter.shapes(ui.ctx(), &bench.scene));
        self.run_errands(ui.ctx(), bench);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::BACKDROP.to_normalized_gamma_f32()
    }

    /// Adds each key's physical position, which eframe leaves out and the walking keys need.
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        for event in &mut input.events {
            if let Event::Key { key, physical_key, .. } = event {
                *physical_key = page::place_of_key(key.name()).and_then(|name| Key::from_name(&name));
            }
        }
        self.program.bench.borrow_mut().take_input(input);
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

fn opaque(image: &egui::ColorImage) -> Vec<u8> {
    image.pixels.iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b(), u8::MAX]).collect()
}
