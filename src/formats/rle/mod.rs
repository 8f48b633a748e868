//! Run-length encoding as Golly has it.

mod body;
mod looks;
mod read;
mod write;

pub use looks::has_header;
pub use read::read;
pub use write::write;

/// Species are the letters `A` to `X`, then `pA` to `pX`, `qA` and so on.
const LETTERS: u8 = 24;
