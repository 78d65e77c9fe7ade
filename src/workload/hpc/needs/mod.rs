//! What an HPC Pack cluster depends on.

mod database;
mod directory;
mod shares;

use std::collections::HashSet;

use itertools::Itertools;

use crate::estate::Evidence;
use crate::estate::{Cause, Region, ResourceId, types};
use crate::prose::listed;
use crate::topology::graph::{Dependency, Edge, Identity, Node, Relation};
use crate::topology::{Placement, UNKNOWN_REGION, region_at};
use crate::workload::dependencies::{Finder, Kind, Need, NodeSet, Role, Workload};
use crate::workload::hpc::{Cluster, Failover, Server};

pub const HEADS: Role = "Head nodes";
const DATABASE: Role = "Database";
const SHARES: Role = "Shares";
const DIRECTORY: Role = "Directory";
pub const LINK: Role = "Link";
/// In the order in which a diagram shows them.
pub const ROLES: [Role; 5] = [HEADS, DATABASE, SHARES, DIRECTORY, LINK];

const VMS: &[&str] = &[types::VM];
const ON_PREMISES: &str = "Its servers that are no VMs in the input are assumed to be on premises.";

struct Builder<'a> {
    finder: &'a Finder<'a>,
    cluster: &'a Cluster,
    vnet: Option<ResourceId>,
    /// The VMs of its subscription and its peers' were looked for, or it has no node in Azure.
    sees_all_vms: bool,
    /// Its facts name head nodes, and none of those VMs is one.
    is_on_premises: bool,
    uses_unseen_service: bool,
    heads: Vec<Dependency>,
    workload: Workload,
}

pub fn workload(finder: &Finder<'_>, cluster: &Cluster, nodes: &HashSet<ResourceId>) -> Workload {
    let stated = |key| cluster.facts.as_ref().and_then(|facts| facts.get(key).count().known());
    let vnet = cluster.machines.iter().find_map(|id| finder.vnet(&finder.estate.find(id)?));
    let peers = || vnet.iter().flat_map(|vnet| finder.links.networks.peers(vnet).chain([vnet]));
    let is_listed = |id| finder.estate.coverage.holds_all(types::VM, id);
    let sees_all_vms = match cluster.machines.first() {
        Some(machine) => peers().chain([machine]).all(is_listed),
        None => stated("nodes.azure") == Some(0),
    };
    let has_stated_heads = !cluster.servers.has_head_in_azure && !cluster.heads.certain.is_empty();
    let mut builder = Builder {
        finder,
        cluster,
        vnet,
        sees_all_vms,
        is_on_premises: has_stated_heads && sees_all_vms,
        uses_unseen_service: false,
        heads: Vec::new(),
        workload: Workload::new(&cluster.name, Kind::HpcPackCluster, &cluster.id),
    };
    builder.heads();
    builder.shares();
    builder.database();
    builder.directory();
    let Builder { mut workload, vnet, uses_unseen_service, .. } = builder;
    if cluster.machines.is_empty() && (!sees_all_vms || uses_unseen_service) {
        workload.regions.push(Region::new(UNKNOWN_REGION));
    } else if !cluster.machines.is_empty() && !cluster.servers.has_head_in_azure {
        let counts = stated("nodes.compute").zip(stated("nodes.azure"));
        let gateways = finder.links.of_network(finder.estate, vnet.as_ref());
        let has_other_nodes = counts.is_some_and(|(all, azure)| all > azure);
        workload.needs.push(Need {
            only_for: has_other_nodes.then_some("Its nodes in Azure"),
            ..finder.need(LINK, "a link to its head nodes", gateways)
        });
    }
    let nodes = cluster.machines.iter().filter(|id| nodes.contains(id));
    workload.capacity =
        nodes.filter_map(|id| Some(finder.node_set(&finder.estate.find(id)?))).collect();
    workload.capacity.extend(unseen_nodes(finder, stated("nodes.azure"), &workload.capacity));
    workload
}

/// The nodes in Azure that the facts count, and the input does not have.
fn unseen_nodes(finder: &Finder<'_>, stated: Option<u64>, seen: &[NodeSet]) -> Option<NodeSet> {
    let left = seen.iter().try_fold(stated?, |left, set| left.checked_sub(set.nodes?))?;
    let cause = Cause::new("they are not in the input", "Export its compute nodes too.");
    let unseen = Dependency::unseen("its other nodes", &[], &cause);
    (left > 0).then(|| NodeSet {
        target: finder.graph.add(unseen),
        nodes: Some(left),
        cores_each: None,
    })
}

/// A server of which the input has no whole VM.
fn named_server(
    name: &str,
    id: ResourceId,
    region: Option<Region>,
    placement: Placement,
) -> Dependency {
    Dependency {
        name: name.to_owned(),
        node: Node::new(Identity::Server(id), region, placement),
        remedy: None,
    }
}

