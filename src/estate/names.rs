//! How code declares a resource, and what its owner would call one whose name is not known.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::{Document, Estate, Value};
use crate::source::Span;

#[derive(Clone, Default)]
pub struct Declaration {
    /// Where it is written, and then each module or deployment that it is in, from the inside out.
    pub places: Vec<Span>,
    /// The symbolic names of those that have one, in the same order.
    pub symbols: Vec<String>,
}

impl Declaration {
    /// Its symbolic name, after those of its modules: `data/orders`.
    pub fn symbol(&self) -> Option<String> {
        Some(self.symbols.iter().rev().join("/")).filter(|it| !it.is_empty())
    }
}

/// A placeholder that we made up: it ends in a digest or a serial number, or is of Terraform.
static MADE_UP: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let numbered = r"[^{}\s]*-([a-z2-7]{8}|[a-z2-7]{13}|[0-9]+)(:[^{}\s]*)?";
    let of_terraform = r"(module|data|[a-z]+_[a-z0-9_]+):[^{}\s]*";
    Regex::new(&format!(r"(\{{({numbered}|{of_terraform})\}})+")).ok()
});

/// A name with a placeholder, as it stands in a sentence.
static NAME: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"([A-Za-z0-9_.-]*\{[^{}\s]+\})+([A-Za-z0-9_.-]*[A-Za-z0-9])?").ok()
});

/// The text with `*` for each placeholder that means nothing to a reader. A parameter's stays.
pub fn starred(text: &str) -> Cow<'_, str> {
    match MADE_UP.as_ref().filter(|_| text.contains('{')) {
        Some(pattern) => pattern.replace_all(text, "*"),
        None => text.into(),
    }
}

/// For each name that has such a placeholder, what to call it.
#[derive(Default)]
pub struct Names(HashMap<String, String>);

impl Names {
    /// `others` are the names of what is no resource, such as a cluster.
    pub fn new<'a>(
        estates: impl Iterator<Item = &'a Estate>,
        others: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut names = HashMap::new();
        for estate in estates {
            let unnamed = estate.store.iter().filter(|it| starred(it.id.name()) != it.id.name());
            let described = unnamed.map(|resource| {
                let (body, declaration) =
                    (resource.json.value(), estate.declarations.get(&resource.id));
                let address = body.get_str(Document::ADDRESS).map(str::to_owned);
                (
                    resource.id.name(),
                    literal_part(&body),
                    address.or_else(|| declaration?.symbol()),
                    resource.id.type_key(),
                )
            });
            let described = described.unique_by(|it| it.0).collect_vec();
            let counts = described.iter().counts_by(|it| &it.1);
            for (name, literal, symbol, type_key) in &described {
                let own = literal.clone().filter(|_| counts[literal] == 1 || symbol.is_none());
                let of_type =
                    || format!("one of the {}", type_key.rsplit('/').next().unwrap_or_default());
                let symbol = symbol.as_deref().map(|it| starred(it).into_owned());
                names
                    .entry((*name).to_owned())
                    .or_insert_with(|| own.or(symbol).unwrap_or_else(of_type));
            }
        }
        for name in others.filter(|it| starred(it) != *it) {
            names.entry(name.to_owned()).or_insert_with(|| starred(name).into_owned());
        }
        Self(names)
    }

    pub fn of<'a>(&'a self, name: &'a str) -> &'a str {
        self.0.get(name).map_or(name, String::as_str)
    }

    /// The same for every name in a sentence.
    pub fn in_text(&self, text: String) -> String {
        let Some(pattern) = NAME.as_ref().filter(|_| text.contains('{')) else { return text };
        pattern
            .replace_all(&text, |name: &Captures<'_>| starred(self.of(&name[0])).into_owned())
            .into_owned()
    }
}

/// The resource's own name with `*` for what is not known, unless that leaves next to nothing.
fn literal_part(body: &Value) -> Option<String> {
    let name = body.get("name")?;
    let whole =
        name.as_unknown().map(|it| it.spelling()).or_else(|| Some(name.label()?.into_owned()))?;
    let own = starred(whole.rsplit('/').next()?).into_owned();
    Some(own).filter(|it| it.chars().filter(|sign| sign.is_alphanumeric()).count() > 1)
}
