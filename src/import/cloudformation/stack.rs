//! One stack: its parameters, mappings, conditions, intrinsic functions and nested stacks.

use super::constraints;
use crate::import::budget::Budget;
use crate::import::defaults::Defaults;
use crate::import::dialect::Dialect;
use crate::import::inventory::{Inventory, ResourceType, only};
use crate::import::kind::{as_text, plain};
use crate::import::lack::Lack;
use crate::import::node::Node;
use crate::import::template::{LOOP, Parameters, Template, is_stack, resources};
use crate::import::{Refusal, names, unknown};
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// What all the stacks share.
pub struct Account<'a> {
    templates: &'a [Template<'a>],
    budget: &'a Budget,
    pub exports: Vec<(String, Value)>,
    pub asked_for: RefCell<BTreeSet<String>>,
    pub used_defaults: Cell<bool>,
    /// The defaults that top stacks took. No flag reaches a nested stack's.
    pub top_defaults: RefCell<Defaults>,
    pub refusal: RefCell<Option<Refusal>>,
}

impl<'a> Account<'a> {
    pub fn new(templates: &'a [Template<'a>], budget: &'a Budget) -> Self {
        Self {
            templates,
            budget,
            exports: Vec::new(),
            asked_for: RefCell::default(),
            used_defaults: Cell::default(),
            top_defaults: RefCell::default(),
            refusal: RefCell::default(),
        }
    }

    /// A name that two stacks export is of two accounts or regions, so neither is known to be meant.
    fn import(&self, name: &str) -> Option<Value> {
        only(self.exports.iter().filter(|(each, _)| each == name)).map(|(_, value)| value.clone())
    }
}

pub struct Stack<'a> {
    template: Template<'a>,
    document: &'a Value,
    given: Parameters,
    /// What its resources' addresses start with.
    prefix: String,
    account: &'a Account<'a>,
    budget: &'a Budget,
    nested: RefCell<BTreeMap<String, Rc<Stack<'a>>>>,
}

/// One turn of a loop: its variable's value is written wherever the variable is named.
fn bind(value: &Value, name: &str, item: &str, budget: &Budget) -> Value {
    let fill = |text: &str| {
        let replace =
            |text: &str, open: char, item: &str| budget.join(&budget.split(text, &format!("{open}{{{name}}}")), item);
        replace(&replace(text, '$', item), '&', &item.replace(|c: char| !c.is_alphanumeric(), ""))
    };
    budget.spend(|| match value {
        Value::String(text) => fill(text).into(),
        Value::Array(items) => items.iter().map(|each| bind(each, name, item, budget)).collect(),
        Value::Object(_) if value["Ref"] == name => item.into(),
        Value::Object(fields) => fields.iter().map(|(key, each)| (fill(key), bind(each, name, item, budget))).collect(),
        scalar => scalar.clone(),
    })
}

impl<'a> Stack<'a> {
    pub fn top(template: Template<'a>, given: &Parameters, scope: usize, account: &'a Account<'a>) -> Self {
        Self::new(template, given.clone(), unknown::scoped(scope, ""), account)
    }

    fn new(template: Template<'a>, given: Parameters, prefix: String, account: &'a Account<'a>) -> Self {
        let nested = RefCell::default();
        Self { template, document: template.document, given, prefix, account, budget: account.budget, nested }
    }

    pub fn collect(&self, inventory: &mut Inventory) {
        for (id, resource) in resources(self.document).into_iter().flatten() {
            self.budget.charge(1);
            self.declare(id, resource, inventory);
        }
    }

    /// Those whose names are known.
    pub fn exports(&self) -> Vec<(String, Value)> {
        let export = |output: &Value| {
            let name = self.resolve(output["Export"].get("Name")?);
            unknown::is_certain(&name).then(|| (plain(&name), self.resolve(&output["Value"])))
        };
        self.document["Outputs"].as_object().into_iter().flat_map(|all| all.values()).filter_map(export).collect()
    }

    fn nested(&self, id: &str, resource: &Value) -> Option<Rc<Self>> {
        if let Some(known) = self.nested.borrow().get(id) {
            return Some(known.clone());
        }
        let template = self.template.nested(resource, self.account.templates)?;
        let given = self.resolve(&resource["Properties"]["Parameters"]).as_object().cloned().unwrap_or_default();
        let stack = Rc::new(Self::new(template, given, format!("{}{id}:", self.prefix), self.account));
        self.nested.borrow_mut().insert(id.to_owned(), stack.clone());
        Some(stack)
    }

