//! Recording where a machine's expressions use names.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::checker::{Checked, Checker};
use super::dialect::Dialect;
use super::host::Host;
use super::origin::Lineage;
use super::syntax::Name;
use super::words::Words;
use crate::file::{MachineFile, Mention, NameKind, NameQuestion, Whose};
use crate::names;

/// A value is followed through at most so many memories, each of which is set from the last.
const LONGEST_CHAIN: usize = 4;

impl<'a, H: Host, D: Dialect<H>> Checker<'a, H, D> {
    /// Every use of a name in a machine, even in the parts that are switched off. An expression that has a mistake
    /// gives those that come before it.
    pub fn mentions_in(machine: &'a MachineFile, words: &'a Words<H>, dialect: D) -> Vec<Mention> {
        let Ok(mut checker) = Self::new(machine, words, dialect) else { return Vec::new() };
        let expressions = machine.expressions();
        checker.stored = Some(BTreeMap::new());
        // What a memory may hold is known only once every action that sets it has been met.
        for _ in 0..=LONGEST_CHAIN {
            let before = checker.stored.clone();
            checker.mentions.clear();
            for (path, text) in &expressions {
                checker.lets.clear();
                checker.depth = 0;
                let _ = checker.expression(path, text, None);
            }
            if checker.stored == before {
                break;
            }
        }
        checker.mentions
    }

    pub(super) fn mention_own(&mut self, line: &Checked, Name { text, at }: &Name) {
        if let Ok(name) = names::keep(text) {
            let span = *at..at + text.len();
            self.mentions.push(Mention {
                kind: NameKind::DECLARED,
                name,
                path: line.path.clone(),
                span,
                question: None,
            });
        }
    }

    /// Notes that each text which a value may be is a name of this kind, which the bytes `question` of the line ask about.
    pub(super) fn mention_quoted(&mut self, line: &Checked, kind: NameKind, value: &Lineage, question: MetQuestion) {
        for quoted in &value.quoted {
            let is_here = quoted.path == *line.path && question.span.contains(&quoted.span.start);
            // Only a question that has just the one name in it can be asked again about another.
            let joint = Some(question.joint).filter(|_| is_here && value.quoted.len() == 1);
            let span = if joint.is_some_and(|joint| joint != ", ") { &question.span } else { &quoted.span };
            self.mentions.push(Mention {
                kind,
                name: quoted.text,
                path: quoted.path.clone(),
                span: quoted.span.clone(),
                question: Some(NameQuestion { span: span.clone(), joint, subjects: question.subjects.clone() }),
            });
        }
    }
}

/// A question as the checker meets it. See [`NameQuestion`].
pub(super) struct MetQuestion<'a> {
    pub span: Range<usize>,
    pub joint: &'static str,
    pub subjects: &'a BTreeSet<Whose>,
}
