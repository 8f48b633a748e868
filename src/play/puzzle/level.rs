//! A puzzle as its file describes it. `docs/puzzles.md` has the format.

use std::{io::Read, path::Path, sync::LazyLock};

use serde::Deserialize;

use crate::{
    formats::{self, Property, ReadOptions, excerpt, quote},
    play::{
        edit::{self, Point, Turn},
        library,
    },
    world::{CellGrid, Edges, Label, Progress, Rect, Species, SpeciesId, World},
};

const MAX_FILE: u64 = 1 << 20;
const MAX_SIDE: u32 = 256;
const MAX_GENERATIONS: u64 = 10_000;
const MAX_BUDGET: usize = 100;
const MAX_CONDITIONS: usize = 32;

/// Left, top, width and height.
type AreaEntry = (u16, u16, u16, u16);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: String,
    goal: String,
    #[serde(default)]
    hint: String,
    board: String,
    wraps: Option<bool>,
    invasion: Option<bool>,
    #[serde(default)]
    seed: u32,
    #[serde(default)]
    species: Vec<SpeciesEntry>,
    #[serde(default = "first_species")]
    plays: u32,
    piece: Option<String>,
    #[serde(default)]
    covers: Vec<u32>,
    area: AreaEntry,
    budget: usize,
    par: usize,
    generations: u64,
    condition: Vec<ConditionEntry>,
    #[serde(default)]
    solution: Vec<(i32, i32, u8)>,
}

