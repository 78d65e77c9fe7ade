//! All machines of an estate, indexed by where they are and what they are called.

use std::cmp::Ordering;
use std::sync::OnceLock;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::machine::Machine;
use super::machine_index::MachineIndex;
use super::signal::SignalKind;
use crate::estate::{Doubt, Estate, ResourceId, types};
use crate::topology::Topology;
use crate::topology::host::Host;
use crate::topology::network::Networks;

/// Reads every machine, also one of which only an extension is there, in the order of their ids.
pub fn machines(estate: &Estate) -> Vec<Machine> {
    let of_types =
        |kinds: &'static [&str]| kinds.iter().flat_map(|kind| estate.store.of_type(kind));
    let own = of_types(&[types::VM, types::SCALE_SET]).map(|machine| machine.id.clone());
    let parents = of_types(&[types::VM_EXTENSION, types::SCALE_SET_EXTENSION]).collect_vec();
    let parents: Vec<_> = parents.into_par_iter().filter_map(|part| part.id.parent()).collect();
    let mut ids: Vec<ResourceId> = own.chain(parents).collect();
    ids.par_sort();
    ids.dedup();
    let mut machines: Vec<Machine> =
        ids.par_iter().filter_map(|id| Machine::read(estate, id)).collect();
    let shows_hpc_pack = |it: &Machine| {
        it.looks_like_head() || it.head_lists().next().is_some() || it.promotion().is_some()
    };
    if machines.iter().any(shows_hpc_pack) {
        machines.par_iter_mut().for_each(|machine| machine.attachment.follow_nics(estate));
    }
    machines
}

/// How a host names a machine, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Computer,
    Resource,
    Cluster,
}

/// A virtual network, a resource group, or the part of a network that is in one group.
type Neighbourhood<'a> = (Option<&'a str>, Option<&'a str>);

/// The machines that each host names best.
type Names<'a> = HashMap<Host, (Match, Vec<&'a Machine>)>;

pub struct Fleet<'a> {
    pub topology: &'a Topology,
    /// The topology's own, or its context.
    pub estate: &'a Estate,
    pub machines: &'a [Machine],
    pub networks: Networks,
    by_host: HashMap<Neighbourhood<'a>, Names<'a>>,
    /// The position of the first machine with each name, wherever it is. Few scans ask.
    by_name: OnceLock<HashMap<Host, usize>>,
    /// By subscription, the VMs that do not show their computer's name.
    nameless: HashMap<&'a str, Vec<&'a Machine>>,
    pub heads: MachineIndex<'a>,
    pub unreadable: MachineIndex<'a>,
    /// Machines of no known role, with an extension that could give them one.
    pub undecided: MachineIndex<'a>,
}

impl<'a> Fleet<'a> {
    pub fn new(topology: &'a Topology, estate: &'a Estate, machines: &'a [Machine]) -> Self {
        let (by_host, networks) =
            rayon::join(|| by_host(machines), || Networks::from_estate(estate));
        let mut nameless: HashMap<_, Vec<_>> = HashMap::default();
        for machine in machines.iter().filter(|machine| machine.is_nameless) {
            nameless.entry(machine.id.subscription_key()).or_default().push(machine);
        }
        let those = |select: fn(&Machine) -> bool| {
            MachineIndex::new(machines.iter().filter(|it| select(it)))
        };
        Self {
            topology,
            estate,
            machines,
            networks,
            by_host,
            by_name: OnceLock::new(),
            nameless,
            heads: those(Machine::looks_like_head),
            unreadable: those(|it| it.unreadable.is_some() && !it.is_scale_set),
            undecided: those(|it| {
                let is_unseen = |says: &SignalKind| {
                    matches!(says, SignalKind::Hidden(_) | SignalKind::NotExported)
                };
                it.has_no_role() && it.find(is_unseen).is_some()
            }),
        }
    }

