//! Numbers and times as the window writes them.

use crate::time::{TICKS_PER_SECOND, Tick};

/// A number with commas between its thousands, such as `12,345`.
pub(super) fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A tick as minutes, seconds and tenths, such as `1:05.3`.
pub(super) fn clock_face(tick: Tick) -> String {
    let tenths = tick.count() * 10 / TICKS_PER_SECOND as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// A time on a tape, whose ticks may be short, such as `1:05.317`.
pub(super) fn precise_clock_face(seconds: f64) -> String {
    let thousandths = (seconds * 1000.0).round() as u64;
    format!("{}:{:02}.{:03}", thousandths / 60_000, thousandths / 1000 % 60, thousandths % 1000)
}

/// A size, such as `2.4 KB`.
pub(super) fn bytes(count: u64) -> String {
    match count {
        0..1_000_000 => format!("{:.1} KB", count as f64 / 1e3),
        _ => format!("{:.1} MB", count as f64 / 1e6),
    }
}

/// How long ago something was, in the largest unit that fits.
pub(super) fn ago(time: std::time::Duration) -> String {
    let units = [(24 * 60 * 60, "day"), (60 * 60, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|&(seconds, _)| time.as_secs() >= seconds);
    unit.map_or("just now".to_owned(), |(seconds, unit)| crate::text::counted(time.as_secs() / seconds, unit) + " ago")
}
