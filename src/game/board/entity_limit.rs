//! How many organisms may be entities: as many as this computer draws smoothly.

use bevy::prelude::*;

use crate::game::{grid::Grid, tempo::Tempo};

/// Frames are judged this many at a time.
const SAMPLE: usize = 20;
/// In seconds: a frame that keeps up with a screen of 60 Hz, and one that clearly does not.
const SMOOTH: f32 = 0.0175;
const SLOW: f32 = 0.028;
/// Up to here the limit rises whenever frames are smooth; beyond it, only when many entities have been drawn smoothly.
const UNPROVEN: u64 = 60_000;

#[derive(Resource)]
pub struct EntityLimit {
    limit: u64,
    /// The limit does not go back to where frames were found slow, or the board would switch to and fro.
    ceiling: u64,
    frames: Vec<f32>,
}

impl Default for EntityLimit {
    fn default() -> Self {
        Self { limit: Self::LEAST, ceiling: 1_000_000, frames: Vec::new() }
    }
}

impl EntityLimit {
    pub const LEAST: u64 = 15_000;

    pub fn get(&self) -> u64 {
        self.limit
    }

    /// Takes in the time of a frame, with a world of `population` of which `entities` are shown as such.
    pub fn observe(&mut self, seconds: f32, population: u64, entities: u64) {
        self.frames.push(seconds);
        if self.frames.len() < SAMPLE {
            return;
        }
        let median = *self.frames.select_nth_unstable_by(SAMPLE / 2, f32::total_cmp).1;
        self.frames.clear();
        if median > SLOW && entities > Self::LEAST {
            self.ceiling = (entities * 2 / 3).max(Self::LEAST);
        } else if median < SMOOTH && population > self.limit / 2 {
            self.limit = (self.limit + self.limit / 4).min(UNPROVEN.max(2 * entities)).max(self.limit);
        }
        self.limit = self.limit.min(self.ceiling);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<EntityLimit>().add_systems(Last, measure);
}

fn measure(
    mut limit: ResMut<EntityLimit>,
    grid: Res<Grid>,
    sprites: Query<(), With<Sprite>>,
    tempo: Res<Tempo>,
    time: Res<Time<Real>>,
) {
    // At any other tempo, the time between frames is chosen and says nothing of their cost.
    if *tempo == Tempo::Moving {
        limit.observe(time.delta_secs(), grid.world().grid().population(), sprites.count() as u64);
    }
}
