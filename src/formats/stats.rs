//! Populations by generation, as CSV.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use super::{Replacement, atomic::names_a_stream, back_up};
use crate::world::{SpeciesId, World};

/// No line of ours is this long, and another file's could be of any length.
const MAX_LINE: u64 = 1 << 20;

/// A file with a column for the generation and one for each species.
pub struct Stats {
    path: PathBuf,
    file: Replacement,
    columns: Vec<SpeciesId>,
    line: Vec<u8>,
    /// The rest of the file being replaced, for as long as the new rows repeat it.
    old: Option<OldLines>,
    drops_old_lines: bool,
}

impl Stats {
    /// Starts with the present generation. A file that has that very row is the same run's, and keeps the rows above.
    pub fn begin(path: &Path, world: &World) -> io::Result<Self> {
        let has_old_lines = !names_a_stream(path) && path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
        if has_old_lines && let Some(stats) = Self::resume(path, world)? {
            return Ok(stats);
        }
        let mut stats = Self::new(path, world.species_ids().collect(), &header(world)?)?;
        stats.drops_old_lines = has_old_lines;
        stats.add(world)?;
        Ok(stats)
    }

    fn new(path: &Path, columns: Vec<SpeciesId>, header: &[u8]) -> io::Result<Self> {
        let mut file = Replacement::begin(path)?;
        file.write_all(header)?;
        Ok(Self { path: path.into(), file, columns, line: Vec::new(), old: None, drops_old_lines: false })
    }

    fn resume(path: &Path, world: &World) -> io::Result<Option<Self>> {
        let mut old = OldLines { file: BufReader::new(File::open(path)?), line: Vec::new() };
        let Some(header) = old.read()? else { return Ok(None) };
        let Some(columns) = columns_under(header, world) else { return Ok(None) };
        let mut stats = Self::new(path, columns, header)?;
        stats.format_row(world);
        while let Some(line) = old.read()? {
            stats.file.write_all(line)?;
            if line == stats.line {
                return Ok(Some(Self { old: Some(old), ..stats }));
            }
        }
        Ok(None)
    }

    pub fn add(&mut self, world: &World) -> io::Result<()> {
        self.format_row(world);
        self.write_row()
    }

    /// A world's populations, for the rows of later generations that have the same.
    pub fn populations(&self, world: &World) -> Populations {
        let mut text = Vec::new();
        push_populations(&mut text, &self.columns, world);
        Populations(text)
    }

    pub fn repeat(&mut self, generation: u64, populations: &Populations) -> io::Result<()> {
        self.begin_row(generation);
        self.line.extend_from_slice(&populations.0);
        self.write_row()
    }

    fn write_row(&mut self) -> io::Result<()> {
        if let Some(old) = &mut self.old {
            let is_repeated = old.read()?.map(|line| line == self.line);
            self.drops_old_lines = is_repeated == Some(false);
            self.old.take_if(|_| is_repeated != Some(true));
        }
        self.file.write_all(&self.line)
    }

    /// If the old file has lines that the new one lacks, it is kept under the name returned.
    pub fn commit(self) -> io::Result<Option<PathBuf>> {
        let has_more = self.old.map_or(Ok(false), |mut old| old.read().map(|line| line.is_some()))?;
        let backup = (self.drops_old_lines || has_more).then(|| back_up(&self.path)).transpose()?;
        self.file.commit()?;
        Ok(backup)
    }

    fn format_row(&mut self, world: &World) {
        self.begin_row(world.generation);
        push_populations(&mut self.line, &self.columns, world);
    }

    fn begin_row(&mut self, generation: u64) {
        self.line.clear();
        self.line.extend_from_slice(itoa::Buffer::new().format(generation).as_bytes());
    }
}

/// A row after its generation.
pub struct Populations(Vec<u8>);

fn push_populations(line: &mut Vec<u8>, columns: &[SpeciesId], world: &World) {
    for &id in columns {
        line.push(b',');
        line.extend_from_slice(itoa::Buffer::new().format(world.grid().population_of(id)).as_bytes());
    }
    line.push(b'\n');
}

struct OldLines {
    file: BufReader<File>,
    line: Vec<u8>,
}

impl OldLines {
    /// The next line that is not blank, ending in LF whatever it ended in.
    fn read(&mut self) -> io::Result<Option<&[u8]>> {
        self.line.clear();
        while self.line.is_empty() {
            if self.file.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.line)? == 0 {
                return Ok(None);
            }
            self.line.truncate(self.line.trim_ascii_end().len());
        }
        self.line.push(b'\n');
        Ok(Some(&self.line))
    }
}

/// The species of each column, if the header can be this world's. Classic XML forgets the label of a species that has
/// died out, so such a species takes a column that no other claims.
fn columns_under(header: &[u8], world: &World) -> Option<Vec<SpeciesId>> {
    let names = csv::Reader::from_reader(header).headers().ok()?.clone();
    if names.get(0) != Some("generation") || names.len() != world.species().len() + 1 {
        return None;
    }
    let mut unplaced: Vec<(SpeciesId, String)> = world.species_ids().zip(headings(world)).collect();
    let claim = |name: &str| Some(unplaced.remove(unplaced.iter().position(|(_, heading)| heading == name)?).0);
    let claimed: Vec<_> = names.iter().skip(1).map(claim).collect();
    let mut extinct = unplaced.into_iter().map(|(id, _)| id).filter(|&id| world.grid().population_of(id) == 0);
    claimed.into_iter().map(|id| id.or_else(|| extinct.next())).collect()
}

fn headings(world: &World) -> impl Iterator<Item = String> {
    world.species().iter().map(|species| as_text(species.label.as_str()))
}

/// A spreadsheet would run a heading that starts like a formula; after an apostrophe it is text.
fn as_text(heading: &str) -> String {
    if heading.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{heading}") } else { heading.into() }
}

fn header(world: &World) -> io::Result<Vec<u8>> {
    let labels = world.species().iter().map(|species| species.label.as_str());
    csv_header(&std::iter::once("generation").chain(labels).map(String::from).collect::<Vec<_>>())
}

/// The first line of a CSV file, in which every heading stays text.
pub fn csv_header(headings: &[String]) -> io::Result<Vec<u8>> {
    // Where the separator is a semicolon or a tab, an unquoted heading could start a new cell with one.
    let risky = headings.iter().any(|heading| heading.contains([';', '\t']));
    let quotes = if risky { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    let mut header = csv::WriterBuilder::new().quote_style(quotes).from_writer(Vec::new());
    header.write_record(headings.iter().map(|heading| as_text(heading)))?;
    header.into_inner().map_err(csv::IntoInnerError::into_error)
}
