//! Reads a macrocell file into a tree, and that onto the canvas.

use super::{PICTURE_LEVEL, SIGNATURE};
use crate::{
    formats::{
        ReadError,
        draft::{Anchor, Draft},
        preamble::{
            States,
            read::{comment, rule},
        },
        source::Source,
        values::parse_whole,
    },
    world::{
        EMPTY, Progress, SpeciesId,
        tree::{Bitmap, Id, LEAF_LEVEL, LEAF_SIDE, Root, Tree, VOID, bitmap_of},
    },
};

type Layers = Vec<(SpeciesId, Bitmap)>;

/// What a line stands for.
#[derive(Clone, Copy)]
enum Square {
    /// Bit x of byte y is the cell (x, y).
    Picture([u8; 8]),
    Cells([u8; 4]),
    /// Smaller than a leaf, by the lines of its quarters.
    Small(u8, [u32; 4]),
    InTree(u8, Id),
}

impl Square {
    fn level(self) -> u8 {
        match self {
            Self::Picture(_) => PICTURE_LEVEL,
            Self::Cells(_) => 1,
            Self::Small(level, _) | Self::InTree(level, _) => level,
        }
    }
}

#[derive(Default)]
struct Squares {
    tree: Tree,
    lines: Vec<Square>,
}

pub fn read(source: &mut Source, draft: &mut Draft, progress: &Progress) -> Result<(), ReadError> {
    if !source.head().trim_ascii_start().starts_with(b"[M2]") {
        return Err(ReadError::new("a macrocell file starts with \"[M2]\""));
    }
    let mut squares = Squares::default();
    let mut has_frames = false;
    let mut promised_level = 0;
    draft.anchor = Anchor::At(0, 0);
    source.for_each_line(|line, number| {
        let text = String::from_utf8_lossy;
        let known = squares.tree.len();
        match line.trim_ascii() {
            start if start.starts_with(b"[M2]") && squares.lines.is_empty() => {
                promised_level = text(start).strip_prefix(SIGNATURE).and_then(|level| level.parse().ok()).unwrap_or(0);
            }
            frame if frame.starts_with(b"#FRAME") => has_frames = true,
            [b'#', b'R', b' ' | b'\t', name @ ..] => rule(text(name).trim(), draft)?,
            [b'#', b'G', b' ' | b'\t', count @ ..] => draft.generation = parse_whole("#G", &text(count), 0, u64::MAX)?,
            [] | [b'#', ..] => comment(line, number, draft)?,
            rows @ [b'.' | b'*' | b'$', ..] => squares.lines.push(picture(rows)?),
            numbers => squares.add(&text(numbers), States::of(draft))?,
        }
        draft.canvas.check_room_for(squares.tree.bytes() + size_of_val(&*squares.lines) as u64)?;
        Ok(squares.tree.len() > known)
    })?;
    let mut levels = squares.lines.iter().rev().map(|square| square.level());
    let last = levels.next().unwrap_or(0);
    // A file with a timeline has a whole tree for each frame.
    if last < promised_level || (!has_frames && levels.any(|other| other >= last)) {
        return Err(ReadError::new("the file is cut short: its last square is not the whole pattern"));
    }
    let root = squares.root();
    draft.canvas.lay_out(&squares.tree, root, progress)
}

fn picture(rows: &[u8]) -> Result<Square, ReadError> {
    let mut bits = [0; 8];
    let mut x = 0;
    let mut y = 0;
    for (column, &byte) in rows.iter().enumerate() {
        match byte {
            b'$' => {
                x = 0;
                y += 1;
            }
            b'.' | b'*' if x >= 8 || y >= 8 => return Err(ReadError::new("a picture is larger than 8 × 8 cells")),
            b'.' | b'*' => {
                bits[y] |= u8::from(byte == b'*') << x;
                x += 1;
            }
            _ => return Err(ReadError::character(rows, column, ". for empty, * for alive and $ for a new row")),
        }
    }
    Ok(Square::Picture(bits))
}

