//! Reads one file with the reader for its kind.

use std::sync::Arc;

use super::export::{Export, rest_reply};
use super::kind::{self, Kind};
use super::reading::Reading;
use super::sign::Sign;
use super::{template, what_if};
use crate::estate::snapshot::Snapshot;
use crate::estate::{Json, MOST_ENTRIES, ResourceId, SyntaxError, json};
use crate::source::{Candidate, Notice, SourceFile};
use crate::template::Code;
use crate::{bicep, terraform};

pub enum Content {
    Code(Box<Code>),
    Parameters,
    Snapshot(Snapshot),
    Export(Export),
    /// One of our own reports, which often lie beside the inputs.
    Report,
    Foreign,
    /// Ours, but unusable; with the resources that it names.
    Broken(Notice, Vec<ResourceId>),
    /// Unusable, and not surely ours: an error if it is named, a gap or a warning in a folder.
    Stray(Notice, Sign),
}

impl Content {
    /// Of a file that cannot be used. `sign` is what its text shows, short of certainty.
    fn unusable(candidate: &Candidate, text: &str, problem: Notice, sign: Sign) -> Self {
        match kind::seems_ours(text) {
            true => Self::Broken(problem, kind::ids_in(text)),
            false => Self::Stray(problem, sign.max(Sign::of_name(&candidate.path))),
        }
    }

    /// Of a file that is not JSON, with the cause where the text shows one.
    fn not_json(candidate: &Candidate, file: &SourceFile, error: SyntaxError) -> Self {
        let said = |message| Notice::new(&file.name, message);
        let (problem, sign) = if kind::is_csv(&candidate.path, &file.text) {
            let message = "is CSV, which is not read; in place of the portal's list, export JSON \
                           with `az graph query -q resources --first 1000`";
            (said(message), Sign::None)
        } else if kind::is_cli_error(&file.text) && !kind::seems_ours(&file.text) {
            // Not quoted: the message of a failed validation may repeat a parameter's value.
            let message = "holds an `ERROR:` message, not JSON; the command that wrote it failed";
            (said(message), Sign::Strong)
        } else if file.text.trim_start().starts_with("WARNING:") {
            (said("starts with a `WARNING:`; save only the command's standard output"), Sign::Weak)
        } else {
            (error.into(), kind::sign_in_broken(&file.text))
        };
        Self::unusable(candidate, &file.text, problem, sign)
    }

    /// Adds a warning about the file, unless that is none of ours.
    fn with_warning(mut self, warning: Option<Notice>) -> Self {
        match &mut self {
            Self::Code(code) => code.expansion.warnings.extend(warning),
            Self::Snapshot(snapshot) => snapshot.warnings.extend(warning),
            Self::Export(export) => export.warnings.extend(warning),
            _ => {}
        }
        self
    }
}

impl Reading<'_> {
    pub fn content(&self, candidate: &Candidate) -> Result<Content, Notice> {
        if bicep::is_bicep(&candidate.path) {
            return self.bicep_content(candidate);
        }
        if candidate.path.is_dir() {
            let (entry, modules) = (self.entry(candidate), &self.caches.terraform);
            let code =
                terraform::source::expand(entry, candidate, modules, self.options, self.paths)?;
            return Ok(Content::Code(Box::new(code)));
        }
        if let Some(advice) = terraform::advice(candidate) {
            return Err(advice);
        }
        let decoded = candidate.read()?;
        if let Err(problem) = decoded.check_is_text() {
            return Ok(Content::unusable(candidate, &decoded.file.text, problem, Sign::None));
        }
        what_if::refuse_listing(&decoded.file.name, &decoded.file.text)?;
        let content = match Json::documents(&decoded.file) {
            Err(error) => Content::not_json(candidate, &decoded.file, error),
            Ok(documents) => match rest_reply::unwrapped(&decoded.file, &documents) {
                Some(file) => self.json(candidate, &file, &Json::documents(&file)?)?,
                None => self.json(candidate, &decoded.file, &documents)?,
            },
        };
        Ok(content.with_warning(decoded.warning()))
    }

    fn bicep_content(&self, candidate: &Candidate) -> Result<Content, Notice> {
        if let Some(environment) = bicep::template_reading(candidate)? {
            return self.content(&environment);
        }
        let lowered = bicep::template(&self.bicep(), self.options, candidate)?;
        Ok(Content::Code(Box::new(template::expand(self, candidate, lowered)?)))
    }

    fn json(
        &self,
        candidate: &Candidate,
        file: &Arc<SourceFile>,
        documents: &[Json],
    ) -> Result<Content, Notice> {
        let name_sign = Sign::of_name(&candidate.path);
        if documents.is_empty() {
            return Ok(Content::Stray(Notice::new(&file.name, "is empty"), name_sign));
        }
        let outline = documents.first().and_then(Json::outline);
        if let Some(outline) = &outline {
            match Kind::from_outline(outline) {
                Kind::Template => {
                    let template = json::single_value(file, documents)?;
                    return Ok(Content::Code(Box::new(template::expand(
                        self, candidate, template,
                    )?)));
                }
                Kind::Snapshot => {
                    return match documents.get(1) {
                        Some(more) => Err(Notice::at(
                            more.span(),
                            "more JSON follows the snapshot; give each a file of its own",
                        )),
                        None => Snapshot::read(&file.name, outline).map(Content::Snapshot),
                    };
                }
                Kind::WhatIf => {
                    let result = json::single_value(file, documents)?;
                    let code = what_if::read(&file.name, &result, self.entry(candidate))?;
                    return Ok(Content::Code(Box::new(code)));
                }
                Kind::Plan => {
                    if let Some(more) = documents.get(1) {
                        let message = "more JSON follows the plan; give each a file of its own";
                        return Err(Notice::at(more.span(), message));
                    }
                    let code = terraform::plan::expand(
                        self.entry(candidate),
                        self.options,
                        candidate,
                        outline,
                        &self.caches.terraform,
                    )?;
                    return Ok(Content::Code(Box::new(code)));
                }
                Kind::State if candidate.is_named => {
                    return terraform::plan::read_state(&file.name, outline).map(Content::Snapshot);
                }
                Kind::State => {
                    let message = "is Terraform state, which is read only if it is named";
                    return Ok(Content::Stray(Notice::new(&file.name, message), Sign::None));
                }
                Kind::Parameters => return Ok(Content::Parameters),
                Kind::Unsupported(advice) => return Err(Notice::new(&file.name, advice)),
                Kind::Report => return Ok(Content::Report),
                Kind::Other => {}
            }
        }
        Ok(match Export::read(documents, outline) {
            Ok(Some(export)) => Content::Export(export),
            Ok(None) if kind::hides_ours(&file.text) => {
                let message = "holds resources or facts in a shape that is not read; give them as a plain array";
                Content::Stray(Notice::new(&file.name, message), name_sign)
            }
            Ok(None) => Content::Foreign,
            Err(problem) if kind::seems_ours(&file.text) => return Err(problem),
            // Somebody's data, which may be past a limit of ours.
            Err(excess) if file.text.len() > MOST_ENTRIES => Content::Stray(excess, name_sign),
            Err(problem) => {
                Content::Stray(problem, kind::sign_in_rejected(&file.text).max(name_sign))
            }
        })
    }
}
