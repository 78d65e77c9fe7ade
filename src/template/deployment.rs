//! Deploys a template on paper: the resources that it writes, in order, and its outputs.

use std::collections::HashSet;
use std::rc::Rc;

use super::context::{Binder, Context};
use super::declaration::{Declaration, Declarations, Presence, Progress};
use super::functions::{ids, unique_string};
use super::parameters::{Arguments, Type};
use super::run::{Evaluated, Fault, Memo, limits};
use super::scope::Scope;
use super::{UNREAD, link, slurm_workspace, symbols};
use crate::estate::{Cause, Document, ResourceId, Shape, Value, as_flag, is_among, names};

/// Keys that steer the deployment and are no part of the resource.
const DIRECTIVES: &[&str] = &[
    "comments",
    "condition",
    "copy",
    "dependsOn",
    "existing",
    "id",
    "metadata",
    "name",
    "resourceGroup",
    "resources",
    "scope",
    "subscriptionId",
    "type",
];

#[derive(Default)]
pub struct Deployed {
    pub writes: Vec<Write>,
    /// `None` if the template could not be read.
    pub outputs: Option<Value>,
}

#[derive(Clone)]
pub struct Write {
    pub id: ResourceId,
    pub body: Value,
    pub declared: names::Declaration,
}

impl Write {
    /// Marks the write as part of a declaration that may not be deployed, or may be many times.
    fn within(mut self, declaration: &Declaration) -> Self {
        self.declared.places.extend(declaration.source.span.clone());
        self.declared.symbols.extend(declaration.symbol.clone());
        if let Presence::If(condition) = &declaration.presence {
            let both = match self.body.get(Document::CONDITION) {
                Some(own) if own != condition => {
                    symbols::derived("and", &[own.clone(), condition.clone()], Shape::Any)
                }
                _ => condition.clone(),
            };
            self.body = self.body.with(Document::CONDITION, both);
        }
        if let Some(length) = &declaration.loop_length {
            self.body = self.body.with(Document::LOOP, length.clone());
        }
        self
    }
}

pub fn report_unread(scope: &Scope<'_>) {
    let problems = scope.template.get(UNREAD).into_iter().flat_map(Value::items);
    problems
        .filter_map(Value::as_str)
        .for_each(|it| scope.run.gap(scope.template.span.as_ref(), it));
}

pub fn deploy(scope: &Scope<'_>) -> Deployed {
    report_unread(scope);
    Declarations::from_scope(scope).iter().for_each(|declaration| carry_out(scope, declaration));
    Deployed { outputs: Some(outputs(scope)), writes: scope.writes.take() }
}

/// Makes the writes of a declaration, once, and after those of what it depends on.
pub fn carry_out(scope: &Scope<'_>, declaration: &Rc<Declaration>) {
    scope.run.aloud(|| carry_out_for(&mut Vec::new(), scope, declaration));
}

/// Each of `waiting` depends for certain on the next, and the last on `declaration`.
fn carry_out_for(
    waiting: &mut Vec<Rc<Declaration>>,
    scope: &Scope<'_>,
    declaration: &Rc<Declaration>,
) {
    let span = declaration.source.span.as_ref();
    if waiting.iter().any(|other| Rc::ptr_eq(other, declaration)) {
        let id = declaration.id();
        scope.run.gap(span, format_args!("{} depends on itself, in a cycle", id.name()));
    }
    if matches!(declaration.presence, Presence::Never)
        || declaration.progress.get() != Progress::Waiting
    {
        return;
    }
    declaration.progress.set(Progress::Begun);
    waiting.push(Rc::clone(declaration));
    let ordered = scope.run.step(|| {
        for found in dependencies(scope, declaration) {
            scope.run.spend(found.len())?;
            match found.as_slice() {
                [only] if only.is_certain() => carry_out_for(waiting, scope, only),
                several => several.iter().for_each(|dependency| carry_out(scope, dependency)),
            }
        }
        Ok(Value::null())
    });
    waiting.pop();
    match ordered {
        _ if scope.run.exhaustion().is_some() => return,
        Err(Fault::Limit(limit)) => scope.run.gap(span, limit),
        _ => {}
    }
    let writes = match declaration.is_deployment() {
        true => deployed(scope, declaration).map(|it| it.writes.clone()).unwrap_or_default(),
        false => vec![write(scope, declaration)],
    };
    for write in writes.into_iter().map(|write| write.within(declaration)) {
        if write.body.get(Document::CONDITION).is_none() {
            scope.surely_written.borrow_mut().insert(write.id.clone());
        }
        scope.writes.borrow_mut().push(write);
    }
    declaration.progress.set(Progress::Done);
}

