//! One rule, as its file states it.

use std::fmt;
use std::str::FromStr;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::fix::RuleFix;
use super::resource::{self, Opened, Requirement};
use super::{BareVerdict, Check, Guard, Judgement, RuleContext, Subject, Verdict, check_for};
use crate::estate::Resource;
use crate::query::{Condition, Trait};
use crate::source::yaml::OneOrSeveral;

/// How much a failure matters, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Impact {
    /// By default, only this closes the gate.
    High,
    /// Between the other two.
    Medium,
    /// The least urgent.
    Low,
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::High => "high",
            Self::Medium => "medium",
            Self::Low => "low",
        })
    }
}

impl FromStr for Impact {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let mut all = [Self::High, Self::Medium, Self::Low].into_iter();
        all.find(|impact| impact.to_string().eq_ignore_ascii_case(word.trim()))
            .ok_or("the impacts are high, medium and low")
    }
}

impl TryFrom<String> for Impact {
    type Error = &'static str;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        word.parse()
    }
}

/// One rule. It serialises as `azresil rules --format json` shows it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub(crate) id: String,
    #[serde(default)]
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) title: String,
    pub(crate) impact: Impact,
    #[serde(default)]
    pub(crate) service: String,
    #[serde(default)]
    pub(crate) category: String,
    /// A rule without it counts under every objective.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) guards: Option<Guard>,
    #[serde(default)]
    pub(crate) aprl: Vec<String>,
    /// Whether azresil decides the rule. A rule that only a person can judge goes on the checklist.
    #[serde(default = "yes")]
    pub(crate) automated: bool,
    #[serde(default)]
    pub(crate) link: String,
    #[serde(default)]
    pub(crate) checks: String,
    #[serde(default)]
    pub(crate) outage: String,
    #[serde(default)]
    pub(crate) expected: String,
    #[serde(default)]
    pub(crate) fix: RuleFix,
    #[serde(default, rename = "type", skip_serializing_if = "Types::is_empty")]
    pub(crate) types: Types,
    /// The special workload that a checklist item is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) workload: Option<String>,
    /// What it means when the deciding property is left out.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) absent: String,
    /// Where it departs from APRL's query, and why.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) differs: String,
    /// What is said of a resource that fails, after its name.
    #[serde(default, skip_serializing)]
    pub(super) failure: String,
    /// Further sentences for a resource that fails.
    #[serde(default, skip_serializing)]
    pub(super) hints: Vec<Hint>,
    /// Rules whose failure on a resource has the same cause, so that this one leaves it to them.
    #[serde(default, skip_serializing, rename = "coveredBy")]
    pub(crate) covered_by: Vec<String>,
    #[serde(default, skip_serializing)]
    pub(super) when: Option<Condition>,
    #[serde(default, skip_serializing)]
    pub(super) require: Option<Requirement>,
    #[serde(default, skip_serializing, rename = "schemaVersion")]
    _version: IgnoredAny,
    /// Only a test of the file reads them.
    #[serde(default, skip_serializing, rename = "examples")]
    _examples: IgnoredAny,
    /// Selected by its own name or its workload's.
    #[serde(skip)]
    pub(crate) is_asked_for: bool,
    #[serde(skip)]
    check: Option<Check>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hint {
    pub when: Condition,
    pub text: String,
}

fn yes() -> bool {
    true
}

/// The resource types that a rule is for.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "OneOrSeveral")]
pub struct Types(Vec<String>);

impl From<OneOrSeveral> for Types {
    fn from(types: OneOrSeveral) -> Self {
        Self(types.into())
    }
}

impl Types {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

impl Rule {
    /// Such as `HPC-3`. It is the same in every release.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What to do, in one line.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its own, or the one that the configuration gives it.
    pub fn impact(&self) -> Impact {
        self.impact
    }

    /// Checks what the keys mean together, and fills in what a user's rule may leave out.
    pub(super) fn completed(mut self) -> Result<Self, &'static str> {
        let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if self.id.is_empty() || !self.id.chars().all(is_plain) {
            return Err("an `id` is made of letters, digits, `-`, `_` and `.`");
        }
        self.require = self.require.or_else(|| Requirement::written_in_rust(&self.id));
        self.check = check_for(&self.id).filter(|_| self.require.is_none());
        let is_type =
            |it: &str| it.split_once('/').is_some_and(|(namespace, _)| namespace.contains('.'));
        if self.check.is_none() && (self.types.is_empty() || !self.types.iter().all(is_type)) {
            return Err("a rule needs a `type`, such as Microsoft.Storage/storageAccounts");
        }
        if self.automated != (self.require.is_some() || self.check.is_some()) {
            return Err("a rule needs either `require` or `automated: false`");
        }
        let is_url =
            |link: &str| url::Url::parse(link).is_ok_and(|it| it.scheme().starts_with("http"));
        if !self.link.is_empty()
            && (!is_url(&self.link) || self.link.contains([' ', '\n', '<', '>']))
        {
            return Err("a `link` is a web address");
        }
        let id = self.id.clone();
        self.fix.complete(&id)?;
        for (text, default) in [
            (&mut self.name, id.as_str()),
            (&mut self.title, &id),
            (&mut self.service, "Custom"),
            (&mut self.category, "other"),
            (&mut self.failure, &format!("fails {id}")),
        ] {
            if text.is_empty() {
                default.clone_into(text);
            }
        }
        if self.expected.is_empty() && self.automated {
            self.expected = format!("what {id} requires");
        }
        Ok(self)
    }

