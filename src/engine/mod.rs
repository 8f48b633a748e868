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
mod hashlife;
mod laws;
mod loops;
mod periods;
mod shares;
mod species_set;
mod stepper;
mod visit;
mod warm_threads;
mod window;

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

pub use fearless_simd::Level;
pub use hashlife::Leaping;

use self::{
    awake::{Awake, Marks},
    cycle::{CycleFinder, prime_factors},
    hashlife::{HashLife, Terms},
    laws::Laws,
    loops::Loops,
    shares::{Shares, TILES_PER_SHARE},
    stepper::Pass,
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
    #[error("life reached the limit of the open plane, 1,073,741,824 cells from its middle")]
    PlaneLimit,
    #[error("the cells outgrow the memory limit of {} MiB", .0 >> 20)]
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
    /// The most that leaps may remember, unless that is more than a quarter of `max_bytes`.
    pub cache_bytes: u64,
    pub leaping: Leaping,
    laws: Laws,
    /// The grid that the rest describes.
    stamp: u64,
    /// The stride that `awake` holds for; 0 for none.
    stride: u32,
    /// Generations before life could reach the limit of an open world.
    clearance: u32,
    awake: Awake,
    /// The tiles that tossed in the last visit.
    tossed: Marks,
    loops: Loops,
    hashlife: HashLife,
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
            cache_bytes: MAX_MEMORY / 4,
            leaping: Leaping::default(),
            laws: Laws::default(),
            stamp: 0,
            stride: 0,
            clearance: 0,
            awake: Awake::default(),
            tossed: Marks::default(),
            loops: Loops::default(),
            hashlife: HashLife::default(),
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
        self.advance_towards(world, generations..=generations, progress, deadline)
    }

    /// [`Self::advance_until`] that goes past the least of `generations` only by leaps, which must be long to pay.
    pub fn advance_towards(
        &mut self,
        world: &mut World,
        generations: RangeInclusive<u64>,
        progress: &Progress,
        deadline: Option<Instant>,
    ) -> Result<(), Stop> {
        static NEXT_STAMP: AtomicU64 = AtomicU64::new(1);
        if !self.knows(world) {
            if !self.laws.govern(world) {
                self.laws = Laws::of(world);
                self.hashlife = HashLife::default();
            }
            self.hashlife.forget_world();
            self.stride = 0;
            self.clearance = 0;
            self.cycles.forget();
        }
        let (least, most) = generations.into_inner();
        let is_too_far = world.generation.checked_add(least).is_none();
        let goals = [least, most].map(|generations| world.generation.saturating_add(generations));
        let result = if self.parallel && world.grid().weight() as usize >= 2 * TILES_PER_SHARE {
            // From inside the pool, a visit starts without waking a thread.
            rayon::scope(|_| self.run(world, goals, progress, deadline))
        } else {
            self.run(world, goals, progress, deadline)
        };
        self.stamp = NEXT_STAMP.fetch_add(1, Relaxed);
        world.grid_mut().stamp = self.stamp;
        result.and(if is_too_far { Err(Stop::LastGeneration) } else { Ok(()) })
    }

    /// Whether `world` is as this engine left it.
    fn knows(&self, world: &World) -> bool {
        self.stamp != 0 && self.stamp == world.grid().stamp && self.laws.govern(world)
    }

    /// The tiles that the next visit would step.
    pub fn awake_tiles(&self) -> usize {
        self.awake.places.len()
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
        [goal, furthest]: [u64; 2],
        progress: &Progress,
        deadline: Option<Instant>,
    ) -> Result<(), Stop> {
        // After leaps that came to nothing, and after a toss, the tiles go next.
        let mut may_leap = true;
        loop {
            if let Some(length) = self.cycles.length {
                let left = goal.saturating_sub(world.generation);
                count_off(world, left - left % length);
                progress.add(left - left % length);
            }
            if world.generation >= goal {
                return Ok(());
            }
            if world.grid().bytes() > self.max_bytes {
                return Err(Stop::Memory(self.max_bytes));
            }
            let reach = if self.cycles.length.is_some() { goal } else { furthest } - world.generation;
            may_leap = if may_leap && self.hashlife.should_leap(world, reach, self.leaping) {
                self.leap(world, reach, progress, deadline)? > 0
            } else {
                self.step(world, goal - world.generation, progress)?;
                self.tossed.is_empty()
            };
            if world.generation < goal && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(Stop::Deadline);
            }
        }
    }

    /// Returns the generations that it went.
    fn leap(
        &mut self,
        world: &mut World,
        most: u64,
        progress: &Progress,
        deadline: Option<Instant>,
    ) -> Result<u64, Stop> {
        // Laying the cells out again takes about this long, and should not be most of the work.
        let layout = Duration::from_nanos(200 * world.grid().weight());
        let terms = Terms {
            laws: &self.laws,
            level: self.level,
            parallel: self.parallel,
            progress,
            deadline: deadline.map(|deadline| deadline + layout),
            cache_bytes: self.cache_bytes.min(self.max_bytes / 4),
        };
        let leaps = self.hashlife.run(world, most, self.max_bytes, self.leaping, &terms);
        if leaps.generations > 0 {
            count_off(world, leaps.generations);
            self.stride = 0;
            self.clearance = 0;
            self.loops.forget();
            self.cycles.leap(leaps.cycle);
        }
        leaps.stop.map_or(Ok(leaps.generations), Err)
    }

    /// One visit, of at most `left` generations.
    fn step(&mut self, world: &mut World, left: u64, progress: &Progress) -> Result<(), Stop> {
        let stride = self.choose_stride(world, left)?;
        self.visit(world, stride, progress)?;
        count_off(world, stride.into());
        progress.add(stride.into());
        if self.tossed.is_empty() {
            self.cycles.observe(world, stride, u64::from(stride) * self.loops.lap() as u64, &self.awake.places);
        } else {
            self.cycles.forget();
        }
        Ok(())
    }

    fn choose_stride(&mut self, world: &World, left: u64) -> Result<u32, Stop> {
        let grid = world.grid();
        let stride = left.min(HALO as u64) as u32;
        Ok(match world.edges {
            Edges::Wall => stride,
            // A torus thinner than the halo can lend only as much border as it has.
            Edges::Wrap => stride.min(1 << grid.width().min(grid.height()).ilog2()),
            Edges::Open => {
                if self.clearance < stride {
                    self.clearance = grid.bounds().map_or(u32::MAX, |life| grid.area().gap_around(life));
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

    /// Steps the awake tiles by `stride` generations, or not at all if cancelled.
    fn visit(&mut self, world: &mut World, stride: u32, progress: &Progress) -> Result<(), Stop> {
        // 1. Choose the tiles. One that came back unchanged after some generations may differ after another number,
        //    so a new stride wakes them all.
        let wraps = world.edges == Edges::Wrap;
        if std::mem::replace(&mut self.stride, stride) != stride {
            self.loops.forget();
            self.awake.mark_all(world.grid());
            self.awake.wake(world.grid(), wraps);
        }

        // 2. Cut them into shares, with a worker for each.
        let shares = Shares::new(&self.awake.places, self.parallel, self.laws.has_ecology());
        if shares.count > 1 {
            self.warm_threads.keep_threads_awake();
        }
        if self.workers.len() < shares.count {
            self.workers.resize_with(shares.count, Worker::default);
        }
        let workers = &mut self.workers[..shares.count];

        // 3. Step them. Every worker reads the old grid, and keeps aside the tiles that are not as expected.
        let tosses = std::array::from_fn(|ahead| Toss::new(world.seed, world.generation.wrapping_add(ahead as u64)));
        let visit = Visit {
            grid: world.grid(),
            expected: self.loops.expected(world.grid()),
            pass: Pass { laws: &self.laws, tosses, stride },
            level: self.level,
            progress,
        };
        shares.step(workers, &visit);
        let work = (self.awake.places.len() + 1) as f64 / shares.threads as f64;

        // 4. The grid is untouched so far, so a cancelled visit has only its counts to take back.
        if progress.is_cancelled() {
            workers.iter_mut().for_each(|worker| worker.totals = Totals::default());
            return Err(Stop::Cancelled);
        }

        // 5. Mark, for the next visit, the tiles whose window holds something new, and those that toss.
        self.tossed.clear();
        for worker in &*workers {
            self.awake.marks.append(&worker.marks);
            self.tossed.append(&worker.tossed);
        }

        // 6. Make the expected grid the world's, and swap the new tiles into it.
        let mut grid = world.grid_mut();
        self.loops.move_on(&mut grid, &self.tossed, &mut self.awake.marks);
        shares.commit(workers, &mut grid);
        self.loops.observe(&grid, &mut self.awake, self.max_bytes);
        self.awake.wake(&grid, wraps);
        self.hashlife.count_visit(work, stride, grid.weight());
        Ok(())
    }
}

fn count_off(world: &mut World, generations: u64) {
    world.generation += generations;
    world.iterations = world.iterations.saturating_sub(generations);
}
