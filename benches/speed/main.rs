//! Prints the table of docs/performance.md. `cargo bench -- ROW` measures one row.

mod estate;
mod measure;
mod shapes;
mod small;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, thread};

use anyhow::{Result, ensure};
use itertools::Itertools;

use estate::Size;
use measure::{Cost, MEBIBYTE, compare};

/// The inputs stay here, to be profiled.
const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/speed");
const ROUNDS: usize = 3;

/// Gives the cells after the first.
type Row = fn() -> Result<String>;

const ROWS: &[(&str, &str, Row)] = &[
    ("templates", "101 public templates", || beside_trivy("templates", "azure-arm")),
    ("terraform", "62 public Terraform modules", || {
        beside_trivy("terraform-sources/modules", "terraform")
    }),
    ("bicep", "Nine reference architectures, four of them in Bicep", bicep),
    ("export", "200,000 resources with 10,000 clusters", export),
    ("small", "200,000 small resources in 10,000 clusters", small),
    ("one-rule", "The same, with one rule on storage accounts", one_rule),
    ("resources", "1,000,000 resources", resources),
    ("clusters", "10,000 clusters with facts", clusters),
    ("outage", "Single points of failure of 10,000 clusters", outage),
    ("applications", "The objectives of 10,000 applications that share one hub", applications),
    ("pools", "100,000 Batch pools", pools),
    ("suppressions", "5,000 suppressions on 100,000 resources", suppressions),
    ("names", "1,000 suppressions by name in any group, and as many vaults", || {
        shape("names", shapes::suppressions_by_name, 100)
    }),
    ("alerts", "1,000 security groups, and as many alerts on the subscription", || {
        shape("alerts", shapes::alerts, 100)
    }),
    ("environments", "1,000 templates with an environment each, in one folder", || {
        shape("environments", shapes::environments, 100)
    }),
    ("accounts", "1,000 Batch accounts in two regions", || {
        shape("accounts", shapes::batch_accounts, 100)
    }),
    ("routes", "400 routing rules on each of 20 application gateways", || {
        shape("routes", shapes::routing_rules, 40)
    }),
    ("balancers", "200 load balancers of ten NICs, in one network that lists them all", || {
        shape("balancers", shapes::load_balancers, 20)
    }),
    ("watchers", "3,000 subscriptions with a network watcher each", || {
        shape("watchers", shapes::network_watchers, 300)
    }),
    ("quotas", "1,000 Batch accounts, none with quota for another's pools", || {
        shape("quotas", shapes::batch_accounts_short_of_quota, 100)
    }),
    ("scopes", "1,000 security groups, and one alert that lists them all", || {
        shape("scopes", shapes::alert_with_many_scopes, 100)
    }),
    ("bicepparam", "1,000 Bicep files with a parameter file each, in one folder", || {
        shape("bicepparam", shapes::bicep_environments, 100)
    }),
    ("targets", "The same, with the target that `init` writes for each", || {
        shape("targets", shapes::bicep_targets, 100)
    }),
    ("tfvars", "One Terraform module with 1,000 environments, and a target for each", || {
        shape("tfvars", shapes::terraform_targets, 100)
    }),
    ("context", "5,000 storage accounts in code, and as many in its context", || {
        shape("context", shapes::code_with_context, 500)
    }),
    ("declared", "1,000 declared workloads, by group, tag and name", || {
        shape("declared", shapes::declared_workloads, 100)
    }),
    ("databases", "2,000 sites, each with its database on one server", || {
        shape("databases", shapes::databases_of_one_server, 200)
    }),
    ("workbook", "A workbook of 1,000,000 failures on 50,000 storage accounts", || {
        workbook("workbook", shapes::twenty_failures_each, 50_000, &["--rule", "own-*"])
    }),
    ("workloads", "A workbook of 1,250,000 failures and unknowns on 250,000 workloads", || {
        workbook("workloads", shapes::lone_storage_accounts, 250_000, &[])
    }),
    ("start", "One small template", start),
];

