//! The sound of each thing that can happen in play.

use super::note::{Note, Timbre};

const AIR: Timbre = Timbre::Noise(0.8);
const GRIT: Timbre = Timbre::Noise(0.3);

/// Something worth hearing has happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// A card or a piece is taken in hand.
    Pick,
    Place,
    TakeBack,
    /// A move that is not allowed.
    Refuse,
    /// A turn, a round or an attempt starts to play.
    Go,
    /// A ship, a spore or a mine lets something loose.
    Burst,
    Damage,
    Heal,
    /// A nest is hurt.
    Crack,
    /// A nest falls.
    Collapse,
    Reward,
    Win,
    Lose,
}

impl Cue {
    pub const ALL: [Self; 13] = [
        Self::Pick,
        Self::Place,
        Self::TakeBack,
        Self::Refuse,
        Self::Go,
        Self::Burst,
        Self::Damage,
        Self::Heal,
        Self::Crack,
        Self::Collapse,
        Self::Reward,
        Self::Win,
        Self::Lose,
    ];

    /// The seconds for which the texture makes way for it.
    pub(super) fn hush(self) -> f32 {
        match self {
            Self::Collapse | Self::Win | Self::Lose => 2.0,
            _ => 0.0,
        }
    }

    pub(super) fn notes(self) -> Vec<Note> {
        match self {
            // A card slid off the table.
            Self::Pick => {
                vec![Note::new(AIR, 19, 0.05, 0.07).swelling(0.015), Note::new(Timbre::KALIMBA, 13, 0.18, 0.22)]
            }
            // A wooden piece set down.
            Self::Place => vec![
                Note::new(Timbre::DRUM, 1, 0.22, 0.16).sliding(0.7),
                Note::new(Timbre::MARIMBA, 5, 0.28, 0.45),
                Note::new(GRIT, 17, 0.06, 0.03),
            ],
            Self::TakeBack => run(Timbre::MARIMBA, &[8, 3], 0.075, 0.22, 0.25).collect(),
            // Two dull knocks, which sag out of the scale.
            Self::Refuse => run(Timbre::REED, &[3, 3], 0.12, 0.24, 0.2).map(|note| note.sliding(0.88)).collect(),
            Self::Go => run(Timbre::HARP, &[3, 5, 8], 0.07, 0.17, 0.7)
                .chain([Note::new(AIR, 10, 0.03, 0.3).swelling(0.14).sliding(3.0)])
                .collect(),
            // A pod pops, and its seeds scatter.
            Self::Burst => run(Timbre::KALIMBA, &[14, 17, 13, 16], 0.035, 0.07, 0.2)
                .chain([
                    Note::new(Timbre::BLIP, 3, 0.26, 0.14).sliding(2.7),
                    Note::new(AIR, 18, 0.09, 0.3).sliding(0.4),
                ])
                .collect(),
            Self::Damage => vec![
                Note::new(Timbre::DRUM, 0, 0.42, 0.5).sliding(0.45),
                Note::new(Timbre::REED, 7, 0.18, 0.35).sliding(0.7),
                Note::new(AIR, 11, 0.18, 0.2).sliding(0.3),
            ],
            Self::Heal => run(Timbre::PAD, &[7, 8, 10, 12], 0.1, 0.14, 1.1).map(|note| note.swelling(0.08)).collect(),
            // A shell splinters.
            Self::Crack => run(GRIT, &[20, 16, 19, 14], 0.028, 0.24, 0.06)
                .chain([Note::new(Timbre::DRUM, 6, 0.2, 0.22).sliding(0.8), Note::new(Timbre::GLASS, 14, 0.07, 0.5)])
                .collect(),
            Self::Collapse => collapse(),
            Self::Reward => run(Timbre::BELL, &[10, 13, 15], 0.085, 0.16, 1.2).collect(),
            Self::Win => win(),
            Self::Lose => lose(),
        }
    }
}

/// One note every `gap` seconds, moving from left to right.
fn run(timbre: Timbre, degrees: &[i32], gap: f32, level: f32, decay: f32) -> impl Iterator<Item = Note> {
    let middle = (degrees.len() as f32 - 1.0) / 2.0;
    degrees.iter().enumerate().map(move |(place, &degree)| {
        let place = place as f32;
        Note::new(timbre, degree, level, decay).after(gap * place).panned(0.12 * (place - middle))
    })
}

fn later(notes: impl Iterator<Item = Note>, seconds: f32) -> impl Iterator<Item = Note> {
    notes.map(move |note| note.after(note.delay + seconds))
}

/// It splits, the ground gives way, and shards and rubble come down.
fn collapse() -> Vec<Note> {
    let mut notes = vec![
        Note::new(Timbre::DRUM, -1, 0.5, 1.8).sliding(0.4).after(0.1),
        Note::new(AIR, 6, 0.2, 2.4).swelling(0.05).sliding(0.2).after(0.1),
        Note::new(Timbre::DRUM, -2, 0.28, 1.2).sliding(0.5).after(0.6),
        Note::new(Timbre::BELL, 0, 0.14, 2.8).after(0.6),
    ];
    notes.extend(run(GRIT, &[20, 17, 19], 0.03, 0.24, 0.08));
    notes.extend(later(run(Timbre::GLASS, &[18, 16, 14, 13, 11, 9, 8], 0.085, 0.06, 0.7), 0.16));
    for (degree, delay) in [(13, 0.35), (10, 0.49), (14, 0.7), (8, 0.83), (11, 1.08), (7, 1.4)] {
        notes.push(Note::new(GRIT, degree, 0.11, 0.1).after(delay).panned(if degree % 2 == 0 { -0.5 } else { 0.5 }));
    }
    notes
}

/// A harp climbs to a major chord, and bells ring over it.
fn win() -> Vec<Note> {
    let chord = run(Timbre::PAD, &[0, 3, 5, 7], 0.0, 0.11, 3.4).map(|note| note.swelling(0.15));
    run(Timbre::HARP, &[3, 5, 7, 8], 0.11, 0.19, 0.9)
        .chain(later(chord, 0.42))
        .chain(later(run(Timbre::BELL, &[10, 12, 13], 0.17, 0.17, 1.5), 0.46))
        .chain(later(run(Timbre::BELL, &[15, 10], 0.0, 0.14, 2.6), 1.08))
        .chain(later(run(Timbre::GLASS, &[17, 18, 20, 18, 20], 0.1, 0.03, 1.0), 1.25))
        .collect()
}

/// A slow fall to B minor, which lies in the same scale.
fn lose() -> Vec<Note> {
    let chord = run(Timbre::PAD, &[-1, 2, 5], 0.0, 0.12, 3.2).map(|note| note.swelling(0.3));
    run(Timbre::REED, &[7, 6, 5], 0.34, 0.19, 1.2)
        .map(|note| note.swelling(0.04))
        .chain([Note::new(Timbre::REED, 4, 0.19, 2.6).swelling(0.06).after(1.1)])
        .chain([Note::new(Timbre::BELL, -6, 0.18, 3.0).after(1.1)])
        .chain(later(chord, 1.0))
        .collect()
}