impl Builder<'_> {
    /// A need of one thing, and the setting that says so.
    fn need(&mut self, role: Role, what: &str, target: Dependency, setting: Option<&Evidence>) {
        let edge =
            Edge { evidence: setting.cloned(), ..self.finder.graph.edge(Relation::Uses, [target]) };
        self.workload.needs.push(Need::new(role, what, edge));
    }

    fn assume(&mut self, role: Role, note: impl Into<String>) {
        self.workload.assumptions.push((role, note.into()));
    }

    /// `owner` tells it from the servers of that name that other clusters or domains have.
    fn server(&self, server: &Server, owner: &str) -> Dependency {
        let (finder, name) = (self.finder, &server.name);
        let unknown = match &server.vm {
            Ok(vm) => {
                return Dependency {
                    name: name.clone(),
                    ..finder.machine(&vm.resource.open_redacted())
                };
            }
            Err(doubt) => Placement::Unknown(doubt.cause.clone()),
        };
        // An export may have too little of a VM to place it, or only its extension.
        if let Some(id) = self.cluster.machines.iter().find(|id| server.is_called(id.name())) {
            let extension =
                || Some(finder.estate.store.children(id, types::VM_EXTENSION).first()?.open());
            let region =
                finder.estate.find(id).or_else(extension).map(|it| region_at(&it.get("location")));
            return named_server(
                name,
                id.clone(),
                region.or(Some(Region::new(UNKNOWN_REGION))),
                unknown,
            );
        }
        let beside = format!(
            "{}/providers/Microsoft.Compute/virtualMachines/{name}",
            self.cluster.id.group_key()
        );
        if let Some(vm) = finder.estate.deployed(&ResourceId::new(&beside)) {
            return finder.machine(&vm.open());
        }
        let placement = if self.is_on_premises { Placement::OutsideAzure } else { unknown };
        named_server(name, ResourceId::new(&format!("{owner}/{name}")), None, placement)
    }

    fn own_server(&self, server: &Server) -> Dependency {
        self.server(server, &format!("hpc-pack-cluster/{}", self.cluster.name))
    }

    /// Leaves out the stopped servers, unless the whole cluster is stopped.
    fn running(&mut self, role: Role, parts: Vec<Dependency>, needed: usize) -> Vec<Dependency> {
        let stopped = parts.iter().filter(|part| part.node.is_stopped).map(|part| &part.name);
        // No rule asks for them to be started.
        let running = parts.iter().filter(|part| !part.node.is_stopped);
        let running = running.map(|part| Dependency { remedy: None, ..part.clone() }).collect_vec();
        if !(needed..parts.len()).contains(&running.len()) {
            return parts;
        }
        self.assume(
            role,
            format!("What is stopped or deallocated ({}) cannot take over.", listed(stopped)),
        );
        running
    }

    fn heads(&mut self) {
        let (heads, servers) = (&self.cluster.heads, &self.cluster.servers.heads);
        let (needed, doubt) = (heads.needed(), heads.doubt.as_ref().map(|it| it.cause.clone()));
        self.heads = servers.iter().map(|it| self.own_server(it).with_remedy("HPC-3")).collect();
        let active = if heads.failover == Some(Failover::None) { 1 } else { servers.len() };
        let parts = self.heads.iter().take(active).cloned().collect();
        let mut parts = self.running(HEADS, parts, needed);
        if self.is_on_premises {
            self.assume(HEADS, ON_PREMISES);
        }
        if let Some(doubt) = doubt.as_ref().filter(|_| parts.is_empty()) {
            parts.push(Dependency::unseen("the head node", VMS, doubt));
        }
        let any =
            self.finder.graph.edge(Relation::Uses, parts.clone()).citing(&self.cluster.anchor);
        let need = |what: &str, at_least, doubt| Need {
            kept_apart_by: Some("cluster-heads-fail-together"),
            ..Need::new(HEADS, what, Edge { at_least, doubt, ..any.clone() })
        };
        let majority = "a majority of its head nodes";
        self.workload.needs.push(need(
            if needed > 1 { majority } else { "a head node" },
            needed,
            doubt,
        ));
        if heads.failover.is_none() && parts.len() > 1 {
            let doubt = Cause::new(
                "only Service Fabric needs that, and its kind of failover is not known",
                "State `highAvailability` in cluster facts.",
            );
            self.workload.needs.push(need(majority, parts.len() / 2 + 1, Some(doubt)));
        }
    }

    /// The head node of that name, or else the primary.
    fn head(&mut self, name: Option<&str>, role: Role, holding: &str) -> Option<Dependency> {
        let mut servers = self.cluster.servers.heads.iter();
        let named = name.and_then(|name| servers.position(|head| head.is_called(name)));
        let head = self.heads.get(named.unwrap_or(0))?.clone();
        if named.is_none() && self.heads.len() > 1 {
            let name = &head.name;
            self.assume(
                role,
                format!("The primary head node, {name}, is assumed to hold the {holding}."),
            );
        }
        Some(head)
    }
}
