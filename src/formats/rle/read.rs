//! Reads the lines around an RLE pattern: comments, position, size and rule.

use std::io::BufRead;

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use super::{
    TAG_MARK,
    body::{Body, States},
    looks::{has_header, is_header, is_picture, is_whole_header, may_be_runs, starts_with_picture},
};
use crate::{
    formats::{
        ReadError, Warning,
        draft::{Anchor, Draft},
        error::{point, quote, whole},
        golly_rule::GollyRule,
        property::parse_rule,
        source::Source,
        tags,
    },
    world::{Edges, MAX_SIDE, MAX_SPECIES},
};

pub fn read(source: &mut Source, draft: &mut Draft) -> Result<(), ReadError> {
    let is_drawn = starts_with_picture(source.head());
    let outcome = read_pattern(source, draft).map_err(|error| error.at(source.lines_read));
    // A header may say that the lines are one long row.
    if is_drawn && draft.header.1 != 1 {
        let header = if draft.header_line.is_some() { " and remove its \"x =\" line" } else { "" };
        return Err(ReadError::new(format!(
            "this looks like a picture of cells and not RLE; name the file .cells{header}"
        )));
    }
    outcome?;
    // Golly shows whatever follows the pattern as comments.
    let is_empty = draft.canvas.population() == 0;
    source.for_each_line(|line, _| match line.trim_ascii() {
        [] => Ok(false),
        cells if is_empty && (may_be_runs(cells) || is_picture(cells) || is_header(cells)) => {
            Err(ReadError::new("a \"!\" ended the pattern before these cells; comments in RLE start with #C"))
        }
        [b'#', b'C' | b'c' | b'D', b' ', text @ ..] | text => {
            draft.add_comment(&String::from_utf8_lossy(text)).map(|()| false)
        }
    })
}

/// Reads up to the closing `!`.
fn read_pattern(source: &mut Source, draft: &mut Draft) -> Result<(), ReadError> {
    let mut line = Vec::new();
    let mut awaits_header = has_header(source.head());
    let mut body = None;
    let mut has_ended = false;
    while !has_ended {
        source.end_token();
        while let Some(b' ' | b'\t') = source.fill_buf()?.first() {
            source.consume(1);
        }
        let Some(&first) = source.fill_buf()?.first() else { break };
        let may_be_header = matches!(first, b'x' | b'X') && body.is_none() && draft.header_line.is_none();
        if !(awaits_header || may_be_header || matches!(first, b'#' | b'\n' | b'\r')) {
            // Rows stream, since a whole pattern may be on one line.
            has_ended = body.get_or_insert_with(|| Body::new(states(draft))).stream(source, &mut draft.canvas)?;
            continue;
        }
        source.read_line(&mut line)?;
        match line.trim_ascii() {
            [] | [b'#', ..] => comment(&line, source.lines_read, draft)?,
            text if is_whole_header(text) || (is_header(text) && !awaits_header) => {
                awaits_header = false;
                draft.header_line = Some(source.lines_read);
                header(&String::from_utf8_lossy(text), draft)?;
            }
            [b'!', words @ ..] | words if awaits_header => draft.add_description(words)?,
            runs => has_ended = body.insert(Body::new(states(draft))).read_line(runs, &mut draft.canvas)?,
        }
    }
    if !has_ended && draft.header_line.is_some() {
        // Others leave out the closing mark, but a file with our settings in it was written with one.
        if draft.seed.is_some() {
            return Err(ReadError::new("the file is cut short: the pattern does not end in \"!\""));
        }
        draft.warnings.push(Warning::CutShort);
    }
    match body {
        Some(body) => body.finish(has_ended, &mut draft.canvas),
        None if draft.header_line.is_some() => Ok(()),
        None => Err(ReadError::new("the file has only comments; a pattern like \"bo$2bo$3o!\" must follow")),
    }
}

fn states(draft: &Draft) -> States {
    if draft.warnings.contains(&Warning::MarkingsDropped) {
        States::Marked
    } else {
        States::Species(draft.declared_species.map_or(MAX_SPECIES, |count| count as usize))
    }
}

fn comment(line: &[u8], number: u64, draft: &mut Draft) -> Result<(), ReadError> {
    let line = String::from_utf8_lossy(line.trim_ascii());
    if let Some(fields) = line.strip_prefix("#CXRLE") {
        return extended(fields, draft);
    }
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

/// `Pos=x,y Gen=n`
fn extended(fields: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let value = |key: &str| {
        let rest = fields.split_once(key)?.1.trim_start().trim_start_matches('=');
        Some(["Pos", "Gen"].iter().fold(rest, |rest, next| rest.split(next).next().unwrap_or(rest)))
    };
    if let Some(text) = value("Pos") {
        let (x, y) = point("Pos", text)?;
        draft.anchor = Anchor::At(x, y);
    }
    if let Some(text) = value("Gen") {
        draft.generation = whole("Gen", text, 0, u64::MAX)?;
    }
    Ok(())
}

/// `x = 3, y = 3, rule = B3/S23`
fn header(line: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let at_rule = line.to_ascii_lowercase().find("rule").unwrap_or(line.len());
    let size = line[..at_rule].to_ascii_lowercase();
    let fields: Vec<&str> = size.split([',', ';', '=', ' ', '\t']).filter(|field| !field.is_empty()).collect();
    let side = |what, text| whole(what, text, 0, u32::MAX.into()).map(|side| side as u32);
    draft.header = match fields[..] {
        ["x", x, "y", y] => (side("x", x)?, side("y", y)?),
        _ => return Err(ReadError::value("the header", line, "like \"x = 3, y = 3, rule = B3/S23\"")),
    };
    match line[at_rule..].get("rule".len()..).map(|text| text.trim_matches([' ', '\t', '=', ','])) {
        None | Some("") => Ok(()),
        Some(text) => rule(text, draft),
    }
}

fn rule(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let (name, grid) = text.split_once(':').unwrap_or((text, ""));
    let plain = name.trim().to_ascii_lowercase();
    let unmarked = ["history", "super"].iter().find_map(|family| plain.strip_suffix(family)?.parse().ok());
    draft.declared_species = Some(1);
    draft.rule = None;
    draft.golly_rule = None;
    if let Some(count) = plain.strip_prefix("kindred") {
        draft.declared_species = Some(whole("the number of species in the rule", count, 1, MAX_SPECIES as u64)?);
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
    let side = |what, text| whole(what, text, 0, MAX_SIDE.into()).map(|side| side as u32);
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
