//! A fix's changes, as lines in the format that the user wrote. What that format has no field for is said in words.

use super::remedies::{Change, Remedy};
use super::writer::Writer;
use crate::import::{Dialect, Wrapper, split_pointer};
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::Instance;
use serde_json::Value;

const TRUNKING_RESOURCE: &str = r#"resource "aws_ecs_account_setting_default" "trunking" {
  name  = "awsvpcTrunking"
  value = "enabled"
}"#;
const TRUNKING_COMMAND: &str = "aws ecs put-account-setting-default --name awsvpcTrunking --value enabled";
const ACTIVATE_COMMAND: &str =
    "aws ecs update-container-instances-state --cluster CLUSTER --container-instances ID... --status ACTIVE";

impl Writer<'_> {
    /// `service` is the pointer of the service that it is for.
    pub(super) fn lines(&self, service: &str, change: &Change) -> Vec<String> {
        let dialect = self.naming.dialect(service);
        let pointer = match change.values.first() {
            Some((pointer, _)) if dialect != Dialect::Scenario => pointer,
            _ => return self.own_lines(change),
        };
        let is_shown = |(pointer, _): &&(String, Value)| !pointer.ends_with("/udpPorts");
        let fields =
            || change.values.iter().filter(is_shown).flat_map(|(pointer, value)| self.field(pointer, value)).collect();
        let said = |phrase| vec![self.words.plain(&phrase)];
        let own = self.naming.dialect(pointer);
        match change.remedy {
            Remedy::MoreInstances => self.larger_group(change).unwrap_or_else(fields),
            Remedy::Trunking if dialect == Dialect::Terraform => TRUNKING_RESOURCE.lines().map(String::from).collect(),
            Remedy::Trunking => vec![TRUNKING_COMMAND.to_owned()],
            Remedy::CircuitBreaker if own == Dialect::Terraform => {
                let name = "deployment_circuit_breaker";
                let flags = serde_json::json!({ "enable": true, "rollback": true });
                match self.naming.wrapper(pointer) {
                    Wrapper::None => own.block(name, &flags),
                    Wrapper::EcsModule => vec![own.assignment(name, &flags)],
                    Wrapper::Cloudposse | Wrapper::Express => fields(),
                }
            }
            Remedy::LargerType => self.field(pointer, &change.values[0].1),
            Remedy::MoreTasks if self.naming.scaled(service).is_some() => {
                [self.scaling_floor(service, change), fields()].concat()
            }
            Remedy::LoadBalancer => said(say!("change.balancer", field = self.naming.name(pointer))),
            Remedy::BridgeMode => {
                let port = own.assignment(&own.name("hostPorts"), &0.into());
                let rest = say!("change.bridge", field = dialect.name("networkConfiguration"));
                [fields(), vec![port], said(rest)].concat()
            }
            Remedy::AddZone => said(say!("change.subnet", field = dialect.name("networkConfiguration"))),
            Remedy::AddZoneWithInstances => {
                let added = change.values.iter().filter(|(_, value)| value.is_object());
                let line =
                    |(_, each): &(_, Value)| say!("change.elsewhere", count = count(each), kind = self.kind(each));
                added.flat_map(|each| said(line(each))).collect()
            }
            Remedy::Reconnect => said(say!("change.reconnect")),
            Remedy::Reactivate => vec![ACTIVATE_COMMAND.to_owned()],
            Remedy::RepairImage => Vec::new(),
            Remedy::CircuitBreaker
            | Remedy::DropConstraint
            | Remedy::DynamicPort
            | Remedy::FasterChecks
            | Remedy::FewerTasks
            | Remedy::GrowGroups
            | Remedy::LargerInstances
            | Remedy::LessCpu
            | Remedy::LessMemory
            | Remedy::LongerGracePeriod
            | Remedy::LongerStartPeriod
            | Remedy::LowerMinimum
            | Remedy::MoreTasks
            | Remedy::RaiseMaximum
            | Remedy::RaiseMinimum
            | Remedy::ShorterDrain
            | Remedy::SpreadZones
            | Remedy::TerminateSilent
            | Remedy::UseProvider => fields(),
        }
    }

    /// The user's files that declare the resources to change, as far as the import knows them.
    pub(super) fn files(&self, service: &str, change: &Change) -> Vec<String> {
        let mut pointers: Vec<String> = change.values.iter().map(|(pointer, _)| pointer.clone()).collect();
        match change.remedy {
            Remedy::MoreInstances => {
                pointers = Vec::from_iter(self.group_of(change).map(|group| format!("/instances/{group}")));
            }
            Remedy::MoreTasks => pointers.push(format!("{service}/autoScaling/minCapacity")),
            Remedy::BridgeMode | Remedy::AddZone => pointers.push(service.to_owned()),
            // What these change is a launch template, an account setting or an image, or is not there yet.
            Remedy::LargerType | Remedy::Trunking | Remedy::RepairImage | Remedy::AddZoneWithInstances => {
                pointers.clear()
            }
            _ => {}
        }
        pointers.iter().filter_map(|pointer| self.naming.file(pointer)).cloned().collect()
    }

    /// Auto scaling would take a higher count back down, so its bounds rise too.
    fn scaling_floor(&self, service: &str, change: &Change) -> Vec<String> {
        let dialect = self.naming.dialect(service);
        let count = &change.values[0].1;
        let most = self.naming.scaled(service).and_then(|scaled| scaled.most);
        let is_over = most.zip(count.as_u64()).is_some_and(|(most, count)| count > most);
        let name = |bound: &str| match (self.naming.wrapper(service), dialect) {
            (Wrapper::EcsModule, _) => format!("autoscaling_{}", dialect.name(bound)),
            (_, Dialect::Terraform) => format!("aws_appautoscaling_target.{}", dialect.name(bound)),
            _ => format!("ScalableTarget.{}", Dialect::CloudFormation.name(bound)),
        };
        let bounds = ["minCapacity"].into_iter().chain(is_over.then_some("maxCapacity"));
        bounds.map(|bound| dialect.assignment(&name(bound), count)).collect()
    }

    /// A warning for each setting of the change that Terraform is told to leave alone.
    pub(super) fn overlooked(&self, service: &str, change: &Change) -> Vec<Phrase> {
        let is_raised_by_scaling = change.remedy == Remedy::MoreTasks && self.naming.scaled(service).is_some();
        let is_applied = |(pointer, _): &&(String, Value)| is_raised_by_scaling && pointer.ends_with("/desiredCount");
        let pointer = |(pointer, _): &(String, Value)| match self.group_of(change) {
            Some(group) => format!("/instances/{group}/count"),
            None if pointer.starts_with("/taskDefinitions/") => format!("{service}/taskDefinition"),
            None => pointer.clone(),
        };
        let unapplied = change.values.iter().filter(|each| !is_applied(each));
        let arguments = unapplied.filter_map(|each| self.naming.ignored_argument(&pointer(each)));
        let warning = |field: String| match self.naming.wrapper(service) {
            Wrapper::None => say!("change.overlooked", field = field),
            _ => say!("change.overlooked_by_module", field = field),
        };
        arguments.map(warning).collect()
    }

    /// In a template, more instances of one kind are a larger Auto Scaling group.
    fn group_of(&self, change: &Change) -> Option<usize> {
        if change.remedy != Remedy::MoreInstances {
            return None;
        }
        let (_, added) = change.values.first()?;
        let alike = |each: &Instance| {
            added["cpu"] == each.cpu()
                && added["memory"] == each.memory()
                && added["cluster"].as_str() == each.cluster.as_deref()
        };
        let index = self.scenario.instances.iter().position(alike)?;
        (self.naming.dialect(&format!("/instances/{index}")) != Dialect::Scenario).then_some(index)
    }

    fn larger_group(&self, change: &Change) -> Option<Vec<String>> {
        let index = self.group_of(change)?;
        let group = format!("/instances/{index}");
        let more: u64 = change.values.iter().map(|(_, each)| count(each)).sum();
        let size = u64::from(self.scenario.instances[index].count()) + more;
        let desired = format!("{group}/count");
        let maximum = format!("{group}/maxSize");
        let mut lines = self.field(&desired, &size.into());
        match self.naming.maximum(&group) {
            Some(Some(most)) if most < size => lines.extend(self.field(&maximum, &size.into())),
            Some(None) => {
                lines.push(self.words.plain(&say!("change.at_least", field = self.naming.name(&maximum), size = size)))
            }
            _ => {}
        }
        Some(lines)
    }

    /// For a scenario that the user wrote in our own format.
    fn own_lines(&self, change: &Change) -> Vec<String> {
        let line = |(pointer, value): &(String, Value)| match self.naming.name(pointer) {
            name if name == "instances" && value.is_object() => {
                format!("instances: + {}", Dialect::Scenario.literal(value))
            }
            name => Dialect::Scenario.assignment(&name, value),
        };
        let mut lines: Vec<String> = change.values.iter().map(line).collect();
        lines.dedup();
        lines
    }

    fn field(&self, pointer: &str, value: &Value) -> Vec<String> {
        let dialect = self.naming.dialect(pointer);
        let name = self.naming.name(pointer);
        let wrapper = self.naming.wrapper(pointer);
        let (_, field) = split_pointer(pointer);
        let said = |phrase| vec![self.words.plain(&phrase)];
        if let Some(parts) = self.naming.summed(pointer) {
            let total = value.as_u64().expect("only sizes are sums");
            return said(if field == "memory" && parts.ends_with("Reservation") {
                say!("change.reservations", field = parts, total = total, limit = dialect.name("memory"))
            } else {
                say!("change.sum", field = parts, total = total)
            });
        }
        match value {
            Value::Null if wrapper == Wrapper::None => said(say!("change.remove", field = name)),
            Value::Object(_) if field.is_empty() => {
                let zone = value["zone"].as_str().expect("an added instance has a zone");
                said(say!("change.instances", count = count(value), kind = self.kind(value), zone = zone))
            }
            // A format that is not ours states each port by itself.
            Value::Array(ports) if field == "hostPorts" => vec![dialect.assignment(&name, &ports[0])],
            // This module takes maps where a resource has blocks, but for its placement rules.
            Value::Array(items) if wrapper == Wrapper::EcsModule && field != "placementStrategy" => {
                let named = items.iter().enumerate().map(|(at, item)| (format!("entry{}", at + 1), item.clone()));
                vec![dialect.assignment(&name, &named.collect())]
            }
            Value::Array(blocks) if dialect == Dialect::Terraform && wrapper == Wrapper::None => {
                self.terraform_blocks(&name, blocks)
            }
            _ => vec![dialect.assignment(&name, value)],
        }
    }

    /// These blocks, in place of all those of that name.
    fn terraform_blocks(&self, name: &str, blocks: &[Value]) -> Vec<String> {
        if blocks.is_empty() {
            return vec![self.words.plain(&say!("change.no_blocks", field = name))];
        }
        let mut lines = vec![self.words.plain(&say!("change.only_blocks", field = name))];
        lines.extend(blocks.iter().flat_map(|each| Dialect::Terraform.block(name, each)));
        lines
    }

    /// An instance's type, or else its size.
    fn kind(&self, instance: &Value) -> String {
        let number = |field: &str| instance[field].as_u64().unwrap_or(0);
        let size = say!("change.size", cpu = number("cpu"), memory = number("memory"));
        let size = if number("gpu") > 0 { say!("change.with_gpu", size = size, gpu = number("gpu")) } else { size };
        instance["instanceType"].as_str().map_or_else(|| self.words.plain(&size), String::from)
    }
}

fn count(instance: &Value) -> u64 {
    instance["count"].as_u64().unwrap_or(0)
}
