//! How soon the next frame is needed, so that a game in which nothing moves can rest.

use bevy::prelude::*;

/// The most urgent need that any system has stated in this frame.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tempo {
    #[default]
    Resting,
    /// Something is waiting for time to pass.
    Waiting,
    /// Something changes about a dozen times a second.
    Ticking,
    Moving,
    /// The engine wants the processor, and where that also draws, every frame is taken from it.
    Computing,
}

impl Tempo {
    pub fn ask_for(&mut self, tempo: Self, is_needed: bool) {
        if is_needed {
            *self = tempo.max(*self);
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Tempo>().add_systems(First, |mut tempo: ResMut<Tempo>| *tempo = Tempo::Resting);
}
