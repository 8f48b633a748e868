//! `kindred convert`

use std::path::PathBuf;

use anyhow::Result;

use super::{
    destination::{Destination, is_same_file, list_extras},
    input::Input,
    say,
};
use crate::formats::Format;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kindred convert gun.rle gun.xml --size 200x100")]
pub struct Convert {
    #[command(flatten)]
    input: Input,
    #[arg(help_heading = None, help = format!("The file to write: {}; - is stdout", Format::list_extensions()))]
    output: PathBuf,
    /// The format to write, whatever the extension
    #[arg(long, help_heading = None)]
    format: Option<Format>,
}

impl Convert {
    pub fn execute(self) -> Result<()> {
        let mut destination = Destination::check(&self.output, self.format)?;
        let loaded = self.input.load()?;
        destination.prepare_for(&loaded, self.input.path())?;
        destination.save_or_give_up(&loaded.world, self.input.quiet)?;
        let is_in_place = is_same_file(self.input.path(), &self.output) && !destination.is_stdout();
        if let Some(extras) = list_extras(&loaded).filter(|_| !self.input.quiet && !is_in_place) {
            say(&format!("warning: {} is without the original's {extras}", destination.name()));
        }
        Ok(())
    }
}
