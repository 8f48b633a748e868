//! Writes RLE: plain for one species, with Golly's multi-state letters for several.

use std::io::{self, Write};

use super::{LETTERS, TAG_MARK};
use crate::{
    formats::{
        golly_rule::{GollyRule, without_laws},
        tags::{AboutTag, CommentTag, KindTag, LifeTag, WorldTag, render},
    },
    world::{Edges, Label, Rect, Rule, Species, SpeciesId, World},
};

/// Lines break once past this, which keeps them within the customary 70 characters.
const LINE: usize = 56;

pub fn write(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let width = world.grid().width();
    let height = world.grid().height();
    let middle = Rect::new((width / 2) as i32, (height / 2) as i32, 0, 0);
    let bounds = world.grid().bounds().unwrap_or(middle);
    write!(out, "#CXRLE Pos={},{}", bounds.left - middle.left, bounds.top - middle.top)?;
    match world.generation {
        0 => writeln!(out)?,
        generation => writeln!(out, " Gen={generation}")?,
    }
    let golly_rule = GollyRule::of(world);
    write_comments(out, world, golly_rule.is_some())?;
    write!(out, "x = {}, y = {}, rule = ", bounds.width(), bounds.height())?;
    match (golly_rule, world.species()) {
        (Some(rule), _) => write!(out, "{rule}")?,
        (None, [only]) => write!(out, "{}", only.rule)?,
        (None, all) => write!(out, "Kindred{}", all.len())?,
    }
    match world.edges {
        Edges::Wall => writeln!(out, ":P{width},{height}")?,
        Edges::Wrap => writeln!(out, ":T{width},{height}")?,
        Edges::Open => writeln!(out)?,
    }
    write_runs(out, world, bounds)
}

fn write_comments(out: &mut dyn Write, world: &World, has_golly_rule: bool) -> io::Result<()> {
    let tagged = |tag: String| format!("#C {}{}", TAG_MARK, &tag[1..]);
    let fits_a_line = |text: &str| text == text.trim_end() && !text.contains(|c: char| c.is_control() && c != '\t');
    let about = &world.about;
    if [&about.name, &about.author].iter().all(|text| fits_a_line(text) && *text == text.trim()) {
        for (mark, text) in [("#N", &about.name), ("#O", &about.author)].iter().filter(|(_, text)| !text.is_empty()) {
            writeln!(out, "{mark} {text}")?;
        }
    } else {
        writeln!(out, "{}", tagged(render(&AboutTag { name: about.name.clone(), author: about.author.clone() })?))?;
    }
    for text in &about.comments {
        if fits_a_line(text) && !text.starts_with(TAG_MARK) {
            writeln!(out, "{}", format!("#C {text}").trim_end())?;
        } else {
            writeln!(out, "{}", tagged(render(&CommentTag { text })?))?;
        }
    }
    let life = LifeTag::of(world);
    if life.version.is_some() {
        writeln!(out, "{}", tagged(render(&life)?))?;
    }
    let settings = WorldTag { iterations: Some(world.iterations).filter(|&left| left > 0), ..WorldTag::of(world) };
    writeln!(out, "{}", tagged(render(&settings)?))?;
    let numbered = (1..).zip(world.species()).all(|(number, species)| species.label == Label::from(number));
    for species in world.species() {
        // What the header says is not said again, so that Golly can change it there.
        let listed = match world.species() {
            _ if has_golly_rule => without_laws(species),
            [_] => Species { rule: Rule::LIFE, ..species.clone() },
            _ => species.clone(),
        };
        if !numbered || !listed.is_plain() {
            writeln!(out, "{}", tagged(render(&KindTag::of(&listed))?))?;
        }
    }
    Ok(())
}

/// One or two letters, and how many.
type Symbol = ([u8; 2], usize);

fn symbol(species: SpeciesId) -> Symbol {
    match (species / LETTERS, b'A' + species % LETTERS) {
        (0, letter) => ([letter, 0], 1),
        (prefix, letter) => ([b'o' + prefix, letter], 2),
    }
}

/// Appends a run, or nothing for a count of 0. Short runs take no branch, since a soup makes those unpredictable.
#[inline]
fn put(text: &mut [u8], at: usize, count: u32, (letters, len): Symbol) -> usize {
    let digits = if count < 10 {
        text[at] = b'0' + count as u8;
        usize::from(count > 1)
    } else {
        let mut buffer = itoa::Buffer::new();
        let number = buffer.format(count).as_bytes();
        text[at..at + number.len()].copy_from_slice(number);
        number.len()
    };
    text[at + digits..][..2].copy_from_slice(&letters);
    at + digits + len * usize::from(count > 0)
}

fn write_runs(out: &mut dyn Write, world: &World, bounds: Rect) -> io::Result<()> {
    let alone = world.species().len() == 1;
    let empty = ([if alone { b'b' } else { b'.' }, 0], 1);
    let symbols: [Symbol; 256] = std::array::from_fn(|id| if alone { ([b'o', 0], 1) } else { symbol(id as SpeciesId) });
    let mut text = Vec::new();
    let mut y = bounds.top as u32;
    let mut column = 0;
    world.grid().try_rows(bounds, |runs| {
        text.resize(text.len().max(16 * (runs.len() + 1)), 0);
        let mut at = put(&mut text, 0, runs[0].y - y, ([b'$', 0], 1));
        let mut x = bounds.left as u32;
        let mut line_end = LINE.saturating_sub(column);
        for run in runs {
            if at > line_end {
                text[at] = b'\n';
                at += 1;
                line_end = at + LINE;
            }
            at = put(&mut text, at, run.x - x, empty);
            at = put(&mut text, at, run.len, symbols[usize::from(run.species)]);
            x = run.x + run.len;
        }
        y = runs[0].y;
        column = at + LINE - line_end;
        out.write_all(&text[..at])
    })?;
    writeln!(out, "!")
}
