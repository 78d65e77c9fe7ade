//! The rules. Each has a file in `rules/`, and either a condition there or a pure function here.

pub mod batch;
mod by_type;
mod catalogue;
mod context;
mod files;
mod fix;
mod guard;
mod hpc_pack;
mod judgement;
mod objective;
mod quota;
mod reads;
mod resource;
mod retirement;
mod rule;
mod slurm;
mod subject;

pub use by_type::ByType;
pub use catalogue::Catalogue;
pub use context::RuleContext;
pub use files::RuleFiles;
pub use fix::{Fix, simulated_changes};
pub use guard::Guard;
pub use judgement::{BareVerdict, Judgement, Verdict};
pub use objective::ObjectiveSubject;
#[cfg(test)]
pub use resource::Case;
pub use resource::Opened;
pub use rule::{Impact, Rule};
pub use subject::{Position, Subject, Subjects};

use crate::workload::hpc::Cluster;

pub const OBJECTIVE_RULE: &str = "workload-misses-objective";

/// Gives `None` for a subject that is not of the rule's kind.
pub type Check = fn(Subject<'_>) -> Option<Judgement>;

fn check_for(id: &str) -> Option<Check> {
    Some(match id {
        "BA-1" => batch::quota::check,
        "BA-3" => batch::zones::check,
        "subscription-citrix-vda-limit" => resource::citrix::check,
        "HPC-1" => |subject| of_cluster(subject, hpc_pack::shares::check),
        "HPC-2" => |subject| of_cluster(subject, hpc_pack::grow_shrink::check),
        "HPC-3" => |subject| of_cluster(subject, hpc_pack::head_nodes::check),
        "HPC-4" => |subject| of_cluster(subject, hpc_pack::directory::check),
        "batch-no-standby-account" => batch::standby::check,
        "batch-size-retiring" => batch::sizes::check,
        "batch-system-retiring" => batch::systems::check,
        "cluster-azure-nodes-excluded" => |it| of_cluster(it, hpc_pack::exclusions::check),
        "cluster-certificate-expiring" => |it| of_cluster(it, hpc_pack::lifetime::certificate),
        "cluster-controllers-fail-together" => |it| of_cluster(it, hpc_pack::spread::controllers),
        "cluster-database-on-express" => |it| of_cluster(it, hpc_pack::database::express),
        "cluster-database-nearly-full" => |it| of_cluster(it, hpc_pack::growth::check),
        "cluster-grow-shrink-no-identity" => |it| of_cluster(it, hpc_pack::identity::check),
        "cluster-grow-shrink-tuning" => |it| of_cluster(it, hpc_pack::tuning::check),
        "cluster-head-is-controller" => |it| of_cluster(it, hpc_pack::servers::head_is_controller),
        "cluster-heads-fail-together" => |it| of_cluster(it, hpc_pack::spread::heads),
        "cluster-infiniband-without-driver" => |it| of_cluster(it, hpc_pack::nodes::drivers),
        "cluster-interconnect-slow" => |it| of_cluster(it, hpc_pack::interconnect::check),
        "cluster-missing-security-fixes" => |it| of_cluster(it, hpc_pack::lifetime::patches),
        "cluster-no-controller-in-azure" => {
            |it| of_cluster(it, hpc_pack::servers::controller_in_azure)
        }
        "cluster-no-quota-to-grow" => |it| of_cluster(it, hpc_pack::nodes::quota),
        "cluster-old-sql-server" => |it| of_cluster(it, hpc_pack::database::old_version),
        "cluster-public-dns-server" => |it| of_cluster(it, hpc_pack::dns::public_resolver),
        "cluster-server-on-ephemeral-disk" => {
            |it| of_cluster(it, hpc_pack::servers::ephemeral_disk)
        }
        "cluster-server-on-spot" => |it| of_cluster(it, hpc_pack::servers::spot),
        "cluster-single-database-server" => |it| of_cluster(it, hpc_pack::database::single_server),
        "cluster-single-dns-server" => |it| of_cluster(it, hpc_pack::dns::single_server),
        "cluster-support-ending" => |it| of_cluster(it, hpc_pack::lifetime::support),
        "slurm-accounting-in-one-zone" => |it| slurm::of_cluster(it, slurm::accounting),
        "slurm-files-in-one-zone" => |it| slurm::of_cluster(it, slurm::files),
        "slurm-no-quota-to-grow" => |it| slurm::of_cluster(it, slurm::quota),
        "slurm-single-scheduler" => |it| slurm::of_cluster(it, slurm::scheduler),
        "slurm-storage-in-other-zone" => |it| slurm::of_cluster(it, slurm::storage_zone),
        OBJECTIVE_RULE => objective::check,
        _ => return None,
    })
}

fn of_cluster(subject: Subject<'_>, check: fn(&Cluster) -> Judgement) -> Option<Judgement> {
    let name = subject.name();
    match subject {
        Subject::Cluster(cluster) => Some(check(cluster)),
        Subject::NotACluster(other) => Some(match &other.doubt {
            Some(doubt) => {
                Judgement::unknown(&format!("Whether HPC Pack runs on {name} is not known"), doubt)
            }
            None => Judgement::not_applicable(format!(
                "The template only adds nodes to {name}, which is defined elsewhere."
            )),
        }),
        _ => None,
    }
}
