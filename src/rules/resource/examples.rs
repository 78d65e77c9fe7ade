//! A rule's own examples, which are its tests.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Deserialize;
use serde_saphyr::Spanned;

use crate::estate::Estate;
use crate::query::Trait;
use crate::query::{Example, Sample};
use crate::rules::RuleContext;
use crate::rules::{Judgement, Rule, Verdict};
use crate::source::Notice;
use crate::topology::Topology;

/// The part of a rule's file that holds its examples.
#[derive(Deserialize)]
pub struct WithExamples {
    #[serde(default)]
    pub examples: Examples,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Examples {
    pass: Vec<Spanned<Example>>,
    fail: Vec<Spanned<Example>>,
    unknown: Vec<Spanned<Example>>,
    not_applicable: Vec<Spanned<Example>>,
}

impl Examples {
    /// Each example that does not get the verdict it is listed under.
    pub fn failures(&self, rule: &Rule, file: &str) -> Vec<Notice> {
        if self.pass.is_empty() || self.fail.is_empty() {
            return vec![Notice::new(
                file,
                "`examples` needs one under `pass` and one under `fail`",
            )];
        }
        let cases = self.cases(rule, file);
        cases.filter_map(|case| Some(Notice::new(&case.place, case.check().err()?))).collect()
    }

    pub(super) fn cases(&self, rule: &Rule, file: &str) -> impl Iterator<Item = Case> {
        let listed = [
            (Verdict::Pass, &self.pass),
            (Verdict::Fail, &self.fail),
            (Verdict::Unknown, &self.unknown),
            (Verdict::NotApplicable, &self.not_applicable),
        ];
        let rule = Arc::new(rule.clone());
        let all =
            listed.into_iter().flat_map(|(verdict, all)| all.iter().map(move |it| (verdict, it)));
        all.map(move |(expected, example)| Case {
            rule: Arc::clone(&rule),
            place: format!("{file}:{}", example.referenced.line()),
            expected,
            sample: example.value.sample(rule.types.iter().next().unwrap_or_default()),
            is_compute_node: example.value.is_compute_node,
        })
    }
}

/// One example, ready to be judged. Tests of the catalogue also judge changed copies of it.
#[derive(Clone)]
pub struct Case {
    pub rule: Arc<Rule>,
    /// Its file and line.
    pub place: String,
    pub expected: Verdict,
    pub sample: Sample,
    pub is_compute_node: bool,
}

impl Case {
    fn check(&self) -> Result<(), String> {
        match self.judge()? {
            judgement if judgement.verdict == self.expected => Ok(()),
            it => Err(format!(
                "this example should give {}, but gives {}: {}",
                self.expected, it.verdict, it.message
            )),
        }
    }

    pub fn judge(&self) -> Result<Judgement, String> {
        self.judge_in(self.sample.estate()?).ok_or_else(|| "the rule has no `require`".to_owned())
    }

    /// `None` if the estate lacks the subject, or the rule has no condition.
    pub fn judge_in(&self, estate: Estate) -> Option<Judgement> {
        let document = estate.store.get(&self.sample.subject)?.open_redacted();
        let role = self.is_compute_node.then(|| (self.sample.subject.clone(), Trait::ComputeNode));
        // No condition depends on the day.
        let context =
            RuleContext::new(Topology::new(estate), HashMap::from_iter(role), Date::default());
        super::judge(&self.rule, &super::Opened::new(document, &context), &context)
    }
}
