//! Answers a condition for one resource.

use std::cell::Cell;
use std::collections::HashSet;

use super::answer::Answer;
use super::comparison::{Tested, word};
use super::condition::{Condition, Count, Source, Trait};
use super::lookup::Sieve;
use super::lookup::{Joined, Lookup};
use super::path::Path;
use crate::estate::Shape;
use crate::estate::{Cause, Document, Doubt, Field, Region, Seen, Value};

/// Answers `is: TRAIT` for the traits that take knowledge of a service or a workload.
pub trait Traits {
    /// The condition that a trait stands for on this resource, if a service file gives one.
    fn definition(&self, asked: Trait, resource: &Document) -> Option<&Condition>;

    /// For a trait without a definition.
    fn answer(&self, asked: Trait, resource: &Document) -> Answer;
}

pub struct Evaluator<'a> {
    pub lookup: &'a Lookup,
    pub(super) traits: &'a dyn Traits,
    /// The resource at which `$.` starts.
    pub subject: &'a Document,
    /// Whether to take a region that is not known to have zones, and a key that an export may have
    /// left out to be unset. Otherwise both are unknown.
    may_assume: bool,
    has_assumed: Cell<bool>,
    /// Whether a test of a field gives the field as evidence, which takes longer than the test.
    cites_fields: bool,
}

/// A count lies between what is certain and what is possible.
#[derive(Default)]
struct Tally {
    certain: HashSet<String>,
    possible: HashSet<String>,
    /// Members that count with a value that is not known.
    unnamed: usize,
    /// Why there may be any number more.
    unbounded: Option<Doubt>,
    doubt: Option<Doubt>,
    /// Why members count, and why the others do not.
    counted: Vec<Answer>,
    others: Vec<Answer>,
}

impl<'a> Evaluator<'a> {
    pub fn new(lookup: &'a Lookup, traits: &'a dyn Traits, subject: &'a Document) -> Self {
        Self {
            lookup,
            traits,
            subject,
            may_assume: true,
            has_assumed: Cell::new(false),
            cites_fields: true,
        }
    }

    pub fn without_assumptions(
        lookup: &'a Lookup,
        traits: &'a dyn Traits,
        subject: &'a Document,
    ) -> Self {
        Self { may_assume: false, ..Self::new(lookup, traits, subject) }
    }

    /// For a caller that reads only whether answers hold, and the causes of their doubts.
    pub fn without_evidence(self) -> Self {
        Self { cites_fields: false, ..self }
    }

    /// The same without assumptions, or `None` if no answer so far has needed one.
    pub fn to_check_assumptions(&self) -> Option<Self> {
        self.has_assumed
            .get()
            .then(|| Self::without_assumptions(self.lookup, self.traits, self.subject))
    }