fn first_species() -> u32 {
    1
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpeciesEntry {
    number: u32,
    name: Option<String>,
    color: Option<String>,
    rule: Option<String>,
    eats: Option<Vec<u32>>,
    bite: Option<String>,
    leaves: Option<u32>,
    terrain: Option<bool>,
    note: Option<String>,
}

impl SpeciesEntry {
    /// Whatever the entry leaves out stays as the board has it.
    fn apply(&self, species: &mut Species) -> Result<(), String> {
        let name = self.name.as_deref().map(|name| excerpt(name, 40));
        let texts = [
            ("name", name.as_deref()),
            ("color", self.color.as_deref()),
            ("rule", self.rule.as_deref()),
            ("bite", self.bite.as_deref()),
        ];
        Property::set_all(species, &texts).map_err(|error| error.message)?;
        let others = [
            self.eats.as_ref().map(|prey| Property::Eats(prey.iter().copied().map(Label::from).collect())),
            self.leaves.map(|remains| Property::Leaves(Some(remains.into()))),
            self.terrain.map(Property::Terrain),
        ];
        others.into_iter().flatten().for_each(|property| property.set(species));
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConditionEntry {
    species: u32,
    area: Option<AreaEntry>,
    at_least: Option<u64>,
    at_most: Option<u64>,
    #[serde(default)]
    when: When,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    /// At the last generation.
    #[default]
    End,
    /// At some generation after the start.
    Once,
    /// At every generation after the start.
    Always,
}

/// A count of one species, in an area or anywhere, that must lie in a range.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub species: SpeciesId,
    pub area: Option<Rect>,
    pub count: std::ops::RangeInclusive<u64>,
    pub when: When,
}

impl Condition {
    pub fn measure(&self, grid: &CellGrid) -> u64 {
        let Some(area) = self.area else { return grid.population_of(self.species) };
        let mut count = 0;
        grid.for_each(area, |_, _, species| count += u64::from(species == self.species));
        count
    }
}

/// One piece on the board: its middle, and how it is turned.
pub type Piece = (Point, Turn);

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub name: String,
    pub goal: String,
    pub hint: String,
    pub world: World,
    pub plays: SpeciesId,
    /// What the player places: a single cell, or a named pattern.
    pub piece: CellGrid,
    pub piece_name: String,
    /// The species that a piece may be put on top of.
    pub covers: Vec<SpeciesId>,
    /// What the briefing says of some species.
    pub notes: Vec<(SpeciesId, String)>,
    pub area: Rect,
    pub budget: usize,
    pub par: usize,
    pub generations: u64,
    pub conditions: Vec<Condition>,
    pub solution: Vec<Piece>,
}

fn require(holds: bool, otherwise: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

impl File {
    /// The board, with as many species as the file mentions.
    fn world(&self) -> Result<World, String> {
        let options = ReadOptions { seed: Some(self.seed), max_bytes: 8 << 20, ..ReadOptions::default() };
        let mut world = formats::read(self.board.as_bytes(), None, &options, &Progress::new())
            .map_err(|error| format!("board, {error}"))?
            .world;
        require(
            world.grid().area().longer_side() <= MAX_SIDE,
            "the board must be finite, with at most 256 cells a side",
        )?;
        world.edges = if self.wraps == Some(true) { Edges::Wrap } else { Edges::Wall };
        world.invasion = self.invasion.unwrap_or(world.invasion);
        world.generation = 0;
        let numbers = self
            .species
            .iter()
            .map(|entry| entry.number)
            .chain(self.condition.iter().map(|entry| entry.species))
            .chain(self.covers.iter().copied())
            .chain([self.plays]);
        for number in numbers {
            require((1..=9).contains(&number), format!("species {number} must be a number from 1 to 9"))?;
            while world.find_species(&Label::from(number)).is_none() {
                world.add_species().ok_or("the board has too many species")?;
            }
        }
        for entry in &self.species {
            let id = species_id(&world, entry.number);
            entry.apply(&mut world.species_mut()[usize::from(id)])?;
        }
        formats::check_references(&world, |_| None).map_err(|error| error.message)?;
        Ok(world)
    }
}

fn species_id(world: &World, number: u32) -> SpeciesId {
    world.find_species(&Label::from(number)).unwrap_or(0)
}

impl Level {
    pub fn parse(text: &str) -> Result<Self, String> {
        let file: File = toml::from_str(text).map_err(|error| {
            let line = error
                .span()
                .and_then(|span| text.get(..span.start))
                .map_or(1, |before| before.matches('\n').count() + 1);
            format!("line {line}: {}", excerpt(error.message(), 300))
        })?;
        let world = file.world()?;
        let rect = |(left, top, width, height): AreaEntry| {
            let area = Rect::new(left.into(), top.into(), width.into(), height.into());
            let size = format!("{} × {}", world.grid().width(), world.grid().height());
            require(
                area.cells() > 0 && world.grid().area().encloses(area),
                format!("the area [{left}, {top}, {width}, {height}] must lie on the board of {size}"),
            )
            .map(|()| area)
        };
        require(
            (1..=file.budget).contains(&file.par) && file.budget <= MAX_BUDGET,
            "par must be from 1 to the budget, and the budget at most 100",
        )?;
        require((1..=MAX_GENERATIONS).contains(&file.generations), "generations must be from 1 to 10,000")?;
        require((1..=MAX_CONDITIONS).contains(&file.condition.len()), "a level needs from 1 to 32 conditions")?;
        let condition = |entry: &ConditionEntry| {
            let count = entry.at_least.unwrap_or(0)..=entry.at_most.unwrap_or(u64::MAX);
            require(
                !count.is_empty() && count != (0..=u64::MAX),
                "a condition needs at_least, at_most, or both in that order",
            )?;
            Ok(Condition {
                species: species_id(&world, entry.species),
                area: entry.area.map(rect).transpose()?,
                count,
                when: entry.when,
            })
        };
        let note = |entry: &SpeciesEntry| Some((species_id(&world, entry.number), excerpt(entry.note.as_ref()?, 120)));
        let plays = species_id(&world, file.plays);
        let (piece_name, piece) = match &file.piece {
            Some(name) => {
                let pattern =
                    library::find(name).ok_or_else(|| format!("the piece {} is not in the library", quote(name)))?;
                (pattern.name.clone(), pattern.cells.clone())
            }
            None => ("Cell".into(), formats::parse("O").map_err(|error| error.to_string())?.grid().clone()),
        };
        Ok(Self {
            name: excerpt(&file.name, 60),
            goal: excerpt(&file.goal, 300),
            hint: excerpt(&file.hint, 500),
            piece: edit::recoloured(&piece, plays),
            piece_name,
            covers: file.covers.iter().map(|&number| species_id(&world, number)).collect(),
            notes: file.species.iter().filter_map(note).collect(),
            plays,
            area: rect(file.area)?,
            budget: file.budget,
            par: file.par,
            generations: file.generations,
            conditions: file.condition.iter().map(condition).collect::<Result<_, String>>()?,
            solution: file.solution.iter().map(|&(x, y, turn)| ((x, y), Turn::nth(turn))).collect(),
            world,
        })
    }

    pub fn open(path: &Path) -> Result<Self, String> {
        let mut text = String::new();
        let read = |file| encoding_rs_io::DecodeReaderBytes::new(file).take(MAX_FILE + 1).read_to_string(&mut text);
        let size = std::fs::File::open(path).and_then(read).map_err(|error| error.to_string())?;
        require(size as u64 <= MAX_FILE, "the file is larger than the limit of 1 MiB")?;
        Self::parse(&text)
    }

    /// Three at par or under, two for one more, and one otherwise.
    pub fn stars(&self, pieces: usize) -> u8 {
        3 - pieces.saturating_sub(self.par).min(2) as u8
    }
}

macro_rules! embedded {
    ($($name:literal)*) => { [$(include_str!(concat!("../../../assets/puzzles/", $name, ".toml"))),*] };
}

/// The built-in levels, in rising order.
pub fn levels() -> &'static [Level] {
    static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
        let files = embedded!(
            "good-company" "three-parents" "strangers" "in-the-way" "invasion" "special-delivery" "roadblock"
            "vanishing-act" "flat-pack" "crossroads" "needles-eye" "head-on" "rescue" "big-bang"
            "the-long-way-round" "bowling" "plug-the-leak" "spanner-in-the-works" "table-manners" "supernova"
            "threes-company" "firebreak" "second-helping" "draw-the-line" "crop-rotation" "deadwood" "photo-finish"
            "one-way-street" "veto" "scorched-earth"
        );
        files.iter().map(|text| Level::parse(text).expect("the built-in levels are valid")).collect()
    });
    &LEVELS
}
