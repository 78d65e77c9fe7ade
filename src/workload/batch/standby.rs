//! Whether an account in another region has the quota to take over an account's pools.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::quota::{self, Family, Measure};
use super::{Account, Pool, is_user_subscription};
use crate::estate::{
    Document, Doubt, Estate, Field, Listing, Region, ResourceId, Seen, UsageScope, types,
};
use crate::prose::Listed;
use crate::topology::Topology;
use crate::workload::Named;

const LIST_ACCOUNTS: &str = "Export the accounts of every subscription with `az batch account list`, and scan that too; for code, give it with --context.";

pub enum Standby {
    /// No pool asks for a node, so the account may itself be a standby.
    NotNeeded,
    Found {
        account: Arc<Named>,
        region: Region,
        /// Its own pools are not in the input.
        may_be_busier: bool,
    },
    Missing {
        /// The accounts in other regions, each with a quota that is too small.
        short: Listed<(Arc<Named>, Measure)>,
        /// Those whose auto-storage is in this account's region.
        tied: Listed<Arc<Named>>,
    },
    Unknown(Doubt),
}

/// A deployed account.
pub struct Candidate<'a> {
    estate: &'a Estate,
    document: Document,
    named: Arc<Named>,
    pub region: Option<Region>,
    /// Where its auto-storage is, if it has one.
    pub storage_region: Result<Option<Region>, Doubt>,
    /// The cores of its own running nodes, and the number of pools that they are in.
    taken: BTreeMap<Measure, u64>,
    /// The number or the size of its running nodes is not known.
    is_taken_unknown: bool,
}

/// Code cannot show a quota, so its context's accounts stand in.
pub fn candidates(topology: &Topology) -> Vec<Candidate<'_>> {
    let estate = topology.estate();
    let estates = [estate].into_iter().chain(estate.context.as_deref());
    let all = estates.flat_map(|estate| {
        let accounts = estate.store.of_type(types::BATCH_ACCOUNT).map(|it| it.open());
        accounts
            .filter(|it| !it.provenance.is_declared())
            .map(|it| Candidate::read(topology, estate, it))
    });
    all.sorted_by(|one, other| one.document.id.cmp(&other.document.id)).collect()
}

/// The candidates, with what each has to spare of every quota that some account would take.
pub struct SpareQuotas<'a> {
    candidates: Vec<Candidate<'a>>,
    /// In the order of the candidates. `None` where it is not in the input.
    spare: BTreeMap<Measure, Vec<Option<u64>>>,
}

impl<'a> SpareQuotas<'a> {
    pub fn new(topology: &'a Topology, accounts: &[Account]) -> Self {
        let candidates = candidates(topology);
        let measures = accounts.iter().flat_map(|it| takeover_demand(it.pools.iter()).into_keys());
        let of_each = |measure: Measure| {
            let spare = candidates.iter().map(|it| it.spare(&measure)).collect();
            (measure, spare)
        };
        Self { spare: BTreeSet::from_iter(measures).into_iter().map(of_each).collect(), candidates }
    }
}

/// What another account needs to run these pools: their cores at the peak, and one of its pool
/// quota for each that asks for nodes.
pub fn takeover_demand<'a>(
    pools: impl Iterator<Item = &'a Pool> + Clone,
) -> BTreeMap<Measure, u64> {
    let mut demand = quota::cores(pools.clone(), false);
    let counted = pools.filter(|pool| pool.asks_for_nodes() && pool.size.is_ok());
    demand.insert(Measure::Pools, counted.count() as u64);
    demand.retain(|_, amount| *amount > 0);
    demand
}

impl Standby {
    pub fn from_estate(estate: &Estate, account: &Account, others: &SpareQuotas<'_>) -> Self {
        let demand = takeover_demand(account.pools.iter());
        let mut doubt = account.unseen_demand().next();
        if demand.is_empty() {
            return doubt.map_or(Self::NotNeeded, Self::Unknown);
        }
        let Some(region) = &account.region else {
            return Self::Unknown(Doubt::new("its region is not known", LIST_ACCOUNTS));
        };
        let (mut short, mut tied) = (Listed::default(), Listed::default());
        let (is_demand_known, mut may_serve) = (doubt.is_none(), false);
        let quotas =
            demand.iter().filter_map(|(it, amount)| Some((it, *amount, others.spare.get(it)?)));
        let quotas = quotas.collect_vec();
        let candidates = others.candidates.iter().enumerate();
        for (at, other) in candidates.filter(|(_, it)| it.region.as_ref() != Some(region)) {
            let named = || Arc::clone(&other.named);
            let lacking =
                quotas.iter().find(|(_, amount, spare)| spare[at].is_some_and(|it| it < *amount));
            let is_read = quotas.iter().all(|(.., spare)| spare[at].is_some());
            match (lacking, &other.storage_region, &other.region) {
                (Some(&(measure, ..)), ..) => short.add(|| (named(), measure.clone())),
                (_, Ok(Some(storage_region)), _) if storage_region == region => tied.add(named),
                (_, Ok(_), Some(region)) if is_read && is_demand_known => {
                    let (account, region) = (named(), region.clone());
                    return Self::Found { account, region, may_be_busier: other.may_be_busier() };
                }
                (_, storage_region, _) => {
                    may_serve = true;
                    doubt.get_or_insert_with(|| {
                        let unsure = other.unread(&demand).or(storage_region.clone().err());
                        unsure.unwrap_or_else(|| {
                            Doubt::new("an account's region is not known", LIST_ACCOUNTS)
                        })
                    });
                    // Only an account that surely serves could settle it now.
                    if !is_demand_known {
                        break;
                    }
                }
            }
        }
        let deployed = match account.anchor.provenance.is_declared() {
            true => estate.context.as_deref(),
            false => Some(estate),
        };
        let id = account.document.as_ref().map_or(&account.id, |it| &it.id);
        let sees_all = deployed.is_some_and(|it| it.coverage.holds_all(types::BATCH_ACCOUNT, id));
        // An account that code is about to create has no quota to read yet.
        let is_planned = || {
            let accounts = estate.store.of_type(types::BATCH_ACCOUNT);
            accounts.filter(|it| it.id != account.id).any(|other| {
                deployed.is_some_and(|deployed| deployed.counterpart(&other.id).is_none())
            })
        };
        match doubt.filter(|_| may_serve) {
            Some(doubt) => Self::Unknown(doubt),
            None if sees_all && !(account.anchor.provenance.is_declared() && is_planned()) => {
                Self::Missing { short, tied }
            }
            None => Self::Unknown(Doubt::new(
                "the input does not show the quota of every other account",
                LIST_ACCOUNTS,
            )),
        }
    }
}

