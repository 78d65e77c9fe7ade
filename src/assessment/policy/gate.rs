//! Decides whether an assessment should stop a pipeline.

use std::collections::HashMap;
use std::str::FromStr;

use crate::assessment::{Assessment, Finding};
use crate::rules::{Impact, Verdict};

/// The least impact that closes a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// This impact, or a higher one.
    From(Impact),
    /// No result closes the gate.
    Never,
}

impl Default for Level {
    fn default() -> Self {
        Self::From(Impact::High)
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word.parse() {
            Ok(impact) => Ok(Self::From(impact)),
            Err(_) if word.trim().eq_ignore_ascii_case("never") => Ok(Self::Never),
            Err(_) => Err("the levels are high, medium, low and never"),
        }
    }
}

/// By default, a failure of high impact closes the gate.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Gate {
    /// For results whose target has no level of its own.
    pub fail_on: Level,
    /// Whether an unknown counts as a failure of its rule's impact.
    pub fail_on_unknown: bool,
    /// The targets that have a level of their own.
    pub by_target: HashMap<String, Level>,
}

impl Gate {
    /// Whether no result closes the gate. Gaps are not results: see [`Assessment::gaps`].
    pub fn passes(&self, assessment: &Assessment) -> bool {
        !assessment.failures_and_unknowns().any(|finding| self.is_closed_by(&finding))
    }

    /// Whether no result could close it, so that to pass it means nothing.
    pub(crate) fn is_off(&self) -> bool {
        self.by_target.values().chain([&self.fail_on]).all(|level| *level == Level::Never)
    }

    /// Whether this one result is enough to stop a pipeline.
    pub fn is_closed_by(&self, finding: &Finding<'_>) -> bool {
        let level =
            finding.target().and_then(|name| self.by_target.get(name)).unwrap_or(&self.fail_on);
        let counts =
            finding.verdict == Verdict::Fail || finding.no_longer_passes() || self.fail_on_unknown;
        finding.is_open()
            && counts
            && !finding.is_advice()
            && matches!(level, Level::From(least) if finding.rule.impact <= *least)
    }
}
