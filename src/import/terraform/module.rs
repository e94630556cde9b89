//! One instance of a module: its declarations, and the values of its variables and locals, each worked out when it is
//! first asked for. So two modules may take each other's outputs, as in Terraform.

use super::arguments;
use super::tree::{Tree, attribute, labels};
use super::values::Scope;
use crate::import::budget::Budget;
use crate::import::unknown;
use crate::import::variables::{Setting, Settings};
use hcl::{Body, Expression};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};

pub const WORKSPACE: &str = "terraform.workspace";

/// What a root and the modules under it share.
pub struct Root {
    pub directory: String,
    scope: usize,
    settings: Settings,
    pub asked_for: RefCell<BTreeSet<String>>,
    /// Those that its own variables took.
    pub defaults: RefCell<BTreeMap<String, Value>>,
    /// Each variable and local that was asked of a module which lacks it, after that module's directory.
    pub undeclared: RefCell<BTreeSet<(String, String)>>,
}

impl Root {
    pub fn new(directory: &str, scope: usize, settings: Settings) -> Self {
        Self {
            directory: directory.to_owned(),
            scope,
            settings,
            asked_for: RefCell::default(),
            defaults: RefCell::default(),
            undeclared: RefCell::default(),
        }
    }

    pub fn is_given(&self, variable: &str) -> bool {
        self.settings.contains_key(variable)
    }
}

/// One copy of a `module` block.
struct Call<'a> {
    caller: Weak<Module<'a>>,
    body: &'a Body,
    scope: Scope,
    /// The variables that a mistyped argument was meant for. Their defaults are not what the caller wants.
    mistyped: Vec<&'a str>,
}

pub struct Module<'a> {
    pub tree: &'a Tree<'a>,
    pub root: &'a Root,
    pub budget: &'a Budget,
    pub directory: String,
    /// What its resources' addresses start with.
    pub prefix: String,
    me: Weak<Self>,
    call: Option<Call<'a>>,
    locals: BTreeMap<&'a str, &'a Expression>,
    /// By how an expression names them, as in `var.count`, `module.web` and `aws_ecs_service.web`.
    pub blocks: BTreeMap<String, &'a Body>,
    known: RefCell<BTreeMap<String, Rc<Value>>>,
    children: RefCell<BTreeMap<String, Rc<Self>>>,
}

impl<'a> Module<'a> {
    pub fn root(tree: &'a Tree<'a>, root: &'a Root) -> Rc<Self> {
        Self::new(tree, root, root.directory.clone(), unknown::scoped(root.scope, ""), None)
    }

    fn new(tree: &'a Tree<'a>, root: &'a Root, directory: String, prefix: String, call: Option<Call<'a>>) -> Rc<Self> {
        let mut locals = BTreeMap::new();
        let mut blocks = BTreeMap::new();
        for block in tree.blocks(&directory) {
            tree.budget.charge(1);
            let name = match (block.identifier(), labels(block).as_slice()) {
                ("locals", _) => {
                    tree.budget.charge(block.body.0.len());
                    locals.extend(block.body.attributes().map(|each| (each.key(), &each.expr)));
                    continue;
                }
                ("variable", [name]) => format!("var.{name}"),
                ("resource", [kind, name]) => format!("{kind}.{name}"),
                (word, labels) => format!("{word}.{}", labels.join(".")),
            };
            blocks.insert(name, &block.body);
        }

        let budget = tree.budget;
        Rc::new_cyclic(|me| Self {
            tree,
            root,
            budget,
            directory,
            prefix,
            me: me.clone(),
            call,
            locals,
            blocks,
            known: RefCell::default(),
            children: RefCell::default(),
        })
    }

    /// The module that one copy of a call makes. `name` is that copy's, as in `module.web[a]`.
    pub fn child(&self, name: &str, directory: String, body: &'a Body, scope: Scope) -> Rc<Self> {
        let make = || {
            let slips = arguments::strays(self.tree, &directory, body).into_iter().filter(|stray| stray.is_slip);
            let mistyped = slips.map(|slip| slip.nearest).collect();
            let call = Call { caller: self.me.clone(), body, scope, mistyped };
            Self::new(self.tree, self.root, directory, format!("{}{name}.", self.prefix), Some(call))
        };
        self.children.borrow_mut().entry(name.to_owned()).or_insert_with(make).clone()
    }

