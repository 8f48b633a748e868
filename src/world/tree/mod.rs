//! Cells as a quadtree in which equal squares are stored once: the form of macrocell files and of `HashLife`.

mod build;
mod copy;
mod flatten;
mod pages;
mod survey;
mod table;

use indexmap::IndexSet;

use self::table::Nodes;
pub use self::{survey::Survey, table::QuadTable};
use super::SpeciesId;

/// A square of level `n` has a side of 2ⁿ. Four leaves are one window of the engine.
pub const LEAF_LEVEL: u8 = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A square among those of its level.
pub type Id = u32;
/// The empty square, at every level.
pub const VOID: Id = 0;
/// North-west, north-east, south-west and south-east.
pub type Quad = [Id; 4];
/// Bit x of word y is the cell (x, y).
pub type Bitmap = [u32; LEAF_SIDE];

pub type FastHash = foldhash::fast::RandomState;

/// One species of a leaf, on top of the leaf of those after it in label order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Layer {
    pub bitmap: Bitmap,
    pub species: SpeciesId,
    pub below: Id,
}

/// A square above the leaves, by its quarters. Its middle is the [`centre`] of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Root {
    /// The level of the quarters.
    pub level: u8,
    pub quad: Quad,
}

/// The top left cell of a root's south-east quarter, where Golly has it.
pub fn centre(area: super::Rect) -> (i64, i64) {
    let (x, y) = area.middle_cell();
    (x.into(), i64::from(y) + 1)
}

/// Every square met so far. Ids count from 1, in the order met.
#[derive(Default)]
pub struct Tree {
    layers: IndexSet<Layer, FastHash>,
    /// From the level above the leaves.
    nodes: Vec<Nodes>,
}

impl Tree {
    /// The leaf with `species`, which must come before any in `below`, laid on that one.
    #[inline]
    pub fn leaf(&mut self, species: SpeciesId, bitmap: &Bitmap, below: Id) -> Id {
        if bitmap.iter().fold(0, |all, row| all | row) == 0 {
            return below;
        }
        self.layers.insert_full(Layer { bitmap: *bitmap, species, below }).0 as Id + 1
    }

    /// The leaf of some species' cells, given in any order.
    pub fn leaf_of(&mut self, layers: &mut [(SpeciesId, Bitmap)]) -> Id {
        layers.sort_unstable_by_key(|&(species, _)| species);
        layers.iter().rfold(VOID, |below, (species, bitmap)| self.leaf(*species, bitmap, below))
    }

    #[inline]
    pub fn top_layer(&self, leaf: Id) -> Option<&Layer> {
        self.layers.get_index(leaf.wrapping_sub(1) as usize)
    }

    /// In label order.
    pub fn layers(&self, leaf: Id) -> impl Iterator<Item = &Layer> {
        std::iter::successors(self.top_layer(leaf), |layer| self.top_layer(layer.below))
    }

    /// The square made of four of `level`.
    #[inline]
    pub fn join(&mut self, level: u8, quad: Quad) -> Id {
        let place = usize::from(level - LEAF_LEVEL);
        if self.nodes.len() <= place {
            self.nodes.resize_with(place + 1, Nodes::default);
        }
        self.nodes[place].id_of(quad)
    }

    /// The quarters of a square of `level`, which is above the leaves.
    #[inline]
    pub fn quarters(&self, level: u8, id: Id) -> Quad {
        let nodes = self.nodes.get(usize::from(level - LEAF_LEVEL - 1));
        nodes.map_or([VOID; 4], |nodes| nodes.quarters(id))
    }

    /// The square in the middle of four of `level`.
    pub fn middle(&mut self, level: u8, quad: Quad) -> Id {
        if level > LEAF_LEVEL {
            return self.join(level - 1, self.inner_quarters(level, quad));
        }
        let mut layers = Vec::new();
        for (place, leaf) in quad.into_iter().enumerate() {
            for layer in self.layers(leaf) {
                let (rows, to) = if place < 2 { (&layer.bitmap[16..], 0) } else { (&layer.bitmap[..16], 16) };
                for (row, bits) in bitmap_of(&mut layers, layer.species)[to..].iter_mut().zip(rows) {
                    *row |= if place % 2 == 0 { bits >> 16 } else { bits << 16 };
                }
            }
        }
        self.leaf_of(&mut layers)
    }

    fn inner_quarters(&self, level: u8, quad: Quad) -> Quad {
        std::array::from_fn(|place| self.quarters(level, quad[place])[3 - place])
    }

    /// The same cells with empty space around them.
    pub fn widened(&mut self, root: Root) -> Root {
        let padded = |place: usize| {
            let mut quad = [VOID; 4];
            quad[3 - place] = root.quad[place];
            self.join(root.level, quad)
        };
        Root { level: root.level + 1, quad: std::array::from_fn(padded) }
    }

    /// The same cells in the smallest root that holds them.
    pub fn narrowed(&self, mut root: Root) -> Root {
        let is_padding = |root: Root, place: usize| {
            let quarters = self.quarters(root.level, root.quad[place]);
            (0..4).all(|other| other == 3 - place || quarters[other] == VOID)
        };
        while root.level > LEAF_LEVEL && (0..4).all(|place| is_padding(root, place)) {
            root = Root { level: root.level - 1, quad: self.inner_quarters(root.level, root.quad) };
        }
        root
    }

    /// The squares that it holds.
    pub fn len(&self) -> usize {
        self.layers.len() + self.nodes.iter().map(Nodes::len).sum::<usize>()
    }

    pub fn bytes(&self) -> u64 {
        // Beside a layer, the set keeps its hash and its place.
        let layers = self.layers.capacity() * (size_of::<Layer>() + 2 * size_of::<usize>());
        layers as u64 + self.nodes.iter().map(Nodes::bytes).sum::<u64>()
    }
}

pub type Memo<K, V> = std::collections::HashMap<K, V, FastHash>;

/// A species' bitmap among those of a leaf in the making.
pub fn bitmap_of(layers: &mut Vec<(SpeciesId, Bitmap)>, species: SpeciesId) -> &mut Bitmap {
    let place = layers.iter().position(|layer| layer.0 == species).unwrap_or_else(|| {
        layers.push((species, [0; LEAF_SIDE]));
        layers.len() - 1
    });
    &mut layers[place].1
}
