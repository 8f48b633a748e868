//! Pictures and animations in the look of the game.

use std::io::{self, Write};

use super::{
    Animation, Canvas, Crop, Framing, Material, Palette,
    export::Gif,
    inks::{CLEAR, Inks},
    material::SETTLED,
    portrait::Portrait,
};
use crate::{
    engine::{Engine, Stop},
    world::{CellGrid, Progress, Rect, World},
};

/// The most pixels to a cell. Each material is drawn in advance at that size.
pub const MAX_GLOWING_SCALE: u32 = 128;
/// With more generations than this between frames, the dead leave no ghosts.
const GHOSTS_UP_TO: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// The longer side, in pixels, as nearly as whole pixels to a cell allow.
    About(u32),
    /// See [`Framing::new`].
    Scale(Option<u32>),
}

/// Gives a frame of a world its last touches, such as a legend. All frames must come out the same size.
pub type Finish<'a> = &'a mut dyn FnMut(Canvas, &World) -> Canvas;

#[derive(Clone, PartialEq)]
pub struct Shot {
    pub world: World,
    /// The same world some time before, from which the ages of its organisms are worked out.
    pub earlier: Option<World>,
    /// Who last lived on each cell, if that is to show.
    pub ground: Option<CellGrid>,
    /// By species.
    pub materials: Vec<Material>,
    pub crop: Crop,
    pub size: Size,
}

impl Shot {
    /// The generations that ages look back over.
    pub const MEMORY: u64 = SETTLED as u64;

    fn framing(&self, area: Rect) -> Framing {
        match self.size {
            Size::About(side) => Framing::about(area, side),
            Size::Scale(scale) => Framing::new(area, scale.map(|scale| scale.min(MAX_GLOWING_SCALE))),
        }
    }

    /// A portrait that has seen the generations before the world's.
    fn portrait(&self, area: Rect, engine: &mut Engine, progress: &Progress) -> Portrait {
        let framing = self.framing(area);
        let mut portrait = Portrait::new(&self.world, &self.materials, framing);
        if let Some(mut earlier) = self.earlier.clone().filter(|_| framing.block == 1) {
            let mut leap = self.world.generation.saturating_sub(earlier.generation).saturating_sub(Self::MEMORY);
            while engine.advance_until(&mut earlier, leap, progress, None).is_ok()
                && earlier.generation < self.world.generation
            {
                portrait.observe(&earlier);
                leap = 1;
            }
        }
        portrait
    }

    pub fn still(&self, engine: &mut Engine, progress: &Progress) -> Canvas {
        let mut portrait = self.portrait(self.crop.of(&self.world).unwrap_or(self.world.frame()), engine, progress);
        portrait.observe(&self.world);
        portrait.paint(self.ground.as_ref(), false)
    }

    /// A still of an animation's first frame or its last, with the room that the whole run needs.
    pub fn frame_of(
        &self,
        run: Animation,
        is_last: bool,
        engine: &mut Engine,
        progress: &Progress,
    ) -> io::Result<Self> {
        let mut shot = Self { crop: Crop::Area(run.room(self.crop, &self.world, engine, progress)?), ..self.clone() };
        if is_last {
            shot.earlier = None;
            run.for_each_frame(&self.world, engine, progress, |world| {
                let before = std::mem::replace(&mut shot.world, world.clone());
                let left = run.generations - (before.generation - self.world.generation);
                if left >= Self::MEMORY || shot.earlier.is_none() {
                    shot.earlier = Some(before);
                }
                shot.ground.iter_mut().for_each(|ground| ground.paste(world.grid(), 0, 0));
                Ok(())
            })?;
        }
        Ok(shot)
    }

    /// As [`Animation::write`].
    pub fn write_gif(
        &self,
        mut out: impl Write,
        run: Animation,
        finish: Finish,
        engine: &mut Engine,
        progress: &Progress,
    ) -> io::Result<Option<Stop>> {
        let area = run.room(self.crop, &self.world, engine, progress)?;
        let mut portrait = self.portrait(area, engine, progress);
        progress.begin(run.generations);
        let mut ground = self.ground.clone();
        let mut inks = Inks::new(&Palette::of(self.world.species()), &self.materials);
        let Canvas { width, height, .. } = finish(portrait.paint(None, false), &self.world);
        let mut gif = Gif::begin(&mut out, (width as u32, height as u32), &inks.table(), run.frames_per_second)?;
        let mut shown = vec![CLEAR; width * height];
        let stop = run.for_each_frame(&self.world, engine, progress, |world| {
            portrait.observe(world);
            ground.iter_mut().for_each(|ground| ground.paste(world.grid(), 0, 0));
            let canvas = finish(portrait.paint(ground.as_ref(), run.every <= GHOSTS_UP_TO), world);
            // What has not changed is left clear, which takes next to no room.
            let change = |(&color, shown): (&[u8; 3], &mut u8)| {
                let index = inks.index(color);
                if std::mem::replace(shown, index) == index { CLEAR } else { index }
            };
            gif.add(&canvas.pixels.iter().zip(&mut shown).map(change).collect::<Vec<_>>(), Some(CLEAR))
        })?;
        gif.finish().map(|()| stop)
    }
}
