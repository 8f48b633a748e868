//! `kindred trial`

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{
    bad_usage,
    destination::{Destination, is_same_file, to_stdout},
    input::{Input, is_pipe},
    meter::{JOB, catch_interrupts, with_bar},
    new::share,
};
use crate::{
    formats::{excerpt, grouped},
    picture::Palette,
    play::trial::{self, MAX_SEEDS, Outcome, Run, Standing, Sweep, USUAL_ITERATIONS, USUAL_SEEDS, percent},
    world::{Layout, SpeciesId, World},
};

#[derive(clap::Args)]
#[command(after_help = "Where neither the file nor --iterations gives a number, each run has 1,000 generations.\n\n\
    Examples:\n  kindred trial war.xml --seeds 1000 --iterations 1000\n  \
    kindred trial war.xml --sweep rule:2=Life,HighLife,Maze --json")]
pub struct Trial {
    /// How many seeds, counted up from --seed
    #[arg(long, value_name = "N", default_value_t = USUAL_SEEDS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SEEDS)))]
    seeds: u32,
    /// The places through which the species rotate [default: what suits them]
    #[arg(long)]
    layout: Option<Layout>,
    /// The share of cells that start alive, from 0 to 1 [default: 0.37, or what suits a food web]
    #[arg(long, value_parser = share)]
    density: Option<f64>,
    /// Compare values of density, layout, size, edges, invasion, share:LABEL, rule:LABEL or bite:LABEL
    #[arg(long, value_name = "PROPERTY=A,B")]
    sweep: Option<Sweep>,
    /// Also write the first seed's starting world
    #[arg(short, long, value_name = "FILE", conflicts_with = "sweep")]
    output: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl Trial {
    pub fn execute(self) -> Result<()> {
        if self.output.as_ref().is_some_and(|path| is_pipe(path) || is_same_file(path, self.input.path())) {
            bad_usage("--output needs a file other than the input");
        }
        let base = self.trial_of(&self.input.load()?.world);
        if let Some(path) = &self.output {
            Destination::check(path, None)?.save_or_give_up(&base.start(base.first_seed, &JOB)?, self.input.quiet)?;
        }
        let trials = match &self.sweep {
            Some(sweep) => sweep.trials(&base).unwrap_or_else(|why| bad_usage(&format!("--sweep: {why}"))),
            None => vec![base],
        };
        catch_interrupts();
        let outcomes = with_bar("running", self.input.quiet, || trial::hold(trials, &JOB))?;
        to_stdout(|out| if self.json { write_json(out, &outcomes) } else { write_tables(out, &outcomes) })
    }

    fn trial_of(&self, world: &World) -> trial::Trial {
        let settings = &self.input.settings;
        let of_the_file = Some(world.iterations).filter(|&iterations| iterations > 0);
        let mut trial = trial::Trial::of(world);
        trial.seeds = self.seeds;
        trial.iterations = settings.iterations.or(of_the_file).unwrap_or(USUAL_ITERATIONS);
        trial.layout = self.layout.unwrap_or(trial.layout);
        trial.max_bytes = settings.max_bytes();
        if let Some(density) = self.density {
            trial.set_density(density);
        }
        trial
    }
}

fn write_tables(out: &mut dyn Write, outcomes: &[Outcome]) -> io::Result<()> {
    for (at, outcome) in outcomes.iter().enumerate() {
        let palette = Palette::of(outcome.trial.parent.species());
        if at > 0 {
            writeln!(out)?;
        }
        if !outcome.trial.value.is_empty() {
            write!(out, "{}: ", excerpt(&outcome.trial.value, 40))?;
        }
        writeln!(out, "{}\n{}", excerpt(&outcome.verdict(&palette), 300), outcome.conditions())?;
        if !outcome.runs.is_empty() {
            write_columns(out, &rows(outcome, &palette))?;
            writeln!(out, "{}", outcome.coexistence())?;
        }
    }
    Ok(())
}

fn rows(outcome: &Outcome, palette: &Palette) -> Vec<Vec<String>> {
    let wins = |wins: usize| {
        let chance = outcome.chance(wins);
        [grouped(wins as u64), percent(chance.share), chance.to_string()]
    };
    let row = |standing: &Standing| {
        let species = &outcome.trial.parent.species()[usize::from(standing.species)];
        let name = excerpt(palette.name(standing.species), 30);
        let who = [excerpt(species.label.as_str(), 30), name, species.rule.to_string()];
        let end = [percent(outcome.chance(standing.survived).share), format!("{:.1}", standing.mean_population)];
        who.into_iter().chain(wins(standing.wins)).chain(end).collect()
    };
    let heading = ["label", "name", "rule", "wins", "share", "95% range", "survived", "mean at end"];
    let draws = ["", "draws", ""].map(String::from).into_iter().chain(wins(outcome.draws)).collect();
    [heading.map(String::from).into()].into_iter().chain(outcome.standings.iter().map(row)).chain([draws]).collect()
}

/// Words to the left and numbers to the right.
fn write_columns(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    const WORDY: usize = 3;
    let width_of =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width_of).collect();
    for row in rows {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            if column < WORDY { write!(out, "  {cell:<width$}") } else { write!(out, "  {cell:>width$}") }?;
        }
        writeln!(out)?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Value,
    /// Written one by one, since a million would not fit in the memory as values.
    #[serde(serialize_with = "serialize_runs")]
    runs: &'a [Outcome],
}

