//! Finding a place in a world for the species of a pattern from elsewhere.

use crate::world::{Label, Species, SpeciesId, World};

/// What each species of `pattern` is in `world`, which gains those it needs while it has room. Any beyond that are
/// `fallback`.
pub fn adopt(world: &mut World, pattern: &World, fallback: &Label) -> Vec<Option<SpeciesId>> {
    let by_name = if pattern.has_ecology() { namesakes(world, pattern) } else { None };
    by_name.unwrap_or_else(|| {
        let labels = labels_in(world, pattern);
        labels.iter().map(|label| world.find_species(label).or(world.find_species(fallback))).collect()
    })
}

/// By name, if all that live in the pattern are found so. A trail is cut to the length that it has here.
fn namesakes(world: &World, pattern: &World) -> Option<Vec<Option<SpeciesId>>> {
    let our_trails = world.trails();
    let their_trails = pattern.trails();
    let mut ids = vec![None; pattern.species().len()];
    for head in their_trails.heads() {
        let ours = pattern.species()[usize::from(head)].name.as_deref().and_then(|name| world.find_named(name));
        if ours.is_none() && pattern.grid().population_of(head) > 0 {
            return None;
        }
        ids[usize::from(head)] = ours;
        for (&theirs, &link) in their_trails.behind(head).iter().zip(ours.map_or(&[][..], |id| our_trails.behind(id))) {
            ids[usize::from(theirs)] = Some(link);
        }
    }
    ids.iter().any(Option::is_some).then_some(ids)
}

fn labels_in(world: &mut World, pattern: &World) -> Vec<Label> {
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

/// Whether the species of `world` with these labels behave like the pattern's.
fn has_web(world: &World, pattern: &World, labels: &[Label]) -> bool {
    relabelled(pattern, labels).all(|theirs| {
        let ours = world.find_species(&theirs.label).map(|id| &world.species()[usize::from(id)]);
        ours.is_some_and(|ours| ours.behaves_like(&theirs))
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
