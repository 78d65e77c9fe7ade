//! What was looked for, so that absence can be evidence.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::fast::RandomState;
use indexmap::{Equivalent, IndexSet};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{ResourceId, normalised_id};

const ANY_TYPE: &str = "*";

/// All resources of one type in a subscription or, for a child type, under one parent.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Listing {
    #[serde(rename = "type")]
    type_key: String,
    scope: String,
}

impl Listing {
    pub fn new(type_key: &str, scope: &str) -> Self {
        Self { type_key: type_key.to_lowercase(), scope: normalised_id(scope).to_lowercase() }
    }

    pub fn type_key(&self) -> &str {
        &self.type_key
    }

    pub fn scope(&self) -> &str {
        &self.scope
    }

    /// Every top-level type of a subscription.
    pub fn everything_in(subscription: &str) -> Self {
        Self::new(ANY_TYPE, subscription)
    }

    /// The listing in which a resource appears.
    pub fn of(id: &ResourceId) -> Self {
        let ListingKey(type_key, scope) = ListingKey::of(id);
        Self { type_key: type_key.to_owned(), scope: scope.to_owned() }
    }
}

/// The type and the scope of a [`Listing`], in lower case, by which it is found without being made.
#[derive(Hash)]
struct ListingKey<'a>(&'a str, &'a str);

impl<'a> ListingKey<'a> {
    fn of(id: &'a ResourceId) -> Self {
        let attached_to = || id.extended_key().filter(|_| is_attached(id.type_key()));
        let owner = id.parent_key().or_else(attached_to);
        Self(id.type_key(), owner.unwrap_or_else(|| id.subscription_key()))
    }
}

impl Equivalent<Listing> for ListingKey<'_> {
    fn equivalent(&self, listing: &Listing) -> bool {
        (self.0, self.1) == (listing.type_key(), listing.scope())
    }
}

/// Child types that Resource Graph's `resources` table holds beside the top-level ones.
const LISTED_CHILDREN: &[&str] = &[
    "microsoft.cdn/profiles/afdendpoints",
    "microsoft.cdn/profiles/endpoints",
    "microsoft.compute/galleries/images",
    "microsoft.compute/galleries/images/versions",
    "microsoft.compute/virtualmachines/extensions",
    "microsoft.containerregistry/registries/replications",
    "microsoft.netapp/netappaccounts/capacitypools",
    "microsoft.netapp/netappaccounts/capacitypools/volumes",
    "microsoft.network/networkwatchers/connectionmonitors",
    "microsoft.network/networkwatchers/flowlogs",
    "microsoft.network/privatednszones/virtualnetworklinks",
    "microsoft.networkfunction/azuretrafficcollectors/collectorpolicies",
    "microsoft.sql/managedinstances/databases",
    "microsoft.sql/servers/databases",
    "microsoft.sql/servers/elasticpools",
    "microsoft.web/sites/slots",
];

/// Types that look top-level, but are attached to other resources and are not in that table.
const ATTACHED: &[&str] = &[
    "microsoft.advisor/",
    "microsoft.authorization/",
    "microsoft.insights/datacollectionruleassociations",
    "microsoft.insights/diagnosticsettings",
    "microsoft.kubernetesconfiguration/",
    "microsoft.maintenance/configurationassignments",
    "microsoft.resourcehealth/",
    "microsoft.security/",
    "microsoft.servicelinker/",
];

fn is_attached(type_key: &str) -> bool {
    ATTACHED.iter().any(|start| type_key.starts_with(start))
}

#[derive(Default)]
pub struct Coverage {
    /// Everything was looked for, as in a rule's example.
    pub is_total: bool,
    seen: IndexSet<Listing, RandomState>,
    cut_short: IndexSet<Listing, RandomState>,
    /// File names of templates that were not expanded, or not in full. They may declare anything.
    pub unread_templates: BTreeSet<String>,
    /// The user says that no other code deploys anything for its resources.
    pub is_complete: bool,
    /// How many resources there are of each Terraform type that is not mapped.
    pub unmapped: BTreeMap<String, usize>,
}

impl Coverage {
    pub fn add(&mut self, listing: Listing) {
        self.seen.insert(listing);
    }

    /// Adds the listing in which a resource appears.
    pub fn add_listing_of(&mut self, id: &ResourceId) {
        if !self.seen.contains(&ListingKey::of(id)) {
            self.add(Listing::of(id));
        }
    }

    /// Records that part of a listing is missing, whatever else shows some of it.
    pub fn cut_short(&mut self, listing: Listing) {
        self.cut_short.insert(listing);
    }

    /// Records that a listing is whole, although an earlier attempt to read it was cut short.
    pub fn renew(&mut self, listing: Listing) {
        self.cut_short.swap_remove(&listing);
        self.seen.insert(listing);
    }

    pub fn covers(&self, listing: &Listing) -> bool {
        let is_seen = self.seen.contains(listing)
            || self.seen.contains(&ListingKey(ANY_TYPE, &listing.scope));
        is_seen && !self.is_cut_short(listing)
    }

    /// Whether every resource of a type that belongs to, or may point at, `owner` was looked for.
    /// The type is in lower case.
    pub fn holds_all(&self, type_key: &str, owner: &ResourceId) -> bool {
        let subscription = owner.subscription_key();
        let own = [owner.key(), subscription].map(|scope| ListingKey(type_key, scope));
        let is_top_level = type_key.matches('/').count() == 1 && !is_attached(type_key);
        let is_among_everything = (is_top_level || LISTED_CHILDREN.contains(&type_key))
            && self.seen.contains(&ListingKey(ANY_TYPE, subscription));
        let is_seen = is_among_everything || own.iter().any(|it| self.seen.contains(it));
        self.is_total || is_seen && !own.iter().any(|it| self.cut_short.contains(it))
    }

    /// Whether every resource of a subscription was looked for, and not only some of its groups.
    pub fn holds_subscription(&self, subscription: &ResourceId) -> bool {
        self.is_total || self.seen.contains(&ListingKey(ANY_TYPE, subscription.key()))
    }

    /// The ids of the subscriptions whose every resource was looked for.
    pub fn whole_subscriptions(&self) -> impl Iterator<Item = ResourceId> {
        let whole = self.seen.iter().filter(|listing| listing.type_key == ANY_TYPE);
        whole.map(|listing| ResourceId::new(&listing.scope)).sorted()
    }

    pub fn listed(&self) -> impl Iterator<Item = &Listing> {
        self.seen.iter()
    }

    pub fn incomplete(&self) -> impl Iterator<Item = &Listing> {
        self.cut_short.iter()
    }

    pub fn is_cut_short(&self, listing: &Listing) -> bool {
        self.cut_short.contains(listing)
    }
}
