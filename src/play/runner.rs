//! Stepping that never stalls its caller: a little is done on the spot, and the rest on a thread of its own.

use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender, SyncSender, TrySendError},
    },
    time::{Duration, Instant},
};

use super::{
    job::{Crash, Job},
    timeline::Sample,
};
use crate::{
    engine::{Engine, Stop},
    world::{MAX_MEMORY, Progress, World, usable_memory},
};

/// The heaviest grid whose visit still fits in the time allowed on the spot.
const LIGHT: u64 = 2000;
const ON_THE_SPOT: Duration = Duration::from_millis(3);
/// How often the thread offers its world.
const LEG: Duration = Duration::from_millis(12);

/// What happened on the way to a world.
#[derive(Default)]
pub struct Report {
    pub samples: Vec<Sample>,
    /// See [`Engine::cycle`].
    pub cycle: Option<u64>,
    pub stop: Option<Stop>,
    pub crash: Option<Crash>,
}

struct Remote {
    targets: Sender<u64>,
    /// In a mutex only so that the runner can be shared between threads.
    worlds: Mutex<Receiver<(World, Report)>>,
    /// Until it has ended.
    job: Option<Job<()>>,
}

pub struct Runner {
    engine: Engine,
    remote: Option<Remote>,
}

/// An engine for work in the background, within what this process may take.
pub fn background_engine() -> Engine {
    let mut engine = Engine::new();
    engine.max_bytes = usable_memory(MAX_MEMORY);
    engine
}

impl Runner {
    pub fn new() -> Self {
        Self { engine: Engine::single_threaded(), remote: None }
    }

    /// Drops any work in flight. It must follow any change to the world from outside, and any lower target.
    pub fn restart(&mut self) {
        self.remote = None;
    }

    /// Moves `world` towards generation `target`, if there is news. Samples thin out with the distance from `origin`.
    pub fn pump(&mut self, world: &mut World, target: u64, origin: u64) -> Option<Report> {
        if let Some(remote) = &mut self.remote {
            if let Some(Err(crash)) = Job::collect(&mut remote.job) {
                return Some(Report { crash: Some(crash), ..Report::default() });
            }
            remote.targets.send(target).ok();
            let (next, report) = remote.worlds.get_mut().ok()?.try_recv().ok()?;
            *world = next;
            return Some(report);
        }
        let mut report = Report::default();
        let is_light = world.grid().weight() <= LIGHT;
        if !is_light
            || leg(&mut self.engine, world, (target, origin), ON_THE_SPOT, &Progress::new(), &mut report)
                == Leg::OutOfTime
        {
            let (targets, wanted) = mpsc::channel();
            let (offers, worlds) = mpsc::sync_channel(1);
            let start = world.clone();
            targets.send(target).ok();
            let job = Job::spawn(move |progress| run_remotely(start, origin, &wanted, &offers, progress));
            self.remote = Some(Remote { targets, worlds: Mutex::new(worlds), job: Some(job) });
        }
        is_light.then_some(report)
    }
}

#[derive(PartialEq)]
enum Leg {
    OutOfTime,
    /// It reached the target, settled or stopped.
    HasNews,
}

fn leg(
    engine: &mut Engine,
    world: &mut World,
    (target, origin): (u64, u64),
    time: Duration,
    progress: &Progress,
    report: &mut Report,
) -> Leg {
    let deadline = Instant::now() + time;
    let had_settled = engine.cycle(world).is_some();
    loop {
        // Whole visits, in stretches that grow with the run, so that a graph of it always has enough points.
        let stretch = if had_settled { u64::MAX } else { ((world.generation - origin) / 1024 + 1) * 8 };
        let outcome =
            engine.advance_until(world, stretch.min(target.saturating_sub(world.generation)), progress, Some(deadline));
        report.samples.push(Sample::of(world));
        report.cycle = engine.cycle(world);
        report.stop = outcome.err().filter(|stop| *stop != Stop::Deadline);
        if world.generation >= target || report.stop.is_some() || (report.cycle.is_some() && !had_settled) {
            return Leg::HasNews;
        }
        if Instant::now() >= deadline {
            return Leg::OutOfTime;
        }
    }
}

fn run_remotely(
    mut world: World,
    origin: u64,
    targets: &Receiver<u64>,
    offers: &SyncSender<(World, Report)>,
    progress: &Progress,
) {
    let mut engine = background_engine();
    let mut report = Report::default();
    let mut target = 0;
    loop {
        target = targets.try_iter().fold(target, u64::max);
        while target <= world.generation {
            let Ok(next) = targets.recv() else { return };
            target = next;
        }
        let leg = leg(&mut engine, &mut world, (target, origin), LEG, progress, &mut report);
        let has_stopped = report.stop.is_some();
        // While the last offer has not been taken, work goes on; only news is worth waiting for.
        match offers.try_send((world.clone(), std::mem::take(&mut report))) {
            Err(TrySendError::Full(offer)) if leg == Leg::HasNews => drop(offers.send(offer)),
            Err(TrySendError::Full((_, unsent))) => report = unsent,
            _ => {}
        }
        if has_stopped || progress.is_cancelled() {
            return;
        }
    }
}
