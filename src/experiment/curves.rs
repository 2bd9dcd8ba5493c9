//! Counts over time, as the window plots them, and as SVG and CSV.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::csv;
use crate::space::Colour;
use crate::text::xml_text;

pub(crate) struct Curves {
    pub title: &'static str,
    pub curves: Vec<Curve>,
}

pub(crate) struct Curve {
    pub name: String,
    pub colour: Colour,
    /// It is from the run before, and is drawn faintly.
    pub is_old: bool,
    /// Seconds and a count.
    pub points: Vec<[f64; 2]>,
}

impl Curve {
    pub fn label(&self) -> String {
        if self.is_old { format!("{} (last run)", self.name) } else { self.name.clone() }
    }
}

impl Curves {
    /// Up to six whole, round numbers along an axis.
    pub fn marks(low: f64, high: f64) -> Vec<f64> {
        let least = ((high - low) / 5.0).max(1.0);
        let steps = [1.0, 2.0, 5.0, 10.0].map(|times| times * 10_f64.powf(least.log10().floor()));
        let step = steps.into_iter().find(|&step| step >= least).unwrap_or(least);
        (0..6).map(|number| ((low / step).ceil() + f64::from(number)) * step).filter(|&value| value <= high).collect()
    }

    /// A row for each second, and a column for each curve.
    pub fn csv(&self) -> Vec<u8> {
        let mut rows = BTreeMap::<u64, Vec<String>>::new();
        for (column, curve) in self.curves.iter().enumerate() {
            for &[seconds, count] in &curve.points {
                let blank = || [vec![seconds.to_string()], vec![String::new(); self.curves.len()]].concat();
                rows.entry(seconds.to_bits()).or_insert_with(blank)[column + 1] = count.to_string();
            }
        }
        let names = Vec::from_iter(
            ["seconds".to_owned()].into_iter().chain(self.curves.iter().map(|it| csv::as_text(&it.label()))),
        );
        [csv::heading(&names)].into_iter().chain(rows.values().map(|row| csv::line(row))).flatten().collect()
    }

    pub fn svg(&self) -> String {
        let all = |axis: usize| self.curves.iter().flat_map(|curve| &curve.points).map(move |point| point[axis]);
        let start = all(0).reduce(f64::min).unwrap_or(0.0);
        let end = all(0).fold(start + 1.0, f64::max);
        let top = all(1).fold(1.0, f64::max);
        let x = |seconds: f64| 70.0 + 520.0 * (seconds - start) / (end - start);
        let y = |count: f64| 340.0 - 290.0 * count / top;
        let width = 680 + 7 * self.curves.iter().map(|it| it.label().chars().count()).max().unwrap_or(0);
        let height = 390.max(70 + 20 * self.curves.len());
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='13' fill='#e8e0d2'>\n\
             <rect width='100%' height='100%' fill='#110f0d'/>\n<text x='70' y='28' font-size='16'>{}</text>\n\
             <text x='330' y='380' text-anchor='middle'>seconds</text>\n",
            xml_text(self.title)
        );
        for count in Self::marks(0.0, top) {
            let _ = writeln!(
                svg,
                "<path d='M70 {0:.1}h520' stroke='#3a352f'/><text x='62' y='{0:.1}' dy='4' text-anchor='end'>{count}</text>",
                y(count)
            );
        }
        for seconds in Self::marks(start, end) {
            let _ = writeln!(svg, "<text x='{:.1}' y='360' text-anchor='middle'>{seconds}</text>", x(seconds));
        }
        for (row, curve @ Curve { colour: [red, green, blue], .. }) in self.curves.iter().enumerate() {
            let dashes = if curve.is_old { " stroke-opacity='0.5' stroke-dasharray='5 3'" } else { "" };
            let paint = format!("fill='none' stroke='rgb({red},{green},{blue})' stroke-width='2'{dashes}");
            let row = 56 + 20 * row;
            let points = String::from_iter(
                curve.points.iter().map(|&[seconds, count]| format!("{:.1},{:.1} ", x(seconds), y(count))),
            );
            let _ = writeln!(svg, "<polyline points='{points}' {paint}/><path d='M610 {row}h24' {paint}/>");
            let _ = writeln!(svg, "<text x='640' y='{row}' dy='4'>{}</text>", xml_text(&curve.label()));
        }
        svg + "</svg>\n"
    }
}

#[test]
fn an_axis_always_has_round_numbers_to_read() {
    assert_eq!(Curves::marks(-40.0, 870.0), [0.0, 200.0, 400.0, 600.0, 800.0]);
    assert_eq!(Curves::marks(-0.05, 1.05), [0.0, 1.0]);
    assert_eq!(Curves::marks(19.5, 31.5), [20.0, 25.0, 30.0]);
}

#[test]
fn a_curve_s_name_stays_text_and_runs_of_different_lengths_share_their_rows() {
    let curve = |is_old, points| Curve { name: "=<b>".into(), colour: [0; 3], is_old, points };
    let curves =
        Curves { title: "", curves: vec![curve(false, vec![[0.0, 1.0]]), curve(true, vec![[0.0, 2.0], [1.0, 3.0]])] };
    assert_eq!(curves.csv(), b"seconds,'=<b>,'=<b> (last run)\n0,1,2\n1,,3\n");
    assert!(curves.svg().contains("=&lt;b&gt; (last run)"));
}
