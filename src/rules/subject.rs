//! The things that rules judge.

use std::sync::OnceLock;

use itertools::Itertools;
use jiff::civil::Date;

use super::resource::Opened;
use super::{ObjectiveSubject, Rule, RuleContext};
use crate::estate::types;
use crate::estate::{
    Cause, Document, Estate, Evidence, Provenance, ResourceId, Shape, Value, has_placeholder,
};
use crate::query::Trait;
use crate::topology::Topology;
use crate::workload::batch::{Account, Pool, Settings};
use crate::workload::hpc::{Cluster, Directory, NotACluster};
use crate::workload::{Workloads, cyclecloud};

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Cluster(&'a Cluster),
    NotACluster(&'a NotACluster),
    Slurm(&'a cyclecloud::Cluster),
    Account(&'a Account),
    Pool(&'a Account, &'a Pool),
    Resource(&'a ResourceSubject, &'a RuleContext),
    Objective(&'a ObjectiveSubject),
}

/// A subject by its position, which is all that a stored result keeps.
#[derive(Clone, Copy)]
pub enum Position {
    Workload(WorkloadPosition),
    Resource(usize),
    Objective(usize),
}

#[derive(Clone, Copy)]
pub enum WorkloadPosition {
    Cluster(usize),
    NotACluster(usize),
    Slurm(usize),
    Account(usize),
    Pool(usize, usize),
}

/// A resource that data rules judge. It is parsed only for them, so little is kept.
pub struct ResourceSubject {
    id: ResourceId,
    provenance: Provenance,
    /// Made when it is first asked for, which of most deployed resources it never is.
    entry: OnceLock<Entry>,
}

/// How the input has a resource.
struct Entry {
    anchor: Evidence,
    may_not_be_deployed: bool,
    stands_for_loop: bool,
}

impl ResourceSubject {
    fn new(id: &ResourceId, provenance: &Provenance) -> Self {
        let (id, provenance) = (id.clone(), provenance.clone());
        Self { id, provenance, entry: OnceLock::new() }
    }

    /// A user's rule may cite any field, so secrets are withheld.
    fn open(&self, context: &RuleContext) -> Document {
        let resource = context.estate().store.get(&self.id);
        match resource {
            Some(resource) => resource.open_redacted(),
            // No export lists a subscription among its resources, but rules are about it all the same.
            None if self.id.type_key() == types::SUBSCRIPTION => {
                Document::stand_in(&self.id, &self.provenance)
            }
            None => self.unseen_parent(context),
        }
    }

    /// A parent of which only children are in the input. All its own settings are unknown.
    fn unseen_parent(&self, context: &RuleContext) -> Document {
        let next_step = match self.provenance.is_declared() {
            true => "Scan the deployed resource, or code that declares it with its children.",
            false => "Add it to the input.",
        };
        let cause =
            Cause::new(format!("only children of {} are in the input", self.id.name()), next_step);
        let child = context.estate().store.all_children(&self.id).next();
        let span = child.and_then(|child| child.open_redacted().presence().span.clone());
        let body = Value::symbol("unseen", cause, Shape::Any).at(span);
        Document { id: self.id.clone(), provenance: self.provenance.clone(), body }
    }

    /// Whether a rule for its type has anything to judge. Of a parent that is not in the input,
    /// that is only its children.
    pub fn concerns(&self, rule: &Rule, opened: &Document, context: &RuleContext) -> bool {
        let store = &context.estate().store;
        let is_unseen = opened.body.as_unknown().is_some() && store.get(&self.id).is_none();
        !is_unseen || store.all_children(&self.id).any(|it| rule.reads_children(it.id.type_key()))
    }

    fn entry(&self, context: &RuleContext) -> &Entry {
        self.entry.get_or_init(|| Entry::from_document(&self.open(context)))
    }
}

impl Entry {
    fn from_document(document: &Document) -> Self {
        Self {
            anchor: document.presence(),
            may_not_be_deployed: document.condition().is_some(),
            stands_for_loop: document.loop_length().is_some(),
        }
    }
}

/// All that there is to judge in one estate.
pub struct Subjects {
    workloads: OnceLock<Workloads>,
    pub context: RuleContext,
    resources: Vec<ResourceSubject>,
    /// They are added once the workloads are simulated, and are no part of [`Self::positions`].
    pub objectives: Vec<ObjectiveSubject>,
}

impl Subjects {
    /// Without workloads, only resources are subjects, and none has a role in a cluster.
    pub fn new(
        topology: Topology,
        workloads: Option<Workloads>,
        rules: &[Rule],
        today: Date,
    ) -> Self {
        let estate = topology.estate();
        let judged = estate.store.types().filter(|it| rules.iter().any(|rule| rule.judges(it)));
        let stored = judged.sorted().flat_map(|type_key| estate.store.of_type(type_key));
        let stored = stored.map(|it| ResourceSubject::new(&it.id, &it.provenance));
        let unstored = subscriptions(estate).chain(parents_of_judged_children(estate, rules));
        let unstored =
            unstored.filter(|(id, _)| estate.store.get(id).is_none()).unique_by(|it| it.0.clone());
        let unstored = unstored.map(|(id, provenance)| ResourceSubject::new(&id, provenance));
        let resources = stored.chain(unstored).collect();
        let roles = workloads.iter().flat_map(roles).collect();
        Self {
            context: RuleContext::new(topology, roles, today),
            workloads: workloads.map(OnceLock::from).unwrap_or_default(),
            resources,
            objectives: Vec::new(),
        }
    }

    pub fn has_found_workloads(&self) -> bool {
        self.workloads.get().is_some()
    }

    /// They are found now, unless they were given.
    pub fn workloads(&self, settings: &Settings) -> &Workloads {
        let RuleContext { topology, today, .. } = &self.context;
        self.workloads.get_or_init(|| Workloads::find(topology, settings, *today, &mut Vec::new()))
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let of_workloads = self.workloads.get().into_iter().flat_map(Workloads::positions);
        of_workloads
            .map(Position::Workload)
            .chain((0..self.resources.len()).map(Position::Resource))
    }

    pub fn at(&self, position: Position) -> Subject<'_> {
        match position {
            // Only workloads that are there have positions.
            Position::Workload(at) => self.workloads.wait().at(at),
            Position::Resource(at) => Subject::Resource(&self.resources[at], &self.context),
            Position::Objective(at) => Subject::Objective(&self.objectives[at]),
        }
    }
}

impl Workloads {
    pub fn subjects(&self) -> impl Iterator<Item = Subject<'_>> {
        self.positions().map(|it| self.at(it))
    }

    fn positions(&self) -> impl Iterator<Item = WorkloadPosition> {
        let Self { hpc, cyclecloud, batch_accounts } = self;
        let accounts = batch_accounts.iter().enumerate().flat_map(|(at, account)| {
            let pools = account.pools.iter().positions(|pool| !pool.is_context);
            let pools = pools.map(move |pool| WorkloadPosition::Pool(at, pool));
            pools.chain([WorkloadPosition::Account(at)])
        });
        (0..hpc.clusters.len())
            .map(WorkloadPosition::Cluster)
            .chain((0..hpc.others.len()).map(WorkloadPosition::NotACluster))
            .chain((0..cyclecloud.len()).map(WorkloadPosition::Slurm))
            .chain(accounts)
    }

    fn at(&self, position: WorkloadPosition) -> Subject<'_> {
        let Self { hpc, cyclecloud, batch_accounts: accounts } = self;
        match position {
            WorkloadPosition::Cluster(at) => Subject::Cluster(&hpc.clusters[at]),
            WorkloadPosition::NotACluster(at) => Subject::NotACluster(&hpc.others[at]),
            WorkloadPosition::Slurm(at) => Subject::Slurm(&cyclecloud[at]),
            WorkloadPosition::Account(at) => Subject::Account(&accounts[at]),
            WorkloadPosition::Pool(at, pool) => {
                Subject::Pool(&accounts[at], &accounts[at].pools[pool])
            }
        }
    }
}

/// Of the machines of HPC Pack clusters.
fn roles(Workloads { hpc, .. }: &Workloads) -> impl Iterator<Item = (ResourceId, Trait)> {
    let nodes = hpc.compute_nodes.iter().map(|id| (id.clone(), Trait::ComputeNode));
    let servers = hpc.clusters.iter().map(|cluster| &cluster.servers);
    let servers = servers.flat_map(|it| it.heads.iter().chain(&it.controllers));
    let servers = servers.filter_map(|it| it.vm.as_deref().ok());
    nodes.chain(servers.map(|vm| (vm.resource.id.clone(), Trait::ClusterServer)))
}

/// Those that were collected whole, and those that any deployed resource is in.
fn subscriptions(estate: &Estate) -> impl Iterator<Item = (ResourceId, &Provenance)> {
    let deployed = estate.store.iter().filter(|it| !it.provenance.is_declared());
    let keys = deployed.filter(|it| it.id.subscription().is_some_and(|it| !has_placeholder(it)));
    let partial = keys.map(|it| it.id.subscription_key()).dedup().unique().map(ResourceId::new);
    estate.coverage.whole_subscriptions().chain(partial).map(|id| (id, &Provenance::Observed))
}

/// A rule on a cluster judges its node pools, also where code adds one to a cluster that it lacks.
fn parents_of_judged_children<'a>(
    estate: &'a Estate,
    rules: &[Rule],
) -> impl Iterator<Item = (ResourceId, &'a Provenance)> {
    let read = estate.store.types().filter(|it| rules.iter().any(|rule| rule.reads_children(it)));
    let children = read.sorted().flat_map(|type_key| estate.store.of_type(type_key));
    children.filter_map(|child| Some((child.id.parent()?, &child.provenance)))
}

