//! The files of one call or one target, read and classified by kind.

use std::collections::HashSet;
use std::path::PathBuf;

use itertools::Itertools;
use rayon::prelude::*;

use super::content::Content;
use super::export::merge::Merged;
use super::folders::Folders;
use super::reading::Reading;
use super::{Exclusions, Inputs, pairing, search};
use crate::estate::snapshot::Snapshot;
use crate::estate::{Estate, Resource};
use crate::source::{Candidate, Notice, paths};
use crate::template::Code;
use crate::{bicep, terraform};

#[derive(Default)]
pub struct Classified {
    pub code: Vec<(Candidate, Code)>,
    pub snapshots: Vec<Snapshot>,
    exports: Merged,
    parameter_files: Vec<Candidate>,
}

impl Classified {
    /// What cannot be read is recorded in `inputs`.
    pub fn read(reading: &Reading<'_>, exclusions: &Exclusions, inputs: &mut Inputs) -> Self {
        let found = search::candidates(reading.paths, exclusions, inputs);
        let (of_terraform, found): (Vec<_>, Vec<_>) =
            found.into_iter().partition(terraform::is_own_file);
        let environments = found.iter().filter(|it| bicep::as_environment(it).is_some());
        inputs.environments.extend(environments.map(|it| it.path.clone()));
        let candidates = pairing::pair(found, reading);
        for candidate in &candidates {
            inputs.add_applied(candidate, candidate.environment.as_ref().map(|it| &it.parameters));
        }
        let contents: Vec<_> = candidates.par_iter().map(|it| reading.content(it)).collect();
        let read = candidates.iter().zip(&contents);
        let folders = Folders::new(
            reading.paths,
            read.filter_map(|(candidate, content)| Some((candidate, content.as_ref().ok()?))),
        );
        let mut classified = Self::default();
        for (candidate, content) in candidates.into_iter().zip(contents) {
            let is_input = match &content {
                _ if candidate.is_named => true,
                Ok(Content::Foreign | Content::Report) => false,
                Ok(Content::Stray(_, sign)) => folders.is_gap(&candidate.path, *sign),
                _ => true,
            };
            if is_input {
                inputs.files_read.insert(paths::real(&candidate.path));
            }
            match content {
                Ok(Content::Code(code)) => classified.code.push((candidate, *code)),
                Ok(Content::Broken(notice, ids)) => {
                    classified.exports.unread.extend(ids);
                    inputs.refuse(&candidate, notice);
                }
                Ok(_) if let Some(environment) = &candidate.environment => {
                    let message =
                        format!("{} is no template for these parameters", candidate.name());
                    inputs.refuse(
                        &candidate,
                        Notice::new(paths::display(&environment.parameters), message),
                    );
                }
                Ok(Content::Parameters) => classified.parameter_files.push(candidate),
                Ok(Content::Snapshot(snapshot)) => {
                    inputs.observed_files.push(candidate.name());
                    classified.snapshots.push(snapshot);
                }
                Ok(Content::Export(export)) => {
                    inputs.observed_files.push(candidate.name());
                    classified.exports.add_export(export);
                }
                Ok(Content::Foreign | Content::Report) if is_input => {
                    inputs.refuse(&candidate, not_ours(&candidate))
                }
                Ok(Content::Foreign) if folders.passes_for_an_export(&candidate.path) => {
                    inputs.warnings.push(not_ours(&candidate))
                }
                Ok(Content::Foreign | Content::Report) => {}
                Ok(Content::Stray(notice, _)) if !is_input => inputs.warnings.push(notice),
                Ok(Content::Stray(notice, _)) | Err(notice) => inputs.refuse(&candidate, notice),
            }
        }
        let environment_files = &reading.caches.environment_files;
        for (candidate, code) in &classified.code {
            let own = candidate.on_disk().map(|it| environment_files.of(it)).unwrap_or_default();
            // Whoever names one environment does not mean the others.
            let is_chosen = candidate.is_named
                && (candidate.environment.is_some() || reading.options.has_parameter_file())
                && own.iter().any(|it| code.parameter_files.contains(&paths::real(it)));
            let wanted = own.into_iter().filter(|it| !is_chosen && !exclusions.cover(it, false));
            inputs.environments.extend(wanted);
            inputs.add_applied(candidate, &code.parameter_files);
        }
        classified.read_terraform(&of_terraform, reading, inputs);
        classified
    }

    /// It comes last, since a plan stands for its source.
    fn read_terraform(&mut self, files: &[Candidate], reading: &Reading<'_>, inputs: &mut Inputs) {
        let found =
            terraform::Found::among(files, &self.code, &reading.caches.terraform, reading.options);
        inputs.files_read.extend(files.iter().map(|it| paths::real(&it.path)));
        inputs.environments.extend(found.unused);
        for (candidate, gap) in found.gaps {
            inputs.add_unjudged(candidate, gap);
        }
        inputs.warnings.extend(found.warnings);
        let contents: Vec<_> =
            found.entry_points.par_iter().map(|it| reading.content(it)).collect();
        for (candidate, content) in found.entry_points.into_iter().zip(contents) {
            match content {
                Ok(Content::Code(code)) => {
                    inputs.add_applied(&candidate, &code.parameter_files);
                    self.code.push((candidate, *code));
                }
                Ok(_) => {}
                Err(notice) => inputs.refuse(&candidate, notice),
            }
        }
    }

