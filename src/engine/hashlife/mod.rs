//! Leaping over many generations at once, for as long as that pays and nothing is tossed for or near an edge.

mod futures;
mod leaves;
mod wager;

pub use self::futures::Terms;
use self::{
    futures::{Futures, Halt},
    wager::{Wager, conversion},
};
use super::Stop;
use crate::world::{
    Edges, Progress, Rect, World,
    tree::{Memo, Root, Survey, Tree},
};

/// The first leap is 2⁴ generations, which is one step of four leaves.
const FIRST_POWER: u8 = 4;
/// From leaps this long on, a root that comes round again is noticed.
const LONG_POWER: u8 = 24;
/// A run that is cancelled, or whose result is too large, goes back to a *modest* state: one that is quick to lay out
/// and save, either outright or beside the work that it took.
const MODEST_BYTES: u64 = 64 << 20;
/// A leap that outlasts this many deadlines keeps a viewer waiting, so the next is no longer.
const PATIENCE: u32 = 4;

/// When an engine leaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Leaping {
    #[default]
    WhenItPays,
    Never,
    /// For comparing leaps with tiles.
    WheneverPossible,
}

#[derive(Default)]
pub struct HashLife {
    futures: Futures,
    wager: Wager,
    /// The world's cells, for as long as only leaps have changed them.
    root: Option<Root>,
    /// The next leap is at most 2^`power` generations.
    power: u8,
    /// Deadlines that the next leap has outlasted.
    delays: u32,
    /// The cells that life has covered at the end of any leap.
    range: Option<Rect>,
}

/// A state on the way.
#[derive(Clone, Copy)]
struct Reached {
    root: Root,
    generations: u64,
}

/// One stretch of leaps, from a grid to a grid.
struct Course<'a> {
    terms: &'a Terms<'a>,
    area: Rect,
    max_bytes: u64,
    is_forced: bool,
    /// The grid's weight for each layer of a leaf in its tree.
    weight_per_layer: f64,
    now: Reached,
    survey: Survey,
    modest: Reached,
    /// The work of the futures at its start.
    first_work: u64,
    /// No leap may go further: it is the goal, or a toss comes before it.
    end: u64,
    has_toss_ahead: bool,
    seen: Memo<Root, u64>,
    cycle: Option<u64>,
}

/// What a stretch of leaps came to.
pub struct Leaps {
    pub generations: u64,
    /// A multiple of the period, if the world was seen to repeat.
    pub cycle: Option<u64>,
    pub stop: Option<Stop>,
}

impl HashLife {
    /// The futures stay, as they hold for any world with the same laws.
    pub fn forget_world(&mut self) {
        self.wager = Wager::default();
        self.root = None;
        self.range = None;
    }

    #[inline]
    pub fn count_visit(&mut self, work: f64, generations: u32, weight: u64) {
        self.root = None;
        self.wager.count_visit(work, generations, weight);
    }

    #[inline]
    pub fn should_leap(&mut self, world: &World, generations: u64, leaping: Leaping) -> bool {
        match leaping {
            Leaping::WhenItPays => self.wager.is_on(world.grid().weight(), generations),
            Leaping::Never => false,
            Leaping::WheneverPossible => true,
        }
    }

    /// Takes the world's cells up to `generations` further. Counting those off is left to the caller.
    pub fn run(
        &mut self,
        world: &mut World,
        generations: u64,
        max_bytes: u64,
        leaping: Leaping,
        terms: &Terms,
    ) -> Leaps {
        let grid = world.grid();
        let area = grid.area();
        let Some(root) = self.root.or_else(|| self.plant(world, terms)) else {
            return Leaps { generations: 0, cycle: None, stop: None };
        };
        let survey = self.futures.survey(root, area);
        let start = Reached { root, generations: 0 };
        let mut course = Course {
            terms,
            area,
            max_bytes,
            is_forced: leaping == Leaping::WheneverPossible,
            weight_per_layer: grid.weight() as f64 / survey.layers().max(1) as f64,
            now: start,
            survey,
            modest: start,
            first_work: self.futures.work,
            end: generations,
            has_toss_ahead: false,
            seen: Memo::default(),
            cycle: None,
        };
        let mut stop = self.follow(&mut course, world.edges).err();
        let mut lay_out = |reached: Reached, progress: &Progress| {
            if reached.generations > 0 {
                let grid = self.futures.tree.flatten(reached.root, area, max_bytes, terms.parallel, progress)?;
                let old = std::mem::replace(&mut *world.grid_mut(), grid);
                if old.bytes() > MODEST_BYTES {
                    // Freeing it takes a good part of the time that laying it out did.
                    std::thread::spawn(move || drop(old));
                }
            }
            Some(reached)
        };
        let reached = match stop {
            Some(Stop::Memory(_) | Stop::Cancelled) => None,
            _ => lay_out(course.now, terms.progress),
        };
        if reached.is_none() {
            stop = Some(if terms.progress.is_cancelled() { Stop::Cancelled } else { Stop::Memory(max_bytes) });
        }
        let reached = reached.or_else(|| lay_out(course.modest, &Progress::new()));
        self.root = reached.map(|reached| reached.root);
        let generations = reached.map_or(0, |reached| reached.generations);
        if generations > 0 {
            self.wager.charge(conversion(world.grid().weight()) * 0.4);
        }
        Leaps { generations, cycle: course.cycle.filter(|_| stop.is_none()), stop }
    }

