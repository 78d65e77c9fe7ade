//! The files under `rules/`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::builders::machines::{compute, pair, vm};
use crate::builders::site::{Site, resource, with};

use crate::public_data::data;
use crate::support::{Folder, list, text};

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Each file's content, by its path below `rules/`.
pub fn files() -> BTreeMap<String, Value> {
    let entries = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        let options = serde_saphyr::options! { strict_booleans: true };
        let rule =
            serde_saphyr::from_str_with_options(&std::fs::read_to_string(&path).unwrap(), options);
        let name = path.strip_prefix(repository("rules")).unwrap().to_str().unwrap();
        (name.replace('\\', "/"), rule.unwrap())
    };
    entries(repository("rules")).flat_map(entries).map(read).collect()
}

#[test]
fn every_example_gets_its_verdict() {
    let run = Folder::new().run(&["rules", "test", repository("rules").to_str().unwrap()]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(run.stdout.contains(&format!("rules that pass: {};", files().len())));
}

#[test]
fn every_rule_is_named_after_its_file_and_says_what_a_reader_needs() {
    for (file, rule) in files() {
        assert!(file.ends_with(&format!("/{}.yaml", text(&rule["id"]))), "{file}");
        let mut keys = vec!["/title", "/service", "/category", "/link", "/checks"];
        if rule["automated"] != false {
            keys.extend(["/outage", "/absent", "/expected", "/fix/summary"]);
        }
        if rule.get("examples").is_some() {
            keys.push("/failure");
        }
        keys.retain(|key| rule.pointer(key).is_none());
        assert!(keys.is_empty(), "{file} lacks {keys:?}");
    }
}

#[test]
fn the_schema_admits_every_rule_and_no_misspelt_key() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema = std::fs::read_to_string(repository("docs/rule.schema.json")).unwrap();
    compiler.add_resource("urn:rule", serde_json::from_str(&schema).unwrap()).unwrap();
    let schema = compiler.compile("urn:rule", &mut schemas).unwrap();
    for (file, mut rule) in files() {
        schemas.validate(&rule, schema).unwrap_or_else(|error| panic!("{file}: {error:#}"));
        rule["require"]["equal"] = true.into();
        assert!(schemas.validate(&rule, schema).is_err(), "{file}");
    }
}

fn cell(value: &Value) -> String {
    value.as_str().unwrap_or_default().trim().replace('|', "\\|").replace('\n', " ")
}

fn pages() -> [(&'static str, String); 2] {
    let note = "This page is generated from the rule files: `UPDATE_DOCS=1 cargo test --test cli built_in`.";
    let mut index = format!("# Rule index\n\n`azresil explain ID` says more of each. {note}\n");
    let mut differences = format!(
        "# Where the rules differ from APRL\n\nA rule decides what a recommendation means, which is \
         not always what APRL's query tests.\n{note}\n\n| Rule | Difference |\n|---|---|\n"
    );
    let mut by_service: BTreeMap<String, String> = BTreeMap::new();
    for (file, rule) in files() {
        let link = format!("[{}](../rules/{file})", cell(&rule["id"]));
        let kind = if rule["automated"] == false { "checklist" } else { "automated" };
        let row =
            format!("| {link} | {} | {kind} | {} |\n", cell(&rule["impact"]), cell(&rule["title"]));
        by_service.entry(cell(&rule["service"])).or_default().push_str(&row);
        if rule.get("differs").is_some() {
            writeln!(differences, "| {link} | {} |", cell(&rule["differs"])).unwrap();
        }
    }
    for (service, rows) in by_service {
        write!(
            index,
            "\n## {service}\n\n| Rule | Impact | Kind | Title |\n|---|---|---|---|\n{rows}"
        )
        .unwrap();
    }
    [("docs/rule-index.md", index), ("docs/aprl.md", differences)]
}

#[test]
fn the_generated_pages_are_current() {
    for (path, page) in pages() {
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(repository(path), &page).unwrap();
        }
        let saved = std::fs::read_to_string(repository(path)).unwrap().replace("\r\n", "\n");
        assert!(saved == page, "{path} is stale; run this test with UPDATE_DOCS=1");
    }
}

#[test]
#[ignore = "needs AZRESIL_TEST_DATA"]
fn every_recommendation_of_aprl_has_one_rule() {
    let listed = Folder::new().run(&["rules", "--format", "json"]).json();
    let rule_of =
        |guid: &Value| list(&listed).iter().find(|rule| list(&rule["aprl"]).contains(guid));
    let aprl: Value = serde_json::from_slice(&std::fs::read(data("aprl.json")).unwrap()).unwrap();
    let (files, mut decided, mut corrected) = (files(), 0, 0);
    for entry in list(&aprl) {
        let rule =
            rule_of(&entry["guid"]).unwrap_or_else(|| panic!("no rule for {}", entry["guid"]));
        let decides = entry["condition"].is_string() && entry["suspectKind"] != "review";
        if entry["hasQuery"] == true && decides {
            assert_eq!(rule["automated"], true, "{}", rule["id"]);
            decided += 1;
        }
        if entry["suspectKind"] == "wrong" {
            assert!(rule["differs"].is_string(), "{} does not say how it differs", rule["id"]);
            let file = files.values().find(|file| file["id"] == rule["id"]).unwrap();
            let mut examples = file["examples"].as_object().unwrap().values().flat_map(list);
            let is_shown = examples.any(|it| it["$corrects"] == text(&entry["guid"])[..8]);
            assert!(is_shown, "no example of {} `$corrects` {}", rule["id"], entry["guid"]);
            corrected += 1;
        }
    }
    assert_eq!((decided, corrected), (154, 43));
}

#[test]
fn a_subscription_may_hold_four_thousand_citrix_servers() {
    const RULE: &str = "subscription-citrix-vda-limit";
    let server = |at| {
        with(
            resource(&format!("Compute/virtualMachines/{at}"), json!({})),
            "tags.role",
            "Citrix VDA",
        )
    };
    for (count, verdict) in [(0, "not_applicable"), (4000, "pass"), (4001, "fail")] {
        let site = Site((0..count).map(server).collect()).and(vm("other").alone());
        let coverage = json!([{"type": "*", "scope": "/subscriptions/s1"}]);
        let file = json!({"kind": "azresil-snapshot", "resources": site.0, "coverage": coverage});
        let report = Folder::new().with_json("in.json", &file).scan(&["in.json", "--rule", RULE]);
        assert_eq!(report.verdicts(RULE), [verdict]);
    }
}

#[test]
fn the_machines_of_a_cluster_are_left_to_the_cluster_rules() {
    const RULE: &str = "vm-single-instance";
    let site = pair().and(compute("node", "hn01,hn02")).and(vm("other"));
    let report =
        Folder::new().with_json("in.json", &json!(site.0)).scan(&["in.json", "--rule", RULE]);
    assert_eq!(
        report.verdicts(RULE),
        ["not_applicable", "not_applicable", "not_applicable", "fail"]
    );
}
