//! Making a new species, or a copy of one, with a look that is chosen from the sprites.

use egui::{Button, ColorImage, Context, RichText, TextEdit, TextureHandle, Ui};

use super::super::widgets::{prose, section};
use crate::catalogue::Catalogue;
use crate::error::Error;
use crate::workbench::command::Alter;
use crate::workbench::scene::thumbnail;
use crate::workbench::session::Session;
use crate::workbench::theme::{ACCENT, BAD};

/// The side of a thumbnail, in pixels. It is drawn at half that size, to stay sharp on a dense screen.
const SIDE: u32 = 80;

pub(super) struct NewSpeciesForm {
    name: String,
    is_a_copy: bool,
    look: &'static str,
    looks: Vec<(&'static str, TextureHandle)>,
    refusal: Option<String>,
    has_had_the_focus: bool,
}

impl NewSpeciesForm {
    pub fn new(context: &Context, catalogue: &std::sync::Arc<Catalogue>) -> Self {
        let pictures = catalogue.program().all_looks().filter_map(|(name, look)| Some((name, thumbnail(look, SIDE)?)));
        let looks = Vec::from_iter(pictures.map(|(name, picture)| {
            let picture = ColorImage::from_rgba_unmultiplied([SIDE as usize; 2], &picture);
            (name, context.load_texture(name, picture, Default::default()))
        }));
        let look = looks.iter().map(|&(name, _)| name).min_by_key(|&name| name != "beetle").unwrap_or_default();
        Self { name: String::new(), is_a_copy: false, look, looks, refusal: None, has_had_the_focus: false }
    }

    pub fn refuse(&mut self, why: &Error) {
        self.refusal = Some(why.in_a_line());
    }

    /// Shows the form. `original` is the species that can be copied. Returns whether it was cancelled.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, original: Option<&'static str>) -> bool {
        section(ui, "A new species");
        let field = ui.add(TextEdit::singleline(&mut self.name).hint_text("its name, such as snail"));
        if !std::mem::replace(&mut self.has_had_the_focus, true) {
            field.request_focus();
        }
        if let Some(original) = original {
            ui.checkbox(&mut self.is_a_copy, format!("Copy the machine of {original}"));
        }
        section(ui, "Its look");
        ui.horizontal_wrapped(|ui| {
            for (name, picture) in &self.looks {
                let picture = egui::Image::new((picture.id(), egui::Vec2::splat(SIDE as f32 / 2.0)));
                let fill = egui::Color32::from_rgb(122, 98, 70);
                let edge = if self.look == *name { (2.5, ACCENT) } else { (2.5, egui::Color32::TRANSPARENT) };
                if ui.add(Button::image(picture).fill(fill).stroke(edge)).on_hover_text(*name).clicked() {
                    self.look = name;
                }
            }
        });
        if let Some(why) = &self.refusal {
            prose(ui, why, 12.5, BAD);
        }
        ui.add_space(6.0);
        let buttons = |ui: &mut Ui| {
            [RichText::new("Make it").color(ACCENT), "Cancel".into()].map(|text| ui.button(text).clicked())
        };
        let [is_wanted, is_cancelled] = ui.horizontal(buttons).inner;
        if is_wanted || (field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))) {
            let name = self.name.trim().to_lowercase().replace(' ', "-");
            session.send(Alter::NewSpecies { name, copy_of: original.filter(|_| self.is_a_copy), look: self.look });
        }
        is_cancelled
    }
}
