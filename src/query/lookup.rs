//! Finds the other resources that a condition asks about, and knows when it has them all.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::condition::{Referrers, Serial, Source};
use super::index::Index;
use super::path::Path;
use crate::estate::types;
use crate::estate::{
    Document, Doubt, Estate, Field, InlineList, Listing, Resource, ResourceId, Seen, folded,
    has_placeholder, same_word,
};
use crate::memo::Memo;
use crate::prose::in_words;

const ADD_CONTEXT: &str = "Give what is deployed with --context, or scan the deployed resources.";
pub const SAY_IF_COMPLETE: &str = "If the code declares all there is, pass --complete. Otherwise give what is deployed with --context, or scan the deployed resources.";

/// An estate, with the indexes through which conditions find one resource from another.
pub struct Lookup {
    pub estate: Estate,
    redeclared: OnceLock<HashSet<ResourceId>>,
    indexes: Memo<IndexKey, Arc<Index>>,
    /// By count, estate and target, the referrers that the count may count.
    sifted: Memo<(Serial, bool, String), Arc<Vec<ResourceId>>>,
    /// By type and subscription, what [`Self::first_near`] found.
    near: Memo<(&'static str, String), Option<Document>>,
    /// Large resources by id and whether they are the estate's own, and by their names the parts in each of their lists.
    large: Memo<(ResourceId, bool), Document>,
    parts: Memo<(ResourceId, String), Arc<HashMap<String, Document>>>,
}

/// From these sizes on, work is kept for the next resource that asks.
const LARGE_BYTES: usize = 8192;
const MANY_REFERRERS: usize = 8;

/// Rules out the referrers that many resources share, and that a count counts for none of them.
#[derive(Clone, Copy)]
pub struct Sieve<'s> {
    pub count: Serial,
    pub may_count: &'s dyn Fn(&Document) -> bool,
}

/// Whether it is of the context, the referrers' type, their field, and whether it is by subscription.
type IndexKey = (bool, String, Option<Path>, bool);

pub struct Joined<'a> {
    /// Referrers may be thousands, so they are parsed only until the count is decided.
    pub documents: Box<dyn Iterator<Item = Document> + 'a>,
    /// Why there may be more.
    pub doubt: Option<Doubt>,
}

impl<'a> Joined<'a> {
    fn new(documents: impl IntoIterator<Item = Document> + 'a, doubt: Option<Doubt>) -> Self {
        Self { documents: Box::new(documents.into_iter()), doubt }
    }
}

impl Lookup {
    pub fn new(estate: Estate) -> Self {
        Self {
            estate,
            redeclared: OnceLock::new(),
            indexes: Memo::default(),
            sifted: Memo::default(),
            near: Memo::default(),
            large: Memo::default(),
            parts: Memo::default(),
        }
    }

    /// The resources of one type in a subscription.
    pub fn in_subscription(&self, type_key: &str, subscription: &ResourceId) -> Vec<&Resource> {
        let index = self.index(&self.estate, type_key, None, false);
        let ids = index.by_subscription.get(subscription.key()).into_iter().flatten();
        ids.filter_map(|id| self.estate.store.get(id)).collect()
    }

    /// The first resource of a type that passes a test, in a resource's subscription or anywhere in the
    /// context. The answer is kept, so each type may have only one test.
    pub fn first_near(
        &self,
        type_key: &'static str,
        id: &ResourceId,
        test: fn(&Document) -> bool,
    ) -> Option<Document> {
        self.near.get((type_key, id.subscription_key().to_owned()), || {
            let own = self.in_subscription(type_key, &ResourceId::new(id.subscription_key()));
            let deployed = self.estate.context.iter().flat_map(|it| it.store.of_type(type_key));
            own.into_iter().chain(deployed).map(Resource::open_redacted).find(test)
        })
    }

    pub fn join(&self, source: &Source, here: &Field<'_>, subject: &Document) -> Joined<'_> {
        self.sifted(source, here, subject, None)
    }

    pub fn sifted(
        &self,
        source: &Source,
        here: &Field<'_>,
        subject: &Document,
        sieve: Option<Sieve<'_>>,
    ) -> Joined<'_> {
        match source {
            Source::Items(_) => Joined::new([], None),
            Source::Children(child) => self.children(here.document, child),
            Source::Parent => self.resolve(here.document.id.parent()),
            Source::Owner => self.resolve(here.document.id.lineage().skip(1).last()),
            Source::Referred(path) => self.referred(path, here, subject),
            Source::Referrers(referrers) => self.referrers(referrers, here, subject, sieve),
        }
    }

