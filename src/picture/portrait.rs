//! Cells as the game's board shows them, drawn without a graphics card: glow, newborns, materials, ghosts and ground.

use std::sync::LazyLock;

use super::{
    BOARD, Canvas, Framing, Material, Palette, Raster,
    material::{GROWN, SETTLED},
};
use crate::world::{CellGrid, Rgb, SpeciesId, World};

/// About the mean of a ghost's fading on the board.
const GHOST_OPACITY: f32 = 0.07;
const GROUND_OPACITY: f32 = 0.011;
/// The samples along each side of a pixel.
const SAMPLES: usize = 4;

/// Light adds up as the squares of sRGB do, nearly. This is the way back from those.
static ROOTS: LazyLock<[u8; 1 << 16]> =
    LazyLock::new(|| std::array::from_fn(|light| (light as f32).sqrt().round() as u8));

/// A material's opacity, pixel by pixel, over its cell and `reach` pixels around it.
struct Stamp {
    reach: usize,
    side: usize,
    /// In 4,096ths.
    opacities: Vec<u16>,
}

impl Stamp {
    fn new(scale: usize, reach: usize, opacity: impl Fn(f32, f32) -> f32) -> Self {
        let side = scale + 2 * reach;
        let in_cells = |pixel: usize, sample: usize| {
            (pixel as f32 - reach as f32 + (sample as f32 + 0.5) / SAMPLES as f32) / scale as f32 - 0.5
        };
        let mean = |at: usize| {
            let sample = |n: usize| opacity(in_cells(at % side, n % SAMPLES), in_cells(at / side, n / SAMPLES));
            (4096.0 * (0..SAMPLES * SAMPLES).map(sample).sum::<f32>() / (SAMPLES * SAMPLES) as f32).round() as u16
        };
        Self { reach, side, opacities: (0..side * side).map(mean).collect() }
    }

    fn of(material: Material, scale: usize) -> Self {
        let reach = if material.is_lit() { (scale * 11).div_ceil(20) } else { 0 };
        Self::new(scale, reach, |x, y| material.opacity(x, y))
    }

    /// Lays it on the cell whose top left pixel is (`x`, `y`).
    fn press(&self, canvas: &mut Canvas, (x, y): (usize, usize), Rgb(color): Rgb, strength: f32) {
        let roots = &*ROOTS;
        let light = color.map(|value| i32::from(value).pow(2));
        let strength = (256.0 * strength) as i32;
        let rows = self.opacities.chunks(self.side).skip(self.reach.saturating_sub(y));
        for (opacities, row) in rows.zip(canvas.pixels.chunks_mut(canvas.width).skip(y.saturating_sub(self.reach))) {
            let opacities = &opacities[self.reach.saturating_sub(x)..];
            for (&opacity, pixel) in opacities.iter().zip(&mut row[x.saturating_sub(self.reach)..]) {
                let opacity = (i32::from(opacity) * strength) >> 8;
                for (value, light) in pixel.iter_mut().zip(light) {
                    let under = i32::from(*value).pow(2);
                    *value = roots[usize::from((under + (((light - under) * opacity) >> 12)) as u16)];
                }
            }
        }
    }
}

/// A cell, or a block of them.
#[derive(Clone, Copy)]
struct Sighting {
    species: SpeciesId,
    /// How full a block is.
    brightness: u8,
    /// See [`Material::tint`].
    sightings: u8,
}

pub struct Portrait {
    framing: Framing,
    palette: Palette,
    materials: Vec<Material>,
    /// In the order of [`Material::ALL`].
    stamps: [Stamp; 5],
    present: Vec<Option<Sighting>>,
    previous: Vec<Option<Sighting>>,
}

impl Portrait {
    pub fn new(world: &World, materials: &[Material], framing: Framing) -> Self {
        Self {
            framing,
            palette: Palette::of(world.species()),
            materials: materials.to_vec(),
            stamps: Material::ALL.map(|material| Stamp::of(material, framing.scale as usize)),
            present: Vec::new(),
            previous: Vec::new(),
        }
    }

    /// Looks at the next generation to be shown, or at one before the first, from which ages are known.
    pub fn observe(&mut self, world: &World) {
        self.previous = std::mem::take(&mut self.present);
        let sighting = |at: usize, (species, brightness): (SpeciesId, u8)| {
            let sightings = match self.previous.get(at).filter(|_| self.framing.block == 1) {
                Some(Some(before)) if before.species == species => (before.sightings + 1).min(SETTLED),
                Some(_) => 0,
                None => GROWN,
            };
            Sighting { species, brightness, sightings }
        };
        let raster = self.raster(world.grid());
        self.present = raster.pixels().enumerate().map(|(at, seen)| seen.map(|seen| sighting(at, seen))).collect();
    }

    fn raster(&self, grid: &CellGrid) -> Raster {
        Raster::new(grid, self.framing.area, self.framing.block)
    }

    fn material(&self, species: SpeciesId) -> Material {
        self.materials.get(usize::from(species)).copied().unwrap_or_default()
    }

    /// The generation last observed.
    pub fn paint(&self, ground: Option<&CellGrid>, has_ghosts: bool) -> Canvas {
        let (width, height) = self.framing.size();
        let mut canvas = Canvas::new(width as usize, height as usize, BOARD);
        let scale = self.framing.scale as usize;
        let columns = width as usize / scale;
        let corner = |at: usize| (at % columns * scale, at / columns * scale);
        if let Some(ground) = ground {
            let square = Stamp::new(scale, 0, |_, _| GROUND_OPACITY);
            for (at, owner) in self.raster(ground).pixels().enumerate() {
                let Some((species, brightness)) = owner else { continue };
                square.press(&mut canvas, corner(at), self.palette.color(species), f32::from(brightness) / 255.0);
            }
        }
        for (at, (before, now)) in self.previous.iter().zip(&self.present).enumerate().filter(|_| has_ghosts) {
            if let Some(dead) = before.filter(|before| now.is_none() && self.material(before.species).is_lit()) {
                let stamp = &self.stamps[Material::Animal as usize];
                stamp.press(&mut canvas, corner(at), self.palette.color(dead.species), GHOST_OPACITY);
            }
        }
        // Halos fall on the masses.
        for is_lit in [false, true] {
            for (at, seen) in self.present.iter().enumerate() {
                let Some(seen) = seen.filter(|seen| self.material(seen.species).is_lit() == is_lit) else { continue };
                let material = self.material(seen.species);
                let cell =
                    (self.framing.area.left + (at % columns) as i32, self.framing.area.top + (at / columns) as i32);
                let color = material.tint(self.palette.color(seen.species), seen.sightings);
                let color = color.towards(BOARD, material.grain(cell.0, cell.1));
                self.stamps[material as usize].press(
                    &mut canvas,
                    corner(at),
                    color,
                    f32::from(seen.brightness) / 255.0,
                );
            }
        }
        canvas
    }
}
