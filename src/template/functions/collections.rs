//! Functions on arrays and objects, and on text as a sequence.

use itertools::Itertools;

use super::logic::equal;
use super::{Args, text};
use crate::estate::{Data, Members, Value, has_placeholder};
use crate::template::run::{Evaluated, Fault};
use crate::template::{state, symbols};

/// `whole[key]`.
pub fn access(whole: &Value, key: &Value) -> Evaluated {
    look_up(whole, key).ok_or_else(|| {
        Fault::invalid(match (whole.data(), key.data()) {
            (Data::Object(_), Data::Text(key)) => format!("the object has no member `{key}`"),
            (Data::Array(items), Data::Int(index)) => {
                format!("an array of {} has no item {index}", items.len())
            }
            _ => format!("{} cannot be indexed by {}", whole.type_name(), key.type_name()),
        })
    })
}

fn look_up(whole: &Value, key: &Value) -> Option<Value> {
    match (whole.data(), key.data()) {
        (Data::Unknown(_), _) | (Data::Array(_) | Data::Object(_), Data::Unknown(_)) => {
            Some(symbols::part_of(whole, key))
        }
        (Data::Object(_), Data::Text(name)) => {
            let holder =
                || state::undeclared_part(whole).or(has_unknown_key(whole).then_some(whole));
            let perhaps = || holder().map(|holder| symbols::part_of(holder, key));
            whole.get(name).cloned().or_else(perhaps)
        }
        (Data::Array(items), Data::Int(index)) => items.get(usize::try_from(*index).ok()?).cloned(),
        _ => None,
    }
}

/// A key that an expression gives keeps a placeholder for each unknown part, and an open object
/// may have any key.
fn has_unknown_key(object: &Value) -> bool {
    state::undeclared_part(object).is_some()
        || object.members().any(|(key, _)| has_placeholder(key) && key.contains('}'))
}

/// Only the first step is guarded.
fn then_access(first: Option<Value>, args: Args<'_>) -> Evaluated {
    match first.filter(|value| !value.is_null()) {
        Some(value) => {
            args.values.iter().skip(2).try_fold(value, |whole, key| match key.get("value") {
                Some(distance) if key.get("fromEnd").is_some() => {
                    index_from_end(Args { values: &[whole, distance.clone()], ..args })
                }
                _ => access(&whole, key),
            })
        }
        None => Ok(Value::null()),
    }
}

pub fn try_get(args: Args<'_>) -> Evaluated {
    let (whole, key) = (args.get(0)?, args.get(1)?);
    if !whole.is_null() && !key.is_known() {
        return Err(Fault::Undecided);
    }
    then_access(look_up(whole, key), args)
}

fn from_end(args: Args<'_>) -> Evaluated<Option<Value>> {
    let (items, distance) = (args.array(0)?, usize::try_from(args.int(1)?).ok());
    Ok(distance.and_then(|distance| items.get(items.len().checked_sub(distance)?)).cloned())
}

pub fn index_from_end(args: Args<'_>) -> Evaluated {
    from_end(args)?.ok_or_else(|| args.invalid("is out of bounds"))
}

pub fn try_index_from_end(args: Args<'_>) -> Evaluated {
    then_access(if args.get(0)?.is_null() { None } else { from_end(args)? }, args)
}

pub fn array(args: Args<'_>) -> Evaluated {
    let value = args.get(0)?;
    match value.data() {
        Data::Array(_) => Ok(value.clone()),
        Data::Unknown(unknown) if !unknown.has_literal() => Err(Fault::Undecided),
        _ => Ok(Value::array([value.clone()])),
    }
}

pub fn create_object(args: Args<'_>) -> Evaluated {
    let mut members = Members::default();
    for index in (0..args.values.len()).step_by(2) {
        if members.insert(args.text(index)?.into(), args.get(index + 1)?.clone()).is_some() {
            return Err(args.invalid("has the same key twice"));
        }
    }
    Ok(members.into())
}

pub fn contains(args: Args<'_>) -> Evaluated {
    let (whole, part) = (args.get(0)?, args.get(1)?);
    Ok(match whole.data() {
        Data::Text(text) => text.contains(args.text(1)?),
        Data::Object(_) if whole.get(args.text(1)?).is_some() => true,
        Data::Object(_) if has_unknown_key(whole) => return Err(Fault::Undecided),
        Data::Object(_) => false,
        Data::Array(items) => {
            let matches: Vec<_> = items.iter().map(|item| equal(item, part)).collect();
            if !matches.contains(&Some(true)) && matches.contains(&None) {
                return Err(Fault::Undecided);
            }
            matches.contains(&Some(true))
        }
        _ => return Err(args.refuse(whole)),
    }
    .into())
}

