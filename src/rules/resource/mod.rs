//! The rules that judge one resource at a time, nearly all by a condition in their file.

pub mod alerts;
mod backends;
pub mod citrix;
mod examples;
#[cfg(test)]
mod laws;
mod node_pools;
pub mod origins;
mod requirement;

#[cfg(test)]
pub use examples::Case;
pub use examples::WithExamples;
pub use requirement::Requirement;

use super::{BareVerdict, Judgement, Rule, RuleContext, Verdict};
use crate::estate::{Document, Doubt};
use crate::query::{Answer, Evaluator};
use crate::topology::managed::Manager;

const UNCHECKED_REGION: &str = "Whether its region has availability zones was not checked.";

/// A parsed resource, with what every rule asks of it first.
pub struct Opened {
    pub document: Document,
    manager: Option<Manager>,
}

impl Opened {
    pub fn new(document: Document, context: &RuleContext) -> Self {
        Self { manager: context.managers.find(&document), document }
    }
}

/// `None` for a rule without a requirement.
pub fn judge(rule: &Rule, opened: &Opened, context: &RuleContext) -> Option<Judgement> {
    let Opened { document: resource, manager } = opened;
    let (require, name) = (rule.require.as_ref()?, resource.id.name());
    if let Some((manager, evidence)) = manager {
        let message = format!("{name} is managed by {manager}.");
        return Some(Judgement::not_applicable(message).citing([evidence]));
    }
    if let Requirement::Supported(check) = require {
        return Some(check(resource, context.estate(), context.today));
    }
    let evaluator = context.evaluator(resource);
    let Decision { outcome, applies, met } = decide(rule, require, &evaluator);
    let unknown = |doubt: &Doubt| {
        Judgement::unknown(&format!("Whether {name} has {} is not known", rule.expected), doubt)
    };
    let judgement = match &outcome {
        Outcome::DoesNotApply => {
            let grounds = applies.grounds().map(|it| format!(": {it}")).unwrap_or_default();
            Judgement::not_applicable(format!("The rule does not apply to {name}{grounds}."))
        }
        Outcome::Passes => Judgement::pass(format!("{name} has {}.", rule.expected)),
        Outcome::Fails => {
            let failure = Judgement::fail(format!("{name} {}.", rule.failure));
            let failure = failure.with_offenders(require.offenders(&evaluator)).naming_offenders();
            let holds = |when| matches!(evaluator.answer(when, &resource.root()).holds, Ok(true));
            let hints = rule.hints.iter().filter(|it| holds(&it.when));
            hints.fold(failure, |failure, hint| failure.noting(Some(&hint.text)))
        }
        Outcome::Unknown(doubt) => unknown(doubt),
        Outcome::RestsOnAssumption(doubt) => {
            return Some(Judgement { would_pass_on_assumption: true, ..unknown(doubt) });
        }
    };
    let assumes_zones = applies.assumes_zones || met.as_ref().is_some_and(|it| it.assumes_zones);
    let judgement = judgement.noting(assumes_zones.then_some(UNCHECKED_REGION));
    Some(judgement.citing(&met.unwrap_or(applies).evidence))
}

/// What [`judge`] gives, without the work of saying why.
pub fn verdict(rule: &Rule, opened: &Opened, context: &RuleContext) -> Option<BareVerdict> {
    let require = rule.require.as_ref()?;
    if opened.manager.is_some() || matches!(require, Requirement::Supported(_)) {
        return judge(rule, opened, context).map(BareVerdict::from);
    }
    let evaluator = context.evaluator(&opened.document).without_evidence();
    let (verdict, next_step) = match decide(rule, require, &evaluator).outcome {
        Outcome::DoesNotApply => (Verdict::NotApplicable, None),
        Outcome::Passes => (Verdict::Pass, None),
        Outcome::Fails => (Verdict::Fail, None),
        Outcome::Unknown(doubt) | Outcome::RestsOnAssumption(doubt) => {
            (Verdict::Unknown, Some(doubt.cause.next_step.to_string()))
        }
    };
    Some(BareVerdict { verdict, next_step })
}

struct Decision {
    outcome: Outcome,
    applies: Answer,
    /// The answer to the requirement, if the rule surely applies.
    met: Option<Answer>,
}

enum Outcome {
    DoesNotApply,
    Passes,
    Fails,
    Unknown(Doubt),
    /// It would pass, or not apply, if what was assumed is so.
    RestsOnAssumption(Doubt),
}

fn decide(rule: &Rule, require: &Requirement, evaluator: &Evaluator<'_>) -> Decision {
    let answer = |condition| evaluator.answer(condition, &evaluator.subject.root());
    let applies = rule.when.as_ref().map_or(Answer::is(true), answer);
    let met = matches!(applies.holds, Ok(true)).then(|| require.answer(evaluator));
    let unless_assumed = |outcome| {
        let doubt = evaluator.to_check_assumptions().and_then(|it| may_fail(rule, &it));
        doubt.map_or(outcome, Outcome::RestsOnAssumption)
    };
    let outcome = match (&applies.holds, met.as_ref().map(|it| &it.holds)) {
        (Err(doubt), _) | (_, Some(Err(doubt))) => Outcome::Unknown(doubt.clone()),
        (_, None) => unless_assumed(Outcome::DoesNotApply),
        (_, Some(Ok(true))) => unless_assumed(Outcome::Passes),
        (_, Some(Ok(false))) => Outcome::Fails,
    };
    Decision { outcome, applies, met }
}

/// Why a rule may fail after all. An assumption may lead to a failure, but must never hide one.
fn may_fail(rule: &Rule, evaluator: &Evaluator<'_>) -> Option<Doubt> {
    let answer = |condition| evaluator.answer(condition, &evaluator.subject.root());
    let applies = rule.when.iter().map(answer);
    Answer::all(applies.chain(rule.require.iter().map(|it| it.answer(evaluator).negated())))
        .holds
        .err()
}
