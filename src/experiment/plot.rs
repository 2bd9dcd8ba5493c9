//! A sweep's means and intervals as an SVG picture: one small panel for each figure.

use std::fmt::Write;

use super::Comparison;
use crate::text::xml_text;

const ROW: f64 = 22.0;
const AXIS: f64 = 340.0;

pub(crate) fn svg(title: &str, comparisons: &[Comparison]) -> String {
    let labels =
        comparisons.iter().flat_map(|comparison| &comparison.settings).map(|measured| measured.label.chars().count());
    let left = 40.0 + 7.5 * labels.max().unwrap_or(0) as f64;
    let mut body = String::new();
    let mut y = 34.0;
    let _ = writeln!(body, r#"<text x="20" y="{y}" font-size="16" font-weight="bold">{}</text>"#, xml_text(title));
    for comparison in comparisons {
        y += 36.0;
        let _ = writeln!(body, r#"<text x="20" y="{y}" font-weight="bold">{}</text>"#, xml_text(&comparison.figure));
        let ends = comparison.settings.iter().map(|it| (it.estimate.mean, it.estimate.margin.unwrap_or(0.0)));
        let top = ends.clone().map(|(mean, margin)| mean + margin).fold(f64::MIN_POSITIVE, f64::max);
        let bottom = ends.filter(|&(mean, _)| mean < 0.0).map(|(mean, margin)| mean - margin).fold(0.0, f64::min);
        // Every bar starts at zero, so that its length is its size.
        let x = |value: f64| left + AXIS * (value.max(bottom) - bottom) / (top - bottom);
        for measured in &comparison.settings {
            y += ROW;
            let mean = measured.estimate.mean;
            let margin = measured.estimate.margin.unwrap_or(0.0);
            let colour =
                if measured.difference.is_some_and(|difference| difference.is_clear()) { "#e8a33d" } else { "#9db8cc" };
            let label = xml_text(&measured.label);
            let text = measured.estimate.text();
            let low = x(mean - margin);
            let high = x(mean + margin);
            let middle = y - 4.0;
            let _ = writeln!(body, r#"<text x="{}" y="{y}" text-anchor="end">{label}</text>"#, left - 10.0);
            let _ = writeln!(
                body,
                r#"<rect x="{:.1}" y="{}" width="{:.1}" height="16" fill="{colour}"/>"#,
                x(mean.min(0.0)),
                y - 12.0,
                (x(mean) - x(0.0)).abs()
            );
            let _ = writeln!(
                body,
                r##"<path d="M{low:.1} {middle}H{high:.1}m0 -4v8M{low:.1} {middle}m0 -4v8" stroke="#222"/>"##
            );
            let _ = writeln!(body, r#"<text x="{}" y="{y}">{text}</text>"#, left + AXIS + 12.0);
        }
    }
    let key = "Means with 95% intervals. Orange differs from the first setting by more than luck.";
    let width = (left + AXIS + 150.0).max(60.0 + 9.0 * title.chars().count() as f64).max(620.0);
    let height = y + 56.0;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}<text x=\"20\" y=\"{}\" fill=\"#555\">{key}</text>\n</svg>\n",
        y + 36.0
    )
}
