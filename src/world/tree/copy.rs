//! From one tree to another.

use super::{Id, LEAF_LEVEL, Memo, Root, Tree, VOID};

struct Copier<'a> {
    from: &'a Tree,
    to: &'a mut Tree,
    copies: Memo<(u8, Id), Id>,
    /// Past this many squares, the rest are left out.
    most: usize,
}

impl Tree {
    /// The same cells as a root of `other`.
    pub fn copy_into(&self, other: &mut Self, root: Root) -> Root {
        Copier { from: self, to: other, copies: Memo::default(), most: usize::MAX }.root(root)
    }

    /// A tree of nothing but `root`, if that has at most so many distinct squares.
    pub(super) fn extract(&self, root: Root, most: usize) -> Option<(Self, Root)> {
        let mut tree = Self::default();
        let mut copier = Copier { from: self, to: &mut tree, copies: Memo::default(), most };
        let root = copier.root(root);
        (copier.copies.len() <= most).then_some((tree, root))
    }
}

impl Copier<'_> {
    fn root(&mut self, root: Root) -> Root {
        Root { quad: root.quad.map(|id| self.square(root.level, id)), ..root }
    }

    fn square(&mut self, level: u8, id: Id) -> Id {
        if id == VOID || self.copies.len() > self.most {
            return VOID;
        }
        if let Some(&copy) = self.copies.get(&(level, id)) {
            return copy;
        }
        let copy = if level == LEAF_LEVEL {
            self.to.leaf_of(&mut self.from.layers(id).map(|layer| (layer.species, layer.bitmap)).collect::<Vec<_>>())
        } else {
            let quad = self.from.quarters(level, id).map(|quarter| self.square(level - 1, quarter));
            self.to.join(level - 1, quad)
        };
        self.copies.insert((level, id), copy);
        copy
    }
}
