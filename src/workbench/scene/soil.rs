//! The textures of the ground and of a nest's mound, made from noise.

use glam::{Vec2, Vec3, vec2, vec3};
use image::{Rgba, RgbaImage};

use crate::space::{Dice, Stream, direction};

const SIDE: u32 = 1024;
/// The share of the mound's texture that the nest's own radius takes. The rest is spilt earth.
pub(super) const MOUND_SHARE: f32 = 0.88;

fn hash(x: u32, y: u32, salt: u32) -> f32 {
    Dice::new(salt.into(), u64::from(x) << 32 | u64::from(y), Stream::Birth).roll()
}

/// Smooth noise from 0 to 1 that repeats when `point` passes 1.
fn noise(point: Vec2, waves: u32) -> f32 {
    let cell = (point * waves as f32).as_uvec2();
    let within = (point * waves as f32).fract();
    let ease = within * within * (3.0 - 2.0 * within);
    let corner = |x: u32, y: u32| hash((cell.x + x) % waves, (cell.y + y) % waves, waves);
    let row = |y: u32| corner(0, y) + (corner(1, y) - corner(0, y)) * ease.x;
    row(0) + (row(1) - row(0)) * ease.y
}

fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn pixel(colour: Vec3, opacity: f32) -> Rgba<u8> {
    Rgba([colour.x as u8, colour.y as u8, colour.z as u8, (255.0 * opacity) as u8])
}

/// Blends a soft round spot into a picture that repeats.
fn spot(picture: &mut RgbaImage, centre: Vec2, radius: f32, colour: Vec3, opacity: f32) {
    let reach = radius as i32 + 2;
    for offset in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| vec2(x as f32, y as f32))) {
        let point = centre.floor() + offset;
        let place = point.rem_euclid(Vec2::splat(SIDE as f32)).as_uvec2();
        let old = picture.get_pixel_mut(place.x, place.y);
        let cover = opacity * ramp(radius + 0.8, radius - 0.8, point.distance(centre));
        *old = pixel(vec3(old[0].into(), old[1].into(), old[2].into()).lerp(colour, cover), 1.0);
    }
}

/// Dry earth with moss, grass and pebbles. It tiles.
pub(super) fn ground() -> RgbaImage {
    let mut picture = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let point = vec2(x as f32, y as f32) / SIDE as f32;
        let broad = noise(point, 5);
        let middle = noise(point, 17);
        let fine = noise(point, 120);
        let earth = vec3(150.0, 122.0, 86.0).lerp(vec3(128.0, 101.0, 70.0), 0.6 * noise(point, 7) + 0.4 * middle);
        let moss = ramp(0.52, 0.72, 0.62 * broad + 0.27 * middle + 0.11 * fine);
        pixel(earth.lerp(vec3(104.0, 116.0, 66.0), 0.75 * moss) * (0.93 + 0.08 * fine + 0.06 * hash(x, y, 0)), 1.0)
    });
    for number in 0..700 {
        let roll = |salt: u32| hash(number, 0, 1000 + salt);
        let at = vec2(roll(0), roll(1)) * SIDE as f32;
        if noise(at / SIDE as f32, 5) > 0.62 {
            for blade in 0..5 {
                let way = direction(-150.0 + 30.0 * blade as f32 + 20.0 * roll(blade + 2));
                let length = 5.0 + 7.0 * roll(blade + 9);
                for step in 0..length as u32 {
                    spot(&mut picture, at + way * step as f32, 0.6, vec3(74.0, 96.0, 48.0), 0.4);
                }
            }
        } else {
            let radius = 1.0 + 3.2 * roll(2).powi(4);
            spot(&mut picture, at + vec2(0.8, 1.2), radius, vec3(70.0, 52.0, 36.0), 0.45);
            spot(&mut picture, at, radius, vec3(166.0, 150.0, 126.0) * (0.8 + 0.3 * roll(3)), 0.9);
        }
    }
    picture
}

/// A heap of sand, lit from the top left, with a dark entrance.
pub(super) fn mound() -> RgbaImage {
    let side = SIDE / 2;
    RgbaImage::from_fn(side, side, |x, y| {
        let point = vec2(x as f32, y as f32) / side as f32;
        let offset = (point * 2.0 - 1.0) / MOUND_SHARE;
        let grain = noise(point, 110);
        let out = offset.length() + 0.04 * (noise(point, 14) - 0.5);
        // The slope faces outwards beyond the crater's rim, and inwards within it.
        let slope = ramp(0.24, 0.42, out) * ramp(1.1, 0.6, out) - ramp(0.36, 0.2, out);
        let light = 1.0 + 0.2 * slope * offset.normalize_or_zero().dot(vec2(-0.6, -0.8));
        let sand = vec3(226.0, 190.0, 134.0).lerp(vec3(180.0, 140.0, 94.0), ramp(0.25, 1.0, out));
        let rim = 1.0 - 0.2 * ramp(0.93, 1.0, out);
        let lit = sand * light * rim * (0.88 + 0.14 * grain + 0.07 * hash(x, y, 1));
        let spilt = 0.7 * ramp(1.12, 0.98, out) * ramp(0.4, 0.7, grain);
        pixel(lit.lerp(vec3(22.0, 13.0, 9.0), ramp(0.24, 0.13, out)), ramp(1.015, 0.985, out).max(spilt))
    })
}
