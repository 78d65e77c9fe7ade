//! Follows an entry point to its new name, which is a part of each of its fingerprints.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::record::Record;
use crate::assessment::Assessment;
use crate::assessment::finding::fingerprint;
use crate::estate::ResourceId;
use crate::rules::ByType;

/// Gives the earlier results of an entry point that is gone the fingerprints that they have under a
/// new one: the target that its file now has, or else an entry point with most of the same results.
pub fn follow(record: &mut Record, assessment: &Assessment) {
    let subjects = (0..assessment.subjects.len()).map(|at| assessment.subject(at).0);
    let by_entry =
        subjects.filter_map(|it| Some((&**it.provenance().entry()?, it))).into_group_map();
    let earlier = record.entries();
    let mut gone: BTreeSet<_> =
        earlier.iter().map(String::as_str).filter(|it| !by_entry.contains_key(it)).collect();
    let known: HashSet<_> = record.all_fingerprints().map(|it| it.clone()).collect();
    let rules = ByType::new(assessment.rules());
    // Those results of a new entry point that the record has under an old one.
    let shared = |new: &str, old: &str| {
        let results = by_entry[new].iter().flat_map(|&subject| {
            rules.candidates(subject).map(move |rule| (subject.id(), assessment.rules()[rule].id()))
        });
        let shared = results.filter_map(|(id, rule)| {
            let under = |entry| fingerprint(rule, id.key(), entry, record.is_masked);
            Some(SharedResult { id, old: known.get(&under(old))?.clone(), new: under(new) })
        });
        shared.collect_vec()
    };
    let without_target = entries_without_target(assessment);
    let (mut renamed, mut unmatched) = (Vec::new(), Vec::new());
    for new in by_entry.keys().filter(|it| !earlier.contains(**it)).sorted() {
        match without_target.get(new).and_then(|old| gone.take(old)) {
            Some(old) => renamed.extend(shared(new, old)),
            None => unmatched.push(new),
        }
    }
    for new in unmatched {
        let candidates = gone.iter().map(|&old| (old, shared(new, old)));
        if let Some((old, results)) = candidates.max_by_key(|(_, results)| results.len())
            && 2 * results.iter().unique_by(|it| it.id).count() > by_entry[new].len()
        {
            gone.remove(old);
            renamed.extend(results);
        }
    }
    let renamed: HashMap<_, _> = renamed.into_iter().map(|it| (it.old, it.new)).collect();
    for fingerprint in record.all_fingerprints() {
        if let Some(new) = renamed.get(fingerprint) {
            fingerprint.clone_from(new);
        }
    }
}

/// A result's subject, and its fingerprints under two entry points.
struct SharedResult<'a> {
    id: &'a ResourceId,
    old: String,
    new: String,
}

/// By the entry that the code has in its target.
fn entries_without_target(assessment: &Assessment) -> HashMap<&str, &str> {
    let pairs = assessment.estates().filter_map(|estate| {
        let entry = estate.store.iter().find_map(|it| it.provenance.entry())?;
        Some((&**entry, estate.entry_without_target.as_deref()?))
    });
    pairs.collect()
}
