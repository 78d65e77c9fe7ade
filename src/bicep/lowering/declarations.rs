//! Lowers resources and modules.

use indexmap::IndexSet;
use itertools::Itertools;

use super::names::{Kind, Symbol};
use super::values::{member_span, turn};
use super::{Arm, Env, Lowered, Lowering, bracketed, call, quoted};
use crate::bicep::syntax::{Declaration, Expression, Form, Step};
use crate::estate::Value;

/// The members that say where a resource goes and when, and are no part of it.
const DIRECTIVES: &[&str] = &["dependsOn", "name", "parent", "scope"];

/// A declaration in one turn of its loop.
#[derive(Clone)]
pub struct Instance<'a> {
    pub declaration: &'a Declaration,
    pub index: Option<Arm>,
    /// That of its members.
    pub env: Env<'a>,
}

impl Instance<'_> {
    /// Whether it stands for all turns.
    pub fn is_collection(&self) -> bool {
        self.declaration.over.is_some() && self.index.is_none()
    }

    pub fn symbol(&self) -> Arm {
        let symbol = &self.declaration.symbol;
        self.index
            .as_ref()
            .map_or(quoted(symbol), |index| format!("format('{symbol}[{{0}}]', {index})"))
    }
}

impl<'a> Lowering<'a> {
    /// The resource or module that an access starts with, and the steps that are left.
    pub(super) fn instance(
        &mut self,
        env: &Env<'a>,
        start: &'a Expression,
        mut steps: &'a [Step],
    ) -> Lowered<Option<(Instance<'a>, &'a [Step])>> {
        let all = &self.own.statements.declarations;
        let symbol = match (&start.bare().form, self.behind_variable(env, start)) {
            (_, Some((env, value))) => return self.steps_after(&env, value, steps),
            (Form::Access(..), _) => return self.steps_after(env, start, steps),
            (Form::Name(name), _) if env.locals.iter().all(|it| it.0 != name) => {
                self.symbol(env, name, Kind::Variable)
            }
            _ => None,
        };
        let Some(mut declaration) = symbol.and_then(|it| {
            if let Symbol::Declaration(symbol) = it { all.get(symbol) } else { None }
        }) else {
            return Ok(None);
        };
        while let [Step::Child(name), rest @ ..] = steps
            && let Some(child) = all.get(&format!("{}::{name}", declaration.symbol))
        {
            (declaration, steps) = (child, rest);
        }
        let index = match steps {
            [Step::Key { key, is_from_end: false, .. }, rest @ ..]
                if declaration.over.is_some() =>
            {
                steps = rest;
                Some(self.expression(env, key)?)
            }
            _ => None,
        };
        Ok(Some((self.turn_of(env, declaration, index)?, steps)))
    }

    /// The same where the start is in parentheses or in a variable, if that is just a resource.
    fn steps_after(
        &mut self,
        env: &Env<'a>,
        inner: &'a Expression,
        steps: &'a [Step],
    ) -> Lowered<Option<(Instance<'a>, &'a [Step])>> {
        let found = self.guarded(env, inner.range.start, |it| it.just_a_resource(env, inner))?;
        Ok(found.filter(|it| !it.is_collection() || steps.is_empty()).map(|it| (it, steps)))
    }

