//! Keeping any pile of sounds within range, without the crackle of clipping.

use super::Frame;

/// Anything quieter passes untouched.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.9;
/// In seconds.
const ATTACK: f32 = 0.002;
const RELEASE: f32 = 0.25;

pub struct Limiter {
    peak: f32,
    gain: f32,
    attack: f32,
    release: f32,
}

impl Limiter {
    pub fn new(rate: f32) -> Self {
        Self { peak: KNEE, gain: 1.0, attack: 1.0 / (ATTACK * rate), release: 1.0 - 1.0 / (RELEASE * rate) }
    }

    pub fn pass(&mut self, frame: Frame) -> Frame {
        self.peak = (self.peak * self.release).max(frame[0].abs()).max(frame[1].abs()).max(KNEE);
        self.gain += (KNEE / self.peak - self.gain) * self.attack;
        frame.map(|sample| round_off(sample * self.gain))
    }
}

/// For what arrives before the gain has come down.
fn round_off(sample: f32) -> f32 {
    const ROOM: f32 = CEILING - KNEE;
    let excess = sample.abs() - KNEE;
    if excess > 0.0 { (KNEE + ROOM * (excess / ROOM).tanh()).copysign(sample) } else { sample }
}
