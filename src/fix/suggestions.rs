//! The edits for single findings, for a reviewer to accept one by one. They are not judged first, so
//! only those are given that can change nothing else.

use std::collections::HashMap;

use super::edit::Edit;
use super::planning::Planner;
use super::{Made, Task};
use crate::assessment::Finding;
use crate::estate::{Estate, Value};
use crate::rules::Verdict;

#[derive(Default)]
pub struct Suggestions {
    planner: Planner,
    /// By estate, how many values each place supplies.
    uses: HashMap<*const Estate, HashMap<(String, usize), usize>>,
}

impl Suggestions {
    pub fn for_finding(&mut self, finding: &Finding<'_>) -> Option<(Made, Vec<Edit>)> {
        let is_code =
            finding.verdict == Verdict::Fail && finding.subject.provenance().is_declared();
        let task = Task::of_finding(Some(finding).filter(|_| is_code)?)?;
        let plan = self.planner.plan(&task).ok()?;
        let is_free = plan.suppliers.iter().all(|place| {
            let uses = self.uses.entry(task.estate).or_insert_with(|| uses(task.estate));
            // A parameter may limit its values.
            let is_limited =
                |text: &str| text.contains("allowedValues") || text.contains("@allowed");
            let declared = task
                .estate
                .declarations
                .get(&task.resource.id)
                .into_iter()
                .flat_map(|it| &it.places);
            uses.get(&place.owned_identity()) <= Some(&1)
                && !declared.chain([place]).any(|it| is_limited(&it.file.text))
        });
        is_free.then(|| (Made::new(&task, &plan), plan.edits))
    }
}

fn uses(estate: &Estate) -> HashMap<(String, usize), usize> {
    fn count(value: &Value, uses: &mut HashMap<(String, usize), usize>) {
        if let Some(place) = value.supplied_at.as_deref() {
            *uses.entry(place.owned_identity()).or_default() += 1;
        }
        let members = value.as_object().into_iter().flat_map(|it| it.values());
        members.chain(value.items()).for_each(|it| count(it, uses));
    }
    let mut uses = HashMap::new();
    estate.store.iter().for_each(|it| count(&it.json.value(), &mut uses));
    uses
}
