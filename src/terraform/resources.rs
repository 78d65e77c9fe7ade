//! Turns evaluated blocks into ARM resources.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;

use super::block::{AZAPI, AZAPI_UPDATE, Block, is_template_deployment};
use super::declared::Declared;
use super::mapping::body::{self, Builder};
use super::mapping::{Amendment, Entry, Mapping};
use super::patch::Patch;
use super::{azapi, deployment, ids, strays};
use crate::estate::names::Declaration;
use crate::estate::{Document, ResourceId, Value};
use crate::source::{Notice, Span};
use crate::template::{Expansion, TemplateOptions};

/// It can create anything, and does not say what.
const ACTION: &str = "azapi_resource_action";

/// The starts of the types that only compute values, and deploy nothing.
const HELPERS: &[&str] = &["local_", "null_", "random_", "terraform_", "time_", "tls_"];

/// Writes what the blocks leave behind. `source` names the input in a warning.
pub fn write(
    all: &[Block],
    mapping: &Mapping,
    options: &TemplateOptions,
    source: &str,
    into: &mut Expansion,
) {
    let declared = &Declared::new(all);
    let (mut resources, mut patches) =
        (Resources { writes: IndexMap::new(), places: HashMap::new(), declared }, Vec::new());
    let managed = || all.iter().filter(|it| !it.is_data);
    let has_machines = managed().any(|it| it.is_of_type(ids::MACHINE));
    let (on_no_machine, placed): (Vec<_>, Vec<_>) =
        managed().partition(|it| has_machines && strays::lacks_machine(it));
    let mut not_judged = Vec::new();
    for block in placed {
        let kind = block.kind.as_str();
        let mut gap =
            |message| into.unread(&block.address, Notice::at(block.head().as_ref(), message));
        match (mapping.types.get(kind), &block.arm_type) {
            (Some(Entry { gap: Some(why), .. }), _) => {
                gap(format!("{} is not judged: {why}", block.address))
            }
            (Some(entry), _) => resources.add_mapped(block, entry),
            _ if let Some(it) = mapping.amendments.get(kind) => {
                patches.push((block, resources.patch(mapping, block, it)))
            }
            (_, Some(it)) if kind == AZAPI_UPDATE => {
                patches.push((block, azapi::update(block, it)))
            }
            _ if is_template_deployment(kind) || block.is_of_type(deployment::ARM_TYPE) => {
                deployment::expand(block, all, options, into);
            }
            (_, Some(it)) if kind == AZAPI => {
                resources.add(block, block.resource_id(), it, azapi::body(block))
            }
            _ if [AZAPI, AZAPI_UPDATE].contains(&kind) => {
                gap(format!("the type of {} is not known", block.address))
            }
            _ => not_judged.push(block),
        }
    }
    if let Some(patch) = strays::report(&on_no_machine, mapping, declared, into) {
        resources.apply(&patch);
    }
    not_judged
        .extend(patches.iter().filter(|(_, it)| !resources.apply(it)).map(|(block, _)| *block));
    resources.mark_all_children(all, mapping, &[&not_judged[..], &on_no_machine].concat());
    for (id, writes) in resources.writes {
        let declaration = Declaration {
            places: resources.places.remove(&id).unwrap_or_default(),
            symbols: Vec::new(),
        };
        writes.into_iter().for_each(|body| into.write(id.clone(), body, declaration.clone()));
    }
    let unmapped = &mut into.estate.coverage.unmapped;
    for block in
        not_judged.iter().filter(|it| !HELPERS.iter().any(|start| it.kind.starts_with(start)))
    {
        *unmapped.entry(block.kind.clone()).or_default() += 1;
    }
    if !unmapped.is_empty() {
        let message = format!("these types are not judged: {}", unmapped.keys().join(", "));
        into.warnings.push(Notice::new(source, message));
    }
}

struct Resources<'a> {
    /// Nothing stops two Terraform resources from being the same one in Azure.
    writes: IndexMap<ResourceId, Vec<Value>>,
    places: HashMap<ResourceId, Vec<Span>>,
    declared: &'a Declared,
}

