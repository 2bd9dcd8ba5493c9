//! Turning each species' sprite strip into cells of one atlas, at several sizes.

use std::sync::Arc;

use egui::{Rect, pos2, vec2};
use image::{Rgba, RgbaImage, imageops};
use resvg::{tiny_skia, usvg};

use super::soil;
use crate::catalogue::{Catalogue, GroundPicture};
use crate::error::{Error, Result};
use crate::space::SpeciesIndex;
use crate::species::{Look, Picture};

/// The sides of a cell in each atlas. There are no mipmaps, so the nearest size is chosen instead.
pub(super) const CELLS: [u32; 5] = [16, 32, 64, 128, 256];
const PICTURE_SIDE: u32 = 512;
const COLUMNS: u32 = 16;
/// Each frame takes two cells, and the largest atlas must fit in a texture.
const MOST_FRAMES: u32 = 256;

/// The picture of a look that has none.
const DISC: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-10 -10 20 20'>\
    <circle r='8.5' fill='white' stroke='#222'/><circle cx='4.5' r='1.7' fill='#222'/></svg>";

/// A texture that is made once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Texture {
    Blank,
    Ground,
    /// One of the catalogue's own grounds.
    OwnGround(usize),
    Mound,
    /// A species' own picture of a nest.
    Nest(SpeciesIndex),
    /// Every species' sprites, in square cells with this many pixels to a side.
    Atlas(u32),
}

impl Texture {
    pub fn repeats(self) -> bool {
        matches!(self, Self::Ground | Self::OwnGround(_))
    }

    /// Whether the texture must be made again when the species change.
    pub fn is_of_a_species(self) -> bool {
        matches!(self, Self::Atlas(_) | Self::Nest(_))
    }
}

/// A decoded picture, which holds a sprite's square frames side by side.
enum Strip {
    Svg(Box<usvg::Tree>),
    Png(RgbaImage),
}

/// A strip, and which of the atlas's frames are its own.
pub(super) struct AtlasStrip {
    picture: Option<Arc<[u8]>>,
    strip: Strip,
    first: u32,
    pub frames: u32,
}

pub(crate) struct Art {
    sheets: Vec<AtlasStrip>,
    /// An index into `sheets` for each species, and for each of its looks.
    by_look: Vec<Vec<usize>>,
    nests: Vec<Option<Strip>>,
    grounds: Vec<Strip>,
    rows: u32,
}

impl Strip {
    fn read(picture: &[u8]) -> Result<Self, String> {
        match Picture::of(picture).map_err(|error| error.in_a_line())? {
            Picture::Png(png) => {
                image::load_from_memory(png).map(|it| Self::Png(it.into())).map_err(|error| error.to_string())
            }
            Picture::Svg(xml) => {
                // Left to itself, usvg reads whatever file an `<image>` names.
                let mut resolvers = usvg::Resolvers::default();
                resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
                resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
                let tree = usvg::Tree::from_xmltree(&xml, &usvg::Options::default(), &resolvers);
                tree.map(|it| Self::Svg(it.into())).map_err(|error| error.to_string())
            }
        }
    }

    fn square(picture: &[u8]) -> Result<Self, String> {
        Some(Self::read(picture)?).filter(|strip| strip.frames() == 1).ok_or("it is not square".into())
    }

    fn frames(&self) -> u32 {
        let (width, height) = match self {
            Self::Svg(tree) => (tree.size().width(), tree.size().height()),
            Self::Png(picture) => (picture.width() as f32, picture.height() as f32),
        };
        ((width / height).round() as u32).max(1)
    }

