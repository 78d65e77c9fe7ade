//! What Azure offers: regions, VM sizes and a subscription's quota. Collected data wins over the
//! built-in tables.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::sync::LazyLock;

use jiff::civil::Date;
use smol_str::SmolStr;

use super::{Evidence, folded};

/// A region's name in the form that ids use: `West US` is `westus`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Region(SmolStr);

impl Region {
    pub fn new(name: &str) -> Self {
        Self(folded(name).into())
    }

    /// `None` for what no region is called, which would otherwise differ from every real one.
    pub fn parse(name: &str) -> Option<Self> {
        let region = Self::new(name);
        (!region.0.is_empty() && region.0.chars().all(char::is_alphanumeric)).then_some(region)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The region in which Azure keeps geo-redundant copies of what is in this one.
    pub fn pair(&self) -> Option<Self> {
        static PAIRS: LazyLock<HashMap<&str, &str>> =
            LazyLock::new(|| rows(include_str!("region_pairs.txt")).collect());
        PAIRS.get(self.as_str()).map(|it| Self::new(it))
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct VmSize {
    /// The name under which quota is kept. It cannot be derived from the size's name.
    pub family: String,
    /// The vCPUs that count against quota.
    pub cores: u64,
    pub has_rdma: Option<bool>,
}

/// When Batch stops supporting a size. Of two lists that differ, the lesser counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Retirement {
    On(Date),
    Unreadable,
    NotAnnounced,
    /// The list says nothing of any size's end.
    NotListed,
}

/// A size in one region.
#[derive(Clone, Debug)]
pub struct Offer {
    pub zones: BTreeSet<String>,
    /// Zones that the subscription may not use.
    pub barred_zones: BTreeSet<String>,
    pub evidence: Evidence,
}

/// One line of a subscription's Compute quota in a region.
#[derive(Clone, Debug)]
pub struct Usage {
    pub used: u64,
    pub limit: u64,
    pub evidence: Evidence,
}

/// Whose quota a list of usages is. ARM's reply does not say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum UsageScope {
    Stated { subscription: String, region: Region },
    Unstated { file: String },
}

#[derive(Default)]
pub struct Platform {
    /// Whether each collected region lists zones.
    pub regions: HashMap<Region, bool>,
    /// By subscription in lower case and region, the physical zone of each zone number.
    pub zone_mappings: HashMap<(String, Region), BTreeMap<u64, String>>,
    /// By size in lower case.
    pub sizes: HashMap<String, VmSize>,
    /// What each of Batch's lists says, by size in lower case.
    pub retirements: HashMap<String, Vec<(Retirement, Evidence)>>,
    /// The files in which some size has `batchSupportEndOfLife`.
    pub lists_with_retirements: BTreeSet<String>,
    /// By subscription, where the list says whose it is, region and size.
    pub offers: HashMap<(Option<String>, Region, String), Offer>,
    /// By the quota's name in lower case.
    pub usages: HashMap<UsageScope, HashMap<String, Usage>>,
}

impl Platform {
    pub fn is_empty(&self) -> bool {
        self.regions.is_empty() && self.sizes.is_empty() && self.usages.is_empty()
    }

    pub fn has_zones(&self, region: &Region) -> Option<bool> {
        // Older API versions list no zones for any region, which proves nothing.
        let lists_zones = || self.regions.values().any(|&has_zones| has_zones);
        let collected = self.regions.get(region).filter(|_| lists_zones());
        collected.or_else(|| REGIONS.get(region.0.as_str())).copied()
    }

    pub fn region_names(&self) -> impl Iterator<Item = &str> {
        self.regions.keys().map(Region::as_str).chain(REGIONS.keys().copied())
    }

    pub fn size(&self, name: &str) -> Option<VmSize> {
        let name = name.to_lowercase();
        let built_in = SIZES.get(name.strip_prefix("standard_").unwrap_or(&name));
        match self.sizes.get(&name) {
            Some(size) => Some(VmSize {
                has_rdma: size.has_rdma.or_else(|| built_in?.has_rdma),
                ..size.clone()
            }),
            None => built_in.cloned(),
        }
    }

    /// The physical zone behind a zone number, which differs between subscriptions:
    /// <https://learn.microsoft.com/azure/reliability/availability-zones-overview#physical-and-logical-availability-zones>.
    pub fn physical_zone(&self, subscription: &str, region: &Region, zone: u64) -> Option<&str> {
        let mapping = self.zone_mappings.get(&(subscription.to_lowercase(), region.clone()))?;
        mapping.get(&zone).map(String::as_str)
    }

    pub fn retirement(&self, size: &str) -> Option<(Retirement, Evidence)> {
        let rows = self.retirements.get(&size.to_lowercase())?.iter().map(|(said, evidence)| {
            // ARM leaves the key out for a size that has no end, and older API versions for all.
            let file = evidence.span.as_ref().map(|span| &span.file.name);
            let lists_ends = file.is_some_and(|it| self.lists_with_retirements.contains(it));
            match said {
                Retirement::NotListed if lists_ends => (Retirement::NotAnnounced, evidence),
                _ => (*said, evidence),
            }
        });
        rows.min_by_key(|(said, _)| *said).map(|(said, evidence)| (said, evidence.clone()))
    }

    /// Restrictions and zone numbers differ between subscriptions, so another's list does not count.
    pub fn offer(&self, subscription: Option<&str>, region: &Region, size: &str) -> Option<&Offer> {
        let listed_for = |whom| self.offers.get(&(whom, region.clone(), size.to_lowercase()));
        listed_for(subscription.map(str::to_lowercase)).or_else(|| listed_for(None))
    }
}

/// The rows of a built-in table, as a heading and its words.
fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines
        .filter_map(|line| line.split_once(':'))
        .flat_map(|(heading, words)| words.split_whitespace().map(move |word| (heading, word)))
}

static REGIONS: LazyLock<HashMap<&str, bool>> = LazyLock::new(|| {
    rows(include_str!("regions.txt"))
        .map(|(heading, region)| (region, heading == "zones"))
        .collect()
});

static SIZES: LazyLock<HashMap<String, VmSize>> = LazyLock::new(|| {
    let sizes = rows(include_str!("vm_sizes.txt")).filter_map(|(family, entry)| {
        let (name, cores) = entry.split_once('=')?;
        let size = VmSize {
            family: family.to_owned(),
            cores: cores.parse().ok()?,
            has_rdma: Some(has_rdma(name)),
        };
        Some((name.to_lowercase(), size))
    });
    sizes.collect()
});

/// The lower-case letters after the core count say so with an `r`; A8 and A9 predate that.
fn has_rdma(size: &str) -> bool {
    let stem = size.strip_prefix("Basic_").unwrap_or(size).split('_').next().unwrap_or_default();
    stem.contains('r') || matches!(size, "A8" | "A9")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_constrained_size_counts_its_parents_cores() {
        let size = Platform::default().size("STANDARD_HB120-16RS_V3");
        let family = "standardHBv3Family".to_owned();
        assert_eq!(size, Some(VmSize { family, cores: 120, has_rdma: Some(true) }));
    }

    #[test]
    fn a_promo_size_has_no_rdma() {
        assert!(!has_rdma("D2_v2_Promo"));
    }

    #[test]
    fn regions_are_known_by_any_spelling() {
        let has_zones = |name| Platform::default().has_zones(&Region::new(name));
        assert_eq!(
            [has_zones("West US"), has_zones("WESTUS2"), has_zones("moon")],
            [Some(false), Some(true), None]
        );
    }
}
