//! Bringing a picture down to a GIF's 256 colours, without losing those that mean something.

use color_quant::NeuQuant;
use image::RgbaImage;

use crate::space::Colour;

/// The index of a pixel that has not changed since the frame before.
pub(super) const CLEAR: u8 = 255;
/// The most colours that are kept exactly.
const MOST_KEPT: usize = 64;

/// A colour's index in a table of 2^18 bins. The lowest two bits of each channel are ignored.
fn bin([red, green, blue, _]: [u8; 4]) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

/// Returns a palette that starts with `kept`, and each pixel's place in it.
///
/// The rest of the palette is learnt from each distinct colour once. Learning from the pixels would spend it all on the
/// ground, and leave nothing for the few pixels that show a state.
pub(super) fn reduce(picture: &RgbaImage, kept: &[Colour]) -> (Vec<Colour>, Vec<u8>) {
    let mut indices = vec![CLEAR; 1 << 18];
    let opaque = picture.pixels().map(|pixel| pixel.0).filter(|pixel| pixel[3] > 0);
    let distinct: Vec<[u8; 4]> =
        opaque.filter(|&pixel| std::mem::replace(&mut indices[bin(pixel)], 0) == CLEAR).collect();

    let mut palette = kept[..kept.len().min(MOST_KEPT)].to_vec();
    let room = usize::from(CLEAR) - palette.len();
    if distinct.len() <= room {
        palette.extend(distinct.iter().map(|&[red, green, blue, _]| [red, green, blue]));
    } else {
        // The network needs some thousands of samples to settle.
        let samples = distinct.repeat(8000_usize.div_ceil(distinct.len()));
        palette.extend(NeuQuant::new(1, room, samples.as_flattened()).color_map_rgb().as_chunks().0);
    }
    for pixel in distinct {
        let distance =
            |colour: &Colour| (0..3).map(|part| u32::from(colour[part].abs_diff(pixel[part])).pow(2)).sum::<u32>();
        indices[bin(pixel)] =
            (0..).zip(&palette).min_by_key(|(_, colour)| distance(colour)).map_or(0, |(index, _)| index);
    }
    palette.resize(256, [0; 3]);
    (palette, picture.pixels().map(|pixel| if pixel[3] == 0 { CLEAR } else { indices[bin(pixel.0)] }).collect())
}

#[test]
fn one_red_pixel_and_one_orange_keep_their_colours_on_a_field_of_browns() {
    let states = [[255, 95, 80], [255, 165, 70]];
    let mut picture =
        RgbaImage::from_fn(300, 200, |x, y| [90 + (x / 4) as u8, 70 + (y / 3) as u8, (x * y % 60) as u8, 255].into());
    for (x, [red, green, blue]) in (0..).zip(states) {
        picture.put_pixel(x, 0, [red, green, blue, 255].into());
    }
    let (palette, indices) = reduce(&picture, &states);
    assert_eq!([0, 1].map(|x| palette[usize::from(indices[x])]), states);
    let error = |(pixel, &index): (&image::Rgba<u8>, &u8)| pixel[0].abs_diff(palette[usize::from(index)][0]);
    assert!(picture.pixels().zip(&indices).map(error).max() < Some(20));
}
