//! Scent: one grid for each kind and colony, which fades and does not pass walls.

use glam::{UVec2, Vec2};

use super::index::{prefetch, prefetch_item};
use super::{Body, Colony, Colour, Region, Walls, name_key};
use crate::limits;
use crate::meter::{self, price};
use crate::time::TICKS_PER_SECOND;

/// A named kind of scent. Each colony has its own layer of it.
///
/// List it in [`Species::scents`](crate::Species::scents), and it gains the constants `scent.NAME_half_life` and
/// `scent.NAME_trail`, a toggle and a brush.
#[derive(Clone, Copy, Debug)]
pub struct Scent {
    pub(crate) name: &'static str,
    pub(crate) colour: Colour,
    pub(crate) half_life: f32,
    key: u64,
}

impl Scent {
    /// A scent that glows in this colour, and has a half-life of 20 seconds.
    pub const fn new(name: &'static str, colour: [u8; 3]) -> Self {
        Self { name, colour, half_life: 20.0, key: name_key(name) }
    }

    /// Changes the default half-life.
    pub const fn half_life(mut self, seconds: f32) -> Self {
        self.half_life = seconds;
        self
    }
}

/// Cells hold whole steps, because whole numbers add up the same in any order and on any thread.
const STEPS_PER_UNIT: f32 = 4096.0;

/// The width of a strip, in cells. It makes a cache line a square of 4 × 4.
const STRIP: usize = 4;

/// One kind of scent for one colony.
#[derive(Clone, Debug)]
pub(crate) struct ScentLayer {
    /// Empty until something is laid.
    pub cells: Vec<u32>,
    /// What a stored step is worth now, from 1 down to a half. Fading lowers this, and touches the cells only once
    /// in each half-life.
    pub worth: f32,
    /// The share that is left after a tick.
    kept: f32,
    /// Whether creatures may lay it.
    laid: bool,
}

impl ScentLayer {
    #[inline]
    pub fn strength(&self, cell: usize) -> f32 {
        self.cells.get(cell).map_or(0.0, |&steps| steps as f32 * (self.worth / STEPS_PER_UNIT))
    }

    #[inline]
    fn steps(&self, amount: f32) -> u32 {
        (amount * STEPS_PER_UNIT / self.worth) as u32
    }
}

/// Scent on its way into a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deposit {
    layer: u32,
    cell: u32,
    steps: u32,
}

/// A stretch of every layer's cells, which one thread can add to while others add to the rest.
pub(crate) struct Band<'a> {
    first_cell: usize,
    layers: Vec<&'a mut [u32]>,
    /// The first band keeps the deposits whose layer has no cells yet.
    pub left_over: Vec<Deposit>,
}

