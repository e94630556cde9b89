//! A task definition, summed up from its containers.

use super::link::Pair;
use super::placement;
use super::sheet::{Fallback, Owner, Sheet, assumed, default};
use crate::import::inventory::Resource;
use crate::import::kind::Kind;
use crate::import::node::{Found, Node};
use crate::import::{syntax, unknown};
use crate::say;
use crate::scenario::read::Document;
use crate::scenario::{HealthCheck, Origin, TaskDefinition};
use serde_json::{Value, json};

const ASSUMED_CPU: u64 = 256;
const ASSUMED_MEMORY: u64 = 512;
const ASSUMED_PORT: u64 = 8080;
const MOST_PORTS: usize = 100;
const LEAST_TASK_CPU: u64 = 128;

/// What the services that run a task definition tell about it.
pub struct Usage {
    pub fargate: bool,
    pub balanced: bool,
    /// Their events tell of a container's health check.
    pub checked: bool,
    /// The most GPUs that any of the instances has.
    pub gpus: u32,
}

/// Terraform keeps containers as JSON in a string.
fn parsed_containers(containers: Node) -> Option<Value> {
    let text = containers.value.as_str().filter(|text| text.trim_start().starts_with(['[', '{']))?;
    let parsed = syntax::json::parse(text).unwrap_or_else(|_| unknown::value("container_definitions"));
    Some(unknown::doubted(parsed, containers.doubt()))
}

/// Whether a task takes a share of a GPU, or a Neuron device, for neither of which the model keeps count.
pub fn needs_uncounted_device(definition: &Resource) -> bool {
    let containers = definition.node().get("containerDefinitions");
    let parsed = parsed_containers(containers);
    let containers = parsed.as_ref().map_or(containers, Node::new).items();
    let mut wanted = containers.into_iter().flat_map(|each| each.get("resourceRequirements").items());
    wanted.any(|each| each.has("sharingStrategy") || each.get("type").is("NeuronDevice"))
}

pub fn write(sheet: &mut Sheet, pair: &Pair, key: &str, definition: Option<&Resource>, usage: &Usage) {
    let dialect = definition.map_or(pair.dialect(), |definition| definition.dialect);
    sheet.open(Owner::Definition(key.to_owned()), format!("/taskDefinitions/{key}"), dialect);
    sheet.note_wrapper(definition);
    let node = definition.map_or(Node::absent(), Resource::node);
    let parsed = parsed_containers(node.get("containerDefinitions"));
    let containers = parsed.as_ref().map_or(node.get("containerDefinitions"), Node::new).items();
    if containers.iter().any(|container| container.is_unknown()) {
        sheet.note(say!("import.containers_unknown", key = key));
    }
    let task = Task { node, containers };
    task.sizes(sheet, usage.fargate);
    task.gpus(sheet, usage.gpus);
    let has_subnets = pair.node().get("networkConfiguration").is_set();
    task.network(sheet, usage.fargate, has_subnets);
    let checked = task.health_check(sheet, usage.checked);
    let longest = |timeouts: Vec<Value>| timeouts.iter().filter_map(Value::as_u64).max().into();
    let timeout = Found::combine(task.each(|each| each.get("stopTimeout").read(Kind::Number)), None, longest);
    sheet.put_number("stopTimeout", timeout, task.usual(TaskDefinition::default().stop_timeout()));
    if !usage.fargate {
        sheet.put("placementConstraints", Kind::Constraints, placement::constraints(node), task.usual(json!([])));
    } else if node.get("placementConstraints").is_set() {
        sheet.ignore("placementConstraints", say!("import.why_fargate"));
    }
    if checked || usage.checked || usage.balanced {
        sheet.put_number("behavior.readyAfter", Found::Absent, assumed(0));
    }
    if task.is_portless() {
        sheet.naming.portless.push(sheet.owner().to_owned());
    }
    task.unmodelled(sheet);
}

struct Task<'a> {
    node: Node<'a>,
    containers: Vec<Node<'a>>,
}

/// What the files say of a task's CPU, or of its memory.
struct Size {
    path: &'static str,
    kind: Kind,
    /// The task's own setting.
    own: Found,
    /// The containers' total, and the field that it is the total of.
    summed: Found,
    parts: &'static str,
    /// What ECS accepts, whatever the containers.
    least: u64,
}

impl Size {
    /// Whether a task of this size agrees with the user's edit, or else with the files.
    fn allows(&self, sheet: &Sheet, size: u64) -> bool {
        let edited = sheet.edit(self.path).and_then(|text| self.kind.parse(text));
        match edited.as_ref().or(self.own.value()) {
            Some(given) => given == size,
            None => self.summed.value().and_then(Value::as_u64).is_none_or(|least| size >= least),
        }
    }
}

fn sum(parts: Vec<Value>) -> Value {
    parts.iter().filter_map(Value::as_u64).sum::<u64>().into()
}

