//! What several formats say of a finding, as plain text. Each format does its own escaping.

use itertools::Itertools;

use super::snippet;
use crate::assessment::{Assessment, Finding, Policy, Standing, Suppression};
use crate::estate::names::starred;
use crate::estate::{Evidence, Provenance, ResourceId};
use crate::outage::report::SinglePoint;
use crate::prose::{counted, listed};
use crate::rules::{Judgement, Verdict};
use crate::source::{Location, Span};

pub const EVIDENCE_LINES: usize = 6;
/// How the entry of a configured target starts.
pub const TARGET_ENTRY: &str = "target:";
pub const DOUBTFUL_FIXES: &str =
    "This run has gaps that the baseline has not, so fixes may be false.";

/// Why the gate lets a failure or an unknown through, whatever its impact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Excuse {
    NewlyAssessed,
    InBaseline,
    Suppressed,
}

impl Excuse {
    pub const ALL: [Self; 3] = [Self::NewlyAssessed, Self::InBaseline, Self::Suppressed];

    pub fn from_finding(finding: &Finding<'_>) -> Option<Self> {
        match finding.standing {
            _ if finding.suppression.is_some() => Some(Self::Suppressed),
            Some(Standing::NewlyAssessed) => Some(Self::NewlyAssessed),
            Some(Standing::Unchanged) => Some(Self::InBaseline),
            Some(Standing::New) | None => None,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::NewlyAssessed => "newly assessed",
            Self::InBaseline => "in the baseline",
            Self::Suppressed => "suppressed",
        }
    }
}

/// The title and whom the report is for, if either was given.
pub fn heading(assessment: &Assessment) -> Option<String> {
    let Policy { title, prepared_for, .. } = &assessment.policy;
    let reader = prepared_for.as_ref();
    reader.map(|it| format!("{}, prepared for {it}", assessment.title())).or_else(|| title.clone())
}

/// What was asked for, and what the report is narrowed to.
pub fn scope(assessment: &Assessment) -> String {
    let read = &assessment.scope;
    let paths = read.paths.iter().map(|it| if it == "." { "the working folder" } else { it });
    led([
        ("", listed(paths)),
        ("targets ", listed(&read.targets)),
        ("subscriptions ", listed(&read.subscriptions)),
        ("", narrowing(assessment)),
    ])
}

/// Which resources and rules the report is narrowed to. Empty if it is about all.
pub fn narrowing(assessment: &Assessment) -> String {
    let Policy { filter, only_rules, skipped_rules, .. } = &assessment.policy;
    let tags = filter.tags.iter().map(|(key, value)| format!("{key}={value}"));
    led([
        ("only in ", listed(&filter.resource_groups)),
        ("only with the tags ", listed(tags)),
        ("only the rules ", listed(only_rules)),
        ("without the rules ", listed(skipped_rules)),
    ])
}

/// The lists that are not empty, each after its lead.
fn led(parts: [(&str, String); 4]) -> String {
    let given = parts.into_iter().filter(|(_, list)| !list.is_empty());
    given.map(|(lead, list)| format!("{lead}{list}")).join("; ")
}

/// `43 resources`, or under a filter `25 of 43 resources`.
pub fn resources(assessment: &Assessment) -> String {
    let all = counted(assessment.summary().resources, "resource");
    assessment.narrowed_to().map(|some| format!("{some} of {all}")).unwrap_or(all)
}

/// With a baseline, the numbers of failures and of unknowns that it does not excuse.
pub fn new_findings(assessment: &Assessment) -> Option<[usize; 2]> {
    let open = || assessment.findings().filter(Finding::is_open);
    let count = |verdict| open().filter(|it| it.verdict == verdict).count();
    assessment.policy.baseline.is_some().then(|| [Verdict::Fail, Verdict::Unknown].map(count))
}

/// `36 failures and 67 unknowns`.
pub fn apart([failures, unknowns]: [usize; 2]) -> String {
    format!("{} and {}", counted(failures, "failure"), counted(unknowns, "unknown"))
}

