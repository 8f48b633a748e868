//! The ground under the organisms, in the colour of whoever last lived there.

use bevy::{camera::visibility::NoFrustumCulling, image::ImageSampler, prelude::*};

use super::{art::blank, canvas::Coverage, looks::Looks, organisms::EntityArea};
use crate::{
    game::{
        grid::{Grid, GroundRole},
        persistence::Preferences,
        schedule::Step,
        view::View,
    },
    picture::Raster,
    world::CellGrid,
};

pub const SCENERY_OPACITY: f32 = 0.013;
/// Where the ground is the score, it is drawn cell by cell and more strongly.
const SCORE_OPACITY: f32 = 0.06;

/// The ground's owners, if they are to be seen.
pub fn shown<'a>(grid: &'a Grid, preferences: &Preferences) -> Option<&'a CellGrid> {
    let is_wanted = match grid.ground {
        GroundRole::Unseen => false,
        // In a food web, everyone has been everywhere, and the tint is only mud.
        GroundRole::Scenery => preferences.ground_tint && !grid.world().has_ecology(),
        GroundRole::Score => true,
    };
    Some(&grid.field.ground).filter(|owners| is_wanted && owners.population() > 0)
}

#[derive(Component)]
struct Ground;

pub fn plugin(app: &mut App) {
    let has_changed = resource_changed::<Grid>
        .or_else(resource_changed::<View>)
        .or_else(resource_changed::<Preferences>)
        .or_else(resource_changed::<EntityArea>);
    app.add_systems(Startup, spawn).add_systems(PostUpdate, draw.in_set(Step::Draw).run_if(has_changed));
}

fn spawn(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let sprite = Sprite { image: images.add(blank()), custom_size: Some(Vec2::ONE), ..default() };
    commands.spawn((Ground, sprite, NoFrustumCulling));
}

fn draw(
    ground: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<Ground>>,
    grid: Res<Grid>,
    view: Res<View>,
    looks: Res<Looks>,
    entities: Res<EntityArea>,
    preferences: Res<Preferences>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut sprite, mut transform, mut visibility) = ground.into_inner();
    let owners = &grid.field.ground;
    let is_score = grid.ground == GroundRole::Score;
    // The picture that stands in for the entities brings its own ground.
    let is_shown = shown(&grid, &preferences).is_some() && entities.0.is_some();
    let coverage = Coverage::of(&view, owners.area(), if is_score { 1 } else { 2 }).filter(|_| is_shown);
    visibility.set_if_neq(if coverage.is_some() { Visibility::Visible } else { Visibility::Hidden });
    let Some(coverage) = coverage else { return };
    coverage.upload(Raster::new(owners, coverage.area, coverage.block).rgba(&looks), &sprite.image, &mut images);
    if let Some(mut image) = images.get_mut(&sprite.image).filter(|_| is_score) {
        image.sampler = ImageSampler::nearest();
    }
    sprite.color = Color::WHITE.with_alpha(if is_score { SCORE_OPACITY } else { SCENERY_OPACITY });
    *transform = coverage.transform(&view, 0.0);
}
