//! One frame of the page: the workbench, its scene, and whatever it has asked of the browser.

use std::cell::RefCell;
use std::mem::take;
use std::path::PathBuf;
use std::rc::Rc;

use egui::{Context, Event, Key, RawInput, Shape, Ui, ViewportCommand};
use image::RgbaImage;

use super::browser::page;
use super::paint::ScenePainter;
use crate::document::Origin;
use crate::workbench::scene::png_of;
use crate::workbench::{Session, Workbench, theme};

pub(super) struct App {
    bench: Rc<RefCell<Workbench>>,
    painter: ScenePainter,
    told: Told,
}

/// What the page was last told, so that it is told only of changes.
#[derive(Default)]
struct Told {
    title: String,
    text: Option<String>,
    level: Option<(Origin, u64, u32)>,
}

impl App {
    pub fn new(context: &Context, bench: Rc<RefCell<Workbench>>) -> Self {
        theme::apply(context);
        Self { bench, painter: ScenePainter::default(), told: Told::default() }
    }
}

impl eframe::App for App {
    /// eframe calls this even while the tab is hidden.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let bench = &mut *self.bench.borrow_mut();
        // The page gets the level's text first, so that it can still offer that to the user if this tick panics.
        self.told.keep_up_with(bench);
        bench.session.advance();
        context.request_repaint();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let bench = &mut *self.bench.borrow_mut();
        // The scene is known only after the panels are laid out, and goes under them.
        let under = ui.painter().add(Shape::Noop);
        bench.show(ui, false);
        ui.painter().set(under, self.painter.shapes(ui.ctx(), &bench.scene));
        grant_wishes(ui.ctx(), bench);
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
        self.bench.borrow_mut().take_input(input);
    }
}

impl Told {
    fn keep_up_with(&mut self, bench: &Workbench) {
        let session = &bench.session;
        if self.text.as_deref() != Some(session.text()) {
            page::note_work(&session.plain_name(), self.text.insert(session.text().to_owned()));
        }
        let origin = &session.saved().document.origin;
        let level = Some((origin.clone(), session.world().seed(), session.fresh_starts));
        if self.level != level {
            let name = (!matches!(origin, Origin::Text(_))).then(|| session.saved().document.label());
            page::note_level(name.as_deref(), &session.world().seed().to_string(), session.fresh_starts);
            self.level = level;
        }
        let title = bench.title();
        if self.title != title {
            page::announce(&title);
            self.title = title;
        }
    }
}

fn grant_wishes(context: &Context, Workbench { session, wishes, .. }: &mut Workbench) {
    if take(&mut wishes.open) {
        page::choose_files();
    }
    if take(&mut session.wants_files) {
        page::choose_files_to_judge();
    }
    if take(&mut wishes.save_as) {
        let name = PathBuf::from(format!("{}.toml", session.plain_name()));
        let given = session.as_one_file().and_then(|level| session.host.hand_over(&name, &level.document.bytes()));
        session.report(given.map(|()| name));
    }
    if take(&mut wishes.link) {
        share(session, page::copy_link);
    }
    if take(&mut wishes.page) {
        share(session, page::save_as_page);
    }
    if take(&mut wishes.screenshot) {
        context.send_viewport_cmd(ViewportCommand::Screenshot(Default::default()));
    }
    for event in context.input(|input| input.events.clone()) {
        if let Event::Screenshot { image, .. } = event
            && let Some(picture) = RgbaImage::from_raw(image.width() as u32, image.height() as u32, opaque(&image))
        {
            session.hand_over("png", png_of(&picture));
        }
    }
}

fn opaque(image: &egui::ColorImage) -> Vec<u8> {
    image.pixels.iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b(), u8::MAX]).collect()
}

/// Shares the level as one file, by calling `how` with its name, its text and the seed.
fn share(session: &mut Session, how: fn(&str, &str, &str)) {
    match session.as_one_file() {
        Ok(level) => how(&session.plain_name(), level.document.text(), &session.world().seed().to_string()),
        Err(error) => session.problem = Some(error.to_string()),
    }
}
