//! Clusters of twenty resources each, with only the keys that say what they are. A resource takes
//! about 500 bytes, so the cost of each one shows more than in a real export.

use std::io::{self, Write};

use serde_json::{Value, json};

const VM: &str = "Microsoft.Compute/virtualMachines";
const NIC: &str = "Microsoft.Network/networkInterfaces";
const NETWORK: &str = "Microsoft.Network/virtualNetworks";

pub fn write(clusters: usize, mut out: impl Write) -> io::Result<()> {
    for (at, row) in (0..clusters).flat_map(cluster).enumerate() {
        writeln!(out, "{}", if at == 0 { "[" } else { "," })?;
        serde_json::to_writer(&mut out, &row)?;
    }
    writeln!(out, "]")?;
    out.flush()
}

/// A network, a storage account, a domain controller, two head nodes and three compute nodes.
fn cluster(number: usize) -> Vec<Value> {
    let subscription = format!("/subscriptions/5ab5c419-0000-4000-8000-{:012}", number / 100);
    let mut cluster = Cluster {
        group: format!("{subscription}/resourceGroups/hpc{number}/providers"),
        rows: Vec::new(),
    };
    let subnet = json!({ "name": "main", "properties": { "addressPrefix": "10.0.0.0/24" } });
    let dns = json!({ "dnsServers": ["10.0.0.4"] });
    cluster.add(NETWORK, "main", json!({ "dhcpOptions": dns, "subnets": [subnet] }));
    let storage = format!("files{number}");
    cluster.add("Microsoft.Storage/storageAccounts", &storage, json!({ "accessTier": "Hot" }));
    cluster.rows[1]["sku"] = json!({ "name": "Standard_LRS" });
    cluster.rows[1]["kind"] = json!("StorageV2");
    let (domain, name) = (format!("hpc{number}.example"), format!("hpc{number}"));
    cluster.machine("dc1", 4, "CreateADPDC", json!({ "DomainName": domain }));
    let primary = json!({ "ClusterName": name, "EnableBuiltinHA": true });
    cluster.machine("hn1", 5, "InstallPrimaryHeadNode", primary);
    let node = |role| json!({ "NodeType": role, "HeadNodeList": "hn1,hn2", "DomainName": domain });
    cluster.machine("hn2", 6, "InstallHpcNode", node("PassiveHeadNode"));
    for at in 1..=3 {
        cluster.machine(&format!("cn{at}"), 10 + at, "InstallHpcNode", node("ComputeNode"));
    }
    cluster.rows
}

struct Cluster {
    group: String,
    rows: Vec<Value>,
}

impl Cluster {
    fn add(&mut self, kind: &str, path: &str, properties: Value) {
        self.rows.push(json!({
            "id": format!("{}/{kind}/{path}", self.group), "name": path.rsplit('/').next(),
            "location": "westeurope", "properties": properties
        }));
    }

    /// A VM, its NIC, and the extension that gives it its role.
    fn machine(&mut self, name: &str, host: usize, function: &str, arguments: Value) {
        let image = json!({ "offer": "WindowsServer", "sku": "2022-datacenter" });
        let machine = json!({
            "hardwareProfile": { "vmSize": "Standard_D4s_v5" },
            "storageProfile": { "imageReference": image },
            "osProfile": { "computerName": name },
            "networkProfile": { "networkInterfaces": [{ "id": format!("{}/{NIC}/{name}", self.group) }] }
        });
        self.add(VM, name, machine);
        let address = json!({
            "privateIPAddress": format!("10.0.0.{host}"),
            "subnet": { "id": format!("{}/{NETWORK}/main/subnets/main", self.group) }
        });
        self.add(
            NIC,
            name,
            json!({ "ipConfigurations": [{ "name": "main", "properties": address }] }),
        );
        let settings = json!({ "configuration": { "function": function }, "configurationArguments": arguments });
        let extension =
            json!({ "publisher": "Microsoft.Powershell", "type": "DSC", "settings": settings });
        self.add(VM, &format!("{name}/extensions/setup"), extension);
    }
}
