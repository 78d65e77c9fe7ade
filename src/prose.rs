//! Small pieces of English for messages.

use std::fmt::Display;

use itertools::Itertools;

/// `1 pool`, `2 pools`.
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// `a, b and c`, with a long list folded into `and 12 more`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut list = Listed::default();
    items.into_iter().for_each(|item| list.add(|| item));
    list.in_words(ToString::to_string)
}

/// A list for a sentence. It keeps only the items that are named there, and counts the others.
pub struct Listed<T> {
    shown: Vec<T>,
    others: usize,
}

impl<T> Default for Listed<T> {
    fn default() -> Self {
        Self { shown: Vec::new(), others: 0 }
    }
}

impl<T> Listed<T> {
    const MOST_SHOWN: usize = 5;

    pub fn add(&mut self, make: impl FnOnce() -> T) {
        if self.shown.len() < Self::MOST_SHOWN { self.shown.push(make()) } else { self.others += 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn in_words(&self, name: impl Fn(&T) -> String) -> String {
        let mut names = self.shown.iter().map(name).collect_vec();
        let last = match self.others {
            0 => names.pop().unwrap_or_default(),
            others => format!("{others} more"),
        };
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }
}

/// `storage accounts` for `storageAccounts`.
pub fn in_words(camel_case: &str) -> String {
    let spaced = |sign: char| [sign.is_uppercase().then_some(' '), Some(sign.to_ascii_lowercase())];
    camel_case.chars().flat_map(spaced).flatten().collect()
}
