//! Looking for other entities. The cheap tests come first: range, then angle, then a ray.

use glam::Vec2;

use super::check::comparison;
use super::{Check, Turn};
use crate::constants::Pick;
use crate::space::{Body, Group, Seen, Side, angle_between, first_touch, name_key, packed};

/// Whom a creature looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Who<'a> {
    /// A species, by name.
    Species(&'a str),
    /// The creatures of a side that have health.
    Side(Side),
    /// The creatures of other nests that have health.
    Rivals,
    /// The creatures of every other side that have health.
    Enemies,
}

impl<'a> From<&'a str> for Who<'a> {
    fn from(species: &'a str) -> Self {
        Self::Species(species)
    }
}

impl From<Side> for Who<'_> {
    fn from(side: Side) -> Self {
        Self::Side(side)
    }
}

/// A search and its result. Nest-mates take their turns together, and often ask the same thing about their nest.
#[derive(Clone, Copy, Default)]
pub(super) struct Recall {
    /// The species, and the bits of the centre and the range.
    question: (u64, u64, u32),
    answer: Option<Seen>,
}

/// A search begun by [`Me::look_for`](crate::Me::look_for). Narrow it, then ask for one entity or for a [`Check`].
#[must_use]
pub struct Search<'a, F = fn(&Seen) -> bool> {
    turn: &'a Turn<'a>,
    who: Who<'a>,
    /// Stands for the species' name, if `who` has one.
    key: u64,
    side: Side,
    eye: Vec2,
    facing: Vec2,
    centre: Vec2,
    range: f32,
    to_edge: bool,
    cone: Option<f32>,
    accepts: Option<F>,
}

impl<'a> Search<'a> {
    #[inline]
    pub(super) fn new(turn: &'a Turn<'a>, body: &Body, who: Who<'a>, range: f32) -> Self {
        let (side, eye, facing) = (body.side, body.location, body.facing);
        let key = if let Who::Species(name) = who { name_key(name) } else { 0 };
        Self {
            turn,
            who,
            key,
            side,
            eye,
            facing,
            centre: eye,
            range: range.max(0.0),
            to_edge: false,
            cone: None,
            accepts: None,
        }
    }
}

impl<'a, F: Fn(&Seen) -> bool> Search<'a, F> {
    /// Measures the range from this point, and not from the creature.
    #[inline]
    pub fn around(self, centre: Vec2) -> Self {
        Self { centre, ..self }
    }

    /// Measures the range to the edge of a body, and not to its middle.
    #[inline]
    pub fn to_edge(self) -> Self {
        Self { to_edge: true, ..self }
    }

    /// Looks only within a cone this many degrees wide, round the way that the creature faces.
    pub fn in_cone(self, degrees: f32) -> Self {
        Self { cone: Some(degrees), ..self }
    }

