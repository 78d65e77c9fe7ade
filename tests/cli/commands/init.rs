//! `azresil init`.

use serde_json::Value;

use crate::support::{Folder, list, text};

const BICEP: &str = "param name string = 'kv'\nresource vault 'Microsoft.KeyVault/vaults@2023-07-01' = {\n  name: name\n}\n";
const TERRAFORM: &str =
    "variable \"name\" {}\nresource \"azurerm_key_vault\" \"vault\" {\n  name = var.name\n}\n";

#[test]
fn it_writes_a_target_for_each_entry_point_and_environment_and_overwrites_nothing() {
    let folder = Folder::with_every_rule()
        .with("app/main.bicep", BICEP)
        .with("app/prod.bicepparam", "using 'main.bicep'\nparam name = 'a'\n")
        .with("odd #name/main.bicep", BICEP)
        .with("network/main.tf", TERRAFORM)
        .with("network/prod.tfvars", "name = \"b\"\n")
        .with("network/dev.tfvars", "name = \"c\"\n");
    let names = || {
        let report = folder.scan(&["--rule=key-vault-purge-protection-off"]).json;
        let mut names: Vec<_> =
            list(&report["results"]).iter().map(|it| text(&it["name"]).to_owned()).collect();
        names.sort();
        (names, list(&report["scope"]["targets"]).len())
    };
    let (found, _) = names();
    assert_eq!(folder.run(&["init"]).status, 0);
    let read = || std::fs::read_to_string(folder.path().join("azresil.yaml")).unwrap();
    let written = read();
    assert!(written.contains("\nsurvive: zone\n") && found.len() == 4, "{written}");
    assert_eq!(names(), (found, 4), "{written}");
    assert_eq!((folder.run(&["init"]).status, read()), (2, written));
}

