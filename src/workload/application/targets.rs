//! Finds the resources that a value names: by an id, a host name, an address, or where it came from.

use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;
use rayon::prelude::*;

use super::nodes::Nodes;
use crate::estate::{Document, Doubt, Field, Mention, ResourceId, same_word};
use crate::topology::ResourceType;
use crate::topology::addresses::Addresses;
use crate::topology::behaviour::Role;
use crate::topology::steps::Step;

/// A secret may name a secret. No real chain is longer.
const MOST_SECRETS_IN_A_ROW: usize = 2;

/// One thing that a value names.
#[derive(Clone)]
pub enum Named {
    Resource(ResourceId),
    /// What the input does not show, with its name.
    Unseen(String, Doubt),
}

impl Nodes<'_> {
    /// What a reference of the platform's own names. It is never nothing. A bare name is that of a
    /// resource of `resource_type` in the same group.
    pub fn referred(
        &self,
        field: &Field<'_>,
        what: &str,
        resource_type: Option<&str>,
    ) -> Vec<Named> {
        let (user, label) = (&field.document.id, field.label().unwrap_or_default());
        let in_group = |name: &str| {
            let id = format!("{}/providers/{}/{name}", user.group_key(), resource_type?);
            self.finder.estate.store.get(&ResourceId::new(&id)).map(|it| it.id.clone())
        };
        let owner = |name: &String| {
            ResourceId::parse(name)
                .or_else(|| in_group(name))
                .or_else(|| self.addresses.owner(name, user))
        };
        // A name of the resource's own wins over a record for it.
        let owners = owner(&label.to_string()).map(|id| vec![id]);
        let owners = owners.or_else(|| self.addresses.resolve(&label).iter().map(owner).collect());
        let found = match owners {
            Some(ids) => ids.iter().flat_map(|id| self.meant_by(id, None)).collect(),
            None => self.mentioned(field),
        };
        if !found.is_empty() {
            return found;
        }
        let doubt = match field.text().cause() {
            Some(cause) => Doubt::from(cause.clone()),
            None => Doubt::new("no resource in the input has its address", Doubt::ADD_IT),
        };
        vec![Named::Unseen(what.to_owned(), doubt.at(&field.evidence()))]
    }

    /// What free text names, which may be nothing.
    pub fn mentioned(&self, field: &Field<'_>) -> Vec<Named> {
        let mentions = Mention::of_member(field.key(), field.found().known());
        self.resolved(&mentions, &field.document.id, MOST_SECRETS_IN_A_ROW)
    }

    /// The resources that only support this one, such as the account for its boot diagnostics.
    pub fn supporters_of(&self, resource: &Document) -> Vec<ResourceId> {
        let paths = ResourceType::of_resource(resource).entry.supported_by.iter();
        let fields = paths.flat_map(|path| path.reach(&resource.root(), resource).fields);
        let named = fields.flat_map(|field| self.mentioned(&field));
        named.filter_map(|it| if let Named::Resource(id) = it { Some(id) } else { None }).collect()
    }

    /// The same, of the resources of other workloads. Only those that may name any are parsed.
    pub fn supporters_of_others(&self, ids: &HashSet<ResourceId>) -> Vec<ResourceId> {
        let others = ids.par_iter().filter_map(|id| self.finder.estate.store.get(id));
        let naming = others.filter(|resource| {
            let named = ResourceType::named(resource.id.type_key()).into_iter();
            let mut paths = named.flat_map(|it| &it.entry.supported_by).map(ToString::to_string);
            paths
                .any(|path| resource.json.may_have_key(path.rsplit('.').next().unwrap_or_default()))
        });
        naming.flat_map_iter(|it| self.supporters_of(&it.open_redacted())).collect()
    }

    fn resolved(&self, mentions: &[Mention], user: &ResourceId, secrets_left: usize) -> Vec<Named> {
        let database = mentions.iter().filter_map(|it| match it {
            Mention::Database(name) => Some(name.as_str()),
            _ => None,
        });
        let (database, mut found) = (database.exactly_one().ok(), Vec::new());
        for mention in mentions {
            let id = match mention {
                Mention::Resource(id) => id.clone(),
                Mention::Host(host) => match self.addresses.owner(host, user) {
                    Some(id) => id,
                    None => {
                        let doubt = Doubt::new(
                            "no resource in the input has that host name",
                            Doubt::ADD_IT,
                        );
                        let is_needed = Addresses::is_of_known_service(host);
                        found.extend(is_needed.then(|| Named::Unseen(host.clone(), doubt)));
                        continue;
                    }
                },
                Mention::Database(_) | Mention::Secret(_) | Mention::Others => continue,
            };
            found.extend(self.meant_by(&id, database));
            if let Some(left) = secrets_left.checked_sub(1) {
                let values = self.secrets(&id, mentions).map(|it| Mention::of([&it.body]));
                found.extend(values.flat_map(|mentions| self.resolved(&mentions, user, left)));
            }
        }
        found
    }

    /// The value of each secret that is asked of a vault, or of the secret itself.
    pub fn secrets(&self, id: &ResourceId, mentions: &[Mention]) -> impl Iterator<Item = Document> {
        let asked = mentions.iter().filter_map(|it| match it {
            Mention::Secret(name) => Some(id.child("secrets", name)),
            _ => None,
        });
        let secrets = asked.chain([id.clone()]).filter(|it| it.type_key().ends_with("/secrets"));
        secrets.filter_map(|id| {
            let secret = self.finder.estate.declared_or_deployed(&id)?.open_redacted();
            Some(Document { body: secret.body.at_path("properties.value")?.clone(), ..secret })
        })
    }

    /// What is meant by an id: the resource or its nearest parent that a service file describes,
    /// or what that stands for. `database` picks among the databases of a server.
    pub fn meant_by(&self, id: &ResourceId, database: Option<&str>) -> Vec<Named> {
        let Some(id) = id.lineage().find(|it| ResourceType::role_of(it) != Role::Support) else {
            return Vec::new();
        };
        let ways = ResourceType::named(id.type_key()).map_or(&[][..], |it| &it.entry.stands_for);
        let stored = self.finder.estate.declared_or_deployed(&id).filter(|_| ways.is_empty());
        if let Some(stored) = stored {
            return vec![Named::Resource(stored.id.clone())];
        }
        let Some(resource) = self.topology.lookup.find(&id) else {
            return vec![Named::Unseen(id.name().to_owned(), Doubt::not_in_input(&id))];
        };
        let all = self.stood_for_by(&resource, ways);
        if all.is_empty() {
            if ways.is_empty() || self.topology.placement(&resource).placement.cause().is_some() {
                return vec![Named::Resource(resource.id)];
            }
            let reason = format!("the input does not show what is behind {}", id.name());
            return vec![Named::Unseen(id.name().to_owned(), Doubt::new(reason, Doubt::ADD_IT))];
        }
        let is_asked = |id: &ResourceId| database.is_some_and(|name| same_word(name, id.name()));
        match (all.iter().find(|id| is_asked(id)), database) {
            (Some(asked), _) => vec![Named::Resource(asked.clone())],
            // One that the input does not show is no better placed than its server.
            (None, Some(_)) => {
                all.iter().cloned().chain([resource.id]).map(Named::Resource).collect()
            }
            (None, None) => all.iter().cloned().map(Named::Resource).collect(),
        }
    }

    /// Where the first of the ways leads that leads anywhere.
    fn stood_for_by(&self, resource: &Document, ways: &[Vec<Step>]) -> Arc<[ResourceId]> {
        self.stood_for.get(resource.id.clone(), || {
            let reached = ways.iter().map(|steps| self.topology.follow(resource, resource, steps));
            let first = reached.map(|it| it.documents).find(|it| !it.is_empty());
            first.into_iter().flatten().map(|it| it.id).collect()
        })
    }
}
