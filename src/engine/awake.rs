//! Which tiles the next visit must step. The rest saw no change and no toss during the last one, and so will repeat it.

use super::window::{Place, REACH_ALL, Reach};
use crate::world::{Grid, tile::ones};

/// Columns to a word of marks, leaving room for a mark to spill over.
const PER_WORD: u32 = 32;

#[derive(Default)]
pub struct Awake {
    /// In row order.
    pub places: Vec<Place>,
    columns: u32,
    wraps: bool,
    words_per_row: usize,
    /// Bit `c + 1` of a row stands for column `c`. All clear between visits.
    marks: Vec<u64>,
    is_marked: Vec<bool>,
    marked_rows: Vec<u32>,
}

impl Awake {
    /// Wakes every living tile and its neighbours.
    pub fn wake_all(&mut self, grid: &Grid, wraps: bool) {
        (self.columns, self.wraps) = (grid.columns.tiles, wraps);
        self.words_per_row = (self.columns / PER_WORD + 1) as usize;
        self.marks.resize(self.words_per_row * grid.bands.len(), 0);
        self.is_marked.resize(grid.bands.len(), false);
        for (row, band) in (0..).zip(&grid.bands) {
            band.living(0..u32::MAX).for_each(|(column, _)| self.mark(Place { column, row }, REACH_ALL));
        }
        self.collect();
    }

    /// Notes the tiles that a change at `place` reaches.
    #[inline]
    pub fn mark(&mut self, Place { column, row }: Place, reach: Reach) {
        let last = self.is_marked.len() as u32 - 1;
        if row > 0 || self.wraps {
            self.mark_row(row.checked_sub(1).unwrap_or(last), column, reach & 7);
        }
        self.mark_row(row, column, reach >> 3 & 7);
        if row < last || self.wraps {
            self.mark_row(if row < last { row + 1 } else { 0 }, column, reach >> 6);
        }
    }

    #[inline]
    fn mark_row(&mut self, row: u32, column: u32, mut three: Reach) {
        if !std::mem::replace(&mut self.is_marked[row as usize], true) {
            self.marked_rows.push(row);
        }
        let marks = &mut self.marks[row as usize * self.words_per_row..];
        let mut mark =
            |column: u32, three: Reach| marks[(column / PER_WORD) as usize] |= u64::from(three) << (column % PER_WORD);
        let (last, wraps) = (self.columns - 1, Reach::from(self.wraps));
        if column == 0 {
            mark(last, (three & wraps) << 1);
            three &= 0b110;
        }
        if column == last {
            mark(0, (three >> 2 & wraps) << 1);
            three &= 0b011;
        }
        mark(column, three);
    }

    /// Replaces the awake tiles with the marked ones.
    pub fn collect(&mut self) {
        self.places.clear();
        self.marked_rows.sort_unstable();
        for row in self.marked_rows.drain(..) {
            self.is_marked[row as usize] = false;
            let mut spill = 0;
            for (word, marks) in (0..).zip(&mut self.marks[row as usize * self.words_per_row..][..self.words_per_row]) {
                let bits = std::mem::take(marks) | spill;
                spill = bits >> PER_WORD;
                for bit in ones(u64::from(bits as u32)) {
                    self.places.push(Place { column: word * PER_WORD + bit - 1, row });
                }
            }
        }
    }
}