/// Whether `dependsOn` puts a declaration after the expression that is being evaluated.
pub fn comes_later(scope: &Scope<'_>, declaration: &Rc<Declaration>) -> Evaluated<bool> {
    let (mut pending, mut seen) = (vec![Rc::clone(declaration)], HashSet::new());
    while let Some(next) = pending.pop() {
        scope.run.spend(0)?;
        if next.is_under_way() {
            return Ok(true);
        }
        let is_deployed = !matches!(next.presence, Presence::Never);
        if is_deployed && next.progress.get() == Progress::Waiting && seen.insert(Rc::as_ptr(&next))
        {
            pending.extend(dependencies(scope, &next).flatten());
        }
    }
    Ok(false)
}

/// What each entry of `dependsOn` may mean.
fn dependencies(
    scope: &Scope<'_>,
    declaration: &Declaration,
) -> impl Iterator<Item = Vec<Rc<Declaration>>> {
    let context = declaration.context(scope);
    let names = scope.run.quietly(|| context.member(&declaration.source, "dependsOn"));
    let names = names.iter().flat_map(Value::items).cloned().collect::<Vec<_>>();
    names.into_iter().filter_map(|name| {
        let name = name.label()?;
        // In outer scope, `resourceId()` gives an id in the parent's group.
        let in_any_group = || scope.declarations.named(ResourceId::new(&name).provider_path()?);
        scope.declarations.named(&name).or_else(in_any_group)
    })
}

fn write(scope: &Scope<'_>, declaration: &Declaration) -> Write {
    let (source, id) = (&declaration.source, declaration.id());
    let context = declaration.context(scope);
    let resource_type = Value::from(declaration.resource_type.as_str());
    let identity = [
        ("id", id.as_str().into()),
        ("type", resource_type.at(source.get("type").and_then(|written| written.span.clone()))),
        ("name", declaration.name.clone()),
    ];
    let rest = source.members().filter(|(key, _)| !is_among(key, DIRECTIVES));
    let rest = rest.map(|(key, member)| (key, context.value(member)));
    let body = source.replaced_by(Value::object(identity.into_iter().chain(rest)));
    if let Some(location) = body.get("location")
        && declaration.resource_type.eq_ignore_ascii_case(ids::RESOURCE_GROUP)
    {
        scope.run.group_locations.borrow_mut().insert(id.clone(), location.clone());
    }
    // Parts that are shared now are written out one by one later.
    let body = match scope.run.spend(body.size()) {
        Ok(()) => body,
        Err(fault) => body.with("properties", context.failed(source, fault)),
    };
    if scope.run.exhaustion().is_none() {
        scope.run.states.borrow_mut().add_write(&id, &body);
    }
    Write { id, body, declared: names::Declaration::default() }
}

fn outputs(scope: &Scope<'_>) -> Value {
    let context = Context::new(scope);
    let declared = scope.template.get("outputs").into_iter().flat_map(Value::members);
    Value::object(declared.filter_map(|(name, output)| {
        let condition = context.member(output, "condition");
        if condition.as_ref().and_then(as_flag) == Some(false) {
            return None;
        }
        let value = match output.get("copy") {
            Some(copy) => context
                .repeat(copy, Binder::ResourceLoop)
                .unwrap_or_else(|fault| context.failed(copy, fault)),
            None => context.member(output, "value").unwrap_or_else(Value::null),
        };
        let symbol_name = format!("{name}-output{}", scope.identity);
        scope.run.spend(value.size()).ok()?;
        Some((name, Type::new(&scope.template, output).conceal(scope.run, &symbol_name, &value)))
    }))
}