/// A resource's name, or a zone's.
pub fn name_of(point: &SinglePoint) -> String {
    let is_zone = point.is_zone;
    format!("{}{}", if is_zone { "zone " } else { "" }, point.name)
}

/// Why a risk is accepted, and for how long.
pub fn reason(Suppression { reason, expires, .. }: &Suppression) -> String {
    expires.map_or_else(|| reason.clone(), |day| format!("{reason} (until {day})"))
}

/// The finding's target and Terraform address, where it has them.
pub fn target_and_address(finding: &Finding<'_>) -> Vec<String> {
    let target = finding.target().map(|name| format!("target {name}"));
    target.into_iter().chain(finding.address().map(str::to_owned)).collect()
}

/// What tells a finding from its namesakes: those two, its parent, its symbolic name, and the entry
/// point of its code if it is declared in another file.
pub fn whose(finding: &Finding<'_>) -> Vec<String> {
    let declared = finding.declaration().and_then(|it| it.places.first());
    let entry = finding.entry().filter(|entry| {
        !entry.starts_with(TARGET_ENTRY) && declared.is_some_and(|it| it.file.name != *entry)
    });
    let more = [
        parent(finding).filter(|_| finding.address().is_none()).map(|it| format!("in {it}")),
        finding.symbol().filter(|it| it != finding.name()).map(|it| format!("symbol {it}")),
        entry.map(|it| format!("from {it}")),
    ];
    target_and_address(finding).into_iter().chain(more.into_iter().flatten()).collect()
}

/// The name of the server, the account or the like that the resource belongs to.
pub fn parent(finding: &Finding<'_>) -> Option<String> {
    let parent = finding.subject.id().parent()?;
    Some(starred(finding.names.of(parent.name())).into_owned())
}

/// How many resources no rule judged, and of which types. `None` if there are none.
pub fn unjudged(assessment: &Assessment) -> Option<String> {
    let types = assessment.unjudged().iter().map(|it| format!("{} {}", it.count, it.resource_type));
    let count = assessment.summary().unjudged;
    (count > 0).then(|| {
        format!("{} not judged by any rule: {}", counted(count, "resource"), listed(types))
    })
}

/// `text (a, b)`, or the text alone.
pub fn with_asides(text: &str, asides: impl IntoIterator<Item = String>) -> String {
    let asides = asides.into_iter().join(", ");
    if asides.is_empty() { text.to_owned() } else { format!("{text} ({asides})") }
}

/// The file and line to point at.
pub fn location(finding: &Finding<'_>, judgement: &Judgement) -> Option<Location> {
    finding.place(judgement)?.span.as_ref().map(Span::location)
}

/// Where a piece of evidence is from.
pub fn origin(finding: &Finding<'_>, evidence: &Evidence) -> String {
    let name = |id: &ResourceId| starred(finding.names.of(id.name())).into_owned();
    match (&evidence.provenance, evidence.resource.parent()) {
        (Provenance::Stated { author, collected_at }, _) => {
            let date = collected_at.map_or("undated".to_owned(), |date| date.to_string());
            format!("the facts ({}, {date})", author.as_str())
        }
        _ if let Some(address) = &evidence.address => address.to_string(),
        (_, Some(parent)) => format!("{}/{}", name(&parent), name(&evidence.resource)),
        (_, None) => name(&evidence.resource),
    }
}

/// A line for each of the first pieces of evidence, and one that counts the rest.
pub fn evidence_lines(
    finding: &Finding<'_>,
    judgement: &Judgement,
) -> impl Iterator<Item = String> {
    let line = move |evidence: &Evidence| {
        let supplier = evidence.supplied_at().map(|span| format!("from {}", span.location()));
        with_asides(
            &format!("in {}, {}", origin(finding, evidence), snippet::found(evidence)),
            supplier,
        )
    };
    let rest = judgement.evidence.len().saturating_sub(EVIDENCE_LINES);
    let more = (rest > 0).then(|| format!("{rest} more, which the JSON report lists"));
    judgement.evidence.iter().take(EVIDENCE_LINES).map(line).chain(more)
}
