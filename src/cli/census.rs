//! `kindred census`

use anyhow::{Context, Result};
use serde_json::json;

use super::{
    destination::to_stdout,
    input::Input,
    meter::{JOB, catch_interrupts, with_bar},
};
use crate::{
    formats::{excerpt, grouped},
    play::census::{self, Entry, UNNAMED},
    world::World,
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kindred census soup.rle --iterations 20000")]
pub struct Census {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl Census {
    pub fn execute(self) -> Result<()> {
        let loaded = self.input.load()?;
        self.input.report_seed(&loaded);
        let mut world = loaded.world;
        let iterations = world.iterations;
        let quiet = self.input.quiet;
        catch_interrupts();
        JOB.begin(iterations);
        with_bar("running", quiet, || self.input.engine().advance_until(&mut world, iterations, &JOB, None))
            .with_context(|| format!("stopped at generation {}", grouped(world.generation)))?;
        let census = with_bar("counting", quiet, || census::Census::of(&world, &JOB)).context("interrupted")?;
        let report = if self.json { report(&census, &world).to_string() } else { table(&census, &world) };
        to_stdout(|out| writeln!(out, "{report}"))
    }
}

fn label<'a>(entry: &Entry, world: &'a World) -> &'a str {
    world.species()[usize::from(entry.species)].label.as_str()
}

fn report(census: &census::Census, world: &World) -> serde_json::Value {
    let object = |entry: &Entry| {
        json!({
            "code": entry.kind.code,
            "name": entry.kind.code.name().unwrap_or(UNNAMED),
            "species": label(entry, world),
            "count": entry.count,
            "period": entry.kind.period,
            "behaviour": entry.kind.behaviour(),
        })
    };
    json!({
        "objects": census.entries.iter().map(object).collect::<Vec<_>>(),
        "unidentified": census.unidentified,
        "generation": world.generation,
        "seed": world.seed,
    })
}

fn table(census: &census::Census, world: &World) -> String {
    let row = |entry: &Entry| {
        [grouped(entry.count), excerpt(label(entry, world), 20), entry.kind.to_string(), entry.kind.code.0.clone()]
    };
    let head = ["count", "species", "object", "code"].map(String::from);
    let rows: Vec<_> = [head].into_iter().chain(census.entries.iter().map(row)).collect();
    let widths = [0, 1, 2].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |[count, species, object, code]: &[String; 4]| {
        format!("{count:>0$}  {species:<1$}  {object:<2$}  {code}", widths[0], widths[1], widths[2])
    };
    let summary = format!(
        "generation {}: {} of {} organisms are in no object",
        grouped(world.generation),
        grouped(census.unidentified),
        grouped(world.grid().population())
    );
    rows.iter().map(line).chain([summary]).collect::<Vec<_>>().join("\n")
}
