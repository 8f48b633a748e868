//! Apgcodes, the names under which the Life community files objects: `xq4_153` is the glider.
//!
//! After the `_`, the cells come in strips of five rows, with `z` between them. A digit in base 32 is one column of a
//! strip, and `w`, `x` and `y` stand for runs of empty columns.

use std::collections::BTreeMap;

use super::{ReadError, draft::Draft, property::parse_rule, source::Source};

const STRIP: i32 = 5;
/// The most empty columns that a `y` and its digit stand for.
const LONGEST_GAP: u32 = 39;

/// Whether `text` is one word that starts like a code: `xs`, `xp` or `xq`, a number and `_`.
pub(super) fn is_code(text: &[u8]) -> bool {
    let word = text.trim_ascii();
    let [b'x', b's' | b'p' | b'q', rest @ ..] = word else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && rest.get(digits) == Some(&b'_') && !word.iter().any(u8::is_ascii_whitespace)
}

/// Reads a file that is one code. A rule may follow it, as in `xq4_153/b36s23`.
pub(super) fn read(source: &mut Source, draft: &mut Draft) -> Result<(), ReadError> {
    source.for_each_line(|line, _| {
        let line = String::from_utf8_lossy(line.trim_ascii());
        if line.is_empty() {
            return Ok(false);
        }
        if draft.canvas.population() > 0 {
            return Err(ReadError::new("nothing may follow an apgcode"));
        }
        let (code, rule) = line.split_once('/').map_or((&*line, None), |(code, rule)| (code, Some(rule)));
        draft.rule = rule.map(parse_rule).transpose()?;
        let expected = "a two-state code with living cells, like xq4_153";
        for (x, y) in decode(code).ok_or_else(|| ReadError::value("the apgcode", code, expected))? {
            draft.canvas.add(x.into(), y.into(), 0)?;
        }
        draft.add_credit(false, code)?;
        Ok(true)
    })
}

/// The cells that a whole code stands for, unless it is malformed or has none.
pub fn decode(code: &str) -> Option<Vec<(i32, i32)>> {
    let mut characters = code.split_once('_')?.1.chars();
    let mut cells = Vec::new();
    let mut x = 0_i32;
    let mut top = 0_i32;
    while let Some(character) = characters.next() {
        let columns = match character.to_ascii_lowercase() {
            'w' => 2,
            'x' => 3,
            'y' => 4 + characters.next()?.to_digit(36)?,
            'z' => {
                x = 0;
                top = top.checked_add(2 * STRIP)? - STRIP;
                0
            }
            digit => {
                let bits = digit.to_digit(32)?;
                cells.extend((0..STRIP).filter(|row| bits >> row & 1 == 1).map(|row| (x, top + row)));
                1
            }
        };
        x = x.checked_add_unsigned(columns)?;
    }
    (!cells.is_empty()).then_some(cells)
}

/// What follows the `_` for an object with these phases: of all their turns and flips, the shortest spelling, and of
/// those the first in the alphabet.
pub fn canonical(phases: impl IntoIterator<Item = Vec<(i32, i32)>>) -> String {
    let spellings = phases.into_iter().flat_map(|cells| {
        (0..8).map(move |way| spell(&cells.iter().map(|&cell| oriented(cell, way)).collect::<Vec<_>>()))
    });
    spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default()
}

fn oriented((x, y): (i32, i32), way: u8) -> (i32, i32) {
    let x = if way & 1 == 0 { x } else { -x };
    let y = if way & 2 == 0 { y } else { -y };
    if way & 4 == 0 { (x, y) } else { (y, x) }
}

fn spell(cells: &[(i32, i32)]) -> String {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let mut columns = BTreeMap::<_, u32>::new();
    for &(x, y) in cells {
        *columns.entry(((y - top) / STRIP, x - left)).or_default() |= 1 << ((y - top) % STRIP);
    }
    let mut text = String::new();
    let mut next = (0, 0);
    for ((strip, x), bits) in columns {
        while next.0 < strip {
            text.push('z');
            next = (next.0 + 1, 0);
        }
        push_gap(&mut text, (x - next.1) as u32);
        text.extend(char::from_digit(bits, 32));
        next.1 = x + 1;
    }
    text
}

fn push_gap(text: &mut String, mut columns: u32) {
    while columns > 0 {
        let gap = columns.min(LONGEST_GAP);
        text.push(['0', 'w', 'x', 'y'][gap.min(4) as usize - 1]);
        text.extend(gap.checked_sub(4).and_then(|more| char::from_digit(more, 36)));
        columns -= gap;
    }
}
