//! The formats that users store, their schemas, and the files that every release must read.

mod keys;
mod reports;
mod schemas;
mod stored;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

pub use schemas::assert_fits;

use crate::support::{Folder, Run};

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A copy of the files of version 1, beside a configuration that only adds their rules.
pub fn stored() -> Folder {
    let root = repository("tests/fixtures/v1");
    let paths = ignore::Walk::new(&root).map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.is_file()).fold(
        Folder::with_every_rule().with("plain.yaml", "ruleFolders: [policies]"),
        |folder, path| {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
            folder.with(name, std::fs::read(&path).unwrap())
        },
    )
}

fn fixture_text(name: &str) -> String {
    std::fs::read_to_string(repository("tests/fixtures/v1").join(name)).unwrap()
}

fn fixture(name: &str) -> Value {
    match name.ends_with(".json") {
        true => fixture_text(name).parse().unwrap(),
        false => yaml(&fixture_text(name)),
    }
}

fn yaml(text: &str) -> Value {
    let options = serde_saphyr::options! { strict_booleans: true };
    serde_saphyr::from_str_with_options(text, options).unwrap()
}

fn words(command: &str) -> Vec<&str> {
    command.split_whitespace().collect()
}

struct Format {
    schema: &'static str,
    /// What messages call it.
    name: &'static str,
    files: &'static [&'static str],
    /// Commands that show what is made of a `FILE`.
    commands: &'static [&'static str],
}

const SNAPSHOT: Format = Format {
    schema: "snapshot",
    name: "a snapshot",
    files: &[
        "observed.json",
        "declared.json",
        "declared-in-part.json",
        "planned.json",
        "planned-children.json",
        "shop.json",
        "slurm-workspace.json",
    ],
    commands: &[
        "scan FILE one-pool.json --config plain.yaml --rule HPC-*,BA-*,acr-*,registry-*",
        "outage FILE --config plain.yaml",
    ],
};

const REPORT: Format = Format {
    schema: "report",
    name: "a report",
    files: &[
        "report.json",
        "report-masked.json",
        "report-of-code.json",
        "report-dated.json",
        "report-regressed.json",
        "report-of-terraform.json",
        "report-of-workloads.json",
    ],
    commands: &["scan --baseline FILE", "diff FILE FILE"],
};

const FACTS: Format = Format {
    schema: "facts",
    name: "cluster facts",
    files: &["facts.json"],
    commands: &["scan FILE --config plain.yaml --rule HPC-*,cluster-*"],
};

const SLURM_FACTS: Format = Format {
    schema: "slurm-facts",
    name: "cluster facts",
    files: &["slurm-facts.json"],
    commands: &["scan FILE slurm-workspace.json --config plain.yaml --rule slurm-*"],
};

const CONFIGURATION: Format = Format {
    schema: "configuration",
    name: "a configuration",
    files: &[
        "azresil.yaml",
        "workloads.yaml",
        "accepted.yaml",
        "complete-target.yaml",
        "several-paths.yaml",
        "required-targets.yaml",
    ],
    commands: &["scan --config FILE", "scan --target dev", "scan --target grid --rule BA-1"],
};

const ANSWERS: Format = Format {
    schema: "answers",
    name: "a file of answers",
    files: &["answers.yaml", "answers-with-summary.yaml"],
    commands: &["scan --answers FILE"],
};

const RULE: Format = Format {
    schema: "rule",
    name: "a rule",
    files: &[
        "policies/corp-queue.yaml",
        "policies/corp-drill.yaml",
        "policies/guarded-farm.yaml",
        "policies/registry-endpoint.yaml",
        "policies/queue-not-drained.yaml",
        "policies/queue-not-mirrored.yaml",
    ],
    commands: &[
        "scan --target queues",
        "explain corp-queue",
        "explain queue-not-mirrored",
        "scan queues/main.json --config plain.yaml --rule corp-queue,queue-* --survive zone",
    ],
};

const STORED: [Format; 7] = [SNAPSHOT, REPORT, FACTS, SLURM_FACTS, CONFIGURATION, ANSWERS, RULE];

/// An unknown value without a name is called after its place in the file.
static OFFSET: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"unknown-\d+").unwrap());

impl Format {
    /// Runs each command in turn, with `content` in the file's place. It is written as one line of
    /// JSON, which is YAML too, so that a change moves no other value to another line.
    fn runs(&self, file: &str, content: &Value) -> impl Iterator<Item = Run> {
        let folder = stored().with(file, content.to_string());
        self.commands.iter().map(move |command| {
            let more =
                if command.starts_with("scan") { "--show all --as-of 2026-12-01" } else { "" };
            let command = format!("{command} --format json {more}").replace("FILE", file);
            let run = folder.run(&words(&command));
            Run { stdout: OFFSET.replace_all(&run.stdout, "unknown").into_owned(), ..run }
        })
    }
}
