//! A small world in which a creature shows its character.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Deserialize;

use super::{Brush, Creature, Niche, creatures, find};
use crate::{
    engine::Engine,
    play::edit::{self, Point},
    world::{CellGrid, Edges, SpeciesId, World},
};

const WIDTH: u32 = 40;
const HEIGHT: u32 = 26;
const MIDDLE: Point = (19, 12);
/// In so small a world a creature often dies by bad luck, so it gets several tries.
const TRIES: u32 = 12;
/// How often a try is looked at, and how many cells must have been taken since for it to count as lively.
const LOOKS: u64 = 8;
const LIVELY: u64 = 24;

/// One step in painting a preview.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stroke {
    /// The name of what is painted, if not the creature itself.
    of: Option<String>,
    /// The points that the brush passes. With none, the whole world is covered.
    path: Vec<(u8, u8)>,
    /// If not the usual one.
    brush: Option<Brush>,
    /// The generations that pass before the next stroke.
    wait: u8,
}

impl Creature {
    /// How long a preview is meant to run before it starts over.
    pub const PREVIEW_GENERATIONS: u64 = 120;

    /// A world of 40 × 26 with this creature and any food it needs. It is the same every time.
    pub fn preview(&self) -> World {
        let scene = if self.scene.is_empty() { &self.plain_scene() } else { &self.scene };
        let mut best = self.paint(scene, 0);
        let mut most = liveliness(&best.0, best.1);
        // Without a spray, every try would be much the same.
        let has_spray = scene.iter().any(|stroke| self.brush_for(stroke).is_spray);
        for seed in 1..if has_spray { TRIES } else { 1 } {
            if most == LOOKS * LIVELY {
                break;
            }
            let next = self.paint(scene, seed);
            let score = liveliness(&next.0, next.1);
            if score > most {
                best = next;
                most = score;
            }
        }
        best.0
    }

    /// One dab in the middle of its food.
    fn plain_scene(&self) -> Vec<Stroke> {
        let cover = |name: &str| Stroke { of: Some(name.into()), ..Stroke::default() };
        let dab = Stroke { path: vec![(MIDDLE.0 as u8, MIDDLE.1 as u8)], ..Stroke::default() };
        match self.eats.first() {
            None => vec![dab],
            Some(Niche::Grazer | Niche::Predator) => {
                let prey = if self.eats[0] == Niche::Grazer { "Rabbit" } else { "Fox" };
                vec![cover("Grass"), Stroke { of: Some(prey.into()), wait: 10, ..dab.clone() }, dab]
            }
            Some(&niche) => {
                let food = creatures().iter().find(|creature| creature.niche == niche);
                food.map(|food| cover(&food.name)).into_iter().chain([dab]).collect()
            }
        }
    }

    /// The world that `scene` makes, and this creature's place in it.
    fn paint(&self, scene: &[Stroke], seed: u32) -> (World, SpeciesId) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.into());
        let mut world = World { edges: Edges::Wrap, seed, ..World::new(CellGrid::new(WIDTH, HEIGHT), 1) };
        // It comes first, so that it keeps its name and colour even where its food has the same.
        let own_id = self.add_to(&mut world);
        for stroke in scene {
            let other = stroke.of.as_deref().and_then(find);
            let id = other.map_or(own_id, |other| {
                other.find_in(&world).filter(|&id| Some(id) != own_id).or_else(|| other.add_to(&mut world))
            });
            let Some(id) = id else { continue };
            let brush = self.brush_for(stroke);
            let path: Vec<Point> = stroke.path.iter().map(|&(x, y)| (x.into(), y.into())).collect();
            match path[..] {
                [] => {
                    let area = world.grid().area();
                    edit::spray(&mut world.grid_mut(), [area], Some(id), brush.share(), &mut rng);
                }
                [point] => brush.paint(&mut world, id, point, point, &mut rng),
                _ => path.windows(2).for_each(|ends| brush.paint(&mut world, id, ends[0], ends[1], &mut rng)),
            }
            if stroke.wait > 0 {
                Engine::single_threaded().advance(&mut world, stroke.wait.into()).ok();
            }
        }
        (World { generation: 0, ..world }, own_id.unwrap_or(0))
    }

    fn brush_for(&self, stroke: &Stroke) -> Brush {
        stroke.brush.unwrap_or_else(|| stroke.of.as_deref().and_then(find).unwrap_or(self).brush)
    }
}

/// How much a species moves in the course of a preview. Staying busy to the end counts for more than one burst.
fn liveliness(world: &World, id: SpeciesId) -> u64 {
    let mut engine = Engine::single_threaded();
    let mut world = world.clone();
    let mut look = || {
        let before = world.grid().clone();
        engine.advance(&mut world, Creature::PREVIEW_GENERATIONS / LOOKS).ok();
        let mut moved = 0;
        world.grid().for_each(before.area(), |x, y, species| {
            moved += u64::from(species == id && before.get(x, y) != Some(id));
        });
        moved.min(LIVELY)
    };
    (0..LOOKS).map(|_| look()).sum()
}
