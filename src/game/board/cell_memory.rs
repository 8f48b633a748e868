//! What the picture remembers of each cell in view, in place of the components that an entity would have.

use bevy::color::Srgba;

use super::{
    canvas::Coverage,
    ground::SCENERY_OPACITY,
    looks::{GHOST_OPACITY, GHOST_SECONDS, Looks},
};
use crate::{
    game::grid::{Grid, Scene},
    picture::{
        Raster,
        material::{GROWN, SETTLED},
    },
    world::{CellGrid, EMPTY, Rgb, SpeciesId},
};

/// A cell's states: sightings up to [`SETTLED`], then the steps in which a ghost fades.
const FRESH_GHOST: u8 = SETTLED + 1;
const STATES: u8 = 64;
const GHOST_STEPS: u8 = STATES - FRESH_GHOST;

/// Where a pixel is a block of cells, `state` is instead how full the block is.
#[derive(Clone, Copy)]
struct Pixel {
    species: SpeciesId,
    state: u8,
}

/// The opacity that tells the shader to draw no outline.
const FILLS_ITS_CELL: f32 = 254.0 / 255.0;

const NOTHING: Pixel = Pixel { species: EMPTY, state: 0 };

#[derive(Default)]
pub struct CellMemory {
    /// The scene and the generation last seen, and which part of it.
    seen: Option<(Scene, u64, Coverage)>,
    pixels: Vec<Pixel>,
    /// Who holds the ground under each pixel. Drawing it as a layer of its own would cost as much as the picture.
    ground: Vec<SpeciesId>,
    /// Steps until the last ghost is gone, and the part of a step that is owed.
    ghosts_left: u8,
    owed: f32,
}

impl CellMemory {
    pub fn coverage(&self) -> Option<Coverage> {
        self.seen.map(|(_, _, coverage)| coverage)
    }

    pub fn has_ghosts(&self) -> bool {
        self.ghosts_left > 0
    }

    /// Returns whether any ghost changed.
    pub fn fade(&mut self, seconds: f32) -> bool {
        if !self.has_ghosts() {
            return false;
        }
        self.owed += seconds / GHOST_SECONDS * f32::from(GHOST_STEPS);
        let steps = (self.owed as u8).min(GHOST_STEPS);
        self.owed = self.owed.fract();
        self.ghosts_left = self.ghosts_left.saturating_sub(steps);
        for pixel in &mut self.pixels {
            pixel.state = if pixel.state >= FRESH_GHOST { (pixel.state + steps).min(STATES - 1) } else { pixel.state };
        }
        steps > 0
    }

    pub fn observe(&mut self, grid: &Grid, coverage: Coverage, leaves_ghosts: bool) {
        let world = grid.world();
        let raster = Raster::new(world.grid(), coverage.area, coverage.block);
        let before = self.seen.replace((grid.scene, world.generation, coverage));
        if coverage.block > 1 {
            let pixel = |(species, brightness): (SpeciesId, u8)| Pixel {
                species,
                state: brightness / (256 / u16::from(STATES)) as u8,
            };
            self.pixels = raster.pixels().map(|seen| seen.map_or(NOTHING, pixel)).collect();
            self.ghosts_left = 0;
            return;
        }
        let before = before.filter(|(scene, _, earlier)| *scene == grid.scene && earlier.block == 1);
        let elapsed = before.and_then(|(_, generation, _)| world.generation.checked_sub(generation));
        let leaves_ghosts = leaves_ghosts && matches!(elapsed, Some(1..=4));
        let newcomer = if elapsed.is_some() { 0 } else { GROWN };
        let ageing = u8::from(elapsed != Some(0));
        if before.is_none_or(|(_, _, earlier)| earlier != coverage) {
            self.reframe(before.map(|(_, _, earlier)| earlier), coverage, &raster);
        }
        for (pixel, seen) in self.pixels.iter_mut().zip(raster.pixels()) {
            let was_alive = pixel.species != EMPTY && pixel.state <= SETTLED;
            *pixel = match seen {
                Some((species, _)) if was_alive && species == pixel.species => {
                    Pixel { species, state: (pixel.state + ageing).min(SETTLED) }
                }
                Some((species, _)) => Pixel { species, state: newcomer },
                None if was_alive && leaves_ghosts => Pixel { state: FRESH_GHOST, ..*pixel },
                None if was_alive => NOTHING,
                None => *pixel,
            };
        }
        if leaves_ghosts {
            self.ghosts_left = GHOST_STEPS;
        }
    }

