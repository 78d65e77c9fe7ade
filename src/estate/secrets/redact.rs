//! Withholds what may be secret although nothing declares it so.

use crate::estate::{
    Cause, CommandSummary, Data, Document, Mention, ResourceId, Shape, Value, is_among, types,
};
use crate::source::Span;

/// Withheld whatever they hold.
const OPAQUE_KEYS: &[&str] = &[
    "arguments",
    "commandLine",
    "commandToExecute",
    "containerRunOptions",
    "customData",
    "mountOptions",
    "postConfigScript",
    "protectedParameters",
    "protectedSettings",
    "protectedSettingsText",
    "publicSettings",
    "scriptContent",
    "secureValue",
    "userData",
];

/// Lists of names and values, where any value may be secret whatever its name.
const SECRET_LISTS: &[&str] = &[
    "appSettings",
    "commonEnvironmentSettings",
    "env",
    "environmentSettings",
    "environmentVariables",
    "secrets",
];

/// Text under a key that ends in one of these is withheld.
const SECRET_ENDINGS: &[&str] = &[
    "connectionstring",
    "credential",
    "credentials",
    "key",
    "pass",
    "passphrase",
    "passwd",
    "password",
    "pwd",
    "sas",
    "secret",
    "token",
];

/// `ClusterConnectionString` is a list of head nodes, and a bare `key` names a pair.
const NOT_SECRET: &[&str] = &["bypass", "ClusterConnectionString", "key"];

/// Text with one of these is a signed URL or a connection string. Each must hold a `=`.
const SECRET_MARKS: &[&str] = &["sig=", "accountkey=", "accesskey=", "password=", "pwd="];

/// Types whose properties, or the `value` among them, exist to hold a secret.
const SECRET_HOLDERS: &[&str] = &[
    "microsoft.apimanagement/service/namedvalues",
    "microsoft.automation/automationaccounts/variables",
    "microsoft.batch/batchaccounts/certificates",
    "microsoft.keyvault/vaults/secrets",
];

/// The parts of a web app's configuration whose every property is a setting of the user's own.
const SECRET_MAPS: &[&str] = &["appsettings", "connectionstrings", "functionappsettings"];

/// A resource without its secrets. A command leaves a [`CommandSummary`] in its place.
pub fn resource(id: &ResourceId, body: &Value) -> Value {
    let revised = body.revised(|key, part| match key {
        Some(key) if key.eq_ignore_ascii_case("properties") => properties(id, part),
        _ => member(key, part),
    });
    revised.unwrap_or_else(|| body.clone())
}

fn properties(id: &ResourceId, part: &Value) -> Option<Value> {
    Some(match id.type_key() {
        types::RUN_COMMAND => run_command(part),
        site if site.starts_with("microsoft.web/")
            && is_among(id.name(), SECRET_MAPS)
            && site.ends_with("/config") =>
        {
            part.map_parts(|key, it| match key {
                Some(Document::ABSENT) => it.clone(),
                _ => withheld(it),
            })
        }
        holder if SECRET_HOLDERS.contains(&holder) => withhold_keys(part, &["value", "data"]),
        _ => member(Some("properties"), part)?,
    })
}

/// A template's outputs. Their authors meant them to be seen, so fewer names count as secret.
pub fn outputs(value: &Value) -> Value {
    marked_text(value).map_parts(|key, part| match key {
        Some(key) if is_among(key, OPAQUE_KEYS) => withheld(part),
        Some(key) if part.label().is_some() && key.to_lowercase().ends_with("password") => {
            withheld(part)
        }
        _ if part.label().is_some_and(|text| has_key_in_query(&text)) => withheld(part),
        _ => outputs(part),
    })
}

/// Whether a URL's query has a parameter such as `code` or `api-key`.
fn has_key_in_query(text: &str) -> bool {
    let Some((_, query)) = text.split_once(['?', '#']) else { return false };
    let mut names = query.split('&').filter_map(|pair| Some(pair.split_once('=')?.0));
    names.any(|name| names_secret(name) || is_among(name, &["auth", "code", "key", "signature"]))
}

/// A Batch pool's autoscale formula without its comments, in which people write what they like.
/// A formula that is partly unknown cannot be evaluated, and is withheld whole.
pub fn formula_without_comments(formula: &Value) -> Value {
    let Some(text) = formula.as_str() else { return withheld(formula) };
    let lines: Vec<_> = text.lines().filter_map(|line| line.split("//").next()).collect();
    lines.join("\n").into()
}

/// Whether the text of an expression names something that would be withheld.
pub fn hints_at_secret(expression: &str) -> bool {
    let mut words = expression.split(|c: char| !c.is_alphanumeric()).filter(|it| it.len() > 2);
    is_marked(expression)
        || words.any(|word| {
            is_among(word, OPAQUE_KEYS) || is_among(word, SECRET_LISTS) || names_secret(word)
        })
}

fn marked_text(value: &Value) -> Value {
    if value.label().is_some_and(|text| is_marked(&text)) { withheld(value) } else { value.clone() }
}

fn is_marked(text: &str) -> bool {
    if memchr::memchr2(b'=', b'@', text.as_bytes()).is_none() {
        return false;
    }
    let text = text.to_lowercase();
    let has_login = |url: &str| {
        let authority = url.split(['/', ' ']).next().unwrap_or_default();
        authority.rsplit_once('@').is_some_and(|(login, _)| login.contains(':'))
    };
    SECRET_MARKS.iter().any(|mark| text.contains(mark)) || text.split("://").skip(1).any(has_login)
}

