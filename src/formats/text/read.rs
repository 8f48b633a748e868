//! Reads a text grid. What its spaces and zeros mean may only show on the last line, so each meaning is followed.

use super::rows::{SEPARATORS, Spaces, TextRows, ZERO};
use crate::{
    formats::{
        ReadError, Warning,
        canvas::Extent,
        draft::{Anchor, Draft},
        source::Source,
    },
    world::Edges,
};

const LETTERS: &[u8] = b"Oo*#Xx@";
const DIGITS: &[u8] = b"0123456789";
const DOTS: &[u8] = b".-";

pub fn read(source: &mut Source, draft: &mut Draft) -> Result<(), ReadError> {
    let mut clues = Clues::default();
    let mut readings = vec![TextRows::new(Spaces::Cells, draft.canvas.clone())];
    source.for_each_line(|line, number| {
        // A spreadsheet may put every field in quotes.
        let unquoted: Option<Vec<u8>> =
            line.starts_with(b"\"").then(|| line.iter().copied().filter(|&byte| byte != b'"').collect());
        let line = unquoted.as_deref().unwrap_or(line);
        clues.study(line, number)?;
        // Up to the first space or separator, the meanings agree.
        if readings.len() == 1 && clues.has_separators {
            for spaces in [Spaces::InnerCells, Spaces::Separators] {
                readings.push(readings[0].fork(spaces));
            }
        }
        let mut is_row = false;
        for rows in readings.iter_mut().filter(|rows| rows.failure.is_none() && clues.allow(rows.spaces)) {
            match rows.add(line, number) {
                Ok(added) => is_row |= added,
                Err(error) => rows.failure = Some(error.at(number)),
            }
        }
        if readings.iter().any(|rows| rows.failure.is_none() && clues.allow(rows.spaces)) {
            return Ok(is_row);
        }
        readings[clues.choose(&readings)].failure.clone().map_or(Ok(is_row), Err)
    })?;
    let mut rows = readings.swap_remove(clues.choose(&readings));
    if let Some(error) = rows.failure.or_else(|| clues.objection(rows.height)) {
        return Err(error);
    }
    let zero = (!clues.is_numeric()).then_some(0);
    rows.canvas.relabel(|id| if id == ZERO { zero } else { Some(id) });
    if let Some(line) = clues.uneven_line.filter(|_| rows.spaces == Spaces::Separators) {
        draft.warnings.push(Warning::UnevenField { line });
    }
    draft.warnings.extend(rows.first_blank_row.filter(|_| clues.is_numeric()).map(|line| Warning::BlankRow { line }));
    if let Some(line) = clues.shifted_line.filter(|_| rows.spaces != Spaces::Cells) {
        draft.warnings.push(Warning::UnevenIndent { line });
    }
    draft.anchor = Anchor::Whole(Extent::at_origin(rows.width, rows.height));
    draft.canvas = rows.canvas;
    draft.edges = Some(Edges::Wrap);
    Ok(())
}

/// What the lines so far show about how the grid is written.
struct Clues {
    /// The bytes in lines that have cells.
    seen: [bool; 256],
    has_separators: bool,
    /// Whether two cells touch anywhere, with no white space between them.
    has_touching_cells: bool,
    /// The first line with an empty or a long field.
    uneven_line: Option<u64>,
    /// The white space before the first row, and the first line that has another amount.
    indent: Option<usize>,
    shifted_line: Option<u64>,
    decimal: Option<ReadError>,
    /// The first row and how often it has come, for as long as no other has.
    only_row: Option<(Vec<u8>, u32)>,
}

impl Default for Clues {
    fn default() -> Self {
        Self {
            seen: [false; 256],
            has_separators: false,
            has_touching_cells: false,
            uneven_line: None,
            indent: None,
            shifted_line: None,
            decimal: None,
            only_row: Some((Vec::new(), 0)),
        }
    }
}

impl Clues {
    fn has(&self, bytes: &[u8]) -> bool {
        bytes.iter().any(|&byte| self.seen[usize::from(byte)])
    }

