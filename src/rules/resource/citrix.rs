//! Azure throttles by subscription, which bounds how many Citrix desktops one can start.

use crate::estate::{Doubt, Resource, types};
use crate::rules::{Judgement, Subject};

const MOST_SERVERS: usize = 4000;

pub fn check(subject: Subject<'_>) -> Option<Judgement> {
    let Subject::Resource(_, context) = subject else { return None };
    if subject.id().type_key() != types::SUBSCRIPTION {
        return None;
    }
    let (name, machines) =
        (subject.name(), context.topology.lookup.in_subscription(types::VM, subject.id()));
    Some(match machines.into_iter().filter(|vm| is_citrix_server(vm)).count() {
        ..=MOST_SERVERS if !context.estate().coverage.holds_subscription(subject.id()) => {
            let question = format!("How many VMs of {name} are tagged Citrix VDA is not known");
            Judgement::unknown(&question, &Doubt::partial_subscription())
        }
        0 => Judgement::not_applicable(format!("No VM of {name} is tagged Citrix VDA.")),
        count @ ..=MOST_SERVERS => {
            Judgement::pass(format!("{name} has {count} VMs tagged Citrix VDA."))
        }
        count => Judgement::fail(format!(
            "{name} has {count} VMs tagged Citrix VDA, over {MOST_SERVERS}."
        )),
    })
}

fn is_citrix_server(vm: &Resource) -> bool {
    let tags = vm.json.outline().and_then(|it| Some(it.get("tags")?.value()));
    let mut texts = tags
        .iter()
        .flat_map(|tags| tags.members())
        .flat_map(|(name, value)| [Some(name), value.as_str()]);
    texts.any(|text| text.is_some_and(|it| it.to_lowercase().contains("citrix vda")))
}
