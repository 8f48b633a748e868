//! Turning the board's activity into a few notes on a slow beat, however fast the world runs.

use super::{
    activity::{Activity, Part},
    note::Note,
};
use crate::world::MAX_SPECIES;

/// In seconds, as are the other times.
const BEAT: f32 = 0.2;
/// After this long without activity, the world has stopped.
const REST: f32 = 0.7;
/// More generations than this, out of a rest, are a jump and not play.
const LEAP: u64 = 8;

const NOTE_LEVEL: f32 = 0.11;
const BITE_LEVEL: f32 = 0.07;
/// Notes in a beat, of all species together.
const MOST_PACE: f32 = 1.0;
const MOST_BITES: f32 = 0.45;
/// This many births or meals at once are as busy as a species can sound.
const THRONG: f32 = 600.0;
/// The stress of each beat in a bar.
const ACCENTS: [f32; 8] = [1.0, 0.6, 0.8, 0.65, 0.9, 0.6, 0.8, 0.7];
/// Every four bars all tunes move by these degrees, so that a steady world does not drone.
const SHIFTS: [i32; 4] = [0, -1, 1, -2];
/// A tune keeps within this many degrees above its register.
const RANGE: i32 = 5;

pub struct Texture {
    /// The latest activity that no beat has played yet.
    waiting: Option<Activity>,
    since_activity: f32,
    until_beat: f32,
    beats: usize,
    /// By species.
    tunes: Vec<Tune>,
}

#[derive(Clone, Copy, Default)]
struct Tune {
    /// A note, or a bite, is played for each whole one of these.
    notes_owed: f32,
    bites_owed: f32,
    step: i32,
    /// At its last note.
    population: u64,
}

impl Texture {
    pub fn new() -> Self {
        Self {
            waiting: None,
            since_activity: REST,
            until_beat: 0.0,
            beats: 0,
            tunes: vec![Tune::default(); MAX_SPECIES],
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_none() && self.since_activity >= REST && self.until_beat <= 0.0
    }

    pub fn follow(&mut self, activity: Activity) {
        let was_resting = std::mem::take(&mut self.since_activity) >= REST;
        if was_resting && activity.generations > LEAP {
            return;
        }
        // A single step is always answered.
        if let Some(busiest) = activity.parts.iter().max_by_key(|part| part.births).filter(|_| was_resting) {
            self.tunes[busiest.species].notes_owed = 1.0;
        }
        self.waiting = Some(activity);
    }

    pub fn hush(&mut self, seconds: f32) {
        self.until_beat = self.until_beat.max(seconds);
    }

    /// Lets time pass, and returns the notes that start.
    pub fn advance(&mut self, seconds: f32) -> impl Iterator<Item = Note> + use<> {
        self.since_activity = (self.since_activity + seconds).min(REST);
        self.until_beat = (self.until_beat - seconds).max(0.0);
        // What has waited out a hush is no longer news.
        self.waiting.take_if(|_| self.since_activity >= REST);
        let due = self.waiting.take_if(|_| self.until_beat <= 0.0);
        due.map(|activity| self.beat(&activity.parts)).unwrap_or_default().into_iter().flatten()
    }

    fn beat(&mut self, parts: &[Part]) -> [Option<Note>; 3] {
        self.until_beat = BEAT;
        self.earn(parts);
        let notes = [self.next_note(parts), self.next_note(parts), self.next_bite(parts)];
        self.beats += 1;
        notes
    }

    /// A species plays more often the more it gives birth, and the larger its share of the board.
    fn earn(&mut self, parts: &[Part]) {
        let largest = parts.iter().map(|part| part.population).max().unwrap_or(0).max(1) as f32;
        let pace = |part: &Part| {
            part.voice.pace * bustle(part.births) * (0.5 + 0.5 * (part.population as f32 / largest).sqrt())
        };
        let crowding = (parts.iter().map(pace).sum::<f32>() / MOST_PACE).max(1.0);
        let feasting = parts.iter().map(|part| bustle(part.meals)).sum::<f32>().max(1.0);
        for part in parts {
            let tune = &mut self.tunes[part.species];
            tune.notes_owed = (tune.notes_owed + pace(part) / crowding).min(2.0);
            tune.bites_owed = (tune.bites_owed + MOST_BITES * bustle(part.meals) / feasting).min(2.0);
        }
    }

    /// The part that is owed the most, if that is a whole one.
    fn most_owed<'a>(&self, parts: impl Iterator<Item = &'a Part>, owed: fn(&Tune) -> f32) -> Option<&'a Part> {
        let owed = |part: &Part| owed(&self.tunes[part.species]);
        parts.filter(|part| owed(part) >= 1.0).max_by(|a, b| owed(a).total_cmp(&owed(b)))
    }

    /// A tune climbs while its species grows and falls while it shrinks, and turns back at the ends of its range.
    fn next_note(&mut self, parts: &[Part]) -> Option<Note> {
        let part = self.most_owed(parts.iter(), |tune| tune.notes_owed)?;
        let tune = &mut self.tunes[part.species];
        let stride = 1 + (part.births % 2) as i32;
        let stride = if part.population >= tune.population { stride } else { -stride };
        tune.step += if (0..=RANGE).contains(&(tune.step + stride)) { stride } else { -stride - stride.signum() };
        tune.population = part.population;
        tune.notes_owed = tune.notes_owed.fract();
        let shift = SHIFTS[self.beats / (4 * ACCENTS.len()) % SHIFTS.len()];
        let level = NOTE_LEVEL * ACCENTS[self.beats % ACCENTS.len()] * (0.45 + 0.55 * bustle(part.births));
        Some(part.voice.note(tune.step + shift, level).panned(0.8 * part.pan))
    }

    /// Bites fall between the beats, where no note covers them.
    fn next_bite(&mut self, parts: &[Part]) -> Option<Note> {
        let part = self.most_owed(parts.iter().filter(|part| part.meals > 0), |tune| tune.bites_owed)?;
        self.tunes[part.species].bites_owed -= 1.0;
        let level = BITE_LEVEL * (0.5 + 0.5 * bustle(part.meals));
        Some(part.voice.bite(level).after(BEAT / 2.0).panned(0.8 * part.pan))
    }
}

/// From 0 to 1, on the scale by which the ear compares amounts.
fn bustle(count: u32) -> f32 {
    ((count as f32).ln_1p() / THRONG.ln_1p()).min(1.0)
}
