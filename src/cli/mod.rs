//! The command line. Nothing else prints, or chooses an exit status.

mod answers;
mod collect;
mod collector;
mod diff;
mod expand;
mod explain;
mod fix;
mod init;
mod input_args;
mod interrupt;
mod live_args;
mod manual;
mod outage;
mod output;
mod policy_args;
mod progress;
mod rules;
mod scan;
mod template_args;
mod threads;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use azresil::{Config, Date, Notice};
use clap::{Parser, Subcommand};

const EXIT_STATUS: &str = "\
Exit status:
  0  the gate passed
  1  the gate failed
  2  bad usage, a named input that cannot be read, or nothing to judge
  3  no failure, but something that should have been read was not";

/// Tells you what in an Azure estate will not survive a failure, with evidence and a fix.
#[derive(Parser)]
#[command(version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge live Azure, exports, snapshots, cluster facts, ARM, Bicep, Terraform plans and what-if results
    #[command(after_help = EXIT_STATUS)]
    Scan(Box<scan::Args>),
    /// Say what is new, fixed, unchanged and no longer seen between two JSON reports
    Diff(diff::Args),
    /// Write the file for the customer's answers, owners and dates, or add what it lacks
    Answers(Box<answers::Args>),
    /// Show what stops if a zone, a region or a resource fails, or find the single points of failure
    #[command(after_help = outage::EXIT_STATUS)]
    Outage(Box<outage::Args>),
    /// Edit infrastructure code to remove failures, or print the commands for deployed resources
    #[command(after_help = fix::EXIT_STATUS)]
    Fix(Box<fix::Args>),
    /// Write a starting azresil.yaml for the code in the working folder
    Init,
    /// Save a snapshot from Azure, which holds no secret
    Collect(collect::Args),
    /// Print what a template, a plan or a what-if result would deploy, as a snapshot
    Expand(expand::Args),
    /// Print the PowerShell script that writes cluster facts on an HPC Pack head node
    Collector,
    /// List the rules, or test your own
    Rules(rules::Args),
    /// Say what a rule checks, what breaks in an outage, and how to fix it
    Explain(explain::Args),
    /// Print completions for a shell
    Completions(manual::Completions),
    /// Print the man page, or write one for each command
    Man(manual::Man),
}

#[derive(clap::Args)]
struct ConfigArg {
    /// The configuration [default: azresil.yaml in the working folder or above]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigArg {
    fn read(&self) -> Result<Config, Notice> {
        self.config.as_deref().map_or_else(Config::find, Config::load)
    }
}

#[derive(Clone, Copy)]
enum Status {
    Passed = 0,
    Failed = 1,
    Unusable = 2,
    Gaps = 3,
}

impl Status {
    fn from_outcome(has_errors: bool, has_failed: bool, has_gaps: bool) -> Self {
        match (has_errors, has_failed, has_gaps) {
            (true, ..) => Self::Unusable,
            (_, true, _) => Self::Failed,
            (.., true) => Self::Gaps,
            _ => Self::Passed,
        }
    }
}

fn today() -> Date {
    jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).date()
}

pub fn run() -> ExitCode {
    let result = run_command();
    interrupt::exit_if_interrupted();
    let status = result.unwrap_or_else(|error| {
        output::error(format_args!("{error:#}"));
        Status::Unusable
    });
    ExitCode::from(status as u8)
}

fn run_command() -> anyhow::Result<Status> {
    interrupt::watch().context("cannot watch for Ctrl-C")?;
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(help) if !help.use_stderr() => help.exit(),
        // The message repeats the argument, which may be the name of somebody's file.
        Err(error) => {
            output::usage_error(&error);
            return Ok(Status::Unusable);
        }
    };
    threads::start()?;
    match command {
        Command::Scan(args) => scan::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Answers(args) => answers::run(&args),
        Command::Outage(args) => outage::run(&args),
        Command::Fix(args) => fix::run(&args),
        Command::Init => init::run(),
        Command::Collect(args) => collect::run(&args),
        Command::Expand(args) => expand::run(args),
        Command::Collector => collector::run(),
        Command::Rules(args) => rules::run(&args),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(args) => manual::man(&args),
        Command::Explain(args) => explain::run(args),
    }
}
