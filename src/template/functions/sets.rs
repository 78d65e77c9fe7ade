//! Functions that combine arrays or objects.

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;

use super::Args;
use crate::estate::{Data, Members, Shape, Value};
use crate::template::run::{Evaluated, Fault};
use crate::template::state;
use crate::template::symbols::{self, canonical};

pub fn union(args: Args<'_>) -> Evaluated {
    match args.get(0)?.data() {
        Data::Object(_) => {
            merge(args.each(Args::object)?, |earlier, later| merge_deeply(args, earlier, later))
        }
        _ => union_of_arrays(args),
    }
}

pub fn union_of_arrays(args: Args<'_>) -> Evaluated {
    let items = args.each(Args::array)?.into_iter().flatten();
    let items: Vec<Value> = items.unique_by(|item| canonical(item)).cloned().collect();
    // An unknown item may turn out equal to another, which would change the length.
    if items.len() > 1 && !items.iter().all(Value::is_known) {
        return Err(Fault::Undecided);
    }
    Ok(Value::array(items))
}

pub fn shallow_merge(args: Args<'_>) -> Evaluated {
    merge(args.spread(0)?.each(Args::object)?, |_, later| Ok(later.clone()))
}

/// Keys match in any case, and the later spelling wins.
fn merge(objects: Vec<&Members>, combine: impl Fn(&Value, &Value) -> Evaluated) -> Evaluated {
    let mut merged: IndexMap<String, (&str, Value)> = IndexMap::new();
    for (key, later) in objects.into_iter().flatten() {
        let lower = key.to_lowercase();
        let value =
            merged.get(&lower).map_or(Ok(later.clone()), |(_, earlier)| combine(earlier, later))?;
        merged.insert(lower, (key.as_str(), value));
    }
    Ok(Value::object(merged.into_values()))
}

fn merge_deeply(args: Args<'_>, earlier: &Value, later: &Value) -> Evaluated {
    match (earlier.data(), later.data()) {
        (_, Data::Null) => Ok(earlier.clone()),
        (Data::Null, _) => Ok(later.clone()),
        _ if [earlier, later].into_iter().any(|it| state::undeclared_part(it).is_some()) => {
            Ok(symbols::derived("union", &[later.clone(), earlier.clone()], Shape::Any))
        }
        (Data::Object(a), Data::Object(b)) => merge(vec![a, b], |a, b| merge_deeply(args, a, b)),
        (Data::Text(_), Data::Unknown(unknown)) if unknown.is_not_null() => Ok(later.clone()),
        (_, Data::Unknown(_)) | (Data::Unknown(_), Data::Object(_)) => {
            Ok(symbols::derived("union", &[later.clone(), earlier.clone()], Shape::Any))
        }
        (Data::Object(_), _) | (_, Data::Object(_)) => {
            Err(args.invalid("cannot merge an object with another type"))
        }
        _ => Ok(later.clone()),
    }
}

pub fn intersection(args: Args<'_>) -> Evaluated {
    args.each(Args::known)?;
    if let Some(first) = args.get(0)?.as_object() {
        let all = args.each(Args::object)?;
        let shared = first
            .iter()
            .filter(|(key, value)| all.iter().all(|other| other.get(*key) == Some(value)));
        return Ok(Value::object(shared.map(|(key, value)| (key, value.clone()))));
    }
    let sets =
        args.each(Args::array)?.into_iter().map(|items| items.iter().map(canonical).collect());
    let sets: Vec<HashSet<String>> = sets.collect();
    let shared =
        args.array(0)?.iter().filter(|item| sets.iter().all(|set| set.contains(&canonical(item))));
    Ok(Value::array(shared.unique_by(|item| canonical(item)).cloned()))
}
