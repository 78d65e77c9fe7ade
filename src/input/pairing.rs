//! Decides, from the names of files, what is judged with what.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::reading::Reading;
use crate::bicep;
use crate::memo::Memo;
use crate::source::paths::sibling;
use crate::source::{Candidate, Environment, listing, paths};
use crate::template::default_parameters;

/// Makes each `X.parameters.ENV.json` and `.bicepparam` file a reading of its template, to be
/// judged apart, and leaves of Bicep only the entry points.
pub fn pair(mut candidates: Vec<Candidate>, reading: &Reading<'_>) -> Vec<Candidate> {
    let are_given = reading.options.has_parameter_file();
    candidates.retain(|it| it.is_named || !(are_given && bicep::is_parameters(&it.path)));
    let candidates = candidates.into_iter().map(|it| bicep::as_environment(&it).unwrap_or(it));
    let paired = if are_given { candidates.collect() } else { by_name(candidates.collect()) };
    bicep::entry_points(paired)
}

fn by_name(candidates: Vec<Candidate>) -> Vec<Candidate> {
    let sources = candidates.iter().filter(|it| bicep::is_bicep(&it.path));
    let sources: HashSet<PathBuf> = sources.map(|it| paths::real(&it.path)).collect();
    let paired = candidates.into_iter().flat_map(|it| match environments(&it, &sources) {
        Some(readings) if !readings.is_empty() => readings,
        _ => vec![it],
    });
    let mut paired: Vec<Candidate> = paired.collect();
    let with_environments: HashSet<PathBuf> = paired
        .iter()
        .filter(|it| it.environment.is_some())
        .map(|it| paths::real(&it.path))
        .collect();
    // Its bare defaults are no environment of anyone's.
    paired.retain(|it| {
        it.environment.is_some()
            || !with_environments.contains(&paths::real(&it.path))
            || default_parameters(&it.path).is_some()
    });
    paired
}

/// The readings of `X.json` and `X.bicep` with `X.parameters.ENV.json`.
fn environments(candidate: &Candidate, sources: &HashSet<PathBuf>) -> Option<Vec<Candidate>> {
    const MARK: &str = ".parameters.";
    let Candidate { path: parameters, is_named, environment: None } = candidate else {
        return None;
    };
    let stem = parameters.file_stem().filter(|_| !bicep::is_bicep(parameters))?.to_str()?;
    let at = stem.to_ascii_lowercase().rfind(MARK)?;
    let (template, name) = (stem.get(..at)?, stem.get(at + MARK.len()..)?);
    let json = sibling(parameters, &format!("{template}.json"));
    // Whoever excludes the Bicep file and keeps the JSON means the JSON.
    let source = sibling(parameters, &format!("{template}.bicep"))
        .filter(|it| json.is_none() || *is_named || sources.contains(&paths::real(it)));
    let reading = |path| {
        let environment = Some(Environment { name: name.into(), parameters: parameters.clone() });
        Candidate { path, is_named: *is_named, environment }
    };
    Some(source.into_iter().chain(json).map(reading).collect())
}

/// `X.bicepparam` for `X.bicep`, if it uses that.
pub fn default_bicep_parameters(template: &Path) -> Option<PathBuf> {
    let name = format!("{}.bicepparam", template.file_stem()?.to_str()?);
    sibling(template, &name).filter(|it| is_using(it, template))
}

fn is_using(parameters: &Path, template: &Path) -> bool {
    template_used_by(parameters) == Some(paths::real(template))
}

/// Its real path.
fn template_used_by(parameters: &Path) -> Option<PathBuf> {
    bicep::as_environment(&Candidate::named(parameters)).map(|it| paths::real(&it.path))
}

/// Finds the parameter files beside templates. It reads the `.bicepparam` files of a folder once.
#[derive(Default)]
pub struct EnvironmentFiles {
    /// By folder, and then by the real path of the template that they use.
    of_bicep: Memo<PathBuf, Arc<HashMap<PathBuf, Vec<PathBuf>>>>,
}

impl EnvironmentFiles {
    /// Those that are the template's own, other than the default one.
    pub fn of(&self, template: &Path) -> Vec<PathBuf> {
        let stem = template.file_stem().unwrap_or_default().to_string_lossy();
        let is_own = |path: &PathBuf| match path.extension().map(|it| it.to_ascii_lowercase()) {
            _ if bicep::is_parameters(path) => is_using(path, template),
            // One beside a `.bicepparam` file of its name is compiled from that.
            Some(ending) if ending == "json" || ending == "jsonc" => {
                !path.with_extension("bicepparam").exists()
                    && default_parameters(template)
                        .is_none_or(|it| paths::real(&it) != paths::real(path))
            }
            _ => false,
        };
        let named = listing::beside(template, &format!("{stem}.parameters.")).into_iter();
        named.filter(is_own).chain(self.using(template)).unique().collect()
    }

    fn using(&self, template: &Path) -> Vec<PathBuf> {
        if !bicep::is_bicep(template) {
            return Vec::new();
        }
        let by_template = self.of_bicep.get(template.with_file_name("."), || {
            let files = listing::beside_ending(template, ".bicepparam").into_iter();
            Arc::new(files.filter_map(|it| Some((template_used_by(&it)?, it))).into_group_map())
        });
        by_template.get(&paths::real(template)).cloned().unwrap_or_default()
    }
}

/// `X.bicep` or `X.json` for `X.parameters.json`.
pub fn template_of(parameters: &Path) -> Option<PathBuf> {
    let stem = Path::new(parameters.file_stem()?);
    stem.extension().filter(|mark| mark.eq_ignore_ascii_case("parameters"))?;
    let name = stem.file_stem()?.to_str()?;
    ["bicep", "json"].iter().find_map(|it| sibling(parameters, &format!("{name}.{it}")))
}
