//! Makes a parent and its children agree on what both set: the later write wins.

use foldhash::HashMap;
use rayon::prelude::*;

use super::copies::{self, Omission};
use super::inline::{InlineList, InlineSettings};
use crate::estate::{Cause, Document, Json, Resource, Store, Value, folded};

impl Store {
    /// Call it once, when every resource is in the store.
    pub fn apply_later_writes(&mut self) {
        let families = self.families();
        let changed = families.flat_map_iter(|(parent, children)| self.settled(parent, children));
        for document in changed.collect::<Vec<_>>() {
            let Document { id, provenance, body } = document;
            self.replace(Resource { id, provenance, json: Json::Parsed(body) });
        }
    }

    /// Those of a parent and its children that change.
    fn settled(&self, parent: &Resource, mut children: Vec<&Resource>) -> Vec<Document> {
        let parent_type = parent.id.type_key();
        let list_of = |child: &Resource| {
            InlineList::of_child(parent_type, child.id.key().rsplit('/').nth(1).unwrap_or_default())
        };
        let mut has_list = HashMap::default();
        children.retain(|child| {
            InlineSettings::of_child(&child.id).is_some()
                || *has_list
                    .entry(list_of(child).path)
                    .or_insert_with_key(|it| may_have(parent, it))
        });
        if children.is_empty() {
            return Vec::new();
        }
        let original = parent.open();
        let mut family = Family { parent: original.body.clone(), changed_children: Vec::new() };
        let mut listed: HashMap<String, (InlineList, Vec<Child>)> = HashMap::default();
        for resource in children {
            let document = resource.open();
            let child = Child { order: self.order(&original, &document), document };
            match InlineSettings::of_child(&resource.id) {
                Some(settings) => family.settle_settings(&settings, child),
                None => {
                    let list = list_of(resource);
                    listed.entry(list.path.clone()).or_insert((list, Vec::new())).1.push(child);
                }
            }
        }
        listed.into_values().for_each(|(list, children)| family.settle_list(&list, children));
        let has_changed = family.parent != original.body;
        let parent = has_changed.then_some(Document { body: family.parent, ..original });
        parent.into_iter().chain(family.changed_children).collect()
    }

    fn order(&self, parent: &Document, child: &Document) -> Order {
        if !child.provenance.is_declared() {
            return Order::Unordered;
        }
        let is_parent_later = self.is_rewritten_after(&parent.id, &child.id);
        let (earlier, later) = if is_parent_later { (child, parent) } else { (parent, child) };
        match later.condition().filter(|it| Some(*it) != earlier.condition()) {
            Some(condition) => {
                let Cause { reason, next_step } = condition.cause();
                let name = later.id.name();
                Order::Either(Cause::new(
                    format!("{name} may not be deployed ({reason})"),
                    next_step,
                ))
            }
            None if is_parent_later => Order::ParentLater,
            None => Order::ChildLater,
        }
    }
}

/// Whether a parent may have the list at a path. It is told without parsing, since few have.
fn may_have(parent: &Resource, path: &str) -> bool {
    let key = path.split('.').nth(1).unwrap_or_default();
    let outline = parent.json.may_have_key(key).then(|| parent.json.outline());
    outline.flatten().is_some_and(|root| {
        root.has(key)
            || root.get("properties").and_then(Json::outline).is_some_and(|it| it.has(key))
    })
}

enum Order {
    ChildLater,
    ParentLater,
    /// The later write may not happen.
    Either(Cause),
    /// Both were seen in Azure.
    Unordered,
}

struct Child {
    document: Document,
    order: Order,
}

impl Child {
    /// The value that Azure is left with.
    fn settle(&self, inline: &Value, own: &Value) -> Value {
        match &self.order {
            Order::ChildLater => own.clone(),
            Order::ParentLater => inline.clone(),
            Order::Either(cause) => copies::either(inline, own, cause),
            Order::Unordered => copies::merged_resource(own, inline, Omission::SaysNothing),
        }
    }
}

struct Family {
    parent: Value,
    changed_children: Vec<Document>,
}

impl Family {
    fn settle_list(&mut self, list: &InlineList, children: Vec<Child>) {
        let Some(items) = self.parent.at_path(&list.path) else { return };
        let by_name = children.into_iter().map(|child| (folded(child.document.id.name()), child));
        let mut by_name: HashMap<_, _> = by_name.collect();
        let mut changed = Vec::new();
        let settled = items.revised(|_, item| {
            let child = by_name.remove(&folded(&item.get("name")?.label()?))?;
            let own = list.child_settings(&child.document.body);
            let settings = child.settle(&list.settings(item), &own);
            if settings != own {
                let body = child.document.body.with("properties", settings.clone());
                changed.push(Document { body, ..child.document });
            }
            Some(list.item_with(item, settings))
        });
        self.changed_children.extend(changed);
        if let Some(items) = settled {
            self.parent = self.parent.with_path(&list.path, items);
        }
    }

    fn settle_settings(&mut self, settings: &InlineSettings, mut child: Child) {
        // A list of sites shows placeholders for what only the child holds.
        if matches!(child.order, Order::Unordered) {
            child.order = Order::ChildLater;
        }
        match *settings {
            InlineSettings::Object(path) => self.settle_object(path, child),
            InlineSettings::Replaces(path) => {
                if let Some(inline) = self.parent.at_path(path) {
                    let setting = child.settle(inline, &Value::null());
                    self.parent = self.parent.with_path(path, setting);
                }
            }
            InlineSettings::Keys(paths) => {
                paths.iter().for_each(|(from, to)| self.settle_key(from, to, &child));
            }
        }
    }

    fn settle_object(&mut self, path: &str, child: Child) {
        let Some(own) = child.document.body.at_path("properties") else { return };
        let Some(inline) = self.parent.at_path(path) else { return };
        let mut settled_own = own.clone();
        let settled = inline.revised(|key, inline| {
            let key = key.filter(|key| !key.starts_with('$') && !inline.is_null())?;
            // Properties that are unknown as a whole may set any key.
            let stated = own.at_path(key).or(own.as_unknown().map(|_| own))?;
            let setting = child.settle(inline, stated);
            if setting != *stated && own.as_object().is_some() {
                settled_own = settled_own.with(key, setting.clone());
            }
            (setting != *inline).then_some(setting)
        });
        if let Some(settled) = settled {
            self.parent = self.parent.with_path(path, settled);
        }
        if settled_own != *own {
            let body = child.document.body.with("properties", settled_own);
            self.changed_children.push(Document { body, ..child.document });
        }
    }

    fn settle_key(&mut self, from: &str, to: &str, child: &Child) {
        let body = &child.document.body;
        let unknown = || body.get("properties").filter(|it| it.as_unknown().is_some());
        let Some(own) = body.at_path(from).or_else(unknown) else { return };
        // The parent words a switch.
        let word = |is_on| own.replaced_by(if is_on { "Enabled" } else { "Disabled" }.into());
        let own = own.as_bool().map_or_else(|| own.clone(), word);
        let setting = match (self.parent.at_path(to), &child.order) {
            (Some(inline), _) => child.settle(inline, &own),
            (None, Order::ParentLater) => own,
            (None, _) => child.settle(&Value::null(), &own),
        };
        self.parent = self.parent.with_path(to, setting);
    }
}
