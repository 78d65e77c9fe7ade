//! Finds the root modules among Terraform's files, and the environments of each.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::module::{Module, Modules, is_source};
use super::plan;
use super::source::variables::{self, is_automatic};
use super::syntax::{self, Purpose};
use crate::source::listing::files_in;
use crate::source::{Candidate, Environment, Notice, is_zip, paths};
use crate::template::{Code, TemplateOptions};

pub const LOG: &str = "is the log of `terraform plan -json`, not a plan; run `terraform plan -out tfplan` and `terraform show -json tfplan > plan.json`, and scan plan.json";
const TERRAGRUNT: &str = "Terragrunt is not evaluated; in this folder run `terragrunt plan -out tfplan` and `terragrunt show -json tfplan > plan.json`, and scan plan.json";

/// Whether it is read with a module, or is a file of Terraform's that cannot be read.
pub fn is_own_file(candidate: &Candidate) -> bool {
    let Some(path) = candidate.on_disk().filter(|it| it.exists()) else { return false };
    is_source(path)
        || variables::stem(path).is_some()
        || !candidate.is_named && advice(candidate).is_some()
}

/// What to do instead, if this is a binary plan or Terragrunt's configuration.
pub fn advice(candidate: &Candidate) -> Option<Notice> {
    let (path, name) = (candidate.on_disk()?, candidate.name());
    if is_terragrunt(path) && path.exists() {
        return Some(Notice::new(name, TERRAGRUNT));
    }
    let message = format!(
        "is a zip archive; if it is a Terraform plan, run `terraform show -json {name} > plan.json`, and scan plan.json; otherwise unpack it first"
    );
    is_zip(path).then(|| Notice::new(name, message))
}

fn is_terragrunt(path: &Path) -> bool {
    path.file_name().is_some_and(|it| it.eq_ignore_ascii_case("terragrunt.hcl"))
}

/// The module that a folder, one of its files or a variable file beside them stands for.
pub fn module_of(path: &Path) -> Option<Candidate> {
    let is_variables = variables::stem(path).is_some();
    let folder = match path.is_dir() {
        true => path.to_owned(),
        false => {
            Some(folder_of(path)).filter(|_| path.exists() && (is_source(path) || is_variables))?
        }
    };
    let mut upwards =
        folder.ancestors().take(if is_variables { 4 } else { 1 }).map(or_working_folder);
    let module = upwards.find(|it| !files_in(it, is_source).is_empty())?;
    let is_environment = is_variables && !(is_automatic(path) && module == folder);
    Some(Candidate {
        path: module,
        is_named: true,
        environment: is_environment.then(|| environment(path)),
    })
}

/// A file that stands for the module in this folder, and for nothing else there.
pub fn file_of_module(folder: &Path) -> Option<PathBuf> {
    let sources = files_in(folder, is_source).into_iter();
    sources.find_or_first(|it| it.ends_with("main.tf"))
}

fn folder_of(path: &Path) -> PathBuf {
    or_working_folder(path.parent().unwrap_or(path))
}

fn or_working_folder(folder: &Path) -> PathBuf {
    if folder.as_os_str().is_empty() { ".".into() } else { folder.to_owned() }
}

/// `prod.tfvars` and `prod/terraform.tfvars` are both `prod`.
fn environment(path: &Path) -> Environment {
    let of_folder =
        || Some(paths::real(&folder_of(path)).file_name()?.to_string_lossy().into_owned());
    let name = variables::stem(path).filter(|_| !is_automatic(path)).or_else(of_folder);
    Environment { name: name.unwrap_or_default().into(), parameters: path.to_owned() }
}

/// What there is to evaluate, and what to say of the rest.
#[derive(Default)]
pub struct Found {
    /// Each root module's folder, once for each of its environments.
    pub entry_points: Vec<Candidate>,
    /// The variable files that no module is evaluated with.
    pub unused: Vec<PathBuf>,
    /// The files that cannot be evaluated, each with the reason.
    pub gaps: Vec<(Candidate, Notice)>,
    pub warnings: Vec<Notice>,
}