    fn study(&mut self, line: &[u8], number: u64) -> Result<(), ReadError> {
        if line.iter().all(|byte| SEPARATORS.contains(byte)) {
            self.has_separators |= !line.is_empty();
            return Ok(());
        }
        for (column, &byte) in line.iter().enumerate() {
            let is_new = !std::mem::replace(&mut self.seen[usize::from(byte)], true);
            if is_new && ![LETTERS, DIGITS, DOTS, SEPARATORS].iter().any(|known| known.contains(&byte)) {
                let cells = "space, . or - for empty and O, *, #, X, @ or a digit for alive";
                return Err(ReadError::character(line, column, cells));
            }
        }
        self.has_separators |= self.has(SEPARATORS);
        self.has_touching_cells |= line.windows(2).any(|pair| !pair.iter().any(u8::is_ascii_whitespace));
        if self.has_separators && self.uneven_line.is_none() && has_uneven_field(line) {
            self.uneven_line = Some(number);
        }
        let indent = line.len() - line.trim_ascii_start().len();
        if *self.indent.get_or_insert(indent) != indent {
            self.shifted_line.get_or_insert(number);
        }
        if self.decimal.is_none() && self.has(b".") && self.has(b"0") {
            self.decimal = fields(line).find(|field| is_decimal(field)).map(|field| {
                let expected = "one digit, with no decimal point";
                ReadError::value("a cell", &String::from_utf8_lossy(field), expected).at(number)
            });
        }
        self.only_row = match self.only_row.take() {
            Some((_, 0)) => Some((line.trim_ascii_end().into(), 1)),
            Some((row, count)) if row == line.trim_ascii_end() => Some((row, count + 1)),
            _ => None,
        };
        Ok(())
    }

    /// Whether `0` is an empty cell.
    fn is_numeric(&self) -> bool {
        let is_all_digits = !self.has(LETTERS) && !self.has(DOTS);
        (self.has(b"0") && self.has(&DIGITS[1..])) || (is_all_digits && self.has(b"\t,;"))
    }

    fn is_surely_separated(&self) -> bool {
        self.has(b",;") || (self.has(b"0") && self.has(&DIGITS[1..]))
    }

    /// Whether a meaning can still turn out to be the right one.
    fn allow(&self, spaces: Spaces) -> bool {
        match spaces {
            _ if !self.has_separators => true,
            Spaces::Cells => !self.is_surely_separated() && !self.has(DOTS),
            Spaces::InnerCells => !self.is_surely_separated(),
            Spaces::Separators => true,
        }
    }

    /// The place among `readings` of the right one.
    fn choose(&self, readings: &[TextRows]) -> usize {
        let is_spaced_out = !self.has_touching_cells && (self.has(DOTS) || self.has(b"\t"));
        let spaces = if self.is_surely_separated() || self.is_numeric() || is_spaced_out {
            Spaces::Separators
        } else if self.has(DOTS) {
            Spaces::InnerCells
        } else {
            Spaces::Cells
        };
        readings.iter().position(|rows| rows.spaces == spaces).unwrap_or(0)
    }

    /// Why a grid of `height` rows cannot be trusted.
    fn objection(&self, height: u32) -> Option<ReadError> {
        let is_all_zeros = self.only_row.as_ref().is_some_and(|(row, count)| *count == height && is_even_zeros(row));
        if height == 0 {
            Some(ReadError::new("the grid is empty: it has separators but no cells").at(1))
        } else if is_all_zeros && !self.is_numeric() {
            Some(ReadError::new("nothing but 0 is ambiguous: write O for living cells, or - for empty ones").at(1))
        } else {
            self.decimal.clone().filter(|_| self.is_numeric() || self.has(b",;"))
        }
    }
}

fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| SEPARATORS.contains(byte)).filter(|field| !field.is_empty())
}

/// Whether a row is nothing but `0`, solid or with the same gap between every two.
fn is_even_zeros(row: &[u8]) -> bool {
    let parts: Vec<&[u8]> = row.split(|&byte| byte == b'0').collect();
    let [_, gaps @ .., _] = &parts[..] else { return false };
    parts.iter().all(|part| part.trim_ascii().is_empty()) && gaps.iter().all(|gap| *gap == gaps[0])
}

/// Whether a field is like `1.0`.
fn is_decimal(field: &[u8]) -> bool {
    matches!(field, [b'0'..=b'9', b'.', b'0', rest @ ..] if rest.iter().all(|&digit| digit == b'0'))
}

/// Whether a line of separated cells has an empty field before its last cell, or a field of several characters.
fn has_uneven_field(line: &[u8]) -> bool {
    let is_empty = line.trim_ascii().split(|byte| b"\t,;".contains(byte)).map(|field| field.trim_ascii().is_empty());
    is_empty.skip_while(|&empty| !empty).any(|empty| !empty)
        || (fields(line).nth(1).is_some() && fields(line).any(|field| field.len() > 1))
}
