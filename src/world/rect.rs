//! Rectangles of cells.

/// The cells from (`left`, `top`) up to, but without, (`right`, `bottom`). It may reach outside a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(left: i32, top: i32, width: u32, height: u32) -> Self {
        Self { left, top, right: left.saturating_add_unsigned(width), bottom: top.saturating_add_unsigned(height) }
    }

    /// The smallest rectangle that holds both cells.
    pub fn between(a: (i32, i32), b: (i32, i32)) -> Self {
        Self::new(a.0, a.1, 1, 1).union(Self::new(b.0, b.1, 1, 1))
    }

    pub fn width(self) -> u32 {
        self.right.max(self.left).abs_diff(self.left)
    }

    pub fn height(self) -> u32 {
        self.bottom.max(self.top).abs_diff(self.top)
    }

    pub fn longer_side(self) -> u32 {
        self.width().max(self.height())
    }

    pub fn cells(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    pub fn middle(self) -> (f64, f64) {
        (f64::midpoint(self.left.into(), self.right.into()), f64::midpoint(self.top.into(), self.bottom.into()))
    }

    /// The cell (⌊W/2⌋, ⌊H/2⌋), which pattern files call (0, 0).
    pub fn middle_cell(self) -> (i32, i32) {
        (self.left + (self.width() / 2) as i32, self.top + (self.height() / 2) as i32)
    }

    /// The narrowest gap between this rectangle and one inside it.
    pub fn gap_around(self, inner: Self) -> u32 {
        let across = inner.left.abs_diff(self.left).min(self.right.abs_diff(inner.right));
        across.min(inner.top.abs_diff(self.top)).min(self.bottom.abs_diff(inner.bottom))
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cells in both, if there are any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let both = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (both.cells() > 0).then_some(both)
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        self.moved_far(dx.into(), dy.into())
    }

    /// Any part that `i32` cannot hold is cut off.
    pub fn moved_far(self, dx: i64, dy: i64) -> Self {
        let moved = |edge: i32, by: i64| (i64::from(edge) + by).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Self {
            left: moved(self.left, dx),
            top: moved(self.top, dy),
            right: moved(self.right, dx),
            bottom: moved(self.bottom, dy),
        }
    }

    pub fn grown(self, margin: u32) -> Self {
        Self {
            left: self.left.saturating_sub_unsigned(margin),
            top: self.top.saturating_sub_unsigned(margin),
            right: self.right.saturating_add_unsigned(margin),
            bottom: self.bottom.saturating_add_unsigned(margin),
        }
    }

    /// A rectangle of another size in which this one starts at (⌊(W−w)/2⌋, ⌊(H−h)/2⌋).
    pub fn resized(self, width: u32, height: u32) -> Self {
        let start = |start: i32, old: u32, new: u32| {
            start.saturating_sub((i64::from(new) - i64::from(old)).div_euclid(2) as i32)
        };
        Self::new(start(self.left, self.width(), width), start(self.top, self.height(), height), width, height)
    }

    /// Its sides, `thickness` cells wide on the inside.
    pub fn outline(self, thickness: u32) -> Vec<Self> {
        let thickness = thickness as i32;
        let sides = [
            Self { bottom: self.top + thickness, ..self },
            Self { top: self.bottom - thickness, ..self },
            Self { right: self.left + thickness, ..self },
            Self { left: self.right - thickness, ..self },
        ];
        sides.into_iter().filter_map(|side| side.overlap(self)).collect()
    }

    /// Every cell, in row order.
    pub fn points(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}
