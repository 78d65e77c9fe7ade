//! Compares the edited code with the code before: only what was meant to change may have changed.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde_json::{Value as Json, json};

use super::planning::is_same;
use super::{Refusal, Task};
use crate::assessment::{Assessment, Finding, Suppression};
use crate::estate::{Document, Resource, ResourceId, Value};
use crate::query::SAY_IF_COMPLETE;
use crate::rules::{OBJECTIVE_RULE, Verdict};
use crate::template::NOT_ALLOWED;

/// An entry point, and an id in it.
pub type Key = (String, String);

/// What an unknown value is called after its place in the file, which an edit moves.
static PLACE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"unknown-\d+|:\d+").ok());

fn without_places(text: &str) -> String {
    PLACE.as_ref().map_or(text.into(), |it| it.replace_all(text, "")).into_owned()
}

pub fn key(entry: Option<&str>, id: &ResourceId) -> Key {
    (entry.unwrap_or_default().to_owned(), without_places(id.key()))
}

/// What the proof reads of an assessment.
pub struct State<'a> {
    resources: HashMap<Key, &'a Resource>,
    results: HashMap<(Key, &'a str), Finding<'a>>,
    /// How often each is given, by its file and its text.
    notices: HashMap<(String, String), usize>,
}

/// Why an edit of an entry point, or of a file, cannot stay.
pub struct Objection {
    pub entry_or_file: String,
    pub refusal: Refusal,
}

impl<'a> State<'a> {
    pub fn of(assessment: &'a Assessment) -> Self {
        let code = assessment
            .estates()
            .flat_map(|it| it.store.iter())
            .filter(|it| it.provenance.is_declared());
        let notices = assessment.gaps().iter().chain(assessment.warnings());
        // A suppression whose risk is gone is no harm.
        let notices = notices.filter(|it| !it.message.contains(Suppression::MATCHES_NOTHING));
        Self {
            resources: code
                .map(|it| (key(it.provenance.entry().map(|it| &**it), &it.id), it))
                .collect(),
            results: assessment
                .findings()
                .map(|it| ((key(it.entry(), it.subject.id()), it.rule.id()), it))
                .collect(),
            notices: notices
                .map(|it| (without_places(&it.source), without_places(&it.message)))
                .counts(),
        }
    }

    /// By entry point, the files that its values are written in.
    pub fn files(&self) -> HashMap<&str, BTreeSet<String>> {
        fn add(value: &Value, files: &mut BTreeSet<String>) {
            for span in value.span.iter().chain(value.supplied_at.as_deref()) {
                if !files.contains(&span.file.name) {
                    files.insert(span.file.name.clone());
                }
            }
            let members = value.as_object().into_iter().flat_map(|it| it.values());
            members.chain(value.items()).for_each(|it| add(it, files));
        }
        let mut files = HashMap::<_, BTreeSet<_>>::new();
        for ((entry, _), resource) in &self.resources {
            add(&resource.json.value(), files.entry(entry.as_str()).or_default());
        }
        files
    }

    /// Whether the task is done here: its finding passes or, for an objective, its settings are in place.
    pub fn has_done(&self, task: &Task<'_>) -> bool {
        if !task.is_for_objective {
            let result = self.results.get(&(task.key(), task.change.rule.as_str()));
            // What other code may add can leave it unknown, though this code no longer fails.
            let is_up_to_other_code =
                |it: &Finding<'_>| it.next_step().is_some_and(|step| step == SAY_IF_COMPLETE);
            return result.is_some_and(|it| it.verdict == Verdict::Pass || is_up_to_other_code(it));
        }
        self.resources.get(&task.key()).map(|it| it.open()).is_some_and(|now| {
            let wanted = task.change.applied_to(&now).body;
            let differences = differences(&json!(now.body), &json!(wanted), String::new());
            // Terraform has no attribute for some properties.
            differences.iter().all(|it| {
                now.body.get(Document::ADDRESS).is_some()
                    && now.body.at_path(it).is_none_or(|it| !it.is_known())
            })
        })
    }

