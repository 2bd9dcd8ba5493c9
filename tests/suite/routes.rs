//! The router against a flood fill: where there is a way with room to spare, a walker arrives, and by a short way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use antnest::testing::Lab;
use antnest::{Action, Creature, Id, Species, State, Vec2, vec2};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::seeded;

const RADIUS: f32 = 4.0;
const SPEED: f32 = 300.0;
/// The flood fill's cells are this many pixels wide, and this many to a side. They cover more than one patch.
const CELL: f32 = 2.0;
const CELLS: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Walker {
    goal: Option<Vec2>,
    can_reach: bool,
}

static WALKING: State<Walker> = State::<Walker>::new("walking").think(|walker| {
    if let Some(goal) = walker.memory.goal.take() {
        walker.memory.can_reach = walker.can_reach(goal);
        walker.walk_at(SPEED);
        walker.head_for(goal);
    }
});

impl Creature for Walker {
    type Constants = ();
    const START: &'static State<Self> = &WALKING;
}

#[derive(Clone, Copy, Debug)]
pub struct Wall {
    from: Vec2,
    to: Vec2,
    thickness: f32,
}

impl Wall {
    pub fn action(self) -> Action {
        Action::add_wall(self.from, self.to, self.thickness)
    }

    fn distance(self, point: Vec2) -> f32 {
        let share = (point - self.from).dot(self.to - self.from) / self.from.distance_squared(self.to).max(1e-6);
        point.distance(self.from.lerp(self.to, share.clamp(0.0, 1.0))) - self.thickness / 2.0
    }
}

/// A closed maze with one way between any two rooms.
pub fn maze(columns: usize, rows: usize, room: f32, seed: usize) -> Vec<Wall> {
    let corner = |x: usize, y: usize| vec2(x as f32, y as f32) * room;
    let wall = |from, to| Wall { from, to, thickness: 6.0 };
    let corners = [corner(0, 0), corner(columns, 0), corner(columns, rows), corner(0, rows), corner(0, 0)];
    let mut walls: Vec<Wall> = corners.windows(2).map(|side| wall(side[0], side[1])).collect();
    let mut inner = Vec::new();
    for (x, y) in (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))) {
        let here = y * columns + x;
        inner.extend((x > 0).then(|| (here, here - 1, wall(corner(x, y), corner(x, y + 1)))));
        inner.extend((y > 0).then(|| (here, here - columns, wall(corner(x, y), corner(x + 1, y)))));
    }
    inner.sort_by_key(|&(one, other, _)| (one * 7919 + other * 104_729 + seed % 1000).pow(2) % 10_007);
    let mut parts: Vec<usize> = (0..columns * rows).collect();
    for (one, other, wall) in inner {
        let kept = parts[one];
        let merged = parts[other];
        for part in parts.iter_mut().filter(|part| **part == merged) {
            *part = kept;
        }
        walls.extend((kept == merged).then_some(wall));
    }
    walls
}

fn centre(cell: usize) -> Vec2 {
    vec2((cell % CELLS) as f32, (cell / CELLS) as f32) * CELL
}

/// By cell: the length of the shortest walk from `start` through open cells, in hundredths of a pixel.
fn flood(is_open: &[bool], start: usize) -> Vec<Option<u32>> {
    let mut lengths = vec![None; is_open.len()];
    let mut waiting = BinaryHeap::from([(Reverse(0), start)]);
    while let Some((Reverse(length), cell)) = waiting.pop() {
        if is_open[cell] && lengths[cell].is_none() {
            lengths[cell] = Some(length);
            let around = |at: usize| at.saturating_sub(1)..(at + 2).min(CELLS);
            for next in around(cell / CELLS).flat_map(|y| around(cell % CELLS).map(move |x| y * CELLS + x)) {
                waiting.push((Reverse(length + (100.0 * centre(cell).distance(centre(next))) as u32), next));
            }
        }
    }
    lengths
}

fn lab_with(walls: &[Wall]) -> Lab {
    let mut lab = Lab::with(Species::new::<Walker>("walker").radius(RADIUS as u32));
    for wall in walls {
        lab.apply(wall.action());
    }
    lab
}

/// How far it went before it stood still.
fn walk(lab: &mut Lab, walker: Id, goal: Vec2) -> f32 {
    lab.memory::<Walker>(walker).goal = Some(goal);
    let stride = |_| {
        let before = lab.entity(walker).location();
        lab.step();
        Some(lab.entity(walker).location().distance(before)).filter(|&stride| stride > 0.0)
    };
    (0..2000).map_while(stride).sum()
}

#[test]
fn a_walker_arrives_by_a_near_shortest_way_wherever_a_flood_fill_does() {
    let wall = (0.0..400.0_f32, 0.0..400.0_f32, 0.0..7.0_f32, 0.0..180.0_f32, 0.5..20.0_f32).prop_map(
        |(x, y, turn, length, thickness)| Wall {
            from: vec2(x, y),
            to: vec2(x, y) + Vec2::from_angle(turn) * length,
            thickness,
        },
    );
    let mazes = (any::<usize>(), 18.0..40.0_f32).prop_map(|(seed, room)| maze(10, 10, room, seed));
    let walls = prop_oneof![prop::collection::vec(wall, 1..45), mazes];
    let trips = std::cell::Cell::new(0);
    let check = |(walls, start, goals): (Vec<Wall>, usize, [usize; 12])| {
        let has_room = |cell| walls.iter().all(|wall| wall.distance(centre(cell)) > RADIUS + 1.0);
        let lengths = flood(&(0..CELLS * CELLS).map(has_room).collect::<Vec<_>>(), start);
        let mut lab = lab_with(&walls);
        for (goal, shortest) in goals.into_iter().filter_map(|goal| Some((centre(goal), lengths[goal]? as f32 / 100.0)))
        {
            let walker = lab.place("walker", centre(start));
            let walked = walk(&mut lab, walker, goal);
            prop_assert!(lab.memory::<Walker>(walker).can_reach, "{goal}");
            prop_assert_eq!(lab.entity(walker).location(), goal);
            prop_assert!(walked <= 1.2 * shortest + 5.0, "it walked {walked} to {goal}, where {shortest} would do");
            trips.set(trips.get() + 1);
        }
        Ok(())
    };
    let cell = || 0..CELLS * CELLS;
    seeded(80).run(&(walls, cell(), prop::array::uniform12(cell())), check).unwrap();
    assert!(trips.get() > 150, "only {} trips had a way", trips.get());
}

#[test]
fn what_can_be_reached_follows_the_walls_as_they_go_and_come() {
    let mut lab = lab_with(&maze(1, 1, 100.0, 0));
    let walker = lab.place("walker", [50.0, 50.0]);
    let inside = vec2(50.0, 50.0);
    let outside = vec2(300.0, 300.0);
    let try_for = |lab: &mut Lab, goal: Vec2| {
        walk(lab, walker, goal);
        [lab.memory::<Walker>(walker).can_reach, lab.entity(walker).location() == goal]
    };
    assert_eq!(try_for(&mut lab, outside), [false; 2]);
    lab.apply(Action::erase(vec2(50.0, 100.0), 1.0));
    assert_eq!(try_for(&mut lab, outside + 1.0), [true; 2]);
    lab.apply(Action::add_wall(vec2(0.0, 100.0), vec2(100.0, 100.0), 6.0));
    assert_eq!(try_for(&mut lab, inside), [false; 2]);
}
