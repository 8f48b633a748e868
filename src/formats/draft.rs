//! What every reader fills in, and the one way from there to a world: placement, species and the user's options.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Extra, Format, Loaded, ReadError, ReadOptions, Remedy, Size, Warning,
    canvas::{Canvas, Extent, off_the_plane, too_large},
    golly_rule::GollyRule,
    grouped,
    property::{change_species, check_references, parse_label},
    quote,
    words::{checked_comment, is_storable},
};
use crate::world::{
    About, Edges, Inhabitants, Label, MAX_SIDE, MAX_SPECIES, PLANE, Rect, Rule, Species, SpeciesId, Toss, World,
    spare_labels,
};

/// The most bytes in all comments together.
const MAX_COMMENTS: usize = 8 << 20;

/// How a file's coordinates relate to its world.
#[derive(Clone, Copy)]
pub enum Anchor {
    /// The world is this part of them.
    Whole(Extent),
    /// Their (0, 0) lies at this point, counted from the middle of the world.
    At(i64, i64),
    /// The pattern is centred.
    Centred,
}

pub struct Draft {
    pub canvas: Canvas,
    pub anchor: Anchor,
    /// The size of the world around a placed pattern, unless it is open.
    pub bounds: Option<(u32, u32)>,
    /// The size that a pattern's header claims.
    pub header: (u32, u32),
    /// The line to blame when the pattern does not fit.
    pub header_line: Option<u64>,
    /// The species named so far, in the order met.
    pub species: Vec<Species>,
    pub declared_species: Option<u64>,
    /// The rule of a format with one species.
    pub rule: Option<Rule>,
    /// The rule of a format with several.
    pub golly_rule: Option<GollyRule>,
    /// The place in `species` of the `<kind>` being read.
    pub open_kind: Option<usize>,
    /// The line on which one species first eats or leaves another, which the file may bring in later or never.
    reference_lines: BTreeMap<(Label, Label), u64>,
    pub edges: Option<Edges>,
    pub invasion: bool,
    pub seed: Option<u32>,
    pub generation: u64,
    pub iterations: u64,
    pub counts_from_one: bool,
    pub about: About,
    comment_bytes: usize,
    /// Whether a U+FFFD may be the reader's doing, and not what the file says.
    pub may_be_garbled: bool,
    pub warnings: Vec<Warning>,
    /// Those that no warning stands for.
    pub extras: BTreeSet<Extra>,
    pub lists_species: bool,
}

impl Draft {
    pub fn new(max_bytes: u64) -> Self {
        Self {
            canvas: Canvas::new(max_bytes),
            anchor: Anchor::Centred,
            bounds: None,
            header: (0, 0),
            header_line: None,
            species: Vec::new(),
            declared_species: None,
            rule: None,
            golly_rule: None,
            open_kind: None,
            reference_lines: BTreeMap::new(),
            edges: None,
            invasion: false,
            seed: None,
            generation: 0,
            iterations: 0,
            counts_from_one: false,
            about: About::default(),
            comment_bytes: 0,
            may_be_garbled: false,
            warnings: Vec::new(),
            extras: BTreeSet::new(),
            lists_species: false,
        }
    }

    /// The place in [`Self::species`] of a label, which is added if new.
    pub fn species_id(&mut self, label: &str) -> Result<SpeciesId, ReadError> {
        let label = parse_label(label)?;
        if let Some(id) = self.species.iter().position(|species| species.label == label) {
            return Ok(id as SpeciesId);
        }
        if self.species.len() == MAX_SPECIES {
            return Err(ReadError::new(format!("species {} is one more than the limit of 255", quote(label.as_str()))));
        }
        self.species.push(Species::new(label));
        Ok((self.species.len() - 1) as SpeciesId)
    }

