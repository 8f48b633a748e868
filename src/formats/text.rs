//! The text grid: a character a cell, drawn or numeric.

use std::io::{self, Write};

use super::{
    ReadError,
    draft::{Draft, Placement},
    sketch::{Extent, Sketch, too_large},
    source::Source,
};
use crate::world::{EMPTY, Edges, MAX_SIDE, SpeciesId, World};

/// One way to take the grid. Which is right may only show on the last line, so both are followed.
struct Reading {
    numeric: bool,
    sketch: Sketch,
    width: usize,
    is_ragged: bool,
    cells: Vec<u8>,
}

impl Reading {
    fn add(&mut self, line: &[u8], y: u32) -> Result<(), ReadError> {
        if self.numeric && line.contains(&b'.') {
            let is_decimal = |field: &&[u8]| match field {
                [b'0'..=b'9', b'.', b'0', rest @ ..] => rest.iter().all(|&digit| digit == b'0'),
                _ => false,
            };
            if let Some(field) = line.split(|byte| b" \t,;".contains(byte)).find(is_decimal) {
                return Err(ReadError::value(
                    "a cell",
                    &String::from_utf8_lossy(field),
                    "one digit, with no decimal point",
                ));
            }
        }
        self.cells.clear();
        self.cells.extend(line.iter().filter_map(|&byte| match byte {
            b' ' | b'\t' | b',' | b';' if self.numeric => None,
            b'0' if self.numeric => Some(EMPTY),
            b' ' | b'.' | b'-' => Some(EMPTY),
            b'1'..=b'9' => Some(byte - b'1'),
            _ => Some(0),
        }));
        self.is_ragged |= y > 0 && self.cells.len() != self.width;
        self.width = self.width.max(self.cells.len());
        if self.width > MAX_SIDE as usize || y >= MAX_SIDE {
            return Err(too_large());
        }
        self.sketch.add_row(0, y.into(), &self.cells)
    }
}

pub fn read(source: &mut Source, draft: &mut Draft, max_bytes: u64) -> Result<(), ReadError> {
    let mut readings = [false, true].map(|numeric| {
        Ok(Reading { numeric, sketch: Sketch::new(max_bytes), width: 0, is_ragged: false, cells: Vec::new() })
    });
    let (mut seen, mut rows, mut blank_lines, mut odd_field) = ([false; 256], 0_u32, 0_u32, None);
    let any = |seen: &[bool; 256], bytes: &[u8]| bytes.iter().any(|&byte| seen[usize::from(byte)]);
    let is_numeric = |seen: &[bool; 256]| any(seen, b"\t,;") || (any(seen, b"0") && any(seen, b"123456789"));
    source.for_each_line(|line, number| {
        // A spreadsheet saves an empty line as its separators.
        if line.iter().all(|byte| b"\t,;".contains(byte)) {
            blank_lines += u32::from(rows > 0);
            return Ok(false);
        }
        for (column, &byte) in line.iter().enumerate() {
            if !std::mem::replace(&mut seen[usize::from(byte)], true) && !b" .-Oo*#Xx@0123456789\t,;".contains(&byte) {
                return Err(ReadError::character(
                    line,
                    column,
                    "space, . or - for empty and O, *, #, X, @ or a digit for alive",
                ));
            }
        }
        if odd_field.is_none() && is_numeric(&seen) && has_odd_field(line) {
            odd_field = Some(number);
        }
        let (y, numeric) = (rows + std::mem::take(&mut blank_lines), is_numeric(&seen));
        rows = y + 1;
        for slot in &mut readings[usize::from(numeric)..] {
            if let Ok(reading) = slot
                && let Err(error) = reading.add(line, y)
            {
                *slot = Err(error.at(number));
            }
        }
        match &readings {
            [_, Err(error)] if numeric => Err(error.clone()),
            [Err(error), Err(_)] => Err(error.clone()),
            _ => Ok(true),
        }
    })?;
    let [drawn, numeric] = readings;
    let reading = if is_numeric(&seen) { numeric } else { drawn }?;
    if !reading.is_ragged && any(&seen, b"0") && seen.iter().filter(|&&seen| seen).count() == 1 {
        return Err(
            ReadError::new("a solid block of 0 is ambiguous: write O for living cells, or - for empty ones").at(1)
        );
    }
    if reading.width == 0 {
        return Err(ReadError::new("the grid is empty: it has separators but no cells").at(1));
    }
    draft.warnings.extend(odd_field.map(|line| {
        format!(
            "line {line} has a field that is not one character, which shifts its row; \
         each cell is one digit, and 0 is empty"
        )
    }));
    draft.placement = Placement::Whole(Extent::at_origin(reading.width as u32, rows));
    (draft.sketch, draft.edges) = (reading.sketch, Some(Edges::Wrap));
    Ok(())
}

/// Whether a line of separated cells has an empty field before its last cell, or a field of several characters.
fn has_odd_field(line: &[u8]) -> bool {
    let is_empty = line.split(|byte| b"\t,;".contains(byte)).map(|field| field.trim_ascii().is_empty());
    let fields = || line.split(|byte| b" \t,;".contains(byte)).filter(|field| !field.is_empty());
    is_empty.skip_while(|&empty| !empty).any(|empty| !empty)
        || (fields().nth(1).is_some() && fields().any(|field| field.len() > 1))
}

pub fn write(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let alone = world.species.len() == 1;
    write_rows(out, world, b'-', |species| match species {
        _ if alone => b'O',
        ..9 => b'1' + species,
        // Never saved, since a file would lose the species, but `watch` shows any world.
        _ => b'#',
    })
}

/// Writes the world's frame, a line a row.
pub(super) fn write_rows(
    out: &mut dyn Write,
    world: &World,
    empty: u8,
    living: impl Fn(SpeciesId) -> u8,
) -> io::Result<()> {
    let frame = world.frame();
    let mut blank = vec![empty; frame.width() as usize];
    blank.push(b'\n');
    let (mut line, mut y) = (blank.clone(), frame.top as u32);
    world.grid.try_rows(frame, |runs| {
        (y..runs[0].y).try_for_each(|_| out.write_all(&blank))?;
        line.copy_from_slice(&blank);
        for run in runs {
            line[(run.x - frame.left as u32) as usize..][..run.len as usize].fill(living(run.species));
        }
        y = runs[0].y + 1;
        out.write_all(&line)
    })?;
    (y..frame.bottom as u32).try_for_each(|_| out.write_all(&blank))
}
