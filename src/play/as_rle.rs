//! For `#[serde(with)]`: keeps a world in TOML as the text of an RLE file.

use serde::{Deserialize, Deserializer, Serializer, de::Error};

use crate::{
    formats::{Format, Output, parse},
    world::World,
};

pub fn serialize<S: Serializer>(world: &World, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&Output::from(Format::Rle).to_text(world))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<World, D::Error> {
    parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
}
