//! JSON values that may be unknown and that remember where they were written.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexMap;
use smol_str::SmolStr;

use super::json::duplicate_keys::Repeat;
use super::{Cause, Document, Mention, Piece, Shape, Symbol, Unknown, same_word};
use crate::source::Span;

/// Most keys and texts are short, and a `SmolStr` holds those without an allocation.
pub type Members = IndexMap<SmolStr, Value, foldhash::fast::RandomState>;

/// So many keys are compared sooner than one is hashed.
const FEW_MEMBERS: usize = 24;

#[derive(Clone, Debug)]
pub enum Data {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(SmolStr),
    Array(Arc<[Value]>),
    Object(Arc<Members>),
    Unknown(Unknown),
}

/// Cheap to clone: text, arrays and objects are shared.
#[derive(Clone, Debug)]
pub struct Value {
    data: Data,
    extent: Extent,
    /// Where the value, or the expression that gives it, stands.
    pub span: Option<Span>,
    /// Where an expression took the value from: a parameter or a variable.
    pub supplied_at: Option<Arc<Span>>,
}

/// Measured once, since shared parts would make a walk exponential.
#[derive(Clone, Copy, Debug)]
struct Extent {
    bytes: u32,
    depth: u16,
    content: Content,
    repeat: Repeat,
}

/// Whether a value has an unknown part, and whether it is a set, in one byte.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Content {
    Known,
    PartlyUnknown,
    KnownSet,
    PartlyUnknownSet,
}

impl Content {
    fn new(has_unknown: bool) -> Self {
        if has_unknown { Self::PartlyUnknown } else { Self::Known }
    }

    fn has_unknown(self) -> bool {
        matches!(self, Self::PartlyUnknown | Self::PartlyUnknownSet)
    }
}

impl Extent {
    fn leaf(bytes: usize, has_unknown: bool) -> Self {
        let bytes = u32::try_from(bytes + 8).unwrap_or(u32::MAX);
        Self { bytes, depth: 0, content: Content::new(has_unknown), repeat: Repeat::None }
    }

    fn holding(self, part: Self) -> Self {
        Self {
            bytes: self.bytes.saturating_add(part.bytes),
            depth: self.depth.max(part.depth.saturating_add(1)),
            content: Content::new(self.content.has_unknown() || part.content.has_unknown()),
            repeat: if part.repeat == Repeat::None { self.repeat } else { Repeat::Within },
        }
    }

    fn from_data(data: &Data) -> Self {
        let empty = Self::leaf(0, false);
        match data {
            Data::Text(text) => Self::leaf(text.len(), false),
            Data::Unknown(unknown) => {
                let bytes = unknown.pieces().iter().map(|piece| match piece {
                    Piece::Literal(text) => text.len(),
                    Piece::Symbol(symbol) => size_of::<Piece>() + size_of_val(symbol.mentions()),
                });
                let Cause { reason, next_step } = unknown.cause();
                Self::leaf(reason.len() + next_step.len() + bytes.sum::<usize>(), true)
            }
            Data::Array(items) => items.iter().fold(empty, |all, item| all.holding(item.extent)),
            Data::Object(members) => members.iter().fold(empty, |all, (key, value)| {
                all.holding(Self::leaf(key.len(), false)).holding(value.extent)
            }),
            _ => empty,
        }
    }
}

impl Value {
    pub fn null() -> Self {
        Data::Null.into()
    }

    pub fn array(items: impl IntoIterator<Item = Value>) -> Self {
        Data::Array(items.into_iter().collect()).into()
    }

    pub fn object<K: AsRef<str>>(members: impl IntoIterator<Item = (K, Value)>) -> Self {
        members
            .into_iter()
            .map(|(key, value)| (SmolStr::new(key), value))
            .collect::<Members>()
            .into()
    }

    pub fn symbol(name: &str, cause: Cause, shape: Shape) -> Self {
        Unknown::from(Symbol::new(name, cause, shape)).into()
    }

    /// A lone symbol that also names these. Any other value is given back as it is.
    pub fn mentioning(self, mentions: Vec<Mention>) -> Self {
        match self.as_unknown().and_then(Unknown::lone_symbol).filter(|_| !mentions.is_empty()) {
            Some(symbol) => {
                self.replaced_by(Unknown::from(symbol.clone().mentioning(mentions)).into())
            }
            None => self,
        }
    }

    /// Text, partly known if a piece is a symbol.
    pub fn joined(pieces: impl IntoIterator<Item = Piece>) -> Self {
        Unknown::join(pieces).map_or_else(Self::from, Self::from)
    }