    /// Notes that the species at `kind` eats or leaves `other` on this line.
    pub fn add_reference(&mut self, kind: usize, other: &Label, line: u64) -> Result<(), ReadError> {
        let species = &self.species[kind];
        if species.eats.len() >= MAX_SPECIES || self.reference_lines.len() >= MAX_SPECIES * MAX_SPECIES {
            return Err(ReadError::new("more species are eaten or left than the limit of 255"));
        }
        self.reference_lines.entry((species.label.clone(), other.clone())).or_insert(line);
        Ok(())
    }

    pub fn add_comment(&mut self, text: &str) -> Result<(), ReadError> {
        self.comment_bytes += text.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENTS {
            return Err(ReadError::new("the comments are longer than the limit of 8 MiB"));
        }
        self.may_be_garbled |= !text.chars().all(is_storable);
        self.about.comments.push(checked_comment(text)?);
        Ok(())
    }

    /// Takes the first name and author; any further ones are comments.
    pub fn add_credit(&mut self, is_author: bool, text: &str) -> Result<(), ReadError> {
        let field = if is_author { &mut self.about.author } else { &mut self.about.name };
        if !field.is_empty() {
            return self.add_comment(text);
        }
        *field = checked_comment(text)?;
        self.may_be_garbled |= !text.chars().all(is_storable);
        Ok(())
    }

    /// A comment in a format where `Name:` and `Author:` lines are comments too.
    pub fn add_description(&mut self, line: &[u8]) -> Result<(), ReadError> {
        let text = String::from_utf8_lossy(line);
        let text = text.strip_prefix(' ').unwrap_or(&text).trim_end();
        match text.split_once(':') {
            Some((key @ ("Name" | "Author"), value)) => self.add_credit(key == "Author", value.trim()),
            _ => self.add_comment(text),
        }
    }

    pub fn finish(mut self, format: Format, options: &ReadOptions) -> Result<Loaded, ReadError> {
        self.canvas.check_room_for(0)?;
        let (extent, edges) = self.place(options)?;
        let met: Vec<Label> = self.species.iter().map(|species| species.label.clone()).collect();
        let declared = self.declared_species.map_or(0, |count| count.min(MAX_SPECIES as u64) as usize);
        let missing = declared.max(self.canvas.species_used()).max(1).saturating_sub(met.len());
        let padding: Vec<_> = spare_labels(&self.species).take(missing).map(Species::new).collect();
        self.species.extend(padding);
        self.species.sort_by(|a, b| a.label.cmp(&b.label));
        if let Some(rule) = self.rule {
            self.species
                .iter_mut()
                .filter(|species| species.rule == Rule::LIFE)
                .for_each(|species| species.rule = rule);
        }
        if let Some(rule) = self.golly_rule {
            rule.apply(&mut self.species);
        }
        let area = if edges == Edges::Open { PLANE } else { Rect::new(0, 0, extent.width, extent.height) };
        let mut world = World {
            inhabitants: Inhabitants::new(self.canvas.into_grid(extent, area), self.species),
            edges,
            invasion: options.invasion.unwrap_or(self.invasion),
            seed: options.seed.or(self.seed).unwrap_or_else(rand::random),
            generation: self.generation,
            iterations: options.iterations.unwrap_or(self.iterations),
            counts_from_one: options.counts_from_one.unwrap_or(self.counts_from_one),
            about: self.about,
        };
        // XML cells were added by the order in which labels turned up; the other formats count in label order.
        if format == Format::Xml {
            let ids: Vec<_> = met.iter().map(|label| world.find_species(label)).collect();
            world.grid_mut().relabel(|id| ids[usize::from(id)]);
            let toss = Toss::new(world.seed, world.generation);
            let shared = world.grid_mut().settle_overlaps(toss);
            if shared > 0 {
                self.warnings.push(Warning::SharedCells(shared));
            }
        }
        check_references(&world, |(from, to)| self.reference_lines.get(&(from.clone(), to.clone())).copied())?;
        change_species(&mut world, &options.species)?;
        let classic = format == Format::Xml && !self.lists_species;
        self.warnings
            .extend((self.may_be_garbled && has_replacement_character(&world)).then_some(Warning::UnreadableText));
        self.extras.extend(self.warnings.iter().filter_map(Warning::extra));
        let has_fresh_seed = options.seed.or(self.seed).is_none();
        Ok(Loaded { world, format, warnings: self.warnings, extras: self.extras, classic, has_fresh_seed })
    }

