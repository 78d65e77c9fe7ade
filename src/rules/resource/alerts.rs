//! Whether an alert rule tells anyone when it fires.

use crate::estate::{Document, Doubt, Seen};
use crate::query::Answer;
use crate::query::Lookup;

const PROCESSING_RULE: &str = "microsoft.alertsmanagement/actionrules";

/// An alert without an action group may still get one from an alert processing rule:
/// <https://learn.microsoft.com/azure/azure-monitor/alerts/alerts-processing-rules>.
pub fn notifies(lookup: &Lookup, alert: &Document) -> Answer {
    // A metric alert lists its groups, and the other kinds hold the list in an object.
    let actions = alert.get("properties.actions");
    let groups =
        if actions.object() == Seen::Is(()) { actions.get("actionGroups") } else { actions };
    let has_group = groups.list().map(|groups| !groups.is_empty()).or_default_to(false);
    if has_group != Ok(false) {
        return Answer::about(&groups, has_group);
    }
    match lookup.first_near(PROCESSING_RULE, &alert.id, may_add_action_groups) {
            Some(rule) => Answer::unknown(
                Doubt::new(
                    format!(
                        "{} has no action group, though {} may add one",
                        alert.id.name(),
                        rule.id.name()
                    ),
                    "Give the alert an action group, or check that the alert processing rule covers it.",
                )
                .at(&groups.evidence()),
            ),
            None => Answer::about(&groups, Ok(false)),
        }
}

fn may_add_action_groups(rule: &Document) -> bool {
    let actions = rule.get("properties.actions").items();
    let only_silences = !actions.is_empty()
        && actions.iter().all(|it| it.get("actionType").is("RemoveAllActionGroups"));
    !only_silences && rule.get("properties.enabled").flag() != Seen::Is(false)
}
