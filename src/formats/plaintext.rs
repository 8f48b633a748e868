//! Plaintext patterns (`.cells`): `!` comments, then rows of `.` and `O`.

use std::io::{self, Write};

use super::{ReadError, ReadOptions, Size, draft::Draft, sketch::too_large, source::Source, text::write_rows};
use crate::world::{About, EMPTY, MAX_SIDE, World};

pub fn read(source: &mut Source, draft: &mut Draft, options: &ReadOptions) -> Result<(), ReadError> {
    let (mut cells, mut size, mut blank_lines) = (Vec::new(), (0, 0), 0);
    source.for_each_line(|line, _| {
        match line.trim_ascii_end() {
            [b'!', comment @ ..] => draft.add_description(comment)?,
            [] => blank_lines += u32::from(size.1 > 0),
            row => {
                let y = size.1 + std::mem::take(&mut blank_lines);
                size = (size.0.max(row.len() as u32), y + 1);
                if y >= MAX_SIDE {
                    return Err(too_large());
                }
                decode_row(row, &mut cells)?;
                draft.sketch.add_row(0, y.into(), &cells)?;
                return Ok(true);
            }
        }
        Ok(false)
    })?;
    // With no header, the rows as drawn are the size to fit.
    if options.size == Some(Size::Fit) {
        draft.header = size;
    }
    Ok(())
}

/// A row of a one-species picture.
pub(super) fn decode_row(row: &[u8], cells: &mut Vec<u8>) -> Result<(), ReadError> {
    let (is_empty, is_alive) =
        (|byte: u8| matches!(byte, b'.' | b' '), |byte: u8| matches!(byte, b'O' | b'o' | b'*' | b'X' | b'x' | b'@'));
    if let Some(column) = row.iter().position(|&byte| !(is_empty(byte) | is_alive(byte))) {
        return Err(ReadError::character(row, column, ". for empty and O or * for alive"));
    }
    if row.len() > MAX_SIDE as usize {
        return Err(too_large());
    }
    cells.clear();
    cells.extend(row.iter().map(|&byte| if is_empty(byte) { EMPTY } else { 0 }));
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
