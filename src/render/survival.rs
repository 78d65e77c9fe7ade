//! What several formats say of a workload and of a data store, as plain text.

use super::words;
use crate::assessment::overview::conclusion::Standing;
use crate::assessment::overview::protection::{SecondCopy, Store};
use crate::assessment::overview::recommendations::Recommendation;
use crate::estate::{Region, ResourceId, has_placeholder};
use crate::outage::Status;
use crate::outage::objective::{Met, ObjectiveResult};
use crate::outage::survival::Loss;
use crate::prose::in_words;
use crate::topology::Placement;
use crate::topology::change::{Cost, Effort};
use crate::topology::recovery::{Actor, Seconds};
use itertools::Itertools;

/// How many workloads text and Markdown list.
pub const IN_BRIEF: usize = 5;

pub fn status(loss: &Option<Loss>) -> &'static str {
    loss.as_ref().map_or(Status::Unknown, |it| it.status).as_str()
}

pub fn actor(by: Actor) -> &'static str {
    match by {
        Actor::Automatic => "automatic",
        Actor::Customer => "you",
        Actor::Microsoft => "Microsoft",
        Actor::Nobody => "nobody",
    }
}

pub fn time(time: Option<Seconds>) -> String {
    match time {
        None => "not documented".to_owned(),
        Some(Seconds(0)) => "none".to_owned(),
        Some(time) => time.to_string(),
    }
}

/// Who brings it back and how soon, and the data that is lost. `None` where there is nothing to say.
pub fn way_back(loss: &Option<Loss>) -> [Option<String>; 2] {
    let Some(way) = loss.as_ref().and_then(|it| it.recovery.as_ref()) else { return [None, None] };
    let soon = way.rto.map_or("in an undocumented time".to_owned(), |it| format!("in {it}"));
    let back = match way.by {
        Actor::Automatic if way.rto == Some(Seconds(0)) => "no pause".to_owned(),
        Actor::Automatic => format!("back by itself {soon}"),
        Actor::Customer => format!("you bring it back {soon}"),
        Actor::Microsoft => "back when Microsoft decides".to_owned(),
        Actor::Nobody if way.unseen_standby.is_some() => "no standby is seen".to_owned(),
        Actor::Nobody => "no standby".to_owned(),
    };
    [Some(back), (way.by != Actor::Nobody).then(|| time(way.rpo))]
}

/// `down; you bring it back in 1 h; data lost: 15 min`.
fn in_a_line(loss: &Option<Loss>) -> String {
    let [back, lost] = way_back(loss);
    [Some(status(loss).to_owned()), back, lost.map(|it| format!("data lost: {it}"))]
        .into_iter()
        .flatten()
        .join(", ")
}

/// `zone, back in 1 h`, and whether that is met.
pub fn objective(result: &ObjectiveResult) -> (String, &'static str) {
    let it = result.objective;
    let parts = [
        it.survive.map(|it| it.to_string()),
        it.rto.map(|it| format!("back in {it}")),
        it.rpo.map(|it| format!("lose at most {it}")),
    ];
    let verdict = match result.verdict {
        Met::Pass => "met",
        Met::Fail => "missed",
        Met::Unknown => "unknown",
    };
    (parts.into_iter().flatten().join(", "), verdict)
}

/// All that is said of a workload, but its name.
pub fn line(standing: &Standing<'_>) -> String {
    let parts = [
        Some(format!("Zone: {}.", in_a_line(&standing.survival.zone))),
        Some(format!("Region: {}.", in_a_line(&standing.survival.region))),
        standing
            .weakest_link()
            .filter(|_| !standing.survival.workload.is_lone)
            .map(|it| format!("Weakest link: {it}.")),
        standing
            .objective
            .as_deref()
            .map(objective)
            .map(|(what, verdict)| format!("Objective ({what}): {verdict}.")),
    ];
    parts.into_iter().flatten().join(" ")
}

