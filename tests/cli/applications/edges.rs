//! How one resource is seen to need another.

use serde_json::{Value, json};

use super::{Estate, FILES, NORTH, WEST, id, names, resource, router, site, storage};
use crate::builders::site::with;
use crate::support::{Folder, text};

const PASSWORD: &str = "hunter2-canary";

/// A site whose one setting is an expression, beside a database in another region and a vault.
fn template(setting: &str) -> Value {
    let inner = json!({
        "parameters": {"text": {"type": "securestring"}},
        "resources": [{
            "type": "Microsoft.KeyVault/vaults/secrets", "apiVersion": "2023-07-01", "name": "keys/sql",
            "properties": {"value": "[parameters('text')]"},
        }],
        "outputs": {"host": {"type": "string", "value": "[toUpper(reference(resourceId('Microsoft.Sql/servers', 'sql'), '2023-08-01').fullyQualifiedDomainName)]"}},
    });
    json!({
        "$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
        "resources": [
            {"type": "Microsoft.Sql/servers", "apiVersion": "2023-08-01", "name": "sql", "location": NORTH},
            {"type": "Microsoft.Sql/servers/databases", "apiVersion": "2023-08-01", "name": "sql/orders", "location": NORTH},
            {"type": "Microsoft.Sql/servers/databases", "apiVersion": "2023-08-01", "name": "sql/other", "location": NORTH},
            {"type": "Microsoft.KeyVault/vaults", "apiVersion": "2023-07-01", "name": "keys", "location": WEST},
            {"type": "Microsoft.Web/serverfarms", "apiVersion": "2024-04-01", "name": "plan", "location": WEST},
            {
                "type": "Microsoft.Resources/deployments", "apiVersion": "2022-09-01", "name": "module",
                "properties": {
                    "expressionEvaluationOptions": {"scope": "inner"}, "template": inner,
                    "parameters": {"text": {"value": format!("Server=sql.database.windows.net;Database=orders;Password={PASSWORD}")}},
                },
            },
            {"type": "Microsoft.Web/sites", "apiVersion": "2024-04-01", "name": "web", "location": WEST, "properties": {"serverFarmId": "plan"}},
            {"type": "Microsoft.Web/sites/config", "apiVersion": "2024-04-01", "name": "web/appsettings", "properties": {"SQL_TEXT": setting}},
        ],
    })
}

#[test]
fn a_value_remembers_its_resource_through_functions_outputs_and_secrets_and_through_a_snapshot() {
    for setting in [
        format!("Server=tcp:sql.database.windows.net,1433;Initial Catalog=orders;Password={PASSWORD}"),
        "[concat('Database=orders;Server=', replace(reference('sql').fullyQualifiedDomainName, 'a', 'b'))]".to_owned(),
        "[format('Database=orders;Key={0}', base64(listKeys(resourceId('Microsoft.Sql/servers', 'sql'), '2023-08-01').key))]".to_owned(),
        "[concat('Database=orders;Server=', reference('module').outputs.host.value)]".to_owned(),
        "@Microsoft.KeyVault(VaultName=keys;SecretName=sql)".to_owned(),
    ] {
        let folder = Folder::new().with_json("main.json", &template(&setting));
        let expanded = folder.run(&["expand", "main.json"]).stdout;
        let folder = folder.with("snapshot.json", &expanded);
        for file in ["main.json", "snapshot.json"] {
            let run = folder.run(&["outage", file, "--region", NORTH, "--workload", "web", "--format", "json"]);
            let web = &run.json()["workloads"][0];
            assert_eq!((text(&web["status"]), names(&web["chain"])), ("down", vec!["web", "orders"]), "{file}: {setting}");
            assert!(!names(&web["members"]).contains(&"other"), "{file}: {setting}");
            assert!(!expanded.contains(PASSWORD) && !run.stdout.contains(PASSWORD));
        }
    }
}

