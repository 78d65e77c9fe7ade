//! Risks that someone has accepted, with their reason.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use aho_corasick::AhoCorasick;
use itertools::Itertools;
use jiff::civil::Date;
use serde::Serialize;
use wildmatch::WildMatch;

use crate::assessment::Finding;
use crate::estate::names::Declaration;
use crate::estate::same_word;
use crate::rules::Subject;
use crate::source::{Notice, Span, paths};

#[derive(Serialize)]
pub struct Suppression {
    #[serde(skip)]
    pub rules: Vec<String>,
    #[serde(skip)]
    pub selection: Selection,
    pub reason: String,
    /// The last day on which it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires: Option<Date>,
    /// The file and line where it is written.
    #[serde(skip)]
    pub place: String,
}

pub enum Selection {
    /// All of these must fit.
    Configured {
        /// For the id, the name, the Terraform address or a symbolic name.
        resource: WildMatch,
        target: Option<String>,
        /// For the whole path of the file that declares the resource, or one of its modules.
        file: Option<WildMatch>,
        tags: Vec<(String, String)>,
    },
    /// What is declared in a file at an offset, or in the module there. `None` for a comment that
    /// stands above no such thing.
    Declaration(Option<(String, usize)>),
}

impl Suppression {
    pub(crate) fn target(&self) -> Option<&String> {
        if let Selection::Configured { target, .. } = &self.selection {
            target.as_ref()
        } else {
            None
        }
    }

    pub(crate) fn holds_on(&self, day: Date) -> bool {
        self.expires.is_none_or(|last| day <= last)
    }

    pub(crate) fn covers(&self, finding: &Finding<'_>) -> bool {
        let mut places = finding.declaration().into_iter().flat_map(|it| &it.places);
        self.rules.contains(&finding.rule.id)
            && match &self.selection {
                Selection::Declaration(own) => places.any(|it| Some(it.owned_identity()) == *own),
                Selection::Configured { resource, target, file, tags } => {
                    let path_of =
                        |it: &Span| paths::display(&paths::real(Path::new(&it.file.name)));
                    target
                        .as_ref()
                        .is_none_or(|own| finding.target().is_some_and(|it| same_word(it, own)))
                        && names(finding.subject, finding.declaration(), finding.name())
                            .iter()
                            .any(|name| resource.matches(name))
                        && file
                            .as_ref()
                            .is_none_or(|own| places.any(|it| own.matches(&path_of(it))))
                        && tags.iter().all(|tag| surely_has_tag(finding, tag))
                }
            }
    }

    /// How its warning ends if no finding needs it.
    pub(crate) const MATCHES_NOTHING: &str = "matches no finding; remove it if the risk is gone";

    /// Why its owner should look at it again.
    pub(crate) fn complaint(
        &self,
        day: Date,
        could_match: bool,
        has_matched: bool,
    ) -> Option<Notice> {
        let problem = match self.expires {
            Some(last) if !self.holds_on(day) => format!("expired on {last}"),
            _ if could_match && !has_matched => Self::MATCHES_NOTHING.to_owned(),
            _ => return None,
        };
        let subject = match &self.selection {
            Selection::Configured { resource, .. } => format!(" for {}", resource.pattern()),
            Selection::Declaration(_) => String::new(),
        };
        Some(Notice::new(
            &self.place,
            format_args!("the suppression of {}{subject} {problem}", self.rules.join(", ")),
        ))
    }
}

/// A tag of the resource or of a parent. One that is not known accepts no risk.
fn surely_has_tag(finding: &Finding<'_>, (key, wanted): &(String, String)) -> bool {
    let holders = finding.subject.id().lineage().filter_map(|id| finding.estate.open(&id));
    let mut values = holders.filter_map(|it| it.body.get("tags")?.get(key).cloned());
    values.next().is_some_and(|it| it.as_str().is_some_and(|it| same_word(it, wanted)))
}

/// `shown` is the name that reports give it.
fn names<'a>(
    subject: Subject<'a>,
    declaration: Option<&'a Declaration>,
    shown: &'a str,
) -> Vec<Cow<'a, str>> {
    let own = [subject.id().as_str(), subject.name(), shown].into_iter().chain(subject.address());
    // That of a loop stands for all its turns.
    let symbols = declaration
        .into_iter()
        .flat_map(|it| &it.symbols)
        .flat_map(|it| [Some(it.as_str()), it.split('[').next()]);
    own.chain(symbols.flatten())
        .map(Cow::from)
        .chain(declaration.and_then(Declaration::symbol).map(Cow::from))
        .collect()
}

/// Finds the few suppressions that may cover a subject: by the rarest plain text in each pattern,
/// and by the place of each comment.
pub(crate) struct Sieve {
    texts: AhoCorasick,
    /// The position of the suppression that each text is from.
    owners: Vec<usize>,
    by_place: HashMap<(String, usize), Vec<usize>>,
}

impl Sieve {
    /// It comes before every name, so it stands for a pattern that is all wildcards.
    const START: char = '\n';

    pub fn new(suppressions: &[Suppression]) -> Result<Self, Notice> {
        let (mut texts, mut owners, mut by_place) =
            (Vec::new(), Vec::new(), HashMap::<_, Vec<_>>::new());
        for (at, suppression) in suppressions.iter().enumerate() {
            match &suppression.selection {
                Selection::Configured { resource, .. } => {
                    let plain = resource.pattern_chars().split(|c| matches!(c, '*' | '?'));
                    texts.push(
                        plain
                            .filter(|it| !it.is_empty())
                            .map(|it| lowered(it.iter().copied()))
                            .collect_vec(),
                    );
                    owners.push(at);
                }
                Selection::Declaration(place) => {
                    place.iter().for_each(|it| by_place.entry(it.clone()).or_default().push(at))
                }
            }
        }
        let uses = texts.iter().flatten().counts();
        let rarest = texts.iter().map(|all| {
            all.iter()
                .min_by_key(|it| (uses[it], Reverse(it.len())))
                .cloned()
                .unwrap_or(Self::START.into())
        });
        let texts = AhoCorasick::new(rarest).map_err(|error| Notice::new("suppress", error))?;
        Ok(Self { texts, owners, by_place })
    }

    /// Their positions, in order.
    pub fn candidates(
        &self,
        subject: Subject<'_>,
        declaration: Option<&Declaration>,
        shown: &str,
    ) -> Vec<usize> {
        if self.owners.is_empty() && self.by_place.is_empty() {
            return Vec::new();
        }
        let names = names(subject, declaration, shown);
        let text = lowered(names.iter().flat_map(|it| [Self::START].into_iter().chain(it.chars())));
        let by_text =
            self.texts.find_overlapping_iter(&text).map(|it| self.owners[it.pattern().as_usize()]);
        let places = declaration.into_iter().flat_map(|it| &it.places);
        let by_place =
            places.filter_map(|it| self.by_place.get(&it.owned_identity())).flatten().copied();
        by_text.chain(by_place).sorted().dedup().collect()
    }
}

/// Letter by letter, as patterns are matched.
fn lowered(text: impl Iterator<Item = char>) -> String {
    text.flat_map(char::to_lowercase).collect()
}
