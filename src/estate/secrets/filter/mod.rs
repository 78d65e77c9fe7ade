//! Makes a resource safe to send to someone else, by keeping only what is known to be needed or
//! harmless. What is withheld becomes unknown, and never absent.

mod extension;
mod free_form;
mod harmless;
mod reads;

pub use reads::{Reading, Reads};

use super::queries::replace_query;
use super::redact;
use crate::estate::{
    Cause, CommandSummary, Data, Document, Members, Mention, Piece, ResourceId, Shape, Symbol,
    Value, is_among, types,
};
use crate::source::url_query::has_query;
use reads::PathTree;

/// The member that stands in an object for those whose keys are withheld.
const WITHHELD_KEYS: &str = "{withheld}";

/// The keys at the root of a resource that say what and where it is. Azure checks their values.
const IDENTIFYING_KEYS: &[&str] = &[
    "apiVersion",
    "extendedLocation",
    "id",
    "kind",
    "location",
    "name",
    "plan",
    "resourceGroup",
    "sku",
    "subscriptionId",
    "tenantId",
    "type",
    "zones",
];

/// How much is kept beyond what is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// For `collect`: numbers, switches, enumerated values, ids, names and tags.
    Collected,
    /// For `collect --keep-text`: also other text, outside the free-form parts.
    CollectedWithText,
    /// For `expand`: the same, but no query, and no name in a pool, an extension or a container.
    Expanded,
}

pub struct Filter {
    reads: Reads,
    mode: Mode,
}

/// What is kept, in one part of a resource, of the values that nothing reads. From least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Keep {
    /// Nothing: the part is free-form.
    Nothing,
    /// Numbers, switches and enumerated values, and outside `expand` ids and names.
    Settings,
    /// All but URLs with a query or a login.
    Text,
}

/// A place in a resource.
#[derive(Clone)]
struct Place<'a> {
    type_key: &'a str,
    /// The key that leads here, in lower case. An item has that of its list.
    key: String,
    is_item: bool,
    /// How many keys lead here, not counting `properties`.
    depth: usize,
    keep: Keep,
    /// The rest of each path that is read and leads through here.
    reads: Vec<&'a PathTree>,
}

impl Place<'_> {
    /// Whether a path that is read ends here or leads through here.
    fn is_reached(&self) -> bool {
        !self.reads.is_empty()
    }

    /// Whether text that stands here is read.
    fn is_text_read(&self) -> bool {
        match self.reads.iter().filter_map(|tree| tree.reading).max() {
            _ if self.key == "properties" => false,
            Some(Reading::Value) => true,
            // Such text is the evidence of a result, as the path of a health check is.
            Some(Reading::Presence) => self.keep > Keep::Nothing && !self.is_item,
            Some(Reading::Mentions) | None => false,
        }
    }

    /// Stands for values that are withheld here. Where a path is read, it keeps what they name.
    fn withheld<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> Value {
        Value::withheld().mentioning(Mention::of_member(
            &self.key,
            values.into_iter().filter(|_| self.is_reached()),
        ))
    }

    fn reads_key(&self, key: &str) -> bool {
        self.reads.iter().any(|tree| tree.below(&key.to_lowercase()).is_some())
    }
}

impl Filter {
    pub fn new(reads: Reads, mode: Mode) -> Self {
        Self { reads, mode }
    }

    pub fn resource(&self, id: &ResourceId, body: &Value) -> Value {
        let type_key = id.type_key();
        let root = Place {
            type_key,
            key: String::new(),
            is_item: false,
            depth: 0,
            keep: if self.mode == Mode::Collected { Keep::Settings } else { Keep::Text },
            reads: self.reads.of_resource(type_key),
        };
        redact::resource(id, body).map_parts(|key, part| match key.unwrap_or_default() {
            key if key.eq_ignore_ascii_case("tags") || is_among(key, IDENTIFYING_KEYS) => {
                self.all_text(part)
            }
            key => self.member(&root, key, part),
        })
    }

    fn member(&self, parent: &Place<'_>, key: &str, value: &Value) -> Value {
        // These marks are our own, and hold nothing of the user's but a domain's or a host's name.
        match key {
            Document::ABSENT | Document::ALL_CHILDREN => value.clone(),
            CommandSummary::KEY | Document::CLUSTER => self.all_text(value),
            _ => self.value(&self.place_below(parent, key), value),
        }
    }

    fn place_below<'a>(&'a self, parent: &Place<'a>, key: &str) -> Place<'a> {
        let (type_key, key) = (parent.type_key, key.to_lowercase());
        let is_properties = key == "properties";
        let most = match type_key {
            _ if is_properties && parent.depth == 0 && free_form::is_type(type_key) => {
                Keep::Nothing
            }
            types::BATCH_POOL | types::VM_EXTENSION | types::SCALE_SET_EXTENSION
                if is_properties =>
            {
                Keep::Settings
            }
            // Unlike other templates, that of a container app has keys that Azure defines.
            _ if key == "template" && type_key.starts_with("microsoft.app/") => Keep::Settings,
            _ if free_form::is_key(&key) => Keep::Nothing,
            _ if parent.keep == Keep::Settings && free_form::is_users_map(&key) => Keep::Nothing,
            _ => Keep::Text,
        };
        Place {
            type_key,
            is_item: false,
            depth: parent.depth + usize::from(!is_properties),
            keep: parent.keep.min(most),
            reads: parent.reads.iter().filter_map(|tree| tree.below(&key)).collect(),
            key,
        }
    }

