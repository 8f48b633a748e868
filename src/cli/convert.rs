//! `kindred convert`

use std::path::PathBuf;

use anyhow::Result;

use super::files::{Destination, Input};
use crate::formats::Format;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kindred convert gun.rle gun.xml --size 200x100")]
pub struct Convert {
    #[command(flatten)]
    input: Input,
    /// The file to write: .xml, .rle, .cells, .lif or .txt, with or without .gz; - is stdout
    #[arg(help_heading = None)]
    output: PathBuf,
    /// The format to write, whatever the extension
    #[arg(long, help_heading = None)]
    format: Option<Format>,
}

impl Convert {
    pub fn execute(self) -> Result<()> {
        let mut destination = Destination::check(&self.output, self.format)?;
        let loaded = self.input.load()?;
        destination.output.classic = loaded.classic;
        destination.save_or_give_up(&loaded.world, self.input.quiet)
    }
}
