//! The declarations of one folder of Terraform files, with its override files applied.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::source::variables::is_automatic;
use super::syntax::{self, Attribute, Block, Body, Purpose};
use crate::memo::Memo;
use crate::prose::counted;
use crate::source::listing::files_in;
use crate::source::{Notice, paths};

/// OpenTofu's endings come first, since such a file takes the place of its `.tf` namesake.
const ENDINGS: [(&str, &str); 4] =
    [(".tofu.json", ".json"), (".tofu", ""), (".tf.json", ".json"), (".tf", "")];

#[derive(Default)]
pub struct Module {
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
    /// Those that Terraform reads unasked, if this is the root module.
    pub automatic_variable_files: Vec<PathBuf>,
    pub locals: IndexMap<String, Attribute>,
    /// By kind and labels, joined with dots: `variable.size`, `resource.azurerm_subnet.a`. A
    /// provider's alias counts as a label.
    declarations: IndexMap<String, Block>,
    /// The `terraform` blocks.
    pub settings: Vec<Body>,
    /// Why it cannot be evaluated.
    pub errors: Vec<Notice>,
    pub warnings: Vec<Notice>,
}

/// Each folder is parsed once, whatever number of modules and environments use it.
#[derive(Default)]
pub struct Modules(Memo<PathBuf, Arc<Module>>);

impl Modules {
    pub fn get(&self, folder: &Path) -> Arc<Module> {
        self.0.get(folder.to_owned(), || Arc::new(Module::read(folder)))
    }
}

pub fn is_source(path: &Path) -> bool {
    stem(path).is_some()
}

/// A source file's name in lower case without its ending, and `.json` if it is JSON.
fn stem(path: &Path) -> Option<(String, &'static str)> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    ENDINGS.iter().find_map(|(ending, form)| Some((name.strip_suffix(ending)?.to_owned(), *form)))
}

/// Reports name the files, so `a/../b` becomes `b`.
pub fn joined(folder: &Path, relative: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for part in Path::new(&relative.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() && !path.is_symlink() => {
                _ = path.pop()
            }
            _ => path.push(part),
        }
    }
    path
}

impl Module {
    fn read(folder: &Path) -> Self {
        let is_of_tofu = |path: &PathBuf| {
            paths::display(path).to_lowercase().trim_end_matches(".json").ends_with(".tofu")
        };
        let sources = files_in(folder, is_source);
        let of_tofu = sources.iter().filter(|it| is_of_tofu(it)).map(|it| stem(it)).collect_vec();
        let used = sources.into_iter().filter(|it| is_of_tofu(it) || !of_tofu.contains(&stem(it)));
        let automatic_variable_files = files_in(folder, is_automatic);
        let mut module =
            Self { folder: folder.to_owned(), automatic_variable_files, ..Self::default() };
        for path in used.sorted_by_key(|it| is_override(it)) {
            match syntax::read(&path, Purpose::Module, &mut module.warnings) {
                Ok(body) => module.add(body, is_override(&path)),
                Err(error) => module.errors.push(error),
            }
            module.files.push(path);
        }
        module
    }

    pub fn add(&mut self, file: Body, overrides: bool) {
        for block in file.blocks {
            match block.kind.as_str() {
                "terraform" => self.settings.push(block.body),
                "locals" => {
                    for (name, local) in block.body.attributes {
                        let place = local.name.clone();
                        if self.locals.insert(name.clone(), local).is_some() && !overrides {
                            self.errors.push(Notice::at(
                                Some(&place),
                                format_args!("local.{name} is declared twice"),
                            ));
                        }
                    }
                }
                "data" | "module" | "output" | "provider" | "resource" | "variable" => {
                    self.declare(block, overrides)
                }
                _ => {}
            }
        }
    }

    fn declare(&mut self, block: Block, overrides: bool) {
        let alias = block.body.literal("alias").filter(|_| block.kind == "provider");
        let words = [&block.kind].into_iter().chain(&block.labels).map(String::as_str);
        let key = words.chain(alias.and_then(|it| it.as_str())).join(".");
        let labels = if ["data", "resource"].contains(&&*block.kind) { 2 } else { 1 };
        let problem = match self.declarations.get_mut(&key) {
            _ if block.labels.len() != labels => {
                format!("a `{}` block needs {}", block.kind, counted(labels, "label"))
            }
            Some(held) if overrides => return held.body.override_with(block.body),
            Some(_) => format!("{key} is declared twice"),
            None => {
                self.declarations.insert(key, block);
                return;
            }
        };
        self.errors.push(Notice::at(Some(&block.head), problem));
    }

    /// `name` is the labels, joined with dots.
    pub fn declared(&self, kind: &str, name: &str) -> Option<&Block> {
        self.declarations.get(&format!("{kind}.{name}"))
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Block> {
        self.declarations.values().filter(move |block| block.kind == kind)
    }

    /// The folder of a module that a call names by a path.
    pub fn folder_of(&self, call: &Block) -> Option<PathBuf> {
        let source = call.body.literal("source")?.as_str()?;
        let is_path = ["./", "../", ".\\", "..\\"].iter().any(|it| source.starts_with(it));
        (is_path || [".", ".."].contains(&source)).then(|| joined(&self.folder, source))
    }

    /// Whether it says where its state is kept, as only a root module does.
    pub fn has_backend(&self) -> bool {
        let mut blocks = self.settings.iter().flat_map(|it| &it.blocks);
        blocks.any(|block| ["backend", "cloud"].contains(&&*block.kind))
    }
}

fn is_override(path: &Path) -> bool {
    stem(path).is_some_and(|(name, _)| name == "override" || name.ends_with("_override"))
}
