//! Plaintext patterns (`.cells`): `!` comments, then rows of `.` and `O`.

use std::io::{self, Write};

use super::{ReadError, ReadOptions, Size, canvas::too_large, draft::Draft, source::Source, text::write_rows};
use crate::world::{About, EMPTY, MAX_SIDE, World};

pub fn read(source: &mut Source, draft: &mut Draft, options: &ReadOptions) -> Result<(), ReadError> {
    let mut cells = Vec::new();
    let mut size = (0, 0);
    let mut blank_lines = 0;
    source.for_each_line(|line, _| {
        match line.trim_ascii_end() {
            [b'!', comment @ ..] => draft.add_description(comment)?,
            [] => blank_lines += u32::from(size.1 > 0),
            row => {
                decode_row(row, &mut cells)?;
                let y = size.1 + std::mem::take(&mut blank_lines);
                size = (size.0.max(cells.len() as u32), y + 1);
                if y >= MAX_SIDE {
                    return Err(too_large());
                }
                draft.canvas.add_row(0, y.into(), &cells)?;
                return Ok(true);
            }
        }
        Ok(false)
    })?;
    if size.1 == 0 {
        return Err(ReadError::new("the file has only comments; rows of . and O must follow"));
    }
    // With no header, the rows as drawn are the size to fit.
    if options.size == Some(Size::Fit) {
        draft.header = size;
    }
    Ok(())
}

/// A row of a one-species picture. A count before a cell repeats it.
pub(super) fn decode_row(row: &[u8], cells: &mut Vec<u8>) -> Result<(), ReadError> {
    let is_empty = |byte: u8| matches!(byte, b'.' | b'-' | b' ' | b'\t');
    let is_cell = |byte: u8| is_empty(byte) | matches!(byte, b'O' | b'o' | b'*' | b'X' | b'x' | b'@');
    let cell = |byte: u8| if is_empty(byte) { EMPTY } else { 0 };
    cells.clear();
    let mut column = 0;
    while column < row.len() {
        let plain = row[column..].iter().position(|&byte| !is_cell(byte)).unwrap_or(row.len() - column);
        cells.extend(row[column..][..plain].iter().map(|&byte| cell(byte)));
        column += plain;
        if column < row.len() {
            let digits = row[column..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            let count =
                String::from_utf8_lossy(&row[column..][..digits]).parse::<usize>().ok().filter(|&count| count > 0);
            let repeated = row.get(column + digits).filter(|&&byte| is_cell(byte) && !byte.is_ascii_whitespace());
            let (Some(count), Some(&repeated)) = (count, repeated) else {
                return Err(ReadError::character(row, column, ". for empty and O or * for alive"));
            };
            cells.extend(std::iter::repeat_n(cell(repeated), count.min(MAX_SIDE as usize + 1)));
            column += digits + 1;
        }
        if cells.len() > MAX_SIDE as usize {
            return Err(too_large());
        }
    }
    Ok(())
}

pub fn write(out: &mut dyn Write, world: &World) -> io::Result<()> {
    write_description(out, "!", &world.about)?;
    write_rows(out, world, b'.', |_| b'O')
}

/// The name, author and comments, each line after `mark`.
pub(super) fn write_description(out: &mut dyn Write, mark: &str, about: &About) -> io::Result<()> {
    let credits =
        [("Name: ", &about.name), ("Author: ", &about.author)].into_iter().filter(|(_, text)| !text.is_empty());
    for (key, text) in credits.chain(about.comments.iter().map(|text| ("", text))) {
        // A reader drops one space after the mark.
        let guard = if mark == "!" && key.is_empty() && text.starts_with(' ') { " " } else { "" };
        writeln!(out, "{mark}{guard}{key}{}", text.replace(['\r', '\n'], " "))?;
    }
    Ok(())
}
