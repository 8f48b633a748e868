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
        self.right.saturating_sub(self.left).max(0) as u32
    }

    pub fn height(self) -> u32 {
        self.bottom.saturating_sub(self.top).max(0) as u32
    }

    pub fn cells(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    pub fn middle(self) -> (f64, f64) {
        (f64::midpoint(self.left.into(), self.right.into()), f64::midpoint(self.top.into(), self.bottom.into()))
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
        Self::new(self.left.saturating_add(dx), self.top.saturating_add(dy), self.width(), self.height())
    }

    pub fn grown(self, margin: u32) -> Self {
        self.resized(self.width() + 2 * margin, self.height() + 2 * margin)
    }

    /// A rectangle of another size in which this one starts at (⌊(W−w)/2⌋, ⌊(H−h)/2⌋).
    pub fn resized(self, width: u32, height: u32) -> Self {
        let margin = |new: u32, old: u32| (new as i32 - old as i32).div_euclid(2);
        Self::new(self.left - margin(width, self.width()), self.top - margin(height, self.height()), width, height)
    }

    /// Every cell, in row order.
    pub fn points(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}
