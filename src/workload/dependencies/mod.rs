//! What each workload needs in order to run, as edges into the graph of its estate.

mod finder;
mod links;
mod sql;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

pub use finder::{FILE_SERVERS, Finder};

use super::application::Candidates;
use super::declared::Declarations;
use super::objective::Objective;
use super::{Workloads, batch, cyclecloud, hpc};
use crate::estate::{Estate, Evidence, Region, ResourceId, has_placeholder};
use crate::topology::Topology;
use crate::topology::change::ChangesByType;
use crate::topology::graph::{Edge, Graph, Identity, NodeId, Relation, Target};

/// The workloads of one estate, and the graph that they share.
#[derive(Default)]
pub struct Dependencies {
    pub graph: Graph,
    pub workloads: Vec<Workload>,
    pub known_roles: HashMap<ResourceId, KnownRole>,
    /// What only supports others, as boot diagnostics and Cloud Shell do.
    pub supporters: Vec<ResourceId>,
}

/// What a machine is known to do, which rules out its being a server that the input does not show.
#[derive(Clone, PartialEq)]
pub enum KnownRole {
    /// It runs jobs, and nothing else.
    Worker,
    /// It is a server of this workload, and may do more for that one alone.
    ServerOf(ResourceId),
}

#[derive(Clone)]
pub struct Workload {
    pub name: String,
    pub kind: Kind,
    pub id: ResourceId,
    /// The resource that it belongs to, such as a pool's account.
    pub owner: Option<ResourceId>,
    /// The target or the entry file that declares it.
    pub origin: Option<String>,
    /// Evidence that it exists.
    pub anchor: Option<Evidence>,
    pub objective: Objective,
    /// Whether it is a found application that is only one resource, with the parts that it lies on.
    pub is_lone: bool,
    pub needs: Vec<Need>,
    /// The nodes whose loss only degrades it.
    pub optional: Vec<NodeId>,
    pub capacity: Vec<NodeSet>,
    /// Every node that it reaches, in the order of [`Graph::reachable`].
    pub nodes: Vec<NodeId>,
    /// Where its Azure resources are, in order. A region that is not known is a placeholder.
    pub regions: Vec<Region>,
    /// The subscription whose zone numbers are its own.
    pub subscription: String,
    /// What is assumed of what it needs in each role.
    pub assumptions: Vec<(Role, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Kind {
    HpcPackCluster,
    BatchPool,
    /// It stands for the pools that are not in the input.
    BatchAccount,
    CyclecloudCluster,
    Application,
}

/// A group of needs, by its title in a diagram, such as "Database".
pub type Role = &'static str;

#[derive(Clone)]
pub struct Need {
    pub role: Role,
    /// Completes "It needs ...". It is empty for an entry point, which is the workload itself.
    pub what: String,
    pub edge: Edge,
    /// The part of the workload that has this need, if the rest runs without it.
    pub only_for: Option<&'static str>,
    /// The rule that keeps the targets from failing together.
    pub kept_apart_by: Option<&'static str>,
}

/// A VM, a scale set or a pool that runs jobs.
#[derive(Clone)]
pub struct NodeSet {
    pub target: Target,
    pub nodes: Option<u64>,
    pub cores_each: Option<u64>,
}

impl Dependencies {
    pub fn build(
        topology: &Topology,
        workloads: &Workloads,
        stated: &Declarations,
        changes: &'static ChangesByType,
    ) -> Self {
        let (Workloads { hpc, cyclecloud, batch_accounts }, estate) =
            (workloads, topology.estate());
        let finder = Finder::new(topology);
        let anchored =
            |workload, anchor: &Evidence| Workload { anchor: Some(anchor.clone()), ..workload };
        let clusters = hpc.clusters.par_iter().map(|cluster| {
            anchored(hpc::needs::workload(&finder, cluster, &hpc.compute_nodes), &cluster.anchor)
        });
        let pools = batch_accounts.par_iter().flat_map_iter(|account| {
            batch::needs::workloads(&finder, account).map(|it| anchored(it, &account.anchor))
        });
        let mut workloads: Vec<Workload> = clusters.chain(pools).collect();
        workloads.extend(cyclecloud.iter().map(|cluster| {
            anchored(cyclecloud::needs::workload(&finder, cluster), &cluster.anchor)
        }));
        let machines = hpc.machines().chain(cyclecloud.iter().flat_map(|it| &it.machines));
        let candidates = Candidates::add(&finder, machines.cloned().collect(), stated, changes);
        let graph = finder.graph.finish();
        set_objectives(&mut workloads, estate, stated);
        workloads.extend(candidates.workloads(&graph, estate, stated));
        let workloads = workloads.into_par_iter().map(|workload| {
            let entry = workload.anchor.as_ref().and_then(|it| it.provenance.entry());
            let origin = estate.target.as_ref().or(entry).map(ToString::to_string);
            Workload { origin, ..workload.located(&graph) }
        });
        let workloads: Vec<_> = workloads.collect();
        let workers = hpc.compute_nodes.iter().map(|id| (id.clone(), KnownRole::Worker));
        let servers = workloads.iter().flat_map(|workload| {
            let heads = workload.needs.iter().filter(|need| need.role == hpc::needs::HEADS);
            let ids = heads.flat_map(|it| &it.edge.targets).filter_map(|it| graph[it.node].id());
            ids.map(|id| (id.clone(), KnownRole::ServerOf(workload.id.clone())))
        });
        Self {
            known_roles: workers.chain(servers).collect(),
            workloads,
            graph,
            supporters: candidates.supporters,
        }
    }
}

/// A cluster or a pool has the objective of the declared workload that selects it or its owner.
fn set_objectives(workloads: &mut [Workload], estate: &Estate, stated: &Declarations) {
    let selected =
        stated.workloads.iter().rev().flat_map(|declared| {
            declared.selected(estate).into_iter().map(move |id| (id, declared))
        });
    let selected: HashMap<_, _> = selected.collect();
    for workload in workloads {
        let mut ids = [&workload.id].into_iter().chain(&workload.owner);
        workload.objective = stated.objective(estate, ids.find_map(|id| selected.get(id).copied()));
    }
}

impl Workload {
    pub fn new(name: &str, kind: Kind, id: &ResourceId) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            id: id.clone(),
            owner: None,
            origin: None,
            anchor: None,
            is_lone: false,
            objective: Objective::default(),
            needs: Vec::new(),
            optional: Vec::new(),
            capacity: Vec::new(),
            nodes: Vec::new(),
            regions: Vec::new(),
            subscription: String::new(),
            assumptions: Vec::new(),
        }
    }

