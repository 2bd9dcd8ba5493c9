//! Numbered points in a grid, laid out so that four distances are tested at once.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::grid::{Cells, Grid, insert_all};
use crate::meter::{self, price};
use crate::space::Region;

#[derive(Debug, Default)]
pub(crate) struct Positions {
    /// A buffer for the points that are being added: each one's cell, number and place.
    entries: Vec<(u32, (u32, Vec2))>,
    grid: Grid<u32>,
    /// The coordinates, in the grid's order. Eight more that are out of any range follow them, so that reading past the
    /// end of a row only tests points that were not needed.
    xs: Vec<f32>,
    ys: Vec<f32>,
    /// The work of mending since it was filled: about one for each point added or struck out.
    pub changes: usize,
}

const NOWHERE: f32 = f32::INFINITY;

impl Positions {
    /// Holds these points, in the buffers that it had.
    pub fn refill(&mut self, cells: Cells, points: impl Iterator<Item = (u32, Vec2)>) {
        self.list(cells, points);
        for list in [&mut self.xs, &mut self.ys] {
            list.resize(self.entries.len(), 0.0);
            list.extend([NOWHERE; 8]);
        }
        let xs = &mut self.xs[..];
        let ys = &mut self.ys[..];
        self.grid.refill(cells, &self.entries, |place, (number, at)| {
            (xs[place], ys[place]) = at.into();
            number
        });
        self.changes = 0;
    }

    /// Also holds these points. One that is given twice is held once.
    pub fn extend(&mut self, points: impl Iterator<Item = (u32, Vec2)>) {
        self.list(self.grid.cells(), points);
        self.entries.sort_unstable_by_key(|&(cell, (number, _))| u64::from(cell) << 32 | u64::from(number));
        self.entries.dedup_by_key(|&mut (_, (number, _))| number);
        let places = self.grid.add(&Vec::from_iter(self.entries.iter().map(|&(cell, (number, _))| (cell, number))));
        insert_all(&mut self.xs, &places, self.entries.iter().map(|(_, (_, at))| at.x));
        insert_all(&mut self.ys, &places, self.entries.iter().map(|(_, (_, at))| at.y));
        self.changes += self.entries.len();
    }

    #[inline]
    fn list(&mut self, cells: Cells, points: impl Iterator<Item = (u32, Vec2)>) {
        // Working on a local list keeps it in registers.
        let mut entries = std::mem::take(&mut self.entries);
        entries.clear();
        points.for_each(|point @ (_, at)| entries.push((cells.number(at), point)));
        self.entries = entries;
    }

    pub fn cell_side(&self) -> f32 {
        self.grid.cells().side()
    }

    /// Moves points out of any range. It gives up, and returns false, when it has had `most` changes.
    pub fn strike_out(&mut self, points: &[(u32, Vec2)], most: usize) -> bool {
        points.iter().all(|&(number, at)| {
            let (rows, items_in) = self.grid.rows(Region::around(at, 0.0));
            let cell = items_in(rows.start);
            // A crowded cell counts for more, or emptying one point by point would take the square of its size.
            self.changes += 1 + cell.len() / 16;
            for place in cell.filter(|&place| self.grid.item(place) == number) {
                self.xs[place] = NOWHERE;
            }
            self.changes <= most
        })
    }

    /// Visits the points strictly within `range` of `centre`. One may be visited twice.
    #[inline(always)]
    pub fn visit(&self, centre: Vec2, range: f32, mut visit: impl FnMut(u32)) {
        self.by_fours(
            centre,
            range,
            #[inline(always)]
            |start, mut within| {
                while within != 0 {
                    visit(self.grid.item(start + within.trailing_zeros() as usize));
                    within &= within - 1;
                }
            },
        );
    }

    /// How many points lie in the cells that `visit` would read.
    pub fn count_near(&self, centre: Vec2, range: f32) -> usize {
        let (rows, items_in) = self.grid.rows(Region::around(centre, range));
        rows.map(|row| items_in(row).len()).sum()
    }

    /// Starts fetching the numbers that `visit` would give, as far as they lie in its first row and its last.
    #[inline]
    pub fn prefetch_numbers(&self, centre: Vec2, range: f32) {
        let (rows, items_in) = self.grid.rows(Region::around(centre, range));
        for row in [rows.start, rows.end - 1] {
            self.grid.prefetch_item(items_in(row).start);
        }
    }

    /// Whether `visit` would visit any.
    ///
    /// Unless its cells are crowded it reads the same amount whatever it finds, so the processor has nothing to guess.
    #[inline(always)]
    pub fn has_any(&self, centre: Vec2, range: f32) -> bool {
        let (rows, items_in) = self.grid.rows(Region::around(centre, range));
        let top = items_in(rows.start);
        let bottom = items_in(rows.end - 1);
        let least_of_eight = |start: usize| {
            let xs = &self.xs[start..start + 8];
            let ys = &self.ys[..self.xs.len()][start..start + 8];
            squared_distances(xs, ys, centre).min(squared_distances(&xs[4..], &ys[4..], centre))
        };
        let least = least_of_eight(top.start).min(least_of_eight(bottom.start));
        let is_crowded = (rows.end > rows.start + 2) | (top.end > top.start + 8) | (bottom.end > bottom.start + 8);
        least.cmplt(Vec4::splat(range * range)).any() || (is_crowded && self.has_any_in_a_crowd(centre, range))
    }

    #[cold]
    #[inline(never)]
    fn has_any_in_a_crowd(&self, centre: Vec2, range: f32) -> bool {
        let (rows, items_in) = self.grid.rows(Region::around(centre, range));
        if meter::is_running() {
            meter::charge(price::POINT, self.count_near(centre, range) / 4);
        }
        for Range { mut start, end } in rows.map(items_in) {
            while start < end {
                if self.squared_distances(start, centre).cmplt(Vec4::splat(range * range)).any() {
                    return true;
                }
                start += 4;
            }
        }
        false
    }

    /// Gives the place of each four points that may be in range, and a bit for each of them that is.
    #[inline(always)]
    fn by_fours(&self, centre: Vec2, range: f32, mut take: impl FnMut(usize, u32)) {
        let (rows, items_in) = self.grid.rows(Region::around(centre, range));
        for Range { mut start, end } in rows.map(items_in) {
            loop {
                take(start, self.squared_distances(start, centre).cmplt(Vec4::splat(range * range)).bitmask());
                start += 4;
                if start >= end {
                    break;
                }
            }
        }
    }

    /// The squared distances from `centre` to the four points that begin at `start`.
    #[inline(always)]
    fn squared_distances(&self, start: usize, centre: Vec2) -> Vec4 {
        squared_distances(&self.xs[start..start + 4], &self.ys[start..start + 4], centre)
    }
}

#[inline(always)]
fn squared_distances(xs: &[f32], ys: &[f32], centre: Vec2) -> Vec4 {
    let across = Vec4::from_slice(xs) - centre.x;
    let down = Vec4::from_slice(ys) - centre.y;
    across * across + down * down
}
