//! Pairs a template with its parameters, and expands it.

use std::cell::RefCell;
use std::path::Path;

use super::pairing;
use super::reading::Reading;
use crate::bicep;
use crate::estate::json::duplicate_keys;
use crate::estate::{Value, json};
use crate::source::{Candidate, Decoded, Notice, paths};
use crate::spelling::suggestion;
use crate::template::{
    self, Arguments, Code, Entry, ParameterSource, TemplateOptions, Type, azd, default_parameters,
};

/// ARM takes 256.
const MOST_PARAMETERS: usize = 1_000;
const LATER_WINS: &str = "the later one is used";

pub fn expand(
    reading: &Reading<'_>,
    candidate: &Candidate,
    template: Value,
) -> Result<Code, Notice> {
    let options = reading.options;
    if template.get("resources").or(template.get("outputs")).is_none() {
        return Err(Notice::new(candidate.name(), "the template has no `resources`"));
    }
    let declared = template.get("parameters").cloned().unwrap_or_else(Value::null);
    check_count(&declared)?;
    let parameter_names: Vec<String> =
        declared.members().map(|(name, _)| name.to_owned()).collect();
    let of_environment = candidate.environment.as_ref().map(|it| it.parameters.clone());
    let default = || {
        let path = candidate.on_disk().filter(|_| !options.has_parameter_file())?;
        // In a folder, a `.bicepparam` file is found as an environment.
        default_parameters(path)
            .or_else(|| pairing::default_bicep_parameters(candidate.is_named.then_some(path)?))
    };
    let beside = of_environment.or_else(default).map(ParameterSource::File);
    let (mut arguments, mut warnings, mut parameter_files) =
        (Arguments::default(), duplicate_keys::warnings(&template, LATER_WINS), Vec::new());
    for source in beside.iter().chain(&options.parameters) {
        match source {
            ParameterSource::File(path) if template::is_variable_file(path) => {}
            ParameterSource::File(path) => {
                let values = match bicep::is_parameters(path) {
                    true => bicep::parameters(&reading.bicep(), candidate, path, &mut warnings)?,
                    false => azd::substituted(&read_parameters(path, &mut warnings)?)?,
                };
                check_count(&values)?;
                for (name, entry) in
                    values.members().filter(|(name, _)| declared.get(name).is_none())
                {
                    let hint = suggestion(name, parameter_names.iter().map(String::as_str));
                    let message = format!("{} has no parameter `{name}`{hint}", candidate.name());
                    warnings.push(Notice::at(entry.span.as_ref(), message));
                }
                arguments.extend(&values);
                parameter_files.push(paths::real(path));
            }
            ParameterSource::Inline { name, text } => {
                let Some(declaration) = declared.get(name) else { continue };
                let value = Type::new(&template, declaration).read(text);
                let wrong = |expected| {
                    Notice::new(candidate.name(), format_args!("-p {name} must be {expected}"))
                };
                arguments.set(name, value.map_err(wrong)?);
            }
        }
    }
    let entry =
        Entry { template, arguments, file: candidate.on_disk(), name: reading.entry(candidate) };
    let warnings = RefCell::new(warnings);
    let read = |path: &Path| match bicep::is_bicep(path) {
        true => reading.bicep().template(path, None),
        false => read_value(path, &mut warnings.borrow_mut()),
    };
    let mut expansion = template::expand(entry, options, &read);
    expansion.warnings.splice(..0, warnings.take());
    Ok(Code { expansion, parameter_names, parameter_files, root_module: None })
}

fn check_count(parameters: &Value) -> Result<(), Notice> {
    if parameters.width() > MOST_PARAMETERS {
        let message = format_args!("there are more than {MOST_PARAMETERS} parameters");
        return Err(Notice::at(parameters.span.as_ref(), message));
    }
    Ok(())
}

fn read_value(path: &Path, warnings: &mut Vec<Notice>) -> Result<Value, Notice> {
    let decoded = Decoded::read(path)?;
    let value = json::parse_value(&decoded)?;
    warnings.extend(decoded.warning());
    warnings.extend(duplicate_keys::warnings(&value, LATER_WINS));
    Ok(value)
}

/// The `parameters` of a parameter file, which the Azure CLI also takes on their own.
fn read_parameters(path: &Path, warnings: &mut Vec<Notice>) -> Result<Value, Notice> {
    let content = read_value(path, warnings)?;
    let parameters = content.get("parameters").unwrap_or(&content);
    if parameters.as_object().is_none()
        || content.get("resources").is_some_and(|it| it.get("value").is_none())
    {
        return Err(Notice::new(paths::display(path), "is not a parameter file"));
    }
    let is_entry = |entry: &Value| {
        ["value", "reference", "expression"].iter().any(|key| entry.get(key).is_some())
    };
    match parameters.members().find(|(_, entry)| !is_entry(entry)) {
        Some((name, entry)) => Err(Notice::at(
            entry.span.as_ref(),
            format_args!("write parameter `{name}` as {{\"value\": ...}}"),
        )),
        None => Ok(parameters.clone()),
    }
}

/// Refuses a `-p` that no template takes: a slip there would quietly judge the default.
pub fn check_inline_names<'a>(
    options: &TemplateOptions,
    declared: impl Iterator<Item = &'a String> + Clone,
) -> Result<(), Notice> {
    options.parameters.iter().try_for_each(|source| match source {
        ParameterSource::Inline { name, .. }
            if !declared.clone().any(|other| crate::estate::same_word(name, other)) =>
        {
            let hint = suggestion(name, declared.clone().map(String::as_str));
            Err(Notice::new(
                format_args!("-p {name}"),
                format_args!("no template has such a parameter{hint}"),
            ))
        }
        _ => Ok(()),
    })
}
