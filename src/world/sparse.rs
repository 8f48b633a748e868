//! An array with any `i32` for an index, whose memory follows the slots in use.

use std::{collections::BTreeMap, ops::Range};

use super::{MAX_SIDE, tile::SIDE};

/// The tiles of any finite world, and those in the middle of the open plane. They are found without a search.
const NEAR: Range<i32> = 0..MAX_SIDE.div_ceil(SIDE as u32) as i32;
/// The others are in pages of this many.
const PAGE: i32 = 32;

pub trait Slot: Default {
    fn is_vacant(&self) -> bool;
}

#[derive(Clone, Debug, Default)]
pub struct Sparse<T> {
    near: Stretch<T>,
    /// By [`page_of`].
    far: BTreeMap<i32, Stretch<T>>,
    /// Whether even the near slots are in pages.
    is_all_far: bool,
}

/// Slots side by side, from the first in use to the last.
#[derive(Clone, Debug, Default)]
struct Stretch<T> {
    first: i32,
    slots: Vec<T>,
}

fn page_of(index: i32) -> i32 {
    index.div_euclid(PAGE)
}

impl<T: Slot> Sparse<T> {
    /// For the slot `index` of another. There is no end to the far ones, so those must not hold long gaps.
    pub fn within(index: i32) -> Self {
        Self { is_all_far: !NEAR.contains(&index), ..Self::default() }
    }

    fn near_indices(&self) -> Range<i32> {
        if self.is_all_far { 0..0 } else { NEAR }
    }

    pub fn is_empty(&self) -> bool {
        self.near.slots.is_empty() && self.far.is_empty()
    }

    #[inline]
    pub fn get(&self, index: i32) -> Option<&T> {
        self.near.get(index).or_else(|| self.page(index)?.get(index))
    }

    /// A slot and its neighbours, where they happen to lie side by side.
    #[inline]
    pub fn three_around(&self, index: i32) -> Option<&[T; 3]> {
        self.near.from(index - 1).first_chunk().or_else(|| self.page(index)?.from(index - 1).first_chunk())
    }

    #[inline]
    fn page(&self, index: i32) -> Option<&Stretch<T>> {
        if self.far.is_empty() { None } else { self.search(index) }
    }

    #[cold]
    fn search(&self, index: i32) -> Option<&Stretch<T>> {
        self.far.get(&page_of(index))
    }

    /// Makes room for a slot if need be, and gives it back if the change leaves it vacant.
    #[inline(always)]
    pub fn edit<R>(&mut self, index: i32, change: impl FnOnce(&mut T) -> R) -> R {
        let is_near = self.near_indices().contains(&index);
        let stretch = if is_near { &mut self.near } else { self.page_mut(index) };
        let slot = stretch.slot_mut(index);
        let outcome = change(slot);
        if slot.is_vacant() {
            stretch.trim();
            if stretch.slots.is_empty() && !is_near {
                self.far.remove(&page_of(index));
            }
        }
        outcome
    }

    #[cold]
    fn page_mut(&mut self, index: i32) -> &mut Stretch<T> {
        self.far.entry(page_of(index)).or_default()
    }

    /// Changes every slot in use.
    pub fn edit_all(&mut self, mut change: impl FnMut(i32, &mut T)) {
        for stretch in self.far.values_mut().chain([&mut self.near]) {
            let slots = (stretch.first..).zip(&mut stretch.slots);
            slots.filter(|(_, slot)| !slot.is_vacant()).for_each(|(index, slot)| change(index, slot));
            stretch.trim();
        }
        self.far.retain(|_, stretch| !stretch.slots.is_empty());
    }

    /// Those of `indices` that lie side by side in memory, with the first of them.
    pub fn near_mut(&mut self, indices: Range<i32>) -> (i32, &mut [T]) {
        let start = indices.start.max(self.near_indices().start);
        let end = indices.end.min(self.near_indices().end);
        if start >= end {
            return (start, &mut []);
        }
        self.near.slot_mut(start);
        self.near.slot_mut(end - 1);
        (start, &mut self.near.slots[(start - self.near.first) as usize..(end - self.near.first) as usize])
    }

    /// The slots in use among `indices`, in order.
    pub fn range(&self, indices: Range<i32>) -> impl Iterator<Item = (i32, &T)> {
        let Range { start, end } = indices;
        let pages = |from: i32, to: i32| {
            let pages = (from < to && !self.far.is_empty()).then(|| self.far.range(page_of(from)..=page_of(to - 1)));
            pages.unwrap_or_default().map(|(_, stretch)| stretch)
        };
        let near = self.near_indices();
        let stretches = pages(start, end.min(near.start)).chain([&self.near]).chain(pages(start.max(near.end), end));
        stretches.flat_map(move |stretch| {
            let first = start.max(stretch.first);
            (first..end).zip(stretch.from(first)).filter(|(_, slot)| !slot.is_vacant())
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, &T)> {
        self.range(i32::MIN..i32::MAX)
    }

    /// The memory of the slots themselves.
    pub fn bytes(&self) -> u64 {
        let stretches = self.far.values().chain([&self.near]);
        stretches.map(|stretch| (size_of::<Stretch<T>>() + size_of_val(&*stretch.slots)) as u64).sum()
    }
}

impl<T: Slot + PartialEq> PartialEq for Sparse<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Slot + Eq> Eq for Sparse<T> {}

impl<T: Slot> Stretch<T> {
    #[inline]
    fn get(&self, index: i32) -> Option<&T> {
        self.slots.get(index.wrapping_sub(self.first) as u32 as usize)
    }

    /// The slots from `index` on; none if it is not held.
    #[inline]
    fn from(&self, index: i32) -> &[T] {
        self.slots.get(index.wrapping_sub(self.first) as u32 as usize..).unwrap_or_default()
    }

    #[inline]
    fn slot_mut(&mut self, index: i32) -> &mut T {
        if self.get(index).is_none() {
            self.reach(index);
        }
        &mut self.slots[(index - self.first) as usize]
    }

    #[cold]
    fn reach(&mut self, index: i32) {
        if self.slots.is_empty() {
            self.first = index;
        }
        if index < self.first {
            self.slots.splice(0..0, (index..self.first).map(|_| T::default()));
            self.first = index;
        } else {
            self.slots.resize_with((index - self.first + 1) as usize, T::default);
        }
    }

    #[inline(never)]
    fn trim(&mut self) {
        while self.slots.pop_if(|slot| slot.is_vacant()).is_some() {}
        let vacant = self.slots.iter().take_while(|slot| slot.is_vacant()).count();
        self.slots.drain(..vacant);
        self.first += vacant as i32;
    }
}
