//! The card that invites a newcomer to the first fight.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::state::MODE;
use crate::game::{
    mode::{Mode, Modes},
    persistence::Preferences,
    schedule::Layer,
    ui::{Screen, theme::TEXT, widgets},
};

pub fn plugin(app: &mut App) {
    // Only on the screen that the game opens on, and only as long as its own welcome.
    let is_due = |preferences: Res<Preferences>, modes: Res<Modes>, mode: Res<State<Mode>>| {
        !preferences.has_seen_expedition && !preferences.has_seen_welcome && modes.0[0].0 == **mode
    };
    app.add_systems(EguiPrimaryContextPass, show.after(Layer::Cards).before(Layer::Notices).run_if(is_due));
}

fn show(mut screen: ResMut<Screen>, mut next_mode: ResMut<NextState<Mode>>) {
    screen.card("invitation", |ui| {
        widgets::wrapped(ui, "Or hold three hearts against a living maze, with a hand of hungry cards.", TEXT, 160.0);
        if ui.add(widgets::primary("Start an expedition")).clicked() {
            next_mode.set(MODE);
        }
    });
}
