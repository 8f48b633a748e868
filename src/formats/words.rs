//! The labels, names and comments that a file can hold.

use super::ReadError;

/// The longest label or species name, in characters.
pub const MAX_NAME: usize = 256;
/// The longest comment line, in bytes. Escaped, it still fits in one token.
const MAX_COMMENT: usize = 64 << 10;

/// Whether XML can hold a character.
pub fn is_storable(character: char) -> bool {
    !matches!(character, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with what no file could hold replaced.
pub fn storable(text: &str) -> String {
    text.replace(|character| !is_storable(character), "\u{fffd}")
}

pub fn checked_name(what: &str, text: &str) -> Result<String, ReadError> {
    if text.trim().chars().nth(MAX_NAME).is_some() || !text.chars().all(is_storable) {
        return Err(ReadError::value(what, text, "plain text within the limit of 256 characters"));
    }
    Ok(text.into())
}

pub fn checked_comment(text: &str) -> Result<String, ReadError> {
    let text = storable(text);
    if text.len() > MAX_COMMENT {
        return Err(ReadError::value("a comment", &text, "within the limit of 64 KiB"));
    }
    Ok(text)
}
