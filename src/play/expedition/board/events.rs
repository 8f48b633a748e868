//! What a board reports as it runs. Hearts and nests are named by their places in its lists.

use crate::play::{
    edit::Point,
    expedition::catalog::{Creature, Known},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub generation: u64,
    pub at: Point,
    pub news: News,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    /// A nest's brood has reached a heart. A shield makes that cost nothing.
    HeartHit {
        nest: usize,
        cost: i32,
    },
    /// A heart that has been hit in this turn clears its surroundings again.
    Pulsed,
    /// A nest still stands after the last turn.
    Ripened {
        nest: usize,
        cost: i32,
    },
    MeadowLost {
        cost: i32,
    },
    /// By a creature, or else by a rival's brood.
    Cracked {
        nest: usize,
        by: Option<Known<Creature>>,
        damage: i32,
    },
    NestFell {
        nest: usize,
    },
    SporeLanded {
        nest: usize,
    },
    Released(Known<Creature>),
    /// A creature has touched a nest that can lose no more in this turn.
    Glanced(Known<Creature>),
    /// A ship has run into stone.
    Grounded,
    /// A lantern has ended a turn among the enemy.
    Snuffed,
    /// A boss has regrown some shell.
    Mended {
        nest: usize,
    },
    /// A boss has taken its next form.
    Changed {
        nest: usize,
    },
}

impl News {
    /// The health that it takes, if it is a blow at all.
    pub fn cost(self) -> Option<i32> {
        match self {
            Self::HeartHit { cost, .. } | Self::Ripened { cost, .. } | Self::MeadowLost { cost } => Some(cost),
            _ => None,
        }
    }
}
