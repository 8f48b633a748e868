//! Writes the native format, with only the classic elements where those say it all.

use std::io::{self, Write};

use quick_xml::escape::partial_escape;

use crate::{
    formats::tags::{AboutTag, CommentTag, KindTag, LifeTag, WorldTag, render},
    world::{About, Edges, MAX_SIDE, Species, World, spare_labels},
};

/// With `classic`, a species that has died out is not listed merely to keep its label.
pub fn write(out: &mut dyn Write, world: &World, classic: bool) -> io::Result<()> {
    let grid = world.grid();
    let settings = WorldTag {
        generation: Some(world.generation).filter(|&generation| generation > 0),
        edges: (world.edges != Edges::Wall).then(|| world.edges.to_string()),
        ..WorldTag::of(world)
    };
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
    writeln!(out, "{}\n  {}", opening(&render(&LifeTag::of(world))?), opening(&render(&settings)?))?;
    match (grid.width(), grid.height()) {
        _ if world.edges == Edges::Open => writeln!(out, "    <cells>{MAX_SIDE}</cells>")?,
        (width, height) if width == height => writeln!(out, "    <cells>{width}</cells>")?,
        (width, height) => writeln!(out, "    <width>{width}</width>\n    <height>{height}</height>")?,
    }
    writeln!(
        out,
        "    <species>{}</species>\n    <iterations>{}</iterations>\n  </world>",
        world.species().len(),
        world.iterations
    )?;
    let About { name, author, comments } = &world.about;
    if world.about != About::default() {
        writeln!(out, "  {}", opening(&render(&AboutTag { name: name.clone(), author: author.clone() })?))?;
        comments.iter().try_for_each(|text| writeln!(out, "    {}", render(&CommentTag { text })?))?;
        writeln!(out, "  </about>")?;
    }
    // In a food web even a species that has died out needs its label, since another may name it.
    let kinds = kinds_to_list(world, classic && !world.has_ecology());
    if !kinds.is_empty() {
        writeln!(out, "  <kinds>")?;
        kinds.into_iter().try_for_each(|species| writeln!(out, "    {}", render(&KindTag::of(species))?))?;
        writeln!(out, "  </kinds>")?;
    }
    writeln!(out, "  <organisms>")?;
    write_organisms(out, world)?;
    writeln!(out, "  </organisms>\n</life>")
}

fn opening(empty_element: &str) -> String {
    format!("{}>", empty_element.trim_end_matches("/>"))
}

/// The species that a reader could not work out from the organisms and the count.
fn kinds_to_list(world: &World, classic: bool) -> Vec<&Species> {
    let is_implied = |(species, population): &(&Species, u64)| species.is_plain() && *population == 0;
    let all = || world.species().iter().zip(world.populations());
    let named: Vec<Species> = all().filter(|entry| !is_implied(entry)).map(|(species, _)| species.clone()).collect();
    let padding_fits =
        all().filter(is_implied).zip(spare_labels(&named)).all(|((species, _), spare)| species.label == spare);
    all()
        .filter(|entry| !entry.0.is_plain() || (is_implied(entry) && !padding_fits && !classic))
        .map(|(species, _)| species)
        .collect()
}

fn write_organisms(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let ending = |species: &Species| {
        let label = partial_escape(species.label.as_str()).replace('\r', "&#13;");
        format!("</y_pos><species>{label}</species></organism>\n")
    };
    let endings: Vec<String> = world.species().iter().map(ending).collect();
    let origin = i32::from(world.counts_from_one);
    let mut text = Vec::new();
    let mut digits = itoa::Buffer::new();
    world.grid().try_rows(world.grid().area(), |runs| {
        let middle = format!("</x_pos><y_pos>{}", runs[0].y + origin);
        text.clear();
        for run in runs {
            for x in run.columns() {
                text.extend_from_slice(b"    <organism><x_pos>");
                text.extend_from_slice(digits.format(x + origin).as_bytes());
                text.extend_from_slice(middle.as_bytes());
                text.extend_from_slice(endings[usize::from(run.species)].as_bytes());
            }
        }
        out.write_all(&text)
    })
}
