//! A few organisms of one species, alone on an empty plane.

use crate::{
    play::edit::Point,
    world::{Rect, Rule},
};

/// The longest side of a patch: a row's bits, less one each side for births.
pub const MAX_SIDE: u32 = u128::BITS - 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub corner: Point,
    /// With no empty margin, so that patches of the same shape have the same rows. The lowest bit is on the left.
    pub rows: Vec<u128>,
}

/// How a patch comes back to its own shape.
#[derive(Clone, Copy, Debug)]
pub struct Cycle {
    pub period: u32,
    pub shift: Point,
}

pub enum Fate {
    Returns(Cycle),
    /// It dies, or turns into something else that repeats in place.
    Settles,
    /// It turns into a spaceship.
    Departs,
    /// It was still changing when it grew too large, ran out of time or was stopped.
    Unknown,
}

impl Patch {
    /// `None` if the cells lie too far apart.
    pub fn of(cells: impl Iterator<Item = Point> + Clone) -> Option<Self> {
        let bounds = cells.clone().map(|(x, y)| Rect::new(x, y, 1, 1)).reduce(Rect::union).unwrap_or_default();
        if bounds.longer_side() > MAX_SIDE {
            return None;
        }
        let mut rows = vec![0; bounds.height() as usize];
        for (x, y) in cells {
            rows[(y - bounds.top) as usize] |= 1 << (x - bounds.left);
        }
        Some(Self { corner: (bounds.left, bounds.top), rows })
    }

    /// The cells of all `patches`, if they fit in one.
    pub fn union<'a>(patches: impl Iterator<Item = &'a Self> + Clone) -> Option<Self> {
        Self::of(patches.flat_map(Self::cells))
    }

    /// In row order.
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        (self.corner.1..).zip(&self.rows).flat_map(move |(y, &row)| {
            let rests = std::iter::successors(Some(row), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| (self.corner.0 + rest.trailing_zeros() as i32, y))
        })
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        let row = usize::try_from(y - self.corner.1).ok().and_then(|y| self.rows.get(y));
        let column = u32::try_from(x - self.corner.0).ok();
        row.zip(column).and_then(|(row, column)| row.checked_shr(column)).is_some_and(|bits| bits & 1 == 1)
    }

    pub fn population(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    pub fn bounds(&self) -> Rect {
        let across = self.rows.iter().fold(0, |all, row| all | row);
        Rect::new(self.corner.0, self.corner.1, u128::BITS - across.leading_zeros(), self.rows.len() as u32)
    }

    pub fn moved(&self, (dx, dy): Point) -> Self {
        Self { corner: (self.corner.0 + dx, self.corner.1 + dy), rows: self.rows.clone() }
    }

    /// The next generation, unless it is too large.
    pub fn stepped(&self, rule: Rule) -> Option<Self> {
        let mut rows = Vec::with_capacity(self.rows.len() + 2);
        let mut three = [0; 3];
        for row in self.rows.iter().chain(&[0, 0]) {
            three = [three[1], three[2], row << 1];
            rows.push(if three[0] | three[1] | three[2] == 0 { 0 } else { next_row(three, rule) });
        }
        let Some(first) = rows.iter().position(|&row| row != 0) else { return Some(Self::default()) };
        rows.truncate(rows.iter().rposition(|&row| row != 0)? + 1);
        rows.drain(..first);
        let across = rows.iter().fold(0, |all, row| all | row);
        let margin = across.trailing_zeros();
        rows.iter_mut().for_each(|row| *row >>= margin);
        let corner = (self.corner.0 - 1 + margin as i32, self.corner.1 - 1 + first as i32);
        let width = u128::BITS - across.leading_zeros() - margin;
        (width.max(rows.len() as u32) <= MAX_SIDE).then_some(Self { corner, rows })
    }

    /// Runs it for up to `limit` generations, showing each to `goes_on` before it is stepped.
    pub fn fate(&self, rule: Rule, limit: u32, mut goes_on: impl FnMut(&Self) -> bool) -> Fate {
        let mut now = self.clone();
        let mut milestone = Self::default();
        for period in 1..=limit {
            let Some(next) = goes_on(&now).then(|| now.stepped(rule)).flatten() else { break };
            now = next;
            if now.rows == self.rows {
                let shift = (now.corner.0 - self.corner.0, now.corner.1 - self.corner.1);
                return Fate::Returns(Cycle { period, shift });
            }
            if now.rows.is_empty() || now == milestone {
                return Fate::Settles;
            }
            if now.rows == milestone.rows {
                return Fate::Departs;
            }
            if period.is_power_of_two() {
                milestone = now.clone();
            }
        }
        Fate::Unknown
    }

    /// Its cycle, if that takes no more than `limit` generations.
    pub fn cycle(&self, rule: Rule, limit: u32) -> Option<Cycle> {
        match self.fate(rule, limit, |_| true) {
            Fate::Returns(cycle) => Some(cycle),
            Fate::Settles | Fate::Departs | Fate::Unknown => None,
        }
    }
}

/// What becomes of the middle one of three rows.
fn next_row([above, row, below]: [u128; 3], rule: Rule) -> u128 {
    let add = |a: u128, b: u128, c: u128| (a ^ b ^ c, (a & b) | (c & (a ^ b)));
    let top = add(above << 1, above, above >> 1);
    let sides = add(row << 1, 0, row >> 1);
    let bottom = add(below << 1, below, below >> 1);
    let (ones, carry) = add(top.0, sides.0, bottom.0);
    let pairs = add(top.1, sides.1, bottom.1);
    let (twos, carry) = add(pairs.0, carry, 0);
    let (fours, eights) = add(pairs.1, carry, 0);
    if rule == Rule::LIFE {
        return twos & !fours & (ones | row);
    }
    let mut next = 0;
    for kin in 0..=8 {
        let candidates = match (rule.born(kin), rule.survives(kin)) {
            (false, false) => continue,
            (false, true) => row,
            (true, false) => !row,
            (true, true) => u128::MAX,
        };
        let digit = |bits: u128, value: u8| if kin & value == 0 { !bits } else { bits };
        next |= candidates & digit(ones, 1) & digit(twos, 2) & digit(fours, 4) & digit(eights, 8);
    }
    next
}
