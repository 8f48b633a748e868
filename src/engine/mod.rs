//! How a world advances: bit-parallel, several generations a visit, on all cores, skipping only what provably repeats.

// Indexed loops of constant length are what the compiler reliably unrolls into registers.
#![allow(clippy::needless_range_loop)]

mod awake;
mod circuit;
mod contest;
mod count_set;
mod cycle;
mod ecosystem;
mod food_web;
mod laws;
mod shares;
mod species_set;
mod visit;
mod warm_threads;
mod window;

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

pub use fearless_simd::Level;

use self::{
    awake::Awake,
    cycle::{CycleFinder, prime_factors},
    laws::Laws,
    shares::{Shares, TILES_PER_SHARE},
    visit::{Visit, Worker},
    warm_threads::WarmThreads,
};
use crate::world::{Edges, MAX_MEMORY, Progress, Toss, Totals, World, tile::HALO};

/// Why a run ended before its last generation. The world is exact at the generation it reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("interrupted")]
    Cancelled,
    #[error("out of time")]
    Deadline,
    #[error("life reached the limit of the open plane, 65,536 cells a side")]
    PlaneLimit,
    #[error("the cells outgrew the memory limit of {} MiB", .0 >> 20)]
    Memory(u64),
    #[error("the generation counter reached its limit, 2^64 - 1")]
    LastGeneration,
}

/// Steps worlds. It remembers what sleeps and what repeats, and notices by itself when that no longer holds.
pub struct Engine {
    /// The instruction set; all give the same result.
    pub level: Level,
    /// Whether large visits are shared over the current `rayon` pool.
    pub parallel: bool,
    /// The most memory that a world's cells may take.
    pub max_bytes: u64,
    laws: Laws,
    /// The grid that the rest describes.
    stamp: u64,
    /// The stride that `awake` holds for; 0 for none.
    stride: u32,
    /// Generations before life could reach the limit of an open world.
    clearance: u32,
    awake: Awake,
    cycles: CycleFinder,
    workers: Vec<Worker>,
    warm_threads: WarmThreads,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// The instruction sets that this processor has, best first.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_avx512().map(|simd| ("AVX-512", Level::Avx512(simd))),
        best.as_avx2().map(|simd| ("AVX2", Level::Avx2(simd))),
        best.as_sse4_2().map(|simd| ("SSE4.2", Level::Sse4_2(simd))),
        Some(("baseline", Level::baseline())),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(("baseline", best))];
    levels.into_iter().flatten().collect()
}

impl Engine {
    pub fn new() -> Self {
        Self {
            level: Level::new(),
            parallel: true,
            max_bytes: MAX_MEMORY,
            laws: Laws::default(),
            stamp: 0,
            stride: 0,
            clearance: 0,
            awake: Awake::default(),
            cycles: CycleFinder::default(),
            workers: Vec::new(),
            warm_threads: WarmThreads::default(),
        }
    }

    /// An engine that stays on the calling thread.
    pub fn single_threaded() -> Self {
        Self { parallel: false, ..Self::new() }
    }

    /// Runs `generations`, counting them off the world's iterations.
    pub fn advance(&mut self, world: &mut World, generations: u64) -> Result<(), Stop> {
        self.advance_until(world, generations, &Progress::new(), None)
    }

    /// [`Self::advance`] that adds its generations to `progress`, stops when that is cancelled, and stops at the first
    /// visit to end after `deadline`.
    pub fn advance_until(
        &mut self,
        world: &mut World,
        generations: u64,
        progress: &Progress,
        deadline: Option<Instant>,
    ) -> Result<(), Stop> {
        static NEXT_STAMP: AtomicU64 = AtomicU64::new(1);
        if !self.knows(world) {
            if !self.laws.govern(world) {
                self.laws = Laws::of(world);
            }
            self.stride = 0;
            self.clearance = 0;
            self.cycles.forget();
        }
        let possible = generations.min(u64::MAX - world.generation);
        let result = if self.parallel && world.grid().weight() as usize >= 2 * TILES_PER_SHARE {
            // From inside the pool, a visit starts without waking a thread.
            rayon::scope(|_| self.run(world, possible, progress, deadline))
        } else {
            self.run(world, possible, progress, deadline)
        };
        self.stamp = NEXT_STAMP.fetch_add(1, Relaxed);
        world.grid_mut().stamp = self.stamp;
        result.and(if possible < generations { Err(Stop::LastGeneration) } else { Ok(()) })
    }

    /// Whether `world` is as this engine left it.
    fn knows(&self, world: &World) -> bool {
        self.stamp != 0 && self.stamp == world.grid().stamp && self.laws.govern(world)
    }

    /// Some multiple of the period, once the runs so far have shown that `world` repeats for ever.
    pub fn cycle(&self, world: &World) -> Option<u64> {
        self.cycles.length.filter(|_| self.knows(world))
    }

