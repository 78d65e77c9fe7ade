//! Evaluates `resource` and `data` blocks.

use std::rc::Rc;

use itertools::Itertools;

use super::context::Context;
use super::instances::{Instances, checked_length};
use super::values;
use crate::estate::{Cause, Document, Members, Mention, Shape, Value};
use crate::source::Span;
use crate::template::run::{Evaluated, Fault};
use crate::template::symbols::{self, concatenated};
use crate::terraform::block::{self, Block, Marks, after_apply, symbol_name};
use crate::terraform::ids::RESOURCE_GROUP;
use crate::terraform::syntax::{self, Body};

/// These steer Terraform, and are no part of a resource.
const META_ARGUMENTS: &[&str] = &[
    "connection",
    "count",
    "depends_on",
    "for_each",
    "lifecycle",
    "provider",
    "provisioner",
    "timeouts",
];

/// The provider holds these as text, though people write them as numbers.
const ZONES: &[&str] = &["availability_zone", "availability_zones", "zone", "zones"];

/// Each of these attributes of a `random_*` resource is text that is not empty.
const RANDOM_TEXTS: &[&str] = &["b64_url", "dec", "hex", "id", "result"];

impl Context<'_> {
    pub fn instances_of(&self, declared: &syntax::Block) -> Evaluated<Rc<Instances<Block>>> {
        let name = declared.labels.join(".");
        let name = if declared.kind == "data" { format!("data.{name}") } else { name };
        self.once(&self.scope.resources, &name, |context| {
            Rc::new(context.repeated(declared, &name, |address, repetition, marks| {
                context.repeating(&repetition).instance(declared, address, marks)
            }))
        })
    }

    fn instance(&self, declared: &syntax::Block, address: String, marks: Marks) -> Block {
        let (root, kind) =
            (self.evaluator.root, declared.labels.first().cloned().unwrap_or_default());
        let is_data = declared.kind == "data";
        let mut values = self.body(&declared.body, META_ARGUMENTS).at(Some(declared.head.clone()));
        for (path, default) in
            root.mapping.defaults(&kind, root.provider_version).into_iter().filter(|_| !is_data)
        {
            values = with_default(&values, path, &default.0);
        }
        let mut block = Block {
            arm_type: block::arm_type(root.mapping, &kind, values.get("type")),
            id: Value::null(),
            subscription: self.subscription_of(declared),
            address,
            kind,
            is_data,
            values,
            marks,
            places: [declared.head.clone()].into_iter().chain(self.callers()).collect(),
        };
        if let Some(arm_type) = &block.arm_type {
            let stated = Some(block.get("resource_id"))
                .filter(|it| block.kind.starts_with("azapi_") && !it.is_null());
            block.id = stated.unwrap_or_else(|| {
                block.naming(|it| it.id(root.mapping.types.get(&block.kind), arm_type))
            });
        }
        let values = self.opened(&block);
        // A large value costs its size again when the mapping reads it.
        let values = self
            .run()
            .spend(values.size())
            .map_or_else(|fault| self.failed(&declared.head, fault), |()| values);
        Block { values, ..block }
    }

    /// The headers of the `module` blocks that lead here, from the inside out.
    fn callers(&self) -> Vec<Span> {
        let Some(caller) = &self.scope.caller else { return Vec::new() };
        let outer = self.evaluator.context(caller.scope);
        let call = outer.scope.module.declared("module", &caller.name).map(|it| it.head.clone());
        call.into_iter().chain(outer.callers()).collect()
    }

    fn body(&self, body: &Body, left_out: &[&str]) -> Value {
        let attributes =
            body.attributes.iter().filter(|(name, _)| !left_out.contains(&name.as_str()));
        let attributes = attributes.map(|(name, attribute)| {
            let value = self.attribute(attribute);
            (
                name.into(),
                if ZONES.contains(&name.as_str()) { zones_as_text(&value) } else { value },
            )
        });
        let mut members: Members = attributes.collect();
        let kinds = body.blocks.iter().map(syntax::Block::generated_kind).unique();
        for kind in kinds.filter(|kind| !left_out.contains(kind)) {
            let written = body.blocks.iter().filter(|it| it.generated_kind() == kind).collect_vec();
            let made: Result<Vec<_>, _> =
                written.iter().map(|it| self.nested(it)).flatten_ok().collect();
            // In JSON the blocks of a kind that are not dynamic are an attribute.
            let stated = members.get(kind).map_or(Ok(Vec::new()), block::blocks);
            let all = stated.and_then(|stated| Ok(Value::array(stated.into_iter().chain(made?))));
            let place = written.first().map(|it| it.head.clone());
            members.insert(kind.into(), all.unwrap_or_else(|unknown| unknown).at(place));
        }
        members.into()
    }

    /// The blocks that one written block makes, or else the unknown value that stands for them.
    fn nested(&self, written: &syntax::Block) -> Result<Vec<Value>, Value> {
        // The mark tells a block from a value, until the resource has an id to open it with.
        let made = |context: &Self, body| {
            context
                .body(body, &[])
                .with(Document::ABSENT, Value::null())
                .at(Some(written.head.clone()))
        };
        if !written.is_dynamic() {
            return Ok(vec![made(self, &written.body)]);
        }
        let collection =
            written.body.attributes.get("for_each").map_or(Value::null(), |it| self.attribute(it));
        let entries = values::entries(&collection).and_then(|entries| {
            checked_length(i64::try_from(entries.len()).unwrap_or(i64::MAX))?;
            self.run().spend(entries.len() * size_of::<Value>()).map(|()| entries)
        });
        let entries = entries.map_err(|fault| match fault {
            Fault::Undecided => symbols::derived(
                written.generated_kind(),
                std::slice::from_ref(&collection),
                Shape::Any,
            ),
            fault => self.failed(&written.head, fault),
        })?;
        let iterator = written.body.get("iterator").and_then(|it| it.names()?.first().copied());
        let iterator = iterator.unwrap_or(written.generated_kind());
        let turns = entries.into_iter().map(|(key, value)| {
            self.with(iterator, Value::object([("key", key), ("value", value)]))
        });
        let contents = turns.cartesian_product(written.body.blocks_of("content").collect_vec());
        Ok(contents.map(|(turn, content)| made(&turn, &content.body)).collect())
    }

    /// Its values as others see them: with its id, and with an unknown value for all that it does not state.
    fn opened(&self, block: &Block) -> Value {
        let mapping = self.evaluator.root.mapping;
        let with_ids = block.values.map_parts(|kind, nested| {
            let part =
                kind.and_then(|it| mapping.block_ids.get(it)).filter(|_| !block.id.is_null());
            let Some(part) = part.filter(|_| nested.as_array().is_some()) else {
                return nested.clone();
            };
            nested.map_parts(|_, inner| match inner.get("name") {
                Some(name) => {
                    inner.with("id", concatenated([&block.id, &format!("/{part}/").into(), name]))
                }
                None => inner.clone(),
            })
        });
        let known = self.known_of(block).into_iter().filter(|(key, _)| block.get(key).is_null());
        known.fold(opened(&with_ids, &block.address, block), |values, (key, value)| {
            values.with(key, value)
        })
    }

    /// What is known of the attributes that the code does not state.
    fn known_of(&self, block: &Block) -> Vec<(&'static str, Value)> {
        let text = |key: &'static str| {
            (key, after_apply(&format!("{}.{key}", block.address), Shape::NotEmpty))
        };
        let location = self.evaluator.root.options.location.as_deref();
        match block.kind.as_str() {
            "azurerm_client_config" | "azapi_client_config" => {
                vec![("subscription_id", block.subscription.clone())]
            }
            "azurerm_subscription" if block.is_data => {
                let own = Some(block.get("subscription_id"))
                    .filter(|it| !it.is_null())
                    .unwrap_or(block.subscription.clone());
                vec![
                    ("id", concatenated([&"/subscriptions/".into(), &own])),
                    ("subscription_id", own),
                ]
            }
            "random_integer" | "random_shuffle" => Vec::new(),
            kind if kind.starts_with("random_") => RANDOM_TEXTS.iter().copied().map(text).collect(),
            kind if self.evaluator.root.mapping.types.get(kind).is_some_and(|it| it.id_is_url) => {
                let (key, url) = text("id");
                vec![(key, url.mentioning(vec![Mention::Resource(block.resource_id())]))]
            }
            _ if block.id.is_null() => vec![text("id")],
            _ if block.is_data && block.is_of_type(RESOURCE_GROUP) => [("id", block.id.clone())]
                .into_iter()
                .chain(location.map(|it| ("location", it.into())))
                .collect(),
            _ => vec![("id", block.id.clone())],
        }
    }
}

