//! Tells you what in an Azure estate will not survive a failure.
//!
//! Read [`Inputs`], judge them as an [`Assessment`], and [`render`] that:
//!
//! ```
//! use azresil::{Assessment, Catalogue, Date, Gate, Inputs, Policy, Sources, Verdict};
//!
//! let inputs = Inputs::read(Sources::of(["examples/estate"]))?;
//! let policy = Policy::new(Catalogue::built_in()?, Date::new(2026, 12, 1)?);
//! let assessment = Assessment::new(inputs, policy)?;
//! let mut failures = assessment.findings().filter(|it| it.verdict() == Verdict::Fail);
//! assert!(failures.any(|it| it.rule().id() == "HPC-3" && it.name() == "risk-grid"));
//! assert!(!Gate::default().passes(&assessment));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod assessment;
mod azure;
mod bicep;
mod config;
mod estate;
mod fix;
mod input;
mod memo;
mod outage;
mod prose;
mod query;
pub mod render;
mod rules;
mod snapshots;
mod source;
mod spelling;
mod template;
mod terraform;
mod topology;
mod workload;

pub use assessment::{
    Answers, Assessment, Baseline, Diff, Filter, Finding, FoundValue, Gate, Level, Mask, Policy,
    Standing, Summary,
};
pub use azure::{Auth, Cloud, CollectError, CollectOptions, Collection, Progress};
pub use config::{Config, StartingConfig};
pub use fix::{EditedFile, Repair, Shell};
pub use input::{Inputs, Sources, expand};
pub use jiff::civil::Date;
pub use outage::{Outage, Scenario};
pub use rules::{Catalogue, Fix, Impact, Rule, RuleFiles, Verdict};
pub use snapshots::{collect, collect_for};
pub use source::{Location, Notice};
pub use template::{Expansion, ParameterSource, TemplateOptions};
pub use topology::change::{Cost, Effort};
pub use topology::recovery::Seconds;
pub use workload::objective::{Objective, Survive};
