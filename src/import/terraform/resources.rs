//! Puts a module's resources in the inventory, and those of the modules that it calls.

use super::blocks::{Copies, Shape};
use super::module::Module;
use super::tree::{File, labels, local_source, source};
use super::{arguments, provider, registry};
use crate::import::dialect::Dialect;
use crate::import::inventory::{Inventory, ResourceType};
use crate::import::lack::Lack;
use crate::import::names;
use hcl::Body;
use serde_json::Value;

impl<'a> Module<'a> {
    pub fn collect(&self, file: &File<'a>, inventory: &mut Inventory) {
        for block in file.body.blocks() {
            if self.budget.is_spent() || inventory.is_overfull() {
                return;
            }
            // For each block, as a call leaves it at a file of its module.
            inventory.source.declared_in = Some(file.position);
            match (block.identifier(), labels(block).as_slice()) {
                ("resource", &[kind, name]) => self.collect_resource(kind, name, &block.body, inventory),
                ("module", &[name]) => self.collect_call(file, name, &block.body, inventory),
                _ => {}
            }
        }
    }

    fn collect_resource(&self, kind: &str, name: &str, body: &Body, inventory: &mut Inventory) {
        let Some(resource_type) = ResourceType::named(kind) else { return };
        let copies = self.copies(body);
        if matches!(resource_type, ResourceType::Service | ResourceType::Express) {
            note_losses(&copies, name, inventory);
        }
        for copy in copies.each.iter().take_while(|_| !self.budget.is_spent()) {
            let mut fields = self.body(body, &copy.scope);
            if resource_type == ResourceType::Service {
                provider::add_defaults(self.tree, &self.root.directory, &mut fields);
            }
            inventory.add(
                resource_type,
                Dialect::Terraform,
                &format!("{}{kind}.{name}{}", self.prefix, copy.suffix),
                fields,
            );
        }
    }

    fn collect_call(&self, file: &File, name: &str, call: &'a Body, inventory: &mut Inventory) {
        match local_source(&self.directory, call) {
            Some(directory) if !self.tree.files(&directory).is_empty() => {
                for stray in arguments::strays(self.tree, &directory, call) {
                    inventory.lack(Lack::Variable {
                        file: names::scrub(&file.name),
                        module: names::label(name),
                        argument: names::label(stray.argument),
                        nearest: names::label(stray.nearest),
                    });
                }
            }
            _ if registry::makes_resources(call) => {}
            Some(_) => {
                let callers = [names::scrub(&file.name)].into();
                let sources = [names::label(source(call).trim_end_matches('/'))].into();
                return inventory.lack(Lack::LocalModules { callers, sources });
            }
            None => {
                let hints = ["ecs", "service", "fargate"];
                let may_serve = hints.iter().any(|word| source(call).contains(word) || name.contains(word));
                if may_serve && !registry::is_known(call) {
                    inventory.lack(Lack::RemoteModules([names::label(name)].into()));
                }
                return;
            }
        }
        let own = format!("module.{name}");
        let copies = self.copies(call);
        let services_before = inventory.all(ResourceType::Service).count();
        for copy in copies.each.iter().take_while(|_| !self.budget.is_spent()) {
            match self.instance(&own, call, copy) {
                Some(module) => drop(self.budget.spend(|| {
                    self.tree.files(&module.directory).iter().for_each(|file| module.collect(file, inventory));
                    Value::Null
                })),
                None => {
                    let address = format!("{}{own}{}", self.prefix, copy.suffix);
                    registry::collect(call, &address, &self.body(call, &copy.scope), inventory);
                }
            }
        }
        let would_serve = registry::makes_services(call)
            || local_source(&self.directory, call).is_some_and(|each| self.tree.has_service(&each));
        if would_serve || inventory.all(ResourceType::Service).count() > services_before {
            note_losses(&copies, name, inventory);
        }
    }
}

/// Says so where a service's block gives no copy, or perhaps the wrong number.
fn note_losses(copies: &Copies, name: &str, inventory: &mut Inventory) {
    let service = names::label(name);
    match &copies.doubt {
        None if copies.each.is_empty() => inventory.switch_off(name),
        None => {}
        Some(doubt) if copies.shape == Shape::Unknown && copies.is_switch => {
            inventory.lack(Lack::Switch { service, variable: doubt.clone() });
        }
        Some(doubt) => inventory.lack(Lack::Copies { service, variable: doubt.clone() }),
    }
}