    /// The estate that a resource is from. An observed one beside code is from the context.
    fn home(&self, document: &Document) -> &Estate {
        let context = self.estate.context.as_deref();
        context
            .filter(|_| {
                self.estate.store.get(&document.id).is_none() && !document.provenance.is_declared()
            })
            .unwrap_or(&self.estate)
    }

    /// The children of one kind: those that the parent lists itself, and those that are resources.
    fn children(&self, parent: &Document, key: &str) -> Joined<'_> {
        let (estate, parent_type) = (self.home(parent), parent.id.type_key());
        let lists = InlineList::at_key(parent_type, key);
        let type_of = |list: &InlineList| format!("{parent_type}/{}", list.child);
        let apart = lists.iter().flat_map(|list| {
            let children = estate.store.children(&parent.id, &type_of(list)).into_iter();
            children.map(Resource::open_redacted).map(|child| match same_word(&list.child, key) {
                true => child,
                false => Document { body: list.item(&child.id, &child.body), ..child },
            })
        });
        let inline = parent.get("properties").get(key);
        // Two of one name have the same settings, and only the listed one is certain to be there.
        let (listed, apart) = (embedded(&inline, key), apart.collect_vec());
        let all = doubted_if_unnamed(listed, &apart).into_iter().chain(apart);
        let documents = all.unique_by(|it| folded(it.id.name())).collect_vec();
        let is_unmapped = parent.body.get("properties").is_some_and(|it| it.hides(key));
        // A what-if result marks the children that it does not show under the name of their type.
        let not_shown = lists.iter().find_map(|list| {
            let mark = parent.body.get("properties")?.get(&list.child)?.as_unknown()?;
            Some(Doubt::from(mark.cause().clone()))
        });
        let is_of_terraform = parent.body.get(Document::ADDRESS).is_some();
        let doubt = match inline.list() {
            Seen::Unknown(cause) if !is_unmapped => Some(Doubt::from(cause).at(&inline.evidence())),
            // Terraform's other resources may be of types that are not mapped.
            _ if is_of_terraform && !lists.iter().all(|list| has_all(parent, &list.child)) => {
                Some(Doubt::new(format!("Terraform may not show all its {key}"), ADD_CONTEXT))
            }
            _ if is_of_terraform => self.unread(),
            Seen::Is(_) if !parent.provenance.is_declared() => None,
            _ if !parent.provenance.is_declared() => {
                let is_whole = |list| estate.coverage.holds_all(&type_of(list), &parent.id);
                // Azure shows every item of a parent's own list, or no list if there are none.
                let is_own_list = lists.iter().any(|list| !same_word(&list.child, key));
                (!is_own_list && !lists.iter().all(is_whole)).then(|| not_collected(key))
            }
            _ => self.unread(),
        };
        Joined::new(documents, doubt.or(not_shown))
    }

    /// Why code may declare more than is seen.
    fn unread(&self) -> Option<Doubt> {
        self.estate.coverage.unread_templates.first().map(|name| Doubt::unread_template(name))
    }

    fn referred(&self, path: &Path, here: &Field<'_>, subject: &Document) -> Joined<'_> {
        let (ids, unread) = path.ids(here, subject);
        let joined = self.resolve(ids.into_iter().map(|(id, _)| id).unique());
        Joined { doubt: joined.doubt.or(unread), ..joined }
    }

    fn resolve(&self, ids: impl IntoIterator<Item = ResourceId>) -> Joined<'_> {
        let (documents, missing): (Vec<_>, Vec<_>) =
            ids.into_iter().map(|id| self.find(&id).ok_or(id)).partition_result();
        Joined::new(documents, missing.first().map(Doubt::not_in_input))
    }

    /// A resource, or a part of one with an id of its own, such as a subnet.
    pub fn find(&self, id: &ResourceId) -> Option<Document> {
        let whole = |id: &ResourceId| Some(self.open(self.estate.declared_or_deployed(id)?));
        whole(id).or_else(|| {
            let (parent, child) = (whole(&id.parent()?)?, id.key().rsplit('/').nth(1)?);
            let by_name = || {
                // Of two with one name, the first counts.
                let parts = embedded(&parent.get("properties").get(child), child).into_iter().rev();
                Arc::new(parts.map(|it| (it.id.name().to_ascii_lowercase(), it)).collect())
            };
            let parts: Arc<HashMap<_, _>> = match parent.body.size() < LARGE_BYTES / 2 {
                true => by_name(),
                false => self.parts.get((parent.id.clone(), child.to_owned()), by_name),
            };
            parts.get(&id.name().to_ascii_lowercase()).cloned()
        })
    }

    /// A large resource is parsed once, since as many others may ask for it as it lists.
    fn open(&self, resource: &Resource) -> Document {
        if resource.json.size() < LARGE_BYTES {
            return resource.open_redacted();
        }
        let is_own =
            self.estate.store.get(&resource.id).is_some_and(|it| std::ptr::eq(it, resource));
        self.large.get((resource.id.clone(), is_own), || resource.open_redacted())
    }

    fn referrers(
        &self,
        asked: &Referrers,
        here: &Field<'_>,
        subject: &Document,
        sieve: Option<Sieve<'_>>,
    ) -> Joined<'_> {
        let (target, home) = (here.document, self.home(here.document));
        let known_as = asked.to.as_ref().map(|path| path.field(here, subject));
        let joined = self.referrers_in(home, asked, &target.id, known_as.as_ref(), sieve);
        if !target.provenance.is_declared() {
            // Others refer to an item of a list by its name, which a cut export does not show.
            let name = target.get("name").text();
            let cause = name.cause().filter(|_| has_placeholder(target.id.name()));
            return Joined { doubt: joined.doubt.or(cause.cloned().map(Doubt::from)), ..joined };
        }
        let context = self.estate.context.as_deref();
        match context.and_then(|context| Some((context, context.counterpart(&target.id)?))) {
            Some((context, deployed)) => {
                let more =
                    self.referrers_in(context, asked, &deployed.id, known_as.as_ref(), sieve);
                let both = joined.documents.chain(more.documents);
                // What code declares takes the place of its deployed namesake.
                let current = both.filter(|it| {
                    it.provenance.is_declared() || !self.redeclared().contains(&it.id)
                });
                Joined::new(current, joined.doubt.or(more.doubt))
            }
            None if asked.together || self.estate.coverage.is_complete => {
                Joined { doubt: joined.doubt.or(self.unread()), ..joined }
            }
            None => {
                let reason = format!("other code may deploy its {}", plural(&asked.resource_type));
                Joined { doubt: Some(Doubt::new(reason, SAY_IF_COMPLETE)), ..joined }
            }
        }
    }

    fn referrers_in<'a>(
        &'a self,
        estate: &'a Estate,
        asked: &Referrers,
        target: &ResourceId,
        known_as: Option<&Field<'_>>,
        sieve: Option<Sieve<'_>>,
    ) -> Joined<'a> {
        let type_key = asked.resource_type.to_lowercase();
        let index = self.index(estate, &type_key, asked.field.as_ref(), known_as.is_some());
        let above = [target.group_key(), target.subscription_key()];
        let mut names = vec![target.key()];
        names.extend(above.into_iter().filter(|_| asked.or_above));
        if let Some(field) = known_as {
            match field.text() {
                Seen::Is(name) => names = vec![name],
                _ => {
                    let doubt =
                        Doubt::new("what others know it by is not in the input", ADD_CONTEXT);
                    return Joined::new([], Some(doubt.at(&field.evidence())));
                }
            }
        }
        // Only an id is the same thing in every subscription.
        let within = known_as.map_or("", |_| target.subscription_key());
        let lists = names.into_iter().filter(|_| !index.by_target.is_empty()).filter_map(|name| {
            let key = format!("{within}{}", folded(name));
            let list = index.by_target.get(&key)?;
            let Some(sieve) = sieve.filter(|_| list.len() > MANY_REFERRERS && name != target.key())
            else {
                return Some(Arc::clone(list));
            };
            // The first stay, as the evidence of a count that finds too few.
            let may_count = |(at, id): &(usize, &ResourceId)| {
                *at < MANY_REFERRERS
                    || estate.store.get(id).is_some_and(|it| (sieve.may_count)(&it.open_redacted()))
            };
            let rest = || {
                Arc::new(list.iter().enumerate().filter(may_count).map(|it| it.1.clone()).collect())
            };
            Some(self.sifted.get((sieve.count, std::ptr::eq(estate, &self.estate), key), rest))
        });
        let ids = lists
            .collect_vec()
            .into_iter()
            .flat_map(|list| (0..list.len()).map(move |at| list[at].clone()));
        let referrers = ids.unique().filter_map(|id| estate.store.get(&id));
        let is_declared = estate.store.iter().next().is_some_and(|it| it.provenance.is_declared());
        let is_whole = is_declared
            || estate.coverage.holds_all(&type_key, target)
            || asked.field.is_some()
                && index.by_subscription.contains_key(target.subscription_key())
                && !estate
                    .coverage
                    .is_cut_short(&Listing::new(&type_key, target.subscription_key()));
        // An export may be of one resource group.
        let is_partial =
            target.type_key() == types::SUBSCRIPTION && !estate.coverage.holds_subscription(target);
        let doubt = match is_partial && !is_declared {
            true => Some(Doubt::partial_subscription()),
            false => (!is_whole).then(|| not_collected(&asked.resource_type)),
        };
        Joined::new(referrers.map(|it| self.open(it)), doubt.or(index.doubt.clone()))
    }

    /// The resources of the context that the code declares anew.
    fn redeclared(&self) -> &HashSet<ResourceId> {
        self.redeclared.get_or_init(|| {
            let deployed = |it: &Resource| Some(self.estate.deployed(&it.id)?.id.clone());
            self.estate.store.iter().filter_map(deployed).collect()
        })
    }

    fn index(
        &self,
        estate: &Estate,
        type_key: &str,
        field: Option<&Path>,
        by_subscription: bool,
    ) -> Arc<Index> {
        let resources = || estate.store.of_type(type_key);
        // Most joins are to a type that the estate lacks, and so need not wait for the lock.
        if resources().next().is_none() {
            return Arc::default();
        }
        let is_context = !std::ptr::eq(estate, &self.estate);
        let make = || Arc::new(Index::from_resources(resources(), field, by_subscription));
        self.indexes.get((is_context, type_key.to_owned(), field.cloned(), by_subscription), make)
    }
}

