//! The resources of one type by what they point at, so that no join scans the estate.

use std::sync::Arc;

use foldhash::HashMap;

use super::path::Path;
use crate::estate::{
    Cause, Document, Doubt, Resource, ResourceId, folded, has_placeholder, normalised_id,
};

#[derive(Default)]
pub struct Index {
    pub by_target: HashMap<String, Arc<Vec<ResourceId>>>,
    pub by_subscription: HashMap<String, Vec<ResourceId>>,
    /// Why one of them may point anywhere.
    pub doubt: Option<Doubt>,
}

impl Index {
    /// Without a path, a resource points at the one that it extends. If it is `by_subscription`, a target's
    /// key starts with the referrer's subscription.
    pub fn from_resources<'a>(
        resources: impl Iterator<Item = &'a Resource>,
        path: Option<&Path>,
        by_subscription: bool,
    ) -> Self {
        let mut index = Self::default();
        for resource in resources {
            let subscription = resource.id.subscription_key().to_owned();
            index.by_subscription.entry(subscription).or_default().push(resource.id.clone());
            let targets = match path {
                Some(path) => index.targets(&resource.open(), path),
                None => Vec::from_iter(resource.id.extended_key().map(str::to_owned)),
            };
            for target in targets {
                let within = if by_subscription { resource.id.subscription_key() } else { "" };
                let target = format!("{within}{}", folded(&normalised_id(&target)));
                Arc::make_mut(index.by_target.entry(target).or_default()).push(resource.id.clone());
            }
        }
        index
    }

    fn targets(&mut self, referrer: &Document, path: &Path) -> Vec<String> {
        let reached = path.reach(&referrer.root(), referrer);
        let unread = reached.fields.iter().find_map(|field| {
            // An id with placeholders still names its target.
            let is_id = field.label().is_some_and(|it| has_placeholder(&it) && it.starts_with('/'));
            let cause = field.text().cause().filter(|_| !is_id)?.clone();
            Some(Doubt::from(cause).at(&field.evidence()))
        });
        let own = path.field(&referrer.root(), referrer);
        let left_out =
            own.may_be_left_out().then(|| Doubt::from(Cause::left_out(path)).at(&own.evidence()));
        self.doubt = self.doubt.take().or(reached.doubt).or(unread).or(left_out);
        reached.fields.iter().filter_map(|field| Some(field.label()?.into_owned())).collect()
    }
}
