//! How to fix what a rule finds.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::rule::Types;
use super::{RuleContext, catalogue};
use crate::estate::Document;
use crate::topology::change::{Change, ChangesByType, Cost, Effort};

/// As a rule's file states it. The commands and the template have `<placeholders>`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleFix {
    pub summary: String,
    pub commands: String,
    pub template: String,
    /// Commands that only show what a fix needs.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub lookup: String,
    /// The first that fits a resource is its fix.
    #[serde(skip_serializing)]
    pub changes: Vec<Change>,
}

/// How to fix one finding.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// What to do, in words.
    pub summary: String,
    /// Commands, with a `<placeholder>` for each name that is not known. It may be empty.
    pub commands: String,
    /// A part of an ARM template. It may be empty.
    pub template: String,
    /// Set if a change of settings fixes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<Effort>,
    /// Set with `effort`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
}

impl Change {
    /// Its own, or else one that updates its settings. What builds a resource anew has none.
    pub(crate) fn command_lines(&self) -> String {
        let is_plain = |(path, value): (&String, &serde_json::Value)| {
            !path.contains('[') && !value.is_array() && !value.is_object()
        };
        let has_none = self.effort == Effort::Rebuild
            || self.by_hand
            || self.child.is_some()
            || self.set.is_empty();
        if !self.commands.is_empty() || has_none || !self.set.iter().all(is_plain) {
            return self.commands.clone();
        }
        let settings = self.set.iter().map(|(path, value)| {
            let setting =
                format!("{path}={}", value.as_str().map_or(value.to_string(), str::to_owned));
            let is_plain = setting.chars().all(|it| it.is_alphanumeric() || "._=/-".contains(it));
            if is_plain {
                setting
            } else {
                shlex::try_quote(&setting).unwrap_or_default().into_owned()
            }
        });
        format!("az resource update --ids <id> --set {}\n", settings.format(" "))
    }

    fn template(&self) -> String {
        if self.set.is_empty() { String::new() } else { format!("{:#}\n", self.fragment()) }
    }
}

impl RuleFix {
    /// Shows the first change where the file has no commands or template of its own.
    pub(super) fn complete(&mut self, rule: &str) -> Result<(), &'static str> {
        let is_key = |key: &str| {
            let name = key.trim_end_matches("[]");
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        for change in &mut self.changes {
            rule.clone_into(&mut change.rule);
            if change.set.is_empty() && change.commands.is_empty() {
                return Err("a change needs `set` or `commands`");
            }
            if !change
                .set
                .keys()
                .chain(change.set_if_present.keys())
                .all(|it| it.split('.').all(is_key))
            {
                return Err(
                    "a path of `set` is names of letters, digits and `_`, with dots between them",
                );
            }
        }
        if let Some(first) = self.changes.first() {
            for (own, shown) in [
                (&mut self.commands, first.command_lines()),
                (&mut self.template, first.template()),
            ] {
                if own.is_empty() {
                    *own = shown;
                }
            }
        }
        Ok(())
    }

    /// The first change that surely fits a resource.
    pub fn change_for(&self, resource: &Document, context: &RuleContext) -> Option<&Change> {
        let (evaluator, type_key) = (context.evaluator(resource), resource.id.type_key());
        self.changes.iter().find(|it| {
            it.resource_type.as_ref().is_none_or(|own| own.eq_ignore_ascii_case(type_key))
                && matches!(evaluator.answer(&it.when, &resource.root()).holds, Ok(true))
        })
    }

    /// For one finding. If the rule has changes and none fits, it offers no other's commands.
    pub fn naming(&self, change: Option<&Change>, names: &[(&str, String)]) -> Fix {
        // A name goes into a command only if no shell would read anything into it.
        let is_plain = |name: &str| {
            name.starts_with(|c: char| c.is_alphanumeric() || c == '/')
                && name.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c))
        };
        let fill = |text: String| {
            let plain = names.iter().filter(|(_, name)| is_plain(name));
            plain.fold(text, |text, (placeholder, name)| {
                text.replace(&format!("<{placeholder}>"), name)
            })
        };
        let first = self.changes.first();
        let choose = |own: &String, of_change: fn(&Change) -> String| match first.map(of_change) {
            Some(shown) if shown == *own => change.map(of_change).unwrap_or_default(),
            _ => own.clone(),
        };
        Fix {
            summary: self.summary.clone(),
            commands: fill(choose(&self.commands, Change::command_lines)),
            template: fill(choose(&self.template, Change::template)),
            effort: change.map(|it| it.effort),
            cost: change.map(|it| it.cost),
        }
    }
}

/// Of the built-in rules, whether they run or not.
pub fn simulated_changes() -> &'static ChangesByType {
    #[derive(Deserialize)]
    struct File {
        id: String,
        #[serde(default, rename = "type")]
        types: Types,
        fix: RuleFix,
    }
    static CHANGES: LazyLock<ChangesByType> = LazyLock::new(|| {
        let files = catalogue::FILES.iter().filter(|(_, json)| json.contains("\"simulate\""));
        let mut by_type = ChangesByType::new();
        for File { id, types, fix } in files.filter_map(|it| serde_json::from_str(it.1).ok()) {
            for change in fix.changes.into_iter().filter(|it| it.simulate) {
                for name in
                    change.resource_type.as_deref().map_or(types.iter().collect(), |it| vec![it])
                {
                    let named = Change { rule: id.clone(), ..change.clone() };
                    by_type.entry(name.to_lowercase()).or_default().push(named);
                }
            }
        }
        by_type.values_mut().for_each(|changes| changes.sort_by_key(|it| it.cost));
        by_type
    });
    &CHANGES
}
