//! XML as a stream of elements and values, with everything else stepped over.

use quick_xml::{
    Error, Reader,
    escape::resolve_xml_entity,
    events::{BytesStart, Event},
};

use crate::formats::{
    ReadError,
    error::{excerpt, quote},
    source::Source,
};

const MAX_DEPTH: usize = 64;
const MAX_VALUE: usize = 4096;

pub struct Events<'s, 'a> {
    reader: Reader<&'s mut Source<'a>>,
    depth: usize,
    /// Whether a comment, a DOCTYPE, an instruction or stray text went by.
    pub skipped_some: bool,
}

impl<'s, 'a> Events<'s, 'a> {
    pub fn new(source: &'s mut Source<'a>) -> Self {
        let mut reader = Reader::from_reader(source);
        reader.config_mut().expand_empty_elements = true;
        Self { reader, depth: 0, skipped_some: false }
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
        buffer.clear();
        self.source().end_token();
        match self.reader.read_event_into(buffer) {
            // quick-xml takes the end of the file for the end of the document, wherever it comes.
            Ok(Event::Eof) if self.depth > 0 => Err(ReadError::new("the file is cut short: it ends before </life>")),
            event => event.map_err(malformed),
        }
    }
}

#[cold]
fn malformed(error: Error) -> ReadError {
    ReadError::new(match error {
        Error::Io(error) => error.to_string(),
        Error::Encoding(_) => {
            "the text is not UTF-8; save the file as UTF-8, or as UTF-16 with a byte order mark".into()
        }
        error => format!("malformed XML: {}", excerpt(&error.to_string(), 160)),
    })
}
