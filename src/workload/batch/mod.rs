//! Batch accounts, with their pools, demand and quota.

mod formula;
pub mod needs;
mod nodes;
mod pool;
mod quota;
mod settings;
mod standby;
mod system;
mod takeover;

use std::collections::HashMap;

use itertools::Itertools;
use jiff::civil::Date;
use rayon::prelude::*;

pub use pool::Pool;
pub use quota::{Family, Limit, Measure, Quota, cores};
pub use settings::{Peak, Settings};
pub use standby::Standby;
pub use system::System;
pub use takeover::{Standbys, Takeover};

use super::EXPORT_USAGES;
use crate::estate::{
    Document, Doubt, Estate, Evidence, Listing, Region, ResourceId, Seen, UsageScope, same_word,
    types,
};
use crate::topology::Topology;

pub struct Account {
    pub id: ResourceId,
    pub anchor: Evidence,
    pub may_not_be_deployed: bool,
    pub region: Option<Region>,
    pub region_has_zones: Option<bool>,
    pub pools: Vec<Pool>,
    /// The zones in which each pool's size can be had, where that is known.
    pub usable_zones: HashMap<ResourceId, (usize, Evidence)>,
    /// Why there may be more pools.
    pub unlisted_pools: Option<Doubt>,
    pub quota: Quota,
    pub standby: Standby,
    /// The share of a quota, in percent, from which there is too little room.
    pub tight_percent: u8,
    /// The day for which it is judged.
    pub today: Date,
    /// Why pools that are deployed already may take quota too.
    pub unlisted_context: Option<Doubt>,
    is_user_subscription: bool,
    /// For code, the deployed account in its context. `None` if only its pools are known.
    document: Option<Document>,
}

pub fn accounts(topology: &Topology, settings: &Settings, today: Date) -> Vec<Account> {
    let estate = topology.estate();
    let own = estate.store.of_type(types::BATCH_ACCOUNT).map(|account| account.id.clone());
    let parents = estate.store.of_type(types::BATCH_POOL).filter_map(|pool| pool.id.parent());
    let ids: Vec<ResourceId> = own.chain(parents).sorted().dedup().collect();
    let mut accounts: Vec<Account> =
        ids.into_par_iter().filter_map(|id| Account::read(topology, settings, id, today)).collect();
    let sharing = accounts.iter().positions(|account| account.is_user_subscription);
    let sharing = sharing.into_group_map_by(|&at| accounts[at].usage_scope());
    for (scope, positions) in &sharing {
        let sharers: Vec<&Account> = positions.iter().map(|&at| &accounts[at]).collect();
        let quotas = subscription_quotas(estate, scope.as_ref(), &sharers, sharing.len() == 1);
        positions.iter().zip(quotas).for_each(|(&at, quota)| accounts[at].quota = quota);
    }
    let others = standby::SpareQuotas::new(topology, &accounts);
    accounts.par_iter_mut().for_each(|account| {
        account.finish_quota();
        account.standby = Standby::from_estate(estate, account, &others);
    });
    accounts
}

impl Account {
    fn read(topology: &Topology, settings: &Settings, id: ResourceId, today: Date) -> Option<Self> {
        let estate = topology.estate();
        let document = estate.open(&id);
        let pool_documents: Vec<_> = estate
            .store
            .children(&id, types::BATCH_POOL)
            .into_iter()
            .map(|pool| pool.open())
            .collect();
        let first = document.as_ref().or(pool_documents.first())?;
        let (anchor, is_declared) = (first.presence(), first.provenance.is_declared());
        let may_not_be_deployed = document.as_ref().is_some_and(|it| it.condition().is_some());
        let context = estate.context.as_deref().filter(|_| is_declared);
        let deployed =
            context.and_then(|context| Some((context, context.counterpart(&id)?.open())));
        let region = first.region().or_else(|| deployed.as_ref()?.1.region());
        let namesake = |pool: &Document| {
            let (context, account) = deployed.as_ref()?;
            context.open(&account.id.child("pools", pool.id.name()))
        };
        let mut pools: Vec<Pool> = pool_documents
            .iter()
            .map(|it| Pool::read(topology, it, namesake(it).as_ref()))
            .collect();
        let unlisted_context = deployed.as_ref().and_then(|(context, account)| {
            add_deployed(topology, &mut pools, context, &account.id);
            // Code that declares the account is taken to declare all its pools.
            let is_whole = document.is_some()
                || context.coverage.covers(&Listing::new(types::BATCH_POOL, account.id.key()));
            (!is_whole).then(|| {
                Doubt::new(
                    "its other pools are not in the context",
                    pool::export_pools(&account.id),
                )
            })
        });
        let pools: Vec<Pool> = pools.into_iter().map(|pool| settings.fill_in(pool)).collect();
        let document = deployed.map(|(_, account)| account).or(document);
        let subscription = document.as_ref().map_or(&id, |account| &account.id).subscription();
        let is_user_subscription = document.as_ref().is_some_and(is_user_subscription);
        let usable_zones = pools.iter().filter_map(|pool| {
            let offer = estate.offerings().offer(
                subscription,
                region.as_ref()?,
                pool.size_name.as_ref()?,
            )?;
            // A subscription's restrictions bind only the nodes that are created in it.
            let usable = offer
                .zones
                .iter()
                .filter(|zone| !(is_user_subscription && offer.barred_zones.contains(*zone)));
            Some((pool.id.clone(), (usable.count(), offer.evidence.clone())))
        });
        let unlisted_pools = match is_declared {
            true => {
                estate.coverage.unread_templates.first().map(|name| Doubt::unread_template(name))
            }
            false if estate.coverage.covers(&Listing::new(types::BATCH_POOL, id.key())) => None,
            false if pools.is_empty() => {
                Some(Doubt::new("its pools are not in the input", pool::export_pools(&id)))
            }
            false => {
                Some(Doubt::new("not all of its pools are in the input", pool::export_pools(&id)))
            }
        };
        Some(Self {
            anchor,
            may_not_be_deployed,
            tight_percent: settings.tight_percent,
            today,
            unlisted_context,
            region_has_zones: region
                .as_ref()
                .and_then(|region| estate.offerings().has_zones(region)),
            usable_zones: usable_zones.collect(),
            quota: Quota::default(),
            standby: Standby::NotNeeded,
            id,
            region,
            pools,
            unlisted_pools,
            is_user_subscription,
            document,
        })
    }

