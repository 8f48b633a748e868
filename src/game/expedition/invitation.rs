//! Inviting a newcomer to the first fight.

use bevy::prelude::*;

use super::state::MODE;
use crate::game::{mode::Invitation, persistence::Preferences};

pub fn plugin(app: &mut App) {
    app.insert_resource(Invitation {
        mode: MODE,
        label: "Start an expedition",
        detail: "The campaign: hold three hearts against a living maze, with a hand of hungry cards.",
    });
    let is_taken_up = |preferences: Res<Preferences>| preferences.has_seen_expedition;
    let withdraw = |mut commands: Commands| commands.remove_resource::<Invitation>();
    app.add_systems(Update, withdraw.run_if(resource_exists::<Invitation>.and_then(is_taken_up)));
}
