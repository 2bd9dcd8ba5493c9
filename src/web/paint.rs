//! The scene's layers as egui's meshes.
//!
//! The desktop blends in linear light, and egui blends the screen's own values. So each opacity and each glow is changed
//! to the one that gives the same result over a typical ground.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use egui::ecolor::{gamma_from_linear, linear_f32_from_gamma_u8};
use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Context, Mesh, Shape, TextureHandle, TextureId, TextureOptions};
use image::{RgbaImage, imageops};

use crate::catalogue::Catalogue;
use crate::workbench::scene::{Blend, Layer, Scene, Texture};

/// How much light the soil gives by day, and at dusk, which is when scent glows on it.
const SOIL: f32 = 0.09;
const SOIL_AT_DUSK: f32 = 0.022;

#[derive(Default)]
pub(super) struct ScenePainter {
    /// The art, uploaded when first used.
    textures: HashMap<Texture, TextureHandle>,
    /// The catalogue that `textures` were made from.
    catalogue: Weak<Catalogue>,
    /// The pictures that are made for one frame alone.
    passing: Vec<TextureHandle>,
}

impl ScenePainter {
    pub fn shapes(&mut self, context: &Context, scene: &Scene) -> Shape {
        let catalogue = Arc::downgrade(&scene.catalogue);
        if !self.catalogue.ptr_eq(&catalogue) {
            self.catalogue = catalogue;
            self.textures.retain(|texture, _| !texture.is_of_a_species());
        }
        self.passing.clear();
        let layers = scene.layers.iter().filter(|layer| !layer.indices.is_empty());
        Shape::Vec(layers.map(|layer| mesh(layer, self.texture(context, scene, layer)).into()).collect())
    }

    fn texture(&mut self, context: &Context, scene: &Scene, layer: &Layer) -> TextureId {
        let upload = |picture: &RgbaImage| {
            let options = if layer.texture.repeats() { TextureOptions::LINEAR_REPEAT } else { TextureOptions::LINEAR };
            let largest = context.input(|input| input.max_texture_side) as u32;
            context.load_texture("scene", image(picture, layer.blend, largest), options)
        };
        match &layer.picture {
            Some(picture) => self.passing.push_mut(upload(picture)).id(),
            None => {
                self.textures.entry(layer.texture).or_insert_with(|| upload(&scene.art.picture(layer.texture))).id()
            }
        }
    }
}

fn image(picture: &RgbaImage, blend: Blend, largest: u32) -> ColorImage {
    let (width, height) = picture.dimensions();
    if width.max(height) > largest {
        return image(&imageops::thumbnail(picture, width.min(largest), height.min(largest)), blend, largest);
    }
    let size = [width as usize, height as usize];
    if !matches!(blend, Blend::Glow) {
        return ColorImage::from_rgba_unmultiplied(size, picture);
    }
    let gains: [u8; 256] = std::array::from_fn(|value| {
        let lit = gamma_from_linear(SOIL_AT_DUSK + linear_f32_from_gamma_u8(value as u8));
        (255.0 * (lit - gamma_from_linear(SOIL_AT_DUSK))).round() as u8
    });
    let glow = |pixel: &image::Rgba<u8>| {
        let [red, green, blue, _] = pixel.0.map(|value| gains[usize::from(value)]);
        Color32::from_rgb_additive(red, green, blue)
    };
    ColorImage::new(size, picture.pixels().map(glow).collect())
}

fn mesh(layer: &Layer, texture_id: TextureId) -> Mesh {
    // Neighbours mostly share a colour, and working one out is slow.
    let mut last = ([f32::NAN; 4], Color32::TRANSPARENT);
    let vertices = layer.vertices.iter().map(|vertex| {
        if vertex.light != last.0 {
            last = (vertex.light, colour(vertex.light, layer.blend));
        }
        Vertex { pos: vertex.at, uv: vertex.uv, color: last.1 }
    });
    Mesh { vertices: vertices.collect(), indices: layer.indices.clone(), texture_id }
}

/// What to add, and how much of the ground to let through, as egui's premultiplied colour.
fn colour([red, green, blue, opacity]: [f32; 4], blend: Blend) -> Color32 {
    let weight = if matches!(blend, Blend::Premultiplied) { 1.0 } else { opacity };
    let added = [red, green, blue].map(|light| light * weight);
    let result = |ground: f32, added: f32| gamma_from_linear(added + ground * (1.0 - opacity));
    // The opacity is fitted to a dark ground and a pale one, so it is close for any ground between them.
    let [dark, pale] = [SOIL / 3.0, SOIL * 3.0];
    let mean = added.iter().sum::<f32>() / 3.0;
    let let_through = (result(pale, mean) - result(dark, mean)) / (gamma_from_linear(pale) - gamma_from_linear(dark));
    let byte = |value: f32| (255.0 * value).round() as u8;
    let [red, green, blue] = added.map(|added| byte(result(SOIL, added) - let_through * gamma_from_linear(SOIL)));
    Color32::from_rgba_premultiplied(red, green, blue, byte(1.0 - let_through))
}
