//! Lists, sets and maps, and conversions between types.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::{Args, Function};
use crate::estate::{Data, Members, Value};
use crate::template::run::{Evaluated, Fault, gather};
use crate::template::symbols::canonical;
use crate::terraform::source::values::{self, are_equal, entries, from_number, is_unknown_text};

pub fn function(name: &str) -> Option<Function> {
    Some(match name {
        "alltrue" => |args| all_are(args, true),
        "anytrue" => |args| all_are(args, false),
        "chunklist" => chunks,
        "coalesce" => coalesce,
        "coalescelist" => first_list,
        "compact" => compact,
        "concat" => |args| Ok(Value::array(lists(args)?.concat())),
        "contains" => contains,
        "distinct" => |args| values::distinct(args.list(0)?).map(Value::array),
        "element" => element,
        "flatten" => |args| flatten(args.list(0)?).map(Value::array),
        "index" => index,
        "keys" => {
            |args| Ok(Value::array(args.map(0)?.keys().sorted().map(|it| it.as_str().into())))
        }
        "length" => length,
        "list" => |args| Ok(Value::array(args.values.to_vec())),
        "lookup" => lookup,
        "map" => |args| zip(args.values.iter().step_by(2), args.values.iter().skip(1).step_by(2)),
        "matchkeys" => match_keys,
        "merge" => merge,
        "one" => one,
        "range" => range,
        "reverse" => |args| Ok(Value::array(args.list(0)?.iter().rev().cloned())),
        "setintersection" => |args| sift(args, true),
        "setproduct" => product,
        "setsubtract" => |args| sift(args, false),
        "setunion" => |args| values::set(&lists(args)?.concat()),
        "slice" => slice,
        "sort" => {
            |args| Ok(Value::array(texts(args.list(0)?)?.into_iter().sorted().map(Value::from)))
        }
        "tobool" => |args| unless_null(args, |it| values::flag(it).map(Value::from)),
        "tolist" => |args| {
            unless_null(args, |it| Ok(values::unified(&Value::array(values::list(it)?.to_vec()))))
        },
        "tomap" => |args| unless_null(args, |it| values::map(it).map(|_| values::unified(it))),
        "tonumber" => |args| unless_null(args, |it| from_number(values::number(it)?)),
        "toset" => |args| unless_null(args, |it| values::set(values::list(it)?)),
        "tostring" => |args| args.unless_it_fails(unless_null(args, values::as_text)?),
        "transpose" => transpose,
        "values" => |args| {
            Ok(Value::array(args.map(0).and(entries(args.get(0)?))?.into_iter().map(|it| it.1)))
        },
        "zipmap" => |args| zip(args.list(0)?.iter(), args.list(1)?.iter()),
        _ => return None,
    })
}

fn unless_null(args: Args<'_>, convert: impl Fn(&Value) -> Evaluated) -> Evaluated {
    let value = args.get(0)?;
    if value.is_null() { Ok(value.clone()) } else { Ok(value.replaced_by(convert(value)?)) }
}

fn lists(args: Args<'_>) -> Evaluated<Vec<&[Value]>> {
    args.values.iter().map(values::list).collect()
}

fn texts(items: &[Value]) -> Evaluated<Vec<String>> {
    items.iter().map(values::text).collect()
}

/// `alltrue` gives `wanted` if every item is true, and `anytrue` gives it if every item is false.
fn all_are(args: Args<'_>, wanted: bool) -> Evaluated {
    let flags = args
        .list(0)?
        .iter()
        .map(|it| if it.is_null() { Ok(false) } else { values::flag(it) })
        .collect_vec();
    if flags.iter().any(|it| it.as_ref().is_ok_and(|it| *it != wanted)) {
        return Ok((!wanted).into());
    }
    flags.into_iter().collect::<Evaluated<Vec<_>>>().map(|_| wanted.into())
}

