//! Starting a world afresh: shares, layouts and landscapes.

use clap::ValueEnum;
use kindred::world::{
    CellGrid, Edges, Landscape, Layout, Progress, Rect, Seeding, Sowing, Species, SpeciesId, Stopped, World,
};
use proptest::prelude::*;

use crate::support::{advanced, any_food_web, gallery_world, seeded};

const STONEWORK: [Landscape; 3] = [Landscape::Islands, Landscape::Caves, Landscape::Rooms];

fn bare(species: usize) -> World {
    World::new(CellGrid::new(1, 1), species)
}

fn sow(old: &World, size: (u32, u32), shares: &[f64], layout: Layout, landscape: Landscape) -> World {
    Sowing { shares: shares.to_vec(), layout, landscape, seed: 5 }.sow(old, size, u64::MAX, &Progress::new()).unwrap()
}

#[test]
fn a_classic_world_is_sown_as_it_is_seeded() {
    for &layout in Layout::value_variants() {
        let seeded = Seeding { width: 101, height: 67, species: 4, density: 0.37, layout, seed: 5 }.world();
        assert_eq!(sow(&seeded, (101, 67), &Sowing::usual_shares(&seeded), layout, Landscape::Keep), seeded);
    }
    assert_eq!(Sowing::usual_layout(&bare(4)), Layout::Territories);
}

#[test]
fn each_species_gets_its_share() {
    let shares = [0.4, 0.0, 0.15, 0.05];
    for &layout in Layout::value_variants() {
        let world = sow(&bare(4), (480, 240), &shares, layout, Landscape::None);
        // Rings differ in area.
        let slack = if matches!(layout, Layout::Rings | Layout::Symmetric) { 0.6 } else { 0.12 };
        for (count, share) in world.populations().into_iter().zip(shares) {
            assert!((count as f64 / 115_200.0 - share).abs() <= share * slack, "{layout:?}: {count} for {share}");
        }
    }
}

/// A world with four cells of stone, and the stone.
fn with_stone() -> (World, SpeciesId) {
    let mut old = World { generation: 9, invasion: true, edges: Edges::Wrap, ..World::new(CellGrid::new(20, 20), 1) };
    let stone = old.find_or_add_stone().unwrap();
    old.grid_mut().fill(Rect::new(2, 3, 4, 1), Some(stone));
    (old, stone)
}

#[test]
fn terrain_stays_in_the_middle_and_is_never_sown() {
    let (old, stone) = with_stone();
    let world = sow(&old, (40, 30), &[1.0, 1.0], Layout::Mixed, Landscape::Keep);
    assert_eq!(world.populations(), [1196, 4]);
    assert!((12..16).all(|x| world.grid().get(x, 8) == Some(stone)));
    assert_eq!((world.generation, world.invasion, world.edges), (0, true, Edges::Wrap));
    assert_eq!(sow(&old, (40, 30), &[1.0, 1.0], Layout::Mixed, Landscape::None).populations(), [1200, 0]);
}

#[test]
fn terrain_stays_in_place_on_the_open_plane() {
    let (mut old, _) = with_stone();
    old.set_edges(Edges::Open);
    let open = sow(&old, (40, 30), &[], Layout::Mixed, Landscape::Keep);
    assert_eq!((open.edges, open.grid()), (Edges::Open, old.grid()));
}

#[test]
fn a_circuit_survives_sowing() {
    let old = gallery_world("Prime sieve");
    let size = (old.grid().width(), old.grid().height());
    assert_eq!(sow(&old, size, &Sowing::usual_shares(&old), Layout::Mixed, Landscape::Keep).grid(), old.grid());
}

#[test]
fn stone_is_added_once_and_takes_nobodys_share() {
    let old = World::of(CellGrid::new(1, 1), vec![Species::new(2.into())]);
    let world = sow(&old, (144, 90), &[1.0], Layout::Mixed, Landscape::Rooms);
    assert_eq!(world.species()[0].name.as_deref(), Some("Stone"));
    assert!(world.populations()[1] > 10_000);
    assert_eq!(sow(&world, (144, 90), &[], Layout::Mixed, Landscape::Caves).species(), world.species());
}

#[test]
fn landscapes_leave_most_ground_open_and_joined() {
    for (landscape, (width, height)) in STONEWORK.into_iter().flat_map(|one| [(one, (144, 90)), (one, (640, 400))]) {
        let world = sow(&bare(1), (width, height), &[], Layout::Mixed, landscape);
        let area = world.grid().area();
        let mut unvisited: Vec<bool> = area.points().map(|(x, y)| world.grid().get(x, y).is_none()).collect();
        let open = unvisited.iter().filter(|&&is_open| is_open).count();
        let mut flood = |start: (i32, i32)| {
            let mut front = vec![start];
            let mut reached = 0;
            while let Some((x, y)) = front.pop() {
                let at = y.rem_euclid(area.bottom) * area.right + x.rem_euclid(area.right);
                if std::mem::take(&mut unvisited[at as usize]) {
                    reached += 1;
                    front.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
                }
            }
            reached
        };
        let largest: usize = area.points().map(&mut flood).max().unwrap();
        assert!((0.6..0.97).contains(&(open as f64 / area.cells() as f64)), "{landscape:?}: {open} open");
        assert!(largest * 10 >= open * 9, "{landscape:?}: {largest} of {open} joined");
    }
}

#[test]
fn food_webs_take_hold_under_the_usual_shares() {
    for name in ["Spirals", "Storm", "Wolves", "Forest fire", "Food chain", "Heath"] {
        let old = gallery_world(name);
        let shares = Sowing::usual_shares(&old);
        let world = advanced(&sow(&old, (144, 90), &shares, Sowing::usual_layout(&old), Landscape::Keep), 500);
        let counts = world.populations();
        assert!(shares.iter().zip(&counts).all(|(&share, &count)| share == 0.0 || count > 30), "{name}: {counts:?}");
    }
}

#[test]
fn sowing_stops_at_the_memory_limit_and_when_cancelled() {
    let sowing = Sowing { shares: vec![0.3], layout: Layout::Mixed, landscape: Landscape::Caves, seed: 1 };
    let progress = Progress::new();
    assert_eq!(sowing.sow(&bare(1), (999, 999), 1000, &progress), Err(Stopped::TooLarge(1000)));
    progress.cancel();
    assert_eq!(sowing.sow(&bare(1), (999, 999), u64::MAX, &progress), Err(Stopped::Cancelled));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_world_is_sown_with_any_shares(
        old in any_food_web(),
        size in (0..70_u32, 0..70_u32),
        shares in prop::collection::vec(prop_oneof![0.0..1.0, prop::num::f64::ANY], 0..300),
        layout in prop::sample::select(Layout::value_variants()),
        landscape in prop::sample::select(Landscape::value_variants()),
    ) {
        let world = sow(&old, size, &shares, layout, landscape);
        prop_assert_eq!(world.grid().area(), Rect::new(0, 0, size.0.max(1), size.1.max(1)));
        prop_assert!(world.species().starts_with(old.species()));
        prop_assert!(Sowing::usual_shares(&old).iter().all(|share| (0.0..=1.0).contains(share)));
    }
}
