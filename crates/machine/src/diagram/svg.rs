//! The picture as an SVG file.

use std::fmt::Write;

use glam::Vec2;

use super::shapes::BACKDROP;
use super::{Emphasis, Layout, Shape};
use crate::chart::{Chart, Colour};
use crate::text::xml_text;

impl Layout {
    /// The diagram as the text of an SVG file.
    pub fn svg(&self, chart: &Chart) -> String {
        let hex = |[red, green, blue]: Colour| format!("#{red:02x}{green:02x}{blue:02x}");
        let list = |points: &[Vec2]| points.iter().map(|it| format!("{:.1},{:.1} ", it.x, it.y)).collect::<String>();
        let [width, height] = self.size.ceil().to_array();
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
             font-family='Ubuntu, Helvetica, Arial, sans-serif' text-anchor='middle'>\n\
             <rect width='100%' height='100%' fill='{}'/>\n",
            hex(BACKDROP)
        );
        for shape in self.shapes(chart, &Emphasis::default()) {
            let _ = match shape {
                Shape::Box { place, radius, fill, edge } => {
                    let [x, y] = place.min.to_array();
                    let [width, height] = place.size().to_array();
                    let paint = format!("fill='{}' stroke='{}' stroke-width='1.3'", hex(fill), hex(edge));
                    writeln!(
                        svg,
                        "<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' rx='{radius}' {paint}/>"
                    )
                }
                Shape::Line { points, width, colour } => {
                    let paint = format!("fill='none' stroke='{}' stroke-width='{width}'", hex(colour));
                    writeln!(svg, "<polyline points='{}' {paint}/>", list(&points))
                }
                Shape::Triangle { corners, colour } => {
                    writeln!(svg, "<polygon points='{}' fill='{}'/>", list(&corners), hex(colour))
                }
                Shape::Text { centre, text, size, colour } => {
                    let x = centre.x;
                    let y = centre.y + 0.34 * size;
                    let text = xml_text(&text);
                    writeln!(svg, "<text x='{x:.1}' y='{y:.1}' font-size='{size}' fill='{}'>{text}</text>", hex(colour))
                }
            };
        }
        svg + "</svg>\n"
    }
}