    /// The tree of a world with life, but none in the tiles along its edges.
    fn plant(&mut self, world: &World, terms: &Terms) -> Option<Root> {
        let grid = world.grid();
        let mut rim = grid.area().outline(1).into_iter();
        if grid.population() == 0 || rim.any(|side| grid.has_more_near(side, 0)) {
            self.wager.fold(1.0);
            return None;
        }
        self.wager.charge(conversion(grid.weight()) * 0.6);
        self.power = FIRST_POWER;
        self.delays = 0;
        let may_go_on = |tree: &Tree| !terms.progress.is_cancelled() && tree.bytes() <= terms.cache_bytes;
        let root = self.futures.tree.try_add_grid(grid, may_go_on);
        if root.is_none() {
            self.futures.keep_only([]);
            self.wager.fold(1.0);
        }
        root
    }

    /// Leaps until the end of the course, or until the tiles should take over.
    fn follow(&mut self, course: &mut Course, edges: Edges) -> Result<(), Stop> {
        let mut has_made_room = false;
        while course.now.generations < course.end && course.cycle.is_none() {
            if course.now.generations > 0 {
                course.terms.check()?;
            }
            let clearance = course.survey.bounds().map_or(0, |life| course.area.gap_around(life));
            if clearance < 1 << FIRST_POWER {
                // What has come to the edge of a finite world will be back, and its period is the tiles' to find.
                self.wager.fold(if edges == Edges::Open { 1.0 } else { 8.0 });
                return Ok(());
            }
            let left = course.end - course.now.generations;
            let most = match () {
                () if course.has_toss_ahead => left / 2,
                // A viewer's goal keeps moving, and all the time would go on its odd ends.
                () if course.terms.deadline.is_some() => left,
                // The odd end goes first, while the pattern is likely to be smallest.
                () => 1 << left.trailing_zeros(),
            };
            if course.has_toss_ahead && most < 1 << FIRST_POWER {
                self.wager.fold(1.0 / 16.0);
                return Ok(());
            }
            let power = self.power.min(most.min(clearance.into()).ilog2() as u8);
            match self.leap(course, power) {
                Ok(()) if course.survey.bytes() > course.max_bytes => return Err(Stop::Memory(course.max_bytes)),
                Ok(()) if self.stays_in_place(course, power) => return Ok(()),
                Ok(()) => has_made_room = false,
                Err(Halt::Stop(stop)) => {
                    self.delays += 1;
                    return Err(stop);
                }
                Err(Halt::Toss) => {
                    course.end = course.now.generations + (1 << power);
                    course.has_toss_ahead = true;
                }
                Err(Halt::OutOfMemory) if !has_made_room || power > FIRST_POWER => {
                    self.futures.keep_only([&mut course.now.root, &mut course.modest.root]);
                    course.seen.clear();
                    self.power = power.saturating_sub(1).max(FIRST_POWER);
                    has_made_room = true;
                }
                Err(Halt::OutOfMemory | Halt::OutOfWork) => {
                    self.wager.fold(1.0);
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn leap(&mut self, course: &mut Course, power: u8) -> Result<(), Halt> {
        let generations = 1 << power;
        let worth = self.wager.worth(generations, course.weight());
        let allowance = if course.is_forced { u64::MAX } else { self.wager.allowance(worth) };
        let work_before = self.futures.work;
        let root = self.futures.leap(course.now.root, power, allowance, course.terms);
        let work = (self.futures.work - work_before) as f64;
        self.wager.count_leap(work + 4.0, if root.is_ok() { worth } else { 0.0 });
        course.arrive(root?, generations, &mut self.futures);
        if power == self.power {
            self.power = match std::mem::take(&mut self.delays) / PATIENCE {
                0 => power + 1,
                1..4 => power,
                _ => (power - 1).max(FIRST_POWER),
            };
        }
        Ok(())
    }

    /// Whether life has stopped spreading, and it is the tiles' turn to look for a period.
    fn stays_in_place(&mut self, course: &Course, power: u8) -> bool {
        let Some(life) = course.survey.bounds() else { return false };
        let range = self.range.replace(self.range.map_or(life, |range| range.union(life)));
        range.is_some_and(|range| range.encloses(life))
            && power >= 8
            && !course.is_forced
            && self.wager.folds_for_a_look(course.weight() as u64)
    }
}

impl Course<'_> {
    fn weight(&self) -> f64 {
        self.weight_per_layer * self.survey.layers() as f64
    }

    fn arrive(&mut self, root: Root, generations: u64, futures: &mut Futures) {
        self.terms.progress.add(generations);
        self.now = Reached { root, generations: self.now.generations + generations };
        self.survey = futures.survey(root, self.area);
        let is_hard_won = (futures.work - self.first_work) as f64 > conversion(self.weight() as u64);
        if (self.survey.bytes() <= MODEST_BYTES || is_hard_won) && self.survey.bytes() <= self.max_bytes / 4 {
            self.modest = self.now;
        }
        if generations >= 1 << LONG_POWER && self.seen.len() < 1 << 16 {
            self.cycle = self.seen.insert(root, self.now.generations).map(|then| self.now.generations - then);
        }
    }
}
