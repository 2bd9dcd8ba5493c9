//! One frame of the canvas: the workbench or only its world, and the scene under that.

use std::rc::Rc;

use egui::{Context, Event, FullOutput, Key, OutputCommand, RawInput, Shape, Ui};
use image::RgbaImage;

use super::browser::page;
use super::paint::ScenePainter;
use super::program::PageProgram;
use crate::workbench::command::Keep;
use crate::workbench::scene::png_of;
use crate::workbench::{HostState, theme};

pub(super) struct PageApp {
    program: Rc<PageProgram>,
    painter: ScenePainter,
}

impl PageApp {
    pub fn new(context: &Context, program: Rc<PageProgram>) -> Self {
        theme::apply(context);
        context.add_plugin(Clipboard);
        program.context.replace(context.clone());
        Self { program, painter: ScenePainter::default() }
    }
}

impl eframe::App for PageApp {
    /// eframe calls this even while the tab is hidden.
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.program.advance();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let bench = &mut *self.program.bench.borrow_mut();
        // The scene is known only after the panels are laid out, and goes under them.
        let under = ui.painter().add(Shape::Noop);
        if self.program.is_plain.get() {
            bench.show_only_the_world(ui);
        } else {
            bench.show(ui, HostState::default());
        }
        ui.painter().set(under, self.painter.shapes(ui.ctx(), &bench.scene));
        self.program.run_errands(bench);
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Screenshot { image, .. } = event
                && let Some(picture) = RgbaImage::from_raw(image.width() as u32, image.height() as u32, opaque(&image))
            {
                bench.obey(Keep::HandOver("png", png_of(&picture)));
            }
        }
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

/// Has the page do the copying. eframe knows one way, which fails unseen in a course's frame and on plain http.
struct Clipboard;

impl egui::Plugin for Clipboard {
    fn debug_name(&self) -> &'static str {
        "clipboard"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        output.platform_output.commands.retain(|command| {
            let OutputCommand::CopyText(text) = command else { return true };
            page::copy_or_offer(text);
            false
        });
    }
}

fn opaque(image: &egui::ColorImage) -> Vec<u8> {
    image.pixels.iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b(), u8::MAX]).collect()
}
