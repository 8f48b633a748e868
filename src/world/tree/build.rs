//! From a grid to a tree.

use fearless_simd::{Level, dispatch};

use super::{Id, LEAF_LEVEL, LEAF_SIDE, Root, Tree, VOID, bitmap_of, centre};
use crate::world::{CellGrid, Rect, tile::Plane};

/// A square's row and column among those of its level, counted from the centre.
type Spot = (i32, i32);

impl Tree {
    pub fn add_grid(&mut self, grid: &CellGrid) -> Root {
        self.try_add_grid(grid, |_| true).expect("only the caller can stop it")
    }

    /// [`Self::add_grid`] that asks after each row of leaves whether it `may_go_on`.
    pub fn try_add_grid(&mut self, grid: &CellGrid, may_go_on: impl Fn(&Self) -> bool) -> Option<Root> {
        if let Some((tree, root)) = grid.compact.as_deref() {
            return Some(tree.copy_into(self, *root));
        }
        let leaves = self.add_leaves(grid, may_go_on)?;
        Some(self.add_nodes(leaves))
    }

    fn add_nodes(&mut self, mut squares: Vec<(Spot, Id)>) -> Root {
        let mut level = LEAF_LEVEL;
        let touches_centre = |&((row, column), _): &(Spot, Id)| [row, column].iter().all(|at| (-1..=0).contains(at));
        while !squares.iter().all(touches_centre) {
            let parent = |&((row, column), _): &(Spot, Id)| (row >> 1, column >> 1);
            squares.sort_by_key(parent);
            let join = |family: &[(Spot, Id)]| (parent(&family[0]), self.join(level, quad_of(family, 0)));
            squares = squares.chunk_by(|a, b| parent(a) == parent(b)).map(join).collect();
            level += 1;
        }
        Root { level, quad: quad_of(&squares, 1) }
    }

    /// In row order.
    fn add_leaves(&mut self, grid: &CellGrid, may_go_on: impl Fn(&Self) -> bool) -> Option<Vec<(Spot, Id)>> {
        let (centre_x, centre_y) = centre(grid.area());
        let leaves_over = |start: i32, end: i32, centre: i64| {
            let leaf = |cell: i32| ((i64::from(cell) - centre) >> LEAF_LEVEL) as i32;
            leaf(start)..=leaf(end - 1)
        };
        let cell = |leaf: i32, centre: i64| (centre + (i64::from(leaf) << LEAF_LEVEL)) as i32;
        let band_rows = |(row, _)| {
            let top = grid.rows.start(row);
            leaves_over(top, top + grid.rows.size(row) as i32, centre_y)
        };
        let mut rows: Vec<i32> = grid.all_bands().flat_map(band_rows).collect();
        rows.dedup();
        let mut leaves = Vec::new();
        let mut pieces: Vec<(i32, Rect, &[Plane])> = Vec::new();
        let mut layers = Vec::new();
        dispatch!(Level::new(), _ => rows.iter().try_for_each(#[inline(always)] |&row| {
            may_go_on(self).then_some(())?;
            let top = cell(row, centre_y);
            pieces.clear();
            for (place, planes) in grid.tiles_in(Rect { top, bottom: top + LEAF_SIDE as i32, ..grid.area() }) {
                pieces.extend(leaves_over(place.left, place.right, centre_x).map(|column| (column, place, planes)));
            }
            pieces.sort_by_key(|&(column, ..)| column);
            for pieces in pieces.chunk_by(|a, b| a.0 == b.0) {
                let column = pieces[0].0;
                layers.clear();
                for &(_, place, planes) in pieces {
                    let shift = (place.left - cell(column, centre_x), place.top - top);
                    planes.iter().for_each(|plane| copy(plane, shift, bitmap_of(&mut layers, plane.species)));
                }
                let leaf = self.leaf_of(&mut layers);
                if leaf != VOID {
                    leaves.push(((row, column), leaf));
                }
            }
            Some(())
        }))?;
        Some(leaves)
    }
}

/// Adds what a leaf holds of a tile that lies `right` and `down` from it.
#[inline(always)]
fn copy(plane: &Plane, (right, down): (i32, i32), bitmap: &mut [u32; LEAF_SIDE]) {
    let rows = &plane.rows[(-down).max(0) as usize..];
    for (row, bits) in bitmap[down.max(0) as usize..].iter_mut().zip(rows) {
        *row |= (bits << right.max(0) >> (-right).max(0)) as u32;
    }
}

/// Squares in their places around a corner, before which the rows and columns have this `parity`.
fn quad_of(squares: &[(Spot, Id)], parity: i32) -> [Id; 4] {
    let mut quad = [VOID; 4];
    for &((row, column), id) in squares {
        quad[(2 * ((row ^ parity) & 1) + ((column ^ parity) & 1)) as usize] = id;
    }
    quad
}