fn main() -> Result<()> {
    let asked = env::args().skip(1).filter(|it| it != "--bench").collect_vec();
    let names = ROWS.iter().map(|(name, ..)| *name).collect_vec();
    ensure!(asked.iter().all(|it| names.contains(&&**it)), "the rows are {}", names.join(", "));
    fs::create_dir_all(FOLDER)?;
    let mut out = io::stdout();
    writeln!(
        out,
        "| Row | Work | azresil | Baseline | Time | Memory |\n|---|---|---|---|---|---|"
    )?;
    for (name, work, measure) in ROWS {
        if asked.is_empty() || asked.iter().any(|it| it == name) {
            writeln!(out, "| `{name}` | {work} | {} |", measure()?)?;
        }
    }
    let (system, cores) = (env::consts::OS, thread::available_parallelism()?);
    Ok(writeln!(out, "\nOn {system} with {cores} cores.")?)
}

fn public_data(folder: &str) -> Option<PathBuf> {
    Path::new(&env::var_os("AZRESIL_TEST_DATA")?).join(folder).canonicalize().ok()
}

const NO_DATA: &str = "not measured: AZRESIL_TEST_DATA is not set | | |";

fn bicep() -> Result<String> {
    let Some(folder) = public_data("applications") else { return Ok(NO_DATA.to_owned()) };
    if version_of("bicep").is_none() {
        return alone(scan(&folder), "bicep");
    }
    let (ours, theirs) = compare(ROUNDS, &mut scan(&folder), scan(&folder).arg("--compile-bicep"))?;
    let speed = theirs.seconds / ours.seconds;
    let time = format!("{speed:.0}× as fast (at least 50: {})", met(speed >= 50.0));
    Ok(format!("{ours} | `--compile-bicep`: {theirs} | {time} |"))
}

fn beside_trivy(folder: &str, scanner: &str) -> Result<String> {
    let Some(folder) = public_data(folder) else { return Ok(NO_DATA.to_owned()) };
    let mut ours = scan(&folder);
    // Some link to templates that are not there.
    ours.arg("--allow-gaps");
    let Some(version) = version_of("trivy") else { return alone(ours, "trivy") };
    let mut trivy = Command::new("trivy");
    trivy.args(["config", "--misconfig-scanners", scanner]);
    trivy.args(["--skip-check-update", "--skip-version-check", "--disable-telemetry"]).arg(folder);
    let (ours, theirs) = compare(ROUNDS, &mut ours, &mut trivy)?;
    let speed = theirs.seconds / ours.seconds;
    let time = format!("{speed:.0}× as fast (at least 30: {})", met(speed >= 30.0));
    let memory = at_most(ours.bytes / theirs.bytes, 0.33);
    Ok(format!("{ours} | Trivy {version}: {theirs} | {time} | {memory}"))
}

fn export() -> Result<String> {
    beside_python(&generated("export", Size::mixed(200_000))?, 2.5)
}

fn small() -> Result<String> {
    beside_python(&small_resources()?, 4.0)
}

fn small_resources() -> Result<PathBuf> {
    let path = Path::new(FOLDER).join("small-200000.json");
    small::write(10_000, BufWriter::new(File::create(&path)?))?;
    Ok(path)
}

fn one_rule() -> Result<String> {
    let file = small_resources()?;
    let (one, all) =
        compare(ROUNDS, scan(&file).args(["--rule", "storage-single-zone"]), &mut scan(&file))?;
    Ok(format!("{one} | Every rule: {all} | {} |", at_most(one.seconds / all.seconds, 0.33)))
}

/// On Linux, the cap is put on the address space, and the row fails if the program does.
fn workbook(name: &str, write: shapes::Shape, count: usize, options: &[&str]) -> Result<String> {
    const CAP: f64 = 2048.0 * MEBIBYTE;
    let folder = Path::new(FOLDER).join(name);
    fs::create_dir_all(&folder)?;
    write(&folder, count)?;
    let mut command = scan(Path::new("export.json"));
    if cfg!(target_os = "linux") {
        let mut capped = Command::new("sh");
        capped.args(["-c", &format!("ulimit -v {} && exec \"$@\"", CAP / 1024.0), "sh"]);
        capped.arg(command.get_program()).args(command.get_args());
        command = capped;
    }
    let cost =
        measure::run(command.args(options).args(["--output", "plan.xlsx"]).current_dir(folder))?;
    Ok(format!("{cost} | A cap of 2 GiB | | {}", at_most(cost.bytes / CAP, 1.0)))
}

