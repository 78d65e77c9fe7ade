//! Which findings there are, which of them close the gate, and how they are named and ordered.

use serde_json::{Value, json};

use crate::support::{Folder, list, text};

const GROUP: &str = "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups";

fn storage(symbol: &str, sku: &str) -> String {
    format!(
        "resource {symbol} 'Microsoft.Storage/storageAccounts@2023-05-01' = {{\n  name: 'st{symbol}'\n  \
         location: 'westeurope'\n  kind: 'StorageV2'\n  sku: {{ name: '{sku}' }}\n}}\n"
    )
}

fn deployed(path: &str, rest: &Value) -> Value {
    let (group, path) = path.split_once('/').unwrap();
    let mut resource = json!({ "id": format!("{GROUP}/{group}/providers/Microsoft.{path}"), "location": "westeurope" });
    let parts: Vec<_> = path.split('/').collect();
    let kinds: Vec<_> = parts[1..].iter().step_by(2).copied().collect();
    resource["type"] = format!("Microsoft.{}/{}", parts[0], kinds.join("/")).into();
    resource["name"] = parts[parts.len() - 1].into();
    resource.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    resource
}

fn export(resources: &[Value]) -> Folder {
    Folder::with_every_rule().with_json("in.json", &json!(resources))
}

/// The report, in the format of a file's ending.
fn written(folder: &Folder, args: &[&str], ending: &str) -> String {
    let name = format!("out.{ending}");
    folder.run(&[&["scan", "-o", &name], args].concat());
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

fn code(text: impl AsRef<[u8]>) -> Folder {
    Folder::with_every_rule().with("main.bicep", text)
}

fn server(location: &str, mode: &str) -> Folder {
    let properties =
        json!({ "highAvailability": { "mode": mode }, "storage": { "autoGrow": "Enabled" } });
    let rest = json!({ "location": location, "sku": { "tier": "GeneralPurpose" }, "properties": properties });
    export(&[deployed("data/DBforPostgreSQL/flexibleServers/pg", &rest)])
}

#[test]
fn every_built_in_rule_says_what_it_guards() {
    let rules = Folder::with_every_rule().run(&["rules", "--format", "json"]).json();
    let rules = rules.get("rules").unwrap_or(&rules);
    let automated: Vec<_> = list(rules).iter().filter(|it| it["automated"] == true).collect();
    assert!(automated.len() > 250);
    for rule in automated {
        assert!(rule["guards"].is_string(), "{}", rule["id"]);
    }
}

#[test]
fn an_objective_decides_what_closes_the_gate() {
    let folder = server("westeurope", "ZoneRedundant");
    let status = |more: &[&str]| folder.run(&[&["scan", "in.json"], more].concat()).status;
    assert_eq!(status(&[]), 1);
    assert_eq!(["nothing", "zone", "region"].map(|it| status(&["--survive", it])), [0, 0, 1]);
    let report = folder.scan(&["in.json", "--survive", "zone"]);
    report.expect(
        "postgresql-no-geo-backup",
        "not_applicable",
        "the objective is to survive a zone",
    );
    let window = report.result("postgresql-no-maintenance-window");
    assert_eq!((&window["verdict"], &window["advice"]), (&json!("fail"), &json!(true)));
    let junit = folder.run(&["scan", "in.json", "--survive", "zone", "--format", "junit"]).stdout;
    assert!(!junit.contains("<failure"), "{junit}");
}

#[test]
fn what_only_supports_others_is_advice_under_an_objective() {
    let tags = json!({ "ms-resource-usage": "azure-cloud-shell" });
    let shell = json!({ "sku": { "name": "Standard_LRS" }, "tags": tags });
    let folder = export(&[deployed("a/Storage/storageAccounts/shell", &shell)]);
    let report = folder.scan(&["in.json", "--survive", "zone"]);
    assert_eq!(report.result("storage-single-zone")["advice"], true);
    assert_eq!(folder.run(&["scan", "in.json"]).status, 1);
}

#[test]
fn one_cause_gives_one_finding_in_any_region() {
    let verdicts = |folder: Folder, more: &[&str]| {
        let report = folder.scan(&[&["in.json"], more].concat());
        ["postgresql-single-zone", "postgresql-no-standby"].map(|it| report.verdicts(it).concat())
    };
    assert_eq!(verdicts(server("westeurope", "Disabled"), &[]), ["fail", "not_applicable"]);
    assert_eq!(verdicts(server("westus", "Disabled"), &[]), ["not_applicable", "fail"]);
    for more in [["--survive", "resource"], ["--skip-rule", "postgresql-single-zone"]] {
        assert_eq!(verdicts(server("westeurope", "Disabled"), &more)[1], "fail");
    }
}

#[test]
fn a_hint_is_given_only_on_its_tier_and_not_applicable_says_why() {
    let message = |tier| {
        let rest = json!({ "sku": { "tier": tier }, "properties": {} });
        let folder = export(&[deployed("data/DBforMySQL/flexibleServers/my", &rest)]);
        text(&folder.scan(&["in.json"]).result("mysql-single-zone")["message"]).to_owned()
    };
    assert!(
        message("Burstable").contains("Burstable")
            && !message("GeneralPurpose").contains("Burstable")
    );
    server("westus", "Disabled").scan(&["in.json"]).expect(
        "postgresql-single-zone",
        "not_applicable",
        "its region has no zones",
    );
}

#[test]
fn production_comes_first_and_namesakes_are_told_apart() {
    let local =
        |tags| json!({ "kind": "StorageV2", "sku": { "name": "Standard_LRS" }, "tags": tags });
    let folder = export(&[
        deployed(
            "a/Storage/storageAccounts/shell",
            &local(json!({ "ms-resource-usage": "azure-cloud-shell" })),
        ),
        deployed("a/Storage/storageAccounts/trial", &local(json!({ "Environment": "dev" }))),
        deployed("a/Storage/storageAccounts/web", &local(json!({ "Environment": "Production" }))),
        deployed(
            "z/Storage/storageAccounts/zbooks",
            &local(json!({ "criticality": "Mission-critical" })),
        ),
        deployed("a/Sql/servers/east/databases/orders", &json!({ "sku": { "name": "S0" } })),
        deployed("a/Sql/servers/west/databases/orders", &json!({ "sku": { "name": "S0" } })),
    ]);
    let said = folder.run(&["scan", "in.json", "--rule", "storage-single-zone"]).stdout;
    let places =
        ["zbooks", "web", "trial", "shell"].map(|it| said.find(&format!("{it} keeps")).unwrap());
    assert!(places.is_sorted(), "{said}");
    let page = written(&folder, &["in.json"], "html");
    assert!(page.contains("east/orders") && page.contains("west/orders"));
}

#[test]
fn complete_code_turns_what_other_code_may_deploy_into_a_verdict() {
    let folder = code(
        "resource vault 'Microsoft.KeyVault/vaults@2023-07-01' = {\n  name: 'kv'\n  location: 'westeurope'\n}",
    );
    folder.scan(&["main.bicep"]).expect("key-vault-no-logs", "unknown", "its diagnostic settings");
    folder.scan(&["main.bicep", "--complete"]).expect("key-vault-no-logs", "fail", "");
    let partly = std::fs::read_to_string(folder.path().join("main.bicep")).unwrap()
        + "\nmodule logs 'missing.bicep' = { name: 'logs' }";
    code(partly).scan(&["main.bicep", "--complete"]).expect("key-vault-no-logs", "unknown", "");
}

#[test]
fn every_format_with_totals_counts_what_was_not_judged_and_none_speaks_of_hpc() {
    let folder = export(&[
        deployed("a/Logic/workflows/one", &json!({})),
        deployed("a/Logic/workflows/two", &json!({})),
        deployed("a/Storage/storageAccounts/data", &json!({ "sku": { "name": "Standard_ZRS" } })),
    ]);
    let report = folder.scan(&["in.json"]).json;
    assert_eq!(report["unjudged"], json!([{ "type": "Microsoft.Logic/workflows", "count": 2 }]));
    for format in ["txt", "md", "html", "xml"] {
        let said = written(&folder, &["in.json"], format);
        assert!(said.contains("2 resources not judged"), "{format}");
        assert!(!said.contains("HPC") && !said.contains("0 clusters"), "{format}");
    }
    let sarif = folder.run(&["scan", "in.json", "--format", "sarif"]).json();
    assert_eq!(sarif["runs"][0]["properties"]["summary"]["unjudged"], 2);
}

#[test]
fn names_are_the_owners_and_one_declaration_is_shown_once() {
    let module = storage("files", "Standard_LRS")
        .replace("'stfiles'", "take('st${part}${uniqueString(resourceGroup().id)}', 24)");
    let main = "module a 'files.bicep' = { name: 'a', params: { part: 'logs' } }\n\
                module b 'files.bicep' = { name: 'b', params: { part: 'mail' } }";
    let folder = code(main).with("files.bicep", format!("param part string\n{module}"));
    let report = folder.scan(&["main.bicep"]);
    let results = report.results("storage-single-zone");
    let mut symbols: Vec<_> = results.iter().map(|it| text(&it["symbol"])).collect();
    symbols.sort_unstable();
    assert_eq!((symbols, &results[0]["entry"]), (vec!["a/files", "b/files"], &json!("main.bicep")));
    for format in ["text", "markdown"] {
        let said = folder
            .run(&["scan", "main.bicep", "--rule=storage-single-zone", "--format", format])
            .stdout;
        assert!(!said.contains("{take") && said.contains("from main.bicep"), "{said}");
        assert_eq!(said.matches("keeps every copy").count(), 1, "{said}");
        assert!(said.contains("The same declaration also gives"), "{said}");
    }
}

fn suppressed(folder: &Folder, path: &str) -> Vec<String> {
    let report = folder.scan(&[path, "--rule", "storage-single-zone"]);
    let accepted = list(&report.json["results"]).iter().filter(|it| it["suppressed"].is_object());
    accepted
        .map(|it| format!("{}: {}", text(&it["name"]), text(&it["suppressed"]["reason"])))
        .collect()
}

#[test]
fn a_comment_accepts_a_risk_for_its_declaration_or_its_module() {
    const IGNORE: &str = "azresil:ignore storage-single-zone,storage-no-soft-delete scratch data";
    let (a, b) = (storage("a", "Standard_LRS"), storage("b", "Standard_LRS"));
    for line_end in ["\n", "\r\n"] {
        let bicep = format!("// {IGNORE}\n@description('x')\n{a}{b}").replace('\n', line_end);
        assert_eq!(suppressed(&code(bicep), "main.bicep"), ["sta: scratch data"]);
    }
    let modular =
        code(format!("// {IGNORE}\nmodule m 'm.bicep' = {{ name: 'm' }}\n{b}")).with("m.bicep", a);
    assert_eq!(suppressed(&modular, "main.bicep"), ["sta: scratch data"]);
    let block = |name| {
        format!(
            "resource \"azurerm_storage_account\" \"{name}\" {{\n  name = \"st{name}\"\n  location = \"westeurope\"\n  \
             resource_group_name = \"g\"\n  account_tier = \"Standard\"\n  account_replication_type = \"LRS\"\n}}\n"
        )
    };
    let terraform = Folder::with_every_rule()
        .with("main.tf", format!("# {IGNORE}\n{}{}", block("a"), block("b")));
    assert_eq!(suppressed(&terraform, "."), ["sta: scratch data"]);
    let resource = |name| {
        json!({ "type": "Microsoft.Storage/storageAccounts", "apiVersion": "2023-05-01", "name": name,
                "location": "westeurope", "sku": { "name": "Standard_LRS" } })
    };
    let template = format!(
        "{{\"$schema\": \"https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#\",\n\
         \"resources\": [\n// {IGNORE}\n{},\n{}]}}",
        resource("sta"),
        resource("stb")
    );
    let arm = Folder::with_every_rule().with("main.json", template);
    assert_eq!(suppressed(&arm, "main.json"), ["sta: scratch data"]);
}

#[test]
fn a_bad_comment_is_an_error_and_an_idle_one_a_warning() {
    let run = |words: &str, sku| {
        code(format!("\n// azresil:ignore {words}\n{}", storage("a", sku)))
            .run(&["scan", "main.bicep"])
    };
    for (words, said) in
        [("storage-single-zone", "reason"), ("storage-zingle-zone why", "storage-single-zone")]
    {
        let run = run(words, "Standard_LRS");
        assert!(run.status == 2 && run.stderr.contains("main.bicep:2"), "{}", run.stderr);
        assert!(run.stderr.contains(said), "{}", run.stderr);
    }
    let idle = run("storage-single-zone why", "Standard_ZRS").stderr;
    assert!(idle.contains("main.bicep:2") && idle.contains("matches no finding"), "{idle}");
}

#[test]
fn a_suppression_selects_by_tag_file_and_symbol() {
    let tagged =
        storage("a", "Standard_LRS").replace("  kind", "  tags: { Data: 'scratch' }\n  kind");
    let main =
        format!("{tagged}{}module m 'old/m.bicep' = {{ name: 'm' }}", storage("b", "Standard_LRS"));
    for (selection, name) in
        [("tags: { data: scratch }", "sta"), ("resource: b", "stb"), ("file: 'old/*'", "stc")]
    {
        let folder = code(&main).with("old/m.bicep", storage("c", "Standard_LRS")).with(
            "azresil.yaml",
            format!("suppress: [{{ rule: storage-single-zone, reason: r, {selection} }}]"),
        );
        assert_eq!(suppressed(&folder, "main.bicep"), [format!("{name}: r")]);
    }
}

#[test]
fn a_value_in_a_secure_object_decides_only_on_request_and_is_never_shown() {
    let main = storage("a", "x").replace("'x'", "options.sku");
    let folder =
        code(format!("@secure()\nparam options object = {{ sku: 'PremiumV2_LRS' }}\n{main}"));
    folder.scan(&["main.bicep"]).expect("storage-single-zone", "unknown", "");
    folder.scan(&["main.bicep", "--read-secure-values"]).expect(
        "storage-single-zone",
        "fail",
        "secure object",
    );
    for format in ["txt", "json", "md", "html", "sarif", "xml", "csv"] {
        let said = written(&folder, &["main.bicep", "--read-secure-values", "--show=all"], format);
        assert!(!said.contains("PremiumV2_LRS"), "{format}");
    }
}

#[test]
fn a_comment_on_a_change_has_what_is_new_what_is_fixed_and_the_workloads() {
    let both = |a, b| storage("a", a) + &storage("b", b) + &storage("old", "Standard_LRS");
    let folder = code(both("Standard_LRS", "Standard_ZRS"));
    folder.run(&["scan", "main.bicep", "-o", "base.json"]);
    let folder = folder.with("main.bicep", both("Standard_ZRS", "Standard_LRS"));
    let said =
        folder.run(&["scan", "main.bicep", "--baseline", "base.json", "--format=markdown"]).stdout;
    for words in [
        "the gate failed",
        "### Fixed (1)",
        "In the baseline (",
        "now survives",
        "no longer survives",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
    assert!(!said.contains("stold keeps") && said.len() < 2500, "{said}");
    folder.run(&["scan", "main.bicep", "-o", "now.json"]);
    let diff = folder.run(&["diff", "base.json", "now.json", "--format=json"]).json();
    let change =
        |it: &Value| ["name", "failure", "before", "after"].map(|key| text(&it[key])).join(" ");
    let changes: Vec<_> = list(&diff["workloads"]).iter().map(change).collect();
    assert_eq!(changes, ["stb zone survives at_risk", "sta zone at_risk survives"]);
}

#[test]
fn renaming_a_file_does_not_make_its_findings_new() {
    let folder = code(storage("a", "Standard_LRS"));
    folder.run(&["scan", ".", "-o", "base.out.json", "--fail-on", "never"]);
    std::fs::rename(folder.path().join("main.bicep"), folder.path().join("storage.bicep")).unwrap();
    let run = folder.run(&["scan", "storage.bicep", "--baseline", "base.out.json"]);
    assert!(run.status == 0 && run.stdout.contains("0 failures and 0 unknowns"), "{}", run.stdout);
}

#[test]
fn of_many_alerts_on_a_subscription_each_counts_for_the_resource_that_it_names() {
    let group = |at| {
        deployed(&format!("a/Network/networkSecurityGroups/g{at}"), &json!({ "properties": {} }))
    };
    let alert = |at| {
        let all = json!([{ "field": "category", "equals": "Administrative" }, { "field": "resourceId", "equals": group(at)["id"] }]);
        let actions = json!({ "actionGroups": [{ "actionGroupId": format!("{GROUP}/a/providers/Microsoft.Insights/actionGroups/team") }] });
        let properties = json!({ "scopes": [GROUP.trim_end_matches("/resourceGroups")], "condition": { "allOf": all }, "actions": actions });
        deployed(
            &format!("a/Insights/activityLogAlerts/a{at}"),
            &json!({ "properties": properties }),
        )
    };
    let resources: Vec<_> = (10..41).map(group).chain((10..40).map(alert)).collect();
    let report = export(&resources).scan(&["in.json"]);
    assert_eq!(report.verdicts("nsg-no-change-alert"), [vec!["pass"; 30], vec!["fail"]].concat());
}

#[test]
fn a_resource_that_is_named_by_its_loop_shows_no_made_up_index() {
    let main = "param names array\nmodule vaults 'vault.bicep' = [for name in names: {\n  name: name\n  params: { name: name }\n}]\n";
    let vault = "param name string\nresource vault 'Microsoft.KeyVault/vaults@2023-07-01' = {\n  name: name\n}\n";
    let folder = Folder::with_every_rule().with("main.bicep", main).with("vault.bicep", vault);
    assert_eq!(
        folder.scan(&[]).result("key-vault-purge-protection-off")["name"],
        "vaults[*]/vault"
    );
}