/// The region of an account's auto-storage, without which it cannot start a pool that has
/// application packages.
fn storage_region(estate: &Estate, account: &Document) -> Result<Option<Region>, Doubt> {
    let field = account.get("properties.autoStorage.storageAccountId");
    let unseen = || {
        let reason =
            format!("the region of the auto-storage of {} is not known", account.id.name());
        let next_step = "Export it with `az storage account list`, and scan that too; for code, give it with --context.";
        Doubt::new(reason, next_step).at(&field.evidence())
    };
    match field.text() {
        Seen::Is(id) => {
            let region = estate.open(&ResourceId::new(id)).and_then(|storage| storage.region());
            region.map(Some).ok_or_else(unseen)
        }
        Seen::Absent => Ok(None),
        Seen::Unknown(cause) => Err(Doubt::about(&unseen().cause.reason, &cause)),
    }
}

impl<'a> Candidate<'a> {
    fn read(topology: &Topology, estate: &'a Estate, document: Document) -> Self {
        let pools = estate.store.children(&document.id, types::BATCH_POOL);
        let pools = pools.iter().map(|pool| Pool::read(topology, &pool.open(), None)).collect_vec();
        let mut taken = quota::cores(pools.iter(), false);
        for (measure, growth) in quota::cores(pools.iter(), true) {
            taken.entry(measure).and_modify(|cores| *cores = cores.saturating_sub(growth));
        }
        let busy = || pools.iter().filter(|it| it.dedicated.running > 0 || it.spot.running > 0);
        taken.insert(Measure::Pools, busy().count() as u64);
        Self {
            estate,
            named: Arc::new(Named {
                name: document.id.name().to_owned(),
                evidence: document.get("location").evidence(),
            }),
            region: document.region(),
            storage_region: storage_region(estate, &document),
            is_taken_unknown: busy().any(|it| it.size.is_err()),
            document,
            taken,
        }
    }

    pub fn name(&self) -> &str {
        self.document.id.name()
    }

    /// Whether nodes that are not in the input may take some of its quota.
    pub fn may_be_busier(&self) -> bool {
        let pools = Listing::new(types::BATCH_POOL, self.document.id.key());
        !is_user_subscription(&self.document) && !self.estate.coverage.covers(&pools)
    }

    /// Accounts in user subscription mode share their subscription's quota in a region.
    pub fn quota_holder(&self) -> (&str, Option<&Region>) {
        let id = &self.document.id;
        let holder =
            if is_user_subscription(&self.document) { id.subscription_key() } else { id.key() };
        (holder, self.region.as_ref())
    }

    /// Why not all the quota that `demand` takes can be seen.
    pub fn unread(&self, demand: &BTreeMap<Measure, u64>) -> Option<Doubt> {
        let unread = demand.keys().find(|measure| self.spare(measure).is_none())?;
        let next_step = match self.is_the_subscriptions(unread) {
            true => super::EXPORT_USAGES,
            false => LIST_ACCOUNTS,
        };
        let reason = format!("the quota of {} is not all in the input", self.document.id.name());
        Some(Doubt::new(reason, next_step).at(&self.document.presence()))
    }

    /// In user subscription mode, only the pool quota is the account's own.
    fn is_the_subscriptions(&self, measure: &Measure) -> bool {
        *measure != Measure::Pools && is_user_subscription(&self.document)
    }

    pub fn spare(&self, measure: &Measure) -> Option<u64> {
        if self.is_the_subscriptions(measure) {
            let scope = UsageScope::Stated {
                subscription: self.document.id.subscription()?.to_lowercase(),
                region: self.region.clone()?,
            };
            let usages = self.estate.offerings().usages.get(&scope)?;
            let usage = usages.get(&measure.usage_name().to_lowercase())?;
            return Some(usage.limit.saturating_sub(usage.used));
        }
        let properties =
            Some(self.document.get("properties")).filter(|_| !self.is_taken_unknown)?;
        let count = |field: Field<'_>| field.count().known();
        let most = match measure {
            Measure::Family(Family(family)) => {
                match properties.get("dedicatedCoreQuotaPerVMFamilyEnforced").flag() {
                    Seen::Is(true) => {
                        let families = properties.get("dedicatedCoreQuotaPerVMFamily").items();
                        count(
                            families.iter().find(|it| it.get("name").is(family))?.get("coreQuota"),
                        )
                    }
                    Seen::Unknown(_) => None,
                    _ => Some(u64::MAX),
                }
            }
            Measure::Spot => count(properties.get("lowPriorityCoreQuota")),
            Measure::Dedicated => count(properties.get("dedicatedCoreQuota")),
            Measure::Pools => count(properties.get("poolQuota")),
        };
        Some(most?.saturating_sub(self.taken.get(measure).copied().unwrap_or(0)))
    }
}
