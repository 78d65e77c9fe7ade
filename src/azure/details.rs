//! Fetches what Resource Graph lacks, with one call to Resource Manager each.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use futures::StreamExt;
use url::Url;

use super::client::{Client, Failure};
use super::collection::as_text;
use super::deep::{self, DeepRead};
use super::lists::{self, Listed};
use super::subscriptions::source;
use super::{CollectError, Collection, Progress, hpc_machines};
use crate::estate::{Document, Json, Listing, Region, ResourceId, Value, is_among, types};

/// Calls under way at once. ARM refills 25 reads a second.
pub const CONCURRENCY: usize = 8;

/// For a cloud or a region that lacks the current version. Microsoft is retiring this one:
/// <https://github.com/Azure/Batch/issues/140>.
const OLDER_BATCH_VERSION: &str = "2024-07-01";
const COMPUTE_VERSION: &str = "2024-11-01";
const END_OF_SUPPORT: &str = "batchSupportEndOfLife";

/// A region of one subscription.
type Place = (String, Region);

enum Call {
    Pools(ResourceId),
    Extensions(ResourceId),
    /// A scale set has its extensions inside it.
    ScaleSet(ResourceId),
    /// With the path to ask.
    Deep(ResourceId, &'static DeepRead, String),
    Locations(String),
    Usages(Place),
    /// With the sizes that are in use there, in lower case.
    Sizes(Place, BTreeSet<String>),
    /// The same, from the list that says when Batch ends its support.
    BatchSizes(Place, BTreeSet<String>),
}

pub async fn read(client: &Client, collection: &mut Collection) -> Result<(), CollectError> {
    let accounts =
        collection.resources.values().filter(|it| it.id.type_key() == types::BATCH_ACCOUNT);
    let accounts: Vec<Document> = accounts.map(|account| account.open()).collect();
    let machines = hpc_machines::select(&collection.resources);
    let of_machines = machines.iter().map(|machine| match machine.id.type_key() {
        types::VM => Call::Extensions(machine.id.clone()),
        _ => Call::ScaleSet(machine.id.clone()),
    });
    let calls =
        accounts.iter().map(|account| Call::Pools(account.id.clone())).chain(of_machines).collect();
    make(client, calls, collection).await?;
    make(client, regional_calls(&accounts, &machines, collection), collection).await
}

pub async fn read_deep(
    client: &Client,
    collection: &mut Collection,
    is_deep: bool,
) -> Result<(), CollectError> {
    let mut asked = HashSet::new();
    // What one round finds may have lists of its own, as the topics of a domain have.
    loop {
        let mut calls = Vec::new();
        for owner in collection.resources.values() {
            let reads = DeepRead::for_owner(&owner.id, is_deep);
            let own =
                reads.filter_map(|it| Some(Call::Deep(owner.id.clone(), it, it.path(owner)?)));
            let mut own = own.peekable();
            if own.peek().is_some() && asked.insert(owner.id.clone()) {
                calls.extend(own);
            }
        }
        if calls.is_empty() {
            return Ok(());
        }
        make(client, calls, collection).await?;
    }
}

fn regional_calls(
    accounts: &[Document],
    machines: &[Document],
    collection: &Collection,
) -> Vec<Call> {
    let place = |it: &Document| {
        Some((
            it.id.subscription()?.to_lowercase(),
            Region::new(it.get("location").text().known()?),
        ))
    };
    let size = |it: &Document| {
        Some(
            it.root()
                .first_of(&["properties.vmSize", "properties.hardwareProfile.vmSize", "sku.name"])
                .text()
                .known()?
                .to_lowercase(),
        )
    };
    let account_places: BTreeMap<_, _> =
        accounts.iter().filter_map(|account| Some((&account.id, place(account)?))).collect();
    let pools = collection.resources.values().filter(|it| it.id.type_key() == types::BATCH_POOL);
    let of_pools = pools.filter_map(|pool| {
        Some((account_places.get(&pool.id.parent()?)?.clone(), size(&pool.open())?))
    });
    let mut sizes: BTreeMap<Place, BTreeSet<String>> = BTreeMap::new();
    for (place, size) in of_pools {
        sizes.entry(place).or_default().insert(size);
    }
    let in_batch = sizes.clone().into_iter().map(|(place, sizes)| Call::BatchSizes(place, sizes));
    for (place, size) in machines.iter().filter_map(|machine| place(machine).zip(size(machine))) {
        sizes.entry(place).or_default().insert(size);
    }
    let on_compute_quota = accounts
        .iter()
        .filter(|account| account.get("properties.poolAllocationMode").is("UserSubscription"));
    let usages: BTreeSet<Place> = on_compute_quota.chain(machines).filter_map(place).collect();
    let subscriptions: BTreeSet<String> =
        accounts.iter().chain(machines).filter_map(place).map(|(id, _)| id).collect();
    let sizes = sizes.into_iter().map(|(place, sizes)| Call::Sizes(place, sizes));
    subscriptions
        .into_iter()
        .map(Call::Locations)
        .chain(usages.into_iter().map(Call::Usages))
        // Of two rows for one size the later counts, and Compute says more of it.
        .chain(in_batch)
        .chain(sizes)
        .collect()
}

async fn make(
    client: &Client,
    calls: Vec<Call>,
    collection: &mut Collection,
) -> Result<(), CollectError> {
    let answers =
        futures::stream::iter(&calls).map(|call| async move { (call, call.make(client).await) });
    let mut answers = answers.buffered(CONCURRENCY).enumerate();
    while let Some((index, (call, listed))) = answers.next().await {
        call.record(listed, collection)?;
        (client.observer)(Progress::Fetching { done: index + 1, calls: calls.len() });
    }
    Ok(())
}

/// Reads a list of Batch in the current API version or, where that is refused, in the older one.
async fn read_from_batch(client: &Client, path: &str, read: impl AsyncFn(Url) -> Listed) -> Listed {
    let listed = read(client.url(path, types::BATCH_API_VERSION)).await;
    if listed.rows.is_empty()
        && listed.failure.as_ref().is_some_and(Failure::may_refuse_the_version)
    {
        return read(client.url(path, OLDER_BATCH_VERSION)).await;
    }
    listed
}

impl Call {
    async fn make(&self, client: &Client) -> Listed {
        let compute =
            |subscription: &str| format!("{}/providers/Microsoft.Compute", source(subscription));
        let resources = async |url| lists::read_changing(client, url, lists::resource_key).await;
        let catalogue = async |url| lists::read_catalogue(client, url).await;
        match self {
            Self::Pools(account) => {
                read_from_batch(client, &format!("{account}/pools"), resources).await
            }
            Self::Extensions(vm) => {
                resources(client.url(&format!("{vm}/extensions"), COMPUTE_VERSION)).await
            }
            Self::ScaleSet(id) => {
                lists::read_one(client, client.url(id.as_str(), COMPUTE_VERSION)).await
            }
            Self::Deep(_, read, path) => match read.place {
                deep::Place::One(_) => {
                    lists::read_one(client, client.url(path, read.version)).await
                }
                _ => resources(client.url(path, read.version)).await,
            },
            Self::BatchSizes((id, region), _) => {
                let batch = format!("{}/providers/Microsoft.Batch", source(id));
                let path = format!("{batch}/locations/{region}/virtualMachineSkus");
                read_from_batch(client, &path, catalogue).await
            }
            Self::Locations(id) => {
                catalogue(client.url(&format!("{}/locations", source(id)), "2022-12-01")).await
            }
            Self::Usages((id, region)) => {
                let path = format!("{}/locations/{region}/usages", compute(id));
                catalogue(client.url(&path, COMPUTE_VERSION)).await
            }
            Self::Sizes((id, region), _) => {
                // Unfiltered, the list is a megabyte for each region of the world.
                let mut url = client.url(&format!("{}/skus", compute(id)), "2021-07-01");
                url.query_pairs_mut().append_pair(
                    "$filter",
                    &format!("location eq '{}'", region.to_string().replace('\'', "''")),
                );
                catalogue(url).await
            }
        }
    }

