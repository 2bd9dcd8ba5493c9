//! What a creature can find out about the world, and the checks that conditions are made of.

use glam::Vec2;

use super::me::Role;
use super::mistakes::Doing;
use super::{Check, Me, Search};
use crate::space::{FairPlay, Id, Scent, Seen, Who, angle_between};
use crate::time::TICKS_PER_SECOND;
use antnest_machine::chart::{Chart, Lot, StateIndex};

/// # Sensing
impl<'a, R: Role> Me<'a, R> {
    /// Starts a search for living entities strictly within `range`, and not behind a wall. `who` is a species'
    /// name, a [`Side`](crate::Side) or a [`Who`].
    #[inline]
    #[doc(alias = "get_close_entity")]
    pub fn look_for<'w>(&self, who: impl Into<Who<'w>>, range: f32) -> Search<'w>
    where
        'a: 'w,
    {
        Search::new(self.turn, self.body, who.into(), range)
    }

    /// The entity with this id, if it is still in the world and alive. Under fair play, it must be in sight too.
    #[inline(always)]
    pub fn find(&self, id: impl Into<Option<Id>>) -> Option<Seen> {
        let seen = self.turn.context.view.get(id.into()?, &self.turn.hint, &self.turn.context.last_found)?;
        self.has_in_sight(seen.location).then_some(seen)
    }

    /// The species of a living entity.
    pub fn species_of(&self, id: impl Into<Option<Id>>) -> Option<&'static str> {
        Some(self.turn.context.view.details_of(self.if_in_sight(id.into()?)?)?.species)
    }

    /// The innermost state that a living entity was in when the tick began.
    pub fn state_of(&self, id: impl Into<Option<Id>>) -> Option<&'static str> {
        self.place_of(id.into()?).map(|(chart, state)| chart.state(state).name)
    }

    fn place_of(&self, id: Id) -> Option<(&Chart, StateIndex)> {
        let context = self.turn.context;
        let details = context.view.details_of(self.if_in_sight(id)?)?;
        let species = context.names.iter().position(|&name| name == details.species)?;
        Some((&context.charts[species], StateIndex(details.state)))
    }

    /// The way that a living entity faced when the tick began.
    pub fn facing_of(&self, id: impl Into<Option<Id>>) -> Option<Vec2> {
        Some(self.turn.context.view.details_of(self.if_in_sight(id.into()?)?)?.facing)
    }

    /// The species of what a living entity carried when the tick began.
    pub fn load_of(&self, id: impl Into<Option<Id>>) -> Option<&'static str> {
        let load = self.turn.context.view.details_of(self.if_in_sight(id.into()?)?)?.load?;
        Some(self.turn.context.names[load.index()])
    }

    /// Who spawned a living entity or put it down, if anyone did. That one may be gone by now.
    pub fn spawner_of(&self, id: impl Into<Option<Id>>) -> Option<Id> {
        self.turn.context.view.spawner_of(self.find(id)?.id)
    }

    /// Whether no wall stands between it and a point.
    pub fn can_see(&self, point: Vec2) -> bool {
        self.turn.context.view.walls.is_clear(self.location(), point)
    }

    /// Whether its body fits along the straight path to a point.
    pub fn can_walk_to(&self, point: Vec2) -> bool {
        self.turn.context.view.walls.first_hit(self.location(), point, self.turn.config.radius).is_none()
    }

    /// Whether it can get near enough to a point to touch it, by any way round the walls.
    #[inline]
    pub fn can_reach(&self, point: Vec2) -> bool {
        self.turn.context.view.walls.connects(self.location(), point, self.turn.config.radius)
    }

    /// Where a walk to a point would end: there, or beside the wall that covers it or shuts it off.
    pub fn end_of_walk_to(&self, point: Vec2) -> Vec2 {
        self.turn.context.view.walls.end_of_walk(self.location(), point, self.turn.config.radius)
    }

    /// The first enemy that it would touch on the straight path to a point, before any wall.
    pub fn first_enemy_on_way_to(&self, point: Vec2) -> Option<Seen> {
        let (first, _) = Search::new(self.turn, self.body, Who::Enemies, 0.0).first_along(point)?;
        self.has_in_sight(first.location).then_some(first)
    }

    /// How far it would have to turn to face a point: positive to its right, negative to its left.
    pub fn angle_to(&self, point: Vec2) -> f32 {
        angle_between(self.facing(), point - self.location())
    }

    /// The strength of its own colony's scent at a point. A point in or behind a wall smells of nothing.
    #[inline(always)]
    pub fn smell(&self, scent: Scent, point: Vec2) -> f32 {
        self.smell_each(scent, [point])[0]
    }

    /// As [`smell`](Self::smell), at several points.
    #[inline(always)]
    pub fn smell_each<const N: usize>(&self, scent: Scent, points: [Vec2; N]) -> [f32; N] {
        let view = self.turn.context.view;
        let Some(layer) = view.trails.layer_of(scent, self.turn.config.colony) else { return [0.0; N] };
        let strengths = view.trails.smell(layer, self.location(), points, &view.walls);
        if self.limits().is_none() { strengths } else { self.only_in_sight(strengths, points) }
    }

    #[cold]
    #[inline(never)]
    fn only_in_sight<const N: usize>(&self, strengths: [f32; N], points: [Vec2; N]) -> [f32; N] {
        let is_near = |point: Vec2| point.distance(self.location()) < self.turn.config.sight;
        std::array::from_fn(|place| if is_near(points[place]) { strengths[place] } else { 0.0 })
    }
}

