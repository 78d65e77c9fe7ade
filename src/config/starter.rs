//! The configuration that `azresil init` writes.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;
use serde_json::json;

use crate::input::Inputs;
use crate::source::{Candidate, paths};
use crate::terraform;

const HEAD: &str = "\
# `azresil scan`, `outage` and `fix` read this file.

# What every workload must outlive: nothing, resource, zone or region. Rules about a larger failure
# do not apply, and those about upkeep and monitoring are advice.
survive: zone

# The least impact at which a failure closes the gate: high, medium, low or never.
failOn: high

# If this repository declares all there is, a backup or an alert that it lacks is a failure.
# complete: true

# To accept a risk, write `azresil:ignore RULE REASON` in a comment above its declaration.
";

const TARGETS: &str = "
# Code that no target judges is a gap, so a new entry point or environment cannot pass unseen.
# Give it a target, or list it under `exclude`.
requireTargets: true

# Where the code does not state its region, add `location`. For a target that may go down, add
# `survive: nothing`.
targets:
";

/// A commented `azresil.yaml` to start from.
pub struct StartingConfig {
    targets: Vec<Target>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Target {
    name: String,
    paths: Vec<String>,
    parameters: Option<String>,
}

impl StartingConfig {
    /// `inputs` were read from the working folder, and the targets cover all of them. An entry point
    /// that could not be read gets one too, so that later scans still report it.
    pub fn of(inputs: &Inputs) -> Self {
        let shared = shared_folders(inputs);
        let targets = inputs.entry_points.iter().map(|it| Target::of(it, &shared));
        let mut targets = targets.sorted().dedup().collect_vec();
        // With no target at all, a scan reads the whole folder.
        if !targets.is_empty() && !inputs.observed_files.is_empty() {
            let paths = inputs.observed_files.clone();
            targets.push(Target { name: "deployed".into(), paths, parameters: None });
        }
        let mut names = HashSet::new();
        for Target { name, paths, .. } in &mut targets {
            let folder = paths.first().and_then(|it| Path::new(it).parent());
            let by_folder = format!("{}-{name}", stem(folder));
            let numbered = (2..).map(|number| format!("{name}-{number}"));
            let mut choices = [name.clone(), by_folder].into_iter().chain(numbered);
            *name = choices.find(|it| names.insert(it.to_lowercase())).unwrap_or_default();
        }
        Self { targets }
    }

    /// The content of the file.
    pub fn text(&self) -> String {
        match self.targets.as_slice() {
            [] => HEAD.to_owned(),
            targets => format!("{HEAD}{TARGETS}{}", targets.iter().map(Target::text).join("")),
        }
    }

    /// How many targets it has.
    pub fn target_count(&self) -> usize {
        self.targets.len()
    }
}

impl Target {
    fn of(entry: &Candidate, shared_folders: &HashSet<&Path>) -> Self {
        let name = match &entry.environment {
            Some(environment) => environment.name.to_string(),
            None => stem(Some(&entry.path)),
        };
        if !entry.path.is_dir() {
            // A parameter file stands for its template in that environment.
            return Self {
                name,
                paths: vec![paths::display(entry.entry_file())],
                parameters: None,
            };
        }
        let parameters = entry.environment.as_ref().map(|it| paths::display(&it.parameters));
        let is_shared = shared_folders.contains(entry.path.as_path());
        let file = is_shared.then(|| terraform::file_of_module(&entry.path)).flatten();
        Self { name, paths: vec![paths::display(file.as_ref().unwrap_or(&entry.path))], parameters }
    }

    fn text(&self) -> String {
        let parameters =
            self.parameters.as_ref().map(|it| format!("    parameters: {}\n", json!(it)));
        let path = match self.paths.as_slice() {
            [only] => format!("path: {}", json!(only)),
            several => {
                let items = several.iter().map(|it| format!("\n      - {}", json!(it)));
                format!("paths:{}", items.format(""))
            }
        };
        format!("  - name: {}\n    {path}\n{}", json!(self.name), parameters.unwrap_or_default())
    }
}

/// The folders that hold another entry point or a Terraform module's environments. A target that named
/// one would read those too.
fn shared_folders(inputs: &Inputs) -> HashSet<&Path> {
    let entries = || inputs.entry_points.iter();
    let around_others = entries().flat_map(|it| it.path.ancestors().skip(1));
    let with_environments = entries().filter(|it| it.environment.is_some());
    around_others.chain(with_environments.map(|it| it.path.as_path())).collect()
}

/// Its name without the extension, or `main` for the working folder.
fn stem(path: Option<&Path>) -> String {
    path.and_then(Path::file_stem).map_or("main".into(), |it| it.to_string_lossy().into_owned())
}