    fn just_a_resource(
        &mut self,
        env: &Env<'a>,
        written: &'a Expression,
    ) -> Lowered<Option<Instance<'a>>> {
        let found = match &written.bare().form {
            Form::Access(start, steps) => self.instance(env, start, steps)?,
            _ => self.instance(env, written, &[])?,
        };
        Ok(found.filter(|(_, rest)| rest.is_empty()).map(|(instance, _)| instance))
    }

    pub(super) fn resource_at(
        &mut self,
        env: &Env<'a>,
        written: &'a Expression,
    ) -> Lowered<Instance<'a>> {
        let found = self.just_a_resource(env, written)?;
        found.map_or_else(
            || self.refuse(env, written, "azresil cannot tell which resource or scope this is"),
            Ok,
        )
    }

    /// The value of one of the file's own variables, if the expression just names one.
    pub(super) fn behind_variable(
        &self,
        env: &Env<'a>,
        written: &'a Expression,
    ) -> Option<(Env<'a>, &'a Expression)> {
        let Form::Name(name) = &written.bare().form else { return None };
        let is_hidden = env.locals.iter().any(|it| it.0 == name)
            || matches!(self.symbol(env, name, Kind::Variable), Some(Symbol::Declaration(_)));
        let value =
            self.file(env).statements.variables.get(name).filter(|_| !is_hidden)?.value.as_ref()?;
        Some((Env { owner: env.owner, ..Env::of(env.file) }, value))
    }

    /// Whatever uses the instance depends on it. An existing resource is not waited for, but what it
    /// is found by and what it depends on are.
    pub(super) fn turn_of(
        &mut self,
        user: &Env<'a>,
        declaration: &'a Declaration,
        index: Option<Arm>,
    ) -> Lowered<Instance<'a>> {
        self.note_reference(user, Symbol::Declaration(&declaration.symbol));
        let mut env = Env { owner: user.owner, holder: Some(&declaration.symbol), ..Env::of(0) };
        if let Some((over, index)) = declaration.over.as_ref().zip(index.clone()) {
            let outside = Env { holder: declaration.holder(), ..env.clone() };
            env = turn(&env, over, &self.expression(&outside, &over.collection)?, index);
        }
        Ok(Instance { declaration, index, env })
    }

    /// A nested resource is deployed only if its holder is.
    pub(super) fn condition(&mut self, instance: &Instance<'a>) -> Lowered<Option<Arm>> {
        let holders = std::iter::successors(Some(instance.declaration), |it| self.holder_of(it));
        let written = holders.filter_map(|it| it.condition.as_ref()).collect_vec();
        let all = written.into_iter().rev().map(|it| self.expression(&instance.env, it));
        Ok(all
            .collect::<Lowered<Vec<_>>>()?
            .into_iter()
            .reduce(|outer, inner| call("and", [outer, inner])))
    }

    /// The version of an Azure type is a date.
    pub(super) fn is_of_extension(&self, declaration: &'a Declaration) -> bool {
        self.own.statements.has_extensions
            && !self.type_and_version(declaration).1.starts_with("20")
    }

    /// In the compiler's order, which decides between two writes of one resource.
    pub(super) fn resources(&mut self) -> Lowered<Vec<(&'a str, Value)>> {
        let all = self.own.statements.declarations.values();
        let mut resources = Vec::new();
        for declaration in all.sorted_by_key(|it| (it.holder().is_none(), it.is_module)) {
            let user = Env { owner: Some(Symbol::Declaration(&declaration.symbol)), ..Env::of(0) };
            let instance = self.turn_of(
                &user,
                declaration,
                declaration.over.as_ref().map(|_| call("copyIndex", [])),
            )?;
            if let Some(awaited) = declaration.member("dependsOn") {
                self.expression(&instance.env, &awaited.value)?;
            }
            if !declaration.is_existing {
                resources.push((declaration.symbol.as_str(), self.resource(&instance)?));
            }
        }
        Ok(resources)
    }

    fn resource(&mut self, instance: &Instance<'a>) -> Lowered<Value> {
        let Instance { declaration, env, .. } = instance;
        let (head, (resource_type, version)) =
            (self.own.span(&declaration.head), self.type_and_version(declaration));
        let mut members = vec![("type", resource_type.into()), ("apiVersion", version.into())];
        if self.is_of_extension(declaration) {
            return Ok(Value::object([("extension", true.into())]).at(Some(head)));
        }
        if let Some(over) = &declaration.over {
            let outside = Env { owner: env.owner, holder: declaration.holder(), ..Env::of(0) };
            let count = bracketed(&call("length", [self.expression(&outside, &over.collection)?]));
            let copy = [
                ("name", declaration.symbol.as_str().into()),
                ("count", count.at(Some(head.clone()))),
            ];
            members.push(("copy", Value::object(copy)));
        }
        members.extend(self.condition(instance)?.map(|it| ("condition", bracketed(&it))));
        members.extend(self.scope_members(instance)?);
        if declaration.is_module {
            members.push(("properties", self.module(instance, &head)?));
        }
        let placed =
            members.into_iter().map(|(key, value)| (key.to_owned(), value.at(Some(head.clone()))));
        let name = ("name".to_owned(), self.written_name(instance)?);
        let is_own = |key: Option<&str>| {
            !declaration.is_module && key.is_none_or(|it| !DIRECTIVES.contains(&it))
        };
        let body = self.object(env, declaration.members.iter().filter(|it| is_own(it.name())))?;
        let own = body.members().map(|(key, value)| (key.to_owned(), value.clone()));
        Ok(Value::object(placed.chain([name]).chain(own)).at(Some(head.clone())))
    }

    fn written_name(&mut self, instance: &Instance<'a>) -> Lowered<Value> {
        let written = instance.declaration.member("name");
        let place = written
            .map_or(self.own.span(&instance.declaration.head), |it| member_span(self.own, it));
        Ok(match (self.name_of_child(instance)?, written) {
            (Some(whole), _) => bracketed(&whole).at(Some(place)),
            (None, Some(name)) => self.value(&instance.env, &name.value, &place)?,
            (None, None) => bracketed(&self.own_name(instance)?).at(Some(place)),
        })
    }

    pub(super) fn with_dependencies(&self, resources: Vec<(&'a str, Value)>) -> Value {
        Value::object(resources.into_iter().map(|(symbol, resource)| {
            let (mut reached, mut awaited) =
                (IndexSet::from([Symbol::Declaration(symbol)]), Vec::new());
            for at in 0.. {
                let Some(next) = reached.get_index(at).copied() else { break };
                match next {
                    Symbol::Declaration(other) if at > 0 && !self.is_existing(other) => {
                        awaited.push(other)
                    }
                    _ => reached.extend(self.refers_to.get(&next).into_iter().flatten()),
                }
            }
            (
                symbol,
                resource
                    .with("dependsOn", Value::array(awaited.into_iter().sorted().map(Value::from))),
            )
        }))
    }

    fn is_existing(&self, symbol: &str) -> bool {
        self.own.statements.declarations.get(symbol).is_some_and(|it| it.is_existing)
    }
}