fn chunks(args: Args<'_>) -> Evaluated {
    let size = Some(args.index(1)?).filter(|it| *it > 0).unwrap_or(usize::MAX);
    Ok(Value::array(args.list(0)?.chunks(size).map(|it| Value::array(it.to_vec()))))
}

/// Whether it is neither null nor empty text.
fn is_something(value: &Value) -> Evaluated<bool> {
    match value.as_unknown() {
        Some(_) => is_unknown_text(value).then_some(true).ok_or(Fault::Undecided),
        None => Ok(!value.is_null() && value.as_str() != Some("")),
    }
}

fn coalesce(args: Args<'_>) -> Evaluated {
    for value in args.values {
        if is_something(value)? {
            return Ok(value.clone());
        }
    }
    Err(Fault::invalid("every argument is null or empty"))
}

fn first_list(args: Args<'_>) -> Evaluated {
    for value in args.values.iter().filter(|it| !it.is_null()) {
        if !values::list(value)?.is_empty() {
            return Ok(value.clone());
        }
    }
    Err(Fault::invalid("every list is empty"))
}

fn compact(args: Args<'_>) -> Evaluated {
    gather(
        args.list(0)?.iter().filter_map(|it| {
            is_something(it).map(|is_kept| is_kept.then(|| it.clone())).transpose()
        }),
    )
}

fn contains(args: Args<'_>) -> Evaluated {
    let wanted = args.get(1)?;
    let answers = args.list(0)?.iter().map(|it| are_equal(it, wanted)).collect_vec();
    match answers.contains(&Some(true)) {
        false if answers.contains(&None) => Err(Fault::Undecided),
        is_there => Ok(is_there.into()),
    }
}

fn element(args: Args<'_>) -> Evaluated {
    let items = args.list(0)?;
    let at = args.integer(1)?.checked_rem_euclid(i64::try_from(items.len()).unwrap_or(i64::MAX));
    at.and_then(|it| items.get(usize::try_from(it).ok()?))
        .cloned()
        .ok_or_else(|| Fault::invalid("the list is empty"))
}

fn flatten(items: &[Value]) -> Evaluated<Vec<Value>> {
    let flat = items.iter().map(|item| match item.data() {
        Data::Array(inner) => flatten(inner),
        Data::Unknown(_) if !is_unknown_text(item) => Err(Fault::Undecided),
        _ => Ok(vec![item.clone()]),
    });
    flat.flatten_ok().collect()
}

fn index(args: Args<'_>) -> Evaluated {
    for (at, item) in args.list(0)?.iter().enumerate() {
        if are_equal(item, args.get(1)?).ok_or(Fault::Undecided)? {
            return Ok(at.into());
        }
    }
    Err(Fault::invalid("the item is not in the list"))
}

fn length(args: Args<'_>) -> Evaluated {
    let value = args.get(0)?;
    match value.data() {
        Data::Text(text) => Ok(text.chars().count().into()),
        Data::Array(items) => Ok(items.len().into()),
        _ => Ok(values::map(value)?.len().into()),
    }
}

fn lookup(args: Args<'_>) -> Evaluated {
    let (map, key) = (args.get(0)?, args.get(1)?);
    let members = map.as_object().ok_or_else(|| values::refuse(map, "a map"))?;
    match (members.contains_key(args.text(1)?.as_str()), args.values.get(2)) {
        (false, Some(_)) if values::rest_of(map).is_some() => Err(Fault::Undecided),
        (false, Some(default)) => Ok(default.clone()),
        _ => args.context.part(map, key),
    }
}

fn zip<'v>(
    keys: impl ExactSizeIterator<Item = &'v Value>,
    members: impl ExactSizeIterator<Item = &'v Value>,
) -> Evaluated {
    if keys.len() != members.len() {
        return Err(Fault::invalid("there are not as many keys as values"));
    }
    let pairs = keys.zip(members).map(|(key, value)| Ok((values::text(key)?, value.clone())));
    pairs.collect::<Evaluated<Vec<_>>>().map(Value::object)
}