    /// What is wrong with the later state. `wanted` are all the tasks whose changes are being made.
    pub fn objections(&self, later: &Self, wanted: &[&Task<'_>]) -> Vec<Objection> {
        let wanted = wanted.iter().copied().into_group_map_by(|it| it.key());
        let objection =
            |entry: &String, refusal| Objection { entry_or_file: entry.clone(), refusal };
        let noticed = later.notices.iter().filter(|(it, count)| self.notices.get(it) < Some(count));
        let mut all =
            Vec::from_iter(noticed.map(
                |((file, message), _)| match message.contains(NOT_ALLOWED) {
                    true => objection(file, Refusal::NotAllowed),
                    false => objection(file, Refusal::Breaks(message.clone())),
                },
            ));
        for key in self.resources.keys().chain(later.resources.keys()).unique().sorted() {
            let (old, new) = (self.resources.get(key), later.resources.get(key));
            let Some(resource) = old.or(new) else { continue };
            let body = |it: Option<&&Resource>| it.map_or(Json::Null, |it| json!(it.json.value()));
            let changed = differences(&body(old), &body(new), String::new());
            let of_parent = resource
                .id
                .parent()
                .is_some_and(|it| wanted.contains_key(&self::key(Some(&key.0), &it)));
            let tasks = wanted.get(key).into_iter().flatten();
            let paths =
                tasks.flat_map(|it| it.change.set.keys().chain(it.change.set_if_present.keys()));
            let meant: HashSet<_> = paths.map(|it| property(it)).collect();
            let is_terraform =
                !meant.is_empty() && resource.json.value().get(Document::ADDRESS).is_some();
            let is_meant = |path: &&String| {
                meant.contains(&property(path))
                    || ["resources", "properties"].contains(&path.as_str())
                        && wanted.contains_key(key)
            };
            let unmeant = changed
                .iter()
                .find(|it| !(is_meant(it) || is_terraform || of_parent && new.is_some()));
            all.extend(unmeant.map(|path| {
                let name = crate::estate::names::starred(resource.id.name());
                objection(
                    &key.0,
                    Refusal::Feeds(if path.is_empty() {
                        name.into_owned()
                    } else {
                        format!("{path} of {name}")
                    }),
                )
            }));
        }
        for (id @ (key, rule), now) in later.results.iter().sorted_by_key(|it| it.0) {
            let before = self.results.get(id).map(|it| it.verdict);
            let is_spoilt = before == Some(Verdict::Pass) && now.verdict != Verdict::Pass;
            let is_new_failure =
                now.verdict == Verdict::Fail && before.is_none_or(|it| it == Verdict::Unknown);
            // A better tier may bring further rules into play, and a later round fixes what has a change.
            if is_spoilt || is_new_failure && now.change().is_none() && *rule != OBJECTIVE_RULE {
                all.push(objection(&key.0, Refusal::Spoils(format!("{rule} on {}", now.name()))));
            }
        }
        all
    }
}

/// The start of a path that names a setting as a whole, such as `sku` or `properties.backup`.
fn property(path: &str) -> String {
    let length = if path.starts_with("properties.") { 2 } else { 1 };
    path.split('.').take(length).map(|it| it.trim_end_matches("[]")).join(".").to_lowercase()
}

/// The paths at which two values differ.
fn differences(old: &Json, new: &Json, path: String) -> Vec<String> {
    match (old, new) {
        (Json::Object(one), Json::Object(other)) => {
            let keys = one.keys().chain(other.keys()).unique().filter(|it| *it != Document::ABSENT);
            let inner =
                |key: &String| if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
            keys.flat_map(|key| differences(&old[key], &new[key], inner(key))).collect()
        }
        _ if is_same(old, new)
            || without_places(&old.to_string()) == without_places(&new.to_string()) =>
        {
            Vec::new()
        }
        _ => vec![path],
    }
}
