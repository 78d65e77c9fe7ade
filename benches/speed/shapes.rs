//! Inputs with many on both sides of a join, on which a careless program would be quadratic.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use serde::Serializer;
use serde_json::{Value, json};

/// Writes an input of a size into an empty folder.
pub type Shape = fn(&Path, usize) -> Result<()>;

const NETWORK: &str = "Microsoft.Network";

fn subscription(number: usize) -> String {
    format!("/subscriptions/{number:08}-0000-0000-0000-000000000000")
}

fn id(kind: &str, name: &str) -> String {
    format!("{}/resourceGroups/main/providers/{kind}/{name}", subscription(0))
}

fn resource(kind: &str, name: &str, properties: Value) -> Value {
    json!({ "id": id(kind, name), "name": name, "type": kind, "location": "westeurope", "properties": properties })
}

/// A resource at a time, since Linux counts this program's peak memory for each one that it starts.
fn export(folder: &Path, resources: impl Iterator<Item = Value>) -> Result<()> {
    let mut out = BufWriter::new(File::create(folder.join("export.json"))?);
    serde_json::Serializer::new(&mut out).collect_seq(resources)?;
    Ok(out.flush()?)
}

pub fn suppressions_by_name(folder: &Path, count: usize) -> Result<()> {
    let suppression = |at| {
        let resource = format!("{}/resourceGroups/*/vault{at}", subscription(0));
        json!({ "rule": "key-vault-purge-protection-off", "resource": resource, "reason": "It holds no key" })
    };
    let suppress: Value = (0..count).map(suppression).collect();
    fs::write(folder.join("azresil.yaml"), json!({ "suppress": suppress }).to_string())?;
    export(
        folder,
        (0..count)
            .map(|at| resource("Microsoft.KeyVault/vaults", &format!("vault{at}"), json!({}))),
    )
}

pub fn alerts(folder: &Path, count: usize) -> Result<()> {
    let pair = |at| {
        let operation = format!("Microsoft.Example/things{at}/write");
        let all = json!([{ "field": "category", "equals": "Administrative" }, { "field": "operationName", "equals": operation }]);
        let actions = json!({ "actionGroups": [{ "actionGroupId": id("Microsoft.Insights/actionGroups", "team") }] });
        let alert = json!({ "enabled": true, "scopes": [subscription(0)], "condition": { "allOf": all }, "actions": actions });
        [
            resource(&format!("{NETWORK}/networkSecurityGroups"), &format!("group{at}"), json!({})),
            resource("Microsoft.Insights/activityLogAlerts", &format!("alert{at}"), alert),
        ]
    };
    export(folder, (0..count).flat_map(pair))
}

pub fn environments(folder: &Path, count: usize) -> Result<()> {
    let vault = json!({ "type": "Microsoft.KeyVault/vaults", "apiVersion": "2023-07-01", "name": "[parameters('name')]" });
    let template = json!({ "$schema": "deploymentTemplate.json#", "parameters": { "name": { "type": "string" } }, "resources": [vault] });
    let values = json!({ "$schema": "deploymentParameters.json#", "parameters": { "name": { "value": "vault" } } });
    (0..count).try_for_each(|at| {
        fs::write(folder.join(format!("t{at}.json")), template.to_string())?;
        Ok(fs::write(folder.join(format!("t{at}.parameters.prod.json")), values.to_string())?)
    })
}

pub fn bicep_environments(folder: &Path, count: usize) -> Result<()> {
    let template = "param name string\nresource vault 'Microsoft.KeyVault/vaults@2023-07-01' = {\n  name: name\n}\n";
    (0..count).try_for_each(|at| {
        fs::write(folder.join(format!("t{at}.bicep")), template)?;
        let values = format!("using 't{at}.bicep'\nparam name = 'vault'\n");
        Ok(fs::write(folder.join(format!("t{at}.prod.bicepparam")), values)?)
    })
}

pub fn batch_accounts(folder: &Path, count: usize) -> Result<()> {
    accounts_in_two_regions(folder, count, |_| 2)
}

/// No two ask for the same, so no answer can be used again.
pub fn batch_accounts_short_of_quota(folder: &Path, count: usize) -> Result<()> {
    accounts_in_two_regions(folder, count, |at| 100 + at)
}

fn accounts_in_two_regions(folder: &Path, count: usize, nodes: fn(usize) -> usize) -> Result<()> {
    let pair = |at: usize| {
        let quotas =
            json!({ "dedicatedCoreQuota": 100, "lowPriorityCoreQuota": 100, "poolQuota": 10 });
        let mut account =
            resource("Microsoft.Batch/batchAccounts", &format!("account{at}"), quotas);
        account["location"] = ["westeurope", "northeurope"][at % 2].into();
        let pool = json!({ "vmSize": "Standard_D2s_v3", "scaleSettings": { "fixedScale": { "targetDedicatedNodes": nodes(at) } } });
        let id = id("Microsoft.Batch/batchAccounts", &format!("account{at}/pools/main"));
        [
            account,
            json!({ "id": id, "name": "main", "type": "Microsoft.Batch/batchAccounts/pools", "properties": pool }),
        ]
    };
    export(folder, (0..count).flat_map(pair))
}

