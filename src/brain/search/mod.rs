//! Looking for other entities. The cheap tests come first: range, then angle, then a ray.

mod shortcuts;
mod surveys;

use glam::Vec2;

use super::{Check, Slip, Turn};
use crate::constants::Pick;
use crate::error::Error;
use crate::meter::{self, price};
use crate::space::{Body, Group, Hint, Id, Nest, Seen, Side, Who, angle_between, first_touch};

/// A search begun by [`Me::look_for`](crate::Me::look_for). Narrow it, then ask for one entity or for a [`Check`].
#[must_use]
pub struct Search<'a, F = fn(&Seen) -> bool> {
    turn: &'a Turn<'a>,
    terms: Terms<'a>,
    accepts: Option<F>,
}

/// All that a search asks for, but for its own test.
#[derive(Clone, Copy)]
struct Terms<'a> {
    who: Who<'a>,
    /// A hash of the species' name, if `who` has one.
    key: u64,
    side: Side,
    eye: Vec2,
    facing: Vec2,
    centre: Vec2,
    /// The range that was asked for.
    wanted_range: f32,
    /// That range, cut to the sight that fair play allows.
    range: f32,
    to_edge: bool,
    cone: Option<f32>,
    nest: Option<&'a Nest>,
    must_reach: bool,
    must_carry: bool,
    through_walls: bool,
}

impl<'a> Search<'a> {
    #[inline]
    pub(super) fn new(turn: &'a Turn<'a>, body: &Body, who: Who<'a>, range: f32) -> Self {
        Self::with_key(turn, body, who, who.key(), range)
    }

    /// The same, where [`Who::key`] has been worked out already.
    #[inline(always)]
    pub(super) fn with_key(turn: &'a Turn<'a>, body: &Body, who: Who<'a>, key: u64, range: f32) -> Self {
        let side = body.side;
        let eye = body.location;
        let facing = body.facing;
        let terms = Terms {
            who,
            key,
            side,
            eye,
            facing,
            centre: eye,
            wanted_range: range.max(0.0),
            range: range.max(0.0).min(turn.config.sight),
            to_edge: false,
            cone: None,
            nest: None,
            must_reach: false,
            must_carry: false,
            through_walls: false,
        };
        Self { turn, terms, accepts: None }
    }
}

impl<'a, F: Fn(&Seen) -> bool> Search<'a, F> {
    /// Measures the range from this point, and not from the creature.
    #[inline]
    pub fn around(self, centre: Vec2) -> Self {
        let Terms { wanted_range, eye, .. } = self.terms;
        let limits = self.turn.config.limits.as_ref();
        let range = limits.map_or(wanted_range, |limits| wanted_range.min(limits.sight + eye.distance(centre)));
        Self { terms: Terms { centre, range, ..self.terms }, ..self }
    }

    /// Measures the range to the edge of a body, and not to its middle.
    #[inline]
    pub fn to_edge(self) -> Self {
        Self { terms: Terms { to_edge: true, ..self.terms }, ..self }
    }

    /// Looks only within a cone this many degrees wide, round the way that the creature faces.
    pub fn in_cone(self, degrees: f32) -> Self {
        Self { terms: Terms { cone: Some(degrees), ..self.terms }, ..self }
    }

    /// Keeps only those inside a nest.
    #[inline]
    pub fn inside(self, nest: &'a Nest) -> Self {
        Self { terms: Terms { nest: Some(nest), ..self.terms }, ..self }
    }

    /// Keeps only those that the creature [can reach](crate::Me::can_reach). A gap may let it see what it can't get to.
    #[inline]
    pub fn reachable(self) -> Self {
        Self { terms: Terms { must_reach: true, ..self.terms }, ..self }
    }

    /// Finds those behind walls too, as hearing or a map would. Under fair play it changes nothing.
    #[inline]
    pub fn through_walls(self) -> Self {
        Self { terms: Terms { through_walls: self.turn.config.limits.is_none(), ..self.terms }, ..self }
    }

    /// Keeps only those that carried a load when the tick began.
    #[inline]
    pub fn carrying(self) -> Self {
        Self { terms: Terms { must_carry: true, ..self.terms }, ..self }
    }

