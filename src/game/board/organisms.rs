//! Organisms as entities, kept equal to the grid by difference, so that a survivor keeps its entity and its age.

use bevy::prelude::*;

use super::{
    art::{Art, color},
    entity_limit::EntityLimit,
    looks::Looks,
};
use crate::{
    game::{
        grid::{Grid, Scene},
        schedule::Step,
        view::View,
    },
    picture::{
        BOARD,
        material::{GLOW_SIZE, GROWN, Material, SETTLED},
    },
    world::{CellGrid, Rect, SpeciesId, World},
};

/// Sprites never shrink below this many pixels, or a glider on a vast plane would vanish.
const LEAST_PIXELS: f32 = 2.0;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub y: i32,
    pub x: i32,
}

impl Position {
    pub fn middle(self) -> (f64, f64) {
        (f64::from(self.x) + 0.5, f64::from(self.y) + 0.5)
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
    /// The changes of generation that it has been on screen for.
    sightings: u8,
}

impl Age {
    fn after(self, elapsed: Option<u64>) -> Self {
        let sightings = (self.sightings + 1).min(SETTLED);
        match elapsed {
            Some(0) => self,
            Some(1) => Self { generations: self.generations + 1, sightings, ..self },
            _ => Self { generations: 0, is_exact: false, sightings },
        }
    }
}

/// The last change of the entities. Those that are gone can still be read until [`Bury`].
#[derive(Resource, Default)]
pub struct Turnover {
    pub gone: Vec<Entity>,
    /// The world before, unless it was another one altogether.
    pub before: Option<World>,
    /// The generations since then, unless time went back.
    pub elapsed: Option<u64>,
}

/// Within [`Step::Sync`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mirror;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bury;

/// The cells that have entities: the whole world, the part in view, or none when the picture stands in.
#[derive(Resource, Default, PartialEq)]
pub struct EntityArea(pub Option<Rect>);

pub fn plugin(app: &mut App) {
    app.init_resource::<EntityArea>().init_resource::<Turnover>();
    app.configure_sets(Update, (Mirror, Bury).chain().in_set(Step::Sync));
    let has_changed = resource_changed::<Grid>.or_else(resource_changed::<EntityArea>);
    app.add_systems(Update, (choose_area, mirror.run_if(has_changed)).chain().in_set(Mirror));
    app.add_systems(Update, bury.in_set(Bury).run_if(resource_changed::<Turnover>));
    app.add_systems(PostUpdate, dress.in_set(Step::Draw));
}

fn choose_area(
    grid: Res<Grid>,
    view: Res<View>,
    limit: Res<EntityLimit>,
    mut area: ResMut<EntityArea>,
    mut scene: Local<Option<Scene>>,
) {
    let cells: &CellGrid = grid.world().grid();
    let is_new = scene.replace(grid.scene) != Some(grid.scene);
    // Entities return only below the limit, so that a population near it does not switch to and fro.
    let most = |is_shown: bool| if is_shown || is_new { limit.get() } else { limit.get() * 7 / 8 };
    let wanted = if cells.population() <= most(area.0 == Some(cells.area())) {
        Some(cells.area())
    } else {
        Some(view.visible().grown(2)).filter(|&seen| !cells.has_more_near(seen, most(area.0.is_some())))
    };
    area.set_if_neq(EntityArea(wanted));
}

/// What the entities stand for.
#[derive(Default)]
struct Mirrored {
    world: Option<(Scene, World)>,
    area: Rect,
    /// In row order, as the grid is read.
    entities: Vec<(Position, Species, Entity)>,
}

fn mirror(
    mut commands: Commands,
    grid: Res<Grid>,
    area: Res<EntityArea>,
    mut ages: Query<&mut Age>,
    mut turnover: ResMut<Turnover>,
    mut last: Local<Mirrored>,
) {
    let world = grid.world();
    let is_same =
        |(scene, before): &(Scene, World)| *scene == grid.scene && before.species().len() == world.species().len();
    let before = last.world.replace((grid.scene, world.clone())).filter(is_same).map(|(_, before)| before);
    let elapsed = before.as_ref().and_then(|before| world.generation.checked_sub(before.generation));
    let area_before = std::mem::replace(&mut last.area, area.0.unwrap_or_default());
    let mut old = std::mem::take(&mut last.entities).into_iter().peekable();
    let mut gone = Vec::new();
    world.grid().for_each(last.area, |x, y, species| {
        let at = Position { y, x };
        let species = Species(species);
        let is_gone = |&(other, kind, _): &(Position, Species, Entity)| {
            other < at || (other == at && (kind != species || before.is_none()))
        };
        gone.extend(std::iter::from_fn(|| old.next_if(is_gone)).map(|(_, _, entity)| entity));
        let entity = if let Some((_, _, survivor)) = old.next_if(|&(other, ..)| other == at) {
            if let Ok(mut age) = ages.get_mut(survivor) {
                age.set_if_neq(age.after(elapsed));
            }
            survivor
        } else {
            let is_newborn = elapsed.is_some() && area_before.contains(x, y);
            let sightings = if is_newborn { 0 } else { GROWN };
            let age = Age { generations: 0, is_exact: is_newborn && elapsed <= Some(1), sightings };
            commands.spawn((at, species, age, Sprite::default(), Transform::default())).id()
        };
        last.entities.push((at, species, entity));
    });
    gone.extend(old.map(|(_, _, entity)| entity));
    *turnover = Turnover { gone, before, elapsed };
}

fn bury(mut commands: Commands, turnover: Res<Turnover>) {
    turnover.gone.iter().for_each(|&entity| commands.entity(entity).despawn());
}

fn dress(
    mut organisms: Query<(&Position, &Species, Ref<Age>, &mut Sprite, &mut Transform)>,
    looks: Res<Looks>,
    view: Res<View>,
    art: Res<Art>,
    mut last_size: Local<f32>,
    mut last_origin: Local<(f64, f64)>,
) {
    let size = (LEAST_PIXELS / view.pixels_per_cell()).max(1.0);
    let has_moved = std::mem::replace(&mut *last_origin, view.origin()) != view.origin();
    let has_changed =
        has_moved | looks.is_changed() | (std::mem::replace(&mut *last_size, size).to_bits() != size.to_bits());
    for (at, species, age, mut sprite, mut transform) in &mut organisms {
        if !has_changed && !age.is_changed() {
            continue;
        }
        // Each image has a layer of its own, so that its sprites are drawn in one batch.
        let (image, scale, layer) = match looks.material(species.0) {
            _ if looks.is_flat => (&art.tile, 1.0, 2.0),
            Material::Animal | Material::Flame => (&art.glow, GLOW_SIZE, 2.0),
            Material::Growth => (&art.growth, 1.0, 0.3),
            Material::Stone => (&art.stone, 1.0, 0.5),
            Material::Trail => (&art.tile, 1.0, 0.7),
        };
        let shade = looks.material(species.0).grain(at.x, at.y);
        sprite.color = color(looks.tint(species.0, age.sightings).towards(BOARD, shade));
        sprite.custom_size = Some(Vec2::splat(size * scale));
        if has_moved || sprite.image != *image {
            sprite.image = image.clone();
            transform.translation = view.translation(at.middle(), layer);
        }
    }
}
