//! A uniform grid that finds what lies near a place.

use glam::{UVec2, Vec2};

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
}

impl Cells {
    /// About `wanted` square cells over ground of this size, none smaller than `smallest`.
    pub fn over(size: Vec2, wanted: usize, smallest: f32) -> Self {
        let side = (size.x * size.y / wanted.max(1) as f32).sqrt().max(smallest);
        Self { per_pixel: side.recip(), last: (size / side).as_uvec2() }
    }

    pub fn side(self) -> f32 {
        self.per_pixel.recip()
    }

    #[inline]
    fn place(self, point: Vec2) -> UVec2 {
        (point * self.per_pixel).as_uvec2().min(self.last)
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

impl<T: Copy> Grid<T> {
    /// Sorts items, each given with the number of its cell.
    pub fn new(cells: Cells, entries: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; (cells.last.x as usize + 1) * (cells.last.y as usize + 1) + 1];
        entries.clone().for_each(|(cell, _)| starts[cell as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items = entries.clone().next().map_or_else(Vec::new, |(_, filler)| vec![filler; total as usize]);
        entries.for_each(|(cell, item)| {
            starts[cell as usize] -= 1;
            items[starts[cell as usize] as usize] = item;
        });
        Self { cells, starts, items }
    }

    pub fn cells(&self) -> Cells {
        self.cells
    }

    /// Visits everything in the cells that touch a region.
    #[inline]
    pub fn visit(&self, region: Region, mut visit: impl FnMut(&T)) {
        let (min, max) = (self.cells.place(region.min), self.cells.place(region.max));
        for y in min.y..max.y + 1 {
            let row = (y * (self.cells.last.x + 1)) as usize;
            let (start, end) = (self.starts[row + min.x as usize], self.starts[row + max.x as usize + 1]);
            self.items.get(start as usize..end as usize).unwrap_or_default().iter().for_each(&mut visit);
        }
    }
}
