//! Turning time into generations.

use crate::formats::grouped;

/// The speeds on offer, in generations a second; the last is as fast as possible.
pub const SPEEDS: [f64; 19] = [
    0.5,
    1.0,
    2.0,
    4.0,
    8.0,
    12.0,
    20.0,
    30.0,
    60.0,
    120.0,
    300.0,
    1000.0,
    3000.0,
    10_000.0,
    30_000.0,
    1e5,
    1e6,
    1e7,
    f64::INFINITY,
];

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Generations a second.
    pub speed: f64,
    owed: f64,
}

impl Pace {
    pub const fn new(speed: f64) -> Self {
        Self { speed, owed: 0.0 }
    }

    /// The whole generations due after `seconds` more, up to `most`.
    pub fn due(&mut self, seconds: f64, most: u64) -> u64 {
        let owed = (self.owed + self.speed * seconds).min(most as f64);
        self.owed = owed.fract();
        owed as u64
    }

    /// Its place among [`SPEEDS`].
    pub fn notch(&self) -> usize {
        SPEEDS.partition_point(|&speed| speed < self.speed).min(SPEEDS.len() - 1)
    }

    pub fn shift(&mut self, notches: isize) {
        self.speed = SPEEDS[self.notch().saturating_add_signed(notches).min(SPEEDS.len() - 1)];
    }
}

impl std::fmt::Display for Pace {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.speed {
            f64::INFINITY => f.write_str("top speed"),
            ..1.0 => write!(f, "{} gen/s", self.speed),
            1e6.. => write!(f, "{}M gen/s", self.speed / 1e6),
            speed => write!(f, "{} gen/s", grouped(speed as u64)),
        }
    }
}
