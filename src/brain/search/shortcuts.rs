//! Only for speed: answers that need no full search. Each is the answer that the full search would give.

use super::Search;
use crate::space::{Recall, Seen, Who, packed};

impl<F: Fn(&Seen) -> bool> Search<'_, F> {
    /// The last search's answer if it asked the same, or else what `find` finds.
    #[inline(always)]
    pub(super) fn recalled_or(self, find: impl FnOnce(&Self) -> Option<Seen>) -> Option<Seen> {
        let last = self.turn.context.last_search.get();
        let differences = last.question.into_iter().zip(self.question()).fold(0, |bits, (old, new)| bits | (old ^ new));
        if differences == 0 && self.is_impersonal() { last.answer } else { self.find_and_remember(find) }
    }

    #[cold]
    #[inline(never)]
    fn find_and_remember(self, find: impl FnOnce(&Self) -> Option<Seen>) -> Option<Seen> {
        self.groups().for_each(|group| group.prefetch_visit(self.terms.centre, self.range_to(group)));
        let answer = if self.is_anyone_in_range() == Some(false) { None } else { find(&self) };
        // A search round the creature itself is not likely to be asked again.
        if self.is_impersonal() && self.terms.centre != self.terms.eye && self.turn.context.view.walls.is_empty() {
            self.turn.context.last_search.set(Recall { question: self.question(), answer });
        }
        answer
    }

    #[inline(always)]
    fn question(&self) -> [u64; 3] {
        [self.terms.key, packed(self.terms.centre), self.terms.range.to_bits().into()]
    }

    /// Whether anyone who asked this would get the same answer, where there are no walls.
    #[inline(always)]
    fn is_impersonal(&self) -> bool {
        let is_for_others = matches!(self.terms.who, Who::Species(_)) && self.terms.key != self.turn.config.key;
        let is_plain =
            self.accepts.is_none() && self.terms.cone.is_none() && self.terms.nest.is_none() && !self.terms.to_edge;
        is_for_others && is_plain
    }

    /// Whether it finds any, if distances alone tell that and no explanation is wanted.
    #[inline(always)]
    pub(super) fn any_at_a_glance(&self) -> Option<bool> {
        let context = self.turn.context;
        let is_in_range = self.is_anyone_in_range()?;
        let settles_it = !context.explaining && (!is_in_range || self.is_impersonal() && context.view.walls.is_empty());
        settles_it.then_some(is_in_range)
    }

    /// Most searches find nothing, and that can be told from distances alone. `None` if only a full search can tell.
    #[inline(always)]
    fn is_anyone_in_range(&self) -> Option<bool> {
        let mut has_a_group = false;
        for group in &self.turn.context.view.groups {
            if !self.wants(group) {
                continue;
            }
            if group.has_any_if_known(self.terms.centre, self.range_to(group))? {
                return Some(true);
            }
            has_a_group = true;
        }
        // A name with no group may be misspelt, which a full search reports.
        (has_a_group || !matches!(self.terms.who, Who::Species(_))).then_some(false)
    }
}
