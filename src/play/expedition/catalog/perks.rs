//! The numbers that traits, upgrades and tiers change. They simply add up.

use serde::{Deserialize, Serialize};

use super::known::listed_in;

macro_rules! perks {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Perks {
            $($(#[$doc])* #[serde(skip_serializing_if = "is_zero")] pub $name: i8,)*
        }

        impl std::ops::Add for Perks {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self { $($name: self.$name.saturating_add(other.$name),)* }
            }
        }
    };
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(number: &i8) -> bool {
    *number == 0
}

perks! {
    /// Each turn.
    energy,
    first_turn_energy,
    /// In the turn after a nest is cracked.
    crack_energy,
    /// The most unspent energy that carries over.
    savings,
    /// Cards in hand.
    hand,
    /// The most health.
    health,
    /// Health after a fight that cost none.
    flawless_healing,
    /// Blows that each fight lets go unpaid.
    shields,
    /// Cells, for hearts and lanterns alike.
    light,
    /// The radius of the light where a ship lands.
    landing_light,
    /// Cells further that a touched heart clears.
    pulse,
    /// Whether a touched heart also lets loose the first creature of the list.
    revenge,
    /// Generations that creatures live.
    life,
    /// Cells across, for dabs and walls.
    size,
    sting,
    /// Added to the first crack of a fight.
    first_sting,
    /// The shell that a nest can lose in a turn.
    crack_limit,
    /// For what ships carry.
    ship_sting,
    /// Cells that ships fly.
    range,
    /// Generations that genes last.
    gene_time,
    /// Off the cost of every card, of ships, and of structures.
    discount,
    ship_discount,
    structure_discount,
    /// Turns before nests ripen.
    patience,
    /// For each nest.
    shell,
    spores,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub name: String,
    pub text: String,
    pub perks: Perks,
    /// How keen the computer's planner is on it, from 1 to 9.
    pub worth: i32,
}

listed_in!(Trait, "traits.toml");
