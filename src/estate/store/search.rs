//! Finds resources by a part of their id, or by a tag. Few runs ask, so each index is made when it is
//! first needed.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::Store;
use crate::estate::{Resource, ResourceId, has_placeholder};

/// Stands for a group, a tag or a tag's value that is not known, and so may be any.
const ANY: &str = "\0";

type Index = OnceLock<HashMap<String, Vec<usize>>>;

/// Positions in the store, by keys in lower case.
#[derive(Default)]
pub struct Indexes {
    by_provider_path: Index,
    by_name: Index,
    by_group: Index,
    by_tag: Index,
}

impl Store {
    /// Those whose id differs from this one at most in its subscription and its group.
    pub fn with_provider_path(&self, id: &ResourceId) -> Vec<&Resource> {
        let path = |id: &ResourceId| id.provider_path().unwrap_or(id.type_key()).to_owned();
        self.find(&self.indexes.by_provider_path, |it| vec![path(&it.id)], &[&path(id)])
    }

    pub fn named(&self, name: &str) -> Vec<&Resource> {
        self.find(&self.indexes.by_name, |it| vec![it.id.name().to_owned()], &[name])
    }

    /// Those in a group of this name, and those whose group is not known.
    pub fn possibly_in_group(&self, name: &str) -> Vec<&Resource> {
        let group = |it: &Resource| {
            let group = it.id.resource_group().map(|it| if has_placeholder(it) { ANY } else { it });
            Vec::from_iter(group.map(str::to_owned))
        };
        self.find(&self.indexes.by_group, group, &[name, ANY])
    }

    /// Those with this tag, and those of which it is not known.
    pub fn possibly_tagged(&self, key: &str, value: &str) -> Vec<&Resource> {
        let wanted = [&format!("{key}={value}"), &format!("{key}={ANY}"), ANY];
        self.find(&self.indexes.by_tag, tags, &wanted)
    }

    fn find<'a>(
        &'a self,
        index: &'a Index,
        keys_of: impl Fn(&Resource) -> Vec<String>,
        wanted: &[&str],
    ) -> Vec<&'a Resource> {
        let index = index.get_or_init(|| {
            let mut index = HashMap::default();
            for (position, resource) in self.iter().enumerate() {
                for key in keys_of(resource) {
                    super::note(&mut index, &key.to_lowercase(), position);
                }
            }
            index
        });
        let found = wanted.iter().filter_map(|key| index.get(&key.to_lowercase()));
        found.flat_map(|positions| self.at(Some(positions))).collect()
    }
}

/// Each as `key=value`.
fn tags(resource: &Resource) -> Vec<String> {
    let document = resource.json.may_have_key("tags").then(|| resource.open());
    let Some(tags) = document.as_ref().and_then(|it| it.body.get("tags")) else {
        return Vec::new();
    };
    let known =
        tags.members().map(|(key, value)| format!("{key}={}", value.as_str().unwrap_or(ANY)));
    known.chain(tags.as_unknown().map(|_| ANY.to_owned())).collect()
}
