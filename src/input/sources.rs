//! What is to be read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Serialize;

use crate::azure::Collection;
use crate::estate::same_word;
use crate::source::unsaved::UnsavedTexts;
use crate::source::{Notice, paths};
use crate::spelling::suggestion;
use crate::template::TemplateOptions;

/// The inputs of one call. [`Config::sources`](crate::Config::sources) gives a project's.
///
/// With no path and nothing live, the configured targets are read, or else the working folder.
#[derive(Default)]
#[non_exhaustive]
pub struct Sources {
    /// Files, folders, and `-` for standard input.
    pub paths: Vec<PathBuf>,
    /// They win over a target's own.
    pub templates: TemplateOptions,
    /// Snapshots, exports and cluster facts that settle what code cannot say, and are not judged.
    pub context: Vec<PathBuf>,
    /// It joins the exports, snapshots and cluster facts among the paths.
    pub live: Option<Collection>,
    /// The names of the configured targets to read; all if empty.
    pub only_targets: Vec<String>,
    pub(crate) targets: Vec<Target>,
    /// The folder in which all code must have a target.
    pub(crate) targeted_folder: Option<PathBuf>,
    pub(crate) exclusions: Exclusions,
    pub(crate) unsaved: Arc<UnsavedTexts>,
}

/// Files and folders that are read together, with one environment's parameters and scope.
pub struct Target {
    pub name: String,
    pub paths: Vec<PathBuf>,
    pub options: TemplateOptions,
    pub context: Vec<PathBuf>,
}

/// What was asked for, as a report records it.
#[derive(Default, Serialize)]
pub struct InputScope {
    pub paths: Vec<String>,
    pub targets: Vec<String>,
    /// Those that were read live.
    pub subscriptions: Vec<String>,
    #[serde(skip)]
    pub targets_left_out: Vec<String>,
}

impl Sources {
    /// These files and folders, and nothing else.
    pub fn of(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Adds all else that may use the same files: the other targets, and these environments.
    pub(crate) fn widen(&mut self, environments: &[PathBuf]) {
        self.only_targets = self.targets.iter().map(|it| it.name.clone()).collect();
        if self.templates.files().next().is_none() && !self.paths.is_empty() {
            self.paths.extend_from_slice(environments);
        }
    }

    /// Leaves only the paths and targets that are to be read.
    pub(super) fn settle(&mut self) -> Result<InputScope, Notice> {
        let names = || self.targets.iter().map(|target| target.name.as_str());
        if let Some(name) =
            self.only_targets.iter().find(|name| !names().any(|it| same_word(it, name)))
        {
            return Err(Notice::new(
                format_args!("--target {name}"),
                format_args!("there is no such target{}", suggestion(name, names())),
            ));
        }
        let is_unnamed = self.paths.is_empty() && self.live.is_none();
        // Whoever names paths or targets means only those, and with no target all is read anyway.
        if !is_unnamed || !self.only_targets.is_empty() || self.targets.is_empty() {
            self.targeted_folder = None;
        }
        let left_out = self.targets.extract_if(.., |target| match self.only_targets.as_slice() {
            [] => !is_unnamed,
            only => !only.iter().any(|name| same_word(name, &target.name)),
        });
        let targets_left_out = left_out.map(|target| target.name).collect();
        if is_unnamed && self.targets.is_empty() {
            self.paths.push(".".into());
        }
        Ok(InputScope {
            paths: self.paths.iter().map(|path| paths::display(path)).collect(),
            targets: self.targets.iter().map(|target| target.name.clone()).collect(),
            subscriptions: self
                .live
                .iter()
                .flat_map(Collection::subscriptions)
                .map(str::to_owned)
                .collect(),
            targets_left_out,
        })
    }
}

/// What a walk of a folder passes over.
#[derive(Clone)]
pub struct Exclusions {
    patterns: Gitignore,
    /// Files and folders that are read in another role.
    pub(super) paths: Vec<PathBuf>,
}

impl Default for Exclusions {
    fn default() -> Self {
        Self { patterns: Gitignore::empty(), paths: Vec::new() }
    }
}

impl Exclusions {
    /// Patterns as in `.gitignore`, each with the place where it is written.
    pub fn new<'a>(
        root: &Path,
        patterns: impl Iterator<Item = (&'a str, String)>,
    ) -> Result<Self, Notice> {
        let mut builder = GitignoreBuilder::new(paths::real(&root.join(".")));
        for (pattern, place) in patterns {
            let pattern = pattern.replace('\\', "/");
            let pattern =
                pattern.strip_prefix("./").map_or(pattern.clone(), |rest| format!("/{rest}"));
            builder.add_line(None, &pattern).map_err(|error| Notice::new(place, error))?;
        }
        let patterns = builder.build().map_err(|error| Notice::new("exclude", error))?;
        Ok(Self { patterns, paths: Vec::new() })
    }

    pub(super) fn cover(&self, path: &Path, is_folder: bool) -> bool {
        if self.patterns.is_empty() && self.paths.is_empty() {
            return false;
        }
        let path = paths::real(path);
        self.paths.contains(&path) || self.patterns.matched(&path, is_folder).is_ignore()
    }
}