    /// A reference to a resource. A piece cut from a template may mean one in another piece, so that name gets no scope.
    fn resource(&self, id: &str) -> Value {
        let is_whole = self.document.get("AWSTemplateFormatVersion").is_some() && !id.starts_with("AWS::");
        let is_own = is_whole || resources(self.document).is_some_and(|all| all.contains_key(id));
        if is_own { unknown::value(&[&self.prefix, id].concat()) } else { unknown::value(id) }
    }

    fn attribute(&self, path: &str) -> Value {
        let (id, attribute) = path.split_once('.').unwrap_or((path, ""));
        let output = || {
            let stack = self.nested(id, resources(self.document)?.get(id).filter(|resource| is_stack(resource))?)?;
            Some(stack.resolve(stack.document["Outputs"][attribute.strip_prefix("Outputs.")?].get("Value")?))
        };
        output().unwrap_or_else(|| self.resource(id))
    }

    fn declare(&self, id: &str, resource: &Value, inventory: &mut Inventory) {
        if let Some(name) = id.strip_prefix(LOOP) {
            return self.repeat(name, resource, inventory);
        }
        let resource_type = resource["Type"].as_str().and_then(ResourceType::named);
        if resource_type.is_none() && !is_stack(resource) {
            return;
        }
        let condition = resource.get("Condition").map_or(true.into(), |name| self.condition(name));
        let is_wanted = condition != false;
        if matches!(resource_type, Some(ResourceType::Service | ResourceType::Express))
            && let Some(parameter) = unknown::doubt(&condition).filter(|name| name.starts_with(unknown::PARAMETER))
        {
            inventory.lack(Lack::Switch { service: names::label(id), variable: parameter.to_owned() });
        }
        match resource_type {
            Some(resource_type) if is_wanted => {
                let address = [&self.prefix, id].concat();
                inventory.source.declared_in = Some(self.template.position);
                inventory.add(resource_type, Dialect::CloudFormation, &address, self.resolve(&resource["Properties"]));
            }
            Some(ResourceType::Service | ResourceType::Express) => inventory.switch_off(id),
            None if is_wanted => self.collect_nested(id, resource, inventory),
            _ => {}
        }
    }

    fn collect_nested(&self, id: &str, resource: &Value, inventory: &mut Inventory) {
        let Some(stack) = self.nested(id, resource) else { return inventory.lack(Lack::Stack(names::label(id))) };
        self.budget.spend(|| {
            stack.collect(inventory);
            Value::Null
        });
    }

    fn repeat(&self, name: &str, arguments: &Value, inventory: &mut Inventory) {
        let items: Vec<String> = match self.resolve(&arguments[1]) {
            Value::Array(items) => items.iter().map(as_text).collect(),
            _ => {
                inventory.lack(Lack::Copies { service: names::label(name), variable: String::new() });
                vec![unknown::mark(name)]
            }
        };
        for item in items {
            let turn = bind(&arguments[2], &plain(&arguments[0]), &item, self.budget);
            for (id, resource) in turn.as_object().into_iter().flatten() {
                self.declare(id, resource, inventory);
            }
        }
    }

    fn resolve(&self, value: &Value) -> Value {
        self.budget.spend(|| match value {
            Value::Array(items) => items.iter().map(|item| self.resolve(item)).filter(|item| !item.is_null()).collect(),
            Value::Object(fields) => match fields.iter().next() {
                Some((name, argument)) if fields.len() == 1 && (name == "Ref" || name.starts_with("Fn::")) => {
                    self.call(name, argument).unwrap_or_else(|| self.unresolved(name, argument))
                }
                _ => fields.iter().map(|(name, field)| (name.clone(), self.resolve(field))).collect(),
            },
            scalar => scalar.clone(),
        })
    }

    /// Named after the first unknown among its arguments, or else after the function.
    fn unresolved(&self, function: &str, argument: &Value) -> Value {
        let arguments: Vec<Value> = argument.as_array().into_iter().flatten().map(|each| self.resolve(each)).collect();
        unknown::made_from(&arguments, function)
    }

    fn reference(&self, name: &str) -> Value {
        if name == "AWS::NoValue" {
            return Value::Null;
        }
        let declared = &self.document["Parameters"][name];
        if declared.is_null() && !self.given.contains_key(name) {
            return self.resource(name);
        }
        self.account.asked_for.borrow_mut().insert(name.to_owned());
        if !self.given.contains_key(name) && declared.get("Default").is_some() {
            self.account.used_defaults.set(true);
        }
        let kind = declared["Type"].as_str().unwrap_or_default();
        // The default of an SSM parameter is where its value is kept.
        let hidden = Node::new(&declared["NoEcho"]).is("true") || kind.starts_with("AWS::SSM::");
        if hidden {
            return unknown::value(name);
        }
        let given = self.given.get(name);
        let value = match given.or(declared.get("Default")) {
            Some(value) if kind.contains("List") && unknown::whole(value).is_none() && !value.is_array() => {
                self.budget.split(&as_text(value), ",").iter().map(|item| item.trim()).collect()
            }
            Some(value) => value.clone(),
            None => return unknown::value(&[unknown::PARAMETER, name].concat()),
        };
        if given.is_some() {
            self.check(name, declared, &value);
        } else if self.is_top() {
            self.account.top_defaults.borrow_mut().add(name, &declared["Default"]);
        }
        value
    }

