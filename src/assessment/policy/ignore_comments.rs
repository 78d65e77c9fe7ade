//! `azresil:ignore RULE[,RULE] REASON` in a comment above a declaration: a suppression in the code.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::suppression::{Selection, Suppression};
use crate::estate::Estate;
use crate::rules::Catalogue;
use crate::source::{Notice, SourceFile, Span};

const MARK: &str = "azresil:ignore";
const COMMENT_STARTS: [&str; 4] = ["//", "#", "/*", "*"];
/// What a decorator of Bicep may stand above.
const KEYWORDS: [&str; 7] = ["resource ", "module ", "param ", "var ", "output ", "type ", "func "];

/// Those in the files that declare resources. The error is for one without a reason or a known rule.
pub fn read<'a>(
    estates: impl Iterator<Item = &'a Estate>,
    catalogue: &Catalogue,
) -> Result<Vec<Suppression>, Notice> {
    let mut files = BTreeMap::<&str, (&Arc<SourceFile>, Vec<&Span>)>::new();
    for place in estates.flat_map(|it| it.declarations.values()).flat_map(|it| &it.places) {
        files.entry(&place.file.name).or_insert((&place.file, Vec::new())).1.push(place);
    }
    let comments = files.into_values().flat_map(|(file, places)| {
        let marks = memchr::memmem::find_iter(file.text.as_bytes(), MARK);
        marks.filter_map(move |at| {
            suppression(&Span::new(file, at..at + MARK.len()), &places, catalogue)
        })
    });
    comments.collect()
}

/// `None` if the mark is in no comment.
fn suppression(
    mark: &Span,
    declarations: &[&Span],
    catalogue: &Catalogue,
) -> Option<Result<Suppression, Notice>> {
    let (before, after) =
        (mark.file.text.get(..mark.range.start)?, mark.file.text.get(mark.range.end..)?);
    let (line_start, rest) =
        (before.rsplit('\n').next()?, after.lines().next().unwrap_or_default());
    // The `comments` of an ARM resource.
    let is_in_json =
        line_start.trim_end().ends_with('"') && line_start.to_lowercase().contains("\"comments\"");
    let is_comment = COMMENT_STARTS.iter().any(|it| line_start.trim_end().ends_with(it));
    let words = if is_in_json {
        rest.split('"').next()
    } else {
        rest.split("*/").next().filter(|_| is_comment)
    }?;
    let is_below =
        !is_in_json && COMMENT_STARTS.iter().any(|it| line_start.trim_start().starts_with(it));
    let start = match is_below {
        true => mark.range.end + next_declaration(after).unwrap_or(after.len()),
        false => mark.range.start - line_start.trim_start().len(),
    };
    let starts_there = declarations.iter().find(|it| it.range.start == start && !is_in_json);
    let around = || {
        declarations
            .iter()
            .filter(|it| it.range.contains(&mark.range.start))
            .min_by_key(|it| it.range.len())
    };
    let declaration = starts_there.or_else(around).map(|it| it.owned_identity());
    Some(parsed(words, catalogue).map_err(|problem| Notice::at(Some(mark), problem)).map(
        |(rules, reason)| Suppression {
            rules,
            selection: Selection::Declaration(declaration),
            reason,
            expires: None,
            place: mark.location().to_string(),
        },
    ))
}

/// The offset of the first code after the present line, past comments and decorators.
fn next_declaration(text: &str) -> Option<usize> {
    let mut is_in_decorators = false;
    let mut lines = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.trim_start().len(), line.trim_start()))
    });
    lines.next();
    let found = lines.find(|(_, line)| {
        is_in_decorators |= line.starts_with('@');
        match is_in_decorators {
            true => KEYWORDS.iter().any(|it| line.starts_with(it)),
            false => !line.is_empty() && !COMMENT_STARTS.iter().any(|it| line.starts_with(it)),
        }
    });
    Some(found?.0)
}

fn parsed(words: &str, catalogue: &Catalogue) -> Result<(Vec<String>, String), String> {
    let mut words = words.split_whitespace().peekable();
    let mut list = words.next().unwrap_or_default().to_owned();
    while list.ends_with(',')
        && let Some(more) = words.next()
    {
        list += more;
    }
    let ids = list
        .split(',')
        .filter(|it| !it.is_empty())
        .map(|it| catalogue.ids_matching(it).map_err(|error| error.to_string()));
    let (rules, reason) = (ids.flatten_ok().collect::<Result<Vec<_>, _>>()?, words.join(" "));
    match reason.contains(char::is_alphanumeric) {
        true => Ok((rules, reason)),
        false => Err(format!("{MARK} needs a rule and a reason: write `{MARK} RULE REASON`")),
    }
}
