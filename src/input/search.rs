//! Finds the files to read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::sources::Exclusions;
use super::{Inputs, sign};
use crate::estate::is_among;
use crate::source::paths::{display, real, walk};
use crate::source::{Candidate, Notice};

const EXTENSIONS: &[&str] =
    &["json", "jsonc", "jsonl", "ndjson", "bicep", "bicepparam", "tf", "tfplan", "tfvars", "tofu"];

/// The named files, and the JSON, Bicep and Terraform files in the named folders, each once and in the order of their paths.
/// What cannot be searched is recorded in `inputs`.
pub fn candidates(
    paths: &[PathBuf],
    exclusions: &Exclusions,
    inputs: &mut Inputs,
) -> Vec<Candidate> {
    let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
    let mut found: Vec<_> = files.into_iter().map(|path| Candidate::named(path)).collect();
    for folder in folders {
        let exclusions = exclusions.clone();
        let is_left_out = move |path: &Path, is_folder| {
            let is_cache = || path.ends_with("node_modules") || path.join("CACHEDIR.TAG").exists();
            is_folder && is_cache() || exclusions.cover(path, is_folder)
        };
        for entry in walk(folder, is_left_out) {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    let extension =
                        entry.path().extension().and_then(|it| it.to_str()).unwrap_or_default();
                    if is_among(extension, EXTENSIONS)
                        || entry.file_name().eq_ignore_ascii_case("terragrunt.hcl")
                        || sign::is_export_in_another_format(entry.path())
                    {
                        found.push(Candidate::found(entry.path()));
                    }
                }
                Ok(_) => {}
                Err(error) if error.is_io() => {
                    let unread = match &error {
                        ignore::Error::WithPath { path, .. } => path,
                        _ => folder,
                    };
                    inputs.add_unjudged(
                        Candidate::found(unread),
                        Notice::new(display(folder), error),
                    );
                }
                Err(error) => inputs.warnings.push(Notice::new(display(folder), error)),
            }
        }
    }
    let mut seen = HashSet::new();
    found.retain(|candidate| seen.insert(real(&candidate.path)));
    // Where two files say the same, the evidence must not depend on the order of the arguments.
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found
}
