//! The files in `services/`, which say where each type of resource lies and how it fails.

mod reads;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;
use wildmatch::WildMatch;

pub use reads::add_reads;

use super::behaviour::{HomeRegion, NeedRow, RecoveryRow, Role, ZoneFailover};
use super::steps::{self, Step};
use super::{Placed, Placement, Zone};
use crate::estate::{Cause, Document, Doubt, ResourceId};
use crate::query::{Condition, Evaluator, Path, Source};
use crate::source::yaml::OneOrSeveral;

/// Each file under `services/` as JSON, without its examples.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/services.rs"));

/// The type in `services/other.yaml`, which stands for every type that no file names.
const ANY_TYPE: &str = "*";

const NO_ROW_HOLDS: &str = "azresil does not know how this resource uses zones";
const LOOK_IT_UP: &str = "Look it up in the reliability guide of its service.";

/// By type, in lower case. A test holds that every file is read.
static TYPES: LazyLock<HashMap<String, ResourceType>> = LazyLock::new(|| {
    let files = FILES.iter().filter_map(|(_, json)| serde_json::from_str::<ServiceFile>(json).ok());
    let entries = files.flat_map(|file| file.resources).flat_map(|entry| {
        Vec::from(entry.types.clone()).into_iter().map(move |it| (it.to_lowercase(), entry.clone()))
    });
    let entries: HashMap<_, _> = entries.collect();
    entries
        .iter()
        .map(|(key, entry)| (key.clone(), ResourceType::new(key, entry, &entries)))
        .collect()
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ServiceFile {
    /// The service's name and its reliability guide are for whoever reads the file.
    #[serde(rename = "service")]
    _name: String,
    #[serde(rename = "link")]
    _link: String,
    pub resources: Vec<Entry>,
}

/// What a file says of one type of resource. `docs/services.md` describes the keys.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Entry {
    #[serde(rename = "type")]
    pub types: OneOrSeveral,
    #[serde(default)]
    placement: Vec<Row>,
    #[serde(default)]
    pub limited_by: Vec<Limit>,
    #[serde(default)]
    pub attached: Vec<Path>,
    #[serde(default)]
    pub serves_through_children: bool,
    #[serde(default)]
    pub fixed_by: Vec<Fix>,
    #[serde(default)]
    pub role: Role,
    /// Of `other.yaml` alone: patterns for the types without a file that only support others.
    #[serde(default)]
    supporting: Vec<String>,
    /// Where this holds, a resource only supports others.
    pub only_supports: Option<Condition>,
    /// Where it names resources that only support it.
    #[serde(default)]
    pub supported_by: Vec<Path>,
    /// What decides its zones, which it needs. Its own placement then only says that it adds no risk.
    pub runs_on: Option<String>,
    /// Whether its users keep running without it, and only cannot start.
    #[serde(default)]
    pub needed_to_start: bool,
    /// Patterns for its host name, after the first label.
    #[serde(default)]
    pub domains: Vec<String>,
    /// Where it states that label, if that is not its name.
    pub host_label: Option<Path>,
    /// Whether that label is unique only in its region, which is then the second label.
    #[serde(default)]
    pub has_regional_label: bool,
    #[serde(default)]
    pub addresses: Vec<Path>,
    /// Leads to a subnet in which every address is its own.
    #[serde(default)]
    pub own_subnet: Vec<Step>,
    /// Of a DNS record: where it names its targets.
    #[serde(default)]
    pub resolves_to: Vec<Path>,
    /// Whoever names it means what the first of these ways leads to.
    #[serde(default)]
    pub stands_for: Vec<Vec<Step>>,
    /// The ids of the built-in roles that give access to its data.
    #[serde(default)]
    pub data_roles: Vec<String>,
    /// Unless this is false, what it is told to use cannot be read.
    #[serde(default, deserialize_with = "steps::switch")]
    pub settings_unread: Option<Condition>,
    pub stopped: Option<Condition>,
    pub home_region: Option<HomeRegion>,
    #[serde(default)]
    pub needs: Vec<NeedRow>,
    #[serde(default)]
    pub zone_failover: Vec<ZoneFailover>,
    #[serde(default)]
    pub recoveries: Vec<RecoveryRow>,
}

/// The first row whose condition holds gives the placement.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    #[serde(default = "Condition::always")]
    when: Condition,
    is: Class,
    /// Where the resource lists its zones.
    zones: Option<Path>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Class {
    Global,
    ZoneRedundant,
    Zonal,
    Regional,
}

/// Resources that it is placed no better than, as a gateway is by its public IP addresses.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    #[serde(rename = "ref")]
    pub ids: Path,
    #[serde(rename = "type")]
    pub resource_type: String,
}

