//! The ARM template language: evaluates a template to the resources that it would leave behind.

pub mod azd;
mod code;
mod context;
mod declaration;
mod deployment;
mod embedded;
mod environment;
mod expression;
mod functions;
#[cfg(fuzzing)]
mod fuzzing;
mod lambda;
mod link;
mod parameter_file;
mod parameters;
mod reference;
pub mod run;
mod scope;
mod slurm_workspace;
mod state;
pub mod symbols;
mod syntax;
mod target;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use code::Code;
pub use embedded::Embedded;
pub use expression::is_function;
pub use parameter_file::default_parameters;
pub use parameters::{Arguments, NOT_ALLOWED, Type};

use crate::estate::names::Declaration;
use crate::estate::secrets::filter::Filter;
use crate::estate::secrets::redact;
use crate::estate::{
    Document, Estate, Json, Members, Provenance, Resource, ResourceId, Shape, Value, snapshot,
};
use crate::source::Notice;
use deployment::Write;
use run::Run;
use scope::Scope;
use target::Target;

/// Twice the stack that a debug build needs to expand any template within the limits.
pub const STACK_BYTES: usize = 64 << 20;

/// In a template that is lowered from Bicep, a list of values and a function. `$placed(N)` is such a
/// value, and `$placed(N, x)` is `x` at the place of that value.
pub const PLACED: &str = "$placed";
/// There too: why a deployment has no template, and at the top a list of what else was not read.
pub const UNREAD: &str = "$unread";

/// What a template is deployed with. Whatever is left out is unknown.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct TemplateOptions {
    /// In order: the later wins.
    pub parameters: Vec<ParameterSource>,
    /// The region of the resource group or the deployment.
    pub location: Option<String>,
    /// The id of a resource group, a subscription or a management group.
    pub deploy_to: Option<String>,
    /// The value of `deployment().name`.
    pub deployment_name: Option<String>,
    /// The value of `tenant().tenantId`.
    pub tenant: Option<String>,
    /// Whether Microsoft's compiler reads all Bicep, and not only what azresil cannot.
    pub compile_bicep: bool,
    /// Whether the code declares the whole estate, so that a backup or an alert that it lacks does not exist.
    pub complete: bool,
    /// Whether a value that the code states in a secure object may decide a verdict. It is never shown.
    pub read_secure_values: bool,
}

impl TemplateOptions {
    pub(crate) fn has_parameter_file(&self) -> bool {
        self.files().any(|it| !is_variable_file(it))
    }

    /// The same for Terraform.
    pub(crate) fn has_variable_file(&self) -> bool {
        self.files().any(is_variable_file)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.parameters.iter().filter_map(|source| match source {
            ParameterSource::File(path) => Some(path.as_path()),
            ParameterSource::Inline { .. } => None,
        })
    }

    pub(crate) fn overridden_by(&self, other: &Self) -> Self {
        Self {
            parameters: [self.parameters.as_slice(), &other.parameters].concat(),
            location: other.location.clone().or(self.location.clone()),
            deploy_to: other.deploy_to.clone().or(self.deploy_to.clone()),
            deployment_name: other.deployment_name.clone().or(self.deployment_name.clone()),
            tenant: other.tenant.clone().or(self.tenant.clone()),
            compile_bicep: other.compile_bicep || self.compile_bicep,
            complete: other.complete || self.complete,
            read_secure_values: other.read_secure_values || self.read_secure_values,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Notice> {
        let Some(id) = self.deploy_to.as_deref().map(ResourceId::new) else { return Ok(()) };
        match id.key().split('/').collect::<Vec<_>>().as_slice() {
            ["", "subscriptions", _]
            | ["", "subscriptions", _, "resourcegroups", _]
            | ["", "providers", "microsoft.management", "managementgroups", _] => Ok(()),
            _ => Err(Notice::new(
                "--deploy-to",
                "must be an id such as /subscriptions/ID/resourceGroups/NAME",
            )),
        }
    }
}

pub fn is_variable_file(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().trim_end_matches(".json").ends_with(".tfvars")
}

/// Where values for a template's parameters come from.
#[derive(Clone)]
#[non_exhaustive]
pub enum ParameterSource {
    /// A parameter file, or a file of Terraform's variables.
    File(PathBuf),
    /// The text is read as the type that the template declares.
    Inline {
        /// The parameter's name.
        name: String,
        /// Its value.
        text: String,
    },
}

/// A template to expand.
#[derive(Clone)]
pub struct Entry<'a> {
    pub template: Value,
    pub arguments: Arguments,
    pub file: Option<&'a Path>,
    /// The file's path as fingerprints use it.
    pub name: Arc<str>,
}

/// What a template would leave behind, and its outputs.
pub struct Expansion {
    pub(crate) estate: Estate,
    pub(crate) gaps: Vec<Notice>,
    pub(crate) warnings: Vec<Notice>,
    pub(crate) linked_files: Vec<PathBuf>,
    /// Of a Terraform plan, whose linked files are its `.tf` sources.
    pub(crate) is_plan: bool,
    entry: Arc<str>,
    outputs: Value,
}

impl Expansion {
    /// For a reader of other code to fill. `entry` is what fingerprints use.
    pub(crate) fn new(entry: Arc<str>) -> Self {
        Self {
            estate: Estate::default(),
            gaps: Vec::new(),
            warnings: Vec::new(),
            linked_files: Vec::new(),
            is_plan: false,
            entry,
            outputs: Members::default().into(),
        }
    }

