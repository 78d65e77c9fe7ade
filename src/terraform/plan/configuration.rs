//! The modules as they are written: the plan's `configuration`, and the source beside it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use crate::estate::Value;
use crate::source::Span;
use crate::terraform::address::{Address, ResourceName, Step};
use crate::terraform::module::{Module, Modules, joined};
use crate::terraform::syntax;

#[derive(Default)]
pub struct Configured {
    /// The `module` block that calls it.
    pub call: Option<Value>,
    pub outputs: Option<Value>,
    resources: HashMap<ResourceName, Value>,
    children: HashMap<String, Configured>,
    /// A file of it that cannot be read costs only line numbers.
    source: Option<Arc<Module>>,
}

impl Configured {
    pub fn read(module: Option<&Value>, folder: Option<&Path>, modules: &Modules) -> Self {
        let member = |key| module.and_then(|module| module.get(key));
        let resources = member("resources")
            .map_or(&[][..], Value::items)
            .iter()
            .filter_map(|it| Some((Address::parse(it.get_str("address")?)?.resource, it.clone())));
        // Without the caller's files, a folder of the module's name may be anything.
        let source = folder.map(|folder| modules.get(folder)).filter(|it| !it.files.is_empty());
        let calls = member("module_calls").into_iter().flat_map(Value::members);
        let children = calls.map(|(name, call)| {
            let local = call.get_str("source").filter(|path| path.starts_with('.'));
            let folder =
                source.as_ref().zip(local).map(|(caller, path)| joined(&caller.folder, path));
            let child = Self::read(call.get("module"), folder.as_deref(), modules);
            (name.to_owned(), Self { call: Some(call.clone()), ..child })
        });
        Self {
            call: None,
            outputs: member("outputs").cloned(),
            resources: resources.collect(),
            children: children.collect(),
            source,
        }
    }

    /// Its source files, and those of the modules that it calls.
    pub fn files(&self) -> Vec<PathBuf> {
        let own = self.source.iter().flat_map(|it| it.files.iter().cloned());
        own.chain(self.children.values().flat_map(Self::files)).sorted().dedup().collect()
    }

    pub fn at(&self, calls: &[Step]) -> Option<&Self> {
        calls.iter().try_fold(self, |module, call| module.children.get(&call.name))
    }

    pub fn declaration(&self, address: &Address) -> Option<&Value> {
        self.at(&address.module)?.resources.get(&address.resource)
    }

    /// The header of a resource in the source, and then that of each `module` block that it is in.
    pub fn places(&self, address: &Address) -> Vec<Span> {
        let calls = address.module.iter().enumerate().rev().filter_map(|(depth, call)| {
            self.at(address.module.get(..depth)?)?.source.as_ref()?.declared("module", &call.name)
        });
        self.block(address).into_iter().chain(calls).map(|it| it.head.clone()).collect()
    }

    pub fn block(&self, address: &Address) -> Option<&syntax::Block> {
        let ResourceName { is_data, kind, name } = &address.resource;
        let source = self.at(&address.module)?.source.as_ref().filter(|_| !is_data)?;
        source.declared("resource", &format!("{kind}.{name}"))
    }
}