    pub fn at(self, span: Option<Span>) -> Self {
        Self { span, ..self }
    }

    /// Other data in the same place.
    pub fn replaced_by(&self, other: Self) -> Self {
        Self { span: self.span.clone(), supplied_at: self.supplied_at.clone(), ..other }
    }

    /// With all its parts in one place.
    pub fn all_at(&self, place: &Span) -> Self {
        self.map_parts(|_, part| part.all_at(place)).at(Some(place.clone()))
    }

    pub fn data(&self) -> &Data {
        &self.data
    }

    /// Roughly the bytes that it takes as JSON.
    pub fn size(&self) -> usize {
        self.extent.bytes as usize
    }

    /// How many items or members it has.
    pub fn width(&self) -> usize {
        self.as_object().map_or(self.items().len(), Members::len)
    }

    pub fn depth(&self) -> usize {
        self.extent.depth.into()
    }

    /// Whether no part of it is unknown.
    pub fn is_known(&self) -> bool {
        !self.extent.content.has_unknown()
    }

    /// An array that Terraform holds as a set, whose items are their own keys.
    pub fn set(items: impl IntoIterator<Item = Value>) -> Self {
        let mut set = Self::array(items);
        set.extent.content =
            if set.is_known() { Content::KnownSet } else { Content::PartlyUnknownSet };
        set
    }

    pub fn is_set(&self) -> bool {
        matches!(self.extent.content, Content::KnownSet | Content::PartlyUnknownSet)
    }

    pub(super) fn repeat(&self) -> Repeat {
        self.extent.repeat
    }

    pub(super) fn repeated(mut self) -> Self {
        self.extent.repeat = Repeat::Here;
        self
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Data::Bool(flag) = self.data { Some(flag) } else { None }
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Data::Int(number) = self.data { Some(number) } else { None }
    }

    /// A finite number that is not negative, also if it is written as text.
    pub fn as_measure(&self) -> Option<f64> {
        let number = match self.data {
            Data::Int(number) => number as f64,
            Data::Float(number) => number,
            _ => self.as_str()?.trim().parse().ok()?,
        };
        (number.is_finite() && number >= 0.0).then_some(number)
    }

    pub fn as_array(&self) -> Option<&[Value]> {
        if let Data::Array(items) = &self.data { Some(items) } else { None }
    }

    pub fn as_object(&self) -> Option<&Members> {
        if let Data::Object(members) = &self.data { Some(members) } else { None }
    }

    pub fn as_unknown(&self) -> Option<&Unknown> {
        if let Data::Unknown(unknown) = &self.data { Some(unknown) } else { None }
    }

    /// The items of an array; none for anything else.
    pub fn items(&self) -> &[Value] {
        self.as_array().unwrap_or_default()
    }

    /// The members of an object; none for anything else.
    pub fn members(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
    }