impl Band<'_> {
    /// Adds those of the deposits that fall within it.
    pub fn add(&mut self, lists: &[&[Deposit]]) {
        /// How many deposits ahead to start fetching from memory.
        const AHEAD: usize = 24;
        for list in lists {
            for (place, deposit) in list.iter().enumerate() {
                if let Some(cell) = list.get(place + AHEAD).and_then(|later| self.cell(later)) {
                    prefetch(cell);
                }
                if let Some(cell) = self.cell(deposit) {
                    *cell = cell.saturating_add(deposit.steps);
                } else if self.first_cell == 0 && self.layers[deposit.layer as usize].is_empty() {
                    self.left_over.push(*deposit);
                }
            }
        }
    }

    #[inline]
    fn cell(&mut self, deposit: &Deposit) -> Option<&mut u32> {
        self.layers[deposit.layer as usize].get_mut((deposit.cell as usize).wrapping_sub(self.first_cell))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trails {
    pub kinds: Vec<Scent>,
    pub layers: Vec<ScentLayer>,
    pub cell: f32,
    per_pixel: f32,
    pub size: UVec2,
    /// Set once a layer has been refused for want of room.
    pub overflowed: bool,
    pub is_in_use: bool,
}

impl Trails {
    pub fn new(kinds: Vec<Scent>, colonies: usize, ground: Vec2, cell: f32) -> Self {
        let layers = vec![ScentLayer { cells: Vec::new(), worth: 1.0, kept: 1.0, laid: true }; kinds.len() * colonies];
        Self {
            kinds,
            layers,
            cell,
            per_pixel: cell.recip(),
            size: (ground / cell).ceil().as_uvec2(),
            overflowed: false,
            is_in_use: false,
        }
    }

    pub fn cell_count(&self) -> u64 {
        u64::from(self.size.x).next_multiple_of(STRIP as u64) * u64::from(self.size.y)
    }

    #[inline]
    pub fn layer_of(&self, scent: Scent, colony: Colony) -> Option<usize> {
        Some(colony.index() * self.kinds.len() + self.kinds.iter().position(|kind| kind.key == scent.key)?)
    }

    /// Each layer with its kind and colony.
    pub fn named_layers(&self) -> impl Iterator<Item = (Scent, Colony, &ScentLayer)> {
        let kinds = self.kinds.len();
        self.layers.iter().enumerate().map(move |(i, layer)| (self.kinds[i % kinds], Colony((i / kinds) as u8), layer))
    }

    /// The layers of a scent: one colony's, or else all.
    pub fn layers_named(&self, name: &str, only: Option<Colony>) -> Vec<usize> {
        let is_chosen = |kind: Scent, colony| kind.name == name && only.is_none_or(|only| only == colony);
        self.named_layers()
            .enumerate()
            .filter(|&(_, (kind, colony, _))| is_chosen(kind, colony))
            .map(|it| it.0)
            .collect()
    }

    pub fn tune(&mut self, layer: usize, half_life: f32, laid: bool) {
        self.layers[layer].kept = libm::exp2f(-1.0 / (half_life * TICKS_PER_SECOND));
        self.layers[layer].laid = laid;
    }

    pub fn is_laid(&self, layer: usize) -> bool {
        self.layers[layer].laid
    }

    /// Where a column and row are kept in a layer. Cells go by strips, so that near ones are near in memory.
    #[inline]
    pub fn index(&self, place: UVec2) -> usize {
        let x = place.x as usize;
        let y = place.y as usize;
        (x / STRIP * self.size.y as usize + y) * STRIP + x % STRIP
    }

    /// Every cell's index, row by row.
    pub fn by_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.index(UVec2::new(x, y))))
    }

    /// The column and row under a point, if it is on the ground.
    #[inline(always)]
    fn place(&self, point: Vec2) -> Option<UVec2> {
        // Adding this leaves a number's whole part in a float's low bits, which is much quicker than a cast. Whatever
        // is negative or huge comes out too large for the grid.
        const SHIFT: f32 = (3 << 22) as f32;
        let shifted = point * self.per_pixel - 0.499_99 + SHIFT;
        let place = UVec2::new(shifted.x.to_bits(), shifted.y.to_bits()).wrapping_sub(UVec2::splat(SHIFT.to_bits()));
        (place.x < self.size.x && place.y < self.size.y).then_some(place)
    }

    /// The cell under `point`, if its centre can be seen from `from`. So a cell belongs to one side of a wall.
    #[inline(always)]
    fn cell_seen(&self, from: Vec2, point: Vec2, walls: &Walls) -> Option<usize> {
        let place = self.place(point)?;
        (walls.is_empty() || walls.is_clear(from, (place.as_vec2() + 0.5) * self.cell)).then(|| self.index(place))
    }

    /// Starts fetching the cells that lie ahead of a body, to its left and to its right.
    #[inline]
    pub fn prefetch_ahead_of(&self, body: &Body) {
        let ahead = body.location + body.facing * 2.0 * self.cell;
        let aside = body.facing.perp() * 1.5 * self.cell;
        if let (Some(left), Some(right)) = (self.place(ahead - aside), self.place(ahead + aside)) {
            for layer in self.layers.iter().take(4).filter(|layer| !layer.cells.is_empty()) {
                prefetch_item(&layer.cells, self.index(left));
                prefetch_item(&layer.cells, self.index(right));
            }
        }
    }

    #[inline(always)]
    pub fn smell<const N: usize>(&self, layer: usize, from: Vec2, points: [Vec2; N], walls: &Walls) -> [f32; N] {
        let layer = &self.layers[layer];
        let mut strengths = [0.0; N];
        if !layer.cells.is_empty() {
            for (strength, point) in strengths.iter_mut().zip(points) {
                *strength = self.cell_seen(from, point, walls).map_or(0.0, |cell| layer.strength(cell));
            }
        }
        strengths
    }

    #[inline(always)]
    pub fn deposit(&self, layer: usize, at: Vec2, amount: f32, walls: &Walls) -> Option<Deposit> {
        let cell = self.cell_seen(at, at, walls).filter(|_| self.layers[layer].laid)?;
        Some(Deposit { layer: layer as u32, cell: cell as u32, steps: self.layers[layer].steps(amount) })
    }

    #[inline]
    pub fn add(&mut self, Deposit { layer, cell, steps }: Deposit) {
        if self.layers[layer as usize].cells.is_empty() {
            self.make_room(layer as usize);
        }
        if let Some(cell) = self.layers[layer as usize].cells.get_mut(cell as usize) {
            *cell = cell.saturating_add(steps);
        }
    }

    /// Cuts the ground into `count` bands, one for each thread.
    pub fn bands(&mut self, count: usize) -> Vec<Band<'_>> {
        let length = (self.cell_count() as usize).div_ceil(count).max(1);
        let mut pieces = Vec::from_iter(self.layers.iter_mut().map(|layer| layer.cells.chunks_mut(length)));
        let band = |number| {
            let layers = pieces.iter_mut().map(|pieces| pieces.next().unwrap_or_default()).collect();
            Band { first_cell: number * length, layers, left_over: Vec::new() }
        };
        (0..count).map(band).collect()
    }

    /// Allocates a layer's cells. The limit is checked for all layers together, so it does not matter which is first.
    #[cold]
    pub fn make_room(&mut self, layer: usize) {
        if self.cell_count() * self.layers.len() as u64 > limits::SCENT_CELLS.most {
            self.overflowed = true;
        } else if meter::all_afford(price::CELL_OF_A_LAYER, self.cell_count() as usize) {
            self.layers[layer].cells = vec![0; self.cell_count() as usize];
            self.is_in_use = true;
        }
    }

    /// The centres of the cells within a circle, or none if a meter can't afford them.
    fn centres(&self, at: Vec2, radius: f32) -> impl Iterator<Item = Vec2> + use<> {
        let cell = self.cell;
        let square = Region::around(at, radius);
        let min = (square.min / cell).as_uvec2();
        let max = (square.max / cell).as_uvec2().min(self.size - 1);
        let is_paid_for = meter::affords(price::PAINTED_CELL, (max + 1).saturating_sub(min).element_product() as usize);
        let rows = (min.y..=max.y).take_while(move |_| is_paid_for);
        let places = rows.flat_map(move |y| (min.x..=max.x).map(move |x| UVec2::new(x, y)));
        places.map(move |place| (place.as_vec2() + 0.5) * cell).filter(move |centre| centre.distance(at) < radius)
    }

    /// Adds a cloud that is `amount` strong in the middle and thins to nothing at `radius`.
    pub fn puff(&mut self, layer: usize, at: Vec2, radius: f32, amount: f32, walls: &Walls) {
        let radius = radius.max(self.cell);
        for centre in self.centres(at, radius) {
            if let Some(cell) = self.cell_seen(at, centre, walls) {
                let steps = self.layers[layer].steps(amount * (1.0 - centre.distance(at) / radius));
                self.add(Deposit { layer: layer as u32, cell: cell as u32, steps });
            }
        }
    }

    pub fn erase(&mut self, at: Vec2, radius: f32) {
        for centre in self.centres(at, radius.max(self.cell)) {
            let cell = self.index((centre / self.cell).as_uvec2());
            meter::charge(price::CELL_OF_A_LAYER, self.layers.len());
            for steps in self.layers.iter_mut().filter_map(|layer| layer.cells.get_mut(cell)) {
                *steps = 0;
            }
        }
    }

    pub fn fade(&mut self) {
        for layer in self.layers.iter_mut().filter(|layer| !layer.cells.is_empty()) {
            layer.worth *= layer.kept;
            if layer.worth < 0.5 {
                meter::charge_all(price::CELL_OF_A_LAYER, layer.cells.len());
                layer.worth *= 2.0;
                for steps in &mut layer.cells {
                    *steps /= 2;
                }
            }
        }
    }
}
