//! Tells by their looks the lines that turn up in RLE files: headers, runs, pictures and words.

/// Whether a line starts like `x = 3`.
pub fn is_header(line: &[u8]) -> bool {
    let [b'x' | b'X', rest @ ..] = line.trim_ascii_start() else { return false };
    let value = rest.trim_ascii_start().strip_prefix(b"=").map(<[u8]>::trim_ascii_start);
    value.is_some_and(|value| value.first().is_some_and(u8::is_ascii_digit) || value.contains(&b'='))
}

/// Whether it goes on to a second field, as a sentence about `x` does not.
pub fn is_whole_header(line: &[u8]) -> bool {
    is_header(line) && memchr::memchr_iter(b'=', line).nth(1).is_some()
}

/// Whether a line reads as runs with a living cell. So does a word like `LOOK!`.
pub fn may_be_runs(line: &[u8]) -> bool {
    let runs = line.split(|&byte| byte == b'!').next().unwrap_or(line);
    let has_rows = runs.contains(&b'$');
    // Too many words are made of the letters from `p` on.
    let is_alive = |byte: &u8| matches!(byte, b'o' | b'A'..=b'X') || (has_rows && matches!(byte, b'p'..=b'y'));
    let is_known = |byte: &u8| is_alive(byte) || b"0123456789b.$ \t".contains(byte);
    (has_rows || runs.len() < line.len()) && runs.iter().any(is_alive) && runs.iter().all(is_known)
}

/// Whether a line is runs of cells, as against words.
fn is_runs(line: &[u8]) -> bool {
    let starts_like_runs = matches!(line, [b'0'..=b'9' | b'.' | b'b' | b'o', ..]);
    may_be_runs(line) && !line.contains(&b' ') && (starts_like_runs || line.contains(&b'$'))
}

fn is_picture_row(line: &[u8]) -> bool {
    line.iter().all(|byte| b".- \tOo*Xx@#".contains(byte))
}

/// Whether a line is a row of a picture with a living cell in it.
pub fn is_picture(line: &[u8]) -> bool {
    // With no dot beside it, `#` is a comment's.
    let is_alive = |byte: &u8| b"Oo*Xx@".contains(byte) || (*byte == b'#' && line.contains(&b'.'));
    is_picture_row(line) && line.iter().any(is_alive)
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii)
}

/// Whether a file that starts with `head` has a header, perhaps below some words, before any runs.
pub fn has_header(head: &[u8]) -> bool {
    memchr::memchr(b'=', head).is_some() && lines(head).take_while(|line| !is_runs(line)).any(is_whole_header)
}

/// Whether several rows of a picture stand where the runs should. Read as runs, they would join into one row.
pub fn starts_with_picture(head: &[u8]) -> bool {
    let header = has_header(head).then(|| lines(head).position(is_whole_header)).flatten();
    let mut body = lines(head).skip(header.map_or(0, |at| at + 1)).filter(|line| !matches!(line, [] | [b'#', ..]));
    let mut rows = body.clone().take_while(|line| is_picture_row(line));
    rows.clone().count() > 1 && rows.any(is_picture) && !body.any(|line| line.contains(&b'$'))
}