    /// The locals that have two different values. Terraform refuses those, so one input must be an old copy.
    pub fn repeated_locals(&self) -> BTreeSet<&'a str> {
        let all = self.tree.blocks(&self.directory).filter(|block| block.identifier() == "locals");
        let overruled =
            all.flat_map(|block| block.body.attributes()).filter(|each| *self.locals[each.key()] != each.expr);
        overruled.map(|each| each.key()).collect()
    }

    pub fn remembered(&self, name: &str, work_out: impl FnOnce() -> Value) -> Rc<Value> {
        if let Some(value) = self.known.borrow().get(name) {
            return value.clone();
        }
        let value = Rc::new(work_out());
        self.known.borrow_mut().insert(name.to_owned(), value.clone());
        value
    }

    pub fn local(&self, name: &str) -> Value {
        match self.locals.get(name) {
            Some(expression) => self.evaluate(expression, &Scope::default()),
            None => {
                let address = format!("local.{name}");
                self.note_undeclared(&address);
                unknown::value(&address)
            }
        }
    }

    fn note_undeclared(&self, address: &str) {
        self.root.undeclared.borrow_mut().insert((self.directory.clone(), address.to_owned()));
    }

    pub fn workspace(&self) -> Value {
        match self.root.settings.get(WORKSPACE) {
            Some(Setting::Text(name)) => name.as_str().into(),
            _ => unknown::value(WORKSPACE),
        }
    }

    pub fn variable(&self, name: &str) -> Value {
        let address = format!("var.{name}");
        let declared = |field| attribute(self.blocks.get(&address)?, field);
        if declared("sensitive") == Some(&true.into()) {
            return unknown::value(&format!("sensitive.{name}"));
        }
        let is_nullable = declared("nullable") != Some(&false.into());
        let given = self.argument(name, declared("type")).filter(|value| is_nullable || !value.is_null());
        let is_mistyped = self.call.as_ref().is_some_and(|call| call.mistyped.contains(&name));
        if given.is_none() && !self.blocks.contains_key(&address) {
            self.note_undeclared(&address);
        }
        let value = match (given, declared("default").filter(|_| !is_mistyped)) {
            (Some(value), _) => value,
            (None, Some(default)) => {
                let value = self.evaluate(default, &Scope::default());
                if self.call.is_none() {
                    self.root.defaults.borrow_mut().insert(name.to_owned(), value.clone());
                }
                value
            }
            (None, None) if self.call.is_some() => unknown::value(&[self.prefix.as_str(), &address].concat()),
            (None, None) => unknown::value(&address),
        };
        match declared("type") {
            Some(kind) => self.converted(value, kind),
            None => value,
        }
    }

    /// What the caller gives a variable, or for a root the user.
    fn argument(&self, name: &str, kind: Option<&Expression>) -> Option<Value> {
        if let Some(call) = &self.call {
            let caller = call.caller.upgrade().expect("a module outlives those that it calls");
            return Some(caller.evaluate(attribute(call.body, name)?, &call.scope));
        }
        self.root.asked_for.borrow_mut().insert(name.to_owned());
        Some(match self.root.settings.get(name)? {
            Setting::Data(value) => value.clone(),
            Setting::Expression(expression) => self.evaluate(expression, &Scope::default()),
            Setting::Text(text) if is_an_expression(text, kind) => {
                let body = hcl::parse(&format!("value = {text}\n")).ok();
                let parsed = body.as_ref().and_then(|body| attribute(body, "value"));
                parsed.map_or(unknown::value(&format!("var.{name}")), |each| self.evaluate(each, &Scope::default()))
            }
            Setting::Text(text) => text.as_str().into(),
        })
    }

    pub fn output(&self, name: &str) -> Rc<Value> {
        let address = format!("output.{name}");
        self.remembered(&address, || match self.blocks.get(&address).and_then(|body| attribute(body, "value")) {
            Some(expression) => self.evaluate(expression, &Scope::default()),
            // Its file may not have been given.
            None => unknown::value(&[self.prefix.as_str(), &address].concat()),
        })
    }

    pub fn outputs(&self) -> Value {
        let names = self.blocks.keys().filter_map(|address| address.strip_prefix("output."));
        names.map(|name| (name.to_owned(), (*self.output(name)).clone())).collect()
    }
}

/// Terraform parses a flag's text unless its variable has a primitive type, or none.
fn is_an_expression(text: &str, kind: Option<&Expression>) -> bool {
    match kind {
        Some(Expression::FuncCall(_)) => true,
        // A bare word is no value there, but people mean it as text.
        Some(Expression::Variable(name)) if name.as_str() == "any" => {
            !text.starts_with(char::is_alphabetic) || text.parse::<bool>().is_ok()
        }
        _ => false,
    }
}
