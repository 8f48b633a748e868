//! A soft room around everything: delay lines that feed one another.

use super::Frame;

/// The seconds in which an echo falls by 60 dB.
pub const RING: f32 = 1.5;
/// In seconds, with no common measure, so that the echoes never line up.
const LENGTHS: [f32; 8] = [0.0233, 0.0293, 0.0371, 0.0437, 0.0531, 0.0619, 0.0713, 0.0839];
/// Echoes lose what is above this.
const DULL_HERTZ: f32 = 3500.0;
const WET: f32 = 0.11;

pub struct Reverb {
    lines: [Line; LENGTHS.len()],
    dulling: f32,
}

struct Line {
    samples: Vec<f32>,
    at: usize,
    echo: f32,
    feedback: f32,
}

impl Reverb {
    pub fn new(rate: f32) -> Self {
        let line = |seconds: f32| Line {
            samples: vec![0.0; (seconds * rate) as usize + 1],
            at: 0,
            echo: 0.0,
            feedback: 0.001_f32.powf(seconds / RING),
        };
        Self { lines: LENGTHS.map(line), dulling: 1.0 - (-std::f32::consts::TAU * DULL_HERTZ / rate).exp() }
    }

    pub fn clear(&mut self) {
        for line in &mut self.lines {
            line.samples.fill(0.0);
            line.echo = 0.0;
        }
    }

    pub fn pass(&mut self, dry: Frame) -> Frame {
        let mut total = 0.0;
        for line in &mut self.lines {
            line.echo += (line.samples[line.at] * line.feedback - line.echo) * self.dulling;
            total += line.echo;
        }
        // A Householder reflection, which spreads each echo over all lines and adds no energy.
        let shared = total * 2.0 / LENGTHS.len() as f32;
        let mut frame = dry;
        for (index, line) in self.lines.iter_mut().enumerate() {
            let ear = index % 2;
            let sign = if index % 4 < 2 { 1.0 } else { -1.0 };
            frame[ear] += WET * sign * line.echo;
            line.samples[line.at] = sign * dry[ear] + line.echo - shared;
            line.at = if line.at + 1 == line.samples.len() { 0 } else { line.at + 1 };
        }
        frame
    }
}
