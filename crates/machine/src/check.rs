//! The answer to a condition, which can also say why.

use std::fmt;
use std::ops::Not;

/// Whether a condition holds, and the figures behind that: `distance 112 < 100: no`.
///
/// Make one from a `bool` with `.into()`. Join them
/// with [`and`](Self::and), [`or`](Self::or) and `!`. The words are put together only when someone asks.
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    holds: bool,
    why: Option<Box<Grounds>>,
}

#[derive(Clone, Debug)]
struct Grounds {
    text: String,
    /// The word that joins its parts, if it has several.
    joined_by: Option<&'static str>,
    /// How far its numbers are from their limits, where they fall short.
    gap: f32,
    /// It waits for an `after` that has yet to hold.
    is_counting: bool,
}

/// The gap of a plain fact that does not hold.
const FAR: f32 = 1e6;

impl Check {
    /// An answer, which is put into `words` only while `explaining`.
    #[inline(always)]
    pub fn new(holds: bool, explaining: bool, words: impl FnOnce() -> String) -> Self {
        if explaining { Self::explained(holds, words()) } else { holds.into() }
    }

    #[cold]
    #[inline(never)]
    fn explained(holds: bool, words: String) -> Self {
        Self::saying(holds, format!("{words}: {}", yes_or_no(holds)))
    }

    pub(crate) fn saying(holds: bool, text: String) -> Self {
        let gap = if holds { 0.0 } else { FAR };
        Self { holds, why: Some(Box::new(Grounds { text, joined_by: None, gap, is_counting: false })) }
    }

    /// Says how far it is from holding, if it is explained and does not hold.
    #[inline]
    pub fn with_gap(mut self, gap: impl FnOnce() -> f32) -> Self {
        if let Some(why) = self.why.as_mut().filter(|_| !self.holds) {
            why.gap = gap().min(FAR);
        }
        self
    }

    /// Marks it as a timer, which will hold in the end.
    #[inline]
    pub fn counting(mut self) -> Self {
        if let Some(why) = &mut self.why {
            why.is_counting = !self.holds;
        }
        self
    }

    /// Of two explanations of one condition, that with the lesser gap came nearer to holding.
    pub fn gap(&self) -> f32 {
        self.why.as_ref().map_or(if self.holds { 0.0 } else { FAR }, |why| why.gap)
    }

    /// Whether it waits for a timer that has yet to run out.
    pub fn is_counting(&self) -> bool {
        self.why.as_ref().is_some_and(|why| why.is_counting)
    }

    /// The same answer, explained as coming after a test that chose which question to ask.
    pub fn following(self, test: Self) -> Self {
        Self::join(self.holds, test, "so", self)
    }

    /// The side of an `and` or an `or` that a tick would not work out, with its answer if that could be had.
    pub(crate) fn not_needed(side: Option<Self>) -> Self {
        let Some(side) = side else { return Self::saying(false, "the rest is not needed".to_owned()) };
        let is_joined = side.why.as_ref().is_some_and(|why| why.joined_by.is_some());
        let text = if is_joined { format!("({side}) (not needed)") } else { format!("{side} (not needed)") };
        Self::saying(side.holds, text).with_gap(|| side.gap())
    }

    /// Whether it has words beyond yes or no.
    #[inline]
    pub(crate) fn is_explained(&self) -> bool {
        self.why.is_some()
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
        fn explain(left: Check, word: &'static str, right: Check) -> Box<Grounds> {
            let gap = match word {
                "and" => left.gap() + right.gap(),
                "or" => left.gap().min(right.gap()),
                _ => right.gap(),
            };
            let is_counting = left.is_counting() || right.is_counting();
            let part = |check: Check| match check.why.as_ref().and_then(|why| why.joined_by) {
                Some(inner) if inner != word => format!("({check})"),
                _ => check.to_string(),
            };
            Box::new(Grounds {
                text: format!("{}, {word} {}", part(left), part(right)),
                joined_by: Some(word),
                gap,
                is_counting,
            })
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

impl Check {
    /// An explained comparison. The value and its limit each come with a name, which may be empty.
    #[cold]
    #[inline(never)]
    pub fn comparison(holds: bool, value: (&str, f32), sign: &str, limit: (&str, f32)) -> Check {
        let (what, number) = value;
        if number != f32::INFINITY {
            let words = Self::comparison_in_words(value, sign, limit);
            return Check::explained(holds, words).with_gap(|| (number - limit.1).abs());
        }
        // An infinite value is the time since something that has never happened.
        let plain = what.trim_end_matches("()").replace('_', " ");
        let never = match plain.strip_prefix("time since ") {
            Some(event) if !event.contains(' ') => format!("never {event}"),
            _ => format!("{what}: never"),
        };
        Check::saying(holds, format!("{never}, so {}", yes_or_no(holds)))
    }

    /// `distance 112 < sight 100`, with as many decimals as it takes to tell the two numbers apart.
    pub fn comparison_in_words((what, value): (&str, f32), sign: &str, (name, limit): (&str, f32)) -> String {
        let write = |number: f32, decimals: usize| {
            let text = format!("{number:.decimals$}").replace("inf", "∞");
            if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
        };
        let usual = if value.abs().min(limit.abs()) >= 50.0 { 0 } else { 2 };
        let decimals = (usual..7).find(|&decimals| write(value, decimals) != write(limit, decimals)).unwrap_or(usual);
        let parts = [what, &write(value, decimals), sign, name, &write(limit, decimals.max(2))];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
