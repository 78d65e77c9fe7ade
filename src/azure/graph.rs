//! Reads Resource Graph: the whole `resources` table, so that later rules can judge a snapshot too,
//! and what today's rules need of the others.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use azure_core::http::headers::Headers;
use futures::StreamExt;
use itertools::Itertools;
use serde_json::json;
use tokio::time::Instant;

use super::client::{Client, Failure, header, number};
use super::details::CONCURRENCY;
use super::graph_pages::{Page, Pager, Paging, Start};
use super::lists::{self, UNREADABLE_ROW};
use super::subscriptions::source;
use super::tables::{TABLES, Table};
use super::{CollectError, Collection, Progress};
use crate::estate::{Json, Listing, ResourceId, as_flag};

/// A page begins at a row offset, so the order must be fixed. No user's text is ever part of it.
const QUERY: &str = "resources | order by id asc";
const LARGEST_PAGE: usize = 1000;

pub enum GraphScope {
    Subscriptions(Vec<String>),
    /// For a group whose subscriptions could not be listed.
    ManagementGroup(String),
}

struct Reader<'a> {
    client: &'a Client,
    collection: &'a mut Collection,
    /// The queries are made one after another, and none before the quota allows it.
    not_before: Instant,
    subscriptions: (usize, usize),
    pages: usize,
}

pub async fn read(
    client: &Client,
    scopes: &[GraphScope],
    collection: &mut Collection,
) -> Result<(), CollectError> {
    let size =
        |scope: &GraphScope| if let GraphScope::Subscriptions(ids) = scope { ids.len() } else { 0 };
    let subscriptions = (0, scopes.iter().map(size).sum());
    let mut reader =
        Reader { client, collection, not_before: Instant::now(), subscriptions, pages: 0 };
    for scope in scopes {
        let mut ids = HashSet::new();
        let failure = reader
            .read_pages(scope, None, &mut ids)
            .await
            .err()
            .map(Failure::survivable)
            .transpose()?;
        let with_rows: BTreeSet<_> =
            ids.iter().filter_map(ResourceId::subscription).map(str::to_lowercase).collect();
        let present: HashSet<_> =
            ids.iter().filter(|_| failure.is_none()).map(ResourceId::type_key).collect();
        for table in TABLES.iter().filter(|it| it.concerns.iter().any(|it| present.contains(*it))) {
            reader.read_table(scope, table, &with_rows).await?;
        }
        reader.settle(scope, with_rows, failure).await?;
        reader.subscriptions.0 += size(scope);
        reader.report();
    }
    Ok(())
}

