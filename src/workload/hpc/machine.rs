//! A VM or a scale set, with all that it shows of HPC Pack.

use super::signal::{self, Install, Signal, SignalKind};
use crate::estate::{
    Cause, Document, Doubt, Estate, Evidence, Field, Listing, Provenance, Resource, ResourceId,
    Seen, Unknown, is_among, types,
};
use crate::topology::host::Host;
use crate::topology::network::Attachment;
use crate::workload::Named;
use crate::workload::cyclecloud;

/// Microsoft's templates put these on head nodes only.
const HEAD_TAGS: &[&str] = &["KV_RG", "KV_Name", "KV_CertUrl", "KV_CertThumbprint"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    V2012R2,
    V2016,
    V2019,
}

pub struct Machine {
    pub id: ResourceId,
    pub provenance: Provenance,
    /// The computer's name, which need not be the resource's.
    pub name: String,
    /// A VM that was made from a disk, as a migrated one is, does not show its computer's name.
    pub is_nameless: bool,
    pub presence: Evidence,
    /// False if only an extension of it is in the estate.
    pub is_visible: bool,
    pub is_scale_set: bool,
    pub instances: Option<u64>,
    pub condition: Option<Unknown>,
    pub loop_length: Option<Unknown>,
    /// An image or tags that only head nodes have.
    pub head_mark: Option<Evidence>,
    pub version: Option<Version>,
    pub cycle_cloud_cluster: Option<String>,
    pub is_stopped: bool,
    /// False also where the input has no power state.
    pub is_running: bool,
    pub availability_set: Option<ResourceId>,
    /// Why its image or extensions cannot be told, if that hides whether it is a head node.
    pub unreadable: Option<Doubt>,
    pub signals: Vec<Signal>,
    pub attachment: Attachment,
}

impl Machine {
    pub fn read(estate: &Estate, id: &ResourceId) -> Option<Self> {
        let is_scale_set = id.type_key() == types::SCALE_SET;
        let own = estate.store.get(id).map(Resource::open_redacted);
        let parts = parts(estate, id, is_scale_set);
        let document = own.as_ref().or(parts.first())?;
        let mut machine = Self { is_visible: own.is_some(), ..Self::blank(id, document) };
        if let Some(own) = &own {
            machine.read_own(estate, own);
        }
        for part in &parts {
            match part.id.type_key() {
                types::RUN_COMMAND => signal::read_run_command(part, &mut machine.signals),
                _ => signal::read_extension(&part.root(), &mut machine.signals),
            }
        }
        let extensions =
            if is_scale_set { types::SCALE_SET_EXTENSION } else { types::VM_EXTENSION };
        if estate.coverage.is_cut_short(&Listing::new(extensions, id.key())) {
            let doubt = Doubt::new("its extensions could not all be read", Doubt::CLOSE_THE_GAP);
            machine.unreadable.get_or_insert(doubt.at(&machine.presence));
        }
        machine.signals.shrink_to_fit();
        Some(machine)
    }

    /// A machine of which nothing is read yet, and that `document` speaks of.
    fn blank(id: &ResourceId, document: &Document) -> Self {
        let is_scale_set = id.type_key() == types::SCALE_SET;
        Self {
            id: id.clone(),
            provenance: document.provenance.clone(),
            name: id.name().to_owned(),
            is_nameless: false,
            presence: document.presence(),
            is_visible: false,
            is_scale_set,
            instances: Some(1).filter(|_| !is_scale_set),
            condition: document.condition().cloned(),
            loop_length: document.loop_length().cloned(),
            head_mark: None,
            version: None,
            cycle_cloud_cluster: None,
            is_stopped: false,
            is_running: false,
            availability_set: None,
            unreadable: None,
            signals: Vec::new(),
            attachment: Attachment::default(),
        }
    }

    /// A machine that is yet to be deployed into this network.
    pub fn visiting(vnet: &Document) -> Self {
        let mut machine = Self::blank(&vnet.id, vnet);
        machine.attachment.vnet = Some(vnet.id.clone());
        machine
    }

