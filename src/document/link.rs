//! Reading the level out of a link that the page has made.

use std::io::Read;

use base64::Engine;

use super::{Document, Origin};
use crate::error::{Error, Result};
use crate::limits;

impl Document {
    /// The document that a link holds. Its text comes after `level=`, gzipped and in base64.
    pub fn in_a_link(link: &str) -> Result<Self> {
        let part = |key: &str| link.trim().split(['#', '&']).find_map(|part| part.strip_prefix(key)?.strip_prefix('='));
        let broken = || {
            Error::input(
                "this link holds no level, or has been cut short",
                "paste the whole of a link from Copy a link",
            )
        };
        let packed = part("level")
            .and_then(|text| base64::prelude::BASE64_URL_SAFE_NO_PAD.decode(text).ok())
            .ok_or_else(broken)?;
        let mut text = String::new();
        let mut unpacked = flate2::read::GzDecoder::new(&packed[..]).take(limits::HANDED_IN_BYTES.most + 1);
        unpacked.read_to_string(&mut text).map_err(|_| broken())?;
        limits::HANDED_IN_BYTES.check(text.len() as u64, "link")?;
        let is_plain =
            |name: &&str| (1..=40).contains(&name.len()) && name.chars().all(|it| it.is_alphanumeric() || it == '-');
        Ok(Self::new(Origin::Text(part("name").filter(is_plain).unwrap_or("friend").to_owned()), &text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_link_gives_its_level_and_half_of_it_is_refused() {
        let link = include_str!("../../tests/saves/contests/link.txt");
        assert_eq!(Document::in_a_link(link).unwrap().text(), include_str!("../../tests/saves/contests/entry.toml"));
        assert!(Document::in_a_link(&link[..link.len() / 2]).is_err_and(|it| it.to_string().contains("cut short")));
    }
}