    fn at_height(&self, height: u32) -> RgbaImage {
        let width = height * self.frames();
        match (self, tiny_skia::Pixmap::new(width, height)) {
            (Self::Svg(tree), Some(mut pixmap)) => {
                let scale = tiny_skia::Transform::from_scale(
                    width as f32 / tree.size().width(),
                    height as f32 / tree.size().height(),
                );
                resvg::render(tree, scale, &mut pixmap.as_mut());
                RgbaImage::from_fn(width, height, |x, y| {
                    let pixel = pixmap.pixels()[(y * width + x) as usize].demultiply();
                    Rgba([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
                })
            }
            (Self::Png(picture), _) => imageops::resize(picture, width, height, imageops::FilterType::Triangle),
            (_, None) => RgbaImage::new(width, height),
        }
    }
}

/// A look's first frame, for choosing it by.
pub(crate) fn thumbnail(look: &Look, side: u32) -> Option<RgbaImage> {
    let strip = Strip::read(look.picture.as_deref()?).ok()?.at_height(side);
    Some(imageops::crop_imm(&strip, 0, 0, side, side).to_image())
}

impl Art {
    pub fn new(catalogue: &Catalogue) -> Result<Self> {
        let mut art = Self { sheets: Vec::new(), by_look: Vec::new(), nests: Vec::new(), grounds: Vec::new(), rows: 1 };
        for species in &catalogue.species {
            let of_it = |error: Error| error.at(format!("the look of `{}`", species.name));
            let sheets = species.looks().map(|look| art.sheet_for(look)).collect::<Result<_>>().map_err(of_it)?;
            art.by_look.push(sheets);
            let nest = species.look.nest.map(Strip::square).transpose();
            let fix = "give `Look::nest` a square SVG or PNG";
            art.nests.push(nest.map_err(|cause| of_it(Error::failure(cause, fix)))?);
        }
        let ground = |ground: &GroundPicture| {
            Strip::square(ground.picture).map_err(|cause| {
                Error::failure(cause, "give it a square SVG or PNG").at(format!("the ground `{}`", ground.name))
            })
        };
        art.grounds = catalogue.grounds.iter().map(ground).collect::<Result<_>>()?;
        art.rows = (2 * art.frames_so_far()).div_ceil(COLUMNS).max(1);
        Ok(art)
    }

    fn frames_so_far(&self) -> u32 {
        self.sheets.last().map_or(0, |last| last.first + last.frames)
    }

    /// Returns the index of a look's sheet, adding it if it is new. Looks with the same picture share a sheet.
    fn sheet_for(&mut self, look: &Look) -> Result<usize> {
        let place = self.sheets.iter().take_while(|sheet| sheet.picture != look.picture).count();
        if place == self.sheets.len() {
            let strip = Strip::read(look.picture.as_deref().unwrap_or(DISC.as_bytes()))
                .map_err(|cause| Error::failure(cause, "give it a sprite that is an SVG or a PNG"))?;
            let first = self.frames_so_far();
            let frames = strip.frames();
            if frames > MOST_FRAMES - first {
                return Err(Error::failure(format!("all sprites together may have {MOST_FRAMES} frames"), "use fewer"));
            }
            self.sheets.push(AtlasStrip { picture: look.picture.clone(), strip, first, frames });
        }
        let frames = self.sheets[place].frames;
        if let Some((pose, range)) = look.poses.iter().find(|(_, range)| range.is_empty() || range.end > frames) {
            let cause = format!("{pose:?} is given frames {range:?} of {frames}");
            return Err(Error::failure(cause, "frames are square, and counted from 0"));
        }
        Ok(place)
    }

    /// The sheet for one of a species' looks. `look` is its index among them.
    #[inline]
    pub(super) fn sheet(&self, species: SpeciesIndex, look: usize) -> &AtlasStrip {
        let sheets = &self.by_look[species.index()];
        &self.sheets[*sheets.get(look).unwrap_or(&sheets[0])]
    }

    /// Where a frame is in any atlas, and where its white silhouette is.
    #[inline]
    pub(super) fn cells(&self, sheet: &AtlasStrip, frame: u32) -> [Rect; 2] {
        let cell = 2 * (sheet.first + frame);
        let size = vec2(1.0 / COLUMNS as f32, 1.0 / self.rows as f32);
        [cell, cell + 1].map(|cell| {
            Rect::from_min_size(pos2((cell % COLUMNS) as f32 * size.x, (cell / COLUMNS) as f32 * size.y), size)
        })
    }

    pub fn picture(&self, texture: Texture) -> RgbaImage {
        match texture {
            Texture::Blank => RgbaImage::from_pixel(1, 1, Rgba([255; 4])),
            Texture::Ground => soil::ground(),
            Texture::OwnGround(number) => self.grounds[number].at_height(PICTURE_SIDE),
            Texture::Mound => soil::mound(),
            Texture::Nest(species) => {
                self.nests[species.index()].as_ref().map_or_else(soil::mound, |nest| nest.at_height(PICTURE_SIDE))
            }
            Texture::Atlas(side) => self.atlas(side),
        }
    }

    fn atlas(&self, side: u32) -> RgbaImage {
        // A clear border keeps one cell from bleeding into the next.
        let mut atlas = RgbaImage::new(COLUMNS * side, self.rows * side);
        let inner = side - 2;
        for sheet in &self.sheets {
            for (x, y, &pixel) in sheet.strip.at_height(inner).enumerate_pixels() {
                let cell = 2 * (sheet.first + x / inner);
                let left = cell % COLUMNS * side + 1 + x % inner;
                let top = cell / COLUMNS * side + 1 + y;
                atlas.put_pixel(left, top, pixel);
                atlas.put_pixel(left + side, top, Rgba([255, 255, 255, pixel[3]]));
            }
        }
        atlas
    }
}

#[test]
fn an_svg_reads_no_other_file() {
    let svg = |inner: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{inner}</svg>");
    let other = tempfile::Builder::new().suffix(".svg").tempfile().unwrap();
    std::fs::write(&other, svg("<rect width='9' height='9'/>")).unwrap();
    let is_blank = |svg: &[u8]| Strip::read(svg).unwrap().at_height(9).pixels().all(|pixel| pixel[3] == 0);
    assert!(!is_blank(&std::fs::read(&other).unwrap()));
    assert!(is_blank(svg(&format!("<image href='{}' width='9' height='9'/>", other.path().display())).as_bytes()));
}
