//! Writes a text grid, or the rows of any other picture of characters.

use std::io::{self, Write};

use crate::{
    formats::{Format, WriteError},
    world::{MAX_SIDE, SpeciesId, World},
};

pub fn write(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let alone = world.species().len() == 1;
    write_rows(out, world, b'-', |species| match species {
        _ if alone => b'O',
        ..9 => b'1' + species,
        // Never saved, since a file would lose the species, but `watch` shows any world.
        _ => b'#',
    })
}

/// Writes the world's frame, a line a row.
pub fn write_rows(out: &mut dyn Write, world: &World, empty: u8, living: impl Fn(SpeciesId) -> u8) -> io::Result<()> {
    let frame = world.frame();
    if frame.longer_side() > MAX_SIDE {
        return Err(io::Error::other(WriteError::TooLarge(Format::Text)));
    }
    let mut blank = vec![empty; frame.width() as usize];
    blank.push(b'\n');
    let mut line = blank.clone();
    let mut y = frame.top;
    world.grid().try_rows(frame, |runs| {
        (y..runs[0].y).try_for_each(|_| out.write_all(&blank))?;
        line.copy_from_slice(&blank);
        for run in runs {
            line[(run.x - frame.left) as usize..][..run.len as usize].fill(living(run.species));
        }
        y = runs[0].y + 1;
        out.write_all(&line)
    })?;
    (y..frame.bottom).try_for_each(|_| out.write_all(&blank))
}
