//! Stepping that never stalls its caller: a little is done on the spot, and the rest on a thread of its own.

use std::{
    collections::VecDeque,
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender, SyncSender, TrySendError},
    },
    time::{Duration, Instant},
};

use super::{
    field::Field,
    job::{Crash, Job},
    playback::Goal,
    timeline::Sample,
};
use crate::{
    engine::{Engine, Leaping, Stop},
    world::{CellGrid, Edges, MAX_MEMORY, Progress, usable_memory},
};

/// The heaviest grid whose visit still fits in the time allowed on the spot.
const LIGHT: u64 = 2000;
const ON_THE_SPOT: Duration = Duration::from_millis(3);
/// How often the thread offers its world.
const LEG: Duration = Duration::from_millis(12);
/// With no more tiles than this left to step, generations are taken one by one, so that no ground is missed.
const WORK_ONE_BY_ONE: u64 = 2000;

/// What leaps may remember.
const CACHE_BYTES: u64 = 1 << 30;
/// Leaps can fill any memory in seconds, and the board, its history and the thread each hold a copy. So a run
/// on the plane stops at this, or at twice what it began with.
const OPEN_WORLD_BYTES: u64 = 2 << 30;

/// What happened on the way to a world.
#[derive(Default)]
pub struct Report {
    pub samples: Vec<Sample>,
    /// See [`Engine::cycle`].
    pub cycle: Option<u64>,
    pub stop: Option<Stop>,
    pub crash: Option<Crash>,
}

impl Report {
    /// Why the world can go no further.
    pub fn failure(&self) -> Option<String> {
        self.stop.map(|stop| stop.to_string()).or(self.crash.as_ref().map(Crash::to_string))
    }
}

/// A thread that steps ahead of the caller.
struct Background {
    /// The field that the caller has, and the furthest generation asked for.
    shown: Field,
    target: u64,
    targets: Sender<u64>,
    /// In a mutex only so that the runner can be shared between threads.
    offers: Mutex<Receiver<(Field, Report)>>,
    job: Option<Job<()>>,
}

pub struct Runner {
    engine: Engine,
    background: Option<Background>,
}

/// An engine for work in the background, within what this process may take.
pub fn background_engine() -> Engine {
    let mut engine = Engine::new();
    engine.max_bytes = usable_memory(MAX_MEMORY);
    engine.cache_bytes = CACHE_BYTES;
    engine
}

impl Default for Runner {
    fn default() -> Self {
        let mut engine = Engine::single_threaded();
        // What a leap arrives at may be too large to lay out within a frame.
        engine.leaping = Leaping::Never;
        Self { engine, background: None }
    }
}

impl Runner {
    /// A later state of `field` on the way to `goal`, if there is one by now. Work in flight is dropped when the field
    /// has been changed from outside, or the goal has come nearer.
    pub fn advance(&mut self, field: &Field, goal: Goal) -> Option<(Field, Report)> {
        self.background.take_if(|background| background.shown != *field || background.target > goal.generation);
        if field.world.generation >= goal.generation {
            return None;
        }
        if let Some(background) = &mut self.background {
            return background.poll(goal.generation);
        }
        let mut next = field.clone();
        let mut report = Report::default();
        let is_light = field.world.grid().weight() <= LIGHT;
        if !is_light
            || leg(&mut self.engine, &mut next, goal, ON_THE_SPOT, &Progress::new(), &mut report) == Leg::OutOfTime
        {
            self.background = Some(Background::start(&next, goal));
        }
        is_light.then_some((next, report))
    }

    /// Drops any work in flight.
    pub fn stop(&mut self) {
        self.background = None;
    }
}

impl Background {
    fn start(field: &Field, goal: Goal) -> Self {
        let (targets, wanted) = mpsc::channel();
        let (offer, offers) = mpsc::sync_channel(1);
        let start = field.clone();
        let job = Job::spawn(move |progress| run_ahead(start, goal, &wanted, &offer, progress));
        Self { shown: field.clone(), target: goal.generation, targets, offers: Mutex::new(offers), job: Some(job) }
    }