    /// Whether it is one of the six checks that Microsoft publishes for HPC Pack and Batch.
    pub(crate) fn is_core(&self) -> bool {
        self.types.is_empty() && !self.aprl.is_empty()
    }

    /// Whether this rule judges resources of a type.
    pub(crate) fn judges(&self, type_key: &str) -> bool {
        self.require.is_some() && self.types.iter().any(|own| own.eq_ignore_ascii_case(type_key))
    }

    /// Whether it judges the parents of this type of child by such children.
    pub(crate) fn reads_children(&self, child_type: &str) -> bool {
        let parent_type = child_type.rsplit_once('/').map_or("", |(parent, _)| parent);
        self.judges(parent_type)
            && (self.when.iter().any(|it| it.reads_children(parent_type, child_type))
                || self.require.iter().any(|it| it.reads_children(parent_type, child_type)))
    }

    /// False only if it surely judges resources without asking for their part in a cluster.
    pub(crate) fn may_ask_about_workloads(&self) -> bool {
        let is_in_rust = self.automated && self.require.iter().all(|it| it.condition().is_none());
        let conditions = (self.when.iter())
            .chain(self.require.iter().filter_map(Requirement::condition))
            .chain(self.hints.iter().map(|it| &it.when))
            .chain(self.fix.changes.iter().map(|it| &it.when));
        let roles = [Trait::ComputeNode, Trait::ClusterServer];
        is_in_rust || conditions.into_iter().any(|it| it.asks_for_any(&roles))
    }

    /// `None` for a subject that is not of the rule's kind. `opened` is [`Subject::open`], which
    /// all rules share.
    pub(crate) fn judge(&self, subject: Subject<'_>, opened: Option<&Opened>) -> Option<Judgement> {
        self.apply(subject, opened, resource::judge)
    }

    /// The same without its reasons, which is quicker.
    pub(crate) fn verdict(
        &self,
        subject: Subject<'_>,
        opened: Option<&Opened>,
    ) -> Option<BareVerdict> {
        self.apply(subject, opened, resource::verdict)
    }

    /// Hands a resource of its type to `of_resource`, and any other subject to its check in Rust.
    fn apply<T: From<Judgement>>(
        &self,
        subject: Subject<'_>,
        opened: Option<&Opened>,
        of_resource: fn(&Self, &Opened, &RuleContext) -> Option<T>,
    ) -> Option<T> {
        match (subject, self.check) {
            (Subject::Resource(own, context), _) if self.judges(subject.id().type_key()) => {
                let opened = opened.filter(|it| own.concerns(self, &it.document, context))?;
                of_resource(self, opened, context)
            }
            (_, check) => check?(subject).map(T::from),
        }
    }

    /// Whether an item of the checklist may be about a resource of its type.
    pub(crate) fn may_concern(&self, resource: &Resource, context: &RuleContext) -> bool {
        self.when.as_ref().is_none_or(|when| {
            let document = resource.open_redacted();
            !matches!(context.evaluator(&document).answer(when, &document.root()).holds, Ok(false))
        })
    }

    /// What it says of a verdict whose grounds may not be shown.
    pub(crate) fn bare_judgement(&self, name: &str, verdict: Verdict) -> Judgement {
        match verdict {
            Verdict::Fail if self.require.is_some() => {
                Judgement::fail(format!("{name} {}.", self.failure))
            }
            Verdict::Fail => Judgement::fail(format!("{name} does not have {}.", self.expected)),
            Verdict::Pass => Judgement::pass(format!("{name} has {}.", self.expected)),
            _ => Judgement::not_applicable(format!("The rule does not apply to {name}.")),
        }
    }

    pub(super) fn aliases(&self) -> impl Iterator<Item = &str> {
        [&self.id, &self.name].into_iter().chain(&self.aprl).map(String::as_str)
    }

    pub(super) fn shared_alias(&self, other: &Self) -> Option<&str> {
        self.aliases().find(|own| other.aliases().any(|alias| own.eq_ignore_ascii_case(alias)))
    }

    pub(super) fn matches(&self, pattern: &WildMatch) -> bool {
        let text = pattern.pattern();
        if text.contains(':') {
            let groups = [("service", &self.service), ("category", &self.category)].into_iter();
            let mut groups = groups.chain(self.workload.iter().map(|it| ("workload", it)));
            return groups.any(|(key, value)| pattern.matches(&format!("{key}:{value}")));
        }
        // A glob is for ids and names; `*1` would catch GUIDs by accident.
        let most = if text.contains(['*', '?']) { 2 } else { usize::MAX };
        self.aliases().take(most).any(|alias| pattern.matches(alias))
    }
}
