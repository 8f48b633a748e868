//! A species: its label and looks, its rule, and what it has to do with the others.

use std::{cmp::Ordering, collections::BTreeSet, fmt, str::FromStr};

use super::{Bite, Rule};

/// A species' place in label order, from 0 to 254.
pub type SpeciesId = u8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Species {
    pub label: Label,
    /// Left to the palette when `None`, as is the colour.
    pub name: Option<String>,
    pub color: Option<Rgb>,
    pub rule: Rule,
    /// Its prey. Here and in `leaves`, its own label and one that the world lacks mean nothing.
    pub eats: BTreeSet<Label>,
    pub bite: Bite,
    /// Who takes its cell when it dies uneaten and unreplaced.
    pub leaves: Option<Label>,
    /// Whether it is scenery, which invasion never takes.
    pub terrain: bool,
}

impl Species {
    pub fn new(label: Label) -> Self {
        Self {
            label,
            name: None,
            color: None,
            rule: Rule::LIFE,
            eats: BTreeSet::new(),
            bite: Bite::default(),
            leaves: None,
            terrain: false,
        }
    }

    /// Whether its label is all there is to know.
    pub fn is_plain(&self) -> bool {
        *self == Self::new(self.label.clone())
    }

    /// Whether the two differ in no more than name and colour.
    pub fn behaves_like(&self, other: &Self) -> bool {
        let Self { label, name: _, color: _, rule, eats, bite, leaves, terrain } = self;
        (label, rule, eats, bite, leaves, terrain)
            == (&other.label, &other.rule, &other.eats, &other.bite, &other.leaves, &other.terrain)
    }

    /// The labels that it eats or leaves.
    pub fn references(&self) -> impl Iterator<Item = &Label> {
        self.eats.iter().chain(&self.leaves)
    }

    pub(super) fn retain_references(&mut self, is_kept: impl Fn(&Label) -> bool) {
        self.eats.retain(&is_kept);
        self.leaves = self.leaves.take().filter(is_kept);
    }
}

/// The positive numbers that none of `taken` has as its label, lowest first.
pub fn spare_labels(taken: &[Species]) -> impl Iterator<Item = Label> {
    (1..u32::MAX).map(Label::from).filter(|label| taken.iter().all(|species| species.label != *label))
}

/// What files call a species. Whole numbers sort first, by value; other labels follow by code point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label(String);

impl Label {
    /// Drops surrounding spaces and a number's leading zeros, so `01` is `1`. Nothing at all is `1` too.
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        Self(String::from(match text.trim_start_matches('0') {
            _ if text.is_empty() => "1",
            "" => "0",
            digits if is_number(digits) => digits,
            _ => text,
        }))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_number(&self) -> bool {
        is_number(&self.0)
    }
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

impl From<u32> for Label {
    fn from(number: u32) -> Self {
        Self(number.to_string())
    }
}

impl Ord for Label {
    fn cmp(&self, other: &Self) -> Ordering {
        let digits = |label: &Self| if label.is_number() { label.0.len() } else { usize::MAX };
        (digits(self), &self.0).cmp(&(digits(other), &other.0))
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A colour in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// This colour at 0, `other` at 1.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self([0, 1, 2].map(|i| (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share + 0.5) as u8))
    }
}

impl FromStr for Rgb {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let repeat = if digits.len() == 3 { 2 } else { 1 };
        let nibbles = digits.chars().flat_map(|digit| std::iter::repeat_n(digit.to_digit(16), repeat));
        let rgb = nibbles.take(6).try_fold(0, |rgb, nibble| Some(rgb << 4 | nibble?));
        rgb.filter(|_| digits.len() * repeat == 6).map(Self::hex).ok_or("a colour like #6ee07a")
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}