pub fn routing_rules(folder: &Path, count: usize) -> Result<()> {
    let kind = format!("{NETWORK}/applicationGateways");
    let gateway = |number| {
        let name = format!("gateway{number}");
        let part = |list: &str, at: usize| id(&kind, &format!("{name}/{list}/part{at}"));
        let list = |list: &str, properties: &dyn Fn(usize) -> Value| {
            Value::from_iter((0..count).map(|at| json!({ "id": part(list, at), "name": format!("part{at}"), "properties": properties(at) })))
        };
        let rule = |at| {
            json!({
                "backendHttpSettings": { "id": part("backendHttpSettingsCollection", at) },
                "backendAddressPool": { "id": part("backendAddressPools", at) },
            })
        };
        let properties = json!({
            "sku": { "name": "Standard_v2", "tier": "Standard_v2" },
            "requestRoutingRules": list("requestRoutingRules", &rule),
            "backendHttpSettingsCollection": list("backendHttpSettingsCollection", &|_| json!({ "port": 80 })),
            "backendAddressPools": list("backendAddressPools", &|_| json!({ "backendAddresses": [] })),
        });
        resource(&kind, &name, properties)
    };
    export(folder, (0..20).map(gateway))
}

pub fn load_balancers(folder: &Path, count: usize) -> Result<()> {
    let [balancers, interfaces, networks] =
        ["loadBalancers", "networkInterfaces", "virtualNetworks"]
            .map(|it| format!("{NETWORK}/{it}"));
    let (subnet, pool) = (id(&networks, "main/subnets/main"), |at| {
        id(&balancers, &format!("balancer{at}/backendAddressPools/main"))
    });
    let configuration =
        |at| json!({ "id": id(&interfaces, &format!("nic{at}/ipConfigurations/main")) });
    let balancer = |at: usize| {
        let members = Value::from_iter((10 * at..10 * at + 10).map(configuration));
        let properties = json!({
            "frontendIPConfigurations": [{ "name": "main", "properties": { "subnet": { "id": subnet } } }],
            "backendAddressPools": [{ "id": pool(at), "name": "main", "properties": { "backendIPConfigurations": members } }],
            "loadBalancingRules": [{ "name": "main", "properties": { "backendAddressPool": { "id": pool(at) } } }],
        });
        resource(&balancers, &format!("balancer{at}"), properties)
    };
    let machine = |at: usize| {
        let (nic, vm) = (format!("nic{at}"), format!("vm{at}"));
        let settings = json!({ "subnet": { "id": subnet }, "loadBalancerBackendAddressPools": [{ "id": pool(at / 10) }] });
        let owner = json!({ "id": id("Microsoft.Compute/virtualMachines", &vm) });
        [
            resource(
                &interfaces,
                &nic,
                json!({ "virtualMachine": owner, "ipConfigurations": [{ "name": "main", "properties": settings }] }),
            ),
            resource(
                "Microsoft.Compute/virtualMachines",
                &vm,
                json!({ "networkProfile": { "networkInterfaces": [{ "id": id(&interfaces, &nic) }] } }),
            ),
        ]
    };
    let all = Value::from_iter((0..10 * count).map(configuration));
    let subnets = json!({ "subnets": [{ "id": subnet, "name": "main", "properties": { "ipConfigurations": all } }] });
    let network = resource(&networks, "main", subnets);
    export(
        folder,
        (0..count).map(balancer).chain((0..10 * count).flat_map(machine)).chain([network]),
    )
}

pub fn network_watchers(folder: &Path, count: usize) -> Result<()> {
    let pair = |at| {
        ["networkWatchers", "virtualNetworks"].map(|kind| {
            let mut it = resource(
                &format!("{NETWORK}/{kind}"),
                "main",
                json!({ "provisioningState": "Succeeded" }),
            );
            it["id"] =
                format!("{}/resourceGroups/main/providers/{NETWORK}/{kind}/main", subscription(at))
                    .into();
            it
        })
    };
    export(folder, (0..count).flat_map(pair))
}

