//! Makes edits in memory, a batch at a time, and keeps those that the proof accepts.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use itertools::Itertools;

use super::edit::{Edit, edited};
use super::planning::{Plan, Planned, Planner};
use super::proof::{Key, State};
use super::{Made, Refusal, Task};
use crate::assessment::Assessment;
use crate::source::paths;
use crate::source::unsaved::UnsavedTexts;
use crate::topology::change::Effort;

pub struct Rounds {
    pub allows_rebuild: bool,
    /// The entry points that the user named. Others that share their files only take part in the proof.
    pub entries: HashSet<String>,
    pub texts: UnsavedTexts,
    pub made: Vec<Made>,
    pub refused: HashMap<(Key, String), Refusal>,
    /// By group, how many changes to try at once. It halves until the one at fault is found.
    batch_sizes: HashMap<usize, usize>,
    /// Set once an edit has reached an entry point that was not known to use its file.
    is_one_group: bool,
    done: HashSet<(Key, String)>,
}

/// By entry point and by file, a number that is the same for all that share files.
struct Groups(HashMap<String, usize>);

impl Groups {
    fn of(state: &State<'_>, is_one: bool) -> Self {
        let mut groups = HashMap::<String, usize>::new();
        for (at, (entry, files)) in state.files().into_iter().sorted().enumerate() {
            let (own, joined) = (
                if is_one { 0 } else { at },
                files.iter().filter_map(|it| groups.get(it)).copied().collect::<HashSet<_>>(),
            );
            if !joined.is_empty() {
                groups.values_mut().filter(|it| joined.contains(it)).for_each(|it| *it = own);
            }
            groups.extend(files.into_iter().chain([entry.to_owned()]).map(|it| (it, own)));
        }
        Self(groups)
    }
}

type Batch<'t, 'a> = Vec<(&'t Task<'a>, Plan)>;

impl Rounds {
    pub fn new(entries: HashSet<String>, allows_rebuild: bool) -> Self {
        let (texts, made, refused, batch_sizes, done) = Default::default();
        Self {
            allows_rebuild,
            entries,
            texts,
            made,
            refused,
            batch_sizes,
            is_one_group: false,
            done,
        }
    }

    /// Goes on until nothing more can be changed.
    pub fn run<E>(
        &mut self,
        mut current: Assessment,
        judge: impl Fn(&UnsavedTexts) -> Result<Assessment, E>,
    ) -> Result<(), E> {
        let mut changes_at_last_retry = 0;
        loop {
            match self.round(&current, &judge)? {
                Round::Kept => current = judge(&self.texts)?,
                Round::Narrowed => {}
                // A later change may have cleared the way for one that was refused.
                Round::NothingToTry
                    if self.made.len() > changes_at_last_retry && !self.refused.is_empty() =>
                {
                    changes_at_last_retry = self.made.len();
                    self.refused.clear();
                }
                Round::NothingToTry => return Ok(()),
            }
        }
    }

    fn round<E>(
        &mut self,
        current: &Assessment,
        judge: impl Fn(&UnsavedTexts) -> Result<Assessment, E>,
    ) -> Result<Round, E> {
        let (tasks, before) = (Task::all(current), State::of(current));
        let tasks = tasks.iter().filter(|it| it.resource.provenance.is_declared()).collect_vec();
        let (groups, planner) = (Groups::of(&before, self.is_one_group), Planner::default());
        let plans =
            tasks.iter().map(|task| (*task, self.plan(task, &planner, current))).collect_vec();
        let (batches, riders) = self.batches(plans, &groups);
        if batches.is_empty() {
            return Ok(Round::NothingToTry);
        }
        let later = judge(&with_edits(&self.texts, batches.values().flatten()))?;
        let after = State::of(&later);
        let tried = batches.values().flatten().chain(&riders).map(|it| it.0).collect_vec();
        let objections = before.objections(&after, &tried).into_iter();
        let mut objections = objections.into_group_map_by(|it| {
            groups.0.get(&it.entry_or_file).copied().filter(|it| batches.contains_key(it))
        });
        let unplaced = objections.remove(&None);
        if unplaced.is_some() && batches.len() > 1 {
            self.is_one_group = true;
            return Ok(Round::Narrowed);
        }
        let (mut round, mut unplaced) = (Round::Narrowed, unplaced);
        for (group, batch) in batches.iter().sorted_by_key(|it| it.0) {
            let objection = objections
                .remove(&Some(*group))
                .or(unplaced.take())
                .and_then(|it| it.into_iter().next());
            let undone =
                || batch.iter().any(|it| !after.has_done(it.0)).then_some(Refusal::DoesNotPass);
            match (objection.map(|it| it.refusal).or_else(undone), batch.as_slice()) {
                (Some(refusal), [(only, _)]) => drop(self.refused.insert(only.id(), refusal)),
                (Some(_), _) => drop(self.batch_sizes.insert(*group, batch.len() / 2)),
                (None, _) => {
                    self.texts = with_edits(&self.texts, batch.iter());
                    let riding = riders.iter().filter(|it| {
                        groups.0.get(&it.0.key().0) == Some(group) && after.has_done(it.0)
                    });
                    for (task, plan) in batch.iter().chain(riding) {
                        self.made.push(Made::new(task, plan));
                        self.done.insert(task.id());
                    }
                    self.batch_sizes.entry(*group).and_modify(|it| *it *= 2);
                    round = Round::Kept;
                }
            }
        }
        Ok(round)
    }

