//! Writes comments, settings and the rule.

use std::io::{self, Write};

use super::TAG_MARK;
use crate::{
    formats::{
        golly_rule::{GollyRule, without_laws},
        tags::{AboutTag, CommentTag, KindTag, LifeTag, WorldTag, render},
    },
    world::{Edges, Label, Rule, Species, World},
};

/// Like `B3/S23` or `Kindred4:T100,100`.
pub fn rule(world: &World) -> String {
    let name = match (GollyRule::of(world), world.species()) {
        (Some(rule), _) => rule.to_string(),
        (None, [only]) => only.rule.to_string(),
        (None, all) => format!("Kindred{}", all.len()),
    };
    let size = format!("{},{}", world.grid().width(), world.grid().height());
    match world.edges {
        Edges::Wall => format!("{name}:P{size}"),
        Edges::Wrap => format!("{name}:T{size}"),
        Edges::Open => name,
    }
}

pub fn comments(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let has_golly_rule = GollyRule::of(world).is_some();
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
