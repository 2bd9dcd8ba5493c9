//! Telling the ids and the moments in a memory from its plain numbers, whatever its type.

use std::cell::Cell;

use serde::{Serialize, Serializer};

pub(crate) const ENTITY: &str = "$entity";
pub(crate) const MOMENT: &str = "$moment";

thread_local! {
    static IS_TAGGING: Cell<bool> = const { Cell::new(false) };
}

/// Within this, an id is written as `{"$entity": 7}`, and a moment as `{"$moment": 90}`.
pub(crate) fn with_tags<T>(write: impl FnOnce() -> T) -> T {
    let _until_the_end = Tagging::begin();
    write()
}

/// Tagging ends when this is dropped, so a memory that panics as it is written can't leave it on.
struct Tagging;

impl Tagging {
    fn begin() -> Self {
        IS_TAGGING.set(true);
        Self
    }
}

impl Drop for Tagging {
    fn drop(&mut self) {
        IS_TAGGING.set(false);
    }
}

pub(crate) fn serialize<S: Serializer>(tag: &str, number: impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    match serializer.is_human_readable() && IS_TAGGING.get() {
        true => serializer.collect_map([(tag, number)]),
        false => number.serialize(serializer),
    }
}
