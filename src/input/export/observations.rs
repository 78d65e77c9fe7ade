//! Decides what holds when several exports and snapshots show the same resources.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::estate::normalise::copies::{self, Omission};
use crate::estate::snapshot::Snapshot;
use crate::estate::{Coverage, Json, Resource, ResourceId, Store};
use crate::prose::counted;
use crate::source::Notice;

/// Sorts snapshots by date, and removes from each what a later one shows anew or shows to be gone.
pub fn keep_latest(snapshots: &mut [Snapshot]) -> Option<Notice> {
    snapshots.sort_by_key(|it| it.collected_at);
    let undated = snapshots.partition_point(|it| it.collected_at.is_none());
    let (mut later, mut gone) = (Later::default(), Vec::new());
    let by_date = snapshots[undated..].chunk_by_mut(|a, b| a.collected_at == b.collected_at);
    let mut latest_first = by_date.rev().peekable();
    while let Some(simultaneous) = latest_first.next() {
        for snapshot in simultaneous.iter_mut().filter(|_| !later.coverage.is_empty()) {
            snapshot.resources.retain(|it| !later.seen.contains(&it.id));
            gone.extend(snapshot.resources.extract_if(.., |it| later.shows_gone(&it.id)));
        }
        if latest_first.peek().is_some() {
            simultaneous.iter().for_each(|snapshot| later.add(snapshot));
        }
    }
    let first = gone.first()?;
    let count = counted(gone.iter().unique_by(|it| &it.id).count(), "resource");
    let message = format!(
        "a later snapshot no longer has {count} of this one, such as {}; what is gone is not judged",
        first.id.name()
    );
    Some(Notice::at(first.json.span(), message))
}

/// What the snapshots after some moment saw.
#[derive(Default)]
struct Later {
    seen: HashSet<ResourceId>,
    /// Of each snapshot, since one may have read in full what another could not.
    coverage: Vec<Coverage>,
}

impl Later {
    fn add(&mut self, snapshot: &Snapshot) {
        self.seen.extend(snapshot.resources.iter().map(|it| it.id.clone()));
        let coverage = self.coverage.push_mut(Coverage::default());
        snapshot.coverage.iter().flatten().for_each(|it| coverage.add(it.clone()));
        snapshot.incomplete.iter().for_each(|it| coverage.cut_short(it.clone()));
    }

    /// Whether it, or the resource that it belongs to, was looked for and not found.
    fn shows_gone(&self, id: &ResourceId) -> bool {
        let owner = id.parent().or_else(|| id.extended());
        let was_looked_for =
            |coverage: &Coverage| coverage.holds_all(id.type_key(), owner.as_ref().unwrap_or(id));
        // No list of resources has the groups and subscriptions themselves.
        id.provider_path().is_some()
            && !self.seen.contains(id)
            && (self.coverage.iter().any(was_looked_for)
                || owner.as_ref().is_some_and(|owner| self.shows_gone(owner)))
    }
}

/// The resources of which two copies disagree.
#[derive(Default)]
pub struct Disputes {
    first: Option<Resource>,
    all: HashSet<ResourceId>,
    /// The first copy of each resource that was merged, which still shows the tool that wrote it.
    originals: HashMap<ResourceId, Resource>,
}

impl Disputes {
    /// Adds a resource to the store. Where it disagrees with a copy there, the value is unknown.
    pub fn observe(&mut self, store: &mut Store, resource: Resource) {
        let Some(held) = store.get(&resource.id) else { return store.replace(resource) };
        if matches!((&held.json, &resource.json), (Json::Text(a), Json::Text(b)) if a.text() == b.text())
        {
            return;
        }
        let original = self.originals.entry(held.id.clone()).or_insert_with(|| held.clone());
        let omission = Omission::between(original, &resource);
        let body = held.open().body;
        let merged = copies::merged_resource(&body, &resource.open().body, omission);
        let settings = ["properties", "sku", "zones", "kind", "location"];
        if settings.iter().filter_map(|key| merged.get(key)).any(copies::is_disputed) {
            self.all.insert(resource.id.clone());
            self.first.get_or_insert(resource);
        }
        if merged != body {
            store.replace(Resource { json: Json::Parsed(merged), ..held.clone() });
        }
    }

    pub fn warning(&self) -> Option<Notice> {
        let first = self.first.as_ref()?;
        let (count, name) = (counted(self.all.len(), "resource"), first.id.name());
        let message = format!(
            "the inputs differ on {count}, such as {name}, and do not say which copy is the later; \
             the values on which they differ are unknown"
        );
        Some(Notice::at(first.json.span(), message))
    }
}