    /// Does some work with another resource as the subject.
    pub fn about<T>(&self, subject: &Document, work: impl FnOnce(&Evaluator<'_>) -> T) -> T {
        let inner = Evaluator { subject, has_assumed: self.has_assumed.clone(), ..*self };
        let result = work(&inner);
        self.has_assumed.set(inner.has_assumed.get());
        result
    }

    fn assume(&self) -> bool {
        self.has_assumed.set(true);
        self.may_assume
    }

    pub fn answer(&self, condition: &Condition, here: &Field<'_>) -> Answer {
        match condition {
            Condition::AllOf(all) => Answer::all(all.iter().map(|it| self.answer(it, here))),
            Condition::AnyOf(all) => Answer::any(all.iter().map(|it| self.answer(it, here))),
            Condition::Not(condition) => self.answer(condition, here).negated(),
            Condition::Field(path, test) => {
                let (field, subject) = (&path.field(here, self.subject), self.subject);
                if field.may_be_left_out() && !self.assume() {
                    return Answer::about(field, Err(Cause::left_out(path)));
                }
                let tested = Tested { field, path, here, subject };
                match test.holds(&tested) {
                    Ok(holds) if !self.cites_fields => Answer::is(holds),
                    holds => Answer::about(&test.deciding(&tested), holds),
                }
            }
            Condition::Count(count) => self.count(count, here),
            Condition::Is(asked) => {
                let answer = self.has_trait(*asked, here);
                Answer { fact: answer.holds.as_ref().ok().map(|it| asked.in_words(*it)), ..answer }
            }
            Condition::About { type_key, condition } => {
                match type_key.as_ref().and_then(|it| not_of_type(here.document, it)) {
                    Some(doubt) => Answer::unknown(doubt),
                    None => {
                        self.about(here.document, |it| it.answer(condition, &it.subject.root()))
                    }
                }
            }
            Condition::Reads(..) => Answer::is(true),
            Condition::Undecided { reason, next_step } => {
                Answer::unknown(Doubt::new(reason, next_step))
            }
        }
    }

    fn has_trait(&self, asked: Trait, here: &Field<'_>) -> Answer {
        let (is_declared, coverage) =
            (here.document.provenance.is_declared(), &self.lookup.estate.coverage);
        match asked {
            Trait::Deployed => Answer::is(!is_declared),
            Trait::InCompleteCode => Answer::is(
                is_declared && coverage.is_complete && coverage.unread_templates.is_empty(),
            ),
            Trait::InRegionWithZones => self.has_zones(here),
            _ => match self.traits.definition(asked, here.document) {
                Some(definition) => self.answer(definition, here),
                None => self.traits.answer(asked, here.document),
            },
        }
    }

    /// All that a source leads to from a resource, and why there may be more.
    pub fn members(&self, source: &Source, of: &Document) -> (Vec<Document>, Option<Doubt>) {
        let Joined { documents, doubt } = self.lookup.join(source, &of.root(), self.subject);
        (documents.collect(), doubt)
    }

    fn has_zones(&self, here: &Field<'_>) -> Answer {
        let estate = &self.lookup.estate;
        let own = here.first_of(&["location", "locationName"]);
        let own = if own.is_absent() { self.subject.get("location") } else { own };
        let parent = self.subject.id.parent().filter(|_| own.is_absent());
        let parent = parent.and_then(|id| estate.open(&id));
        let location = parent.as_ref().map_or(own, |parent| parent.get("location"));
        let region = location.text().known().map(Region::new);
        match region.and_then(|region| estate.offerings().has_zones(&region)) {
            Some(has_zones) => Answer::about(&location, Ok(has_zones)),
            None if self.assume() => Answer { assumes_zones: true, ..Answer::is(true) },
            None => Answer::about(&location, Err(unknown_zones(&location))),
        }
    }

    fn count(&self, count: &Count, here: &Field<'_>) -> Answer {
        let may_count = |member: &Document| self.may_count_for_any_subject(count, member);
        let sieve = Sieve { count: count.serial, may_count: &may_count };
        let Joined { documents, doubt } =
            self.lookup.sifted(&count.source, here, self.subject, Some(sieve));
        let mut tally = Tally { unbounded: doubt, ..Tally::default() };
        if let Source::Items(path) = &count.source {
            let reached = path.to_items().reach(here, self.subject);
            tally.unbounded = reached.doubt;
            reached.fields.iter().for_each(|item| self.consider(&mut tally, count, item, here));
        }
        for document in documents {
            self.consider(&mut tally, count, &document.root(), here);
            if tally.is_settled(count) {
                break;
            }
        }
        let holds = tally.decide(count);
        // Too many are shown by those that count, and too few by those that do not.
        let is_too_few = tally.certain.len() < *count.wanted.start().max(&1);
        let mut answer = Answer::all(if is_too_few { tally.others } else { tally.counted });
        if !self.cites_fields {
            return Answer { holds, ..answer };
        }
        if let Source::Items(path) | Source::Referred(path) = &count.source {
            answer.evidence.push(path.field(here, self.subject).evidence());
        }
        let related = match &count.source {
            Source::Children(child) => Some(child.as_str()),
            Source::Referrers(referrers) => referrers.resource_type.rsplit('/').next(),
            _ => None,
        };
        let is_lacking = is_too_few && holds.is_ok() && answer.evidence.is_empty();
        answer.evidence.extend(related.filter(|_| is_lacking).map(|it| here.lack_of(it)));
        Answer { holds, ..answer }
    }

    /// What is false of a subject that is not known is false of every subject.
    fn may_count_for_any_subject(&self, count: &Count, member: &Document) -> bool {
        let body = Value::symbol("subject", Cause::new("it may be any", ""), Shape::Any);
        let anything = Document { body, ..self.subject.clone() };
        let evaluator = Evaluator::without_assumptions(self.lookup, self.traits, &anything);
        !count
            .filter
            .iter()
            .any(|it| matches!(evaluator.answer(it, &member.root()).holds, Ok(false)))
    }

    /// Whether a member is among those that a count counts.
    pub fn counts(&self, count: &Count, member: &Field<'_>, here: &Field<'_>) -> Answer {
        let fits = count.filter.as_ref().map(|filter| self.answer(filter, member));
        Answer::all(fits.into_iter().chain([self.is_there(member, here)]))
    }

    fn consider(&self, tally: &mut Tally, count: &Count, member: &Field<'_>, here: &Field<'_>) {
        let fits = self.counts(count, member, here);
        if let Ok(false) = fits.holds {
            return tally.others.push(fits.negated());
        }
        let names = match &count.distinct {
            Some(path) => self.values(tally, path, member),
            None => vec![tally.possible.len().to_string()],
        };
        tally.possible.extend(names.iter().cloned());
        let Err(doubt) = &fits.holds else {
            tally.certain.extend(names);
            return tally.counted.push(fits);
        };
        tally.doubt.get_or_insert_with(|| doubt.clone());
        if member.document.id != here.document.id && member.document.loop_length().is_some() {
            tally.unbounded.get_or_insert_with(|| doubt.clone());
        }
    }

    /// Whether a member that code declares is deployed whenever the subject is.
    pub fn is_there(&self, member: &Field<'_>, here: &Field<'_>) -> Answer {
        let (document, subject) = (member.document, self.subject);
        let marks = [
            (document.condition(), subject.condition()),
            (document.loop_length(), subject.loop_length()),
        ];
        let unshared = marks.into_iter().find_map(|(own, other)| own.filter(|_| own != other));
        match unshared.filter(|_| document.id != here.document.id) {
            Some(mark) => {
                let what = format!("{} may not be deployed", document.id.name());
                Answer::unknown(Doubt::about(what, mark.cause()))
            }
            None => Answer::is(true),
        }
    }

    fn values(&self, tally: &mut Tally, path: &Path, member: &Field<'_>) -> Vec<String> {
        let reached = path.reach(member, self.subject);
        tally.unbounded = tally.unbounded.take().or(reached.doubt);
        let mut values = Vec::new();
        for field in reached.fields {
            match field.found().or_default_to(&Value::null()).and_then(word) {
                Ok(value) => values.push(value),
                Err(cause) => {
                    tally.unnamed += 1;
                    tally.doubt.get_or_insert_with(|| Doubt::from(cause).at(&field.evidence()));
                }
            }
        }
        values
    }
}

/// Why a resource cannot be what an id was meant to name, if it is of another type.
pub fn not_of_type(resource: &Document, expected: &str) -> Option<Doubt> {
    (!resource.id.type_key().eq_ignore_ascii_case(expected)).then(|| {
        let reason =
            format!("{} is referred to, but is not of the type {expected}", resource.id.name());
        Doubt::new(reason, "Correct the id.")
    })
}

/// Why it is not known whether the region at a `location` has zones.
fn unknown_zones(location: &Field<'_>) -> Cause {
    match location.text() {
        Seen::Is(region) => Cause::new(
            format!("azresil does not know whether {region} has zones"),
            "Add the subscription's list of locations to the input, or scan it live.",
        ),
        Seen::Absent => Cause::left_out("location"),
        Seen::Unknown(cause) => cause,
    }
}

impl Tally {
    /// Whether no further member could change the answer.
    fn is_settled(&self, Count { wanted, .. }: &Count) -> bool {
        let least = self.certain.len();
        least > *wanted.end() || least >= *wanted.start() && *wanted.end() == usize::MAX
    }

    /// Decided only if every count that is possible agrees.
    fn decide(&self, Count { wanted, .. }: &Count) -> Result<bool, Doubt> {
        let least = self.certain.len();
        let most =
            self.unbounded.as_ref().map_or(self.possible.len() + self.unnamed, |_| usize::MAX);
        let is_inside = wanted.contains(&least) && wanted.contains(&most);
        let is_outside = most < *wanted.start() || least > *wanted.end();
        match self.doubt.as_ref().or(self.unbounded.as_ref()) {
            Some(doubt) if !is_inside && !is_outside => Err(doubt.clone()),
            _ => Ok(is_inside),
        }
    }
}
