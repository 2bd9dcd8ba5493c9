//! Telling whether bytes from someone's file are a picture that is safe to draw.

use std::collections::BTreeSet;

use crate::error::{Error, Result};
use crate::limits;

/// The elements of an SVG that draw nothing here. One that names another file is never followed.
const NOT_DRAWN: [&str; 6] = ["text", "image", "feImage", "foreignObject", "animate", "animateTransform"];

pub(crate) enum Picture<'a> {
    Png(&'a [u8]),
    Svg(roxmltree::Document<'a>),
}

impl<'a> Picture<'a> {
    /// An error says nothing of what the bytes are, as they may be any file on the disk.
    pub fn of(bytes: &'a [u8]) -> Result<Self> {
        let refusal = || Error::input("it is not a picture that can be read", "use an SVG or a PNG");
        if bytes.starts_with(b"\x89PNG\r\n\x1a\n") {
            let size = imagesize::blob_size(bytes).map_err(|_| refusal())?;
            let within = limits::SPRITE_PIXELS.check(size.width as u64 * size.height as u64, "");
            return within.map(|()| Self::Png(bytes)).map_err(|error| error.with_fix("scale it down"));
        }
        let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 1 << 20, ..Default::default() };
        let xml =
            str::from_utf8(bytes).ok().and_then(|text| roxmltree::Document::parse_with_options(text, options).ok());
        xml.filter(|xml| xml.root_element().tag_name().name() == "svg").map(Self::Svg).ok_or_else(refusal)
    }

    /// The names of its elements that will be missing.
    pub fn parts_not_drawn(&self) -> BTreeSet<&'static str> {
        let Self::Svg(xml) = self else { return BTreeSet::new() };
        xml.descendants()
            .filter_map(|node| NOT_DRAWN.into_iter().find(|&name| name == node.tag_name().name()))
            .collect()
    }
}
