//! Changes to a species in plain words, for players who have never heard of B3/S23.

use rand::{Rng, seq::IndexedRandom};

use crate::world::{Bite, Rule, Species};

/// A scale of five levels. Each reads and changes its own part of a species, so none moves another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tweak {
    /// Birth.
    Spreads,
    /// Survival.
    Hardy,
    /// The bite.
    Hungry,
}

impl Tweak {
    pub const ALL: [Self; 3] = [Self::Spreads, Self::Hardy, Self::Hungry];

    pub fn title(self) -> &'static str {
        match self {
            Self::Spreads => "Spreads",
            Self::Hardy => "Hardy",
            Self::Hungry => "Hungry",
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Spreads => "How readily it is born on empty ground",
            Self::Hardy => "How well it bears loneliness and crowds",
            Self::Hungry => "How few of it are enough to eat their prey",
        }
    }

    /// A word for each level.
    pub fn words(self) -> [&'static str; 5] {
        match self {
            Self::Spreads => ["never", "barely", "steadily", "quickly", "wildly"],
            Self::Hardy => ["fleeting", "frail", "fair", "tough", "undying"],
            Self::Hungry => ["fasting", "picky", "peckish", "greedy", "ravenous"],
        }
    }

    /// From 0 to 4.
    pub fn level(self, species: &Species) -> usize {
        let counts = self.counts(species);
        match (self, counts.lowest()) {
            (_, None) => 0,
            (Self::Hardy, _) => match counts.len() {
                1 => 1,
                2..=4 => 2,
                5..=8 => 3,
                _ => 4,
            },
            (_, Some(4..)) => 1,
            (Self::Spreads, Some(3)) => 2 + usize::from(counts.has(4)),
            (Self::Spreads, _) => 4,
            (Self::Hungry, Some(lowest)) => 5 - usize::from(lowest),
        }
    }

    /// Changes as few numbers as make a visible difference. A level above 4 is 4.
    pub fn set(self, species: &mut Species, level: usize) {
        let level = level.min(4);
        if level == self.level(species) {
            return;
        }
        let counts = self.counts(species);
        let counts = match (self, level) {
            (_, 0) => Counts(0),
            (Self::Spreads, 1) => counts.starting_at(4),
            (Self::Spreads, 2) => counts.starting_at(3).without(4),
            (Self::Spreads, 3) => counts.starting_at(3).with(4),
            (Self::Spreads, _) => counts.with(2),
            (Self::Hardy, _) => counts.resized([0, 1, 2, 5, 9][level], survival_order(species.rule)),
            (Self::Hungry, _) => {
                // With no gap above the new lowest number, a hungrier bite takes all that a lesser one would.
                let lowest = 5 - level as u8;
                (lowest..counts.lowest().unwrap_or(9)).fold(counts.starting_at(lowest), Counts::with)
            }
        };
        self.put(species, counts);
    }

    fn counts(self, species: &Species) -> Counts {
        let holds = |&kin: &u8| match self {
            Self::Spreads => species.rule.born(kin),
            Self::Hardy => species.rule.survives(kin),
            Self::Hungry => species.bite.takes(kin),
        };
        (0..=8).filter(holds).fold(Counts(0), Counts::with)
    }

    fn put(self, species: &mut Species, counts: Counts) {
        match self {
            Self::Spreads => species.rule = Rule::from_bits(counts.0, Self::Hardy.counts(species).0),
            Self::Hardy => species.rule = Rule::from_bits(Self::Spreads.counts(species).0, counts.0),
            Self::Hungry => species.bite = Bite::from_bits(counts.0),
        }
    }
}

/// The numbers of kin that matter most to a rule's survival, in that order. A solid mass needs its rim first.
fn survival_order(rule: Rule) -> [u8; 9] {
    let is_solid = (6..=8).all(|kin| rule.born(kin)) || ((6..=8).all(|kin| rule.survives(kin)) && !rule.survives(1));
    if is_solid { [4, 5, 6, 7, 8, 3, 2, 1, 0] } else { [3, 2, 4, 5, 1, 6, 7, 0, 8] }
}

/// Switches one number of its rule, or of its bite if it eats.
///
/// Birth on 1 or 2 and a bite of 1 would flood the board, and losing its easiest birth or bite would end the species,
/// so those are left alone.
///
/// Returns the change in words, like "now survives with 4 kin".
pub fn mutate(species: &mut Species, rng: &mut impl Rng) -> Option<String> {
    let mut choices = Vec::new();
    for (tweak, first) in [(Tweak::Spreads, 3), (Tweak::Hardy, 0), (Tweak::Hungry, 2)] {
        let vital = tweak.counts(species).lowest().filter(|_| tweak != Tweak::Hardy);
        if tweak != Tweak::Hungry || !species.eats.is_empty() {
            choices.extend((first..=8).filter(|&kin| Some(kin) != vital).map(|kin| (tweak, kin)));
        }
    }
    // Middling numbers of kin come up most on the board, so a change there is the likeliest to show.
    let &(tweak, kin) = choices.choose_weighted(rng, |&(_, kin)| 6 - u32::from(kin.abs_diff(3))).ok()?;
    let counts = Counts(tweak.counts(species).0 ^ 1 << kin);
    tweak.put(species, counts);
    let when = if counts.0 >> kin & 1 == 1 { "now" } else { "no longer" };
    let verb = match tweak {
        Tweak::Spreads => "spreads",
        Tweak::Hardy => "survives",
        Tweak::Hungry => "bites",
    };
    Some(format!("{when} {verb} with {kin} kin"))
}

/// Numbers of kin; bit `n` stands for `n` neighbours.
#[derive(Clone, Copy)]
struct Counts(u16);

impl Counts {
    fn has(self, kin: u8) -> bool {
        self.0 >> kin & 1 == 1
    }

    fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    fn lowest(self) -> Option<u8> {
        (0..=8).find(|&kin| self.has(kin))
    }

    fn with(self, kin: u8) -> Self {
        Self(self.0 | 1 << kin)
    }

    fn without(self, kin: u8) -> Self {
        Self(self.0 & !(1 << kin))
    }

    fn starting_at(self, kin: u8) -> Self {
        Self(self.0 >> kin << kin).with(kin)
    }

    /// `len` numbers: its own before any other, and those early in `order` first.
    fn resized(self, len: usize, mut order: [u8; 9]) -> Self {
        order.sort_by_key(|&kin| !self.has(kin));
        order.into_iter().take(len).fold(Self(0), Self::with)
    }
}
