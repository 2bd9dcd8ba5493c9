//! Numbers and times as the window writes them.

use crate::time::Tick;

/// `12,345`.
pub(super) fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

pub(super) fn clock_face(tick: Tick) -> String {
    let tenths = tick.count() / 3;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