impl Squares {
    /// A line like `4 0 1 2 3`.
    fn add(&mut self, line: &str, states: States) -> Result<(), ReadError> {
        let mut fields = line.split_ascii_whitespace().map(str::parse::<u32>);
        let [Some(Ok(level @ 1..=255)), Some(Ok(nw)), Some(Ok(ne)), Some(Ok(sw)), Some(Ok(se)), None] =
            std::array::from_fn(|_| fields.next())
        else {
            return Err(ReadError::value("a square", line, "a level up to 255 and four numbers, like \"4 0 1 2 3\""));
        };
        let level = level as u8;
        let parts = [nw, ne, sw, se];
        let square = if level == 1 {
            let mut cells = [EMPTY; 4];
            for (cell, state) in cells.iter_mut().zip(parts).filter(|&(_, state)| state > 0) {
                *cell = states.cell(state as usize)?;
            }
            Square::Cells(cells)
        } else {
            let is_quarter = |number| number == 0 || self.line(number).is_some_and(|part| part.level() == level - 1);
            if let Some(wrong) = parts.into_iter().find(|&number| !is_quarter(number)) {
                return Err(ReadError::new(format!(
                    "{wrong} is not the number of an earlier square of level {}",
                    level - 1
                )));
            }
            self.join(level, parts)
        };
        self.lines.push(square);
        Ok(())
    }

    fn line(&self, number: u32) -> Option<Square> {
        self.lines.get(number.checked_sub(1)? as usize).copied()
    }

    fn join(&mut self, level: u8, parts: [u32; 4]) -> Square {
        let small = Square::Small(level, parts);
        let id_of = |number| if let Some(Square::InTree(_, id)) = self.line(number) { id } else { VOID };
        match level {
            ..LEAF_LEVEL => small,
            LEAF_LEVEL => Square::InTree(level, self.leaf(small, 0)),
            _ => Square::InTree(level, self.tree.join(level - 1, parts.map(id_of))),
        }
    }

    /// The leaf with a square this far from its left and its top.
    fn leaf(&mut self, square: Square, inset: usize) -> Id {
        let mut layers = Layers::new();
        self.paint(square, (inset, inset), &mut layers);
        self.tree.leaf_of(&mut layers)
    }

    fn paint(&self, square: Square, (x, y): (usize, usize), layers: &mut Layers) {
        match square {
            Square::Picture(rows) => {
                bitmap_of(layers, 0)[y..].iter_mut().zip(rows).for_each(|(row, bits)| *row |= u32::from(bits) << x);
            }
            Square::Cells(cells) => {
                for (place, species) in cells.into_iter().enumerate().filter(|&(_, cell)| cell != EMPTY) {
                    bitmap_of(layers, species)[y + place / 2] |= 1 << (x + place % 2);
                }
            }
            Square::Small(level, parts) => {
                let half = 1 << (level - 1);
                for (place, number) in parts.into_iter().enumerate() {
                    if let Some(part) = self.line(number) {
                        self.paint(part, (x + place % 2 * half, y + place / 2 * half), layers);
                    }
                }
            }
            Square::InTree(..) => {}
        }
    }

    /// Of the last line.
    fn root(&mut self) -> Root {
        let leaf = match self.lines.last().copied() {
            Some(Square::InTree(level, id)) if level > LEAF_LEVEL => {
                return self.tree.narrowed(Root { level: level - 1, quad: self.tree.quarters(level, id) });
            }
            Some(Square::InTree(_, leaf)) => leaf,
            Some(small) => self.leaf(small, (LEAF_SIDE - (1 << small.level())) / 2),
            None => VOID,
        };
        // Each quarter of a leaf goes to the inner corner of a new one.
        let quad = std::array::from_fn(|place| {
            let mut alone = [VOID; 4];
            alone[3 - place] = leaf;
            self.tree.middle(LEAF_LEVEL, alone)
        });
        Root { level: LEAF_LEVEL, quad }
    }
}
