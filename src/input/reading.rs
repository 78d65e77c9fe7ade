//! The options with which files are read.

use std::path::PathBuf;
use std::sync::Arc;

use super::pairing::EnvironmentFiles;
use crate::source::{Candidate, paths};
use crate::template::TemplateOptions;
use crate::{bicep, terraform};

/// What the files of one call, or of one target, are read with.
pub struct Reading<'a> {
    pub paths: &'a [PathBuf],
    pub options: &'a TemplateOptions,
    pub target: Option<&'a str>,
    pub caches: &'a Caches,
}

/// What all targets of one call share, so that it is read once.
#[derive(Default)]
pub struct Caches {
    pub bicep: bicep::Cache,
    pub terraform: terraform::Modules,
    pub environment_files: EnvironmentFiles,
}

impl Reading<'_> {
    pub fn bicep(&self) -> bicep::Reader<'_> {
        let always_compiles = self.options.compile_bicep;
        bicep::Reader { cache: &self.caches.bicep, inputs: self.paths, always_compiles }
    }

    /// What tells this code from any other in a fingerprint: its target, or else its entry file.
    pub fn entry(&self, candidate: &Candidate) -> Arc<str> {
        let file = candidate.on_disk().map(|_| candidate.entry_file());
        let path =
            || file.map_or_else(|| candidate.name(), |file| paths::entry_name(file, self.paths));
        match self.target {
            Some(name) if candidate.is_named => format!("target:{name}"),
            Some(name) => format!("target:{name}:{}", path()),
            None => path(),
        }
        .into()
    }

    /// What that would be with no target. `None` if there is none.
    pub fn entry_without_target(&self, candidate: &Candidate) -> Option<String> {
        let file = self.options.files().last().unwrap_or(candidate.entry_file());
        self.target.map(|_| paths::entry_name(file, self.paths))
    }
}
