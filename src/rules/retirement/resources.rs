//! A resource runs on nothing that Microsoft is about to retire.

use jiff::civil::Date;

use super::{Products, RETIREMENTS};
use crate::estate::{Cause, Document, Doubt, Estate, Field, Seen, types};
use crate::rules::{Judgement, Verdict};

const AKS_CLUSTER: &str = "microsoft.containerservice/managedclusters";
const LOOK_UP_SIZE: &str = "Look it up in Microsoft's list of retired sizes, or export the region's sizes with `az vm list-skus --location REGION` and scan that too.";

pub fn single_server(server: &Document, _: &Estate, today: Date) -> Judgement {
    of_product(server, &RETIREMENTS.single_servers, Ok(server.id.type_key()), today)
        .citing([&server.presence()])
}

pub fn app_service_environment(environment: &Document, _: &Estate, today: Date) -> Judgement {
    let kind = environment.get("kind");
    let version = kind.text().required(|| unstated("`kind`"));
    of_product(environment, &RETIREMENTS.app_service_environments, version, today)
        .citing([&kind.evidence()])
}

fn of_product(
    resource: &Document,
    products: &Products,
    key: Result<&str, Cause>,
    today: Date,
) -> Judgement {
    let name = resource.id.name();
    let next_step = "Look up its end of support, and suppress the result if that is far off.";
    let unlisted = |key| Cause::new(format!("{key} is not in the table of retirements"), next_step);
    match key.and_then(|key| products.find(key).ok_or_else(|| unlisted(key))) {
        Ok(product) => product.judge(&format!("{name} runs on"), today),
        Err(cause) => {
            Judgement::unknown(&format!("Whether {name} is supported is not known"), &cause.into())
        }
    }
}

fn unstated(what: &str) -> Cause {
    Cause::new(format!("the input gives no {what}"), "Give the whole resource.")
}

/// For a VM, a scale set, an AKS cluster or one of its node pools.
pub fn sizes(resource: &Document, estate: &Estate, today: Date) -> Judgement {
    let (name, properties) = (resource.id.name(), resource.get("properties"));
    let question = format!("Whether a size of {name} is being retired is not known");
    let of_size = |field: &Field<'_>| {
        of_size(name, field.text(), estate, today)
            .unwrap_or_else(|cause| Judgement::unknown(&question, &Doubt::from(cause)))
            .citing([&field.evidence()])
    };
    let of_each = |list: Field<'_>, key: &str| {
        let judged = list.items().into_iter().map(|item| of_size(&item.get(key)));
        judged.reduce(worse).unwrap_or_else(|| {
            let cause = list.list().cause().cloned().unwrap_or_else(|| unstated("size"));
            Judgement::unknown(&question, &Doubt::from(cause).at(&list.evidence()))
        })
    };
    match resource.id.type_key() {
        types::VM => of_size(&properties.get("hardwareProfile.vmSize")),
        types::SCALE_SET => match resource.get("sku.name") {
            size if size.is("Mix") => of_each(properties.get("skuProfile.vmSizes"), "name"),
            size if size.is_absent() && only_groups_vms(&properties) => {
                Judgement::not_applicable(format!("The VMs of {name} have sizes of their own."))
            }
            size => of_size(&size),
        },
        AKS_CLUSTER => of_each(properties.get("agentPoolProfiles"), "vmSize"),
        _ => of_size(&properties.get("vmSize")),
    }
}

fn only_groups_vms(scale_set: &Field<'_>) -> bool {
    scale_set.get("orchestrationMode").is("Flexible")
        && scale_set.get("virtualMachineProfile").is_absent()
}

/// Of two failures, both are told.
fn worse(one: Judgement, other: Judgement) -> Judgement {
    match (one.verdict, other.verdict) {
        (Verdict::Fail, Verdict::Fail) => {
            let more = Some(&other.message).filter(|it| !one.message.contains(*it));
            one.noting(more).citing(&other.evidence).with_offenders(other.offenders)
        }
        _ => std::cmp::min_by_key(one, other, |it| it.verdict),
    }
}

fn of_size(name: &str, size: Seen<&str>, estate: &Estate, today: Date) -> Result<Judgement, Cause> {
    let size = size.required(|| unstated("size"))?;
    match RETIREMENTS.series(size) {
        Some(series) => {
            let judgement = series.judge(&format!("{name} uses {size}, of"), today);
            let offender = (judgement.verdict == Verdict::Fail).then_some(size);
            Ok(judgement.with_offenders(offender))
        }
        None if estate.offerings().size(size).is_some() => Ok(Judgement::pass(format!(
            "{name} uses {size}, for which no end of support is known."
        ))),
        // It may have been retired before the tables were made.
        None => Err(Cause::new(format!("{size} is not in the table of sizes"), LOOK_UP_SIZE)),
    }
}
