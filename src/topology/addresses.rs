//! Finds the resource behind a host name or an IP address.

use std::net::IpAddr;

use foldhash::HashMap;
use ipnet::IpNet;
use itertools::Itertools;
use rayon::prelude::*;

use super::Topology;
use super::service::{Entry, ResourceType};
use crate::estate::{Document, Region, ResourceId, Value, has_placeholder};
use crate::query::Path;

/// A DNS record may name another. Resolvers give up at about this length too.
const MOST_ALIASES_IN_A_ROW: usize = 8;

/// The names and addresses of the resources of an estate and of its context.
#[derive(Default)]
pub struct Addresses {
    /// By a whole host name or address that the resource states.
    stated: HashMap<String, Owners>,
    /// By the first label of its host name: its own name, or the one at `hostLabel`.
    by_label: HashMap<String, Vec<Labelled>>,
    /// The subnets that a resource has to itself.
    ranges: HashMap<IpNet, Owners>,
    /// What the DNS records of each name hold.
    records: HashMap<String, Vec<String>>,
}

/// The resources that have one address. Private addresses repeat, so they are kept by scope: a
/// resource group, a subscription, and everywhere. Two in a scope show that it has no single owner.
#[derive(Default)]
struct Owners(HashMap<String, Vec<ResourceId>>);

impl Owners {
    fn add(&mut self, id: &ResourceId) {
        for scope in scopes(id) {
            let owners = self.0.entry(scope.to_owned()).or_default();
            if owners.len() < 2 && !owners.contains(id) {
                owners.push(id.clone());
            }
        }
    }
}

/// From the nearest to the widest.
fn scopes(id: &ResourceId) -> [&str; 3] {
    [id.group_key(), id.subscription_key(), ""]
}

struct Labelled {
    id: ResourceId,
    /// Set if the label is unique only in this region, which is then the next label.
    region: Option<Region>,
}

/// What one resource is reached by.
struct Names {
    labelled: Labelled,
    label: String,
    addresses: Vec<String>,
    ranges: Vec<IpNet>,
    resolves_to: Vec<String>,
}

impl Addresses {
    pub fn new(topology: &Topology) -> Self {
        let estate = topology.estate();
        let estates = [estate].into_iter().chain(estate.context.as_deref());
        let resources = estates.flat_map(|estate| {
            let types = estate.store.types().sorted();
            let types = types.filter_map(|it| Some((it, &ResourceType::named(it)?.entry)));
            let named = types.filter(|(_, it)| it.states_names() || !it.domains.is_empty());
            named.flat_map(|(key, entry)| estate.store.of_type(key).map(move |it| (it, entry)))
        });
        let read = resources.collect_vec().into_par_iter().map(|(resource, entry)| {
            match entry.states_names() {
                true => Names::stated_by(topology, &resource.open(), entry),
                false => Names::of_id(&resource.id),
            }
        });
        let mut index = Self::default();
        for Names { labelled, label, addresses, ranges, resolves_to } in read.collect::<Vec<_>>() {
            let id = &labelled.id;
            for address in addresses {
                index.stated.entry(address).or_default().add(id);
            }
            for range in ranges {
                index.ranges.entry(range.trunc()).or_default().add(id);
            }
            if !resolves_to.is_empty() {
                index.records.entry(name_of_record(id)).or_default().extend(resolves_to);
            }
            index.by_label.entry(label).or_default().push(labelled);
        }
        index
    }

    /// Whether a host name is that of a kind of resource which a service file describes.
    pub fn is_of_known_service(host: &str) -> bool {
        ResourceType::all().any(|it| it.has_domain_of(host))
    }

    /// The ids, host names or addresses at the end of a name's DNS records, or else the name.
    pub fn resolve(&self, name: &str) -> Vec<String> {
        let step = |names: Vec<String>, _| {
            let targets = names.into_iter().flat_map(|name| {
                let held =
                    self.records.get(name.trim().trim_end_matches('.').to_lowercase().as_str());
                held.cloned().unwrap_or_else(|| vec![name])
            });
            targets.unique().collect()
        };
        (0..MOST_ALIASES_IN_A_ROW).fold(vec![name.to_owned()], step)
    }

