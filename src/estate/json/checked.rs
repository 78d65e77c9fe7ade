//! Turns JSON that is known to be valid into values.
//!
//! A large scan spends much of its time here. serde_json gives no places, and the lenient parser
//! builds a tree of its own first.

use std::borrow::Cow;
use std::sync::Arc;

use smol_str::SmolStr;

use super::duplicate_keys;
use crate::estate::Value;
use crate::source::{SourceFile, Span};

/// What nests deeper is left to the lenient parser, which has the limit and its message.
const DEEPEST: usize = 100;

/// `None` for what only the lenient parser can read or explain.
pub fn value(span: &Span) -> Option<Value> {
    let file = &span.file.handle();
    Reader { file, text: &file.text, at: span.range.start, parts: Vec::with_capacity(64) }
        .value(None, 0)
}

pub fn number(text: &str) -> Value {
    match text.parse::<i64>() {
        Ok(integer) => integer.into(),
        Err(_) => text.parse().unwrap_or(f64::NAN).into(),
    }
}

struct Reader<'a> {
    file: &'a Arc<SourceFile>,
    text: &'a str,
    at: usize,
    /// The parts of the arrays and objects that are open, so that each is allocated only once.
    parts: Vec<(SmolStr, Value)>,
}

impl<'a> Reader<'a> {
    /// The first byte of the next token. In valid JSON, separators say nothing.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b',' | b':' | ..=b' ' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    /// Its span runs from its key to its end, or to the bracket that opens it.
    fn value(&mut self, key_start: Option<usize>, depth: usize) -> Option<Value> {
        let first = self.peek().filter(|_| depth < DEEPEST)?;
        let start = self.at;
        let value = match first {
            b'{' => self.object(depth)?,
            b'[' => self.array(depth)?,
            b'"' => self.string()?.as_ref().into(),
            _ => match self.word()? {
                "null" => Value::null(),
                "true" => true.into(),
                "false" => false.into(),
                digits => number(digits),
            },
        };
        let end = if matches!(first, b'{' | b'[') { start + 1 } else { self.at };
        let span = || Span::new(self.file, key_start.unwrap_or(start)..end);
        Some(value.at(self.file.is_saved.then(span)).revive_unknown())
    }

    fn object(&mut self, depth: usize) -> Option<Value> {
        let first = self.parts.len();
        self.at += 1;
        while self.peek()? != b'}' {
            let (start, key) = (self.at, SmolStr::new(self.string()?));
            let value = self.value(Some(start), depth + 1)?;
            self.parts.push((key, value));
        }
        self.at += 1;
        Some(duplicate_keys::object(self.parts.drain(first..)))
    }

    fn array(&mut self, depth: usize) -> Option<Value> {
        let first = self.parts.len();
        self.at += 1;
        while self.peek()? != b']' {
            let item = self.value(None, depth + 1)?;
            self.parts.push((SmolStr::default(), item));
        }
        self.at += 1;
        Some(Value::array(self.parts.drain(first..).map(|(_, item)| item)))
    }

    fn string(&mut self) -> Option<Cow<'a, str>> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let (mut end, mut has_escapes) = (start + 1, false);
        loop {
            end += memchr::memchr2(b'"', b'\\', bytes.get(end..)?)?;
            if bytes.get(end) == Some(&b'"') {
                break;
            }
            (end, has_escapes) = (end + 2, true);
        }
        self.at = end + 1;
        match has_escapes {
            true => serde_json::from_str(self.text.get(start..=end)?).map(Cow::Owned).ok(),
            false => self.text.get(start + 1..end).map(Cow::Borrowed),
        }
    }

    /// A number or a keyword.
    fn word(&mut self) -> Option<&'a str> {
        let rest = self.text.get(self.at..)?;
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let length = rest.bytes().take_while(is_part).count();
        self.at += length;
        rest.get(..length).filter(|word| !word.is_empty())
    }
}
