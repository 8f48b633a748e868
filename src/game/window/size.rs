//! The window's size: as it was left, within its monitor, or the full screen.

use bevy::{
    prelude::*,
    window::{Monitor, PrimaryMonitor, WindowMode, WindowResizeConstraints, WindowResized},
};

use crate::game::{input::Action, persistence::Preferences, schedule::Step};

/// The room that a title bar and a task bar take of a monitor, in points.
const DESKTOP_MARGIN: Vec2 = Vec2::new(32.0, 96.0);

pub fn plugin(app: &mut App) {
    let size = app.world().resource::<Preferences>().window_size;
    for mut window in app.world_mut().query::<&mut Window>().iter_mut(app.world_mut()) {
        window.resolution = size.into();
        window.resize_constraints = WindowResizeConstraints { min_width: 640.0, min_height: 420.0, ..default() };
    }
    app.add_systems(PreUpdate, toggle_full_screen.in_set(Step::Apply));
    app.add_systems(Update, (fit_monitor.run_if(run_once), remember.run_if(on_message::<WindowResized>)));
}

fn fit_monitor(mut window: Single<&mut Window>, monitors: Query<(&Monitor, Has<PrimaryMonitor>)>) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|(_, is_primary)| *is_primary) else { return };
    let room = monitor.physical_size().as_vec2() / window.scale_factor() - DESKTOP_MARGIN;
    if window.size().cmpgt(room).any() {
        let size = window.size().min(room).max(Vec2::ONE);
        window.resolution.set(size.x, size.y);
        window.position.center(MonitorSelection::Current);
    }
}

fn remember(window: Single<&Window>, mut preferences: ResMut<Preferences>) {
    if window.mode == WindowMode::Windowed {
        preferences.window_size = (window.width() as u32, window.height() as u32);
    }
}

fn toggle_full_screen(mut actions: MessageReader<Action>, mut window: Single<&mut Window>) {
    for _ in actions.read().filter(|action| **action == Action::FullScreen) {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}
