//! Who eats whom and who leaves what, with the labels looked up.

use std::borrow::Cow;

use super::{Label, SpeciesId, World};

impl World {
    /// The species that `id` eats, in label order.
    pub fn prey_of(&self, id: SpeciesId) -> impl Iterator<Item = SpeciesId> {
        let labels = self.species().get(usize::from(id)).into_iter().flat_map(|species| &species.eats);
        labels.filter_map(move |label| self.find_other(id, label))
    }

    /// Whether any species eats `id`.
    pub fn is_prey(&self, id: SpeciesId) -> bool {
        self.species_ids().any(|hunter| self.prey_of(hunter).any(|prey| prey == id))
    }

    /// The species that `id` leaves.
    pub fn remains_of(&self, id: SpeciesId) -> Option<SpeciesId> {
        self.find_other(id, self.species().get(usize::from(id))?.leaves.as_ref()?)
    }

    /// Whether any species eats, leaves remains or is terrain.
    pub fn has_ecology(&self) -> bool {
        self.species().iter().any(|species| species.terrain)
            || self.species_ids().any(|id| self.prey_of(id).next().or(self.remains_of(id)).is_some())
    }

    /// The same world, with no species that eats or leaves itself or one that is not there. Readers refuse those.
    pub fn without_loose_references(&self) -> Cow<'_, Self> {
        let mut world = Cow::Borrowed(self);
        for (id, species) in self.species_ids().zip(self.species()) {
            let holds = |label: &Label| self.find_other(id, label).is_some();
            if !species.references().all(holds) {
                world.to_mut().species_mut()[usize::from(id)].retain_references(holds);
            }
        }
        world
    }

    fn find_other(&self, id: SpeciesId, label: &Label) -> Option<SpeciesId> {
        self.find_species(label).filter(|&other| other != id)
    }
}
