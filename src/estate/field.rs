//! How rules read a property: absent, unknown or known, and always with its evidence.

use std::borrow::Cow;

use super::secrets::filter;
use super::{Cause, Data, Document, Provenance, Seen, Value, is_among};
use crate::source::Span;

#[derive(Clone)]
pub struct Field<'a> {
    pub document: &'a Document,
    pub(super) path: String,
    pub(super) found: Seen<&'a Value>,
    /// Of the value, or else of the nearest parent that has one.
    pub(super) span: Option<&'a Span>,
}

impl<'a> Field<'a> {
    pub fn get(&self, path: &str) -> Self {
        let (mut found, mut span) = (self.found.clone(), self.span);
        // A lone character would start a `memchr` and a `memcmp` for each of these short keys.
        for key in path.split(['.']) {
            let Seen::Is(parent) = found else { break };
            found = match parent.data() {
                Data::Object(_) if let Some(value) = parent.get(key) => Seen::Is(value),
                Data::Object(_) if parent.hides(key) => Seen::Unknown(hidden(parent, key)),
                Data::Object(_) if filter::may_withhold_key(parent, key) => {
                    Seen::Unknown(Cause::withheld())
                }
                Data::Object(_) => Seen::Absent,
                _ => self.instead_of(parent, "an object"),
            };
            if let Seen::Is(value) = found {
                span = value.span.as_ref().or(span);
            }
        }
        let path =
            if self.path.is_empty() { path.to_owned() } else { [&self.path, ".", path].concat() };
        Self { document: self.document, path, found, span }
    }

    /// The last key of its path.
    pub fn key(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// The first of several spellings that is present.
    pub fn first_of(&self, paths: &[&str]) -> Self {
        let fields = paths.iter().map(|path| self.get(path));
        let preferred =
            fields.reduce(
                |first, next| {
                    if first.is_absent() && !next.is_absent() { next } else { first }
                },
            );
        preferred.unwrap_or_else(|| self.clone())
    }

    /// What to make of a value that is not of the expected type.
    fn instead_of<T>(&self, value: &Value, expected: &str) -> Seen<T> {
        let mismatch = || format!("holds {} where {expected} belongs", value.type_name());
        Seen::Unknown(match (value.data(), &self.document.provenance) {
            (Data::Null, _) => return Seen::Absent,
            (Data::Unknown(unknown), _) => unknown.cause().clone(),
            // ConvertTo-Json turns whatever lies below its -Depth into text.
            (_, Provenance::Observed) => {
                Cause::thin_export(format!("the export is cut short: it {}", mismatch()))
            }
            _ => Cause::new(format!("the file {}", mismatch()), "Correct the value's type."),
        })
    }

    fn read<T>(&self, expected: &str, convert: impl FnOnce(&'a Value) -> Option<T>) -> Seen<T> {
        match &self.found {
            Seen::Is(value) => {
                convert(value).map_or_else(|| self.instead_of(value, expected), Seen::Is)
            }
            Seen::Absent => Seen::Absent,
            Seen::Unknown(cause) => Seen::Unknown(cause.clone()),
        }
    }

    /// Whatever it holds, which may be an unknown value.
    pub fn found(&self) -> Seen<&'a Value> {
        if self.is_null() { Seen::Absent } else { self.found.clone() }
    }

    pub fn text(&self) -> Seen<&'a str> {
        self.read("text", |value| value.as_str().map(str::trim))
    }

    /// Text that is not empty, with a placeholder for each unknown part.
    pub fn label(&self) -> Option<Cow<'a, str>> {
        self.found.clone().known()?.label().filter(|label| !label.trim().is_empty())
    }

    pub fn is(&self, word: &str) -> bool {
        self.text().known().is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    /// A count. Some exports, and ARM itself, take one as text.
    pub fn count(&self) -> Seen<u64> {
        self.read("a count", |value| match value.data() {
            Data::Int(number) => u64::try_from(*number).ok(),
            Data::Float(number) => number.to_string().parse().ok(),
            _ => value.as_str()?.trim().parse().ok(),
        })
    }

    pub fn flag(&self) -> Seen<bool> {
        self.read("true or false", as_flag)
    }

    pub fn object(&self) -> Seen<()> {
        self.read("an object", |value| value.as_object().map(|_| ()))
    }

    pub fn list(&self) -> Seen<Vec<Self>> {
        self.read("a list", |value| {
            let items = value.as_array()?.iter().enumerate().map(|(index, item)| Self {
                document: self.document,
                path: format!("{}[{index}]", self.path),
                found: Seen::Is(item),
                span: item.span.as_ref().or(self.span),
            });
            Some(items.collect())
        })
    }

    /// The items that can be seen.
    pub fn items(&self) -> Vec<Self> {
        self.list().known().unwrap_or_default()
    }

    /// The texts and unknown values that it holds, at any depth.
    pub fn leaves(&self) -> Vec<Self> {
        let Seen::Is(value) = self.found else { return Vec::new() };
        let members = value.members().map(|(key, member)| Self {
            document: self.document,
            path: format!("{}.{key}", self.path),
            found: Seen::Is(member),
            span: member.span.as_ref().or(self.span),
        });
        match value.label() {
            Some(_) => vec![self.clone()],
            None => members.chain(self.items()).flat_map(|part| part.leaves()).collect(),
        }
    }

    pub fn is_absent(&self) -> bool {
        self.found == Seen::Absent || self.is_null()
    }

    /// Whether an export may have left it out, so that its absence may not mean the default.
    ///
    /// Azure reports these keys for every type that has them, and a query that selects them gives
    /// null for the other types. A row without the key is most likely from a narrower query.
    pub fn may_be_left_out(&self) -> bool {
        let key = self.path.split('.').next().unwrap_or_default();
        self.found == Seen::Absent
            && self.document.provenance == Provenance::Observed
            && is_among(key, &["kind", "location", "sku"])
            && self.document.body.get(key).is_none()
    }

    pub fn is_null(&self) -> bool {
        matches!(self.found, Seen::Is(value) if value.is_null())
    }
}

/// Why an open object says nothing of a key. One from a template's `reference()` has its own cause.
fn hidden(object: &Value, key: &str) -> Cause {
    if let Some(unknown) = object.get(Document::ABSENT).and_then(Value::as_unknown) {
        return unknown.cause().clone();
    }
    Cause::new(format!("`{key}` is not read from Terraform"), "Scan the deployed resources.")
}

/// PowerShell and people write a switch in many ways.
pub fn as_flag(value: &Value) -> Option<bool> {
    match value.data() {
        Data::Bool(flag) => Some(*flag),
        Data::Int(number @ (0 | 1)) => Some(*number == 1),
        _ => match value.as_str()?.trim().to_ascii_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        },
    }
}
