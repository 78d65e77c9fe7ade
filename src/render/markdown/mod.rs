//! Markdown, for a pull request comment or a job summary.

pub(super) mod escape;
pub(super) mod section;

use std::io::{self, Write};

use indexmap::IndexMap;
use itertools::Itertools;

use super::namesakes::Place;
use super::words::{self, Excuse};
use super::{Show, survival};
use crate::assessment::history::diff::{Change, Changed};
use crate::assessment::overview::checklist::Item;
use crate::assessment::{Assessment, Diff, Finding, Gate};
use crate::estate::names::starred;
use crate::prose::counted;
use crate::rules::{Guard, Judgement, Rule, Verdict};
use crate::source::Notice;
use escape::{code, fenced, inline};
use section::Section;

/// Writes the gate's outcome, the counts, and as many results as a comment on GitHub holds.
pub fn markdown(
    assessment: &Assessment,
    gate: &Gate,
    show: Show,
    out: impl Write,
) -> io::Result<()> {
    let those = |is_wanted: &dyn Fn(&Finding<'_>) -> bool| {
        assessment
            .findings_by_consequence(|verdict| show.includes(verdict))
            .filter(is_wanted)
            .collect_vec()
    };
    let open = |verdict, closes| {
        those(&|it| it.is_open() && it.verdict == verdict && gate.is_closed_by(it) == closes)
    };
    let excused = |excuse| those(&|it| Excuse::from_finding(it) == Some(excuse));
    let lesser = if gate.is_off() { "Failures" } else { "Failures below the gate's level" };
    let (advice, others) = open(Verdict::Fail, false).into_iter().partition(Finding::is_advice);
    let (changes, is_short) = (assessment.changes(), show != Show::All);
    let is_asked_for = assessment.checklist.iter().any(|it| it.rule.is_asked_for);
    let sections = vec![
        workload_changes(changes.as_ref()),
        failures("Failures that close the gate", open(Verdict::Fail, true)),
        unknowns("Unknowns that close the gate", open(Verdict::Unknown, true)),
        failures(lesser, others),
        briefs("Advice, outside the gate", advice),
        unknowns("Unknown", open(Verdict::Unknown, false)),
        fixed(changes.as_ref()),
        briefs("Newly assessed", excused(Excuse::NewlyAssessed)).counted_if(is_short),
        briefs("In the baseline", excused(Excuse::InBaseline)).counted_if(is_short),
        briefs("Suppressed", excused(Excuse::Suppressed)).counted_if(is_short && changes.is_some()),
        notices("Gaps", assessment.gaps()),
        notices("Warnings", assessment.warnings()),
        stated(assessment),
        checklist(&assessment.checklist).counted_if(is_short && !is_asked_for),
        briefs("Passed", those(&|it| it.verdict == Verdict::Pass)),
        briefs("Not applicable", those(&|it| it.verdict == Verdict::NotApplicable)),
    ];
    let head = head(assessment, gate);
    assessment.mask().through(out, |out| out.write_all(section::fit(head, sections).as_bytes()))
}

fn head(assessment: &Assessment, gate: &Gate) -> String {
    let (summary, gaps) = (assessment.summary(), assessment.gaps().len());
    let found = format!("{} failed, {} unknown", summary.fail, summary.unknown);
    let outcome = match (gate.passes(assessment), gaps) {
        (_, 0) if gate.is_off() => &found,
        _ if gate.is_off() => &format!("{found}; incomplete, since something was not read"),
        (false, _) => "the gate failed",
        (true, 0) => "the gate passed",
        (true, _) => "incomplete, since something was not read",
    };
    let mut counts = vec![
        ("Failed", summary.fail),
        ("Unknown", summary.unknown),
        ("Suppressed", summary.suppressed),
        ("Passed", summary.pass),
        ("Not applicable", summary.not_applicable),
        ("Gaps", gaps),
    ];
    if let Some([failures, unknowns]) = words::new_findings(assessment) {
        counts.splice(..0, [("New failures", failures), ("New unknowns", unknowns)]);
    }
    let rules = counted(assessment.rules().len(), "rule");
    let heading = words::heading(assessment).map(|it| format!("# {}\n\n", inline(&it)));
    format!(
        "{}## {}: {outcome}\n\n{}| {} |\n|{}\n| {} |\n\nJudged {} by {}.{}{}\n",
        heading.unwrap_or_default(),
        env!("CARGO_PKG_NAME"),
        conclusion(assessment),
        counts.iter().map(|(label, _)| label).join(" | "),
        "--:|".repeat(counts.len()),
        counts.iter().map(|(_, count)| count).join(" | "),
        words::resources(assessment),
        words::with_asides(&rules, [inline(&words::narrowing(assessment))]),
        words::unjudged(assessment).map(|it| format!(" {}.", inline(&it))).unwrap_or_default(),
        assessment.collected().map(|it| format!(" Collected {it}.")).unwrap_or_default(),
    )
}

/// With a baseline, the workloads that changed stand for the list.
fn conclusion(assessment: &Assessment) -> String {
    let Some(conclusion) = assessment.conclusion_if_wanted() else {
        return String::new();
    };
    let shown = if assessment.policy.baseline.is_some() { 0 } else { survival::IN_BRIEF };
    let lines = conclusion.workloads.iter().take(shown).map(|it| {
        format!("- **{}** {}\n", inline(&it.survival.workload.label()), inline(&survival::line(it)))
    });
    format!("{}\n\n{}\n", inline(&conclusion.sentences().join(" ")), lines.collect::<String>())
}

