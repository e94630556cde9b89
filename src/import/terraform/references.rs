//! What a name in an expression stands for. A resource stands for itself: a mark with its address, which the build
//! follows.

use super::blocks::{Copy, Shape};
use super::module::{Module, WORKSPACE};
use super::registry;
use super::tree::{attribute, local_source};
use super::values::{Key, Scope, descend};
use crate::import::kind::plain;
use crate::import::unknown;
use hcl::Body;
use serde_json::{Value, json};

/// The attributes by which one resource refers to another.
const IDENTIFIERS: [&str; 5] = ["id", "arn", "name", "family", "cluster_name"];

impl<'a> Module<'a> {
    /// `name` is as in `var.count` or `data.aws_vpc.main`, and `keys` are what follows it.
    pub fn look_up(&self, name: &str, keys: &[Key]) -> Value {
        let (kind, own) = name.split_once('.').unwrap_or((name, ""));
        let value = match (kind, self.blocks.get(name)) {
            ("var", _) => self.remembered(name, || self.variable(own)),
            ("local", _) => self.remembered(name, || self.local(own)),
            ("path", _) => return self.path(own),
            _ if name == WORKSPACE => return self.workspace(),
            ("module", Some(call)) => return self.called(name, call, keys),
            (_, Some(body)) => return self.declared(name, body, keys),
            // Another paste or file may declare it.
            (_, None) => unknown::value(name).into(),
        };
        descend(&value, keys)
    }

    /// From the root's directory, as Terraform is run there.
    fn path(&self, name: &str) -> Value {
        if name != "module" {
            return ".".into();
        }
        let steps =
            |path: &'_ str| path.split('/').filter(|step| !step.is_empty()).map(String::from).collect::<Vec<_>>();
        let from = steps(&self.root.directory);
        let to = steps(&self.directory);
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        let path = [vec!["..".to_owned(); from.len() - shared], to[shared..].to_vec()].concat().join("/");
        if path.is_empty() { ".".into() } else { path.into() }
    }

    /// Works out only the copy that `keys` pick, if they pick one.
    fn of_copies(&self, body: &Body, keys: &[Key], value_of: &dyn Fn(&Copy, &[Key]) -> Value) -> Value {
        let copies = self.copies(body);
        let whole = |copy: &Copy| value_of(copy, &[]);
        match (copies.shape, keys) {
            (Shape::Single, _) => value_of(&copies.each[0], keys),
            // The one copy stands for any.
            (Shape::Unknown, [Key::At(_), rest @ ..]) => value_of(&copies.each[0], rest),
            (Shape::Unknown, [Key::Splat, rest @ ..]) => {
                unknown::guess(json!([value_of(&copies.each[0], rest)]), copies.doubt.as_deref().unwrap_or_default())
            }
            (Shape::Unknown, []) => whole(&copies.each[0]),
            (_, [Key::At(key), rest @ ..]) if unknown::doubt(key).is_none() => {
                let picked = copies.each.iter().find(|copy| copy.key == plain(key));
                picked.map_or(unknown::value(copies.doubt.as_deref().unwrap_or(unknown::ERROR)), |copy| {
                    value_of(copy, rest)
                })
            }
            (Shape::List, [Key::Splat, rest @ ..]) => copies.each.iter().map(|copy| value_of(copy, rest)).collect(),
            (Shape::List, _) => descend(&copies.each.iter().map(whole).collect(), keys),
            (Shape::Map, _) => {
                let all = copies.each.iter().map(|copy| (copy.key.clone(), whole(copy))).collect();
                descend(&unknown::doubted(all, copies.doubt.as_deref()), keys)
            }
        }
    }

    fn declared(&self, name: &str, body: &Body, keys: &[Key]) -> Value {
        self.of_copies(body, keys, &|copy, keys| {
            let written = |field: &str| attribute(body, field).map(|expression| self.evaluate(expression, &copy.scope));
            if name.starts_with("data.template_file.") {
                let source = self.body(body, &copy.scope);
                let variables = source["vars"].get(0).unwrap_or(&source["vars"]);
                return descend(&json!({ "rendered": self.render_text(&source["template"], variables) }), keys);
            }
            if name.starts_with("data.aws_ecs_task_definition.") {
                let is_revision = matches!(keys, [Key::At(field)] if field == "revision");
                let definition = if is_revision { None } else { written("task_definition") };
                return definition.unwrap_or_else(|| unknown::value(name));
            }
            if name.starts_with("data.aws_ecs_cluster.")
                && let [Key::At(field)] = keys
                && let Some(cluster) = written("cluster_name").filter(unknown::is_certain)
            {
                if field == "cluster_name" {
                    return cluster;
                }
                if field == "arn" || field == "id" {
                    return format!("arn:{}:cluster/{}", unknown::mark(name), plain(&cluster)).into();
                }
            }
            if let [Key::At(Value::String(field)), rest @ ..] = keys
                && !IDENTIFIERS.contains(&field.as_str())
                && !name.starts_with("data.")
                && let Some(value) = written(field).filter(|value| !value.is_null())
            {
                return descend(&value, rest);
            }
            descend(&unknown::value(&format!("{}{name}{}", self.prefix, copy.suffix)), keys)
        })
    }

    /// The module that a copy of a call makes, if its source is among the inputs.
    pub fn instance(&self, name: &str, call: &'a Body, copy: &Copy) -> Option<std::rc::Rc<Self>> {
        let directory = local_source(&self.directory, call).filter(|each| !self.tree.files(each).is_empty())?;
        Some(self.child(&[name, &copy.suffix].concat(), directory, call, copy.scope.clone()))
    }

    fn called(&self, name: &str, call: &'a Body, keys: &[Key]) -> Value {
        self.of_copies(call, keys, &|copy, keys| match (self.instance(name, call, copy), keys) {
            (Some(module), [Key::At(Value::String(output)), rest @ ..]) => descend(&module.output(output), rest),
            (Some(module), _) => descend(&module.outputs(), keys),
            (None, _) => {
                let address = format!("{}{name}{}", self.prefix, copy.suffix);
                let argument = |field: &str| self.argument_of(call, field, &copy.scope);
                registry::output(call, &address, &argument, keys)
                    .unwrap_or_else(|| descend(&unknown::value(&address), keys))
            }
        })
    }

    pub fn argument_of(&self, call: &Body, name: &str, scope: &Scope) -> Value {
        attribute(call, name).map_or(Value::Null, |expression| self.evaluate(expression, scope))
    }
}
