//! Makes one value of two that describe the same thing, when neither is known to be the later.

use itertools::Itertools;

use crate::estate::{Cause, Data, Resource, Shape, Value, folded, is_among};

const DISPUTED: &str = "disputed";

/// Tools word these differently, and the id has settled them.
const IDENTITY: &[&str] = &["id", "name", "type", "resourceId", "resourceName", "resourceType"];

/// A query may leave these out, and Azure never unsets them.
const NEVER_UNSET: &[&str] = &["kind", "location", "sku"];

/// The keys that tell the export tools apart.
const TOOL_KEYS: &[&str] = &["properties", "resourceGroup", "resourceId", "tenantId"];

/// What it means that only one of two copies has a key.
#[derive(Clone, Copy, PartialEq)]
pub enum Omission {
    /// Different tools print different keys, so the copy that has it is believed.
    SaysNothing,
    /// One tool printed both, so the setting was changed in between.
    Disagrees,
}

impl Omission {
    pub fn between(one: &Resource, other: &Resource) -> Self {
        let tool = |it: &Resource| {
            let outline = it.json.outline()?;
            Some(TOOL_KEYS.iter().map(|key| outline.has(key)).collect_vec())
        };
        let is_whole = |it: &Resource| {
            it.open().body.get("properties").is_some_and(|it| it.as_object().is_some())
        };
        match tool(one) == tool(other) && is_whole(one) && is_whole(other) {
            true => Self::Disagrees,
            false => Self::SaysNothing,
        }
    }
}

/// All that two copies of a resource show. What they disagree on is unknown.
pub fn merged_resource(one: &Value, other: &Value, omission: Omission) -> Value {
    if one.as_object().is_none() || other.as_object().is_none() {
        return merged(one, other, omission);
    }
    by_key(one, other, |key, own, others| match (own, others) {
        (Some(own), _) if is_among(key, IDENTITY) => own.clone(),
        _ if is_among(key, IDENTITY) || is_among(key, NEVER_UNSET) => {
            merged_member(own, others, Omission::SaysNothing)
        }
        _ => merged_member(own, others, omission),
    })
}

/// Whether copies disagreed on any part of it.
pub fn is_disputed(value: &Value) -> bool {
    let mut parts = value.items().iter().chain(value.members().map(|(_, part)| part));
    let symbol = value.as_unknown().and_then(|it| it.lone_symbol());
    symbol.is_some_and(|it| it.name() == DISPUTED) || !value.is_known() && parts.any(is_disputed)
}

fn merged_member(one: Option<&Value>, other: Option<&Value>, omission: Omission) -> Value {
    match (one, other) {
        (Some(one), Some(other)) => merged(one, other, omission),
        (Some(only), None) | (None, Some(only)) => {
            let is_set = only.width() > 0 || is_scalar(only) && only.as_str() != Some("");
            if omission == Omission::Disagrees && is_set { disputed(only) } else { only.clone() }
        }
        (None, None) => Value::null(),
    }
}

fn merged(one: &Value, other: &Value, omission: Omission) -> Value {
    match (one.data(), other.data()) {
        (Data::Object(_), Data::Object(_)) => {
            by_key(one, other, |_, own, others| merged_member(own, others, omission))
        }
        (Data::Array(own), Data::Array(others)) if own.len() == others.len() => {
            let (own, others) = (in_order(own), in_order(others));
            let pairs = own.into_iter().zip(others);
            let items = pairs.map(|((at, own), (_, other))| (at, merged(own, other, omission)));
            one.replaced_by(Value::array(items.sorted_by_key(|(at, _)| *at).map(|(_, it)| it)))
        }
        (Data::Array(_), Data::Array(_)) => disputed(one),
        _ if is_disputed(one) && one.as_unknown().is_some() => one.clone(),
        // What an export has cut short is unknown, or has become text.
        (Data::Unknown(_), _) | (Data::Text(_), Data::Array(_) | Data::Object(_)) => other.clone(),
        (_, Data::Unknown(_)) | (Data::Array(_) | Data::Object(_), Data::Text(_)) => one.clone(),
        _ if scalar_word(one).is_some() && scalar_word(one) == scalar_word(other) => one.clone(),
        _ => disputed(one),
    }
}

