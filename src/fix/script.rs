//! The commands that fix deployed resources.

use itertools::Itertools;

use super::Task;
use super::tasks::is_to_fix;
use crate::assessment::{Assessment, Finding};
use crate::estate::{Document, ResourceId};
use crate::rules::{Guard, OBJECTIVE_RULE, Opened, Verdict};
use crate::topology::change::{Change, Effort};

/// The shell that a script is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shell {
    /// Bash, or another POSIX shell.
    Bash,
    /// PowerShell 7, or Windows PowerShell.
    PowerShell,
}

/// What is done about one failure.
pub struct Step {
    pub rule: String,
    pub resource: ResourceId,
    /// Sentences for the reader.
    pub remarks: Vec<String>,
    /// Empty if a person has to do it.
    pub commands: Vec<String>,
}

/// For each resource its steps, in an order in which Azure accepts them. What is left to a person comes last.
pub fn steps(assessment: &Assessment, shell: Shell) -> Vec<Step> {
    let is_deployed = |it: &Finding<'_>| !it.subject.provenance().is_declared();
    let tasks = Task::all(assessment)
        .into_iter()
        .filter(|it| it.is_for_objective && !it.resource.provenance.is_declared());
    let tasks = tasks.collect_vec();
    let mut steps = tasks.iter().map(|it| step(it.change, &it.resource.id, shell)).collect_vec();
    let mut changed: std::collections::HashMap<_, Document> = tasks
        .iter()
        .map(|it| (it.resource.id.clone(), it.change.applied_to(&it.resource)))
        .collect();
    let failures = assessment.findings().filter(is_to_fix).filter(is_deployed);
    // An old kind is upgraded first. A conversion between zones comes last, since it blocks other updates.
    let order = |it: &Finding<'_>| match it.rule.guards {
        Some(Guard::Lifetime) => 0,
        Some(Guard::Zone) => 2,
        _ => 1,
    };
    for finding in failures.sorted_by_key(order) {
        let (id, rule) = (finding.subject.id(), finding.rule);
        let now = changed.get(id).cloned().or_else(|| Some(finding.subject.open()?.document));
        let has_passed = |it: &Document| {
            let opened = Opened::new(it.clone(), finding.context);
            rule.verdict(finding.subject, Some(&opened))
                .is_some_and(|it| it.verdict > Verdict::Unknown)
        };
        if changed.get(id).is_some_and(has_passed) {
            continue;
        }
        let change = now
            .as_ref()
            .map_or_else(|| finding.change(), |it| rule.fix.change_for(it, finding.context));
        steps.push(match change {
            Some(change) => step(change, id, shell),
            None => {
                let remark = if rule.id == OBJECTIVE_RULE {
                    finding.message()
                } else {
                    rule.fix.summary.clone()
                };
                Step {
                    rule: rule.id.clone(),
                    resource: id.clone(),
                    remarks: vec![remark],
                    commands: Vec::new(),
                }
            }
        });
        if let Some((change, now)) =
            change.filter(|it| it.child.is_none() && it.effort != Effort::Rebuild).zip(now)
        {
            changed.insert(id.clone(), change.applied_to(&now));
        }
    }
    steps.sort_by(|one, other| {
        (one.commands.is_empty(), one.resource.key())
            .cmp(&(other.commands.is_empty(), other.resource.key()))
    });
    steps
}

fn step(change: &Change, id: &ResourceId, shell: Shell) -> Step {
    let lines = change.command_lines().replace("\\\n", " ");
    let lines = lines.lines().filter(|it| !it.trim().is_empty() && !it.starts_with('#'));
    let commands: Option<Vec<_>> = lines.map(|line| command(line, id, shell)).collect();
    let settings = change.settings_in_words();
    let remark = match &commands {
        _ if change.effort == Effort::Rebuild => {
            Some(format!("Build it anew, and move its data. Set {settings}."))
        }
        Some(commands) if commands.is_empty() => Some(format!("Set {settings}.")),
        Some(_) => None,
        None => Some(format!(
            "A name or a value cannot be passed safely, or is not known. See `azresil explain {}`.",
            change.rule
        )),
    };
    let facts = format!("Effort: {}. Cost: {}.", change.effort, change.cost);
    Step {
        rule: change.rule.clone(),
        resource: id.clone(),
        remarks: [facts].into_iter().chain(remark).chain(change.note.clone()).collect(),
        commands: commands.filter(|_| change.effort != Effort::Rebuild).unwrap_or_default(),
    }
}

fn command(line: &str, id: &ResourceId, shell: Shell) -> Option<String> {
    let (parent, subscription) = (id.parent(), id.subscription()?);
    let names = [
        ("<id>", Some(id.as_str())),
        ("<name>", Some(id.name())),
        ("<parent>", parent.as_ref().map(ResourceId::name)),
        ("<resource-group>", id.resource_group()),
    ];
    // az would read a name that starts like this as an option, or as a file.
    let is_safe = |name: &&str| !name.starts_with(['-', '@']) && !name.contains("=@");
    let filled = |word: String| match names.iter().find(|it| word.contains(it.0)) {
        Some((placeholder, name)) => Some(word.replacen(placeholder, name.filter(is_safe)?, 1)),
        None => Some(word).filter(|it| !it.starts_with('<')),
    };
    let words = shlex::split(line)?.into_iter().map(filled);
    let words = words.chain(
        ["--subscription", Some(subscription).filter(is_safe)?].map(|it| Some(it.to_owned())),
    );
    Some(words.map(|word| quoted(&word?, shell)).collect::<Option<Vec<_>>>()?.join(" "))
}

/// `None` if no quotes keep it text. On Windows, az is a batch file, which reads its arguments again.
fn quoted(word: &str, shell: Shell) -> Option<String> {
    let is_plain = !word.is_empty()
        && word.chars().all(|it| it.is_ascii_alphanumeric() || "._-/=:".contains(it));
    // PowerShell would take `1e3` or `2d` for a number.
    let is_number = word.starts_with(|it: char| it.is_ascii_digit())
        && !word.chars().all(|it| it.is_ascii_digit());
    match shell {
        _ if word
            .contains(|it: char| it.is_control() || ('\u{2028}'..='\u{2069}').contains(&it)) =>
        {
            None
        }
        Shell::Bash if is_plain => Some(word.to_owned()),
        Shell::Bash => Some(format!("'{}'", word.replace('\'', r"'\''"))),
        Shell::PowerShell if is_plain && !is_number => Some(word.to_owned()),
        Shell::PowerShell
            if word.contains(|it| "\"&|<>^%!\u{2018}\u{2019}\u{201a}\u{201b}".contains(it)) =>
        {
            None
        }
        Shell::PowerShell => Some(format!("'{}'", word.replace('\'', "''"))),
    }
}