    fn is_top(&self) -> bool {
        unknown::unscoped(&self.prefix).is_empty()
    }

    fn check(&self, name: &str, declared: &Value, value: &Value) {
        self.budget
            .charge(declared["AllowedValues"].as_array().map_or(0, Vec::len) * value.as_array().map_or(1, Vec::len));
        if !self.budget.is_spent()
            && let Some(cause) = constraints::breach(name, declared, value)
        {
            self.account
                .refusal
                .borrow_mut()
                .get_or_insert(Refusal { source: names::scrub(self.template.name), cause });
        }
    }

    /// True, false, or unknown.
    fn condition(&self, condition: &Value) -> Value {
        self.budget.spend(|| match condition.get("Condition").unwrap_or(condition) {
            Value::String(name) => {
                self.document["Conditions"].get(name).map_or(unknown::value(name), |each| self.condition(each))
            }
            other => self.resolve(other),
        })
    }

    fn call(&self, function: &str, argument: &Value) -> Option<Value> {
        let known = |value: &Value| Some(self.resolve(value)).filter(|value| unknown::doubt(value).is_none());
        let text = |index: usize| known(&argument[index]).map(|value| plain(&value));
        Some(match function {
            "Ref" => self.reference(self.resolve(argument).as_str()?),
            "Fn::GetAtt" => match argument {
                Value::Array(parts) => self.attribute(&parts.iter().map(plain).collect::<Vec<_>>().join(".")),
                path => self.attribute(path.as_str()?),
            },
            "Fn::ImportValue" => self.account.import(&plain(&known(argument)?))?,
            // Only user data is encoded, and it is read for the cluster that it names.
            "Fn::Base64" => unknown::guess(self.resolve(argument), function),
            "Fn::If" => match self.condition(&argument[0]) {
                Value::Bool(holds) => self.resolve(&argument[if holds { 1 } else { 2 }]),
                undecided => {
                    let doubt = unknown::doubt(&undecided).filter(|name| name.starts_with(unknown::PARAMETER));
                    let doubt = doubt.or(argument[0].as_str())?;
                    unknown::either(self.resolve(&argument[1]), self.resolve(&argument[2]), doubt)
                }
            },
            "Fn::Equals" => (text(0)? == text(1)?).into(),
            "Fn::Not" => (!self.condition(&argument[0]).as_bool()?).into(),
            "Fn::And" | "Fn::Or" => {
                let deciding = function == "Fn::Or";
                let parts: Vec<_> = argument.as_array()?.iter().map(|each| self.condition(each).as_bool()).collect();
                let decided = parts.contains(&Some(deciding));
                (decided || !parts.contains(&None)).then_some(decided == deciding)?.into()
            }
            "Fn::FindInMap" => {
                let found = self.document["Mappings"][text(0)?][text(1)?].get(text(2)?);
                self.resolve(found.or(argument[3].get("DefaultValue"))?)
            }
            "Fn::Join" => {
                let parts: Vec<String> = self.resolve(&argument[1]).as_array()?.iter().map(as_text).collect();
                self.budget.join(&parts, &text(0)?).into()
            }
            "Fn::Split" => self.budget.split(&text(1)?, &text(0)?).into(),
            "Fn::Select" => known(&argument[1])?.get(text(0)?.parse::<usize>().ok()?)?.clone(),
            "Fn::Sub" => self.substitute(argument.get(0).unwrap_or(argument).as_str()?, &argument[1]).into(),
            _ => return None,
        })
    }

    fn substitute(&self, text: &str, own: &Value) -> String {
        let mut parts = text.split("${");
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |text, part| {
            let (name, after) = part.split_once('}').unwrap_or((part, ""));
            let value = self.budget.spend(|| match own.get(name) {
                Some(own) => self.resolve(own),
                None if name.starts_with('!') => format!("${{{}}}", &name[1..]).into(),
                None if name.contains('.') => self.attribute(name),
                None => self.reference(name),
            });
            text + &as_text(&value) + after
        })
    }
}