    fn record(
        &self,
        Listed { rows, mut failure }: Listed,
        collection: &mut Collection,
    ) -> Result<(), CollectError> {
        let (subject, what) = match self {
            Self::Pools(id) => (id.to_string(), "its pools".to_owned()),
            Self::Extensions(id) | Self::ScaleSet(id) => {
                (id.to_string(), "its extensions".to_owned())
            }
            Self::Deep(id, read, _) => (id.to_string(), format!("its {}", read.name())),
            Self::BatchSizes((id, region), _) => (source(id), format!("Batch's sizes in {region}")),
            Self::Locations(id) => (source(id), "its regions and their zones".to_owned()),
            Self::Usages((id, region)) => (source(id), format!("its Compute quota in {region}")),
            Self::Sizes((id, region), _) => (source(id), format!("its VM sizes in {region}")),
        };
        let (owner, listing) = match self {
            Self::Pools(id) => (Some(id), Some(Listing::new(types::BATCH_POOL, id.key()))),
            Self::Extensions(id) => (Some(id), Some(Listing::new(types::VM_EXTENSION, id.key()))),
            Self::ScaleSet(id) => {
                (Some(id), Some(Listing::new(types::SCALE_SET_EXTENSION, id.key())))
            }
            Self::Deep(id, read, _) => (Some(id), read.listing(id)),
            _ => (None, None),
        };
        match owner {
            Some(_) => {
                // A row may have an id and still be too large to read.
                let added = rows.iter().filter_map(|row| collection.add(row)).count();
                failure = failure.or((added < rows.len()).then_some(lists::UNREADABLE_ROW));
            }
            None => collection.platform.extend(self.platform_rows(&rows).iter().map(as_text)),
        }
        let is_gone = ["ResourceNotFound", "ParentResourceNotFound", "ResourceGroupNotFound"];
        match (failure, owner) {
            (None, _) => collection.coverage.extend(listing),
            // So Azure says "none" of a cache's patch schedules, and of a file account's blobs.
            (Some(failure), _)
                if matches!(
                    self,
                    Self::Deep(_, DeepRead { place: deep::Place::List(_), .. }, _)
                ) && rows.is_empty()
                    && failure.has_code(&["ResourceNotFound", "FeatureNotSupportedForAccount"]) =>
            {
                collection.coverage.extend(listing);
            }
            (Some(failure), Some(id)) if failure.has_code(&is_gone) => {
                collection
                    .resources
                    .retain(|other, _| other != id && other.parent().as_ref() != Some(id));
                collection.warn(subject, "it was deleted while it was being read, and is left out");
            }
            // A subscription that never used Compute has nothing of it. Registering would be a write.
            (Some(failure @ Failure::Unregistered(_)), None) => {
                collection.warn(subject, format_args!("{what} could not be read: {failure}"));
            }
            (Some(failure), _) if matches!(self, Self::Deep(_, read, _) if read.is_only_simulated()) =>
            {
                collection.incomplete.extend(listing);
                collection.warn(subject, format_args!("{what} could not be read: {failure}"));
            }
            (Some(failure), _) => {
                collection.incomplete.extend(listing);
                // Otherwise what another call found would pass for all that the subscription has.
                if let Self::Deep(id, read @ DeepRead { place: deep::Place::Regional(..), .. }, _) =
                    self
                {
                    collection
                        .incomplete
                        .insert(Listing::new(&read.type_key(id), id.subscription_key()));
                }
                collection.failed(subject, &what, failure)?;
            }
        }
        Ok(())
    }

