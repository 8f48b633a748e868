//! Drawing only as often as something needs it.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::WindowEvent,
    winit::{UpdateMode, WinitSettings},
};

use crate::game::tempo::Tempo;

/// It takes a few frames for a change to pass through the messages, egui and the renderer.
const FRAMES_TO_SETTLE: u32 = 5;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, choose_frame_rate);
}

fn choose_frame_rate(
    tempo: Res<Tempo>,
    mut input: MessageReader<WindowEvent>,
    mut settings: ResMut<WinitSettings>,
    mut quiet_frames: Local<u32>,
) {
    let is_moving = input.read().count() > 0 || *tempo >= Tempo::Moving;
    *quiet_frames = if is_moving { 0 } else { quiet_frames.saturating_add(1) };
    let mode = match *tempo {
        Tempo::Computing => UpdateMode::reactive_low_power(Duration::from_millis(33)),
        _ if *quiet_frames < FRAMES_TO_SETTLE => UpdateMode::Continuous,
        Tempo::Ticking => UpdateMode::reactive_low_power(Duration::from_millis(83)),
        Tempo::Waiting => UpdateMode::reactive_low_power(Duration::from_millis(500)),
        _ => UpdateMode::reactive_low_power(Duration::from_mins(1)),
    };
    settings.focused_mode = mode;
    settings.unfocused_mode = mode;
}
