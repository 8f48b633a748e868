//! What expeditions are made of, as listed in `assets/expedition`.

mod cards;
mod known;
mod life;
mod perks;
mod regions;

pub use cards::{Card, CardKind, Design, Gene, Hull, Ship};
pub use known::{Known, Listed};
pub use life::{Creature, Enemy, Kind};
pub use perks::{Perks, Trait};
pub use regions::{Deck, Region, Tier};