    /// The rows that are worth keeping, each saying whose it is.
    fn platform_rows(&self, rows: &[Json]) -> Vec<Value> {
        let only = |row: Value, keys: &[&str]| {
            Value::object(
                row.members()
                    .filter(|(key, _)| is_among(key, keys))
                    .map(|(key, value)| (key, value.clone())),
            )
        };
        match self {
            Self::Locations(_) => {
                let is_physical = |row: &Value| {
                    row.get("metadata").and_then(|it| it.get_str("regionType")) != Some("Logical")
                };
                let physical = rows.iter().map(Json::value).filter(is_physical);
                physical.map(|row| only(row, &["id", "name", "availabilityZoneMappings"])).collect()
            }
            Self::Usages((id, region)) => {
                let id =
                    format!("{}/providers/Microsoft.Compute/locations/{region}/usages", source(id));
                let lines =
                    rows.iter().map(|row| only(row.value(), &["name", "currentValue", "limit"]));
                vec![Value::object([
                    ("id", id.into()),
                    ("properties", Value::object([("value", Value::array(lines))])),
                ])]
            }
            Self::Sizes((id, _), sizes) => in_use(rows, sizes)
                .map(|row| row.with("subscriptionId", id.as_str().into()))
                .collect(),
            // Without the rest of the list, a missing end would look like an older API version's.
            Self::BatchSizes(_, sizes) => in_use(rows, sizes)
                .map(|row| match row.get(END_OF_SUPPORT) {
                    Some(_) => row,
                    None => row.with(END_OF_SUPPORT, Value::null()),
                })
                .collect(),
            Self::Pools(_) | Self::Extensions(_) | Self::ScaleSet(_) | Self::Deep(..) => Vec::new(),
        }
    }
}

fn in_use(rows: &[Json], sizes: &BTreeSet<String>) -> impl Iterator<Item = Value> {
    let is_used = |row: &&Json| {
        let name = row.outline().and_then(|it| it.text("name"));
        name.is_some_and(|name| sizes.contains(&name.to_lowercase()))
    };
    rows.iter().filter(is_used).map(Json::value)
}
