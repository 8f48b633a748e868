//! Reads the XML of any of the programs that share the format.

use std::{collections::BTreeMap, fmt::Display};

use quick_xml::events::BytesStart;

use super::events::Events;
use crate::{
    formats::{
        Extra, ReadError, ReadOptions, Remedy, Warning,
        canvas::Extent,
        draft::{Anchor, Draft},
        excerpt, quote,
        source::Source,
        tags,
        values::parse_whole,
    },
    world::{Edges, MAX_ITERATIONS, MAX_SIDE, MAX_SPECIES, PLANE, SpeciesId},
};

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Life,
    World,
    Cells,
    /// The width (0) or height (1).
    Side(usize),
    Species,
    Iterations,
    /// Holds other elements, and perhaps attributes.
    Group,
    Kind,
    Eats,
    About,
    Comment,
    Organism,
    /// Along x (0) or y (1).
    Position(usize),
    Unknown,
}

const ELEMENTS: [(&str, Element); 20] = [
    ("organism", Element::Organism),
    ("x_pos", Element::Position(0)),
    ("y_pos", Element::Position(1)),
    ("species", Element::Species),
    ("speciesType", Element::Species),
    ("speciesCount", Element::Species),
    ("life", Element::Life),
    ("world", Element::World),
    ("cells", Element::Cells),
    ("dimension", Element::Cells),
    ("width", Element::Side(0)),
    ("height", Element::Side(1)),
    ("iterations", Element::Iterations),
    ("iterationsCount", Element::Iterations),
    ("organisms", Element::Group),
    ("kinds", Element::Group),
    ("kind", Element::Kind),
    ("eats", Element::Eats),
    ("about", Element::About),
    ("comment", Element::Comment),
];
const POSITIONS: [&str; 2] = ["<x_pos>", "<y_pos>"];
const SIDES: [&str; 2] = ["<width>", "<height>"];

impl Element {
    /// What a tag means inside `parent`. A prefix other than that of `<life>` is another vocabulary's.
    #[inline]
    fn of(tag: &BytesStart, parent: Option<Self>, prefix: &str) -> Self {
        let name = tag.name().into_inner();
        let name = if prefix.is_empty() { name } else { name.strip_prefix(prefix).unwrap_or(name) };
        let known = ELEMENTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let element = known.map_or(Self::Unknown, |(_, element)| *element);
        let belongs = match (parent, element) {
            (Some(Self::Organism), _) => matches!(element, Self::Position(_) | Self::Species | Self::Organism),
            (_, Self::Life) => parent.is_none(),
            (_, Self::Cells | Self::Side(_) | Self::Species | Self::Iterations) => {
                matches!(parent, Some(Self::World | Self::Life))
            }
            (_, Self::Comment) => parent == Some(Self::About),
            (_, Self::Eats) => parent == Some(Self::Kind),
            (_, Self::Position(_)) => false,
            _ => parent.is_some(),
        };
        if belongs { element } else { Self::Unknown }
    }
}

/// A coordinate and the line it stands on.
#[derive(Clone, Copy)]
struct Sighting {
    value: i64,
    line: u64,
}

struct Parser<'s, 'a> {
    events: Events<'s, 'a>,
    draft: &'s mut Draft,
    buffer: Vec<u8>,
    value: String,
    /// The namespace prefix of `<life>`, with its colon.
    prefix: String,
    size: [Option<u64>; 2],
    iterations: Option<u64>,
    /// The least and the greatest coordinate along each axis: the size may come after the organisms.
    extremes: [Option<(Sighting, Sighting)>; 2],
    ids: BTreeMap<String, SpeciesId>,
    organisms: u64,
    /// How many elements and attributes were ignored, and the first of them.
    ignored: Option<(u64, String)>,
}

pub fn read(source: &mut Source, draft: &mut Draft, options: &ReadOptions) -> Result<(), ReadError> {
    let mut parser = Parser {
        events: Events::new(source),
        draft,
        buffer: Vec::new(),
        value: String::new(),
        prefix: String::new(),
        size: [None; 2],
        iterations: None,
        extremes: [None; 2],
        ids: BTreeMap::new(),
        organisms: 0,
        ignored: None,
    };
    parser.document().and_then(|()| parser.finish(options)).map_err(|error| error.at(parser.events.source().line()))
}

impl Parser<'_, '_> {
    fn document(&mut self) -> Result<(), ReadError> {
        if self.child(None)? != Some(Element::Life) {
            let found = self.ignored.take().map_or("nothing".into(), |(_, name)| name);
            return Err(ReadError::new(format!("a world starts with <life>, but this file has {found}")));
        }
        self.children(Element::Life)?;
        match self.child(None)? {
            Some(_) => Err(ReadError::new("another element follows </life>; a file holds one world")),
            None => Ok(()),
        }
    }

