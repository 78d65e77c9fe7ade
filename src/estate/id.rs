//! Resource ids, which compare without regard to case.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use foldhash::quality::RandomState;
use serde::{Serialize, Serializer};

/// Ids are cloned, compared and taken apart by the million, so what that takes is worked out once.
#[derive(Clone)]
pub struct ResourceId {
    /// The id as it is written, then its key, then its type's key.
    texts: Arc<str>,
    key_start: u32,
    /// The key's end, if it has no provider.
    provider_path_start: u32,
    type_start: u32,
    hash_of_key: u32,
}

static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::default);

impl ResourceId {
    pub fn new(text: &str) -> Self {
        let text = normalised_id(text);
        let key = text.to_lowercase();
        let path = provider_path(&key);
        let mut texts = String::with_capacity(text.len() + 2 * key.len());
        texts.extend([&*text, &key]);
        let key_end = texts.len();
        match path.and_then(|path| path.split_once('/')) {
            Some((namespace, rest)) => {
                texts.push_str(namespace);
                rest.split('/').step_by(2).for_each(|part| texts.extend(["/", part]));
            }
            None => {
                texts.extend(["microsoft.resources/", key.rsplit('/').nth(1).unwrap_or_default()]);
            }
        }
        let offset = |at: usize| u32::try_from(at).unwrap_or(u32::MAX);
        Self {
            texts: texts.into(),
            key_start: offset(text.len()),
            provider_path_start: offset(key_end - path.map_or(0, str::len)),
            type_start: offset(key_end),
            hash_of_key: HASHER.hash_one(&key) as u32,
        }
    }

    fn part(&self, start: u32, end: u32) -> &str {
        self.texts.get(start as usize..end as usize).unwrap_or_default()
    }

    /// An id of Azure's, as opposed to the many other things that JSON calls `id`.
    pub fn parse(text: &str) -> Option<Self> {
        let id = Self::new(text);
        // An application's own `subscriptions/42` is no id.
        let is_whole = text.trim_start().starts_with('/') || id.provider_path().is_some();
        let is_rooted =
            id.key().starts_with("/subscriptions/") || id.key().starts_with("/providers/");
        (is_whole && is_rooted).then_some(id)
    }

    pub fn as_str(&self) -> &str {
        self.part(0, self.key_start)
    }

    /// The id in lower case.
    pub fn key(&self) -> &str {
        self.part(self.key_start, self.type_start)
    }

    /// The last segment.
    pub fn name(&self) -> &str {
        self.as_str().rsplit('/').next().unwrap_or_default()
    }

    /// What follows the last provider marker, in lower case: `namespace/type/name/...`.
    pub fn provider_path(&self) -> Option<&str> {
        Some(self.part(self.provider_path_start, self.type_start)).filter(|it| !it.is_empty())
    }

    /// The resource type in lower case. Exports disagree on `type`, but not on the id.
    pub fn type_key(&self) -> &str {
        self.texts.get(self.type_start as usize..).unwrap_or_default()
    }

    /// The same in the case in which the id has it.
    pub fn written_type(&self) -> String {
        let start =
            self.provider_path().and_then(|path| self.as_str().len().checked_sub(path.len()));
        match start.and_then(|at| self.as_str().get(at..)?.split_once('/')) {
            Some((namespace, rest)) => rest
                .split('/')
                .step_by(2)
                .fold(namespace.to_owned(), |whole, part| whole + "/" + part),
            None => self.type_key().to_owned(),
        }
    }

