//! Organisms as entities, kept equal to the grid by difference, so that a survivor keeps its entity and its age.

use bevy::prelude::*;

use super::{
    Frame,
    art::{Art, GLOW_SIZE, color},
    grid::{Grid, Scene},
    ui::Interface,
};
use crate::{
    picture::{BOARD, Palette},
    play::cell_outcome::CellOutcome,
    world::{self, Rgb, SpeciesId},
};

/// The most entities: a software renderer draws this many in about 30 ms.
pub const MAX_ENTITIES: u64 = 10_000;
/// Entities return only well below the cap, so that a population near it does not make the picture flicker.
const RETURN_AT: u64 = MAX_ENTITIES * 3 / 4;
/// Sprites never shrink below this many pixels, or a glider on a vast plane would vanish.
const LEAST_PIXELS: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Shown>().add_message::<Happening>();
    app.add_systems(PostUpdate, (sync.in_set(Frame::Sync), (dress, inspect).in_set(Frame::Dress)));
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub y: u32,
    pub x: u32,
}

impl Position {
    /// Its middle in Bevy's space, where y points up.
    pub fn translation(self, layer: f32) -> Vec3 {
        Vec3::new(self.x as f32 + 0.5, -(self.y as f32) - 0.5, layer)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Species(pub SpeciesId);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Age {
    /// The generations that it has been seen to live, one by one.
    pub generations: u64,
    /// Whether it was seen being born too; if not, it may be older.
    pub is_exact: bool,
    /// The changes of generation it has been on screen for, which its brightness follows at any speed.
    sightings: u8,
}

/// Something that deserves an effect.
#[derive(Message)]
pub enum Happening {
    Death(Position, Rgb),
    Toss(Position),
}

/// What the entities stand for.
#[derive(Resource, Default)]
pub struct Shown {
    /// The cells that have entities: the whole world, the part in view, or none when a picture stands in.
    pub area: Option<world::Rect>,
    world: Option<world::World>,
    scene: Scene,
    /// In row order.
    entities: Vec<(Position, Species, Entity)>,
}

impl Shown {
    fn area_for(&self, grid: &world::CellGrid, visible: world::Rect) -> Option<world::Rect> {
        let cap = |was_shown: bool| if was_shown || self.world.is_none() { MAX_ENTITIES } else { RETURN_AT };
        if grid.population() <= cap(self.area == Some(grid.area())) {
            return Some(grid.area());
        }
        Some(visible.grown(2)).filter(|&area| !grid.has_more_near(area, cap(self.area.is_some())))
    }
}

fn sync(
    mut commands: Commands,
    grid: Res<Grid>,
    interface: Res<Interface>,
    mut shown: ResMut<Shown>,
    mut ages: Query<&mut Age>,
    mut happenings: MessageWriter<Happening>,
) {
    let (world, shown) = (grid.world(), &mut *shown);
    let area = shown.area_for(world.grid(), interface.view.visible());
    let before = shown
        .world
        .replace(world.clone())
        .filter(|before| shown.scene == grid.scene() && before.species().len() == world.species().len());
    if area == shown.area
        && before.as_ref().is_some_and(|before| (before.generation, before.grid()) == (world.generation, world.grid()))
    {
        return;
    }
    let elapsed = before.as_ref().and_then(|before| world.generation.checked_sub(before.generation));
    let was_in_view = |at: Position| shown.area.is_some_and(|area| area.contains(at.x as i32, at.y as i32));
    let palette = Palette::of(world.species());
    let mut old = std::mem::take(&mut shown.entities).into_iter().peekable();
    let mut new = Vec::with_capacity(old.len());
    let remove = |commands: &mut Commands,
                  happenings: &mut MessageWriter<Happening>,
                  (at, species, entity): (Position, Species, Entity)| {
        commands.entity(entity).despawn();
        if matches!(elapsed, Some(1..=4)) && world.grid().get(at.x as i32, at.y as i32).is_none() {
            happenings.write(Happening::Death(at, palette.color(species.0)));
        }
    };
    world.grid().for_each(area.unwrap_or_default(), |x, y, species| {
        let (at, species) = (Position { y, x }, Species(species));
        while let Some(gone) =
            old.next_if(|&(other, kind, _)| other < at || (other == at && (kind != species || before.is_none())))
        {
            remove(&mut commands, &mut happenings, gone);
        }
        if elapsed == Some(1)
            && world.species().len() > 1
            && before.as_ref().is_some_and(|before| was_tossed(before, at, old.peek().is_some_and(|next| next.0 == at)))
        {
            happenings.write(Happening::Toss(at));
        }
        let entity = if let Some((_, _, survivor)) = old.next_if(|&(other, ..)| other == at) {
            if let Ok(mut age) = ages.get_mut(survivor) {
                age.set_if_neq(age.after(elapsed));
            }
            survivor
        } else {
            let is_new = elapsed.is_some() && was_in_view(at);
            let age = Age {
                generations: 0,
                is_exact: is_new && elapsed <= Some(1),
                sightings: if is_new { 0 } else { Age::GROWN },
            };
            commands.spawn((at, species, age, Sprite::default(), Transform::from_translation(at.translation(2.0)))).id()
        };
        new.push((at, species, entity));
    });
    old.for_each(|gone| remove(&mut commands, &mut happenings, gone));
    (shown.entities, shown.area, shown.scene) = (new, area, grid.scene());
}

fn was_tossed(before: &world::World, at: Position, has_survived: bool) -> bool {
    (before.invasion || !has_survived) && CellOutcome::of(before, at.x as i32, at.y as i32).is_tossed()
}

impl Age {
    /// Sightings after which a newborn has its species' own colour, and after which it has settled.
    const GROWN: u8 = 3;
    const SETTLED: u8 = 24;

    fn after(self, elapsed: Option<u64>) -> Self {
        let sightings = (self.sightings + 1).min(Self::SETTLED);
        match elapsed {
            Some(0) => self,
            Some(1) => Self { generations: self.generations + 1, sightings, ..self },
            _ => Self { generations: 0, is_exact: false, sightings },
        }
    }

    fn tint(sightings: u8, color: Rgb) -> Rgb {
        match sightings.checked_sub(Self::GROWN) {
            None => color.towards(Rgb([255; 3]), [0.32, 0.14, 0.05][usize::from(sightings)]),
            Some(settling) => color.towards(BOARD, 0.3 * f32::from(settling) / f32::from(Self::SETTLED - Self::GROWN)),
        }
    }
}

/// All that an organism's looks depend on, beside its age.
#[derive(Default, PartialEq)]
struct Style {
    species: Vec<world::Species>,
    flat: bool,
    size: f32,
}

fn dress(
    grid: Res<Grid>,
    interface: Res<Interface>,
    art: Res<Art>,
    mut organisms: Query<(&Species, Ref<Age>, &mut Sprite)>,
    mut last: Local<(Style, Palette)>,
) {
    let (species, flat) = (&grid.world().species(), interface.settings.flat);
    let size = (LEAST_PIXELS / interface.pixels_per_cell()).max(1.0) * if flat { 1.0 } else { GLOW_SIZE };
    let has_changed = (&last.0.species[..], last.0.flat, last.0.size.to_bits()) != (species, flat, size.to_bits());
    if has_changed {
        *last = (Style { species: species.to_vec(), flat, size }, Palette::of(species));
    }
    let image = if flat { &art.tile } else { &art.glow };
    for (species, age, mut sprite) in organisms.iter_mut().filter(|(_, age, _)| has_changed || age.is_changed()) {
        sprite.color = color(Age::tint(if flat { Age::GROWN } else { age.sightings }, last.1.color(species.0)));
        sprite.custom_size = Some(Vec2::splat(size));
        if sprite.image != *image {
            sprite.image = image.clone();
        }
    }
}

/// Tells the panels the age of the organism under the pointer.
fn inspect(shown: Res<Shown>, ages: Query<&Age>, mut interface: ResMut<Interface>) {
    let index = interface.hovered.and_then(|(x, y)| {
        shown.entities.binary_search_by_key(&Position { y: y as u32, x: x as u32 }, |entry| entry.0).ok()
    });
    interface.hovered_age = index.and_then(|index| ages.get(shown.entities[index].2).ok()).copied();
}
