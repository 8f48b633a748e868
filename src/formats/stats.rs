//! Populations by generation, as CSV.

use std::io::{self, Write};

use crate::world::{SpeciesId, World};

/// A column for the generation and one for each species.
pub struct Stats<W> {
    out: W,
    line: Vec<u8>,
}

impl<W: Write> Stats<W> {
    pub fn new(mut out: W, world: &World) -> io::Result<Self> {
        // A spreadsheet would run a label that starts like a formula; after an apostrophe it is text.
        let heading =
            |label: &str| if label.starts_with(['=', '+', '-', '@']) { format!("'{label}") } else { label.into() };
        let labels = world.species.iter().map(|species| heading(species.label.as_str()));
        // Where the separator is a semicolon or a tab, an unquoted label could start a new cell with one.
        let risky = world.species.iter().any(|species| species.label.as_str().contains([';', '\t']));
        let quotes = if risky { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut header = csv::WriterBuilder::new().quote_style(quotes).from_writer(&mut out);
        header.write_record(std::iter::once("generation".to_owned()).chain(labels))?;
        header.flush()?;
        drop(header);
        Ok(Self { out, line: Vec::new() })
    }

    pub fn add(&mut self, world: &World) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        self.line.clear();
        self.line.extend_from_slice(digits.format(world.generation).as_bytes());
        for id in 0..world.species.len() {
            self.line.push(b',');
            self.line.extend_from_slice(digits.format(world.grid.population_of(id as SpeciesId)).as_bytes());
        }
        self.line.push(b'\n');
        self.out.write_all(&self.line)
    }
}
