//! Why a file was refused, in words that name the place, the value and what would be right.

use std::{fmt, io};

use super::{excerpt, quote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub line: Option<u64>,
    pub message: String,
    pub remedy: Option<Remedy>,
}

/// A way of reading under which a refused file might open. Each interface offers it in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    CountFromOne,
    GiveSize,
    AllowMoreMemory,
}

impl ReadError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into(), remedy: None }
    }

    pub(super) fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Gives it a line, unless it has one.
    pub(super) fn at(self, line: u64) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// A `value` of `what` that should have been `expected`.
    pub(super) fn value(what: &str, value: &str, expected: impl fmt::Display) -> Self {
        Self::new(format!("{what} is {}, but must be {expected}", quote(value)))
    }

    pub(super) fn malformed_xml(why: impl fmt::Display) -> Self {
        Self::new(format!("malformed XML: {}", excerpt(&why.to_string(), 160)))
    }

    /// A character that has no meaning in a format, at `column` (from 0) of `line`.
    pub(super) fn character(line: &[u8], column: usize, expected: &str) -> Self {
        let found: String =
            String::from_utf8_lossy(&line[column..line.len().min(column + 4)]).chars().take(1).collect();
        Self::new(format!("{} in column {} is not a cell; use {expected}", quote(&found), column + 1))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{0} holds {1}, and this world would lose some; save it as .xml or .rle")]
    TooManySpecies(super::Format, &'static str),
    #[error("the pattern is larger than the 65,536 cells a side that {0} holds; save it as .rle or .mc")]
    TooLarge(super::Format),
    #[error("unknown extension {}; use {}", quote(.0), super::Format::list_extensions())]
    UnknownExtension(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}
