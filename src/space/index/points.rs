//! Numbered points in a grid, laid out so that four distances are tested at once.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::grid::{Cells, Grid, insert_all};
use crate::space::Region;

#[derive(Debug, Default)]
pub(crate) struct Points {
    entries: Vec<(u32, u32)>,
    grid: Grid<u32>,
    /// In the grid's order, with four more that are out of any range. Reading past the end of a row then only tests
    /// points that were not needed.
    points: Vec<[f32; 2]>,
    /// The work of mending since it was filled: about one for each point added or struck out.
    pub changes: usize,
}

const NOWHERE: [f32; 2] = [f32::INFINITY; 2];

impl Points {
    /// Holds the points whose numbers are given, in the buffers that it had.
    pub fn refilled(mut self, cells: Cells, at: impl Fn(u32) -> Vec2, numbers: impl Iterator<Item = u32>) -> Self {
        self.entries.clear();
        self.entries.extend(numbers.map(|number| (cells.number(at(number)), number)));
        self.points.resize(self.entries.len(), [0.0; 2]);
        self.points.extend([NOWHERE; 4]);
        self.grid.refill(cells, &self.entries, |place, number| self.points[place] = at(number).into());
        Self { changes: 0, ..self }
    }

    /// Also holds the points whose numbers are given.
    pub fn extended(mut self, at: impl Fn(u32) -> Vec2, numbers: impl Iterator<Item = u32>) -> Self {
        let cells = self.grid.cells();
        self.entries.clear();
        self.entries.extend(numbers.map(|number| (cells.number(at(number)), number)));
        self.entries.sort_unstable();
        self.entries.dedup();
        let points = self.entries.iter().map(|&(_, number)| at(number).into());
        insert_all(&mut self.points, &self.grid.add(&self.entries), points);
        Self { changes: self.changes + self.entries.len(), ..self }
    }

    pub fn cell_side(&self) -> f32 {
        self.grid.cells().side()
    }

    /// Moves a point out of any range, if it is here.
    pub fn strike_out(&mut self, number: u32, at: Vec2) {
        let (rows, items_in) = self.grid.rows(Region::around(at, 0.0));
        let cell = items_in(rows.start);
        // A crowded cell counts for more, or emptying one point by point would take the square of its size.
        self.changes += 1 + cell.len() / 16;
        for place in cell.filter(|&place| self.grid.item(place) == number) {
            self.points[place] = NOWHERE;
        }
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

    /// False if `visit` would visit none. True is only a maybe.
    ///
    /// Unless its cells are crowded it reads the same amount whatever it finds, so the processor has nothing to guess.
    #[inline(always)]
    pub fn may_have_any(&self, centre: Vec2, range: f32) -> bool {
        let (rows, items_in) = self.grid.rows(Region::around(centre, range));
        let (top, bottom) = (items_in(rows.start), items_in(rows.end - 1));
        let least = self.squared_distances(top.start, centre).min(self.squared_distances(bottom.start, centre));
        let is_crowded = (rows.end > rows.start + 2) | (top.end > top.start + 4) | (bottom.end > bottom.start + 4);
        least.cmplt(Vec4::splat(range * range)).any() || (is_crowded && self.has_any(centre, range))
    }

    #[cold]
    #[inline(never)]
    fn has_any(&self, centre: Vec2, range: f32) -> bool {
        let (rows, items_in) = self.grid.rows(Region::around(centre, range));
        let mut fours = rows.flat_map(|row| items_in(row).step_by(4));
        fours.any(|start| self.squared_distances(start, centre).cmplt(Vec4::splat(range * range)).any())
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

    /// From `centre` to four points.
    #[inline(always)]
    fn squared_distances(&self, start: usize, centre: Vec2) -> Vec4 {
        let four = self.points[start..start + 4].as_flattened();
        let squared = |two: &[f32]| {
            let offsets = Vec4::from_slice(two) - Vec4::new(centre.x, centre.y, centre.x, centre.y);
            offsets * offsets
        };
        let (a, b) = (squared(&four[..4]), squared(&four[4..]));
        Vec4::new(a.x, a.z, b.x, b.z) + Vec4::new(a.y, a.w, b.y, b.w)
    }
}
