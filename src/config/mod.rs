//! `azresil.yaml`: a project's gate, targets, workloads, rule settings and accepted risks.

mod starter;
mod workloads;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;
use wildmatch::WildMatch;

use crate::assessment::policy::suppression::Selection;
use crate::assessment::{Gate, Level, Policy, Suppression};
use crate::input::{Exclusions, Sources, Target};
use crate::rules::{Catalogue, Impact};
use crate::source::yaml::{self, OneOrSeveral};
use crate::source::{Notice, paths, read_strictly, schema_version};
use crate::template::{ParameterSource, TemplateOptions};
use crate::workload::batch::{Peak, Settings};
use crate::workload::objective::Survive;
pub use starter::StartingConfig;
use workloads::WorkloadKeys;

const FILE_NAMES: [&str; 2] = ["azresil.yaml", "azresil.yml"];

/// A project's configuration. The default is that of a project without one.
#[derive(Default)]
pub struct Config {
    /// As it is shown, and what the paths in it are relative to.
    path: PathBuf,
    keys: Keys,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Keys {
    #[serde(rename = "schemaVersion")]
    _version: IgnoredAny,
    fail_on: Option<Spanned<String>>,
    fail_on_unknown: bool,
    impact: BTreeMap<String, Spanned<String>>,
    rules: List<Spanned<String>>,
    skip_rules: List<Spanned<String>>,
    rule_folders: List<String>,
    exclude: List<Spanned<String>>,
    context: List<String>,
    complete: bool,
    read_secure_values: bool,
    settings: RuleSettings,
    targets: List<Spanned<TargetKeys>>,
    require_targets: bool,
    suppress: List<Spanned<SuppressionKeys>>,
    survive: Option<Survive>,
    workloads: List<Spanned<WorkloadKeys>>,
}

/// A key with nothing after it is an empty list.
type List<T> = Option<Vec<T>>;

fn each<T>(list: &List<T>) -> impl Iterator<Item = &T> {
    list.iter().flatten()
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RuleSettings {
    #[serde(rename = "BA-1")]
    quota: QuotaKeys,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct QuotaKeys {
    fail_at_percent: Option<Spanned<u8>>,
    peaks: List<PeakKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PeakKeys {
    pool: String,
    dedicated: Option<u64>,
    spot: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct TargetKeys {
    name: String,
    /// It is no `OneOrSeveral`, which would take a folder named `2019` for a number.
    path: Option<String>,
    paths: List<String>,
    parameters: Option<OneOrSeveral>,
    context: Option<OneOrSeveral>,
    location: Option<String>,
    deploy_to: Option<String>,
    deployment_name: Option<String>,
    #[serde(default)]
    complete: bool,
    fail_on: Option<Spanned<String>>,
    survive: Option<Survive>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SuppressionKeys {
    rule: String,
    #[serde(default, deserialize_with = "given")]
    resource: Option<String>,
    #[serde(default, deserialize_with = "given")]
    target: Option<String>,
    #[serde(default, deserialize_with = "given")]
    file: Option<String>,
    #[serde(default, deserialize_with = "given")]
    tags: Option<BTreeMap<String, String>>,
    reason: Option<String>,
    expires: Option<Date>,
}

/// Tells a key with nothing after it from one that is left out.
fn given<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(
    key: D,
) -> Result<Option<T>, D::Error> {
    Ok(Some(Option::deserialize(key)?.unwrap_or_default()))
}

impl Config {
    /// The configuration in the working folder, or in the nearest one above it.
    pub fn find() -> Result<Self, Notice> {
        let depth = std::env::current_dir().map_or(1, |folder| folder.ancestors().count());
        let folders = std::iter::successors(Some(PathBuf::new()), |folder| Some(folder.join("..")));
        let mut paths =
            folders.take(depth).flat_map(|folder| FILE_NAMES.map(|name| folder.join(name)));
        paths.find(|path| path.is_file()).map_or(Ok(Self::default()), |path| Self::load(&path))
    }

    /// Reads this file. The paths in it start at its folder.
    pub fn load(path: &Path) -> Result<Self, Notice> {
        let source = read_strictly(path)?;
        schema_version::check_yaml(&source, "a configuration")?;
        let keys: Option<Keys> = yaml::parse(&source)?;
        Ok(Self { path: path.to_owned(), keys: keys.unwrap_or_default() })
    }

    fn place<T>(&self, at: &Spanned<T>) -> String {
        format!("{}:{}", paths::display(&self.path), at.referenced.line())
    }

    fn notice<T>(&self, at: &Spanned<T>, message: impl std::fmt::Display) -> Notice {
        Notice::new(self.place(at), message)
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn resolve(&self, path: &str) -> PathBuf {
        self.folder().join(path.replace('\\', "/"))
    }

    fn resolve_all(&self, paths: Option<&OneOrSeveral>) -> Vec<PathBuf> {
        paths.cloned().into_iter().flat_map(Vec::from).map(|path| self.resolve(&path)).collect()
    }

    fn level(&self, word: &Spanned<String>) -> Result<Level, Notice> {
        word.value.parse().map_err(|problem| self.notice(word, problem))
    }

    /// The targets, the context and the paths to leave out.
    pub fn sources(&self) -> Result<Sources, Notice> {
        let mut names = HashSet::new();
        let target = |written: &Spanned<TargetKeys>| {
            let keys = &written.value;
            if keys.name.trim().is_empty() || !names.insert(keys.name.to_lowercase()) {
                return Err(self.notice(written, "each target needs a name of its own"));
            }
            let options = TemplateOptions {
                parameters: self
                    .resolve_all(keys.parameters.as_ref())
                    .into_iter()
                    .map(ParameterSource::File)
                    .collect(),
                location: keys.location.clone(),
                deploy_to: keys.deploy_to.clone(),
                deployment_name: keys.deployment_name.clone(),
                complete: keys.complete,
                ..TemplateOptions::default()
            };
            options.check().map_err(|error| {
                self.notice(written, format_args!("`deployTo` {}", error.message))
            })?;
            let context = self.resolve_all(keys.context.as_ref());
            let paths = keys.path.iter().chain(each(&keys.paths));
            let paths: Vec<_> = paths.map(|it| self.resolve(it)).collect();
            if paths.is_empty() {
                return Err(self.notice(written, "a target needs a `path`, or `paths`"));
            }
            Ok(Target { name: keys.name.clone(), paths, options, context })
        };
        let patterns =
            each(&self.keys.exclude).map(|pattern| (pattern.value.as_str(), self.place(pattern)));
        Ok(Sources {
            targets: each(&self.keys.targets).map(target).collect::<Result<_, _>>()?,
            targeted_folder: self.keys.require_targets.then(|| self.resolve(".")),
            context: each(&self.keys.context).map(|path| self.resolve(path)).collect(),
            exclusions: Exclusions::new(self.folder(), patterns)?,
            templates: TemplateOptions {
                complete: self.keys.complete,
                read_secure_values: self.keys.read_secure_values,
                ..TemplateOptions::default()
            },
            ..Sources::default()
        })
    }

    /// The project's gate, with the levels of its targets.
    pub fn gate(&self) -> Result<Gate, Notice> {
        let of_targets = each(&self.keys.targets).filter_map(|target| {
            Some(
                self.level(target.value.fail_on.as_ref()?)
                    .map(|level| (target.value.name.clone(), level)),
            )
        });
        Ok(Gate {
            fail_on: self
                .keys
                .fail_on
                .as_ref()
                .map_or(Ok(Level::default()), |word| self.level(word))?,
            fail_on_unknown: self.keys.fail_on_unknown,
            by_target: of_targets.collect::<Result<_, _>>()?,
        })
    }

    /// The built-in rules and the project's own, with the configured impacts.
    pub fn catalogue(&self) -> Result<Catalogue, Notice> {
        let mut folders = each(&self.keys.rule_folders).map(|folder| self.resolve(folder));
        let mut catalogue =
            folders.try_fold(Catalogue::built_in()?, |all, it| all.with_folder(&it))?;
        for (pattern, word) in &self.keys.impact {
            let impact =
                word.value.parse::<Impact>().map_err(|problem| self.notice(word, problem))?;
            let ids = self.rule_ids(&catalogue, pattern, word)?;
            catalogue
                .rules
                .iter_mut()
                .filter(|rule| ids.contains(&rule.id))
                .for_each(|rule| rule.impact = impact);
        }
        Ok(catalogue)
    }

    /// The rules to run, with their settings and the suppressions. `only` takes the place of the
    /// configured `rules`, and `skip` adds to `skipRules`.
    pub fn policy(&self, only: &[String], skip: &[String], as_of: Date) -> Result<Policy, Notice> {
        let catalogue = self.catalogue()?;
        let ids = |patterns: &List<Spanned<String>>| {
            let ids =
                each(patterns).map(|pattern| self.rule_ids(&catalogue, &pattern.value, pattern));
            ids.collect::<Result<Vec<_>, _>>().map(|ids| ids.concat())
        };
        let (configured, skipped) = (ids(&self.keys.rules)?, ids(&self.keys.skip_rules)?);
        let suppressions =
            each(&self.keys.suppress).map(|written| self.suppression(&catalogue, written));
        let suppressions = suppressions.collect::<Result<_, _>>()?;
        let (only_rules, skipped_rules) = match only {
            [] => (configured, [skip, &skipped].concat()),
            _ => (only.to_vec(), skip.to_vec()),
        };
        let policy = Policy::new(catalogue.select(&only_rules, &skipped_rules)?, as_of);
        Ok(Policy {
            suppressions,
            settings: self.settings()?,
            declarations: self.declarations()?,
            only_rules,
            skipped_rules,
            ..policy
        })
    }

    fn rule_ids<T>(
        &self,
        catalogue: &Catalogue,
        pattern: &str,
        at: &Spanned<T>,
    ) -> Result<Vec<String>, Notice> {
        catalogue.ids_matching(pattern).map_err(|error| self.notice(at, error))
    }

    fn suppression(
        &self,
        catalogue: &Catalogue,
        written: &Spanned<SuppressionKeys>,
    ) -> Result<Suppression, Notice> {
        let keys = &written.value;
        let reason = keys.reason.as_deref().map(str::trim).filter(|reason| !reason.is_empty());
        let mut patterns = [&keys.resource, &keys.target, &keys.file].into_iter().flatten();
        if patterns.any(|it| it.trim().is_empty())
            || keys.tags.as_ref().is_some_and(BTreeMap::is_empty)
        {
            return Err(self.notice(
                written,
                "a blank `resource`, `target`, `file` or `tags` would cover everything",
            ));
        }
        let file = keys.file.as_ref().map(|it| {
            format!(
                "{}/{}",
                paths::display(&paths::real(&self.resolve("."))),
                it.trim().trim_start_matches("./").replace('\\', "/")
            )
        });
        Ok(Suppression {
            rules: self.rule_ids(catalogue, &keys.rule, written)?,
            selection: Selection::Configured {
                resource: glob(keys.resource.as_deref().unwrap_or("*")),
                target: keys.target.clone(),
                file: file.as_deref().map(glob),
                tags: keys.tags.clone().into_iter().flatten().collect(),
            },
            reason: reason
                .ok_or_else(|| self.notice(written, "a suppression needs a `reason`"))?
                .to_owned(),
            expires: keys.expires,
            place: self.place(written),
        })
    }

    fn settings(&self) -> Result<Settings, Notice> {
        let keys = &self.keys.settings.quota;
        let peak = |keys: &PeakKeys| Peak {
            pool: glob(&keys.pool),
            dedicated: keys.dedicated,
            spot: keys.spot,
        };
        let mut settings =
            Settings { peaks: each(&keys.peaks).map(peak).collect(), ..Settings::default() };
        if let Some(percent) = &keys.fail_at_percent {
            let valid = Some(percent.value).filter(|percent| (1..=100).contains(percent));
            settings.tight_percent = valid
                .ok_or_else(|| self.notice(percent, "`failAtPercent` must be from 1 to 100"))?;
        }
        Ok(settings)
    }
}

fn glob(pattern: &str) -> WildMatch {
    WildMatch::new_case_insensitive(pattern.trim().trim_end_matches('/'))
}
