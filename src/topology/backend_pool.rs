//! The machines in a backend pool of a load balancer or an application gateway. The pool may list
//! them, or their network interfaces may name the pool.

use std::collections::{BTreeSet, HashSet};

use crate::estate::{Document, Doubt, Evidence, Field, ResourceId, Seen, Value, same_word, types};
use crate::query::{Evaluator, Path, Source};

const ADDRESSES: &str = "properties.loadBalancerBackendAddresses[].properties";
const INTERFACE: &str = "Microsoft.Network/networkInterfaces";
const SCALE_SET: &str = "Microsoft.Compute/virtualMachineScaleSets";
const INTERFACES_OF_SCALE_SET: &str =
    "properties.virtualMachineProfile.networkProfile.networkInterfaceConfigurations[]";

pub const INTERFACES_OF_VM: &str = "properties.networkProfile.networkInterfaces[].id";
/// Where a network interface names its pools of load balancers.
pub const BALANCER_POOLS: &str =
    "properties.ipConfigurations[].properties.loadBalancerBackendAddressPools[].id";
/// Where it names its pools of application gateways.
pub const GATEWAY_POOLS: &str =
    "properties.ipConfigurations[].properties.applicationGatewayBackendAddressPools[].id";
/// Where a load balancer names the pools over which it spreads requests.
pub const BALANCED_POOLS: [&str; 2] = [
    "properties.loadBalancingRules[].properties.backendAddressPool.id",
    "properties.loadBalancingRules[].properties.backendAddressPools[].id",
];

/// The members of one pool that are certain, and why there may be more.
#[derive(Default)]
pub struct Members {
    /// VMs, instances of scale sets, and for a global load balancer the regional ones.
    pub machines: BTreeSet<ResourceId>,
    /// Interfaces whose machine is not known. Several may belong to one machine.
    pub unattributed: BTreeSet<ResourceId>,
    /// How many IP addresses it lists in place of machines.
    pub addresses: usize,
    /// Those that name the pool, where it does not list its members itself.
    pub scale_sets: Vec<Document>,
    /// How the first interfaces name their machines.
    pub evidence: Vec<Evidence>,
    pub doubt: Option<Doubt>,
}

/// Whether other code may add members to a pool that this code declares.
#[derive(Clone, Copy, PartialEq)]
pub enum OtherCode {
    MayAddMembers,
    AddsNone,
}

impl Members {
    pub fn find(evaluator: &Evaluator<'_>, pool: &Document, other_code: OtherCode) -> Self {
        let mut search = Search { evaluator, pool, other_code, members: Self::default() };
        search.run();
        search.members
    }

    pub fn note(&mut self, doubt: Option<Doubt>) {
        self.doubt = self.doubt.take().or(doubt);
    }

    /// Why an interface may add a machine.
    pub fn unattributed_interface(&self) -> Option<Doubt> {
        Some(Doubt::new(
            format!(
                "the input does not show which machine has {}",
                self.unattributed.first()?.name()
            ),
            "Add the network interfaces or their machines to the input.",
        ))
    }
}

struct Search<'a> {
    evaluator: &'a Evaluator<'a>,
    pool: &'a Document,
    other_code: OtherCode,
    members: Members,
}

impl Search<'_> {
    fn run(&mut self) {
        let configurations = [
            self.listed("properties.backendIPConfigurations[].id"),
            self.listed(&format!("{ADDRESSES}.networkInterfaceIPConfiguration.id")),
            self.listed(&format!("{ADDRESSES}.loadBalancerFrontendIPConfiguration.id")),
        ]
        .concat();
        let owners = configurations.iter().map(|id| id.parent().unwrap_or_else(|| id.clone()));
        owners.for_each(|owner| self.add(owner));
        if configurations.is_empty() {
            let addresses = self.listed(&format!("{ADDRESSES}.ipAddress"));
            self.members.addresses = HashSet::<ResourceId>::from_iter(addresses).len();
        }
        // Azure lists all the members of a pool, and nothing can join one that lists addresses.
        let is_whole = self.members.addresses > 0
            || !configurations.is_empty() && !self.pool.provenance.is_declared();
        if !is_whole {
            let is_of_gateway = self.pool.id.type_key().contains("/applicationgateways/");
            let pools = if is_of_gateway { GATEWAY_POOLS } else { BALANCER_POOLS };
            self.referrers(INTERFACE, pools).into_iter().for_each(|it| self.add(it.id));
            self.members.scale_sets =
                self.referrers(SCALE_SET, &format!("{INTERFACES_OF_SCALE_SET}.{pools}"));
        }
    }

    fn listed(&mut self, path: &str) -> Vec<ResourceId> {
        let reached = Path::new(path).reach(&self.pool.root(), self.pool);
        self.members.note(reached.doubt);
        let id = |field: &Field<'_>| {
            let unknown = field.found().cause().cloned().or_else(|| {
                let is_named = field.label().is_some_and(|it| it.starts_with('/'));
                field.text().cause().filter(|_| !is_named).cloned()
            });
            self.members
                .note(unknown.clone().map(|cause| Doubt::from(cause).at(&field.evidence())));
            field.label().filter(|_| unknown.is_none()).map(|it| ResourceId::new(&it))
        };
        reached.fields.iter().filter_map(id).collect()
    }

    /// The resources that name the pool and are deployed whenever it is.
    fn referrers(&mut self, resource_type: &str, path: &str) -> Vec<Document> {
        let source = Source::referrers(resource_type, path, self.other_code == OtherCode::AddsNone);
        let (mut all, doubt) = self.evaluator.members(&source, self.pool);
        all.retain(|it| {
            let is_there = self.evaluator.is_there(&it.root(), &self.pool.root()).holds;
            is_there.map_err(|doubt| self.members.note(Some(doubt))).is_ok()
        });
        self.members.note(doubt);
        all
    }

    /// Adds the machine that has an interface.
    fn add(&mut self, interface: ResourceId) {
        // A scale set's instance is the parent of its interfaces, and a frontend's is its balancer.
        let owner = interface
            .parent()
            .or_else(|| (!same_word(interface.type_key(), INTERFACE)).then(|| interface.clone()));
        match owner.or_else(|| self.machine_of(&interface)) {
            Some(machine) => self.members.machines.insert(machine),
            None => self.members.unattributed.insert(interface),
        };
    }

    /// Either of the two may name the other.
    fn machine_of(&mut self, interface: &ResourceId) -> Option<ResourceId> {
        let unseen =
            || Document { id: interface.clone(), body: Value::null(), ..self.pool.clone() };
        let interface = self.evaluator.lookup.find(interface).unwrap_or_else(unseen);
        let stated = interface.get("properties.virtualMachine.id");
        if let Seen::Is(id) = stated.text() {
            if self.members.machines.len() < 2 {
                self.members.evidence.push(stated.evidence());
            }
            return Some(ResourceId::new(id));
        }
        let owners = Source::referrers(types::VM, INTERFACES_OF_VM, false);
        self.evaluator.members(&owners, &interface).0.into_iter().next().map(|machine| machine.id)
    }
}
