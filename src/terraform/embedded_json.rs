//! JSON in the text of an attribute, which may have unknown parts.

use crate::estate::{Cause, Data, Piece, Shape, Symbol, Value, parse_loose};
use crate::source::Span;
use crate::template::symbols;

/// While the text is parsed, a symbol's number stands between two of these. It is a character that
/// Unicode keeps for a program's inner use.
const FENCE: char = '\u{fdd0}';

/// The value that text holds. Any other value is given back as it is.
pub fn parsed(text: &Value) -> Value {
    if text.label().is_none_or(|_| text.as_unknown().is_some_and(|it| !it.has_literal())) {
        return text.clone();
    }
    if text.as_str().is_some_and(|it| it.trim().is_empty()) {
        return Value::null();
    }
    let broken = || match text.is_known() {
        true => Value::symbol(
            "json",
            Cause::new("an attribute is not valid JSON", "Correct it."),
            Shape::Any,
        ),
        false => symbols::derived("jsondecode", std::slice::from_ref(text), Shape::Any),
    };
    placed(&parse(text).unwrap_or_else(broken), text.span.as_ref().map(Span::key_only).as_ref())
}

/// `None` if it is not JSON, or an unknown part stands outside a string's value.
pub fn parse(text: &Value) -> Option<Value> {
    let (mut fenced, mut unknown) = (String::new(), Vec::new());
    for piece in symbols::pieces(text)? {
        match piece {
            Piece::Literal(literal) => fenced.push_str(&literal),
            Piece::Symbol(symbol) => {
                fenced.push_str(&format!("{FENCE}{}{FENCE}", unknown.len()));
                unknown.push(symbol);
            }
        }
    }
    restored(&parse_loose(&fenced)?, &unknown)
}

fn restored(value: &Value, unknown: &[Symbol]) -> Option<Value> {
    match value.data() {
        _ if unknown.is_empty() => Some(value.clone()),
        Data::Text(text) => {
            let piece = |(at, part): (usize, &str)| match at % 2 {
                0 => Some(Piece::Literal(part.to_owned())),
                _ => unknown.get(part.parse::<usize>().ok()?).cloned().map(Piece::Symbol),
            };
            text.split(FENCE).enumerate().map(piece).collect::<Option<Vec<_>>>().map(Value::joined)
        }
        Data::Array(items) => items
            .iter()
            .map(|it| restored(it, unknown))
            .collect::<Option<Vec<_>>>()
            .map(Value::array),
        Data::Object(_) => {
            let members = value.members().map(|(key, it)| {
                Some((Some(key).filter(|it| !it.contains(FENCE))?, restored(it, unknown)?))
            });
            members.collect::<Option<Vec<_>>>().map(Value::object)
        }
        _ => Some(value.clone()),
    }
}

/// A value whose every part lies at one place.
pub fn placed(value: &Value, place: Option<&Span>) -> Value {
    value.map_parts(|_, part| placed(part, place)).at(place.cloned())
}
