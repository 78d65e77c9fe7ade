//! Puts an exported resource back in the shape that ARM gave it.
//!
//! `az ... list` and PowerShell's typed cmdlets lift the members of `properties` one level up.

use smol_str::SmolStr;

use crate::estate::{Cause, Members, Shape, Value, is_among, parse_loose};

/// The keys that ARM and the export tools put beside `properties`.
const ENVELOPE: &[&str] = &[
    "apiVersion",
    "changedTime",
    "createdTime",
    "etag",
    "extendedLocation",
    "extensionResourceName",
    "extensionResourceType",
    "id",
    "identity",
    "kind",
    "location",
    "managedBy",
    "name",
    "parentResource",
    "plan",
    "properties",
    "provisioningState",
    "resourceGroup",
    "resourceGroupName",
    "resourceId",
    "resourceName",
    "resources",
    "resourceType",
    "sku",
    "subscriptionId",
    "systemData",
    "tags",
    "tagsTable",
    "tenantId",
    "type",
    "zones",
];

/// Lists whose items have `properties` of their own.
const SUB_RESOURCES: &[&str] = &[
    "extensions",
    "ipConfigurations",
    "networkInterfaceConfigurations",
    "resources",
    "subnets",
    "virtualNetworkPeerings",
];

/// An extension has two `type`s, so each tool renames the inner one.
const INNER_TYPE: &[&str] =
    &["typePropertiesType", "virtualMachineExtensionType", "extensionType", "type1"];

pub fn restore(resource: Value) -> Value {
    if resource.as_object().is_none() || has_properties(&resource) {
        return resource;
    }
    let restored = unflatten(&resource);
    if restored.get("properties").is_some_and(is_more_than_columns) {
        return with_inner_sku(restored);
    }
    let cause = Cause::thin_export("the export has no `properties` for it");
    restored.with("properties", Value::symbol("properties", cause, Shape::Any))
}

/// Gateways, caches and others have their `sku` in `properties`, and once that is lifted nothing
/// shows where it was. So it stands in both places.
fn with_inner_sku(restored: Value) -> Value {
    match restored.at_path("sku") {
        Some(sku) => restored.with_path("properties.sku", sku.clone()),
        None => restored,
    }
}

/// A query's own columns, such as `subscriptionName`, also stand beside `id`. Taking them for the
/// properties would turn all that the query left out into Azure's defaults.
fn is_more_than_columns(lifted: &Value) -> bool {
    let is_structure = |value: &Value| !value.is_null() && value.as_str().is_none();
    // An extension without settings is all text.
    lifted.get("publisher").is_some() || lifted.members().any(|(_, value)| is_structure(value))
}

fn has_properties(resource: &Value) -> bool {
    resource.get("properties").is_some_and(|properties| !properties.is_null())
}

fn unflatten(flat: &Value) -> Value {
    let flat = &within(flat);
    let (envelope, mut lifted): (Members, Members) = flat
        .members()
        .map(|(key, value)| (SmolStr::new(key), value.clone()))
        .partition(|(key, _)| is_among(key, ENVELOPE));
    if lifted.values().all(Value::is_null) || has_properties(flat) {
        return flat.clone();
    }
    let inner_type = INNER_TYPE.iter().filter_map(|key| flat.get(key)).chain(flat.get("type"));
    let mut inner_type = inner_type.filter(|name| {
        name.as_unknown().is_some() || name.as_str().is_some_and(|name| !name.contains('/'))
    });
    // PowerShell repeats the id under this key, and an assignment names its target with it.
    let target = flat.get("resourceId").filter(|it| flat.get("id").is_some_and(|id| id != *it));
    let settings = flat.get("publicSettings").and_then(|text| {
        Some(parse_loose(text.as_str()?)?.at(text.span.as_ref().map(crate::source::Span::key_only)))
    });
    let renamed = [
        ("type", inner_type.next().cloned()),
        ("settings", settings),
        ("resourceId", target.cloned()),
        ("provisioningState", flat.get("provisioningState").cloned()),
    ];
    lifted.extend(renamed.into_iter().filter_map(|(key, value)| Some((key.into(), value?))));
    flat.replaced_by(envelope.into()).with("properties", lifted.into())
}

/// Restores the sub-resources at any depth.
fn within(value: &Value) -> Value {
    value.map_parts(|key, part| match key {
        Some(key) if is_among(key, SUB_RESOURCES) => part.map_parts(|_, item| unflatten(item)),
        _ => within(part),
    })
}