impl Found {
    /// `files` are those of [`is_own_file`], and `code` is all else that was read. A plan stands for its source.
    pub fn among(
        files: &[Candidate],
        code: &[(Candidate, Code)],
        modules: &Modules,
        options: &TemplateOptions,
    ) -> Self {
        let (named, found): (Vec<_>, Vec<_>) = files.iter().partition(|it| it.is_named);
        let plans = code.iter().filter(|(_, code)| code.expansion.is_plan).collect_vec();
        let sources = found.iter().filter(|it| is_source(&it.path));
        let folders = sources.map(|it| folder_of(&it.path)).unique().collect_vec();
        let all: Vec<_> = folders.par_iter().map(|it| modules.get(it)).collect();
        let mut own = Self::default();
        let planned = plan::folders_planned(&plans, &all, modules, &mut own.warnings);
        let roots = roots(&all, modules)
            .into_iter()
            .filter(|it| !planned.contains(&paths::real(&it.folder)))
            .collect_vec();
        let variable_files =
            found.iter().map(|it| &it.path).filter(|it| variables::stem(it).is_some());
        let environments = own.environments(variable_files, &all, &roots, options);
        for root in &roots {
            let own_environments = environments.get(&root.folder).map_or(&[][..], Vec::as_slice);
            // Its bare defaults are no environment of anyone's.
            let is_one_itself =
                own_environments.is_empty() || root.folder.join("terraform.tfvars").is_file();
            let each = is_one_itself
                .then_some(None)
                .into_iter()
                .chain(own_environments.iter().map(|it| Some(environment(it))));
            own.entry_points.extend(
                each.map(|environment| Candidate { environment, ..Candidate::found(&root.folder) }),
            );
        }
        own.add_named(&named);
        let is_shown = |it: &&&Candidate| {
            let names = [it.path.with_extension("json"), it.path.with_added_extension("json")];
            plans.iter().any(|(plan, _)| {
                names.contains(&plan.path)
                    || is_terragrunt(&it.path) && plan.path.parent() == it.path.parent()
            })
        };
        let unread = found.iter().filter(|it| !is_shown(it));
        own.gaps.extend(unread.filter_map(|&it| advice(it).map(|gap| (it.clone(), gap))));
        own
    }

    fn add_named(&mut self, files: &[&Candidate]) {
        const NO_MODULE: &str = "no Terraform module lies beside or above it; name the module, and give this with --var-file";
        for &file in files {
            match module_of(&file.path) {
                Some(module) => self.entry_points.insert(0, module),
                None => self.gaps.push((file.clone(), Notice::new(file.name(), NO_MODULE))),
            }
        }
        let key = |it: &Candidate| {
            (paths::real(&it.path), it.environment.as_ref().map(|it| paths::real(&it.parameters)))
        };
        self.entry_points =
            std::mem::take(&mut self.entry_points).into_iter().unique_by(key).collect();
        self.entry_points.sort_by_key(key);
    }

    /// The environment files of each root module. One belongs to the nearest module above it, or else
    /// to each root module that declares all its variables.
    fn environments<'a>(
        &mut self,
        files: impl Iterator<Item = &'a PathBuf>,
        all: &[Arc<Module>],
        roots: &[Arc<Module>],
        options: &TemplateOptions,
    ) -> BTreeMap<PathBuf, Vec<&'a PathBuf>> {
        let mut by_root = BTreeMap::<_, Vec<_>>::new();
        let folders: HashSet<_> = all.iter().map(|it| it.folder.as_path()).collect();
        let by_folder: BTreeMap<_, _> = roots.iter().map(|it| (it.folder.as_path(), it)).collect();
        for file in files {
            let folder = folder_of(file);
            let nearest = folder.ancestors().find(|it| folders.contains(it));
            if is_automatic(file) && nearest == Some(&folder) {
                continue;
            }
            // One that cannot be read is an environment, so that its error is reported.
            let names = syntax::read(file, Purpose::Variables, &mut Vec::new())
                .ok()
                .map(|it| it.attributes.into_keys().collect_vec());
            let declared = |root: &Module| {
                names.iter().flatten().filter(|it| root.declared("variable", it).is_some()).count()
            };
            let owners = match nearest {
                Some(folder) => Vec::from_iter(
                    by_folder
                        .get(folder)
                        .copied()
                        .filter(|it| names.as_ref().is_none_or(Vec::is_empty) || declared(it) > 0),
                ),
                None => roots
                    .iter()
                    .filter(|it| {
                        names
                            .as_ref()
                            .is_some_and(|all| !all.is_empty() && all.len() == declared(it))
                    })
                    .collect(),
            };
            if owners.is_empty() || options.has_variable_file() {
                self.unused.push(file.clone());
                continue;
            }
            owners
                .into_iter()
                .for_each(|root| by_root.entry(root.folder.clone()).or_default().push(file));
        }
        by_root
    }
}

/// Those that no other calls, or that keep a state of their own. Of some that call only each other, the first.
fn roots(all: &[Arc<Module>], modules: &Modules) -> Vec<Arc<Module>> {
    let called_by = |module: &Module| {
        let calls = module.all("module").filter(|_| module.errors.is_empty());
        calls.filter_map(|call| module.folder_of(call)).collect_vec()
    };
    let called: HashSet<_> = all
        .iter()
        .flat_map(|it| called_by(it))
        .map(|it| paths::real(&Path::new(".").join(it)))
        .collect();
    let is_root = |it: &Arc<Module>| it.has_backend() || !called.contains(&paths::real(&it.folder));
    let (mut roots, mut reached) = (Vec::new(), BTreeSet::new());
    for module in all.iter().sorted_by_key(|it| !is_root(it)) {
        if is_root(module) || !reached.contains(&paths::real(&module.folder)) {
            roots.push(Arc::clone(module));
            let mut pending = vec![module.folder.clone()];
            while let Some(folder) = pending.pop() {
                if reached.insert(paths::real(&Path::new(".").join(&folder))) {
                    pending.extend(called_by(&modules.get(&folder)));
                }
            }
        }
    }
    roots.sort_by(|one, other| one.folder.cmp(&other.folder));
    roots
}
