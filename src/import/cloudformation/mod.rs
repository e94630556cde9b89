//! CloudFormation templates, and so CDK's output. Each is a stack of its own, unless another nests it.

mod constraints;
mod stack;

use super::budget::Budget;
use super::inventory::{Inventory, Source};
use super::paths;
use super::template::{Parameters, Template, is_stack, resources};
use super::variables::{Setting, Tool, Variables};
use crate::say;
use serde_json::Value;
use stack::{Account, Stack};
use std::collections::BTreeSet;

pub fn declares(templates: &[Template], parameter: &str) -> bool {
    templates.iter().any(|template| template.document["Parameters"].get(parameter).is_some())
}

/// Those that no other nests. One that was given twice counts once.
fn tops<'a>(templates: &[Template<'a>]) -> Vec<Template<'a>> {
    let mut nested = BTreeSet::new();
    for template in templates {
        let stacks =
            resources(template.document).into_iter().flat_map(|all| all.values()).filter(|each| is_stack(each));
        nested.extend(stacks.filter_map(|stack| template.nested(stack, templates)).map(|each| each.position));
    }
    let mut tops: Vec<Template> = Vec::new();
    for template in templates.iter().filter(|each| !nested.contains(&each.position)) {
        if tops.iter().all(|earlier| earlier.document != template.document) {
            tops.push(*template);
        }
    }
    tops
}

/// Gives the names of the parameters that were asked for.
pub fn collect(
    templates: &[Template],
    variables: &Variables,
    budget: &Budget,
    inventory: &mut Inventory,
) -> BTreeSet<String> {
    let tops = tops(templates);
    let directories: Vec<String> = tops.iter().map(|template| paths::directory(template.name)).collect();
    let directories: Vec<&str> = directories.iter().map(String::as_str).collect();
    let mut stacks = Vec::new();
    for (template, directory) in tops.iter().zip(&directories) {
        let settings =
            variables.settle(Tool::CloudFormation, directory, &directories, &mut |note| inventory.note_reading(note));
        let given: Parameters = settings.into_iter().map(|(name, setting)| (name, value_of(setting))).collect();
        stacks.push((*template, given, inventory.new_scope(template.stem())));
    }
    let mut account = Account::new(templates, budget);
    let exports =
        stacks.iter().flat_map(|(template, given, scope)| Stack::top(*template, given, *scope, &account).exports());
    let exports = exports.collect();
    account.exports = exports;
    account.asked_for.take();
    account.refusal.take();
    for (template, given, scope) in &stacks {
        inventory.source = Source { scope: *scope, position: template.position, ..Source::default() };
        Stack::top(*template, given, *scope, &account).collect(inventory);
    }
    inventory.refusal = inventory.refusal.take().or(account.refusal.take());
    inventory.defaults.merge(account.top_defaults.take());
    if account.used_defaults.get() {
        inventory.note_reading(say!("import.parameter_defaults"));
    }
    account.asked_for.take()
}

fn value_of(setting: Setting) -> Value {
    match setting {
        Setting::Text(text) => text.into(),
        Setting::Data(value) => value,
        Setting::Expression(expression) => hcl::from_value(expression.into()).unwrap_or_default(),
    }
}
