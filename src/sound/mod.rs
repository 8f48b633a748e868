//! Sound made in code. Each module imports only from those listed above it.

mod note;
mod oscillator;

mod cue;
mod voice;

mod activity;
mod texture;

mod limiter;
mod reverb;

mod mixer;
mod player;

pub use activity::Activity;
pub use cue::Cue;
pub use mixer::Mixer;
pub use player::{Player, Remote, connect};
pub use voice::Voice;

/// One sample for the left ear and one for the right.
pub type Frame = [f32; 2];
