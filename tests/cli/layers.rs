//! Imports go one way, as `docs/architecture.md` draws it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// From the lowest layer up. A module may import those of the rows before its own.
const LAYERS: &[&[&str]] = &[
    &["memo", "prose", "spelling"],
    &["source"],
    &["estate"],
    &["query"],
    &["topology"],
    &["workload"],
    &["rules", "outage"],
    &["assessment", "snapshots"],
    &["fix"],
    &["config", "render"],
];

/// The readers are ordered in the same way. They stand on `estate`, and `assessment` on them.
const READERS: &[&[&str]] = &[&["template", "azure"], &["bicep", "terraform"], &["input"]];

fn row(rows: &[&[&str]], module: &str) -> Option<usize> {
    rows.iter().position(|row| row.contains(&module))
}

fn may_import(module: &str, imported: &str) -> bool {
    let layer = |module| row(LAYERS, module).unwrap_or_else(|| panic!("{module} is in no layer"));
    match (row(READERS, module), row(READERS, imported)) {
        (Some(own), Some(other)) => other < own,
        (Some(_), None) => layer(imported) <= layer("estate"),
        (None, Some(_)) => layer(module) >= layer("assessment"),
        (None, None) => layer(imported) < layer(module),
    }
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter((path.extension().unwrap() == "rs").then(|| path.to_owned())),
    }
}

/// Each file of the library, with its top-level module and its lines of code.
fn library() -> Vec<(String, PathBuf, Vec<String>)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: PathBuf| {
        let top = file.strip_prefix(&src).unwrap().iter().next().unwrap().to_str().unwrap();
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        (top.trim_end_matches(".rs").to_owned(), file, code.map(str::to_owned).collect())
    };
    let files = rust_files(&src).into_iter().map(read);
    // The binary can reach only the library's public items.
    files.filter(|(module, ..)| !["build", "cli", "lib", "main"].contains(&&**module)).collect()
}

#[test]
fn no_module_imports_one_above_or_beside_it() {
    let mut breaches = BTreeSet::new();
    for (module, file, lines) in library() {
        for path in lines.iter().flat_map(|line| line.split("crate::").skip(1)) {
            // `crate::{a, b}` imports several.
            let count = if path.starts_with('{') { usize::MAX } else { 1 };
            let words = path.split(|c: char| !c.is_alphanumeric() && c != '_');
            let imported = words.filter(|word| !word.is_empty()).take(count);
            let refused = imported.filter(|it| *it != module && !may_import(&module, it));
            breaches.extend(refused.map(|it| format!("{} imports {it}", file.display())));
        }
    }
    assert_eq!(breaches, BTreeSet::new());
}

#[test]
fn the_simulation_names_no_azure_type_and_no_rule() {
    let catalogue = azresil::Catalogue::built_in().unwrap();
    let rules = catalogue.rules().iter().map(|rule| rule.id().to_lowercase());
    let names: Vec<_> = rules.chain(["microsoft.", "types::"].map(str::to_owned)).collect();
    let files = library().into_iter().filter(|(module, ..)| module == "outage");
    for (_, file, lines) in files {
        let code = lines.join("\n").to_lowercase();
        assert_eq!(names.iter().find(|name| code.contains(*name)), None, "{}", file.display());
    }
}
