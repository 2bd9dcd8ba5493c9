//! How a forager steers: by three points of smell, a little chance, and the walls that it meets.

use super::Forager;
use crate::{Me, Scent, TICKS_PER_SECOND, Vec2};

pub const FOOD: Scent = Scent::new("food", [250, 190, 50]);
pub const HOME: Scent = Scent::new("home", [70, 140, 240]);
pub const ALARM: Scent = Scent::new("alarm", [255, 60, 50]).half_life(1.0);

/// The points that it smells: left, ahead and right.
#[inline]
pub fn feelers(ant: &Me<Forager>) -> [Vec2; 3] {
    let ahead = ant.facing();
    let right = ant.bearing(ant.constants.feeler_angle);
    let left = -right.reflect(ahead);
    [left, ahead, right].map(|way| ant.location() + way * ant.constants.feeler_length)
}

/// Takes a step, turning by `bias` degrees, towards the stronger side of a scent, and a little at random.
pub fn roam(ant: &mut Me<Forager>, scent: Option<Scent>, bias: f32) {
    let pull = scent.map_or(0.0, |scent| {
        let [left, ahead, right] = ant.smell_each(scent, feelers(ant));
        (right - left) / (left + ahead + right + ant.constants.faint)
    });
    let wobble = 2.0 * ant.random() - 1.0;
    walk(ant, bias + pull * ant.constants.scent_turn + wobble * ant.constants.random_turn);
}

/// Heads straight in if the nest is in sight. Otherwise it follows home scent, and leans towards the nest's bearing.
pub fn go_home(ant: &mut Me<Forager>) {
    let nest = ant.nest();
    if ant.location().distance(nest.centre) < nest.radius + ant.constants.sight && ant.can_walk_to(nest.centre) {
        ant.walk_at(ant.constants.speed);
        return ant.head_for(nest.centre);
    }
    let home = (nest.centre - ant.location()).normalize_or_zero();
    let rightwards = ant.facing().perp_dot(home);
    let error = if ant.facing().dot(home) < 0.0 { rightwards.signum() } else { rightwards };
    roam(ant, Some(HOME), error * ant.constants.bearing_turn);
}

/// An alarm is a smooth hill and not a narrow trail, so the ant turns sharply to its strongest feeler.
pub fn climb_alarm(ant: &mut Me<Forager>) {
    let [left, ahead, right] = ant.smell_each(ALARM, feelers(ant));
    let side = if ahead > left.max(right) { 0.0 } else { (right - left).signum() };
    walk(ant, side * ant.constants.feeler_angle);
}

pub fn turn_round(ant: &mut Me<Forager>) {
    ant.face(-ant.facing());
    ant.memory.winding = 0.0;
}

/// Turns and steps. At a wall or the field's edge it takes the nearest free heading, trying a random side first.
fn walk(ant: &mut Me<Forager>, turn: f32) {
    let here = ant.location();
    let field = ant.nest().field;
    let speed = ant.constants.speed;
    let is_free = |way: Vec2| {
        let next = here + way * (speed / TICKS_PER_SECOND);
        let is_coming_back = || !field.contains(here) && next.distance(field.centre()) < here.distance(field.centre());
        (field.contains(next) || is_coming_back()) && ant.can_walk_to(next)
    };
    let mut way = ant.bearing(turn);
    if !is_free(way) {
        let first = if ant.random() < 0.5 { 15.0 } else { -15.0 };
        let turns = (1..=12).flat_map(|steps| [first, -first].map(|side| turn + side * steps as f32));
        way = turns.map(|turn| ant.bearing(turn)).find(|&way| is_free(way)).unwrap_or(Vec2::ZERO);
    }
    ant.memory.winding += turn;
    ant.face(way);
    ant.step(way * speed);
}
