//! XML as a stream of elements and values, with everything else stepped over.

use std::io::BufRead;

use quick_xml::{
    Error, Reader,
    escape::resolve_xml_entity,
    events::{BytesEnd, BytesStart, Event},
};

use crate::formats::{ReadError, excerpt, quote, source::Source};

const MAX_DEPTH: usize = 64;
const MAX_VALUE: usize = 4096;

pub struct Events<'s, 'a> {
    reader: Reader<&'s mut Source<'a>>,
    depth: usize,
    /// Whether the open element is an empty one, whose end is still to be reported.
    closes_itself: bool,
    /// Whether a comment, a DOCTYPE, an instruction or stray text went by.
    pub skipped_some: bool,
}

impl<'s, 'a> Events<'s, 'a> {
    pub fn new(source: &'s mut Source<'a>) -> Self {
        Self { reader: Reader::from_reader(source), depth: 0, closes_itself: false, skipped_some: false }
    }

    pub fn source(&mut self) -> &mut Source<'a> {
        self.reader.get_mut()
    }

    /// Hands the next child of the open element to `take`; `None` once that element, or a whole file, has ended.
    #[inline]
    pub fn child<T>(
        &mut self,
        buffer: &mut Vec<u8>,
        take: impl FnOnce(&BytesStart) -> T,
    ) -> Result<Option<T>, ReadError> {
        self.reader.config_mut().trim_text_start = true;
        loop {
            match self.next(buffer)? {
                Event::Start(tag) => {
                    self.depth += 1;
                    if self.depth > MAX_DEPTH {
                        return Err(ReadError::new("elements are nested deeper than the limit of 64"));
                    }
                    return Ok(Some(take(&tag)));
                }
                Event::End(_) => {
                    self.depth -= 1;
                    return Ok(None);
                }
                Event::Eof => return Ok(None),
                Event::Decl(_) => {}
                _ => self.skipped_some = true,
            }
        }
    }

    /// Takes the next child in one go if it is just `open`, letters and digits, and `close`. Nearly all of a large
    /// file is, and as three events each it reads at a third of the speed.
    #[inline(always)]
    pub fn plain_child(&mut self, open: &str, close: &str, value: &mut String) -> bool {
        let source = self.reader.get_mut();
        let Some(text) = source.head().trim_ascii_start().strip_prefix(open.as_bytes()) else { return false };
        let len = text.iter().take(MAX_VALUE).take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let Some(rest) = text[len..].strip_prefix(close.as_bytes()).filter(|_| !self.closes_itself) else {
            return false;
        };
        value.clear();
        value.extend(text[..len].iter().copied().map(char::from));
        source.consume(source.head().len() - rest.len());
        true
    }

    /// Steps over the rest of the open element.
    pub fn skip(&mut self, buffer: &mut Vec<u8>) -> Result<(), ReadError> {
        while self.child(buffer, |_| ())?.is_some() {
            self.skip(buffer)?;
        }
        Ok(())
    }

    /// The text of the open element, up to its end.
    #[inline]
    pub fn value(&mut self, buffer: &mut Vec<u8>, value: &mut String) -> Result<(), ReadError> {
        value.clear();
        loop {
            self.reader.config_mut().trim_text_start = value.is_empty();
            match self.next(buffer)? {
                Event::Text(text) if text.contains('\r') => value.push_str(&text.xml10_content()),
                Event::Text(text) => value.push_str(&text),
                Event::CData(text) => value.push_str(&text.xml10_content()),
                Event::GeneralRef(name) => {
                    match (name.resolve_char_ref().map_err(malformed)?, resolve_xml_entity(&name)) {
                        (Some(character), _) => value.push(character),
                        (_, Some(text)) => value.push_str(text),
                        _ => {
                            return Err(ReadError::new(format!(
                                "the entity {} is never expanded; write its value instead",
                                quote(&name)
                            )));
                        }
                    }
                }
                Event::End(_) => {
                    self.depth -= 1;
                    return Ok(());
                }
                Event::Start(tag) => {
                    let found = excerpt(tag.name().as_ref(), 40);
                    return Err(ReadError::new(format!(
                        "<{found}> stands inside a value; is a closing tag missing before it?"
                    )));
                }
                _ => self.skipped_some = true,
            }
            if value.len() > MAX_VALUE {
                return Err(ReadError::value("a value", value, "within the limit of 4 KiB"));
            }
        }
    }

    #[inline]
    fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>, ReadError> {
        if std::mem::take(&mut self.closes_itself) {
            return Ok(Event::End(BytesEnd::new("")));
        }
        buffer.clear();
        self.source().end_token();
        match self.reader.read_event_into(buffer) {
            // quick-xml takes the end of the file for the end of the document, wherever it comes.
            Ok(Event::Eof) if self.depth > 0 => Err(ReadError::new("the file is cut short: it ends before </life>")),
            Ok(Event::Empty(tag)) => {
                self.closes_itself = true;
                Ok(Event::Start(tag))
            }
            event => event.map_err(malformed),
        }
    }
}

#[cold]
fn malformed(error: Error) -> ReadError {
    match error {
        Error::Io(error) => ReadError::new(error.to_string()),
        Error::Encoding(_) => {
            ReadError::new("the text is not UTF-8; save it as that, or name its encoding in <?xml encoding=\"…\"?>")
        }
        error => ReadError::malformed_xml(error),
    }
}
