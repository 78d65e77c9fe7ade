//! The values that are given for a root module's variables, in Terraform's order: the later wins.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use itertools::Itertools;

use crate::estate::{json, same_word};
use crate::source::{Notice, paths};
use crate::spelling::suggestion;
use crate::template::{ParameterSource, TemplateOptions};
use crate::terraform::module::Module;
use crate::terraform::syntax::{self, Attribute, Purpose};

pub enum Given {
    /// In a file.
    Written(Attribute),
    /// On the command line or in the environment. It is read as the type that the variable declares.
    Text(String),
}

#[derive(Default)]
pub struct Variables {
    pub given: IndexMap<String, Given>,
    /// Those that `-p` gave last.
    pub inline: Vec<String>,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Notice>,
}

/// The name of a variable file without its ending, if it is one.
pub fn stem(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    let ending =
        [".tfvars", ".tfvars.json"].into_iter().find(|it| name.to_lowercase().ends_with(it))?;
    name.get(..name.len() - ending.len()).map(str::to_owned)
}

/// Whether Terraform reads it unasked, if it lies in the root module.
pub fn is_automatic(path: &Path) -> bool {
    stem(path).is_some_and(|it| same_word(&it, "terraform") || it.to_lowercase().ends_with(".auto"))
}

impl Variables {
    pub fn read(
        module: &Module,
        environment: Option<&Path>,
        options: &TemplateOptions,
    ) -> Result<Self, Notice> {
        let mut variables = Self::default();
        for name in names(module) {
            if let Ok(text) = std::env::var(format!("TF_VAR_{name}")) {
                variables.given.insert(name.to_owned(), Given::Text(text));
            }
        }
        let automatic = module.automatic_variable_files.iter();
        let automatic =
            automatic.sorted_by_key(|it| stem(it).is_none_or(|it| !same_word(&it, "terraform")));
        for path in automatic.map(PathBuf::as_path).chain(environment) {
            variables.add_file(module, path)?;
        }
        for source in &options.parameters {
            match source {
                ParameterSource::File(path) if !is_of_template(path) => {
                    variables.add_file(module, path)?
                }
                ParameterSource::File(_) => {}
                ParameterSource::Inline { name, text } => {
                    let exact = names(module).find(|it| it == name);
                    if let Some(name) =
                        exact.or_else(|| names(module).find(|it| same_word(it, name)))
                    {
                        variables.given.insert(name.to_owned(), Given::Text(text.clone()));
                        variables.inline.push(name.to_owned());
                    }
                }
            }
        }
        Ok(variables)
    }

    fn add_file(&mut self, module: &Module, path: &Path) -> Result<(), Notice> {
        for (name, attribute) in
            syntax::read(path, Purpose::Variables, &mut self.warnings)?.attributes
        {
            if module.declared("variable", &name).is_none() {
                let message = format!(
                    "the module has no variable `{name}`{}",
                    suggestion(&name, names(module))
                );
                self.warnings.push(Notice::at(Some(&attribute.name), message));
            }
            self.inline.retain(|it| *it != name);
            self.given.insert(name, Given::Written(attribute));
        }
        self.files.push(paths::real(path));
        Ok(())
    }
}

pub fn names(module: &Module) -> impl Iterator<Item = &str> {
    module.all("variable").filter_map(|it| it.labels.first()).map(String::as_str)
}

/// Whether a file that is given with `--parameters` is for ARM or Bicep.
fn is_of_template(path: &Path) -> bool {
    let name = paths::display(path).to_lowercase();
    let has_parameters = || {
        let content = json::read_value(path);
        content.is_ok_and(|it| {
            it.get("parameters").is_some()
                && it.get("contentVersion").or(it.get("$schema")).is_some()
        })
    };
    stem(path).is_none() && (name.ends_with(".bicepparam") || has_parameters())
}