#[test]
fn a_scan_still_reports_what_could_not_be_read() {
    let parameters = r#"{"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#", "parameters": {}}"#;
    let template = r#"{"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#", "resources": ["#;
    for (name, content) in [
        ("broken/main.tf", "resource \"azurerm_storage_account\" \"s\" {\n"),
        ("remote/main.tf", "module \"m\" {\n  source = \"Azure/x/azurerm\"\n}\n"),
        ("live/terragrunt.hcl", "inputs = {}\n"),
        ("cut.json", template),
        ("lone.parameters.json", parameters),
    ] {
        let folder = Folder::new().with("app/main.bicep", BICEP).with(name, content);
        assert_eq!(folder.run(&["init"]).status, 3, "{name}");
        let run = folder.run(&["scan", "--fail-on=never", "--format=json"]);
        assert!(run.status != 0 && run.json()["gaps"].to_string().contains(name), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_scan_still_reports_a_link_that_leads_nowhere() {
    let folder = Folder::new().with("app/main.bicep", BICEP);
    std::os::unix::fs::symlink("nowhere", folder.path().join("modules")).unwrap();
    assert_eq!(folder.run(&["init"]).status, 3);
    assert_eq!(folder.run(&["scan", "--fail-on=never"]).status, 2);
}

#[test]
fn the_targets_judge_each_input_once_as_a_scan_of_the_folder_does() {
    let example = |name| std::fs::read(format!("examples/estate/{name}")).unwrap();
    let folder = Folder::with_every_rule()
        .with("main.tf", TERRAFORM)
        .with("terraform.tfvars", "name = \"a\"\n")
        .with("network/main.tf", TERRAFORM)
        .with("network/terraform.tfvars", "name = \"b\"\n")
        .with("network/prod.tfvars", "name = \"c\"\n")
        .with("app/main.bicep", BICEP)
        .with("estate/observed.json", example("risk-grid/resources.json"))
        .with("grid/facts.json", example("risk-grid/facts.json"));
    let results = || {
        let report = folder.scan(&["--survive=zone"]).json;
        let line = |it: &Value| format!("{} {} {}", it["rule"], it["name"], it["verdict"]);
        let mut lines: Vec<_> = list(&report["results"]).iter().map(line).collect();
        lines.sort();
        lines
    };
    let before = results();
    assert_eq!(folder.run(&["init"]).status, 0);
    assert!(before.iter().any(|it| it.contains("HPC-2")));
    assert_eq!(results(), before);
}

#[test]
fn a_target_with_an_empty_list_of_paths_is_refused() {
    let folder = Folder::new().with("azresil.yaml", "targets: [{ name: a, paths: [] }]\n");
    let run = folder.run(&["scan"]);
    assert!(run.status == 2 && run.stderr.contains("needs a `path`"), "{}", run.stderr);
}

#[test]
fn code_that_is_added_later_is_a_gap_until_it_has_a_target_or_is_excluded() {
    let parameters = "using 'main.bicep'\nparam name = 'a'\n";
    for (name, content, gap) in [
        ("new/main.tf", TERRAFORM, "new"),
        ("new/main.bicep", BICEP, "new/main.bicep"),
        ("new/broken.tf", "resource {", "new"),
        ("network/test.tfvars", "name = \"c\"\n", "network/test.tfvars"),
        ("app/test.bicepparam", parameters, "app/test.bicepparam"),
        ("app/main.bicepparam", parameters, "app/main.bicepparam"),
    ] {
        let folder = Folder::with_every_rule()
            .with("app/main.bicep", BICEP)
            .with("app/prod.bicepparam", parameters)
            .with("network/main.tf", TERRAFORM)
            .with("network/prod.tfvars", "name = \"b\"\n");
        let gaps = |folder: &Folder, options: &[&str]| {
            let report = folder.scan(options).json;
            list(&report["gaps"])
                .iter()
                .map(|it| text(&it["source"]).to_owned())
                .collect::<Vec<_>>()
        };
        assert_eq!(folder.run(&["init"]).status, 0);
        assert!(gaps(&folder, &[]).is_empty());
        let folder = folder.with(name, content);
        assert_eq!(gaps(&folder, &[]), [gap]);
        assert_eq!(folder.run(&["scan", "--fail-on=never"]).status, 3);
        assert!(gaps(&folder, &["--target=prod"]).is_empty(), "{name}");
        let config = std::fs::read_to_string(folder.path().join("azresil.yaml")).unwrap();
        let folder = folder.with("azresil.yaml", format!("{config}exclude: [{name}]\n"));
        assert!(gaps(&folder, &[]).is_empty(), "{name}");
    }
}

/// The entry points declare the same ids, so only their files tell which target is which.
#[test]
fn a_baseline_from_before_the_targets_still_knows_every_finding() {
    let vault = |is_protected| {
        TERRAFORM.replace(
            "var.name",
            &format!(
                "\"kv\"\n  tags = {{ a = var.name }}\n  purge_protection_enabled = {is_protected}"
            ),
        )
    };
    let folder = Folder::with_every_rule()
        .with("a/main.tf", vault("false"))
        .with("b/main.tf", vault("true"))
        .with("c/main.tf", vault("var.name == \"prod\""))
        .with("c/dev.tfvars", "name = \"dev\"\n")
        .with("c/prod.tfvars", "name = \"prod\"\n");
    let status = |folder: &Folder, option| {
        folder
            .run(&["scan", "--rule=key-vault-purge-protection-off", "--fail-on=low", option])
            .status
    };
    assert_eq!(status(&folder, "--output=before.json"), 1);
    assert_eq!(folder.run(&["init"]).status, 0);
    assert_eq!(status(&folder, "--baseline=before.json"), 0);
    let folder = folder.with("b/main.tf", vault("false"));
    assert_eq!(status(&folder, "--baseline=before.json"), 1);
}

#[test]
fn a_path_that_looks_like_a_number_is_text() {
    let config = "targets: [{ name: a, path: 1.10 }, { name: b, paths: [2019] }]\n";
    let folder = Folder::new().with("1.10/main.bicep", BICEP).with("2019/main.bicep", BICEP);
    assert_eq!(folder.with("azresil.yaml", config).scan(&[]).json["summary"]["resources"], 2);
}

#[test]
fn an_environment_that_modules_share_needs_a_target_with_each() {
    let target = |module, environment| {
        format!(
            "  - {{ name: {module}-{environment}, path: {module}, parameters: env/{environment}.tfvars }}\n"
        )
    };
    let config = format!(
        "requireTargets: true\ntargets:\n{}{}{}",
        target("a", "dev"),
        target("a", "prod"),
        target("b", "dev")
    );
    let folder = Folder::new()
        .with("a/main.tf", TERRAFORM)
        .with("b/main.tf", TERRAFORM)
        .with("env/dev.tfvars", "name = \"dev\"\n")
        .with("env/prod.tfvars", "name = \"prod\"\n")
        .with("azresil.yaml", &config);
    let report = folder.scan(&[]).json;
    let [gap] = list(&report["gaps"]) else { panic!("{}", report["gaps"]) };
    assert_eq!(gap["source"], "env/prod.tfvars");
    assert!(text(&gap["message"]).starts_with("no target judges b with it"), "{gap}");
    let folder = folder.with("azresil.yaml", config + &target("b", "prod"));
    assert!(list(&folder.scan(&[]).json["gaps"]).is_empty());
}
