//! What each of a scenario's settings is called in the format that the user wrote.

use serde_json::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dialect {
    #[default]
    Scenario,
    Api,
    CloudFormation,
    Terraform,
}

/// Where a name is not just the scenario's in another case: ours, then the API's, CloudFormation's and Terraform's.
/// Each replaces the start of a path, and the first that fits applies.
const SPELLINGS: [[&str; 4]; 20] = [
    ["serviceName", "serviceName", "ServiceName", "name"],
    [
        "deploymentConfiguration.minimumHealthyPercent",
        "deploymentConfiguration.minimumHealthyPercent",
        "DeploymentConfiguration.MinimumHealthyPercent",
        "deployment_minimum_healthy_percent",
    ],
    [
        "deploymentConfiguration.maximumPercent",
        "deploymentConfiguration.maximumPercent",
        "DeploymentConfiguration.MaximumPercent",
        "deployment_maximum_percent",
    ],
    [
        "deploymentConfiguration.deploymentCircuitBreaker",
        "deploymentConfiguration.deploymentCircuitBreaker",
        "DeploymentConfiguration.DeploymentCircuitBreaker",
        "deployment_circuit_breaker",
    ],
    ["deploymentConfiguration.alarms", "deploymentConfiguration.alarms", "DeploymentConfiguration.Alarms", "alarms"],
    ["placementStrategy", "placementStrategy", "PlacementStrategies", "ordered_placement_strategy"],
    [
        "targetGroup.interval",
        "TargetGroup.HealthCheckIntervalSeconds",
        "TargetGroup.HealthCheckIntervalSeconds",
        "aws_lb_target_group.health_check.interval",
    ],
    [
        "targetGroup.unhealthyThreshold",
        "TargetGroup.UnhealthyThresholdCount",
        "TargetGroup.UnhealthyThresholdCount",
        "aws_lb_target_group.health_check.unhealthy_threshold",
    ],
    [
        "targetGroup.healthyThreshold",
        "TargetGroup.HealthyThresholdCount",
        "TargetGroup.HealthyThresholdCount",
        "aws_lb_target_group.health_check.healthy_threshold",
    ],
    [
        "targetGroup.deregistrationDelay",
        "TargetGroup.Attributes[deregistration_delay.timeout_seconds]",
        "TargetGroup.TargetGroupAttributes[deregistration_delay.timeout_seconds]",
        "aws_lb_target_group.deregistration_delay",
    ],
    ["targetGroup", "loadBalancers", "LoadBalancers", "load_balancer"],
    [
        "hostPorts",
        "containerDefinitions[].portMappings[].hostPort",
        "ContainerDefinitions[].PortMappings[].HostPort",
        "container_definitions[].portMappings[].hostPort",
    ],
    [
        "healthCheck.",
        "containerDefinitions[].healthCheck.",
        "ContainerDefinitions[].HealthCheck.",
        "container_definitions[].healthCheck.",
    ],
    [
        "stopTimeout",
        "containerDefinitions[].stopTimeout",
        "ContainerDefinitions[].StopTimeout",
        "container_definitions[].stopTimeout",
    ],
    [
        "gpu",
        "containerDefinitions[].resourceRequirements[GPU]",
        "ContainerDefinitions[].ResourceRequirements[GPU]",
        "container_definitions[].resourceRequirements[GPU]",
    ],
    ["containerDefinitions[].", "containerDefinitions[].", "ContainerDefinitions[].", "container_definitions[]."],
    ["count", "count", "DesiredCapacity", "desired_capacity"],
    ["instance.count", "count", "DesiredCapacity", "desired_capacity"],
    ["instance.instanceType", "instanceType", "InstanceType", "instance_type"],
    // How the application acts is in no format but ours.
    ["behavior.readyAfter", "readyAfter", "readyAfter", "readyAfter"],
];

impl Dialect {
    /// `path` is dotted, and starts inside a service, a task definition or an instance.
    pub fn name(self, path: &str) -> String {
        let spelling = SPELLINGS.iter().find(|spelling| path.starts_with(spelling[0]));
        let (start, rest) = spelling.map_or(("", path), |each| (each[self as usize], &path[each[0].len()..]));
        let rest = match self {
            Self::CloudFormation => rest.split('.').map(capitalised).collect::<Vec<_>>().join("."),
            // Terraform's containers are the API's JSON.
            Self::Terraform if !start.starts_with("container") => rest.chars().map(snake_case).collect(),
            _ => rest.to_owned(),
        };
        [start, &rest].concat()
    }

