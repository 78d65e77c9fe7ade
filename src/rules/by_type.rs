//! Finds the few rules that may have a verdict on a subject.

use foldhash::HashMap;
use itertools::Itertools;

use super::{Rule, Subject};

/// Positions in a list of rules.
#[derive(Default)]
pub struct ByType {
    /// Their functions tell for themselves what they are for.
    coded: Vec<usize>,
    conditions: HashMap<String, Vec<usize>>,
}

impl ByType {
    pub fn new(rules: &[Rule]) -> Self {
        let mut index = Self::default();
        for (at, rule) in rules.iter().enumerate() {
            match rule.require {
                Some(_) => rule.types.iter().map(str::to_ascii_lowercase).unique().for_each(|it| {
                    index.conditions.entry(it).or_default().push(at);
                }),
                None => index.coded.push(at),
            }
        }
        index
    }

    pub fn candidates(&self, subject: Subject<'_>) -> impl Iterator<Item = usize> {
        let conditions = match subject {
            Subject::Resource(..) => self.conditions.get(subject.id().type_key()),
            _ => None,
        };
        conditions.into_iter().flatten().chain(&self.coded).copied()
    }
}
