//! Answers: the headers that all have, and a world as a file.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};

use super::{Refusal, limits::MAX_ANSWER};
use crate::{
    formats::{self, Format, Output},
    world::{CellGrid, Species, World},
};

pub fn with_type(content_type: &'static str, body: impl IntoResponse) -> Response {
    let policy = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, policy),
    ];
    (headers, body).into_response()
}

pub fn as_xml(world: &World, classic: bool) -> Result<Response, Refusal> {
    let line = |(species, count): (&Species, u64)| count * (90 + 5 * species.label.as_str().len() as u64);
    if world.species().iter().zip(world.populations()).map(line).sum::<u64>() > MAX_ANSWER {
        return Err(Refusal::too_large(
            "the answer would be larger than the limit of 128 MiB, about a million organisms",
        ));
    }
    Ok(with_type("application/xml", Output { classic, ..Format::Xml.into() }.to_bytes(world)))
}

pub fn as_rle(world: &World) -> Result<Response, Refusal> {
    // An organism takes at most two letters, and the gap before it as much again.
    if world.populations().iter().sum::<u64>() * 4 > MAX_ANSWER {
        return Err(Refusal::too_large("the answer could be larger than the limit of 128 MiB"));
    }
    Ok(with_type("text/plain; charset=utf-8", Output::from(Format::Rle).to_bytes(world)))
}

/// Refuses a world whose file would not open again. JSON can hold words that files cannot, such as a huge comment.
pub fn check_readable(world: &World, format: Format) -> Result<(), Refusal> {
    let words_only = world.clone().with_grid(CellGrid::new(1, 1));
    match formats::parse(&Output::from(format).to_text(&words_only)) {
        Ok(_) => Ok(()),
        Err(error) => Err(Refusal::bad(format!("no file can hold this world: {}", error.message))),
    }
}
