//! Scent as one soft picture that is added to the ground like light.

use std::time::Duration;

use glam::{UVec2, Vec3};
use image::RgbaImage;

use super::{Blend, Frame, Layer};
use crate::space::{Colour, Region, Scent};
use crate::workbench::theme;

/// The most pixels that the picture may have. From further away, cells are skipped.
const MOST_PIXELS: f32 = 60_000.0;
/// The strength that glows at about half its brightest.
const BRIGHT: f32 = 28.0;

/// The seconds in which the picture goes most of the way to a change. At speed, a brief scent would flash without it.
const EASING: f32 = 0.25;

/// The last frame's light.
pub(super) struct Afterglow {
    region: Region,
    light: Vec<Vec3>,
    drawn: Duration,
}

pub(super) fn glow(frame: Frame, afterglow: &mut Option<Afterglow>, now: Duration) -> Option<Layer> {
    let trails = &frame.world.view().trails;
    let visible = frame.camera.visible();
    let is_shown = |kind: Scent| !frame.style.hidden_scents.contains(&kind.name);
    let mut shown: Vec<_> =
        trails.named_layers().filter(|&(kind, _, layer)| !layer.cells.is_empty() && is_shown(kind)).collect();
    // A scent that is declared later is painted over one that is declared earlier.
    shown.sort_by_key(|(kind, ..)| trails.kinds.iter().position(|other| other.name == kind.name));
    if shown.is_empty() {
        return None;
    }

    let last = ((visible.max / trails.cell).as_uvec2().saturating_add(UVec2::splat(2))).min(trails.size);
    let first = (visible.min / trails.cell - 1.0).as_uvec2().min(last);
    let stride = ((last - first).as_vec2().element_product() / MOST_PIXELS).sqrt().ceil().max(1.0) as u32;
    let stride = stride.max((last - first).max_element().div_ceil(4096));
    // Starting on a multiple of the stride keeps the picture steady while the camera pans.
    let first = first / stride * stride;
    let size = (last - first + stride - 1) / stride;
    if size.min_element() == 0 {
        return None;
    }

    let mut light = vec![Vec3::ZERO; size.element_product() as usize];
    let as_vector = |colour: Colour| Vec3::from(colour.map(f32::from));
    for (kind, colony, layer) in shown {
        let is_brief = kind.half_life <= 2.0;
        let share = if frame.world.plan().colonies() > 1 && !is_brief { 0.7 } else { 0.0 };
        let colour = as_vector(kind.colour).lerp(as_vector(theme::of_colony(frame.world, colony)), share);
        // A scent that fades fast comes in clouds and not in trails, so it is kept thin enough to see through.
        let most = if is_brief { 0.5 } else { 1.0 };
        let strength_at = |x: u32, y: u32| layer.strength(trails.index(UVec2::new(x, y).min(trails.size - 1)));
        for (y, row) in (first.y..).step_by(stride as usize).zip(light.chunks_exact_mut(size.x as usize)) {
            for (x, pixel) in (first.x..).step_by(stride as usize).zip(row) {
                let glow = match stride {
                    1 => near_glow(strength_at(x, y)),
                    _ => far_glow(strength_at(x, y).midpoint(strength_at(x + stride / 2, y + stride / 2)), stride),
                };
                *pixel = pixel.lerp(colour, most * glow);
            }
        }
    }
    if stride == 1 {
        blur(&mut light, 1);
        blur(&mut light, size.x as usize);
    }

    let region = Region { min: first.as_vec2() * trails.cell, max: (first + size * stride).as_vec2() * trails.cell };
    if let Some(last) = afterglow.as_ref().filter(|last| last.region == region && last.light.len() == light.len()) {
        let kept = (-(now - last.drawn).as_secs_f32() / EASING).exp();
        for (new, &old) in light.iter_mut().zip(&last.light) {
            *new = new.lerp(old, kept);
        }
    }

    let mut picture = RgbaImage::new(size.x, size.y);
    for (pixel, light) in picture.pixels_mut().zip(&light) {
        let [red, green, blue] = (light * 0.85).to_array().map(|part| part as u8);
        pixel.0 = [red, green, blue, u8::MAX];
    }
    *afterglow = Some(Afterglow { region, light, drawn: now });
    Some(Layer::of_picture(picture, frame.camera.rect_of(region), Blend::Glow))
}

/// From near, even a faint trace shows.
fn near_glow(strength: f32) -> f32 {
    let fullness = strength / (strength + BRIGHT);
    fullness.midpoint(fullness.sqrt())
}

/// From afar, the haze that lies everywhere is left out, so that the trails are the picture.
fn far_glow(strength: f32, stride: u32) -> f32 {
    (strength / (strength + BRIGHT * (stride as f32).sqrt())).powi(3)
}

/// Mixes each pixel with the two that are `step` away.
fn blur(light: &mut [Vec3], step: usize) {
    let sharp = light.to_vec();
    for place in step..sharp.len().saturating_sub(step) {
        light[place] = 0.6 * sharp[place] + 0.2 * (sharp[place - step] + sharp[place + step]);
    }
}
