//! Role assignments and access policies, by which a host's identity shows what the host uses.

use foldhash::HashMap;
use itertools::Itertools;

use crate::estate::{Document, Estate, Evidence, Field, Mention, ResourceId, is_among};
use crate::topology::ResourceType;

const ROLE_ASSIGNMENT: &str = "microsoft.authorization/roleassignments";
const COSMOS_ASSIGNMENT: &str = "microsoft.documentdb/databaseaccounts/sqlroleassignments";
const VAULT_POLICIES: [&str; 2] =
    ["microsoft.keyvault/vaults", "microsoft.keyvault/vaults/accesspolicies"];

/// A role on one resource. Roles on a resource group or a subscription show no need.
pub struct Access {
    pub scope: ResourceId,
    pub is_to_data: bool,
    pub evidence: Evidence,
}

/// By the id of the principal or, in code, of the resource that it is read from, in lower case.
pub struct Assignments(HashMap<String, Vec<Access>>);

impl Assignments {
    pub fn new(estate: &Estate) -> Self {
        let mut by_principal = HashMap::<_, Vec<_>>::default();
        let all = [ROLE_ASSIGNMENT, COSMOS_ASSIGNMENT].map(|it| estate.deployed_then_declared(it));
        for assignment in all.into_iter().flatten().map(|it| it.open()) {
            let principal = assignment.get("properties.principalId");
            if let Some((key, access)) = key_of(&principal).zip(access(&assignment, &principal)) {
                by_principal.entry(key).or_default().push(access);
            }
        }
        let all = VAULT_POLICIES.map(|it| estate.deployed_then_declared(it));
        for holder in all.into_iter().flatten().map(|it| it.open()) {
            let scope = holder.id.lineage().last().unwrap_or_else(|| holder.id.clone());
            for principal in
                holder.get("properties.accessPolicies").items().iter().map(|it| it.get("objectId"))
            {
                let access = Access {
                    scope: scope.clone(),
                    is_to_data: true,
                    evidence: principal.evidence(),
                };
                if let Some(key) = key_of(&principal) {
                    by_principal.entry(key).or_default().push(access);
                }
            }
        }
        Self(by_principal)
    }

    /// The roles of a host's own identity, and of those that are assigned to it.
    pub fn of(&self, host: &Document) -> impl Iterator<Item = &Access> {
        let assigned = host.body.at_path("identity.userAssignedIdentities");
        let assigned =
            assigned.into_iter().flat_map(|it| it.members()).flat_map(|(id, identity)| {
                identity.get_str("principalId").into_iter().chain([id]).map(str::to_lowercase)
            });
        let own = ["identity.principalId", "properties.identityProfile.kubeletidentity.objectId"];
        let own = own.into_iter().filter_map(|path| key_of(&host.get(path)));
        let keys = assigned.chain(own).chain([host.id.key().to_owned()]).unique();
        keys.filter_map(|key| self.0.get(&key)).flatten()
    }
}

fn key_of(principal: &Field<'_>) -> Option<String> {
    match Mention::of(principal.found().known()).as_slice() {
        [Mention::Resource(id)] => Some(id.key().to_owned()),
        _ => Some(principal.text().known()?.to_lowercase()),
    }
}

fn access(assignment: &Document, principal: &Field<'_>) -> Option<Access> {
    let (id, evidence) = (&assignment.id, principal.evidence());
    if id.type_key() == COSMOS_ASSIGNMENT {
        return Some(Access { scope: id.parent()?, is_to_data: true, evidence });
    }
    // The id's own spelling is kept, for the name that reports show.
    let scope = ResourceId::new(id.as_str().get(..id.extended()?.key().len())?);
    let role = assignment.get("properties.roleDefinitionId").label().unwrap_or_default();
    let types = scope.lineage().filter_map(|it| ResourceType::named(it.type_key()));
    let data_roles = types.flat_map(|it| &it.entry.data_roles).map(String::as_str).collect_vec();
    Some(Access {
        is_to_data: is_among(ResourceId::new(&role).name(), &data_roles),
        scope,
        evidence,
    })
}