fn match_keys(args: Args<'_>) -> Evaluated {
    let wanted: HashSet<_> = values::list(args.known(2)?)?.iter().map(canonical).collect();
    let pairs = args.list(0)?.iter().zip(values::list(args.known(1)?)?);
    Ok(Value::array(
        pairs.filter(|(_, key)| wanted.contains(&canonical(key))).map(|(value, _)| value.clone()),
    ))
}

/// A resource may come first, since all that follows wins over what it does not show.
fn merge(args: Args<'_>) -> Evaluated {
    let mut all = Members::default();
    for value in args.values.iter().filter(|it| !it.is_null()) {
        let members =
            value.as_object().filter(|_| all.is_empty()).map_or_else(|| values::map(value), Ok)?;
        all.extend(members.iter().map(|(key, member)| (key.clone(), member.clone())));
    }
    Ok(all.into())
}

fn one(args: Args<'_>) -> Evaluated {
    match args.list(0)? {
        [] => Ok(Value::null()),
        [only] => Ok(only.clone()),
        _ => Err(Fault::invalid("the list has more than one item")),
    }
}

fn range(args: Args<'_>) -> Evaluated {
    const LONGEST: usize = 1024;
    let (start, end) = if args.values.len() > 1 {
        (args.number(0)?, args.number(1)?)
    } else {
        (0.0, args.number(0)?)
    };
    let step =
        args.values.get(2).map_or(Ok(if end < start { -1.0 } else { 1.0 }), values::number)?;
    let numbers = std::iter::successors(Some(start), |it| Some(it + step));
    let numbers = numbers
        .take_while(|it| if step < 0.0 { *it > end } else { *it < end })
        .take(LONGEST + 1)
        .collect_vec();
    if numbers.len() > LONGEST {
        return Err(Fault::invalid(format!("the range has more than {LONGEST} numbers")));
    }
    gather(numbers.into_iter().map(from_number))
}

/// The items of the first set that are in all the others, or in none of them.
fn sift(args: Args<'_>, is_in_others: bool) -> Evaluated {
    let key = |it: &Value| values::text(it).unwrap_or_else(|_| canonical(it));
    let others = (1..args.values.len())
        .map(|at| Ok(values::list(args.known(at)?)?.iter().map(key).collect::<HashSet<_>>()));
    let others = others.collect::<Evaluated<Vec<_>>>()?;
    let kept = values::list(args.known(0)?)?
        .iter()
        .filter(|it| others.iter().all(|set| set.contains(&key(it)) == is_in_others));
    values::set(&kept.cloned().collect_vec())
}

fn product(args: Args<'_>) -> Evaluated {
    let lists = lists(args)?;
    args.afford(
        lists
            .iter()
            .fold(size_of::<Value>() * lists.len(), |size, it| size.saturating_mul(it.len())),
    )?;
    let all = gather(
        lists
            .into_iter()
            .multi_cartesian_product()
            .map(|it| Ok(Value::array(it.into_iter().cloned()))),
    )?;
    if args.values.iter().any(Value::is_set) { values::set(all.items()) } else { Ok(all) }
}

fn slice(args: Args<'_>) -> Evaluated {
    let part = args.list(0)?.get(args.index(1)?..args.index(2)?);
    Ok(Value::array(part.ok_or_else(|| Fault::invalid("the range is not in the list"))?.to_vec()))
}

fn transpose(args: Args<'_>) -> Evaluated {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for (key, list) in args.map(0).and(entries(args.get(0)?))? {
        texts(values::list(&list)?)?
            .into_iter()
            .for_each(|it| all.entry(it).or_default().push(key.clone()));
    }
    Ok(Value::object(all.into_iter().map(|(key, keys)| (key, Value::array(keys)))))
}
