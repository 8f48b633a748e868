//! The native format, and the dialects of the other programs that write it.

mod events;
mod read;
mod write;

pub use read::read;
pub use write::write;
