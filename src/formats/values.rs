//! Numbers, switches and points, read from text or refused with what would be right.

use super::{ReadError, grouped};

/// Parses a whole number, or says what range it must be in.
pub fn parse_whole(what: &str, text: &str, least: u64, most: u64) -> Result<u64, ReadError> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| {
        ReadError::value(what, text.trim(), format_args!("a whole number from {least} to {}", grouped(most)))
    })
}

pub fn parse_bool(what: &str, text: &str) -> Result<bool, ReadError> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "on" | "yes" => Ok(true),
        "false" | "0" | "off" | "no" => Ok(false),
        _ => Err(ReadError::value(what, text, "true or false")),
    }
}

/// Parses `x,y` or `x y`.
pub fn parse_point(what: &str, text: &str) -> Result<(i64, i64), ReadError> {
    let mut numbers = text.split([',', ' ', '\t']).filter(|part| !part.is_empty()).map(str::parse::<i32>);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Ok((x.into(), y.into())),
        _ => Err(ReadError::value(
            what,
            text.trim(),
            "two whole numbers, x and y, within the limit of 1,073,741,824 each way",
        )),
    }
}
