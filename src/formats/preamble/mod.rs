//! What RLE and macrocell files say before their cells: the rule, comments, and `#C kindred` lines for whatever else a
//! world holds.

pub mod read;
mod states;
pub mod write;

pub use states::States;

/// Starts a comment that holds one of our tags.
const TAG_MARK: &str = "kindred <";
