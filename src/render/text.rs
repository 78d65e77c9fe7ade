//! The report for a terminal.

use std::io::{self, Write};

use anstyle::Style;
use indexmap::IndexMap;
use itertools::Itertools;

use super::namesakes::{self, Place};
use super::style::{BOLD, CAUTION, DIM, block, code, of_impact, of_verdict, paragraph, printable};
use super::words::{self, EVIDENCE_LINES, Excuse, origin, whose};
use super::{Show, snippet, survival};
use crate::assessment::overview::checklist::Item;
use crate::assessment::{Assessment, Finding};
use crate::estate::names::starred;
use crate::estate::{Evidence, has_placeholder};
use crate::prose::{counted, listed};
use crate::rules::{Guard, Rule, Verdict};

/// How much of a long list is shown before it is folded.
const IN_FULL: usize = 3;
const IN_BRIEF: usize = 10;
/// How many rules show their evidence and fix. The failures of the others take a line a rule.
const RULES_IN_FULL: usize = 5;

const PLAIN: (Style, &str) = (Style::new(), "");

/// Writes failures by impact and rule, unknowns by the step that would settle them, gaps, and counts.
pub fn text(assessment: &Assessment, show: Show, out: impl Write) -> io::Result<()> {
    assessment.mask().through(out, |out| write(assessment, show, out))
}

fn write(assessment: &Assessment, show: Show, mut out: impl Write) -> io::Result<()> {
    if let Some(heading) = words::heading(assessment) {
        writeln!(out, "{BOLD}{}{BOLD:#}\n", printable(&heading))?;
    }
    let mut report = Report { out: &mut out, show };
    report.conclusion(assessment)?;
    let with = |verdict| assessment.findings_by_consequence(move |it| it == verdict);
    let open = |verdict| with(verdict).filter(Finding::is_open);
    let (advice, failures): (Vec<_>, Vec<_>) = open(Verdict::Fail).partition(Finding::is_advice);
    let same_rule = |one: &Finding<'_>, next: &Finding<'_>| one.rule.id == next.rule.id;
    // A rule that was asked for gives its evidence, even as advice.
    let (asked, advice): (Vec<_>, Vec<_>) =
        advice.into_iter().partition(|it| it.rule.is_asked_for || show == Show::All);
    let by_rule = failures.chunk_by(same_rule).chain(asked.chunk_by(same_rule));
    let (in_full, in_brief): (Vec<_>, Vec<_>) = by_rule.enumerate().partition(|(at, findings)| {
        *at < report.limit(RULES_IN_FULL) || findings.iter().any(|it| it.rule.is_core())
    });
    in_full.iter().try_for_each(|(_, findings)| report.failures(findings))?;
    let in_brief = in_brief.into_iter().map(|(_, findings)| findings).collect_vec();
    report.further_failures("also failed", "more rule", &in_brief)?;
    report.further_failures(
        "advice, outside the gate",
        "rule",
        &advice.chunk_by(same_rule).collect_vec(),
    )?;
    report.lost_passes(&open(Verdict::Unknown).filter(Finding::no_longer_passes).collect_vec())?;
    let unknowns = |of_advice: bool| {
        let all = open(Verdict::Unknown).filter(|it| !it.no_longer_passes());
        all.filter(move |it| it.rule.guards.is_some_and(Guard::is_advice) == of_advice)
    };
    report.unknowns(unknowns(false).chain(unknowns(true)))?;
    let mut excused = (assessment.failures_and_unknowns())
        .filter_map(|it| Some((Excuse::from_finding(&it)?, it)))
        .into_group_map();
    for excuse in Excuse::ALL {
        report.excused(excuse.as_str(), &excused.remove(&excuse).unwrap_or_default())?;
    }
    for verdict in [Verdict::Pass, Verdict::NotApplicable]
        .into_iter()
        .filter(|&verdict| show.includes(verdict))
    {
        report.settled(verdict, &with(verdict).collect_vec())?;
    }
    report.checklist(&assessment.checklist)?;
    report.stated(assessment)?;
    report.gaps(assessment)?;
    report.counts(assessment)
}

/// The first few names, and how many more there are.
fn some_of(names: Vec<impl ToString>) -> String {
    let rest = names.len().saturating_sub(IN_FULL);
    let first = names.into_iter().take(IN_FULL).map(|it| it.to_string());
    listed(first.chain((rest > 0).then(|| counted(rest, "other"))))
}

/// The unknowns that one step would settle.
#[derive(Default)]
struct Step<'a> {
    listed: Vec<Finding<'a>>,
    /// How many more each rule has.
    others: IndexMap<&'a str, usize>,
}

