//! Where a parent holds, in its own body, what a child resource can also set.
//!
//! A node pool, for one, is both an item of a cluster's `agentPoolProfiles` and an `agentPools`
//! resource. Azure keeps only one value for the two.

use crate::estate::{ResourceId, Value, same_word};

/// A list in a parent whose items are child resources too.
pub struct InlineList {
    /// The last segment of the children's type, in lower case.
    pub child: String,
    /// Dotted keys from the parent's root.
    pub path: String,
    /// Whether an item holds its settings directly, and not under `properties`.
    is_flat: bool,
}

const CLUSTER: &str = "microsoft.containerservice/managedclusters";
const SCALE_SET: &str = "microsoft.compute/virtualmachinescalesets";
const TRAFFIC_MANAGER: &str = "microsoft.network/trafficmanagerprofiles";

/// The parent, the child and the path of each list that is not named after the child's type.
const LISTS: &[(&str, &str, &str)] = &[
    (CLUSTER, "agentpools", "agentPoolProfiles"),
    (SCALE_SET, "extensions", "virtualMachineProfile.extensionProfile.extensions"),
    (TRAFFIC_MANAGER, "azureendpoints", "endpoints"),
    (TRAFFIC_MANAGER, "externalendpoints", "endpoints"),
    (TRAFFIC_MANAGER, "nestedendpoints", "endpoints"),
];

/// A node pool that states no mode is a system pool in the cluster, and a user pool apart from it.
const MODE_IN_LIST: &str = "System";
const MODE_OF_CHILD: &str = "User";

impl InlineList {
    /// The list in which a parent may hold children of this type.
    pub fn of_child(parent_type: &str, child: &str) -> Self {
        let named = LISTS.iter().find(|it| it.0 == parent_type && same_word(it.1, child));
        Self {
            child: child.to_lowercase(),
            path: format!("properties.{}", named.map_or(child, |it| it.2)),
            is_flat: named.is_some() && parent_type == CLUSTER,
        }
    }

    /// One entry for each type of child that belongs in the list at a key of `properties`.
    pub fn at_key(parent_type: &str, key: &str) -> Vec<Self> {
        let named = LISTS.iter().filter(|it| it.0 == parent_type && same_word(it.2, key));
        let lists: Vec<_> = named.map(|it| Self::of_child(parent_type, it.1)).collect();
        let plain = || Self {
            child: key.to_lowercase(),
            path: format!("properties.{key}"),
            is_flat: false,
        };
        if lists.is_empty() { vec![plain()] } else { lists }
    }

    /// A child's body as an item of the list.
    pub fn item(&self, id: &ResourceId, child: &Value) -> Value {
        let name = || child.get("name").unwrap_or(child).replaced_by(id.name().into());
        match child.get("properties").filter(|_| self.is_flat) {
            Some(unknown) if unknown.as_unknown().is_some() => unknown.clone(),
            Some(settings) => {
                let marks = child.members().filter(|(key, _)| is_mark_of_declaration(key));
                let item = with_mode(settings, MODE_OF_CHILD).with("name", name());
                marks.fold(item, |item, (key, mark)| item.with(key, mark.clone()))
            }
            None if child.as_object().is_none() => child.clone(),
            None if self.is_flat => with_mode(child, MODE_OF_CHILD).with("name", name()),
            None => child.with("name", name()),
        }
    }

    /// What an item sets, as a child's `properties` would have it.
    pub fn settings(&self, item: &Value) -> Value {
        match self.is_flat {
            true => with_mode(item, MODE_IN_LIST),
            // The Azure CLI lifts an item's `properties` one level up.
            false => item.get("properties").unwrap_or(item).clone(),
        }
    }

    pub fn child_settings(&self, child: &Value) -> Value {
        let settings = child.get("properties").cloned().unwrap_or_else(Value::null);
        if self.is_flat { with_mode(&settings, MODE_OF_CHILD) } else { settings }
    }

    /// The item with other settings.
    pub fn item_with(&self, item: &Value, settings: Value) -> Value {
        match item.get("name").filter(|_| self.is_flat) {
            Some(_) if settings.as_unknown().is_some() => settings,
            Some(name) => settings.with("name", name.clone()),
            None => item.with("properties", settings),
        }
    }
}

fn is_mark_of_declaration(key: &str) -> bool {
    use crate::estate::Document;
    [Document::ADDRESS, Document::CONDITION, Document::LOOP].contains(&key)
}

fn with_mode(pool: &Value, mode: &str) -> Value {
    match pool.at_path("mode") {
        None if pool.as_unknown().is_none() && !pool.hides("mode") => {
            pool.with("mode", mode.into())
        }
        _ => pool.clone(),
    }
}

/// How a child that exists only once stands to its parent's own settings.
pub enum InlineSettings {
    /// Each key of the child's `properties` is also a key of this object. A key that the child
    /// leaves out keeps its value: <https://github.com/projectkudu/kudu/issues/3045>.
    Object(&'static str),
    /// The child takes the place of this setting, which has another shape.
    Replaces(&'static str),
    /// Paths in the child, each with its path in the parent.
    Keys(&'static [(&'static str, &'static str)]),
}

const REDUNDANCY: &str = "properties.redundancySettings.standardTierStorageRedundancy";

impl InlineSettings {
    pub fn of_child(id: &ResourceId) -> Option<Self> {
        Some(match (id.type_key(), id.name().to_lowercase().as_str()) {
            ("microsoft.web/sites/config" | "microsoft.web/sites/slots/config", name) => match name
            {
                "web" => Self::Object("properties.siteConfig"),
                "appsettings" => Self::Replaces("properties.siteConfig.appSettings"),
                "connectionstrings" => Self::Replaces("properties.siteConfig.connectionStrings"),
                _ => return None,
            },
            ("microsoft.recoveryservices/vaults/backupconfig", _) => Self::Keys(&[(
                "properties.softDeleteFeatureState",
                "properties.securitySettings.softDeleteSettings.softDeleteState",
            )]),
            ("microsoft.recoveryservices/vaults/backupstorageconfig", _) => Self::Keys(&[
                ("properties.storageType", REDUNDANCY),
                ("properties.storageModelType", REDUNDANCY),
                (
                    "properties.crossRegionRestoreFlag",
                    "properties.redundancySettings.crossRegionRestore",
                ),
            ]),
            _ => return None,
        })
    }
}
