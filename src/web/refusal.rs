//! A request that is turned down, and what the client can do about it.

use std::fmt::Display;

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use serde_json::json;

use super::answer::with_type;
use crate::formats::{self, ReadError, excerpt};

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    /// Names no option, so that the page can show it.
    reason: String,
    remedy: Option<ApiRemedy>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ApiRemedy {
    CountFromOne,
    GiveSize,
    AllowMoreMemory,
    FewerIterations,
}

impl ApiRemedy {
    fn advice(self) -> &'static str {
        match self {
            Self::CountFromOne => "try ?origin=1",
            Self::GiveSize => "?size=WxH or ?size=fit gives the world another size",
            Self::AllowMoreMemory => "the server's limit is fixed, but `kindred run` takes larger worlds",
            Self::FewerIterations => "ask for fewer with ?iterations=N",
        }
    }
}

impl Refusal {
    pub fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into(), remedy: None }
    }

    pub fn bad(reason: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, excerpt(&reason.to_string(), 400))
    }

    pub fn too_large(reason: impl Into<String>) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, reason)
    }

    pub fn with(self, remedy: ApiRemedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    pub fn to_json(&self) -> String {
        let reason = &self.reason;
        let answer = match self.remedy {
            Some(remedy) => {
                json!({"error": format!("{reason}; {}", remedy.advice()), "reason": reason, "remedy": remedy})
            }
            None => json!({"error": reason}),
        };
        answer.to_string()
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        let remedy = error.remedy.map(|remedy| match remedy {
            formats::Remedy::CountFromOne => ApiRemedy::CountFromOne,
            formats::Remedy::GiveSize => ApiRemedy::GiveSize,
            formats::Remedy::AllowMoreMemory => ApiRemedy::AllowMoreMemory,
        });
        Self { remedy, ..Self::bad(&error) }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, with_type("application/json", self.to_json())).into_response()
    }
}
