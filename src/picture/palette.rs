//! The colour and name of each species, where its file gives none.

use crate::world::{Rgb, Species, SpeciesId, Trails};

/// An empty cell.
pub const BOARD: Rgb = Rgb::hex(0x0b_0f19);

/// Looks by species.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Palette(Vec<(String, Rgb)>);

impl Palette {
    /// The first four differ in lightness and along blue and yellow, for the sake of red-green colour blindness.
    pub const HOUSES: [(&str, Rgb); 12] = [
        ("Tide", Rgb::hex(0x3f_a9ff)),
        ("Ember", Rgb::hex(0xff_6b2c)),
        ("Mint", Rgb::hex(0x8d_f7d0)),
        ("Gold", Rgb::hex(0xff_dd3c)),
        ("Rose", Rgb::hex(0xe8_5d9e)),
        ("Iris", Rgb::hex(0x7a_5cff)),
        ("Moss", Rgb::hex(0x2f_a86f)),
        ("Frost", Rgb::hex(0xdf_e6ff)),
        ("Clay", Rgb::hex(0xc2_8f6a)),
        ("Lime", Rgb::hex(0xb0_e04a)),
        ("Lilac", Rgb::hex(0xd3_a6ff)),
        ("Teal", Rgb::hex(0x14_b8c4)),
    ];

    pub fn of(species: &[Species]) -> Self {
        // Numbered species keep their look when another is removed.
        let number = |species: &Species| {
            species.label.as_str().parse::<usize>().ok().filter(|number| (1..=1000).contains(number))
        };
        let numbers: Option<Vec<usize>> = species.iter().map(number).collect();
        let look = |(id, species): (usize, &Species)| {
            let slot = numbers.as_ref().map_or(id, |numbers| numbers[id] - 1);
            let name = match (&species.name, Self::HOUSES.get(slot)) {
                (Some(name), _) => name.clone(),
                _ if !species.label.is_number() => species.label.as_str().into(),
                (_, Some((name, _))) => (*name).into(),
                _ => format!("Species {}", species.label.as_str()),
            };
            (name, species.color.unwrap_or_else(|| color_of_slot(slot)))
        };
        let mut palette = Self(species.iter().enumerate().map(look).collect());
        palette.fade_trails(species);
        palette
    }

    /// A trail takes after its head, in whatever its file leaves open.
    fn fade_trails(&mut self, species: &[Species]) {
        let trails = Trails::of(species);
        for head in trails.heads() {
            let (name, color) = self.0[usize::from(head)].clone();
            let trail = trails.behind(head);
            for (step, link) in trail.iter().map(|&link| usize::from(link)).enumerate() {
                let faded = color.towards(BOARD, 0.42 + 0.52 * step as f32 / trail.len() as f32);
                let name = species[link].name.clone().unwrap_or_else(|| format!("{name}'s trail"));
                self.0[link] = (name, species[link].color.unwrap_or(faded));
            }
        }
    }

    #[expect(clippy::len_without_is_empty, reason = "a world always has a species")]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn name(&self, species: SpeciesId) -> &str {
        self.0.get(usize::from(species)).map_or("", |(name, _)| name)
    }

    pub fn color(&self, species: SpeciesId) -> Rgb {
        self.0.get(usize::from(species)).map_or(BOARD, |(_, color)| *color)
    }
}

fn color_of_slot(slot: usize) -> Rgb {
    if let Some((_, color)) = Palette::HOUSES.get(slot) {
        return *color;
    }
    // Turning by the golden ratio keeps each new hue far from all before it.
    let hue = slot as f32 * 0.618_034;
    let (middle, swing) = [(165.0, 90.0), (195.0, 60.0), (135.0, 75.0)][slot % 3];
    Rgb([0.0, 1.0, 2.0].map(|third| (middle + swing * libm::cosf(std::f32::consts::TAU * (hue - third / 3.0))) as u8))
}
