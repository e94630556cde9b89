//! An instance as queries and spread rules see it.

use super::{Host, World};
use crate::query::{Facts, RUN_STARTS_AT, Subject, parse_date};
use crate::scenario::ZONE_ATTRIBUTE;

impl World {
    /// A custom attribute, or a built-in one (CQL-5).
    pub fn attribute<'a>(&'a self, host: &'a Host, name: &str) -> Option<&'a str> {
        let declared = &host.spec.declared;
        let given = declared.attributes.as_ref().and_then(|attributes| attributes.get(name));
        given.map(String::as_str).or_else(|| match name {
            ZONE_ATTRIBUTE => Some(&self.zones[host.zone].name),
            "ecs.instance-type" => declared.known_type().map(|known| known.name).or(declared.instance_type.as_deref()),
            "ecs.os-type" => Some("linux"),
            "ecs.os-family" => Some("LINUX"),
            "ecs.cpu-architecture" => Some(declared.known_type().map_or("x86_64", |known| known.architecture())),
            _ => None,
        })
    }

    /// The instance as a query sees it.
    pub fn facts<'a>(&'a self, host: &'a Host) -> impl Facts + 'a {
        (self, host)
    }
}

impl Facts for (&World, &Host) {
    fn any(&self, subject: &Subject, test: &dyn Fn(&str) -> bool) -> bool {
        let (world, host) = *self;
        let declared = &host.spec.declared;
        match subject {
            Subject::Attribute(name) => world.attribute(host, name).is_some_and(test),
            Subject::TaskGroup => {
                host.residents.iter().any(|each| each.wanted > 0 && test(&world.services[each.service].spec.group))
            }
            Subject::AgentConnected => test(if host.is_connected() { "true" } else { "false" }),
            Subject::AgentVersion => test(declared.agent_version.as_deref().unwrap_or("1.100.0")),
            Subject::Ec2InstanceId => test(&host.id),
            Subject::RegisteredAt => {
                let given = declared.registered_at.as_deref().and_then(parse_date);
                test(&given.unwrap_or(RUN_STARTS_AT + i64::from(host.up_since)).to_string())
            }
            Subject::RunningTasksCount => {
                test(&host.residents.iter().map(|each| each.running).sum::<u32>().to_string())
            }
        }
    }
}
