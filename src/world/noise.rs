//! Smooth random hills that wrap around a world, a row at a time.

use super::toss::mix;

/// One side of a world, cut into spans of nearly equal length.
#[derive(Clone, Copy)]
pub(super) struct Spans {
    len: u32,
    pub count: u32,
}

impl Spans {
    pub fn new(len: u32, span: f32) -> Self {
        let len = len.max(1);
        Self { len, count: ((len as f32 / span).round() as u32).max(2).min(len) }
    }

    pub fn cells(self, span: u32) -> std::ops::Range<usize> {
        let start = |span: u32| (u64::from(span) * u64::from(self.len)).div_ceil(self.count.into()) as usize;
        start(span)..start(span + 1)
    }

    /// The span that holds a cell.
    pub fn at(self, cell: u32) -> u32 {
        (u64::from(cell) * u64::from(self.count) / u64::from(self.len)) as u32
    }

    /// How far through its span a cell is, from 0 to 1.
    fn fraction(self, cell: u32) -> f32 {
        (u64::from(cell) * u64::from(self.count) % u64::from(self.len)) as f32 / self.len as f32
    }
}

pub(super) fn hash(key: u32, column: u32, row: u32) -> u32 {
    mix(mix(key ^ row) ^ column)
}

/// Gradient noise, mostly within ±0.5. It uses only exact arithmetic, so every system gives the same hills.
pub(super) struct Noise {
    key: u32,
    columns: Spans,
    rows: Spans,
    fraction_of_column: Vec<f32>,
}

impl Noise {
    pub fn new((width, height): (u32, u32), span: f32, key: u32) -> Self {
        let columns = Spans::new(width, span);
        let fraction_of_column = (0..columns.len).map(|x| columns.fraction(x)).collect();
        Self { key: mix(key), columns, rows: Spans::new(height, span), fraction_of_column }
    }

    /// Adds `weight` times row `y` to `heights`, which is as wide as the world.
    pub fn add_row(&self, y: u32, weight: f32, heights: &mut [f32]) {
        // Each noise starts at a row of its own, or all would be level along the top edge.
        let y = (y + self.key % self.rows.len) % self.rows.len;
        let row = self.rows.at(y);
        let down = self.rows.fraction(y);
        // Along one row, the two corners of a lattice column come to a level and a slope.
        let line = |column: u32| {
            let above = self.corner(column, row);
            let below = self.corner(column, row + 1);
            let level = ease(above.level + above.down * down, below.level + below.down * (down - 1.0), down);
            (weight * level, weight * ease(above.across, below.across, down))
        };
        let mut left = line(0);
        for column in 0..self.columns.count {
            let right = line(column + 1);
            let cells = self.columns.cells(column);
            for (height, &across) in heights[cells.clone()].iter_mut().zip(&self.fraction_of_column[cells]) {
                *height += ease(left.0 + left.1 * across, right.0 + right.1 * (across - 1.0), across);
            }
            left = right;
        }
    }

    fn corner(&self, column: u32, row: u32) -> Corner {
        let bytes = hash(self.key, column % self.columns.count, row % self.rows.count).to_le_bytes();
        let signed = |byte: u8| f32::from(byte) / 127.5 - 1.0;
        Corner { level: 0.2 * signed(bytes[0]), across: 1.2 * signed(bytes[1]), down: 1.2 * signed(bytes[2]) }
    }
}

/// The height and slopes at a point of the lattice.
struct Corner {
    level: f32,
    across: f32,
    down: f32,
}

#[inline]
fn ease(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}