/// A listed child whose name is unknown may be the one that a child resource replaces, so it is
/// marked like one that may not be deployed.
fn doubted_if_unnamed(listed: Vec<Document>, apart: &[Document]) -> Vec<Document> {
    let names: HashSet<_> = listed.iter().map(|it| folded(it.id.name())).collect();
    if apart.iter().all(|it| names.contains(&folded(it.id.name()))) {
        return listed;
    }
    let doubted = |item: Document| match item.body.get("name") {
        Some(name) if name.as_unknown().is_some_and(|it| !it.has_literal()) => {
            Document { body: item.body.with(Document::CONDITION, name.clone()), ..item }
        }
        _ => item,
    };
    listed.into_iter().map(doubted).collect()
}

fn has_all(parent: &Document, child: &str) -> bool {
    let whole = parent.body.get(Document::ALL_CHILDREN);
    whole.is_some_and(|all| {
        all.items().iter().any(|it| it.as_str().is_some_and(|it| same_word(it, child)))
    })
}

/// The children that a parent lists in its own properties.
fn embedded(list: &Field<'_>, child: &str) -> Vec<Document> {
    let parent = list.document;
    let part = |(position, item): (usize, Field<'_>)| {
        let unnamed = || match item.get("name").is_absent() {
            true => position.to_string(),
            false => format!("{{name {position}}}"),
        };
        let name = item.get("name").label().map_or_else(unnamed, String::from);
        let body = item.found().known()?.clone();
        let marks =
            [Document::ADDRESS, Document::ALL_CHILDREN, Document::CONDITION, Document::LOOP]
                .into_iter();
        let marks = marks.filter_map(|mark| Some((mark, parent.body.get(mark)?.clone())));
        let body = marks.fold(body, |body, (mark, value)| match body.as_object() {
            Some(_) => body.with(mark, value),
            None => body,
        });
        Some(Document {
            id: parent.id.child(child, &name),
            provenance: parent.provenance.clone(),
            body,
        })
    };
    list.items().into_iter().enumerate().filter_map(part).collect()
}

/// What an owner calls the resources of a type, such as `metric alerts`.
fn plural(resource_type: &str) -> String {
    const OWN_WORDS: [(&str, &str); 12] = [
        ("appsettings", "app settings"),
        ("backupInstances", "backups"),
        ("config", "site settings"),
        ("configurationAssignments", "maintenance schedules"),
        ("disasterRecoveryConfigs", "geo-recovery pairings"),
        ("flexibleServers", "read replicas"),
        ("protectedItems", "backups"),
        ("recommendations", "recommendations of Azure Advisor"),
        ("replicationProtectedItems", "Site Recovery replicas"),
        ("replications", "replicas"),
        ("slots", "deployment slots"),
        ("volumes", "replica volumes"),
    ];
    let last = resource_type.rsplit('/').next().unwrap_or_default();
    OWN_WORDS
        .iter()
        .find(|it| same_word(it.0, last))
        .map_or_else(|| in_words(last), |it| it.1.to_owned())
}

fn not_collected(resource_type: &str) -> Doubt {
    Doubt::new(
        format!("the input does not list its {}", plural(resource_type)),
        "Scan the subscription with `--subscription ID --deep`, or add them to the input.",
    )
}
