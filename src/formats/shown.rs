//! Text and numbers as messages show them.

/// Text from a file as it may be shown: in quotes, cut short, with nothing that a terminal would act on.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text, 60))
}

/// At most `most` characters of `text`, with control characters spelled out.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for character in text.chars().take(most) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    if text.chars().nth(most).is_some() {
        shown.push('…');
    }
    shown
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}
