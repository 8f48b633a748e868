//! Numbers by generation, in bounded room. Generations that share a place keep their range, and those that nobody saw
//! stay missing, so nothing drawn from here can alias.

use std::sync::Arc;

use crate::world::{Label, World};

/// Some generations, of which `seen` were looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub first: u64,
    pub last: u64,
    pub seen: u64,
}

impl Span {
    pub fn is_whole(self) -> bool {
        self.seen > self.last - self.first
    }

    /// Whether no generation is missing from here to the end of `next`, so that a line may join them.
    pub fn leads_to(self, next: Self) -> bool {
        self.is_whole() && next.is_whole() && next.first - self.last == 1
    }

    fn joined(self, later: Self) -> Self {
        Self { first: self.first, last: later.last, seen: self.seen.saturating_add(later.seen) }
    }
}

/// The values that one number took.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    pub low: u64,
    pub high: u64,
    pub sum: f64,
}

impl Spread {
    fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), sum: self.sum + other.sum }
    }
}

/// One point of a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub span: Span,
    pub spread: Spread,
}

/// All the numbers of a span, by column.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub span: Span,
    values: Arc<[Spread]>,
}

impl Stretch {
    pub fn at(generation: u64, values: &[u64]) -> Self {
        Self {
            span: Span { first: generation, last: generation, seen: 1 },
            values: values.iter().map(|&value| Spread { low: value, high: value, sum: value as f64 }).collect(),
        }
    }

    /// A column that came later was 0 until then.
    pub fn spread(&self, column: usize) -> Spread {
        self.values.get(column).copied().unwrap_or_default()
    }

    /// Stretches that follow each other, as one.
    pub fn joined(stretches: &[Self]) -> Option<Self> {
        let [first, later @ ..] = stretches else { return None };
        if later.is_empty() {
            return Some(first.clone());
        }
        let columns = stretches.iter().map(|stretch| stretch.values.len()).max()?;
        let spread = |column| later.iter().fold(first.spread(column), |all, next| all.joined(next.spread(column)));
        let span = later.iter().fold(first.span, |all, next| all.joined(next.span));
        Some(Self { span, values: (0..columns).map(spread).collect() })
    }

    /// This whole stretch `times` over, from generation `first` on.
    pub fn repeated(&self, first: u64, times: u64) -> Self {
        let seen = self.span.seen * times;
        Self {
            span: Span { first, last: first + (seen - 1), seen },
            values: self.values.iter().map(|&spread| Spread { sum: spread.sum * times as f64, ..spread }).collect(),
        }
    }
}

/// How many generations share a place: 2 to this power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grain(u32);

impl Grain {
    /// The finest that puts `generations` in about `places`.
    pub fn to_fit(generations: u64, places: usize) -> Self {
        Self(generations.div_ceil(places.max(2) as u64).next_power_of_two().ilog2())
    }

    fn shares(self, one: Span, other: Span) -> bool {
        one.first >> self.0 == other.first >> self.0
    }

    pub fn join(self, stretches: &[Stretch]) -> Vec<Stretch> {
        stretches.chunk_by(|one, next| self.shares(one.span, next.span)).filter_map(Stretch::joined).collect()
    }

    /// One column, as a curve.
    pub fn marks(self, stretches: &[Stretch], column: usize) -> Vec<Mark> {
        let mut marks: Vec<Mark> = Vec::new();
        for stretch in stretches {
            let span = stretch.span;
            let spread = stretch.spread(column);
            match marks.last_mut().filter(|last| self.shares(last.span, span)) {
                Some(last) => *last = Mark { span: last.span.joined(span), spread: last.spread.joined(spread) },
                None => marks.push(Mark { span, spread }),
            }
        }
        marks
    }
}

/// Stretches in order of generation.
#[derive(Clone, Default)]
pub struct Series {
    stretches: Vec<Stretch>,
    grain: Grain,
}

impl Series {
    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    /// The finest that all of it can still be told in.
    pub fn grain(&self) -> Grain {
        self.grain
    }

    /// Adds a stretch, unless its generations have been passed. Beyond `most`, earlier ones are joined.
    pub fn push(&mut self, stretch: Stretch, most: usize) {
        if self.stretches.last().is_some_and(|last| last.span.last >= stretch.span.first) {
            return;
        }
        if self.stretches.len() >= most.max(8) {
            self.stretches = self.grain.join(&self.stretches);
            while self.stretches.len() > most.max(8) * 3 / 4 {
                self.grain.0 += 1;
                self.stretches = self.grain.join(&self.stretches);
            }
        }
        self.stretches.push(stretch);
    }

    pub fn retain(&mut self, is_kept: impl Fn(Span) -> bool) {
        self.stretches.retain(|stretch| is_kept(stretch.span));
        // A history that starts afresh is drawn finely again.
        if self.stretches.len() <= 1 {
            self.grain = Grain::default();
        }
    }

    pub fn has_gaps(&self) -> bool {
        self.stretches.windows(2).any(|pair| !pair[0].span.leads_to(pair[1].span))
    }

    pub fn bytes(&self) -> u64 {
        self.stretches.iter().map(|stretch| (size_of::<Stretch>() + 32 + size_of_val(&*stretch.values)) as u64).sum()
    }
}

/// A lasting place for each species, as ids change when species come and go.
#[derive(Clone, Default)]
pub struct Roster(Vec<Label>);

impl Roster {
    /// The place of each of a world's species, by id.
    pub fn enrol(&mut self, world: &World) -> Vec<usize> {
        let mut place = |id: usize, label: &Label| {
            let known = if self.0.get(id) == Some(label) { Some(id) } else { self.place_of(label) };
            known.unwrap_or_else(|| {
                self.0.push(label.clone());
                self.0.len() - 1
            })
        };
        world.species().iter().enumerate().map(|(id, species)| place(id, &species.label)).collect()
    }

    pub fn place_of(&self, label: &Label) -> Option<usize> {
        self.0.iter().position(|known| known == label)
    }

    pub fn places(&self) -> usize {
        self.0.len()
    }
}