/// The smallest size that the scenario's own rules for Fargate accept, and that `fits`.
fn fargate_size(fits: impl Fn(u64, u64) -> bool) -> Option<(u64, u64)> {
    let accepted = |&(cpu, memory): &(u64, u64)| {
        let scenario = json!({
            "version": 1,
            "taskDefinitions": { "a:1": { "cpu": cpu, "memory": memory, "networkMode": "awsvpc" } },
            "services": [{ "serviceName": "a", "taskDefinition": "a:1", "desiredCount": 1, "launchType": "FARGATE" }],
        });
        Document::from(scenario).script().is_ok()
    };
    let memories = || [512].into_iter().chain((1..=244).map(|gb| gb * 1024));
    let sizes = (0..8).flat_map(|power| memories().map(move |memory| (256 << power, memory)));
    sizes.filter(|&(cpu, memory)| fits(cpu, memory)).find(accepted)
}

impl Task<'_> {
    fn each(&self, read: impl Fn(Node) -> Found) -> Vec<Found> {
        self.containers.iter().copied().map(read).collect()
    }

    /// A value that AWS fills in, which is only our guess if no container was seen.
    fn usual(&self, value: impl Into<Value>) -> Fallback {
        if self.containers.is_empty() { assumed(value) } else { default(value) }
    }

    /// PLACE-4 and PLACE-5: the task's own size wins, and in a container the reservation does.
    fn sizes(&self, sheet: &mut Sheet, fargate: bool) {
        let positive = |found: Found| if found == Found::Known(0.into()) { Found::Absent } else { found };
        let reserved = |each: Node| {
            positive(each.get("memoryReservation").read(Kind::Memory))
                .or(positive(each.get("memory").read(Kind::Memory)))
        };
        let cpu = Size {
            path: "cpu",
            kind: Kind::Cpu,
            own: positive(self.node.get("cpu").read(Kind::Cpu)),
            summed: Found::combine(self.each(|each| each.get("cpu").read(Kind::Cpu)), Some(ASSUMED_CPU.into()), sum),
            parts: "containerDefinitions[].cpu",
            least: LEAST_TASK_CPU,
        };
        let is_soft = self.containers.iter().any(|each| each.has("memoryReservation"));
        let memory = Size {
            path: "memory",
            kind: Kind::Memory,
            own: positive(self.node.get("memory").read(Kind::Memory)),
            summed: Found::combine(self.each(reserved), Some(ASSUMED_MEMORY.into()), sum),
            parts: if is_soft { "containerDefinitions[].memoryReservation" } else { "containerDefinitions[].memory" },
            least: 0,
        };
        let (cpu_fallback, memory_fallback) = if fargate {
            let smallest = fargate_size(|units, mib| cpu.allows(sheet, units) && memory.allows(sheet, mib));
            let (units, mib) = smallest.unwrap_or((ASSUMED_CPU, ASSUMED_MEMORY));
            (assumed(units), assumed(mib))
        } else if self.containers.is_empty() {
            (assumed(ASSUMED_CPU), assumed(ASSUMED_MEMORY))
        } else {
            (default(0), assumed(ASSUMED_MEMORY))
        };
        self.put_size(sheet, cpu, cpu_fallback, fargate);
        self.put_size(sheet, memory, memory_fallback, fargate);
    }

    fn put_size(&self, sheet: &mut Sheet, size: Size, fallback: Fallback, fargate: bool) {
        let pointer = sheet.pointer(size.path);
        let found = if size.own != Found::Absent {
            sheet.naming.least.push((pointer, self.least(&size)));
            size.own
        } else if !fargate && size.summed != Found::Absent {
            sheet.naming.sums.push((pointer, size.parts));
            size.summed
        } else {
            Found::Absent
        };
        sheet.put(size.path, size.kind, found, fallback);
    }

    /// ECS refuses a task that is smaller than its containers' sum, or than any one's limit.
    fn least(&self, size: &Size) -> u32 {
        let limits = self.containers.iter().filter_map(|each| each.get(size.path).number());
        let are_known = self.containers.iter().all(|each| !each.is_unknown());
        let sum = if are_known { size.summed.value().and_then(Value::as_u64) } else { None };
        limits.chain(sum).fold(size.least, u64::max).try_into().unwrap_or(u32::MAX)
    }

    fn gpus(&self, sheet: &mut Sheet, all: u32) {
        let gpus = |each: Node| {
            let wanted = each.get("resourceRequirements").items().into_iter().find(|each| each.get("type").is("GPU"));
            match wanted.map(|wanted| wanted.get("value")) {
                Some(count) if count.is("ALL") => {
                    Found::Unresolved { variable: unknown::ASSUMED.to_owned(), guess: Some(all.max(1).into()) }
                }
                Some(count) => count.read(Kind::Number),
                None => Found::Absent,
            }
        };
        let gpus = Found::combine(self.each(gpus), Some(1.into()), sum);
        if gpus != Found::Absent {
            sheet.put_number("gpu", gpus, default(0));
        }
    }

    /// PLACE-7: only a fixed port under `bridge`, and any port under `host`, is taken on the instance.
    fn network(&self, sheet: &mut Sheet, fargate: bool, has_subnets: bool) {
        let kind = Kind::Choice(&["bridge", "host", "awsvpc", "none"]);
        let given = self.node.get("networkMode");
        let has_family = self.node.has("family");
        let fallback = if fargate || (has_subnets && (given.exists() || !has_family)) {
            assumed("awsvpc")
        } else if has_family || self.node.entries().count() > 1 {
            default("bridge")
        } else {
            assumed("bridge")
        };
        // Windows calls its NAT mode `<default>`.
        let windows = given.value.as_str().is_some_and(|mode| mode.trim_matches(['<', '>']) == "default");
        let mode = sheet.put("networkMode", kind, if windows { Found::Absent } else { given.read(kind) }, fallback);
        match mode.as_str() {
            Some("bridge") => self.ports(sheet, "hostPort"),
            Some("host") => self.ports(sheet, "containerPort hostPort"),
            _ => {}
        }
    }

    /// `field` is where a port mapping has the port that it takes on the instance.
    fn ports(&self, sheet: &mut Sheet, field: &str) {
        let mappings = self.containers.iter().flat_map(|container| container.get("portMappings").items());
        // A port that is set by a variable is a fixed one, whatever its number.
        // Mappings that are all unknown may hold none.
        let port = |mapping: Node| match mapping.get(field).read(Kind::Number) {
            Found::Unresolved { variable, guess: None } if !mapping.is_unknown() => {
                Found::Unresolved { variable, guess: Some(ASSUMED_PORT.into()) }
            }
            found => found,
        };
        let ports: Vec<Found> = mappings.clone().map(port).collect();
        let fixed = |ports: Vec<Value>| {
            let ports: std::collections::BTreeSet<u64> = ports.iter().filter_map(Value::as_u64).collect();
            ports.into_iter().filter(|&port| port != 0).collect()
        };
        let ports = sheet.put("hostPorts", Kind::Ports, Found::combine(ports, None, fixed), self.usual(json!([])));
        let is_only_udp = |number: &&Value| {
            let mut own = mappings.clone().filter(|&mapping| port(mapping).value() == Some(number)).peekable();
            own.peek().is_some() && own.all(|mapping| mapping.get("protocol").is("udp"))
        };
        let udp: Vec<Value> =
            ports.as_array().into_iter().flatten().take(MOST_PORTS).filter(is_only_udp).cloned().collect();
        sheet.write("udpPorts", Some(udp).filter(|udp| !udp.is_empty()), Origin::File);
    }

    fn is_portless(&self) -> bool {
        let maps_none = |container: &Node| {
            let is_whole = container.value.is_object()
                && container.doubt().is_none()
                && container.entries().all(|(key, _)| unknown::names(key).next().is_none());
            let mappings = container.get("portMappings");
            is_whole && mappings.doubt().is_none() && mappings.items().is_empty()
        };
        !self.containers.is_empty() && self.containers.iter().all(maps_none)
    }

    /// Gives whether there is one.
    fn health_check(&self, sheet: &mut Sheet, reported: bool) -> bool {
        let essential = self.containers.iter().filter(|each| !each.get("essential").is("false"));
        let checks = essential.map(|each| each.get("healthCheck"));
        let checks: Vec<Node> = checks
            .filter(|check| check.is_set() && !check.get("command").items().iter().any(|word| word.is("NONE")))
            .collect();
        let present = checks.first().map_or(Found::Absent, |check| check.presence(!check.is_unknown()));
        let is_present = sheet.put_presence("healthCheck", present, self.usual(reported && self.containers.is_empty()));
        if !is_present {
            return false;
        }
        if checks.len() > 1 {
            sheet.ignore("containerDefinitions[].healthCheck", say!("import.why_first_only"));
        }
        let check = checks.first().copied().unwrap_or(Node::absent());
        let usual = HealthCheck::default();
        for (name, value) in
            [("interval", usual.interval()), ("retries", usual.retries()), ("startPeriod", usual.start_period())]
        {
            sheet.put_number(&format!("healthCheck.{name}"), check.get(name).read(Kind::Number), self.usual(value));
        }
        true
    }

    fn unmodelled(&self, sheet: &mut Sheet) {
        for path in ["runtimePlatform", "inferenceAccelerators", "ephemeralStorage", "trustedExecutionConfiguration"] {
            if self.node.get(path).is_set() {
                sheet.ignore(path, say!("import.why_unmodelled"));
            }
        }
        for path in ["dependsOn", "startTimeout", "restartPolicy", "healthCheck.timeout"] {
            if self.containers.iter().any(|container| container.has(path) && container.get(path).is_set()) {
                sheet.ignore(&format!("containerDefinitions[].{path}"), say!("import.why_unmodelled"));
            }
        }
    }
}