    /// Opens the next child and takes in its attributes.
    #[inline]
    fn child(&mut self, parent: Option<Element>) -> Result<Option<Element>, ReadError> {
        let first = self.ignored.is_none();
        let child = self.events.child(&mut self.buffer, |tag| {
            if parent.is_none() {
                self.prefix = tag.name().into_inner().trim_end_matches(|character| character != ':').into();
            }
            let element = Element::of(tag, parent, &self.prefix);
            // Most tags are a bare name, and need not be kept.
            let is_kept = match element {
                Element::Unknown => first,
                _ => element == Element::Eats || !tag.attributes_raw().is_empty(),
            };
            (element, is_kept.then(|| tag.clone().into_owned()))
        })?;
        let Some((element, tag)) = child else { return Ok(None) };
        let ignored = match (element, tag) {
            (Element::Unknown, None) => Some(String::new()),
            (Element::Unknown, Some(tag)) => Some(format!("<{}>", excerpt(tag.name().as_ref(), 40))),
            (_, None) => None,
            (_, Some(tag)) => tags::read(&tag, self.events.source().line(), self.draft)?.map(|key| quote(&key)),
        };
        if let Some(name) = ignored {
            self.ignored.get_or_insert((0, name)).0 += 1;
        }
        Ok(Some(element))
    }

