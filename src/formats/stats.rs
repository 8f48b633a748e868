//! Populations by generation, as CSV.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
};

use super::Replacement;
use crate::world::World;

/// A file with a column for the generation and one for each species.
pub struct Stats {
    file: Replacement,
    line: Vec<u8>,
}

impl Stats {
    /// Starts with the present generation. A file that has that very row is the same run's, and keeps the rows above.
    pub fn begin(path: &Path, world: &World) -> io::Result<Self> {
        let mut stats = Self { file: Replacement::begin(path)?, line: Vec::new() };
        let header = header(world)?;
        stats.format_row(world);
        match length_above(path, &header, &stats.line) {
            Some(length) => _ = io::copy(&mut File::open(path)?.take(length), &mut stats.file)?,
            None => stats.file.write_all(&header)?,
        }
        stats.add(world)?;
        Ok(stats)
    }

    pub fn add(&mut self, world: &World) -> io::Result<()> {
        self.format_row(world);
        self.file.write_all(&self.line)
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.commit()
    }

    fn format_row(&mut self, world: &World) {
        let mut digits = itoa::Buffer::new();
        self.line.clear();
        self.line.extend_from_slice(digits.format(world.generation).as_bytes());
        for id in world.species_ids() {
            self.line.push(b',');
            self.line.extend_from_slice(digits.format(world.grid().population_of(id)).as_bytes());
        }
        self.line.push(b'\n');
    }
}

fn header(world: &World) -> io::Result<Vec<u8>> {
    // A spreadsheet would run a label that starts like a formula; after an apostrophe it is text.
    let heading =
        |label: &str| if label.starts_with(['=', '+', '-', '@']) { format!("'{label}") } else { label.into() };
    let labels = world.species().iter().map(|species| heading(species.label.as_str()));
    // Where the separator is a semicolon or a tab, an unquoted label could start a new cell with one.
    let risky = world.species().iter().any(|species| species.label.as_str().contains([';', '\t']));
    let quotes = if risky { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    let mut header = csv::WriterBuilder::new().quote_style(quotes).from_writer(Vec::new());
    header.write_record(std::iter::once("generation".to_owned()).chain(labels))?;
    header.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// The bytes before `row` in the file at `path`, if it starts with `header` and has that row.
fn length_above(path: &Path, header: &[u8], row: &[u8]) -> Option<u64> {
    let mut file = BufReader::new(File::open(path.is_file().then_some(path)?).ok()?);
    let mut line = vec![0; header.len()];
    file.read_exact(&mut line).ok().filter(|()| line == header)?;
    let mut length = header.len() as u64;
    loop {
        line.clear();
        // No row of ours is this long, and another file's line could be of any length.
        let read = file.by_ref().take(8 << 10).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        if line == row {
            return Some(length);
        }
        length += read as u64;
    }
}