    /// The shortest period of a world with a known [cycle](Self::cycle), unless `progress` is cancelled first.
    pub fn period(&self, world: &World, progress: &Progress) -> Option<u64> {
        self.shortest_period(world, self.cycle(world)?, progress)
    }

    /// [`Self::period`] for a world whose cycle another engine found.
    pub fn shortest_period(&self, world: &World, mut period: u64, progress: &Progress) -> Option<u64> {
        let mut engine = Self { level: self.level, parallel: self.parallel, max_bytes: self.max_bytes, ..Self::new() };
        for prime in prime_factors(period) {
            while period.is_multiple_of(prime) {
                let mut probe = World { generation: 0, ..world.clone() };
                engine.advance_until(&mut probe, period / prime, progress, None).ok()?;
                if probe.grid() != world.grid() {
                    break;
                }
                period /= prime;
            }
        }
        Some(period)
    }

    fn run(
        &mut self,
        world: &mut World,
        mut left: u64,
        progress: &Progress,
        deadline: Option<Instant>,
    ) -> Result<(), Stop> {
        let count_off = |world: &mut World, left: &mut u64, generations: u64| {
            world.generation += generations;
            world.iterations = world.iterations.saturating_sub(generations);
            *left -= generations;
            progress.add(generations);
        };
        loop {
            if let Some(length) = self.cycles.length {
                let whole_cycles = left - left % length;
                count_off(world, &mut left, whole_cycles);
            }
            if left == 0 {
                return Ok(());
            }
            let stride = self.choose_stride(world, left)?;
            let tossed = self.visit(world, stride, progress)?;
            count_off(world, &mut left, stride.into());
            if tossed {
                self.cycles.forget();
            } else {
                self.cycles.observe(world, stride, &self.awake.places);
            }
            if left > 0 && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(Stop::Deadline);
            }
        }
    }

    fn choose_stride(&mut self, world: &World, left: u64) -> Result<u32, Stop> {
        let grid = world.grid();
        if grid.bytes() > self.max_bytes {
            return Err(Stop::Memory(self.max_bytes));
        }
        let stride = left.min(HALO as u64) as u32;
        Ok(match world.edges {
            Edges::Wall => stride,
            // A torus thinner than the halo can lend only as much border as it has.
            Edges::Wrap => stride.min(1 << grid.width().min(grid.height()).ilog2()),
            Edges::Open => {
                if self.clearance < stride {
                    let area = grid.area();
                    let gaps = grid.bounds().map(|life| {
                        life.left.min(life.top).min(area.right - life.right).min(area.bottom - life.bottom)
                    });
                    self.clearance = gaps.map_or(u32::MAX, |gap| gap as u32);
                }
                let stride = stride.min(self.clearance);
                self.clearance -= stride;
                if stride == 0 {
                    return Err(Stop::PlaneLimit);
                }
                stride
            }
        })
    }

    /// Steps the awake tiles by `stride` generations, or not at all if cancelled. Returns whether any tossed.
    fn visit(&mut self, world: &mut World, stride: u32, progress: &Progress) -> Result<bool, Stop> {
        // 1. Choose the tiles. One that came back unchanged after some generations may differ after another number,
        //    so a new stride wakes them all.
        if std::mem::replace(&mut self.stride, stride) != stride {
            self.awake.wake_all(world.grid(), world.edges == Edges::Wrap);
        }

        // 2. Cut them into shares, with a worker for each.
        let shares =
            Shares::new(&self.awake.places, world.grid().columns.tiles, self.parallel, self.laws.has_ecology());
        if shares.count > 1 {
            self.warm_threads.keep_threads_awake();
        }
        if self.workers.len() < shares.count {
            self.workers.resize_with(shares.count, Worker::default);
        }
        let workers = &mut self.workers[..shares.count];

        // 3. Step them. Every worker reads the old grid, and keeps aside the tiles that changed.
        let visit = Visit {
            grid: world.grid(),
            laws: &self.laws,
            tosses: std::array::from_fn(|ahead| Toss::new(world.seed, world.generation.wrapping_add(ahead as u64))),
            stride,
            level: self.level,
            progress,
        };
        shares.step(workers, &visit);

        // 4. The grid is untouched so far, so a cancelled visit has only its counts to take back.
        if progress.is_cancelled() {
            workers.iter_mut().for_each(|worker| worker.totals = Totals::default());
            return Err(Stop::Cancelled);
        }

        // 5. Swap the changed tiles into the grid.
        shares.commit(workers, &mut world.grid_mut());

        // 6. Wake, for the next visit, the tiles that tossed and those whose window holds a change.
        self.awake.wake(workers.iter().map(|worker| &worker.marks));
        Ok(workers.iter().any(|worker| worker.tossed))
    }
}
