//! The formats: how each is recognised, and what each can hold.

use std::{ffi::OsStr, fmt, path::Path};

use super::{ReadError, WriteError, apgcode, rle};
use crate::world::{About, Bite, Edges, Label, Rule, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Xml,
    Rle,
    #[value(name = "mc")]
    Macrocell,
    #[value(name = "cells")]
    Plaintext,
    #[value(name = "lif")]
    Life,
    #[value(name = "txt")]
    Text,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Xml => "XML",
            Self::Rle => "RLE",
            Self::Macrocell => "macrocell",
            Self::Plaintext => "plaintext",
            Self::Life => "Life 1.06",
            Self::Text => "a text grid",
        })
    }
}

pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

impl Format {
    pub const ALL: [Self; 6] = [Self::Xml, Self::Rle, Self::Macrocell, Self::Plaintext, Self::Life, Self::Text];

    /// The usual one comes first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Xml => &["xml"],
            Self::Rle => &["rle"],
            Self::Macrocell => &["mc"],
            Self::Plaintext => &["cells"],
            Self::Life => &["lif", "life"],
            Self::Text => &["txt"],
        }
    }

    /// The usual extensions, as words of a sentence.
    pub fn list_extensions() -> String {
        let [first @ .., last] = Self::ALL.map(|format| format!(".{}", format.extensions()[0]));
        format!("{} or {last}, with or without .gz", first.join(", "))
    }

    /// The format that a file's extension asks for, looking past `.gz`; `None` if it has none.
    pub fn of_path(path: &Path) -> Result<Option<Self>, WriteError> {
        let inner = if is_gzip(path) { path.with_extension("") } else { path.into() };
        let Some(extension) = inner.extension().map(OsStr::to_string_lossy) else { return Ok(None) };
        let is_named = |format: &Self| format.extensions().iter().any(|known| known.eq_ignore_ascii_case(&extension));
        Self::ALL.into_iter().find(is_named).map(Some).ok_or_else(|| WriteError::UnknownExtension(extension.into()))
    }

    /// The format of a file that starts with `head`: by what speaks for itself, then by name, then by its looks.
    pub(super) fn recognise(head: &[u8], by_name: Option<Self>) -> Result<Self, ReadError> {
        let text = head.trim_ascii();
        let refuse = |kind: &str| {
            Err(ReadError::new(format!(
                "{kind}; Kindred reads XML, RLE, macrocell, plaintext, Life 1.05 and 1.06, and text grids"
            )))
        };
        Ok(match text {
            [] if by_name.is_some_and(|format| format != Self::Text) || !head.contains(&b' ') => {
                return Err(ReadError::new("the file is empty"));
            }
            [b'<', ..] => Self::Xml,
            _ if text.starts_with(b"[M2]") => Self::Macrocell,
            _ if text.starts_with(b"#MCell") => return refuse("this is an MCell file"),
            _ if text.starts_with(b"PK\x03\x04") => {
                return refuse("this is a zip archive, which must be unpacked first");
            }
            // An apgcode is never written, and is saved as the RLE that it is short for.
            _ if rle::has_header(text) || apgcode::is_code(text) => Self::Rle,
            _ if text.get(..5).is_some_and(|start| start.eq_ignore_ascii_case(b"#Life")) => Self::Life,
            [b'!', _, ..] => Self::Plaintext,
            _ if let Some(format) = by_name => format,
            _ if text.contains(&b'$') || text.ends_with(b"!") => Self::Rle,
            _ if text.starts_with(b"#P ") => Self::Life,
            _ => Self::Text,
        })
    }

    /// The settings of `world` that this format would drop. Losing organisms or living species is an error.
    pub fn losses(self, world: &World) -> Result<Vec<&'static str>, WriteError> {
        let populations = world.populations();
        let living = populations.iter().filter(|&&count| count > 0).count();
        let highest = populations.iter().rposition(|&count| count > 0).map_or(1, |id| id + 1);
        let is_text = self == Self::Text;
        match self {
            Self::Xml | Self::Rle | Self::Macrocell => return Ok(Vec::new()),
            Self::Text | Self::Plaintext if !world.fits_a_finite_world() => {
                return Err(WriteError::TooLarge(self));
            }
            Self::Text if highest > 9 => {
                return Err(WriteError::TooManySpecies(self, "the first nine species in label order"));
            }
            Self::Plaintext | Self::Life if living > 1 => {
                return Err(WriteError::TooManySpecies(self, "one species"));
            }
            _ => {}
        }
        let world = world.without_loose_references();
        let species = world.species();
        let losses = [
            ("size", !is_text && world.edges != Edges::Open),
            ("edges", world.edges != if is_text { Edges::Wrap } else { Edges::Open }),
            ("rules", species.iter().any(|species| species.rule != Rule::LIFE)),
            ("prey", species.iter().any(|species| !species.eats.is_empty())),
            ("bites", species.iter().any(|species| species.bite != Bite::default())),
            ("remains", species.iter().any(|species| species.leaves.is_some())),
            ("terrain", species.iter().any(|species| species.terrain)),
            ("invasion", world.invasion),
            ("seed", living > 1),
            ("generation", world.generation > 0),
            ("iterations", world.iterations > 0),
            ("origin", world.counts_from_one),
            ("species without organisms", species.len() > if is_text { highest } else { 1 }),
            ("labels", (1..).zip(species).any(|(number, species)| species.label != Label::from(number))),
            ("species names", species.iter().any(|species| species.name.is_some())),
            ("colours", species.iter().any(|species| species.color.is_some())),
            ("name and comments", is_text && world.about != About::default()),
        ];
        Ok(losses.into_iter().filter_map(|(what, is_lost)| is_lost.then_some(what)).collect())
    }
}
