//! JSON text to values, at once or only when a rule needs them.

pub mod checked;
pub mod duplicate_keys;
pub mod file;
pub mod lenient;
pub mod limits;
mod outline;
pub mod unknown_values;

use std::borrow::Cow;
use std::sync::Arc;

use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Cause, Shape, Value};
use crate::source::{Location, Notice, SourceFile, Span};
use lenient::parse;
use limits::{Items, MOST_ENTRIES, MOST_TOKENS, Pairs, has_too_many_tokens};

pub use file::{parse_value, read_value, single_value};
pub use outline::outline;

#[derive(Debug, thiserror::Error)]
#[error("{location}: {cause}")]
pub struct SyntaxError {
    pub location: Location,
    pub cause: String,
}

/// JSON that is still text, or already a value. Text takes a tenth of the memory.
#[derive(Clone, Debug)]
pub enum Json {
    /// Valid JSON, without ARM's leniencies.
    Text(Span),
    Parsed(Value),
}

impl Json {
    /// The documents of a file: one, or several as in JSON Lines.
    pub fn documents(file: &Arc<SourceFile>) -> Result<Vec<Self>, SyntaxError> {
        let mut documents = Vec::new();
        for raw in serde_json::Deserializer::from_str(&file.text).into_iter::<&RawValue>() {
            let error = match raw {
                Ok(_) if documents.len() == MOST_ENTRIES => {
                    return Err(too_many(&Span::whole(file), MOST_ENTRIES, "documents"));
                }
                Ok(raw) => {
                    documents.push(Self::within(file, raw));
                    continue;
                }
                Err(error) => error,
            };
            let location = Location { file: file.name.clone(), line: error.line() };
            if error.is_eof() {
                let cause = "the JSON ends early; the file seems to be cut off".to_owned();
                return Err(SyntaxError { location, cause });
            }
            let strict = SyntaxError { location, cause: format!("not valid JSON: {error}") };
            if has_too_many_tokens(&file.text) {
                return Err(strict);
            }
            return match parse(&Span::whole(file)) {
                Ok(value) => Ok(value.map(Self::Parsed).into_iter().collect()),
                Err(lenient) if lenient.location.line >= strict.location.line => Err(lenient),
                Err(lenient) if documents.is_empty() => Err(lenient),
                Err(_) => Err(strict),
            };
        }
        Ok(documents)
    }

    fn within(file: &Arc<SourceFile>, raw: &RawValue) -> Self {
        let start = raw.get().as_ptr().addr() - file.text.as_ptr().addr();
        Self::Text(Span::new(file, start..start + raw.get().len()))
    }

    pub fn span(&self) -> Option<&Span> {
        match self {
            Self::Text(span) => span.file.is_saved.then_some(span),
            Self::Parsed(value) => value.span.as_ref(),
        }
    }

    pub fn try_value(&self) -> Result<Value, SyntaxError> {
        match self {
            Self::Text(span) if has_too_many_tokens(span.text()) => {
                Err(too_many(span, MOST_TOKENS, "tokens"))
            }
            Self::Text(span) if let Some(value) = checked::value(span) => Ok(value),
            Self::Text(span) => Ok(parse(span)?.unwrap_or_else(Value::null)),
            Self::Parsed(value) => Ok(value.clone()),
        }
    }

    /// The value, which is unknown if it is too deep or too large to parse.
    pub fn value(&self) -> Value {
        self.try_value().unwrap_or_else(|error| {
            let cause = Cause::new(error.to_string(), "Leave the oversized part out of the file.");
            Value::symbol("unreadable", cause, Shape::Any)
        })
    }

    /// False only if no object in it has the key, in any case. It is told without parsing.
    pub fn may_have_key(&self, key: &str) -> bool {
        self.may_have_any_word(&[key])
    }

    /// The same for several words, each of which may be a key or a whole text.
    pub fn may_have_any_word(&self, words: &[&str]) -> bool {
        let Self::Text(span) = self else { return true };
        let text = span.text().to_lowercase();
        let has = |part: &str| memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some();
        words.iter().any(|word| has(&format!("\"{}\"", word.to_lowercase()))) || has("\\u")
    }

