//! The indexed resource store.

mod search;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use indexmap::map::Entry;
use itertools::Itertools;
use rayon::prelude::*;

use super::{Resource, ResourceId};

/// Resources by id, type and parent, so that no join scans the estate.
#[derive(Default)]
pub struct Store {
    resources: IndexMap<ResourceId, Resource, RandomState>,
    by_type: HashMap<String, Vec<usize>>,
    by_parent: HashMap<String, Vec<usize>>,
    earlier_writes: IndexMap<ResourceId, Vec<Resource>, RandomState>,
    /// For what code declares, how many writes came before its last one.
    last_writes: HashMap<ResourceId, usize>,
    writes: usize,
    indexes: search::Indexes,
}

impl Store {
    pub fn reserve(&mut self, more: usize) {
        self.resources.reserve(more);
    }

    /// Adds a resource, and gives back the one with the same id that it replaces.
    fn put(&mut self, resource: Resource) -> Option<Resource> {
        self.indexes = search::Indexes::default();
        match self.resources.entry(resource.id.clone()) {
            Entry::Occupied(mut held) => Some(held.insert(resource)),
            Entry::Vacant(slot) => {
                note(&mut self.by_type, resource.id.type_key(), slot.index());
                if let Some(parent) = resource.id.parent_key() {
                    note(&mut self.by_parent, parent, slot.index());
                }
                slot.insert(resource);
                None
            }
        }
    }

    /// Adds what code declares. The last write wins, and earlier ones stay as evidence.
    pub fn write(&mut self, resource: Resource) {
        self.last_writes.insert(resource.id.clone(), self.writes);
        self.writes += 1;
        if let Some(earlier) = self.put(resource) {
            self.earlier_writes.entry(earlier.id.clone()).or_default().push(earlier);
        }
    }

    /// Adds a resource, or puts it in the place of the one with its id, which is forgotten.
    pub fn replace(&mut self, resource: Resource) {
        self.put(resource);
    }

    /// Whether code declares a parent once more after one of its children. A parent that is
    /// declared only once comes first wherever it stands, since the child needs it.
    pub(super) fn is_rewritten_after(&self, parent: &ResourceId, child: &ResourceId) -> bool {
        self.earlier_writes.contains_key(parent)
            && self.last_writes.get(parent) > self.last_writes.get(child)
    }

    /// Every resource, in the order of the last write to each.
    pub fn in_write_order(&self) -> impl Iterator<Item = &Resource> {
        self.iter().sorted_by_key(|it| self.last_writes.get(&it.id))
    }

    /// Each parent in the store with its children.
    pub(super) fn families(&self) -> impl ParallelIterator<Item = (&Resource, Vec<&Resource>)> {
        self.by_parent.par_iter().filter_map(|(parent, children)| {
            Some((self.get(&ResourceId::new(parent))?, self.at(Some(children)).collect()))
        })
    }

    /// The children of any type, in no order.
    pub fn all_children(&self, parent: &ResourceId) -> impl Iterator<Item = &Resource> + use<'_> {
        self.at(self.by_parent.get(parent.key()))
    }

    pub fn len(&self) -> usize {
        self.resources.len()
    }

    pub fn get(&self, id: &ResourceId) -> Option<&Resource> {
        self.resources.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Resource> {
        self.resources.values()
    }

    fn at<'a>(&'a self, positions: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a Resource> {
        let positions = positions.into_iter().flatten();
        positions.filter_map(|&position| Some(self.resources.get_index(position)?.1))
    }

    /// The types that are present, in no order.
    pub fn types(&self) -> impl Iterator<Item = &str> {
        self.by_type.keys().map(String::as_str)
    }

    pub fn of_type(&self, type_key: &str) -> impl Iterator<Item = &Resource> + use<'_> {
        self.at(self.by_type.get(type_key))
    }

    /// The children of one type, in the order of their ids.
    pub fn children(&self, parent: &ResourceId, type_key: &str) -> Vec<&Resource> {
        let all = self.all_children(parent);
        let mut children: Vec<_> = all.filter(|child| child.id.type_key() == type_key).collect();
        children.sort_by_key(|child| &child.id);
        children
    }

    /// What a template wrote to this id before its last write, oldest first.
    pub fn earlier_writes(&self, id: &ResourceId) -> &[Resource] {
        self.earlier_writes.get(id).map_or(&[], Vec::as_slice)
    }

    pub fn all_earlier_writes(&self) -> impl Iterator<Item = &Resource> {
        self.earlier_writes.values().flatten()
    }
}

/// The key is copied only if it is new.
fn note(index: &mut HashMap<String, Vec<usize>>, key: &str, position: usize) {
    match index.get_mut(key) {
        Some(positions) => positions.push(position),
        None => _ = index.insert(key.to_owned(), vec![position]),
    }
}
