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