    /// A line that gives a field its value.
    pub fn assignment(self, name: &str, value: &Value) -> String {
        format!("{name}{} {}", if self == Self::Terraform { " =" } else { ":" }, self.literal(value))
    }

    /// A Terraform block, line by line.
    pub fn block(self, name: &str, fields: &Value) -> Vec<String> {
        let field = |(key, value): (&String, _)| format!("  {}", self.assignment(&self.name(key), value));
        let fields = fields.as_object().into_iter().flatten().map(field);
        [format!("{name} {{")].into_iter().chain(fields).chain(["}".to_owned()]).collect()
    }

    pub fn literal(self, value: &Value) -> String {
        match value {
            Value::Array(items) => {
                format!("[{}]", items.iter().map(|item| self.literal(item)).collect::<Vec<_>>().join(", "))
            }
            Value::Object(fields) if !fields.is_empty() => {
                let fields: Vec<_> =
                    fields.iter().map(|(key, value)| self.assignment(&self.name(key), value)).collect();
                format!("{{ {} }}", fields.join(", "))
            }
            scalar => scalar.to_string(),
        }
    }
}

fn capitalised(word: &str) -> String {
    word.chars().enumerate().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }).collect()
}

fn snake_case(c: char) -> String {
    if c.is_ascii_uppercase() { format!("_{}", c.to_ascii_lowercase()) } else { c.to_string() }
}

/// The format that each part of a scenario came from.
#[derive(Clone, Debug, Default)]
pub struct Naming {
    /// By the pointer of a service, a task definition or an instance.
    pub(super) dialects: Vec<(String, Dialect)>,
    /// Sizes that are the sum of the containers' fields, with the path of those.
    pub(super) sums: Vec<(String, &'static str)>,
    /// The maximum size of each Auto Scaling group that states one, if its value is known.
    pub(super) maximums: Vec<(String, Option<u64>)>,
    /// Each argument in a Terraform resource's `ignore_changes`, with the resource's pointer.
    pub(super) ignored: Vec<(String, String)>,
}

/// A pointer's first two steps, which name a service, a task definition or an instance, and the rest.
pub fn split_pointer(pointer: &str) -> (&str, &str) {
    pointer.match_indices('/').nth(2).map_or((pointer, ""), |(at, _)| (&pointer[..at], &pointer[at + 1..]))
}

impl Naming {
    pub fn dialect(&self, pointer: &str) -> Dialect {
        let owner = split_pointer(pointer).0;
        self.dialects.iter().rfind(|(each, _)| each == owner).map(|&(_, dialect)| dialect).unwrap_or_default()
    }

    pub fn name(&self, pointer: &str) -> String {
        match (self.summed(pointer), split_pointer(pointer)) {
            (Some(parts), _) => format!("sum({parts})"),
            (None, (owner, "")) => owner.split('/').nth(1).unwrap_or_default().to_owned(),
            (None, (_, rest)) => self.dialect(pointer).name(&rest.replace('/', ".")),
        }
    }

    /// The containers' field that a size is the sum of.
    pub fn summed(&self, pointer: &str) -> Option<String> {
        self.sums.iter().find(|(each, _)| each == pointer).map(|(_, path)| self.dialect(pointer).name(path))
    }

    pub fn maximum(&self, group: &str) -> Option<Option<u64>> {
        self.maximums.iter().find(|(each, _)| each == group).map(|&(_, maximum)| maximum)
    }

    /// The Terraform argument that holds a value, if `ignore_changes` covers it.
    pub fn ignored_argument(&self, pointer: &str) -> Option<String> {
        let (owner, name) = (split_pointer(pointer).0, self.name(pointer));
        // A target group's timings belong to another resource.
        let argument = name.split('.').next().filter(|argument| !argument.starts_with("aws_"))?;
        let covers =
            |(each, ignored): &(String, String)| each == owner && [argument, "all"].contains(&ignored.as_str());
        self.ignored.iter().any(covers).then(|| argument.to_owned())
    }
}
