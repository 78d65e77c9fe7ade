//! An account in a second region can take over a Batch account's pools.

use crate::rules::{Judgement, Subject};
use crate::workload::batch::{Family, Measure, Standby};

pub fn check(subject: Subject<'_>) -> Option<Judgement> {
    let Subject::Account(account) = subject else { return None };
    let name = account.id.name();
    let judgement = match &account.standby {
        Standby::NotNeeded => {
            Judgement::not_applicable(format!("{name} has no pool that asks for nodes."))
        }
        Standby::Found { account: other, region, may_be_busier } => Judgement::pass(format!(
            "{} in {region} has the quota to run the pools of {name} at their peak.",
            other.name
        ))
        .noting(
            may_be_busier
                .then_some("It is taken to be idle, since the input has none of its own pools."),
        )
        .citing([&other.evidence]),
        Standby::Missing { short, tied } => {
            let lacks = short.in_words(|(other, measure)| {
                let kind = match measure {
                    Measure::Family(Family(family)) => &format!("{family} cores"),
                    Measure::Spot => "Spot cores",
                    Measure::Dedicated => "dedicated cores",
                    Measure::Pools => "pools",
                };
                format!("{} ({kind})", other.name)
            });
            Judgement::fail(format!(
                "No account in the input could run the pools of {name} if its region failed."
            ))
            .noting((!short.is_empty()).then(|| format!("Short of quota: {lacks}.")))
            .noting((!tied.is_empty()).then(|| {
                format!(
                    "The auto-storage of {} is in that region too.",
                    tied.in_words(|it| it.name.clone())
                )
            }))
        }
        Standby::Unknown(doubt) => {
            Judgement::unknown(&format!("Whether {name} has a standby is not known"), doubt)
        }
    };
    Some(judgement.citing([&account.anchor]))
}