/// The rule whose fix gives it a better placement.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fix {
    #[serde(default = "Condition::always")]
    pub when: Condition,
    pub rule: String,
}

pub struct ResourceType {
    pub entry: Entry,
    /// What `is: zoneRedundant` stands for: it and all that limits it outlive the loss of a zone.
    pub is_zone_redundant: Condition,
    /// What `is: zonal` stands for: it, or something that limits it, is in one zone.
    pub is_zonal: Condition,
}

impl Class {
    fn is_redundant(self) -> bool {
        matches!(self, Self::Global | Self::ZoneRedundant)
    }
}

impl ResourceType {
    fn new(type_key: &str, entry: &Entry, all: &HashMap<String, Entry>) -> Self {
        let limits = entry.limited_by.iter().filter_map(|limit| {
            let key = limit.resource_type.to_lowercase();
            Some((Source::Referred(limit.ids.clone()), Self::new(&key, all.get(&key)?, all)))
        });
        let mut redundant = vec![entry.is_of_class(Class::is_redundant)];
        let mut zonal = vec![entry.is_of_class(|class| class == Class::Zonal)];
        for (source, limit) in limits {
            redundant.push(Condition::every(source.clone(), limit.is_zone_redundant));
            zonal.push(Condition::some(source, limit.is_zonal));
        }
        let of_this_type = |condition| Condition::About {
            type_key: (type_key != ANY_TYPE).then(|| type_key.to_owned()),
            condition: Box::new(condition),
        };
        Self {
            entry: entry.clone(),
            is_zone_redundant: of_this_type(Condition::AllOf(redundant)),
            is_zonal: of_this_type(Condition::AnyOf(zonal)),
        }
    }

    pub fn of_resource(resource: &Document) -> &'static Self {
        Self::named(resource.id.type_key()).unwrap_or_else(|| &TYPES[ANY_TYPE])
    }

    /// `None` if no file names the type.
    pub fn named(type_key: &str) -> Option<&'static Self> {
        TYPES.get(type_key)
    }

    pub(super) fn all() -> impl Iterator<Item = &'static Self> {
        TYPES.values()
    }

    /// The types that hold data, in lower case.
    pub fn of_stores() -> &'static [&'static str] {
        static STORES: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let stores = TYPES.iter().filter(|(_, it)| it.entry.role == Role::Store);
            stores.map(|(type_key, _)| type_key.as_str()).collect()
        });
        &STORES
    }

    /// The role of a type. A child or an extension that no file names has none of its own.
    pub fn role_of(id: &ResourceId) -> Role {
        static SUPPORTING: LazyLock<Vec<WildMatch>> = LazyLock::new(|| {
            let patterns = TYPES[ANY_TYPE].entry.supporting.iter();
            patterns.map(|it| WildMatch::new(&it.to_lowercase())).collect()
        });
        let type_key = id.type_key();
        match Self::named(type_key) {
            Some(named) => named.entry.role,
            None if id.parent_key().is_some() || id.extended().is_some() => Role::Support,
            None if SUPPORTING.iter().any(|it| it.matches(type_key)) => Role::Support,
            None => Role::Unlisted,
        }
    }

    pub(super) fn has_domain_of(&self, host: &str) -> bool {
        let domain = host.split_once('.').map_or("", |(_, domain)| domain);
        self.entry.domains.iter().any(|it| WildMatch::new(it).matches(domain))
    }

    /// Places the evaluator's subject. Where a row's condition is unknown, the later rows are tried
    /// too, since they may all agree.
    pub fn place(&self, evaluator: &Evaluator<'_>) -> Placed {
        let resource = evaluator.subject;
        let (mut possible, mut doubt, mut first_evidence) = (Vec::new(), None::<Doubt>, None);
        for row in &self.entry.placement {
            let answer = evaluator.answer(&row.when, &resource.root());
            let evidence = answer.evidence.into_iter().next();
            match answer.holds {
                Ok(false) => first_evidence = first_evidence.or(evidence),
                Err(own) => {
                    possible.push(row.is);
                    doubt.get_or_insert(own);
                }
                Ok(true) => {
                    let may_be_redundant =
                        possible.iter().chain([&row.is]).any(|it| it.is_redundant());
                    // Rows that agree on zonal may still differ on the zone.
                    let rows_agree =
                        row.is != Class::Zonal && possible.iter().all(|it| *it == row.is);
                    return match doubt.filter(|_| !rows_agree) {
                        Some(doubt) => unknown(doubt, may_be_redundant),
                        None => Placed {
                            placement: row.placement(resource),
                            evidence: evidence.or(first_evidence),
                            may_be_redundant,
                        },
                    };
                }
            }
        }
        unknown(doubt.unwrap_or_else(|| Doubt::new(NO_ROW_HOLDS, LOOK_IT_UP)), true)
    }
}