    fn read_own(&mut self, estate: &Estate, own: &Document) {
        let profile = own.get(if self.is_scale_set {
            "properties.virtualMachineProfile"
        } else {
            "properties"
        });
        let computer = profile.get("osProfile.computerName");
        self.is_nameless = !self.is_scale_set && computer.is_absent();
        if self.is_scale_set {
            self.instances = own.get("sku.capacity").count().known();
        } else if let Some(name) = computer.label() {
            // A name given in the open is better than one that is secret or unknown.
            if Host::new(&name).is_known() || !Host::new(&self.name).is_known() {
                self.name = name.trim().to_owned();
            }
        }
        self.attachment = Attachment::from_profile(&profile);
        self.read_image(&profile);
        self.read_tags(&own.get("tags"));
        self.is_stopped = is_stopped(&profile);
        self.is_running = is_in_state(&profile, &["running"]);
        self.availability_set =
            profile.get("availabilitySet.id").label().map(|id| ResourceId::new(&id));
        let embedded = if self.is_scale_set {
            profile.get("extensionProfile.extensions")
        } else {
            own.root().first_of(&["resources", "properties.extensions"])
        };
        if let Seen::Unknown(cause) = embedded.list()
            && !embedded.document.provenance.is_declared()
            && self.is_scale_set
        {
            self.unreadable = Some(Doubt::from(cause).at(&embedded.evidence()));
        }
        for extension in embedded.items() {
            let id = extension.get("id").text().known().map(ResourceId::new);
            if id.is_some_and(|id| estate.store.get(&id).is_some()) {
                continue;
            }
            // A list of VMs gives the ids of their extensions and no more.
            match extension.get("properties").is_absent() {
                true => self.say(SignalKind::NotExported, extension.get("id").evidence()),
                false => signal::read_extension(&extension, &mut self.signals),
            }
        }
    }

    fn say(&mut self, says: SignalKind, evidence: Evidence) {
        self.signals.push(Signal { says, evidence, condition: None, has_failed: false });
    }

    fn read_image(&mut self, profile: &Field<'_>) {
        let (storage, image) =
            (profile.get("storageProfile"), profile.get("storageProfile.imageReference"));
        let sku = image.get("sku");
        let is_hpc_pack = image.get("offer").is("WindowsServerHPCPack");
        let hidden = match (&self.provenance, sku.text()) {
            (_, Seen::Unknown(cause)) if is_hpc_pack => Some(cause),
            (Provenance::Observed, Seen::Unknown(cause)) => Some(cause),
            (Provenance::Observed, _) if storage.is_absent() && !self.is_scale_set => {
                Some(Cause::thin_export("the export has no storage profile for it"))
            }
            _ => None,
        };
        self.unreadable = hidden.map(|cause| Doubt::from(cause).at(&sku.evidence()));
        let Some(name) = sku.text().known().filter(|_| is_hpc_pack).map(str::to_lowercase) else {
            return;
        };
        // Compute and client nodes use this offer too, and `2012R2CN` begins like the head's SKU.
        if name.contains("hn-") || name == "2012r2" {
            self.head_mark = Some(sku.evidence());
            let versions =
                [("2012", Version::V2012R2), ("2016", Version::V2016), ("2019", Version::V2019)];
            self.version = versions
                .into_iter()
                .find(|(year, _)| name.starts_with(year))
                .map(|(_, version)| version);
        } else if name.starts_with("2012r2cn") {
            self.say(SignalKind::ComputeNode, sku.evidence());
        }
    }

    fn read_tags(&mut self, tags: &Field<'_>) {
        if self.head_mark.is_none() && HEAD_TAGS.iter().all(|tag| tags.get(tag).label().is_some()) {
            self.head_mark = Some(tags.get("KV_Name").evidence());
        }
        self.cycle_cloud_cluster = cyclecloud::cluster_of(tags.document);
    }

    /// The signals that `select` takes, with what it takes from them.
    pub fn all<'a, T>(
        &'a self,
        select: impl Fn(&'a SignalKind) -> Option<T>,
    ) -> impl Iterator<Item = (T, &'a Signal)> {
        self.signals.iter().filter_map(move |signal| Some((select(&signal.says)?, signal)))
    }

    pub fn find(&self, matches: impl Fn(&SignalKind) -> bool) -> Option<&Signal> {
        self.signals.iter().find(|signal| matches(&signal.says))
    }

    pub fn install(&self) -> Option<(&Install, &Signal)> {
        self.all(|says| if let SignalKind::Head(install) = says { Some(install) } else { None })
            .last()
    }

    pub fn head_lists(&self) -> impl Iterator<Item = (&Vec<Host>, &Signal)> {
        self.all(|says| if let SignalKind::HeadList(hosts) = says { Some(hosts) } else { None })
    }

