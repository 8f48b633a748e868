//! Birth and survival rules, and how they are spelled.

use std::{fmt, str::FromStr};

/// The numbers of kin that give birth and that let an organism survive; bit `n` stands for `n` neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

/// Rules that people know by name.
pub const NAMED_RULES: [(&str, Rule); 14] = [
    ("Life", Rule::LIFE),
    ("HighLife", Rule::of(&[3, 6], &[2, 3])),
    ("Day & Night", Rule::of(&[3, 6, 7, 8], &[3, 4, 6, 7, 8])),
    ("Maze", Rule::of(&[3], &[1, 2, 3, 4, 5])),
    ("Coral", Rule::of(&[3], &[4, 5, 6, 7, 8])),
    ("34 Life", Rule::of(&[3, 4], &[3, 4])),
    ("2x2", Rule::of(&[3, 6], &[1, 2, 5])),
    ("Amoeba", Rule::of(&[3, 5, 7], &[1, 3, 5, 8])),
    ("Diamoeba", Rule::of(&[3, 5, 6, 7, 8], &[5, 6, 7, 8])),
    ("Morley", Rule::of(&[3, 6, 8], &[2, 4, 5])),
    ("Long Life", Rule::of(&[3, 4, 5], &[5])),
    ("Seeds", Rule::of(&[2], &[])),
    ("Replicator", Rule::of(&[1, 3, 5, 7], &[1, 3, 5, 7])),
    ("Life without Death", Rule::of(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("B0 (birth with no neighbours) is not supported")]
    BirthOnZero,
    #[error("it belongs to the {0} family, which is not supported")]
    Family(&'static str),
    #[error("a Generations rule is a chain of several species, so it belongs in the header of an RLE file")]
    Generations,
    #[error("only birth and survival rules like B3/S23 are supported")]
    Unknown,
}

impl Rule {
    pub const LIFE: Self = Self::of(&[3], &[2, 3]);
    /// `B/S`: never born, and gone after one generation.
    pub const FLEETING: Self = Self::from_bits(0, 0);
    /// `B/S012345678`: never born, and never dying by itself.
    pub const LASTING: Self = Self::from_bits(0, u16::MAX);

    /// Counts outside 0 to 8, and birth on 0, are left out.
    pub const fn from_bits(birth: u16, survival: u16) -> Self {
        Self { birth: birth & 0x1fe, survival: survival & 0x1ff }
    }

    const fn of(birth: &[u8], survival: &[u8]) -> Self {
        const fn bits(counts: &[u8]) -> u16 {
            match counts {
                [] => 0,
                [first, rest @ ..] => 1 << *first | bits(rest),
            }
        }
        Self::from_bits(bits(birth), bits(survival))
    }

    pub fn born(self, kin: u8) -> bool {
        kin <= 8 && self.birth >> kin & 1 == 1
    }

    pub fn has_births(self) -> bool {
        self.birth != 0
    }

    pub fn survives(self, kin: u8) -> bool {
        kin <= 8 && self.survival >> kin & 1 == 1
    }

    pub fn toggle_birth(self, kin: u8) -> Self {
        Self::from_bits(self.birth ^ 1 << kin, self.survival)
    }

    pub fn toggle_survival(self, kin: u8) -> Self {
        Self::from_bits(self.birth, self.survival ^ 1 << kin)
    }

    /// The older spelling, like `23/3`.
    pub fn survival_first(self) -> String {
        format!("{}/{}", spell_counts(self.survival), spell_counts(self.birth))
    }

    pub fn name(self) -> Option<&'static str> {
        NAMED_RULES.iter().find(|(_, rule)| *rule == self).map(|(name, _)| *name)
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `S23/B3`, `B3S23`, `23/3` (survival first), `B234`, or a name, in any letter case.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        let plain = |text: &str| text.to_ascii_lowercase().replace(char::is_whitespace, "");
        let text = plain(text);
        if let Some((_, rule)) = NAMED_RULES.iter().find(|(name, _)| plain(name) == text) {
            return Ok(*rule);
        }
        let parts = match text.split_once(['/', '_']) {
            Some(parts) => parts,
            None if text.starts_with(['b', 's']) => {
                text.split_at(text[1..].find(['b', 's']).map_or(text.len(), |at| at + 1))
            }
            None => return Err(family(&text)),
        };
        let (birth, survival) =
            if parts.0.starts_with('b') || parts.1.starts_with('s') { parts } else { (parts.1, parts.0) };
        let bits =
            |part: &str, letter| parse_counts(part.strip_prefix(letter).unwrap_or(part)).ok_or_else(|| family(&text));
        match (bits(birth, 'b')?, bits(survival, 's')?) {
            (birth, _) if birth & 1 == 1 => Err(RuleError::BirthOnZero),
            (birth, survival) => Ok(Self::from_bits(birth, survival)),
        }
    }
}

/// Names the kind of rule that `text` is, so that a refusal can say why.
fn family(text: &str) -> RuleError {
    let counts = text.starts_with(|c: char| c.is_ascii_digit() || "bs/".contains(c)) && text.contains('/');
    RuleError::Family(match text.chars().last() {
        _ if text.matches('/').count() == 2 => return RuleError::Generations,
        _ if text.starts_with('r') && text.contains(',') => "Larger than Life",
        Some('h') if counts => "hexagonal",
        Some('v') if counts => "von Neumann",
        _ if counts && text.contains(|c| "-cekainyqjrtwz".contains(c)) => "non-totalistic",
        _ => return RuleError::Unknown,
    })
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "B{}/S{}", spell_counts(self.birth), spell_counts(self.survival))
    }
}

/// Digits from 0 to 8, as a bit for each.
pub(super) fn parse_counts(digits: &str) -> Option<u16> {
    digits.chars().try_fold(0, |bits, digit| Some(bits | 1 << digit.to_digit(9)?))
}

pub(super) fn spell_counts(bits: u16) -> String {
    (0..=8).filter(|n| bits >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect()
}
