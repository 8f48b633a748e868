//! The small tags that carry settings. XML has them as elements, and RLE on its `#C kindred` lines.

use std::io;

use quick_xml::{XmlVersion, events::BytesStart};
use serde::Serialize;

use super::{
    Extra, Property, ReadError,
    draft::Draft,
    property::parse_label,
    storable,
    values::{parse_bool, parse_whole},
};
use crate::world::{Bite, Edges, MAX_ITERATIONS, MAX_SIDE, Rect, Rule, Species, World};

/// The newest `version` that this program reads.
const VERSION: u64 = 2;

#[derive(Serialize)]
#[serde(rename = "life")]
pub struct LifeTag {
    #[serde(rename = "@version", skip_serializing_if = "Option::is_none")]
    pub version: Option<u64>,
}

#[derive(Default, Serialize)]
#[serde(rename = "world")]
pub struct WorldTag {
    #[serde(rename = "@seed")]
    pub seed: u32,
    #[serde(rename = "@generation", skip_serializing_if = "Option::is_none")]
    pub generation: Option<u64>,
    #[serde(rename = "@edges", skip_serializing_if = "Option::is_none")]
    pub edges: Option<String>,
    #[serde(rename = "@invasion", skip_serializing_if = "Option::is_none")]
    pub invasion: Option<bool>,
    #[serde(rename = "@origin", skip_serializing_if = "Option::is_none")]
    pub origin: Option<u8>,
    #[serde(rename = "@iterations", skip_serializing_if = "Option::is_none")]
    pub iterations: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename = "kind")]
pub struct KindTag {
    #[serde(rename = "@id")]
    id: String,
    #[serde(rename = "@name", skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(rename = "@color", skip_serializing_if = "Option::is_none")]
    color: Option<String>,
    #[serde(rename = "@rule", skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    #[serde(rename = "@bite", skip_serializing_if = "Option::is_none")]
    bite: Option<String>,
    #[serde(rename = "@leaves", skip_serializing_if = "Option::is_none")]
    leaves: Option<String>,
    #[serde(rename = "@terrain", skip_serializing_if = "Option::is_none")]
    terrain: Option<bool>,
    eats: Vec<EatsTag>,
}

#[derive(Serialize)]
struct EatsTag {
    #[serde(rename = "@id")]
    id: String,
}

#[derive(Default, Serialize)]
#[serde(rename = "about")]
pub struct AboutTag {
    #[serde(rename = "@name", skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(rename = "@author", skip_serializing_if = "String::is_empty")]
    pub author: String,
}

#[derive(Serialize)]
#[serde(rename = "comment")]
pub struct CommentTag<'a> {
    #[serde(rename = "@text")]
    pub text: &'a str,
}

impl LifeTag {
    /// Version 2 only where a reader of version 1 would run the world wrongly, so that it opens all the others.
    pub fn of(world: &World) -> Self {
        let range_of_version_1 = Rect::new(0, 0, MAX_SIDE, MAX_SIDE);
        let is_far_out = world.edges == Edges::Open && !range_of_version_1.encloses(world.frame());
        Self { version: (world.has_ecology() || is_far_out).then_some(2) }
    }
}

impl WorldTag {
    /// The settings that neither XML nor RLE has another place for.
    pub fn of(world: &World) -> Self {
        Self {
            seed: world.seed,
            invasion: world.invasion.then_some(true),
            origin: world.counts_from_one.then_some(1),
            ..Self::default()
        }
    }
}

impl KindTag {
    pub fn of(species: &Species) -> Self {
        Self {
            id: species.label.as_str().into(),
            name: species.name.clone(),
            color: species.color.map(|color| color.to_string()),
            rule: (species.rule != Rule::LIFE).then(|| species.rule.to_string()),
            bite: (species.bite != Bite::default()).then(|| species.bite.to_string()),
            leaves: species.leaves.as_ref().map(|label| label.as_str().into()),
            terrain: species.terrain.then_some(true),
            eats: species.eats.iter().map(|label| EatsTag { id: label.as_str().into() }).collect(),
        }
    }
}

/// A tag as an element on one line.
pub fn render(tag: &impl Serialize) -> io::Result<String> {
    quick_xml::se::to_string(tag).map(|text| storable(&text)).map_err(io::Error::other)
}

/// Takes the attributes of `tag`, which stands on `line`, into the draft. Returns the first that means nothing here.
pub fn read(tag: &BytesStart, line: u64, draft: &mut Draft) -> Result<Option<String>, ReadError> {
    let element = tag.local_name().as_ref().to_ascii_lowercase();
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(ReadError::malformed_xml)?;
        let value = attribute.normalized_value(XmlVersion::Explicit1_0).map_err(ReadError::malformed_xml)?;
        attributes.push((attribute.key.as_ref().to_ascii_lowercase(), value));
        if attributes.len() > 64 {
            return Err(ReadError::new("a tag has more than the limit of 64 attributes"));
        }
    }
    let id = || {
        let missing = || ReadError::new(format!("<{element}> needs an id: the label of a species"));
        attributes.iter().find(|(key, _)| key == "id").map(|(_, id)| id).ok_or_else(missing)
    };
    let mut kind = 0;
    if element == "kind" {
        kind = draft.species_id(id()?)?.into();
        draft.open_kind = Some(kind);
        draft.lists_species = true;
    } else if element == "eats" {
        let hunter = draft.open_kind.ok_or_else(|| ReadError::new("<eats> belongs inside a <kind> with an id"))?;
        let prey = parse_label(id()?)?;
        draft.add_reference(hunter, &prey, line)?;
        draft.species[hunter].eats.insert(prey);
    }
    let mut unknown = None;
    for (key, text) in &attributes {
        let value = text.trim();
        let wrong = |expected| ReadError::value(key, value, expected);
        match (element.as_str(), key.as_str()) {
            ("life", "version") => {
                let number = value.strip_suffix(".0").unwrap_or(value).parse().ok();
                if !number.is_some_and(|number| (1..=VERSION).contains(&number)) {
                    return Err(wrong("1 or 2; a higher version needs a newer Kindred"));
                }
            }
            ("world", "seed") => draft.seed = Some(parse_whole(key, value, 0, u32::MAX.into())? as u32),
            ("world", "generation") => draft.generation = parse_whole(key, value, 0, u64::MAX)?,
            ("world", "iterations") => draft.iterations = parse_whole(key, value, 0, MAX_ITERATIONS)?,
            ("world", "origin") => draft.counts_from_one = parse_whole(key, value, 0, 1)? == 1,
            ("world", "edges") => draft.edges = Some(value.parse().map_err(wrong)?),
            ("world", "invasion") => draft.invasion = parse_bool(key, value)?,
            ("kind" | "eats", "id") => {}
            ("kind", _) if let Some(property) = Property::parse(key, text)? => {
                if let Property::Leaves(Some(remains)) = &property {
                    draft.add_reference(kind, remains, line)?;
                }
                property.set(&mut draft.species[kind]);
            }
            ("about", "name" | "author") => draft.add_credit(key == "author", text)?,
            ("comment", "text") => draft.add_comment(text)?,
            // Namespaces and schemas are how other programs start any XML file.
            (_, key) if ["xmlns", "xsi:"].iter().any(|start| key.starts_with(start)) => {
                draft.extras.insert(Extra::UnknownMarkup);
            }
            _ => unknown = unknown.or_else(|| Some(key.clone())),
        }
    }
    Ok(unknown)
}
