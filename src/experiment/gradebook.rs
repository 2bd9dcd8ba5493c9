//! A class's marks as CSV: a row for each file, and a column of points for each check.

use super::csv::{as_text, line, marked_unless_ascii};
use crate::testing::{Mark, Marks};

pub(crate) fn gradebook(checks: &[Mark], class: &[(String, Marks)]) -> Vec<u8> {
    let names = checks.iter().map(|check| check.name.as_str());
    let header = ["file", "points", "out_of"].into_iter().chain(names).chain(["left_out"]).map(as_text);
    let mut bytes = line(&Vec::from_iter(header));
    for (file, marks) in class {
        let earned = marks.marks.iter().map(|mark| if mark.failure.is_none() { mark.points } else { 0.0 });
        let points = marks.points().into_iter().chain(earned).map(|points| points.to_string());
        let row = [as_text(file)].into_iter().chain(points).chain([as_text(&marks.left_out.join(", "))]);
        bytes.extend(line(&Vec::from_iter(row)));
    }
    marked_unless_ascii(bytes)
}