pub fn region(region: Option<&Region>) -> &str {
    region.map(Region::as_str).filter(|it| !has_placeholder(it)).unwrap_or("not known")
}

pub fn placement(placement: &Placement) -> String {
    match placement {
        Placement::Global => "global".to_owned(),
        Placement::ZoneRedundant => "zone-redundant".to_owned(),
        Placement::Zones(zones) => {
            format!("zone{} {}", if zones.len() > 1 { "s" } else { "" }, zones.iter().join(", "))
        }
        Placement::PickedZones(count) => format!("{count} zones"),
        Placement::OneOfZones(_) => "one zone".to_owned(),
        Placement::Regional => "no set zone".to_owned(),
        Placement::OutsideAzure => "outside Azure".to_owned(),
        Placement::Unknown(_) => "not known".to_owned(),
    }
}

/// `storage account`, from its type.
pub fn kind(id: &ResourceId) -> String {
    const OWN_WORDS: [(&str, &str); 14] = [
        ("sql/servers", "SQL server"),
        ("/volumes", "NetApp volume"),
        ("/amlfilesystems", "Managed Lustre"),
        ("cognitiveservices/accounts", "AI services"),
        ("/sites", "app"),
        ("/serverfarms", "App Service plan"),
        ("keyvault/vaults", "key vault"),
        ("sql/servers/databases", "SQL database"),
        ("/databaseaccounts", "Cosmos DB account"),
        ("cdn/profiles", "Front Door"),
        ("/managedclusters", "AKS cluster"),
        ("/publicipaddresses", "public IP address"),
        ("/redis", "Redis cache"),
        ("/registries", "registry"),
    ];
    let (key, written) = (id.type_key(), id.written_type());
    if let Some((_, word)) = OWN_WORDS.iter().find(|it| key.ends_with(it.0)) {
        return (*word).to_owned();
    }
    let (service, last) = (
        written.split(['.', '/']).nth(1).unwrap_or_default(),
        written.rsplit('/').next().unwrap_or_default(),
    );
    match in_words(last.strip_suffix('s').unwrap_or(last)) {
        general
            if [
                "server",
                "flexible server",
                "namespace",
                "service",
                "cluster",
                "account",
                "workspace",
            ]
            .contains(&general.as_str()) =>
        {
            format!("{} {general}", service.trim_start_matches("DBfor"))
        }
        own => own.trim().to_owned(),
    }
}

impl Store<'_> {
    pub(super) fn label(&self) -> String {
        let owner =
            self.id.parent().map(|it| format!("in {}", crate::estate::names::starred(it.name())));
        words::with_asides(self.name, owner.into_iter().chain(self.origin.map(str::to_owned)))
    }

    /// Where its second copy is, who turns to that, the time that it takes, and the data that is lost.
    pub(super) fn protection(&self) -> [String; 4] {
        match self.copy {
            SecondCopy::Some(by, times, node) => {
                let place =
                    node.region.as_ref().map(Region::as_str).filter(|it| !has_placeholder(it));
                let place = match place {
                    _ if node.region.as_ref() == self.region && node.id() == Some(self.id) => {
                        "in other zones".to_owned()
                    }
                    Some(region) => format!("in {region}"),
                    None => "in another region".to_owned(),
                };
                [place, actor(by).to_owned(), time(times.rto), time(times.rpo)]
            }
            SecondCopy::None => ["none", "", "", ""].map(str::to_owned),
            SecondCopy::Unknown => ["not known", "", "", ""].map(str::to_owned),
        }
    }
}

impl Recommendation<'_> {
    /// The most that one of its first failures takes. `None` if no setting fixes those.
    pub(super) fn effort_and_cost(&self) -> Option<(Effort, Cost)> {
        let changes = self.failures.iter().take(50).filter_map(|it| it.change());
        changes
            .map(|it| (it.effort, it.cost))
            .reduce(|one, other| (one.0.max(other.0), one.1.max(other.1)))
    }
}
