//! Resources as ARM returns them.

use serde_json::{Value, json};

pub const SUBSCRIPTION: &str = "00000000-0000-0000-0000-000000000001";

pub fn subscription(number: usize) -> String {
    format!("00000000-0000-0000-0000-{number:012}")
}

pub fn id(group: &str, kind: &str, name: &str) -> String {
    format!("/subscriptions/{SUBSCRIPTION}/resourceGroups/{group}/providers/{kind}/{name}")
}

pub fn resource(group: &str, kind: &str, name: &str, properties: Value) -> Value {
    json!({ "id": id(group, kind, name), "name": name, "type": kind, "location": "westeurope", "properties": properties })
}

pub fn child(parent: &Value, kind: &str, name: &str, properties: Value) -> Value {
    let (id, parent_kind) = (parent["id"].as_str().unwrap(), parent["type"].as_str().unwrap());
    json!({ "id": format!("{id}/{kind}/{name}"), "name": name, "type": format!("{parent_kind}/{kind}"), "location": "westeurope", "properties": properties })
}

pub fn storage(subscription: &str, name: &str) -> Value {
    let mut account =
        resource("data", "Microsoft.Storage/storageAccounts", name, json!({ "accessTier": "Hot" }));
    account["id"] = account["id"].as_str().unwrap().replace(SUBSCRIPTION, subscription).into();
    account
}

pub fn vnet(name: &str, properties: Value) -> Value {
    resource("network", "Microsoft.Network/virtualNetworks", name, properties)
}

fn ip_configurations(vnet: &str, address: &str) -> Value {
    let subnet =
        format!("{}/subnets/default", id("network", "Microsoft.Network/virtualNetworks", vnet));
    json!([{ "name": "primary", "properties": { "privateIPAddress": address, "subnet": { "id": subnet } } }])
}

/// A VM and its NIC. With a `head` SKU, it has the HPC Pack image.
pub fn machine(
    group: &str,
    name: &str,
    vnet: &str,
    address: &str,
    head: Option<&str>,
) -> [Value; 2] {
    let nic = resource(
        group,
        "Microsoft.Network/networkInterfaces",
        name,
        json!({ "ipConfigurations": ip_configurations(vnet, address) }),
    );
    let image = match head {
        Some(sku) => {
            json!({ "publisher": "MicrosoftWindowsServerHPCPack", "offer": "WindowsServerHPCPack", "sku": sku })
        }
        None => {
            json!({ "publisher": "MicrosoftWindowsServer", "offer": "WindowsServer", "sku": "2022-datacenter" })
        }
    };
    let vm = resource(
        group,
        "Microsoft.Compute/virtualMachines",
        name,
        json!({
            "hardwareProfile": { "vmSize": "Standard_D4s_v3" },
            "osProfile": { "computerName": name },
            "storageProfile": { "imageReference": image, "osDisk": { "osType": "Windows", "createOption": "FromImage" } },
            "networkProfile": { "networkInterfaces": [{ "id": nic["id"] }] },
        }),
    );
    [vm, nic]
}

pub fn extension(vm: &Value, publisher: &str, kind: &str, settings: Value) -> Value {
    child(
        vm,
        "extensions",
        kind,
        json!({ "publisher": publisher, "type": kind, "provisioningState": "Succeeded", "settings": settings }),
    )
}

pub fn dsc(vm: &Value, function: &str, arguments: Value) -> Value {
    let configuration =
        json!({ "url": "https://files.example/dsc.zip?sv=1&sig=canary", "function": function });
    extension(
        vm,
        "Microsoft.Powershell",
        "DSC",
        json!({ "configuration": configuration, "configurationArguments": arguments }),
    )
}

