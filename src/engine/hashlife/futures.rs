//! Gosper's `HashLife`: the future of each distinct square of a tree is worked out once.

use std::time::Instant;

use fearless_simd::{Level, dispatch};

use super::leaves;
use crate::{
    engine::{
        Stop,
        laws::Laws,
        stepper::{Pass, Stepper},
    },
    world::{
        Progress, Rect, Toss,
        tile::HALO,
        tree::{Id, LEAF_LEVEL, Memo, Quad, QuadTable, Root, Survey, Tree, VOID},
    },
};

/// What a new future costs, in tiles stepped.
const WORK_PER_FUTURE: u64 = 3;
/// The limits are looked at after this much work.
const WORK_PER_CHECK: u64 = 512;

/// Why a leap was not finished. What it worked out is kept for the next.
pub enum Halt {
    Toss,
    OutOfWork,
    OutOfMemory,
    Stop(Stop),
}

/// What a leap goes by, and when it must give up.
pub struct Terms<'a> {
    pub laws: &'a Laws,
    pub level: Level,
    pub parallel: bool,
    pub progress: &'a Progress,
    pub deadline: Option<Instant>,
    /// The most memory for squares and their futures.
    pub cache_bytes: u64,
}

impl Terms<'_> {
    pub fn check(&self) -> Result<(), Stop> {
        match () {
            () if self.progress.is_cancelled() => Err(Stop::Cancelled),
            () if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) => Err(Stop::Deadline),
            () => Ok(()),
        }
    }
}

/// A tree, and the futures known in it under one set of laws.
#[derive(Default)]
pub struct Futures {
    pub tree: Tree,
    /// By the level above the leaves, and then by how many times the longest leap at that level is halved.
    known: Vec<Vec<QuadTable>>,
    surveys: Memo<(u8, Id), Survey>,
    stepper: Stepper,
    /// All so far, in tiles stepped.
    pub work: u64,
    next_check: u64,
    /// The work at which the present leap gives up.
    last_work: u64,
}

impl Futures {
    /// The root after 2^`power` generations on an endless plane, unless that takes more than `most_work`.
    pub fn leap(&mut self, mut root: Root, power: u8, most_work: u64, terms: &Terms) -> Result<Root, Halt> {
        // Only the middle half of a square has a known future, and life may spread at the speed of light.
        let level = root.level.max(power) + 2;
        while root.level < level {
            root = self.tree.widened(root);
        }
        for level in LEAF_LEVEL + self.known.len() as u8..=level {
            self.known.push((0..level).map(|_| QuadTable::default()).collect());
        }
        self.last_work = self.work.saturating_add(most_work);
        let [middle] = self.futures(level, &[root.quad], power, terms)?;
        Ok(self.tree.narrowed(Root { level: level - 1, quad: self.tree.quarters(level, middle) }))
    }

    pub fn survey(&mut self, root: Root, area: Rect) -> Survey {
        self.tree.survey(root, area, &mut self.surveys)
    }

    /// Forgets everything but `roots`, which get new ids.
    pub fn keep_only<'a>(&mut self, roots: impl IntoIterator<Item = &'a mut Root>) {
        let old = std::mem::replace(self, Self { work: self.work, ..Self::default() });
        roots.into_iter().for_each(|root| *root = old.tree.copy_into(&mut self.tree, *root));
    }

    /// For each four squares of `level`, the one in their middle after 2^`power` generations, or as many as they tell.
    #[inline(always)]
    fn futures<const N: usize>(
        &mut self,
        level: u8,
        quads: &[Quad; N],
        power: u8,
        terms: &Terms,
    ) -> Result<[Id; N], Halt> {
        let power = power.min(level - 1);
        let known = self.known_at(level, power).glance(quads);
        let mut futures = [VOID; N];
        for place in 0..N {
            futures[place] = match known[place] {
                Some(future) => future,
                None => self.work_out(level, quads[place], power, terms)?,
            };
        }
        Ok(futures)
    }

    #[inline]
    fn known_at(&mut self, level: u8, power: u8) -> &mut QuadTable {
        &mut self.known[usize::from(level - LEAF_LEVEL)][usize::from(level - 1 - power)]
    }

    #[inline(never)]
    fn work_out(&mut self, level: u8, quad: Quad, power: u8, terms: &Terms) -> Result<Id, Halt> {
        if let Some(known) = self.known_at(level, power).get(quad) {
            return Ok(known);
        }
        if self.work >= self.next_check {
            self.check(terms)?;
        }
        let future = if level == LEAF_LEVEL {
            let pass = Pass { laws: terms.laws, tosses: [Toss::UNUSED; HALO], stride: 1 << power };
            dispatch!(terms.level, simd => leaves::future(simd, &mut self.tree, &mut self.stepper, &pass, quad))
                .ok_or(Halt::Toss)?
        } else {
            self.combine(level, quad, power, terms)?
        };
        self.work += WORK_PER_FUTURE;
        self.known_at(level, power).insert(quad, future);
        Ok(future)
    }

    #[inline(always)]
    fn combine(&mut self, level: u8, quad: Quad, power: u8, terms: &Terms) -> Result<Id, Halt> {
        // 1. The four squares are 4 × 4 smaller ones.
        let nw = self.tree.quarters(level, quad[0]);
        let ne = self.tree.quarters(level, quad[1]);
        let sw = self.tree.quarters(level, quad[2]);
        let se = self.tree.quarters(level, quad[3]);

        // 2. Each 2 × 2 of those has a future in its middle, and these make 3 × 3.
        let nine = [
            nw,
            [nw[1], ne[0], nw[3], ne[2]],
            ne,
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            sw,
            [sw[1], se[0], sw[3], se[2]],
            se,
        ];
        let [a, b, c, d, e, f, g, h, i] = self.futures(level - 1, &nine, power, terms)?;

        // 3. Once more gives the quarters of the result. A shorter leap is over already, and only takes the middles.
        let four = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        let quarters = if power == level - 1 {
            self.futures(level - 1, &four, power, terms)?
        } else {
            four.map(|quad| self.tree.middle(level - 1, quad))
        };
        Ok(self.tree.join(level - 1, quarters))
    }

    #[cold]
    fn check(&mut self, terms: &Terms) -> Result<(), Halt> {
        self.next_check = self.work + WORK_PER_CHECK;
        terms.check().map_err(Halt::Stop)?;
        match () {
            () if self.work > self.last_work => Err(Halt::OutOfWork),
            () if self.bytes() > terms.cache_bytes => Err(Halt::OutOfMemory),
            () => Ok(()),
        }
    }

    pub fn bytes(&self) -> u64 {
        let futures: u64 = self.known.iter().flatten().map(QuadTable::bytes).sum();
        self.tree.bytes() + futures + (self.surveys.capacity() * size_of::<((u8, Id), Survey)>()) as u64
    }
}
