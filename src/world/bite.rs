//! How many of a species it takes to eat.

use std::{fmt, str::FromStr};

use super::rule::{parse_counts, spell_counts};

/// The numbers of kin, 1 to 8, that take a prey's cell; bit `n` stands for `n` neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bite(u16);

impl Bite {
    /// Counts outside 1 to 8 are left out.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x1fe)
    }

    pub fn takes(self, kin: u8) -> bool {
        kin <= 8 && self.0 >> kin & 1 == 1
    }

    pub fn toggle(self, kin: u8) -> Self {
        if kin <= 8 { Self::from_bits(self.0 ^ 1 << kin) } else { self }
    }
}

impl Default for Bite {
    /// Three or more.
    fn default() -> Self {
        Self(0x1f8)
    }
}

impl FromStr for Bite {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_counts(text.trim()).filter(|bits| bits & 1 == 0).map(Self).ok_or("digits from 1 to 8, like 23")
    }
}

impl fmt::Display for Bite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&spell_counts(self.0))
    }
}
