//! The cards in `assets/cards.toml`: patterns from the library with a role and a price.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{
    play::{
        assets::entries,
        edit::{Turn, recoloured},
        library,
    },
    world::{CellGrid, SpeciesId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Role {
    /// Erupts, and takes the ground around it.
    Spread,
    /// Flies, and takes ground far away.
    Strike,
    /// Stays, and keeps taking back the ground it stands on.
    Hold,
}

#[derive(Debug, Deserialize)]
struct Entry {
    pattern: String,
    role: Role,
    price: u32,
    blurb: String,
}

static DECK: LazyLock<Vec<(Entry, [CellGrid; 8])>> = LazyLock::new(|| {
    let with_turns = |entry: Entry| {
        let cells = &library::find(&entry.pattern).expect("each card is in the library").cells;
        (entry, std::array::from_fn(|turn| Turn::nth(turn as u8).apply(cells)))
    };
    entries(include_str!("../../../assets/cards.toml")).into_iter().map(with_turns).collect()
});

/// Saved by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Card(usize);

impl Card {
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..DECK.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        &DECK[self.0].0.pattern
    }

    pub fn role(self) -> Role {
        DECK[self.0].0.role
    }

    /// In energy.
    pub fn price(self) -> u32 {
        DECK[self.0].0.price
    }

    pub fn blurb(self) -> &'static str {
        &DECK[self.0].0.blurb
    }

    pub fn shape(self, turn: Turn) -> &'static CellGrid {
        &DECK[self.0].1[usize::from(turn.quarters % 4) + 4 * usize::from(turn.mirrored)]
    }

    pub fn cells(self, turn: Turn, species: SpeciesId) -> CellGrid {
        recoloured(self.shape(turn), species)
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        card.name().into()
    }
}

impl TryFrom<String> for Card {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names = || Self::all().map(Self::name).collect::<Vec<_>>().join(", ");
        Self::all()
            .find(|card| card.name().eq_ignore_ascii_case(&name))
            .ok_or_else(|| format!("the cards are {}", names()))
    }
}
