//! Every generation of a timeline, with why its numbers changed. Running skips generations and counts no causes, so
//! this is worked out by playing the timeline again in the background.

mod replay;
pub mod table;
pub mod tally;

use std::{
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

pub use self::replay::Replay;
use super::{
    field::Field,
    job::Job,
    series::{Grain, Mark, Roster, Series, Stretch},
    timeline::Timeline,
};
use crate::world::Label;

/// How often a long replay shows what it has.
const LEG: Duration = Duration::from_millis(250);
/// The generations that are kept one by one, unless the species are very many.
const MOST_KEPT: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    #[default]
    Population,
    Births,
    Deaths,
    Eaten,
    TossesWon,
    Ground,
}

impl Measure {
    pub const ALL: [Self; 6] =
        [Self::Population, Self::Births, Self::Deaths, Self::Eaten, Self::TossesWon, Self::Ground];

    pub fn name(self) -> &'static str {
        match self {
            Self::Population => "Population",
            Self::Births => "Births",
            Self::Deaths => "Deaths",
            Self::Eaten => "Eaten",
            Self::TossesWon => "Tosses won",
            Self::Ground => "Ground held",
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Population => "Organisms",
            Self::Births => "Born, a generation",
            Self::Deaths => "Died uneaten, a generation",
            Self::Eaten => "Eaten by others, a generation",
            Self::TossesWon => "Contested cells won, a generation",
            Self::Ground => "Cells where it was the last to live",
        }
    }

    fn column(self, place: usize) -> usize {
        place * Self::ALL.len() + self as usize
    }
}

#[derive(Clone, Default)]
pub struct Chronicle {
    roster: Roster,
    /// From the start, with no gaps.
    pub all: Series,
    /// The last generations, one by one.
    recent: Vec<Stretch>,
    /// The last generation in it.
    pub end: u64,
    /// The edits up to there, by which it knows its timeline.
    edits: Vec<(u64, Weak<Field>)>,
    /// Tiles stepped so far.
    work: u64,
}

impl Chronicle {
    /// Where its stretches have a measure of a species. For one that it never met, that is a column of zeros.
    pub fn column(&self, species: &Label, measure: Measure) -> usize {
        measure.column(self.roster.place_of(species).unwrap_or(self.roster.places()))
    }

    /// The last generations, one by one: `most` of them, or as many as are kept.
    pub fn last(&self, most: usize) -> &[Stretch] {
        &self.recent[self.recent.len().saturating_sub(most.min(self.room()))..]
    }

    fn room(&self) -> usize {
        (16 * MOST_KEPT / self.roster.places().max(1)).clamp(512, MOST_KEPT)
    }

    /// Whether it has the same start as `timeline`, and the same edits in the generations that `counts`.
    fn agrees(&self, timeline: &Timeline, counts: impl Fn(u64) -> bool) -> bool {
        let counts = |generation: u64| generation == timeline.start() || counts(generation);
        let own = self.edits.iter().filter(|edit| counts(edit.0)).map(|edit| edit.1.as_ptr());
        let theirs = timeline.edited().filter(|field| counts(field.world.generation)).map(Arc::as_ptr);
        self.end <= timeline.end() && own.eq(theirs)
    }

    /// Whether it tells of this timeline. Only its last generation may have been edited since.
    fn belongs_to(&self, timeline: &Timeline) -> bool {
        self.agrees(timeline, |generation| generation < self.end)
    }

    fn is_all_of(&self, timeline: &Timeline) -> bool {
        self.end == timeline.end() && self.agrees(timeline, |_| true)
    }
}

/// Keeps a [`Chronicle`] of a timeline that grows and changes, and never keeps its caller waiting.
#[derive(Default)]
pub struct Chronicler {
    chronicle: Chronicle,
    resting: Option<Replay>,
    job: Option<Job<(Replay, Chronicle)>>,
    /// A replay that crashed would only crash again.
    has_crashed: bool,
}

impl Chronicler {
    /// As much as has been worked out.
    pub fn of(&self, timeline: &Timeline) -> Option<&Chronicle> {
        Some(&self.chronicle).filter(|chronicle| chronicle.belongs_to(timeline))
    }

    /// A species' population over all of `timeline`, in about `places` marks: in full as far as that has been worked
    /// out, and from there on as running glimpsed it.
    pub fn populations(&self, timeline: &Timeline, species: &Label, places: usize) -> Vec<Mark> {
        let grain = Grain::to_fit(timeline.end() - timeline.start(), places);
        let mut marks = Vec::new();
        let mut glimpsed = timeline.samples().stretches();
        if let Some(chronicle) = self.of(timeline) {
            let told = chronicle.all.stretches();
            // Its last generation may have been edited since.
            let told = &told[..told.len().saturating_sub(usize::from(!chronicle.is_all_of(timeline)))];
            marks = grain.max(chronicle.all.grain()).marks(told, chronicle.column(species, Measure::Population));
            let end = marks.last().map(|mark| mark.span.last);
            glimpsed = &glimpsed[glimpsed.partition_point(|stretch| Some(stretch.span.first) <= end)..];
        }
        if let Some(column) = timeline.column(species) {
            marks.extend(grain.max(timeline.samples().grain()).marks(glimpsed, column));
        }
        marks
    }

    /// Works on, until it has all of `timeline` or has stepped `most_work` tiles. Returns whether to call again.
    pub fn follow(&mut self, timeline: &Timeline, most_work: u64) -> bool {
        match Job::collect(&mut self.job) {
            Some(Ok((replay, chronicle))) => {
                self.resting = Some(replay);
                self.chronicle = chronicle;
            }
            Some(Err(_)) => self.has_crashed = true,
            None if self.job.is_some() => return true,
            None => {}
        }
        if !self.chronicle.belongs_to(timeline) {
            self.resting = None;
            self.chronicle = Chronicle::default();
        }
        let is_stuck = self.has_crashed || self.resting.as_ref().is_some_and(Replay::has_stopped);
        if is_stuck || self.chronicle.work >= most_work || self.chronicle.is_all_of(timeline) {
            return false;
        }
        let resting = self.resting.take();
        let edits: Vec<_> = timeline.edited().cloned().collect();
        let end = timeline.end();
        self.job = Some(Job::spawn(move |progress| {
            let deadline = Instant::now() + LEG;
            let mut replay = resting.unwrap_or_else(|| Replay::new(&edits[0]));
            replay.run(&edits, end, progress, || Instant::now() < deadline);
            let chronicle = replay.chronicle.clone();
            (replay, chronicle)
        }));
        true
    }
}