/// # Checks
impl<R: Role> Me<'_, R> {
    /// A plain fact, with words for the inspector.
    #[inline]
    pub fn fact(&self, what: &str, holds: bool) -> Check {
        Check::new(holds, self.turn.context.explaining, || what.to_owned())
    }

    /// Holds if `value < limit`.
    #[inline]
    pub fn below(&self, what: &str, value: f32, limit: f32) -> Check {
        self.compare(value < limit, what, value, "<", limit)
    }

    /// Holds if `value <= limit`.
    #[inline]
    pub fn at_most(&self, what: &str, value: f32, limit: f32) -> Check {
        self.compare(value <= limit, what, value, "≤", limit)
    }

    /// Holds if `value > limit`.
    #[inline]
    pub fn above(&self, what: &str, value: f32, limit: f32) -> Check {
        self.compare(value > limit, what, value, ">", limit)
    }

    /// Holds if `value >= limit`.
    #[inline]
    pub fn at_least(&self, what: &str, value: f32, limit: f32) -> Check {
        self.compare(value >= limit, what, value, "≥", limit)
    }

    #[inline]
    fn compare(&self, holds: bool, what: &str, value: f32, sign: &str, limit: f32) -> Check {
        let context = self.turn.context;
        if context.explaining { self.explain_comparison(holds, what, value, sign, limit) } else { holds.into() }
    }

    #[cold]
    #[inline(never)]
    fn explain_comparison(&self, holds: bool, what: &str, value: f32, sign: &str, limit: f32) -> Check {
        Check::comparison(holds, (what, value), sign, self.turn.context.named(limit))
    }

    /// Holds if it is strictly within `range` of a point.
    #[inline]
    pub fn is_within(&self, range: f32, point: Vec2) -> Check {
        self.below("distance", self.location().distance(point), range)
    }

    /// Holds if the entity is alive and strictly within `range`.
    #[inline]
    pub fn is_near(&self, id: impl Into<Option<Id>>, range: f32) -> Check {
        match self.find(id).map(|seen| (seen.id, self.location().distance(seen.location))) {
            Some((id, distance)) if self.turn.context.explaining => self.explain_nearness(id, distance, range),
            Some((_, distance)) => (distance < range).into(),
            None => self.fact("its target is still there", false),
        }
    }

    #[cold]
    #[inline(never)]
    fn explain_nearness(&self, id: Id, distance: f32, range: f32) -> Check {
        self.below(&format!("{}, distance", self.name_of(Some(id))), distance, range)
    }

    /// Such as `leaf 44`.
    #[cold]
    pub(super) fn name_of(&self, id: Option<Id>) -> String {
        id.map_or("the target".to_owned(), |id| format!("{} {id}", self.species_of(id).unwrap_or("entity")))
    }

    /// Holds if it is inside its own nest.
    #[inline]
    pub fn is_in_nest(&self) -> Check {
        self.below("distance to the nest's centre", self.location().distance(self.nest().centre), self.nest().radius)
    }

    /// Holds if the entity has left the world or died, or if there is no id.
    #[inline]
    pub fn is_gone(&self, id: impl Into<Option<Id>>) -> Check {
        let id = id.into();
        Check::new(self.find(id).is_none(), self.turn.context.explaining, || {
            format!("{} is gone{}", self.name_of(id), if self.limits().is_some() { " from sight" } else { "" })
        })
    }

    /// Holds if the entity is there, but walls leave no way to it.
    #[inline(always)]
    pub fn is_cut_off_from(&self, id: impl Into<Option<Id>>) -> Check {
        let context = self.turn.context;
        if context.view.walls.is_empty() && !context.explaining { false.into() } else { self.check_way_to(id.into()) }
    }

    #[inline(never)]
    fn check_way_to(&self, id: Option<Id>) -> Check {
        let holds = self.find(id).is_some_and(|seen| !self.can_reach(seen.location));
        Check::new(holds, self.turn.context.explaining, || format!("no way to {}", self.name_of(id)))
    }

    /// Holds if a living entity was in this state, or in one within it, when the tick began.
    pub fn is_in(&self, id: impl Into<Option<Id>>, state: &str) -> Check {
        let id = id.into();
        let holds = id.and_then(|id| self.place_of(id)).is_some_and(|(chart, innermost)| {
            chart.path_to(innermost).iter().any(|&level| chart.state(level).name == state)
        });
        Check::new(holds, self.turn.context.explaining, || format!("{} is in {state}", self.name_of(id)))
    }

    /// Holds if the parent that this code belongs to has come to a final child.
    pub fn is_done(&self) -> Check {
        let is_done = |parent| self.turn.config.chart.is_done(parent, self.turn.state.get());
        self.fact("a final child is active", self.turn.owner().is_some_and(is_done))
    }

    /// Holds if it has a load.
    #[inline]
    pub fn is_carrying(&self) -> Check {
        self.fact("carrying", self.body.load.is_some())
    }

    /// Holds unless fair play would refuse it a blow now: because it carries, or because its last was too recent.
    pub fn can_bite(&self) -> Check {
        let is_ready = |limits: &FairPlay| self.body.load.is_none() && limits.may_strike(self.body, self.now());
        self.fact("ready to bite", self.limits().is_none_or(is_ready))
    }

    /// Holds once it has lost all the health that it was born with.
    #[inline]
    pub fn is_dead(&self) -> Check {
        self.compare(self.body.is_dead(), "health", self.body.health as f32, "≤", 0.0)
    }

    /// Holds once it has spent this long in the state that this code belongs to.
    #[inline]
    pub fn after(&self, seconds: f32) -> Check {
        self.at_least("time in state", self.time_in_state(), seconds).counting()
    }

    /// Holds, on average, so many times a second. A test can force it either way, unless the rate is 0.
    #[inline]
    pub fn chance(&self, per_second: f32) -> Check {
        let odds = per_second / TICKS_PER_SECOND;
        let draw = self.random();
        if self.turn.context.is_ordinary {
            return (draw < odds).into();
        }
        self.check_luck(odds, draw)
    }

    #[cold]
    #[inline(never)]
    fn check_luck(&self, odds: f32, draw: f32) -> Check {
        let forced = if self.is_lucky_edge() { Some(true) } else { self.turn.context.view.forced_chance };
        let holds = forced.map_or(draw < odds, |succeeds| succeeds && odds > 0.0);
        Check::new(holds, self.turn.context.explaining, || luck(odds, draw, forced.is_some()))
    }

    /// Whether the edge that has just been asked takes the lead in its choice.
    pub(super) fn wins(&self, lot: Lot) -> bool {
        let is_lucky = self.is_lucky_edge();
        let view = self.turn.context.view;
        let is_rigged = view.forced_chance.is_some() || view.lucky_edges.iter().any(|&(id, _)| id == self.id());
        if is_rigged { lot.wins_in_a_test(is_lucky) } else { lot.wins(|| self.random()) }
    }

    fn is_lucky_edge(&self) -> bool {
        let Doing::Condition(edge) = self.turn.doing.get() else { return false };
        self.turn.context.view.lucky_edges.contains(&(self.id(), self.turn.config.chart.edge(edge).reason))
    }
}

fn luck(odds: f32, draw: f32, is_forced: bool) -> String {
    if is_forced {
        return format!("chance {odds:.3}, forced by the test");
    }
    Check::comparison_in_words((&format!("chance {:.1}% a tick, draw", 100.0 * odds.min(1.0)), draw), "<", ("", odds))
}
