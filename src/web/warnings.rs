//! A reader's warnings as the API gives them.

use std::fmt::Write;

use axum::{http::HeaderValue, response::Response};
use serde::{Deserialize, Serialize};

use crate::formats::{Warning, excerpt};

/// Clients refuse an answer with long headers, some from 16 KiB.
const MAX_HEADER: usize = 8 << 10;

#[derive(Clone, Deserialize, Serialize)]
pub struct Note {
    code: String,
    message: String,
}

impl Note {
    pub fn of(warning: &Warning) -> Self {
        let code = if matches!(warning, Warning::CutShort) { "cut-short" } else { "other" };
        Self { code: code.into(), message: excerpt(&warning.to_string(), 400) }
    }
}

/// Adds as many as fit to the `Kindred-Warnings` header, since a file in the body has no place for them.
pub fn attach(notes: &[Note], response: &mut Response) {
    let mut lists = (1..=notes.len()).rev().map(|count| ascii_json(&notes[..count]));
    if let Some(Ok(value)) = lists.find(|list| list.len() <= MAX_HEADER).map(HeaderValue::try_from) {
        response.headers_mut().insert("kindred-warnings", value);
    }
}

/// Clients disagree on what other bytes in a header mean.
fn ascii_json(notes: &[Note]) -> String {
    let mut text = String::new();
    for unit in serde_json::to_string(notes).unwrap_or_default().encode_utf16() {
        match unit {
            0x20..0x7f => text.push(char::from(unit as u8)),
            _ => _ = write!(text, "\\u{unit:04x}"),
        }
    }
    text
}
