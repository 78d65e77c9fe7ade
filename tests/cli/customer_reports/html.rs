mod browser;
mod driver;
mod workloads;

use std::path::Path;

use regex::Regex;
use serde_json::{Value, json};

use super::{
    Book, RULE, SUBSCRIPTION, account, estate, examples, failing, passing, read, scan, unknown,
};
use crate::support::{Folder, list, text};

/// The first group of each match.
fn found(page: &str, pattern: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(page).map(|it| it[1].to_owned()).collect()
}

/// What a reader sees, on one line.
fn words(page: &str) -> String {
    let markup = Regex::new(r"(?s)<style>.*?</style>|<script>.*?</script>|<[^>]*>").unwrap();
    markup.replace_all(page, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(page: &str, sentences: &[&str]) {
    let words = words(page);
    sentences.iter().for_each(|it| assert!(words.contains(it), "no {it:?} in {words}"));
}

fn page_of(folder: &Folder, args: &[&str]) -> String {
    scan(folder, &[&["-o", "report.html"], args].concat());
    read(folder, "report.html")
}

/// Failures in as many subscriptions as there are hundreds.
fn crowd(count: usize) -> impl Iterator<Item = Value> {
    (0..count).map(|at| {
        let subscription = format!("{:08}{}", at / 100, &SUBSCRIPTION[8..]);
        failing(&format!("st{at}"))
            .to_string()
            .replace(SUBSCRIPTION, &subscription)
            .parse()
            .unwrap()
    })
}

/// The example's weak cluster, in a resource group and under a name of its own.
fn with_cluster(folder: Folder, name: &str, edit: impl Fn(&mut Value)) -> Folder {
    ["facts.json", "resources.json"].iter().fold(folder, |folder, file| {
        let saved = std::fs::read_to_string(format!("{}/risk-grid/{file}", examples())).unwrap();
        let mut content: Value = saved.replace("risk", name).parse().unwrap();
        content.get_mut("data").and_then(Value::as_array_mut).into_iter().flatten().for_each(&edit);
        folder.with_json(&format!("{name}/{file}"), &content)
    })
}

#[test]
fn the_sample_is_current() {
    let (folder, repository) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let about = ["--title", "Grid resiliency review", "--prepared-for", "Contoso"];
    let mut command = folder.command(&["scan", "examples/estate", "--as-of", "2026-12-01"]);
    command.args(about).arg("-o").arg(folder.path().join("sample.html"));
    command.current_dir(repository).output().unwrap();
    let (page, path) = (read(&folder, "sample.html"), repository.join("reports/sample.html"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let saved = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(saved == page, "reports/sample.html is stale; run this test with UPDATE_DOCS=1");
}

#[test]
fn it_lists_what_the_json_report_does() {
    let suppression = "suppress: [{ rule: HPC-3, resource: risk-grid, reason: Retires in May }]";
    let folder = Folder::with_every_rule().with("azresil.yaml", suppression);
    let report = folder.scan(&[&examples(), "-o", "report.html"]).json;
    let page = read(&folder, "report.html");
    let verdicts = found(&page, r#"data-verdict="([^"]*)""#);
    for (verdict, key) in [
        ("fail", "fail"),
        ("unknown", "unknown"),
        ("accepted", "suppressed"),
        ("pass", "pass"),
        ("not applicable", "notApplicable"),
    ] {
        assert_eq!(verdicts.iter().filter(|it| *it == verdict).count(), report["summary"][key]);
    }
    let actions = found(&page, r#"(?s)id="action-\d+">.*?<code>([^<]*)"#);
    let plan: Vec<_> =
        list(&report["recommendations"]).iter().map(|it| text(&it["rule"])).collect();
    assert_eq!(actions, plan);
    let failed = format!("{} failed", report["summary"]["fail"]);
    let quota = "standardFSv2Family cores 640 350 Short";
    assert_says(&page, &[&failed, "Reason Retires in May", quota, "fail over? No."]);
    for item in list(&report["checklist"]) {
        assert!(page.contains(&format!("<code>{}</code>", text(&item["rule"]))));
    }
    for anchor in found(&page, r##"href="#([^"]*)""##) {
        assert_eq!(page.matches(&format!(" id=\"{anchor}\"")).count(), 1, "{anchor}");
    }
}

#[test]
fn the_headline_claims_no_more_than_was_seen() {
    let says = |resources: Value, args: &[&str], sentence| {
        let folder = estate([]).with_json("estate.json", &resources).with("cut.json", "[{");
        assert_says(&page_of(&folder, args), &[sentence]);
    };
    says(json!([passing("a")]), &[], "No check failed, and none is unknown.");
    says(json!([passing("a"), unknown("b")]), &[], "but 1 of 2 could not be decided.");
    says(json!([passing("a"), failing("b")]), &[], "1 of 2 checks failed.");
    says(json!([passing("a")]), &["cut.json"], "These results are incomplete.");
    let folder = estate([failing("a")])
        .with("azresil.yaml", format!("suppress: [{{ rule: {RULE}, resource: a, reason: Old }}]"));
    assert_says(&page_of(&folder, &[]), &["No check failed, apart from accepted risks."]);
    folder.run(&["scan", "estate.json", "--rule", "BA-1", "-o", "report.html"]);
    assert_says(&read(&folder, "report.html"), &["No check applies to what was read."]);
}

#[test]
fn a_diagram_places_each_part_and_marks_what_stops_the_cluster() {
    let in_zone_2 = |it: &mut Value| {
        if it["name"] == "one-hn01" {
            it["zones"] = json!(["2"]);
        }
        if it["name"] == "one-dc01" {
            (it["zones"], it["location"]) = (json!(["1"]), json!("northeurope"));
        }
    };
    let folder = with_cluster(Folder::new(), "one", in_zone_2);
    folder.run(&["scan", "one", "-o", "report.html"]);
    let page = read(&folder, "report.html");
    let described = found(&page, r#"role="img" aria-label="([^"]*)""#).concat();
    for part in [
        "Head nodes: one-hn01 (zone 2, single point of failure).",
        "Directory: one-dc01 (elsewhere in Azure, single point of failure, northeurope, zone 1).",
    ] {
        assert!(described.contains(part), "{described}");
    }
    assert_eq!(found(&page, r#"class="lane zone single">.*?<text[^>]*>([^<]*)"#), ["Zone 2"]);
}

#[test]
fn it_shows_the_changes_and_what_the_customer_states() {
    let folder = estate([failing("kept"), failing("mended"), failing("gone")]);
    scan(&folder, &["-o", "old.json"]);
    let answers =
        format!("kind: azresil-answers\nitems: {{ {RULE}: {{ status: done, due: 2027-03-31 }} }}");
    let folder = folder
        .with_json("estate.json", &json!([failing("kept"), passing("mended"), failing("added")]))
        .with("answers.yaml", answers);
    let page = page_of(&folder, &["--baseline", "old.json", "--answers", "answers.yaml"]);
    let sentences = [
        "1 new failure, 0 new unknowns, 1 fixed, 1 no longer seen",
        "Removed: ",
        "2 of 3 checks failed.",
    ];
    assert_says(&page, &sentences);
    assert_says(&page, &["Stated by the customer Status: done Due: 31 March 2027"]);
    assert_eq!(found(&page, r#"<b>(\w+)</b> <span class="badge new">"#), ["added"]);
}

#[test]
fn only_https_and_deployed_resources_get_links() {
    let rule = |id: &str, link: &str| {
        let examples = json!({ "pass": [{ "kind": "x" }], "fail": [{ "kind": "y" }] });
        let (kind, require) =
            (failing("a")["type"].clone(), json!({ "field": "kind", "equals": "x" }));
        json!({ "id": id, "impact": "low", "type": kind, "link": link, "require": require, "examples": examples })
    };
    let folder = estate([failing("logs")])
        .with("azresil.yaml", "ruleFolders: [own]")
        .with_json("own/plain.yaml", &rule("plain", "http://wiki.example/plain"))
        .with_json("own/other.yaml", &rule("other", "httpx:run"))
        .with_json("own/safe.yaml", &rule("safe", "https://wiki.example/\"safe"));
    let run = folder.run(&["scan", "estate.json", "--rule", "plain,other,safe", "-o", "a.html"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    let page = read(&folder, "a.html");
    let mut links = found(&page, r##"<a [^>]*href="([^#][^"]*)""##);
    links.sort();
    links.dedup();
    let portal = format!("https://portal.azure.com/#resource{}", text(&failing("logs")["id"]));
    assert_eq!(links, [&portal, "https://wiki.example/&#34;safe"]);
    assert_says(&page, &["http://wiki.example/plain", "httpx:run"]);
    folder.run(&[
        "scan",
        &examples().replace("examples/estate", "examples/template"),
        "-o",
        "a.html",
    ]);
    assert!(!read(&folder, "a.html").contains("#resource/"));
}

#[test]
fn an_id_that_a_diagram_cuts_is_masked_first() {
    let folder = with_cluster(Folder::new(), &format!("{SUBSCRIPTION}-production"), |_| ());
    folder.run(&["scan", ".", "--mask", "-o", "report.html"]);
    let page = read(&folder, "report.html");
    assert!(!found(&page, "<text[^>]*>(xxxx[^<]*…)").is_empty());
    assert!(!page.contains(&SUBSCRIPTION[..6]) && !page.contains(&SUBSCRIPTION[30..]));
}

#[test]
fn a_long_list_is_shared_among_subscriptions_and_says_what_it_leaves_out() {
    let page = page_of(&estate(crowd(2500)), &[]);
    let listed = found(&page, r#"data-subscription="(\d{8})"#);
    assert_eq!(listed.len(), 2000);
    assert_eq!(listed.iter().filter(|it| *it == "00000024").count(), 80);
    let note = "500 of these 2,500 are left to the workbook, sheet “Affected resources”.";
    assert_says(&page, &["2,500 of 2,500 checks failed.", "leaves out 500 results", note]);
}

#[test]
fn of_many_clusters_it_draws_some_and_says_so() {
    let folder = (0..21).fold(Folder::new(), |it, at| with_cluster(it, &format!("c{at}x"), |_| ()));
    folder.run(&["scan", ".", "-o", "report.html"]);
    let page = read(&folder, "report.html");
    assert_eq!(page.matches(r#"class="diagram""#).count(), 20);
    assert_says(&page, &["1 of these 21 clusters are not drawn.", "17 of these 42 are left out."]);
}

#[test]
fn with_a_warning_it_does_not_say_that_every_input_was_read() {
    let folder = estate([passing("a")]).with("more/notes.json", "");
    assert_says(&page_of(&folder, &[]), &["Every input was read."]);
    let page = words(&page_of(&folder, &["more"]));
    assert!(page.contains("is empty") && !page.contains("Every input was read"), "{page}");
}

#[test]
fn summaries_say_what_the_run_was_narrowed_to() {
    let folder = estate([failing("a"), failing("b"), account("other", "c", "Standard_LRS")]);
    let args = ["--resource-group", "data", "-o", "r.xlsx", "-o", "r.md", "-o", "r.json"];
    let (page, book) = (words(&page_of(&folder, &args)), Book::open(&folder, "r.xlsx").text());
    for said in [&page, &book, &read(&folder, "r.md")] {
        assert!(said.contains("2 of 3 resources"), "{said}");
        assert!(said.contains(&format!("only in data; only the rules {RULE}")), "{said}");
    }
    assert!(page.contains(&format!("Subscription: {SUBSCRIPTION}")));
    assert!(book.contains(&format!("Subscriptions\n{SUBSCRIPTION}")));
    assert_eq!(read(&folder, "r.json").parse::<Value>().unwrap()["summary"]["resources"], 3);
}

#[test]
fn demand_that_is_not_known_is_no_number() {
    let (folder, accounts) = (Folder::new(), format!("{}/batch/accounts.json", examples()));
    folder.run(&["scan", &accounts, "-o", "r.html", "-o", "r.xlsx"]);
    assert_says(&read(&folder, "r.html"), &["Dedicated cores unknown", "Pools unknown"]);
    for row in Book::open(&folder, "r.xlsx").rows("Quota") {
        assert_eq!([&row["Peak demand"], &row["Used"]], ["unknown", ""]);
    }
}

#[test]
fn an_app_is_not_called_zone_redundant_since_its_plan_decides_that() {
    let (folder, shop) = (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shop"));
    folder.run(&["scan", shop, "-o", "report.html"]);
    let page = read(&folder, "report.html");
    assert!(page.contains("shop-north, app, on its plan"));
    assert!(!page.contains("app, zone-redundant"));
}