    pub fn observe_ground(&mut self, ground: Option<&CellGrid>, coverage: Coverage) {
        self.ground.clear();
        if let Some(ground) = ground {
            let raster = Raster::new(ground, coverage.area, coverage.block);
            self.ground.extend(raster.pixels().map(|seen| seen.map_or(EMPTY, |(species, _)| species)));
        }
    }

    /// Keeps what is known of the cells that stay in view. Those that come into it are taken as grown.
    fn reframe(&mut self, old: Option<Coverage>, new: Coverage, raster: &Raster) {
        let old = old.map(|old| old.area).unwrap_or_default();
        let pixel = |((x, y), seen): ((i32, i32), Option<(SpeciesId, u8)>)| {
            if old.contains(x, y) {
                self.pixels[(y - old.top) as usize * old.width() as usize + (x - old.left) as usize]
            } else {
                seen.map_or(NOTHING, |(species, _)| Pixel { species, state: GROWN })
            }
        };
        self.pixels = new.area.points().zip(raster.pixels()).map(pixel).collect();
    }

    /// Four bytes a pixel, with the colour multiplied by the opacity.
    pub fn rgba(&self, looks: &Looks) -> Vec<u8> {
        let has_blocks = self.coverage().is_some_and(|coverage| coverage.block > 1);
        let look = |species: SpeciesId, state: u8| match state {
            _ if has_blocks => with_opacity(looks.color(species), f32::from(state + 1) / f32::from(STATES)),
            ..=SETTLED if looks.material(species).is_lit() => with_opacity(looks.tint(species, state), 1.0),
            ..=SETTLED => with_opacity(looks.tint(species, state), FILLS_ITS_CELL),
            _ if !looks.material(species).is_lit() => [0; 4],
            _ => {
                let life = f32::from(STATES - 1 - state) / f32::from(GHOST_STEPS - 1);
                with_opacity(looks.color(species), GHOST_OPACITY * life.powi(3))
            }
        };
        let mut table = vec![[[0; 4]; STATES as usize]; 256];
        for (species, row) in (0..=SpeciesId::MAX).zip(&mut table[..looks.len()]) {
            *row = std::array::from_fn(|state| look(species, state as u8));
        }
        let mut tints = [[0; 4]; 256];
        for (species, tint) in (0..=SpeciesId::MAX).zip(&mut tints[..looks.len()]) {
            *tint = with_opacity(looks.color(species), SCENERY_OPACITY);
        }
        let color = |pixel: &Pixel| table[usize::from(pixel.species)][usize::from(pixel.state % STATES)];
        let mut colors: Vec<[u8; 4]> = self.pixels.iter().map(color).collect();
        for (color, &owner) in colors.iter_mut().zip(&self.ground) {
            *color = std::cmp::max_by_key(tints[usize::from(owner)], *color, |color| color[3]);
        }
        colors.into_flattened()
    }
}

fn with_opacity(Rgb(color): Rgb, opacity: f32) -> [u8; 4] {
    let dimmed = |value: u8| Srgba::gamma_function_inverse(Srgba::gamma_function(f32::from(value) / 255.0) * opacity);
    let [red, green, blue] = color.map(dimmed);
    [red, green, blue, opacity].map(|share| (share * 255.0).round() as u8)
}