    /// Whether it is the other resource, or lies below it.
    pub fn is_within(&self, other: &Self) -> bool {
        self.key()
            .strip_prefix(other.key())
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// The resource that this one is a child of.
    pub fn parent(&self) -> Option<Self> {
        self.as_str().rsplitn(3, '/').nth(2).filter(|_| self.is_child()).map(Self::new)
    }

    /// The same in lower case, for which no id is made.
    pub fn parent_key(&self) -> Option<&str> {
        let end = memchr::memrchr_iter(b'/', self.key().as_bytes()).nth(1)?;
        Some(self.key().get(..end).filter(|_| self.is_child())?.trim_end_matches('/').trim_end())
    }

    fn is_child(&self) -> bool {
        self.provider_path().is_some_and(|it| it.bytes().filter(|it| *it == b'/').count() >= 4)
    }

    /// Itself, and then each of its parents in turn.
    pub fn lineage(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    /// For an extension resource, such as a lock, the id of what it is on, in lower case.
    pub fn extended_key(&self) -> Option<&str> {
        self.key().strip_suffix(self.provider_path()?)?.strip_suffix("/providers/")
    }

    /// The resource that an extension resource is on, unless that is a group or a subscription.
    pub fn extended(&self) -> Option<Self> {
        let owner = Self::new(self.extended_key()?);
        owner.provider_path().is_some().then_some(owner)
    }

    pub fn child(&self, child_type: &str, name: &str) -> Self {
        Self::new(&format!("{self}/{child_type}/{name}"))
    }

    fn segment_after(&self, position: usize, marker: &str) -> Option<&str> {
        let mut segments = self.as_str().split('/').skip(position);
        segments.next()?.eq_ignore_ascii_case(marker).then(|| segments.next())?
    }

    pub fn subscription(&self) -> Option<&str> {
        self.segment_after(1, "subscriptions")
    }

    pub fn resource_group(&self) -> Option<&str> {
        self.segment_after(3, "resourceGroups")
    }

    fn key_prefix(&self, segments: usize) -> &str {
        let end = memchr::memchr_iter(b'/', self.key().as_bytes()).nth(segments);
        end.and_then(|end| self.key().get(..end)).unwrap_or(self.key())
    }

    /// `/subscriptions/x`, in lower case.
    pub fn subscription_key(&self) -> &str {
        self.key_prefix(2)
    }

    /// `/subscriptions/x/resourcegroups/y`, in lower case.
    pub fn group_key(&self) -> &str {
        self.key_prefix(4)
    }
}

/// A resource may itself be named "providers"; a namespace has a dot.
fn provider_path(key: &str) -> Option<&str> {
    memchr::memrchr_iter(b'/', key.as_bytes()).find_map(|at| {
        let tail = key.get(at..)?.strip_prefix("/providers/")?;
        tail.split('/').next()?.contains('.').then_some(tail)
    })
}

/// An id with a slash at its start and none at its end. Azure takes it with or without either.
pub fn normalised_id(id: &str) -> Cow<'_, str> {
    const START: &str = "subscriptions/";
    let id = id.trim().trim_end_matches('/');
    match id.get(..START.len()).is_some_and(|start| start.eq_ignore_ascii_case(START)) {
        true => format!("/{id}").into(),
        false => id.into(),
    }
}

impl PartialEq for ResourceId {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.texts, &other.texts)
            || self.hash_of_key == other.hash_of_key && self.key() == other.key()
    }
}

impl Eq for ResourceId {}

impl Hash for ResourceId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash_of_key.hash(state);
    }
}

impl Ord for ResourceId {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(other.key())
    }
}

impl PartialOrd for ResourceId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for ResourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for ResourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for ResourceId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// The types that rules read, as [`ResourceId::type_key`] gives them.
pub mod types {
    pub const BATCH_ACCOUNT: &str = "microsoft.batch/batchaccounts";
    pub const BATCH_POOL: &str = "microsoft.batch/batchaccounts/pools";
    /// The version in which Batch's types are collected, and in which we advise exporting them.
    pub const BATCH_API_VERSION: &str = "2025-06-01";
    pub const DOMAIN_SERVICE: &str = "microsoft.aad/domainservices";
    pub const NETAPP_VOLUME: &str = "microsoft.netapp/netappaccounts/capacitypools/volumes";
    pub const PEERING: &str = "microsoft.network/virtualnetworks/virtualnetworkpeerings";
    pub const RUN_COMMAND: &str = "microsoft.compute/virtualmachines/runcommands";
    pub const SCALE_SET: &str = "microsoft.compute/virtualmachinescalesets";
    pub const SCALE_SET_EXTENSION: &str = "microsoft.compute/virtualmachinescalesets/extensions";
    pub const STORAGE_ACCOUNT: &str = "microsoft.storage/storageaccounts";
    pub const SQL_DATABASE: &str = "microsoft.sql/servers/databases";
    pub const SQL_INSTANCE: &str = "microsoft.sql/managedinstances";
    pub const SQL_SERVER: &str = "microsoft.sql/servers";
    pub const SUBSCRIPTION: &str = "microsoft.resources/subscriptions";
    pub const VM: &str = "microsoft.compute/virtualmachines";
    pub const VM_EXTENSION: &str = "microsoft.compute/virtualmachines/extensions";
    pub const VNET: &str = "microsoft.network/virtualnetworks";
}

#[cfg(test)]
mod tests {
    use super::*;

    const GROUP: &str = "/subscriptions/S/resourceGroups/Émile";

    #[test]
    fn a_child_knows_its_type_parent_and_scope() {
        let account = format!("{GROUP}/providers/Microsoft.Batch/batchAccounts/a");
        let pool = ResourceId::new(&format!("{account}/pools/providers/"));
        assert_eq!(pool.type_key(), types::BATCH_POOL);
        assert_eq!(pool.parent(), Some(ResourceId::new(&account.to_uppercase())));
        assert_eq!(pool.parent_key(), Some(&*account.to_lowercase()));
        assert_eq!(pool.resource_group(), Some("Émile"));
        assert_eq!(pool.group_key(), GROUP.to_lowercase());
        assert_eq!(ResourceId::new(&account).parent(), None);
    }

    #[test]
    fn short_ids_have_no_parts() {
        for text in ["", "/", "/subscriptions", "/providers/", "/providers/A.B"] {
            let id = ResourceId::new(text);
            assert_eq!((id.parent(), id.resource_group()), (None, None), "{text}");
        }
    }
}