    /// Roughly, in bytes.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(span) => span.range.len(),
            Self::Parsed(value) => value.size(),
        }
    }

    pub fn as_text(&self) -> Option<String> {
        match self {
            Self::Text(span) => serde_json::from_str(span.text()).ok(),
            Self::Parsed(value) => value.as_str().map(str::to_owned),
        }
    }

    pub fn items(&self) -> Option<Vec<Self>> {
        match self {
            Self::Text(span) => {
                let Items::<&RawValue>(items) = serde_json::from_str(span.text()).ok()?;
                Some(items.into_iter().map(|raw| Self::within(&span.file, raw)).collect())
            }
            Self::Parsed(value) => {
                Some(value.as_array()?.iter().cloned().map(Self::Parsed).collect())
            }
        }
    }

    /// Why an array or an object has neither [`Self::items`] nor an [`Self::outline`].
    pub fn excess(&self) -> Option<SyntaxError> {
        let Self::Text(span) = self else { return None };
        let may_be = span.range.len() > MOST_ENTRIES && span.text().starts_with(['[', '{']);
        (may_be && self.items().is_none() && self.outline().is_none())
            .then(|| too_many(span, MOST_ENTRIES, "entries in one list or object"))
    }

    pub fn outline(&self) -> Option<Outline<'_>> {
        Some(Outline(match self {
            Self::Text(span) => {
                let Pairs::<Key<'_>, &RawValue>(members) =
                    serde_json::from_str(span.text()).ok()?;
                let members = members.into_iter().filter(|(_, raw)| raw.get() != "null");
                let file = span.file.handle();
                members.map(|(key, raw)| (key.0, Self::within(&file, raw))).collect()
            }
            Self::Parsed(value) => {
                let members = value.as_object()?.iter().filter(|(_, value)| !value.is_null());
                members
                    .map(|(key, value)| (key.as_str().into(), Self::Parsed(value.clone())))
                    .collect()
            }
        }))
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(span) => {
                let raw: &RawValue = serde_json::from_str(span.text()).map_err(S::Error::custom)?;
                raw.serialize(serializer)
            }
            Self::Parsed(value) => value.serialize(serializer),
        }
    }
}

/// The members of an object that are not null, without parsing what they hold.
pub struct Outline<'a>(Vec<(Cow<'a, str>, Json)>);

impl Outline<'_> {
    pub fn get(&self, key: &str) -> Option<&Json> {
        self.0.iter().rfind(|(other, _)| other.eq_ignore_ascii_case(key)).map(|(_, json)| json)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key)?.as_text()
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, &Json)> {
        self.0.iter().map(|(key, json)| (key.as_ref(), json))
    }

    pub fn first_of(&self, keys: &[&str]) -> Option<&Json> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// A warning for each of these keys that is there twice.
    pub fn repeats(&self, keys: &[&str]) -> Vec<Notice> {
        let warning = |key: &&str| {
            let (_, second) = self.members().filter(|it| it.0.eq_ignore_ascii_case(key)).nth(1)?;
            Some(Notice::at(
                second.span(),
                format!("`{key}` is given twice; the later one is used"),
            ))
        };
        keys.iter().filter_map(warning).collect()
    }
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

fn too_many(span: &Span, most: usize, things: &str) -> SyntaxError {
    let cause = format!("the JSON has more than {most} {things}; split it");
    SyntaxError { location: span.location(), cause }
}

impl From<SyntaxError> for Notice {
    fn from(error: SyntaxError) -> Self {
        Self::new(error.location, error.cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each value at any depth, with what its span quotes.
    fn quoted(value: &Value) -> Vec<(Value, Option<&str>)> {
        let parts = value.items().iter().chain(value.members().map(|(_, part)| part));
        let own = (value.clone(), value.span.as_ref().map(Span::text));
        [own].into_iter().chain(parts.flat_map(quoted)).collect()
    }

    #[test]
    fn both_parsers_give_the_same_values_and_places() {
        let text = r#" {"a" : [1, -2.5E+3,9223372036854775808 ,true,null,[],{}], "twice": 1,
            "\u00e9\"": "c:\\", "é": "\ud83d\ude00,]}\n", "twice":false,
            "": {"$UNKNOWN": "why", "pieces": ["a", {"symbol": "b"}]}} 7 "x""#;
        let documents = Json::documents(&SourceFile::new("a.json", text.to_owned())).unwrap();
        assert_eq!(documents.len(), 3);
        for span in documents.iter().filter_map(Json::span) {
            let (quick, lenient) = (checked::value(span), parse(span).unwrap());
            assert_eq!(quoted(&quick.unwrap()), quoted(&lenient.unwrap()));
        }
    }

    #[test]
    fn deep_nesting_is_read_up_to_a_limit() {
        let read = |depth| {
            let file = SourceFile::new("a.json", "[".repeat(depth) + &"]".repeat(depth));
            Json::Text(Span::whole(&file)).try_value().map(|it| it.depth())
        };
        let deep_stack = std::thread::Builder::new().stack_size(64 << 20);
        let (within, beyond) =
            deep_stack.spawn(move || (read(200), read(200_000))).unwrap().join().unwrap();
        assert_eq!(within.unwrap(), 199);
        assert!(beyond.is_err());
    }
}
