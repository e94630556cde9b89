//! Terraform's JSON: a plan, a state, or configuration in JSON syntax.

use crate::import::dialect::Dialect;
use crate::import::inventory::{Inventory, ResourceType};
use crate::import::kind::plain;
use crate::import::node::Node;
use crate::import::unknown;
use serde_json::Value;

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Gives whether the document is Terraform's.
pub fn collect(document: &Value, inventory: &mut Inventory) -> bool {
    let mut add = |resource: &Value, address: &str, body: Value| {
        if let Some(resource_type) = resource["type"].as_str().and_then(ResourceType::named)
            && resource["mode"] != "data"
        {
            inventory.add(resource_type, Dialect::Terraform, address, body);
        }
    };
    let values = document.get("planned_values").or(document.get("values")).and_then(|values| values.get("root_module"));
    if values.is_some() || document.get("resource_changes").is_some() {
        let mut resources = Vec::new();
        match values {
            Some(root) => planned(root, &mut resources),
            None => resources.extend(list(&document["resource_changes"]).map(|each| (each, &each["change"]["after"]))),
        }
        for (resource, values) in resources.into_iter().filter(|(_, values)| values.is_object()) {
            let address = plain(&resource["address"]);
            let mut body = values.clone();
            if let Some((module, expressions)) = configured(&document["configuration"]["root_module"], &address) {
                mark_references(&mut body, expressions, module);
            }
            add(resource, &address, body);
        }
    } else if document.get("terraform_version").is_some() {
        for resource in list(&document["resources"]) {
            list(&resource["instances"]).for_each(|each| add(resource, "", each["attributes"].clone()));
        }
    } else if document["resource"].is_object() {
        for (kind, resources) in Node::new(&document["resource"]).entries() {
            for (name, body) in resources.entries() {
                add(&serde_json::json!({ "type": kind }), &format!("{kind}.{name}"), body.value.clone());
            }
        }
    } else {
        return false;
    }
    true
}

fn planned<'a>(module: &'a Value, resources: &mut Vec<(&'a Value, &'a Value)>) {
    resources.extend(list(&module["resources"]).map(|resource| (resource, &resource["values"])));
    list(&module["child_modules"]).for_each(|child| planned(child, resources));
}

/// The start of the address that names the resource's module, and the expressions that it was written with.
fn configured<'a>(root: &'a Value, address: &'a str) -> Option<(&'a str, &'a Value)> {
    let mut module = root;
    let mut rest = address;
    while let Some(call) = rest.strip_prefix("module.") {
        let (name, after) = call.split_at(call.find(['.', '['])?);
        module = &module["module_calls"][name]["module"];
        rest = after.strip_prefix('.').or_else(|| Some(after.split_once("].")?.1))?;
    }
    let own = rest.split('[').next()?;
    let resource = list(&module["resources"]).find(|resource| resource["address"] == own)?;
    Some((&address[..address.len() - rest.len()], &resource["expressions"]))
}

/// A plan leaves out what is known only after apply. Its configuration says what that refers to.
fn mark_references(body: &mut Value, expressions: &Value, module: &str) {
    let Some(fields) = body.as_object_mut() else { return };
    for (name, expression) in expressions.as_object().into_iter().flatten() {
        match (fields.get_mut(name), expression) {
            (Some(Value::Array(blocks)), Value::Array(written)) => {
                blocks.iter_mut().zip(written).for_each(|(block, written)| mark_references(block, written, module));
            }
            (None, _) if expression.get("constant_value").is_none() && expression.is_object() => {
                let mark = |reference| unknown::mark(&format!("{module}{}", plain(reference)));
                let marks: String = list(&expression["references"]).map(mark).collect();
                fields.insert(name.clone(), if marks.is_empty() { unknown::value(name) } else { marks.into() });
            }
            _ => {}
        }
    }
}
