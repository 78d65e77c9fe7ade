//! Picks the machines whose extensions are worth a call each.
//!
//! Resource Graph may leave an extension's settings out, and those are what tie a cluster together.

use std::collections::{BTreeMap, HashSet};

use crate::estate::{Document, Field, Resource, ResourceId, types};

/// Every machine in a network, or a peer of one, that holds an HPC Pack image or agent.
pub fn select(resources: &BTreeMap<ResourceId, Resource>) -> Vec<Document> {
    let of_types = |kinds: &'static [&str]| {
        resources.values().filter(move |it| kinds.contains(&it.id.type_key())).map(Resource::open)
    };
    let (mut marked, mut undecided) = (HashSet::new(), HashSet::new());
    for extension in of_types(&[types::VM_EXTENSION]) {
        let properties = extension.get("properties");
        if is_hpc_pack(&properties) {
            marked.extend(extension.id.parent());
        } else if properties.get("type").is("DSC")
            && properties.get("settings").object().known().is_none()
        {
            undecided.extend(extension.id.parent());
        }
    }
    let network_of = |machine: &Document| network(machine, resources);
    let machines = || of_types(&[types::VM, types::SCALE_SET]);
    let mut networks: HashSet<ResourceId> = machines()
        .filter(|machine| marked.contains(&machine.id) || shows_hpc_pack(machine))
        .map(|it| network_of(&it))
        .collect();
    if networks.is_empty() && undecided.is_empty() {
        return Vec::new();
    }
    let mut peers = Vec::new();
    for vnet in of_types(&[types::VNET]) {
        for peering in vnet.get("properties.virtualNetworkPeerings").items() {
            let Some(remote) = peering
                .get("properties.remoteVirtualNetwork.id")
                .text()
                .known()
                .map(ResourceId::new)
            else {
                continue;
            };
            if networks.contains(&vnet.id) || networks.contains(&remote) {
                peers.extend([vnet.id.clone(), remote]);
            }
        }
    }
    networks.extend(peers);
    machines()
        .filter(|machine| {
            undecided.contains(&machine.id) || networks.contains(&network_of(machine))
        })
        .collect()
}

fn is_hpc_pack(extension: &Field<'_>) -> bool {
    let function =
        extension.first_of(&["settings.configuration.function", "settings.ConfigurationFunction"]);
    let function = function.text().known().unwrap_or_default().to_lowercase();
    extension.get("publisher").is("Microsoft.HpcPack")
        || function.contains("hpc")
        || function.contains("headnode")
}

pub fn profile(machine: &Document) -> Field<'_> {
    machine.root().first_of(&["properties.virtualMachineProfile", "properties"])
}

fn shows_hpc_pack(machine: &Document) -> bool {
    let profile = profile(machine);
    profile.get("storageProfile.imageReference.offer").is("WindowsServerHPCPack")
        || !machine.get("tags.KV_CertThumbprint").is_absent()
        || profile
            .get("extensionProfile.extensions")
            .items()
            .iter()
            .any(|extension| is_hpc_pack(&extension.get("properties")))
}

/// The machine's virtual network or, if that cannot be seen, its resource group.
fn network(machine: &Document, resources: &BTreeMap<ResourceId, Resource>) -> ResourceId {
    let vnet = |nic: &Field<'_>| {
        let configurations = nic.get("properties.ipConfigurations").items();
        ResourceId::new(configurations.first()?.get("properties.subnet.id").text().known()?)
            .parent()
    };
    let network = profile(machine).get("networkProfile");
    let of_own_nic = network.get("networkInterfaces").items().into_iter().find_map(|nic| {
        let id = ResourceId::new(nic.get("id").text().known()?);
        vnet(&resources.get(&id)?.open().root())
    });
    let of_configuration =
        || network.get("networkInterfaceConfigurations").items().iter().find_map(vnet);
    of_own_nic.or_else(of_configuration).unwrap_or_else(|| ResourceId::new(machine.id.group_key()))
}