#[test]
fn a_host_name_or_a_route_that_leads_outside_the_input_is_unknown() {
    let estate = Estate::declared(&[site("web", WEST, &[FILES])]);
    assert_eq!(estate.statuses("--region northeurope"), ["web unknown"]);
    let estate = Estate::declared(&[router(&["west", "elsewhere"]), site("west", WEST, &[])]);
    assert_eq!(estate.statuses("--region westeurope"), ["shop unknown"]);
    assert_eq!(estate.statuses("--region northeurope"), ["shop degraded"]);
}

#[test]
fn a_route_that_does_not_fail_over_needs_every_endpoint() {
    let shop = Estate::declared(&[
        router(&["west", "north"]),
        site("west", WEST, &[]),
        site("north", NORTH, &[]),
    ]);
    assert_eq!(shop.statuses("--region westeurope"), ["shop degraded"]);
    let geographic = shop.setting("shop", "properties.trafficRoutingMethod", "Geographic");
    assert_eq!(geographic.statuses("--region westeurope"), ["shop down"]);
    let stopped = shop.setting("north", "properties.state", "Stopped");
    assert_eq!(stopped.workload("shop", "--region westeurope")["status"], "down");
}

#[test]
fn where_settings_cannot_be_read_the_stores_of_the_group_are_weak_edges() {
    let estate =
        Estate::deployed(&[site("web", WEST, &[]), storage("files", NORTH, "Standard_ZRS")]);
    assert_eq!(estate.statuses("--region northeurope"), ["files down", "web unknown"]);
    let web = estate.workload("web", "--region northeurope");
    assert!(web["needs"].to_string().contains("needs: [{ from:"), "{web}");
    assert!(web["because"].to_string().contains("Nothing else is assumed"), "{web}");
}

#[test]
fn a_data_role_is_a_need_and_another_role_may_be_one() {
    let with_role = |role: &str| {
        let path =
            "Storage/storageAccounts/files/providers/Microsoft.Authorization/roleAssignments/a";
        let properties = json!({"principalId": "p", "roleDefinitionId": format!("/providers/Microsoft.Authorization/roleDefinitions/{role}")});
        let parts = [
            site("web", WEST, &[]),
            storage("files", NORTH, "Standard_ZRS"),
            vec![resource(path, NORTH, properties)],
        ];
        Estate::declared(&parts).setting("web", "identity.principalId", "P")
    };
    assert_eq!(
        with_role("ba92f5b4-2d11-453d-a403-e96b0029c9fe").statuses("--region northeurope"),
        ["web down"]
    );
    assert_eq!(
        with_role("acdd72a7-3385-48ef-bd42-f606fba81ae7").statuses("--region northeurope"),
        ["files down", "web unknown"]
    );
}

#[test]
fn a_vault_is_needed_only_to_start_unless_it_holds_a_stores_key() {
    let vault = vec![resource("KeyVault/vaults/keys", NORTH, json!({}))];
    let parts = [
        site("web", WEST, &["https://keys.vault.azure.net/", FILES]),
        storage("files", WEST, "Standard_ZRS"),
        vault,
    ];
    let estate = Estate::declared(&parts);
    assert_eq!(estate.statuses("--region northeurope"), ["web degraded"]);
    let key = "properties.encryption.keyvaultproperties.keyvaulturi";
    assert_eq!(
        estate
            .setting("files", key, "https://keys.vault.azure.net")
            .statuses("--region northeurope"),
        ["web down"]
    );
}

#[test]
fn a_store_that_is_closed_to_the_public_needs_one_of_its_private_endpoints() {
    let link = json!({"privateLinkServiceConnections": [{"properties": {"privateLinkServiceId": id("Storage/storageAccounts/files")}}]});
    let endpoint = vec![resource("Network/privateEndpoints/link", WEST, link)];
    let estate = Estate::declared(&[storage("files", NORTH, "Standard_ZRS"), endpoint]);
    assert_eq!(estate.statuses("--region westeurope"), ["files survives"]);
    let closed = estate.setting("files", "properties.publicNetworkAccess", "Disabled");
    assert_eq!(closed.statuses("--region westeurope"), ["files down"]);
}