    fn children(&mut self, parent: Element) -> Result<(), ReadError> {
        while let Some(element) = self.child(Some(parent))? {
            match element {
                Element::Organism => self.organism()?,
                Element::Cells => {
                    let side = self.number("<cells>", 1, MAX_SIDE.into())?;
                    self.size.iter_mut().try_for_each(|size| set_once("the size", size, side))?;
                }
                Element::Side(axis) => {
                    let side = self.number(SIDES[axis], 1, MAX_SIDE.into())?;
                    set_once(SIDES[axis], &mut self.size[axis], side)?;
                }
                Element::Species => {
                    let count = self.number("<species>", 0, u64::MAX)?;
                    set_once("<species>", &mut self.draft.declared_species, count)?;
                }
                Element::Iterations => {
                    let count = self.number("<iterations>", 0, MAX_ITERATIONS)?;
                    set_once("<iterations>", &mut self.iterations, count)?;
                }
                Element::Unknown => self.events.skip(&mut self.buffer)?,
                Element::Kind => {
                    self.children(element)?;
                    self.draft.open_kind = None;
                }
                _ => self.children(element)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, what: &str, least: u64, most: u64) -> Result<u64, ReadError> {
        self.events.value(&mut self.buffer, &mut self.value)?;
        parse_whole(what, &self.value, least, most)
    }

    /// The next position or species of an organism, with its text in `self.value`.
    #[inline]
    fn field(&mut self) -> Result<Option<Element>, ReadError> {
        for (element, open, close) in [
            (Element::Position(0), "<x_pos>", "</x_pos>"),
            (Element::Position(1), "<y_pos>", "</y_pos>"),
            (Element::Species, "<species>", "</species>"),
        ] {
            if self.events.plain_child(open, close, &mut self.value) {
                return Ok(Some(element));
            }
        }
        while let Some(element) = self.child(Some(Element::Organism))? {
            match element {
                Element::Organism => {
                    return Err(ReadError::new("an <organism> opens inside another; is </organism> missing?"));
                }
                Element::Unknown => self.events.skip(&mut self.buffer)?,
                _ => return self.events.value(&mut self.buffer, &mut self.value).map(|()| Some(element)),
            }
        }
        Ok(None)
    }

    fn organism(&mut self) -> Result<(), ReadError> {
        let mut position = [None; 2];
        let mut species = None;
        while let Some(element) = self.field()? {
            if let Element::Position(axis) = element {
                let value = self.coordinate(axis)?;
                self.sight(axis, value)?;
                set_once(POSITIONS[axis], &mut position[axis], value)?;
            } else if species.replace(self.species_in_value()?).is_some() {
                return Err(ReadError::new("an organism has two <species>; it may have one"));
            }
        }
        let [Some(x), Some(y)] = position else {
            return Err(ReadError::new("an organism needs both <x_pos> and <y_pos>"));
        };
        if species.is_none() {
            self.value.clear();
        }
        let species = species.map_or_else(|| self.species_in_value(), Ok)?;
        self.organisms += 1;
        if self.draft.canvas.add(x, y, species)? {
            self.events.source().made_progress();
        }
        Ok(())
    }

    #[inline]
    fn coordinate(&self, axis: usize) -> Result<i64, ReadError> {
        if self.draft.edges != Some(Edges::Open) {
            return parse_whole(POSITIONS[axis], &self.value, 0, MAX_SIDE.into()).map(|value| value as i64);
        }
        let plane = i64::from(PLANE.left)..=PLANE.right.into();
        self.value.trim().parse().ok().filter(|value| plane.contains(value)).ok_or_else(|| {
            let expected = format!("a whole number on the open plane, from {} to {}", PLANE.left, PLANE.right - 1);
            ReadError::value(POSITIONS[axis], self.value.trim(), expected)
        })
    }

    #[inline]
    fn species_in_value(&mut self) -> Result<SpeciesId, ReadError> {
        if let Some(&id) = self.ids.get(&self.value) {
            return Ok(id);
        }
        let id = self.draft.species_id(&self.value)?;
        // A label has endless spellings; only the usual few are worth remembering.
        if self.ids.len() < 4 * MAX_SPECIES {
            self.ids.insert(self.value.clone(), id);
        }
        Ok(id)
    }

    #[inline]
    fn sight(&mut self, axis: usize, value: i64) -> Result<(), ReadError> {
        if self.extremes[axis].is_some_and(|(least, most)| (least.value..=most.value).contains(&value)) {
            return Ok(());
        }
        let new = Sighting { value, line: self.events.source().line() };
        let (least, most) = self.extremes[axis].get_or_insert((new, new));
        *(if value < least.value { least } else { most }) = new;
        match self.size[axis] {
            // Outside however it is counted, so the rest of the file need not be read.
            Some(side) if value > side as i64 && self.draft.edges != Some(Edges::Open) => {
                Err(outside(axis, new, self.draft.counts_from_one.into(), side))
            }
            _ => Ok(()),
        }
    }

    fn finish(&mut self, options: &ReadOptions) -> Result<(), ReadError> {
        let [Some(width), Some(height)] = self.size else {
            return Err(ReadError::new("the world has no size; give <world> either <cells>, or <width> and <height>"));
        };
        let is_open = self.draft.edges == Some(Edges::Open);
        if is_open && [width, height] != [u64::from(MAX_SIDE); 2] {
            return Err(ReadError::new(
                "edges=\"open\" goes with <cells>65536</cells>; a world of another size has wall or wrap",
            ));
        }
        let (first, sides) =
            if is_open { (PLANE.left.into(), [PLANE.width().into(); 2]) } else { (0, [width, height]) };
        let origin = first + i64::from(options.counts_from_one.unwrap_or(self.draft.counts_from_one));
        let stray = |origin: i64| {
            let sightings = (0..2)
                .filter_map(|axis| Some((axis, self.extremes[axis]?)))
                .flat_map(|(axis, (a, b))| [(axis, a), (axis, b)]);
            sightings
                .filter(|&(axis, seen)| !(origin..origin + sides[axis] as i64).contains(&seen.value))
                .min_by_key(|(_, seen)| seen.line)
        };
        if let Some((axis, seen)) = stray(origin) {
            let mut error = outside(axis, seen, origin, sides[axis]);
            if stray(first + 1).is_none() {
                error.remedy = Some(Remedy::CountFromOne);
                error.message += "; the file seems to count from 1";
            }
            return Err(error);
        }
        let draft = &mut *self.draft;
        let [width_in_cells, height_in_cells] = sides.map(|side| side as u32);
        draft.anchor =
            Anchor::Whole(Extent { left: origin, top: origin, width: width_in_cells, height: height_in_cells });
        draft.iterations = self.iterations.unwrap_or(draft.iterations);
        if self.organisms == width * height && draft.canvas.population() == self.organisms {
            empty_the_zeros(draft);
        }
        let used = draft.species.len().max(1) as u64;
        draft.warnings.extend(match draft.declared_species {
            None => Some(Warning::NoSpeciesCount { used }),
            Some(declared) if declared < used => Some(Warning::TooFewDeclared { declared, used }),
            Some(declared) if declared > MAX_SPECIES as u64 => Some(Warning::TooManyDeclared { declared }),
            Some(_) => None,
        });
        draft.warnings.extend(self.ignored.take().map(|(count, first)| Warning::Ignored { first, others: count - 1 }));
        draft.extras.extend(self.events.skipped_some.then_some(Extra::XmlComments));
        Ok(())
    }
}

/// Some programs list every cell, and mark the empty ones with a `0` that they do not count as a species.
fn empty_the_zeros(draft: &mut Draft) {
    let Some(zero) = draft.species.iter().position(|species| species.label.as_str() == "0") else { return };
    if draft.declared_species == Some(draft.species.len() as u64 - 1) && !draft.canvas.has_overlaps() {
        draft.species.remove(zero);
        let zero = zero as SpeciesId;
        draft.canvas.relabel(|id| (id != zero).then(|| id - u8::from(id > zero)));
        draft.warnings.push(Warning::ZeroIsEmpty);
    }
}

fn outside(axis: usize, seen: Sighting, origin: i64, side: u64) -> ReadError {
    let what = POSITIONS[axis];
    let value = seen.value;
    let last = origin + side as i64 - 1;
    ReadError::new(format!("{what} is {value}, outside the world: it must be from {origin} to {last}")).at(seen.line)
}

#[inline]
fn set_once<T: Copy + PartialEq + Display>(what: &str, slot: &mut Option<T>, value: T) -> Result<(), ReadError> {
    match slot.replace(value) {
        Some(earlier) if earlier != value => {
            Err(ReadError::new(format!("{what} is given twice, as {earlier} and as {value}; keep one")))
        }
        _ => Ok(()),
    }
}