fn write_json(out: &mut dyn Write, outcomes: &[Outcome]) -> io::Result<()> {
    let summary = match outcomes {
        [only] if only.trial.value.is_empty() => summary(only),
        _ => sweep_summary(outcomes),
    };
    serde_json::to_writer(&mut *out, &Report { summary, runs: outcomes })?;
    writeln!(out)
}

fn label(outcome: &Outcome, id: SpeciesId) -> &str {
    outcome.trial.parent.species()[usize::from(id)].label.as_str()
}

fn with_value(outcome: &Outcome, mut object: Value) -> Value {
    if !outcome.trial.value.is_empty() {
        object["value"] = outcome.trial.value.as_str().into();
    }
    object
}

fn summary(outcome: &Outcome) -> Value {
    let trial = &outcome.trial;
    let by_label = |figure: &dyn Fn(&Standing) -> Value| -> Value {
        outcome.standings.iter().map(|standing| (label(outcome, standing.species), figure(standing))).collect()
    };
    let interval = |standing: &Standing| {
        let chance = outcome.chance(standing.wins);
        json!([chance.low, chance.high])
    };
    let curve = |standing: &Standing| -> Value {
        outcome.points.iter().map(|point| outcome.mean_population(point, standing.species)).collect()
    };
    let generations: Vec<u64> = outcome.points.iter().map(|point| point.generation).collect();
    json!({
        "wins": by_label(&|standing| standing.wins.into()),
        "draws": outcome.draws,
        "seed": trial.first_seed,
        "iterations": trial.iterations,
        "layout": trial.layout.name(),
        "density": (trial.density() * 1e9).round() / 1e9,
        "width": trial.size.0,
        "height": trial.size.1,
        "intervals": by_label(&interval),
        "survived": by_label(&|standing| standing.survived.into()),
        "coexistence": { "to_the_end": outcome.lasted_together(), "median": outcome.median_coexistence() },
        "curves": { "generations": generations, "population": by_label(&curve) },
    })
}

fn sweep_summary(outcomes: &[Outcome]) -> Value {
    let mut wins: BTreeMap<&str, usize> = BTreeMap::new();
    for outcome in outcomes {
        for standing in &outcome.standings {
            *wins.entry(label(outcome, standing.species)).or_default() += standing.wins;
        }
    }
    json!({
        "wins": wins,
        "draws": outcomes.iter().map(|outcome| outcome.draws).sum::<usize>(),
        "seed": outcomes.first().map(|outcome| outcome.trial.first_seed),
        "iterations": outcomes.first().map(|outcome| outcome.trial.iterations),
        "sweep": outcomes.iter().map(|outcome| with_value(outcome, summary(outcome))).collect::<Value>(),
    })
}

fn serialize_runs<S: Serializer>(outcomes: &[Outcome], serializer: S) -> Result<S::Ok, S::Error> {
    let describe = |outcome: &Outcome, run: &Run| {
        let labels = outcome.trial.parent.species_ids().map(|id| label(outcome, id));
        let object = json!({
            "seed": run.seed,
            "population": labels.zip(run.populations.iter().copied()).collect::<Value>(),
            "winner": run.winner.map(|id| label(outcome, id)),
            "coexisted": outcome.coexisted(run),
        });
        with_value(outcome, object)
    };
    serializer.collect_seq(outcomes.iter().flat_map(|outcome| outcome.runs.iter().map(|run| describe(outcome, run))))
}