impl Resources<'_> {
    fn id_of(&self, block: &Block) -> ResourceId {
        self.declared.placed(block.resource_id())
    }

    fn patch(&self, mapping: &Mapping, block: &Block, amendment: &Amendment) -> Patch {
        let arm_type = mapping.link(&block.kind, &amendment.target).unwrap_or_default();
        let target = match amendment.target.ends_with("_name") {
            true => block.naming(|it| it.id_in_group(arm_type, &amendment.target)),
            false => block.get(&amendment.target),
        };
        let body = Builder { resource: block, declared: self.declared }.build(&amendment.body);
        Patch { appends: amendment.appends, ..Patch::new(block, arm_type, target, body) }
    }

    fn add_mapped(&mut self, block: &Block, entry: &Entry) {
        let (id, builder) =
            (self.id_of(block), Builder { resource: block, declared: self.declared });
        self.add(block, id.clone(), &entry.arm_type, builder.build(&entry.body));
        for child in &entry.children {
            let (body, arm_type) =
                (builder.build(&child.body), format!("{}/{}", entry.arm_type, child.child_type));
            if !body.is_null() {
                self.add(block, id.child(&child.child_type, &child.name), &arm_type, body);
            }
        }
    }

    fn add(&mut self, block: &Block, id: ResourceId, arm_type: &str, body: Value) {
        let stated = block.naming(|it| it.segment("name"));
        let name = Some(stated).filter(|it| it.label().as_deref() == Some(id.name()));
        // A finding about the whole resource points at its name, and so at its header.
        let own = [
            ("id", id.as_str().into()),
            ("type", arm_type.into()),
            ("name", name.unwrap_or_else(|| id.name().into())),
        ];
        let own = own.map(|(key, value): (_, Value)| {
            (key, Value::from(value.data().clone()).at(block.head()))
        });
        let body =
            if body.as_unknown().is_some() { body::open([("properties", body)]) } else { body };
        let rest = body.members().map(|(key, value)| (key, value.clone()));
        let address = (Document::ADDRESS, block.address.as_str().into());
        let body = Value::object(own.into_iter().chain(rest).chain([address])).at(block.head());
        self.places.insert(id.clone(), block.places.clone());
        self.writes.entry(id).or_default().push(block.marks.put_on(body));
    }

    /// Marks each resource with the kinds of child that the code shows all of, so that the lack of
    /// one is evidence. That takes each child of the kind to be judged, below a parent in the code.
    fn mark_all_children(&mut self, all: &[Block], mapping: &Mapping, not_judged: &[&Block]) {
        if not_judged.iter().any(|it| it.kind == ACTION) {
            return;
        }
        let is_orphan =
            |id: &&ResourceId| id.parent().is_some_and(|it| !self.writes.contains_key(&it));
        let orphans = self.writes.keys().filter(is_orphan);
        let unjudged =
            not_judged.iter().filter_map(|it| Some(it.arm_type.as_ref()?.to_lowercase()));
        let in_part: HashSet<_> =
            orphans.map(|it| it.type_key().to_owned()).chain(unjudged).collect();
        let by_kind = all.iter().filter(|it| !it.is_data).into_group_map_by(|it| &it.kind);
        for (kind, parents) in by_kind {
            let Some(entry) = mapping.types.get(kind) else { continue };
            let whole = mapping.kinds_of_child(entry).into_iter();
            let whole = whole
                .filter(|it| !in_part.contains(&format!("{}/{it}", entry.arm_type).to_lowercase()));
            let whole = Value::array(whole.map(Value::from));
            for parent in parents.into_iter().filter(|_| whole.width() > 0) {
                let id = self.id_of(parent);
                for body in self.writes.get_mut(&id).into_iter().flatten() {
                    *body = body.with(Document::ALL_CHILDREN, whole.clone());
                }
            }
        }
    }

    /// Tells whether the code has what the patch changes.
    fn apply(&mut self, patch: &Patch) -> bool {
        if let Some(of_parent) = patch.of_parent(|id| self.writes.get(id)?.last()) {
            return self.apply(&of_parent);
        }
        let type_key = patch.arm_type.to_lowercase();
        let targets: Vec<_> = match patch.target.label().filter(|_| ids::is_id(&patch.target)) {
            Some(id) => Vec::from_iter(self.writes.get_mut(&ResourceId::new(&id))),
            None => {
                let of_type = self.writes.iter_mut().filter(|(id, _)| id.type_key() == type_key);
                of_type.map(|(_, writes)| writes).collect()
            }
        };
        let is_found = !targets.is_empty();
        targets.into_iter().flatten().for_each(|body| *body = patch.applied_to(body));
        is_found
    }
}