    /// The first machine anywhere that has one of these names.
    pub fn namesake(&self, hosts: impl Iterator<Item = Host>) -> Option<&'a Machine> {
        let by_name = self.by_name.get_or_init(|| {
            let last_first = self.machines.iter().enumerate().rev();
            last_first.flat_map(|(at, machine)| machine.names().map(|name| (name, at))).collect()
        });
        self.machines.get(*hosts.filter_map(|host| by_name.get(&host)).min()?)
    }

    /// The VMs in its subscription that do not show their computer's name.
    pub fn nameless_around(&self, machine: &Machine) -> &[&'a Machine] {
        self.nameless.get(machine.id.subscription_key()).map_or(&[], Vec::as_slice)
    }

    /// A machine nearby that may be anything, since it could not be read.
    pub fn unreadable_beside(&self, machine: &Machine) -> Option<Doubt> {
        let other = self.unreadable.beside(machine).next()?;
        let Doubt { cause, evidence } = other.unreadable.clone()?;
        Some(Doubt { evidence, ..Doubt::about(format!("{} cannot be read", other.name), &cause) })
    }

    /// The machines that `host` means to `from`: those in its network, or else in a peer of it, or
    /// else in its resource group. Default names recur across unrelated clusters.
    pub fn resolve<'s>(
        &'s self,
        host: &Host,
        from: &'s Machine,
    ) -> impl Iterator<Item = &'a Machine> + use<'a, 's> {
        let by_host: &HashMap<Neighbourhood<'s>, Names<'a>> = &self.by_host;
        let group = Some(from.id.group_key());
        let best = |scopes: Vec<Neighbourhood<'s>>| {
            let found = scopes.into_iter().filter_map(|scope| {
                let (rank, machines) = by_host.get(&scope)?.get(host)?;
                Some(((*rank, scope.1.is_none()), machines))
            });
            Some(found.min_set_by_key(|(rank, _)| *rank)).filter(|found| !found.is_empty())
        };
        let parts = |vnet: &'s ResourceId| [(Some(vnet.key()), group), (Some(vnet.key()), None)];
        let vnet = from.attachment.vnet.as_ref();
        let found = vnet
            .and_then(|vnet| best(parts(vnet).into()))
            .or_else(|| best(self.networks.peers(vnet?).flat_map(parts).collect()))
            .or_else(|| best(vec![(None, group)]));
        found.into_iter().flatten().flat_map(|(_, machines)| machines).copied()
    }
}

fn by_host(machines: &[Machine]) -> HashMap<Neighbourhood<'_>, Names<'_>> {
    let vms = machines.par_iter().filter(|machine| !machine.is_scale_set);
    let vms: Vec<_> = vms.map(|machine| (machine, hosts(machine).collect_vec())).collect();
    let mut by_scope: HashMap<_, Vec<_>> = HashMap::default();
    for vm @ (machine, _) in &vms {
        let vnet = machine.attachment.vnet.as_ref().map(ResourceId::key);
        let group = Some(machine.id.group_key());
        let in_vnet = vnet.map(|_| [(vnet, group), (vnet, None)]).into_iter().flatten();
        in_vnet.chain([(None, group)]).for_each(|it| by_scope.entry(it).or_default().push(vm));
    }
    let named = by_scope.into_par_iter().map(|(scope, vms)| {
        let mut names = Names::default();
        // The same address recurs in every network, so it means nothing in a group.
        let is_telling = |host: &Host| scope.0.is_some() || host.address().is_none();
        for &(machine, ref hosts) in vms {
            for (rank, host) in hosts.iter().filter(|(_, host)| is_telling(host)) {
                let first = || (*rank, Vec::with_capacity(1));
                let (best, named) = names.entry(host.clone()).or_insert_with(first);
                match rank.cmp(best) {
                    Ordering::Less => (*best, *named) = (*rank, vec![machine]),
                    Ordering::Equal => named.push(machine),
                    Ordering::Greater => {}
                }
            }
        }
        (scope, names)
    });
    named.collect()
}

/// All that a machine can be called.
fn hosts(machine: &Machine) -> impl Iterator<Item = (Match, Host)> {
    let names = [Match::Computer, Match::Resource].into_iter().zip(machine.names());
    let cluster = machine.cluster_name().map(|name| (Match::Cluster, Host::new(name)));
    let addresses = machine.attachment.addresses.iter().map(|it| (Match::Computer, it.clone()));
    names.chain(cluster).chain(addresses).unique_by(|(_, host)| host.clone())
}
