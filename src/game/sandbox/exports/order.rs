//! All that decides an exported picture or animation, and making it.

use std::io::{self, Write};

use super::legend::Legend;
use crate::{
    picture::{Animation, Canvas, Shot},
    play::runner::background_engine,
    world::{Progress, World},
};

#[derive(Clone, PartialEq)]
pub struct Order {
    pub shot: Shot,
    /// None for a still picture.
    pub animation: Option<Animation>,
    pub has_legend: bool,
}

impl Order {
    /// What puts the legend under each frame, if one is wanted.
    fn legend_adder(&self) -> impl FnMut(Canvas, &World) -> Canvas + use<> {
        let mut legend = self.has_legend.then(|| Legend::of(&self.shot.world));
        move |canvas, world| legend.as_mut().map(|legend| legend.under(&canvas, world)).unwrap_or(canvas)
    }

    /// The picture, or an animation's first frame or its last.
    pub fn still(&self, is_last: bool, progress: &Progress) -> io::Result<Canvas> {
        let engine = &mut background_engine();
        let frame =
            self.animation.map(|animation| self.shot.frame_of(animation, is_last, engine, progress)).transpose()?;
        let shot = frame.as_ref().unwrap_or(&self.shot);
        Ok(self.legend_adder()(shot.still(engine, progress), &shot.world))
    }

    /// An animation is of the generations to come, which are not run on the board.
    pub fn write(&self, out: impl Write, progress: &Progress) -> io::Result<()> {
        match self.animation {
            Some(animation) => self
                .shot
                .write_gif(out, animation, &mut self.legend_adder(), &mut background_engine(), progress)
                .map(drop),
            None => self.still(false, progress)?.write_png(progress.watch(out)),
        }
    }
}
