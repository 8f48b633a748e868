//! What a reader has to say about a file that it did open.

use std::fmt;

use super::grouped;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// An RLE pattern lacks its closing `!`.
    CutShort,
    /// Elements, attributes or settings that mean nothing here; `first` is fit to show.
    Ignored {
        first: String,
        others: u64,
    },
    NoSpeciesCount {
        used: u64,
    },
    TooFewDeclared {
        declared: u64,
        used: u64,
    },
    TooManyDeclared {
        declared: u64,
    },
    /// Every cell is listed, and the label `0` was taken to mean an empty one.
    ZeroIsEmpty,
    /// This many cells held organisms of several species.
    SharedCells(u64),
    UnevenField {
        line: u64,
    },
    /// Rows of dots or numbers are indented by different amounts, which may have been meant as empty cells.
    UnevenIndent {
        line: u64,
    },
    /// A line with no cells stands between rows of numbers.
    BlankRow {
        line: u64,
    },
    /// The rule was one that Golly marks cells with.
    MarkingsDropped,
    UnreadableText,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CutShort => write!(f, "the pattern does not end in \"!\"; is the file cut short?"),
            Self::Ignored { first, others: 0 } => write!(f, "ignored the unknown {first}"),
            Self::Ignored { first, others } => write!(f, "ignored the unknown {first} and {} more", grouped(*others)),
            Self::NoSpeciesCount { used } => write!(f, "<world> has no <species>; taking it as {used}"),
            Self::TooFewDeclared { declared, used } => {
                write!(f, "<world> declares {declared} species, but the file uses {used}")
            }
            Self::TooManyDeclared { declared } => write!(f, "<world> declares {declared} species; the limit is 255"),
            Self::ZeroIsEmpty => {
                write!(f, "every cell is listed and the count of species leaves out 0, so 0 is taken as empty")
            }
            Self::SharedCells(cells) => {
                write!(f, "cells with organisms of several species were tossed for: {}", grouped(*cells))
            }
            Self::UnevenField { line } => write!(
                f,
                "line {line} has a field that is not one character, which shifts its row; \
                 each cell is one digit, and 0 is empty"
            ),
            Self::UnevenIndent { line } => write!(
                f,
                "line {line} is not indented like the rows above, and every row is moved to the left edge; \
                 write an empty cell at the start of a row as . or, among numbers, as 0"
            ),
            Self::BlankRow { line } => write!(f, "line {line} has no numbers, and is taken as a row of empty cells"),
            Self::MarkingsDropped => write!(f, "the living cells are kept, and the rule's markings are dropped"),
            Self::UnreadableText => write!(
                f,
                "a name or comment has characters that could not be read, shown as \u{fffd}; is it saved as UTF-8?"
            ),
        }
    }
}

/// Something that a file holds and its world does not, so that saving over the file would lose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extra {
    XmlComments,
    UnknownMarkup,
    SpeciesCount,
    EmptyCells,
    LosersOfTosses,
    Markings,
    UnreadableText,
}

impl fmt::Display for Extra {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::XmlComments => "XML comments and stray text",
            Self::UnknownMarkup => "unknown elements and attributes",
            Self::SpeciesCount => "the declared count of species",
            Self::EmptyCells => "the list of empty cells",
            Self::LosersOfTosses => "organisms that shared a cell",
            Self::Markings => "markings",
            Self::UnreadableText => "unreadable characters",
        })
    }
}

impl Warning {
    /// What was left in the file, if anything.
    pub(super) fn extra(&self) -> Option<Extra> {
        match self {
            Self::Ignored { .. } => Some(Extra::UnknownMarkup),
            Self::TooManyDeclared { .. } => Some(Extra::SpeciesCount),
            Self::ZeroIsEmpty => Some(Extra::EmptyCells),
            Self::SharedCells(_) => Some(Extra::LosersOfTosses),
            Self::MarkingsDropped => Some(Extra::Markings),
            Self::UnreadableText => Some(Extra::UnreadableText),
            Self::CutShort
            | Self::BlankRow { .. }
            | Self::NoSpeciesCount { .. }
            | Self::TooFewDeclared { .. }
            | Self::UnevenIndent { .. }
            | Self::UnevenField { .. } => None,
        }
    }
}
