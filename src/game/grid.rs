//! The grid resource, which is the truth, and the fixed-timestep system that applies the rules to it.

use std::time::Duration;

use bevy::prelude::*;

use crate::{play::sandbox::Sandbox, world::World};

pub fn plugin(app: &mut App) {
    // A slow frame is not made up for with a flood of ticks, which would make the next frame slower still.
    app.insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(Time::<Virtual>::from_max_delta(Duration::from_millis(100)));
    app.add_systems(FixedUpdate, advance);
}

#[derive(Resource)]
pub struct Grid {
    pub sandbox: Sandbox,
}

impl Grid {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { sandbox }
    }

    /// The world on the board.
    pub fn world(&self) -> &World {
        self.sandbox.world()
    }

    /// Changes when a different world comes on the board, as against a later state of the same one.
    pub fn scene(&self) -> u64 {
        self.sandbox.document()
    }

    /// Whether time passing would change anything.
    pub fn is_active(&self) -> bool {
        self.sandbox.is_active()
    }

    pub fn tick(&mut self, seconds: f64) {
        self.sandbox.tick(seconds);
    }
}

fn advance(mut grid: ResMut<Grid>, time: Res<Time>) {
    grid.tick(time.delta_secs_f64());
}