struct Report<'a, W> {
    out: &'a mut W,
    show: Show,
}

impl<W: Write> Report<'_, W> {
    fn limit(&self, folded: usize) -> usize {
        if self.show == Show::All { usize::MAX } else { folded }
    }

    fn more(&mut self, indent: usize, total: usize, shown: usize) -> io::Result<()> {
        match total.saturating_sub(shown) {
            0 => Ok(()),
            rest => writeln!(
                self.out,
                "{:indent$}{DIM}... and {rest} more; --show all lists them{DIM:#}",
                ""
            ),
        }
    }

    fn conclusion(&mut self, assessment: &Assessment) -> io::Result<()> {
        let Some(conclusion) = assessment.conclusion_if_wanted() else { return Ok(()) };
        paragraph(self.out, 0, (BOLD, "workloads: "), &conclusion.sentences().join(" "))?;
        writeln!(self.out)?;
        let shown = self.limit(survival::IN_BRIEF);
        for standing in conclusion.workloads.iter().take(shown) {
            paragraph(
                self.out,
                2,
                PLAIN,
                &format!("{}. {}", standing.survival.workload.label(), survival::line(standing)),
            )?;
        }
        self.more(2, conclusion.workloads.len(), shown)?;
        writeln!(self.out)
    }

    fn failures(&mut self, findings: &[Finding<'_>]) -> io::Result<()> {
        let Some(first) = findings.first() else { return Ok(()) };
        let Rule { id, impact, title, .. } = first.rule;
        let (style, title) = (of_impact(*impact), printable(title));
        let note = if first.is_advice() { ", as advice outside the gate" } else { "" };
        writeln!(
            self.out,
            "{style}{impact}[{id}]{style:#} {BOLD}{title}{BOLD:#}: {} failed{note}\n",
            findings.len()
        )?;
        let places = Place::all(findings.iter().copied());
        let (in_full, shown) = (self.limit(IN_FULL), self.limit(IN_FULL + IN_BRIEF));
        for place in places.iter().take(in_full) {
            self.failure(place)?;
        }
        for place in places.iter().take(shown).skip(in_full) {
            self.brief(2, &place.first)?;
            self.also(place)?;
        }
        self.more(2, places.len(), shown)?;
        if places.len() > in_full {
            writeln!(self.out)?;
        }
        let fix = first.fix();
        if !fix.summary.is_empty() {
            paragraph(self.out, 2, (BOLD, "fix: "), &fix.summary)?;
        }
        if !fix.commands.is_empty() {
            let lead = format!("For {} (more in `azresil explain {id}`):", first.name());
            paragraph(self.out, 7, PLAIN, &lead)?;
            code(self.out, 9, &fix.commands)?;
        }
        writeln!(self.out)
    }

    fn further_failures(
        &mut self,
        title: &str,
        noun: &str,
        by_rule: &[&[Finding<'_>]],
    ) -> io::Result<()> {
        if by_rule.is_empty() {
            return Ok(());
        }
        let rules = counted(by_rule.len(), noun);
        self.heading(BOLD, title, &format!("{rules}; `--rule ID` gives evidence and fix"))?;
        for findings in by_rule {
            let Some(Rule { id, impact, title, .. }) = findings.first().map(|it| it.rule) else {
                continue;
            };
            let names = some_of(namesakes::names(findings));
            let label = format!("{impact}[{id}] ");
            paragraph(self.out, 2, (of_impact(*impact), &label), &format!("{title}: {names}"))?;
        }
        writeln!(self.out)
    }

    fn checklist(&mut self, items: &[Item]) -> io::Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let is_listed = self.show == Show::All || items.iter().any(|it| it.rule.is_asked_for);
        let hint = if is_listed { "" } else { "; --show all lists them" };
        let count = counted(items.len(), "item");
        self.heading(BOLD, "checklist", &format!("{count} that only a person can judge{hint}"))?;
        if !is_listed {
            return Ok(());
        }
        for Rule { id, impact, title, .. } in items.iter().map(|item| &item.rule) {
            paragraph(self.out, 2, (DIM, &format!("{impact}[{id}] ")), title)?;
        }
        writeln!(self.out)
    }

    fn stated(&mut self, assessment: &Assessment) -> io::Result<()> {
        let stated = assessment.stated();
        if stated.is_empty() {
            return Ok(());
        }
        self.heading(BOLD, "stated by the customer", "not verified, and it changes no verdict")?;
        for (Rule { id, impact, title, .. }, stated) in stated {
            paragraph(self.out, 2, (DIM, &format!("{impact}[{id}] ")), title)?;
            paragraph(self.out, 4, PLAIN, &stated.to_string())?;
        }
        writeln!(self.out)
    }

    fn also(&mut self, place: &Place<'_>) -> io::Result<()> {
        place.also().map_or(Ok(()), |others| paragraph(self.out, 4, PLAIN, &others))
    }

    fn failure(&mut self, place: &Place<'_>) -> io::Result<()> {
        let (finding, judgement) = (&place.first, place.first.judgement());
        paragraph(self.out, 2, PLAIN, &judgement.message)?;
        writeln!(self.out, "    {DIM}{}{DIM:#}", printable(&starred(finding.resource())))?;
        if let Some(whose) =
            whose(finding).into_iter().reduce(|target, address| format!("{target}, {address}"))
        {
            writeln!(self.out, "    {}", printable(&whose))?;
        }
        if let Some(quote) = finding.place(&judgement).and_then(snippet::quote) {
            block(self.out, 4, &quote)?;
        }
        self.evidence(finding, &judgement.evidence)?;
        paragraph(self.out, 4, (BOLD, "expected: "), &finding.rule.expected)?;
        self.also(place)?;
        writeln!(self.out)
    }

    /// What was found, under the resource or the facts that it is from.
    fn evidence(&mut self, finding: &Finding<'_>, evidence: &[Evidence]) -> io::Result<()> {
        let shown = self.limit(EVIDENCE_LINES);
        let mut label = "found:    ";
        for (origin, items) in &evidence.iter().take(shown).chunk_by(|it| origin(finding, it)) {
            match items.map(snippet::found).collect_vec().as_slice() {
                [only] => paragraph(self.out, 4, (BOLD, label), &format!("in {origin}, {only}"))?,
                several => {
                    paragraph(self.out, 4, (BOLD, label), &format!("in {origin}:"))?;
                    several.iter().try_for_each(|found| paragraph(self.out, 16, PLAIN, found))?;
                }
            }
            label = "          ";
        }
        self.more(14, evidence.len(), shown)
    }

    /// One paragraph, with the rule and the place.
    fn brief(&mut self, indent: usize, finding: &Finding<'_>) -> io::Result<()> {
        let judgement = finding.judgement();
        // Names recur, and in a minified export so does the line.
        let group = finding.subject.id().resource_group().filter(|it| !has_placeholder(it));
        let place = [
            group.map(|it| format!("group {it}")),
            words::location(finding, &judgement).map(|it| it.to_string()),
        ];
        let asides = whose(finding).into_iter().chain(place.into_iter().flatten());
        let label = format!("{}[{}] ", finding.rule.impact, finding.rule.id);
        let style = match finding.verdict {
            Verdict::Fail => of_impact(finding.rule.impact),
            other => of_verdict(other),
        };
        paragraph(
            self.out,
            indent,
            (style, &label),
            &words::with_asides(&judgement.message, asides),
        )
    }

    fn heading(&mut self, style: Style, title: &str, rest: &str) -> io::Result<()> {
        writeln!(self.out, "{style}{title}{style:#}: {rest}\n")
    }

    fn lost_passes(&mut self, findings: &[Finding<'_>]) -> io::Result<()> {
        if findings.is_empty() {
            return Ok(());
        }
        let results = counted(findings.len(), "unknown result");
        let rest = format!("{results}, which the gate counts as failed");
        self.heading(CAUTION, "passed in the baseline", &rest)?;
        let shown = self.limit(IN_BRIEF);
        for finding in findings.iter().take(shown) {
            self.brief(2, finding)?;
            paragraph(self.out, 4, (BOLD, "needs: "), finding.next_step.unwrap_or_default())?;
        }
        self.more(2, findings.len(), shown)?;
        writeln!(self.out)
    }

    fn unknowns<'a>(&mut self, findings: impl Iterator<Item = Finding<'a>>) -> io::Result<()> {
        let (mut by_step, mut total) = (IndexMap::<_, Step<'_>>::new(), 0);
        for finding in findings {
            let step = by_step.entry(finding.next_step.unwrap_or_default()).or_default();
            // One example shows what the step is for; the six published checks each get their say.
            match step.listed.len() < self.limit(1) || finding.rule.is_core() {
                true => step.listed.push(finding),
                false => *step.others.entry(finding.rule.id()).or_default() += 1,
            }
            total += 1;
        }
        if by_step.is_empty() {
            return Ok(());
        }
        let (results, steps) = (counted(total, "result"), counted(by_step.len(), "step"));
        self.heading(CAUTION, "unknown", &format!("{results}, which {steps} would settle"))?;
        let (steps, each) = (self.limit(IN_BRIEF), self.limit(IN_FULL + 1));
        for (step, Step { listed, others }) in by_step.iter().take(steps) {
            paragraph(self.out, 2, (BOLD, "needs: "), step)?;
            listed.iter().take(each).try_for_each(|finding| self.brief(4, finding))?;
            self.more(4, listed.len(), each)?;
            if !others.is_empty() {
                let count: usize = others.values().sum();
                let rules = some_of(others.keys().copied().collect());
                paragraph(self.out, 4, (DIM, "... "), &format!("and {count} more, of {rules}"))?;
            }
            writeln!(self.out)?;
        }
        self.more(2, by_step.len(), steps)?;
        if by_step.len() > steps { writeln!(self.out) } else { Ok(()) }
    }

    fn settled(&mut self, verdict: Verdict, findings: &[Finding<'_>]) -> io::Result<()> {
        if findings.is_empty() {
            return Ok(());
        }
        self.heading(
            of_verdict(verdict),
            &verdict.to_string(),
            &counted(findings.len(), "result"),
        )?;
        findings.iter().try_for_each(|finding| self.brief(2, finding))?;
        writeln!(self.out)
    }

    fn excused(&mut self, title: &str, findings: &[Finding<'_>]) -> io::Result<()> {
        if findings.is_empty() {
            return Ok(());
        }
        self.heading(
            BOLD,
            title,
            &format!("{}, which the gate lets through", counted(findings.len(), "result")),
        )?;
        let shown = self.limit(IN_BRIEF);
        for finding in findings.iter().take(shown) {
            self.brief(2, finding)?;
            if let Some(suppression) = finding.suppression {
                paragraph(self.out, 4, (BOLD, "reason: "), &words::reason(suppression))?;
            }
        }
        self.more(2, findings.len(), shown)?;
        writeln!(self.out)
    }

    fn gaps(&mut self, assessment: &Assessment) -> io::Result<()> {
        let (gaps, shown) = (assessment.gaps(), self.limit(2 * IN_BRIEF));
        if gaps.is_empty() {
            return Ok(());
        }
        self.heading(CAUTION, "gaps", "this was not read, so the results above are incomplete")?;
        for gap in gaps.iter().take(shown).map(ToString::to_string) {
            let labels = std::iter::once("- ").chain(std::iter::repeat("  "));
            labels.zip(gap.lines()).try_for_each(|(label, line)| {
                paragraph(self.out, 2, (Style::new(), label), line)
            })?;
        }
        self.more(2, gaps.len(), shown)?;
        writeln!(self.out)
    }

    fn counts(&mut self, assessment: &Assessment) -> io::Result<()> {
        let judged = assessment.rules_with_results().map(Rule::id).collect_vec();
        let concerns_hpc = assessment.concerns_hpc();
        let notable = assessment
            .rules()
            .iter()
            .filter(|rule| rule.is_core() && concerns_hpc || rule.is_asked_for);
        let idle = notable.map(Rule::id).filter(|id| !judged.contains(id)).collect_vec();
        if !idle.is_empty() || judged.is_empty() {
            let rules = if judged.is_empty() { "any rule".to_owned() } else { listed(idle) };
            paragraph(self.out, 0, PLAIN, &format!("Nothing in the input is judged by {rules}."))?;
        }
        if let Some(unjudged) = words::unjudged(assessment) {
            paragraph(self.out, 0, PLAIN, &format!("{unjudged}."))?;
        }
        if let Some(period) = assessment.collected() {
            writeln!(self.out, "Collected {period}.")?;
        }
        let summary = assessment.summary();
        let counts = [
            (summary.fail, Verdict::Fail, "failed"),
            (summary.unknown, Verdict::Unknown, "unknown"),
            (summary.pass, Verdict::Pass, "passed"),
            (summary.not_applicable, Verdict::NotApplicable, "not applicable"),
        ];
        let counts = counts.into_iter().map(|(count, verdict, word)| {
            let style = if count == 0 { Style::new() } else { of_verdict(verdict) };
            format!("{style}{count} {word}{style:#}")
        });
        let read = [
            Some(words::resources(assessment)),
            concerns_hpc.then(|| counted(assessment.clusters().len(), "cluster")),
            Some(counted(assessment.gaps().len(), "gap")),
        ];
        let mut counts = counts.collect_vec();
        counts
            .extend((summary.suppressed > 0).then(|| format!("{} suppressed", summary.suppressed)));
        for change in assessment.changes().iter().flat_map(|it| &it.workloads) {
            paragraph(self.out, 0, PLAIN, &change.sentence())?;
        }
        if let Some(new) = words::new_findings(assessment) {
            writeln!(self.out, "New since the baseline: {}.", words::apart(new))?;
        }
        writeln!(self.out, "{} ({})", counts.join(", "), read.iter().flatten().join(", "))
    }
}
