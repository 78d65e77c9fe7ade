//! The workloads and objectives that a configuration states.

use itertools::Itertools;
use wildmatch::WildMatch;

use super::objective::{Objective, Survive};
use crate::estate::{Estate, Resource, ResourceId, has_placeholder, same_word, types};
use crate::prose::listed;
use crate::source::Notice;
use crate::spelling::suggestions;
use crate::topology::ResourceType;
use crate::topology::behaviour::Role;
use crate::topology::recovery::Times;

#[derive(Default)]
pub struct Declarations {
    pub workloads: Vec<Declared>,
    /// For the workloads that state none.
    pub survive: Option<Survive>,
    /// The same, for those of a target.
    pub survive_by_target: Vec<(String, Survive)>,
    /// What the command line states, which wins.
    pub overriding: Objective,
}

pub struct Declared {
    pub name: String,
    /// Its file and line.
    pub place: String,
    /// A resource is selected if it fits one entry of each of these that is not empty, and all tags.
    pub groups: Vec<String>,
    pub resources: Vec<String>,
    pub targets: Vec<String>,
    pub tags: Vec<(String, String)>,
    pub objective: Objective,
    pub optional: Vec<String>,
    /// Each resource with one that it needs.
    pub needs: Vec<(String, String)>,
    pub measured: Vec<(String, Times)>,
}

impl Declarations {
    pub fn objective(&self, estate: &Estate, declared: Option<&Declared>) -> Objective {
        let is_own = |name: &str| estate.target.as_ref().is_some_and(|it| same_word(it, name));
        let of_target = self.survive_by_target.iter().find(|(name, _)| is_own(name));
        let survive = of_target.map(|(_, survive)| *survive).or(self.survive);
        let own = declared.map(|it| it.objective).unwrap_or_default();
        self.overriding.or(own).or(Objective { survive, ..Objective::default() })
    }

    /// Refuses times that no `survive` goes with, since they would be held against nothing.
    pub fn set_overriding(&mut self, objective: Objective) -> Result<(), Notice> {
        self.overriding = objective;
        let has_times = |it: &Objective| it.rto.or(it.rpo).is_some();
        if has_times(&objective) && !self.has_objective() {
            return Err(Notice::new(
                "--rto and --rpo",
                "they need --survive, such as --survive zone",
            ));
        }
        let has_default =
            objective.survive.or(self.survive).is_some() || !self.survive_by_target.is_empty();
        let is_idle = |it: &&Declared| has_times(&it.objective) && it.objective.survive.is_none();
        match self.workloads.iter().find(is_idle).filter(|_| !has_default) {
            Some(it) => Err(Notice::new(&it.place, "`rto` and `rpo` need `survive`")),
            None => Ok(()),
        }
    }

    pub fn has_objective(&self) -> bool {
        self.overriding.survive.or(self.survive).is_some()
            || !self.survive_by_target.is_empty()
            || self.workloads.iter().any(|it| it.objective.survive.is_some())
    }

    /// Refuses what matches nothing, since a slip there would pass any gate. A workload of targets
    /// that were left out of this run is not checked.
    pub fn check(&self, estates: &[Estate], left_out: &[String]) -> Result<(), Notice> {
        let is_left_out = |name: &String| left_out.iter().any(|it| same_word(it, name));
        let checked = self.workloads.iter().filter(|it| match it.targets.as_slice() {
            [] => left_out.is_empty(),
            targets => !targets.iter().any(is_left_out),
        });
        checked
            .into_iter()
            .try_for_each(|it| it.check(estates).map_err(|problem| Notice::new(&it.place, problem)))
    }
}

