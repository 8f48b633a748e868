//! `kindred run`

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::{
    bad_usage,
    destination::{Destination, is_same_file, to_stdout},
    input::Input,
    meter::{JOB, catch_interrupts, with_bar},
    say,
};
use crate::{
    engine::{Engine, Stop},
    formats::{Format, Replacement, Stats, excerpt, grouped},
    world::World,
};

#[derive(clap::Args)]
#[command(after_help = "Ctrl-C writes the world reached; running that file finishes the job.\n\n\
                        Example:\n  kindred run world.xml -o later.rle --iterations 4000000 --seed 7")]
pub struct Run {
    /// The file to write; - is stdout
    #[arg(short, long, value_name = "FILE", default_value = "out.xml")]
    output: PathBuf,
    /// The format to write, whatever the extension
    #[arg(long)]
    format: Option<Format>,
    /// Also write each generation's populations, as CSV
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    /// Print the result as one JSON object on stdout
    #[arg(long)]
    json: bool,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    input: Input,
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let mut destination = Destination::check(&self.output, self.format)?;
        self.check_outputs(&destination)?;
        let mut engine = self.input.engine();
        engine.parallel = self.threads != Some(1);
        if let Some(threads @ 2..) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()
                .context("cannot start the threads")?;
        }

        let started = Instant::now();
        let loaded = self.input.load()?;
        destination.prepare_for(&loaded, self.input.path())?;
        let mut world = loaded.world;
        let quiet = self.input.quiet;
        if world.generation.checked_add(world.iterations).is_none() {
            bail!(
                "generation {} and {} iterations would pass the limit of 2^64 - 1",
                world.generation,
                world.iterations
            );
        }
        catch_interrupts();

        let read = Instant::now();
        JOB.begin(world.iterations);
        let (outcome, stats) = with_bar("running", quiet, || self.step(&mut engine, &mut world));
        let period = engine.period(&world, &JOB);
        drop(engine);
        if !quiet && let Ok(Some(backup)) = &stats {
            say(&format!("{} keeps the earlier statistics, which this run does not continue", backup.display()));
        }

        let stepped = Instant::now();
        let rescue = destination.save_result(&world, quiet)?;
        let seconds = [read - started, stepped - read, stepped.elapsed()].map(|time| time.as_secs_f64());
        let unfinished = (world.iterations > 0).then(|| destination.describe_unfinished(&world, rescue.as_deref()));
        if self.json {
            to_stdout(|out| writeln!(out, "{}", report(&world, period, seconds)))?;
        }
        if !quiet {
            say(&summary(&world, period));
        }
        // The process ends now, far sooner than a huge world could be freed tile by tile.
        std::mem::forget(world);
        let Some(unfinished) = unfinished else { return stats.map(drop) };
        match (stats, outcome) {
            (Err(error), _) => bail!("{error:#}; {unfinished}"),
            (_, Ok(()) | Err(Stop::Cancelled)) => say(&format!("interrupted: {unfinished}")),
            (_, Err(stop)) => bail!("{stop}; {unfinished}"),
        }
        Ok(())
    }

    fn check_outputs(&self, destination: &Destination) -> Result<()> {
        if self.json && destination.is_stdout() {
            bad_usage("--json and -o - would both write to stdout");
        }
        let Some(stats) = &self.stats else { return Ok(()) };
        if stats == Path::new("-") || is_same_file(stats, &self.output) || is_same_file(stats, self.input.path()) {
            bad_usage("--stats needs a file of its own");
        }
        Replacement::check(stats).with_context(|| format!("cannot write {}", stats.display()))
    }

    /// Runs the world's iterations. A failure of the statistics ends the run too, but the world reached is kept.
    /// The path is that of a backup of earlier statistics.
    fn step(&self, engine: &mut Engine, world: &mut World) -> (Result<(), Stop>, Result<Option<PathBuf>>) {
        let Some(path) = &self.stats else {
            return (engine.advance_until(world, world.iterations, &JOB, None), Ok(None));
        };
        let mut outcome = Ok(());
        let mut record = || {
            let mut stats = Stats::begin(path, world)?;
            outcome = run_with_stats(engine, world, &mut stats)?;
            stats.commit()
        };
        match record() {
            // Their reader has had enough, but the world is still wanted.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                (outcome.and_then(|()| engine.advance_until(world, world.iterations, &JOB, None)), Ok(None))
            }
            stats => (outcome, stats.with_context(|| format!("cannot write {}", path.display()))),
        }
    }
}

/// Adds a row for each of the world's iterations. Once a cycle has been seen through, its rows are only repeated.
fn run_with_stats(engine: &mut Engine, world: &mut World, stats: &mut Stats) -> io::Result<Result<(), Stop>> {
    const LONGEST_CYCLE: u64 = 1 << 16;
    let mut cycle = Vec::new();
    while world.iterations > 0 {
        if let Err(stop) =
            if JOB.is_cancelled() { Err(Stop::Cancelled) } else { engine.advance_until(world, 1, &JOB, None) }
        {
            return Ok(Err(stop));
        }
        stats.add(world)?;
        let Some(length) = engine.cycle(world).filter(|&length| length <= LONGEST_CYCLE) else { continue };
        cycle.push(stats.populations(world));
        while cycle.len() as u64 == length && world.iterations >= length && !JOB.is_cancelled() {
            (world.generation + 1..=world.generation + length)
                .zip(&cycle)
                .try_for_each(|(generation, row)| stats.repeat(generation, row))?;
            world.generation += length;
            world.iterations -= length;
            JOB.add(length);
        }
    }
    Ok(Ok(()))
}

fn report(world: &World, period: Option<u64>, [read, step, write]: [f64; 3]) -> serde_json::Value {
    let labels = world.species().iter().map(|species| species.label.as_str().to_owned());
    let population: serde_json::Map<_, _> = labels.zip(world.populations().into_iter().map(Into::into)).collect();
    json!({
        "generation": world.generation,
        "iterations": world.iterations,
        "seed": world.seed,
        "population": population,
        "period": period,
        "seconds": { "read": read, "step": step, "write": write },
    })
}

fn summary(world: &World, period: Option<u64>) -> String {
    const SHOWN: usize = 8;
    let living = world.species().iter().zip(world.populations()).filter(|(_, count)| *count > 0);
    let mut counts: Vec<_> =
        living.map(|(species, count)| format!("{}: {}", excerpt(species.label.as_str(), 20), grouped(count))).collect();
    if counts.len() > SHOWN {
        let others = counts.drain(SHOWN..).count();
        counts.push(format!("{others} more species"));
    }
    let survivors = match world.grid().population() {
        0 => "no survivors".into(),
        total => format!("{} alive ({})", grouped(total), counts.join("; ")),
    };
    let period = period.map_or("no period found".into(), |period| format!("period {}", grouped(period)));
    format!("generation {}: {survivors}, {period}, seed {}", grouped(world.generation), world.seed)
}
