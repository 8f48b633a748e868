//! Reads the lines around an RLE pattern: comments, position, size and rule.

use std::io::BufRead;

use quick_xml::{Reader, events::Event};

use super::{TAG_MARK, body::Body};
use crate::{
    formats::{
        ReadError,
        draft::{Draft, Placement},
        error::{point, quote, whole},
        source::Source,
        tags::{self, parse_rule},
    },
    world::{Edges, MAX_SIDE, MAX_SPECIES},
};

/// Whether a line starts like `x = 3`.
pub fn is_header(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'x' | b'X', rest @ ..] if rest.trim_ascii_start().starts_with(b"="))
}

pub fn read(source: &mut Source, draft: &mut Draft) -> Result<(), ReadError> {
    read_lines(source, draft).map_err(|error| error.at(source.lines_read))?;
    // Golly shows whatever follows the pattern as comments.
    source.for_each_line(|line, _| {
        match line.trim_ascii() {
            [] => {}
            [b'#', b'C' | b'c' | b'D', b' ', text @ ..] | text => draft.add_comment(&String::from_utf8_lossy(text))?,
        }
        Ok(false)
    })
}

fn read_lines(source: &mut Source, draft: &mut Draft) -> Result<(), ReadError> {
    let (mut line, mut body, mut has_ended) = (Vec::new(), None, false);
    while !has_ended {
        source.end_token();
        while let Some(b' ' | b'\t') = source.fill_buf()?.first() {
            source.consume(1);
        }
        match source.fill_buf()?.first() {
            None => break,
            Some(b'#' | b'\n' | b'\r') => {
                source.read_line(&mut line)?;
                comment(&line, draft)?;
            }
            Some(b'x' | b'X') if body.is_none() && draft.header_line.is_none() => {
                source.read_line(&mut line)?;
                if is_header(&line) {
                    draft.header_line = Some(source.lines_read);
                    header(&String::from_utf8_lossy(&line), draft)?;
                } else {
                    has_ended = body.insert(Body::new(draft)).read_line(&line, &mut draft.sketch)?;
                }
            }
            // Rows stream, since a whole pattern may be on one line.
            Some(_) => has_ended = body.get_or_insert_with(|| Body::new(draft)).stream(source, &mut draft.sketch)?,
        }
    }
    if !has_ended && draft.header_line.is_some() {
        // Others leave out the closing mark, but a file with our settings in it was written with one.
        if draft.seed.is_some() {
            return Err(ReadError::new("the file is cut short: the pattern does not end in \"!\""));
        }
        draft.warnings.push("the pattern does not end in \"!\"; is the file cut short?".into());
    }
    match body {
        Some(body) => body.finish(&mut draft.sketch),
        None if draft.header_line.is_some() => Ok(()),
        None => Err(ReadError::new("the file has only comments; a pattern like \"bo$2bo$3o!\" must follow")),
    }
}

fn comment(line: &[u8], draft: &mut Draft) -> Result<(), ReadError> {
    let line = String::from_utf8_lossy(line.trim_ascii());
    if let Some(fields) = line.strip_prefix("#CXRLE") {
        return extended(fields, draft);
    }
    let (mark, text) = line.split_at_checked(2).unwrap_or((&line, ""));
    let text = text.strip_prefix(' ').unwrap_or(text);
    match mark {
        "" => Ok(()),
        "#C" if text.starts_with(TAG_MARK) => match Reader::from_str(&text[TAG_MARK.len() - 1..]).read_event() {
            Ok(Event::Empty(tag)) => {
                if let Some(key) = tags::read(&tag, draft)? {
                    draft.has_extras = true;
                    if draft.warnings.is_empty() {
                        draft.warnings.push(format!("ignored the unknown setting {}", quote(&key)));
                    }
                }
                Ok(())
            }
            _ => Err(ReadError::value("a kindred line", text, "one tag, like kindred <world seed=\"7\"/>")),
        },
        "#N" | "#O" => draft.add_credit(mark == "#O", text.trim()),
        "#C" | "#c" | "#D" | "# " => draft.add_comment(text),
        "#r" if line.starts_with("#r ") => rule(text, draft),
        _ => draft.add_comment(&line[1..]),
    }
}

/// `Pos=x,y Gen=n`
fn extended(fields: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let value = |key: &str| {
        let rest = fields.split_once(key)?.1.trim_start().trim_start_matches('=');
        Some(["Pos", "Gen"].iter().fold(rest, |rest, next| rest.split(next).next().unwrap_or(rest)))
    };
    if let Some(text) = value("Pos") {
        let (x, y) = point("Pos", text)?;
        draft.placement = Placement::At(x, y);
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
    (draft.rule, draft.declared_species) = match name.trim().to_ascii_lowercase().strip_prefix("kindred") {
        Some(count) => (None, Some(whole("the number of species in the rule", count, 1, MAX_SPECIES as u64)?)),
        None => (Some(parse_rule(name.trim())?), Some(1)),
    };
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
        size => (draft.bounds, draft.edges) = (Some(size), Some(edges)),
    }
    Ok(())
}