    fn plan(&self, task: &Task<'_>, planner: &Planner, current: &Assessment) -> Planned<Plan> {
        let plan = planner.plan(task)?;
        let has_gap = |edit: &Edit| {
            let name = &edit.span.file.name;
            current.gaps().iter().any(|it| {
                it.source
                    .strip_prefix(name)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
            })
        };
        match &plan.edits {
            edits if edits.iter().any(has_gap) => Err(Refusal::HasGap),
            edits if edits.iter().any(|it| it.span.file.text.contains('\u{fffd}')) => {
                Err(Refusal::NotText)
            }
            _ if plan.effort == Effort::Rebuild && !self.allows_rebuild => Err(Refusal::Rebuilds),
            // Two fixes would take turns in undoing each other.
            _ if self.done.contains(&task.id()) => Err(Refusal::DoesNotPass),
            _ => Ok(plan),
        }
    }

    /// By group, the changes to try next. Also gives those that need no edits beyond theirs, as other turns
    /// of a loop and other environments do.
    fn batches<'t, 'a>(
        &mut self,
        plans: Vec<(&'t Task<'a>, Planned<Plan>)>,
        groups: &Groups,
    ) -> (HashMap<usize, Batch<'t, 'a>>, Batch<'t, 'a>) {
        let (mut batches, mut others) = (HashMap::<_, Batch<'_, '_>>::new(), Vec::new());
        for (task, plan) in plans {
            let (entry, group) =
                (task.key().0, groups.0.get(&task.key().0).copied().unwrap_or_default());
            let plan = match plan {
                Ok(plan) => plan,
                Err(refusal) => {
                    self.refused.entry(task.id()).or_insert(refusal);
                    continue;
                }
            };
            let batch = batches.entry(group).or_default();
            let collides = |(other, held): &(&Task<'_>, Plan)| {
                other.key() == task.key()
                    || held
                        .edits
                        .iter()
                        .cartesian_product(&plan.edits)
                        .any(|(a, b)| a.collides_with(b))
            };
            let has_room = self.batch_sizes.get(&group).is_none_or(|most| batch.len() < *most);
            match has_room
                && self.entries.contains(&entry)
                && !self.refused.contains_key(&task.id())
                && !batch.iter().any(collides)
            {
                true => batch.push((task, plan)),
                false => others.push((group, task, plan)),
            }
        }
        batches.retain(|_, it| !it.is_empty());
        let rides = |(group, _, plan): &(usize, _, Plan)| {
            let mut made = batches.get(group).into_iter().flatten().flat_map(|it| &it.1.edits);
            made.any(|edit| plan.edits.iter().any(|it| it.is_same(edit)))
        };
        let riders = others.into_iter().filter(rides).map(|(_, task, plan)| (task, plan)).collect();
        (batches, riders)
    }
}

enum Round {
    Kept,
    /// Nothing was kept, and the next round tries less.
    Narrowed,
    NothingToTry,
}

fn with_edits<'p, T: 'p>(
    texts: &UnsavedTexts,
    batch: impl Iterator<Item = &'p (T, Plan)>,
) -> UnsavedTexts {
    let by_file = batch
        .flat_map(|it| &it.1.edits)
        .into_group_map_by(|it| paths::real(Path::new(&it.span.file.name)));
    let changed = by_file
        .into_iter()
        .map(|(path, edits)| (path, edited(&edits[0].span.file.text, edits.into_iter())));
    texts.clone().into_iter().chain(changed).collect()
}
