//! Moving the view, and aiming the camera where it looks.

use std::collections::HashMap;

use bevy::{
    camera::ScalingMode,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};
use bevy_egui::egui;

use super::art::color;
use crate::{
    game::{
        grid::{Grid, Scene},
        input::{Action, Arrows, ViewMove},
        mode::Mode,
        schedule::Step,
        ui::Screen,
        view::View,
    },
    picture::BOARD,
    world::{Rect, World},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(color(BOARD))).init_resource::<View>();
    app.world_mut().spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
    app.add_systems(PreUpdate, move_view.in_set(Step::Apply));
    app.add_systems(Update, follow_scene.in_set(Step::React).run_if(resource_changed::<Grid>));
    app.add_systems(PostUpdate, aim.in_set(Step::Draw));
}

fn move_view(
    mut actions: MessageReader<Action>,
    mut moves: MessageReader<ViewMove>,
    mut view: ResMut<View>,
    grid: Res<Grid>,
    arrows: Res<Arrows>,
) {
    let bounds = grid.world().grid().area();
    let middle = view.screen.center();
    for action in actions.read() {
        match *action {
            Action::Fit => view.fit(grid.world()),
            Action::Pan(x, y) if *arrows == Arrows::Pan => view.pan(egui::vec2(x.into(), y.into()) * 60.0, bounds),
            Action::Zoom(notches) => view.zoom_at(middle, 1.4_f64.powi(notches.into()), bounds),
            _ => {}
        }
    }
    for step in moves.read() {
        match *step {
            ViewMove::Pan(points) => view.pan(points, bounds),
            ViewMove::Zoom { anchor, factor } => {
                let anchor = life_near(anchor, &view, grid.world()).filter(|_| factor > 1.0).unwrap_or(anchor);
                view.zoom_at(anchor, factor, bounds)
            }
        }
    }
}

/// From far away no hand can aim at a cell, so zooming in goes for a speck that the pointer is near.
fn life_near(pointer: egui::Pos2, view: &View, world: &World) -> Option<egui::Pos2> {
    const REACH_IN_POINTS: f64 = 14.0;
    (view.zoom < 1.0).then_some(())?;
    let ((x, y), _) = world.grid().nearest(view.cell_at(pointer), (REACH_IN_POINTS / view.zoom) as i32, |_| true)?;
    Some(view.screen_rect(Rect::new(x, y, 1, 1)).center())
}

/// What a view is of: another scene, or the same at another size, needs another.
type Subject = (Scene, Rect);

/// Fits the view to each new world. A mode that comes back finds its view as it was left.
fn follow_scene(
    grid: Res<Grid>,
    mut view: ResMut<View>,
    mut shown: Local<Option<Subject>>,
    mut left: Local<HashMap<Mode, (Subject, View)>>,
) {
    let subject = (grid.scene, grid.world().grid().area());
    if *shown == Some(subject) {
        return;
    }
    left.extend(shown.replace(subject).map(|before| (before.0.mode, (before, *view))));
    match left.get(&grid.scene.mode) {
        Some((earlier, earlier_view)) if *earlier == subject => *view = *earlier_view,
        _ => view.fit(grid.world()),
    }
}

fn aim(view: Res<View>, screen: Res<Screen>, camera: Single<(&mut Transform, &mut Projection)>) {
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = view.translation(view.world_from_screen(screen.window.center()), 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        let cells = screen.window.size() / view.zoom as f32;
        projection.scaling_mode = ScalingMode::Fixed { width: cells.x.max(1e-3), height: cells.y.max(1e-3) };
    }
}
