//! Names from files, as the `&'static str`s that the public types hold.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use crate::error::{Error, Result};
use crate::limits;

/// About what a name takes beside its letters.
const OVERHEAD: u64 = 48;

static KEPT: Mutex<Kept> = Mutex::new(Kept { names: BTreeSet::new(), bytes: 0, spare: 0 });

struct Kept {
    names: BTreeSet<&'static str>,
    /// About what those take that count against the limit.
    bytes: u64,
    /// The room that files have brought with them, and have not used.
    spare: u64,
}

/// Each different name is kept once, for ever, so reading a file again takes no more memory.
pub fn keep(name: &str) -> Result<&'static str> {
    let Kept { names, bytes, spare } = &mut *KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = names.get(name) {
        return Ok(known);
    }
    let size = name.len() as u64 + OVERHEAD;
    if size <= *spare {
        *spare -= size;
    } else {
        limits::NAME_BYTES.check(*bytes + size, "names").map_err(|error| error.with_fix("start the program again"))?;
        *bytes += size;
    }
    let name = String::leak(name.to_owned());
    names.insert(name);
    Ok(name)
}

/// Adds room for all the names that a file of this length could hold, so that it takes none of another file's. The caller
/// must itself limit the size and the number of such files.
#[doc(hidden)]
pub fn make_room_for(file_bytes: usize) {
    // The shortest name takes four bytes of a file, with its quotes and a comma, and may be kept again in a list.
    let most = file_bytes as u64 * (2 + OVERHEAD / 2);
    let spare = &mut KEPT.lock().unwrap_or_else(PoisonError::into_inner).spare;
    *spare = spare.saturating_add(most);
}

/// Refuses what can't be a name or a reason.
#[doc(hidden)]
pub fn check(name: &str) -> Result<()> {
    if name.trim().is_empty() || name.chars().count() > 100 || name.contains(char::is_control) {
        return Err(Error::input("that can't be a name or a reason", "use 1 to 100 characters on one line"));
    }
    Ok(())
}

/// Refuses what can't be the name of a constant, a memory or a `let`.
pub(crate) fn check_declared(name: &str) -> Result<()> {
    const RESERVED: [&str; 12] =
        ["and", "or", "not", "if", "else", "is", "true", "false", "none", "True", "False", "None"];
    check(name)?;
    let is_a_name = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if !is_a_name || name.starts_with(|letter: char| letter.is_ascii_digit()) || RESERVED.contains(&name) {
        return Err(Error::input(format!("`{name}` can't be used in an expression"), "use a name like `flee_speed`"));
    }
    Ok(())
}

/// Keeps a list of kept names.
#[doc(hidden)]
pub fn keep_list(list: &[&'static str]) -> Result<&'static [&'static str]> {
    static LISTS: Mutex<BTreeSet<&'static [&'static str]>> = Mutex::new(BTreeSet::new());
    // This counts a new list against the limit.
    keep(&list.join("\0"))?;
    let mut lists = LISTS.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = lists.get(list).copied().unwrap_or_else(|| Vec::leak(list.to_vec()));
    lists.insert(kept);
    Ok(kept)
}

/// A kept name. Serde would try to borrow a field whose type is written `&'static str`.
pub type Name = &'static str;

/// For `#[serde(deserialize_with)]`.
pub fn read<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
    keep(&<String as serde::Deserialize>::deserialize(deserializer)?)
        .map_err(|it| serde::de::Error::custom(it.in_a_line()))
}

#[test]
fn a_name_that_is_read_again_is_not_kept_again() {
    assert!(std::ptr::eq(keep(&"ab".repeat(9)).unwrap(), keep(&"ab".repeat(9)).unwrap()));
}
