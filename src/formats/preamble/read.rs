//! Reads comments, settings and the rule.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use super::TAG_MARK;
use crate::{
    formats::{
        ReadError, Warning, draft::Draft, golly_rule::GollyRule, property::parse_rule, quote, tags, values::parse_whole,
    },
    world::{Edges, MAX_SIDE, MAX_SPECIES},
};

/// A line that starts with `#`, or is blank.
pub fn comment(line: &[u8], number: u64, draft: &mut Draft) -> Result<(), ReadError> {
    let line = String::from_utf8_lossy(line.trim_ascii());
    let (mark, text) = line.split_at_checked(2).unwrap_or((&line, ""));
    let text = text.strip_prefix(' ').unwrap_or(text);
    match mark {
        "" => Ok(()),
        "#C" if text.starts_with(TAG_MARK) => settings(text, number, draft),
        "#N" | "#O" => draft.add_credit(mark == "#O", text.trim()),
        "#C" | "#c" | "#D" | "# " => draft.add_comment(text),
        "#r" if line.starts_with("#r ") => rule(text, draft),
        _ => draft.add_comment(&line[1..]),
    }
}

/// `kindred <world seed="7"/>`, or `kindred <kind id="2"><eats id="1"/></kind>`
fn settings(text: &str, line: u64, draft: &mut Draft) -> Result<(), ReadError> {
    let mut reader = Reader::from_str(&text[TAG_MARK.len() - 1..]);
    reader.config_mut().trim_text(true);
    let mut depth = 0;
    loop {
        match reader.read_event() {
            Ok(Event::Empty(tag)) => setting(&tag, line, draft)?,
            Ok(Event::Start(tag)) => {
                setting(&tag, line, draft)?;
                depth += 1;
            }
            Ok(Event::End(_)) => depth -= 1,
            _ => return Err(ReadError::value("a kindred line", text, "one tag, like kindred <world seed=\"7\"/>")),
        }
        if depth == 0 {
            draft.open_kind = None;
            return Ok(());
        }
    }
}

fn setting(tag: &BytesStart, line: u64, draft: &mut Draft) -> Result<(), ReadError> {
    let has_warned = draft.warnings.iter().any(|warning| matches!(warning, Warning::Ignored { .. }));
    if let Some(key) = tags::read(tag, line, draft)?.filter(|_| !has_warned) {
        draft.warnings.push(Warning::Ignored { first: format!("setting {}", quote(&key)), others: 0 });
    }
    Ok(())
}

pub fn rule(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let (name, grid) = text.split_once(':').unwrap_or((text, ""));
    let plain = name.trim().to_ascii_lowercase();
    let unmarked = ["history", "super"].iter().find_map(|family| plain.strip_suffix(family)?.parse().ok());
    draft.declared_species = Some(1);
    draft.rule = None;
    draft.golly_rule = None;
    if let Some(count) = plain.strip_prefix("kindred") {
        draft.declared_species = Some(parse_whole("the number of species in the rule", count, 1, MAX_SPECIES as u64)?);
    } else if unmarked.is_some() {
        draft.rule = unmarked;
        draft.warnings.retain(|warning| *warning != Warning::MarkingsDropped);
        draft.warnings.push(Warning::MarkingsDropped);
    } else if let Some(rule) = GollyRule::parse(name.trim())? {
        draft.declared_species = Some(rule.species() as u64);
        draft.golly_rule = Some(rule);
    } else {
        draft.rule = Some(parse_rule(name.trim())?);
    }
    bounded_grid(grid.trim(), draft)
}

/// `P30,20` or `T30,20`
fn bounded_grid(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let refuse = |topology: &str| {
        let message =
            format!("the grid {} is {topology}; only a plane (:P30,20) or a torus (:T30,20) is supported", quote(text));
        Err(ReadError::new(message))
    };
    let edges = match text.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(()),
        Some(b'T') if text.contains(['+', '-']) => return refuse("a shifted torus"),
        Some(b'T') => Edges::Wrap,
        Some(b'P') => Edges::Wall,
        Some(b'K') => return refuse("a Klein bottle"),
        Some(b'C') => return refuse("a cross-surface"),
        Some(b'S') => return refuse("a sphere"),
        Some(_) => return refuse("of an unknown topology"),
    };
    let (width, height) = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..]));
    let side = |what, text| parse_whole(what, text, 0, MAX_SIDE.into()).map(|side| side as u32);
    match (side("the grid's width", width)?, side("the grid's height", height)?) {
        (0, 0) => {}
        (0, _) | (_, 0) => return refuse(if edges == Edges::Wrap { "an infinite tube" } else { "an infinite strip" }),
        size => {
            draft.bounds = Some(size);
            draft.edges = Some(edges);
        }
    }
    Ok(())
}
