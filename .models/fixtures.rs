//! Holds the tests' stand-in for Azure against Microsoft's generated models, so that it cannot drift
//! from the real API. The models take minutes to build, so they have a package of their own.

#[expect(dead_code, reason = "only those of Microsoft.Compute are checked")]
#[path = "../tests/cli/live/fixtures.rs"]
mod fixtures;

use azure_mgmt_compute::models;
use fixtures::{cluster, skus, usages};
use serde_json::Value;

#[test]
fn compute_fixtures_fit_microsofts_own_models() {
    fn count<Model: serde::de::DeserializeOwned>(rows: Vec<Value>) -> usize {
        serde_json::from_value::<Vec<Model>>(rows.into()).unwrap().len()
    }
    let of_type = |kind: &str| {
        cluster()
            .into_iter()
            .filter(|it| it["type"] == format!("Microsoft.Compute/{kind}"))
            .collect()
    };
    let counts = [
        count::<models::VirtualMachine>(of_type("virtualMachines")),
        count::<models::VirtualMachineExtension>(of_type("virtualMachines/extensions")),
        count::<models::VirtualMachineScaleSet>(of_type("virtualMachineScaleSets")),
        count::<models::Usage>(usages()),
        count::<models::ResourceSku>(skus()),
    ];
    assert_eq!(counts, [3, 4, 1, 3, 3]);

    // The models pass over a misplaced key, so what the rules read is looked up in them.
    let vm: models::VirtualMachine =
        serde_json::from_value(of_type("virtualMachines").remove(0)).unwrap();
    assert_eq!(
        vm.properties.unwrap().storage_profile.unwrap().image_reference.unwrap().sku.unwrap(),
        "2019hn-ws2022"
    );
    let extension: models::VirtualMachineExtension =
        serde_json::from_value(of_type("virtualMachines/extensions").remove(0)).unwrap();
    assert_eq!(
        extension.properties.unwrap().settings.unwrap()["configuration"]["function"],
        "InstallPrimaryHeadNode"
    );
    let nodes: models::VirtualMachineScaleSet =
        serde_json::from_value(of_type("virtualMachineScaleSets").remove(0)).unwrap();
    assert_eq!(
        nodes
            .properties
            .unwrap()
            .virtual_machine_profile
            .unwrap()
            .extension_profile
            .unwrap()
            .extensions
            .len(),
        1
    );
    let sku: models::ResourceSku = serde_json::from_value(skus().remove(2)).unwrap();
    assert_eq!(
        (
            sku.location_info[0].zones.len(),
            sku.restrictions[0].restriction_info.as_ref().unwrap().zones.len()
        ),
        (3, 2)
    );
}
