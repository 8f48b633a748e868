//! How a species sounds. Its niche picks the instrument, and its name or label the register and the brightness.

use super::note::{Note, Timbre};
use crate::{
    play::bestiary::Niche,
    world::{Species, World},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    timbre: Timbre,
    /// The lowest degree of its tune.
    register: i32,
    level: f32,
    attack: f32,
    decay: f32,
    /// The most notes that it plays in a beat.
    pub(super) pace: f32,
    /// Whether its eating is heard. That of a creeping mould or of a signal in a wire is no kill.
    pub(super) bites: bool,
}

const STRUCK: Voice =
    Voice { timbre: Timbre::KALIMBA, register: 6, level: 1.0, attack: 0.006, decay: 1.3, pace: 0.5, bites: true };
const MARIMBA: Voice = Voice { timbre: Timbre::MARIMBA, register: 5, decay: 0.8, ..STRUCK };
const HARP: Voice = Voice { timbre: Timbre::HARP, register: 2, level: 0.85, decay: 1.6, pace: 0.4, ..STRUCK };
const BELL: Voice = Voice { timbre: Timbre::BELL, register: 7, level: 0.6, decay: 1.9, pace: 0.35, ..STRUCK };
const BASS: Voice = Voice { register: -2, level: 1.1, pace: 0.3, ..HARP };
const FLAME: Voice =
    Voice { timbre: Timbre::FLUTE, register: 7, level: 0.65, attack: 0.04, decay: 1.0, pace: 0.4, ..STRUCK };
const PAD: Voice =
    Voice { timbre: Timbre::PAD, register: 1, level: 0.6, attack: 0.6, decay: 4.0, pace: 0.16, bites: false };
const REED: Voice =
    Voice { timbre: Timbre::REED, register: 0, level: 0.55, attack: 0.25, decay: 2.2, pace: 0.2, ..PAD };
const GLASS: Voice = Voice { timbre: Timbre::GLASS, register: 9, level: 0.45, pace: 0.25, bites: false, ..BELL };
const BLIP: Voice = Voice { timbre: Timbre::BLIP, level: 0.6, decay: 0.3, bites: false, ..STRUCK };

impl Voice {
    /// For each species. Terrain and trails have none.
    pub fn all_of(world: &World) -> Vec<Option<Self>> {
        let has_ecology = world.has_ecology();
        let voice = |((id, owner), species): ((_, _), &Species)| {
            let niche = if has_ecology || species.color.is_some() { Niche::of(world, id) } else { Niche::Classic };
            Self::of(niche, identity(species)).filter(|_| id == owner && !species.terrain)
        };
        world.species_ids().zip(world.trails().owners()).zip(world.species()).map(voice).collect()
    }

    fn of(niche: Niche, identity: u32) -> Option<Self> {
        let kind = match niche {
            Niche::Plant => PAD,
            Niche::Grazer => MARIMBA,
            Niche::Predator => BASS,
            Niche::Fire => FLAME,
            Niche::Mould => REED,
            Niche::Crystal => GLASS,
            Niche::Circuit => BLIP,
            Niche::Classic => [STRUCK, HARP, BELL, MARIMBA][identity as usize % 4],
            Niche::Terrain => return None,
        };
        // The divisors share no factor, so 220 identities in a row all differ.
        let register = kind.register + [0, 2, 4, 1, 3][identity as usize % 5];
        let brightness = 0.6 + 0.08 * (identity % 11 * 4 % 11) as f32;
        Some(Self { timbre: kind.timbre.brightened(brightness), register, ..kind })
    }

    /// A note `step` degrees up from its lowest.
    pub(super) fn note(self, step: i32, level: f32) -> Note {
        Note::new(self.timbre, self.register + step, level * self.level, self.decay).swelling(self.attack)
    }

    /// The tick of its eating.
    pub(super) fn bite(self, level: f32) -> Note {
        Note::new(Timbre::Noise(0.2), 13 + self.register / 2, level, 0.05).swelling(0.002).sliding(0.7)
    }
}

/// A name comes first, so that a rabbit sounds the same in every world.
fn identity(species: &Species) -> u32 {
    let text = species.name.as_deref().unwrap_or(species.label.as_str());
    let hash = || text.bytes().fold(0x811c_9dc5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    text.parse().map_or_else(|_| hash(), |number: u32| number.saturating_sub(1))
}
