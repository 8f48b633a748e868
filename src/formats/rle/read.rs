//! Reads the lines around an RLE pattern: comments, position, size and rule.

use std::io::BufRead;

use super::{
    body::Body,
    looks::{has_header, is_header, is_picture, is_whole_header, may_be_runs, starts_with_picture},
};
use crate::{
    formats::{
        ReadError, Warning,
        draft::{Anchor, Draft},
        preamble::{
            States,
            read::{comment, rule},
        },
        source::Source,
        values::{parse_point, parse_whole},
    },
    world::PLANE_REACH,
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
            has_ended = body.get_or_insert_with(|| Body::new(States::of(draft))).stream(source, &mut draft.canvas)?;
            continue;
        }
        source.read_line(&mut line)?;
        match line.trim_ascii() {
            text if let Some(fields) = text.strip_prefix(b"#CXRLE") => {
                extended(&String::from_utf8_lossy(fields), draft)?
            }
            [] | [b'#', ..] => comment(&line, source.lines_read, draft)?,
            text if is_whole_header(text) || (is_header(text) && !awaits_header) => {
                awaits_header = false;
                draft.header_line = Some(source.lines_read);
                header(&String::from_utf8_lossy(text), draft)?;
            }
            [b'!', words @ ..] | words if awaits_header => draft.add_description(words)?,
            runs => has_ended = body.insert(Body::new(States::of(draft))).read_line(runs, &mut draft.canvas)?,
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

/// `Pos=x,y Gen=n`
fn extended(fields: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let value = |key: &str| {
        let rest = fields.split_once(key)?.1.trim_start().trim_start_matches('=');
        Some(["Pos", "Gen"].iter().fold(rest, |rest, next| rest.split(next).next().unwrap_or(rest)))
    };
    if let Some(text) = value("Pos") {
        let (x, y) = parse_point("Pos", text)?;
        draft.anchor = Anchor::At(x, y);
    }
    if let Some(text) = value("Gen") {
        draft.generation = parse_whole("Gen", text, 0, u64::MAX)?;
    }
    Ok(())
}

/// `x = 3, y = 3, rule = B3/S23`
fn header(line: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let at_rule = line.to_ascii_lowercase().find("rule").unwrap_or(line.len());
    let size = line[..at_rule].to_ascii_lowercase();
    let fields: Vec<&str> = size.split([',', ';', '=', ' ', '\t']).filter(|field| !field.is_empty()).collect();
    let side = |what, text| parse_whole(what, text, 0, u32::MAX.into()).map(|side| side as u32);
    draft.header = match fields[..] {
        ["x", x, "y", y] => (side("x", x)?, side("y", y)?),
        _ => return Err(ReadError::value("the header", line, "like \"x = 3, y = 3, rule = B3/S23\"")),
    };
    if draft.header.0.max(draft.header.1) > PLANE_REACH {
        // Rows start at 0 wherever they lie, so these would overhang a canvas around there.
        draft.canvas.centre_on((PLANE_REACH.into(), PLANE_REACH.into()));
    }
    match line[at_rule..].get("rule".len()..).map(|text| text.trim_matches([' ', '\t', '=', ','])) {
        None | Some("") => Ok(()),
        Some(text) => rule(text, draft),
    }
}