    /// Adds a resource, without its secrets. The last write of an id wins.
    pub(crate) fn write(&mut self, id: ResourceId, body: Value, declared: Declaration) {
        record(&mut self.estate, Write { id, body, declared }, &self.entry);
    }

    /// Records a gap that hides resources, which `part` would have declared.
    pub(crate) fn unread(&mut self, part: &str, gap: Notice) {
        self.estate.coverage.unread_templates.insert(part.to_owned());
        self.gaps.push(gap);
    }

    pub(crate) fn take_notices(&mut self, run: &Run<'_>) {
        self.estate.coverage.unread_templates.extend(run.unread_templates.take());
        self.gaps.extend(run.gaps.take());
        self.warnings.extend(run.warnings.take());
    }

    pub(crate) fn set_outputs(&mut self, outputs: &Value) {
        self.outputs = redact::outputs(outputs);
    }

    /// What should have been expanded and was not.
    pub fn gaps(&self) -> &[Notice] {
        &self.gaps
    }

    /// What the user should know, though it hid nothing.
    pub fn warnings(&self) -> &[Notice] {
        &self.warnings
    }

    pub(crate) fn filtered_snapshot(&self, filter: &Filter) -> snapshot::Declared<'_> {
        snapshot::Declared::new(&self.entry, &self.estate, &self.outputs, &self.gaps, filter)
    }
}

pub fn expand(entry: Entry<'_>, options: &TemplateOptions, read: link::Reader<'_>) -> Expansion {
    let mut opening = Run::new(read);
    opening.opens_secure_objects = true;
    let opened = options.read_secure_values.then(|| expand_in(opening, entry.clone(), options));
    let mut expansion = expand_in(Run::new(read), entry, options);
    expansion.estate.with_secure_values = opened.map(|it| Box::new(it.estate));
    expansion
}

fn expand_in(run: Run<'_>, entry: Entry<'_>, options: &TemplateOptions) -> Expansion {
    let target = Target::of_entry(&entry.template, options);
    let span = entry.template.span.clone();
    let mut scope = Scope::new(&run, entry.template, target, entry.arguments);
    scope.file = entry.file;
    let mut deployed = deployment::deploy(&scope);
    if let Some(limit) = run.exhaustion() {
        run.unread(&entry.name, span.as_ref(), format_args!("{limit}; the rest was not expanded"));
        deployed.writes.truncate(run::limits::RESOURCES_KEPT);
    }
    let mut estate = Estate::default();
    estate.coverage.unread_templates = run.unread_templates.take();
    for write in deployed.writes {
        record(&mut estate, write, &entry.name);
    }
    Expansion {
        estate,
        gaps: run.gaps.take().into_iter().collect(),
        warnings: run.warnings.take().into_iter().collect(),
        linked_files: run.linked.take().into_keys().collect(),
        is_plan: false,
        entry: entry.name,
        outputs: redact::outputs(&deployed.outputs.unwrap_or_else(Value::null)),
    }
}

/// A variable of a template that needs no parameter and no target, with the gaps and the warnings.
pub fn variable_of(template: &Value, name: &str) -> (Value, Vec<Notice>, Vec<Notice>) {
    let run = Run::new(&crate::estate::json::read_value);
    let target = Target::of_entry(template, &TemplateOptions::default());
    let scope = Scope::new(&run, template.clone(), target, Arguments::default());
    deployment::report_unread(&scope);
    let value = scope.variable(name);
    let value = value.unwrap_or_else(|fault| context::Context::new(&scope).failed(template, fault));
    if let Some(limit) = run.exhaustion() {
        run.gap(template.span.as_ref(), limit);
    }
    (value, run.gaps.take().into_iter().collect(), run.warnings.take().into_iter().collect())
}

fn record(estate: &mut Estate, Write { id, body, declared }: Write, entry: &Arc<str>) {
    estate.declarations.insert(id.clone(), declared);
    let body = redact::resource(&id, &body);
    // A loop of unknown length may have no turn at all.
    let body = match (body.get(Document::CONDITION).or(body.get(Document::LOOP)), estate.open(&id))
    {
        (Some(condition), Some(earlier)) if !are_on_the_same_terms(&body, &earlier.body) => {
            perhaps_overwritten(condition, &body, &earlier.body)
        }
        _ => body,
    };
    let provenance = Provenance::Declared { entry: Arc::clone(entry) };
    estate.store.write(Resource { id, provenance, json: Json::Parsed(body) });
}

/// Whether both writes happen or neither does.
fn are_on_the_same_terms(later: &Value, earlier: &Value) -> bool {
    [Document::CONDITION, Document::LOOP].iter().all(|mark| later.get(mark) == earlier.get(mark))
}

/// What is left if a write may or may not replace an earlier one: only what both agree on.
fn perhaps_overwritten(condition: &Value, later: &Value, earlier: &Value) -> Value {
    let keys = later.members().chain(earlier.members()).map(|(key, _)| key);
    let member = |body: &Value, key| body.get(key).cloned().unwrap_or_else(Value::null);
    later.replaced_by(Value::object(keys.filter_map(|key| match key {
        "id" | "type" | "name" | "apiVersion" => Some((key, member(later, key))),
        // It exists for certain if the earlier write does.
        Document::CONDITION => earlier.get(key).map(|own| {
            (key, symbols::derived("or", &[condition.clone(), own.clone()], Shape::Any))
        }),
        Document::LOOP => earlier.get(key).map(|length| (key, length.clone())),
        _ => Some((key, symbols::either(condition, &member(later, key), &member(earlier, key)))),
    })))
}
