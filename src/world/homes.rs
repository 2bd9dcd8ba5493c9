//! What belongs to the nests: the loads that lie in each, and how many creatures live round them.

use std::collections::VecDeque;

use glam::Vec2;

use crate::space::{NestIndex, SpeciesIndex};

/// The most loads that are drawn in one nest.
const HEAP_SIZE: usize = 64;

/// The latest loads delivered to a nest, and where they lie.
pub(crate) type Heap = VecDeque<(SpeciesIndex, Vec2)>;

/// Every nest's heap.
#[derive(Clone)]
pub(super) struct Heaps(Vec<Heap>);

impl Heaps {
    pub fn new(nests: usize) -> Self {
        Self(vec![Heap::new(); nests])
    }

    /// In the order of the nests.
    pub fn all(&self) -> &[Heap] {
        &self.0
    }

    pub fn latest(&self, nest: NestIndex) -> Option<SpeciesIndex> {
        self.0[nest.index()].back().map(|&(load, _)| load)
    }

    pub fn add(&mut self, nest: NestIndex, load: SpeciesIndex, at: Vec2) {
        let heap = &mut self.0[nest.index()];
        if heap.len() >= HEAP_SIZE {
            heap.pop_front();
        }
        // Thousands of heaps that grew step by step would leave the memory full of holes.
        heap.reserve_exact(HEAP_SIZE.saturating_sub(heap.len()));
        heap.push_back((load, at));
    }

    pub fn restore(&mut self, nest: usize, heap: Heap) {
        self.0[nest] = heap;
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|heap| 48 + 12 * heap.len()).sum()
    }
}

/// How many of each species belong to the nests of each tile.
#[derive(Clone)]
pub(super) struct Residents {
    /// By species, and then by tile.
    counts: Vec<u32>,
    tiles: usize,
}

impl Residents {
    pub fn new(species: usize, tiles: usize) -> Self {
        Self { counts: vec![0; species * tiles], tiles }
    }

    pub fn count(&self, species: SpeciesIndex, tile: usize) -> u32 {
        self.counts[self.place(species, tile)]
    }

    pub fn join(&mut self, species: SpeciesIndex, tile: usize) {
        let place = self.place(species, tile);
        self.counts[place] += 1;
    }

    pub fn leave(&mut self, species: SpeciesIndex, tile: usize) {
        let place = self.place(species, tile);
        self.counts[place] -= 1;
    }

    pub fn clear(&mut self) {
        self.counts.fill(0);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.counts[..])
    }

    fn place(&self, species: SpeciesIndex, tile: usize) -> usize {
        species.index() * self.tiles + tile
    }
}
