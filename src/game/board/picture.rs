//! The picture that stands in for the sprites when they would be too many, with the same glow, newborns and ghosts.

use bevy::{
    asset::uuid_handle,
    camera::visibility::NoFrustumCulling,
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    art::{blank, color},
    canvas::Coverage,
    cell_memory::CellMemory,
    ground,
    looks::Looks,
    organisms::EntityArea,
};
use crate::{
    game::{grid::Grid, persistence::Preferences, schedule::Step, tempo::Tempo, view::View},
    picture::BOARD,
};

const SHADER: Handle<Shader> = uuid_handle!("6b1d7a52-30c4-4f0e-9a57-d2c8e41b93f6");

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Distance)]
struct OrganismsMaterial {
    /// The shader's `Shape`.
    #[uniform(0)]
    shape: Vec4,
    #[uniform(0)]
    board: LinearRgba,
    #[texture(1)]
    #[sampler(2)]
    cells: Handle<Image>,
    distance: Distance,
}

/// Cells too small to have a shape get a cheaper shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Distance {
    Close,
    Far,
}

impl From<&OrganismsMaterial> for Distance {
    fn from(material: &OrganismsMaterial) -> Self {
        material.distance
    }
}

impl Material2d for OrganismsMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = descriptor.fragment.as_mut().filter(|_| key.bind_group_data == Distance::Close) {
            fragment.shader_defs.push("CLOSE".into());
        }
        Ok(())
    }
}

#[derive(Component)]
struct Picture {
    texture: Handle<Image>,
    memory: CellMemory,
}

pub fn plugin(app: &mut App) {
    bevy::asset::load_internal_asset!(app, SHADER, "../../../assets/shaders/organisms.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<OrganismsMaterial>::default());
    app.add_systems(Startup, spawn).add_systems(PostUpdate, draw.in_set(Step::Draw));
}

fn spawn(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<OrganismsMaterial>>,
) {
    let texture = images.add(blank());
    let material = OrganismsMaterial {
        shape: Vec4::ONE,
        board: color(BOARD).into(),
        cells: texture.clone(),
        distance: Distance::Far,
    };
    commands.spawn((
        Picture { texture, memory: CellMemory::default() },
        Mesh2d(meshes.add(Rectangle::default())),
        MeshMaterial2d(materials.add(material)),
        NoFrustumCulling,
    ));
}

fn draw(
    picture: Single<(&mut Picture, &MeshMaterial2d<OrganismsMaterial>, &mut Transform, &mut Visibility)>,
    entities: Res<EntityArea>,
    grid: Res<Grid>,
    view: Res<View>,
    looks: Res<Looks>,
    preferences: Res<Preferences>,
    time: Res<Time>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<OrganismsMaterial>>,
    mut tempo: ResMut<Tempo>,
) {
    let (mut picture, material, mut transform, mut visibility) = picture.into_inner();
    let coverage = Coverage::of(&view, grid.world().grid().area(), 1).filter(|_| entities.0.is_none());
    visibility.set_if_neq(if coverage.is_some() { Visibility::Visible } else { Visibility::Hidden });
    let Some(coverage) = coverage else {
        picture.memory = CellMemory::default();
        return;
    };
    let is_fading = picture.memory.fade(time.delta_secs());
    let has_moved = picture.memory.coverage() != Some(coverage);
    let has_changed = grid.is_changed() || preferences.is_changed() || has_moved;
    if has_changed {
        picture.memory.observe(&grid, coverage, !looks.is_flat);
        picture.memory.observe_ground(ground::shown(&grid, &preferences), coverage);
    }
    if has_changed || is_fading || looks.is_changed() {
        coverage.upload(picture.memory.rgba(&looks), &picture.texture, &mut images);
    }
    transform.set_if_neq(coverage.transform(&view, 1.5));
    tempo.ask_for(Tempo::Moving, picture.memory.has_ghosts());
    // A texture of another size is another one to the graphics card, and the material must be bound to it anew.
    if (has_moved || view.is_changed() || looks.is_changed())
        && let Some(mut material) = materials.get_mut(material)
    {
        let zoom = view.pixels_per_cell() * coverage.block as f32;
        material.shape = coverage.size().as_vec2().extend(zoom).extend(f32::from(!looks.is_flat));
        material.distance = if view.pixels_per_cell() >= 2.0 { Distance::Close } else { Distance::Far };
    }
}
