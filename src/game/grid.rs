//! The grid resource, and the fixed-timestep system that applies the rules to it.

use bevy::{ecs::component::Mutable, prelude::*};

use super::{mode::Mode, schedule::Step, tempo::Tempo};
use crate::{
    play::{field::Field, playback::Playback, runner::Runner},
    world::{CellGrid, World},
};

/// The world on the board. It counts as changed only when it has.
#[derive(Resource, PartialEq)]
pub struct Grid {
    pub field: Field,
    pub scene: Scene,
    pub ground: GroundRole,
}

/// Tells another world from a later state of the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scene {
    pub mode: Mode,
    pub number: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroundRole {
    Unseen,
    Scenery,
    Score,
}

/// The state of a mode, as far as the board needs to know it.
pub trait OnBoard: Resource<Mutability = Mutable> {
    const MODE: Mode;
    const GROUND: GroundRole;

    /// See [`Scene`].
    fn scene(&self) -> u64;
    fn playback(&self) -> &dyn Playback;
    fn playback_mut(&mut self) -> &mut dyn Playback;
}

impl Grid {
    pub fn world(&self) -> &World {
        &self.field.world
    }

    fn of<S: OnBoard>(state: &S) -> Self {
        Self {
            field: state.playback().field().clone(),
            scene: Scene { mode: S::MODE, number: state.scene() },
            ground: S::GROUND,
        }
    }
}

/// A future that the player is looking at. It stands on the board in place of the mode's world, for one frame.
#[derive(Resource, Default)]
pub struct Glimpse(pub Option<Field>);

/// Steps the grid: on the spot for a few milliseconds, and on a thread beyond that.
#[derive(Resource, Default)]
struct Rules(Runner);

pub fn plugin(app: &mut App) {
    let field = Field::new(World::new(CellGrid::new(1, 1), 1));
    app.insert_resource(Grid { field, scene: Scene { mode: Mode(""), number: 0 }, ground: GroundRole::Unseen });
    app.init_resource::<Rules>().init_resource::<Glimpse>();
    app.add_systems(Update, (|mut glimpse: ResMut<Glimpse>| glimpse.0 = None).in_set(Step::React));
}

/// Puts a mode's world on the board, and keeps it running, while that mode is up.
pub fn host<S: OnBoard>(app: &mut App) {
    let is_present = in_state(S::MODE).and_then(|glimpse: Res<Glimpse>| glimpse.0.is_none());
    app.add_systems(FixedUpdate, apply_rules::<S>.in_set(Step::Simulate).run_if(is_present));
    app.add_systems(Update, show::<S>.in_set(Step::Publish).run_if(in_state(S::MODE)));
    app.add_systems(OnExit(S::MODE), |mut rules: ResMut<Rules>| rules.0.stop());
}

/// The mode says how far the grid is due to go, and hears of each stop on the way: to record, score or judge it.
fn apply_rules<S: OnBoard>(mut grid: ResMut<Grid>, mut rules: ResMut<Rules>, mut state: ResMut<S>, time: Res<Time>) {
    state.playback_mut().pass_time(time.delta_secs_f64());
    grid.set_if_neq(Grid::of(&*state));
    while let Some((next, report)) = rules.0.advance(&grid.field, state.playback().goal()) {
        state.playback_mut().arrive(next, report);
        grid.set_if_neq(Grid::of(&*state));
    }
}

/// Edits show at once, also in a frame that had no fixed step.
fn show<S: OnBoard>(mut grid: ResMut<Grid>, state: Res<S>, glimpse: Res<Glimpse>, mut tempo: ResMut<Tempo>) {
    let present = Grid::of(&*state);
    grid.set_if_neq(Grid { field: glimpse.0.clone().unwrap_or(present.field), ..present });
    tempo.ask_for(Tempo::Moving, state.playback().is_active());
}
