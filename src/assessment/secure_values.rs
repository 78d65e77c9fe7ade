//! Verdicts that a value in a secure object decides, for a user who allows that.
//!
//! The code is expanded a second time, with such objects open. Only verdicts are taken from that,
//! so no value of it can reach an output.

use std::collections::HashMap;

use super::{Judged, Policy};
use crate::estate::{Estate, ResourceId};
use crate::rules::{ByType, Verdict};

/// By a subject's id and the position of a rule.
pub type Verdicts = HashMap<(ResourceId, usize), Verdict>;

pub fn verdicts(opened: Estate, policy: &Policy) -> Verdicts {
    let (judged, _) = Judged::from_estate(opened, policy, true);
    let (rules, mut verdicts) = (policy.catalogue.rules(), Verdicts::new());
    let by_type = ByType::new(rules);
    for subject in judged.admitted.iter().map(|at| judged.subjects.at(*at)) {
        let document = subject.open();
        let all = by_type.candidates(subject).filter_map(|rule| {
            Some((rule, rules[rule].verdict(subject, document.as_ref())?.verdict))
        });
        verdicts.extend(
            all.filter(|it| it.1 != Verdict::Unknown)
                .map(|(rule, verdict)| ((subject.id().clone(), rule), verdict)),
        );
    }
    verdicts
}