    pub fn cluster_name(&self) -> Option<&String> {
        let mut names = self
            .all(|says| if let SignalKind::ClusterName(name) = says { Some(name) } else { None });
        names.next().map(|(name, _)| name)
    }

    /// The domain of which it is made a controller, and whether it founds the forest.
    pub fn promotion(&self) -> Option<(&str, bool, &Signal)> {
        self.signals.iter().find_map(|signal| match &signal.says {
            SignalKind::Controller { domain, founds_forest } => {
                Some((&**domain, *founds_forest, signal))
            }
            _ => None,
        })
    }

    /// Settings that could not be seen.
    pub fn hidden(&self) -> Option<Doubt> {
        let (cause, signal) = self
            .all(|says| if let SignalKind::Hidden(cause) = says { Some(cause) } else { None })
            .next()?;
        Some(
            Doubt::about(format!("an extension of {} cannot be read", self.name), cause)
                .at(&signal.evidence),
        )
    }

    pub fn founds_cluster(&self) -> bool {
        self.install().is_some_and(|(install, _)| install.founds_cluster())
    }

    pub fn is_compute_node(&self) -> bool {
        self.install().is_none()
            && self.find(|says| matches!(says, SignalKind::ComputeNode)).is_some()
    }

    /// Whether it may be a head node at all.
    pub fn can_be_head(&self) -> bool {
        let has_other_role = self
            .find(|says| matches!(says, SignalKind::ComputeNode | SignalKind::Broker))
            .is_some();
        !self.is_scale_set && (self.install().is_some() || !has_other_role)
    }

    /// Whether it shows by itself that it is a head node.
    pub fn looks_like_head(&self) -> bool {
        self.can_be_head() && (self.install().is_some() || self.head_mark.is_some())
    }

    /// Whether it is a VM that shows no part in a cluster.
    pub fn has_no_role(&self) -> bool {
        self.can_be_head() && !self.looks_like_head()
    }

    /// Its computer's name and its resource's.
    pub fn names(&self) -> [Host; 2] {
        [Host::new(&self.name), Host::new(self.id.name())]
    }

    /// The unknown conditions on which it is deployed and installed.
    pub fn conditions(&self) -> impl Iterator<Item = &Unknown> {
        self.condition
            .iter()
            .chain(self.install().and_then(|(_, signal)| signal.condition.as_ref()))
    }

    /// Whether a condition holds whenever this machine is there.
    pub fn implies(&self, condition: &Unknown) -> bool {
        self.conditions().any(|own| own == condition)
    }

    pub fn named(&self, evidence: &Evidence) -> Named {
        Named { name: self.name.clone(), evidence: evidence.clone() }
    }

    /// The best evidence that it is a head node.
    pub fn as_head(&self) -> Named {
        let install = self.install().map(|(_, signal)| &signal.evidence);
        self.named(install.or(self.head_mark.as_ref()).unwrap_or(&self.presence))
    }
}

/// Extensions and run commands. Templates write an extension twice, and each write has run.
fn parts(estate: &Estate, id: &ResourceId, is_scale_set: bool) -> Vec<Document> {
    let kinds: &[&str] = if is_scale_set {
        &[types::SCALE_SET_EXTENSION]
    } else {
        &[types::VM_EXTENSION, types::RUN_COMMAND]
    };
    let children = kinds.iter().flat_map(|kind| estate.store.children(id, kind));
    let writes =
        children.flat_map(|last| estate.store.earlier_writes(&last.id).iter().chain([last]));
    writes.map(Resource::open_redacted).collect()
}

/// From a VM's properties. One that was shut down from within is stopped, but not deallocated.
pub fn is_stopped(properties: &Field<'_>) -> bool {
    is_in_state(properties, &["deallocated", "deallocating", "stopped", "stopping"])
}

fn is_in_state(properties: &Field<'_>, names: &[&str]) -> bool {
    let statuses = properties
        .get("instanceView.statuses")
        .items()
        .into_iter()
        .map(|status| status.get("code"));
    let mut states = statuses.chain([
        properties.get("extended.instanceView.powerState.code"),
        properties.get("powerState"),
    ]);
    states.any(|state| {
        let name = state.text().known().and_then(|it| it.rsplit(['/', ' ']).next());
        name.is_some_and(|name| is_among(name, names))
    })
}