/// Two head nodes and a scale set in a spoke, and the one domain controller in its hub.
pub fn cluster() -> Vec<Value> {
    let [first, first_nic] = machine("hpc", "hn01", "spoke", "10.1.0.4", Some("2019hn-ws2022"));
    let [second, second_nic] = machine("hpc", "hn02", "spoke", "10.1.0.5", None);
    let [controller, controller_nic] = machine("identity", "dc01", "hub", "10.0.0.4", None);
    let hub = vnet("hub", json!({}));
    let peering = json!({ "properties": { "peeringState": "Connected", "remoteVirtualNetwork": { "id": hub["id"] } } });
    let agent = json!({ "publisher": "Microsoft.HpcPack", "type": "HPCComputeNode", "settings": { "headNodeList": "hn01,hn02", "userName": "canary" } });
    let mut nodes = resource(
        "nodes",
        "Microsoft.Compute/virtualMachineScaleSets",
        "nodes",
        json!({ "virtualMachineProfile": {
        "extensionProfile": { "extensions": [{ "name": "agent", "properties": agent }] },
        "networkProfile": { "networkInterfaceConfigurations": [{ "name": "nic", "properties": { "ipConfigurations": ip_configurations("spoke", "") } }] },
    } }),
    );
    nodes["sku"] = json!({ "name": "Standard_D4s_v3", "capacity": 12 });
    nodes["tags"] = json!({ "Team": "Risk" });
    vec![
        dsc(
            &first,
            "InstallPrimaryHeadNode",
            json!({ "ClusterName": "grid", "EnableBuiltinHA": true, "AutoGSApplicationId": "canary" }),
        ),
        dsc(
            &second,
            "InstallHpcNode",
            json!({ "NodeType": "PassiveHeadNode", "HeadNodeList": "hn01,hn02" }),
        ),
        dsc(&controller, "CreateADPDC", json!({ "DomainName": "corp.example" })),
        extension(
            &first,
            "Microsoft.Compute",
            "JsonADDomainExtension",
            json!({ "Name": "corp.example", "User": "canary" }),
        ),
        vnet(
            "spoke",
            json!({ "dhcpOptions": { "dnsServers": ["10.0.0.4"] }, "virtualNetworkPeerings": [peering] }),
        ),
        first,
        first_nic,
        second,
        second_nic,
        controller,
        controller_nic,
        hub,
        nodes,
    ]
}

pub fn pool(account: &Value, name: &str, size: &str, policy: &str) -> Value {
    child(
        account,
        "pools",
        name,
        json!({
            "vmSize": size,
            "deploymentConfiguration": { "virtualMachineConfiguration": { "nodePlacementConfiguration": { "policy": policy } } },
            "scaleSettings": { "fixedScale": { "targetDedicatedNodes": 5 } },
        }),
    )
}

pub fn batch(name: &str) -> [Value; 3] {
    let quota = json!({ "dedicatedCoreQuota": 500, "lowPriorityCoreQuota": 100, "poolQuota": 100 });
    let mut account = resource("batch", "Microsoft.Batch/batchAccounts", name, quota);
    account["tags"] = json!({ "team": "render", "stage": "prod" });
    [
        pool(&account, "regional", "STANDARD_D4S_V3", "Regional"),
        pool(&account, "zonal", "STANDARD_D4S_V3", "Zonal"),
        account,
    ]
}

pub fn locations() -> Vec<Value> {
    let zones = ["1", "2", "3"]
        .map(|zone| json!({ "logicalZone": zone, "physicalZone": format!("westeurope-az{zone}") }));
    vec![
        json!({ "id": format!("/subscriptions/{SUBSCRIPTION}/locations/westeurope"), "name": "westeurope", "availabilityZoneMappings": zones }),
        json!({ "id": format!("/subscriptions/{SUBSCRIPTION}/locations/europe"), "name": "europe", "metadata": { "regionType": "Logical" } }),
    ]
}

pub fn usages() -> Vec<Value> {
    let usage = |(name, used, limit)| json!({ "unit": "Count", "currentValue": used, "limit": limit, "name": { "value": name } });
    [("cores", 60, 1000), ("lowPriorityCores", 0, 100), ("standardDSv3Family", 60, 90)]
        .map(usage)
        .into()
}

/// The second is in one zone only, and the third is barred to the subscription in two.
pub fn skus() -> Vec<Value> {
    let sku = |(name, zones, barred): (&str, &[&str], &[&str])| {
        json!({
            "resourceType": "virtualMachines", "name": name, "family": "standardDSv3Family", "locations": ["westeurope"],
            "locationInfo": [{ "location": "westeurope", "zones": zones }],
            "capabilities": [{ "name": "vCPUs", "value": "4" }, { "name": "RdmaEnabled", "value": "False" }],
            "restrictions": [{ "type": "Zone", "restrictionInfo": { "locations": ["westeurope"], "zones": barred }, "reasonCode": "NotAvailableForSubscription" }],
        })
    };
    let all: &[&str] = &["2", "1", "3"];
    [
        ("Standard_D4s_v3", all, &[][..]),
        ("Standard_Rare", &["3"], &[]),
        ("Standard_Barred", all, &["1", "2"]),
    ]
    .map(sku)
    .into()
}

/// Batch has announced an end only for the second.
pub fn batch_sizes() -> Vec<Value> {
    let size = |name| json!({ "name": name, "familyName": "standardDSv3Family", "capabilities": [{ "name": "vCPUs", "value": "4" }] });
    let mut ending = size("Standard_Rare");
    ending["batchSupportEndOfLife"] = "2024-08-31T00:00:00Z".into();
    vec![size("Standard_D4s_v3"), ending]
}
