//! Evaluates the JSON of a template: expressions in strings, and `copy` loops in objects.

use std::sync::Arc;

use super::run::{Evaluated, Fault, Run, gather, limits};
use super::scope::Scope;
use super::symbols;
use super::syntax::{self, Meaning};
use crate::estate::secrets::redact;
use crate::estate::{Cause, Data, Members, Shape, Unknown, Value, same_word};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binder {
    /// Of a resource or an output; `copyIndex()` with no name means this one.
    ResourceLoop,
    PropertyLoop,
    Lambda,
    FunctionParameter,
    /// The parameter whose default this is.
    Default,
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub binder: Binder,
    pub name: Arc<str>,
    pub value: Value,
}

/// Where an expression stands: its template, and the loops and lambdas around it.
#[derive(Clone)]
pub struct Context<'a> {
    pub scope: &'a Scope<'a>,
    pub bindings: Vec<Binding>,
    /// How many of the scope's `evaluators` have had their turn at the text.
    pass: usize,
    /// In a loop or a function, where going on after a limit would reach it again and again.
    stops_at_limits: bool,
}

/// The indexes of a `copy` loop.
pub enum Indexes {
    Counted(i64),
    /// One unknown index stands for all.
    Unknown {
        count: Value,
        index: Value,
    },
}

impl<'a> Context<'a> {
    pub fn new(scope: &'a Scope<'a>) -> Self {
        Self::among(scope, scope.bindings.clone())
    }

    pub fn among(scope: &'a Scope<'a>, bindings: Vec<Binding>) -> Self {
        Self { scope, bindings, pass: 0, stops_at_limits: false }
    }

    /// The scope whose parameters, variables and `resourceGroup()` an expression here refers to.
    pub fn home(&self) -> &'a Scope<'a> {
        self.scope.evaluators.get(self.pass).copied().unwrap_or(self.scope)
    }

    fn passes_to_come(&self) -> usize {
        self.scope.evaluators.len() - self.pass
    }

    pub fn run(&self) -> &'a Run<'a> {
        self.scope.run
    }

    pub fn with(&self, binder: Binder, name: &str, value: Value) -> Self {
        let mut inner = self.clone();
        inner.bindings.push(Binding { binder, name: name.into(), value });
        inner
    }

    /// The innermost binding that `accepts` takes.
    pub fn bound(&self, accepts: impl Fn(&Binding) -> bool) -> Option<Value> {
        self.bindings.iter().rfind(|binding| accepts(binding)).map(|binding| binding.value.clone())
    }

    /// All that an expression here can depend on, to name a symbol after.
    pub fn identity(&self) -> Value {
        let bound = self.bindings.iter().map(|binding| binding.value.clone());
        Value::array(bound.chain([self.home().identity.as_str().into()]))
    }

    /// The value of a piece of template. What fails is unknown, and reported.
    pub fn value(&self, source: &Value) -> Value {
        self.evaluate(source, true).unwrap_or_else(|fault| self.failed(source, fault))
    }

    /// The value of the body of a loop or a function, which ends at the first limit.
    pub fn body(mut self, source: &Value) -> Evaluated {
        self.stops_at_limits = true;
        self.evaluate(source, true)
    }

    /// The value of a member, unless it is absent or null.
    pub fn member(&self, source: &Value, key: &str) -> Option<Value> {
        source.get(key).map(|member| self.value(member)).filter(|value| !value.is_null())
    }

    fn evaluate(&self, source: &Value, has_loops: bool) -> Evaluated {
        let evaluated = self.run().step(|| match source.data() {
            Data::Text(text) => self.string(text, source),
            Data::Array(items) => {
                let items = gather(items.iter().map(|item| self.evaluate(item, has_loops)))?;
                Ok(source.replaced_by(items))
            }
            // A template inside a policy definition is data: its loops are not ours to run.
            Data::Object(members) => {
                let has_loops = has_loops && !members.contains_key("contentVersion");
                let object = self.object(members, has_loops)?.into();
                self.run().hold(&object)?;
                Ok(source.replaced_by(object))
            }
            _ => Ok(source.clone()),
        });
        evaluated.or_else(|fault| self.recover(source, fault))
    }

    fn recover(&self, source: &Value, fault: Fault) -> Evaluated {
        match fault {
            Fault::Limit(_) if self.stops_at_limits => Err(fault),
            _ => Ok(self.failed(source, fault)),
        }
    }

    fn string(&self, text: &str, source: &Value) -> Evaluated {
        let value = match syntax::meaning(text) {
            Meaning::Literal => return Ok(source.clone()),
            Meaning::Escaped(literal) => {
                self.run().spend(literal.len())?;
                source.replaced_by(literal.into())
            }
            Meaning::Expression(expression) => {
                self.run().spend(expression.len())?;
                supplied_to(self.expression(&syntax::parse(expression)?)?, source)
            }
        };
        match self.passes_to_come() {
            0 => Ok(value),
            _ => Self { pass: self.pass + 1, ..self.clone() }.evaluate(&value, true),
        }
    }