/// The result of a nested deployment, which is expanded once.
pub fn deployed(scope: &Scope<'_>, declaration: &Declaration) -> Evaluated<Rc<Deployed>> {
    Memo::get(&declaration.deployed, || Rc::new(nested(scope, declaration).unwrap_or_default()))
        .ok_or_else(|| Fault::Limit("a deployment needs its own outputs, in a cycle".to_owned()))
}

fn nested(scope: &Scope<'_>, declaration: &Declaration) -> Option<Deployed> {
    let (context, source) = (declaration.context(scope), &declaration.source);
    let name = declaration.id().name().to_owned();
    let unread = |problem: &str| {
        scope.run.unread(
            &name,
            source.span.as_ref(),
            format_args!("deployment {name} was not expanded: {problem}"),
        );
    };
    if scope.ancestry().count() > limits::DEPLOYMENT_DEPTH {
        unread(&format!("deployments nest more than {} deep", limits::DEPLOYMENT_DEPTH));
        return None;
    }
    // A template that is written in place is left as it is, since its expressions may be its own.
    let nothing = Value::null();
    let written = source.get("properties").unwrap_or(&nothing);
    let computed = written.as_str().map(|_| context.value(written));
    let property = |key| match &computed {
        Some(properties) => properties.get(key).filter(|value| !value.is_null()).cloned(),
        None => context.member(written, key),
    };
    let in_place = written.get("template").filter(|template| template.as_object().is_some());
    let inline = in_place.cloned().or_else(|| property("template"));
    let inline = inline.filter(|template| template.as_object().is_some());
    let (template, linked_file) = match (inline, property("templateLink")) {
        (Some(template), _) => (template, None),
        (None, Some(link)) => link::follow(scope, &link, "resources")
            .map(|(path, template)| (template, Some(path)))?,
        (None, None) => {
            unread(written.get_str(UNREAD).unwrap_or("its template is not known"));
            return None;
        }
    };
    let mut arguments = Arguments::default();
    if let Some(link) = property("parametersLink") {
        let file = link::follow(scope, &link, "parameters")
            .and_then(|(_, file)| file.get("parameters").cloned());
        let cause = Cause::new(
            "a linked parameter file was not found",
            "Put that file beside the template.",
        );
        arguments.extend(
            &file.unwrap_or_else(|| symbols::named_after("parameters", &[link], cause, Shape::Any)),
        );
    }
    arguments.extend(&property("parameters").unwrap_or_else(Value::null));
    // Each deployment sets up definitions of its own.
    let definitions =
        ["parameters", "variables"].map(|key| template.get(key).and_then(Value::as_object));
    let definitions: usize = definitions.into_iter().flatten().map(|all| all.len()).sum();
    scope.run.spend(definitions * limits::BYTES_A_STEP).ok()?;
    let target =
        declaration.target.clone().entered(&context, &scope.target, source, &declaration.name);
    let mut inner = Scope::new(scope.run, template, target, arguments);
    inner.parent = Some(scope);
    inner.file = linked_file.as_deref().or(scope.file);
    if in_place.is_some() {
        inner.evaluators.clone_from(&scope.evaluators);
        inner.bindings.clone_from(&scope.bindings);
        if is_outer(scope, property("expressionEvaluationOptions").as_ref()) {
            inner.evaluators.push(scope);
            inner.bindings.clone_from(&declaration.bindings);
        }
    }
    inner.identity = unique_string(&format!("{}{}", scope.identity, declaration.id().key()));
    let mut deployed = deploy(&inner);
    slurm_workspace::mark_server(&name, &mut deployed);
    Some(deployed)
}

/// Inline templates are evaluated in outer scope by default, but not from languageVersion 2.0 on.
fn is_outer(parent: &Scope<'_>, options: Option<&Value>) -> bool {
    match options.and_then(|options| options.get_str("scope")) {
        Some(scope) if !scope.eq_ignore_ascii_case("NotSpecified") => {
            scope.eq_ignore_ascii_case("outer")
        }
        _ => parent.template.get("languageVersion").is_none(),
    }
}
