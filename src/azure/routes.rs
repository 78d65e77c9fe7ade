//! Tests that collection has a route to every type that a built-in data rule judges or joins. What a
//! `ref` leads to is not covered, since only the resource says what type that is.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::deep::DeepRead;
use super::tables::TABLES;
use crate::estate::{Coverage, Listing, ResourceId};

/// Children that Resource Graph gives as a list in their parent's properties.
const IN_THE_PARENT: &[&str] = &[
    "microsoft.compute/virtualmachinescalesets/extensions",
    "microsoft.containerservice/managedclusters/agentpoolprofiles",
    "microsoft.network/trafficmanagerprofiles/endpoints",
    "microsoft.network/virtualnetworks/subnets",
];

const ONLY_IN_CODE: &[&str] = &[
    // A deployed vault has the same setting in its own properties.
    "microsoft.recoveryservices/vaults/backupconfig",
    // A plan's rule reads it for what a deployed app shows in its own `siteConfig`.
    "microsoft.web/sites/config",
    // It is joined for a slot's app settings, which are secret and take more than the Reader role.
    "microsoft.web/sites/slots/config",
];

/// The types that a condition joins, when it is about `here`.
fn joined(condition: &Value, here: &str) -> Vec<String> {
    if condition.get("ref").is_some() {
        return Vec::new();
    }
    let child = condition["child"].as_str().map(|child| format!("{here}/{child}"));
    let own = child.or(condition["referrers"]["type"].as_str().map(str::to_owned));
    let parts = match condition {
        Value::Array(items) => items.iter().collect(),
        Value::Object(members) => members.values().collect(),
        _ => Vec::new(),
    };
    let inner = parts.into_iter().flat_map(|it| joined(it, own.as_deref().unwrap_or(here)));
    inner.chain(own.clone()).map(|it| it.to_lowercase()).collect()
}

/// A resource of this type, and each of its parents.
fn lineage(type_key: &str) -> Vec<ResourceId> {
    let (provider, path) = type_key.split_once('/').unwrap();
    let path = path.split('/').map(|it| format!("{it}/x")).join("/");
    let id =
        ResourceId::new(&format!("/subscriptions/s/resourceGroups/g/providers/{provider}/{path}"));
    id.lineage().collect()
}

/// Whether a subscription that has a `subject` has its resources of this type read.
fn is_collected(type_key: &str, subject: &str) -> bool {
    let owners = lineage(subject);
    let mut graph = Coverage::default();
    graph.add(Listing::everything_in("/subscriptions/s"));
    let in_table = |owner: &ResourceId| {
        let mut tables = TABLES.iter().filter(|it| it.concerns.contains(&owner.type_key()));
        tables.any(|table| table.types.contains(&type_key))
    };
    let is_deep = |owner: &ResourceId| {
        DeepRead::for_owner(owner, true).any(|read| read.type_key(owner) == type_key)
            && is_collected(owner.type_key(), subject)
    };
    graph.holds_all(type_key, &owners[0])
        || owners.iter().any(|owner| in_table(owner) || is_deep(owner))
}

#[test]
fn every_type_that_a_rule_reads_is_collected() {
    let entries =
        |folder: std::path::PathBuf| folder.read_dir().unwrap().map(|it| it.unwrap().path());
    let mut missing = BTreeSet::new();
    for file in entries(concat!(env!("CARGO_MANIFEST_DIR"), "/rules").into()).flat_map(entries) {
        let rule: Value = serde_saphyr::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
        let subjects = rule["type"].as_array().map_or(std::slice::from_ref(&rule["type"]), |it| it);
        for subject in subjects.iter().filter(|_| rule.get("require").is_some()) {
            let subject = subject.as_str().unwrap().to_lowercase();
            let read = ["when", "require"].into_iter().flat_map(|key| joined(&rule[key], &subject));
            missing.extend(read.chain([subject.clone()]).filter(|it| !is_collected(it, &subject)));
        }
    }
    // An exception that is no longer needed fails too.
    let excepted = IN_THE_PARENT.iter().chain(ONLY_IN_CODE).map(|it| (*it).to_owned());
    assert_eq!(missing, excepted.collect(), "add a route to tables.rs, deep.rs or coverage.rs");
}
