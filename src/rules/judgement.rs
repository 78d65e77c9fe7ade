//! What a rule says of one subject.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::estate::{Doubt, Evidence};
use crate::prose::{counted, listed};
use crate::source::url_query;

const OFFENDERS_IN_MESSAGE: usize = 10;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The fault is there.
    Fail,
    /// What decides it could not be seen. This is never a pass.
    Unknown,
    /// The input shows that the fault is not there.
    Pass,
    /// The subject cannot have the fault.
    NotApplicable,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fail => "fail",
            Self::Unknown => "unknown",
            Self::Pass => "pass",
            Self::NotApplicable => "not applicable",
        })
    }
}

#[derive(Clone)]
pub struct Judgement {
    pub verdict: Verdict,
    pub message: String,
    /// What decided it comes first.
    pub evidence: Vec<Evidence>,
    /// The step that would settle an unknown.
    pub next_step: Option<String>,
    /// The parts of the subject that make it fail, such as pools or shares, by name and in order.
    pub offenders: Vec<String>,
    /// Whether it is unknown only for want of its region, or of a key that the export lacks.
    pub would_pass_on_assumption: bool,
}

/// The little of a judgement that is needed of every result, also of one that is never shown.
pub struct BareVerdict {
    pub verdict: Verdict,
    pub next_step: Option<String>,
}

impl From<Judgement> for BareVerdict {
    fn from(Judgement { verdict, next_step, .. }: Judgement) -> Self {
        Self { verdict, next_step }
    }
}

impl Judgement {
    fn new(verdict: Verdict, message: String) -> Self {
        Self {
            verdict,
            message: url_query::sentence_without_queries(message),
            evidence: Vec::new(),
            next_step: None,
            offenders: Vec::new(),
            would_pass_on_assumption: false,
        }
    }

    pub fn pass(message: String) -> Self {
        Self::new(Verdict::Pass, message)
    }

    pub fn fail(message: String) -> Self {
        Self::new(Verdict::Fail, message)
    }

    pub fn not_applicable(message: String) -> Self {
        Self::new(Verdict::NotApplicable, message)
    }

    /// `question` is what cannot be told, as the start of a sentence.
    pub fn unknown(question: &str, doubt: &Doubt) -> Self {
        let unknown = Self::new(Verdict::Unknown, format!("{question}: {}.", doubt.cause.reason));
        Self { next_step: Some(doubt.cause.next_step.to_string()), ..unknown }
            .citing(&doubt.evidence)
    }

    /// Whether it is a failure or an unknown.
    pub fn is_open(&self) -> bool {
        self.verdict < Verdict::Pass
    }

    pub fn citing<'a>(mut self, evidence: impl IntoIterator<Item = &'a Evidence>) -> Self {
        for item in evidence {
            if !self
                .evidence
                .iter()
                .any(|held| held.resource == item.resource && held.path == item.path)
            {
                self.evidence.push(item.clone());
            }
        }
        self
    }

    pub fn with_offenders(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.offenders.extend(names.into_iter().map(Into::into));
        self.offenders.sort();
        self.offenders.dedup();
        self
    }

    /// Adds the first offenders to a message that does not name them yet.
    pub fn naming_offenders(self) -> Self {
        let others = self.offenders.len().saturating_sub(OFFENDERS_IN_MESSAGE);
        let first = self.offenders.iter().take(OFFENDERS_IN_MESSAGE).cloned();
        let names = listed(first.chain((others > 0).then(|| counted(others, "other"))));
        let note = (!self.offenders.is_empty()).then(|| format!("At fault: {names}."));
        self.noting(note)
    }

    /// Adds a sentence, if there is one to add.
    pub fn noting(mut self, note: Option<impl fmt::Display>) -> Self {
        if let Some(note) = note {
            self.message = url_query::sentence_without_queries(format!("{} {note}", self.message));
        }
        self
    }
}

/// The first of the worst.
pub fn worst(judgements: impl IntoIterator<Item = Judgement>) -> Option<Judgement> {
    judgements.into_iter().min_by_key(|judgement| judgement.verdict)
}