#[test]
fn machines_behind_a_load_balancer_stand_in_for_each_other_and_share_their_way_out() {
    let (pool, subnet) = (
        id("Network/loadBalancers/lb/backendAddressPools/p"),
        id("Network/virtualNetworks/net/subnets/a"),
    );
    let machine = |zone: &str| {
        let nic = format!("Network/networkInterfaces/nic{zone}");
        let configuration =
            json!({"subnet": {"id": subnet}, "loadBalancerBackendAddressPools": [{"id": pool}]});
        let profile = json!({"networkProfile": {"networkInterfaces": [{"id": id(&nic)}]}});
        vec![
            resource(&nic, WEST, json!({"ipConfigurations": [{"properties": configuration}]})),
            with(
                resource(&format!("Compute/virtualMachines/vm{zone}"), WEST, profile),
                "zones",
                json!([zone]),
            ),
        ]
    };
    let balancer = resource(
        "Network/loadBalancers/lb",
        WEST,
        json!({
            "frontendIPConfigurations": [{"name": "f", "zones": ["1", "2", "3"]}],
            "backendAddressPools": [{"name": "p"}],
            "loadBalancingRules": [{"properties": {"backendAddressPool": {"id": pool}}}],
        }),
    );
    let subnets = json!({"subnets": [{"name": "a", "properties": {"natGateway": {"id": id("Network/natGateways/nat")}}}]});
    let network = vec![
        with(balancer, "sku.name", "Standard"),
        resource("Network/virtualNetworks/net", WEST, subnets),
        with(resource("Network/natGateways/nat", WEST, json!({})), "zones", json!(["3"])),
    ];
    let estate = Estate::declared(&[machine("1"), machine("2"), network]);
    assert_eq!(estate.statuses("--zone westeurope/1"), ["lb degraded"]);
    assert_eq!(names(&estate.workload("lb", "--zone westeurope/3")["chain"]).last(), Some(&"nat"));
    assert_eq!(estate.statuses("--zone westeurope/3"), ["lb down"]);
}

/// A profile whose one endpoint is a host name.
fn router_to(host: &str) -> Vec<Value> {
    let endpoints = json!([{"name": "a", "properties": {"target": host}}]);
    vec![with(router(&[]).remove(0), "properties.endpoints", endpoints)]
}

#[test]
fn the_label_of_a_public_address_counts_only_in_its_own_region() {
    let behind_address = |name: &str, region| {
        let address = format!("Network/publicIPAddresses/{name}");
        let front = json!({"frontendIPConfigurations": [{"properties": {"publicIPAddress": {"id": id(&address)}}}]});
        vec![
            resource(&address, region, json!({"dnsSettings": {"domainNameLabel": "shop"}})),
            resource(&format!("Network/loadBalancers/{name}"), region, front),
        ]
    };
    let status = |host, region| {
        let parts = [router_to(host), behind_address("a", WEST), behind_address("b", NORTH)];
        Estate::declared(&parts).workload("shop", &format!("--region {region}"))["status"].clone()
    };
    assert_eq!(status("shop.northeurope.cloudapp.azure.com", NORTH), "down");
    assert_eq!(status("shop.westeurope.cloudapp.azure.com", WEST), "down");
    assert_eq!(status("shop.eastus.cloudapp.azure.com", WEST), "unknown");
}

#[test]
fn a_dns_record_leads_to_its_target() {
    let record = resource(
        "Network/dnsZones/example.com/CNAME/www",
        "global",
        json!({"CNAMERecord": {"cname": "web.azurewebsites.net."}}),
    );
    let estate =
        Estate::declared(&[router_to("WWW.example.com"), vec![record], site("web", WEST, &[])]);
    assert_eq!(estate.statuses("--region westeurope"), ["shop down"]);
}

