//! The yardstick: the classic rules as one flat loop over plain arrays.
//!
//! It has no entity map, no state machine and no statistics beyond counters, so it shows what the rules alone cost on
//! the machine at hand. It is not a design to copy.

use std::collections::VecDeque;
use std::hint::black_box;

use cpu_time::ProcessTime;

const TICKS_PER_SECOND: f32 = 30.0;
const TILE: P = P(640.0, 480.0);
const CELL: f32 = 160.0;
const SIGHT: f32 = 100.0;
const EXPLORING: usize = 0;
const SEEKING: usize = 1;
const DELIVERING: usize = 2;
const HUNTING: usize = 3;

#[derive(Clone, Copy, Default)]
struct P(f32, f32);

impl P {
    fn squared_to(self, other: P) -> f32 {
        (self.0 - other.0).powi(2) + (self.1 - other.1).powi(2)
    }

    fn within(self, range: f32, other: P) -> bool {
        self.squared_to(other) < range * range
    }

    fn step(&mut self, to: P, speed: f32) {
        let share = (speed / TICKS_PER_SECOND / self.squared_to(to).sqrt()).min(1.0);
        *self = P(self.0 + (to.0 - self.0) * share, self.1 + (to.1 - self.1) * share);
    }
}

struct Dice(u64);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * ((z >> 40) as f32 / 16_777_216.0)
    }

    fn per_second(&mut self, rate: f32) -> bool {
        self.between(0.0, TICKS_PER_SECOND) < rate
    }

    fn around(&mut self, centre: P, size: P) -> P {
        P(centre.0 + self.between(-0.5, 0.5) * size.0, centre.1 + self.between(-0.5, 0.5) * size.1)
    }
}

#[derive(Clone, Copy, Default)]
struct Ant {
    at: P,
    to: P,
    speed: f32,
    state: usize,
    target: u32,
    load: Option<usize>,
}

#[derive(Clone, Copy)]
struct Spider {
    id: u32,
    at: P,
    to: P,
    speed: f32,
    health: i32,
}

struct Tile {
    nest: P,
    ants: Vec<Ant>,
    spiders: Vec<Spider>,
}

struct Leaves {
    columns: usize,
    rows: usize,
    cells: Vec<Vec<(u32, P)>>,
    count: usize,
}

impl Leaves {
    fn cell(&self, x: f32, y: f32) -> (usize, usize) {
        (((x / CELL) as usize).min(self.columns - 1), ((y / CELL) as usize).min(self.rows - 1))
    }

    fn at(&mut self, at: P) -> &mut Vec<(u32, P)> {
        let (x, y) = self.cell(at.0, at.1);
        &mut self.cells[y * self.columns + x]
    }

    fn take(&mut self, id: u32, at: P) -> bool {
        let cell = self.at(at);
        let found = cell.iter().position(|leaf| leaf.0 == id).map(|i| cell.swap_remove(i)).is_some();
        self.count -= usize::from(found);
        found
    }

    fn oldest_in_sight(&self, at: P) -> Option<(u32, P)> {
        let (left, top) = self.cell(at.0 - SIGHT, at.1 - SIGHT);
        let (right, bottom) = self.cell(at.0 + SIGHT, at.1 + SIGHT);
        let mut best = None;
        let mut oldest = u32::MAX;
        for y in top..=bottom {
            for leaf in self.cells[y * self.columns + left..=y * self.columns + right].iter().flatten() {
                if at.within(SIGHT, leaf.1) && leaf.0 < oldest {
                    best = Some(*leaf);
                    oldest = leaf.0;
                }
            }
        }
        best
    }
}

