//! A world's cells together with its species, kept so that every organism is of one of them.

use std::ops::{Deref, DerefMut};

use super::{CellGrid, MAX_SPECIES, Species, SpeciesId, World, spare_labels};

/// Opaque, so that neither part can be changed without the other. [`World`] has the ways to reach them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inhabitants {
    grid: CellGrid,
    /// In label order, and never empty.
    species: Vec<Species>,
}

impl Inhabitants {
    /// `species` must be in label order. Organisms of any other are left out.
    pub fn new(mut grid: CellGrid, mut species: Vec<Species>) -> Self {
        species.truncate(MAX_SPECIES);
        if species.is_empty() {
            species.push(Species::new(1.into()));
        }
        remove_strangers(&mut grid, species.len());
        Self { grid, species }
    }
}

fn remove_strangers(grid: &mut CellGrid, species: usize) {
    if grid.species_used() > species {
        grid.relabel(|id| (usize::from(id) < species).then_some(id));
    }
}

/// A world's grid, lent out for changes. Organisms of a species that the world lacks are gone when it is given back.
pub struct CellGridMut<'a>(&'a mut Inhabitants);

impl Deref for CellGridMut<'_> {
    type Target = CellGrid;

    fn deref(&self) -> &CellGrid {
        &self.0.grid
    }
}

impl DerefMut for CellGridMut<'_> {
    fn deref_mut(&mut self) -> &mut CellGrid {
        &mut self.0.grid
    }
}

impl Drop for CellGridMut<'_> {
    fn drop(&mut self) {
        remove_strangers(&mut self.0.grid, self.0.species.len());
    }
}

impl World {
    #[inline]
    pub fn grid(&self) -> &CellGrid {
        &self.inhabitants.grid
    }

    #[inline]
    pub fn grid_mut(&mut self) -> CellGridMut<'_> {
        CellGridMut(&mut self.inhabitants)
    }

    /// The same world with other cells.
    pub fn with_grid(mut self, grid: CellGrid) -> Self {
        *self.grid_mut() = grid;
        self
    }

    /// In label order; a [`SpeciesId`] is a place in this list.
    #[inline]
    pub fn species(&self) -> &[Species] {
        &self.inhabitants.species
    }

    pub fn species_mut(&mut self) -> &mut [Species] {
        &mut self.inhabitants.species
    }

    /// The same world with other species, in label order. Organisms keep their place in that order.
    pub fn with_species(self, species: Vec<Species>) -> Self {
        Self { inhabitants: Inhabitants::new(self.inhabitants.grid, species), ..self }
    }

    /// Adds a species with the lowest unused number as its label, unless the world is full.
    pub fn add_species(&mut self) -> Option<SpeciesId> {
        let label = spare_labels(self.species()).next()?;
        self.insert_species(Species::new(label))
    }

    /// Adds a species, unless the world is full or has its label already.
    pub fn insert_species(&mut self, new: Species) -> Option<SpeciesId> {
        let Inhabitants { grid, species } = &mut self.inhabitants;
        let place = species.binary_search_by(|other| other.label.cmp(&new.label)).err()?;
        let place = (species.len() < MAX_SPECIES).then_some(place as SpeciesId)?;
        if usize::from(place) < grid.species_used() {
            grid.relabel(|id| Some(id + u8::from(id >= place)));
        }
        species.insert(place.into(), new);
        Some(place)
    }

    /// Removes a species, its organisms and every reference to it. The last one stays.
    pub fn remove_species(&mut self, gone: SpeciesId) {
        let Inhabitants { grid, species } = &mut self.inhabitants;
        if species.len() > 1 && usize::from(gone) < species.len() {
            let label = species.remove(gone.into()).label;
            species.iter_mut().for_each(|other| other.retain_references(|named| *named != label));
            grid.relabel(|id| (id != gone).then(|| id - u8::from(id > gone)));
        }
    }
}
