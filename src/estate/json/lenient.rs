//! Turns JSON as ARM accepts it into values, and says what is wrong with the rest.

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast};

use super::limits::has_too_many_tokens;
use super::{checked, duplicate_keys};
use crate::estate::{SyntaxError, Value};
use crate::source::Span;

/// What ARM accepts in a template: comments, trailing commas and line breaks in strings.
pub(super) const ARM_JSON: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Parses text as the template function `json()` does, which also takes single quotes and
/// bare keys.
pub fn parse_loose(text: &str) -> Option<Value> {
    let options = ParseOptions {
        allow_loose_object_property_names: true,
        allow_single_quoted_strings: true,
        ..ARM_JSON
    };
    let text = Some(text).filter(|text| !has_too_many_tokens(text))?;
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).ok()?;
    Some(convert(parsed.value?, None, None))
}

pub fn parse(span: &Span) -> Result<Option<Value>, SyntaxError> {
    match jsonc_parser::parse_to_ast(span.text(), &CollectOptions::default(), &ARM_JSON) {
        Ok(parsed) => {
            Ok(parsed.value.map(|node| convert(node, span.file.is_saved.then_some(span), None)))
        }
        Err(error) => {
            let start = span.range.start + error.range().start;
            Err(SyntaxError {
                location: Span::new(&span.file, start..start).location(),
                cause: match error.kind() {
                    // The parser allows 512 steps, and an object takes two.
                    ParseErrorKind::NestingDepthExceeded => {
                        "the JSON nests more than 250 levels deep".to_owned()
                    }
                    other => format!("not valid JSON: {other}"),
                },
            })
        }
    }
}

/// A value's span runs from its key to its end, or to the bracket that opens it. Only a span is
/// ever quoted, so a secret on the same line is not.
fn convert(node: ast::Value<'_>, within: Option<&Span>, key_start: Option<usize>) -> Value {
    let (start, mut end) = (node.start(), node.end());
    let value = match node {
        ast::Value::NullKeyword(_) => Value::null(),
        ast::Value::BooleanLit(flag) => flag.value.into(),
        ast::Value::StringLit(text) => text.value.as_ref().into(),
        ast::Value::NumberLit(number) => checked::number(number.value),
        ast::Value::Array(array) => {
            end = start + 1;
            Value::array(array.elements.into_iter().map(|item| convert(item, within, None)))
        }
        ast::Value::Object(object) => {
            end = start + 1;
            duplicate_keys::object(object.properties.into_iter().map(|member| {
                (
                    member.name.as_str().into(),
                    convert(member.value, within, Some(member.range.start)),
                )
            }))
        }
    };
    let span = within.map(|Span { file, range }| {
        Span::new(file, range.start + key_start.unwrap_or(start)..range.start + end)
    });
    value.at(span).revive_unknown()
}
