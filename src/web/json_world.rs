//! A world as JSON: rows of numbers, where 0 is empty and `n` is the `n`th species.

use std::fmt;

use axum::response::Response;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Refusal, answer::with_type, limits::MAX_GRID_CELLS, query::Origin, warnings::Note};
use crate::{
    formats::{MAX_NAME, Property, ReadError, check_references, quote, storable},
    picture::Palette,
    world::{
        About, Bite, CellGrid, EMPTY, Edges, Label, MAX_ITERATIONS, MAX_SIDE, MAX_SPECIES, Species, SpeciesId, World,
    },
};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct JsonWorld {
    grid: Vec<Vec<Cell>>,
    #[serde(default = "one")]
    pub iterations: u64,
    /// What is left of a file's iterations, which `iterations` count down.
    #[serde(default, skip_serializing_if = "is_default")]
    remaining: u64,
    #[serde(default)]
    edges: FiniteEdges,
    #[serde(default)]
    pub seed: u32,
    #[serde(default)]
    generation: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    invasion: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    origin: Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub species: Option<Vec<Kind>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<About>,
    /// In answers. A request may have them too, to no effect, so that an answer can be sent again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Note>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one() -> u64 {
    1
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum FiniteEdges {
    Wall,
    #[default]
    Wrap,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    label: Option<String>,
    name: Option<String>,
    color: Option<String>,
    rule: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    eats: Vec<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bite: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Word>,
    #[serde(default, skip_serializing_if = "is_default")]
    terrain: bool,
    /// In answers: the name and colour to show, with the palette's filled in.
    look: Option<(String, String)>,
}

/// A label or a bite. Most are digits, so they may come without quotes.
#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a string or a whole number")]
enum Word {
    Text(String),
    Number(u64),
}

impl Word {
    fn of(label: &Label) -> Self {
        Self::Text(label.as_str().into())
    }

    fn text(&self) -> String {
        match self {
            Self::Text(text) => storable(text),
            Self::Number(number) => number.to_string(),
        }
    }
}

#[derive(Clone, Copy, Serialize)]
struct Cell(u8);

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Cell;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a cell: a whole number from 0 to 255, true or false")
            }

            fn visit_bool<E>(self, is_alive: bool) -> Result<Cell, E> {
                Ok(Cell(is_alive.into()))
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Cell, E> {
                number.try_into().map(Cell).map_err(|_| E::invalid_value(de::Unexpected::Unsigned(number), &self))
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

fn check_size(width: usize, height: usize) -> Result<(), Refusal> {
    if width.max(height) > MAX_SIDE as usize || (width * height) as u64 > MAX_GRID_CELLS {
        return Err(Refusal::too_large(format!(
            "a grid of {width} × {height} is past the limit of 1,048,576 cells, or of 65,536 a side"
        )));
    }
    Ok(())
}

impl Kind {
    fn apply(&self, species: &mut Species) -> Result<(), Refusal> {
        if let Some(text) = [&self.label, &self.name].into_iter().flatten().find(|text| text.chars().count() > MAX_NAME)
        {
            return Err(Refusal::bad(format!("species: {} is past the limit of 256 characters", quote(text))));
        }
        if let Some(label) = &self.label {
            species.label = Label::new(&storable(label));
        }
        let name = self.name.as_deref().map(storable);
        let bite = self.bite.as_ref().map(Word::text);
        let leaves = self.leaves.as_ref().map(Word::text);
        let fields = [
            ("name", name.as_deref()),
            ("color", self.color.as_deref()),
            ("rule", self.rule.as_deref()),
            ("bite", bite.as_deref()),
            ("leaves", leaves.as_deref()),
        ];
        species.eats = self.eats.iter().map(|prey| Label::new(&prey.text())).collect();
        species.terrain = self.terrain;
        Property::set_all(species, &fields).map_err(bad_species)
    }
}

fn bad_species(error: ReadError) -> Refusal {
    Refusal::bad(format!("species: {error}"))
}

impl JsonWorld {
    /// Whether it is done sooner than another thread could be asked to.
    pub fn is_trivial(&self) -> bool {
        self.iterations <= 16
            && self.grid.len() <= 128
            && self.grid.iter().all(|row| row.len() <= 256 && row.iter().all(|cell| cell.0 <= 16))
    }

    pub fn world(&self) -> Result<World, Refusal> {
        let width = self.grid.first().map_or(0, Vec::len);
        let height = self.grid.len();
        if let Some((y, row)) = self.grid.iter().enumerate().find(|(_, row)| row.len() != width) {
            return Err(Refusal::bad(format!("grid: row {y} has {} cells, but row 0 has {width}", row.len())));
        }
        let kinds = self.species.as_deref().unwrap_or_default();
        if width == 0 || kinds.len() > MAX_SPECIES {
            return Err(Refusal::bad("a world needs a grid of at least one cell, and has at most 255 species"));
        }
        check_size(width, height)?;
        let mut grid = CellGrid::new(width as u32, height as u32);
        for (y, row) in (0..).zip(&self.grid) {
            grid.add_row(0, y, &row.iter().map(|cell| cell.0.checked_sub(1).unwrap_or(EMPTY)).collect::<Vec<_>>());
        }
        let highest = self.grid.iter().flatten().map(|cell| cell.0).max().unwrap_or(0);
        let mut world = World::new(grid, usize::from(highest).max(kinds.len()).max(1));
        kinds.iter().zip(world.species_mut()).try_for_each(|(kind, species)| kind.apply(species))?;
        if !world.species().is_sorted_by(|a, b| a.label < b.label) {
            return Err(Refusal::bad("species: labels must differ and be in order, whole numbers first"));
        }
        check_references(&world, |_| None).map_err(bad_species)?;
        if self.remaining > MAX_ITERATIONS {
            return Err(Refusal::bad("remaining must be at most 2^63 - 1"));
        }
        Ok(World {
            edges: if self.edges == FiniteEdges::Wrap { Edges::Wrap } else { Edges::Wall },
            about: self.about.clone().unwrap_or_default(),
            counts_from_one: self.origin.is_one,
            invasion: self.invasion,
            seed: self.seed,
            generation: self.generation,
            iterations: self.remaining,
            ..world
        })
    }

    /// An open world is given walls, some way from its life.
    pub fn of(world: &World, iterations: u64, with_species: bool) -> Result<Self, Refusal> {
        check_size(world.frame().width() as usize, world.frame().height() as usize)?;
        let mut world = world.without_loose_references().into_owned();
        world.set_edges(if world.edges == Edges::Wrap { Edges::Wrap } else { Edges::Wall });
        let width = world.grid().width() as usize;
        let height = world.grid().height() as usize;
        check_size(width, height)?;
        let mut grid = vec![vec![Cell(0); width]; height];
        world.grid().for_each(world.grid().area(), |x, y, species| grid[y as usize][x as usize] = Cell(species + 1));
        let kinds = || {
            let palette = Palette::of(world.species());
            let kind = |(id, species): (SpeciesId, &Species)| Kind {
                label: Some(species.label.as_str().into()),
                name: species.name.clone(),
                color: species.color.map(|color| color.to_string()),
                rule: Some(species.rule.to_string()),
                eats: species.eats.iter().map(Word::of).collect(),
                bite: (species.bite != Bite::default()).then(|| Word::Text(species.bite.to_string())),
                leaves: species.leaves.as_ref().map(Word::of),
                terrain: species.terrain,
                look: Some((palette.name(id).into(), palette.color(id).to_string())),
            };
            (0..=SpeciesId::MAX).zip(world.species()).map(kind).collect()
        };
        Ok(Self {
            grid,
            iterations,
            remaining: world.iterations,
            origin: Origin { is_one: world.counts_from_one },
            warnings: Vec::new(),
            edges: if world.edges == Edges::Wrap { FiniteEdges::Wrap } else { FiniteEdges::Wall },
            seed: world.seed,
            generation: world.generation,
            invasion: world.invasion,
            species: with_species.then(kinds),
            about: Some(world.about).filter(|about| *about != About::default()),
        })
    }

    pub fn into_response(self) -> Response {
        with_type("application/json", serde_json::to_vec(&self).unwrap_or_default())
    }
}
