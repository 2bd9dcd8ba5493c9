//! The system's fonts, for any letter that the bundled ones lack.

use std::collections::HashSet;

use egui::epaint::ClippedShape;
use egui::{FontData, FontDefinitions, Shape};
use skrifa::{FontRef, MetadataProvider};

pub(super) struct Fonts {
    definitions: FontDefinitions,
    /// The letters that have been looked for, found or not.
    met: HashSet<char>,
    /// Listing the system's fonts takes a moment, so it waits until one is needed.
    system: Option<fontdb::Database>,
}

/// How many of the letters a font can draw. egui draws only outlines, not a font's pictures.
fn coverage(font: &[u8], index: u32, letters: &[char]) -> usize {
    let Ok(font) = FontRef::from_index(font, index) else { return 0 };
    let map = font.charmap();
    let outlines = font.outline_glyphs();
    letters.iter().filter(|&&letter| map.map(letter).is_some_and(|glyph| outlines.get(glyph).is_some())).count()
}

impl Fonts {
    pub fn new() -> Self {
        Self { definitions: crate::workbench::theme::bundled_fonts(), met: HashSet::new(), system: None }
    }

    /// Finds fonts for whatever text is in these shapes. They are used from the next frame.
    pub fn cover(&mut self, egui: &egui::Context, shapes: &[ClippedShape]) {
        let texts = shapes.iter().filter_map(|it| if let Shape::Text(text) = &it.shape { Some(text) } else { None });
        let letters = texts.flat_map(|text| text.galley.text().chars()).filter(|letter| !letter.is_ascii());
        let mut missing: Vec<char> = letters.filter(|&letter| self.met.insert(letter)).collect();
        loop {
            let fonts = || self.definitions.font_data.values();
            missing.retain(|&letter| fonts().all(|data| coverage(&data.font, data.index, &[letter]) == 0));
            let Some((name, data)) = self.best_for(&missing) else { return };
            self.definitions.font_data.insert(name.clone(), data.into());
            for family in self.definitions.families.values_mut() {
                family.push(name.clone());
            }
            egui.set_fonts(self.definitions.clone());
        }
    }

    /// The system's font that has most of the letters. Among equals, a plain sans-serif one.
    fn best_for(&mut self, letters: &[char]) -> Option<(String, FontData)> {
        if letters.is_empty() {
            return None;
        }
        let system = &*self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        let ranked = system.faces().filter_map(|face| {
            let covered = system.with_face_data(face.id, |font, index| coverage(font, index, letters))?;
            // Apple's LastResort has a box for every letter.
            let is_of_use = covered > 0 && !face.post_script_name.contains("LastResort");
            let is_plain = face.style == fontdb::Style::Normal && face.weight == fontdb::Weight::NORMAL;
            is_of_use.then_some(((covered, is_plain, face.post_script_name.contains("Sans")), face.id))
        });
        let (_, id) = ranked.max_by_key(|&(rank, _)| rank)?;
        let data =
            system.with_face_data(id, |font, index| FontData { index, ..FontData::from_owned(font.to_vec()) })?;
        Some((format!("system font {id}"), data))
    }
}
