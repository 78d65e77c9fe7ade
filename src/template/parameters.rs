//! Gives each parameter its value. The text of a secure one never enters the evaluator.

use std::collections::HashMap;

use super::context::{Binder, Context};
use super::run::Run;
use super::scope::Scope;
use super::{symbols, target};
use crate::estate::{
    Cause, Data, Mention, Shape, Value, as_flag, is_among, parse_loose, same_word,
};

/// How the warning ends for a value that its parameter would refuse.
pub const NOT_ALLOWED: &str = "is not among its allowedValues";

/// The values passed to a template, by name in lower case.
#[derive(Clone, Default)]
pub struct Arguments {
    values: HashMap<String, Value>,
    /// Stands for arguments that could not be read; any default may then have been overridden.
    unread: Option<Value>,
}

impl Arguments {
    /// Reads `{"name": {"value": ...}}`, as a parameter file or a nested deployment has it.
    pub fn extend(&mut self, parameters: &Value) {
        if parameters.as_unknown().is_some() {
            self.unread = Some(parameters.clone());
        }
        for (name, entry) in parameters.members() {
            let value = match entry.get("value") {
                Some(value) => value.clone(),
                None if entry.as_unknown().is_some() => symbols::part_of(entry, &"value".into()),
                None if entry.is_null() => Value::null(),
                // A Key Vault reference, or an expression that the CLI evaluates.
                None => {
                    let reference = Vec::from_iter(entry.get("reference").cloned());
                    symbols::named_after(name, &reference, Cause::secret(), Shape::NotNull)
                }
            };
            self.set(name, value);
        }
    }

    pub fn set(&mut self, name: &str, value: Value) {
        self.values.insert(name.to_lowercase(), value);
    }

    fn get(&self, name: &str) -> Option<Value> {
        let unread = || Some(symbols::part_of(self.unread.as_ref()?, &name.into()));
        self.values.get(&name.to_lowercase()).cloned().or_else(unread)
    }
}

/// A parameter's or output's type, with `$ref` resolved against the template's `definitions`.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    template: &'a Value,
    declaration: &'a Value,
}

impl<'a> Type<'a> {
    pub fn new(template: &'a Value, declaration: &'a Value) -> Self {
        Self { template, declaration }
    }

    fn get(self, key: &str) -> Option<&'a Value> {
        const LONGEST_CHAIN: usize = 64;
        let referred = |declaration: &&'a Value| {
            let mut pointer = declaration.get_str("$ref")?.strip_prefix("#/")?.split('/');
            pointer.try_fold(self.template, |value, step| {
                let step = step.replace("~1", "/").replace("~0", "~");
                value.get(&step).or_else(|| value.items().get(step.parse::<usize>().ok()?))
            })
        };
        let chain = std::iter::successors(Some(self.declaration), referred);
        chain.take(LONGEST_CHAIN).find_map(|declaration| declaration.get(key))
    }

    fn name(self) -> String {
        self.get("type").and_then(Value::as_str).unwrap_or_default().to_lowercase()
    }

    /// Reads text as this type, as `az deployment --parameters name=text` does.
    pub fn read(self, text: &str) -> Result<Value, &'static str> {
        let json = |is_right: fn(&Value) -> bool| parse_loose(text).filter(is_right);
        match self.name().as_str() {
            "int" => text.trim().parse::<i64>().map(Value::from).map_err(|_| "an integer"),
            "bool" => as_flag(&text.into()).map(Value::from).ok_or("true or false"),
            "array" => json(|value| value.as_array().is_some()).ok_or("a JSON array"),
            "object" | "secureobject" => {
                json(|value| value.as_object().is_some()).ok_or("a JSON object")
            }
            _ => Ok(text.into()),
        }
    }

    /// The value with a symbol, named after `name`, for each part that this type marks secure.
    pub fn conceal(self, run: &Run<'_>, name: &str, value: &Value) -> Value {
        if run.opens_secure_objects && value.as_object().is_some() {
            return value.clone();
        }
        let variant = match self.get("discriminator") {
            Some(discriminator) => variant(discriminator, value),
            None => Some(self.declaration),
        };
        let this = variant.map(|declaration| Self { declaration, ..self });
        // Of a union whose variant is not known, any part may be secure.
        let Some(this) = this.filter(|this| !this.name().starts_with("secure")) else {
            return conceal_all(run, name, value);
        };
        let describes_parts = ["properties", "additionalProperties", "items", "prefixItems"];
        if describes_parts.iter().all(|key| this.get(key).is_none()) {
            return value.clone();
        }
        if run.spend(name.len()).is_err() {
            return conceal_all(run, name, value);
        }
        let mut index = 0;
        value.map_parts(|key, part| {
            index += 1;
            let declaration = match key {
                Some(key) => this
                    .get("properties")
                    .and_then(|all| all.get(key))
                    .or(this.get("additionalProperties")),
                None => this
                    .get("prefixItems")
                    .and_then(|all| all.items().get(index - 1))
                    .or(this.get("items")),
            };
            let name = format!("{name}:{index}");
            declaration.map_or(part.clone(), |declaration| {
                Self { declaration, ..self }.conceal(run, &name, part)
            })
        })
    }
}

