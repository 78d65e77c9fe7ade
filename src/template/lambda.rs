//! The functions that take a lambda.

use indexmap::IndexMap;

use super::context::{Binder, Context};
use super::functions::Args;
use super::run::{Evaluated, Fault, gather};
use super::symbols;
use super::syntax::Expr;
use crate::estate::{Members, Shape, Value};

type Function = fn(Args<'_>, &mut Lambdas<'_>) -> Evaluated;

/// Calls `name` if it is one of these functions.
pub fn call(context: &Context<'_>, name: &str, arguments: &[Expr]) -> Option<Evaluated> {
    let (function, plain_arguments): (Function, usize) = match name {
        "filter" => (filter, 1),
        "groupby" => (group_by, 1),
        "map" => (map, 1),
        "mapvalues" => (map_values, 1),
        "reduce" => (reduce, 2),
        "sort" => (sort, 1),
        "toobject" => (to_object, 1),
        _ => return None,
    };
    let run = || {
        let split =
            arguments.split_at_checked(plain_arguments).filter(|(_, rest)| !rest.is_empty());
        let (plain, written) =
            split.ok_or_else(|| Fault::invalid(format!("{name}() needs a lambda")))?;
        let values =
            plain.iter().map(|expr| context.expression(expr)).collect::<Evaluated<Vec<_>>>()?;
        let mut lambdas = Lambdas { context, written, last_result: Value::null() };
        match function(Args { function: name, values: &values }, &mut lambdas) {
            Err(Fault::Undecided) => {
                let inputs = Value::array(values);
                let identity = [
                    lambdas.last_result,
                    inputs,
                    format!("{written:?}").into(),
                    context.identity(),
                ];
                context.run().spend(identity.iter().map(Value::size).sum())?;
                Ok(symbols::derived(name, &identity, Shape::Any))
            }
            result => result,
        }
    };
    Some(run())
}

struct Lambdas<'a> {
    context: &'a Context<'a>,
    written: &'a [Expr],
    /// Says why the function's result is unknown, if it is.
    last_result: Value,
}

impl Lambdas<'_> {
    /// Applies a lambda. It may leave off trailing parameters, such as the index.
    fn apply(&mut self, which: usize, values: &[Value]) -> Evaluated {
        let malformed = || Fault::invalid("expected lambda('name', ..., expression)");
        let Some(Expr::Call { name, arguments }) = self.written.get(which) else {
            return Err(malformed());
        };
        let (body, parameters) = arguments.split_last().ok_or_else(malformed)?;
        if !name.eq_ignore_ascii_case("lambda") || parameters.len() > values.len() {
            return Err(malformed());
        }
        let mut inside = self.context.clone();
        for (parameter, value) in parameters.iter().zip(values) {
            let Expr::Text(parameter) = parameter else { return Err(malformed()) };
            inside = inside.with(Binder::Lambda, parameter, value.clone());
        }
        self.last_result = inside.expression(body)?;
        Ok(self.last_result.clone())
    }

    fn result(&mut self, values: &[Value]) -> Evaluated<Args<'_>> {
        self.apply(0, values)?;
        Ok(Args { function: "lambda", values: std::slice::from_ref(&self.last_result) })
    }

    fn test(&mut self, values: &[Value]) -> Evaluated<bool> {
        self.result(values)?.flag(0)
    }

    fn key(&mut self, item: &Value) -> Evaluated<String> {
        Ok(self.result(std::slice::from_ref(item))?.text(0)?.to_owned())
    }
}

fn filter(args: Args<'_>, lambdas: &mut Lambdas<'_>) -> Evaluated {
    let mut kept = Vec::new();
    for (index, item) in args.array(0)?.iter().enumerate() {
        if lambdas.test(&[item.clone(), index.into()])? {
            kept.push(item.clone());
        }
    }
    Ok(Value::array(kept))
}

fn map(args: Args<'_>, lambdas: &mut Lambdas<'_>) -> Evaluated {
    let items = args.array(0)?.iter().enumerate();
    gather(items.map(|(index, item)| lambdas.apply(0, &[item.clone(), index.into()])))
}

fn map_values(args: Args<'_>, lambdas: &mut Lambdas<'_>) -> Evaluated {
    let members = args.object(0)?.iter();
    let mapped = members
        .map(|(key, value)| Ok((key.clone(), lambdas.apply(0, std::slice::from_ref(value))?)));
    Ok(mapped.collect::<Evaluated<Members>>()?.into())
}

fn reduce(args: Args<'_>, lambdas: &mut Lambdas<'_>) -> Evaluated {
    args.array(0)?.iter().enumerate().try_fold(args.get(1)?.clone(), |so_far, (index, item)| {
        lambdas.apply(0, &[so_far, item.clone(), index.into()])
    })
}

/// Binary insertion, since the standard sorts may panic on a comparison that is no order.
fn sort(args: Args<'_>, lambdas: &mut Lambdas<'_>) -> Evaluated {
    let mut sorted: Vec<&Value> = Vec::new();
    for item in args.array(0)? {
        let mut fault = None;
        let place = sorted.partition_point(|&earlier| {
            let comes_first = lambdas.test(&[item.clone(), earlier.clone()]);
            !comes_first.map_err(|error| fault = Some(error)).unwrap_or(true)
        });
        fault.map_or(Ok(()), Err)?;
        sorted.insert(place, item);
    }
    Ok(Value::array(sorted.into_iter().cloned()))
}

fn to_object(args: Args<'_>, lambdas: &mut Lambdas<'_>) -> Evaluated {
    let mut members = Members::default();
    for item in args.array(0)? {
        let key = lambdas.key(item)?;
        let has_value_lambda = lambdas.written.len() > 1;
        let value = if has_value_lambda {
            lambdas.apply(1, std::slice::from_ref(item))?
        } else {
            item.clone()
        };
        if members.insert(key.into(), value).is_some() {
            return Err(args.invalid("makes the same key twice"));
        }
    }
    Ok(members.into())
}

fn group_by(args: Args<'_>, lambdas: &mut Lambdas<'_>) -> Evaluated {
    let mut groups: IndexMap<String, (String, Vec<Value>)> = IndexMap::new();
    for item in args.array(0)? {
        let key = lambdas.key(item)?;
        groups.entry(key.to_lowercase()).or_insert((key, Vec::new())).1.push(item.clone());
    }
    Ok(Value::object(groups.into_values().map(|(key, items)| (key, Value::array(items)))))
}
