//! A file that may be an input.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::display;
use super::{Decoded, Notice};

#[derive(Clone)]
pub struct Candidate {
    pub path: PathBuf,
    /// Named by the user, rather than found in a folder.
    pub is_named: bool,
    pub environment: Option<Environment>,
}

/// One of several parameter files of a template.
#[derive(Clone)]
pub struct Environment {
    pub name: Arc<str>,
    pub parameters: PathBuf,
}

impl Candidate {
    pub fn named(path: &Path) -> Self {
        Self { path: path.to_owned(), is_named: true, environment: None }
    }

    pub fn found(path: &Path) -> Self {
        Self { is_named: false, ..Self::named(path) }
    }

    /// Its environment's parameter file, or else its own path.
    pub fn entry_file(&self) -> &Path {
        self.environment.as_ref().map_or(&self.path, |it| &it.parameters)
    }

    /// The path, unless this is standard input.
    pub fn on_disk(&self) -> Option<&Path> {
        Some(self.path.as_path()).filter(|path| *path != Path::new("-"))
    }

    pub fn name(&self) -> String {
        self.on_disk().map_or("<stdin>".to_owned(), display)
    }

    pub fn read(&self) -> Result<Decoded, Notice> {
        self.on_disk().map_or_else(|| Decoded::read_standard_input(self.name()), Decoded::read)
    }
}