    /// Keeps only the entities that pass a test.
    #[inline]
    pub fn that(self, test: impl Fn(&Seen) -> bool) -> Search<'a, impl Fn(&Seen) -> bool> {
        let Self { turn, who, key, side, eye, facing, centre, range, to_edge, cone, accepts } = self;
        let accepts = Some(move |seen: &Seen| accepts.as_ref().is_none_or(|accepts| accepts(seen)) && test(seen));
        Search { turn, who, key, side, eye, facing, centre, range, to_edge, cone, accepts }
    }

    /// The one with the lowest id.
    #[inline(always)]
    pub fn oldest(self) -> Option<Seen> {
        if !self.is_impersonal() {
            return self.find_oldest();
        }
        let (question, last) = ((self.key, packed(self.centre), self.range.to_bits()), &self.turn.stage.last_search);
        if last.get().question != question {
            last.set(Recall { question, answer: self.find_oldest() });
        }
        last.get().answer
    }

    #[inline(never)]
    fn find_oldest(self) -> Option<Seen> {
        self.best(|seen| seen.id)
    }

    /// Whether anyone who asked this would get the same answer.
    #[inline(always)]
    fn is_impersonal(&self) -> bool {
        let is_for_others = matches!(self.who, Who::Species(_)) && self.key != self.turn.breed.key;
        let is_plain = self.accepts.is_none() && self.cone.is_none() && !self.to_edge;
        is_for_others && is_plain && packed(self.centre) != packed(self.eye) && self.turn.stage.view.walls.is_empty()
    }

    /// The closest one. A tie goes to the oldest.
    #[inline]
    pub fn nearest(self) -> Option<Seen> {
        self.find_nearest()
    }

    #[inline(never)]
    fn find_nearest(&self) -> Option<Seen> {
        self.best(|seen| (seen.location.distance_squared(self.centre).to_bits(), seen.id))
    }

    /// The oldest or the nearest.
    #[inline]
    pub fn pick(self, pick: Pick) -> Option<Seen> {
        match pick {
            Pick::Oldest => self.oldest(),
            Pick::Nearest => self.nearest(),
        }
    }

    /// Holds if there is any. Its explanation says why the nearest one does not count.
    #[inline(always)]
    pub fn any(self) -> Check {
        // Most searches find nothing, and that can be told from distances alone.
        for group in &self.turn.stage.view.groups {
            if self.wants(group) && group.may_have_any(self.centre, self.range_to(group)) {
                return self.check_closely();
            }
        }
        if self.turn.stage.explaining { self.check_closely() } else { false.into() }
    }

    #[cold]
    #[inline(never)]
    fn check_closely(self) -> Check {
        Check::new(self.best(|_| ()).is_some(), self.turn.stage.explaining, || self.words())
    }

    #[inline(always)]
    fn range_to(&self, group: &Group) -> f32 {
        if self.to_edge { self.range + f32::from(group.radius) } else { self.range }
    }

    #[inline(always)]
    fn wants(&self, group: &Group) -> bool {
        let is_mine = || group.side == self.side && group.colony.is_none_or(|colony| colony == self.turn.breed.colony);
        match self.who {
            Who::Species(_) => group.key == self.key,
            Who::Side(side) => group.has_health && group.side == side,
            Who::Rivals => group.has_health && group.side == Side::Nest && !is_mine(),
            Who::Enemies => group.has_health && group.side != Side::Neutral && !is_mine(),
        }
    }

    #[inline(always)]
    fn groups(&self) -> impl Iterator<Item = &'a Group> {
        self.turn.stage.view.groups.iter().filter(|group| self.wants(group))
    }

    #[inline(always)]
    fn best<R: Ord>(&self, rank: impl Fn(&Seen) -> R) -> Option<Seen> {
        let mut best: Option<Seen> = None;
        for group in self.groups() {
            group.visit(self.centre, self.range_to(group), &self.turn.stage.view.ground, |seen, hint| {
                if best.is_none_or(|best| rank(&seen) < rank(&best)) && self.is_wanted(&seen) && self.is_in_view(&seen)
                {
                    best = Some(seen);
                    self.turn.stage.last_found.set(hint);
                }
            });
        }
        best
    }

    #[inline]
    fn is_wanted(&self, seen: &Seen) -> bool {
        seen.id != self.turn.id
            && self.accepts.as_ref().is_none_or(|accepts| self.turn.dice.about(seen.id.number(), || accepts(seen)))
    }

    #[inline]
    fn is_in_view(&self, seen: &Seen) -> bool {
        self.cone.is_none_or(|cone| angle_between(self.facing, seen.location - self.eye).abs() <= cone / 2.0)
            && self.turn.stage.view.walls.is_clear(self.eye, seen.location)
    }

    /// The first one that the straight line to `point` touches before any wall, and where it touches.
    pub(super) fn first_along(&self, point: Vec2) -> Option<(Seen, Vec2)> {
        let end = self.turn.stage.view.walls.first_hit(self.eye, point, 0.0).map_or(point, |hit| hit.stop);
        let mut first: Option<(f32, Seen)> = None;
        for group in self.groups() {
            let radius = f32::from(group.radius);
            group.visit(
                self.eye.midpoint(end),
                self.eye.distance(end) / 2.0 + radius + 1.0,
                &self.turn.stage.view.ground,
                |seen, _| {
                    let inside = (seen.location.distance(self.eye) < radius).then_some(0.0);
                    if let Some(share) = inside.or_else(|| first_touch(self.eye, end - self.eye, seen.location, radius))
                        && first.is_none_or(|(least, other)| (share, seen.id) < (least, other.id))
                        && self.is_wanted(&seen)
                        && self.turn.stage.view.walls.is_clear(self.eye.lerp(end, share), seen.location)
                    {
                        first = Some((share, seen));
                    }
                },
            );
        }
        first.map(|(share, seen)| (seen, self.eye.lerp(end, share)))
    }

    fn words(&self) -> String {
        let name = match self.who {
            Who::Species(name) => name,
            Who::Side(Side::Intruder) => "intruder",
            Who::Side(_) => "creature of that side",
            Who::Rivals => "rival",
            Who::Enemies => "enemy",
        };
        let distance =
            |seen: &Seen| seen.location.distance(self.centre) - if self.to_edge { seen.radius() } else { 0.0 };
        let all = self.groups().flat_map(Group::living).filter(|seen| self.is_wanted(seen));
        let Some(seen) = self.find_nearest().or_else(|| all.min_by(|a, b| distance(a).total_cmp(&distance(b)))) else {
            return format!("any such {name}");
        };
        let mut words = comparison(&format!("nearest {name}, distance"), distance(&seen).max(0.0), "<", self.range);
        if distance(&seen) < self.range {
            if let Some(cone) = self.cone {
                words += &comparison(
                    " and angle",
                    angle_between(self.facing, seen.location - self.eye).abs(),
                    "≤",
                    cone / 2.0,
                );
            }
            if !self.turn.stage.view.walls.is_clear(self.eye, seen.location) {
                words += " and no wall between";
            }
        }
        words
    }
}