    /// As in Golly, a header that says nothing or too much puts a pattern at the top left of its bounded grid.
    fn starts_in_the_corner(&self) -> bool {
        let fits = |(width, height)| (1..=width).contains(&self.header.0) && (1..=height).contains(&self.header.1);
        self.header_line.is_some() && self.bounds.is_some_and(|bounds| !fits(bounds))
    }

    /// The part of the file's coordinates that becomes the world, and its edges.
    fn place(&self, options: &ReadOptions) -> Result<(Extent, Edges), ReadError> {
        let life = self.canvas.extent();
        let reach = life.map_or((0, 0), |life| (life.right().max(0) as u32, life.bottom().max(0) as u32));
        let claimed = (self.header.0.max(reach.0), self.header.1.max(reach.1));
        let (width, height) = self.bounds.unwrap_or((PLANE.width(), PLANE.height()));
        let around =
            |x: i64, y: i64| Extent { left: -x - i64::from(width / 2), top: -y - i64::from(height / 2), width, height };
        let (own, is_finite) = match self.anchor {
            Anchor::Whole(extent) => (extent, self.edges != Some(Edges::Open)),
            Anchor::At(x, y) => (around(x, y), self.bounds.is_some()),
            Anchor::Centred if self.starts_in_the_corner() => (Extent::at_origin(width, height), true),
            Anchor::Centred => (around(-i64::from(claimed.0 / 2), -i64::from(claimed.1 / 2)), self.bounds.is_some()),
        };
        let frame = if is_finite { own } else { life.unwrap_or(Extent::at_origin(1, 1)) };
        let usual = if is_finite || options.size.is_some() { Edges::Wall } else { Edges::Open };
        let edges = options.edges.or(self.edges.filter(|&edges| edges != Edges::Open)).unwrap_or(usual);
        let extent = match options.size {
            // Edges close round the middle of the plane, as far out as they can be.
            None if !is_finite && edges != Edges::Open => {
                let inset = i64::from(own.width / 2 - MAX_SIDE / 2);
                Extent { left: own.left + inset, top: own.top + inset, width: MAX_SIDE, height: MAX_SIDE }
            }
            None => own,
            Some(Size::Exact(width, height)) => frame.resized(width, height),
            Some(Size::Fit) if self.header == (0, 0) => frame,
            Some(Size::Fit) => Extent::at_origin(claimed.0.max(1), claimed.1.max(1)),
        };
        if edges == Edges::Open {
            return if life.is_none_or(|life| extent.holds(life)) { Ok((extent, edges)) } else { Err(off_the_plane()) };
        }
        if [Some(extent), life].into_iter().flatten().any(|extent| extent.width.max(extent.height) > MAX_SIDE) {
            return Err(too_large());
        }
        if let Some(life) = life.filter(|&life| !extent.holds(life)) {
            let message = format!(
                "the pattern covers x {} to {} and y {} to {}, which is outside the world of {} × {} cells",
                life.left - extent.left,
                life.right() - 1 - extent.left,
                life.top - extent.top,
                life.bottom() - 1 - extent.top,
                grouped(extent.width.into()),
                grouped(extent.height.into()),
            );
            return Err(ReadError { line: self.header_line, ..ReadError::new(message).with_remedy(Remedy::GiveSize) });
        }
        Ok((extent, edges))
    }
}

/// Whether a name or a comment has the character that decoding, or [`super::storable`], puts in place of another.
fn has_replacement_character(world: &World) -> bool {
    let About { name, author, comments } = &world.about;
    let descriptions = [name, author].into_iter().chain(comments).map(String::as_str);
    let names =
        world.species().iter().flat_map(|species| [species.label.as_str(), species.name.as_deref().unwrap_or("")]);
    descriptions.chain(names).any(|text| text.contains(char::REPLACEMENT_CHARACTER))
}
