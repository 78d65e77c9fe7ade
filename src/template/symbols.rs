//! Names for unknown values. The same computation always gets the same name.

use std::fmt::Write;
use std::sync::Arc;

use itertools::Itertools;

use super::functions::unique_string;
use crate::estate::{Cause, Data, Mention, Piece, Shape, Unknown, Value};

/// A text that is equal for equal values, whatever the order of their keys.
pub fn canonical(value: &Value) -> String {
    fn write(value: &Value, out: &mut String) -> std::fmt::Result {
        match value.data() {
            Data::Null => write!(out, "null,"),
            Data::Bool(flag) => write!(out, "{flag},"),
            Data::Int(number) => write!(out, "{number},"),
            Data::Float(number) => write!(out, "{number},"),
            Data::Text(text) => write!(out, "{}'{text}", text.len()),
            Data::Unknown(unknown) => write!(out, "?{unknown},"),
            Data::Array(items) => {
                out.push('[');
                items.iter().try_for_each(|item| write(item, out))?;
                write!(out, "]")
            }
            Data::Object(members) => {
                out.push('{');
                for (key, member) in members.iter().sorted_by_key(|(key, _)| *key) {
                    write!(out, "{}'{key}", key.len())?;
                    write(member, out)?;
                }
                write!(out, "}}")
            }
        }
    }
    let mut out = String::new();
    write(value, &mut out).map(|()| out).unwrap_or_default()
}

/// The symbol for `function(arguments)`, with a cause of its own.
pub fn named_after(function: &str, arguments: &[Value], cause: Cause, shape: Shape) -> Value {
    let digest = unique_string(&arguments.iter().map(canonical).join(""));
    Value::symbol(&format!("{function}-{}", digest.get(..8).unwrap_or(&digest)), cause, shape)
}

/// The symbol for `function(arguments)`, unknown because an argument is.
pub fn derived(function: &str, arguments: &[Value], shape: Shape) -> Value {
    let unknown = arguments.iter().find_map(Value::first_unknown);
    let cause = unknown.map_or_else(|| at_deployment(function), |unknown| unknown.cause().clone());
    let symbol = named_after(function, arguments, cause, shape);
    match function {
        // A hash names nothing.
        "guid" | "uniquestring" => symbol,
        "lower" | "replace" | "substr" | "substring" | "take" | "tolower" | "toupper" | "upper" => {
            like(symbol, arguments.first()).mentioning(Mention::of(arguments))
        }
        _ => symbol.mentioning(Mention::of(arguments)),
    }
}

/// A symbol that remembers the text that it is made from, if that is short enough for a name.
fn like(symbol: Value, original: Option<&Value>) -> Value {
    const LONGEST_NAME: usize = 260;
    let original = original.filter(|it| it.size() < 4 * LONGEST_NAME).and_then(Value::as_unknown);
    let likeness =
        original.map(Unknown::spelling).filter(|it| it.len() <= LONGEST_NAME).map(Arc::from);
    match symbol.as_unknown().and_then(Unknown::lone_symbol) {
        Some(own) => {
            let mut own = own.clone();
            own.likeness = likeness;
            Value::joined([Piece::Symbol(own)])
        }
        None => symbol,
    }
}

pub fn at_deployment(function: &str) -> Cause {
    Cause::new(
        format!("{function}() has its value only at deployment"),
        "Deploy the template, then scan an export of what it created.",
    )
}

/// A member or item of an unknown value, or at an unknown key.
pub fn part_of(whole: &Value, key: &Value) -> Value {
    let step = key.as_str().map(str::to_owned).or_else(|| Some(key.as_int()?.to_string()));
    let step = step.filter(|step| step.len() <= 40 && step.chars().all(char::is_alphanumeric));
    match (whole.as_unknown().and_then(|unknown| unknown.lone_symbol()), step) {
        (Some(symbol), Some(step)) if symbol.name().len() <= 120 => {
            Value::symbol(&format!("{}:{step}", symbol.name()), symbol.cause.clone(), Shape::Any)
                .mentioning(symbol.mentions().to_vec())
        }
        _ => derived("item", &[key.clone(), whole.clone()], Shape::Any),
    }
}

/// What is certain of a value that is one of two, on an unknown condition.
pub fn either(condition: &Value, yes: &Value, no: &Value) -> Value {
    if yes == no {
        return yes.clone();
    }
    if yes.as_object().is_none() || no.as_object().is_none() {
        let shape = shape_of(yes).min(shape_of(no));
        return yes.replaced_by(derived(
            "if",
            &[condition.clone(), yes.clone(), no.clone()],
            shape,
        ));
    }
    let keys = yes.members().chain(no.members()).map(|(key, _)| key);
    let both = |key: &str| Some((yes.get(key)?, no.get(key)?));
    let members: Option<Vec<_>> =
        keys.unique().map(|key| both(key).map(|(a, b)| (key, either(condition, a, b)))).collect();
    // With a key that only one has, even the set of keys is unknown.
    members.map_or_else(
        || derived("if", &[condition.clone(), yes.clone(), no.clone()], Shape::NotNull),
        |members| yes.replaced_by(Value::object(members)),
    )
}

fn shape_of(value: &Value) -> Shape {
    match value.data() {
        Data::Null => Shape::Any,
        Data::Text(text) if !text.is_empty() => Shape::NotEmpty,
        Data::Unknown(unknown) if unknown.is_not_empty() => Shape::NotEmpty,
        Data::Unknown(unknown) if !unknown.is_not_null() => Shape::Any,
        _ => Shape::NotNull,
    }
}

/// The pieces of text, known or not.
pub fn pieces(value: &Value) -> Option<Vec<Piece>> {
    match value.data() {
        Data::Text(text) => Some(vec![Piece::Literal(text.to_string())]),
        Data::Unknown(unknown) => Some(unknown.pieces().to_vec()),
        _ => None,
    }
}

/// Joins texts, known or not. Anything else adds nothing.
pub fn concatenated<'a>(parts: impl IntoIterator<Item = &'a Value>) -> Value {
    Value::joined(parts.into_iter().filter_map(pieces).flatten())
}

/// Splits text at the separators in its literal pieces.
pub fn split_at_literals(text: &Value, separator: &str) -> Vec<Value> {
    let (mut parts, mut current) = (Vec::new(), Vec::new());
    for piece in pieces(text).unwrap_or_default() {
        let Piece::Literal(literal) = piece else {
            current.push(piece);
            continue;
        };
        for (index, part) in literal.split(separator).enumerate() {
            if index > 0 {
                parts.push(Value::joined(current.drain(..)));
            }
            current.push(Piece::Literal(part.to_owned()));
        }
    }
    parts.push(Value::joined(current));
    parts
}

/// Text that ARM will only take as one segment of an id.
pub fn as_segment(text: &Value) -> Value {
    Value::joined(pieces(text).unwrap_or_default().into_iter().map(|mut piece| {
        if let Piece::Symbol(symbol) = &mut piece {
            symbol.shape = Shape::Segment;
        }
        piece
    }))
}
