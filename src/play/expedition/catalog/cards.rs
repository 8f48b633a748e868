//! Cards, and what each one does.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Creature, Known, Perks, known::listed_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CardKind {
    Creature,
    Structure,
    Ship,
    Gene,
}

/// A change to the rules that lasts a few generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gene {
    /// Enemies have no births.
    Dormancy,
    /// Enemies follow Life's rule.
    Wither,
    /// Every creature eats every enemy.
    Omnivory,
    /// Creatures bite with any number of kin.
    Frenzy,
    /// Creatures do not age.
    Vigour,
    /// Creatures are born with two kin, so they leap over bare ground.
    Bloom,
    /// Creatures sting one harder.
    Venom,
    /// Spores come to nothing.
    Sterility,
}

impl Gene {
    pub fn is_for_enemies(self) -> bool {
        matches!(self, Self::Dormancy | Self::Wither)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hull {
    /// The moon of the rule Seeds, which moves a cell a generation.
    Moon,
    /// Life's lightweight spaceship, at half that speed.
    Lightweight,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ship {
    pub hull: Hull,
    pub range: i32,
    /// Of the tunnel that it cuts.
    pub width: i32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub name: String,
    pub kind: CardKind,
    pub cost: i32,
    pub text: String,
    pub upgrade: Perks,
    /// How keen the computer's planner is on it, from 1 to 9.
    pub worth: i32,
    /// Whether it is only had from an enemy or a fight, and never drafted at random.
    #[serde(default)]
    pub is_rare: bool,
    /// The bosses that a player must have beaten before it is drafted.
    #[serde(default)]
    pub unlocks_at: u32,

    pub releases: Option<Known<Creature>>,
    /// The release comes this many cells ahead, after this many generations, and again in this many more turns.
    #[serde(default)]
    pub ahead: i32,
    #[serde(default)]
    pub delay: u64,
    #[serde(default)]
    pub repeats: u8,
    /// Whether the release waits for an enemy's touch.
    #[serde(default)]
    pub is_trap: bool,
    pub ship: Option<Ship>,
    /// A length.
    pub wall: Option<i32>,
    /// A radius.
    pub light: Option<i32>,
    /// The width of the hole that it makes in stone, wherever on the board.
    pub breach: Option<i32>,
    pub gene: Option<Gene>,
    /// The generations of the gene.
    #[serde(default)]
    pub lasts: i32,
}

listed_in!(Design, "cards.toml");

impl Design {
    pub fn has_direction(&self) -> bool {
        self.ship.is_some() || self.wall.is_some() || self.ahead > 0
    }

    /// Whether its release waits on the board.
    pub fn is_charge(&self) -> bool {
        self.delay > 0 || self.is_trap || self.repeats > 0
    }

    pub fn needs_light(&self) -> bool {
        self.gene.is_none() && self.breach.is_none()
    }
}

/// Spelled as its design's name, with a `+` once upgraded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Card {
    pub design: Known<Design>,
    pub is_upgraded: bool,
}

impl Card {
    pub fn upgraded(self) -> Self {
        Self { is_upgraded: true, ..self }
    }

    /// A run's `perks`, as they are for this card.
    pub fn perks(self, perks: Perks) -> Perks {
        if self.is_upgraded { perks + self.design.upgrade } else { perks }
    }

    pub fn cost(self, perks: Perks) -> i32 {
        let perks = self.perks(perks);
        let for_kind = match self.design.kind {
            CardKind::Ship => perks.ship_discount,
            CardKind::Structure => perks.structure_discount,
            _ => 0,
        };
        // Only an upgrade makes a card free.
        let base = self.design.cost - i32::from(perks.discount);
        (base - i32::from(for_kind)).max(base.min(1)).max(0)
    }

    /// How much of a nest's shell its creature cracks.
    pub fn sting(self, perks: Perks) -> i32 {
        let perks = self.perks(perks);
        let carried = if self.design.ship.is_some() { perks.ship_sting } else { 0 };
        self.design.releases.map_or(0, |creature| creature.sting + i32::from(perks.sting) + i32::from(carried))
    }

    /// A `size` of its design or creature, as this card makes it.
    pub fn widened(self, size: i32, perks: Perks) -> i32 {
        size + i32::from(self.perks(perks).size)
    }

    /// The generations that its creature or gene lasts.
    pub fn lifetime(self, perks: Perks) -> i32 {
        let perks = self.perks(perks);
        match self.design.releases {
            Some(creature) => creature.life + i32::from(perks.life),
            None => self.design.lasts + i32::from(perks.gene_time),
        }
    }
}

impl From<Known<Design>> for Card {
    fn from(design: Known<Design>) -> Self {
        Self { design, is_upgraded: false }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.design, if self.is_upgraded { "+" } else { "" })
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self { design: text.trim_end_matches('+').parse()?, is_upgraded: text.ends_with('+') })
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        card.to_string()
    }
}

impl TryFrom<String> for Card {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
