//! A uniform grid that finds what lies near a place.

use std::ops::Range;

use glam::{UVec2, Vec2, Vec4};

use super::prefetch_item;
use crate::space::Region;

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
    /// The last column and row, repeated so that two points can be clamped at once.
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
        let min = self.place(region.min);
        let max = self.place(region.max);
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| y * (self.last.x + 1) + x))
    }
}

impl<T: Copy + Default> Grid<T> {
    /// Sorts items, each given with the number of its cell.
    pub fn new(cells: Cells, entries: &[(u32, T)]) -> Self {
        let mut grid = Self::default();
        grid.refill(cells, entries, |_, item| item);
        grid
    }

    /// Keeps its buffers. `place` is told where each entry is going, and makes the item of it.
    #[inline]
    pub fn refill<E: Copy>(&mut self, cells: Cells, entries: &[(u32, E)], mut place: impl FnMut(usize, E) -> T) {
        self.cells = cells;
        self.items.resize(entries.len(), T::default());
        self.starts.clear();
        self.starts.resize((cells.last.x as usize + 1) * (cells.last.y as usize + 1) + 1, 0);
        let starts = &mut self.starts[..];
        let items = &mut self.items[..];
        for &(cell, _) in entries.iter() {
            starts[cell as usize] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        for &(cell, entry) in entries {
            starts[cell as usize] -= 1;
            let start = starts[cell as usize] as usize;
            items[start] = place(start, entry);
        }
    }

    /// Adds entries that are sorted by cell, and returns the place of each. It costs much less than a refill.
    pub fn add(&mut self, entries: &[(u32, T)]) -> Vec<usize> {
        let places: Vec<usize> = entries
            .iter()
            .enumerate()
            .map(|(before, &(cell, _))| self.starts[cell as usize] as usize + before)
            .collect();
        insert_all(&mut self.items, &places, entries.iter().map(|&(_, item)| item));
        let mut end = self.starts.len();
        for (before, &(cell, _)) in entries.iter().enumerate().rev() {
            for start in self.starts[cell as usize + 1..end].iter_mut() {
                *start += before as u32 + 1;
            }
            end = cell as usize + 1;
        }
        places
    }

    pub fn cells(&self) -> Cells {
        self.cells
    }

    pub fn item(&self, place: usize) -> T {
        self.items[place]
    }

    #[inline]
    pub fn prefetch_item(&self, place: usize) {
        prefetch_item(&self.items, place);
    }

    /// The rows of cells that touch a region, and a function that gives the range of items in one row's touching cells.
    #[inline(always)]
    pub fn rows(&self, region: Region) -> (Range<u32>, impl Fn(u32) -> Range<usize>) {
        let [left, top, right, bottom] =
            self.cells.places(Vec4::new(region.min.x, region.min.y, region.max.x, region.max.y));
        (top..bottom + 1, move |y| {
            let row = y * (self.cells.last.x + 1);
            self.starts[(row + left) as usize] as usize..self.starts[(row + right + 1) as usize] as usize
        })
    }

    /// Visits everything in the cells that touch a region.
    #[inline]
    pub fn visit(&self, region: Region, mut visit: impl FnMut(&T)) {
        let (rows, items_in) = self.rows(region);
        for y in rows {
            for item in self.items.get(items_in(y)).unwrap_or_default() {
                visit(item);
            }
        }
    }
}

/// Makes room for items so that they end up at these places, which rise, and moves each old item only once.
pub(in crate::space) fn insert_all<T: Copy + Default>(
    list: &mut Vec<T>,
    places: &[usize],
    items: impl DoubleEndedIterator<Item = T> + ExactSizeIterator,
) {
    let mut end = list.len();
    list.resize(end + places.len(), T::default());
    for (before, (&place, item)) in places.iter().zip(items).enumerate().rev() {
        list.copy_within(place - before..end, place + 1);
        list[place] = item;
        end = place - before;
    }
}
