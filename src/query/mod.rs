//! The condition language of rule and service files: paths, comparisons and joins. Each answer is
//! true, false or unknown, and comes with its evidence.

mod answer;
mod comparison;
mod condition;
mod evaluator;
mod example;
mod index;
mod lookup;
mod offenders;
mod path;
mod reads;
mod syntax;

pub use answer::Answer;
pub use comparison::word;
pub use condition::{Condition, Referrers, Source, Trait, names_child};
pub use evaluator::{Evaluator, Traits, not_of_type};
#[cfg(test)]
pub use example::Input;
pub use example::{Example, Sample};
pub use lookup::Lookup;
pub use lookup::SAY_IF_COMPLETE;
pub use path::Path;
