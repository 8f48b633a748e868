//! The camera, and two pictures no larger than the view: the ground, and the cells when they are too many for entities.

use bevy::{
    camera::visibility::NoFrustumCulling,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};

use super::{
    Frame,
    art::{color, picture},
    grid::{Grid, Mode, Scene},
    organisms::Shown,
    ui::Interface,
};
use crate::{
    picture::{BOARD, Palette, Raster},
    world::{self, Rect},
};

/// The heaviest grid whose ground is still tracked every frame.
const MAX_TRACKED_WEIGHT: u64 = 2000;
/// The longest side of either picture; a 4K board is drawn a little coarser.
const MAX_SIDE: u32 = 2048;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(color(BOARD))).add_systems(Startup, set_up);
    app.add_systems(PostUpdate, (aim_camera, draw_overview, draw_ground).in_set(Frame::Dress));
}

/// A sprite that shows a grid, and what it was last drawn from.
#[derive(Component, Default)]
struct Canvas(Option<(world::CellGrid, Rect, u32, Palette)>);

#[derive(Component)]
pub struct Overview;

/// Who last lived on each cell of the sandbox, as far as was seen.
#[derive(Component, Default)]
struct Ground {
    owners: Option<world::CellGrid>,
    seen: Option<(Scene, world::World)>,
}

fn set_up(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
    commands.spawn((
        Overview,
        Canvas::default(),
        Sprite::default(),
        NoFrustumCulling,
        Transform::from_xyz(0.0, 0.0, 1.5),
    ));
    commands.spawn((Ground::default(), Canvas::default(), Sprite::default(), NoFrustumCulling));
}

fn aim_camera(interface: Res<Interface>, camera: Single<(&mut Transform, &mut Projection)>) {
    let (mut transform, mut projection) = camera.into_inner();
    let (x, y) = interface.view.world_from_screen(interface.window.center());
    transform.translation = Vec3::new(x as f32, -y as f32, 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        let cells = interface.window.size() / interface.view.zoom as f32;
        projection.scaling_mode =
            bevy::camera::ScalingMode::Fixed { width: cells.x.max(1e-3), height: cells.y.max(1e-3) };
    }
}

type Drawing<'a> = (&'a mut Canvas, &'a mut Sprite, &'a mut Transform, &'a mut Visibility);

/// What a canvas should show: a grid, the least cells to a pixel, and whether pixels blend into each other.
struct Subject<'a> {
    grid: &'a world::CellGrid,
    least_block: u32,
    is_smooth: bool,
}

fn draw(
    parts: (Mut<Canvas>, Mut<Sprite>, Mut<Transform>, Mut<Visibility>),
    subject: Option<Subject>,
    grid: &Grid,
    interface: &Interface,
    images: &mut Assets<Image>,
) {
    let (mut canvas, mut sprite, mut transform, mut visibility) = parts;
    let seen = subject.and_then(|subject| Some((interface.view.visible().overlap(subject.grid.area())?, subject)));
    visibility.set_if_neq(if seen.is_some() { Visibility::Visible } else { Visibility::Hidden });
    let Some((seen, subject)) = seen else {
        canvas.0 = None;
        return;
    };
    let block = ((1.0 / interface.pixels_per_cell()).ceil() as u32)
        .max(Raster::block_to_fit(seen, MAX_SIDE, MAX_SIDE))
        .max(subject.least_block);
    // Whole blocks, so that the picture does not shimmer as it is panned.
    let area = Rect { left: seen.left - seen.left % block as i32, top: seen.top - seen.top % block as i32, ..seen };
    let wanted = (subject.grid.clone(), area, block, Palette::of(grid.world().species()));
    if canvas.0.as_ref() != Some(&wanted) {
        let raster = Raster::new(subject.grid, area, block);
        let image = picture(raster.width, raster.height, raster.rgba(&wanted.3), subject.is_smooth);
        sprite.image = images.add(image);
        let size = UVec2::new(raster.width * block, raster.height * block).as_vec2();
        sprite.custom_size = Some(size);
        transform.translation =
            Vec3::new(area.left as f32 + size.x / 2.0, -(area.top as f32) - size.y / 2.0, transform.translation.z);
    }
    canvas.0 = Some(wanted);
}

fn draw_overview(
    canvas: Single<Drawing, With<Overview>>,
    shown: Res<Shown>,
    grid: Res<Grid>,
    interface: Res<Interface>,
    mut images: ResMut<Assets<Image>>,
) {
    let subject = Subject { grid: grid.world().grid(), least_block: 1, is_smooth: interface.pixels_per_cell() < 2.0 };
    draw(canvas.into_inner(), shown.area.is_none().then_some(subject), &grid, &interface, &mut images);
}

impl Ground {
    fn follow(&mut self, scene: Scene, world: &world::World) {
        let before = self.seen.replace((scene, world.clone()));
        let before = before.filter(|(old_scene, old)| {
            (*old_scene, old.grid().area(), old.species().len()) == (scene, world.grid().area(), world.species().len())
        });
        match (&mut self.owners, before.map(|(_, before)| before)) {
            _ if world.grid().weight() > MAX_TRACKED_WEIGHT || world.grid().population() == 0 => self.owners = None,
            (Some(_), Some(before)) if before.grid() == world.grid() => {}
            (Some(owners), Some(before))
                if before.generation <= world.generation && owners.weight() < 8 * MAX_TRACKED_WEIGHT =>
            {
                owners.paste(world.grid(), 0, 0)
            }
            _ => self.owners = Some(world.grid().clone()),
        }
    }
}

fn draw_ground(
    canvas: Single<(&mut Ground, Drawing)>,
    grid: Res<Grid>,
    interface: Res<Interface>,
    mut images: ResMut<Assets<Image>>,
) {
    let (mut ground, mut parts) = canvas.into_inner();
    let is_sandbox = grid.mode() == Mode::Sandbox;
    if !interface.settings.ground_tint {
        *ground = Ground::default();
    } else if is_sandbox {
        ground.follow(grid.scene(), grid.world());
    }
    // In a duel the ground is the score, so it is drawn cell by cell and more strongly.
    let scored = grid.field().map(|field| Subject { grid: &field.ground, least_block: 1, is_smooth: false });
    parts.1.color = Color::WHITE.with_alpha(if scored.is_some() { 0.06 } else { 0.013 });
    let subject = scored.or(ground.owners.as_ref().filter(|_| is_sandbox).map(|grid| Subject {
        grid,
        least_block: 2,
        is_smooth: true,
    }));
    draw(parts, subject, &grid, &interface, &mut images);
}