    fn usage_scope(&self) -> Option<UsageScope> {
        Some(UsageScope::Stated {
            subscription: self.document.as_ref()?.id.subscription()?.to_lowercase(),
            region: self.region.clone()?,
        })
    }

    /// Why the pools may take more than is counted.
    pub fn unseen_demand(&self) -> impl Iterator<Item = Doubt> {
        let of_pools = self.pools.iter().flat_map(|pool| {
            let repeated = pool
                .loop_length
                .as_ref()
                .map(|length| Doubt::about("the number of pools is not known", length.cause()));
            [
                pool.size.clone().err(),
                pool.dedicated.doubt.clone(),
                pool.spot.doubt.clone(),
                repeated,
            ]
        });
        self.unlisted_pools.iter().chain(&self.unlisted_context).cloned().chain(of_pools.flatten())
    }

    fn finish_quota(&mut self) {
        let shared = std::mem::take(&mut self.quota);
        let unknown = |doubt: Doubt| Quota { doubts: vec![doubt], ..Quota::default() };
        let mut quota = match &self.document {
            Some(account) if self.is_user_subscription && !account.provenance.is_declared() => {
                shared.with_pool_limit(account, self.pools.len())
            }
            Some(account) if !account.provenance.is_declared() => {
                Quota::of_account(account, &self.pools).with_pool_limit(account, self.pools.len())
            }
            None if !self.anchor.provenance.is_declared() => unknown(Doubt::new(
                "the account is not in the input",
                quota::not_exported().next_step,
            )),
            _ => unknown(Doubt::new(
                "Azure sets an account's quota, so code cannot show it",
                "Give the deployed account with --context: a snapshot from `azresil collect`, or `az batch account list`.",
            )),
        };
        quota.doubts.extend(self.unseen_demand());
        self.quota = quota;
    }
}

fn is_user_subscription(account: &Document) -> bool {
    // PowerShell writes the mode as a number.
    let mode = account.get("properties.poolAllocationMode");
    mode.is("UserSubscription") || mode.count() == Seen::Is(1)
}

/// Adds the pools that the account has already. One that code declares takes its namesake's place.
fn add_deployed(
    topology: &Topology,
    pools: &mut Vec<Pool>,
    context: &Estate,
    account: &ResourceId,
) {
    for deployed in context.store.children(account, types::BATCH_POOL) {
        let deployed = Pool {
            is_context: true,
            quota_error: None,
            ..Pool::read(topology, &deployed.open(), None)
        };
        let Some(declared) = pools.iter_mut().find(|pool| same_word(pool.name(), deployed.name()))
        else {
            pools.push(deployed);
            continue;
        };
        // A subscription's usage already counts the nodes that are running.
        if declared.size.as_ref().ok() == deployed.size.as_ref().ok() {
            for (nodes, now) in
                [(&mut declared.dedicated, deployed.dedicated), (&mut declared.spot, deployed.spot)]
            {
                nodes.running = now.running.min(nodes.peak);
            }
        }
    }
}

/// The quota of each account that shares one subscription's Compute quota in one region.
fn subscription_quotas(
    estate: &Estate,
    scope: Option<&UsageScope>,
    sharers: &[&Account],
    is_only_scope: bool,
) -> Vec<Quota> {
    let usages = &estate.offerings().usages;
    let stated = scope.and_then(|scope| usages.get_key_value(scope));
    // ARM's reply names neither subscription nor region, so it is taken only if it can mean one.
    let unstated = || {
        usages
            .iter()
            .exactly_one()
            .ok()
            .filter(|(scope, _)| is_only_scope && matches!(scope, UsageScope::Unstated { .. }))
    };
    let found = stated.or_else(unstated);
    let growth = quota::cores(sharers.iter().flat_map(|account| &account.pools), true);
    let of_others = sharers.iter().find_map(|other| {
        let doubt = other.unseen_demand().next()?;
        Some((
            &other.id,
            Doubt::about(
                format!("{} shares the quota, and its demand is not known", other.id.name()),
                &doubt.cause,
            ),
        ))
    });
    let quota = |account: &&Account| {
        let Some((scope, usages)) = found else {
            return Quota {
                doubts: vec![Doubt::new(
                    "it uses its subscription's Compute quota, which is not in the input",
                    EXPORT_USAGES,
                )],
                is_the_subscriptions: true,
                ..Quota::default()
            };
        };
        let mut quota = Quota::of_subscription(usages, &growth, &account.pools);
        quota.doubts.extend(
            of_others.iter().filter(|(id, _)| **id != account.id).map(|(_, doubt)| doubt.clone()),
        );
        if let UsageScope::Unstated { file } = scope {
            quota.assumption = Some(format!(
                "The usages in {file} are taken to be those of the account's subscription and region."
            ));
        }
        quota
    };
    sharers.iter().map(quota).collect()
}