/// The nanoseconds of CPU time in one ant-tick of a classic world whose leaves last 30 seconds.
pub fn ant_tick(columns: usize, rows: usize, seconds: u32) -> f64 {
    let (radius, leaf_rate, spider_rate, hunt_low, hunt_high) = black_box((100.0, 3.0, 0.3, 90.0, 150.0));
    let timed = seconds * TICKS_PER_SECOND as u32;
    let lifespan = 30 * TICKS_PER_SECOND as u32;

    let mut dice = Dice(0xd134_2543_de82_ef95);
    let mut leaves =
        Leaves { columns: columns * 4, rows: rows * 3, cells: vec![vec![]; columns * rows * 12], count: 0 };
    let mut tiles: Vec<Tile> = (0..columns * rows)
        .map(|i| {
            let nest = P(((i % columns) as f32 + 0.5) * TILE.0, ((i / columns) as f32 + 0.5) * TILE.1);
            let ant = |_| Ant {
                at: dice.around(nest, TILE),
                to: dice.around(nest, TILE),
                speed: dice.between(90.0, 150.0),
                ..Ant::default()
            };
            Tile { nest, ants: (0..20).map(ant).collect(), spiders: vec![] }
        })
        .collect();
    let ant_count: usize = tiles.iter().map(|tile| tile.ants.len()).sum();

    let mut next_id = 0;
    let mut withering = VecDeque::new();
    let mut claims = vec![];
    let mut bites = vec![];
    let mut spawned = [0u64; 2];
    let mut delivered = [0u64; 2];
    let mut killed = 0;
    let mut escaped = 0;
    let mut bitten = 0;
    let mut moves = [[0u64; 4]; 4];
    let mut time_in = [0u64; 4];
    let mut lying = 0;
    let started = ProcessTime::now();

    for tick in 0..timed {
        while let Some(&(_, id, at)) = withering.front().filter(|leaf: &&(u32, u32, P)| leaf.0 <= tick) {
            leaves.take(id, at);
            withering.pop_front();
        }
        for (t, tile) in tiles.iter_mut().enumerate() {
            let Tile { nest, ants, spiders } = tile;
            let nest = *nest;
            for (a, ant) in ants.iter_mut().enumerate() {
                let prey = |ant: &Ant| spiders.iter().position(|spider| spider.id == ant.target);
                let next = match ant.state {
                    EXPLORING => {
                        if let Some((id, at)) = leaves.oldest_in_sight(ant.at) {
                            ant.target = id;
                            ant.to = at;
                            SEEKING
                        } else if let Some(spider) =
                            spiders.iter().find(|s| s.at.within(radius, nest)).filter(|s| s.at.within(SIGHT, ant.at))
                        {
                            ant.target = spider.id;
                            HUNTING
                        } else {
                            EXPLORING
                        }
                    }
                    SEEKING | HUNTING if ant.load.is_some() => DELIVERING,
                    SEEKING if !leaves.at(ant.to).iter().any(|leaf| leaf.0 == ant.target) => EXPLORING,
                    DELIVERING if ant.at.within(radius, nest) && dice.per_second(3.0) => EXPLORING,
                    HUNTING if !prey(ant).is_some_and(|s| spiders[s].at.within(3.0 * radius, nest)) => EXPLORING,
                    same => same,
                };
                if next != ant.state {
                    moves[ant.state][next] += 1;
                    ant.state = next;
                    match next {
                        EXPLORING => {
                            if let Some(kind) = ant.load.take() {
                                delivered[kind] += 1;
                            }
                            ant.speed = dice.between(90.0, 150.0);
                            ant.to = dice.around(nest, TILE);
                        }
                        SEEKING => ant.speed = dice.between(140.0, 180.0),
                        DELIVERING => {
                            ant.speed = 60.0;
                            ant.to = dice.around(nest, P(40.0, 40.0));
                        }
                        _ => ant.speed = dice.between(hunt_low, hunt_high),
                    }
                }
                match ant.state {
                    EXPLORING if dice.per_second(1.5) => ant.to = dice.around(nest, TILE),
                    SEEKING if ant.at.within(5.0, ant.to) => claims.push((t, a)),
                    HUNTING => {
                        let s = prey(ant).expect("checked above");
                        ant.to = spiders[s].at;
                        if ant.at.within(15.0, ant.to) && dice.per_second(6.0) {
                            bites.push((a, s));
                        }
                    }
                    _ => {}
                }
                ant.at.step(ant.to, ant.speed);
                time_in[ant.state] += 1;
            }
            for (a, s) in bites.drain(..) {
                let spider = &mut spiders[s];
                if spider.health > 0 {
                    spider.health -= 1;
                    spider.speed = 140.0;
                    bitten += 1;
                    if spider.health == 0 {
                        ants[a].load = Some(1);
                        killed += 1;
                    }
                }
            }
            spiders.retain_mut(|spider| {
                let gone = spider.health > 0 && spider.at.0 > nest.0 + 322.0;
                escaped += u64::from(gone);
                spider.at.step(spider.to, spider.speed);
                spider.health > 0 && !gone
            });
        }
        for (t, a) in claims.drain(..) {
            let ant = &mut tiles[t].ants[a];
            if leaves.take(ant.target, ant.to) {
                ant.load = Some(0);
            }
        }
        for Tile { nest, spiders, .. } in &mut tiles {
            if dice.per_second(leaf_rate) {
                let at = dice.around(*nest, TILE);
                leaves.at(at).push((next_id, at));
                withering.push_back((tick + lifespan, next_id, at));
                next_id += 1;
                spawned[0] += 1;
                leaves.count += 1;
            }
            if dice.per_second(spider_rate) {
                let mut edge = |x: f32| dice.around(P(nest.0 + x, nest.1), P(0.0, TILE.1));
                let at = edge(-370.0);
                let to = edge(370.0);
                spiders.push(Spider { id: next_id, at, to, speed: dice.between(30.0, 70.0), health: 25 });
                next_id += 1;
                spawned[1] += 1;
            }
        }
        lying += leaves.count;
    }

    black_box((spawned, delivered, killed, escaped, bitten, moves, time_in, lying));
    started.elapsed().as_nanos() as f64 / (ant_count as f64 * f64::from(timed))
}
