//! The condition tree, once it is checked.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Deserialize;

use super::comparison::Test;
use super::path::Path;
use super::syntax::ConditionSyntax;
use crate::estate::InlineList;
use crate::estate::secrets::filter::Reading;

#[derive(Clone, Deserialize)]
#[serde(try_from = "ConditionSyntax")]
pub enum Condition {
    AllOf(Vec<Condition>),
    AnyOf(Vec<Condition>),
    Not(Box<Condition>),
    Field(Path, Box<Test>),
    /// Also `some`, which counts to one or more, and `every`, which counts no exception.
    Count(Box<Count>),
    Is(Trait),
    /// A condition from a service file. It starts at the resource at hand, and so does its `$.`.
    About {
        /// The type that it is written for, in lower case. Of another it is unknown.
        type_key: Option<String>,
        condition: Box<Condition>,
    },
    /// Always true. It stands for a value that Rust code reads at the end of a service file's joins.
    Reads(Path, Reading),
    /// What no input can show.
    Undecided {
        reason: String,
        next_step: String,
    },
}

/// How a count is written.
#[derive(Clone, Copy)]
pub enum Quantifier {
    Every,
    Some,
    Number,
}

#[derive(Clone)]
pub struct Count {
    pub quantifier: Quantifier,
    pub source: Source,
    pub filter: Option<Condition>,
    /// Counts the different values at this path in place of the members.
    pub distinct: Option<Path>,
    pub wanted: RangeInclusive<usize>,
    pub serial: Serial,
}

/// Tells a count from all others but its clones, so that work on it can be kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Serial(usize);

impl Serial {
    pub fn next() -> Self {
        static LAST: AtomicUsize = AtomicUsize::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone)]
pub enum Source {
    Items(Path),
    /// The last segment of the children's type, or the key of the parent's own list of them.
    Children(String),
    Parent,
    /// The resource at the top of its parents, such as the vault of a backup.
    Owner,
    /// The resources whose ids a field holds.
    Referred(Path),
    Referrers(Referrers),
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Referrers {
    #[serde(rename = "type")]
    pub resource_type: String,
    /// Without one, they are extension resources, whose own id starts with the target's.
    pub field: Option<Path>,
    /// What the field holds, if it is not the target's id.
    pub to: Option<Path>,
    /// Whether pointing at the target's resource group or subscription counts too.
    #[serde(default)]
    pub or_above: bool,
    /// Whether code that declares the target is taken to declare them too.
    #[serde(default)]
    pub together: bool,
}

impl Source {
    /// The resources of a type that hold the id at a path. See [`Referrers::together`].
    pub fn referrers(resource_type: &str, path: &str, together: bool) -> Self {
        let (resource_type, field) = (resource_type.to_owned(), Some(Path::new(path)));
        Self::Referrers(Referrers { resource_type, field, to: None, or_above: false, together })
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Trait {
    InRegionWithZones,
    /// Seen in Azure, as opposed to declared in code.
    Deployed,
    /// A VM or scale set that an HPC scheduler starts and stops.
    ComputeNode,
    /// A head node, a domain controller or a scheduler, whose peers the cluster rules count.
    ClusterServer,
    /// An alert rule that tells someone when it fires.
    Notifying,
    /// It keeps running when any one zone is lost, as its service file says.
    ZoneRedundant,
    /// It is in one zone, as its service file says.
    Zonal,
    /// A VM that shares a scale set or a backend pool with another machine.
    AmongPeers,
    /// Such a VM, with a peer in another zone in each set or pool that has any.
    AmongPeersInSeveralZones,
    /// An origin group of Front Door whose origins lie in several regions.
    SpreadOverRegions,
    /// Declared in code that the user says is all there is.
    InCompleteCode,
}

impl Trait {
    /// What its answer says of a resource.
    pub fn in_words(self, holds: bool) -> &'static str {
        let (yes, no) = match self {
            Self::InRegionWithZones => ("its region has zones", "its region has no zones"),
            Self::Deployed => ("it is deployed", "it is only declared in code"),
            Self::ComputeNode => ("it is a compute node", "it is no compute node"),
            Self::ClusterServer => ("it is a cluster's server", "it is no cluster's server"),
            Self::Notifying => ("an alert tells someone", "an alert tells nobody"),
            Self::ZoneRedundant => ("it is zone-redundant", "it is not zone-redundant"),
            Self::Zonal => ("it is in one zone", "it is not pinned to a zone"),
            Self::AmongPeers => ("it has peers", "it has no peers"),
            Self::AmongPeersInSeveralZones => {
                ("it has peers in other zones", "it has no peer in another zone")
            }
            Self::SpreadOverRegions => ("it spans regions", "it is in one region"),
            Self::InCompleteCode => ("its code is complete", "its code may not be complete"),
        };
        if holds { yes } else { no }
    }
}

impl Condition {
    pub fn always() -> Self {
        Self::AllOf(Vec::new())
    }

    pub fn is_always(&self) -> bool {
        matches!(self, Self::AllOf(all) if all.is_empty())
    }

    pub fn every(source: Source, condition: Self) -> Self {
        Self::counting(Quantifier::Every, source, Self::Not(Box::new(condition)), 0..=0)
    }

    pub fn some(source: Source, condition: Self) -> Self {
        Self::counting(Quantifier::Some, source, condition, 1..=usize::MAX)
    }

    pub(super) fn counting(
        quantifier: Quantifier,
        source: Source,
        filter: Self,
        wanted: RangeInclusive<usize>,
    ) -> Self {
        Self::Count(Box::new(Count {
            serial: Serial::next(),
            quantifier,
            source,
            filter: Some(filter),
            distinct: None,
            wanted,
        }))
    }

    pub fn asks_for_any(&self, traits: &[Trait]) -> bool {
        match self {
            Self::AllOf(all) | Self::AnyOf(all) => all.iter().any(|it| it.asks_for_any(traits)),
            Self::Not(condition) | Self::About { condition, .. } => condition.asks_for_any(traits),
            Self::Count(count) => count.filter.iter().any(|it| it.asks_for_any(traits)),
            Self::Is(asked) => traits.contains(asked),
            Self::Field(..) | Self::Reads(..) | Self::Undecided { .. } => false,
        }
    }

    /// Whether it asks about the children of the resource at hand that have this type.
    pub fn reads_children(&self, parent_type: &str, child_type: &str) -> bool {
        match self {
            Self::AllOf(all) | Self::AnyOf(all) => {
                all.iter().any(|it| it.reads_children(parent_type, child_type))
            }
            Self::Not(inner) => inner.reads_children(parent_type, child_type),
            Self::Count(count) => {
                matches!(&count.source, Source::Children(key) if names_child(parent_type, key, child_type))
            }
            _ => false,
        }
    }
}

/// Whether `child: KEY`, on a resource of the parent's type, finds resources of the child's type.
pub fn names_child(parent_type: &str, key: &str, child_type: &str) -> bool {
    let mut lists = InlineList::at_key(parent_type, key).into_iter();
    lists.any(|list| child_type.rsplit('/').next() == Some(&list.child))
}