    /// Private addresses repeat, so of several owners the one that is nearest to `user` counts.
    /// `None` if no resource in the input has it, or several that are as near do.
    pub fn owner(&self, address: &str, user: &ResourceId) -> Option<ResourceId> {
        let address = address.trim().trim_end_matches('.').to_lowercase();
        let all = match (self.stated.get(&address), address.parse::<IpAddr>()) {
            (Some(stated), _) => vec![stated],
            (None, Ok(address)) => {
                let around = std::iter::successors(Some(IpNet::from(address)), IpNet::supernet);
                around.filter_map(|range| self.ranges.get(&range)).collect()
            }
            (None, Err(_)) => return self.by_host_name(&address),
        };
        scopes(user).into_iter().find_map(|scope| {
            let owners = all.iter().filter_map(|it| it.0.get(scope)).flatten();
            owners.unique().exactly_one().ok().cloned()
        })
    }

    /// An Azure host name is unique, so a second owner is the deployed copy of the first, or the
    /// same failover group or alias on its other server.
    fn by_host_name(&self, host: &str) -> Option<ResourceId> {
        let (label, region) = host.split('.').next_tuple()?;
        let fitting = self.by_label.get(label)?.iter().filter(|it| {
            ResourceType::named(it.id.type_key()).is_some_and(|it| it.has_domain_of(host))
        });
        let (fitting, region) = (fitting.collect_vec(), Region::new(region));
        let in_region =
            fitting.iter().filter(|it| it.region.as_ref().is_none_or(|it| *it == region));
        let may_be_in_region = || {
            let only = fitting.iter().exactly_one().ok()?;
            [only.region.as_ref()?, &region]
                .iter()
                .any(|it| has_placeholder(it.as_str()))
                .then_some(&only.id)
        };
        in_region.map(|it| &it.id).min().or_else(may_be_in_region).cloned()
    }
}

impl Names {
    fn of_id(id: &ResourceId) -> Self {
        Self {
            labelled: Labelled { id: id.clone(), region: None },
            label: id.name().to_lowercase(),
            addresses: Vec::new(),
            ranges: Vec::new(),
            resolves_to: Vec::new(),
        }
    }

    fn stated_by(topology: &Topology, resource: &Document, entry: &Entry) -> Self {
        let texts =
            |paths: &[Path]| paths.iter().flat_map(|it| texts_at(it, resource)).collect_vec();
        let subnets = topology.follow(resource, resource, &entry.own_subnet).documents;
        let prefixes = subnets.iter().filter(|_| !entry.own_subnet.is_empty()).flat_map(|subnet| {
            SUBNET_RANGES.iter().flat_map(|path| texts_at(&Path::new(path), subnet))
        });
        let own = Self::of_id(&resource.id);
        let label = entry
            .host_label
            .as_ref()
            .and_then(|path| path.field(&resource.root(), resource).label());
        let region = entry.has_regional_label.then(|| super::region_at(&resource.get("location")));
        Self {
            labelled: Labelled { region, ..own.labelled },
            label: label.map_or(own.label, |it| it.to_lowercase()),
            addresses: texts(&entry.addresses),
            ranges: prefixes.filter_map(|it| it.parse().ok()).collect(),
            resolves_to: entry.resolves_to.iter().flat_map(|it| labels_at(it, resource)).collect(),
        }
    }
}

/// Where a subnet states its addresses.
pub(super) const SUBNET_RANGES: [&str; 2] =
    ["properties.addressPrefix", "properties.addressPrefixes[]"];

/// In lower case. A value that is wholly unknown is left out.
fn texts_at(path: &Path, resource: &Document) -> Vec<String> {
    let fields = path.reach(&resource.root(), resource).fields;
    let values = fields.iter().filter_map(|it| it.found().known());
    let named = values.filter(|it| it.as_unknown().is_none_or(|it| it.has_literal()));
    named.filter_map(Value::label).map(|it| it.to_lowercase()).collect()
}

fn labels_at(path: &Path, resource: &Document) -> Vec<String> {
    let fields = path.reach(&resource.root(), resource).fields;
    fields.iter().filter_map(|it| Some(it.label()?.into_owned())).collect()
}

/// A record set is a child of its zone, and `@` is the zone's own name.
fn name_of_record(id: &ResourceId) -> String {
    let zone = id.parent().map(|zone| zone.name().to_lowercase()).unwrap_or_default();
    match id.name() {
        "@" => zone,
        name => format!("{}.{zone}", name.to_lowercase()),
    }
}
