//! Only for speed: answers that need no full search. Each is the answer that the full search would give.

use super::Search;
use crate::meter::{self, price};
use crate::space::{Group, Recall, Seen, Who, direction, packed};

/// With fewer entities than this nearby, a full search is quick enough.
const CROWD: usize = 64;
/// A cone is narrow up to this many degrees.
const NARROW: f32 = 45.0;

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
        for group in self.groups() {
            group.prefetch_visit(self.terms.centre, self.range_to(group));
        }
        let answer = if self.is_anyone_in_range() == Some(false) { None } else { find(&self) };
        // A search round the creature itself is not likely to be asked again.
        let is_worth_keeping = self.is_impersonal() && self.terms.centre != self.terms.eye;
        // Who is spared a search depends on the order of the turns, and a meter must not.
        if is_worth_keeping && self.turn.context.view.walls.is_empty() && !self.turn.context.is_metered {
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
        is_for_others && is_plain && !self.terms.must_carry && self.turn.config.limits.is_none()
    }

    /// Tries the oldest few first, as in a crowd one of them is likely to be in range. This keeps the cost from growing
    /// with the crowd. The outer `None` means that only a full search can tell.
    pub(super) fn oldest_of_a_crowd(&self) -> Option<Option<Seen>> {
        let near = self.size_of_the_crowd()?;
        let mut oldest: Option<Seen> = None;
        for group in self.groups() {
            let is_worth_trying = near.saturating_mul(near) > group.size();
            if !is_worth_trying {
                return None;
            }
            let mut tried = 0;
            let found = group.oldest_first().take(near).inspect(|_| tried += 1).find(|seen| self.finds(group, seen));
            meter::charge(price::CANDIDATE_FOR_A_CONE, tried);
            if found.is_none() && group.size() > near {
                return None;
            }
            oldest = oldest.into_iter().chain(found).min_by_key(|seen| seen.id);
        }
        Some(oldest)
    }

    /// Searches a row of small circles along a narrow cone, which in a crowd hold far fewer than one circle round the
    /// creature. The outer `None` means that this shortcut does not apply.
    #[inline]
    pub(super) fn nearest_in_a_narrow_cone(&self) -> Option<Option<Seen>> {
        let cone =
            self.terms.cone.filter(|cone| (0.0..=NARROW).contains(cone) && self.terms.centre == self.terms.eye)?;
        self.size_of_the_crowd()?;
        Some(self.groups().filter_map(|group| self.nearest_along(group, cone)).min_by_key(|seen| self.nearness(seen)))
    }

    fn nearest_along(&self, group: &Group, cone: f32) -> Option<Seen> {
        let ground = &self.turn.context.view.ground;
        let edge = direction(cone / 2.0);
        let mut nearest: Option<Seen> = None;
        // All of the cone that is nearer than this has been searched.
        let mut covered = 0.0;
        while covered < self.range_to(group).min(1e9)
            && nearest.is_none_or(|seen| seen.location.distance(self.terms.eye) >= covered)
        {
            let length = group.spacing(ground).max(covered / 4.0);
            let centre = self.terms.eye + self.terms.facing * (covered + length / 2.0);
            covered += length;
            // The last part allows for rounding.
            let radius = length / 2.0 + covered * (edge.y / edge.x + 0.002) + 0.5;
            self.visit(group, centre, radius, |seen, _| {
                if nearest.is_none_or(|other| self.nearness(&seen) < self.nearness(&other)) && self.finds(group, &seen)
                {
                    nearest = Some(seen);
                }
            });
        }
        nearest
    }

    /// About how many a full search would look at, if they are a crowd.
    fn size_of_the_crowd(&self) -> Option<usize> {
        let near =
            |group: &Group| group.count_near(self.terms.centre, self.range_to(group), &self.turn.context.view.ground);
        Some(self.groups().filter(|group| group.size() >= CROWD).map(near).sum()).filter(|&count| count >= CROWD)
    }

    fn finds(&self, group: &Group, seen: &Seen) -> bool {
        let range = self.range_to(group);
        seen.location.distance_squared(self.terms.centre) < range * range
            && self.is_wanted(seen)
            && self.is_in_view(seen)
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
