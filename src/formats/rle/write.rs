//! Writes RLE: plain for one species, with Golly's multi-state letters for several.

use std::io::{self, Write};

use super::LETTERS;
use crate::{
    formats::preamble,
    world::{Rect, SpeciesId, World},
};

/// Lines break once past this, which keeps them within the customary 70 characters.
const LINE: usize = 56;

pub fn write(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let (x, y) = world.grid().area().middle_cell();
    let middle = Rect::new(x, y, 0, 0);
    let bounds = world.grid().bounds().unwrap_or(middle);
    write!(out, "#CXRLE Pos={},{}", bounds.left - middle.left, bounds.top - middle.top)?;
    match world.generation {
        0 => writeln!(out)?,
        generation => writeln!(out, " Gen={generation}")?,
    }
    preamble::write::comments(out, world)?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width(), bounds.height(), preamble::write::rule(world))?;
    write_runs(out, world, bounds)
}

/// One or two letters, and how many.
type Symbol = ([u8; 2], usize);

fn symbol(species: SpeciesId) -> Symbol {
    match (species / LETTERS, b'A' + species % LETTERS) {
        (0, letter) => ([letter, 0], 1),
        (prefix, letter) => ([b'o' + prefix, letter], 2),
    }
}

/// Appends a run, or nothing for a count of 0. Short runs take no branch, since a soup makes those unpredictable.
#[inline]
fn put(text: &mut [u8], at: usize, count: u32, (letters, len): Symbol) -> usize {
    let digits = if count < 10 {
        text[at] = b'0' + count as u8;
        usize::from(count > 1)
    } else {
        let mut buffer = itoa::Buffer::new();
        let number = buffer.format(count).as_bytes();
        text[at..at + number.len()].copy_from_slice(number);
        number.len()
    };
    text[at + digits..][..2].copy_from_slice(&letters);
    at + digits + len * usize::from(count > 0)
}

fn write_runs(out: &mut dyn Write, world: &World, bounds: Rect) -> io::Result<()> {
    let alone = world.species().len() == 1;
    let empty = ([if alone { b'b' } else { b'.' }, 0], 1);
    let symbols: [Symbol; 256] = std::array::from_fn(|id| if alone { ([b'o', 0], 1) } else { symbol(id as SpeciesId) });
    let mut text = Vec::new();
    let mut y = bounds.top;
    let mut column = 0;
    world.grid().try_rows(bounds, |runs| {
        text.resize(text.len().max(28 * (runs.len() + 1)), 0);
        let mut at = put(&mut text, 0, runs[0].y.abs_diff(y), ([b'$', 0], 1));
        let mut x = bounds.left;
        let mut line_end = LINE.saturating_sub(column);
        for run in runs {
            if at > line_end {
                text[at] = b'\n';
                at += 1;
                line_end = at + LINE;
            }
            at = put(&mut text, at, run.x.abs_diff(x), empty);
            at = put(&mut text, at, run.len, symbols[usize::from(run.species)]);
            x = run.columns().end;
        }
        y = runs[0].y;
        column = at + LINE - line_end;
        out.write_all(&text[..at])
    })?;
    writeln!(out, "!")
}
