//! Recognises HPC Pack clusters. A cluster is no ARM resource: it is VMs and their extensions.

mod ambiguity;
mod cluster;
mod database;
mod directory;
mod facts;
mod failover;
mod fleet;
mod group;
mod grouping;
mod heads;
mod machine;
mod machine_index;
pub mod needs;
mod nodes;
mod release;
mod server;
mod shares;
mod signal;

use std::collections::HashSet;

use itertools::Itertools;
use jiff::civil::Date;
use rayon::prelude::*;

pub use cluster::{Cluster, Setup};
pub use database::{Database, Store};
pub use directory::{Directory, Domain, NameServers};
pub use failover::Failover;
pub use machine::{Version, is_stopped};
pub use release::{Build, build};
pub use server::{Server, Vm};
pub use shares::{Home, Share};

use super::file_services::FileServices;
use crate::estate::{
    Document, Doubt, Estate, Evidence, FactsKind, Listing, ResourceId, is_among, types,
};
use crate::prose::{counted, listed};
use crate::source::Notice;
use crate::topology::Topology;
use directory::{ConfiguredDns, Directories};
use facts::Role;
use fleet::Fleet;
use group::Group;
use heads::Heads;
use machine::Machine;
use machine_index::MachineIndex;
use nodes::Nodes;
use release::Release;
use server::Servers;
use shares::Locator;
use signal::SignalKind;

/// One wording for every rule, so that the text report gives the step once.
pub const RUN_COLLECTOR: &str =
    "Run the script that `azresil collector` prints on a head node, and scan its output too.";

/// Microsoft's linked templates for HPC Pack 2016 only add nodes and finish a stock installation.
const STOCK_TEMPLATES: &[&str] =
    &["computenode.json", "computevmss.json", "dsc-extension.json", "windowsvm-dsc.json"];

#[derive(Default)]
pub struct Recognised {
    pub clusters: Vec<Cluster>,
    pub others: Vec<NotACluster>,
    /// Those of any cluster, or of none that was found.
    pub compute_nodes: HashSet<ResourceId>,
}

/// Machines for which the cluster rules have an answer, although there is no cluster to judge.
pub struct NotACluster {
    pub id: ResourceId,
    pub name: String,
    pub evidence: Evidence,
    /// Why they may be one. Without a doubt, they are nodes that a template adds to a cluster
    /// defined elsewhere.
    pub doubt: Option<Doubt>,
}

impl Recognised {
    /// The machines of all clusters, and the compute nodes of none.
    pub fn machines(&self) -> impl Iterator<Item = &ResourceId> {
        self.clusters.iter().flat_map(|it| &it.machines).chain(&self.compute_nodes)
    }
}

pub fn recognise(topology: &Topology, today: Date, warnings: &mut Vec<Notice>) -> Recognised {
    let machines = fleet::machines(topology.estate());
    let recognised = recognise_among(&machines, topology, today, warnings);
    // To free them takes a while, for which nothing has to wait.
    rayon::spawn(move || drop(machines));
    recognised
}

fn recognise_among(
    machines: &[Machine],
    topology: &Topology,
    today: Date,
    warnings: &mut Vec<Notice>,
) -> Recognised {
    let estate = topology.estate();
    let fleet = Fleet::new(topology, estate, machines);
    let grouping::Grouping { mut groups, strays } = grouping::group(&fleet);
    facts::join(&mut groups, estate.facts_of(FactsKind::HpcPack), Role::Input, today, warnings);
    let context = estate.context.as_deref().filter(|_| !groups.is_empty());
    if let Some(context) = context {
        facts::join(
            &mut groups,
            context.facts_of(FactsKind::HpcPack),
            Role::Context,
            today,
            warnings,
        );
    }
    let placed: HashSet<_> =
        groups.iter().flat_map(|it| it.heads.iter().chain(&it.members)).map(|it| &it.id).collect();
    let unplaced = || machines.iter().filter(|machine| !placed.contains(&machine.id));
    warnings.extend(warn_of(&strays.all, "HPC Pack node", "that cannot be assigned to a cluster"));
    let abridged = unplaced().filter(|it| {
        it.unreadable.is_none() && it.find(|says| matches!(says, SignalKind::NotExported)).is_some()
    });
    warnings.extend(warn_of(
        &abridged.collect_vec(),
        "VM",
        "whose extensions are not in the input, so HPC Pack may go unnoticed there; add `az vm extension list --ids VM_ID`",
    ));
    let mut others = unreadable(unplaced());
    let only_adds_nodes = |it: &Group<'_>| {
        it.heads.is_empty()
            && it.facts.is_none()
            && it.members.iter().all(|it| it.provenance.is_declared())
    };
    let (additions, groups): (Vec<_>, Vec<_>) = groups.into_iter().partition(only_adds_nodes);
    others.extend(additions.iter().filter_map(|group| {
        let (name, evidence) = (cluster::name(group), (*group.unmatched.values().next()?).clone());
        Some(NotACluster { id: id_outside_azure(&name), name, evidence, doubt: None })
    }));
    let deployed = context.map(fleet::machines).unwrap_or_default();
    let deployed = context.map(|context| Fleet::new(topology, context, &deployed));
    // Only facts say where shares lie.
    let has_facts = groups.iter().any(|group| group.facts.is_some());
    let services =
        if has_facts { FileServices::from_estate(estate) } else { FileServices::default() };
    let directories = Directories::find(&fleet, deployed.as_ref());
    let (clusters, noticed): (Vec<_>, Vec<_>) = groups
        .par_iter()
        .filter_map(|group| assemble(&fleet, &services, &directories, &strays, group, today))
        .unzip();
    warnings.extend(noticed.into_iter().flatten());
    let heads: HashSet<_> = groups.iter().flat_map(|it| &it.heads).map(|it| &it.id).collect();
    let nodes = machines.iter().filter(|it| it.is_compute_node() && !heads.contains(&it.id));
    Recognised { clusters, others, compute_nodes: nodes.map(|it| it.id.clone()).collect() }
}

