//! Machines that stand in for each other: those of one scale set, and those in one backend pool
//! of a load balancer or an application gateway.

use std::sync::Arc;

use itertools::Itertools;

use super::backend_pool::{
    BALANCED_POOLS, BALANCER_POOLS, GATEWAY_POOLS, INTERFACES_OF_VM, Members, OtherCode,
};
use super::{Placed, Placement, Topology};
use crate::estate::{Document, Doubt, Evidence, ResourceId, types};
use crate::memo::Memo;
use crate::query::{Answer, Path, Source};

const SCALE_SET_OF_VM: &str = "properties.virtualMachineScaleSet.id";
const LOAD_BALANCER: &str = "microsoft.network/loadbalancers";

/// By the id of the pool or the scale set. A group is read once, however many machines it has.
#[derive(Default)]
pub struct PeerGroups(Memo<ResourceId, Arc<Group>>);

#[derive(Default)]
struct Group {
    /// VMs and scale sets.
    members: usize,
    /// Each different placement among the members.
    placements: Vec<Placed>,
    /// Why there may be more members.
    doubt: Option<Doubt>,
}

/// The groups that a machine is seen to be in.
struct Memberships {
    groups: Vec<(Arc<Group>, Evidence)>,
    /// A setting that may name a further group is unknown.
    unknown: Option<Doubt>,
    /// An interface that it names is not in the input.
    missing: Option<Doubt>,
}

impl Topology {
    pub(super) fn has_peers(&self, machine: &Document) -> Answer {
        let Memberships { groups, unknown, missing } = self.memberships(machine);
        let answers = groups.iter().map(|(group, link)| group.has_several().citing(link));
        Answer::any(answers.chain(unknown.or(missing).map(Answer::unknown)))
    }

    /// Whether a machine is seen to have peers, and has one in another zone in each of its groups.
    pub(super) fn has_peers_in_other_zones(&self, machine: &Document) -> Answer {
        let own = self.placement(machine);
        if own.placement == Placement::Regional {
            return Answer::is(false);
        }
        let Memberships { groups, unknown, missing } = self.memberships(machine);
        // A machine whose interfaces are not in the input is not seen to have peers.
        let unseen = unknown.or(missing.filter(|_| groups.iter().any(|(it, _)| it.members > 1)));
        let has_peers = groups.iter().map(|(group, _)| group.has_several());
        let each_is_spread = groups.iter().map(|(group, link)| {
            Answer::any([group.reaches_beyond(&own), group.has_several().negated()]).citing(link)
        });
        let has_peers = Answer::any(has_peers.chain(unseen.clone().map(Answer::unknown)));
        Answer::all(each_is_spread.chain([has_peers]).chain(unseen.map(Answer::unknown)))
    }

    fn memberships(&self, machine: &Document) -> Memberships {
        let mut found = Memberships { groups: Vec::new(), unknown: None, missing: None };
        let ids = |path: &str, of: &Document, unknown: &mut Option<Doubt>| {
            let (ids, doubt) = Path::new(path).ids(&of.root(), of);
            *unknown = unknown.take().or(doubt);
            ids.into_iter().map(|(id, field)| (id, field.evidence())).collect_vec()
        };
        for (set, link) in ids(SCALE_SET_OF_VM, machine, &mut found.unknown) {
            found.groups.push((self.group(&set, || self.scale_set_group(&set, machine)), link));
        }
        for (interface, _) in ids(INTERFACES_OF_VM, machine, &mut found.unknown) {
            let Some(interface) = self.lookup.find(&interface) else {
                found.missing.get_or_insert_with(|| Doubt::not_in_input(&interface));
                continue;
            };
            let pools =
                [BALANCER_POOLS, GATEWAY_POOLS].map(|it| ids(it, &interface, &mut found.unknown));
            for (pool, link) in pools.into_iter().flatten() {
                found.groups.push((self.group(&pool, || self.pool_group(&pool)), link));
            }
        }
        found
    }

    fn group(&self, id: &ResourceId, read: impl FnOnce() -> Group) -> Arc<Group> {
        self.peer_groups.0.get(id.clone(), || Arc::new(read()))
    }

    fn scale_set_group(&self, id: &ResourceId, member: &Document) -> Group {
        let seen = self.lookup.find(id);
        let doubt = seen.is_none().then(|| Doubt::not_in_input(id));
        let set = seen.unwrap_or_else(|| Document::stand_in(id, &member.provenance));
        let source = Source::referrers(types::VM, SCALE_SET_OF_VM, true);
        let (machines, unlisted) = self.evaluator(&set).members(&source, &set);
        let mut group = Group { doubt: doubt.or(unlisted), ..Group::default() };
        machines.iter().for_each(|machine| self.add_member(&mut group, machine, &set));
        // In code, the VMs that a set makes from its own profile are no resources yet.
        if set.provenance.is_declared() && !set.get("properties.virtualMachineProfile").is_absent()
        {
            self.add_member(&mut group, &set, &set);
        }
        group
    }

