//! Turns the bytes of a file into text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::paths::display;
use super::{Notice, SourceFile};

const LARGEST_FILE: u64 = 4 << 30;
const ENCODINGS: &str = "save it as UTF-8, or as UTF-16 with a byte-order mark";

/// The text of a file, with U+FFFD in place of any bytes that are not valid in its encoding.
pub struct Decoded {
    pub file: Arc<SourceFile>,
    has_replacements: bool,
}

impl Decoded {
    pub fn read(path: &Path) -> Result<Self, Notice> {
        let name = display(path);
        if let Some(text) = super::unsaved::text_of(path) {
            return Ok(Self { file: SourceFile::new(name, text), has_replacements: false });
        }
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let length = file.metadata().map_err(|error| unreadable(&name, &error))?.len();
        if length > LARGEST_FILE {
            return Err(too_large(&name));
        }
        decode(name, file, length as usize)
    }

    pub fn read_standard_input(name: String) -> Result<Self, Notice> {
        decode(name, io::stdin().lock(), 0)
    }

    /// Refuses a binary file, and UTF-16 without a byte-order mark.
    pub fn check_is_text(&self) -> Result<(), Notice> {
        match memchr::memchr(0, self.file.text.as_bytes()) {
            Some(_) => {
                Err(Notice::new(&self.file.name, format_args!("holds NUL bytes; {ENCODINGS}")))
            }
            None => Ok(()),
        }
    }

    /// Says that bytes were replaced, if any were.
    pub fn warning(&self) -> Option<Notice> {
        let offset = self.has_replacements.then(|| self.file.text.find('\u{fffd}'))??;
        let line = self.file.line_at(offset);
        let message = format_args!(
            "is not UTF-8 text, so bytes were replaced, first on line {line}; {ENCODINGS}"
        );
        Some(Notice::new(&self.file.name, message))
    }
}

/// Reads a file that says how to judge, such as a rule. No byte of it may be replaced: a rule
/// with a garbled name would match nothing, and answers are written back to their file.
pub fn read_strictly(path: &Path) -> Result<Arc<SourceFile>, Notice> {
    let decoded = Decoded::read(path)?;
    decoded.check_is_text()?;
    if decoded.has_replacements {
        return Err(Notice::new(display(path), format_args!("is not UTF-8 text; {ENCODINGS}")));
    }
    Ok(decoded.file)
}

/// For a file that is not text, and whose size the caller has checked.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Notice> {
    std::fs::read(path).map_err(|error| unreadable(&display(path), &error))
}

fn decode(name: String, source: impl Read, length: usize) -> Result<Decoded, Notice> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).map_err(|error| Notice::new(&name, error))?;
    let mut limited = source.take(LARGEST_FILE + 1);
    limited.read_to_end(&mut bytes).map_err(|error| unreadable(&name, &error))?;
    if limited.limit() == 0 {
        return Err(too_large(&name));
    }
    if let Some(archive) = archive_kind(&bytes) {
        return Err(Notice::new(name, format_args!("is {archive}; unpack it first")));
    }
    let (text, _, has_replacements) = encoding_rs::UTF_8.decode(&bytes);
    let text = match text {
        // Nothing had to change, so a large export is not held twice.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(|error| Notice::new(&name, error))?
        }
        text => text.into_owned(),
    };
    Ok(Decoded { file: SourceFile::new(name, text), has_replacements })
}

/// Whether a file starts like a zip archive. A pipe is not looked at, since that would use up its start.
pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK\x03\x04"
}

fn archive_kind(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x1f, 0x8b, ..] => Some("a gzip archive"),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some("a zip archive"),
        _ => None,
    }
}

fn unreadable(name: &str, error: &io::Error) -> Notice {
    Notice::new(name, format_args!("cannot be read: {error}"))
}

fn too_large(name: &str) -> Notice {
    Notice::new(name, format_args!("is larger than {} GiB; split it", LARGEST_FILE >> 30))
}
