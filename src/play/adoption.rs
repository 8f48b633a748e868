//! Finding a place in a world for the species of a pattern from elsewhere.

use crate::world::{Label, Species, World};

/// The label that each species of `pattern` has in `world`, which gains those it needs while it has room.
pub fn adopt(world: &mut World, pattern: &World) -> Vec<Label> {
    let own_labels: Vec<Label> = pattern.species().iter().map(|species| species.label.clone()).collect();
    if !pattern.has_ecology() {
        let living = pattern.species().iter().zip(pattern.populations()).filter(|(_, count)| *count > 0);
        living.for_each(|(species, _)| _ = world.insert_species(species.clone()));
        return own_labels;
    }
    // A food web only works whole, and a label that the world uses for something else would break it.
    let neighbours = world.species().windows(own_labels.len());
    let runs = neighbours.map(|run| run.iter().map(|species| species.label.clone()).collect());
    if let Some(labels) = std::iter::once(own_labels.clone()).chain(runs).find(|labels| has_web(world, pattern, labels))
    {
        return labels;
    }
    let numbers = world.species().iter().filter_map(|species| species.label.as_str().parse::<u16>().ok());
    let after_last = u32::from(numbers.max().unwrap_or(0)) + 1;
    let unused = (after_last..).map(Label::from).filter(|label| world.find_species(label).is_none());
    let labels: Vec<Label> = unused.take(own_labels.len()).collect();
    relabelled(pattern, &labels).for_each(|species| _ = world.insert_species(species));
    labels
}

/// Whether the species of `world` with these labels are the pattern's, by name or by behaviour.
fn has_web(world: &World, pattern: &World, labels: &[Label]) -> bool {
    relabelled(pattern, labels).all(|theirs| {
        let ours = world.find_species(&theirs.label).map(|id| &world.species()[usize::from(id)]);
        ours.is_some_and(|ours| (ours.name.is_some() && ours.name == theirs.name) || ours.behaves_like(&theirs))
    })
}

fn relabelled(pattern: &World, labels: &[Label]) -> impl Iterator<Item = Species> {
    let label_of = |id: u8| labels[usize::from(id)].clone();
    pattern.species_ids().map(move |id| Species {
        label: label_of(id),
        eats: pattern.prey_of(id).map(label_of).collect(),
        leaves: pattern.remains_of(id).map(label_of),
        ..pattern.species()[usize::from(id)].clone()
    })
}
