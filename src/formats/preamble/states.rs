//! Golly's numbered states, as species.

use crate::{
    formats::{ReadError, Warning, draft::Draft},
    world::{EMPTY, MAX_SPECIES},
};

/// What the states from 1 on stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum States {
    /// The species, of which there are this many.
    Species(usize),
    /// One species with Golly's markings, as in `LifeHistory`: odd states are alive.
    Marked,
}

impl States {
    const MARKED: usize = 25;
    const BOUNDARY: usize = 6;

    pub fn of(draft: &Draft) -> Self {
        if draft.warnings.contains(&Warning::MarkingsDropped) {
            Self::Marked
        } else {
            Self::Species(draft.declared_species.map_or(MAX_SPECIES, |count| count as usize))
        }
    }

    /// A species, or [`EMPTY`].
    pub fn cell(self, state: usize) -> Result<u8, ReadError> {
        match self {
            Self::Species(most) if state > most => Err(ReadError::new(format!(
                "a cell is of species {state}, but the limit of this rule is {most}; Kindred4, say, has 4"
            ))),
            Self::Species(_) => Ok((state - 1) as u8),
            Self::Marked if state == Self::BOUNDARY => Err(ReadError::new(
                "the pattern has boundary cells (F), which kill their neighbours and have no equal here",
            )),
            Self::Marked if state > Self::MARKED => {
                Err(ReadError::new(format!("a cell is in state {state}, but this rule's last is 25")))
            }
            Self::Marked => Ok(if state % 2 == 1 { 0 } else { EMPTY }),
        }
    }
}
