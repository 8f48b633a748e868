//! `kindred run` on worlds with eating and remains: a 1024² torus, 1,000 generations, RLE in and out.

use kindred::{
    formats::parse,
    world::{Edges::Wrap, Layout::Mixed, Seeding, World},
};

use crate::{
    golly,
    measure::{Bench, soup, with_rules},
};

const SIDE: u32 = 1024;

pub fn measure(bench: &Bench) {
    let run = |world: &World| bench.time_run("rle", world, 1000);
    for rule in ["345/2/4", "/2/3"] {
        bench.row(&format!("ecology: Generations {rule}"), || {
            let ours = run(&golly_soup(rule));
            golly::compare(ours, golly::time_algorithm(bench, "Generations", &bench.path("in.rle"), 1000))
        });
    }
    let against_life = |name: &str, world: &dyn Fn() -> World| {
        bench.row(&format!("ecology: {name}, against 4 Life species mixed"), || {
            let [ours, life] = [world(), soup((SIDE, SIDE), 4, Mixed, Wrap)].map(|world| run(&world));
            format!("{ours:>9.1?}  against {life:.1?}: {:.2} times", ours.div_duration_f64(life))
        });
    };
    against_life("a food chain", &food_chain);
    against_life("spirals", &spirals);
    against_life("25 states (345/24/25)", &|| {
        // With the dying states mixed in, too few would be alive for this soup to last.
        let mut world = golly_soup("345/24/25");
        world.grid_mut().relabel(|_| Some(0));
        world
    });
}

/// Half full, with every state equally likely.
fn golly_soup(rule: &str) -> World {
    let species = parse(&format!("x = 0, y = 0, rule = {rule}\n!")).unwrap().species().to_vec();
    soup((SIDE, SIDE), species.len(), Mixed, Wrap).with_species(species)
}

/// Species mixed at random, each covering so many cells in a hundred.
fn mixture(covers: &[u8], rules: &[&str]) -> World {
    let owners: Vec<u8> = (0..).zip(covers).flat_map(|(id, &cover)| std::iter::repeat_n(id, cover.into())).collect();
    let mut world = Seeding { width: SIDE, height: SIDE, species: 100, density: 1.0, layout: Mixed, seed: 1 }.world();
    world.grid_mut().relabel(|id| owners.get(usize::from(id)).copied());
    with_rules(World { edges: Wrap, ..World::new(world.grid().clone(), covers.len()) }, rules)
}

fn food_chain() -> World {
    let mut world = mixture(&[33, 15, 7], &["B356/S345678", "B36/S05", "B3/S02358"]);
    for (prey, bite) in [(1_u32, "23"), (2, "3")] {
        let hunter = &mut world.species_mut()[prey as usize];
        hunter.eats.insert(prey.into());
        hunter.bite = bite.parse().unwrap();
    }
    world
}

fn spirals() -> World {
    let mut world = mixture(&[33; 3], &["B/S012345678"]);
    for (species, prey) in world.species_mut().iter_mut().zip([2, 3, 1]) {
        species.eats.insert(prey.into());
    }
    world
}
