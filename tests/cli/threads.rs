//! The benchmark's tenant, which is large enough for threads to overtake each other.

#[path = "../../benches/speed/estate/mod.rs"]
mod estate;
#[path = "../../benches/speed/small.rs"]
mod small;

use crate::support::{Folder, Run, list};
use estate::Size;

fn tenant() -> Folder {
    let (mut export, mut config) = (Vec::new(), Vec::new());
    Size { facts: 5, ..Size::mixed(400) }.write(&mut export).unwrap();
    estate::write_suppressions(6, &mut config).unwrap();
    Folder::with_every_rule().with("export.json", export).with("azresil.yaml", config)
}

#[test]
fn the_benchmarks_tenant_is_read_as_what_it_claims_to_be() {
    let report = tenant().scan(&["export.json"]);
    assert_eq!(report.json["summary"]["resources"], 400);
    assert_eq!(list(&report.json["clusters"]).len(), 20);
    assert_eq!(report.results("BA-3").len(), 20);
    assert_eq!(list(&report.json["gaps"]).len(), 0);
    for kind in ["fail", "unknown", "pass", "suppressed"] {
        assert_ne!(report.json["summary"][kind], 0, "{kind}");
    }
}

#[test]
fn reports_are_the_same_at_any_number_of_threads() {
    let (folder, examples) = (tenant(), concat!(env!("CARGO_MANIFEST_DIR"), "/examples"));
    for format in ["text", "json"] {
        let report = |threads| {
            let mut scan = folder.command(&["scan", "export.json", examples, "--format", format]);
            scan.args(["--as-of", "2026-12-01"]).env("RAYON_NUM_THREADS", threads);
            let run = Run::from(scan.output().unwrap());
            assert_eq!(run.status, 1, "{}", run.stderr);
            (run.stdout, run.stderr)
        };
        let alone = report("1");
        assert!(["2", "7"].into_iter().all(|threads| report(threads) == alone), "{format}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_under_a_cap_on_address_space_give_the_same_report() {
    let folder = tenant();
    let mut capped = std::process::Command::new("sh");
    let script = r#"ulimit -v 2097152 && exec "$0" scan export.json --as-of 2026-12-01"#;
    capped.args(["-c", script, env!("CARGO_BIN_EXE_azresil")]).current_dir(folder.path());
    let capped = Run::from(capped.env("RAYON_NUM_THREADS", "256").output().unwrap());
    let free = folder.run(&["scan", "export.json", "--as-of", "2026-12-01"]);
    assert_eq!((capped.status, capped.stdout), (1, free.stdout), "{}", capped.stderr);
}

#[test]
fn chosen_rules_on_a_large_estate_still_know_its_clusters() {
    let mut export = Vec::new();
    small::write(1001, &mut export).unwrap();
    let folder = Folder::with_every_rule().with("export.json", export);
    let of_storage = folder.scan(&["export.json", "--rule", "storage-single-zone"]);
    assert_eq!(of_storage.json["summary"]["fail"], 1001);
    assert_eq!(list(&of_storage.json["clusters"]).len(), 1001);
    // Of the six VMs of a cluster, the three compute nodes are left out.
    let of_vms = folder.run(&["scan", "export.json", "--rule", "vm-no-zone"]).stdout;
    assert!(of_vms.contains("3003 failed, 0 unknown, 0 passed, 3003 not applicable"), "{of_vms}");
}
