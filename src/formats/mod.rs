//! World files: reading and writing every format as a stream, for the game and the commands alike.

pub mod apgcode;
mod atomic;
mod canvas;
mod draft;
mod error;
mod format;
mod golly_rule;
mod life;
mod macrocell;
mod plaintext;
mod preamble;
mod property;
mod rle;
mod shown;
mod source;
mod stats;
mod tags;
mod text;
mod values;
mod warning;
mod words;
mod xml;

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read, Write},
    path::Path,
    str::FromStr,
};

pub use atomic::{Replacement, back_up, unused_name};
pub use error::{ReadError, Remedy, WriteError};
use flate2::{Compression, write::GzEncoder};
pub use format::{Format, is_gzip};
pub use property::{Property, change_species, check_references};
pub use shown::{excerpt, grouped, quote};
pub use stats::{Stats, csv_header};
pub use warning::{Extra, Warning};
pub use words::{MAX_NAME, storable};

use self::{draft::Draft, source::Source};
use crate::world::{Edges, Label, MAX_MEMORY, MAX_SIDE, Progress, World};

/// A size for a world other than the one its file gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Exact(u32, u32),
    /// The size in the pattern's header.
    Fit,
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match side(width).zip(side(height)) {
            Some((width, height)) => Ok(Self::Exact(width, height)),
            None if text.eq_ignore_ascii_case("fit") => Ok(Self::Fit),
            None => Err("expected a size like 100 or 160x90, with sides from 1 to 65,536"),
        }
    }
}

/// What the user says in place of the file.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    pub iterations: Option<u64>,
    pub seed: Option<u32>,
    pub edges: Option<Edges>,
    pub invasion: Option<bool>,
    /// See [`change_species`].
    pub species: Vec<(Label, Property)>,
    pub size: Option<Size>,
    pub counts_from_one: Option<bool>,
    /// The most memory that the cells may take.
    pub max_bytes: u64,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            iterations: None,
            seed: None,
            edges: None,
            invasion: None,
            species: Vec::new(),
            size: None,
            counts_from_one: None,
            max_bytes: MAX_MEMORY,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub world: World,
    pub format: Format,
    pub warnings: Vec<Warning>,
    pub extras: BTreeSet<Extra>,
    /// Whether neither the file nor the options had a seed, so that one was drawn.
    pub has_fresh_seed: bool,
    /// Whether it is XML without `<kinds>`; see [`Output::classic`].
    pub classic: bool,
}

/// Reads a world in any format, zipped or not. `by_name` decides where the content does not speak for itself.
pub fn read(
    input: impl Read,
    by_name: Option<Format>,
    options: &ReadOptions,
    progress: &Progress,
) -> Result<Loaded, ReadError> {
    let source = &mut Source::new(input, progress)?;
    let format = Format::recognise(source.head(), by_name)?;
    let mut draft = Draft::new(options.max_bytes);
    match format {
        Format::Xml => xml::read(source, &mut draft, options),
        Format::Rle if apgcode::is_code(source.head()) => apgcode::read(source, &mut draft),
        Format::Rle => rle::read(source, &mut draft),
        Format::Macrocell => macrocell::read(source, &mut draft, progress),
        Format::Plaintext => plaintext::read(source, &mut draft, options),
        Format::Life => life::read(source, &mut draft),
        Format::Text => text::read(source, &mut draft),
    }?;
    draft.may_be_garbled |= source.may_be_garbled;
    draft.finish(format, options)
}

/// [`read`] for text at hand, with default options.
pub fn parse(text: &str) -> Result<World, ReadError> {
    read(text.as_bytes(), None, &ReadOptions::default(), &Progress::new()).map(|loaded| loaded.world)
}

pub fn open(path: &Path, options: &ReadOptions, progress: &Progress) -> Result<Loaded, ReadError> {
    let file = File::open(path)?;
    progress.begin(file.metadata()?.len());
    read(file, Format::of_path(path).unwrap_or(None), options, progress)
}

/// How a world is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    pub format: Format,
    pub gzip: bool,
    /// Keeps XML to the classic elements, at the price of the labels of species that have died out.
    pub classic: bool,
}

impl From<Format> for Output {
    fn from(format: Format) -> Self {
        Self { format, gzip: false, classic: false }
    }
}

impl Output {
    /// What `path` asks for, unless `format` says otherwise; XML if neither does.
    pub fn for_path(path: &Path, format: Option<Format>) -> Result<Self, WriteError> {
        let format = if format.is_some() { format } else { Format::of_path(path)? };
        Ok(Self { gzip: is_gzip(path), ..format.unwrap_or_default().into() })
    }

    /// Writes the world without asking what the format would [lose](Format::losses).
    pub fn write(self, out: &mut dyn Write, world: &World) -> io::Result<()> {
        if self.gzip {
            let mut zipped = io::BufWriter::new(GzEncoder::new(out, Compression::new(3)));
            Self { gzip: false, ..self }.write(&mut zipped, world)?;
            return zipped.into_inner()?.finish().map(drop);
        }
        let world = &world.without_loose_references();
        match self.format {
            Format::Xml => xml::write(out, world, self.classic),
            Format::Rle => rle::write(out, world),
            Format::Macrocell => macrocell::write(out, world),
            Format::Plaintext => plaintext::write(out, world),
            Format::Life => life::write(out, world),
            Format::Text => text::write(out, world),
        }
    }

    /// The whole file in memory.
    pub fn to_bytes(self, world: &World) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, world).expect("writing to memory does not fail");
        bytes
    }

    /// [`Self::to_bytes`] as text, for an output that is not zipped.
    pub fn to_text(self, world: &World) -> String {
        String::from_utf8_lossy(&self.to_bytes(world)).into_owned()
    }

    /// Replaces the file at `path` atomically, unless `progress` is cancelled first. Returns the settings dropped.
    pub fn save(self, path: &Path, world: &World, progress: &Progress) -> Result<Vec<&'static str>, WriteError> {
        let losses = self.format.losses(world)?;
        let mut file = Replacement::begin(path)?;
        self.write(&mut progress.watch(&mut file), world)?;
        file.commit()?;
        Ok(losses)
    }
}