impl<'a> Subject<'a> {
    pub fn id(self) -> &'a ResourceId {
        match self {
            Self::Cluster(cluster) => &cluster.id,
            Self::Slurm(cluster) => &cluster.id,
            Self::NotACluster(other) => &other.id,
            Self::Account(account) => &account.id,
            Self::Pool(_, pool) => &pool.id,
            Self::Resource(own, _) => &own.id,
            Self::Objective(workload) => &workload.id,
        }
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Cluster(cluster) => &cluster.name,
            Self::Slurm(cluster) => &cluster.name,
            Self::NotACluster(other) => &other.name,
            Self::Objective(workload) => &workload.name,
            Self::Account(_) | Self::Pool(..) | Self::Resource(..) => self.id().name(),
        }
    }

    /// The resource that data rules read.
    pub fn open(self) -> Option<Opened> {
        let Self::Resource(own, context) = self else { return None };
        Some(Opened::new(own.open(context), context))
    }

    pub fn provenance(self) -> &'a Provenance {
        match self {
            Self::Resource(own, _) => &own.provenance,
            _ => &self.anchor().provenance,
        }
    }

    /// The resources that it is made of, whose groups and tags are its own.
    pub fn resources(self) -> impl Iterator<Item = &'a ResourceId> {
        let others = match self {
            Self::Cluster(cluster) => cluster.machines.as_slice(),
            Self::Slurm(cluster) => cluster.machines.as_slice(),
            Self::Objective(workload) => workload.members.as_slice(),
            Self::Pool(account, _) => std::slice::from_ref(&account.id),
            Self::NotACluster(_) | Self::Account(_) | Self::Resource(..) => &[],
        };
        [self.id()].into_iter().chain(others)
    }

    /// Evidence that it exists.
    pub fn anchor(self) -> &'a Evidence {
        match self {
            Self::Cluster(cluster) => &cluster.anchor,
            Self::Slurm(cluster) => &cluster.anchor,
            Self::NotACluster(other) => &other.evidence,
            Self::Account(account) => &account.anchor,
            Self::Objective(workload) => &workload.anchor,
            Self::Pool(_, pool) => &pool.presence,
            Self::Resource(own, context) => &own.entry(context).anchor,
        }
    }

    /// Its Terraform address.
    pub fn address(self) -> Option<&'a str> {
        self.anchor().address.as_deref()
    }

    /// What every verdict on it has to say of how it is declared.
    pub fn caveat(self) -> Option<&'static str> {
        let is_conditional = match self {
            Self::Resource(own, _) if !own.provenance.is_declared() => false,
            Self::Cluster(cluster) => cluster.may_not_be_deployed,
            Self::NotACluster(_) | Self::Slurm(_) | Self::Objective(_) => false,
            Self::Account(account) => account.may_not_be_deployed,
            Self::Pool(_, pool) if pool.loop_length.is_some() => {
                return Some("It stands for every pool of a loop whose length is not known.");
            }
            Self::Pool(_, pool) => pool.condition.is_some(),
            Self::Resource(own, context) if own.entry(context).stands_for_loop => {
                return Some("It stands for every resource of a loop whose length is not known.");
            }
            Self::Resource(own, context) => own.entry(context).may_not_be_deployed,
        };
        is_conditional.then_some("Its condition is not known, so it may not be deployed.")
    }

    /// Its names, by the placeholder that each fills in a rule's fix.
    pub fn names(self) -> Vec<(&'static str, String)> {
        let mut names = vec![("resource-group", self.id().resource_group())];
        match self {
            Self::Cluster(cluster) => {
                let domain = if let Directory::Domain(domain) = &cluster.directory {
                    Some(&domain.joined.name)
                } else {
                    None
                };
                names.extend([
                    ("head", cluster.heads.names().next().map(String::as_str)),
                    ("head-vm", cluster.id.subscription().map(|_| cluster.id.name())),
                    ("domain", domain.map(String::as_str)),
                ]);
            }
            Self::NotACluster(_) | Self::Slurm(_) | Self::Objective(_) => {}
            Self::Resource(..) => {
                let parent = self.id().parent().and(self.id().as_str().rsplit('/').nth(2));
                names.extend([
                    ("name", Some(self.id().name())),
                    ("parent", parent),
                    ("id", Some(self.id().as_str())),
                ]);
            }
            Self::Account(account) => names.push(("account", Some(account.id.name()))),
            Self::Pool(account, pool) => {
                names.extend([
                    ("account", Some(account.id.name())),
                    ("pool", Some(pool.name())),
                    ("size", pool.size_name.as_deref()),
                ]);
            }
        }
        names
            .into_iter()
            .filter_map(|(placeholder, name)| Some((placeholder, name?.to_owned())))
            .collect()
    }
}
