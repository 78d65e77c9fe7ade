//! What takes one call for each resource, and so is read only with `--deep`, unless the outage
//! simulation depends on it.

use crate::estate::{Listing, Region, Resource, ResourceId, types};

pub struct DeepRead {
    owners: &'static [&'static str],
    pub place: Place,
    pub version: &'static str,
}

#[derive(Clone, Copy)]
pub enum Place {
    /// A list below the owner's id.
    List(&'static str),
    /// One resource below the owner's id, which its list leaves out.
    One(&'static str),
    /// A list in the owner's resource group and region: its provider, and its last segment.
    Regional(&'static str, &'static str),
}

impl DeepRead {
    /// Each read that takes `--deep`, once for each type of resource for which it is made.
    pub fn with_owner_types() -> impl Iterator<Item = (&'static Self, &'static str)> {
        DEEP_READS.iter().flat_map(|read| read.owners.iter().map(move |it| (read, *it)))
    }

    pub fn for_owner(
        owner: &ResourceId,
        is_deep: bool,
    ) -> impl Iterator<Item = &'static Self> + use<> {
        let type_key = owner.type_key().to_owned();
        let reads = SIMULATION_READS
            .iter()
            .chain(FAILOVER_READS)
            .chain(DEEP_READS.iter().filter(move |_| is_deep));
        reads.filter(move |it| it.owners.contains(&type_key.as_str()))
    }

    /// Whether no rule reads it. The simulation says what it could not see, so a refusal is no gap.
    pub fn is_only_simulated(&self) -> bool {
        SIMULATION_READS.iter().any(|it| it.name() == self.name())
    }

    /// `None` for an owner that lacks the region which it takes.
    pub fn path(&self, owner: &Resource) -> Option<String> {
        Some(match self.place {
            Place::List(path) | Place::One(path) => format!("{}/{path}", owner.id),
            Place::Regional(provider, list) => {
                let region = Region::new(owner.open().get("location").text().known()?);
                format!("{}/providers/{provider}/locations/{region}/{list}", owner.id.group_key())
            }
        })
    }

    /// The type of what it reads.
    pub fn type_key(&self, owner: &ResourceId) -> String {
        match self.place {
            Place::List(path) => owner.child(path, "any").type_key().to_owned(),
            Place::One(path) => ResourceId::new(&format!("{owner}/{path}")).type_key().to_owned(),
            Place::Regional(provider, list) => {
                format!("{provider}/locations/{list}").to_lowercase()
            }
        }
    }

    /// What is whole once it is read.
    pub fn listing(&self, owner: &ResourceId) -> Option<Listing> {
        match self.place {
            Place::List(path) => Some(Listing::of(&owner.child(path, "any"))),
            Place::One(_) => None,
            Place::Regional(..) => Some(Listing::new(&self.type_key(owner), owner.key())),
        }
    }

    pub fn name(&self) -> &'static str {
        match self.place {
            Place::List(path) => path.rsplit('/').next().unwrap_or(path),
            Place::One(name) | Place::Regional(_, name) => name,
        }
    }
}

const fn list(
    owners: &'static [&'static str],
    path: &'static str,
    version: &'static str,
) -> DeepRead {
    DeepRead { owners, place: Place::List(path), version }
}

const PRIVATE_CLOUD: &str = "microsoft.avs/privateclouds";
const AI_ACCOUNT: &str = "microsoft.cognitiveservices/accounts";
const TOPICS: &[&str] = &[
    "microsoft.eventgrid/domains",
    "microsoft.eventgrid/systemtopics",
    "microsoft.eventgrid/topics",
];
const LOGGED: &[&str] = &[
    AI_ACCOUNT,
    PRIVATE_CLOUD,
    "microsoft.cdn/profiles",
    "microsoft.containerregistry/registries",
    "microsoft.keyvault/vaults",
    "microsoft.network/applicationgateways",
    "microsoft.network/networksecuritygroups",
    "microsoft.web/sites",
];
const LOGS: &str = "providers/Microsoft.Insights/diagnosticSettings";
const BLOB_LOGS: &str = "blobServices/default/providers/Microsoft.Insights/diagnosticSettings";
const LOGS_VERSION: &str = "2021-05-01-preview";

const CONNECTORS: &str = "providers/Microsoft.ServiceLinker/linkers";

/// What shows the standbys and the needs of applications. It is always read.
const SIMULATION_READS: &[DeepRead] = &[
    list(&["microsoft.appconfiguration/configurationstores"], "replicas", "2023-03-01"),
    list(&["microsoft.cache/redis"], "linkedServers", "2024-03-01"),
    list(&["microsoft.cdn/profiles/afdendpoints"], "routes", "2024-02-01"),
    list(&["microsoft.documentdb/databaseaccounts"], "sqlRoleAssignments", "2024-11-15"),
    list(&["microsoft.web/sites", "microsoft.app/containerapps"], CONNECTORS, "2022-05-01"),
];

/// What both the simulation and rules read. It is always read too.
const FAILOVER_READS: &[DeepRead] = &[
    list(&["microsoft.eventhub/namespaces"], "disasterRecoveryConfigs", "2024-01-01"),
    list(&["microsoft.servicebus/namespaces"], "disasterRecoveryConfigs", "2021-11-01"),
    list(&["microsoft.sql/servers"], "failoverGroups", "2021-11-01"),
    DeepRead {
        owners: &["microsoft.sql/managedinstances"],
        place: Place::Regional("Microsoft.Sql", "instanceFailoverGroups"),
        version: "2021-11-01",
    },
];

const DEEP_READS: &[DeepRead] = &[
    list(LOGGED, LOGS, LOGS_VERSION),
    list(TOPICS, LOGS, LOGS_VERSION),
    list(TOPICS, "eventSubscriptions", "2022-06-15"),
    list(&[types::STORAGE_ACCOUNT], "blobServices", "2023-05-01"),
    list(&[types::STORAGE_ACCOUNT], BLOB_LOGS, LOGS_VERSION),
    list(&[AI_ACCOUNT], "deployments", "2024-10-01"),
    list(&[PRIVATE_CLOUD], "workloadNetworks/default/dnsZones", "2023-09-01"),
    list(&["microsoft.cache/redis"], "patchSchedules", "2024-03-01"),
    list(&["microsoft.machinelearningservices/workspaces"], "computes", "2024-04-01"),
    list(&["microsoft.network/virtualhubs"], "bgpConnections", "2024-05-01"),
    list(&["microsoft.operationalinsights/workspaces"], "dataExports", "2020-08-01"),
    list(&["microsoft.sql/servers/databases"], "replicationLinks", "2021-11-01"),
    list(&["microsoft.eventgrid/domains"], "topics", "2022-06-15"),
    list(&["microsoft.eventgrid/domains/topics"], "eventSubscriptions", "2022-06-15"),
    DeepRead {
        owners: &["microsoft.web/sites"],
        place: Place::One("config/logs"),
        version: "2024-04-01",
    },
];
