//! One batch of triangles that share a texture.

use egui::epaint::{TessellationOptions, Tessellator};
use egui::{Color32, Pos2, Rect, Rgba, Shape};
use glam::Vec2;
use image::RgbaImage;

use super::Texture;
use crate::space::Colour;

#[derive(Clone, Copy)]
pub(crate) enum Blend {
    Over,
    Glow,
    Premultiplied,
}

pub(crate) struct Layer {
    pub texture: Texture,
    /// A picture that was made for this frame alone. If there is one, it is used in place of `texture`.
    pub picture: Option<RgbaImage>,
    pub blend: Blend,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub at: Pos2,
    pub uv: Pos2,
    /// Red, green and blue in linear light, and an opacity.
    pub light: [f32; 4],
}

pub(super) const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// A colour in linear light, with an opacity.
#[inline]
pub(super) fn ink([red, green, blue]: Colour, opacity: f32) -> [f32; 4] {
    let linear = Rgba::from(Color32::from_rgb(red, green, blue));
    [linear.r(), linear.g(), linear.b(), opacity]
}

impl Layer {
    pub(super) fn on(texture: Texture) -> Self {
        Self { texture, picture: None, blend: Blend::Over, vertices: Vec::new(), indices: Vec::new() }
    }

    pub(super) fn of_picture(picture: RgbaImage, rect: Rect, blend: Blend) -> Self {
        let mut layer = Self { picture: Some(picture), blend, ..Self::on(Texture::Blank) };
        layer.rect(rect, WHOLE, [1.0; 4]);
        layer
    }

    /// Smooth-edged shapes, by way of egui's tessellator.
    pub(super) fn of_shapes(shapes: Vec<Shape>, pixels_per_point: f32) -> Self {
        let options = TessellationOptions { prerasterized_discs: false, ..Default::default() };
        let mut tessellator = Tessellator::new(pixels_per_point, options, [1, 1], Vec::new());
        let mut mesh = egui::Mesh::default();
        for shape in shapes {
            tessellator.tessellate_shape(shape, &mut mesh);
        }
        let vertex = |it: &egui::epaint::Vertex| Vertex {
            at: it.pos,
            uv: WHOLE.center(),
            light: Rgba::from(it.color).to_array(),
        };
        let vertices = mesh.vertices.iter().map(vertex).collect();
        Self { blend: Blend::Premultiplied, vertices, indices: mesh.indices, ..Self::on(Texture::Blank) }
    }

    pub(super) fn rect(&mut self, rect: Rect, part: Rect, color: [f32; 4]) {
        self.quad([rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()], part, color);
    }

    /// Adds a rotated square. `forward` runs from its centre to the middle of the side that the sprite faces.
    #[inline]
    pub(super) fn sprite(&mut self, centre: Pos2, forward: Vec2, part: Rect, color: [f32; 4]) {
        let along = egui::vec2(forward.x, forward.y);
        let across = egui::vec2(-forward.y, forward.x);
        self.quad(
            [centre - along - across, centre + along - across, centre + along + across, centre - along + across],
            part,
            color,
        );
    }

    #[inline]
    fn quad(&mut self, corners: [Pos2; 4], part: Rect, color: [f32; 4]) {
        let first = self.vertices.len() as u32;
        let uvs = [part.left_top(), part.right_top(), part.right_bottom(), part.left_bottom()];
        self.vertices.extend(corners.into_iter().zip(uvs).map(|(corner, uv)| Vertex { at: corner, uv, light: color }));
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
}
