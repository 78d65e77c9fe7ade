//! One template being deployed: its parameters, variables and functions.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::context::{Binding, Context};
use super::declaration::Declarations;
use super::deployment::Write;
use super::parameters::{self, Arguments};
use super::run::{Evaluated, Fault, Memo, Run};
use super::target::Target;
use crate::estate::{ResourceId, Value};

pub struct Scope<'a> {
    pub run: &'a Run<'a>,
    pub template: Value,
    pub target: Target,
    /// The file that holds the template, unless it came from standard input.
    pub file: Option<&'a Path>,
    /// The template that deploys this one.
    pub parent: Option<&'a Scope<'a>>,
    /// The scopes that evaluate this template's text before it does itself, outermost first.
    /// A parent evaluates all of a template in outer scope, and `[[` saves text for the next.
    pub evaluators: Vec<&'a Scope<'a>>,
    /// The loops of those scopes around this template.
    pub bindings: Vec<Binding>,
    /// Tells this deployment's symbols from those of any other; empty for the entry template.
    pub identity: String,
    pub declarations: Declarations,
    /// What the template has written so far.
    pub writes: RefCell<Vec<Write>>,
    /// The ids of those writes that happen whenever the template is deployed.
    pub surely_written: RefCell<HashSet<ResourceId>>,
    arguments: Arguments,
    parameters: HashMap<String, Definition>,
    variables: HashMap<String, Definition>,
}

struct Definition {
    name: String,
    source: Value,
    value: RefCell<Memo<Value>>,
}

fn definitions(entries: impl Iterator<Item = (String, Value)>) -> HashMap<String, Definition> {
    let define = |(name, source): (String, Value)| {
        (name.to_lowercase(), Definition { name, source, value: RefCell::default() })
    };
    entries.map(define).collect()
}

impl<'a> Scope<'a> {
    pub fn new(run: &'a Run<'a>, template: Value, target: Target, arguments: Arguments) -> Self {
        let section = |name| {
            let members = template.get(name).into_iter().flat_map(Value::members);
            members.map(|(name, source)| (name.to_owned(), source.clone()))
        };
        // Each entry of a `copy` at the root of `variables` defines an array of its own.
        let loops = template.get("variables").and_then(|variables| variables.get("copy"));
        let loops = loops.map_or(&[][..], Value::items).iter().filter_map(|entry| {
            Some((
                entry.get_str("name")?.to_owned(),
                Value::object([("copy", Value::array([entry.clone()]))]),
            ))
        });
        Self {
            parameters: definitions(section("parameters")),
            variables: definitions(section("variables").chain(loops)),
            run,
            template,
            target,
            file: None,
            parent: None,
            evaluators: Vec::new(),
            bindings: Vec::new(),
            identity: String::new(),
            declarations: Declarations::default(),
            writes: RefCell::default(),
            surely_written: RefCell::default(),
            arguments,
        }
    }

    /// This scope and those that deploy it.
    pub fn ancestry(&self) -> impl Iterator<Item = &Scope<'a>> {
        std::iter::successors(Some(self), |scope| scope.parent)
    }

    pub fn parameter(&self, name: &str) -> Evaluated {
        self.look_up(&self.parameters, "parameter", name, |definition| {
            parameters::bind(self, &definition.name, &definition.source, &self.arguments)
        })
    }

    pub fn variable(&self, name: &str) -> Evaluated {
        self.look_up(&self.variables, "variable", name, |definition| {
            let value = Context::new(self).value(&definition.source);
            let is_written_out =
                self.template.get("variables").and_then(|all| all.get(name)).is_some();
            value.get(name).filter(|_| !is_written_out).cloned().unwrap_or(value)
        })
    }

    /// The declaration of the user function `namespace.name`.
    pub fn function(&self, qualified_name: &str) -> Option<&Value> {
        let (namespace, name) = qualified_name.rsplit_once('.')?;
        let groups = self.template.get("functions")?.items().iter();
        groups
            .filter(|group| {
                group.get_str("namespace").is_some_and(|it| it.eq_ignore_ascii_case(namespace))
            })
            .find_map(|group| group.get("members")?.get(name))
    }

    fn look_up(
        &self,
        definitions: &HashMap<String, Definition>,
        kind: &str,
        name: &str,
        compute: impl FnOnce(&Definition) -> Value,
    ) -> Evaluated {
        let definition = definitions.get(&name.to_lowercase());
        let definition =
            definition.ok_or_else(|| Fault::invalid(format!("no {kind} is named `{name}`")))?;
        Memo::get(&definition.value, || self.run.aloud(|| compute(definition)))
            .ok_or_else(|| Fault::Limit(format!("{kind} `{name}` depends on itself, in a cycle")))
    }
}
