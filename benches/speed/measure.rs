//! The time and peak memory of whole processes.

use std::fmt;
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub const MEBIBYTE: f64 = (1 << 20) as f64;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// On all cores together.
    pub cpu_seconds: f64,
    pub bytes: f64,
}

/// The median cost of each command. They take turns, so that a busy spell slows both.
pub fn compare(rounds: usize, one: &mut Command, other: &mut Command) -> Result<(Cost, Cost)> {
    let pairs = (0..rounds).map(|_| Ok((run(one)?, run(other)?)));
    let (of_one, of_other): (Vec<_>, Vec<_>) = pairs.collect::<Result<_>>()?;
    Ok((median(&of_one), median(&of_other)))
}

pub fn run(command: &mut Command) -> Result<Cost> {
    let log = tempfile::NamedTempFile::new()?;
    command.stdin(Stdio::null()).stdout(tempfile::tempfile()?).stderr(File::create(&log)?);
    let start = Instant::now();
    let ended = command.spawn().with_context(|| format!("cannot run {command:?}"))?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(ended.status.success(), "{command:?} failed: {}", fs::read_to_string(&log)?);
    let cpu_seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(Cost { seconds, cpu_seconds, bytes: ended.rusage.maxrss as f64 })
}

fn median(costs: &[Cost]) -> Cost {
    let middle = |part: fn(&Cost) -> f64| {
        let mut values: Vec<_> = costs.iter().map(part).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    Cost {
        seconds: middle(|it| it.seconds),
        cpu_seconds: middle(|it| it.cpu_seconds),
        bytes: middle(|it| it.bytes),
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds {
            ..0.1 => write!(f, "{:.1} ms", self.seconds * 1000.0),
            _ => write!(f, "{:.2} s", self.seconds),
        }?;
        write!(f, ", {:.0} MiB", self.bytes / MEBIBYTE)
    }
}
