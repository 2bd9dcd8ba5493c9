//! What the checker knows of an expression beside its type: its size, its cost, and where its value comes from.

use std::collections::BTreeSet;
use std::ops::Range;

use super::datum::Text;
use crate::error::KeyPath;
use crate::file::{NameKind, Whose};

/// What holds of an expression because it holds of one of its parts.
#[derive(Clone, Default)]
pub(super) struct Makeup {
    /// How many parts it has, with every `let` written out.
    pub size: u64,
    /// What it costs to work out, where one addition is 1.
    pub work: u64,
    /// The numbers that are written in it, for explanations.
    pub numbers: Vec<WrittenNumber>,
    /// Whether it draws a random value.
    pub rolls: bool,
    /// The `let`s in it that are random numbers.
    pub rolled_lets: BTreeSet<Text>,
    /// Whether it may look at a message that no `hears` has let through.
    pub reads_any_message: bool,
}

/// A number that is written in an expression.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WrittenNumber {
    Constant(usize, Text),
    Number(f32),
}

impl Makeup {
    /// What it costs to run as so many expressions: its words' own work, and that of calling each part.
    #[inline(always)]
    pub fn price(&self, expressions: usize) -> u64 {
        self.work + 4 * self.size + 20 * expressions as u64
    }

    /// What it costs on top of that to put each part into words.
    pub fn price_of_explaining(&self) -> u64 {
        150 * self.size
    }

    pub fn add(&mut self, part: &Self) {
        self.size += part.size;
        self.work += part.work;
        for number in &part.numbers {
            if !self.numbers.contains(number) {
                self.numbers.push(*number);
            }
        }
        self.rolls |= part.rolls;
        self.rolled_lets.extend(&part.rolled_lets);
        self.reads_any_message |= part.reads_any_message;
    }
}

/// Where a value may have come from, through any `let`s, choices and memories.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Lineage {
    /// What it is the name of, if a word gave it as a name.
    pub names: Option<NameKind>,
    /// The texts in quotes that it may be.
    pub quoted: Vec<Quoted>,
    /// The creatures that it may be, or be about.
    pub subjects: BTreeSet<Whose>,
}

/// Some text in quotes, and where that is written.
#[derive(Clone, PartialEq)]
pub(super) struct Quoted {
    pub text: Text,
    pub path: KeyPath,
    pub span: Range<usize>,
}

impl Lineage {
    /// Allows that the value may have come from there too.
    pub fn add(&mut self, other: &Self) {
        self.names = self.names.or(other.names);
        for quoted in &other.quoted {
            if !self.quoted.contains(quoted) {
                self.quoted.push(quoted.clone());
            }
        }
        self.subjects.extend(&other.subjects);
    }
}
