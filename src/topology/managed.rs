//! Resources that another service creates and keeps, and that their owner must not change.

use foldhash::HashMap;
use wildmatch::WildMatch;

use crate::estate::{Document, Estate, Evidence, ResourceId, Seen};

/// The start of a tag's name, and the service that sets it.
const TAGS: &[(&str, &str)] = &[
    ("aks-managed-", "AKS"),
    ("k8s-azure-", "Kubernetes"),
    ("kubernetes.io-created-for", "Kubernetes"),
    ("databricksenvironment", "Databricks"),
    ("databricks-environment", "Databricks"),
];

/// Batch tags only what it creates, while users give the same tag to the storage that it uses.
const BATCH_TAG: &str = "batchaccountname";
const BATCH_CREATES: [&str; 2] = ["microsoft.compute/", "microsoft.network/"];

/// The whole name that a service gives to a resource group of its own. Users' may start the same.
const GROUP_NAMES: &[(&str, &str)] = &[
    ("mc_*_*_*", "AKS"),
    ("me_*_*_*", "Container Apps"),
    ("databricks-rg-*-?????????????", "Databricks"),
    ("azurebatch-????????-????-????-????-????????????*", "Batch"),
    ("sfc_????????-????-????-????-????????????", "Service Fabric"),
    ("synapseworkspace-managedrg-*", "Synapse"),
];

/// A type, the property with the name or id of the resource group that it keeps, and its service.
pub const OWNERS: &[(&str, &str, &str)] = &[
    ("microsoft.app/managedenvironments", "infrastructureResourceGroup", "Container Apps"),
    ("microsoft.containerservice/managedclusters", "nodeResourceGroup", "AKS"),
    ("microsoft.databricks/workspaces", "managedResourceGroupId", "Databricks"),
    ("microsoft.purview/accounts", "managedResourceGroupName", "Purview"),
    ("microsoft.redhatopenshift/openshiftclusters", "clusterProfile.resourceGroupId", "OpenShift"),
    ("microsoft.solutions/applications", "managedResourceGroupId", "its publisher"),
    ("microsoft.synapse/workspaces", "managedResourceGroupName", "Synapse"),
];

/// A service, and the sign that it manages something.
pub type Manager = (&'static str, Evidence);

pub struct Managers {
    /// By the id of the resource group, in lower case.
    owners: HashMap<String, Manager>,
    group_names: Vec<(WildMatch, &'static str)>,
}

impl Managers {
    pub fn from_estate(estate: &Estate) -> Self {
        let owners = OWNERS.iter().flat_map(|&(type_key, path, service)| {
            estate.store.of_type(type_key).filter_map(move |owner| {
                let owner = owner.open();
                let field = owner.get("properties").get(path);
                let Seen::Is(group) = field.text() else { return None };
                let name = ResourceId::new(group).name().to_lowercase();
                let key = format!("{}/resourcegroups/{name}", owner.id.subscription_key());
                (key != owner.id.group_key()).then(|| (key, (service, field.evidence())))
            })
        });
        let group_names =
            GROUP_NAMES.iter().map(|&(name, service)| (WildMatch::new(name), service));
        Self { owners: owners.collect(), group_names: group_names.collect() }
    }

    pub fn find(&self, resource: &Document) -> Option<Manager> {
        let by_name = || {
            let (_, group) = resource.id.group_key().rsplit_once("/resourcegroups/")?;
            let (_, service) = self.group_names.iter().find(|(name, _)| name.matches(group))?;
            Some((*service, resource.presence()))
        };
        by_tag(resource)
            .or_else(|| self.owners.get(resource.id.group_key()).cloned())
            .or_else(by_name)
    }
}

fn by_tag(resource: &Document) -> Option<Manager> {
    let service = resource.body.get("tags")?.members().find_map(|(name, _)| {
        let name = name.to_lowercase();
        let is_batch = name == BATCH_TAG
            && BATCH_CREATES.iter().any(|it| resource.id.type_key().starts_with(it));
        let known = TAGS.iter().find(|(start, _)| name.starts_with(start));
        known.map(|(_, service)| *service).or(is_batch.then_some("Batch"))
    })?;
    Some((service, resource.get("tags").evidence()))
}
