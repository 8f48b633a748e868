//! Telling the mixer of the volume, the cues and what happens on the board.

mod output;
#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(target_os = "linux")]
mod pulse;

use bevy::prelude::*;

use super::{
    board::{Appetites, organisms::Turnover},
    grid::Grid,
    messages::Cue,
    persistence::Preferences,
    schedule::Step,
    view::View,
};
use crate::{
    sound::{Activity, Remote, Voice},
    world::Species,
};
pub use output::open_speaker;

/// Without one, the game is silent.
#[derive(Resource, Deref)]
pub struct Speaker(pub Remote);

pub fn plugin(app: &mut App) {
    let systems = (set_volume, play_cues, follow_board.run_if(resource_changed::<Turnover>));
    app.add_systems(PostUpdate, systems.chain().after(Step::Draw).run_if(resource_exists::<Speaker>));
}

fn set_volume(speaker: Res<Speaker>, preferences: Res<Preferences>) {
    speaker.set_volume(if preferences.muted { 0.0 } else { preferences.volume });
}

fn play_cues(speaker: Res<Speaker>, mut cues: MessageReader<Cue>) {
    cues.read().for_each(|&cue| speaker.play(cue));
}

fn follow_board(
    speaker: Res<Speaker>,
    turnover: Res<Turnover>,
    appetites: Res<Appetites>,
    grid: Res<Grid>,
    view: Res<View>,
    mut known: Local<Vec<Species>>,
    mut voices: Local<Vec<Option<Voice>>>,
) {
    let Some(before) = turnover.before.as_ref().filter(|_| speaker.is_audible()) else { return };
    let world = grid.world();
    if *known != world.species() {
        *known = world.species().to_vec();
        *voices = Voice::all_of(world);
    }
    if let Some(activity) = Activity::between(before, world, view.visible(), &voices, &appetites.meals) {
        speaker.follow(activity);
    }
}
