//! Expeditions: runs of fights in which every enemy is a rule, and every card a species or a change to one.

mod arena;
pub mod board;
pub mod catalog;
mod fight;
pub mod outlook;
pub mod players;
mod record;
mod rewards;
mod route;
mod run;
mod setup;
mod showing;
pub mod specimen;
pub mod wording;

pub use board::Misplay;
pub use fight::Fight;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
pub use record::{PastRun, Record};
pub use rewards::Offer;
pub use route::{Encounter, Place, Rank, Rest, Site};
pub use run::{BOSS_HEALING, Choice, Run, SPRING_HEALING, Stage};
pub use setup::Setup;
pub use showing::Showing;

/// One of a seed's independent streams of chance.
fn chance(seed: u32, stream: u32) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(u64::from(seed) << 32 | u64::from(stream))
}
