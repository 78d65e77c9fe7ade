//! Narrows what is reported. Rules still see the whole estate.

use itertools::Itertools;

use crate::estate::{Estate, ResourceId, same_word};
use crate::rules::Subject;
use crate::source::Notice;
use crate::spelling::suggestion;
use crate::workload::declared::{has_tag, is_in};

/// The resources to report on. By default, all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Names or ids, of which one must match.
    pub resource_groups: Vec<String>,
    /// Each key must be there, with one of the values given for it.
    pub tags: Vec<(String, String)>,
}

impl Filter {
    pub(crate) fn is_open(&self) -> bool {
        self.resource_groups.is_empty() && self.tags.is_empty()
    }

    /// Whether any of the resources that make up the subject is asked for.
    pub(crate) fn admits(&self, estate: &Estate, subject: Subject<'_>) -> bool {
        self.is_open() || subject.resources().any(|id| self.matches(estate, id))
    }

    pub(crate) fn matches(&self, estate: &Estate, id: &ResourceId) -> bool {
        (self.resource_groups.is_empty()
            || self.resource_groups.iter().any(|group| is_in(id, group)))
            && self.has_tags(estate, id)
    }

    fn has_tags(&self, estate: &Estate, id: &ResourceId) -> bool {
        self.tags.iter().all(|(key, _)| {
            let mut choices = self.tags.iter().filter(|(other, _)| same_word(key, other));
            choices.any(|tag| has_tag(estate, id, tag))
        })
    }

    /// Refuses a filter that matches nothing: a slip there would pass any gate.
    pub(crate) fn check(&self, estates: &[Estate]) -> Result<(), Notice> {
        let ids = || {
            estates
                .iter()
                .flat_map(|estate| estate.store.iter().map(move |resource| (estate, &resource.id)))
        };
        if let Some(group) =
            self.resource_groups.iter().find(|group| !ids().any(|(_, id)| is_in(id, group)))
        {
            let hint = suggestion(group, ids().filter_map(|(_, id)| id.resource_group()).unique());
            return Err(Notice::new(
                format_args!("--resource-group {group}"),
                format_args!("no resource is in such a group{hint}"),
            ));
        }
        if !self.is_open() && !ids().any(|(estate, id)| self.matches(estate, id)) {
            return Err(Notice::new("--tag", "no resource has these tags"));
        }
        Ok(())
    }
}
