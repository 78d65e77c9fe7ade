//! Evaluates expressions.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;

use super::scope::{Evaluator, Scope, ScopeId};
use super::{functions, operators, values};
use crate::estate::{Cause, Doubt, Members, Shape, Value};
use crate::source::Span;
use crate::template::run::{Evaluated, Fault, Run, gather, limits};
use crate::template::symbols;
use crate::terraform::syntax::{Attribute, BinaryOperator, Expression, For, Loop, Part};

/// Where an expression stands.
#[derive(Clone)]
pub struct Context<'a> {
    pub evaluator: &'a Evaluator<'a>,
    pub id: ScopeId,
    pub scope: Rc<Scope>,
    /// The innermost of the names that loops, `count` and `for_each` bind.
    binding: Option<Rc<Binding>>,
}

struct Binding {
    name: String,
    value: Value,
    outer: Option<Rc<Binding>>,
}

impl<'a> Context<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, id: ScopeId, scope: Rc<Scope>) -> Self {
        Self { evaluator, id, scope, binding: None }
    }

    pub fn run(&self) -> &'a Run<'a> {
        &self.evaluator.root.run
    }

    pub fn with(&self, name: &str, value: Value) -> Self {
        let binding = Binding { name: name.to_owned(), value, outer: self.binding.clone() };
        Self { binding: Some(Rc::new(binding)), ..self.clone() }
    }

    pub fn bound(&self, name: &str) -> Option<&Value> {
        let mut all = std::iter::successors(self.binding.as_deref(), |it| it.outer.as_deref());
        all.find(|it| it.name == name).map(|it| &it.value)
    }

    /// An attribute's value, at its place. One that fails is unknown.
    pub fn attribute(&self, attribute: &Attribute) -> Value {
        let outer = self.evaluator.place.replace(Some(attribute.name.clone()));
        let value = self.placed(attribute);
        self.evaluator.place.replace(outer);
        value.unwrap_or_else(|fault| {
            self.failed(&attribute.name, fault).at(Some(attribute.name.clone()))
        })
    }

    /// Warns at the attribute that is being evaluated.
    pub fn warn(&self, message: impl std::fmt::Display) {
        self.run().warn(self.evaluator.place.borrow().as_ref(), message);
    }

    fn placed(&self, attribute: &Attribute) -> Evaluated {
        let mut value = self.value(&attribute.value)?;
        // A member of a variable or of another resource was supplied where it is written.
        let taken_from =
            value.span.take().filter(|_| !matches!(attribute.value, Expression::Object(_)));
        value.supplied_at = value.supplied_at.or(taken_from.map(Arc::new));
        Ok(value.at(Some(attribute.quotable.clone())))
    }

    /// Reports a fault, and gives the unknown value that stands for the result.
    pub fn failed(&self, place: &Span, fault: Fault) -> Value {
        let (reason, next_step) = match fault {
            Fault::Limit(limit) => {
                if self.run().exhaustion().is_none() {
                    self.run().gap(Some(place), &limit);
                }
                (limit, Doubt::CLOSE_THE_GAP)
            }
            Fault::Invalid(problem) => {
                self.run()
                    .warn(Some(place), format_args!("{problem}; its value is taken as unknown"));
                (problem, "Correct the expression, or scan a plan.")
            }
            Fault::Undecided => ("it depends on an unknown value".to_owned(), "Scan a plan."),
        };
        Value::symbol(
            &format!("failed-{}", self.run().serial()),
            Cause::new(reason, next_step),
            Shape::Any,
        )
    }

    /// The result of an operation on unknown values, which may turn out to fail.
    pub fn undecided(&self, operation: &str, operands: &[Value], shape: Shape) -> Evaluated {
        self.evaluator.may_fail.set(true);
        self.run().spend(operands.iter().map(Value::size).sum())?;
        Ok(symbols::derived(operation, operands, shape))
    }

    pub fn value(&self, expression: &Expression) -> Evaluated {
        self.run().step(|| match expression {
            Expression::Literal(value) => Ok(value.clone()),
            Expression::Array(items) => self.held(gather(items.iter().map(|it| self.value(it)))?),
            Expression::Object(members) => self.object(members),
            Expression::Template(parts) => self.template(parts),
            Expression::Reference(name, steps) => self.reference(name, steps),
            Expression::Traversal(start, steps) => self.traverse(self.value(start)?, steps),
            Expression::Call(call) => functions::call(self, call),
            Expression::Conditional(parts) => {
                let [condition, yes, no] = &**parts;
                let chosen =
                    self.choose(&self.value(condition)?, || self.value(yes), || self.value(no))?;
                // If one result is text, Terraform makes text of the other.
                let is_text = |it: &Expression| {
                    it.as_text().is_some() || matches!(it, Expression::Template(_))
                };
                let as_text = values::as_text(&chosen).ok().filter(|_| is_text(yes) || is_text(no));
                Ok(as_text.unwrap_or(chosen))
            }
            Expression::Unary(operator, operand) => {
                operators::unary(self, *operator, &self.value(operand)?)
            }
            Expression::Binary(operator, operands) => self.binary(*operator, operands),
            Expression::For(each) => self.collected(each),
        })
    }

    pub fn held(&self, made: Value) -> Evaluated {
        self.run().hold(&made).map(|()| made)
    }

    fn object(&self, written: &[(Expression, Attribute)]) -> Evaluated {
        let mut members = Members::default();
        let mut unknown_keys = Vec::new();
        for (key, member) in written {
            let (key, value) = (self.value(key)?, self.placed(member)?);
            match values::text(&key) {
                Ok(key) => _ = members.insert(key.into(), value),
                Err(Fault::Undecided) => unknown_keys.extend([key, value]),
                Err(fault) => return Err(fault),
            }
        }
        match unknown_keys.is_empty() {
            true => self.held(members.into()),
            false => self.undecided(
                "object",
                &[Value::array(unknown_keys), members.into()],
                Shape::NotNull,
            ),
        }
    }

    /// On an unknown condition, what both values agree on.
    pub fn choose(
        &self,
        condition: &Value,
        yes: impl Fn() -> Evaluated,
        no: impl Fn() -> Evaluated,
    ) -> Evaluated {
        match values::flag(condition) {
            Ok(true) => return yes(),
            Ok(false) => return no(),
            Err(Fault::Undecided) => self.evaluator.may_fail.set(true),
            Err(fault) => return Err(fault),
        }
        match self.run().quietly(|| (yes(), no())) {
            (Ok(yes), Ok(no)) => {
                self.run().spend(yes.size() + no.size())?;
                Ok(values::either(condition, &yes, &no))
            }
            (Err(limit @ Fault::Limit(_)), _)
            | (_, Err(limit @ Fault::Limit(_)))
            | (Err(limit), Err(_)) => Err(limit),
            (Ok(only), Err(_)) | (Err(_), Ok(only)) => {
                self.undecided("if", &[condition.clone(), only], Shape::Any)
            }
        }
    }

    fn binary(&self, operator: BinaryOperator, [left, right]: &[Expression; 2]) -> Evaluated {
        let left = self.value(left)?;
        let deciding = match operator {
            BinaryOperator::And => false,
            BinaryOperator::Or => true,
            _ => return operators::binary(self, operator, &left, &self.value(right)?),
        };
        let flag = |value: &Value| match values::flag(value) {
            Err(Fault::Undecided) => Ok(None),
            decided => decided.map(Some),
        };
        let first = flag(&left)?;
        if first == Some(deciding) {
            return Ok(deciding.into());
        }
        let right = self.value(right)?;
        match (first, flag(&right)?) {
            (_, Some(second)) if second == deciding || first.is_some() => Ok(second.into()),
            _ => {
                self.undecided("operator", &[operator.as_str().into(), left, right], Shape::NotNull)
            }
        }
    }

    /// A context for each turn of a loop over a collection.
    fn turns(&self, over: &Loop, collection: &Value) -> Evaluated<impl Iterator<Item = Self>> {
        let entries = values::entries(collection)?;
        Ok(entries.into_iter().map(move |(key, value)| {
            let inner = self.with(&over.value_name, value);
            over.key_name.as_ref().map_or(inner.clone(), |name| inner.with(name, key))
        }))
    }

    fn collected(&self, each: &For) -> Evaluated {
        let collection = self.value(&each.over.collection)?;
        let unknown = |because: Value| {
            let serial = self.run().serial().into();
            self.undecided("for", &[because, collection.clone(), serial], Shape::NotNull)
        };
        let turns = match self.turns(&each.over, &collection) {
            Err(Fault::Undecided) => return unknown(Value::null()),
            turns => turns?,
        };
        let (mut made, mut size) = (Vec::new(), 0);
        for turn in turns {
            let condition = each.condition.as_ref().map_or(Ok(true.into()), |it| turn.value(it))?;
            match values::flag(&condition) {
                Err(Fault::Undecided) => return unknown(condition),
                Err(fault) => return Err(fault),
                Ok(false) => continue,
                Ok(true) => {}
            }
            let key = each.key.as_ref().map_or(Ok("".into()), |it| turn.value(it))?;
            let key = match values::text(&key) {
                Err(Fault::Undecided) => return unknown(key),
                text => text?,
            };
            let value = turn.value(&each.value)?;
            size += key.len() + value.size();
            if size > limits::VALUE_BYTES {
                return Err(Fault::too_large());
            }
            made.push((key, value));
        }
        self.held(match each.key {
            None => Value::array(made.into_iter().map(|(_, value)| value)),
            Some(_) => by_key(made, each.groups)?,
        })
    }

    pub fn template(&self, parts: &[Part]) -> Evaluated {
        let texts = gather(parts.iter().map(|part| match part {
            Part::Text(text) => Ok(text.as_str().into()),
            Part::Value(expression) => {
                let value = self.value(expression)?;
                let may_be_null = value.as_unknown().is_some_and(|it| !it.is_not_null());
                self.evaluator.may_fail.set(self.evaluator.may_fail.get() || may_be_null);
                values::as_text(&value)
            }
            Part::If(condition, yes, no) => {
                self.choose(&self.value(condition)?, || self.template(yes), || self.template(no))
            }
            Part::For(over, body) => {
                let collection = self.value(&over.collection)?;
                match self.turns(over, &collection) {
                    Err(Fault::Undecided) => self.undecided(
                        "for",
                        &[collection.clone(), self.run().serial().into()],
                        Shape::NotNull,
                    ),
                    turns => Ok(symbols::concatenated(
                        gather(turns?.map(|it| self.run().step(|| it.template(body))))?.items(),
                    )),
                }
            }
        }))?;
        self.run().spend(texts.size())?;
        Ok(symbols::concatenated(texts.items()))
    }
}

fn by_key(pairs: Vec<(String, Value)>, groups: bool) -> Evaluated {
    let mut grouped = IndexMap::<_, Vec<_>>::new();
    pairs.into_iter().for_each(|(key, value)| grouped.entry(key).or_default().push(value));
    let members = grouped.into_iter().map(|(key, mut all)| match (groups, all.len()) {
        (true, _) => Ok((key, Value::array(all))),
        (false, 1) => Ok((key, all.remove(0))),
        _ => Err(Fault::invalid("a `for` makes the same key twice")),
    });
    members.collect::<Evaluated<Vec<_>>>().map(Value::object)
}