/// `None` if it holds no secret, as most values do not.
fn member(key: Option<&str>, value: &Value) -> Option<Value> {
    Some(match (key, value.data()) {
        (Some(key), _) if is_among(key, OPAQUE_KEYS) => withheld(value),
        (Some(key), Data::Text(_) | Data::Unknown(_)) if names_secret(key) => withheld(value),
        (Some(key), Data::Array(_)) if is_among(key, SECRET_LISTS) => {
            value.map_parts(|_, item| withhold_keys(&marked_text(item), &["value"]))
        }
        (_, Data::Object(_)) if value.get("publisher").is_some() => {
            let extension = extension(value);
            extension.revised(member).unwrap_or(extension)
        }
        (_, Data::Object(_)) if value.get_str("name").is_some_and(names_secret) => {
            withhold_keys(value, &["value"])
        }
        // The parameters of a policy, a connection or a workflow: `"password": {"value": ...}`.
        (Some(key), Data::Object(_)) if names_secret(key) => {
            withhold_keys(value, &["value", "defaultValue"])
        }
        (_, Data::Object(_) | Data::Array(_)) => value.revised(member)?,
        _ => is_marked(&value.label()?).then(|| withheld(value))?,
    })
}

fn withhold_keys(object: &Value, keys: &[&str]) -> Value {
    let revised = object.revised(|key, part| match key {
        Some(key) if is_among(key, keys) => Some(withheld(part)),
        _ => member(key, part),
    });
    revised.unwrap_or_else(|| object.clone())
}

fn names_secret(key: &str) -> bool {
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    let backwards = stem.bytes().rev().filter(|it| !b"_-".contains(it));
    let backwards = backwards.map(|it| it.to_ascii_lowercase());
    let last = backwards.clone().next();
    let ends_in = |ending: &&str| {
        ending.bytes().next_back() == last
            && backwards.clone().take(ending.len()).eq(ending.bytes().rev())
    };
    SECRET_ENDINGS.iter().any(ends_in) && !is_among(key, NOT_SECRET)
}

fn withheld(value: &Value) -> Value {
    let is_blank = match value.data() {
        Data::Null => true,
        Data::Text(text) => text.is_empty(),
        Data::Object(members) => members.is_empty(),
        _ => false,
    };
    let hidden = match value.as_unknown() {
        _ if is_blank => value.clone(),
        Some(unknown) if !unknown.has_literal() => unknown.clone().into(),
        _ => Value::symbol("withheld", Cause::secret(), Shape::NotEmpty)
            .mentioning(Mention::of([value])),
    };
    hidden.at(value.span.as_ref().map(Span::key_only))
}

/// The properties of an extension, with a summary of the command that it runs.
fn extension(properties: &Value) -> Value {
    let setting = |section: &str, key: &str| properties.get(section)?.get(key);
    let summarise = |section| {
        let command = setting(section, "commandToExecute")?;
        Some((CommandSummary::from_command(&command.label()?), command))
    };
    let protected = || summarise("protectedSettings").map(|(it, at)| (it.without_values(), at));
    let downloads = || {
        let uris = setting("settings", "fileUris")?;
        Some((CommandSummary::of_downloads(uris.items())?, uris))
    };
    let dsc_script = || {
        let script =
            setting("protectedSettings", "configurationArguments")?.get("PostConfigScript")?;
        script.label().filter(|text| !text.is_empty())?;
        Some((CommandSummary { does_more: true, ..CommandSummary::default() }, script))
    };
    let summary = summarise("settings").or_else(protected).or_else(downloads).or_else(dsc_script);
    let properties = with_summary(properties, summary);
    match properties.get("settings") {
        Some(settings) if settings.label().is_some() => {
            properties.with("settings", withheld(settings))
        }
        // `script` is the Linux custom script itself, in base64.
        Some(settings) => properties.with("settings", withhold_keys(settings, &["script"])),
        None => properties,
    }
}

fn run_command(properties: &Value) -> Value {
    let script = properties.get("source").and_then(|source| source.get("script"));
    let summary =
        script.and_then(|script| Some((CommandSummary::from_command(&script.label()?), script)));
    withhold_keys(&with_summary(properties, summary), &["source", "parameters"])
}

fn with_summary(properties: &Value, summary: Option<(CommandSummary, &Value)>) -> Value {
    match summary {
        // A snapshot already has the summary of the command that it withholds.
        Some((summary, command)) if properties.get(CommandSummary::KEY).is_none() => {
            let span = command.span.as_ref().map(Span::key_only);
            properties.with(CommandSummary::KEY, summary.to_value().at(span))
        }
        _ => properties.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mark_and_ending_is_found_in_any_spelling() {
        for mark in SECRET_MARKS {
            assert!(is_marked(&format!("a;{}b", mark.to_uppercase())), "{mark}");
        }
        for ending in SECRET_ENDINGS {
            let (start, end) = ending.split_at(1);
            assert!(names_secret(&format!("my{}_{end}-2", start.to_uppercase())), "{ending}");
            assert!(!names_secret(&format!("{ending}Name")), "{ending}");
        }
    }
}