/// The items with their positions, sorted so that those of two copies pair up.
fn in_order(items: &[Value]) -> Vec<(usize, &Value)> {
    let name = |item: &Value| scalar_word(item.get("name").or(item.get("id")).unwrap_or(item));
    items.iter().enumerate().sorted_by_cached_key(|(_, item)| name(item)).collect()
}

fn is_scalar(value: &Value) -> bool {
    scalar_word(value).is_some()
}

fn scalar_word(value: &Value) -> Option<String> {
    match value.data() {
        Data::Text(text) => Some(folded(text)),
        Data::Bool(flag) => Some(flag.to_string()),
        Data::Int(number) => Some(number.to_string()),
        Data::Float(number) => Some(number.to_string()),
        _ => None,
    }
}

fn disputed(value: &Value) -> Value {
    let cause = Cause::new(
        "two copies of the resource disagree, and neither is known to be the later",
        "Remove the older export from the input.",
    );
    unknown_in_place_of(value, DISPUTED, cause)
}

fn unknown_in_place_of(value: &Value, name: &str, cause: Cause) -> Value {
    Value::symbol(name, cause, Shape::Any)
        .at(value.span.as_ref().map(crate::source::Span::key_only))
}

/// What is certain of a value that is one of two: the parts that they have in common.
pub fn either(one: &Value, other: &Value, cause: &Cause) -> Value {
    match one.as_object().and(other.as_object()) {
        _ if one == other => one.clone(),
        Some(_) => by_key(one, other, |key, own, others| match (own, others) {
            (Some(own), _) if key.starts_with('$') => own.clone(),
            (Some(own), Some(other)) => either(own, other, cause),
            (Some(only), None) | (None, Some(only)) => either(&Value::null(), only, cause),
            (None, None) => Value::null(),
        }),
        None => unknown_in_place_of(other, "either", cause.clone()),
    }
}

/// An object with every key of either. A null counts as no value.
fn by_key(
    one: &Value,
    other: &Value,
    combine: impl Fn(&str, Option<&Value>, Option<&Value>) -> Value,
) -> Value {
    let keys = one.members().chain(other.members()).map(|(key, _)| key);
    let members = keys.unique_by(|key| key.to_lowercase()).map(|key| {
        let [own, others] = [one, other].map(|it| it.get(key).filter(|it| !it.is_null()));
        (key, combine(key, own, others))
    });
    one.replaced_by(Value::object(members))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::estate::parse_loose;

    fn merge(one: &str, other: &str, omission: Omission) -> Value {
        merged_resource(&parse_loose(one).unwrap(), &parse_loose(other).unwrap(), omission)
    }

    #[test]
    fn order_case_and_type_are_no_disagreement() {
        let one = r#"{"zones": ["1", "2"], "location": "West Europe", "sku": {"capacity": 2}}"#;
        let other = r#"{"Zones": [2, 1], "location": "westeurope", "sku": {"capacity": "2"}}"#;
        assert_eq!(merge(one, other, Omission::Disagrees), parse_loose(one).unwrap());
    }

    #[test]
    fn an_omission_disagrees_only_between_exports_of_one_tool() {
        let (one, other) = (r#"{"properties": {}}"#, r#"{"properties": {"zoneRedundant": true}}"#);
        assert_eq!(merge(one, other, Omission::SaysNothing), parse_loose(other).unwrap());
        assert!(is_disputed(&merge(one, other, Omission::Disagrees)));
    }

    #[test]
    fn a_third_copy_does_not_settle_a_dispute() {
        let disputed = merge(r#"{"kind": "a"}"#, r#"{"kind": "b"}"#, Omission::SaysNothing);
        let third = parse_loose(r#"{"kind": "a"}"#).unwrap();
        assert!(is_disputed(&merged_resource(&disputed, &third, Omission::SaysNothing)));
    }
}
