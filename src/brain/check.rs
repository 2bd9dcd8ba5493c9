//! The answer to a condition, which can also say why.

use std::fmt;
use std::ops::Not;

/// Whether a condition holds, and the figures behind that: `distance 112 < 100: no`.
///
/// Make one with [`Me::below`](crate::Me::below) and its neighbours, or from a `bool` with `.into()`. Join them
/// with [`and`](Self::and), [`or`](Self::or) and `!`. The words are put together only when someone asks.
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    holds: bool,
    why: Option<Box<Why>>,
}

#[derive(Clone, Debug)]
struct Why {
    text: String,
    /// The word that joins its parts, if it has several.
    joined_by: Option<&'static str>,
}

impl Check {
    #[inline(always)]
    pub(super) fn new(holds: bool, explaining: bool, words: impl FnOnce() -> String) -> Self {
        if explaining { Self::explained(holds, words()) } else { holds.into() }
    }

    #[cold]
    #[inline(never)]
    fn explained(holds: bool, words: String) -> Self {
        Self { holds, why: Some(Box::new(Why { text: format!("{words}: {}", yes_or_no(holds)), joined_by: None })) }
    }

    /// Whether it holds.
    #[inline]
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// Holds if both do.
    #[inline]
    pub fn and(self, other: impl Into<Check>) -> Self {
        let other = other.into();
        Self::join(self.holds && other.holds, self, "and", other)
    }

    /// Holds if either does.
    #[inline]
    pub fn or(self, other: impl Into<Check>) -> Self {
        let other = other.into();
        Self::join(self.holds || other.holds, self, "or", other)
    }

    #[inline]
    fn join(holds: bool, left: Self, word: &'static str, right: Self) -> Self {
        #[cold]
        #[inline(never)]
        fn explain(left: Check, word: &'static str, right: Check) -> Box<Why> {
            let part = |check: Check| match check.why.as_ref().and_then(|why| why.joined_by) {
                Some(inner) if inner != word => format!("({check})"),
                _ => check.to_string(),
            };
            Box::new(Why { text: format!("{}, {word} {}", part(left), part(right)), joined_by: Some(word) })
        }
        Self { holds, why: (left.why.is_some() || right.why.is_some()).then(|| explain(left, word, right)) }
    }
}

fn yes_or_no(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}

impl From<bool> for Check {
    #[inline]
    fn from(holds: bool) -> Self {
        Self { holds, why: None }
    }
}

impl Not for Check {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::new(!self.holds, self.why.is_some(), || format!("not ({self})"))
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.why.as_ref().map_or(yes_or_no(self.holds), |why| &why.text))
    }
}

/// `distance 112 < 100`, with as many decimals as it takes to tell the two numbers apart.
#[cold]
#[inline(never)]
pub(super) fn comparison(what: &str, value: f32, sign: &str, limit: f32) -> String {
    let write = |number: f32, decimals: usize| {
        let text = format!("{number:.decimals$}").replace("inf", "∞");
        if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
    };
    let usual = if value.abs().min(limit.abs()) >= 50.0 { 0 } else { 2 };
    let decimals = (usual..7).find(|&decimals| write(value, decimals) != write(limit, decimals)).unwrap_or(usual);
    format!("{what} {} {sign} {}", write(value, decimals), write(limit, decimals.max(2)))
}
