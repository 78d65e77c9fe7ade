//! Turns `.tf.json` and `.tfvars.json` into our tree.
//!
//! Only a provider's schema tells a nested block from an attribute. Both are read as attributes,
//! whose objects the mapping takes for blocks.

use std::sync::Arc;

use super::{Attribute, Block, Body, Expression, Purpose, native};
use crate::estate::Value;
use crate::source::{Notice, SourceFile, Span};

/// How many labels each kind of block at the top of a file has.
const TOP_BLOCKS: &[(&str, usize)] = &[
    ("data", 2),
    ("ephemeral", 2),
    ("locals", 0),
    ("module", 1),
    ("output", 1),
    ("provider", 1),
    ("resource", 2),
    ("terraform", 0),
    ("variable", 1),
];
const NESTED_BLOCKS: &[(&str, usize)] =
    &[("backend", 1), ("cloud", 0), ("content", 0), ("dynamic", 1), ("required_providers", 0)];
const COMMENT: &str = "//";

pub fn body(root: &Value, file: &Arc<SourceFile>, purpose: Purpose) -> Result<Body, Notice> {
    if root.as_object().is_none() {
        return Err(Notice::new(&file.name, "must be a JSON object"));
    }
    let (reader, mut body) = (Reader { start: Span::new(file, 0..0) }, Body::default());
    for (key, member) in members(root) {
        match TOP_BLOCKS.iter().find(|(kind, _)| *kind == key) {
            _ if purpose == Purpose::Variables => {
                body.attributes.insert(key.to_owned(), reader.attribute(member, Strings::Text)?);
            }
            Some((_, labels)) => reader.add_blocks(&mut body, key, &[], *labels, member)?,
            None => {}
        }
    }
    Ok(body)
}

fn members(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    object.members().filter(|(key, _)| *key != COMMENT)
}

/// How the strings of a value are read.
#[derive(Clone, Copy)]
enum Strings {
    Text,
    Templates,
    Expressions,
}

struct Reader {
    start: Span,
}

impl Reader {
    fn span(&self, value: &Value) -> Span {
        value.span.clone().unwrap_or_else(|| self.start.clone())
    }

    /// Each level of objects gives a label, and a list gives several blocks.
    fn add_blocks(
        &self,
        into: &mut Body,
        kind: &str,
        labels: &[String],
        labels_left: usize,
        value: &Value,
    ) -> Result<(), Notice> {
        if let Some(items) = value.as_array() {
            return items
                .iter()
                .try_for_each(|it| self.add_blocks(into, kind, labels, labels_left, it));
        }
        if value.as_object().is_none() {
            return Err(Notice::at(
                value.span.as_ref(),
                format_args!("`{kind}` must hold objects"),
            ));
        }
        if let Some(left) = labels_left.checked_sub(1) {
            return members(value).try_for_each(|(label, inner)| {
                self.add_blocks(into, kind, &[labels, &[label.to_owned()]].concat(), left, inner)
            });
        }
        let (head, body) = (self.span(value).key_only(), self.body(kind, value)?);
        into.blocks.push(Block { kind: kind.to_owned(), labels: labels.to_vec(), head, body });
        Ok(())
    }

    fn body(&self, kind: &str, object: &Value) -> Result<Body, Notice> {
        let mut body = Body::default();
        for (key, member) in members(object) {
            let may_nest = match key {
                "dynamic" => !["locals", "module"].contains(&kind),
                "content" => kind == "dynamic",
                _ => kind == "terraform",
            };
            let strings = match (kind, key) {
                ("variable", "type") | ("dynamic", "iterator") => Strings::Expressions,
                ("resource" | "data", "provider") | ("module", "providers") => Strings::Expressions,
                ("variable", _) => Strings::Text,
                _ => Strings::Templates,
            };
            let is_provider_block = ["resource", "data", "content", "block"].contains(&kind);
            match NESTED_BLOCKS.iter().find(|(nested, _)| may_nest && *nested == key) {
                Some((_, labels)) => self.add_blocks(&mut body, key, &[], *labels, member)?,
                None if is_provider_block && holds_dynamic(member) => {
                    for block in member.as_array().unwrap_or(std::slice::from_ref(member)) {
                        let (head, inner) =
                            (self.span(block).key_only(), self.body("block", block)?);
                        body.blocks.push(Block {
                            kind: key.to_owned(),
                            labels: Vec::new(),
                            head,
                            body: inner,
                        });
                    }
                }
                None => {
                    _ = body.attributes.insert(key.to_owned(), self.attribute(member, strings)?)
                }
            }
        }
        Ok(body)
    }

    fn attribute(&self, value: &Value, strings: Strings) -> Result<Attribute, Notice> {
        let whole = self.span(value);
        Ok(Attribute::new(self.expression(value, strings)?, whole.key_only(), whole))
    }

    fn expression(&self, value: &Value, strings: Strings) -> Result<Expression, Notice> {
        let place = self.span(value).key_only();
        let string = |text: &str| {
            let parsed = match strings {
                Strings::Text => Some(Expression::Literal(text.into())),
                Strings::Templates => native::template(text, &place),
                Strings::Expressions => native::expression(text, &place),
            };
            parsed.ok_or_else(|| {
                Notice::at(Some(&place), "this text is not valid in Terraform's language")
            })
        };
        if let Some(items) = value.as_array() {
            let items = items.iter().map(|item| self.expression(item, strings));
            return items.collect::<Result<_, _>>().map(Expression::Array);
        }
        if value.as_object().is_some() {
            let members = members(value)
                .map(|(key, member)| Ok((string(key)?, self.attribute(member, strings)?)));
            return members.collect::<Result<_, _>>().map(Expression::Object);
        }
        value.as_str().map_or_else(|| Ok(Expression::Literal(value.clone().at(None))), string)
    }
}

/// Whether a `dynamic` block lies in a value, which is then a block itself.
fn holds_dynamic(value: &Value) -> bool {
    let is_dynamic = |it: &Value| it.members().any(|(_, block)| block.get("for_each").is_some());
    value.items().iter().any(holds_dynamic)
        || value
            .members()
            .any(|(key, member)| key == "dynamic" && is_dynamic(member) || holds_dynamic(member))
}
