//! Reads files, folders and standard input into estates.

mod classified;
mod content;
mod export;
mod folders;
mod kind;
mod pairing;
mod reading;
pub mod search;
mod sign;
mod sources;
mod template;
mod what_if;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

pub use sources::{Exclusions, InputScope, Sources, Target};

use crate::azure::Collection;
use crate::estate::Estate;
use crate::source::unsaved::{self, UnsavedTexts};
use crate::source::{Candidate, Notice, listing, paths};
use crate::template::{Expansion, STACK_BYTES, TemplateOptions, is_variable_file};
use crate::terraform;
use classified::Classified;
use content::Content;
use reading::{Caches, Reading};

/// Everything that was read in one call.
#[derive(Default)]
pub struct Inputs {
    pub(crate) estates: Vec<Estate>,
    pub(crate) scope: InputScope,
    pub(crate) gaps: Vec<Notice>,
    pub(crate) warnings: Vec<Notice>,
    /// The code that is judged, and every input that left a gap in place of an estate.
    pub(crate) entry_points: Vec<Candidate>,
    /// The names of the exports, snapshots and cluster facts.
    pub(crate) observed_files: Vec<String>,
    errors: Vec<Notice>,
    files_read: HashSet<PathBuf>,
    parameter_names: Vec<String>,
    /// The parameter files that belong to the templates.
    environments: Vec<PathBuf>,
    /// The real paths of each piece of code, and of a parameter file that it was judged with.
    applied: HashSet<(PathBuf, PathBuf)>,
}

impl Inputs {
    /// A file that cannot be read does not stop the others. The error here is for options that
    /// make no sense, and for context that cannot be read.
    pub fn read(mut sources: Sources) -> Result<Self, Notice> {
        sources.templates.check()?;
        let inputs = Self { scope: sources.settle()?, ..Self::default() };
        with_deep_stack(Arc::clone(&sources.unsaved), || inputs.read_settled(sources))?
    }

    fn read_settled(mut self, sources: Sources) -> Result<Self, Notice> {
        let Sources {
            paths,
            templates,
            context,
            live,
            targets,
            targeted_folder,
            mut exclusions,
            ..
        } = sources;
        let context_of = |target: &Target| [context.as_slice(), &target.context].concat();
        let mut contexts = HashMap::new();
        for paths in targets.iter().map(context_of).chain([context.clone()]) {
            if !paths.is_empty() && !contexts.contains_key(&paths) {
                exclusions.paths.extend(paths.iter().map(|path| paths::real(path)));
                let mut context = self.read_context(&paths)?;
                context.store.apply_later_writes();
                contexts.insert(paths.clone(), Arc::new(context));
            }
        }
        let caches = &Caches::default();
        let of_targets: Vec<Self> = targets
            .par_iter()
            .map(|target| {
                let (paths, options) = (&target.paths, &target.options.overridden_by(&templates));
                let reading = Reading { paths, options, target: Some(&target.name), caches };
                let mut own = Self::read_paths(
                    &reading,
                    &exclusions,
                    None,
                    contexts.get(&context_of(target)),
                );
                if own.is_empty() && own.errors.is_empty() {
                    let message = format!("target {} has nothing to judge", target.name);
                    for named in paths.iter().map(|it| Candidate::named(it)) {
                        own.refuse(&named, Notice::new(named.name(), &message));
                    }
                }
                own
            })
            .collect();
        let reading = Reading { paths: &paths, options: &templates, target: None, caches };
        for part in [Self::read_paths(&reading, &exclusions, live, contexts.get(&context))]
            .into_iter()
            .chain(of_targets)
        {
            self.absorb(part);
        }
        if let Some(folder) = targeted_folder {
            let reading =
                Reading { paths: &[folder], options: &TemplateOptions::default(), ..reading };
            self.add_untargeted(&Self::read_paths(&reading, &exclusions, None, None).entry_points);
        }
        if self.errors.is_empty() {
            template::check_inline_names(&templates, self.parameter_names.iter())?;
            self.environments
                .extend(templates.files().filter(|it| is_variable_file(it)).map(Path::to_owned));
            self.warn_of_unjudged_environments();
        }
        Ok(self)
    }

    /// Each of these entry points that no target has is a gap. Several may share a parameter file, so
    /// that counts only together with its code.
    fn add_untargeted(&mut self, found: &[Candidate]) {
        let key = |path: &Path| paths::display(&paths::real(path));
        let entries = self.entry_points.iter().map(|it| (key(&it.path), key(it.entry_file())));
        let applied = self.applied.iter().map(|(code, file)| (key(code), key(file)));
        let targeted = entries.chain(applied).into_grouping_map().collect::<HashSet<_>>();
        let advice = "add it to `targets` or `exclude` in the configuration";
        let gaps = found.iter().filter_map(|it| match targeted.get(&key(&it.path)) {
            Some(files) if files.contains(&key(it.entry_file())) => None,
            Some(_) if it.environment.is_some() => {
                let message = format!("no target judges {} with it; {advice}", it.name());
                Some(Notice::new(paths::display(it.entry_file()), message))
            }
            _ => Some(Notice::new(it.name(), format_args!("no target judges it; {advice}"))),
        });
        self.gaps.extend(gaps.unique());
    }