    /// Keeps only the entities that pass a test.
    #[inline]
    pub fn that(self, test: impl Fn(&Seen) -> bool) -> Search<'a, impl Fn(&Seen) -> bool> {
        let Self { turn, terms, accepts } = self;
        let both = move |seen: &Seen| accepts.as_ref().is_none_or(|accepts| accepts(seen)) && test(seen);
        Search { turn, terms, accepts: Some(both) }
    }

    /// The one with the lowest id.
    #[inline(always)]
    pub fn oldest(self) -> Option<Seen> {
        self.recalled_or(|search| search.oldest_of_a_crowd().unwrap_or_else(|| search.best(false, |seen| seen.id)))
    }

    /// The closest one. A tie goes to the oldest.
    #[inline(never)]
    pub fn nearest(self) -> Option<Seen> {
        self.find_nearest()
    }

    fn find_nearest(&self) -> Option<Seen> {
        self.nearest_in_a_narrow_cone().unwrap_or_else(|| self.best(true, |seen| self.nearness(seen)))
    }

    #[inline]
    fn nearness(&self, seen: &Seen) -> (u32, Id) {
        (seen.location.distance_squared(self.terms.centre).to_bits(), seen.id)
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
        match self.any_at_a_glance() {
            Some(holds) => holds.into(),
            None => self.check_closely(),
        }
    }

    #[cold]
    #[inline(never)]
    fn check_closely(self) -> Check {
        let found = self.nearest_in_a_narrow_cone().unwrap_or_else(|| self.best(true, |_| ()));
        let check = Check::new(found.is_some(), self.turn.context.explaining, || self.words());
        check.with_gap(|| {
            self.closest_miss().map_or(f32::INFINITY, |seen| (self.distance_to(&seen) - self.terms.range).max(0.0))
        })
    }

    fn distance_to(&self, seen: &Seen) -> f32 {
        seen.location.distance(self.terms.centre) - if self.terms.to_edge { seen.radius() } else { 0.0 }
    }

    /// The nearest wanted entity, in range and in view or not, for an explanation to measure.
    fn closest_miss(&self) -> Option<Seen> {
        meter::charge(price::CANDIDATE, self.groups().map(Group::size).sum());
        let all = self.groups().flat_map(Group::living).filter(|seen| self.is_wanted(seen));
        all.min_by(|one, other| self.distance_to(one).total_cmp(&self.distance_to(other)).then(one.id.cmp(&other.id)))
    }

    #[inline(always)]
    fn range_to(&self, group: &Group) -> f32 {
        if self.terms.to_edge { self.terms.range + f32::from(group.kind.radius) } else { self.terms.range }
    }

    #[inline(always)]
    fn wants(&self, group: &Group) -> bool {
        self.terms.who.includes(group, self.terms.key, || self.turn.asker(self.terms.side))
    }

    #[inline(always)]
    fn groups(&self) -> impl Iterator<Item = &'a Group> {
        self.turn.context.view.groups.iter().filter(|group| self.wants(group))
    }

    /// As [`Group::visit`], at the expense of any meter.
    #[inline(always)]
    fn visit(&self, group: &Group, centre: Vec2, range: f32, visit: impl FnMut(Seen, Hint)) {
        let context = self.turn.context;
        let price = if self.terms.cone.is_some() { price::CANDIDATE_FOR_A_CONE } else { price::CANDIDATE };
        if !context.is_metered || group.affords_a_visit(price, centre, range, &context.view.ground) {
            group.visit(centre, range, &context.view.ground, visit);
        }
    }

    /// The first by `rank`. If `nearer_wins`, a crowd is searched in growing circles, which stop at the first find.
    #[inline(always)]
    fn best<R: Ord>(&self, nearer_wins: bool, rank: impl Fn(&Seen) -> R) -> Option<Seen> {
        let ground = &self.turn.context.view.ground;
        let mut best: Option<Seen> = None;
        let mut has_a_group = false;
        for group in self.groups() {
            has_a_group = true;
            if self.terms.nest.is_some_and(|nest| !group.has_any(nest.centre, nest.radius, ground)) {
                continue;
            }
            let whole = self.range_to(group);
            let mut range = if nearer_wins { group.spacing(ground) } else { whole };
            loop {
                range = if 2.0 * range < whole { range } else { whole };
                self.visit(group, self.terms.centre, range, |seen, hint| {
                    if best.is_none_or(|best| rank(&seen) < rank(&best))
                        && self.is_wanted(&seen)
                        && self.is_in_view(&seen)
                    {
                        best = Some(seen);
                        self.turn.context.last_found.set(hint);
                    }
                });
                if range >= whole
                    || best.is_some_and(|best| best.location.distance_squared(self.terms.centre) < range * range)
                {
                    break;
                }
                range *= 3.0;
            }
        }
        if !has_a_group {
            self.check_the_name();
        }
        best
    }

    #[inline]
    fn is_wanted(&self, seen: &Seen) -> bool {
        seen.id != self.turn.id
            && self.terms.nest.is_none_or(|nest| nest.contains(seen.location))
            && (!self.terms.must_carry || self.has_a_load(seen))
            && self.accepts.as_ref().is_none_or(|accepts| self.turn.dice.about(seen.id.number(), || accepts(seen)))
    }

    #[cold]
    #[inline(never)]
    fn has_a_load(&self, seen: &Seen) -> bool {
        meter::charge(price::LOOK_UP, 1);
        self.turn.context.view.details_of(seen.id).is_some_and(|details| details.load.is_some())
    }

    #[inline]
    fn is_in_view(&self, seen: &Seen) -> bool {
        self.terms.cone.is_none_or(|cone| self.angle_to(seen) <= cone / 2.0)
            && !self.is_too_far_to_see(seen)
            && !self.is_behind_a_wall(seen)
            && self.is_in_reach(seen)
    }

    /// The degrees between the way that the creature faces and an entity, to either side.
    #[inline]
    fn angle_to(&self, seen: &Seen) -> f32 {
        angle_between(self.terms.facing, seen.location - self.terms.eye).abs()
    }

    #[inline]
    fn is_too_far_to_see(&self, seen: &Seen) -> bool {
        let limits = self.turn.config.limits.as_ref();
        limits.is_some_and(|limits| seen.location.distance_squared(self.terms.eye) >= limits.sight * limits.sight)
    }

    #[inline]
    fn is_behind_a_wall(&self, seen: &Seen) -> bool {
        !self.terms.through_walls && !self.turn.context.view.walls.is_clear(self.terms.eye, seen.location)
    }

    #[inline]
    fn is_in_reach(&self, seen: &Seen) -> bool {
        !self.terms.must_reach
            || self.turn.context.view.walls.connects(self.terms.eye, seen.location, self.turn.config.radius)
    }

    /// The name that it looks for, if that is no species'. `none` is how a constant says "nobody".
    fn unknown_name(&self) -> Option<&'a str> {
        let Who::Species(name) = self.terms.who else { return None };
        (name != "none" && !self.turn.context.names.contains(&name)).then_some(name)
    }

    #[cold]
    fn check_the_name(&self) {
        if let Some(name) = self.unknown_name() {
            self.turn.note_slip(Slip::UnknownSpecies(name.to_owned()));
        }
    }

    /// The first one that the straight line to `point` touches before any wall, and where it touches.
    pub(super) fn first_along(&self, point: Vec2) -> Option<(Seen, Vec2)> {
        let view = self.turn.context.view;
        let eye = self.terms.eye;
        let end = view.walls.first_hit(eye, point, 0.0).map_or(point, |hit| hit.stop);
        // The first so far, with how far along the line it is touched, from 0 to 1.
        let mut first: Option<(f32, Seen)> = None;
        for group in self.groups() {
            let radius = f32::from(group.kind.radius);
            let range = eye.distance(end) / 2.0 + radius + 1.0;
            self.visit(group, eye.midpoint(end), range, |seen, _| {
                let inside = (seen.location.distance(eye) < radius).then_some(0.0);
                if let Some(share) = inside.or_else(|| first_touch(eye, end - eye, seen.location, radius))
                    && first.is_none_or(|(least, other)| (share, seen.id) < (least, other.id))
                    && self.is_wanted(&seen)
                    && view.walls.is_clear(eye.lerp(end, share), seen.location)
                {
                    first = Some((share, seen));
                }
            });
        }
        first.map(|(share, seen)| (seen, eye.lerp(end, share)))
    }

    fn words(&self) -> String {
        if let Some(name) = self.unknown_name() {
            return format!(
                "any {name} ({})",
                Error::unknown("species", name, self.turn.context.names.iter().copied()).in_a_line()
            );
        }
        let name = match self.terms.who {
            Who::Species(name) => name,
            Who::Side(Side::Intruder) => "intruder",
            Who::Side(_) => "creature of that side",
            Who::Rivals => "rival",
            Who::Enemies => "enemy",
            Who::Friends => "friend",
        };
        let name = if self.terms.must_carry { format!("loaded {name}") } else { name.to_owned() };
        let Some(seen) = self.find_nearest().or_else(|| self.closest_miss()) else {
            let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
            return match (self.terms.range * 100.0).round() / 100.0 {
                f32::INFINITY => format!("there is {article} {name} anywhere"),
                range => format!("there is {article} {name} within {range} pixels"),
            };
        };
        let distance = self.distance_to(&seen).max(0.0);
        let mut words = Check::comparison_in_words(
            (&format!("nearest {name}, distance"), distance),
            "<",
            self.turn.context.named(self.terms.range),
        );
        if self.terms.range < self.terms.wanted_range || (distance < self.terms.range && self.is_too_far_to_see(&seen))
        {
            words += &format!(" (its sight is held to {})", self.turn.config.sight);
        }
        if distance < self.terms.range {
            if let Some(cone) = self.terms.cone {
                let angle = self.angle_to(&seen);
                words += &Check::comparison_in_words((" and angle", angle), "≤", ("", cone / 2.0));
            }
            if self.is_behind_a_wall(&seen) {
                words += " and no wall between";
            } else if !self.is_in_reach(&seen) {
                words += " and a way to it";
            }
        }
        words
    }
}
