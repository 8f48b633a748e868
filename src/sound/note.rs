//! The scale, the timbres, and the description of one note.

/// D major pentatonic, in semitones. No two of its notes clash, so any species can sound with any other.
const SCALE: [i32; 5] = [0, 2, 4, 7, 9];
/// Degree 0 is the D below middle C.
const ROOT_HERTZ: f32 = 146.83;

pub const PARTIALS: usize = 4;

/// A degree of the scale, of which five make an octave.
pub fn hertz(degree: i32) -> f32 {
    let semitones = 12 * degree.div_euclid(5) + SCALE[degree.rem_euclid(5) as usize];
    ROOT_HERTZ * (semitones as f32 / 12.0).exp2()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timbre {
    /// Sine waves: each one's multiple of the pitch, its level, and how many times faster than the note it dies.
    Partials([(f32, f32, f32); PARTIALS]),
    /// Noise around the pitch, in a band this many times as wide as the pitch is high.
    Noise(f32),
}

impl Timbre {
    pub const BELL: Self = Self::Partials([(1.0, 1.0, 1.0), (2.0, 0.35, 1.5), (3.01, 0.18, 2.2), (4.17, 0.1, 3.5)]);
    pub const BLIP: Self = Self::Partials([(1.0, 1.0, 1.0), (3.0, 0.22, 1.0), (5.0, 0.08, 1.5), (7.0, 0.03, 2.0)]);
    pub const DRUM: Self = Self::Partials([(1.0, 1.0, 1.0), (1.59, 0.45, 1.6), (2.3, 0.35, 2.2), (3.6, 0.2, 3.0)]);
    /// Its pairs of pitches are far enough apart to flicker.
    pub const FLUTE: Self = Self::Partials([(1.0, 1.0, 1.0), (1.012, 0.3, 1.0), (2.0, 0.22, 1.3), (2.02, 0.1, 1.3)]);
    pub const GLASS: Self = Self::Partials([(1.0, 1.0, 1.0), (1.004, 0.4, 1.0), (2.76, 0.14, 2.5), (5.4, 0.04, 5.0)]);
    pub const HARP: Self = Self::Partials([(1.0, 1.0, 1.0), (2.0, 0.55, 1.5), (3.0, 0.3, 2.2), (4.0, 0.15, 3.2)]);
    pub const KALIMBA: Self = Self::Partials([(1.0, 1.0, 1.0), (2.0, 0.1, 2.0), (5.9, 0.14, 6.0), (8.2, 0.03, 8.0)]);
    pub const MARIMBA: Self = Self::Partials([(1.0, 1.0, 1.0), (3.0, 0.06, 3.0), (4.0, 0.3, 3.5), (9.9, 0.04, 8.0)]);
    /// Two pitches a hair apart, which swell and ebb against each other.
    pub const PAD: Self = Self::Partials([(1.0, 0.7, 1.0), (1.005, 0.4, 1.0), (2.0, 0.3, 1.1), (2.995, 0.12, 1.4)]);
    pub const REED: Self = Self::Partials([(1.0, 1.0, 1.0), (2.004, 0.08, 1.0), (3.0, 0.35, 1.2), (5.0, 0.12, 1.6)]);

    /// With its overtones this many times as strong.
    pub fn brightened(self, factor: f32) -> Self {
        let brighten =
            |(multiple, level, haste)| (multiple, if multiple > 1.5 { level * factor } else { level }, haste);
        match self {
            Self::Partials(partials) => Self::Partials(partials.map(brighten)),
            Self::Noise(_) => self,
        }
    }
}

/// Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub timbre: Timbre,
    pub hertz: f32,
    /// The pitch slides towards this multiple of itself.
    pub slide: f32,
    pub level: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
    pub delay: f32,
    pub attack: f32,
    /// From the end of the attack until it has fallen by 60 dB.
    pub decay: f32,
}

impl Note {
    pub fn new(timbre: Timbre, degree: i32, level: f32, decay: f32) -> Self {
        Self { timbre, hertz: hertz(degree), slide: 1.0, level, pan: 0.0, delay: 0.0, attack: 0.004, decay }
    }

    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub fn sliding(self, slide: f32) -> Self {
        Self { slide, ..self }
    }

    pub fn panned(self, pan: f32) -> Self {
        Self { pan, ..self }
    }
}
