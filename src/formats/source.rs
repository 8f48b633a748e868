//! The bytes of a file as the readers see them: unpacked, in UTF-8, with line numbers and limits on wasted input.

use std::io::{self, BufRead, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use quick_xml::{Reader, events::Event};

use super::ReadError;
use crate::world::Progress;

/// The longest line, tag, comment or value.
const MAX_TOKEN: usize = 1 << 20;
/// The most input that may go by without a new organism or row. This is what ends an endless gzip.
const MAX_IDLE: usize = 32 << 20;
const CHUNK: usize = 64 << 10;

pub struct Source<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    position: usize,
    end: usize,
    /// Line breaks in everything before `buffer[counted]`.
    breaks: u64,
    counted: usize,
    /// Lines handed out by [`Self::read_line`].
    pub lines_read: u64,
    /// Whether a U+FFFD may stand for bytes that could not be read: a line is not UTF-8, or the file was converted.
    pub may_be_garbled: bool,
    token_bytes: usize,
    idle_bytes: usize,
}

impl<'a> Source<'a> {
    /// Starts with enough in [`Self::head`] to tell the format.
    pub fn new(input: impl Read + 'a, progress: &'a Progress) -> io::Result<Self> {
        let (magic, input) = peek(progress.watch(input), 2)?;
        let input: Box<dyn Read> =
            if magic == [0x1f, 0x8b] { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) };
        let (start, input) = peek(input, 256)?;
        let mut decoder = DecodeReaderBytesBuilder::new();
        let declared = declared_encoding(&start);
        let encoding = Encoding::for_bom(&start).map(|(encoding, _)| encoding).or(declared);
        decoder.encoding(declared).bom_override(true).utf8_passthru(true).strip_bom(true);
        let mut input = Box::new(decoder.build(input));
        let mut buffer = Vec::new();
        let end = input.by_ref().take(MAX_TOKEN as u64).read_to_end(&mut buffer)?;
        buffer.resize(end.max(CHUNK), 0);
        Ok(Self {
            input,
            buffer,
            position: 0,
            end,
            breaks: 0,
            counted: 0,
            lines_read: 0,
            may_be_garbled: encoding.is_some_and(|encoding| encoding != UTF_8),
            token_bytes: 0,
            idle_bytes: 0,
        })
    }

    pub fn head(&self) -> &[u8] {
        &self.buffer[self.position..self.end]
    }

    /// Restarts the limit on one token.
    #[inline]
    pub fn end_token(&mut self) {
        self.token_bytes = 0;
    }

    /// Restarts the limit on input that adds nothing to the world.
    #[inline]
    pub fn made_progress(&mut self) {
        self.idle_bytes = 0;
    }

    /// The line of the next byte, for readers that do not go line by line.
    pub fn line(&mut self) -> u64 {
        self.breaks += memchr::memchr_iter(b'\n', &self.buffer[self.counted..self.position]).count() as u64;
        self.counted = self.position;
        self.breaks + 1
    }

    /// Reads a line that ends in LF, CRLF or CR, without its ending. Returns false at the end of the file.
    pub fn read_line(&mut self, line: &mut Vec<u8>) -> Result<bool, ReadError> {
        line.clear();
        self.end_token();
        self.lines_read += 1;
        loop {
            let bytes = self.fill_buf()?;
            if bytes.is_empty() {
                self.may_be_garbled |= str::from_utf8(line).is_err();
                return Ok(!line.is_empty());
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let len = end.unwrap_or(bytes.len());
            let ending = end.map(|end| bytes[end]);
            line.extend_from_slice(&bytes[..len]);
            self.consume(len + usize::from(ending.is_some()));
            if ending == Some(b'\r') && self.fill_buf()?.first() == Some(&b'\n') {
                self.consume(1);
            }
            if ending.is_some() {
                self.may_be_garbled |= str::from_utf8(line).is_err();
                return Ok(true);
            }
        }
    }

    /// Hands each line to `take`, which says whether it added to the world, and gives errors their line.
    pub fn for_each_line(
        &mut self,
        mut take: impl FnMut(&[u8], u64) -> Result<bool, ReadError>,
    ) -> Result<(), ReadError> {
        let mut line = Vec::new();
        while self.read_line(&mut line).map_err(|error| error.at(self.lines_read))? {
            if take(&line, self.lines_read).map_err(|error| error.at(self.lines_read))? {
                self.made_progress();
            }
        }
        Ok(())
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.line();
        if self.token_bytes > MAX_TOKEN {
            return Err(io::Error::other("one line, tag or value is longer than the limit of 1 MiB"));
        }
        if self.idle_bytes > MAX_IDLE {
            return Err(io::Error::other("the limit of 32 MiB went by without a new organism or row"));
        }
        self.end = self.input.read(&mut self.buffer[..CHUNK])?;
        self.position = 0;
        self.counted = 0;
        self.token_bytes += self.end;
        self.idle_bytes += self.end;
        Ok(())
    }
}

/// The first bytes of `input`, and all of it again.
fn peek(mut input: impl Read, len: u64) -> io::Result<(Vec<u8>, impl Read)> {
    let mut start = Vec::new();
    input.by_ref().take(len).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(input)))
}

/// The encoding that an XML declaration names, unless that is UTF-8, which the readers check themselves.
fn declared_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(start.trim_ascii_start());
    let Ok(Event::Decl(declaration)) = Reader::from_str(&start).read_event() else { return None };
    // A declaration that could be read as ASCII is wrong to say UTF-16, and `output_encoding` makes that UTF-8.
    let encoding = Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?.output_encoding();
    (encoding != UTF_8 && !start.starts_with('\u{feff}')).then_some(encoding)
}

impl Read for Source<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(out).inspect(|&read| self.consume(read))
    }
}

impl BufRead for Source<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position == self.end {
            self.refill()?;
        }
        Ok(self.head())
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.position += amount;
    }
}