    /// Text, with a placeholder for each unknown part.
    pub fn label(&self) -> Option<Cow<'_, str>> {
        match &self.data {
            Data::Text(text) => Some(Cow::Borrowed(text)),
            Data::Unknown(unknown) => Some(unknown.to_string().into()),
            _ => None,
        }
    }

    /// A member by its exact key, or else in any case.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let members = self.as_object()?;
        if members.len() > FEW_MEMBERS
            && let Some(value) = members.get(key)
        {
            return Some(value);
        }
        let (spelling, value) = match key.is_ascii() {
            true => members.iter().find(|(other, _)| key.eq_ignore_ascii_case(other))?,
            false => members.iter().find(|(other, _)| same_word(key, other))?,
        };
        if spelling == key { Some(value) } else { members.get(key).or(Some(value)) }
    }

    /// Whether this is an open object that says nothing of a key. Our own marks are never hidden.
    pub fn hides(&self, key: &str) -> bool {
        let Some(absent) = self.as_object().and_then(|it| it.get(Document::ABSENT)) else {
            return false;
        };
        let is_absent = absent.items().iter().filter_map(Self::as_str).any(|it| same_word(key, it));
        !is_absent && !key.starts_with('$') && self.get(key).is_none()
    }

    /// The value at dotted keys, unless it is absent or null.
    pub fn at_path(&self, path: &str) -> Option<&Value> {
        path.split('.').try_fold(self, Self::get).filter(|value| !value.is_null())
    }

    pub fn get_str(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// The first unknown at any depth.
    pub fn first_unknown(&self) -> Option<&Unknown> {
        let mut parts = self.items().iter().chain(self.members().map(|(_, value)| value));
        self.as_unknown().or_else(|| parts.find(|part| !part.is_known())?.first_unknown())
    }

    /// An object with one member set, whatever the case of the key that it had.
    pub fn with(&self, key: &str, value: Value) -> Self {
        let mut members = self.as_object().cloned().unwrap_or_default();
        let held = members.keys().find(|other| same_word(key, other)).cloned();
        members.insert(held.unwrap_or_else(|| key.into()), value);
        self.replaced_by(members.into())
    }

    /// An object with the value at dotted keys set. Nothing is set below what is not an object.
    pub fn with_path(&self, path: &str, value: Value) -> Self {
        match path.split_once('.') {
            _ if self.as_object().is_none() && !self.is_null() => self.clone(),
            Some((key, _)) if self.hides(key) => self.clone(),
            Some((key, rest)) => {
                self.with(key, self.get(key).unwrap_or(&Self::null()).with_path(rest, value))
            }
            None => self.with(path, value),
        }
    }

    /// The same, where `[]` after a key stands for each item of that list.
    pub fn with_path_in_items(&self, path: &str, value: &Value) -> Self {
        let Some((list, rest)) = path.split_once("[].") else {
            return self.with_path(path, value.clone());
        };
        match self.at_path(list) {
            Some(items) => {
                self.with_path(list, items.map_parts(|_, it| it.with_path_in_items(rest, value)))
            }
            None => self.clone(),
        }
    }

    /// Rebuilds an array or object from its changed parts. Items have no key.
    pub fn map_parts(&self, mut change: impl FnMut(Option<&str>, &Value) -> Value) -> Self {
        self.replaced_by(match &self.data {
            Data::Array(items) => Self::array(items.iter().map(|item| change(None, item))),
            Data::Object(members) => {
                Self::object(members.iter().map(|(key, value)| (key, change(Some(key), value))))
            }
            _ => return self.clone(),
        })
    }

    /// Like [`Self::map_parts`], but `None` stands for no change, which then costs no copy.
    pub fn revised(
        &self,
        mut change: impl FnMut(Option<&str>, &Value) -> Option<Value>,
    ) -> Option<Self> {
        let items = self.items().iter().map(|item| (None, item));
        let parts = items.chain(self.members().map(|(key, value)| (Some(key), value)));
        let (at, first) =
            parts.enumerate().find_map(|(at, (key, part))| Some((at, change(key, part)?)))?;
        let mut settled = std::iter::repeat_n(None, at).chain([Some(first)]);
        Some(self.map_parts(|key, part| {
            settled.next().unwrap_or_else(|| change(key, part)).unwrap_or_else(|| part.clone())
        }))
    }

    pub fn type_name(&self) -> &'static str {
        match self.data {
            Data::Null => "null",
            Data::Bool(_) => "a boolean",
            Data::Int(_) => "an integer",
            Data::Float(_) => "a decimal number",
            Data::Text(_) => "text",
            Data::Array(_) => "an array",
            Data::Object(_) => "an object",
            Data::Unknown(_) => "an unknown value",
        }
    }
}

impl PartialEq for Value {
    /// Whether both are written the same way; unknowns are compared by name.
    fn eq(&self, other: &Self) -> bool {
        match (self.data(), other.data()) {
            (Data::Null, Data::Null) => true,
            (Data::Bool(a), Data::Bool(b)) => a == b,
            (Data::Int(a), Data::Int(b)) => a == b,
            (Data::Float(a), Data::Float(b)) => a == b,
            (Data::Int(a), Data::Float(b)) | (Data::Float(b), Data::Int(a)) => *a as f64 == *b,
            (Data::Text(a), Data::Text(b)) => a == b,
            (Data::Array(a), Data::Array(b)) => a == b,
            (Data::Object(a), Data::Object(b)) => a == b,
            (Data::Unknown(a), Data::Unknown(b)) => a == b,
            _ => false,
        }
    }
}

impl From<Data> for Value {
    fn from(data: Data) -> Self {
        Self { extent: Extent::from_data(&data), data, span: None, supplied_at: None }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Data::$variant(source.into()).into()
            }
        }
    )*};
}

value_from!(bool => Bool, i64 => Int, f64 => Float, &str => Text, String => Text);
value_from!(Members => Object, Unknown => Unknown);

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        i64::try_from(count).unwrap_or(i64::MAX).into()
    }
}
