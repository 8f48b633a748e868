//! Which tiles the next visit must step. The rest saw no change and no toss during the last one, and so will repeat it.

use super::window::{Place, REACH_ALL, Reach};
use crate::world::{CellGrid, tile::ones};

/// Columns to a word of marks, leaving room for a mark to spill over.
const PER_WORD: u32 = 32;

/// The tiles that changes have reached, gathered a word at a time so that a worker hands over few of them.
#[derive(Default)]
pub struct Marks(Vec<Mark>);

struct Mark {
    row: u32,
    word: u32,
    /// For the rows above, at and below `row`: bit `c + 1` stands for column `c` of the word.
    bits: [u64; 3],
}

impl Marks {
    #[inline]
    pub fn add(&mut self, Place { column, row }: Place, reach: Reach) {
        let word = column / PER_WORD;
        let bits = [0, 3, 6].map(|shift| u64::from(reach >> shift & 7) << (column % PER_WORD));
        match self.0.last_mut() {
            Some(last) if (last.row, last.word) == (row, word) => (0..3).for_each(|y| last.bits[y] |= bits[y]),
            _ => self.0.push(Mark { row, word, bits }),
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[derive(Default)]
pub struct Awake {
    /// In row order.
    pub places: Vec<Place>,
    columns: u32,
    wraps: bool,
    words_per_row: usize,
    /// As in a [`Mark`], for the whole grid. All clear between visits.
    bits: Vec<u64>,
    is_marked: Vec<bool>,
    marked_rows: Vec<u32>,
    living: Marks,
}

impl Awake {
    /// Wakes every living tile and its neighbours.
    pub fn wake_all(&mut self, grid: &CellGrid, wraps: bool) {
        self.columns = grid.columns.tiles;
        self.wraps = wraps;
        self.words_per_row = (self.columns / PER_WORD + 1) as usize;
        self.bits.resize(self.words_per_row * grid.bands.len(), 0);
        self.is_marked.resize(grid.bands.len(), false);
        let mut living = std::mem::take(&mut self.living);
        living.clear();
        for (row, band) in (0..).zip(&grid.bands) {
            band.living(0..u32::MAX).for_each(|(column, _)| living.add(Place { column, row }, REACH_ALL));
        }
        self.wake([&living]);
        self.living = living;
    }

    /// Replaces the awake tiles with the marked ones.
    pub fn wake<'a>(&mut self, marks: impl IntoIterator<Item = &'a Marks>) {
        let last = self.is_marked.len() as u32 - 1;
        for &Mark { row, word, bits } in marks.into_iter().flat_map(|marks| &marks.0) {
            if row > 0 || self.wraps {
                self.mark(row.checked_sub(1).unwrap_or(last), word, bits[0]);
            }
            self.mark(row, word, bits[1]);
            if row < last || self.wraps {
                self.mark(if row < last { row + 1 } else { 0 }, word, bits[2]);
            }
        }
        self.collect();
    }

    #[inline]
    fn mark(&mut self, row: u32, word: u32, mut bits: u64) {
        if bits == 0 {
            return;
        }
        if !std::mem::replace(&mut self.is_marked[row as usize], true) {
            self.marked_rows.push(row);
        }
        let words = &mut self.bits[row as usize * self.words_per_row..];
        // Marks past either end of the row go to its other end, or nowhere.
        let last_word = (self.columns - 1) / PER_WORD;
        let last_bit = (self.columns - 1) % PER_WORD + 1;
        let wraps = u64::from(self.wraps);
        if word == 0 {
            words[last_word as usize] |= (bits & wraps) << last_bit;
            bits &= !1;
        }
        if word == last_word {
            words[0] |= (bits >> (last_bit + 1) & wraps) << 1;
            bits &= !(2 << last_bit);
        }
        words[word as usize] |= bits;
    }

    fn collect(&mut self) {
        self.places.clear();
        self.marked_rows.sort_unstable();
        for row in self.marked_rows.drain(..) {
            self.is_marked[row as usize] = false;
            let mut spill = 0;
            for (word, marks) in (0..).zip(&mut self.bits[row as usize * self.words_per_row..][..self.words_per_row]) {
                let bits = std::mem::take(marks) | spill;
                spill = bits >> PER_WORD;
                for bit in ones(u64::from(bits as u32)) {
                    self.places.push(Place { column: word * PER_WORD + bit - 1, row });
                }
            }
        }
    }
}
