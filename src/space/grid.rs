//! A uniform grid that finds what lies near a place.

use std::ops::Range;

use glam::{UVec2, Vec2, Vec4};

use super::Region;

/// Items sorted by cell, so that a row of cells is one slice. What lies outside the bounds is in the edge cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid<T> {
    cells: Cells,
    starts: Vec<u32>,
    items: Vec<T>,
}

/// How the ground is cut up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cells {
    per_pixel: f32,
    last: UVec2,
    last_twice: Vec4,
}

impl Cells {
    /// About `wanted` square cells over ground of this size, none smaller than `smallest`.
    pub fn over(size: Vec2, wanted: usize, smallest: f32) -> Self {
        let side = (size.x * size.y / wanted.max(1) as f32).sqrt().max(smallest);
        let last = (size / side).ceil();
        Self { per_pixel: side.recip(), last: last.as_uvec2(), last_twice: Vec4::new(last.x, last.y, last.x, last.y) }
    }

    pub fn side(self) -> f32 {
        self.per_pixel.recip()
    }

    #[inline]
    fn place(self, point: Vec2) -> UVec2 {
        let [x, y, ..] = self.places(point.extend(0.0).extend(0.0));
        UVec2::new(x, y)
    }

    /// The column and row of two points at once.
    #[inline]
    fn places(self, points: Vec4) -> [u32; 4] {
        // Adding 2²³ leaves the nearest whole number in a float's low bits, which is much quicker than a cast.
        const SHIFT: f32 = (1 << 23) as f32;
        let shifted = (points * self.per_pixel).max(Vec4::ZERO).min(self.last_twice) + SHIFT;
        shifted.to_array().map(|number| number.to_bits() - SHIFT.to_bits())
    }

    #[inline]
    pub fn number(self, point: Vec2) -> u32 {
        let place = self.place(point);
        place.y * (self.last.x + 1) + place.x
    }

    /// The numbers of the cells that touch a region.
    pub fn numbers(self, region: Region) -> impl Iterator<Item = u32> {
        let (min, max) = (self.place(region.min), self.place(region.max));
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| y * (self.last.x + 1) + x))
    }
}

impl<T: Copy + Default> Grid<T> {
    /// Sorts items, each given with the number of its cell.
    pub fn new(cells: Cells, entries: &[(u32, T)]) -> Self {
        let mut grid = Self::default();
        grid.refill(cells, entries, |_, _| ());
        grid
    }

    /// Keeps its buffers, and tells `placed` where each item has gone.
    #[inline]
    fn refill(&mut self, cells: Cells, entries: &[(u32, T)], mut placed: impl FnMut(usize, T)) {
        self.cells = cells;
        self.items.resize(entries.len(), T::default());
        self.starts.clear();
        self.starts.resize((cells.last.x as usize + 1) * (cells.last.y as usize + 1) + 1, 0);
        let (starts, items) = (&mut self.starts[..], &mut self.items[..]);
        entries.iter().for_each(|&(cell, _)| starts[cell as usize] += 1);
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for &(cell, item) in entries {
            starts[cell as usize] -= 1;
            let place = starts[cell as usize] as usize;
            items[place] = item;
            placed(place, item);
        }
    }

    pub fn cells(&self) -> Cells {
        self.cells
    }

    /// For each row of cells that touches a region, which of the items lie in those cells.
    #[inline(always)]
    fn rows(&self, region: Region) -> impl Iterator<Item = Range<usize>> {
        let [left, top, right, bottom] =
            self.cells.places(Vec4::new(region.min.x, region.min.y, region.max.x, region.max.y));
        (top..bottom + 1).map(move |y| {
            let row = (y * (self.cells.last.x + 1)) as usize;
            self.starts[row + left as usize] as usize..self.starts[row + right as usize + 1] as usize
        })
    }

    /// Visits everything in the cells that touch a region.
    #[inline]
    pub fn visit(&self, region: Region, mut visit: impl FnMut(&T)) {
        self.rows(region).for_each(|row| self.items.get(row).unwrap_or_default().iter().for_each(&mut visit));
    }
}

/// Numbered points in a grid, laid out so that four distances are tested at once.
#[derive(Debug, Default)]
pub(crate) struct Points {
    entries: Vec<(u32, u32)>,
    grid: Grid<u32>,
    /// In the grid's order, with four more that are out of any range.
    points: Vec<Vec2>,
}

impl Points {
    /// Holds those of `all` whose numbers are given, in the buffers that it had.
    pub fn refilled(mut self, cells: Cells, all: &[Vec2], numbers: impl Iterator<Item = u32>) -> Self {
        self.entries.clear();
        self.entries.extend(numbers.map(|number| (cells.number(all[number as usize]), number)));
        self.points.resize(self.entries.len(), Vec2::ZERO);
        self.points.extend([Vec2::INFINITY; 4]);
        self.grid.refill(cells, &self.entries, |place, number| self.points[place] = all[number as usize]);
        self
    }

    /// Visits the points strictly within `range` of `centre`. One may be visited twice.
    #[inline(always)]
    pub fn visit(&self, centre: Vec2, range: f32, mut visit: impl FnMut(u32)) {
        self.test_by_fours(centre, range, |start, mut within| {
            while within != 0 {
                visit(self.grid.items[start + within.trailing_zeros() as usize]);
                within &= within - 1;
            }
            false
        });
    }

    /// Whether `visit` would visit any.
    #[inline(always)]
    pub fn has_any(&self, centre: Vec2, range: f32) -> bool {
        self.test_by_fours(centre, range, |_, within| within != 0)
    }

    /// Hands on where each four points start, and a bit for each that is in range, until `is_enough` says to stop.
    #[inline(always)]
    fn test_by_fours(&self, centre: Vec2, range: f32, mut is_enough: impl FnMut(usize, u32) -> bool) -> bool {
        for Range { mut start, end } in self.grid.rows(Region::around(centre, range)) {
            // Reading past the end of a row only tests points that were not needed.
            while let Some([a, b, c, d]) = self.points.get(start..start + 4) {
                let (dx, dy) = (Vec4::new(a.x, b.x, c.x, d.x) - centre.x, Vec4::new(a.y, b.y, c.y, d.y) - centre.y);
                if is_enough(start, (dx * dx + dy * dy).cmplt(Vec4::splat(range * range)).bitmask()) {
                    return true;
                }
                start += 4;
                if start >= end {
                    break;
                }
            }
        }
        false
    }
}
