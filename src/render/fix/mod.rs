//! What `azresil fix` prints.

mod diff;

use std::io::{self, Write};

use anstyle::Style;
use indexmap::IndexMap;
use itertools::Itertools;

pub use diff::repair_diff;

use super::style::{BOLD, CAUTION, DIM, code, paragraph, printable};
use super::survival::status;
use super::words;
use crate::assessment::Assessment;
use crate::fix::script::{self, Step};
use crate::fix::{Left, Made, Refusal, Repair, Shell};
use crate::outage::survival::Survival;
use crate::prose::{counted, listed};
use crate::topology::change::Effort;

const PLAIN: (Style, &str) = (Style::new(), "");
const WORKLOADS: usize = 20;

impl Made {
    pub(super) fn sentence(&self) -> String {
        let Self { name, effort, cost, .. } = self;
        let name = words::with_asides(name, self.target.iter().map(|it| format!("target {it}")));
        let loss = if *effort == Effort::Rebuild {
            " If it is deployed, it is replaced and its data is lost."
        } else {
            ""
        };
        format!("{name}: set {}. Effort: {effort}. Cost: {cost}.{loss}", listed(&self.settings))
    }
}

/// Writes each change with its effort and cost, what is left for a person, and what the workloads survive.
pub fn repair_summary(repair: &Repair, mut out: impl Write) -> io::Result<()> {
    let out = &mut out;
    if !repair.made.is_empty() {
        writeln!(out, "{BOLD}changes{BOLD:#}: {}\n", repair.made.len())?;
        for made in &repair.made {
            paragraph(out, 2, (DIM, &format!("[{}] ", made.rule)), &made.sentence())?;
        }
        for note in repair.made.iter().flat_map(|it| &it.notes).unique() {
            paragraph(out, 2, (BOLD, "note: "), note)?;
        }
        writeln!(out)?;
    }
    left(&repair.left, out)?;
    workloads(repair, out)?;
    let (before, after) = (repair.before.summary(), repair.after.summary());
    let has_objective = repair.after.findings().any(|it| it.has_objective());
    if has_objective {
        paragraph(
            out,
            0,
            PLAIN,
            "Under an objective, only what that needs is changed. `--rule ID` fixes another rule's failures.",
        )?;
    }
    let (changes, files) =
        (counted(repair.made.len(), "change"), counted(repair.files.len(), "file"));
    let gaps = counted(repair.after.gaps().len(), "gap");
    writeln!(
        out,
        "{changes} in {files}: {} failed before and {} after ({} unknown, {gaps})",
        before.fail, after.fail, after.unknown
    )
}

fn left(all: &[Left], out: &mut impl Write) -> io::Result<()> {
    if all.is_empty() {
        return Ok(());
    }
    writeln!(out, "{CAUTION}left for a person{CAUTION:#}: {}\n", all.len())?;
    let mut alike = IndexMap::<_, Vec<_>>::new();
    for Left { rule, name, refusal, fragment } in all {
        alike.entry((rule, refusal, fragment)).or_default().push(name);
    }
    for ((rule, refusal, fragment), names) in alike {
        let more = if *refusal == Refusal::NoSetting {
            format!(" `azresil scan --rule {rule}` says what would.")
        } else {
            String::new()
        };
        paragraph(
            out,
            2,
            (DIM, &format!("[{rule}] ")),
            &format!("{}. {refusal}{more}", listed(names.into_iter().unique())),
        )?;
        fragment.iter().try_for_each(|it| code(out, 6, it))?;
    }
    writeln!(out)
}

fn workloads(repair: &Repair, out: &mut impl Write) -> io::Result<()> {
    let key = |it: &Survival| (it.workload.resource.clone(), it.workload.origin.clone());
    let before: IndexMap<_, _> = repair.before.survivals().iter().map(|it| (key(it), it)).collect();
    let change = |old, new| match (status(old), status(new)) {
        (old, new) if old == new => format!("{new}, as before"),
        (old, new) => format!("{old} before, {new} after"),
    };
    let pairs =
        repair.after.survivals().iter().filter_map(|now| Some((*before.get(&key(now))?, now)));
    let pairs =
        pairs.sorted_by_key(|(then, now)| status(&then.zone) == status(&now.zone)).collect_vec();
    if pairs.is_empty() {
        return Ok(());
    }
    writeln!(out, "{BOLD}workloads{BOLD:#}: {}\n", pairs.len())?;
    for (then, now) in pairs.iter().take(WORKLOADS) {
        let (zone, region) = (change(&then.zone, &now.zone), change(&then.region, &now.region));
        paragraph(
            out,
            2,
            PLAIN,
            &format!("{}. Zone: {zone}. Region: {region}.", now.workload.label()),
        )?;
    }
    if let rest @ 1.. = pairs.len().saturating_sub(WORKLOADS) {
        writeln!(out, "  {DIM}... and {rest} more; `azresil outage` lists them{DIM:#}")?;
    }
    writeln!(out)
}

/// Writes the commands that fix the deployed resources. What needs a person is a comment.
pub fn script(assessment: &Assessment, shell: Shell, mut out: impl Write) -> io::Result<()> {
    let steps = script::steps(assessment, shell);
    writeln!(
        out,
        "{}",
        match shell {
            Shell::Bash => "#!/usr/bin/env bash\nset -euo pipefail",
            Shell::PowerShell => "$ErrorActionPreference = 'Stop'",
        }
    )?;
    let with_commands = steps.iter().filter(|it| !it.commands.is_empty()).count();
    let (fixed, left) = (counted(with_commands, "failure"), steps.len() - with_commands);
    writeln!(
        out,
        "\n# It fixes {fixed}, and leaves {left} to a person. Read it before you run it."
    )?;
    writeln!(out, "# If code deploys a resource, fix the code instead, or it will undo this.")?;
    if let gaps @ 1.. = assessment.gaps().len() {
        writeln!(out, "# The input has {}, so there may be more to fix.", counted(gaps, "gap"))?;
    }
    for Step { rule, resource, remarks, commands } in &steps {
        writeln!(out, "\n# {rule}: {}", comment(resource.as_str()))?;
        for line in remarks.iter().flat_map(|it| textwrap::wrap(it, 100)) {
            writeln!(out, "# {}", comment(&line))?;
        }
        for command in commands {
            writeln!(out, "{command}")?;
            if shell == Shell::PowerShell {
                writeln!(out, "if ($LASTEXITCODE) {{ exit $LASTEXITCODE }}")?;
            }
        }
    }
    Ok(())
}

fn comment(text: &str) -> String {
    printable(&text.replace(['\u{85}', '\u{2028}', '\u{2029}'], " "))
}
