//! Follows a reference to its value, and the steps from there.

use super::context::Context;
use super::instances::Instances;
use super::scope::undeclared;
use super::values;
use crate::estate::{Cause, Data, Shape, Value};
use crate::template::run::{Evaluated, Fault, gather};
use crate::template::symbols;
use crate::terraform::block::after_apply;
use crate::terraform::syntax::Step;

impl Context<'_> {
    pub fn reference(&self, first: &str, steps: &[Step]) -> Evaluated {
        if let Some(value) = self.bound(first) {
            return self.traverse(value.clone(), steps);
        }
        let (name, rest) = self.next_name(first, steps)?;
        match first {
            "var" => self.traverse(self.variable(&name)?, rest),
            "local" => self.traverse(self.local(&name)?, rest),
            "path" => {
                self.traverse(self.evaluator.root.files.path(&name, &self.scope.module)?, rest)
            }
            "terraform" | "tofu" => self.traverse(setting(&name), rest),
            "module" => self.module(&name, rest),
            "data" => {
                let (own, rest) = self.next_name(first, rest)?;
                self.resource("data", &format!("{name}.{own}"), rest)
            }
            "ephemeral" => {
                let (own, rest) = self.next_name(first, rest)?;
                self.traverse(
                    after_apply(
                        &format!("{}ephemeral.{name}.{own}", self.scope.prefix),
                        Shape::NotNull,
                    ),
                    rest,
                )
            }
            _ => self.resource("resource", &format!("{first}.{name}"), rest),
        }
    }

    fn next_name<'s>(&self, first: &str, steps: &'s [Step]) -> Evaluated<(String, &'s [Step])> {
        match steps {
            [Step::Name(name), rest @ ..] => Ok((name.clone(), rest)),
            [Step::Index(key), rest @ ..] if let Some(name) = key.as_text() => {
                Ok((name.to_owned(), rest))
            }
            _ => Err(Fault::invalid(format!("`{first}` is not a value here"))),
        }
    }

    fn resource(&self, kind: &str, name: &str, steps: &[Step]) -> Evaluated {
        let declared =
            self.scope.module.declared(kind, name).ok_or_else(|| undeclared(kind, name))?;
        self.among(&*self.instances_of(declared)?, steps, |block, steps| {
            self.traverse(block.values.clone(), steps)
        })
    }

    /// Only the output that is asked for is evaluated, since two modules may each use some of the other's.
    fn module(&self, name: &str, steps: &[Step]) -> Evaluated {
        let declared =
            self.scope.module.declared("module", name).ok_or_else(|| undeclared("module", name))?;
        self.among(&*self.call(declared)?, steps, |scope, steps| match steps {
            [Step::Name(output), rest @ ..] => {
                self.traverse(self.outputs(*scope, name, Some(output))?, rest)
            }
            _ => self.traverse(self.outputs(*scope, name, None)?, steps),
        })
    }

    /// Takes steps from a repeated block. `from` takes them from one instance.
    fn among<T>(
        &self,
        all: &Instances<T>,
        steps: &[Step],
        from: impl Fn(&T, &[Step]) -> Evaluated,
    ) -> Evaluated {
        match (all, steps) {
            (Instances::One(only), _) => from(only, steps),
            // Where this does not fail, the instance is there.
            (Instances::Perhaps(only, _), [Step::Index(_), rest @ ..]) => {
                self.evaluator.may_fail.set(true);
                from(only, rest)
            }
            (Instances::Perhaps(_, all), _) => self.traverse(all.clone(), steps),
            (Instances::Counted(each), [Step::Splat, rest @ ..]) => {
                self.held(gather(each.iter().map(|it| from(it, rest)))?)
            }
            (_, [Step::Index(key), rest @ ..]) if let Some(one) = all.get(&self.value(key)?) => {
                from(one, rest)
            }
            (Instances::Counted(each), _) => {
                self.traverse(self.held(gather(each.iter().map(|it| from(it, &[])))?)?, steps)
            }
            (Instances::Keyed(each), _) => {
                let members = each.iter().map(|(key, it)| Ok((key, from(it, &[])?)));
                self.traverse(
                    self.held(Value::object(members.collect::<Evaluated<Vec<_>>>()?))?,
                    steps,
                )
            }
        }
    }

    pub fn traverse(&self, start: Value, steps: &[Step]) -> Evaluated {
        let (mut value, mut steps) = (start, steps);
        while let Some((step, rest)) = steps.split_first() {
            self.run().spend(0)?;
            let taken = match step {
                Step::Name(_) | Step::Index(_) => 0,
                Step::NameSplat => rest.iter().take_while(|it| matches!(it, Step::Name(_))).count(),
                Step::Splat => rest.len(),
            };
            let (of_each, after) = rest.split_at(taken);
            value = match step {
                Step::Name(name) => self.part(&value, &name.as_str().into())?,
                Step::Index(key) => self.part(&value, &self.value(key)?)?,
                Step::NameSplat | Step::Splat => self.run().step(|| self.splat(&value, of_each))?,
            };
            steps = after;
        }
        Ok(value)
    }

    fn splat(&self, value: &Value, steps: &[Step]) -> Evaluated {
        let items = match value.data() {
            Data::Null => &[],
            Data::Array(items) => &**items,
            Data::Unknown(_) => {
                let of_one = self.traverse(value.clone(), steps)?;
                return self.undecided("splat", &[of_one], Shape::NotNull);
            }
            _ => std::slice::from_ref(value),
        };
        self.held(gather(items.iter().map(|item| self.traverse(item.clone(), steps)))?)
    }

    /// A member or an item.
    pub fn part(&self, whole: &Value, key: &Value) -> Evaluated {
        let found = match whole.data() {
            _ if key.as_unknown().is_some() => {
                return self.undecided("item", &[key.clone(), whole.clone()], Shape::Any);
            }
            Data::Unknown(_) => None,
            Data::Object(members) => members.get(values::text(key)?.as_str()),
            Data::Array(items) => {
                usize::try_from(values::integer(key)?).ok().and_then(|it| items.get(it))
            }
            _ => return Err(values::refuse(whole, "an object or a list")),
        };
        match (found, values::rest_of(whole).or(whole.as_unknown().map(|_| whole))) {
            (Some(part), _) => {
                let mut part = part.clone();
                part.supplied_at = part
                    .supplied_at
                    .or_else(|| whole.supplied_at.clone().filter(|_| part.span.is_none()));
                Ok(part)
            }
            (None, Some(unknown)) => {
                self.evaluator.may_fail.set(true);
                Ok(part_of_unknown(unknown, key))
            }
            (None, None) => Err(Fault::invalid("a key or an index is not in its collection")),
        }
    }
}

/// An attribute keeps its name in the placeholder, underscores and all.
fn part_of_unknown(whole: &Value, key: &Value) -> Value {
    let is_name =
        |it: &&str| it.len() <= 60 && it.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let symbol =
        whole.as_unknown().and_then(|it| it.lone_symbol()).filter(|it| it.name().len() <= 200);
    match symbol.zip(key.as_str().filter(is_name)) {
        Some((symbol, name)) => {
            Value::symbol(&format!("{}:{name}", symbol.name()), symbol.cause.clone(), Shape::Any)
                .mentioning(symbol.mentions().to_vec())
        }
        None => symbols::part_of(whole, key),
    }
}

/// Of `terraform.NAME`.
fn setting(name: &str) -> Value {
    let stated = std::env::var("TF_WORKSPACE").ok().filter(|_| name == "workspace");
    stated.map(Value::from).unwrap_or_else(|| {
        let cause = Cause::new(
            format!("terraform.{name} is not known"),
            "Set TF_WORKSPACE, or scan a plan.",
        );
        Value::symbol(name, cause, if name == "workspace" { Shape::NotEmpty } else { Shape::Any })
    })
}
