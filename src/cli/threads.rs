//! Starts the threads that judge: one for each core, and fewer under a cap on address space.

use std::num::NonZero;
use std::{env, thread};

use anyhow::{Context, Result};

/// The stacks and heaps of a thread reserve some hundred MiB, and the input needs the rest.
const ADDRESS_SPACE_OF_A_THREAD: u64 = 1 << 30;

pub fn start() -> Result<()> {
    let stated = env::var("RAYON_NUM_THREADS").ok().and_then(|it| it.parse().ok());
    let wanted = stated.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let room = address_space().and_then(|it| usize::try_from(it / ADDRESS_SPACE_OF_A_THREAD).ok());
    let count = room.map_or(wanted, |room| room.clamp(1, wanted));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count);
    pool.build_global().context("cannot start threads; set RAYON_NUM_THREADS=1")
}

/// What `ulimit -v` allows, in bytes.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}
