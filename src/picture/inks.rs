//! The few colours that a GIF may have, chosen to suit glowing cells.

use super::{BOARD, Material, Palette};
use crate::world::{Rgb, SpeciesId};

/// The index that no colour has.
pub const CLEAR: u8 = 255;
const GREYS: usize = 14;

/// The same for every frame, so that nothing flickers.
pub struct Inks {
    colors: Vec<Rgb>,
    /// For each of the 2²⁴ colours, one more than the index of the nearest; 0 until it is asked for.
    nearest: Vec<u8>,
}

impl Inks {
    /// For each species, shades from the board to its own colour and on to its newborns'; and greys for writing.
    pub fn new(palette: &Palette, materials: &[Material]) -> Self {
        // A trail's colours lie among the shades of its head, so few are needed.
        let weight = |material: &Material| if *material == Material::Trail { 1 } else { 12 };
        let spare = (usize::from(CLEAR) - 1 - GREYS).saturating_sub(materials.len());
        let total = materials.iter().map(weight).sum::<usize>().max(1);
        let mut colors = vec![BOARD];
        for (id, material) in (0..=SpeciesId::MAX).zip(materials) {
            let color = palette.color(id);
            let shades = 1 + spare * weight(material) / total;
            let bright = if material.is_lit() { shades / 4 } else { shades / 8 };
            let dark = shades - bright;
            // Closer together near the board, where halos and the ground are.
            colors.extend((1..=dark).map(|step| BOARD.towards(color, (step as f32 / dark as f32).powf(1.3))));
            colors.extend((1..=bright).map(|step| color.towards(material.tint(color, 0), step as f32 / bright as f32)));
        }
        colors.extend((1..=GREYS).map(|step| BOARD.towards(Rgb::hex(0xe8_eefa), step as f32 / GREYS as f32)));
        colors.truncate(CLEAR.into());
        Self { colors, nearest: vec![0; 1 << 24] }
    }

    /// Three bytes for each of the 256 indices.
    pub fn table(&self) -> Vec<u8> {
        self.colors.iter().chain(std::iter::repeat(&BOARD)).take(256).flat_map(|color| color.0).collect()
    }

    pub fn index(&mut self, color: [u8; 3]) -> u8 {
        let known = &mut self.nearest[u32::from_le_bytes([color[0], color[1], color[2], 0]) as usize];
        if *known == 0 {
            let distance =
                |ink: &Rgb| ink.0.iter().zip(color).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
            *known = (1..=CLEAR).zip(&self.colors).min_by_key(|(_, ink)| distance(ink)).map_or(1, |(index, _)| index);
        }
        *known - 1
    }
}