    fn pool_group(&self, id: &ResourceId) -> Group {
        let unseen =
            |id: &ResourceId| Group { doubt: Some(Doubt::not_in_input(id)), ..Group::default() };
        let owner = id.parent().unwrap_or_else(|| id.clone());
        let Some(owner) = self.lookup.find(&owner) else { return unseen(&owner) };
        let evaluator = self.evaluator(&owner);
        if owner.id.type_key() == LOAD_BALANCER {
            // A pool without a load-balancing rule only gives its machines a way in or out.
            let (ruled, doubts): (Vec<_>, Vec<_>) =
                BALANCED_POOLS.iter().map(|it| Path::new(it).ids(&owner.root(), &owner)).unzip();
            if !ruled.iter().flatten().any(|(pool, _)| pool.name().eq_ignore_ascii_case(id.name()))
            {
                return Group { doubt: doubts.into_iter().flatten().next(), ..Group::default() };
            }
        }
        let Some(pool) = self.lookup.find(id) else { return unseen(id) };
        let members = Members::find(&evaluator, &pool, OtherCode::AddsNone);
        let mut group =
            Group { doubt: members.unattributed_interface().or(members.doubt), ..Group::default() };
        // An instance of a uniform scale set lies where its set does.
        let machines = members.machines.iter().map(|id| id.parent().unwrap_or_else(|| id.clone()));
        for id in machines.unique() {
            match self.lookup.find(&id) {
                Some(machine) => self.add_member(&mut group, &machine, &owner),
                None => _ = group.doubt.get_or_insert_with(|| Doubt::not_in_input(&id)),
            }
        }
        members.scale_sets.iter().for_each(|set| self.add_member(&mut group, set, &owner));
        group
    }

    /// Adds a VM or a scale set, if it is deployed whenever the pool's owner or the set is.
    fn add_member(&self, group: &mut Group, member: &Document, owner: &Document) {
        let size = member.get("sku.capacity");
        let is_empty = match member.id.type_key() == types::SCALE_SET {
            true => size.count().or_default_to(0).map(|it| it == 0),
            false => Ok(false),
        };
        let is_there = self.evaluator(owner).is_there(&member.root(), &owner.root());
        match Answer::all([is_there, Answer::about(&size, is_empty).negated()]).holds {
            Ok(true) => group.add(self.placement(member)),
            Ok(false) => {}
            Err(doubt) => _ = group.doubt.get_or_insert(doubt),
        }
    }
}

impl Group {
    fn add(&mut self, placed: Placed) {
        self.members += 1;
        let is_alike = |held: &Placed| {
            held.placement == placed.placement
                || held.placement.cause().is_some() && placed.placement.cause().is_some()
        };
        if !self.placements.iter().any(is_alike) {
            self.placements.push(placed);
        }
    }

    fn has_several(&self) -> Answer {
        let doubt = self.doubt.clone().map(Answer::unknown);
        Answer::any([Answer::is(self.members > 1)].into_iter().chain(doubt))
    }

    /// Whether some member is sure to run outside the zone of a machine.
    fn reaches_beyond(&self, own: &Placed) -> Answer {
        let answers = self.placements.iter().map(|member| {
            let answer = is_apart(member, own);
            member.evidence.iter().fold(answer, Answer::citing)
        });
        Answer::any(answers.chain(self.doubt.clone().map(Answer::unknown)))
    }
}

/// Peers share a virtual network, and so a subscription and its zone numbers.
fn is_apart(member: &Placed, own: &Placed) -> Answer {
    let undecided = |placed: &Placed| {
        let doubt = placed.placement.cause().cloned().map_or_else(
            || Doubt::new("Azure chooses the zone of one of them", "Scan the deployed VMs."),
            Doubt::from,
        );
        Answer::unknown(Doubt { evidence: placed.evidence.clone(), ..doubt })
    };
    match (&member.placement, member.placement.only_zone(), own.placement.only_zone()) {
        (Placement::Regional, ..) => Answer::is(false),
        (placement, ..) if placement.exposure() == 0 => Answer::is(true),
        (_, Some(zone), Some(own_zone)) => Answer::is(zone != own_zone),
        (_, None, _) => undecided(member),
        (_, _, None) => undecided(own),
    }
}
