//! Reads Terraform as ARM resources: its source, its plans and its state. Each gives evaluated
//! [blocks](block::Block), which one mapping turns into resources.

mod address;
mod azapi;
mod block;
mod declared;
mod deployment;
mod embedded_json;
mod entry_points;
mod ids;
mod mapping;
mod module;
mod outline;
mod patch;
pub mod plan;
mod resources;
pub mod source;
mod strays;
mod syntax;

pub use entry_points::{Found, LOG, advice, file_of_module, is_own_file, module_of};
pub use mapping::{ResourceKind, attribute_name};
pub use module::Modules;
pub use outline::outline;

use crate::estate::{Cause, Shape, Value};

/// Stands for the subscription of a provider's configuration. The default one has no alias.
fn subscription_placeholder(alias: &str) -> Value {
    let cause = Cause::new(
        "the code does not state the subscription",
        "Pass --deploy-to with the id of the subscription.",
    );
    Value::symbol(format!("subscription-{alias}").trim_end_matches('-'), cause, Shape::Segment)
}