fn unknown(Doubt { cause, evidence }: Doubt, may_be_redundant: bool) -> Placed {
    Placed { placement: Placement::Unknown(cause), evidence, may_be_redundant }
}

impl Entry {
    /// Whether its body says what it is reached by, and not only its name.
    pub(super) fn states_names(&self) -> bool {
        self.host_label.is_some()
            || self.has_regional_label
            || !(self.addresses.is_empty()
                && self.own_subnet.is_empty()
                && self.resolves_to.is_empty())
    }

    /// A condition that holds if the first row that holds is of a wanted class.
    fn is_of_class(&self, is_wanted: impl Fn(Class) -> bool) -> Condition {
        let (mut ways, mut no_other_row_holds) = (Vec::new(), Vec::new());
        for row in &self.placement {
            match is_wanted(row.is) {
                true => ways.push([vec![row.when.clone()], no_other_row_holds.clone()].concat()),
                false => no_other_row_holds.push(Condition::Not(Box::new(row.when.clone()))),
            }
        }
        if !self.placement.last().is_some_and(|row| row.when.is_always()) {
            let (reason, next_step) = (NO_ROW_HOLDS.to_owned(), LOOK_IT_UP.to_owned());
            ways.push(
                [no_other_row_holds, vec![Condition::Undecided { reason, next_step }]].concat(),
            );
        }
        Condition::AnyOf(ways.into_iter().map(Condition::AllOf).collect())
    }
}

impl Row {
    fn placement(&self, resource: &Document) -> Placement {
        let zones = self.zones.as_ref().map_or(Ok(BTreeSet::new()), |it| zones_at(it, resource));
        match (self.is, zones) {
            (Class::Global, _) => Placement::Global,
            (Class::Regional, _) => Placement::Regional,
            (Class::ZoneRedundant, Ok(zones)) if zones.len() > 1 => Placement::Zones(zones),
            (Class::ZoneRedundant, _) => Placement::ZoneRedundant,
            (Class::Zonal, Ok(zones)) if zones.len() == 1 => Placement::Zones(zones),
            (Class::Zonal, Ok(zones)) => Placement::OneOfZones(zones),
            (Class::Zonal, Err(cause)) => Placement::Unknown(cause),
        }
    }
}

/// The field holds a list of zones, or one zone.
fn zones_at(path: &Path, resource: &Document) -> Result<BTreeSet<Zone>, Cause> {
    let field = path.field(&resource.root(), resource);
    let zones = field.list().known().unwrap_or_else(|| vec![field]);
    let empty = || Cause::new("a zone is empty", "Write each zone as a number.");
    zones.iter().map(|zone| zone.count().required(empty)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_read_and_no_type_is_in_two() {
        let files = FILES.iter().map(|(name, json)| {
            serde_json::from_str::<ServiceFile>(json).map_err(|error| format!("{name}: {error}"))
        });
        let entries = files.flat_map(|file| file.unwrap().resources);
        assert_eq!(entries.flat_map(|entry| Vec::from(entry.types)).count(), TYPES.len());
    }

    /// Limits that went round would never end, and one without a file would be passed over.
    #[test]
    fn what_limits_a_type_has_a_file_and_no_limit_of_its_own() {
        for limit in TYPES.values().flat_map(|it| &it.entry.limited_by) {
            assert!(TYPES[&limit.resource_type.to_lowercase()].entry.limited_by.is_empty());
        }
    }
}
