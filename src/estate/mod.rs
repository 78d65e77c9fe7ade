//! What is known of an Azure estate. Readers fill it and rules read it.

mod coverage;
mod detached;
mod document;
mod doubt;
mod evidence;
mod field;
mod id;
pub mod json;
mod mention;
pub mod names;
pub mod normalise;
mod platform;
mod resource;
pub mod secrets;
mod seen;
pub mod snapshot;
mod store;
mod unknown;
mod value;
mod words;

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

pub use coverage::{Coverage, Listing};
pub use detached::Detached;
pub use document::Document;
pub use doubt::Doubt;
pub use evidence::Evidence;
pub use field::{Field, as_flag};
pub use id::{ResourceId, normalised_id, types};
pub use json::lenient::parse_loose;
pub use json::limits::MOST_ENTRIES;
pub use json::{Json, Outline, SyntaxError};
pub use mention::Mention;
pub use normalise::inline::InlineList;
pub use platform::{Offer, Platform, Region, Retirement, Usage, UsageScope, VmSize};
pub use resource::{Author, Provenance, Resource};
pub use secrets::command_summary::CommandSummary;
pub use seen::Seen;
pub use store::Store;
pub use unknown::{Cause, Piece, Shape, Symbol, Unknown, has_placeholder};
pub use value::{Data, Members, Value};
pub use words::{folded, is_among, same_word};

#[derive(Default)]
pub struct Estate {
    pub store: Store,
    pub coverage: Coverage,
    pub platform: Platform,
    /// What ARM cannot see of clusters, one document a cluster.
    pub facts: Vec<Document>,
    /// The days on which its snapshots were collected.
    pub collected_on: Vec<jiff::civil::Date>,
    /// The environment that its code is judged for.
    pub target: Option<Arc<str>>,
    /// For the code of a configured target, its entry in a report from before it had one.
    pub entry_without_target: Option<String>,
    /// What is deployed. It settles what code cannot say, and is not judged itself.
    pub context: Option<Arc<Estate>>,
    /// Of the resources in code.
    pub declarations: HashMap<ResourceId, names::Declaration>,
    /// The same code with its secure objects open. Only verdicts may be taken from it.
    pub with_secure_values: Option<Box<Estate>>,
}

/// The kinds of cluster that facts can describe.
#[derive(Clone, Copy, PartialEq)]
pub enum FactsKind {
    HpcPack,
    CycleCloud,
}

impl FactsKind {
    pub const ALL: [Self; 2] = [Self::HpcPack, Self::CycleCloud];

    /// The `kind` in the file, with which the id of the facts begins.
    pub const fn key(self) -> &'static str {
        match self {
            Self::HpcPack => "hpc-pack-cluster",
            Self::CycleCloud => "cyclecloud-cluster",
        }
    }
}

impl Estate {
    pub fn facts_of(&self, kind: FactsKind) -> impl Iterator<Item = &Document> {
        self.facts.iter().filter(move |it| it.id.key().starts_with(kind.key()))
    }

    pub fn open(&self, id: &ResourceId) -> Option<Document> {
        self.store.get(id).map(Resource::open)
    }

    /// The resource as the estate has it or, for code that only refers to it, as its context does.
    pub fn declared_or_deployed(&self, id: &ResourceId) -> Option<&Resource> {
        self.store.get(id).or_else(|| self.deployed(id))
    }

    /// The same, parsed.
    pub fn find(&self, id: &ResourceId) -> Option<Document> {
        self.declared_or_deployed(id).map(Resource::open)
    }

    /// What the context of code has under an id.
    pub fn deployed(&self, id: &ResourceId) -> Option<&Resource> {
        self.context.as_ref()?.counterpart(id)
    }

    /// The resources of a type in the context, and then the estate's own. In a map by name, what
    /// code declares thus takes the place of what is deployed.
    pub fn deployed_then_declared<'a>(
        &'a self,
        type_key: &'a str,
    ) -> impl Iterator<Item = &'a Resource> {
        let estates = self.context.as_deref().into_iter().chain([self]);
        estates.flat_map(move |estate| estate.store.of_type(type_key))
    }

    /// What Azure offers. Code says nothing of that, so there it is its context's.
    pub fn offerings(&self) -> &Platform {
        self.context
            .as_ref()
            .filter(|_| self.platform.is_empty())
            .map_or(&self.platform, |it| &it.platform)
    }

    /// The one resource that code means by an id whose subscription or group may be unknown.
    pub fn counterpart(&self, id: &ResourceId) -> Option<&Resource> {
        let fits = |own: Option<&str>, other: Option<&str>| {
            own.zip(other).is_some_and(|(own, other)| has_placeholder(own) || same_word(own, other))
        };
        let only_fit = || {
            let named = self.store.with_provider_path(id).into_iter();
            let fitting = named.filter(|it| {
                fits(id.subscription(), it.id.subscription())
                    && fits(id.resource_group(), it.id.resource_group())
            });
            fitting.exactly_one().ok()
        };
        self.store.get(id).or_else(only_fit)
    }
}
