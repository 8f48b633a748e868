//! How large a tree's cells would be as a grid, at a cost that follows its distinct squares.

use super::{Id, LEAF_LEVEL, LEAF_SIDE, Memo, Root, Tree, VOID, centre};
use crate::world::{
    Rect,
    tile::{Plane, SIDE},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    /// The leaves, each counted once for every species in it and every place where it lies.
    layers: u64,
    /// The first column and row with an organism, and the last ones.
    bounds: Option<[i64; 4]>,
}

impl Survey {
    pub fn layers(self) -> u64 {
        self.layers
    }

    /// The memory of the grid, were its tiles as full as the leaves. Scattered life takes up to about twice that.
    pub fn bytes(self) -> u64 {
        self.layers.saturating_mul((size_of::<Plane>() * LEAF_SIDE.pow(2) / SIDE.pow(2)) as u64)
    }

    /// The smallest rectangle that holds every organism, cut to what `i32` holds.
    pub fn bounds(self) -> Option<Rect> {
        let [left, top, right, bottom] =
            self.bounds?.map(|edge| edge.clamp(i32::MIN.into(), (i32::MAX - 1).into()) as i32);
        Some(Rect::between((left, top), (right, bottom)))
    }

    fn add(&mut self, other: Self, (x, y): (i64, i64)) {
        let Some([left, top, right, bottom]) = other.bounds else { return };
        let new = [left + x, top + y, right + x, bottom + y];
        let old = self.bounds.unwrap_or(new);
        self.layers = self.layers.saturating_add(other.layers);
        self.bounds = Some([old[0].min(new[0]), old[1].min(new[1]), old[2].max(new[2]), old[3].max(new[3])]);
    }
}

impl Tree {
    /// For a root in the middle of `area`. `known` may be kept from earlier surveys of this tree.
    pub fn survey(&self, root: Root, area: Rect, known: &mut Memo<(u8, Id), Survey>) -> Survey {
        let (x, y) = centre(area);
        let mut survey = Survey::default();
        survey.add(self.survey_quad(root.level, root.quad, known), (x - (1 << root.level), y - (1 << root.level)));
        survey
    }

    fn survey_quad(&self, level: u8, quad: [Id; 4], known: &mut Memo<(u8, Id), Survey>) -> Survey {
        let mut survey = Survey::default();
        for (place, id) in (0..).zip(quad).filter(|&(_, id)| id != VOID) {
            survey.add(self.survey_square(level, id, known), ((place % 2) << level, (place / 2) << level));
        }
        survey
    }

    fn survey_square(&self, level: u8, id: Id, known: &mut Memo<(u8, Id), Survey>) -> Survey {
        if level == LEAF_LEVEL {
            return self.survey_leaf(id);
        }
        known.get(&(level, id)).copied().unwrap_or_else(|| {
            let survey = self.survey_quad(level - 1, self.quarters(level, id), known);
            known.insert((level, id), survey);
            survey
        })
    }

    fn survey_leaf(&self, leaf: Id) -> Survey {
        let mut survey = Survey::default();
        for layer in self.layers(leaf) {
            let across = layer.bitmap.iter().fold(0, |all, row| all | row);
            let down = layer.bitmap.iter().rfold(0_u32, |all, &row| all << 1 | u32::from(row != 0));
            let bounds = [across.trailing_zeros(), down.trailing_zeros(), across.ilog2(), down.ilog2()];
            survey.add(Survey { layers: 1, bounds: Some(bounds.map(i64::from)) }, (0, 0));
        }
        survey
    }
}
