//! Writes macrocell, with pictures for one species and Golly's numbered states for several.

use std::io::{self, Write};

use super::{PICTURE_LEVEL, SIGNATURE};
use crate::{
    formats::preamble,
    world::{
        World,
        tree::{Id, LEAF_LEVEL, Layer, Memo, Quad, Tree, VOID},
    },
};

pub fn write(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let mut tree = Tree::default();
    let root = tree.add_grid(world.grid());
    let level = if world.grid().population() > 0 { root.level + 1 } else { 0 };
    writeln!(out, "{SIGNATURE}{level}\n#R {}", preamble::write::rule(world))?;
    if world.generation > 0 {
        writeln!(out, "#G {}", world.generation)?;
    }
    preamble::write::comments(out, world)?;
    let mut lines = Lines {
        out,
        has_pictures: world.species().len() == 1,
        count: 0,
        text: Vec::new(),
        of_squares: Memo::default(),
        of_numbers: Memo::default(),
        of_pictures: Memo::default(),
    };
    lines.quad(&tree, root.level, root.quad).map(drop)
}

/// Its methods return the number of a square's line, and write that line unless it has been.
struct Lines<'a> {
    out: &'a mut dyn Write,
    has_pictures: bool,
    count: u32,
    text: Vec<u8>,
    of_squares: Memo<(u8, Id), u32>,
    /// Only for the parts of leaves, which the tree does not know.
    of_numbers: Memo<(u8, [u32; 4]), u32>,
    of_pictures: Memo<[u8; 8], u32>,
}

impl Lines<'_> {
    fn square(&mut self, tree: &Tree, level: u8, id: Id) -> io::Result<u32> {
        if id == VOID {
            return Ok(0);
        }
        if let Some(&number) = self.of_squares.get(&(level, id)) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.part(&tree.layers(id).collect::<Vec<_>>(), level, (0, 0))?
        } else {
            self.quad(tree, level - 1, tree.quarters(level, id))?
        };
        self.of_squares.insert((level, id), number);
        Ok(number)
    }

    fn quad(&mut self, tree: &Tree, level: u8, quad: Quad) -> io::Result<u32> {
        let mut numbers = [0; 4];
        for (number, id) in numbers.iter_mut().zip(quad) {
            *number = self.square(tree, level, id)?;
        }
        self.numbers(level + 1, numbers)
    }

    /// A square within a leaf. A single cell has no line, and gives its state.
    fn part(&mut self, layers: &[&Layer], level: u8, (x, y): (usize, usize)) -> io::Result<u32> {
        if level == PICTURE_LEVEL && self.has_pictures {
            return self.picture(std::array::from_fn(|row| (layers[0].bitmap[y + row] >> x) as u8));
        }
        if level == 0 {
            let occupant = layers.iter().find(|layer| layer.bitmap[y] >> x & 1 == 1);
            return Ok(occupant.map_or(0, |layer| u32::from(layer.species) + 1));
        }
        let half = 1 << (level - 1);
        let mut numbers = [0; 4];
        for (place, number) in numbers.iter_mut().enumerate() {
            *number = self.part(layers, level - 1, (x + place % 2 * half, y + place / 2 * half))?;
        }
        if level == LEAF_LEVEL || numbers == [0; 4] {
            return self.numbers(level, numbers);
        }
        if let Some(&number) = self.of_numbers.get(&(level, numbers)) {
            return Ok(number);
        }
        self.of_numbers.insert((level, numbers), self.count + 1);
        self.numbers(level, numbers)
    }

    fn numbers(&mut self, level: u8, numbers: [u32; 4]) -> io::Result<u32> {
        if numbers == [0; 4] {
            return Ok(0);
        }
        let mut digits = itoa::Buffer::new();
        self.text.extend_from_slice(digits.format(level).as_bytes());
        for number in numbers {
            self.text.push(b' ');
            self.text.extend_from_slice(digits.format(number).as_bytes());
        }
        self.end_line()
    }

    fn picture(&mut self, rows: [u8; 8]) -> io::Result<u32> {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        let number = *self.of_pictures.entry(rows).or_insert(self.count + 1);
        if number <= self.count {
            return Ok(number);
        }
        for row in &rows[..=last] {
            self.text.extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
            self.text.push(b'$');
        }
        self.end_line()
    }

    fn end_line(&mut self) -> io::Result<u32> {
        self.text.push(b'\n');
        self.out.write_all(&self.text)?;
        self.text.clear();
        self.count += 1;
        Ok(self.count)
    }
}