    fn object(&self, members: &Members, has_loops: bool) -> Evaluated<Members> {
        let mut evaluated = Members::with_capacity_and_hasher(members.len(), Default::default());
        for (key, member) in members {
            self.run().spend(key.len())?;
            if has_loops && same_word(key, "copy") && self.is_loop_list(member) {
                for entry in member.items() {
                    let items = self.repeat(entry, Binder::PropertyLoop);
                    let items = items.or_else(|fault| self.recover(entry, fault))?;
                    evaluated.insert(self.loop_name(entry).into(), items.at(entry.span.clone()));
                }
                continue;
            }
            let key = match syntax::meaning(key) {
                Meaning::Literal => key.clone(),
                _ => {
                    let key = self.value(&Value::from(key.as_str()).at(member.span.clone()));
                    key.label().ok_or_else(|| Fault::invalid("a key must be text"))?.into()
                }
            };
            evaluated.insert(key, self.evaluate(member, has_loops)?);
        }
        Ok(evaluated)
    }

    /// Whether the value of a `copy` key is loops, and not data that happens to have that name.
    fn is_loop_list(&self, copy: &Value) -> bool {
        // Each pass takes one bracket off.
        let escape = "[".repeat(self.passes_to_come() + 2);
        copy.as_array().is_some_and(|entries| {
            entries.iter().all(|entry| {
                ["name", "count", "input"].iter().all(|key| entry.get(key).is_some())
                    && !entry.get_str("count").is_some_and(|count| count.starts_with(&escape))
            })
        })
    }

    pub fn loop_name(&self, copy: &Value) -> String {
        let name = self.member(copy, "name");
        name.as_ref().and_then(Value::label).unwrap_or_default().into_owned()
    }

    /// The array that a loop with an `input` makes.
    pub fn repeat(&self, copy: &Value, binder: Binder) -> Evaluated {
        let name = self.loop_name(copy);
        let input = copy.get("input").ok_or_else(|| Fault::invalid("the loop has no `input`"))?;
        let item = |index: Value| self.with(binder, &name, index).body(input);
        match self.indexes(copy)? {
            Indexes::Counted(count) => gather((0..count).map(|index| item(index.into()))),
            Indexes::Unknown { count, index } => {
                let any_item = self.run().quietly(|| item(index))?;
                self.run().spend(any_item.size())?;
                Ok(symbols::derived("copy", &[count, any_item], Shape::NotNull))
            }
        }
    }

    pub fn indexes(&self, copy: &Value) -> Evaluated<Indexes> {
        let count = self.member(copy, "count").unwrap_or_else(Value::null);
        match count.as_int().or_else(|| count.as_str()?.trim().parse().ok()) {
            Some(count @ 0..=limits::LOOP_LENGTH) => Ok(Indexes::Counted(count)),
            Some(1..) => {
                Err(Fault::Limit(format!("a loop is longer than {}", limits::LOOP_LENGTH)))
            }
            None if count.as_unknown().is_some() => {
                // Loops of the same length share an index, so that their resources find each other.
                let depth = self.bindings.len().into();
                let index = symbols::derived("index", &[count.clone(), depth], Shape::Segment);
                Ok(Indexes::Unknown { count, index })
            }
            _ => Err(Fault::invalid("a loop's `count` must be an integer of 0 or more")),
        }
    }

    /// Reports a fault, and gives the unknown value that takes the place of `source`.
    pub fn failed(&self, source: &Value, fault: Fault) -> Value {
        let span = source.span.as_ref();
        let reason = match fault {
            Fault::Invalid(message) => {
                self.run().warn(span, format_args!("{message}; the value is taken as unknown"));
                message
            }
            // The end of the whole expansion is reported once, by whoever started it.
            Fault::Limit(message) if self.run().exhaustion().is_some() => {
                let cause = Cause::new(message, "Split the template.");
                return Value::symbol("unevaluated", cause, Shape::Any);
            }
            Fault::Limit(message) => {
                self.run().gap(span, &message);
                message
            }
            Fault::Undecided => "it depends on an unknown value".to_owned(),
        };
        let place = span.map_or(String::new(), |span| format!(" at {}", span.location()));
        let cause = Cause::new(reason, format!("Correct the expression{place}."));
        let text = source.as_str().map_or_else(Value::null, Value::from);
        placed(symbols::named_after("error", &[text, self.identity()], cause, Shape::Any), source)
    }
}

/// Puts a value in the place of its expression, and remembers where it came from.
pub fn supplied_to(mut value: Value, source: &Value) -> Value {
    value.supplied_at = value.supplied_at.or(value.span.take().map(Arc::new));
    placed(value, source)
}

/// Reports quote a value's place, and an expression can spell out more than its value shows.
fn placed(value: Value, source: &Value) -> Value {
    let is_plain = value.is_known() && value.depth() == 0;
    let is_secret = |unknown: &Unknown| unknown.symbols().any(|it| it.cause == Cause::secret());
    let is_quotable = is_plain
        || !(value.first_unknown().is_some_and(is_secret)
            || source.as_str().is_some_and(redact::hints_at_secret));
    value.at(if is_quotable {
        source.span.clone()
    } else {
        source.span.as_ref().map(Span::key_only)
    })
}
