//! What a report keeps of a run, so that a later run can be held against it.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::renamed_clusters::Named;
use super::visibility::{Covered, Visibility};
use super::workloads::RecordedWorkload;
use crate::assessment::overview::period::Period;
use crate::assessment::{Assessment, Finding, Mask};
use crate::estate::{Json, snapshot};
use crate::rules::{Impact, Judgement, Verdict};
use crate::source::{Notice, read_strictly};

pub struct Record {
    pub as_of: String,
    pub collected: Option<Period>,
    pub is_masked: bool,
    pub rules: HashSet<String>,
    /// The failures and the unknowns.
    pub findings: Vec<Recorded>,
    pub clusters: Vec<Named>,
    pub workloads: Vec<RecordedWorkload>,
    pub fingerprints: Fingerprints,
    /// `None` for a report of the first release, which did not say.
    pub coverage: Option<Covered>,
    /// Each as its JSON, to tell whether another report has it too.
    pub gaps: HashSet<String>,
}

/// One result. A baseline that was trimmed to fingerprints and verdicts still serves.
#[derive(Clone, Deserialize)]
pub struct Recorded {
    pub fingerprint: String,
    pub verdict: Verdict,
    #[serde(default)]
    pub rule: String,
    #[serde(default = "least")]
    pub impact: Impact,
    #[serde(default)]
    pub resource: String,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub message: String,
    pub target: Option<String>,
    pub entry: Option<String>,
    /// `None` for an unknown, and in a report of the first release.
    pub offenders: Option<Vec<String>>,
    suppressed: Option<serde::de::IgnoredAny>,
    /// The result as its report has it.
    #[serde(skip)]
    pub json: Option<Box<RawValue>>,
}

fn least() -> Impact {
    Impact::Low
}

/// Lets a later report tell what was fixed from what is no longer seen.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Fingerprints {
    pub pass: Vec<String>,
    pub not_applicable: Vec<String>,
    /// Of all that was in the input, judged or not.
    pub resources: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ReportFile {
    #[serde(default)]
    as_of: String,
    collected: Option<Period>,
    #[serde(default)]
    masked: bool,
    rules: HashSet<String>,
    results: Vec<Box<RawValue>>,
    #[serde(default)]
    clusters: Vec<Named>,
    #[serde(default)]
    workloads: Vec<RecordedWorkload>,
    #[serde(default)]
    fingerprints: Fingerprints,
    coverage: Option<Covered>,
    #[serde(default)]
    gaps: Vec<Value>,
}

impl Record {
    pub fn read(path: &Path) -> Result<Self, Notice> {
        let source = read_strictly(path)?;
        let advice = "is not a report; make one with `azresil scan -o baseline.json`";
        let not_a_report = || Notice::new(&source.name, advice);
        let documents = Json::documents(&source).map_err(|error| {
            if source.text.trim_start().starts_with('{') { error.into() } else { not_a_report() }
        })?;
        let outline = documents.first().and_then(|it| it.outline());
        let outline =
            outline.filter(|it| it.text("kind").is_some_and(|kind| kind == "azresil-report"));
        let version = outline.ok_or_else(not_a_report)?.get("schemaVersion").map(Json::value);
        snapshot::check_version(version.as_ref(), "a report")?;
        let written: ReportFile =
            serde_json::from_str(&source.text).map_err(|error| Notice::new(&source.name, error))?;
        let mut findings = Vec::new();
        for (at, json) in written.results.into_iter().enumerate() {
            let result: Recorded = serde_json::from_str(json.get()).map_err(|error| {
                Notice::new(format_args!("{}, in result {}", source.name, at + 1), error)
            })?;
            if result.verdict <= Verdict::Unknown {
                findings.push(Recorded { json: Some(json), ..result });
            }
        }
        Ok(Self {
            as_of: written.as_of,
            collected: written.collected,
            is_masked: written.masked,
            rules: written.rules,
            findings,
            clusters: written.clusters,
            workloads: written.workloads,
            fingerprints: written.fingerprints,
            coverage: written.coverage,
            gaps: written.gaps.iter().map(Value::to_string).collect(),
        })
    }

    /// What reading the assessment's JSON report would give.
    pub fn from_assessment(assessment: &Assessment, is_masked: bool) -> Self {
        let findings = assessment.failures_and_unknowns();
        let mask = Mask::new(is_masked);
        let gap = |it: &Notice| mask.text(&json!(it).to_string()).into_owned();
        Self {
            as_of: assessment.policy.as_of.to_string(),
            collected: assessment.collected(),
            is_masked,
            rules: assessment.rules().iter().map(|rule| rule.id.clone()).collect(),
            findings: findings.map(|it| Recorded::from_finding(&it, is_masked)).collect(),
            clusters: Named::all(assessment, is_masked),
            workloads: assessment
                .survivals()
                .iter()
                .map(|it| RecordedWorkload::new(it, &mask))
                .collect(),
            fingerprints: Fingerprints::from_assessment(assessment, is_masked),
            coverage: Some(Covered::from_assessment(assessment, &mask)),
            gaps: assessment.gaps().iter().map(gap).collect(),
        }
    }

    /// The entry points of its code, as far as it says.
    pub fn entries(&self) -> BTreeSet<String> {
        let covered = self.coverage.iter().flat_map(|it| &it.code);
        covered.chain(self.findings.iter().flat_map(|it| &it.entry)).cloned().collect()
    }

    /// Those of all its results.
    pub fn all_fingerprints(&mut self) -> impl Iterator<Item = &mut String> {
        let Fingerprints { pass, not_applicable, .. } = &mut self.fingerprints;
        self.findings.iter_mut().map(|it| &mut it.fingerprint).chain(pass).chain(not_applicable)
    }

    /// The day whose state it shows, as far as that is known.
    pub fn day(&self) -> String {
        self.collected.map_or_else(|| self.as_of.clone(), |it| it.last.to_string())
    }
}

impl Recorded {
    fn from_finding(finding: &Finding<'_>, is_masked: bool) -> Self {
        let Judgement { message, offenders, .. } = finding.judgement();
        Self {
            offenders: (finding.verdict == Verdict::Fail).then_some(offenders),
            fingerprint: finding.fingerprint_if_masked(is_masked),
            verdict: finding.verdict,
            rule: finding.rule.id.clone(),
            impact: finding.rule.impact,
            resource: finding.resource().to_owned(),
            name: finding.name().to_owned(),
            message,
            target: finding.target.map(str::to_owned),
            entry: finding.entry().map(str::to_owned),
            suppressed: finding.suppression.map(|_| serde::de::IgnoredAny),
            json: None,
        }
    }

    /// Whether it lists its offenders, and one of these is not among them.
    pub fn lacks_any(&self, offenders: &[String], is_masked: bool) -> bool {
        let mask = Mask::new(is_masked);
        let key = |name: &String| mask.text(name).to_lowercase();
        self.offenders.as_ref().is_some_and(|own| {
            let own: HashSet<_> = own.iter().map(key).collect();
            offenders.iter().any(|name| !own.contains(&key(name)))
        })
    }

    pub fn is_suppressed(&self) -> bool {
        self.suppressed.is_some()
    }
}

impl Fingerprints {
    pub fn from_assessment(assessment: &Assessment, is_masked: bool) -> Self {
        let with = |verdict| {
            let those = assessment.findings().filter(move |finding| finding.verdict == verdict);
            those.map(|finding| finding.fingerprint_if_masked(is_masked)).collect()
        };
        Self {
            pass: with(Verdict::Pass),
            not_applicable: with(Verdict::NotApplicable),
            resources: Visibility::marks(assessment, is_masked),
        }
    }
}
