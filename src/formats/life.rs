//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (a pair of coordinates a line).

use std::io::{self, Write};

use super::{
    ReadError,
    draft::{Anchor, Draft},
    plaintext::{decode_row, write_description},
    property::parse_rule,
    source::Source,
    values::parse_point,
};
use crate::world::{CellRun, PLANE_REACH, World};

pub fn read(source: &mut Source, draft: &mut Draft) -> Result<(), ReadError> {
    let mut cells = Vec::new();
    let mut corner = (0, 0);
    draft.anchor = Anchor::At(0, 0);
    draft.canvas.centre_on((0, 0));
    let has_header = source.head().trim_ascii_start().to_ascii_lowercase().starts_with(b"#life");
    let mut is_in_block = !has_header;
    // A line of `#` is a ruled comment, unless the file turns out to have no other cells.
    let mut hashes = None;
    source.for_each_line(|line, number| {
        is_in_block |= line.trim_ascii_start().starts_with(b"#P ");
        let before = draft.canvas.population();
        let text = String::from_utf8_lossy;
        match line.trim_ascii() {
            [b'#', b'N'] => draft.rule = None,
            [] | [b'#', b'P'] | [b'#', b'L' | b'l', b'i' | b'I', ..] => {}
            [b'#', b'P', place @ ..] if !place[0].is_ascii_alphabetic() => corner = parse_point("#P", &text(place))?,
            [b'#', b'R', b' ' | b'\t', rule @ ..] => draft.rule = Some(parse_rule(text(rule).trim())?),
            [b'#', b'N', name @ ..] => draft.add_credit(false, text(name).trim())?,
            row @ [b'#', comment @ ..] if !comment.is_empty() && comment.iter().all(|byte| b"#.".contains(byte)) => {
                let error = ReadError::character(row, 0, ". for empty and * for alive");
                if is_in_block && row.contains(&b'.') {
                    return Err(error);
                }
                hashes.get_or_insert(error.at(number));
                draft.add_description(comment)?;
            }
            [b'#', b'D' | b'C', comment @ ..] | [b'#', comment @ ..] => draft.add_description(comment)?,
            pair @ [b'0'..=b'9' | b'-' | b'+', ..] if !pair.contains(&b'*') => {
                let (x, y) = parse_point("a line of coordinates", &text(pair))?;
                if before == 0 && x.abs().max(y.abs()) > PLANE_REACH.into() {
                    // Off the plane, but it may be given a size of its own.
                    draft.canvas.centre_on((x, y));
                }
                return draft.canvas.add(x, y, 0);
            }
            _ => {
                decode_row(line.trim_ascii_end(), &mut cells)?;
                draft.canvas.add_row(corner.0, corner.1, &cells)?;
                corner.1 += 1;
            }
        }
        Ok(draft.canvas.population() > before)
    })?;
    if let Some(error) = hashes.filter(|_| draft.canvas.population() == 0) {
        return Err(error);
    }
    if !has_header && draft.canvas.population() == 0 {
        return Err(ReadError::new("the file has neither \"#Life\" nor any living cell"));
    }
    Ok(())
}

/// Writes Life 1.06, with (0, 0) in the middle of the world.
pub fn write(out: &mut dyn Write, world: &World) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    write_description(out, "#D ", &world.about)?;
    let (middle_x, middle_y) = world.grid().area().middle_cell();
    let mut text = Vec::new();
    let mut digits = itoa::Buffer::new();
    world.grid().try_rows(world.grid().area(), |runs| {
        let ending = format!(" {}\n", runs[0].y - middle_y);
        text.clear();
        for x in runs.iter().flat_map(CellRun::columns) {
            text.extend_from_slice(digits.format(x - middle_x).as_bytes());
            text.extend_from_slice(ending.as_bytes());
        }
        out.write_all(&text)
    })
}