/// The facts, unless they only describe the cluster before code installs it anew.
fn facts_over_code<'a>(group: &Group<'a>) -> Option<&'a Document> {
    group.facts.filter(|_| group.facts_role == Role::Input || !group.has_founder())
}

fn id_outside_azure(name: &str) -> ResourceId {
    ResourceId::new(&format!("hpc-pack-cluster/{name}"))
}

fn assemble(
    fleet: &Fleet<'_>,
    services: &FileServices,
    directories: &Directories<'_>,
    strays: &MachineIndex<'_>,
    group: &Group<'_>,
    today: Date,
) -> Option<(Cluster, Vec<Notice>)> {
    let mut warnings = Vec::new();
    let name = cluster::name(group);
    let first = group.heads.first();
    let anchor = first.map(|head| head.as_head().evidence);
    let anchor = anchor
        .or_else(|| Some(group.facts?.presence()))
        .or_else(|| Some((*group.unmatched.values().next()?).clone()))?;
    let heads = Heads::find(fleet, group, &mut warnings);
    for head in group.heads.iter().filter(|head| head.is_stopped) {
        warnings.push(Notice::at(
            head.presence.span.as_ref(),
            format_args!("head node {} of {name} is deallocated or stopped", head.name),
        ));
    }
    let directory = Directory::find(fleet, directories, group, &mut warnings);
    let asked = ConfiguredDns::find(fleet, group);
    let cluster = Cluster {
        id: first.map_or_else(|| id_outside_azure(&name), |head| head.id.clone()),
        name,
        machines: group.heads.iter().chain(&group.members).map(|it| it.id.clone()).collect(),
        anchor,
        may_not_be_deployed: first.is_some_and(|head| head.conditions().next().is_some()),
        compute_nodes: cluster::compute_nodes(fleet, strays, group),
        has_nodes_in_azure: group.members.iter().any(|member| member.is_compute_node()),
        is_cycle_cloud: group.heads.iter().any(|head| head.cycle_cloud_cluster.is_some()),
        setup: Setup::find(fleet, group),
        shares: group
            .facts
            .and_then(|facts| Locator { fleet, services, group, heads: &heads }.shares(facts)),
        servers: Servers::find(fleet, group, &heads, &directory),
        directory,
        has_promoted_head: group.heads.iter().any(|head| head.promotion().is_some()),
        name_servers: NameServers::find(fleet, group, &heads, &asked),
        public_dns: directory::public_dns::of(fleet, group, asked),
        declared_identity: first
            .filter(|head| head.provenance.is_declared())
            .and_then(|head| head.find(|says| matches!(says, SignalKind::UsesManagedIdentity)))
            .map(|signal| signal.evidence.clone()),
        database: Database::find(fleet, group),
        release: Release::from_group(group),
        nodes: Nodes::find(fleet, group),
        today,
        facts: group.facts.cloned(),
        heads,
    };
    Some((cluster, warnings))
}

/// Machines that cannot be told from head nodes, as one subject for each resource group.
fn unreadable<'a>(unplaced: impl Iterator<Item = &'a Machine>) -> Vec<NotACluster> {
    let doubt = |machine: &Machine| {
        let may_be_head = !machine.provenance.is_declared()
            || machine.find(|says| matches!(says, SignalKind::UnknownFunction)).is_some();
        machine.unreadable.clone().or_else(|| machine.hidden().filter(|_| may_be_head))
    };
    let doubted = unplaced.filter_map(|machine| Some((machine, doubt(machine)?)));
    let by_group = doubted.chunk_by(|(machine, _)| machine.id.group_key());
    let subjects = by_group.into_iter().filter_map(|(_, machines)| {
        let (machines, doubts): (Vec<_>, Vec<_>) = machines.unzip();
        let (first, name) =
            (machines.first()?, listed(machines.iter().map(|machine| &machine.name)));
        Some(NotACluster {
            id: first.id.clone(),
            name,
            evidence: first.presence.clone(),
            doubt: doubts.into_iter().next(),
        })
    });
    subjects.collect()
}

fn warn_of(machines: &[&Machine], noun: &str, problem: &str) -> Option<Notice> {
    let (first, count) = (machines.first()?, counted(machines.len(), noun));
    Some(Notice::at(
        first.presence.span.as_ref(),
        format_args!("{count}, such as {}, {problem}", first.name),
    ))
}

/// A template that was not expanded, and so may do anything to a cluster.
fn unread_template(estate: &Estate) -> Option<Doubt> {
    let name =
        estate.coverage.unread_templates.iter().find(|name| !is_among(name, STOCK_TEMPLATES))?;
    Some(Doubt::unread_template(name))
}

/// An export that may have left out some of the VMs around this one.
fn unlisted_vms(estate: &Estate, machine: &Machine) -> Option<Doubt> {
    let is_covered =
        estate.coverage.covers(&Listing::new(types::VM, machine.id.subscription_key()));
    let next_step = "Export them all with `az vm list`, and scan that too.";
    (!is_covered).then(|| Doubt::new("not all VMs of its subscription are in the input", next_step))
}