impl Declared {
    /// In the order of their ids.
    pub fn selected<'a>(&self, estate: &'a Estate) -> Vec<&'a ResourceId> {
        if !self.concerns(estate) {
            return Vec::new();
        }
        let patterns = self.resources.iter().map(|it| pattern(it)).collect_vec();
        let ids = self.candidates(estate).into_iter().map(|it| &it.id).filter(|id| {
            (self.groups.is_empty() || self.groups.iter().any(|group| is_in(id, group)))
                && (patterns.is_empty() || patterns.iter().any(|it| is_named(id, it)))
                && self.tags.iter().all(|tag| has_tag(estate, id, tag))
        });
        ids.sorted().dedup().collect()
    }

    /// All that it selects, and few others, so that no workload has to try every resource.
    fn candidates<'a>(&self, estate: &'a Estate) -> Vec<&'a Resource> {
        match (self.groups.as_slice(), self.tags.as_slice(), self.resources.as_slice()) {
            ([_, ..], ..) => self.groups.iter().flat_map(|it| in_group(estate, it)).collect(),
            (_, [(key, value), ..], _) => estate.store.possibly_tagged(key, value),
            (.., [_, ..]) => self.resources.iter().flat_map(|it| fitting(estate, it)).collect(),
            _ => estate.store.iter().collect(),
        }
    }

    pub fn concerns(&self, estate: &Estate) -> bool {
        let target = estate.target.as_deref().unwrap_or_default();
        self.targets.is_empty() || self.targets.iter().any(|it| same_word(it, target))
    }

    fn check(&self, estates: &[Estate]) -> Result<(), String> {
        let targets = || estates.iter().filter_map(|it| it.target.as_deref());
        if let Some(name) = self.targets.iter().find(|it| !targets().any(|own| same_word(own, it)))
        {
            return Err(format!("there is no target `{name}`{}", suggestions(name, targets())));
        }
        let estates = estates.iter().filter(|it| self.concerns(it)).collect_vec();
        let ids = || estates.iter().flat_map(|it| it.store.iter()).map(|it| &it.id);
        let no_resource = |name: &str| {
            let hint = suggestions(name, ids().map(ResourceId::name));
            format!("no resource has the name or id `{name}`{hint}")
        };
        let is_empty = |group: &&String| estates.iter().all(|it| in_group(it, group).is_empty());
        if let Some(group) = self.groups.iter().find(is_empty) {
            let hint = suggestions(group, ids().filter_map(ResourceId::resource_group));
            return Err(format!("no resource is in the group `{group}`{hint}"));
        }
        let is_idle = |name: &&String| estates.iter().all(|it| fitting(it, name).is_empty());
        if let Some(name) = self.resources.iter().chain(&self.optional).find(is_idle) {
            return Err(no_resource(name));
        }
        let ends = self.needs.iter().flat_map(|(from, to)| [from, to]);
        for name in ends.chain(self.measured.iter().map(|(name, _)| name)) {
            let found = estates.iter().map(|estate| named(estate, name)).collect_vec();
            if let Some(several) = found.iter().find(|it| it.len() > 1) {
                return Err(format!(
                    "`{name}` fits {} resources; give the id, or enough of its end: {}",
                    several.len(),
                    listed(several)
                ));
            }
            if found.iter().all(Vec::is_empty) {
                return Err(no_resource(name));
            }
        }
        let selects_workload = |estate: &&Estate| {
            self.selected(estate).into_iter().any(|id| {
                let children = estate.store.all_children(id).map(|child| &child.id);
                children.chain([id]).any(|it| ResourceType::role_of(it).can_be_entry_point())
                    || [types::BATCH_ACCOUNT, types::BATCH_POOL].contains(&id.type_key())
            })
        };
        match estates.iter().any(selects_workload) {
            true => Ok(()),
            false => Err(format!("`{}` selects nothing that serves or holds data", self.name)),
        }
    }
}

/// The resources that a name, an id, the end of an id or a pattern fits. What only supports others
/// often has the name of what it supports, and is left out.
pub fn named<'a>(estate: &'a Estate, name: &str) -> Vec<&'a ResourceId> {
    let ids = fitting(estate, name).into_iter().map(|it| &it.id);
    ids.filter(|id| ResourceType::role_of(id) != Role::Support).sorted().collect()
}

fn fitting<'a>(estate: &'a Estate, name: &str) -> Vec<&'a Resource> {
    let pattern = pattern(name);
    let text = pattern.pattern();
    let mut all = match text.rsplit('/').next().filter(|it| !it.contains(['*', '?'])) {
        Some(own_name) => estate.store.named(own_name),
        None => {
            // To look for a text is far quicker than to match a pattern.
            let literal = text.split(['*', '?']).max_by_key(|it| it.len()).unwrap_or_default();
            estate.store.iter().filter(|it| it.id.key().contains(literal)).collect()
        }
    };
    all.retain(|it| is_named(&it.id, &pattern));
    all
}

fn in_group<'a>(estate: &'a Estate, group: &str) -> Vec<&'a Resource> {
    let mut all = estate.store.possibly_in_group(ResourceId::new(group).name());
    all.retain(|it| is_in(&it.id, group));
    all
}

fn pattern(name: &str) -> WildMatch {
    let name = name.trim().trim_end_matches('/').to_lowercase();
    let is_end_of_id = name.contains('/') && !name.starts_with(['/', '*']);
    WildMatch::new(&if is_end_of_id { format!("*/{name}") } else { name })
}

fn is_named(id: &ResourceId, pattern: &WildMatch) -> bool {
    pattern.matches(id.key()) || pattern.matches(id.key().rsplit('/').next().unwrap_or_default())
}

/// What may be in the group is, since leaving it out would look like a pass.
pub fn is_in(id: &ResourceId, group: &str) -> bool {
    id.resource_group().is_some_and(|name| {
        let wanted = ResourceId::new(group);
        has_placeholder(name) || same_word(name, wanted.as_str()) || id.group_key() == wanted.key()
    })
}

/// Likewise, what may have the tag has it.
pub fn has_tag(estate: &Estate, id: &ResourceId, (key, wanted): &(String, String)) -> bool {
    let resource = estate.open(id);
    resource.as_ref().and_then(|it| it.body.get("tags")).is_some_and(|tags| {
        let value = tags.get(key);
        tags.as_unknown().is_some()
            || value.is_some_and(|it| it.as_str().is_none_or(|text| same_word(text, wanted)))
    })
}