/// A site in a subnet of a network with these settings.
fn site_in_network(mut network: Value, subnet: Value, others: Vec<Value>) -> Estate {
    let of_firewall =
        json!({"name": "AzureFirewallSubnet", "properties": {"addressPrefix": "10.0.1.0/26"}});
    network["subnets"] = json!([{"name": "apps", "properties": subnet}, of_firewall]);
    let network = resource("Network/virtualNetworks/net", WEST, network);
    Estate::declared(&[site("web", WEST, &[]), vec![network], others]).setting(
        "web",
        "properties.virtualNetworkSubnetId",
        id("Network/virtualNetworks/net/subnets/apps"),
    )
}

#[test]
fn a_firewall_has_every_address_of_its_subnet_and_may_be_the_next_hop_or_the_dns_server() {
    let subnet = id("Network/virtualNetworks/net/subnets/AzureFirewallSubnet");
    let firewall = resource(
        "Network/azureFirewalls/wall",
        WEST,
        json!({"ipConfigurations": [{"properties": {"subnet": {"id": subnet}}}]}),
    );
    let route = json!({"addressPrefix": "0.0.0.0/0", "nextHopType": "VirtualAppliance", "nextHopIpAddress": "10.0.1.4"});
    let table = resource(
        "Network/routeTables/out",
        WEST,
        json!({"routes": [{"name": "a", "properties": route}]}),
    );
    let others = vec![with(firewall, "zones", json!(["1"])), table];
    let asking = |servers: &[&str]| json!({"dhcpOptions": {"dnsServers": servers}});
    for (network, subnet, status) in [
        (json!({}), json!({"routeTable": {"id": id("Network/routeTables/out")}}), "down"),
        (asking(&["10.0.1.4"]), json!({}), "down"),
        (asking(&["10.0.1.4", "192.168.0.1"]), json!({}), "unknown"),
        (asking(&["10.0.1.4", "168.63.129.16"]), json!({}), "survives"),
        (json!({}), json!({}), "survives"),
    ] {
        let estate = site_in_network(network.clone(), subnet, others.clone());
        assert_eq!(estate.workload("web", "--zone westeurope/1")["status"], status, "{network}");
    }
}

#[test]
fn a_mounted_share_and_an_access_policy_are_needs() {
    let mount = json!({"data": {"type": "AzureFiles", "accountName": "files", "shareName": "s"}});
    let estate =
        Estate::declared(&[site("web", WEST, &[]), storage("files", NORTH, "Standard_ZRS")]);
    let mounting = estate.setting("web", "properties.siteConfig.azureStorageAccounts", mount);
    assert_eq!(mounting.statuses("--region northeurope"), ["web down"]);
    let vault =
        resource("KeyVault/vaults/keys", NORTH, json!({"accessPolicies": [{"objectId": "p"}]}));
    let estate = Estate::declared(&[site("web", WEST, &[]), vec![vault]]).setting(
        "web",
        "identity.principalId",
        "p",
    );
    assert_eq!(estate.statuses("--region northeurope"), ["web degraded"]);
}

#[test]
fn a_host_beside_too_many_stores_to_try_is_unknown_whichever_is_lost() {
    let estate = |count: usize| {
        let stores = (0..count).map(|at| storage(&format!("files{at}"), NORTH, "Standard_ZRS"));
        Estate::deployed(&stores.chain([site("web", WEST, &[])]).collect::<Vec<_>>())
    };
    let (tried, too_many) = (estate(100), estate(101));
    for scenario in ["--resource files7", "--region northeurope"] {
        assert_eq!(tried.workload("web", scenario)["status"], "unknown", "{scenario}");
        assert_eq!(too_many.workload("web", scenario)["status"], "unknown", "{scenario}");
    }
    assert_eq!(tried.workload("web", "--zone northeurope/1")["status"], "survives");
    assert_eq!(too_many.workload("web", "--zone northeurope/1")["status"], "unknown");
}
