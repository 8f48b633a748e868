//! Which tiles the next visit must step. The rest saw nothing new and no toss during the last one, and so will repeat.

use super::window::{Place, REACH_ALL, Reach};
use crate::world::{
    CellGrid,
    tile::{Axis, ones},
};

/// Columns to a word of marks, leaving room for a mark to spill over.
const PER_WORD: i32 = 32;

/// The tiles that changes have reached, gathered a word at a time so that a worker hands over few of them.
#[derive(Clone, Default)]
pub struct Marks(Vec<Mark>);

#[derive(Clone, Copy)]
struct Mark {
    row: i32,
    word: i32,
    /// For the rows above, at and below `row`: bit `c + 1` stands for column `c` of the word.
    bits: [u64; 3],
}

impl Marks {
    #[inline]
    pub fn add(&mut self, Place { column, row }: Place, reach: Reach) {
        let word = column.div_euclid(PER_WORD);
        let bits = [0, 3, 6].map(|shift| u64::from(reach >> shift & 7) << column.rem_euclid(PER_WORD));
        match self.0.last_mut() {
            Some(last) if (last.row, last.word) == (row, word) => (0..3).for_each(|y| last.bits[y] |= bits[y]),
            _ => self.0.push(Mark { row, word, bits }),
        }
    }

    /// Where the row above or below has a mark of its own, moves the bits for it there. That leaves less to sort.
    fn pass_on_to_neighbours(&mut self) {
        let marks = &mut self.0[..];
        let mut above = 0;
        for below in 0..marks.len() {
            let wanted = (marks[below].row - 1, marks[below].word);
            while above < below && (marks[above].row, marks[above].word) < wanted {
                above += 1;
            }
            if (marks[above].row, marks[above].word) == wanted {
                marks[above].bits[1] |= std::mem::take(&mut marks[below].bits[0]);
                marks[below].bits[1] |= std::mem::take(&mut marks[above].bits[2]);
            }
        }
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// One row of a [`Mark`].
#[derive(Clone, Copy)]
struct MarkRow {
    row: i32,
    word: i32,
    bits: u64,
}

#[derive(Default)]
pub struct Awake {
    /// In row order.
    pub places: Vec<Place>,
    /// Those that wake at the next [`Self::wake`].
    pub marks: Marks,
    rows: Vec<MarkRow>,
    /// Marks that went round a torus. Kept apart, they leave the others in a few sorted runs.
    wrapped: Vec<MarkRow>,
}

impl Awake {
    /// Marks every living tile and its neighbours.
    pub fn mark_all(&mut self, grid: &CellGrid) {
        for (row, band) in grid.all_bands() {
            band.iter().for_each(|(column, _)| self.marks.add(Place { column, row }, REACH_ALL));
        }
    }

    /// Replaces the awake tiles with the marked ones.
    pub fn wake(&mut self, grid: &CellGrid, wraps: bool) {
        let CellGrid { columns, rows, .. } = *grid;
        self.marks.pass_on_to_neighbours();
        self.rows.clear();
        for y in [1, 0, 2] {
            for mark in self.marks.0.iter().filter(|mark| mark.bits[y] != 0) {
                let row = match mark.row + y as i32 - 1 {
                    row if (rows.first_tile..=rows.last_tile).contains(&row) => row,
                    _ if !wraps => continue,
                    row if row < rows.first_tile => rows.last_tile,
                    _ => rows.first_tile,
                };
                let mut word = MarkRow { row, word: mark.word, bits: mark.bits[y] };
                if wraps {
                    wrap(&mut word, columns, &mut self.wrapped);
                }
                self.rows.push(word);
            }
        }
        self.marks.clear();
        self.rows.append(&mut self.wrapped);
        self.rows.sort_by_key(|word| i64::from(word.row) << 32 | i64::from(word.word - i32::MIN / 2));
        self.collect(columns);
    }

    fn collect(&mut self, columns: Axis) {
        self.places.clear();
        let mut spill = 0;
        let mut bits = 0;
        for (index, &MarkRow { row, word, bits: more }) in self.rows.iter().enumerate() {
            bits |= more;
            let next = self.rows.get(index + 1).map(|next| (next.row, next.word));
            if next == Some((row, word)) {
                continue;
            }
            bits |= std::mem::take(&mut spill);
            if next == Some((row, word + 1)) {
                spill = bits >> PER_WORD;
                bits &= u64::from(u32::MAX);
            }
            for column in ones(std::mem::take(&mut bits)).map(|bit| word * PER_WORD + bit as i32 - 1) {
                if (columns.first_tile..=columns.last_tile).contains(&column) {
                    self.places.push(Place { column, row });
                }
            }
        }
    }
}

/// Repeats the marks past either end of a row at its other end.
#[inline]
fn wrap(marks: &mut MarkRow, columns: Axis, others: &mut Vec<MarkRow>) {
    let last_word = columns.last_tile / PER_WORD;
    let last_bit = columns.last_tile % PER_WORD + 1;
    let to_last = if marks.word == 0 { (marks.bits & 1) << last_bit } else { 0 };
    let to_first = if marks.word == last_word { (marks.bits >> (last_bit + 1) & 1) << 1 } else { 0 };
    for (word, bits) in [(last_word, to_last), (0, to_first)] {
        if word == marks.word {
            marks.bits |= bits;
        } else if bits != 0 {
            others.push(MarkRow { word, bits, ..*marks });
        }
    }
}
