//! From a tree to a grid.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::{Id, LEAF_LEVEL, LEAF_SIDE, Root, Tree, VOID, centre};
use crate::world::{
    CellGrid, Progress, Rect, Totals,
    tile::{self, Axis, Band},
};

/// Fewer leaves than this are not worth another thread, or keeping as a tree.
const MANY_LEAVES: usize = 4000;
/// A grid keeps its tree if that has this many times fewer squares than the grid has leaves.
const COMPACTNESS: usize = 16;

/// The squares of one level that lie side by side, each with its left edge.
struct Strip {
    top: i64,
    squares: Vec<(i64, Id)>,
}

impl Tree {
    /// The grid of `area`, which must hold all the cells, unless it outgrows `max_bytes` or is cancelled.
    pub fn flatten(
        &self,
        root: Root,
        area: Rect,
        max_bytes: u64,
        on_all_cores: bool,
        progress: &Progress,
    ) -> Option<CellGrid> {
        let (centre_x, centre_y) = centre(area);
        let side = 1 << root.level;
        let mut strips = Vec::new();
        for (top, half) in [centre_y - side, centre_y].into_iter().zip(root.quad.chunks(2)) {
            let squares = vec![(centre_x - side, half[0]), (centre_x, half[1])];
            self.collect_leaves(root.level, Strip { top, squares }, &mut strips);
        }
        let grid = CellGrid::over(area);
        let CellGrid { columns, rows, .. } = grid;
        let mut bands: Vec<i32> = strips.iter().flat_map(|strip| tiles_under(rows, strip.top)).collect();
        bands.dedup();
        let leaves: usize = strips.iter().map(|strip| strip.squares.len()).sum();
        let mut grid =
            grid.with_bands(&bands, on_all_cores && leaves >= MANY_LEAVES, max_bytes, |row, band, totals| {
                let first = strips.partition_point(|strip| tiles_under(rows, strip.top).end <= row);
                for strip in strips[first..].iter().take_while(|strip| tiles_under(rows, strip.top).start <= row) {
                    dispatch!(Level::new(), _ => self.add_strip(strip, (columns, rows), row, band, totals));
                }
                !progress.is_cancelled()
            })?;
        if leaves >= MANY_LEAVES {
            grid.compact = self.extract(root, leaves / COMPACTNESS).map(Arc::new);
        }
        Some(grid)
    }

    /// Appends the rows of leaves in a strip, from the top.
    fn collect_leaves(&self, level: u8, mut strip: Strip, strips: &mut Vec<Strip>) {
        strip.squares.retain(|&(_, id)| id != VOID);
        if strip.squares.is_empty() {
            return;
        }
        if level == LEAF_LEVEL {
            return strips.push(strip);
        }
        let half = 1 << (level - 1);
        for (top, west) in [(strip.top, 0), (strip.top + half, 2)] {
            let halves = |&(left, id): &(i64, Id)| {
                let quad = self.quarters(level, id);
                [(left, quad[west]), (left + half, quad[west + 1])]
            };
            self.collect_leaves(
                level - 1,
                Strip { top, squares: strip.squares.iter().flat_map(halves).collect() },
                strips,
            );
        }
    }

    #[inline(always)]
    fn add_strip(&self, strip: &Strip, (columns, rows): (Axis, Axis), row: i32, band: &mut Band, totals: &mut Totals) {
        let top = strip.top as i32;
        let part = rows.part(row, top..top + LEAF_SIDE as i32);
        let skipped = (rows.start(row) + part.start as i32 - top) as usize;
        for &(left, leaf) in &strip.squares {
            for column in tiles_under(columns, left) {
                let shift = left as i32 - columns.start(column);
                let inside = tile::low_bits(columns.size(column));
                for layer in self.layers(leaf) {
                    let mut bits = [0; LEAF_SIDE];
                    for (wide, &narrow) in bits.iter_mut().zip(&layer.bitmap) {
                        *wide = (u64::from(narrow) << shift.max(0) >> (-shift).max(0)) & inside;
                    }
                    let bits = &bits[skipped..][..part.len()];
                    if bits.iter().fold(0, |all, row| all | row) != 0 {
                        band.edit(
                            column,
                            #[inline(always)]
                            |tile| tile::add(tile, layer.species, part.start, bits, totals),
                        );
                    }
                }
            }
        }
    }
}

/// The tiles under a leaf that starts at `start`, and has some cell in the world.
#[inline(always)]
fn tiles_under(axis: Axis, start: i64) -> std::ops::Range<i32> {
    let start = start as i32;
    axis.tiles_over(start.max(axis.first_cell)..(start + LEAF_SIDE as i32).min(axis.end_cell))
}
