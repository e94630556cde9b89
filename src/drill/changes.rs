//! A fix's changes, as lines in the format that the user wrote.

use super::remedies::Change;
use super::report::Writer;
use crate::import::Dialect;
use crate::say;
use serde_json::{Value, json};

impl Writer<'_> {
    pub(super) fn lines(&self, change: &Change) -> Vec<String> {
        match self.larger_group(change) {
            Some(line) => vec![line],
            None => change.values.iter().map(|(pointer, value)| self.line(pointer, value)).collect(),
        }
    }

    /// In a template, more instances of one kind are a larger Auto Scaling group.
    fn larger_group(&self, change: &Change) -> Option<String> {
        let (_, added) = change.values.first().filter(|_| change.summary.key == "fix.instances")?;
        let alike = |each: &crate::scenario::Instance| added["cpu"] == each.cpu() && added["memory"] == each.memory();
        let index = self.scenario.instances.iter().position(alike)?;
        let pointer = format!("/instances/{index}/count");
        let more: u64 = change.values.iter().filter_map(|(_, each)| each["count"].as_u64()).sum();
        let count = u64::from(self.scenario.instances[index].count()) + more;
        (self.naming.dialect(&pointer) != Dialect::Scenario).then(|| self.line(&pointer, &count.into()))
    }

    fn line(&self, pointer: &str, value: &Value) -> String {
        let (dialect, name) = (self.naming.dialect(pointer), self.naming.name(pointer));
        let imported = self.naming.dialect("/services/0") != Dialect::Scenario;
        match value {
            // A format that is not ours states each port by itself.
            Value::Array(ports) if name.to_lowercase().ends_with(".hostport") => dialect.assignment(&name, &ports[0]),
            Value::Object(_) if name == "instances" && imported => {
                let number = |field: &str| value[field].as_u64().unwrap_or(0);
                let size = say!("change.size", cpu = number("cpu"), memory = number("memory"));
                let kind = value["instanceType"].as_str().map_or_else(|| self.words.plain(&size), String::from);
                let zone = value["zone"].as_str().unwrap_or_default();
                self.words.plain(&say!("change.instances", count = number("count"), kind = kind, zone = zone))
            }
            Value::Object(_) if name == "instances" => format!("instances: + {}", dialect.literal(value)),
            Value::Object(_) if imported && pointer.ends_with("/targetGroup") => dialect
                .assignment(&name, &json!([{ "containerName": "…", "containerPort": "…", "targetGroupArn": "…" }])),
            _ => dialect.assignment(&name, value),
        }
    }
}
