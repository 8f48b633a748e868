//! Names and colours for a surprise.

use rand::{Rng, RngExt, seq::SliceRandom};

use crate::world::{Landscape, Rgb};

/// Colours that go together. Each list differs from the others in lightness, and so do the entries of `masses`.
struct Climate {
    words: [&'static str; 4],
    /// Dark, then less so.
    masses: [u32; 2],
    /// Between a mass and a mover.
    middle: u32,
    /// The lightest, then a stronger one.
    movers: [u32; 2],
}

#[rustfmt::skip]
const CLIMATES: [Climate; 12] = [
    Climate { words: ["Verdant", "Mossy", "Dewy", "Wild"], masses: [0x1f_6b45, 0x4c_9a52], middle: 0x8f_bf5a, movers: [0xff_f0a8, 0xff_7a45] },
    Climate { words: ["Sunken", "Tidal", "Drowned", "Briny"], masses: [0x17_407a, 0x24_7ba0], middle: 0x4f_b3c9, movers: [0xd2_fff4, 0xff_8f6b] },
    Climate { words: ["Twilit", "Velvet", "Dreaming", "Hushed"], masses: [0x55_2a66, 0x8d_4a8f], middle: 0xc7_7dba, movers: [0xff_e3b3, 0x4f_d6c4] },
    Climate { words: ["Rusted", "Parched", "Copper", "Dusty"], masses: [0x6e_3220, 0xa8_6230], middle: 0xd1_9a4e, movers: [0xff_f4d6, 0x5c_c8ff] },
    Climate { words: ["Frozen", "Pale", "Wintry", "Silent"], masses: [0x2b_4764, 0x56_7fa3], middle: 0x8a_b4d6, movers: [0xf4_faff, 0xff_b03a] },
    Climate { words: ["Misty", "Jade", "Glimmering", "Damp"], masses: [0x0f_5558, 0x1f_8c80], middle: 0x57_c2a0, movers: [0xf0_ffb8, 0xff_7eb0] },
    Climate { words: ["Crimson", "Feverish", "Smouldering", "Hungry"], masses: [0x66_1b35, 0xa6_3a4c], middle: 0xe0_7060, movers: [0xff_e9a0, 0x8f_b8ff] },
    Climate { words: ["Midnight", "Starlit", "Electric", "Sleepless"], masses: [0x2c_2a7c, 0x57_50c0], middle: 0x8f_8cf0, movers: [0xb8_fbff, 0xff_6fae] },
    Climate { words: ["Golden", "Autumn", "Drowsy", "Amber"], masses: [0x57_5420, 0x8c_822c], middle: 0xc2_a83e, movers: [0xff_f8e0, 0xc7_8bff] },
    Climate { words: ["Enchanted", "Tangled", "Whispering", "Secret"], masses: [0x1b_4d36, 0x6a_5aa8], middle: 0xa5_8fe0, movers: [0xff_dcf0, 0xff_a43c] },
    Climate { words: ["Stormy", "Restless", "Howling", "Far"], masses: [0x1c_3560, 0x2f_8060], middle: 0x6c_b88a, movers: [0xff_e45c, 0xff_6b57] },
    Climate { words: ["Alien", "Bitter", "Strange", "Venomous"], masses: [0x43_2458, 0x2a_7a8c], middle: 0x45_b5a5, movers: [0xd8_ff6b, 0xff_6ad5] },
];

const PLANTS: [&str; 12] =
    ["Moss", "Fern", "Kelp", "Heather", "Clover", "Sedge", "Lichen", "Bramble", "Reed", "Ivy", "Thyme", "Sorrel"];
const GRAZERS: [&str; 12] =
    ["Hare", "Moth", "Vole", "Krill", "Snail", "Beetle", "Deer", "Cricket", "Finch", "Minnow", "Weevil", "Lemming"];
const PREDATORS: [&str; 8] = ["Lynx", "Heron", "Pike", "Stoat", "Mantis", "Owl", "Viper", "Shrike"];
const SPARKS: [&str; 8] = ["Cinder", "Flare", "Wisp", "Comet", "Glint", "Flicker", "Blaze", "Firefly"];
const MOULDS: [&str; 8] = ["Mildew", "Bloom", "Rust", "Slime", "Yeast", "Blight", "Spore", "Murk"];

/// What a species seems to be, which decides its name.
#[derive(Clone, Copy)]
pub enum Guise {
    Plant,
    Grazer,
    Predator,
    Spark,
    Mould,
}

/// The names and colours of one world.
pub struct Looks {
    climate: &'static Climate,
    word: &'static str,
    /// Where in each list of names this world starts.
    first_name: usize,
}

impl Looks {
    pub fn any(rng: &mut impl Rng) -> Self {
        let climate = &CLIMATES[rng.random_range(0..CLIMATES.len())];
        Self { climate, word: climate.words[rng.random_range(0..4)], first_name: rng.random_range(0..24) }
    }

    /// No two of a world's first eight species get the same name.
    pub fn name(&self, guise: Guise, species: usize) -> String {
        let names: &[&str] = match guise {
            Guise::Plant => &PLANTS,
            Guise::Grazer => &GRAZERS,
            Guise::Predator => &PREDATORS,
            Guise::Spark => &SPARKS,
            Guise::Mould => &MOULDS,
        };
        names[(self.first_name + species) % names.len()].into()
    }

    /// Two masses, a middle tone, the lightest mover and the stronger one.
    pub fn colors(&self) -> [Rgb; 5] {
        let Climate { masses, middle, movers, .. } = self.climate;
        [masses[0], masses[1], *middle, movers[0], movers[1]].map(Rgb::hex)
    }

    pub fn place(&self, landscape: Landscape, rng: &mut impl Rng) -> String {
        let mut places = match landscape {
            Landscape::Islands => ["Isles", "Skerries", "Shoals", "Crags", "Straits", "Tors"],
            Landscape::Caves => ["Caverns", "Hollows", "Grotto", "Warren", "Deeps", "Gorge"],
            Landscape::Rooms => ["Halls", "Cloister", "Ruins", "Courts", "Vaults", "Gardens"],
            Landscape::Keep | Landscape::None => ["Moor", "Steppe", "Marsh", "Reaches", "Expanse", "Fen"],
        };
        places.shuffle(rng);
        format!("The {} {}", self.word, places[0])
    }
}
