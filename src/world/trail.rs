//! Chains of remains, which players see as the fading trail of one species.

use super::{Label, MAX_SPECIES, Rule, Species, SpeciesId, World, spare_labels};

/// For each species, its trail, nearest first.
///
/// A link of a trail lasts one generation, is left by one species only, and neither eats nor is eaten.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trails(Vec<Vec<SpeciesId>>);

impl Trails {
    pub fn of(species: &[Species]) -> Self {
        // A species' own label, and one that the world lacks, mean nothing.
        let find = |named_by: &Species, label: &Label| {
            species.binary_search_by(|one| one.label.cmp(label)).ok().filter(|_| named_by.label != *label)
        };
        let mut is_link: Vec<bool> = species.iter().map(|one| one.rule == Rule::FLEETING && !one.terrain).collect();
        for (eater, one) in species.iter().enumerate() {
            for prey in one.eats.iter().filter_map(|label| find(one, label)) {
                is_link[eater] = false;
                is_link[prey] = false;
            }
        }
        let remains: Vec<Option<usize>> = species.iter().map(|one| find(one, one.leaves.as_ref()?)).collect();
        let mut times_left = vec![0; species.len()];
        remains.iter().flatten().for_each(|&id| times_left[id] += 1);
        is_link.iter_mut().zip(times_left).for_each(|(is_link, times)| *is_link &= times == 1);
        let next_link = |id: &usize| remains[*id].filter(|&next| is_link[next]);
        let trail = |head: usize| {
            let first = next_link(&head).filter(|_| !is_link[head]);
            std::iter::successors(first, next_link).map(|id| id as SpeciesId).collect()
        };
        Self((0..species.len()).map(trail).collect())
    }

    pub fn behind(&self, head: SpeciesId) -> &[SpeciesId] {
        self.0.get(usize::from(head)).map_or(&[], Vec::as_slice)
    }

    /// For each species, the one whose trail it is part of, or else itself.
    pub fn owners(&self) -> Vec<SpeciesId> {
        let mut owners: Vec<SpeciesId> = (0..self.0.len()).map(|id| id as SpeciesId).collect();
        for (trail, head) in self.0.iter().zip(0..=SpeciesId::MAX) {
            trail.iter().for_each(|&link| owners[usize::from(link)] = head);
        }
        owners
    }

    /// The species that are part of no trail.
    pub fn heads(&self) -> Vec<SpeciesId> {
        self.owners().into_iter().zip(0..=SpeciesId::MAX).filter(|(owner, id)| owner == id).map(|(_, id)| id).collect()
    }
}

impl World {
    pub fn trails(&self) -> Trails {
        Trails::of(self.species())
    }

    /// The species that are neither terrain nor part of a trail.
    pub fn living_species(&self) -> Vec<SpeciesId> {
        self.trails().heads().into_iter().filter(|&id| !self.species()[usize::from(id)].terrain).collect()
    }

    fn is_head(&self, id: SpeciesId) -> bool {
        self.trails().owners().get(usize::from(id)) == Some(&id)
    }

    /// What `head` leaves once its trail has faded.
    pub fn lasting_remains_of(&self, head: SpeciesId) -> Option<SpeciesId> {
        self.remains_of(*self.trails().behind(head).last().unwrap_or(&head))
    }

    /// Gives `head` a trail of `length` links, or as many as there is room for, which ends in `remains`. Ids may shift.
    ///
    /// A link has no trail of its own, and is no end for the trail it is part of.
    pub fn set_trail(&mut self, head: &Label, length: usize, remains: Option<Label>) {
        let Some(id) = self.find_species(head).filter(|&id| self.is_head(id)) else { return };
        let label_of = |&id: &SpeciesId| self.species()[usize::from(id)].label.clone();
        let mut links: Vec<Label> = self.trails().behind(id).iter().map(label_of).collect();
        let remains = remains.filter(|label| self.find_species(label).is_some() && !links.contains(label));
        let length = length.min(MAX_SPECIES);
        for spare in links.split_off(length.min(links.len())) {
            self.find_species(&spare).into_iter().for_each(|id| self.remove_species(id));
        }
        // A loose reference would come to mean a new link with its label.
        let is_unnamed =
            |label: &Label| self.species().iter().flat_map(Species::references).all(|named| named != label);
        let new: Vec<Label> = spare_labels(self.species()).filter(is_unnamed).take(length - links.len()).collect();
        let link = |label: &Label| Species { rule: Rule::FLEETING, ..Species::new(label.clone()) };
        links.extend(new.into_iter().take_while(|label| self.insert_species(link(label)).is_some()));
        let leavers = std::iter::once(head).chain(&links);
        for (leaver, left) in leavers.zip(links.iter().cloned().map(Some).chain([remains])) {
            if let Some(id) = self.find_species(leaver) {
                self.species_mut()[usize::from(id)].leaves = left.filter(|left| left != leaver);
            }
        }
    }

    /// Removes a species with its trail, which would otherwise become a species of its own. A link is left alone.
    pub fn remove_with_trail(&mut self, head: SpeciesId) {
        if !self.is_head(head) {
            return;
        }
        let label = self.species()[usize::from(head)].label.clone();
        self.set_trail(&label, 0, None);
        self.find_species(&label).into_iter().for_each(|id| self.remove_species(id));
    }
}
