//! The query string of either endpoint.

use axum::{
    extract::{FromRequestParts, Query},
    http::request::Parts,
};
use serde::{Deserialize, Serialize};

use super::Refusal;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QueryOptions {
    pub format: Option<Shape>,
    pub iterations: Option<u64>,
    pub seed: Option<u32>,
    /// These two are for files.
    pub origin: Option<Origin>,
    pub size: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Json,
    Xml,
    Rle,
}

/// Where XML coordinates start.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Origin {
    pub is_one: bool,
}

impl TryFrom<i64> for Origin {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match number {
            0 | 1 => Ok(Self { is_one: number == 1 }),
            _ => Err(format!("origin is {number}, but must be 0 or 1")),
        }
    }
}

impl From<Origin> for i64 {
    fn from(origin: Origin) -> Self {
        origin.is_one.into()
    }
}

impl<S: Sync> FromRequestParts<S> for QueryOptions {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let Query(query) = Query::try_from_uri(&parts.uri).map_err(|rejection| Refusal::bad(rejection.body_text()))?;
        Ok(query)
    }
}
