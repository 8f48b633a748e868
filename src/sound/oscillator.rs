//! A note as it sounds, sample by sample.

use std::f32::consts::{FRAC_PI_4, PI};

use super::{
    Frame,
    note::{Note, PARTIALS, Timbre},
};

/// The natural logarithm of a fall by 60 dB.
const FADED: f32 = -6.908;
/// What is left of a note is faded out over this many seconds, so that it ends without a click.
const RELEASE: f32 = 0.01;

pub struct Oscillator {
    source: Source,
    ears: Frame,
    /// Cycles a sample, where that is heading, and the share of the way that it goes in a sample.
    pitch: f32,
    last_pitch: f32,
    slide: f32,
    /// These are in samples.
    delay: usize,
    age: usize,
    length: usize,
    attack: f32,
    release: f32,
}

enum Source {
    Partials(Partials),
    Noise(Noise),
}

struct Partials {
    multiples: [f32; PARTIALS],
    /// From −1 to 1 in a cycle.
    phases: [f32; PARTIALS],
    levels: [f32; PARTIALS],
    falls: [f32; PARTIALS],
}

/// White noise through a state-variable filter.
struct Noise {
    random: u32,
    width: f32,
    low: f32,
    band: f32,
    level: f32,
    fall: f32,
}

impl Oscillator {
    pub fn new(note: Note, rate: f32) -> Self {
        let pitch = note.hertz / rate;
        let fall = |haste: f32| (FADED * haste / (note.decay * rate)).exp();
        let source = match note.timbre {
            Timbre::Partials(partials) => {
                // One near half the sample rate would fold back as a false note.
                let fits = |multiple: f32| multiple * pitch * note.slide.max(1.0) < 0.45;
                Source::Partials(Partials {
                    multiples: partials.map(|(multiple, ..)| if fits(multiple) { multiple } else { 0.0 }),
                    phases: [0.0; PARTIALS],
                    levels: partials.map(|(_, level, _)| level),
                    falls: partials.map(|(.., haste)| fall(haste)),
                })
            }
            Timbre::Noise(width) => Source::Noise(Noise {
                random: (note.hertz + note.delay + note.pan).to_bits() | 1,
                width,
                low: 0.0,
                band: 0.0,
                // As loud in a narrow or a low band as in any other.
                level: 0.5 * (width / pitch).sqrt(),
                fall: fall(1.0),
            }),
        };
        let (right, left) = ((note.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        Self {
            source,
            ears: [left * note.level, right * note.level],
            pitch,
            last_pitch: pitch * note.slide,
            slide: 6.0 / ((note.attack + note.decay) * rate),
            delay: (note.delay * rate) as usize,
            age: 0,
            length: ((note.attack + note.decay) * rate) as usize,
            attack: (note.attack * rate).max(1.0),
            release: RELEASE * rate,
        }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.length
    }

    pub fn add_to(&mut self, frames: &mut [Frame]) {
        let waited = self.delay.min(frames.len());
        self.delay -= waited;
        for frame in frames[waited..].iter_mut().take(self.length - self.age) {
            let rise = (self.age as f32 / self.attack).min(1.0);
            let fade = ((self.length - self.age) as f32 / self.release).min(1.0);
            let is_falling = rise >= 1.0;
            let wave = match &mut self.source {
                Source::Partials(partials) => partials.next(self.pitch, is_falling),
                Source::Noise(noise) => noise.next(self.pitch, is_falling),
            };
            let sample = wave * rise * rise * (3.0 - 2.0 * rise) * fade;
            frame[0] += sample * self.ears[0];
            frame[1] += sample * self.ears[1];
            self.pitch += (self.last_pitch - self.pitch) * self.slide;
            self.age += 1;
        }
    }
}

impl Partials {
    fn next(&mut self, pitch: f32, is_falling: bool) -> f32 {
        let mut waves = [0.0; PARTIALS];
        for (i, wave) in waves.iter_mut().enumerate() {
            let phase = self.phases[i] + 2.0 * pitch * self.multiples[i];
            self.phases[i] = if phase >= 1.0 { phase - 2.0 } else { phase };
            self.levels[i] *= if is_falling { self.falls[i] } else { 1.0 };
            *wave = self.levels[i] * sine(self.phases[i]);
        }
        waves.iter().sum()
    }
}

impl Noise {
    fn next(&mut self, pitch: f32, is_falling: bool) -> f32 {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 17;
        self.random ^= self.random << 5;
        let white = self.random as i32 as f32 / i32::MAX as f32;
        // Any higher, and the filter would ring without end.
        let tuning = (2.0 * PI * pitch).min(0.8);
        self.low += tuning * self.band;
        self.band += tuning * (white - self.low - self.width * self.band);
        self.level *= if is_falling { self.fall } else { 1.0 };
        self.band * self.level
    }
}

/// The sine of π times `x`, for `x` from −1 to 1. Unlike the library's, four of these run as one vector.
fn sine(x: f32) -> f32 {
    let square = x * x;
    x * (1.0 - square) * (PI + square * (-2.025_2 + square * (0.518_3 - square * 0.064_1)))
}
