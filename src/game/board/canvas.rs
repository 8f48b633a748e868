//! Textures of the part of a grid that is in view.

use bevy::prelude::*;

use super::art::picture;
use crate::{game::view::View, picture::Raster, world::Rect};

/// The longest side of a texture; a 4K board is drawn a little coarser.
const MAX_SIDE: u32 = 2048;
/// Areas are rounded out to this many pixels, so that a pan seldom changes the texture's size.
const GRAIN: i64 = 16;

/// Which cells a texture shows, and how many to a pixel along each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub area: Rect,
    pub block: u32,
}

impl Coverage {
    /// The part of `bounds` that is in view, if any is.
    pub fn of(view: &View, bounds: Rect, least_block: u32) -> Option<Self> {
        let seen = view.visible().overlap(bounds)?;
        let block = Raster::quick_block((1.0 / view.pixels_per_cell()).ceil() as u32)
            .max(Raster::block_to_fit(seen, MAX_SIDE, MAX_SIDE))
            .max(least_block);
        // Whole blocks too, so that the picture does not shimmer as it is panned.
        let grain = GRAIN * i64::from(block);
        let since_last = |edge: i32| i64::from(edge).rem_euclid(grain);
        let until_next = |edge: i32| (-i64::from(edge)).rem_euclid(grain);
        let area = seen.moved_far(-since_last(seen.left), -since_last(seen.top));
        let area = area.union(seen.moved_far(until_next(seen.right), until_next(seen.bottom)));
        Some(Self { area: area.overlap(bounds)?, block })
    }

    /// In pixels.
    pub fn size(self) -> UVec2 {
        UVec2::new(self.area.width().div_ceil(self.block), self.area.height().div_ceil(self.block))
    }

    /// Stretches a unit square over its cells.
    pub fn transform(self, view: &View, layer: f32) -> Transform {
        let size = self.size().as_dvec2() * f64::from(self.block);
        let middle = (f64::from(self.area.left) + size.x / 2.0, f64::from(self.area.top) + size.y / 2.0);
        Transform::from_translation(view.translation(middle, layer)).with_scale(size.as_vec2().extend(1.0))
    }

    /// Writes over `texture`. At an unchanged size, the graphics card keeps its memory too.
    pub fn upload(self, rgba: Vec<u8>, texture: &Handle<Image>, images: &mut Assets<Image>) {
        images.insert(texture, picture(self.size().x, self.size().y, rgba)).ok();
    }
}