    fn value(&self, place: &Place<'_>, value: &Value) -> Value {
        match value.data() {
            Data::Null => value.clone(),
            Data::Array(_) | Data::Object(_) if value.width() == 0 => value.clone(),
            Data::Text(_) | Data::Unknown(_) => self.text(place, value),
            _ if place.keep == Keep::Nothing && !place.is_reached() => Value::withheld(),
            Data::Array(_) => self.list(place, value),
            Data::Object(_) if extension::is_extension(value) => self.extension(place, value),
            Data::Object(_) => self.object(place, value),
            Data::Bool(_) | Data::Int(_) | Data::Float(_) => value.clone(),
        }
    }

    /// A list at the top of a resource may hold its children, such as subnets, which rules read as
    /// resources of their own.
    fn list<'a>(&'a self, place: &Place<'a>, list: &Value) -> Value {
        let place = Place { is_item: true, ..place.clone() };
        let mut of_child = place.clone();
        if place.depth == 1 && place.keep > Keep::Nothing {
            of_child.reads.extend(self.reads.of_type(&format!("{}/{}", place.type_key, place.key)));
        }
        list.map_parts(|_, item| match item.as_object() {
            Some(_) => self.value(&of_child, item),
            None => self.value(&place, item),
        })
    }

    fn extension(&self, place: &Place<'_>, properties: &Value) -> Value {
        let mut place = Place { keep: place.keep.min(Keep::Settings), ..place.clone() };
        place.reads.push(&extension::COMMON);
        place.reads.extend(extension::settings_read(properties));
        self.object(&place, &extension::with_named_arguments(properties))
    }

    fn object(&self, place: &Place<'_>, object: &Value) -> Value {
        let keeps_key = |key: &str| match place.keep {
            Keep::Text => !has_query(key),
            Keep::Settings | Keep::Nothing => {
                harmless::is_api_key(key)
                    || place.reads_key(key)
                    || [CommandSummary::KEY, Document::ABSENT, WITHHELD_KEYS].contains(&key)
            }
        };
        // A rule that only asks whether a free-form object exists needs none of its keys.
        if place.keep == Keep::Nothing && place.reads.iter().all(|tree| tree.is_leaf()) {
            return place.withheld([object]);
        }
        let kept = object.members().filter(|(key, _)| keeps_key(key));
        let mut members: Members =
            kept.map(|(key, member)| (key.into(), self.member(place, key, member))).collect();
        if members.len() < object.width() {
            let dropped = object.members().filter(|(key, _)| !keeps_key(key));
            members.insert(WITHHELD_KEYS.into(), place.withheld(dropped.map(|(_, it)| it)));
            // A key that is read and was not there must not be taken for one of those withheld.
            let read = place.reads.iter().flat_map(|tree| tree.keys());
            let absent =
                read.filter(|key| !harmless::is_camel_case(key) && object.get(key).is_none());
            members.extend(absent.map(|key| (key.into(), Value::null())));
        }
        members.into()
    }

    fn text(&self, place: &Place<'_>, value: &Value) -> Value {
        let text = value.label().unwrap_or_default();
        let is_harmless = || {
            harmless::is_enumerated(&text)
                || self.mode != Mode::Expanded && harmless::is_id_or_name(&place.key, &text)
        };
        let is_read = place.is_text_read();
        if text.trim().is_empty()
            || value.as_unknown().is_some_and(|unknown| !unknown.has_literal())
        {
            value.clone()
        } else if is_read && place.key == "formula" {
            redact::formula_without_comments(value)
        } else if is_read && self.mode == Mode::Collected {
            without_query(value)
        } else if is_read || place.keep == Keep::Text {
            self.all_text(value)
        } else if place.keep == Keep::Settings && is_harmless() {
            value.clone()
        } else {
            place.withheld([value])
        }
    }

    /// Keeps a value with all its text, except what may be a webhook, a signed link or a key.
    fn all_text(&self, value: &Value) -> Value {
        match value.label() {
            Some(text) if text.contains("://") && text.contains(['?', '@']) => Value::withheld(),
            Some(_) if self.mode == Mode::CollectedWithText => value.clone(),
            Some(_) => without_query(value),
            None => match value.as_object() {
                Some(members) => {
                    Value::object(members.iter().map(|(key, member)| match has_query(key) {
                        true => (WITHHELD_KEYS, Value::withheld()),
                        false => (key.as_str(), self.all_text(member)),
                    }))
                }
                None => value.map_parts(|_, item| self.all_text(item)),
            },
        }
    }
}

/// Whether a key that an object lacks may be among those that were withheld from it.
pub fn may_withhold_key(object: &Value, key: &str) -> bool {
    object.as_object().is_some_and(|members| members.contains_key(WITHHELD_KEYS))
        && !harmless::is_camel_case(key)
        && !key.starts_with('$')
}

/// The query stays as an unknown part of the text, so that no rule takes it to be absent.
fn without_query(text: &Value) -> Value {
    let cause = || {
        Cause::new(
            "the snapshot withholds a query, which may hold a key",
            "Scan the code or an export; `collect --keep-text` keeps the query of a plain path.",
        )
    };
    let query = || Piece::Symbol(Symbol::new("withheld", cause(), Shape::Any));
    replace_query(text, query).unwrap_or_else(|| text.clone())
}
