//! Decodes the runs of an RLE pattern.

use std::{hint::select_unpredictable, io::BufRead};

use super::LETTERS;
use crate::{
    formats::{
        ReadError,
        canvas::{Canvas, off_the_plane},
        preamble::States,
        source::Source,
    },
    world::{EMPTY, MAX_SIDE, PLANE},
};

/// Runs up to this long are written with one store.
const SHORT: usize = 16;
/// Cells gathered before they go to the canvas.
const PIECE: usize = 4096;
/// In [`Body::meanings`], a species or [`EMPTY`] stands for itself, a digit for this plus its value, and the rest for
/// [`OTHER`].
const DIGIT: u16 = 0x100;
const OTHER: u16 = 0x200;

pub struct Body {
    meanings: [u16; 256],
    states: States,
    /// The current row from `x` on, with room for a short run to spill.
    piece: Box<[u8; PIECE + SHORT]>,
    len: usize,
    x: usize,
    y: usize,
    count: usize,
    /// The first letter of a two-letter species, if that came last.
    prefix: Option<u8>,
}

impl Body {
    pub fn new(states: States) -> Self {
        let meanings = std::array::from_fn(|byte| match byte as u8 {
            b'b' | b'.' => EMPTY.into(),
            b'o' => 0,
            digit @ b'0'..=b'9' => DIGIT + u16::from(digit - b'0'),
            letter @ b'A'..=b'X' => states.cell(usize::from(letter - b'A') + 1).map_or(OTHER, u16::from),
            _ => OTHER,
        });
        Self { meanings, states, piece: Box::new([EMPTY; PIECE + SHORT]), len: 0, x: 0, y: 0, count: 0, prefix: None }
    }

    /// Reads a line straight from the source. Returns whether the pattern has ended; the rest of that line is left.
    pub fn stream(&mut self, source: &mut Source, canvas: &mut Canvas) -> Result<bool, ReadError> {
        source.lines_read += 1;
        loop {
            source.end_token();
            let bytes = source.fill_buf()?;
            let before = self.headway(canvas);
            let len = memchr::memchr3(b'\n', b'\r', b'!', bytes).unwrap_or(bytes.len());
            let is_last = bytes.is_empty();
            let ending = bytes.get(len).copied();
            self.decode(&bytes[..len], canvas)?;
            source.consume(len + usize::from(ending.is_some()));
            if before != self.headway(canvas) {
                source.made_progress();
            }
            if ending == Some(b'\r') && source.fill_buf()?.first() == Some(&b'\n') {
                source.consume(1);
            }
            if is_last || ending.is_some() {
                return Ok(ending == Some(b'!'));
            }
        }
    }

    /// Empty cells and rows count only as far as a finite world could have them.
    fn headway(&self, canvas: &Canvas) -> (u64, Option<(usize, usize)>) {
        (canvas.population(), Some((self.x + self.len, self.y)).filter(|&(x, y)| x.max(y) <= MAX_SIDE as usize))
    }

    /// [`Self::stream`] for a line that has been read already.
    pub fn read_line(&mut self, line: &[u8], canvas: &mut Canvas) -> Result<bool, ReadError> {
        let end = memchr::memchr(b'!', line);
        self.decode(&line[..end.unwrap_or(line.len())], canvas).map(|()| end.is_some())
    }

    /// A count before the closing mark means nothing; without that mark, it shows that more was to come.
    pub fn finish(mut self, has_ended: bool, canvas: &mut Canvas) -> Result<(), ReadError> {
        if self.prefix.is_some() {
            self.run(0, canvas)?;
        }
        if self.count > 0 && !has_ended {
            return Err(ReadError::new(format!(
                "the pattern ends in the count {}, with no cell after it; is it cut short?",
                self.count
            )));
        }
        self.flush(canvas)
    }

    fn decode(&mut self, bytes: &[u8], canvas: &mut Canvas) -> Result<(), ReadError> {
        let mut at = 0;
        while at < bytes.len() {
            if self.prefix.is_none() {
                at += self.short_runs(&bytes[at..]);
            }
            if at < bytes.len() {
                self.one_byte(bytes, at, canvas)?;
                at += 1;
            }
        }
        Ok(())
    }

    /// Takes digits and short runs without a branch on either, since a soup makes those unpredictable.
    #[inline]
    fn short_runs(&mut self, bytes: &[u8]) -> usize {
        let mut len = self.len;
        let mut count = self.count;
        let mut taken = 0;
        for &byte in bytes {
            let meaning = self.meanings[usize::from(byte)];
            if meaning == OTHER || count > SHORT || len >= PIECE {
                break;
            }
            let is_digit = meaning >= DIGIT;
            self.piece[len..len + SHORT].fill(meaning as u8);
            len += select_unpredictable(is_digit, 0, count.max(1));
            count = select_unpredictable(is_digit, count * 10 + usize::from(meaning as u8), 0);
            taken += 1;
        }
        self.len = len;
        self.count = count;
        taken
    }

    fn one_byte(&mut self, bytes: &[u8], at: usize, canvas: &mut Canvas) -> Result<(), ReadError> {
        let byte = bytes[at];
        if let Some(prefix) = self.prefix.take() {
            if let b'A'..=b'X' = byte {
                return self
                    .species_run(usize::from(prefix - b'o') * usize::from(LETTERS) + usize::from(byte - b'A'), canvas);
            }
            // As in Golly, such a letter on its own is a living cell.
            self.run(0, canvas)?;
        }
        match byte {
            b'0'..=b'9' => {
                self.count = self.count * 10 + usize::from(byte - b'0');
                if self.count > PLANE.width() as usize {
                    return Err(off_the_plane());
                }
            }
            b'b' | b'.' => self.run(EMPTY, canvas)?,
            b'o' => self.run(0, canvas)?,
            b'A'..=b'X' => self.species_run((byte - b'A').into(), canvas)?,
            b'p'..=b'y' => self.prefix = Some(byte),
            b'$' => {
                self.flush(canvas)?;
                self.x = 0;
                self.y += std::mem::take(&mut self.count).max(1);
                if self.y > PLANE.height() as usize {
                    return Err(off_the_plane());
                }
            }
            b' ' | b'\t' => {}
            _ => {
                return Err(ReadError::character(
                    bytes,
                    at,
                    "b or . for empty, o or A to X for alive, $ for a new row and ! for the end",
                ));
            }
        }
        Ok(())
    }

    fn species_run(&mut self, species: usize, canvas: &mut Canvas) -> Result<(), ReadError> {
        self.run(self.states.cell(species + 1)?, canvas)
    }

    fn run(&mut self, cell: u8, canvas: &mut Canvas) -> Result<(), ReadError> {
        let mut count = std::mem::take(&mut self.count).max(1);
        if cell == EMPTY && count > 256 {
            self.flush(canvas)?;
            self.x += count;
            return self.flush(canvas);
        }
        canvas.check_room_for_run(count)?;
        while count > 0 {
            if self.len >= PIECE {
                self.flush(canvas)?;
            }
            let part = count.min(PIECE - self.len);
            self.piece[self.len..self.len + part].fill(cell);
            self.len += part;
            count -= part;
        }
        Ok(())
    }

    fn flush(&mut self, canvas: &mut Canvas) -> Result<(), ReadError> {
        if self.x + self.len > PLANE.width() as usize {
            return Err(off_the_plane());
        }
        canvas.add_row(self.x as i64, self.y as i64, &self.piece[..self.len])?;
        self.x += std::mem::take(&mut self.len);
        Ok(())
    }
}