    fn poll(&mut self, target: u64) -> Option<(Field, Report)> {
        if let Some(Err(crash)) = Job::collect(&mut self.job) {
            return Some((self.shown.clone(), Report { crash: Some(crash), ..Report::default() }));
        }
        self.target = target;
        self.targets.send(target).ok();
        let (field, report) = self.offers.get_mut().ok()?.try_recv().ok()?;
        self.shown = field.clone();
        Some((field, report))
    }
}

#[derive(PartialEq)]
enum Leg {
    OutOfTime,
    /// It reached the goal, settled or stopped.
    HasNews,
}

/// Steps for about `time`.
fn leg(
    engine: &mut Engine,
    field: &mut Field,
    goal: Goal,
    time: Duration,
    progress: &Progress,
    report: &mut Report,
) -> Leg {
    let deadline = Instant::now() + time;
    let had_settled = engine.cycle(&field.world).is_some();
    loop {
        let world = &mut field.world;
        let left = goal.generation.saturating_sub(world.generation);
        let is_one_by_one = left.saturating_mul(world.grid().weight().max(8)) <= WORK_ONE_BY_ONE;
        // Otherwise whole visits, in stretches that grow with the run, so that a graph of it always has enough points.
        let stretch = match () {
            () if is_one_by_one => 1,
            () if had_settled => left,
            () => ((world.generation - goal.origin) / 1024 + 1) * 8,
        };
        let outcome = engine.advance_towards(world, stretch.min(left)..=left, progress, Some(deadline));
        report.samples.push(Sample::of(world));
        report.cycle = engine.cycle(world);
        report.stop = outcome.err().filter(|stop| *stop != Stop::Deadline);
        let has_news =
            world.generation >= goal.generation || report.stop.is_some() || (report.cycle.is_some() && !had_settled);
        let is_late = Instant::now() >= deadline;
        if is_one_by_one || has_news || is_late {
            field.claim_if_light();
        }
        if has_news || is_late {
            return if has_news { Leg::HasNews } else { Leg::OutOfTime };
        }
    }
}

/// The last grids offered. Freeing a heavy one takes longer than a frame, so the thread lets go of it last.
#[derive(Default)]
struct Offered(VecDeque<CellGrid>);

impl Offered {
    const MOST: usize = 6;

    fn hold(&mut self, grid: &CellGrid) {
        self.0.retain(|earlier| !earlier.has_own_cells());
        if self.0.len() == Self::MOST {
            self.0.pop_front();
        }
        self.0.extend((grid.weight() > LIGHT).then(|| grid.clone()));
    }
}

fn run_ahead(
    mut field: Field,
    mut goal: Goal,
    targets: &Receiver<u64>,
    offers: &SyncSender<(Field, Report)>,
    progress: &Progress,
) {
    let mut engine = background_engine();
    if field.world.edges == Edges::Open {
        engine.max_bytes = engine.max_bytes.min(OPEN_WORLD_BYTES.max(2 * field.world.grid().bytes()));
    }
    let mut report = Report::default();
    let mut offered = Offered::default();
    loop {
        goal.generation = targets.try_iter().fold(goal.generation, u64::max);
        while goal.generation <= field.world.generation {
            let Ok(next) = targets.recv() else { return };
            goal.generation = next;
        }
        let leg = leg(&mut engine, &mut field, goal, LEG, progress, &mut report);
        let has_stopped = report.stop.is_some();
        // While the last offer has not been taken, work goes on; only news is worth waiting for.
        match offers.try_send((field.clone(), std::mem::take(&mut report))) {
            Err(TrySendError::Full(offer)) if leg == Leg::HasNews => drop(offers.send(offer)),
            Err(TrySendError::Full((_, unsent))) => report = unsent,
            _ => offered.hold(field.world.grid()),
        }
        if has_stopped || progress.is_cancelled() {
            return;
        }
    }
}
