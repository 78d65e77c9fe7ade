//! The cluster that a CycleCloud Workspace for Slurm will start. Its template deploys only the
//! CycleCloud server, which builds the cluster from the outputs of one nested deployment:
//! <https://learn.microsoft.com/azure/cyclecloud/overview-ccws>.

use super::deployment::Deployed;
use crate::estate::{Document, Value, types};

const DEPLOYMENT: &str = "pid-d5d2708b-a4ef-42c0-a89b-b8bd6dd6d29b-partnercenter";

/// If this is that deployment, marks its one VM with the cluster, in the form of cluster facts.
pub fn mark_server(name: &str, deployed: &mut Deployed) {
    let Some(outputs) = deployed.outputs.as_ref().filter(|_| name == DEPLOYMENT) else { return };
    let cluster = facts(outputs);
    for server in deployed.writes.iter_mut().filter(|it| it.id.type_key() == types::VM) {
        server.body = server.body.with(Document::CLUSTER, cluster.clone());
    }
}

fn facts(outputs: &Value) -> Value {
    let mount = |name| source(outputs.at_path("filerInfoFinal")?.at_path(name)?);
    let mounts = [
        ("sched", mount("sched")),
        ("shared", mount("home")),
        ("others", Some(Value::array(mount("additional")))),
    ];
    let database = outputs.get("databaseInfo").map(|info| match info.as_object() {
        Some(_) => info.at_path("url").cloned().unwrap_or_else(|| info.replaced_by("none".into())),
        None => info.clone(),
    });
    let partitions = outputs.get("partitions").filter(|it| it.as_object().is_some());
    object([
        ("name", outputs.get("clusterName").cloned()),
        ("mounts", Some(object(mounts))),
        ("accounting", database),
        ("partitions", partitions.map(|all| Value::array(all.members().map(partition)))),
    ])
}

/// Where a file system is mounted from. `None` if it is switched off.
fn source(file_system: &Value) -> Option<Value> {
    let kind = file_system.get("type").unwrap_or(file_system);
    match kind.as_str() {
        Some("disabled") => None,
        Some("nfs-new") => Some(kind.replaced_by("scheduler".into())),
        Some(_) => file_system.get("ipAddress").cloned(),
        None => Some(kind.clone()),
    }
}

fn partition((name, settings): (&str, &Value)) -> Value {
    // Of settings that are unknown as a whole, each is unknown.
    let setting = |key| settings.as_unknown().map(|_| settings).or(settings.at_path(key)).cloned();
    object([
        ("name", Some(settings.replaced_by(name.into()))),
        ("size", setting("sku")),
        ("maxNodes", setting("maxNodes")),
        ("spot", setting("useSpot")),
        ("zones", setting("availabilityZone")),
    ])
}

fn object<const N: usize>(members: [(&str, Option<Value>); N]) -> Value {
    Value::object(members.into_iter().filter_map(|(key, value)| Some((key, value?))))
}