fn read_from_azure(path: &str) -> Value {
    let cause = Cause::new(
        format!("{path} is read only when Terraform plans"),
        "Scan a plan, or state the value in the code.",
    );
    Value::symbol(&symbol_name(path), cause, Shape::NotNull)
}

/// Gives a block, and those in it, the unknown value for what they do not state.
fn opened(values: &Value, path: &str, resource: &Block) -> Value {
    let inner = values.map_parts(|kind, nested| {
        let is_block = |it: &Value| values::rest_of(it).is_some_and(Value::is_null);
        let mut at = 0usize..;
        let changed = nested.revised(|_, item| {
            let path = format!("{path}.{}.{}", kind?, at.next()?);
            is_block(item).then(|| opened(item, &path, resource))
        });
        changed.unwrap_or_else(|| nested.clone())
    });
    let rest =
        if resource.is_data { read_from_azure(path) } else { after_apply(path, Shape::NotNull) };
    let mention = resource.arm_type.as_ref().map(|_| Mention::Resource(resource.resource_id()));
    inner.with(Document::ABSENT, rest.mentioning(Vec::from_iter(mention)))
}

fn zones_as_text(zones: &Value) -> Value {
    match zones.as_array() {
        Some(_) => zones.map_parts(|_, zone| zones_as_text(zone)),
        None => values::as_text(zones).unwrap_or_else(|_| zones.clone()),
    }
}

/// Sets an attribute in each block on a path that leaves it out.
fn with_default(block: &Value, path: &str, default: &Value) -> Value {
    match (path.split_once('.'), block.as_object()) {
        _ if block.as_array().is_some() => {
            block.map_parts(|_, item| with_default(item, path, default))
        }
        (Some((kind, rest)), Some(members)) if let Some(nested) = members.get(kind) => {
            block.with(kind, with_default(nested, rest, default))
        }
        (None, Some(members))
            if !default.is_null() && members.get(path).is_none_or(Value::is_null) =>
        {
            block.with(path, default.clone())
        }
        _ => block.clone(),
    }
}
