//! The small tags that carry settings. XML has them as elements, and RLE on its `#C kindred` lines.

use std::io;

use quick_xml::{XmlVersion, events::BytesStart};
use serde::Serialize;

use super::{
    Extra, Property, ReadError,
    draft::{Draft, storable},
    error::{excerpt, whole},
};
use crate::world::{MAX_ITERATIONS, Rule, Species, World};

/// The newest `version` that this program reads.
const VERSION: u64 = 1;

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
    pub rule: Option<String>,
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
        }
    }
}

/// A tag as an empty element on one line.
pub fn render(tag: &impl Serialize) -> io::Result<String> {
    quick_xml::se::to_string(tag).map(|text| storable(&text)).map_err(io::Error::other)
}

/// Takes the attributes of `tag` into the draft, and returns the first that means nothing here.
pub fn read(tag: &BytesStart, draft: &mut Draft) -> Result<Option<String>, ReadError> {
    let malformed =
        |error: &dyn std::fmt::Display| ReadError::new(format!("malformed XML: {}", excerpt(&error.to_string(), 160)));
    let element = tag.local_name().as_ref().to_ascii_lowercase();
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| malformed(&error))?;
        let value = attribute.normalized_value(XmlVersion::Explicit1_0).map_err(|error| malformed(&error))?;
        attributes.push((attribute.key.as_ref().to_ascii_lowercase(), value));
        if attributes.len() > 64 {
            return Err(ReadError::new("a tag has more than the limit of 64 attributes"));
        }
    }
    let mut kind = 0;
    if element == "kind" {
        let id = attributes
            .iter()
            .find(|(key, _)| key == "id")
            .ok_or_else(|| ReadError::new("<kind> needs an id: the label of its species"))?;
        kind = draft.species_id(&id.1)?.into();
        draft.lists_species = true;
    }
    let mut unknown = None;
    for (key, text) in &attributes {
        let value = text.trim();
        let wrong = |expected| ReadError::value(key, value, expected);
        match (element.as_str(), key.as_str()) {
            ("life", "version") if value.parse() == Ok(VERSION) || value == "1.0" => {}
            ("life", "version") => return Err(wrong("1; a higher version needs a newer Kindred")),
            ("world", "seed") => draft.seed = Some(whole(key, value, 0, u32::MAX.into())? as u32),
            ("world", "generation") => draft.generation = whole(key, value, 0, u64::MAX)?,
            ("world", "iterations") => draft.iterations = whole(key, value, 0, MAX_ITERATIONS)?,
            ("world", "origin") => draft.counts_from_one = whole(key, value, 0, 1)? == 1,
            ("world", "edges") => draft.edges = Some(value.parse().map_err(wrong)?),
            ("world", "invasion") => {
                draft.invasion = match value.to_ascii_lowercase().as_str() {
                    "true" | "1" | "on" | "yes" => true,
                    "false" | "0" | "off" | "no" => false,
                    _ => return Err(wrong("true or false")),
                }
            }
            ("kind", "id") => {}
            ("kind", _) if let Some(property) = Property::parse(key, text)? => property.set(&mut draft.species[kind]),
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