fn variant<'a>(discriminator: &'a Value, value: &Value) -> Option<&'a Value> {
    discriminator.get("mapping")?.get(value.get_str(discriminator.get_str("propertyName")?)?)
}

/// Whether a secret is set, and the switches in a secure object, decide what is deployed and give
/// nothing away, so they stay known.
fn conceal_all(run: &Run<'_>, name: &str, value: &Value) -> Value {
    let mut index = 0;
    let concealed = match value.data() {
        Data::Null | Data::Bool(_) => value.clone(),
        Data::Text(text) if text.is_empty() => value.clone(),
        Data::Unknown(unknown) if !unknown.has_literal() => value.clone(),
        Data::Array(_) | Data::Object(_) if run.spend(value.size()).is_ok() => {
            value.map_parts(|key, part| {
                index += 1;
                let step = key.map_or_else(|| (index - 1).to_string(), str::to_owned);
                conceal_all(run, &format!("{name}:{step}"), part)
            })
        }
        _ => Value::symbol(name, Cause::secret(), Shape::NotEmpty).mentioning(Mention::of([value])),
    };
    Value::from(concealed.data().clone())
}

/// The value of a parameter: the argument, the default, null if it may be, or else a symbol.
pub fn bind(scope: &Scope<'_>, name: &str, declaration: &Value, arguments: &Arguments) -> Value {
    let declared = Type::new(&scope.template, declaration);
    let is_entry = scope.identity.is_empty();
    let symbol_name = match is_entry {
        true if is_among(name, target::SYMBOLS) => format!("parameters:{name}"),
        true => name.to_owned(),
        false => format!("{name}-{}", scope.identity),
    };
    let default = || {
        let context = Context::new(scope).with(Binder::Default, name, name.into());
        Some(context.value(declaration.get("defaultValue")?))
    };
    let argument = arguments.get(name);
    // The portal exports null for each value that is still to be filled in.
    let null = argument.clone().filter(|_| !is_entry);
    let value = argument.filter(|value| !value.is_null()).or_else(default).or(null);
    let Some(value) = value else {
        if declared.get("nullable").and_then(Value::as_bool) == Some(true) {
            return Value::null();
        }
        let next_step = match is_entry {
            true => format!("Pass -p {name}=VALUE, or a parameter file with --parameters."),
            false => format!("Give the nested deployment its parameter {name}."),
        };
        let is_filled = declared.get("minLength").and_then(Value::as_int) > Some(0);
        let shape = if is_filled { Shape::NotEmpty } else { Shape::NotNull };
        return Value::symbol(
            &symbol_name,
            Cause::new(format!("parameter {name} has no value"), next_step),
            shape,
        );
    };
    let text = match value.data() {
        Data::Float(number) if declared.name() == "int" => Some(number.to_string()),
        _ => value.as_str().map(str::to_owned),
    };
    let value = match text.map(|text| declared.read(&text)) {
        Some(Ok(typed)) => value.replaced_by(typed),
        Some(Err(expected)) if is_entry && arguments.get(name).is_some() => {
            scope
                .run
                .warn(value.span.as_ref(), format_args!("parameter `{name}` takes {expected}"));
            value
        }
        _ => value,
    };
    let value = declared.conceal(scope.run, &symbol_name, &value);
    if !is_allowed(declared, &value) {
        scope.run.warn(value.span.as_ref(), format_args!("parameter `{name}` {NOT_ALLOWED}"));
    }
    value
}

fn is_allowed(declared: Type<'_>, value: &Value) -> bool {
    if let Some(number) = value.as_int() {
        let is_listed =
            |it: &Value| it.items().iter().any(|it| it.as_int().is_none_or(|it| it == number));
        return declared.get("maxValue").and_then(Value::as_int).is_none_or(|most| number <= most)
            && declared.get("allowedValues").is_none_or(is_listed);
    }
    let (Some(allowed), Some(text)) = (declared.get("allowedValues"), value.as_str()) else {
        return true;
    };
    allowed.items().iter().any(|other| other.as_str().is_some_and(|other| same_word(text, other)))
}