pub fn alert_with_many_scopes(folder: &Path, count: usize) -> Result<()> {
    let kind = format!("{NETWORK}/networkSecurityGroups");
    let scopes = Value::from_iter((0..count).map(|at| id(&kind, &format!("group{at}"))));
    let alert = json!({ "enabled": true, "scopes": scopes });
    let groups = (0..count).map(|at| resource(&kind, &format!("group{at}"), json!({})));
    export(folder, groups.chain([resource("Microsoft.Insights/activityLogAlerts", "all", alert)]))
}

fn storage_account(at: usize) -> Value {
    let mut account =
        resource("Microsoft.Storage/storageAccounts", &format!("files{at}"), json!({}));
    account["kind"] = "StorageV2".into();
    account["sku"] = json!({ "name": "Standard_LRS" });
    account
}

pub fn code_with_context(folder: &Path, count: usize) -> Result<()> {
    let declared = |at| json!({ "type": "Microsoft.Storage/storageAccounts", "apiVersion": "2023-01-01", "name": format!("files{at}") });
    let template = json!({ "$schema": "deploymentTemplate.json#", "resources": Value::from_iter((0..count).map(declared)) });
    fs::write(folder.join("main.json"), template.to_string())?;
    fs::write(folder.join("azresil.yaml"), "context: [export.json]")?;
    export(folder, (0..count).map(storage_account))
}

pub fn declared_workloads(folder: &Path, count: usize) -> Result<()> {
    let workload = |at: usize| match at % 3 {
        0 => json!({ "name": format!("app{at}"), "resourceGroups": [format!("group{at}")] }),
        1 => json!({ "name": format!("app{at}"), "tags": { "app": format!("app{at}") } }),
        _ => json!({ "name": format!("app{at}"), "resources": [format!("files{at}")] }),
    };
    let config =
        json!({ "survive": "zone", "workloads": Value::from_iter((0..count).map(workload)) });
    fs::write(folder.join("azresil.yaml"), config.to_string())?;
    let account = |at| {
        let mut account = storage_account(at);
        let id = id("Microsoft.Storage/storageAccounts", &format!("files{at}"));
        account["id"] = id.replace("/main/", &format!("/group{at}/")).into();
        account["tags"] = json!({ "app": format!("app{at}") });
        account
    };
    export(folder, (0..count).map(account))
}

pub fn databases_of_one_server(folder: &Path, count: usize) -> Result<()> {
    const SERVERS: &str = "Microsoft.Sql/servers";
    const PLANS: &str = "Microsoft.Web/serverFarms";
    let pair = |at| {
        let setting = json!({ "name": "SQL", "value": format!("Server=sql.database.windows.net;Database=data{at}") });
        let site = json!({ "serverFarmId": id(PLANS, "plan"), "siteConfig": { "appSettings": [setting] } });
        [
            resource("Microsoft.Web/sites", &format!("site{at}"), site),
            resource(SERVERS, &format!("sql/databases/data{at}"), json!({})),
        ]
    };
    let shared = [resource(SERVERS, "sql", json!({})), resource(PLANS, "plan", json!({}))];
    export(folder, (0..count).flat_map(pair).chain(shared))
}

pub fn twenty_failures_each(folder: &Path, count: usize) -> Result<()> {
    fs::create_dir_all(folder.join("rules"))?;
    for at in 0..20 {
        let require = json!({ "field": format!("tags.owner{at}"), "exists": true });
        let examples =
            json!({ "pass": [{ "tags": { format!("owner{at}"): "us" } }], "fail": [{}] });
        let rule = json!({ "id": format!("own-{at}"), "impact": "low", "type": "Microsoft.Storage/storageAccounts", "require": require, "examples": examples });
        fs::write(folder.join(format!("rules/own-{at}.yaml")), rule.to_string())?;
    }
    fs::write(folder.join("azresil.yaml"), "ruleFolders: [rules]")?;
    export(folder, (0..count).map(storage_account))
}

/// Each is a workload of its own, with a failure and four unknowns.
pub fn lone_storage_accounts(folder: &Path, count: usize) -> Result<()> {
    export(folder, (0..count).map(storage_account))
}

pub fn bicep_targets(folder: &Path, count: usize) -> Result<()> {
    bicep_environments(folder, count)?;
    init(folder)
}

pub fn terraform_targets(folder: &Path, count: usize) -> Result<()> {
    let module =
        "variable \"name\" {}\nresource \"azurerm_key_vault\" \"vault\" {\n  name = var.name\n}\n";
    fs::write(folder.join("main.tf"), module)?;
    for at in 0..count {
        fs::write(folder.join(format!("tenant{at}.tfvars")), format!("name = \"vault{at}\"\n"))?;
    }
    init(folder)
}

fn init(folder: &Path) -> Result<()> {
    // It overwrites nothing, and an earlier run has left its file.
    _ = fs::remove_file(folder.join("azresil.yaml"));
    crate::measure::run(crate::azresil().arg("init").current_dir(folder)).map(drop)
}