/// Under each rule, its fix and then its failures.
fn failures<'a>(title: &'static str, findings: Vec<Finding<'a>>) -> Section<'a> {
    let mut last = None;
    let total = findings.len();
    let entries = Place::all(findings).into_iter().map(move |place| {
        let is_first = last.replace(place.first.rule.id()) != last;
        if is_first { advice(&place.first) + &failure(&place) } else { failure(&place) }
    });
    Section::new(title, entries).of_results(total)
}

pub(super) fn workload_changes(changes: Option<&Diff>) -> Section<'_> {
    let changes = changes.map_or(&[][..], |it| &it.workloads);
    Section::new(
        "Workloads that changed",
        changes.iter().map(|it| format!("- {}\n", inline(&it.sentence()))),
    )
}

fn fixed(changes: Option<&Diff>) -> Section<'_> {
    let fixed = changes.map_or(&[][..], |it| it.those(Change::Fixed));
    let mut doubt = changes.filter(|it| it.has_doubtful_fixes()).map(|_| words::DOUBTFUL_FIXES);
    let entries = fixed.iter().map(move |Changed { result, .. }| {
        let lead = doubt.take().map(|it| format!("{it}\n\n")).unwrap_or_default();
        let asides = super::diff::asides(result).into_iter().map(|it| code(&it));
        let name = words::with_asides(&inline(&result.name), asides);
        format!("{lead}- **{}** ({}) {name}\n", inline(&result.rule), result.impact)
    });
    Section::new("Fixed", entries)
}

fn named(Rule { id, impact, title, link, .. }: &Rule) -> String {
    let name = if link.is_empty() { code(id) } else { format!("[{id}]({link})") };
    format!("{name} ({impact}): {}", inline(title))
}

fn advice(finding: &Finding<'_>) -> String {
    let (rule, fix) = (finding.rule, finding.fix());
    let mut advice =
        format!("\n#### {}\n\n**Expected:** {}\n\n", named(rule), inline(&rule.expected));
    if !fix.summary.is_empty() {
        advice += &format!("**Fix:** {}\n\n", inline(&fix.summary));
    }
    if !fix.commands.is_empty() {
        advice += &format!("For {}:\n\n{}\n", code(finding.name()), fenced(&fix.commands));
    }
    advice
}

fn failure(place: &Place<'_>) -> String {
    let (finding, judgement) = (&place.first, place.first.judgement());
    let also = place.also().map(|it| format!("  - {}\n", inline(&it)));
    let found =
        words::evidence_lines(finding, &judgement).map(|it| format!("  - Found {}\n", inline(&it)));
    format!(
        "- **{}** {}\n  - Resource {}\n{}",
        finding.rule.id,
        verdict(finding, &judgement),
        code(&starred(finding.resource())),
        found.chain(also).collect::<String>()
    )
}

/// Under each step, the unknowns that it would settle.
fn unknowns<'a>(title: &'static str, findings: Vec<Finding<'a>>) -> Section<'a> {
    let mut by_step: IndexMap<&str, Vec<Finding<'_>>> = IndexMap::new();
    for finding in
        findings.into_iter().sorted_by_key(|it| it.rule.guards.is_some_and(Guard::is_advice))
    {
        by_step.entry(finding.next_step.unwrap_or_default()).or_default().push(finding);
    }
    let led = by_step.into_iter().flat_map(|(step, findings)| {
        let mut step = Some(step);
        findings.into_iter().map(move |finding| (step.take(), finding))
    });
    let entries = led.collect_vec().into_iter().map(|(step, finding)| match step {
        Some(step) => format!("\n**Needs:** {}\n\n{}", inline(step), brief(finding)),
        None => brief(finding),
    });
    Section::new(title, entries)
}

fn briefs<'a>(title: &'static str, findings: Vec<Finding<'a>>) -> Section<'a> {
    Section::new(title, findings.into_iter().map(brief))
}

fn brief(finding: Finding<'_>) -> String {
    let Rule { id, impact, .. } = finding.rule;
    let reason =
        finding.suppression.map(|it| format!("  - Reason: {}\n", inline(&words::reason(it))));
    let verdict = verdict(&finding, &finding.judgement());
    format!("- **{id}** ({impact}) {verdict}\n{}", reason.unwrap_or_default())
}

/// The message, and where it applies.
fn verdict(finding: &Finding<'_>, judgement: &Judgement) -> String {
    let place = words::location(finding, judgement).map(|it| it.to_string());
    let asides = place.into_iter().chain(words::whose(finding)).map(|it| code(&it));
    words::with_asides(&inline(&judgement.message), asides)
}

fn stated(assessment: &Assessment) -> Section<'_> {
    let entries = assessment
        .stated()
        .into_iter()
        .map(|(rule, stated)| format!("- {}\n  - {}\n", named(rule), inline(&stated.to_string())));
    Section::new("Stated by the customer, and not verified", entries)
}

fn checklist(items: &[Item]) -> Section<'_> {
    let entry = |Item { rule, .. }: &Item| format!("- {}. {}\n", named(rule), inline(&rule.checks));
    Section::new("Checklist, which only a person can judge", items.iter().map(entry))
}

pub(super) fn notices<'a>(title: &'static str, notices: &'a [Notice]) -> Section<'a> {
    let entry = |it: &Notice| format!("- {}: {}\n", code(&it.source), inline(&it.message));
    Section::new(title, notices.iter().map(entry))
}