    fn add_applied<'a>(&mut self, code: &Candidate, files: impl IntoIterator<Item = &'a PathBuf>) {
        self.applied.extend(files.into_iter().map(|it| (paths::real(&code.path), paths::real(it))));
    }

    /// Only after all targets are read, since each may take another file.
    fn warn_of_unjudged_environments(&mut self) {
        let message = "no template was judged with this parameter file; scan it by name, or use it in a target";
        let names = self.unjudged_environments().iter().map(|it| paths::display(it)).sorted();
        self.warnings.extend(names.map(|name| Notice::new(name, message)));
    }

    pub(crate) fn unjudged_environments(&self) -> Vec<PathBuf> {
        let applied: HashSet<_> = self.applied.iter().map(|(_, file)| file).collect();
        let unjudged = self.environments.iter().filter(|it| !applied.contains(&paths::real(it)));
        unjudged.unique_by(|it| paths::real(it)).cloned().collect()
    }

    fn read_paths(
        reading: &Reading<'_>,
        exclusions: &Exclusions,
        live: Option<Collection>,
        context: Option<&Arc<Estate>>,
    ) -> Self {
        let mut inputs = Self::default();
        let mut classified = Classified::read(reading, exclusions, &mut inputs);
        classified.snapshots.extend(live.map(Collection::into_snapshot));
        inputs.parameter_names =
            classified.code.iter().flat_map(|(_, it)| it.parameter_names.clone()).collect();
        inputs.estates = classified.into_estates(reading, &mut inputs);
        for estate in &mut inputs.estates {
            estate.target = reading.target.map(Arc::from).or(estate.target.take());
            let settle = |estate: &mut Estate| {
                estate.context = context.cloned();
                estate.coverage.is_complete = reading.options.complete;
                estate.store.apply_later_writes();
            };
            settle(estate);
            estate.with_secure_values.as_deref_mut().map(settle);
        }
        inputs
    }

    fn read_context(&mut self, paths: &[PathBuf]) -> Result<Estate, Notice> {
        let caches = &Caches::default();
        let reading = Reading { paths, options: &TemplateOptions::default(), target: None, caches };
        let classified = Classified::read(&reading, &Exclusions::default(), self);
        self.errors.pop().map_or_else(|| classified.into_context(self), Err)
    }

    fn absorb(&mut self, other: Self) {
        self.estates.extend(other.estates);
        self.gaps.extend(other.gaps);
        self.warnings.extend(other.warnings);
        // Targets that share a template share its errors.
        let errors: Vec<_> =
            other.errors.into_iter().filter(|it| !self.errors.contains(it)).collect();
        self.errors.extend(errors);
        self.entry_points.extend(other.entry_points);
        self.observed_files.extend(other.observed_files);
        self.files_read.extend(other.files_read);
        self.environments.extend(other.environments);
        self.applied.extend(other.applied);
        self.parameter_names.extend(other.parameter_names);
    }

    fn refuse(&mut self, candidate: &Candidate, notice: Notice) {
        self.errors.extend(candidate.is_named.then(|| notice.clone()));
        self.add_unjudged(candidate.clone(), notice);
    }

    fn add_unjudged(&mut self, candidate: Candidate, gap: Notice) {
        self.entry_points.push(candidate);
        self.gaps.push(gap);
    }

    /// The named inputs that could not be read. They are among the gaps as well.
    pub fn errors(&self) -> &[Notice] {
        &self.errors
    }

    /// What should have been read and was not.
    pub fn gaps(&self) -> &[Notice] {
        &self.gaps
    }

    /// What the user should know, though it hid nothing.
    pub fn warnings(&self) -> &[Notice] {
        &self.warnings
    }

    /// Whether this file is one of the inputs, so that writing to it would lose it.
    pub fn has_read(&self, path: &Path) -> bool {
        self.files_read.contains(&paths::real(path))
    }

    /// Whether there is nothing to judge.
    pub fn is_empty(&self) -> bool {
        self.estates.is_empty()
    }
}

/// Evaluates one piece of infrastructure code.
pub fn expand(path: &Path, options: &TemplateOptions) -> Result<Expansion, Notice> {
    options.check()?;
    let candidate = match terraform::module_of(path) {
        Some(module) => module,
        None if path.is_dir() => {
            return Err(Notice::new(paths::display(path), "is a folder with no Terraform files"));
        }
        None => Candidate::named(path),
    };
    let caches = &Caches::default();
    let reading = Reading { paths: &[path.to_owned()], options, target: None, caches };
    match with_deep_stack(Arc::default(), || reading.content(&candidate))?? {
        Content::Code(code) => {
            template::check_inline_names(options, code.parameter_names.iter())?;
            Ok(code.expansion)
        }
        Content::Stray(notice, _) | Content::Broken(notice, _) => Err(notice),
        _ => Err(Notice::new(
            candidate.name(),
            "is not an ARM template, Bicep, Terraform code, a plan or a what-if result",
        )),
    }
}

fn with_deep_stack<T: Send>(
    texts: Arc<UnsavedTexts>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Notice> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads())
        .stack_size(STACK_BYTES)
        .start_handler(move |_| {
            unsaved::use_on_this_thread(Arc::clone(&texts));
            listing::remember_on_this_thread();
        })
        .build();
    let advice = |error| format!("{error}; set RAYON_NUM_THREADS=1");
    Ok(pool.map_err(|error| Notice::new("threads", advice(error)))?.install(work))
}