    /// All that was observed as one estate, and each piece of code as an estate of its own.
    pub fn into_estates(mut self, reading: &Reading<'_>, inputs: &mut Inputs) -> Vec<Estate> {
        // A placeholder means something else in each template, so their snapshots must not mix.
        let are_several =
            self.snapshots.iter().filter(|it| it.provenance.is_declared()).count() > 1;
        let mut apart = Vec::new();
        for snapshot in self.snapshots {
            match are_several && snapshot.provenance.is_declared() {
                true => apart.push_mut(Merged::default()).add_snapshot(snapshot),
                false => self.exports.add_snapshot(snapshot),
            }
        }
        let gathered = [self.exports].into_iter().chain(apart);
        let finished = gathered
            .map(|it| (it.is_worth_a_report(), it.finish(&mut inputs.gaps, &mut inputs.warnings)));
        let mut estates: Vec<Estate> =
            finished.filter_map(|(is_worth_it, estate)| is_worth_it.then_some(estate)).collect();
        let mut used = used_files(&self.code);
        used.extend(compiled_copies(&self.code));
        for (candidate, Code { mut expansion, .. }) in self.code {
            // A linked template is judged as part of the one that links it, with real parameters.
            if !candidate.is_named
                && candidate.environment.is_none()
                && used.contains(&paths::real(&candidate.path))
            {
                continue;
            }
            if expansion.estate.store.len() == 0 && expansion.gaps.is_empty() {
                inputs.warnings.push(Notice::new(candidate.name(), "it declares no resources"));
            }
            inputs.gaps.append(&mut expansion.gaps);
            inputs.warnings.append(&mut expansion.warnings);
            let target = candidate.environment.as_ref().map(|it| it.name.clone());
            let entry_without_target = reading.entry_without_target(&candidate);
            estates.push(Estate { target, entry_without_target, ..expansion.estate });
            inputs.entry_points.push(candidate);
        }
        // A template that could not be read is a gap already.
        let has_template = |it: &Candidate| {
            pairing::template_of(&it.path)
                .is_some_and(|it| inputs.files_read.contains(&paths::real(&it)))
        };
        let unpaired = self
            .parameter_files
            .into_iter()
            .filter(|it| !used.contains(&paths::real(&it.path)) && !has_template(it));
        let message = "this parameter file pairs with no template; name it X.parameters.json or X.parameters.ENV.json beside X.json or X.bicep, or use it in a target";
        if !reading.options.has_parameter_file() {
            for candidate in unpaired.collect_vec() {
                let gap = Notice::new(candidate.name(), message);
                inputs.add_unjudged(candidate, gap);
            }
        }
        inputs.files_read.extend(used);
        estates
    }

    /// One estate that others may consult. What it lacks only leaves their verdicts unknown.
    pub fn into_context(mut self, inputs: &mut Inputs) -> Result<Estate, Notice> {
        let code = self
            .code
            .iter()
            .map(|(candidate, _)| candidate)
            .chain(&self.parameter_files)
            .find(|it| it.is_named);
        if let Some(candidate) = code {
            return Err(Notice::new(
                candidate.name(),
                "context must be a snapshot, an export, Terraform state or cluster facts",
            ));
        }
        self.snapshots.into_iter().for_each(|snapshot| self.exports.add_snapshot(snapshot));
        let mut gaps = Vec::new();
        let estate = self.exports.finish(&mut gaps, &mut inputs.warnings);
        inputs.warnings.append(&mut gaps);
        Ok(estate)
    }
}

/// The parameter files of all code, and the files that entry templates link.
fn used_files(code: &[(Candidate, Code)]) -> HashSet<PathBuf> {
    let links_of =
        |code: &Code| code.expansion.linked_files.iter().map(|it| paths::real(it)).collect_vec();
    let all_linked: HashSet<_> = code.iter().flat_map(|(_, it)| links_of(it)).collect();
    let entries =
        code.iter().filter(|(candidate, _)| !all_linked.contains(&paths::real(&candidate.path)));
    let parameter_files = code.iter().flat_map(|(_, it)| it.parameter_files.clone());
    entries.flat_map(|(_, it)| links_of(it)).chain(parameter_files).collect()
}

/// The templates that leave the very resources that a Bicep file in their folder does. One of
/// another name may be compiled from any file, so only its resources tell.
fn compiled_copies(code: &[(Candidate, Code)]) -> Vec<PathBuf> {
    let is_same = |copy: &Code, source: &Code| {
        let [copy, source] = [copy, source].map(|it| &it.expansion.estate.store);
        let has = |it: &Resource| {
            source.get(&it.id).is_some_and(|own| own.json.value() == it.json.value())
        };
        copy.len() == source.len() && copy.iter().all(has)
    };
    let (sources, others): (Vec<_>, Vec<_>) =
        code.iter().partition(|it| bicep::is_bicep(&it.0.path));
    let by_folder = sources.into_iter().into_group_map_by(|it| it.0.path.parent());
    let copies = others.into_iter().filter(|(candidate, code)| {
        let mut beside = by_folder.get(&candidate.path.parent()).into_iter().flatten();
        code.expansion.gaps.is_empty() && beside.any(|it| is_same(code, &it.1))
    });
    copies.map(|(candidate, _)| paths::real(&candidate.path)).collect()
}

fn not_ours(candidate: &Candidate) -> Notice {
    Notice::new(
        candidate.name(),
        "is not an ARM template, an export of Azure resources with their ids, a snapshot, cluster facts, Terraform code, a plan, state or a what-if result",
    )
}
