//! The rows of a text grid, under one understanding of its white space.

use crate::{
    formats::{
        ReadError,
        canvas::{Canvas, too_large},
    },
    world::{EMPTY, MAX_SIDE, SpeciesId},
};

/// Stands for `0` until it is known whether that is alive or empty.
pub const ZERO: SpeciesId = 9;
pub const SEPARATORS: &[u8] = b" \t,;";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spaces {
    /// Each is an empty cell.
    Cells,
    /// Those inside a line are empty cells, and those at its ends are nothing.
    InnerCells,
    /// They only separate, as do tabs, commas and semicolons.
    Separators,
}

#[derive(Clone)]
pub struct TextRows {
    pub spaces: Spaces,
    pub canvas: Canvas,
    pub width: u32,
    pub height: u32,
    /// Why the grid cannot be understood this way.
    pub failure: Option<ReadError>,
    /// The line of the first row that had nothing on it.
    pub first_blank_row: Option<u64>,
    /// These are rows only if another follows.
    blank_lines: u32,
    cells: Vec<u8>,
}

impl TextRows {
    pub fn new(spaces: Spaces, canvas: Canvas) -> Self {
        Self {
            spaces,
            canvas,
            width: 0,
            height: 0,
            failure: None,
            first_blank_row: None,
            blank_lines: 0,
            cells: Vec::new(),
        }
    }

    /// The same rows so far, to go on under another understanding.
    pub fn fork(&self, spaces: Spaces) -> Self {
        Self { spaces, ..self.clone() }
    }

    /// Returns whether the line was a row.
    pub fn add(&mut self, line: &[u8], number: u64) -> Result<bool, ReadError> {
        let row = if self.spaces == Spaces::Cells { line } else { line.trim_ascii() };
        // A spreadsheet saves an empty line as its separators.
        let is_nothing = |byte: &u8| SEPARATORS.contains(byte) && (*byte != b' ' || self.spaces != Spaces::Cells);
        if row.iter().all(is_nothing) {
            self.blank_lines += u32::from(self.height > 0);
            return Ok(false);
        }
        self.cells.clear();
        if self.spaces == Spaces::Separators {
            self.cells.extend(row.iter().filter(|byte| !SEPARATORS.contains(byte)).map(|&byte| cell(byte)));
        } else if let Some(tab) = memchr::memchr(b'\t', row) {
            return Err(ReadError::character(row, tab, "a space, . or - for an empty one"));
        } else {
            self.cells.extend(row.iter().map(|&byte| cell(byte)));
        }
        if self.blank_lines > 0 {
            self.first_blank_row.get_or_insert(number - u64::from(self.blank_lines));
        }
        let y = self.height + std::mem::take(&mut self.blank_lines);
        self.height = y + 1;
        self.width = self.width.max(self.cells.len() as u32);
        if self.width.max(self.height) > MAX_SIDE {
            return Err(too_large());
        }
        self.canvas.add_row(0, y.into(), &self.cells)?;
        Ok(true)
    }
}

#[inline]
fn cell(byte: u8) -> u8 {
    match byte {
        b' ' | b'.' | b'-' => EMPTY,
        b'0' => ZERO,
        b'1'..=b'9' => byte - b'1',
        _ => 0,
    }
}