pub fn empty(args: Args<'_>) -> Evaluated {
    let value = args.get(0)?;
    Ok(match value.data() {
        Data::Null => true,
        Data::Text(text) => text.is_empty(),
        Data::Array(items) => items.is_empty(),
        // Its one member is the mark.
        Data::Object(members) if members.len() == 1 && state::undeclared_part(value).is_some() => {
            return Err(Fault::Undecided);
        }
        Data::Object(members) => members.is_empty(),
        Data::Unknown(unknown) if unknown.is_not_empty() => false,
        _ => return Err(args.refuse(value)),
    }
    .into())
}

pub fn length(args: Args<'_>) -> Evaluated {
    Ok(match args.get(0)?.data() {
        Data::Array(items) => items.len(),
        Data::Object(_) => args.object(0)?.len(),
        _ => args.text(0)?.encode_utf16().count(),
    }
    .into())
}

pub fn first(args: Args<'_>) -> Evaluated {
    match args.get(0)?.as_str() {
        Some(text) => Ok(String::from_iter(text.chars().next()).into()),
        None => Ok(args.array(0)?.first().cloned().unwrap_or_else(Value::null)),
    }
}

pub fn last(args: Args<'_>) -> Evaluated {
    match args.get(0)?.as_str() {
        Some(text) => Ok(String::from_iter(text.chars().next_back()).into()),
        None => Ok(args.array(0)?.last().cloned().unwrap_or_else(Value::null)),
    }
}

pub fn skip(args: Args<'_>) -> Evaluated {
    part(args, usize::try_from(args.int(1)?).unwrap_or(0), usize::MAX)
}

pub fn take(args: Args<'_>) -> Evaluated {
    part(args, 0, usize::try_from(args.int(1)?).unwrap_or(0))
}

fn part(args: Args<'_>, skipped: usize, taken: usize) -> Evaluated {
    Ok(match args.get(0)?.as_array() {
        Some(items) => Value::array(items.iter().skip(skipped).take(taken).cloned()),
        None => text::utf16_part(args.text(0)?, skipped, taken).into(),
    })
}

pub fn flatten(args: Args<'_>) -> Evaluated {
    Ok(Value::array(args.spread(0)?.each(Args::array)?.into_iter().flatten().cloned()))
}

pub fn index_of(args: Args<'_>) -> Evaluated {
    let (whole, part) = (args.known(0)?, args.known(1)?);
    Ok(position(match whole.as_array() {
        Some(items) => items.iter().position(|item| item == part),
        None => text_position(args, |text, part| text.find(part))?,
    }))
}

pub fn last_index_of(args: Args<'_>) -> Evaluated {
    let (whole, part) = (args.known(0)?, args.known(1)?);
    Ok(position(match whole.as_array() {
        Some(items) => items.iter().rposition(|item| item == part),
        None if part.as_str() == Some("") => {
            Some(args.text(0)?.encode_utf16().count().saturating_sub(1))
        }
        None => text_position(args, |text, part| text.rfind(part))?,
    }))
}

fn text_position(
    args: Args<'_>,
    find: fn(&str, &str) -> Option<usize>,
) -> Evaluated<Option<usize>> {
    let (text, part) = (text::upper(args.text(0)?), text::upper(args.text(1)?));
    Ok(find(&text, &part).and_then(|at| text.get(..at)).map(|before| before.encode_utf16().count()))
}

fn position(found: Option<usize>) -> Value {
    found.map_or(Value::from(-1_i64), Value::from)
}

fn sorted_members<'a>(args: Args<'a>) -> Evaluated<impl Iterator<Item = (&'a str, &'a Value)>> {
    if has_unknown_key(args.get(0)?) {
        return Err(Fault::Undecided);
    }
    let members = args.object(0)?.iter().map(|(key, value)| (key.as_str(), value));
    Ok(members.sorted_by_cached_key(|(key, _)| text::upper(key)))
}

pub fn items(args: Args<'_>) -> Evaluated {
    let item = |(key, value): (&str, &Value)| {
        Value::object([("key", key.into()), ("value", value.clone())])
    };
    Ok(Value::array(sorted_members(args)?.map(item)))
}

pub fn object_keys(args: Args<'_>) -> Evaluated {
    Ok(Value::array(sorted_members(args)?.map(|(key, _)| key.into())))
}
