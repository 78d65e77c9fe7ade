//! Files that were read, and places in them.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use serde::Serialize;

/// A handle on the decoded text of one input.
pub struct SourceFile(Arc<Content>);

pub struct Content {
    pub name: String,
    pub text: String,
    /// False for text that the user cannot open, to which no line may point.
    pub is_saved: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl Deref for SourceFile {
    type Target = Content;

    fn deref(&self) -> &Content {
        &self.0
    }
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: String) -> Arc<Self> {
        Self::of(name.into(), text, true)
    }

    /// A reply from Azure.
    pub fn unsaved(text: String) -> Arc<Self> {
        Self::of(String::new(), text, false)
    }

    fn of(name: String, text: String, is_saved: bool) -> Arc<Self> {
        Arc::new(Self(Arc::new(Content { name, text, is_saved, line_starts: OnceLock::new() })))
    }

    /// A handle with a reference count of its own. Every value holds one, and threads that share a
    /// count spend their time waiting for it.
    pub fn handle(&self) -> Arc<Self> {
        Arc::new(Self(Arc::clone(&self.0)))
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        let breaks = || memchr::memchr_iter(b'\n', self.text.as_bytes());
        let starts = self.line_starts.get_or_init(|| breaks().map(|at| at + 1).collect());
        starts.partition_point(|&start| start <= offset) + 1
    }
}

/// A stretch of a file.
#[derive(Clone)]
pub struct Span {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

impl Span {
    pub fn new(file: &Arc<SourceFile>, range: Range<usize>) -> Self {
        Self { file: Arc::clone(file), range }
    }

    pub fn whole(file: &Arc<SourceFile>) -> Self {
        Self::new(file, 0..file.text.len())
    }

    pub fn text(&self) -> &str {
        self.file.text.get(self.range.clone()).unwrap_or_default()
    }

    /// Of `"key": value`, or of Terraform's `key = value`, the key alone, for when the value may not be quoted.
    pub fn key_only(&self) -> Self {
        if [".tf", ".tfvars", ".tofu"].iter().any(|ending| self.file.name.ends_with(ending)) {
            let key = self.text().split(['=', ':']).next().unwrap_or_default().trim_end();
            return Self::new(&self.file, self.range.start..self.range.start + key.len());
        }
        let key = self.text().split_once("\":").map_or("", |(key, _)| key);
        let is_plain = key.chars().skip(1).all(|c| c.is_alphanumeric() || "_$-".contains(c));
        let length = if is_plain && !key.is_empty() { key.len() + 1 } else { 0 };
        Self::new(&self.file, self.range.start..self.range.start + length)
    }

    /// Equal for the same text of the same file, however often that was read.
    pub fn identity(&self) -> (&str, usize) {
        (&self.file.name, self.range.start)
    }

    /// The same, as the key of a map that outlives the span.
    pub fn owned_identity(&self) -> (String, usize) {
        (self.file.name.clone(), self.range.start)
    }

    pub fn location(&self) -> Location {
        Location { file: self.file.name.clone(), line: self.file.line_at(self.range.start) }
    }
}

// The text may hold secrets, so it is left out.
impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.location())
    }
}

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    /// As it was named, with `/` between its parts.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
