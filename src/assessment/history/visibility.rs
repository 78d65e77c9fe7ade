//! What a run could see, which tells a resource that was removed from one that is out of sight.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::diff::Reason;
use super::record::{Record, Recorded};
use crate::assessment::finding::fingerprint;
use crate::assessment::{Assessment, Mask};
use crate::estate::{Coverage, Listing, ResourceId, has_placeholder};

/// What was looked for, as a report records it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Covered {
    listed: BTreeSet<Listing>,
    incomplete: BTreeSet<Listing>,
    /// The entries of the code that was read in full.
    pub(super) code: BTreeSet<String>,
}

impl Covered {
    pub fn from_assessment(assessment: &Assessment, mask: &Mask) -> Self {
        let masked = |it: &Listing| Listing::new(it.type_key(), &mask.text(it.scope()));
        // A report on some resources does not name the others.
        let is_told = |it: &&Listing| {
            assessment.policy.filter.is_open()
                || ResourceId::new(it.scope()).resource_group().is_none()
        };
        let mut covered = Self::default();
        for estate in assessment.estates.iter().map(|it| it.estate()) {
            let entries = estate.store.iter().filter_map(|it| it.provenance.entry());
            let entries = entries.dedup().collect_vec();
            if entries.is_empty() {
                covered.listed.extend(estate.coverage.listed().filter(is_told).map(masked));
                covered.incomplete.extend(estate.coverage.incomplete().map(masked));
            } else if assessment.gaps().is_empty() && estate.coverage.unread_templates.is_empty() {
                covered.code.extend(entries.into_iter().map(|it| mask.text(it).into_owned()));
            }
        }
        covered
    }
}

pub struct Visibility<'a> {
    coverage: Coverage,
    code: &'a BTreeSet<String>,
    marks: HashSet<&'a str>,
    has_gaps: bool,
}

/// Stands in a report for something that was in the input.
fn mark(key: &str, entry: &str, is_masked: bool) -> String {
    fingerprint("", key, entry, is_masked)
}

/// Code's group and subscription change with the options, and a name that is not known may be any.
fn declared_key(id: &ResourceId) -> String {
    let path = id.provider_path().unwrap_or(id.key());
    if has_placeholder(path) { id.type_key() } else { path }.to_owned()
}

impl<'a> Visibility<'a> {
    /// One for each resource, and for each group in which one was observed.
    pub fn marks(assessment: &Assessment, is_masked: bool) -> Vec<String> {
        let (mut marks, mut groups) = (Vec::new(), HashSet::new());
        for resource in assessment.estates.iter().flat_map(|it| it.estate().store.iter()) {
            marks.push(match resource.provenance.entry() {
                Some(entry) => mark(&declared_key(&resource.id), entry, is_masked),
                None => {
                    groups.insert(resource.id.group_key());
                    mark(resource.id.key(), "", is_masked)
                }
            });
        }
        marks.extend(groups.into_iter().map(|group| mark(group, "", is_masked)));
        marks.into_iter().sorted_unstable().dedup().collect()
    }

    pub fn from_record(record: &'a Record) -> Option<Self> {
        let (Covered { listed, incomplete, code }, mut coverage) =
            (record.coverage.as_ref()?, Coverage::default());
        listed.iter().for_each(|it| coverage.add(it.clone()));
        incomplete.iter().for_each(|it| coverage.cut_short(it.clone()));
        let marks = record.fingerprints.resources.iter().map(String::as_str).collect();
        Some(Self { coverage, code, marks, has_gaps: !record.gaps.is_empty() })
    }

    /// Why an earlier finding has no result now, though its rule ran.
    pub fn account_for(&self, earlier: &Recorded) -> Reason {
        let id = ResourceId::new(&earlier.resource);
        // A result does not state its entry, but its fingerprint is made of it.
        let is_from =
            |entry: &str| fingerprint(&earlier.rule, id.key(), entry, false) == earlier.fingerprint;
        match self.code.iter().find(|entry| is_from(entry)) {
            Some(entry) if self.has(&declared_key(&id), entry) => Reason::NotJudged,
            Some(entry) if !self.has(id.type_key(), entry) && is_named(&id) => Reason::Removed,
            None if is_from("") && self.has(id.key(), "") => Reason::NotJudged,
            None if is_from("") && self.is_gone(&id) => Reason::Removed,
            _ => Reason::NotVisible,
        }
    }

    fn has(&self, key: &str, entry: &str) -> bool {
        self.marks.contains(mark(key, entry, false).as_str())
    }

    fn is_gone(&self, id: &ResourceId) -> bool {
        let parent = id.parent();
        // An export does not state its scope, which may be one group, or be in a file not read.
        let is_in_view = self.coverage.covers(&Listing::everything_in(id.subscription_key()))
            || !self.has_gaps && self.has(id.group_key(), "");
        let was_looked_for = self.coverage.holds_all(id.type_key(), parent.as_ref().unwrap_or(id));
        is_named(id)
            && is_in_view
            && !self.has(id.key(), "")
            && (was_looked_for || parent.is_some_and(|parent| self.is_gone(&parent)))
    }
}

/// Whether it is a provider's resource, with a name that is known.
fn is_named(id: &ResourceId) -> bool {
    id.provider_path().is_some_and(|path| !has_placeholder(path))
}
