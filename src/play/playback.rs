//! What the sandbox, a duel and a puzzle have in common: each says how far its world is due to go, and hears back.

use super::{field::Field, runner::Report};

/// The generation that the rules should take a world to next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The present one, while there is nothing to do.
    pub generation: u64,
    /// Where the run began. Samples of the populations thin out with the distance from there.
    pub origin: u64,
}

impl Goal {
    pub fn at(generation: u64) -> Self {
        Self { generation, origin: 0 }
    }
}

pub trait Playback {
    fn field(&self) -> &Field;

    /// Lets time pass, which may move the goal.
    fn pass_time(&mut self, seconds: f64);

    fn goal(&self) -> Goal;

    /// Takes a field on the way to the goal, or at it.
    fn arrive(&mut self, field: Field, report: Report);

    /// Whether time passing would change anything.
    fn is_active(&self) -> bool;
}

/// A field on its own stands still.
impl Playback for Field {
    fn field(&self) -> &Field {
        self
    }

    fn pass_time(&mut self, _: f64) {}

    fn goal(&self) -> Goal {
        Goal::at(self.world.generation)
    }

    fn arrive(&mut self, field: Field, _: Report) {
        *self = field;
    }

    fn is_active(&self) -> bool {
        false
    }
}
