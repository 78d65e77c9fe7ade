//! Where in a resource a condition looks.

use std::fmt;

use serde::Deserialize;

use crate::estate::{Cause, ResourceId};
use crate::estate::{Document, Doubt, Field, Provenance, Seen};

/// Dotted keys. `[]` takes each item of a list, `$.` starts at the rule's subject, and `.` is the
/// item at hand.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Path {
    from_subject: bool,
    steps: Vec<Step>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Step {
    /// Dotted keys, which are followed in one go. `properties` stands alone: see [`member`].
    Keys(String),
    Each,
}

/// The fields that a path leads to, and why there may be more.
pub struct Reached<'a> {
    pub fields: Vec<Field<'a>>,
    pub doubt: Option<Doubt>,
}

impl TryFrom<String> for Path {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let path = Self::new(&text);
        let is_faulty = |step: &Step| match step {
            Step::Keys(keys) => {
                keys.split('.').any(str::is_empty) || keys.contains(['[', ']', '*'])
            }
            Step::Each => false,
        };
        match path.steps.iter().any(is_faulty) {
            true => Err(format!("`{text}` is no path; write one like `properties.pools[].name`")),
            false => Ok(path),
        }
    }
}

impl Path {
    pub fn new(text: &str) -> Self {
        let rest = text.strip_prefix("$.");
        let mut steps = Vec::new();
        for part in rest.unwrap_or(text).split('.').filter(|_| text != ".") {
            let list = part.strip_suffix("[]");
            let key = list.unwrap_or(part);
            match steps.last_mut() {
                Some(Step::Keys(keys)) if !is_properties(keys) && !is_properties(key) => {
                    keys.extend([".", key]);
                }
                _ => steps.push(Step::Keys(key.to_owned())),
            }
            steps.extend(list.map(|_| Step::Each));
        }
        Self { from_subject: rest.is_some(), steps }
    }

    pub fn starts_at_subject(&self) -> bool {
        self.from_subject
    }

    pub fn spreads(&self) -> bool {
        self.steps.contains(&Step::Each)
    }

    /// The same path, to the items of the list at its end.
    pub fn to_items(&self) -> Self {
        let each = (!self.spreads()).then_some(Step::Each);
        Self { steps: self.steps.iter().cloned().chain(each).collect(), ..*self }
    }

    fn start<'a>(&self, here: &Field<'a>, subject: &'a Document) -> Field<'a> {
        if self.from_subject { subject.root() } else { here.clone() }
    }

    /// The field at the end of the path or, if it spreads, at its first list.
    pub fn field<'a>(&self, here: &Field<'a>, subject: &'a Document) -> Field<'a> {
        let keys = self.steps.iter().map_while(|step| match step {
            Step::Keys(key) => Some(key.as_str()),
            Step::Each => None,
        });
        keys.fold(self.start(here, subject), |field, key| member(&field, key))
    }

    pub fn reach<'a>(&self, here: &Field<'a>, subject: &'a Document) -> Reached<'a> {
        let (mut fields, mut doubt) = (vec![self.start(here, subject)], None);
        for step in &self.steps {
            let items = |list: &Field<'a>| match list.list() {
                Seen::Is(items) => items,
                Seen::Absent => Vec::new(),
                Seen::Unknown(cause) => {
                    doubt.get_or_insert_with(|| Doubt::from(cause).at(&list.evidence()));
                    Vec::new()
                }
            };
            match step {
                Step::Keys(keys) => fields.iter_mut().for_each(|it| *it = member(it, keys)),
                Step::Each => fields = fields.iter().flat_map(items).collect(),
            }
        }
        fields.retain(|field| !field.is_absent());
        Reached { fields, doubt }
    }

    /// The resource ids that it leads to, each with its field, and why there may be more.
    pub fn ids<'a>(
        &self,
        here: &Field<'a>,
        subject: &'a Document,
    ) -> (Vec<(ResourceId, Field<'a>)>, Option<Doubt>) {
        let Reached { fields, mut doubt } = self.reach(here, subject);
        let mut ids = Vec::new();
        for field in fields {
            let id = field.label().and_then(|text| ResourceId::parse(&text));
            let cause = match (id, field.text()) {
                (Some(id), _) => {
                    ids.push((id, field));
                    continue;
                }
                (None, Seen::Is("") | Seen::Absent) => continue,
                (None, Seen::Unknown(cause)) => cause,
                (None, Seen::Is(_)) => {
                    Cause::new(format!("`{self}` is no resource id"), "Write the whole id there.")
                }
            };
            doubt.get_or_insert_with(|| Doubt::from(cause).at(&field.evidence()));
        }
        (ids, doubt)
    }
}

/// The Azure CLI lifts the `properties` of a list's items one level up. So does Azure in some
/// lists, such as a cluster's node pools, whose items have no id.
fn member<'a>(field: &Field<'a>, key: &str) -> Field<'a> {
    let member = field.get(key);
    let Document { provenance, body, .. } = field.document;
    let is_flat_item = || body.get("id").is_none() && body.get("properties").is_none();
    let is_lifted = is_properties(key)
        && (member.is_absent() && *provenance == Provenance::Observed || is_flat_item());
    if is_lifted { field.clone() } else { member }
}

fn is_properties(key: &str) -> bool {
    key.eq_ignore_ascii_case("properties")
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().enumerate().try_for_each(|(at, step)| match step {
            Step::Keys(key) if at == 0 => f.write_str(key),
            Step::Keys(key) => write!(f, ".{key}"),
            Step::Each => f.write_str("[]"),
        })
    }
}
