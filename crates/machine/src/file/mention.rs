//! The places where expressions use names. The checker records them, and a rename follows them.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::error::KeyPath;

/// What a name is the name of, in a word or two. A host may make kinds of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameKind(pub &'static str);

impl NameKind {
    /// A constant, a memory or a `let`.
    pub const DECLARED: Self = Self("constant, memory or `let`");
    /// A state of some creature, which may be a parent.
    pub const STATE: Self = Self("state");
    /// A state that is no parent.
    pub const INNERMOST_STATE: Self = Self("innermost state");
    /// A kind of creature, which has a machine of that name.
    pub const SPECIES: Self = Self("species");
    /// A message that the machine listens for.
    pub const HEARD: Self = Self("message that is heard");
    /// A message that the machine sends.
    pub const SENT: Self = Self("message that is sent");
}

/// One use of a name in an expression.
#[derive(Clone, Debug)]
pub struct Mention {
    /// What it names.
    pub kind: NameKind,
    /// The name.
    pub name: &'static str,
    /// The way to the expression.
    pub path: KeyPath,
    /// Its bytes in the expression, with its quotes if it has any.
    pub span: Range<usize>,
    /// The question that it is part of, if it is in quotes.
    pub question: Option<NameQuestion>,
}

/// A question about a name, such as `is_in(foe, 'dead')`.
#[derive(Clone, Debug)]
pub struct NameQuestion {
    /// Its bytes in the expression. For a name in a list, they are the name's own.
    pub span: Range<usize>,
    /// What goes between two such questions, to ask about either of two names: `" or "`, `" and "` or `", "`.
    /// There is none if the name comes to the question from elsewhere.
    pub joint: Option<&'static str>,
    /// Whom it may be about. It is empty if that can't be told.
    pub subjects: BTreeSet<Whose>,
}

/// Whom a value may have come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Whose {
    /// The creature whose machine it is.
    Itself,
    /// Those of a species or a group.
    Named(&'static str),
}