impl Reader<'_> {
    fn report(&self) {
        let ((subscriptions_done, subscriptions), pages) = (self.subscriptions, self.pages);
        let resources = self.collection.resource_count();
        (self.client.observer)(Progress::Listing {
            subscriptions_done,
            subscriptions,
            pages,
            resources,
        });
    }

    async fn read_table(
        &mut self,
        scope: &GraphScope,
        table: &Table,
        subscriptions: &BTreeSet<String>,
    ) -> Result<(), CollectError> {
        let listings = subscriptions.iter().map(|id| source(id)).cartesian_product(table.types);
        let listings = listings.map(|(scope, type_key)| Listing::new(type_key, &scope));
        let mut ids = HashSet::new();
        match self.read_pages(scope, Some(table), &mut ids).await {
            Ok(()) => self.collection.coverage.extend(listings),
            // Not every cloud has every table, and no role or retry would change that.
            Err(failure) if ids.is_empty() && failure.has_code(&["BadRequest", "InvalidQuery"]) => {
                self.collection.incomplete.extend(listings);
                self.collection
                    .warn(table.name, "Resource Graph refused it; what needs it is unknown");
            }
            Err(failure) => {
                self.collection.incomplete.extend(listings);
                self.collection.failed(table.name, "this table of Resource Graph", failure)?;
            }
        }
        Ok(())
    }

    /// Reads all pages of `table`, or else of `resources`, and adds the ids of their rows to `ids`.
    async fn read_pages(
        &mut self,
        scope: &GraphScope,
        table: Option<&Table>,
        ids: &mut HashSet<ResourceId>,
    ) -> Result<(), Failure> {
        let text = table.map_or(QUERY.to_owned(), Table::query);
        let (mut pager, mut top, mut has_unreadable_row) = (Pager::default(), LARGEST_PAGE, false);
        loop {
            self.report();
            let reply = match self.query(scope, &text, top, pager.next_start()).await {
                Err(failure) if top > 1 && failure.has_code(&["ResponsePayloadTooLarge"]) => {
                    top /= 2;
                    continue;
                }
                reply => reply?,
            };
            self.pages += 1;
            let malformed = || Failure::Faulty("the reply of Resource Graph has no rows");
            let reply = reply.outline().ok_or_else(malformed)?;
            let rows = reply.get("data").and_then(Json::items).ok_or_else(malformed)?;
            let page_ids: Vec<_> = rows.iter().filter_map(|row| self.add_row(row, table)).collect();
            has_unreadable_row |= page_ids.len() < rows.len();
            let page = Page {
                ids: page_ids.iter().map(ResourceId::to_string).collect(),
                rows: rows.len(),
                total: reply
                    .get("totalRecords")
                    .and_then(|total| usize::try_from(total.value().as_int()?).ok()),
                skip_token: reply.text("$skipToken").filter(|token| !token.is_empty()),
            };
            ids.extend(page_ids);
            let is_truncated = reply.get("resultTruncated").and_then(|flag| as_flag(&flag.value()));
            if page.skip_token.is_none() && is_truncated == Some(true) {
                return Err(Failure::Faulty("Resource Graph truncated the result"));
            }
            match pager.accept(page) {
                Paging::Unfinished => {}
                Paging::Whole if has_unreadable_row => return Err(UNREADABLE_ROW),
                Paging::Whole => return Ok(()),
                Paging::GivenUp(problem) => return Err(Failure::Faulty(problem)),
            }
        }
    }

    /// Adds a row to the collection if its type was asked for. `None` if it cannot be read.
    fn add_row(&mut self, row: &Json, table: Option<&Table>) -> Option<ResourceId> {
        let id = ResourceId::parse(&row.outline()?.text("id")?)?;
        let is_wanted = table.is_none_or(|it| it.types.contains(&id.type_key()));
        if is_wanted { self.collection.add(row) } else { Some(id) }
    }

    async fn query(
        &mut self,
        scope: &GraphScope,
        text: &str,
        top: usize,
        start: &Start,
    ) -> Result<Json, Failure> {
        let mut query =
            json!({ "query": text, "options": { "resultFormat": "objectArray", "$top": top } });
        match scope {
            GraphScope::Subscriptions(ids) => query["subscriptions"] = json!(ids),
            GraphScope::ManagementGroup(id) => query["managementGroups"] = json!([id]),
        }
        if start.skip > 0 {
            query["options"]["$skip"] = json!(start.skip);
        }
        if let Some(token) = &start.skip_token {
            query["options"]["$skipToken"] = json!(token);
        }
        if let Some(wait) = self.not_before.checked_duration_since(Instant::now()) {
            self.client.wait(wait).await;
        }
        let (headers, page) = self.client.query_graph(&query).await?;
        self.not_before = Instant::now() + quota_wait(&headers).unwrap_or_default();
        if header(&headers, "x-ms-tenant-subscription-limit-hit") == Some("true") {
            return Err(Failure::Faulty(
                "the scope has more subscriptions than Resource Graph reads at once; name smaller ones",
            ));
        }
        Ok(page)
    }

    /// Records which subscriptions are now whole, and which are not.
    async fn settle(
        &mut self,
        scope: &GraphScope,
        with_rows: BTreeSet<String>,
        failure: Option<Failure>,
    ) -> Result<(), CollectError> {
        let asked = match scope {
            GraphScope::Subscriptions(ids) => ids.clone(),
            GraphScope::ManagementGroup(id) => {
                let group = format!("/providers/Microsoft.Management/managementGroups/{id}");
                match (&failure, with_rows.is_empty()) {
                    (Some(failure), true) => self
                        .collection
                        .gap(group, format_args!("its resources could not be read: {failure}")),
                    (None, true) => self
                        .collection
                        .gap(group, "Resource Graph shows nothing in it; check its id"),
                    (_, false) => {
                        self.collection.scope.subscriptions.extend(with_rows.iter().cloned())
                    }
                }
                with_rows.iter().cloned().collect()
            }
        };
        if let Some(failure) = failure {
            asked.iter().for_each(|id| {
                self.collection.gap(
                    source(id),
                    format_args!("not all of its resources could be read: {failure}"),
                )
            });
            return Ok(());
        }
        let (whole, silent): (Vec<_>, Vec<_>) =
            asked.iter().partition(|id| with_rows.contains(*id));
        self.collection
            .coverage
            .extend(whole.into_iter().map(|id| Listing::everything_in(&source(id))));
        let client = self.client;
        let checks = futures::stream::iter(silent)
            .map(|id| async move { (source(id), has_resources(client, id).await) });
        for (id, answer) in checks.buffered(CONCURRENCY).collect::<Vec<_>>().await {
            match answer {
                Ok(false) => drop(self.collection.coverage.insert(Listing::everything_in(&id))),
                Ok(true) => self.collection.gap(id, "it has resources, but Resource Graph shows none; ask for the Reader role on it, or try again later"),
                Err(failure) if failure.is_not_found() => self.collection.warn(id, "Resource Graph shows no resources in it"),
                Err(failure) => self.collection.failed(id, "its resources", failure)?,
            }
        }
        Ok(())
    }
}

/// Tells an empty subscription from one that Resource Graph dropped.
async fn has_resources(client: &Client, subscription: &str) -> Result<bool, Failure> {
    let mut url = client.url(&format!("subscriptions/{subscription}/resources"), "2021-04-01");
    url.query_pairs_mut().append_pair("$top", "1");
    lists::has_rows(client, url).await
}

/// How long the next query has to wait, if the quota is used up.
fn quota_wait(headers: &Headers) -> Option<Duration> {
    const LONGEST: u64 = 300;
    number(headers, "x-ms-user-quota-remaining").filter(|&left| left == 0)?;
    let mut parts = header(headers, "x-ms-user-quota-resets-after")?.split(':');
    let seconds =
        parts.try_fold(0.0, |sum: f64, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))?;
    Some(Duration::from_secs((seconds.ceil() as u64).min(LONGEST)))
}