/// `most_memory` is a multiple of the file's size.
fn beside_python(file: &Path, most_memory: f64) -> Result<String> {
    let Some(version) = version_of("python3") else { return alone(scan(file), "python3") };
    let mut python = Command::new("python3");
    python.args(["-c", "import json, sys; json.load(open(sys.argv[1]))"]).arg(file);
    let (ours, theirs) = compare(ROUNDS, &mut scan(file), &mut python)?;
    let length = fs::metadata(file)?.len() as f64;
    Ok(format!(
        "{ours} | `json.load` of Python {version}: {theirs} | {} | {} of the file's {:.0} MiB",
        at_most(ours.seconds / theirs.seconds, 1.0),
        at_most(ours.bytes / length, most_memory),
        length / MEBIBYTE
    ))
}

fn resources() -> Result<String> {
    tenfold(100_000, |count| Ok(scan(&generated("resources", Size::mixed(count))?)))
}

fn clusters() -> Result<String> {
    tenfold(1000, |count| Ok(scan(&with_facts(count)?)))
}

fn outage() -> Result<String> {
    tenfold(1000, |count| {
        let mut command = azresil();
        command.arg("outage").arg(with_facts(count)?);
        Ok(command)
    })
}

fn applications() -> Result<String> {
    tenfold(1000, |spokes| {
        let mut command = azresil();
        command.args(["outage", "--survive", "zone"]);
        command.arg(generated("applications", Size { spokes, ..Size::default() })?);
        Ok(command)
    })
}

fn with_facts(clusters: usize) -> Result<PathBuf> {
    generated("clusters", Size { clusters, facts: clusters, ..Size::default() })
}

fn pools() -> Result<String> {
    tenfold(10_000, |pools| Ok(scan(&generated("pools", Size { pools, ..Size::default() })?)))
}

/// The estate grows too, or even a comparison of each finding with each suppression would pass.
fn suppressions() -> Result<String> {
    tenfold(500, |count| {
        let config = Path::new(FOLDER).join(format!("suppressions-{count}.yaml"));
        estate::write_suppressions(count, BufWriter::new(File::create(&config)?))?;
        let mut command = scan(&generated("resources", Size::mixed(20 * count))?);
        command.arg("--config").arg(config);
        Ok(command)
    })
}

fn shape(name: &str, write: shapes::Shape, count: usize) -> Result<String> {
    tenfold(count, |count| {
        let folder = Path::new(FOLDER).join(format!("{name}-{count}"));
        fs::create_dir_all(&folder)?;
        write(&folder, count)?;
        let mut command = scan(Path::new("."));
        command.current_dir(folder);
        Ok(command)
    })
}

fn start() -> Result<String> {
    let template = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/template/cluster.json");
    let (ours, idle) = compare(101, &mut scan(&template), azresil().arg("--version"))?;
    Ok(format!("{ours} | `--version`: {idle} | {} |", at_most(ours.seconds / idle.seconds, 10.0)))
}

fn tenfold(count: usize, command: impl Fn(usize) -> Result<Command>) -> Result<String> {
    let (whole, tenth) = compare(ROUNDS, &mut command(10 * count)?, &mut command(count)?)?;
    let growth = |part: fn(Cost) -> f64| at_most(part(whole) / part(tenth), 13.0);
    let (time, memory) = (growth(|it| it.cpu_seconds), growth(|it| it.bytes));
    Ok(format!("{whole} | A tenth: {tenth} | CPU: {time} | {memory}"))
}

fn alone(mut ours: Command, missing: &str) -> Result<String> {
    Ok(format!("{} | not measured: `{missing}` is not on the path | |", measure::run(&mut ours)?))
}

fn at_most(ratio: f64, target: f64) -> String {
    format!("{ratio:.2}× (at most {target}: {})", met(ratio <= target))
}

fn met(is_met: bool) -> &'static str {
    if is_met { "met" } else { "**missed**" }
}

fn azresil() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_azresil"));
    command.current_dir(FOLDER);
    command
}

fn scan(path: &Path) -> Command {
    let mut command = azresil();
    command.args(["scan", "--fail-on", "never", "--as-of", "2026-12-01"]).arg(path);
    command
}

fn generated(name: &str, size: Size) -> Result<PathBuf> {
    let count = size.resources.max(size.clusters).max(size.pools).max(size.spokes);
    let path = Path::new(FOLDER).join(format!("{name}-{count}.json"));
    size.write(BufWriter::new(File::create(&path)?))?;
    Ok(path)
}

/// `None` if the program cannot be run.
fn version_of(program: &str) -> Option<String> {
    let said = Command::new(program).arg("--version").output().ok()?.stdout;
    String::from_utf8_lossy(&said).split_whitespace().nth(1).map(str::to_owned)
}
