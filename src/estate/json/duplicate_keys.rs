//! Keys that one JSON object gives twice, with different values. A bad merge leaves them.

use indexmap::map::Entry;
use smol_str::SmolStr;

use crate::estate::{Cause, Members, Shape, Value};
use crate::source::{Notice, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    None,
    /// The value is the later of two for its key.
    Here,
    /// Some part of it is.
    Within,
}

/// An object as it is written. The later value of a key stands, and is marked.
pub fn object(written: impl ExactSizeIterator<Item = (SmolStr, Value)>) -> Value {
    let mut members = Members::with_capacity_and_hasher(written.len(), Default::default());
    for (key, value) in written {
        match members.entry(key) {
            Entry::Vacant(place) => _ = place.insert(value),
            Entry::Occupied(mut held) if *held.get() != value => _ = held.insert(value.repeated()),
            Entry::Occupied(_) => {}
        }
    }
    members.into()
}

/// The value with each repeated key unknown, since Azure can have held only one of the two.
pub fn doubted(value: Value) -> Value {
    if value.repeat() == Repeat::None {
        return value;
    }
    value.map_parts(|key, part| match key.filter(|_| part.repeat() == Repeat::Here) {
        Some(key) => {
            let cause = Cause::new(twice(key), format!("Keep only one `{key}` there."));
            let name = format!("repeated-{}", part.span.as_ref().map_or(0, |it| it.range.start));
            let unknown = Value::symbol(&name, cause, Shape::Any);
            unknown.at(part.span.as_ref().map(Span::key_only)).repeated()
        }
        None => doubted(part.clone()),
    })
}

/// A warning for each repeated key, which ends with what was made of it.
pub fn warnings(value: &Value, outcome: &str) -> Vec<Notice> {
    if value.repeat() == Repeat::None {
        return Vec::new();
    }
    let of_items = value.items().iter().flat_map(|item| warnings(item, outcome));
    let of_members = value.members().flat_map(|(key, part)| match part.repeat() {
        Repeat::Here => vec![Notice::at(part.span.as_ref(), format!("{}; {outcome}", twice(key)))],
        _ => warnings(part, outcome),
    });
    of_items.chain(of_members).collect()
}

fn twice(key: &str) -> String {
    format!("`{key}` is given twice, with different values")
}
