//! Brief sprites that are no organisms: the ghost of a death and the spark of a toss or a meal.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{
    appetites::{self, Appetites},
    art::{Art, color},
    looks::{GHOST_OPACITY, GHOST_SECONDS, Looks},
    organisms::{Age, Bury, Mirror, Position, Species, Turnover},
};
use crate::{
    game::{grid::Grid, schedule::Step, tempo::Tempo, view::View},
    play::{cell_outcome::CellOutcome, meals::Meal},
    world::{Rgb, World},
};

/// More than this would cost frames without being seen as anything but haze.
const MAX_EFFECTS: usize = 1200;
const MAX_SPARKS: usize = 40;
/// For each hunter, so that a rare kill is not lost among the grazing.
const MAX_MEAL_SPARKS: usize = 3;
/// Below this, effects are smaller than the eye can tell from organisms.
const LEAST_PIXELS_PER_CELL: f32 = 3.0;
/// The most cells whose outcome is worked out for one generation's sparks.
const MAX_EXAMINED: usize = 2500;

#[derive(Component, Clone, Copy)]
struct Effect {
    /// From 1 down to 0.
    life: f32,
    seconds: f32,
    opacity: f32,
    /// Its size in cells at its start and at its end.
    sizes: (f32, f32),
}

/// Not a bare `Position`, which would make it an organism.
#[derive(Component)]
struct Anchor {
    cell: Position,
    layer: f32,
}

const GHOST: Effect = Effect { life: 1.0, seconds: GHOST_SECONDS, opacity: GHOST_OPACITY, sizes: (0.85, 0.35) };
const TOSS: Effect = Effect { life: 1.0, seconds: 0.45, opacity: 1.0, sizes: (3.0, 6.0) };
const MEAL: Effect = Effect { life: 1.0, seconds: 0.35, opacity: 1.0, sizes: (4.0, 7.0) };

impl Effect {
    fn show(&self, sprite: &mut Sprite) {
        sprite.color.set_alpha(self.opacity * self.life * self.life);
        sprite.custom_size = Some(Vec2::splat(self.sizes.1.lerp(self.sizes.0, self.life)));
    }

    fn at(self, cell: Position, layer: f32, image: &Handle<Image>, color: Color) -> impl Bundle + use<> {
        (self, Anchor { cell, layer }, Sprite { image: image.clone(), color, ..default() })
    }
}

pub fn plugin(app: &mut App) {
    let can_be_seen =
        |looks: Res<Looks>, view: Res<View>| !looks.is_flat && view.pixels_per_cell() >= LEAST_PIXELS_PER_CELL;
    let spawn = (leave_ghosts, spark_tosses, spark_meals.after(appetites::watch))
        .run_if(resource_changed::<Turnover>.and_then(can_be_seen));
    app.add_systems(Update, spawn.in_set(Step::Sync).after(Mirror).before(Bury));
    app.add_systems(PostUpdate, fade.in_set(Step::Draw));
}

/// About `room` of `count` items, spread evenly rather than taken from the top rows.
fn even_share<T>(items: impl Iterator<Item = T>, count: usize, room: usize) -> impl Iterator<Item = T> {
    items.step_by(count.div_ceil(room.max(1)).max(1)).take(room)
}

fn leave_ghosts(
    mut commands: Commands,
    turnover: Res<Turnover>,
    organisms: Query<(&Position, &Species)>,
    effects: Query<(), With<Effect>>,
    grid: Res<Grid>,
    looks: Res<Looks>,
    view: Res<View>,
    art: Res<Art>,
) {
    if !matches!(turnover.elapsed, Some(1..=4)) {
        return;
    }
    let visible = view.visible();
    let room = MAX_EFFECTS.saturating_sub(effects.count());
    for (at, species) in even_share(organisms.iter_many(&turnover.gone), turnover.gone.len(), room) {
        let is_bare = grid.world().grid().get(at.x, at.y).is_none();
        if is_bare && visible.contains(at.x, at.y) && looks.material(species.0).is_lit() {
            commands.spawn(GHOST.at(*at, 1.0, &art.tile, color(looks.color(species.0))));
        }
    }
}

fn spark_tosses(
    mut commands: Commands,
    turnover: Res<Turnover>,
    organisms: Query<(&Position, Ref<Age>)>,
    view: Res<View>,
    art: Res<Art>,
) {
    // In a food web the sparks are for meals.
    let has_tosses = |before: &&World| before.species().len() > 1 && !before.has_ecology();
    let Some(before) = turnover.before.as_ref().filter(has_tosses).filter(|_| turnover.elapsed == Some(1)) else {
        return;
    };
    let visible = view.visible();
    // Only with invasion can a survivor have been tossed for.
    let candidates =
        organisms.iter().filter(|(at, age)| (before.invasion || age.is_added()) && visible.contains(at.x, at.y));
    let candidates: Vec<Position> = candidates.map(|(at, _)| *at).collect();
    let examined = even_share(candidates.iter(), candidates.len(), MAX_EXAMINED);
    let tossed: Vec<_> = examined.filter(|at| CellOutcome::of(before, at.x, at.y).is_tossed()).collect();
    for at in even_share(tossed.iter(), tossed.len(), MAX_SPARKS) {
        commands.spawn(TOSS.at(**at, 3.0, &art.spark, Color::srgb(1.0, 0.97, 0.88)));
    }
}

fn spark_meals(mut commands: Commands, appetites: Res<Appetites>, grid: Res<Grid>, looks: Res<Looks>, art: Res<Art>) {
    // Neither a creeping mould nor a signal in a wire is a kill.
    let is_kill =
        |meal: &&Meal| looks.material(meal.hunter).is_lit() && !grid.world().species()[usize::from(meal.prey)].terrain;
    let mut meals: Vec<_> = appetites.meals.iter().filter(is_kill).collect();
    meals.sort_by_key(|meal| meal.hunter);
    let mut rng = rand::rng();
    let by_hunter = meals.chunk_by(|a, b| a.hunter == b.hunter);
    for meal in by_hunter.flat_map(|meals| meals.sample(&mut rng, MAX_MEAL_SPARKS)).take(MAX_SPARKS) {
        let (x, y) = meal.at;
        let tint = looks.color(meal.hunter).towards(Rgb([255; 3]), 0.6);
        commands.spawn(MEAL.at(Position { y, x }, 3.0, &art.spark, color(tint)));
    }
}

fn fade(
    mut commands: Commands,
    mut effects: Query<(Entity, &mut Effect, &Anchor, &mut Sprite, &mut Transform)>,
    view: Res<View>,
    time: Res<Time>,
    mut tempo: ResMut<Tempo>,
) {
    tempo.ask_for(Tempo::Moving, !effects.is_empty());
    for (entity, mut effect, anchor, mut sprite, mut transform) in &mut effects {
        if !effect.is_added() {
            effect.life -= time.delta_secs() / effect.seconds;
        }
        if effect.life > 0.0 {
            effect.show(&mut sprite);
            transform.translation = view.translation(anchor.cell.middle(), anchor.layer);
        } else {
            commands.entity(entity).despawn();
        }
    }
}