    /// Fills in what follows from the finished graph.
    pub fn located(mut self, graph: &Graph) -> Self {
        let needed = self.needs.iter().flat_map(|need| &need.edge.targets);
        let targets = needed.chain(self.capacity.iter().map(|set| &set.target));
        let starts = targets.map(|target| target.node).collect_vec();
        self.nodes = graph.reachable(starts.iter().copied());
        // The loss of a region that holds only a standby stops nothing.
        let used = graph.used(starts).into_iter();
        let regions = used.filter_map(|node| graph[node].region.as_ref()).chain(&self.regions);
        self.regions = regions.sorted().dedup().cloned().collect();
        self.regions.shrink_to_fit();
        let mut in_azure = self.nodes.iter().filter_map(|&node| graph[node].id()?.subscription());
        let subscription = self.id.subscription().or_else(|| in_azure.next());
        self.subscription = subscription.unwrap_or_default().to_owned();
        self
    }

    /// Each target that it needs, directly or through others, and that can fail by itself. What a
    /// node includes is left to that node.
    pub fn needed<'a>(&'a self, graph: &'a Graph) -> Vec<&'a Target> {
        let direct = self.needs.iter().flat_map(|need| &need.edge.targets).collect_vec();
        let nodes = graph.needed(direct.iter().map(|target| target.node));
        let edges = nodes.into_iter().flat_map(|node| &graph[node].needs);
        let further =
            edges.filter(|it| it.relation != Relation::Includes).flat_map(|it| &it.targets);
        direct.into_iter().chain(further).unique_by(|target| target.node).collect()
    }

    /// The nodes that it surely needs, with their standbys.
    pub fn needed_with_standbys(&self, graph: &Graph) -> Vec<NodeId> {
        let targets = self.needs.iter().flat_map(|need| &need.edge.targets);
        graph.needed_with_standbys(targets.map(|it| it.node))
    }

    /// The ids of its resources and their standbys, but for its compute nodes.
    pub fn members<'a>(&'a self, graph: &'a Graph) -> Vec<&'a ResourceId> {
        let nodes = self.needed_with_standbys(graph).into_iter().rev();
        let ids = nodes.filter_map(|node| match &graph[node].identity {
            Identity::Resource(id) => Some(id),
            Identity::Server(_) | Identity::Unseen(_) => None,
        });
        ids.unique().collect()
    }

    pub fn all_assumptions(&self, graph: &Graph) -> Vec<String> {
        let nodes = self.nodes.iter().filter_map(|&node| graph[node].resilience.as_ref());
        let of_nodes = nodes.flat_map(|it| &it.assumptions).map(|it| &**it);
        let own = self.assumptions.iter().map(|(_, text)| text.as_str());
        own.chain(of_nodes).unique().map(str::to_owned).collect()
    }

    pub fn has_unknown_region(&self) -> bool {
        self.regions.iter().any(|region| has_placeholder(region.as_str()))
    }
}

impl Kind {
    pub const ALL: [Self; 5] = [
        Self::HpcPackCluster,
        Self::BatchPool,
        Self::BatchAccount,
        Self::CyclecloudCluster,
        Self::Application,
    ];

    pub fn noun(self) -> &'static str {
        match self {
            Self::HpcPackCluster => "HPC Pack cluster",
            Self::BatchPool => "pool",
            Self::BatchAccount => "Batch account",
            Self::CyclecloudCluster => "CycleCloud cluster",
            Self::Application => "application",
        }
    }

    /// As JSON and `--workload` spell it.
    pub fn key(self) -> &'static str {
        match self {
            Self::HpcPackCluster => "hpc-pack-cluster",
            Self::BatchPool => "batch-pool",
            Self::BatchAccount => "batch-account",
            Self::CyclecloudCluster => "cyclecloud-cluster",
            Self::Application => "application",
        }
    }

    /// Whether it is one of HPC Pack or Batch.
    pub fn is_core(self) -> bool {
        self < Self::CyclecloudCluster
    }
}

impl From<Kind> for &'static str {
    fn from(kind: Kind) -> Self {
        kind.key()
    }
}

impl Need {
    pub fn new(role: Role, what: impl Into<String>, edge: Edge) -> Self {
        Self { role, what: what.into(), edge, only_for: None, kept_apart_by: None }
    }
}

#[cfg(test)]
impl Dependencies {
    /// One workload, which has the resource's id and needs nothing but the resource.
    pub fn on_one_resource(topology: &Topology, resource: &crate::estate::Document) -> Self {
        let finder = Finder::new(topology);
        let mut workload = Workload::new("test", Kind::BatchPool, &resource.id);
        workload.needs.push(finder.need("Test", "it", [finder.graph.resource(resource)]));
        let graph = finder.graph.finish();
        Self { workloads: vec![workload.located(&graph)], graph, ..Self::default() }
    }
}
